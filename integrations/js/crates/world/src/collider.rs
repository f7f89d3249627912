//! Colliders on their way into a scene.

use octostep_controller::glam::{Vec3, vec2};
use octostep_controller::spatial::{
    self, ConvexHull, Heightfield, Layers, Probe, Region, Shape, Terrain, VolumeKind,
};
use wasm_bindgen::prelude::*;

use common::error::{Code, Coded, Result};
use common::mesh::Mesh;
use common::wire::Wire;

pub const VOLUME_KINDS: [VolumeKind; 4] =
    [VolumeKind::Trigger, VolumeKind::Ladder, VolumeKind::Water, VolumeKind::Interior];

#[wasm_bindgen]
pub struct Collider(pub(crate) spatial::Collider);

/// A `volume` is an index into [`VOLUME_KINDS`]. With none, the collider is solid.
#[wasm_bindgen]
impl Collider {
    pub fn mesh(mesh: Mesh) -> Result<Collider> {
        Ok(Self(spatial::Collider::mesh(mesh.to_octree().coded(Code::Geometry)?)))
    }

    pub fn closed_mesh(mesh: Mesh) -> Result<Collider> {
        Ok(Self(spatial::Collider::closed_mesh(mesh.to_octree().coded(Code::Geometry)?)))
    }

    pub fn hull(coordinates: &[f32], volume: Option<usize>) -> Result<Collider> {
        let points =
            Vec::from_iter(coordinates.as_chunks().0.iter().copied().map(Vec3::from_array));
        let hull = ConvexHull::new(&points).coded(Code::Geometry)?;
        Ok(Self(match volume {
            Some(kind) => spatial::Collider::volume(VOLUME_KINDS[kind], hull),
            None => spatial::Collider::compound([hull]),
        }))
    }

    /// Takes a probe from the wire.
    pub fn primitive(volume: Option<usize>) -> Collider {
        let probe = Wire::default().probe();
        let region = match probe {
            Probe::Capsule(capsule) => Some(Region::from(capsule)),
            Probe::Box(cuboid) => Some(Region::from(cuboid)),
            _ => None,
        };
        Self(match volume.zip(region) {
            Some((kind, region)) => spatial::Collider::volume(VOLUME_KINDS[kind], region),
            None => spatial::Collider::solid(Shape::from(probe)),
        })
    }

    /// Each of the `cells`, if there are any, is a tag or else negative for a hole.
    pub fn heightfield(
        heights: &[f32],
        columns: usize,
        cell: &[f32],
        cells: &[i32],
    ) -> Result<Collider> {
        let size = vec2(cell[0], cell[1]);
        let mut field = Heightfield::new(heights, columns, size).coded(Code::Geometry)?;
        if !cells.is_empty() {
            let terrain = |&cell: &i32| cell.try_into().map_or(Terrain::Hole, Terrain::Ground);
            let cells = Vec::from_iter(cells.iter().map(terrain));
            field.set_cells([0, 0], &cells, columns - 1).coded(Code::Geometry)?;
        }
        Ok(Self(spatial::Collider::heightfield(field)))
    }
}

/// `collider`, with those of its properties that are on the wire.
pub fn configured(mut collider: spatial::Collider, wire: &mut Wire) -> spatial::Collider {
    collider.layers = wire.optional().map_or(collider.layers, |bits| Layers(bits as u32));
    collider.tag = wire.optional().map_or(collider.tag, |tag| tag as u16);
    collider.surface_velocity = wire.optional_vector().unwrap_or(collider.surface_velocity);
    if let Some(scale) = wire.optional_vector() {
        collider = collider.with_scale(scale);
    }
    if wire.choice([false, true]) { collider.one_way() } else { collider }
}
