//! Stepping a copy of a character, to see where it would come down.

use octostep_spatial::Scene;

use crate::{Button, Event, Input, Mover, Settings, State, Status, StepError};

/// The most steps that one look ahead takes: ten minutes at 60 Hz.
pub(crate) const MAX_STEPS: f32 = 36_000.0;

/// Where and when a jump or a fall ends.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landing {
    /// Seconds from now, in whole steps.
    pub time: f32,
    /// How fast it comes down, as [`Event::Landed`] would say. Zero if water or a ladder catches it.
    pub speed: f32,
    /// The character then: its position, its ground, and whether it stands, swims or climbs.
    pub state: State,
}

impl Mover {
    /// Steps a copy of a character with `input` held, until it has left the ground and come down
    /// again, on ground, in water or on a ladder. `None` if it hasn't `within` so many seconds.
    ///
    /// A press of jump counts once, and is then held. The scene stands as it is now, so what moves
    /// with the character's vehicle is where it will be, and other moving things are not. This
    /// mover's [report](Self::report) is left as it was.
    ///
    /// ```
    /// use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
    /// use octostep_controller::{Button, Input, Mover, Settings, State, glam::{Vec3, vec3}};
    ///
    /// let mut scene = Scene::new();
    /// scene.insert(Collider::solid(Aabb::new(Vec3::splat(-9.0), vec3(9.0, 0.0, 9.0))), Pose::IDENTITY)?;
    /// let (settings, state) = (Settings::default(), State::at(Vec3::ZERO));
    ///
    /// let jump = Input::toward(Vec3::X).with_jump(Button::Pressed);
    /// let landing = Mover::new().look_ahead(&settings, &state, &jump, &scene, 1.0 / 60.0, 3.0)?;
    /// assert!(landing.is_some_and(|it| it.time < 0.6 && it.state.position().x > 1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a [step](Self::step) would be refused, or `within` is negative or over 36,000 steps. A copy
    /// that falls out of the world's range just doesn't land.
    pub fn look_ahead(
        &mut self,
        settings: &Settings,
        state: &State,
        input: &Input,
        scene: &Scene,
        dt: f32,
        within: f32,
    ) -> Result<Option<Landing>, StepError> {
        crate::error::check_dt(dt)?;
        let steps = (within / dt).round();
        if !(0.0..=MAX_STEPS).contains(&steps) {
            return Err(StepError::InvalidLookAhead(within));
        }
        let report = self.report.clone();
        let landing =
            step_until_landed(self, settings, state.clone(), *input, scene, dt, steps as u32);
        self.report.clone_from(&report);
        landing
    }
}

fn step_until_landed(
    mover: &mut Mover,
    settings: &Settings,
    mut state: State,
    mut input: Input,
    scene: &Scene,
    dt: f32,
    steps: u32,
) -> Result<Option<Landing>, StepError> {
    let is_held = |status| matches!(status, Status::Grounded | Status::Climbing | Status::Swimming);
    for step in 1..=steps {
        let was_held = is_held(state.status()) || state.status() == Status::Spawned;
        let report = match mover.step(settings, &mut state, &input, scene, dt) {
            Err(StepError::OutOfRange) if step > 1 => break,
            stepped => stepped?,
        };
        if !was_held && is_held(state.status()) {
            let speed = report.events.iter().find_map(|event| match event {
                Event::Landed { speed } => Some(*speed),
                _ => None,
            });
            return Ok(Some(Landing {
                time: step as f32 * dt,
                speed: speed.unwrap_or(0.0),
                state,
            }));
        }
        if input.jump == Button::Pressed {
            input.jump = Button::Held;
        }
    }
    Ok(None)
}
