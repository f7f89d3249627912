//! Debug lines, for any renderer.

use octostep_shapes::precise::Convex;
use octostep_spatial::{Aabb, LineKind, LineSink, Placed, Role, Scene, Shape};

use crate::glam::Vec3;
use crate::{Body, BodySettings, Report};

impl BodySettings {
    /// Gives `sink` the surfaces in `bounds`, each as walkable or steep for this character.
    pub fn draw_surfaces(&self, scene: &Scene, bounds: Aabb, sink: &mut impl LineSink) {
        let (up, filter) = (self.up.as_dvec3().normalize_or_zero(), self.filter());
        let min_flatness = libm::cos(self.max_slope.into());
        let mut draw = |facet: &Convex| {
            let is_flat =
                matches!(facet, Convex::Facet(it) if it.normal.dot(up).abs() >= min_flatness);
            facet.to_shape().draw(if is_flat { LineKind::Walkable } else { LineKind::Steep }, sink);
        };
        let is_near = |it: &&Placed| it.bounds().overlaps(&bounds) && filter.admits_collider(it);
        for placed in scene.iter().filter(is_near).filter(|it| it.collider().role() == Role::Solid)
        {
            placed.for_each_part(bounds, |part, target| match part.to_shape() {
                _ if !filter.admits_surface(&target) => {}
                Shape::Box(it) => {
                    it.triangles().iter().for_each(|it| draw(&Convex::Facet(it.into())))
                }
                _ => draw(&part),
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
    for arm in Vec3::AXES.map(|axis| axis * 0.06) {
        sink.line(point - arm, point + arm, LineKind::Contact);
    }
    sink.line(point, point + normal * 0.6, LineKind::Normal);
}
