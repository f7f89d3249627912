//! From a shape or some meshes, and a stretch, to a collider of the plain API.

use bevy_asset::{AssetId, Assets};
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_mesh::Mesh;
use bevy_platform::collections::{HashMap, HashSet};
use octostep_level::{Class, ColliderCause, Form, Kind, Node, Warning};

use super::{MeshError, triangles_of};
use crate::Cause;
use crate::motion::{Placement, Stretch};
use crate::spatial::{
    BuildError, Capsule, Collider, ConvexHull, HullError, OctreeOptions, OrientedBox, Pose, Region,
    Role, Shape, Tag, Triangle, VolumeKind,
};

/// `None` if there is nothing to collide with.
pub type Built = Result<Option<Collider>, Cause>;

pub fn cuboid(half_size: Vec3, volume: Option<VolumeKind>, stretch: &Stretch) -> Built {
    let cuboid = OrientedBox::new(Vec3::ZERO, half_size, Quat::IDENTITY);
    match stretch.as_scale() {
        Some(scale) => Ok(Some(solid_or_volume(cuboid, volume).with_scale(scale))),
        None => hull(cuboid.triangles().map(|face| face.corners()).as_flattened(), volume, stretch),
    }
}

/// With no length, it is a sphere.
pub fn capsule(
    radius: f32,
    half_length: f32,
    volume: Option<VolumeKind>,
    stretch: &Stretch,
) -> Built {
    let scale = stretch.as_even_scale().ok_or(Cause::OutOfRound)?;
    let capsule = Capsule::new(Vec3::NEG_Y * half_length, Vec3::Y * half_length, radius);
    Ok(Some(solid_or_volume(capsule, volume).with_scale(Vec3::splat(scale))))
}

fn solid_or_volume(shape: impl Into<Shape> + Into<Region>, volume: Option<VolumeKind>) -> Collider {
    match volume {
        Some(kind) => Collider::volume(kind, shape),
        None => Collider::solid(shape),
    }
}

pub fn hull(points: &[Vec3], volume: Option<VolumeKind>, stretch: &Stretch) -> Built {
    let scale = stretch.as_scale();
    let stretched = Vec::from_iter(
        points.iter().map(|&it| if scale.is_some() { it } else { stretch.apply(it) }),
    );
    let hull = match ConvexHull::new(&stretched) {
        // A door that slides shut by its scale ends with none.
        Err(HullError::Flat) if stretch.0.determinant() == 0.0 => return Ok(None),
        hull => hull.map_err(ColliderCause::from)?,
    };
    let collider = match volume {
        Some(kind) => Collider::volume(kind, Region::from(hull)),
        None => Collider::compound([hull]),
    };
    Ok(Some(collider.with_scale(scale.unwrap_or(Vec3::ONE))))
}

pub fn custom(collider: &Collider, volume: Option<VolumeKind>, stretch: &Stretch) -> Built {
    if volume.is_some_and(|kind| collider.role() != Role::Volume(kind)) {
        return Err(Cause::CustomVolume);
    }
    Ok(Some(match stretch.as_scale().ok_or(Cause::Sheared)? {
        Vec3::ONE => collider.clone(),
        scale => collider.clone().with_scale(collider.scale() * scale),
    }))
}

/// All that a collider of meshes depends on, apart from its place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Recipe {
    pub body: MeshBody,
    pub meshes: Vec<(AssetId<Mesh>, Tag)>,
}

/// What is made of the triangles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MeshBody {
    Hollow,
    Closed,
    Hull,
    Volume(VolumeKind),
}

/// The unscaled collider of each recipe, for as long as its meshes stay as they are.
#[derive(Resource, Default)]
pub struct SharedShapes(HashMap<Recipe, Built>);

/// What building from meshes needs besides a recipe.
pub struct MeshContext<'a> {
    pub assets: &'a Assets<Mesh>,
    /// The entity's, for warnings.
    pub name: &'a str,
    pub warnings: &'a mut Vec<Warning>,
}

impl SharedShapes {
    pub fn forget(&mut self, changed: &HashSet<AssetId<Mesh>>) {
        self.0.retain(|recipe, _| !recipe.meshes.iter().any(|(mesh, _)| changed.contains(mesh)));
    }

    /// Instances share a tree if they can. One that is sheared gets its own, as does a volume, whose thickness may be
    /// given in metres and downward.
    pub fn build(
        &mut self,
        recipe: &Recipe,
        placement: &Placement,
        context: &mut MeshContext,
    ) -> Built {
        if let Some(scale) = placement.stretch.as_scale()
            && !matches!(recipe.body, MeshBody::Volume(_))
        {
            let unscaled = self
                .0
                .entry(recipe.clone())
                .or_insert_with(|| recipe.build(&Placement::IDENTITY, context));
            // A level in millimetres may be in range only once it is scaled.
            if !matches!(
                unscaled,
                Err(Cause::Geometry(ColliderCause::Mesh(BuildError::OutOfRange { .. })))
            ) {
                return Ok(unscaled.clone()?.map(|collider| collider.with_scale(scale)));
            }
        }
        recipe.build(placement, context)
    }
}

impl Recipe {
    /// It goes through a level's node, so that flat hulls, sheets of water and the like become what they do in a file.
    fn build(&self, placement: &Placement, context: &mut MeshContext) -> Built {
        let (mut node, mut class) = (Node::new(context.name), Class::default());
        match self.body {
            MeshBody::Hollow | MeshBody::Closed => {}
            MeshBody::Hull => class.form = Form::Convex,
            MeshBody::Volume(VolumeKind::Water) => {
                (class.kind, node.pose.rotation) = (Kind::Water, placement.pose.rotation);
            }
            MeshBody::Volume(_) => class.kind = Kind::Trigger,
        }
        self.fill(&mut node, &placement.stretch, context.assets)?;
        // To a level, a volume with no faces is a box.
        if node.triangles.iter().all(|triangle| triangle.area() == 0.0) {
            return Ok(None);
        }
        let Some(made) =
            node.to_colliders(class, &OctreeOptions::default(), context.warnings)?.pop()
        else {
            return Ok(None);
        };
        Ok(Some(match (self.body, made.octree(), made.region()) {
            (MeshBody::Closed, Some(tree), _) => Collider::closed_mesh(tree.clone()),
            (MeshBody::Volume(kind), _, Some(region)) => {
                Collider::volume(kind, region.clone()).with_tag(made.tag)
            }
            _ => made,
        }))
    }

    fn fill(
        &self,
        node: &mut Node,
        stretch: &Stretch,
        assets: &Assets<Mesh>,
    ) -> Result<(), MeshError> {
        let placement =
            Placement { pose: Pose::new(Vec3::ZERO, node.pose.rotation), stretch: *stretch };
        for (mesh, tag) in self.meshes.iter().filter_map(|&(id, tag)| Some((assets.get(id)?, tag)))
        {
            node.triangles.extend(triangles_of(mesh)?);
            node.tags.resize(node.triangles.len(), tag);
        }
        if placement != Placement::IDENTITY {
            let is_mirrored = stretch.0.determinant() < 0.0;
            for triangle in &mut node.triangles {
                let [a, b, c] = triangle.corners().map(|corner| placement.to_world(corner));
                // A mirror would turn the fronts inward.
                *triangle =
                    if is_mirrored { Triangle::new(a, c, b) } else { Triangle::new(a, b, c) };
            }
        }
        Ok(())
    }
}
