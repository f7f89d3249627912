use std::sync::Arc;

use super::geometry::{Geometry, Model};
use crate::glam::Vec3;
use crate::query::Scale;
use crate::{
    Aabb, Capsule, ConvexHull, Heightfield, HullError, Layers, Octree, Region, SceneError, Shape,
    Tag,
};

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

/// What [`Collider::with_scale`] was given, so that another call can start from the same geometry.
#[derive(Debug)]
struct Scaling {
    original: Geometry,
    factors: Vec3,
    is_valid: bool,
}

/// Something to put in a [`Scene`](crate::Scene), in its own coordinates.
#[derive(Clone, Debug)]
pub struct Collider {
    /// With the scale applied.
    pub(super) geometry: Geometry,
    scaling: Option<Arc<Scaling>>,
    role: Role,
    /// The layers that it is on.
    pub layers: Layers,
    /// The tag of its surface. A mesh's triangles have their own instead, as may a hull's or a heightfield's.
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

    /// A mesh that encloses a solid, such as a chunk of voxels. A character that finds itself inside
    /// comes out, and doesn't fit there. Queries see only its surface, as they do any mesh's.
    ///
    /// Its triangles must run counter-clockwise as seen from outside, with no gaps. Its parts may overlap.
    /// The closed meshes of a scene count as one surface, so chunks need no faces where they meet. Nor
    /// does ground need a bottom or sides that nobody can get to.
    #[must_use]
    pub fn closed_mesh(mesh: impl Into<Arc<Octree>>) -> Self {
        Self::new(Geometry::of(Model::ClosedMesh(mesh.into())), Role::Solid)
    }

    /// The smallest convex solid around `points`. Queries hit it once, and find it from inside.
    ///
    /// # Errors
    /// If a point isn't finite or is out of range, or they enclose no space.
    pub fn convex(points: &[Vec3]) -> Result<Self, HullError> {
        Ok(Self::compound([ConvexHull::new(points)?]))
    }

    /// Many convex solids as one collider, such as the brushes of a map. They may touch or overlap.
    #[must_use]
    pub fn compound(hulls: impl IntoIterator<Item = ConvexHull>) -> Self {
        Self::new(Geometry::of_hulls(hulls.into_iter().collect()), Role::Solid)
    }

    /// Terrain from a heightmap. If it is raised over a character, the character comes out on top.
    /// Queries see only its surface.
    #[must_use]
    pub fn heightfield(field: impl Into<Arc<Heightfield>>) -> Self {
        Self::new(Geometry::of(Model::Heightfield(field.into())), Role::Solid)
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
        Self { geometry, scaling: None, role, layers, tag: 0, user_data: 0, surface_velocity }
    }

    /// This collider at another scale along its own axes, in place of any that it had. A negative factor
    /// mirrors it. Triangles aren't copied: all its clones share one tree, whatever their scales.
    ///
    /// A scene refuses it with [`SceneError::InvalidScale`] if a factor is zero or isn't finite, or if
    /// it would stretch a sphere or a capsule out of round.
    ///
    /// ```
    /// use octostep_spatial::{Collider, Scene, glam::{Vec3, vec3}};
    ///
    /// let rock = Collider::convex(&[Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_ONE])?;
    /// let mut scene = Scene::new();
    /// scene.insert(rock.clone().with_scale(vec3(3.0, 1.0, -2.0)), vec3(9.0, 0.0, 0.0))?;
    /// assert!(scene.insert(rock.with_scale(Vec3::ZERO), Vec3::ZERO).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_scale(self, scale: Vec3) -> Self {
        let original = self.scaling.map_or(self.geometry, |scaling| scaling.original.clone());
        if scale == Vec3::ONE {
            return Self { geometry: original, scaling: None, ..self };
        }
        let scaled = Scale::try_new(scale).and_then(|scale| original.scaled(scale));
        let is_valid = scaled.is_some();
        let geometry = scaled.unwrap_or_else(|| original.clone());
        Self {
            geometry,
            scaling: Some(Arc::new(Scaling { original, factors: scale, is_valid })),
            ..self
        }
    }

    /// This collider with other geometry, at the same scale.
    pub(super) fn with_geometry(&self, geometry: Geometry) -> Self {
        Self { geometry, scaling: None, ..*self }.with_scale(self.scale())
    }

    /// This mesh with other triangles, and all else the same. Any other collider stays as it is.
    #[must_use]
    pub fn with_octree(self, mesh: impl Into<Arc<Octree>>) -> Self {
        match self.geometry.model() {
            Some(Model::ClosedMesh(_)) => {
                self.with_geometry(Geometry::of(Model::ClosedMesh(mesh.into())))
            }
            _ if self.octree().is_some() => self.with_geometry(Geometry::Mesh(mesh.into())),
            _ => self,
        }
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
    /// A plain mesh is hollow, so keep it thinner than a character is wide and wound counter-clockwise as seen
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

    /// Its scale, which is one along each axis unless it was [given another](Self::with_scale).
    #[must_use]
    pub fn scale(&self) -> Vec3 {
        self.scaling.as_ref().map_or(Vec3::ONE, |scaling| scaling.factors)
    }

    /// Its triangles before they are scaled, if it is a mesh.
    #[must_use]
    pub fn octree(&self) -> Option<&Arc<Octree>> {
        match (&self.geometry, self.geometry.model()) {
            (Geometry::Mesh(mesh), _) | (_, Some(Model::Mesh(mesh) | Model::ClosedMesh(mesh))) => {
                Some(mesh)
            }
            _ => None,
        }
    }

    /// Its hulls before they are scaled, if it is made of them.
    #[must_use]
    pub fn hulls(&self) -> Option<&[ConvexHull]> {
        if let Model::Hulls(hulls) = self.geometry.model()? { Some(hulls.hulls()) } else { None }
    }

    /// The index among its hulls of the one that has the [triangle](crate::Target::triangle) of a hit.
    #[must_use]
    pub fn hull_of(&self, triangle: u32) -> Option<usize> {
        if let Model::Hulls(hulls) = self.geometry.model()? {
            hulls.hull_of(triangle)
        } else {
            None
        }
    }

    /// Its heights before they are scaled, if it is a heightfield.
    #[must_use]
    pub fn as_heightfield(&self) -> Option<&Arc<Heightfield>> {
        if let Model::Heightfield(field) = self.geometry.model()? { Some(field) } else { None }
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
        self.geometry.bounds()
    }

    pub(super) fn validate(&self) -> Result<(), SceneError> {
        let is_sound = match &self.geometry {
            Geometry::Mesh(_) | Geometry::Instance(_) => true,
            Geometry::Shape(shape) => shape.is_valid(),
            Geometry::Region(region) => region.is_valid(),
        };
        if !(is_sound && self.surface_velocity.is_finite()) {
            Err(SceneError::InvalidCollider)
        } else if self.scaling.as_ref().is_some_and(|scaling| !scaling.is_valid) {
            Err(SceneError::InvalidScale)
        } else {
            Ok(())
        }
    }
}
