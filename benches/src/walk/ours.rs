use glam::Vec3;
use octostep_controller::{Input, Mover, Settings, State, Status};
use octostep_spatial::Scene;
use testbed::walk::{Plan, WalkOptions};

use super::{DT, Engine, Stance, Stepwise};

pub struct Ours {
    scene: Scene,
    settings: Settings,
    characters: Vec<(State, Mover)>,
}

impl Ours {
    pub fn new(scene: &Scene, plan: &Plan) -> Self {
        let characters =
            plan.starts.iter().map(|(feet, _)| (State::at(*feet), Mover::new())).collect();
        Self { scene: scene.clone(), settings: WalkOptions::default().settings, characters }
    }
}

impl Stepwise for Ours {
    fn step(&mut self, character: usize, input: &Input) -> anyhow::Result<()> {
        let (state, mover) = &mut self.characters[character];
        mover.step(&self.settings, state, input, &self.scene, DT)?;
        Ok(())
    }
}

impl Engine for Ours {
    fn tick(&mut self, inputs: &[Input]) -> anyhow::Result<()> {
        self.scene.begin_tick(DT)?;
        inputs.iter().enumerate().try_for_each(|(character, input)| self.step(character, input))
    }

    fn stance(&self, character: usize) -> anyhow::Result<Stance> {
        let state = &self.characters[character].0;
        Ok(Stance { feet: state.body.position, is_grounded: state.status() == Status::Grounded })
    }

    fn respawn(&mut self, character: usize, feet: Vec3) -> anyhow::Result<()> {
        self.characters[character].0.teleport(feet);
        Ok(())
    }
}
