//! Building blocks, as triangles wound to face outward.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use octostep_spatial::{Pose, Triangle};

pub type Mesh = Vec<Triangle>;

pub fn quad([a, b, c, d]: [Vec3; 4]) -> Mesh {
    vec![Triangle::new(a, b, c), Triangle::new(a, c, d)]
}

/// A square at height zero that reaches `reach` from the origin.
pub fn floor(reach: f32) -> Mesh {
    quad([(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| vec3(x, 0.0, z) * reach))
}

/// An upright sheet between two places, each an x and a z.
pub fn wall(from: Vec2, to: Vec2, height: f32) -> Mesh {
    quad([(from, 0.0), (to, 0.0), (to, height), (from, height)].map(|(at, y)| vec3(at.x, y, at.y)))
}

pub fn block(min: impl Into<Vec3>, max: impl Into<Vec3>) -> Mesh {
    let (min, max) = (min.into(), max.into());
    let outline = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
    prism(&outline.map(Vec2::from), min.y, max.y)
}

/// The inside of a block, with its faces wound to look inward.
pub fn room(min: impl Into<Vec3>, max: impl Into<Vec3>) -> Mesh {
    block(min, max).into_iter().map(|Triangle { a, b, c }| Triangle::new(a, c, b)).collect()
}

/// A convex outline of x and z, running from +X toward +Z, from `bottom` to `top`.
pub fn prism(outline: &[Vec2], bottom: f32, top: f32) -> Mesh {
    let at = |corner: usize, y| {
        vec3(outline[corner % outline.len()].x, y, outline[corner % outline.len()].y)
    };
    let sides = (0..outline.len()).flat_map(|side| {
        quad([at(side, bottom), at(side, top), at(side + 1, top), at(side + 1, bottom)])
    });
    let caps = (2..outline.len()).flat_map(|corner| {
        [
            Triangle::new(at(0, top), at(corner, top), at(corner - 1, top)),
            Triangle::new(at(0, bottom), at(corner - 1, bottom), at(corner, bottom)),
        ]
    });
    sides.chain(caps).collect()
}

/// The point of a circle, as an x and a z.
pub fn on_circle(radius: f32, angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle)) * radius
}

pub fn cylinder(radius: f32, bottom: f32, top: f32, sides: u16) -> Mesh {
    let corner = |side: u16| on_circle(radius, TAU * f32::from(side) / f32::from(sides));
    prism(&(0..sides).map(corner).collect::<Vec<_>>(), bottom, top)
}

/// A wedge that rises from z = 0 toward -Z.
pub fn ramp(width: f32, run: f32, height: f32) -> Mesh {
    let [[a, b, c], [d, e, f]] = [-width / 2.0, width / 2.0]
        .map(|x| [vec3(x, 0.0, 0.0), vec3(x, height, -run), vec3(x, 0.0, -run)]);
    let ends = vec![Triangle::new(a, b, c), Triangle::new(d, f, e)];
    [quad([a, d, e, b]), quad([b, e, f, c]), quad([a, c, f, d]), ends].concat()
}

/// A flight that rises from z = 0 toward -Z, a block for each stair.
pub fn stairs(width: f32, count: u16, rise: f32, run: f32) -> Mesh {
    let stair = |index: f32| {
        block(
            [-width / 2.0, 0.0, -run * (index + 1.0)],
            [width / 2.0, rise * (index + 1.0), -run * index],
        )
    };
    (0..count).map(f32::from).flat_map(stair).collect()
}

/// A grid of `cells` by `cells` squares around the origin, at the heights that `height` gives.
pub fn heightfield(cells: u32, cell_size: f32, height: impl Fn(f32, f32) -> f32) -> Mesh {
    let coordinate = |index: u32| (index as f32 - cells as f32 / 2.0) * cell_size;
    let point =
        |x: u32, z: u32| vec3(coordinate(x), height(coordinate(x), coordinate(z)), coordinate(z));
    let row = |x: u32| (0..=cells).map(|z| point(x, z)).collect::<Vec<_>>();
    let mut mesh = Mesh::with_capacity(2 * (cells * cells) as usize);
    let mut near = row(0);
    for far in (1..=cells).map(row) {
        for z in 0..cells as usize {
            mesh.extend([
                Triangle::new(near[z], near[z + 1], far[z + 1]),
                Triangle::new(near[z], far[z + 1], far[z]),
            ]);
        }
        near = far;
    }
    mesh
}

pub fn placed(mesh: Mesh, pose: impl Into<Pose>) -> Mesh {
    let pose = pose.into();
    mesh.into_iter()
        .map(|triangle| triangle.corners().map(|corner| pose.transform_point(corner)).into())
        .collect()
}
