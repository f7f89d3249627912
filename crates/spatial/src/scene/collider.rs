use std::sync::Arc;

use crate::glam::Vec3;
use crate::{Aabb, Capsule, Layers, Octree, Region, Shape, Tag};

/// What a volume does to a character in it. All of them report entry and exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VolumeKind {
    /// It only reports them.
    Trigger,
    /// It can be climbed.
    Ladder,
    /// It can be swum in.
    Water,
    /// The inside of a vehicle. A character in the air here stays in the volume's frame while that
    /// turns and brakes, and so lands where it would if the vehicle were parked.
    Interior,
}

/// What a collider does to characters and queries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It blocks, and when it moves it carries and pushes.
    Solid,
    /// It blocks other characters and carries those who stand on it. It never pushes as a solid does.
    Character,
    /// It has an inside and blocks nothing. Only [`Scene::volumes_at`](crate::Scene::volumes_at) finds it.
    Volume(VolumeKind),
    /// A solid that blocks only the characters who come from above. Queries hit it from any side.
    OneWay,
}

#[derive(Clone, Debug)]
pub(super) enum Geometry {
    Mesh(Arc<Octree>),
    Shape(Shape),
    Region(Region),
}

/// Something to put in a [`Scene`](crate::Scene), in its own coordinates.
#[derive(Clone, Debug)]
pub struct Collider {
    pub(super) geometry: Geometry,
    role: Role,
    /// The layers that it is on.
    pub layers: Layers,
    /// The tag of its surface. A mesh's triangles have their own instead.
    pub tag: Tag,
    /// Anything, such as an entity. Hits return it.
    pub user_data: u64,
    /// How fast its surface runs, in its own coordinates, as a conveyor's does.
    pub surface_velocity: Vec3,
}

impl Collider {
    /// A hollow mesh. Pass an `Arc` to share one between instances.
    #[must_use]
    pub fn mesh(mesh: impl Into<Arc<Octree>>) -> Self {
        Self::new(Geometry::Mesh(mesh.into()), Role::Solid)
    }

    /// A solid box, sphere or capsule.
    #[must_use]
    pub fn solid(shape: impl Into<Shape>) -> Self {
        Self::new(Geometry::Shape(shape.into()), Role::Solid)
    }

    /// A character's body, for one that is simulated here or for a remote player's proxy.
    #[must_use]
    pub fn character(capsule: Capsule) -> Self {
        Self::new(Geometry::Shape(capsule.into()), Role::Character).with_layers(Layers::CHARACTERS)
    }

    /// A trigger, a ladder, a body of water or a vehicle's interior.
    #[must_use]
    pub fn volume(kind: VolumeKind, region: impl Into<Region>) -> Self {
        Self::new(Geometry::Region(region.into()), Role::Volume(kind))
    }

    fn new(geometry: Geometry, role: Role) -> Self {
        let layers = Layers::WORLD;
        let surface_velocity = Vec3::ZERO;
        Self { geometry, role, layers, tag: 0, user_data: 0, surface_velocity }
    }

    /// This collider, on other layers.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// This collider, with another tag. A mesh's triangles keep their own.
    #[must_use]
    pub fn with_tag(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    /// This collider, with other user data.
    #[must_use]
    pub fn with_user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// This collider, as a conveyor.
    #[must_use]
    pub fn with_surface_velocity(self, surface_velocity: Vec3) -> Self {
        Self { surface_velocity, ..self }
    }

    /// This solid, as a platform that characters pass through from below and from the side, and land
    /// on. Above is along each character's own up. A character or a volume stays as it is.
    ///
    /// A mesh is hollow, so keep it thinner than a character is wide and wound anticlockwise as seen
    /// from outside, or give it top faces only.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { role: if self.role == Role::Solid { Role::OneWay } else { self.role }, ..self }
    }

    /// Whether it is a solid, a character or a volume.
    #[inline]
    #[must_use]
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its triangles, if it is a mesh.
    #[must_use]
    pub fn octree(&self) -> Option<&Arc<Octree>> {
        if let Geometry::Mesh(mesh) = &self.geometry { Some(mesh) } else { None }
    }

    /// Its shape, if it is a solid or a character.
    #[inline]
    #[must_use]
    pub fn shape(&self) -> Option<&Shape> {
        if let Geometry::Shape(shape) = &self.geometry { Some(shape) } else { None }
    }

    /// Its inside, if it is a volume.
    #[must_use]
    pub fn region(&self) -> Option<&Region> {
        if let Geometry::Region(region) = &self.geometry { Some(region) } else { None }
    }

    /// The box around it, in its own coordinates.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        match &self.geometry {
            Geometry::Mesh(mesh) if mesh.is_empty() => Aabb::new(Vec3::ZERO, Vec3::ZERO),
            Geometry::Mesh(mesh) => mesh.bounds(),
            Geometry::Shape(shape) => shape.bounds(),
            Geometry::Region(region) => region.bounds(),
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.surface_velocity.is_finite()
            && match &self.geometry {
                Geometry::Mesh(_) => true,
                Geometry::Shape(shape) => shape.is_valid(),
                Geometry::Region(region) => region.is_valid(),
            }
    }
}
