use std::f32::consts::PI;

use glam::Vec3;

use crate::internal::precise::Cuboid;
use crate::{Capsule, Shape};

/// What a debug line shows, so that a renderer can choose its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineKind {
    /// A box of a triangle octree.
    Cell {
        /// Levels below the root.
        depth: u8,
    },
    /// A box of a dynamic octree.
    DynamicCell,
    /// A trigger, ladder or body of water.
    Volume,
    /// A character's capsule.
    Character,
    /// A surface that a character's step considered.
    Tested,
    /// A mark at a point of contact.
    Contact,
    /// A contact's normal.
    Normal,
    /// A surface flat enough to stand on.
    Walkable,
    /// A surface too steep to stand on.
    Steep,
}

/// Takes debug lines, for any renderer to draw. Closures of `(from, to, kind)` are sinks.
pub trait LineSink {
    /// Takes one line, in world space.
    fn line(&mut self, from: Vec3, to: Vec3, kind: LineKind);
}

impl<F: FnMut(Vec3, Vec3, LineKind)> LineSink for F {
    fn line(&mut self, from: Vec3, to: Vec3, kind: LineKind) {
        self(from, to, kind);
    }
}

impl Shape {
    /// Gives `sink` a wireframe of this shape.
    pub fn draw(&self, kind: LineKind, sink: &mut impl LineSink) {
        let mut line = |from, to| sink.line(from, to, kind);
        match self {
            Self::Capsule(capsule) => outline_capsule(capsule, &mut line),
            Self::Box(cuboid) => {
                for edge in Cuboid::from(cuboid).edges() {
                    line(edge.start.as_vec3(), edge.end().as_vec3());
                }
            }
            Self::Triangle(triangle) => {
                line(triangle.a, triangle.b);
                line(triangle.b, triangle.c);
                line(triangle.c, triangle.a);
            }
        }
    }
}

fn outline_capsule(capsule: &Capsule, line: &mut impl FnMut(Vec3, Vec3)) {
    const ARC_LINES: u8 = 12;
    let along = (capsule.b - capsule.a).normalize_or(Vec3::Y);
    let (side, front) = along.any_orthonormal_pair();
    for (center, outward) in [(capsule.a, -along), (capsule.b, along)] {
        for (from, via) in [(side, front), (side, -front), (side, outward), (front, outward)] {
            let point = |index: u8| {
                let (sin, cos) = libm::sincosf(PI * f32::from(index) / f32::from(ARC_LINES));
                center + (from * cos + via * sin) * capsule.radius
            };
            (0..ARC_LINES).for_each(|index| line(point(index), point(index + 1)));
        }
    }
    for direction in [side, -side, front, -front] {
        line(capsule.a + direction * capsule.radius, capsule.b + direction * capsule.radius);
    }
}
