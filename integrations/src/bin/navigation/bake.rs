//! Runs Recast on the triangles of a scene.

use std::fmt::Display;

use octostep_controller::glam::Vec3;
use octostep_controller::spatial::{Aabb, Scene, Triangle};
use octostep_controller::{Body, BodySettings};
use rerecast::{
    Aabb3d, AreaType, CompactHeightfield, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh,
};

use crate::error::BakeError;
use crate::grid::{Grid, HEIGHT, RADIUS};
use crate::outlines::outlines;

/// An island of fewer cells than this, such as a table top, is dropped.
const MIN_ISLAND: u16 = 64;
/// A region of fewer cells than this is merged with a neighbour, if it can be.
const MIN_REGION: u16 = 400;
/// The most corners of a polygon.
const MAX_CORNERS: u16 = 6;
/// How far apart the ground's height is sampled within a polygon, in cells.
const DETAIL_SPACING: f32 = 6.0;
/// How far the detail mesh may be from those samples, in cells of height.
const DETAIL_ERROR: f32 = 10.0;

/// Convex polygons to search, and for each of them triangles that follow the ground's height.
pub struct Baked {
    pub polygons: PolygonNavmesh,
    pub detail: DetailNavmesh,
}

/// Finds where `body` can walk, in the part of `scene` that is `within` a box.
pub fn bake(scene: &Scene, body: &BodySettings, within: Aabb) -> Result<Baked, BakeError> {
    body.validate()?;
    if body.up.normalize() != Vec3::Y {
        return Err(BakeError::NotUpright);
    }
    let mut triangles = Vec::new();
    let anyone = Body::at(Vec3::ZERO);
    scene.for_each_triangle_in_box(within, &anyone.filter(body), |_, triangle| {
        triangles.push(triangle);
    });
    if triangles.is_empty() {
        return Err(BakeError::Empty);
    }
    let all = Aabb::from_points(triangles.iter().flat_map(Triangle::corners));
    let grid = Grid::new(body, Aabb::new(all.min.max(within.min), all.max.min(within.max)))?;

    let mut floor = voxelize(&triangles, &grid, body.max_slope)?;
    floor.erode_walkable_area(RADIUS);
    floor.build_distance_field();
    floor.build_regions(0, MIN_ISLAND, MIN_REGION).map_err(recast)?;
    let polygons = outlines(&mut floor).into_polygon_mesh(MAX_CORNERS).map_err(recast)?;
    if polygons.polygon_count() == 0 {
        return Err(BakeError::NothingWalkable);
    }
    let (spacing, error) = (DETAIL_SPACING * grid.cell_size, DETAIL_ERROR * grid.cell_height);
    let detail = DetailNavmesh::new(&polygons, &floor, spacing, error).map_err(recast)?;
    Ok(Baked { polygons, detail })
}

/// The cells that are flat enough to stand on, and have headroom.
pub fn voxelize(
    triangles: &[Triangle],
    grid: &Grid,
    max_slope: f32,
) -> Result<CompactHeightfield, BakeError> {
    let &Grid { bounds, cell_size, cell_height, climb } = grid;
    let aabb = Aabb3d { min: bounds.min, max: bounds.max };
    let mut field = HeightfieldBuilder { aabb, cell_size, cell_height }.build().map_err(recast)?;
    let min_normal_y = libm::cosf(max_slope);
    for triangle in triangles {
        // Recast's own test goes by winding, but a character stands on either side of a triangle.
        let is_flat = triangle.normal().is_some_and(|normal| normal.y.abs() >= min_normal_y);
        let area = if is_flat { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field
            .rasterize_triangle(triangle.corners().map(Into::into), area, climb)
            .map_err(recast)?;
    }
    field.filter_low_hanging_walkable_obstacles(climb);
    field.filter_ledge_spans(HEIGHT, climb);
    field.filter_walkable_low_height_spans(HEIGHT);
    field.into_compact(HEIGHT, climb).map_err(recast)
}

fn recast(error: impl Display) -> BakeError {
    BakeError::Recast(error.to_string())
}
