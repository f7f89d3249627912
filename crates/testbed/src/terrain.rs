//! Generated levels.

use glam::{Vec3, vec2, vec3};

use crate::kit::{self, Mesh};
use crate::random::Random;

/// Metres. The same at every size, so that a larger terrain is wider and no finer.
const CELL: f32 = 1.0;

/// Hills of about `triangles` triangles, mostly walkable, with some cliffs.
pub fn terrain(triangles: usize) -> Mesh {
    kit::heightfield((triangles as f32 / 2.0).sqrt().ceil() as u32, CELL, hills)
}

pub fn hills(x: f32, z: f32) -> f32 {
    9.0 * noise(x / 37.0, z / 37.0) + 3.0 * noise(x / 9.0, z / 9.0) + 0.6 * noise(x / 2.3, z / 2.3)
}

/// Smooth, and from 0 to 1.
pub fn noise(x: f32, z: f32) -> f32 {
    let corner = |dx: i64, dz: i64| {
        let seed = (x.floor() as i64 + dx) * 0x1_0000_0001 + (z.floor() as i64 + dz) * 7919;
        Random::new(seed as u64).between(0.0, 1.0)
    };
    let ease = |at: f32| (at - at.floor()) * (at - at.floor()) * (3.0 - 2.0 * (at - at.floor()));
    let along = |dz| corner(0, dz) + (corner(1, dz) - corner(0, dz)) * ease(x);
    along(0) + (along(1) - along(0)) * ease(z)
}

/// A walled yard with triangles of every size and angle thrown into it, slivers included.
pub fn heap(seed: u64) -> Mesh {
    const REACH: f32 = 14.0;
    let mut random = Random::new(seed);
    let corners = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)]
        .map(|corner| corner * REACH);
    let walls = (0..4).flat_map(|side| kit::wall(corners[side], corners[(side + 1) % 4], 4.0));
    let mut mesh: Mesh = kit::floor(REACH).into_iter().chain(walls).collect();
    for _ in 0..200 + random.below(600) {
        let center =
            random.offset(REACH).with_y(random.between(0.0, 1.0) * random.between(0.0, 4.0));
        let reach = [0.1, 0.4, 1.0, 2.5][random.below(4)];
        let squash = [Vec3::ONE, vec3(1.0, 0.3, 1.0), vec3(1.0, 0.01, 0.01)][random.below(5) / 2];
        mesh.push(
            random
                .triangle(Vec3::ZERO, reach)
                .corners()
                .map(|corner| center + corner * squash)
                .into(),
        );
    }
    mesh
}
