//! An entity's components and marks, read as one description of its collider.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec3;
use bevy_shape::Cuboid;
use octostep_level::{Form, Kind};

use super::{Collider, CollisionLayers, Conveyor, OneWay, SurfaceTag, Volume};
use crate::spatial::{self, Layers, VolumeKind};
use crate::{Character, Marks};

/// What an entity says about its collider. Its own components overrule its marks.
#[derive(QueryData)]
pub struct Description {
    pub entity: Entity,
    pub name: Option<&'static Name>,
    pub collider: Option<&'static Collider>,
    marks: Option<&'static Marks>,
    volume: Option<&'static Volume>,
    layers: Option<&'static CollisionLayers>,
    pub tag: Option<&'static SurfaceTag>,
    conveyor: Option<&'static Conveyor>,
    is_one_way: Has<OneWay>,
    pub is_a_character: Has<Character>,
}

impl<'w> DescriptionItem<'w, '_> {
    pub fn shape(&self) -> Option<&'w Collider> {
        /// An empty that is marked as a box reaches as far as its scale.
        static BOX: Collider = Collider::Cuboid(Cuboid { half_size: Vec3::ONE });
        let class =
            self.marks.filter(|marks| !matches!(marks.kind, Kind::Decoration | Kind::Spawn));
        self.collider.or(class.map(|class| match class.form {
            Form::Box => &BOX,
            Form::Convex => &Collider::MeshHull,
            _ => &Collider::Mesh,
        }))
    }

    pub fn volume(&self) -> Option<VolumeKind> {
        self.volume.map(|&volume| volume.into()).or(match self.marks.map(|marks| marks.kind) {
            Some(Kind::Trigger) => Some(VolumeKind::Trigger),
            Some(Kind::Ladder) => Some(VolumeKind::Ladder),
            Some(Kind::Water) => Some(VolumeKind::Water),
            _ => None,
        })
    }

    pub fn finish(&self, mut collider: spatial::Collider) -> spatial::Collider {
        let marked =
            self.marks.filter(|marks| marks.layer > 0).map(|marks| Layers(1 << marks.layer));
        collider.layers = self.layers.map(|layers| layers.0).or(marked).unwrap_or(collider.layers);
        collider.tag = self.tag.map_or(collider.tag, |tag| tag.0);
        collider.surface_velocity = self.conveyor.map_or(collider.surface_velocity, |belt| belt.0);
        if self.is_one_way { collider.one_way() } else { collider }
    }
}
