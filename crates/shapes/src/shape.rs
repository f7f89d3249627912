use glam::Vec3;

use crate::internal::precise::Convex;
use crate::{Aabb, Capsule, OrientedBox, Pose, Sphere, Triangle};

/// Anything that a query can hit. Each shape converts into it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Shape {
    /// A solid capsule or sphere.
    Capsule(Capsule),
    /// A solid box.
    Box(OrientedBox),
    /// A two-sided triangle.
    Triangle(Triangle),
}

impl Shape {
    /// Whether every value is finite and no size is negative.
    #[inline]
    #[must_use]
    pub fn is_valid(&self) -> bool {
        let is_size = |size: f32| (0.0..f32::INFINITY).contains(&size);
        match self {
            Self::Capsule(capsule) => {
                capsule.a.is_finite() && capsule.b.is_finite() && is_size(capsule.radius)
            }
            Self::Box(cuboid) => {
                cuboid.pose().is_valid() && cuboid.half_extents.to_array().into_iter().all(is_size)
            }
            Self::Triangle(triangle) => triangle.corners().iter().all(|corner| corner.is_finite()),
        }
    }

    /// The smallest box along the axes around it.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        match self {
            Self::Capsule(capsule) => capsule.bounds(),
            Self::Box(cuboid) => cuboid.bounds(),
            Self::Triangle(triangle) => triangle.bounds(),
        }
    }

    /// This shape, turned and moved by `pose`.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        Convex::from(self).transformed(&pose.into()).to_shape()
    }
}

/// Anything that can be cast or tested for contacts. All shapes but triangles convert into it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Probe {
    /// A capsule, sphere or point.
    Capsule(Capsule),
    /// A box.
    Box(OrientedBox),
}

impl From<Probe> for Shape {
    #[inline]
    fn from(probe: Probe) -> Self {
        match probe {
            Probe::Capsule(capsule) => Self::Capsule(capsule),
            Probe::Box(cuboid) => Self::Box(cuboid),
        }
    }
}

impl From<Triangle> for Shape {
    fn from(triangle: Triangle) -> Self {
        Self::Triangle(triangle)
    }
}

macro_rules! convert {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Probe {
            #[inline]
            fn from(shape: $source) -> Self {
                Self::$variant(shape.into())
            }
        }

        impl From<$source> for Shape {
            #[inline]
            fn from(shape: $source) -> Self {
                Self::$variant(shape.into())
            }
        }
    )*};
}

convert!(Capsule => Capsule, Sphere => Capsule, Vec3 => Capsule, OrientedBox => Box, Aabb => Box);
