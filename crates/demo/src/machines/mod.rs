//! A Quake map's doors, lifts, buttons, trains, teleporters and triggers, and the wiring between them.
//!
//! An entity sets off all those whose `targetname` is its `target`. The demo has no keys or monsters, so
//! doors that need a key open without, and the player can use any door that a monster would have opened.

mod install;
mod keys;
mod slider;
mod train;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use octostep_controller::{BodySettings, State};
use octostep_spatial::{Aabb, ColliderId, Scene, SceneError};

use slider::Slider;
use train::{Corners, Train};

/// Seconds for which a teleporter that has a name works, once it is set off.
const TELEPORTER_TIME: f64 = 0.2;

#[derive(Default)]
pub struct Machines {
    machines: Vec<Machine>,
    /// Their indices, by `targetname`.
    named: BTreeMap<String, Vec<usize>>,
    corners: Corners,
}

struct Machine {
    works: Works,
    /// Where the player sets it off.
    field: Option<Aabb>,
    target: Option<String>,
    /// Seconds from when it is set off until its target is.
    delay: f64,
    fires_at: Option<f64>,
}

enum Works {
    /// With the doors that touch it, which open together with it.
    Door(Slider, Vec<usize>),
    Button(Slider),
    Lift(Slider),
    Train(Train),
    /// It waits for `wait` seconds between one firing and the next.
    Trigger {
        wait: f64,
        ready_at: f64,
    },
    Counter {
        left: u32,
    },
    Teleporter {
        to: Destination,
        works_until: f64,
    },
    Push(Vec3),
}

#[derive(Clone, Copy)]
struct Destination {
    feet: Vec3,
    facing: Vec3,
}

impl Machines {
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

impl Works {
    fn slider(&mut self) -> Option<&mut Slider> {
        match self {
            Self::Door(slider, _) | Self::Button(slider) | Self::Lift(slider) => Some(slider),
            _ => None,
        }
    }

    /// Says whether to pass the signal on.
    fn set_off(&mut self, now: f64) -> bool {
        match self {
            Self::Lift(lift) if lift.is_held() => lift.close(),
            Self::Door(slider, _) | Self::Button(slider) | Self::Lift(slider) => {
                return slider.open(now);
            }
            Self::Train(train) => train.start(now),
            Self::Trigger { wait, ready_at } if now >= *ready_at => {
                *ready_at = now + *wait;
                return true;
            }
            Self::Counter { left: left @ 1.. } => {
                *left -= 1;
                return *left == 0;
            }
            Self::Teleporter { works_until, .. } => {
                *works_until = works_until.max(now + TELEPORTER_TIME)
            }
            Self::Trigger { .. } | Self::Counter { .. } | Self::Push(_) => {}
        }
        false
    }
}
