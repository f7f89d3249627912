//! Debug lines, for any renderer.

use octostep_shapes::internal::precise::Convex;
use octostep_spatial::internal::{FilterInternals, PlacedInternals};
use octostep_spatial::{Aabb, LineKind, LineSink, Placed, Role, Scene, Shape};

use crate::glam::Vec3;
use crate::mover::Figure;
use crate::{Body, BodySettings, Report, Stance};

/// Metres: an arm of the cross at a contact, and its normal.
const ARM: f32 = 0.06;
const NORMAL: f32 = 0.6;

impl BodySettings {
    /// Gives `sink` the surfaces in `bounds`, each as walkable or steep for this character.
    pub fn draw_surfaces(&self, scene: &Scene, bounds: Aabb, sink: &mut impl LineSink) {
        let figure = Figure::new(self, Stance::Standing);
        let mut draw = |part: Convex| {
            let is_walkable = matches!(part, Convex::Facet(facet)
                if figure.is_walkable(facet.normal) || figure.is_walkable(-facet.normal));
            part.to_shape()
                .draw(if is_walkable { LineKind::Walkable } else { LineKind::Steep }, sink);
        };
        let filter = self.filter(&None);
        let is_shown = |placed: &&Placed| {
            placed.collider().role() == Role::Solid
                && placed.bounds().overlaps(&bounds)
                && filter.admits_collider(placed)
        };
        for placed in scene.iter().filter(is_shown) {
            placed.for_each_part(bounds, |part, target| match part.to_shape() {
                _ if !filter.admits_surface(&target) => {}
                Shape::Box(cuboid) => {
                    for face in &cuboid.triangles() {
                        draw(Convex::Facet(face.into()));
                    }
                }
                _ => draw(part),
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
