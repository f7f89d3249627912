//! Meshes with too many triangles near the character to cache. Each query searches their own trees,
//! so its cost follows what the capsule touches and not what is in its box.

use octostep_shapes::internal::precise::Convex;
use octostep_spatial::internal::{PlacedInternals, PlacedMesh, Search};
use octostep_spatial::{Aabb, ColliderId, Placed};

use super::owner::QueryContext;
use super::primitive::{Geometry, MotionType, Primitive};

/// As the limit of a search, ends it.
pub const STOP: f64 = -1.0;

#[derive(Clone, Copy, Debug)]
pub struct DenseMesh {
    id: ColliderId,
    motion_type: MotionType,
    bounds: Aabb,
}

impl DenseMesh {
    pub fn new(placed: &Placed, motion_type: MotionType) -> Self {
        Self { id: placed.id(), motion_type, bounds: placed.bounds() }
    }
}

/// Visits at least each primitive of `meshes` that `search` finds within `limit`, nearest first within
/// each mesh. `visit` returns the new limit.
#[inline(never)]
pub fn search_meshes(
    meshes: &[DenseMesh],
    context: QueryContext,
    search: &Search,
    mut limit: f64,
    visit: &mut dyn FnMut(&Primitive) -> f64,
) {
    if limit < 0.0 {
        return;
    }
    let reach = search.bounds(limit);
    for &DenseMesh { id, motion_type, bounds } in meshes {
        if limit >= 0.0
            && bounds.overlaps(&reach)
            && context.filter.admits_collider(id, motion_type)
            && let Some(placed) = context.scene.get(id)
            && let Some(mesh) = PlacedMesh::of(placed)
        {
            mesh.search(search, limit, &mut |face, triangle| {
                let target = placed.target(Some(face));
                if !context.owner.settings.ignores(target.tag) {
                    let geometry = Geometry::Solid(Convex::Triangle(triangle));
                    limit = visit(&Primitive { geometry, target, motion_type });
                }
                limit
            });
        }
    }
}
