//! The convex regions that stand for a node that is a volume.

use octostep_spatial::{Collider, FlatRegion, OrientedBox, Region, VolumeKind};

use super::patch::Patch;
use crate::glam::{Quat, Vec3};
use crate::{Kind, Node, Triangle, Warning};

/// Metres. Water is often modelled as its surface alone.
const WATER_DEPTH: f32 = 10.0;
/// Metres, for a trigger or a ladder that is a sheet.
const SHEET_THICKNESS: f32 = 0.1;
/// Metres from one plane within which a mesh is a sheet.
const FLATNESS: f32 = 0.0005;
/// The cosine of the steepest slope of a wave, which is 75°. Steeper faces are the sides of a tank.
const STEEPEST_WAVE: f32 = 0.25;

/// A collider for each brush of `node`, or one for the whole, in its own space.
pub fn colliders(
    node: &Node,
    kind: Kind,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Collider>, FlatRegion> {
    let kind = match kind {
        Kind::Ladder => VolumeKind::Ladder,
        Kind::Water => VolumeKind::Water,
        _ => VolumeKind::Trigger,
    };
    let collider = |patch: Patch| {
        let tag = patch.tags.first().copied().unwrap_or(0);
        Ok(Collider::volume(kind, region(node, kind, &patch, warnings)?).with_tag(tag))
    };
    Patch::pieces(node, &node.pose).into_iter().map(collider).collect()
}

/// The region around `patch`. For no triangles, it is a box of the node's scale.
fn region(
    node: &Node,
    kind: VolumeKind,
    patch: &Patch,
    warnings: &mut Vec<Warning>,
) -> Result<Region, FlatRegion> {
    let Some(normal) = patch.triangles.iter().find_map(Triangle::normal) else {
        return Ok(OrientedBox::new(Vec3::ZERO, node.scale, Quat::IDENTITY).into());
    };
    let points = patch.corners();
    let is_flat = points.iter().all(|point| (*point - points[0]).dot(normal).abs() < FLATNESS);
    let down = node.pose.inverse_transform_point(node.pose.translation - Vec3::Y);
    let is_a_surface = || {
        if is_flat { normal.dot(down).abs() > 0.5 } else { has_one_side(&patch.triangles, down) }
    };
    let (thickness, sides) = if kind == VolumeKind::Water && is_a_surface() {
        (WATER_DEPTH, [Vec3::ZERO, down * WATER_DEPTH])
    } else if is_flat {
        (SHEET_THICKNESS, [0.5, -0.5].map(|side| normal * side * SHEET_THICKNESS))
    } else {
        let hull = Region::hull(&points)?;
        if patch.has_a_dent(&hull) {
            warnings.push(Warning::NotConvex { node: node.name.clone() });
        }
        return Ok(hull);
    };
    warnings.push(Warning::FlatVolume { node: node.name.clone(), thickness });
    Region::hull(&Vec::from_iter(points.iter().flat_map(|&point| sides.map(|side| point + side))))
}

/// Whether all faces look up, or all look down, as waves do. A closed body has both.
fn has_one_side(triangles: &[Triangle], down: Vec3) -> bool {
    let normals = || triangles.iter().filter_map(Triangle::normal);
    [down, -down].iter().any(|way| normals().all(|normal| normal.dot(*way) > STEEPEST_WAVE))
}
