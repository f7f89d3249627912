//! What is left of a collider once some of its nodes are gone.

use octostep_spatial::{BuildError, Collider, ConvexHull, Octree, OctreeOptions, Role};

use super::solid::{Members, member_with};

pub struct Remainder {
    pub collider: Collider,
    pub members: Members,
}

impl Remainder {
    /// `None` if nothing is left.
    pub fn of(
        collider: &Collider,
        members: &Members,
        is_gone: &dyn Fn(usize) -> bool,
        options: &OctreeOptions,
    ) -> Result<Option<Self>, BuildError> {
        let is_kept = |triangle| member_with(members, triangle).is_some_and(|node| !is_gone(node));
        let collider = match (collider.octree(), collider.hulls()) {
            (Some(mesh), _) => {
                mesh_of(mesh, &is_kept, options)?.map(|mesh| collider.clone().with_octree(mesh))
            }
            (_, Some(hulls)) => hulls_of(hulls, &is_kept).map(|hulls| with_hulls(collider, hulls)),
            _ => None,
        };
        Ok(collider.map(|collider| Self { collider, members: renumbered(members, is_gone) }))
    }
}

fn mesh_of(
    mesh: &Octree,
    is_kept: &dyn Fn(u32) -> bool,
    options: &OctreeOptions,
) -> Result<Option<Octree>, BuildError> {
    // Back in their first order, which is what says whose each one is.
    let mut in_order = vec![None; mesh.len()];
    for (face, triangle) in mesh.triangles().filter(|(face, _)| is_kept(face.index)) {
        in_order[face.index as usize] = Some((triangle, face.tag));
    }
    let (triangles, tags): (Vec<_>, Vec<_>) = in_order.into_iter().flatten().unzip();
    (!triangles.is_empty()).then(|| Octree::with_options(&triangles, &tags, options)).transpose()
}

fn hulls_of(hulls: &[ConvexHull], is_kept: &dyn Fn(u32) -> bool) -> Option<Vec<ConvexHull>> {
    let (mut kept, mut first) = (Vec::new(), 0);
    for hull in hulls {
        if is_kept(first) {
            kept.push(hull.clone());
        }
        first += hull.triangles().len() as u32;
    }
    (!kept.is_empty()).then_some(kept)
}

/// The game may have changed the collider since it was made.
fn with_hulls(old: &Collider, hulls: Vec<ConvexHull>) -> Collider {
    let new = Collider::compound(hulls)
        .with_scale(old.scale())
        .with_layers(old.layers)
        .with_tag(old.tag)
        .with_user_data(old.user_data)
        .with_surface_velocity(old.surface_velocity);
    if old.role() == Role::OneWay { new.one_way() } else { new }
}

fn renumbered(members: &Members, is_gone: &dyn Fn(usize) -> bool) -> Members {
    let (mut kept, mut dropped) = (Members::new(), 0);
    for (index, &(first, node)) in members.iter().enumerate() {
        if is_gone(node) {
            dropped += members.get(index + 1).map_or(0, |next| next.0 - first);
        } else {
            kept.push((first - dropped, node));
        }
    }
    kept
}
