//! The convex region that stands for a node that is a volume.

use octostep_spatial::{FlatRegion, OrientedBox, Region};

use crate::glam::{Quat, Vec3};
use crate::{Kind, Node, Triangle, Warning};

/// Metres. Water is often modelled as its surface alone.
const WATER_DEPTH: f32 = 10.0;
/// Metres, for a trigger or a ladder that is a sheet.
const SHEET_THICKNESS: f32 = 0.1;
/// A share of a volume's size. A face this far inside the hull shows a dent.
const CONCAVITY: f32 = 0.005;
/// Faces that are looked at for a dent.
const MAX_FACES: usize = 2000;

/// The region around `triangles`, which are in the node's own space; for none, a box of its scale.
pub fn region(
    node: &Node,
    kind: Kind,
    triangles: &[Triangle],
    warnings: &mut Vec<Warning>,
) -> Result<Region, FlatRegion> {
    let Some(normal) = triangles.iter().find_map(Triangle::normal) else {
        return Ok(OrientedBox::new(Vec3::ZERO, node.scale, Quat::IDENTITY).into());
    };
    let points: Vec<_> = triangles.iter().flat_map(Triangle::corners).collect();
    let heights = points.iter().map(|point| (*point - points[0]).dot(normal).abs());
    if heights.fold(0.0, f32::max) < SHEET_THICKNESS * CONCAVITY {
        let down = node.pose.inverse_transform_point(node.pose.translation - Vec3::Y);
        let (thickness, sides) = if kind == Kind::Water && normal.dot(down).abs() > 0.5 {
            (WATER_DEPTH, [Vec3::ZERO, down * WATER_DEPTH])
        } else {
            (SHEET_THICKNESS, [0.5, -0.5].map(|side| normal * side * SHEET_THICKNESS))
        };
        warnings.push(Warning::FlatVolume { node: node.name.clone(), thickness });
        return Region::hull(&Vec::from_iter(
            points.iter().flat_map(|&point| sides.map(|side| point + side)),
        ));
    }
    let region = Region::hull(&points)?;
    let deepest_allowed = region.bounds().size().length() * CONCAVITY;
    let mut faces = triangles.iter().step_by(triangles.len().div_ceil(MAX_FACES));
    if faces.any(|face| region.depth_of((face.a + face.b + face.c) / 3.0) > deepest_allowed) {
        warnings.push(Warning::NotConvex { node: node.name.clone() });
    }
    Ok(region)
}
