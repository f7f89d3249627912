//! Recast's voxel grid, and the body's measures in its cells.

use octostep_controller::BodySettings;
use octostep_controller::glam::Vec3;
use octostep_controller::spatial::Aabb;

use crate::error::BakeError;

/// The body's radius, in cells. More finds narrower doors, and the cost grows with the square.
pub const RADIUS: u16 = 3;
/// The body's height, in cells. Thin cells cost nothing and measure steps well, but Recast counts
/// headroom only up to 255.
pub const HEIGHT: u16 = 100;
/// The most columns of cells. That is 400 by 400 m for the default body.
const MAX_COLUMNS: f32 = 16e6;
/// The most cells along an axis. Recast counts them in 16 bits, and adds headroom to heights.
const MAX_CELLS: f32 = 65_000.0;

pub struct Grid {
    pub bounds: Aabb,
    /// A cell's width, in metres.
    pub cell_size: f32,
    /// A cell's height, in metres.
    pub cell_height: f32,
    /// The body's step height, in cells.
    pub climb: u16,
}

impl Grid {
    /// A grid for `body` that covers `geometry`.
    pub fn new(body: &BodySettings, geometry: Aabb) -> Result<Self, BakeError> {
        let cell_size = body.radius / f32::from(RADIUS);
        let cell_height = body.height / f32::from(HEIGHT);
        // Rounded down, because a step that is wrongly let in traps characters for good.
        let climb = (body.step_height / cell_height) as u16;

        let bounds = geometry.expanded(cell_size);
        let cells = bounds.size() / Vec3::new(cell_size, cell_height, cell_size);
        if cells.max_element() > MAX_CELLS || cells.x * cells.z > MAX_COLUMNS {
            return Err(BakeError::TooLarge { size: geometry.size(), cell_size });
        }
        Ok(Self { bounds, cell_size, cell_height, climb })
    }
}
