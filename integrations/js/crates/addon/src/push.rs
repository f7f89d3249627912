//! The push that one triangle gives a body, by the rules of three.js's addon.

use octostep_shapes::{cast_ray, contact};
use octostep_spatial::glam::Vec3;
use octostep_spatial::{Aabb, Capsule, Probe, Ray, Side, Sphere, Triangle};
use wasm_bindgen::prelude::*;

use common::wire::Wire;

/// A contact whose normal is this near to the face's is on the face, and not on an edge.
const COS_ON_FACE: f32 = 1.0 - 1e-6;

#[derive(Clone, Copy)]
pub enum Body {
    Capsule(Capsule),
    Sphere(Sphere),
    Box(Aabb),
}

pub struct Push {
    pub normal: Vec3,
    pub depth: f32,
    /// On the triangle, or on its plane.
    pub point: Vec3,
}

impl Body {
    pub fn take(wire: &mut Wire) -> Self {
        match wire.number() as u8 {
            0 => Self::Capsule(wire.capsule()),
            1 => Self::Box(wire.bounds()),
            _ => Self::Sphere(Sphere::new(wire.vector(), wire.float())),
        }
    }

    pub fn probe(self) -> Probe {
        match self {
            Self::Capsule(capsule) => capsule.into(),
            Self::Sphere(sphere) => sphere.into(),
            Self::Box(bounds) => bounds.into(),
        }
    }

    pub fn translated(self, offset: Vec3) -> Self {
        match self {
            Self::Capsule(capsule) => Self::Capsule(capsule.translated(offset)),
            Self::Sphere(sphere) => {
                Self::Sphere(Sphere::new(sphere.center + offset, sphere.radius))
            }
            Self::Box(bounds) => Self::Box(bounds.translated(offset)),
        }
    }

    /// An edge pushes a round body straight away from itself. A face pushes any body out to its front, except that it
    /// ignores a capsule whose axis is behind it.
    pub fn push_from(self, triangle: Triangle) -> Option<Push> {
        let (front, hit) = (triangle.normal()?, contact(self.probe(), triangle)?);
        let height = |point: Vec3| (point - triangle.a).dot(front);
        let to_the_front = |lowest: Vec3, radius: f32| {
            let point = lowest - front * height(lowest);
            Some(Push { normal: front, depth: (radius - height(lowest)).max(0.0), point })
        };
        let is_on_the_back = hit.side == Side::Back && -hit.normal.dot(front) > COS_ON_FACE;
        match self {
            Self::Box(Aabb { min, max }) => {
                to_the_front(Vec3::select(front.cmpgt(Vec3::ZERO), min, max), 0.0)
            }
            Self::Sphere(Sphere { center, radius }) if is_on_the_back => {
                to_the_front(center, radius)
            }
            Self::Capsule(Capsule { a, b, .. }) if height(a).max(height(b)) < 0.0 => None,
            Self::Capsule(Capsule { a, b, radius })
                if cast_ray(Ray::between(a, b), triangle).is_some() =>
            {
                to_the_front(if height(a) < height(b) { a } else { b }, radius)
            }
            Self::Capsule(_) if is_on_the_back => None,
            _ => Some(Push { normal: hit.normal, depth: hit.depth, point: hit.point }),
        }
    }
}

/// Takes a body and a triangle, and gives the push's normal, point and depth.
#[wasm_bindgen]
pub fn push_from_triangle() -> bool {
    let wire = &mut Wire::default();
    let push =
        Body::take(wire).push_from(Triangle::new(wire.vector(), wire.vector(), wire.vector()));
    push.map(|it| _ = Wire::default().put_vector(it.normal).put_vector(it.point).put(it.depth))
        .is_some()
}

/// Takes a capsule and a box.
#[wasm_bindgen]
pub fn bounds_overlap() -> bool {
    let wire = &mut Wire::default();
    wire.capsule().bounds().overlaps(&wire.bounds())
}
