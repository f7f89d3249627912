//! A Quake map's doors, lifts, buttons, trains, teleporters and triggers, and the wiring between them.
//!
//! An entity sets off all those whose `targetname` is its `target`. The demo has no keys or monsters, so
//! doors that need a key open without, and the player can use any door that a monster would have opened.

mod install;
mod keys;
mod machine;
mod slider;
mod train;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use octostep_controller::{BodySettings, State};
use octostep_spatial::{ColliderId, Scene, SceneError};

use crate::stage::Stage;
use machine::{Machine, Works};
use train::Corners;

pub struct Machines {
    machines: Vec<Machine>,
    /// Their indices, by `targetname`.
    named: BTreeMap<String, Vec<usize>>,
    corners: Corners,
}

impl Machines {
    /// Puts each where it starts. A level that isn't a map has none.
    pub fn install(stage: &Stage, scene: &mut Scene) -> anyhow::Result<Self> {
        let (machines, corners) = install::all(stage, scene)?;
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for (index, machine) in machines.iter().enumerate() {
            if let Some(name) = &machine.name {
                named.entry(name.clone()).or_default().push(index);
            }
        }
        Ok(Self { machines, named, corners })
    }

    pub fn is_empty(&self) -> bool {
        self.machines.is_empty()
    }

    /// Passes on the signals that are due, and moves all that is under way by `dt` seconds.
    pub fn advance(&mut self, scene: &mut Scene, dt: f32) -> Result<(), SceneError> {
        let now = scene.time();
        let is_due = |machine: &mut Machine| {
            machine.fires_at.take_if(|time| *time <= now).and_then(|_| machine.target.clone())
        };
        for target in Vec::from_iter(self.machines.iter_mut().filter_map(is_due)) {
            for index in self.named.get(&target).cloned().unwrap_or_default() {
                self.set_off(index, now);
            }
        }
        self.machines.iter_mut().try_for_each(|machine| match &mut machine.works {
            Works::Train(train) => train.advance(&self.corners, scene, dt),
            works => works.slider().map_or(Ok(()), |slider| slider.advance(scene, dt)),
        })
    }

    /// Sets off all that the player touches. Returns the way to face, if that was a teleporter.
    pub fn touch(
        &mut self,
        settings: &BodySettings,
        state: &mut State,
        scene: &Scene,
    ) -> Option<Vec3> {
        let (now, body) = (scene.time(), state.body.capsule(settings).bounds());
        let ground = state.body.ground().map(|ground| ground.target.collider);
        for index in 0..self.machines.len() {
            let Machine { works, field, .. } = &mut self.machines[index];
            if let Some(slider) = works.slider().filter(|slider| Some(slider.id) != ground) {
                slider.give_way_to(body, scene);
            }
            match works {
                _ if !field.is_some_and(|field| field.overlaps(&body)) => {}
                &mut Works::Teleporter { to, works_until } if now <= works_until => {
                    state.teleport(to.feet);
                    return Some(to.facing);
                }
                Works::Teleporter { .. } => {}
                Works::Push(velocity) => state.add_impulse(*velocity - state.body.velocity),
                // It isn't called back while it is on its way down.
                Works::Lift(lift) if lift.is_closing(now) => {}
                Works::Lift(lift) => _ = lift.open(now),
                _ => self.set_off(index, now),
            }
        }
        None
    }

    /// Sets off what the player has used or shot.
    pub fn operate(&mut self, collider: ColliderId, now: f64) {
        let is_it = |machine: &mut Machine| {
            machine.works.slider().is_some_and(|slider| slider.id == collider)
        };
        if let Some(index) = self.machines.iter_mut().position(is_it) {
            self.set_off(index, now);
        }
    }

    fn set_off(&mut self, first: usize, now: f64) {
        let mut waiting = vec![first];
        let mut done = BTreeSet::from([first]);
        while let Some(index) = waiting.pop() {
            let machine = &mut self.machines[index];
            if machine.works.set_off(now) {
                machine.fires_at.get_or_insert(now + machine.delay);
            }
            if let Works::Door(_, linked) = &machine.works {
                waiting.extend(linked.iter().filter(|&&door| done.insert(door)));
            }
        }
    }
}
