//! A scene's colliders and its clock.

use std::collections::BTreeMap;

use octostep_controller::spatial::{
    self, Aabb, ColliderId, Easing, Placed, Repeat, Role, SceneError, SceneSnapshot, Track,
};
use wasm_bindgen::prelude::*;

use crate::collider::{Collider, VOLUME_KINDS, configured};
use crate::follow::{Follower, Travel};
use crate::stored;
use common::error::{Code, Coded, Failure, Result};
use common::wire::{Wire, answer, fits_in_a_number, id_to_number, number_to_id};

/// A time and a pose.
const KEYFRAME_LENGTH: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Placing {
    Move,
    Teleport,
    WithinParent,
}

#[wasm_bindgen]
pub struct Scene {
    pub(crate) inner: spatial::Scene,
    pub(crate) followers: BTreeMap<ColliderId, Follower>,
}

/// A method that has no `id` but is about one collider takes its id from the wire, before all else.
#[wasm_bindgen]
impl Scene {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Scene {
        let mut inner = spatial::Scene::new();
        // JavaScript moves colliders between ticks, and so before the first.
        inner.end_tick();
        Self { inner, followers: BTreeMap::new() }
    }

    pub fn begin_tick(&mut self) -> Failure {
        self.inner.begin_tick(Wire::default().float()).coded(Code::Scene).err()
    }

    pub fn end_tick(&mut self) {
        self.inner.end_tick();
    }

    pub fn tick(&self) -> f64 {
        self.inner.tick() as f64
    }

    pub fn time(&self) -> f64 {
        self.inner.time()
    }

    /// Takes an id if one is chosen, a pose, a parent if there is one, and the collider's properties.
    pub fn insert(&mut self, collider: Collider) -> Result<f64> {
        let wire = &mut Wire::default();
        let (id, pose, parent) = (wire.id(), wire.pose(), wire.id());
        let (scene, collider) = (&mut self.inner, configured(collider.0, wire));
        let id = match id {
            Some(id) => scene.insert_as(id, collider, pose).map(|()| id),
            None => scene.insert(collider, pose),
        };
        let id = id.coded(Code::Scene)?;
        if let Some(parent) = parent {
            scene
                .attach(id, parent, pose)
                .inspect_err(|_| _ = scene.remove(id))
                .coded(Code::Scene)?;
        }
        Ok(id_to_number(id))
    }

    /// A collider that shares this one's geometry.
    pub fn copy(&self, id: f64) -> Result<Collider> {
        Ok(Collider(self.placed(number_to_id(id))?.collider().clone()))
    }

    /// Takes the properties to change.
    pub fn configure(&mut self, id: f64) -> Result {
        let collider = configured(self.copy(id)?.0, &mut Wire::default());
        self.inner.replace(number_to_id(id), collider).map(drop).coded(Code::Scene)
    }

    pub fn remove(&mut self, id: f64) {
        self.followers.remove(&number_to_id(id));
        self.inner.remove(number_to_id(id)).ok();
    }

    pub fn has(&self, id: f64) -> bool {
        self.inner.get(number_to_id(id)).is_some()
    }

    /// Takes a [`Placing`], and a pose whose rotation may be absent.
    pub fn place(&mut self) -> Failure {
        let (wire, scene) = (&mut Wire::default(), &mut self.inner);
        let id = number_to_id(wire.number());
        let placing = wire.choice([Placing::Move, Placing::Teleport, Placing::WithinParent]);
        let mut pose = wire.pose();
        if let Some(old) = scene.get(id).map(Placed::pose).filter(|_| pose.rotation.is_nan()) {
            let parent = scene.parent(id).filter(|_| placing == Placing::WithinParent);
            let parent = parent.and_then(|parent| scene.get(parent));
            pose.rotation = parent.map_or(old, |parent| parent.pose().relative(&old)).rotation;
        }
        let placed = match placing {
            Placing::Move => scene.move_to(id, pose),
            Placing::Teleport => scene.teleport(id, pose),
            Placing::WithinParent => scene.move_within_parent(id, pose),
        };
        placed.coded(Code::Scene).err()
    }

    /// Takes whether to move or teleport, and a matrix.
    pub fn follow(&mut self) -> Failure {
        let wire = &mut Wire::default();
        let (id, travel) =
            (number_to_id(wire.number()), wire.choice([Travel::Move, Travel::Teleport]));
        let follower = self.followers.entry(id).or_default();
        follower.follow(&mut self.inner, id, &wire.matrix(), travel).coded(Code::Scene).err()
    }

    /// With no `parent`, it is detached. It stays where it is.
    pub fn attach(&mut self, id: f64, parent: Option<f64>) -> Result {
        let id = number_to_id(id);
        let Some(parent) = parent.map(number_to_id) else {
            return self.inner.detach(id).coded(Code::Scene);
        };
        let offset = self.placed(parent)?.pose().relative(&self.placed(id)?.pose());
        self.inner.attach(id, parent, offset).coded(Code::Scene)
    }

    pub fn set_enabled(&mut self, id: f64, is_enabled: bool) -> Result {
        self.inner.set_enabled(number_to_id(id), is_enabled).coded(Code::Scene)
    }

    /// Takes the easing, the repeat and the start.
    pub fn set_track(&mut self, id: f64, keyframes: &[f64]) -> Result {
        let key = |&[time, pose @ ..]: &[f64; KEYFRAME_LENGTH]| {
            let [x, y, z, i, j, k, w] = pose.map(|number| number as f32);
            (time, spatial::Pose::new([x, y, z].into(), spatial::glam::quat(i, j, k, w)))
        };
        let wire = &mut Wire::default();
        let track = Track::new(keyframes.as_chunks().0.iter().map(key))
            .coded(Code::Scene)?
            .with_easing(wire.choice([Easing::Linear, Easing::Smooth]))
            .with_repeat(wire.choice([Repeat::Once, Repeat::Loop, Repeat::PingPong]))
            .starting_at(wire.number());
        self.inner.set_track(number_to_id(id), track).coded(Code::Scene)
    }

    pub fn clear_track(&mut self, id: f64) -> Result {
        self.inner.set_track(number_to_id(id), None).coded(Code::Scene)
    }

    /// Takes a blend, and gives the pose that far through the last tick.
    pub fn pose(&self) -> bool {
        let wire = &mut Wire::default();
        let (id, blend) = (number_to_id(wire.number()), wire.float());
        let Some((before, now)) = self.inner.previous_pose(id).zip(self.inner.get(id)) else {
            return false;
        };
        let pose = if blend == 1.0 { now.pose() } else { before.interpolate(&now.pose(), blend) };
        Wire::default().put_pose(pose);
        true
    }

    /// Takes a point, and gives the velocity there.
    pub fn velocity_at(&self) -> bool {
        let wire = &mut Wire::default();
        answer(self.inner.velocity_at(number_to_id(wire.number()), wire.vector()))
    }

    /// Gives its role, whether it is switched on, its layers and its parent.
    pub fn describe(&self) -> bool {
        let Some(placed) = self.inner.get(number_to_id(Wire::default().number())) else {
            return false;
        };
        let role = match placed.collider().role() {
            Role::Volume(kind) => {
                VOLUME_KINDS.iter().position(|&known| known == kind).unwrap_or(0) as u8
            }
            Role::OneWay => 5,
            Role::Character => 6,
            _ => 4,
        };
        let (layers, parent) = (placed.collider().layers.0, self.inner.parent(placed.id()));
        Wire::default().put(role).put(placed.is_enabled()).put(layers).put_id(parent);
        true
    }

    /// Gives the box around all but the characters.
    pub fn bounds(&self) -> bool {
        let others = self.inner.iter().filter(|placed| placed.collider().role() != Role::Character);
        let bounds = others.fold(Aabb::EMPTY, |all, placed| all.union(placed.bounds()));
        Wire::default().put_bounds(bounds);
        bounds.is_valid()
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        stored::save(&self.inner.snapshot())
    }

    /// Restores a snapshot, with the characters that only it has.
    pub fn load(&mut self, bytes: &[u8]) -> Result {
        self.inner.restore(&load_snapshot(bytes)?).coded(Code::Data)
    }

    /// Restores a snapshot, less all that has been removed since.
    pub fn rewind(&mut self, bytes: &[u8]) -> Result {
        let mut snapshot = load_snapshot(bytes)?;
        snapshot.retain(|id| self.inner.get(id).is_some());
        self.inner.restore(&snapshot).coded(Code::Data)
    }
}

impl Scene {
    fn placed(&self, id: ColliderId) -> Result<&Placed> {
        self.inner.get(id).ok_or(SceneError::NoSuchCollider(id)).coded(Code::Scene)
    }
}

pub fn load_snapshot(bytes: &[u8]) -> Result<SceneSnapshot> {
    let mut snapshot: SceneSnapshot = stored::load(bytes, "a scene's snapshot")?;
    let mut all_fit = true;
    snapshot.retain(|id| {
        all_fit &= fits_in_a_number(id);
        true
    });
    if all_fit {
        Ok(snapshot)
    } else {
        Err(Code::Data
            .because(&"a collider's id is too large for JavaScript: choose ids below 2^53 - 1"))
    }
}
