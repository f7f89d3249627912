//! Debug lines, for any renderer.

use octostep_shapes::internal::precise::Convex;
use octostep_spatial::internal::PlacedInternals;
use octostep_spatial::{Aabb, LineKind, LineSink, Placed, Role, Scene, Shape};

use crate::glam::Vec3;
use crate::mover::CharacterShape;
use crate::{Body, BodySettings, Report, Stance};

/// Metres: an arm of the cross at a contact, and its normal.
const ARM: f32 = 0.06;
const NORMAL: f32 = 0.6;

impl BodySettings {
    /// Gives `sink` the surfaces in `bounds`, each as walkable or steep for this character.
    pub fn draw_surfaces(&self, scene: &Scene, bounds: Aabb, sink: &mut impl LineSink) {
        let shape = CharacterShape::new(self, Stance::Standing);
        let mut draw = |primitive: Convex| {
            let is_walkable = matches!(primitive, Convex::Triangle(triangle)
                if shape.is_walkable(triangle.normal) || shape.is_walkable(-triangle.normal));
            primitive
                .to_shape()
                .draw(if is_walkable { LineKind::Walkable } else { LineKind::Steep }, sink);
        };
        let is_shown = |placed: &&Placed| {
            matches!(placed.collider().role(), Role::Solid | Role::OneWay)
                && placed.bounds().overlaps(&bounds)
                && self.collides_with(placed)
        };
        for placed in scene.iter().filter(is_shown) {
            placed.for_each_primitive(bounds, |primitive, target| match primitive.to_shape() {
                _ if self.ignores(target.tag) => {}
                Shape::Box(cuboid) => {
                    for face in &cuboid.triangles() {
                        draw(Convex::Triangle(face.into()));
                    }
                }
                _ => draw(primitive),
            });
        }
    }
}

impl Body {
    /// Gives `sink` the capsule.
    pub fn draw(&self, settings: &BodySettings, sink: &mut impl LineSink) {
        Shape::from(self.capsule(settings)).draw(LineKind::Character, sink);
    }

    /// Gives `sink` a cross and a normal where it stands.
    pub fn draw_ground(&self, sink: &mut impl LineSink) {
        if let Some(ground) = self.ground() {
            draw_contact(ground.point, ground.normal, sink);
        }
    }
}

impl Report {
    /// Gives `sink` a cross and a normal for each contact.
    pub fn draw(&self, sink: &mut impl LineSink) {
        for contact in &self.contacts {
            draw_contact(contact.point, contact.normal, sink);
        }
    }
}

fn draw_contact(point: Vec3, normal: Vec3, sink: &mut impl LineSink) {
    for arm in Vec3::AXES.map(|axis| axis * ARM) {
        sink.line(point - arm, point + arm, LineKind::Contact);
    }
    sink.line(point, point + normal * NORMAL, LineKind::Normal);
}
