//! One character: its settings, state, input and mover.

mod input;
mod report;
mod settings;

use octostep_controller::glam::DVec3;
use octostep_controller::spatial::{Layers, SceneError};
use octostep_controller::{Body, Eye, Input, Mover, Settings, State, Upright};
use wasm_bindgen::prelude::*;

use crate::scene::Scene;
use crate::stored;
use common::error::{Code, Coded, Failure, Result};
use common::wire::{Wire, answer, id_to_number};
pub use settings::Draft;

/// Metres a second. An impulse waits in the state, so one that no step could take would stop them all.
const MAX_IMPULSE: f32 = 1000.0;

#[wasm_bindgen]
pub struct Character {
    pub(crate) settings: Settings,
    pub(crate) state: State,
    pub(crate) mover: Mover,
    input: Input,
    upright: Option<Upright>,
    /// It is made when it is first asked for, so that a character with no camera doesn't pay for one.
    eye: Option<Eye>,
}

#[wasm_bindgen]
impl Character {
    /// Takes the feet, and an id if one is chosen. [`Self::publish`] gives it a collider.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &Draft, scene: &Scene) -> Result<Character> {
        let wire = &mut Wire::default();
        let mut state = State::at(wire.point());
        state.body.collider = wire.id();
        state.validate().coded(Code::Step)?;
        if let Some(id) = state.body.collider.filter(|&id| scene.inner.get(id).is_some()) {
            return Err(Code::Scene.because(&SceneError::IdInUse(id)));
        }
        let (settings, (mover, input, upright, eye)) = (settings.finish()?, Default::default());
        Ok(Self { settings, state, mover, input, upright, eye })
    }

    pub fn draft(&self) -> Draft {
        Draft::of(&self.settings)
    }

    pub fn configure(&mut self, settings: &Draft) -> Result {
        self.settings = settings.finish()?;
        Ok(())
    }

    /// Takes nothing, a deck with its up, or a planet's centre.
    pub fn set_upright(&mut self) {
        let wire = &mut Wire::default();
        self.upright = match (wire.id(), wire.optional_vector()) {
            (Some(collider), Some(up)) => Some(Upright::Deck { collider, up }),
            (None, Some(center)) => Some(Upright::Planet { center }),
            (_, None) => None,
        };
    }

    pub fn set_input(&mut self) -> Failure {
        self.input = input::take(&mut Wire::default());
        self.input.validate().coded(Code::Step).err()
    }

    pub fn step(&mut self, scene: &Scene) -> Failure {
        let Self { settings, state, mover, input, upright, eye } = self;
        let (scene, dt) = (&scene.inner, scene.inner.dt());
        if let Some(up) = upright.and_then(|upright| upright.up(&state.body, scene)) {
            settings.body.up = up;
        }
        let stepped = mover.step(settings, state, input, scene, dt);
        if let (Some(eye), Ok(report)) = (eye, &stepped) {
            eye.follow(&settings.body, &state.body, report, scene, dt);
        }
        stepped.coded(Code::Step).err()
    }

    /// Puts its collider where it is, unless it needs none, and gives its summary.
    pub fn publish(&mut self, scene: &mut Scene) -> Failure {
        let (body, settings) = (&mut self.state.body, &self.settings.body);
        let is_seen = body.collider.is_some() || settings.layers != Layers::NONE;
        let published = if is_seen { body.publish(settings, &mut scene.inner) } else { Ok(()) };
        report::give_summary(&self.state, self.mover.report());
        published.coded(Code::Scene).err()
    }

    pub fn event(&self, index: usize) -> bool {
        self.mover.report().events.get(index).is_some_and(report::give_event)
    }

    pub fn contact(&self, index: usize) -> bool {
        self.mover.report().contacts.get(index).map(report::give_contact).is_some()
    }

    pub fn ground(&self) -> bool {
        self.state.body.ground().map(report::give_ground).is_some()
    }

    /// Gives what is seldom asked for: its velocity on its carrier, that carrier, its up and its switches.
    pub fn details(&self) {
        report::give_details(&self.state);
    }

    pub fn volumes(&self) -> Vec<f64> {
        self.state.body.volumes.iter().copied().map(id_to_number).collect()
    }

    /// Takes a blend, and gives the eye and the feet.
    pub fn eye(&mut self) {
        let blend = Wire::default().float();
        let eye = self.eye.get_or_insert_with(|| Eye::of(&self.settings.body, &self.state.body));
        Wire::default().put_vector(eye.position(blend)).put_vector(eye.feet(blend));
    }

    /// Takes the feet, and a vehicle to board if there is one.
    pub fn teleport(&mut self, scene: &Scene) -> Result {
        let wire = &mut Wire::default();
        let (feet, mut state) = (wire.point(), self.state.clone());
        state.teleport(feet);
        if let Some(vehicle) = wire.id() {
            state.body.board(&scene.inner, vehicle, feet).coded(Code::Scene)?;
        }
        self.replace_state(state)
    }

    pub fn add_impulse(&mut self) -> Failure {
        let change = Wire::default().vector();
        if (self.state.motor.impulse + change).length() > MAX_IMPULSE {
            return Some(Code::Limit.because(&"the impulses of one step add up to over 1 km/s"));
        }
        self.state.add_impulse(change);
        None
    }

    pub fn set_flying(&mut self, is_flying: bool) {
        if is_flying { self.state.start_flying() } else { self.state.stop_flying() }
    }

    pub fn set_noclip(&mut self, noclip: bool) {
        self.state.motor.noclip = noclip;
    }

    /// Takes the feet.
    pub fn fits(&self, scene: &Scene) -> bool {
        self.body_at(Wire::default().point()).fits(&self.settings.body, &scene.inner)
    }

    /// Takes the feet, and how far down to look.
    pub fn find_floor(&self, scene: &Scene) -> bool {
        let wire = &mut Wire::default();
        answer(self.body_at(wire.point()).find_floor(
            &self.settings.body,
            &scene.inner,
            wire.float(),
        ))
    }

    /// Takes the feet, and how far around to look.
    pub fn nearest_floor(&self, scene: &Scene) -> bool {
        let wire = &mut Wire::default();
        answer(self.body_at(wire.point()).nearest_floor(
            &self.settings.body,
            &scene.inner,
            wire.float(),
        ))
    }

    /// Takes a tick's length and how long to look, and gives the feet, the time and the speed of the landing.
    pub fn look_ahead(&mut self, scene: &Scene) -> Result<bool> {
        let Self { settings, state, mover, input, .. } = self;
        let wire = &mut Wire::default();
        let landing =
            mover.look_ahead(settings, state, input, &scene.inner, wire.float(), wire.float());
        let Some(landing) = landing.coded(Code::Step)? else { return Ok(false) };
        Wire::default()
            .put_vector(landing.state.body.position)
            .put(landing.time)
            .put(landing.speed);
        Ok(true)
    }

    pub fn save_state(&self) -> Result<Vec<u8>> {
        stored::save(&self.state)
    }

    /// It keeps its own collider, whichever the state names.
    pub fn load_state(&mut self, bytes: &[u8]) -> Result {
        let mut state: State = stored::load(bytes, "a character's state")?;
        state.body.collider = self.state.body.collider;
        self.replace_state(state)
    }

    pub fn save_input(&self) -> Result<Vec<u8>> {
        stored::save(&self.input)
    }
}

impl Character {
    /// A state that no step would take is refused now, while the old one can still be kept.
    fn replace_state(&mut self, state: State) -> Result {
        state.validate().coded(Code::Step)?;
        (self.state, self.eye) = (state, None);
        Ok(())
    }

    fn body_at(&self, feet: DVec3) -> Body {
        let mut body = self.state.body.clone();
        body.teleport(feet);
        body
    }
}
