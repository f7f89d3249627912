//! The meshes of the level and of the things in it.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};
use octostep_level::{Format, Kind, Material, Visibility};
use octostep_spatial::Triangle;
use testbed::hash::Hash;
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

/// The level's vertices, by finish. Those of a node that can move are apart, in that node's space.
pub fn level(stage: &Stage) -> BTreeMap<(Finish, Option<usize>), Vec<Vertex>> {
    let level = &stage.level;
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let paints =
        Vec::from_iter(level.materials.iter().map(|material| paint_of(material, level.format)));
    for (index, (node, class)) in level.nodes.iter().zip(level.classes()).enumerate() {
        if class.visibility != Visibility::Shown {
            continue;
        }
        let mover = stage.colliders.can_move(index).then_some(index);
        let to_local = |corner| mover.map_or(corner, |_| node.pose.inverse_transform_point(corner));
        let finish = if class.kind == Kind::Water { Finish::Clear } else { Finish::Opaque };
        let vertices = node.tagged_triangles().filter_map(|(triangle, tag)| {
            let paint = paints.get(usize::from(tag)).copied().unwrap_or(Some(toned_down(WHITE)))?;
            let color = if finish == Finish::Clear { WATER } else { paint };
            Some(Vertex::flat(triangle.corners().map(to_local).into(), color))
        });
        groups.entry((finish, mover)).or_default().extend(vertices.flatten());
    }
    groups.retain(|_, vertices| !vertices.is_empty());
    groups
}

/// `None` if it isn't drawn. A map names its textures but doesn't hold them, so each gets a tint from its name.
fn paint_of(material: &Material, format: Option<Format>) -> Option<Rgba> {
    let tint = || {
        let mut hash = Hash::default();
        material.name.bytes().for_each(|letter| hash.add(letter.into()));
        let [red, green, blue, grey, ..] = hash.0.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
        [red, green, blue, 1.0].map(|channel| 0.25 + 0.25 * channel + 0.3 * grey)
    };
    let color = if format == Some(Format::Map) { tint() } else { material.base_color };
    (material.visibility == Visibility::Shown).then(|| toned_down(color))
}

/// Neither black nor white, so that its shading shows.
fn toned_down(color: Rgba) -> Rgba {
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
