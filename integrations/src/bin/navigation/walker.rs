//! A character that follows paths, and a tick for many of them.

use octostep_controller::glam::Vec3;
use octostep_controller::spatial::Scene;
use octostep_controller::{Crowd, Input, Member, Mover, Settings, State};

use crate::error::Error;
use crate::follower::Follower;
use crate::navmesh::Navmesh;

/// Seconds a tick.
pub const DT: f32 = 1.0 / 60.0;

pub struct Walker {
    pub settings: Settings,
    pub state: State,
    pub mover: Mover,
    follower: Follower,
    input: Input,
}

impl Walker {
    pub fn new(settings: Settings, feet: Vec3) -> Self {
        let (follower, input) = (Follower::new(settings.motor.speed), Input::default());
        Self { settings, state: State::at(feet), mover: Mover::new(), follower, input }
    }

    pub fn feet(&self) -> Vec3 {
        self.state.position()
    }

    /// Sets its input for the next tick.
    pub fn head_for(&mut self, goal: Vec3, navmesh: &Navmesh) {
        self.input = self.follower.steer(navmesh, self.feet(), goal, DT);
    }

    pub fn stand(&mut self) {
        (self.follower, self.input) = (Follower::new(self.settings.motor.speed), Input::default());
    }
}

pub fn tick<'a>(
    walkers: impl Iterator<Item = &'a mut Walker>,
    crowd: &mut Crowd,
    scene: &mut Scene,
) -> Result<(), Error> {
    scene.begin_tick(DT)?;
    let members = walkers.map(|Walker { settings, state, mover, input, .. }| {
        Member::new(mover, settings, state, input)
    });
    crowd.step(members, scene, DT)?;
    scene.end_tick();
    Ok(())
}
