//! The closed set of things that a collider can be.

use std::sync::Arc;

use octostep_shapes::internal::precise::DHit;

use crate::glam::{Quat, Vec3};
use crate::hull::Compound;
use crate::query::{Culler, Query, Scale, Scaled, Source, Triangles, Visit};
use crate::{
    Aabb, Capsule, ConvexHull, Face, Heightfield, Octree, OrientedBox, Region, Shape, Triangle,
};

#[derive(Clone, Debug)]
pub enum Geometry {
    /// A hollow mesh at its own size. Most levels are only this, so it has a path of its own.
    Mesh(Arc<Octree>),
    Instance(Instance),
    Shape(Shape),
    Region(Region),
}

/// A shared model, at a scale.
#[derive(Clone, Debug)]
pub struct Instance {
    pub model: Model,
    pub scale: Scale,
}

#[derive(Clone, Debug)]
pub enum Model {
    Mesh(Arc<Octree>),
    ClosedMesh(Arc<Octree>),
    Hulls(Arc<Compound>),
    Heightfield(Arc<Heightfield>),
}

impl Geometry {
    pub fn of(model: Model) -> Self {
        Self::Instance(Instance { model, scale: Scale::ONE })
    }

    pub fn of_hulls(hulls: Box<[ConvexHull]>) -> Self {
        Self::of(Model::Hulls(Compound::new(hulls).into()))
    }

    #[inline]
    pub fn model(&self) -> Option<&Model> {
        if let Self::Instance(instance) = self { Some(&instance.model) } else { None }
    }

    /// This geometry, which is at its own size, at `scale`. `None` if no geometry has that shape.
    pub fn scaled(&self, scale: Scale) -> Option<Self> {
        let instance = |model| Self::Instance(Instance { model, scale });
        Some(match self {
            Self::Mesh(mesh) => instance(Model::Mesh(mesh.clone())),
            Self::Instance(own) => instance(own.model.clone()),
            Self::Shape(shape) => match scaled_shape(shape, scale) {
                Some(shape) => Self::Shape(shape),
                None => return Self::of_hulls([hull_of(shape)?].into()).scaled(scale),
            },
            Self::Region(region) => Self::Region(region.scaled(scale)?),
        })
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        let or_origin = |bounds: Aabb| {
            if bounds == Aabb::EMPTY { Aabb::new(Vec3::ZERO, Vec3::ZERO) } else { bounds }
        };
        match self {
            Self::Mesh(mesh) => or_origin(mesh.bounds()),
            Self::Instance(Instance { model, scale }) => scale.bounds(or_origin(match model {
                Model::Mesh(mesh) | Model::ClosedMesh(mesh) => mesh.bounds(),
                Model::Hulls(hulls) => hulls.bounds(),
                Model::Heightfield(field) => field.bounds(),
            })),
            Self::Shape(shape) => shape.bounds(),
            Self::Region(region) => region.bounds(),
        }
    }
}

impl Instance {
    /// As [`Source::search`]. It may give `visit` faces that `admits` refuses.
    pub fn search(
        &self,
        query: &impl Query,
        limit: f64,
        admits: &dyn Fn(Face) -> bool,
        visit: &mut dyn FnMut(&DHit, Face) -> f64,
    ) {
        match &self.model {
            Model::Mesh(mesh) | Model::ClosedMesh(mesh) => {
                Scaled(&**mesh, self.scale).search(query, limit, visit)
            }
            Model::Hulls(hulls) => hulls.search(query, self.scale, limit, admits, visit),
            Model::Heightfield(field) => Scaled(&**field, self.scale).search(query, limit, visit),
        }
    }

    /// Visits at least each triangle whose box overlaps `bounds`.
    #[inline]
    pub fn for_each_triangle(&self, bounds: Aabb, mut visit: impl FnMut(Face, Triangle)) {
        self.visit_near(bounds, |face, triangle, limit| {
            visit(face, triangle);
            limit
        });
    }

    /// The same, until `visit` returns a negative limit.
    #[inline]
    pub fn visit_near(&self, bounds: Aabb, mut visit: impl FnMut(Face, Triangle, f64) -> f64) {
        let bounds = self.scale.undo_bounds(bounds);
        let visit = &mut |face, triangle, limit| visit(face, self.scale.triangle(triangle), limit);
        match &self.model {
            Model::Heightfield(field) => field.for_each_near(bounds, visit),
            model => model.for_each_passed(&bounds, 0.0, visit),
        }
    }
}

impl Triangles for Model {
    #[inline]
    fn for_each_passed(&self, culler: &impl Culler, limit: f64, visit: &mut Visit) {
        match self {
            Self::Mesh(mesh) | Self::ClosedMesh(mesh) => mesh.for_each_passed(culler, limit, visit),
            Self::Hulls(hulls) => hulls.for_each_passed(culler, limit, visit),
            Self::Heightfield(field) => field.for_each_passed(culler, limit, visit),
        }
    }
}

/// `shape` at `scale`, if it is then still the same kind of shape.
pub fn scaled_shape(shape: &Shape, scale: Scale) -> Option<Shape> {
    let (factors, sizes) = (scale.factors(), scale.factors().abs());
    let is_uniform = sizes.min_element() == sizes.max_element();
    match *shape {
        Shape::Triangle(triangle) => Some(scale.triangle(triangle).into()),
        Shape::Capsule(Capsule { a, b, radius }) if is_uniform => {
            Some(Capsule::new(a * factors, b * factors, radius * sizes.x).into())
        }
        Shape::Box(cuboid) if is_uniform || cuboid.rotation.xyz() == Vec3::ZERO => {
            // In a mirror, a turn is about the mirrored axis and the other way round.
            let axis =
                cuboid.rotation.xyz() * factors.signum() * factors.signum().element_product();
            let rotation = Quat::from_xyzw(axis.x, axis.y, axis.z, cuboid.rotation.w);
            Some(
                OrientedBox::new(cuboid.center * factors, cuboid.half_extents * sizes, rotation)
                    .into(),
            )
        }
        _ => None,
    }
}

/// A box as a hull, which can be stretched along any axis.
pub fn hull_of(shape: &Shape) -> Option<ConvexHull> {
    let Shape::Box(cuboid) = shape else { return None };
    ConvexHull::new(cuboid.triangles().map(|triangle| triangle.corners()).as_flattened()).ok()
}
