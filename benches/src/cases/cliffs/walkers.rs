//! The characters of the cliffs' scenes. Their input is another on every tick.

use glam::{Vec3, vec3};
use octostep_controller::{Input, Mover, Settings, State};
use octostep_spatial::Scene;
use testbed::random::Random;
use testbed::walk::{Crouching, Heading, Script, WalkOptions};

use super::Tick;
use crate::walk::DT;

/// Characters that ignore each other, and steer and jump as those of `game` do.
pub struct Walkers {
    settings: Settings,
    bots: Vec<(State, Mover, Script)>,
    /// How far from the origin they may get before they turn back.
    range: f32,
}

impl Walkers {
    pub fn new(starts: impl IntoIterator<Item = Vec3>, range: f32) -> Self {
        let bot = |(feet, script)| (State::at(feet), Mover::new(), script);
        let bots = starts.into_iter().zip(scripts()).map(bot).collect();
        Self { settings: WalkOptions::default().settings, bots, range }
    }

    pub fn step(&mut self, scene: &Scene) -> anyhow::Result<()> {
        for (state, mover, script) in &mut self.bots {
            let mut input = script.next(state.body.ground().is_some());
            let outward = state.position().with_y(0.0);
            if outward.length() > self.range && outward.dot(input.wish.vector()) > 0.0 {
                script.turn_around();
                input = script.next(false);
            }
            mover.step(&self.settings, state, &input, scene, DT)?;
        }
        Ok(())
    }

    /// Their ticks in a scene that never changes.
    pub fn in_scene(self, scene: Scene) -> Tick {
        self.in_changing_scene(scene, |_| Ok(()))
    }

    /// Their ticks in a scene that is changed before each of their steps.
    pub fn in_changing_scene(
        mut self,
        mut scene: Scene,
        mut change: impl FnMut(&mut Scene) -> anyhow::Result<()> + 'static,
    ) -> Tick {
        Box::new(move || {
            scene.begin_tick(DT)?;
            change(&mut scene)?;
            self.step(&scene)
        })
    }
}

pub fn scripts() -> impl Iterator<Item = Script> {
    let (mut random, speed) = (Random::new(1), WalkOptions::default().speed);
    std::iter::repeat_with(move || {
        Script::new(random.fork(), speed, Crouching::Never).with_heading(Heading::Steered)
    })
}

/// Places up to `reach` from the origin, just over ground of this `height`.
pub fn scattered(
    count: usize,
    reach: f32,
    height: fn(f32, f32) -> f32,
) -> impl Iterator<Item = Vec3> {
    let mut random = Random::new(2);
    (0..count).map(move |_| {
        let Vec3 { x, z, .. } = random.offset(reach);
        vec3(x, height(x, z) + 0.2, z)
    })
}

/// An input toward about `direction`, wavering from tick to tick.
pub fn wavering(direction: Vec3, random: &mut Random) -> Input {
    Input::toward(direction + random.heading() * 0.1)
}
