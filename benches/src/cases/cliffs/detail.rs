//! The same shapes, in more triangles.

use glam::Vec3;
use octostep_spatial::{Octree, Scene};
use testbed::kit::{heightfield, placed};
use testbed::terrain::noise;

use super::walkers::{Walkers, scattered};
use super::{Side, Tick};

/// Sixteen walkers on bumpy ground, in triangles of 20 cm or of 2 cm.
pub fn fine_ground(side: Side) -> anyhow::Result<Tick> {
    const WIDTH: f32 = 10.0;
    let bumps = |x: f32, z: f32| 0.1 * noise(x / 0.8, z / 0.8);
    let cells = side.pick(50, 500);
    let scene = Scene::from(Octree::new(&heightfield(cells, WIDTH / cells as f32, bumps))?);
    Ok(Walkers::new(scattered(16, 2.5, bumps), 4.0).in_scene(scene))
}

/// A character in a rack of shelves too close together for it, in triangles of 20 cm or of 4 cm.
pub fn shelves(side: Side) -> anyhow::Result<Tick> {
    const WIDTH: f32 = 6.0;
    let cells = side.pick(30, 150);
    let board = heightfield(cells, WIDTH / cells as f32, |_, _| 0.0);
    let shelf = |index: i8| placed(board.clone(), Vec3::Y * f32::from(index));
    let rack: Vec<_> = (-3..=4).flat_map(shelf).collect();
    Ok(Walkers::new([Vec3::Y * 0.1], 1.0).in_scene(Scene::from(Octree::new(&rack)?)))
}
