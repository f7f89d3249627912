//! The meshes of the level and of the things in it.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use octostep_level::{Kind, Material, Visibility};
use octostep_spatial::{ColliderId, Triangle};
use testbed::kit::{block, on_circle};

use super::gpu::{Rgba, Vertex};
use crate::game::Crate;
use crate::stage::Stage;

const WHITE: Rgba = [1.0; 4];
const WATER: Rgba = [0.04, 0.32, 0.56, 0.6];
/// Untextured levels are mostly white, which would show no shading in the sun.
const BRIGHTEST: f32 = 0.72;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    Opaque,
    Clear,
}

/// The level's vertices, by finish and by the collider that moves them, in that collider's space.
pub fn level(stage: &Stage) -> BTreeMap<(Finish, Option<ColliderId>), Vec<Vertex>> {
    let level = &stage.level;
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, (node, class)) in level.nodes.iter().zip(level.classes()).enumerate() {
        if class.visibility != Visibility::Shown {
            continue;
        }
        let id = stage.colliders.of_node(index).filter(|_| class.kind != Kind::Static);
        let rest = id.and_then(|id| stage.colliders.node(id)).map(|first| level.nodes[first].pose);
        let to_local = |corner| rest.map_or(corner, |pose| pose.inverse_transform_point(corner));
        let finish = if class.kind == Kind::Water { Finish::Clear } else { Finish::Opaque };
        let vertices = node.tagged_triangles().flat_map(|(triangle, tag)| {
            let color = match finish {
                Finish::Clear => WATER,
                Finish::Opaque => toned_down(level.materials.get(usize::from(tag))),
            };
            Vertex::flat(triangle.corners().map(to_local).into(), color)
        });
        groups.entry((finish, id)).or_default().extend(vertices);
    }
    groups.retain(|_, vertices| !vertices.is_empty());
    groups
}

/// Neither black nor white, so that its shading shows.
fn toned_down(material: Option<&Material>) -> Rgba {
    let color = material.map_or(WHITE, |material| material.base_color);
    let [red, green, blue, _] = color.map(|channel| channel.clamp(0.03, BRIGHTEST + 0.2));
    let dim = (BRIGHTEST / red.min(green).min(blue)).min(1.0);
    [red * dim, green * dim, blue * dim, 1.0]
}

/// With its feet at the origin. A height of twice the radius gives a sphere.
pub fn capsule(radius: f32, height: f32) -> Vec<Vertex> {
    const SIDES: u8 = 12;
    const RINGS: u8 = 4;
    let vertex = |side: u8, ring: u8| {
        let is_upper = ring > RINGS;
        let tilt = on_circle(
            1.0,
            PI / 2.0 * (f32::from(ring - u8::from(is_upper)) / f32::from(RINGS) - 1.0),
        );
        let around = on_circle(tilt.x, TAU * f32::from(side) / f32::from(SIDES));
        let normal = vec3(around.x, tilt.y, around.y);
        Vertex::new(
            normal * radius + Vec3::Y * if is_upper { height - radius } else { radius },
            normal,
            WHITE,
        )
    };
    let quads = (0..SIDES).flat_map(|side| (0..=2 * RINGS).map(move |ring| (side, ring)));
    let corners = |(side, ring)| {
        [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]
            .map(|(right, up)| vertex(side + right, ring + up))
    };
    quads.flat_map(corners).collect()
}

/// A level disc of radius 1, whose alpha goes from 1 in the middle to `rim`.
pub fn disc(rim: f32) -> Vec<Vertex> {
    let edge = |side: u8| {
        let at = on_circle(1.0, TAU * f32::from(side) / 16.0);
        Vertex::new(vec3(at.x, 0.0, at.y), Vec3::Y, [1.0, 1.0, 1.0, rim])
    };
    (0..16)
        .flat_map(|side| [Vertex::new(Vec3::ZERO, Vec3::Y, WHITE), edge(side + 1), edge(side)])
        .collect()
}

/// Boards, in a darker frame.
pub fn wooden_crate() -> Vec<Vertex> {
    let half = Crate::HALF_SIZE;
    let beam = |axis: usize, first: f32, second: f32| {
        let middle = (Vec3::AXES[(axis + 1) % 3] * first + Vec3::AXES[(axis + 2) % 3] * second)
            * (half - 0.045);
        let reach = Vec3::splat(0.045).max(Vec3::AXES[axis] * half);
        block(middle - reach, middle + reach)
    };
    let frame = (0..3)
        .flat_map(|axis| {
            [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(a, b)| beam(axis, a, b))
        })
        .flatten();
    painted(block(0.02 - half, half - 0.02), [0.62, 0.38, 0.15, 1.0])
        .chain(painted(frame, [0.3, 0.16, 0.06, 1.0]))
        .collect()
}

pub fn sky() -> Vec<Vertex> {
    painted(block(Vec3::NEG_ONE, Vec3::ONE), WHITE).collect()
}

fn painted(mesh: impl IntoIterator<Item = Triangle>, color: Rgba) -> impl Iterator<Item = Vertex> {
    mesh.into_iter().flat_map(move |triangle| Vertex::flat(triangle, color))
}
