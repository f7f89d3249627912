//! The soak of moving frames: passengers run about a random vehicle, and each step is checked in the
//! vehicle's own coordinates by geometry that calls nothing in the libraries.

mod vehicle;

use glam::{DVec3, Vec3, vec3};
use octostep_controller::{Button, Event, Gait, Input, Mover, Settings, State, Upright};
use octostep_spatial::{Aabb, Scene, Triangle};
use testbed::check::{Checker, Fault, Move};
use testbed::kit::block;
use testbed::random::Random;

use vehicle::Vehicle;

const PASSENGERS: u32 = 8;
const TICKS: u32 = 1200;
/// The steps in one voyage.
pub const CHARACTER_TICKS: u32 = PASSENGERS * TICKS;
/// Metres that the press may be inside a passenger who isn't told of a crush.
const SILENT_OVERLAP: f64 = 0.001;

struct Passenger {
    settings: Settings,
    state: State,
    mover: Mover,
    input: Input,
    /// The steps that it has missed, and how many more it is going to.
    owed: u32,
    away: u32,
    /// Its feet at its last step, in the vehicle's coordinates and in the press's.
    last: [DVec3; 2],
}

/// Runs one voyage. The error describes its first fault.
pub fn soak(seed: u64) -> Result<(), String> {
    let (mut scene, mut random) = (Scene::new(), Random::new(seed));
    let mut vehicle = Vehicle::build(&mut scene, &mut random);
    let checkers = [&vehicle.fixed, &block(vehicle.press_box.min, vehicle.press_box.max)]
        .map(|mesh| Checker::new(mesh.iter().map(Triangle::corners)));
    let dt = 1.0 / [30.0, 60.0, 60.0, 144.0][random.below(4)];
    let upright =
        (random.below(2) == 0).then_some(Upright::Deck { collider: vehicle.moved[0], up: Vec3::Y });
    let mut passengers = Vec::from_iter((0..PASSENGERS).map(|seat| {
        let mut settings = Settings::default();
        settings.body.mass = (!seed.is_multiple_of(3)).then(|| random.between(20.0, 300.0));
        let feet = vec3((seat % 2) as f32 - 0.5, 0.01, (seat / 2) as f32 - 1.0).as_dvec3();
        let mut state = State::at(feet);
        state.body.board(&scene, vehicle.moved[0], feet).unwrap();
        let (mover, input) = Default::default();
        Passenger { settings, state, mover, input, owed: 0, away: 0, last: [feet; 2] }
    }));

    for tick in 0..TICKS {
        vehicle.drive(&mut scene, dt);
        for (index, passenger) in passengers.iter_mut().enumerate() {
            passenger.owed += 1;
            // The first two are sometimes stepped late.
            if index < 2 && passenger.away == 0 && random.below(40) == 0 {
                passenger.away = 2 + random.below(6) as u32;
            }
            passenger.away = passenger.away.saturating_sub(1);
            if let Some(up) = upright.and_then(|it| it.up(&passenger.state.body, &scene)) {
                passenger.settings.body.up = up;
            }
            let is_on_time = passenger.owed == 1;
            while passenger.away == 0 && passenger.owed > 0 {
                passenger.step(&scene, dt, &mut random);
                passenger.check(&scene, &vehicle, &checkers, is_on_time).map_err(|fault| {
                    let report = passenger.mover.report();
                    format!(
                        "seed {seed}, tick {tick}, passenger {index}: {fault}\n{report:?}\n{:?}",
                        passenger.state
                    )
                })?;
            }
        }
        for Passenger { settings, state, .. } in &mut passengers {
            state.body.publish(&settings.body, &mut scene).unwrap();
        }
    }
    Ok(())
}

impl Passenger {
    fn step(&mut self, scene: &Scene, dt: f32, random: &mut Random) {
        if random.between(0.0, 0.7) < dt {
            let gait = [Gait::Run, Gait::Sprint, Gait::Crouch][random.below(3)];
            self.input = Input::toward(random.heading() * random.below(4) as f32).with_gait(gait);
        }
        self.input.jump =
            if random.between(0.0, 1.5) < dt { Button::Pressed } else { Button::Released };
        let mut twin = (random.below(16) == 0).then(|| self.state.clone());
        self.mover.step(&self.settings, &mut self.state, &self.input, scene, dt).unwrap();
        if let Some(twin) = &mut twin {
            let mut fresh = Mover::new();
            let report = fresh.step(&self.settings, twin, &self.input, scene, dt).unwrap();
            assert_eq!(
                (&*twin, report),
                (&self.state, self.mover.report()),
                "a cache changed a result"
            );
        }
        self.owed -= 1;
    }

    fn check(
        &mut self,
        scene: &Scene,
        vehicle: &Vehicle,
        checkers: &[Checker; 2],
        is_on_time: bool,
    ) -> Result<(), String> {
        let (body, settings) = (&self.state.body, &self.settings.body);
        let spaces = [vehicle.moved[0], vehicle.press].map(|id| Vehicle::to_local(scene, id));
        let feet = spaces.map(|space| space.transform_point3(body.position));
        let last = std::mem::replace(&mut self.last, feet);
        let at_rest = Move {
            path: &feet[..1],
            up: spaces[0].transform_vector3(body.up.as_dvec3().normalize()),
            radius: settings.radius.into(),
            height: settings.height_in(body.stance).into(),
            max_slope: settings.max_slope.into(),
            step_height: settings.step_height.into(),
            is_grounded: false,
            wish: None,
        };
        let holds = |space: Aabb, feet: DVec3| {
            space.contains_point((feet + at_rest.up * at_rest.height / 2.0).as_vec3())
        };
        if !holds(vehicle.inside, feet[0]) {
            return Err(format!("it left the vehicle, from {} to {}", last[0], feet[0]));
        }
        if checkers[0].fault(&at_rest) == Some(Fault::Penetration) {
            return Err(format!(
                "it is {} m from the vehicle, at {}",
                checkers[0].gap(&at_rest, feet[0]),
                feet[0]
            ));
        }
        let events = &self.mover.report().events;
        let is_told = events.iter().any(|event| matches!(event, Event::Crushed { .. }));
        // The scene doesn't know how the press moved in ticks that were missed.
        let was_swallowed = is_on_time
            && holds(vehicle.press_box, feet[1])
            && !holds(vehicle.press_box.expanded(0.05), last[1]);
        if !is_told && (was_swallowed || checkers[1].gap(&at_rest, feet[1]) < -SILENT_OVERLAP) {
            return Err(format!(
                "the press crushed it in silence, from {} to {}",
                last[0], feet[0]
            ));
        }
        Ok(())
    }
}
