//! A scenario's triangles as other kinds of collider, with the same surface wherever it can be reached.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, vec3};
use octostep_spatial::{
    Aabb, Collider, ConvexHull, Filter, Heightfield, Octree, Pose, Scene, Triangle,
};
use testbed::kit::{self, Mesh};

/// What kinds of collider a mesh becomes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Mesh,
    /// A mesh of another shape, which a mirroring scale brings back.
    Scaled,
    /// A hull for each closed convex part and under each triangle of the floor, and a mesh of the rest.
    Hulls,
    /// The same, but a square floor becomes a heightfield.
    Terrain,
}

impl Build {
    /// The colliders of `mesh`, whose triangles have been put at `pose`.
    pub fn colliders(self, mesh: &[Triangle], pose: Pose) -> Vec<(Collider, Pose)> {
        let of_mesh = |mesh: &[Triangle]| Collider::mesh(Octree::new(mesh).unwrap());
        let in_place = |collider| (collider, Pose::IDENTITY);
        match self {
            Self::Mesh => vec![in_place(of_mesh(mesh))],
            Self::Scaled => {
                // Powers of two, so that the surface comes back to the bit.
                let scale = vec3(-2.0, 0.25, 8.0);
                let shrunk =
                    mesh.iter().map(|it| Triangle::new(it.a / scale, it.c / scale, it.b / scale));
                vec![in_place(of_mesh(&Mesh::from_iter(shrunk)).with_scale(scale))]
            }
            Self::Hulls | Self::Terrain => {
                let terrain = flat_terrain(mesh, pose).filter(|_| self == Self::Terrain);
                let (hulls, rest) = hulls_of(&mesh[if terrain.is_some() { 2 } else { 0 }..], pose);
                [Collider::compound(hulls), of_mesh(&rest)]
                    .map(in_place)
                    .into_iter()
                    .chain(terrain)
                    .collect()
            }
        }
    }
}

/// A heightfield in place of the [`kit::floor`] that `mesh` starts with.
fn flat_terrain(mesh: &[Triangle], pose: Pose) -> Option<(Collider, Pose)> {
    const CELLS: usize = 64;
    let reach = pose.inverse_transform_point(mesh.first()?.b).z.round();
    (reach > 0.0 && mesh.starts_with(&kit::placed(kit::floor(reach), pose))).then(|| {
        let cell = Vec2::splat(2.0 * reach / CELLS as f32);
        let field = Heightfield::new(&[0.0; (CELLS + 1) * (CELLS + 1)], CELLS + 1, cell).unwrap();
        (Collider::heightfield(field), Pose::new(mesh[0].a, pose.rotation))
    })
}

/// The hulls that can be made of `mesh`, and the triangles that are left.
pub fn hulls_of(mut mesh: &[Triangle], pose: Pose) -> (Vec<ConvexHull>, Mesh) {
    let (mut hulls, mut rest) = (Vec::new(), Mesh::new());
    let height = |corner| pose.inverse_transform_point(corner).y;
    let lowest = mesh.iter().flat_map(Triangle::corners).map(height).fold(0.0, f32::min);
    while let [first, ..] = mesh {
        let length = closed_run(mesh).unwrap_or(1);
        let mut points = Vec::from_iter(mesh[..length].iter().flat_map(Triangle::corners));
        if length == 1 && points.iter().all(|&corner| height(corner) < lowest + 1e-4) {
            points
                .extend(first.corners().map(|corner| corner + pose.transform_vector(Vec3::NEG_Y)));
        }
        match ConvexHull::new(&points) {
            Ok(hull) => hulls.push(hull),
            Err(_) => rest.extend(&mesh[..length]),
        }
        mesh = &mesh[length..];
    }
    (hulls, rest)
}

/// How many triangles at the start of `mesh` make a closed convex surface, if any do.
fn closed_run(mesh: &[Triangle]) -> Option<usize> {
    let mut open = BTreeSet::new();
    let last = mesh.iter().take(300).position(|triangle| {
        let [a, b, c] =
            triangle.corners().map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if !open.remove(&(to, from)) {
                open.insert((from, to));
            }
        }
        open.is_empty()
    })?;
    let run = &mesh[..=last];
    let is_behind = |face: &Triangle, corner: Vec3| {
        face.normal().is_none_or(|it| it.dot(corner - face.a) < 1e-4)
    };
    let is_convex = run.iter().all(|face| run.iter().all(|other| is_behind(face, other.a)));
    is_convex.then_some(run.len())
}

/// The triangles of a collider at `pose`, by their indices.
pub fn surface_of(collider: &Collider, pose: impl Into<Pose>) -> Mesh {
    let (mut scene, mut found) = (Scene::new(), Vec::new());
    scene.insert(collider.clone(), pose).unwrap();
    let everywhere = Aabb::from_center(Vec3::ZERO, Vec3::splat(1e6));
    scene.for_each_triangle_in_box(everywhere, &Filter::ALL, |target, it| {
        found.push((target.triangle, it))
    });
    found.sort_by_key(|&(index, _)| index);
    found.into_iter().map(|(_, triangle)| triangle).collect()
}

/// A field of so many heights, each of which `height` gives for its x and z.
pub fn field(
    [columns, rows]: [usize; 2],
    cell: Vec2,
    height: impl Fn(f32, f32) -> f32,
) -> Heightfield {
    let at =
        |index: usize| height((index % columns) as f32 * cell.x, (index / columns) as f32 * cell.y);
    Heightfield::new(&Vec::from_iter((0..columns * rows).map(at)), columns, cell).unwrap()
}
