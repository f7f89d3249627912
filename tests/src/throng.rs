//! The soak of crowds: a throng presses toward one place after another in a level, and each step is
//! checked by geometry that calls nothing in the libraries.

use glam::{DVec3, Vec3, vec3};
use octostep_controller::{Button, Crowd, Gait, Input, Member, Mover, Settings, State};
use octostep_spatial::{Aabb, ColliderId, Octree, Scene, Triangle};
use testbed::check::{Checker, Move};
use testbed::random::Random;
use testbed::walk::{Company, FALL_LIMIT, Spawner};

use crate::soak::variant;

/// The most that start. A place may have room for fewer.
pub const CHARACTERS: usize = 128;
pub const TICKS: u32 = 600;
/// Ticks for which they all have one goal. In the last leg they stand still.
const LEG: u32 = 150;
const DT: f32 = 1.0 / 60.0;
/// Metres that two characters may be inside each other at the end. Until then one may stand up in the
/// tick in which another arrives overhead.
const OVERLAP: f64 = 0.01;

struct Character {
    settings: Settings,
    state: State,
    mover: Mover,
    input: Input,
}

/// Runs one throng, and returns its character-ticks. The error describes its first fault.
pub fn soak(triangles: &[Triangle], seed: u64) -> Result<u64, String> {
    let (octree, mut random) = (Octree::new(triangles).unwrap(), Random::new(seed));
    let (bounds, mut scene) = (octree.bounds(), Scene::from(octree));
    let level = scene.iter().next().unwrap().id();
    let checker = Checker::new(triangles.iter().map(Triangle::corners));
    let options = variant(seed);
    let spawner = Spawner {
        scene: &scene,
        triangles,
        bounds,
        settings: &options.settings.body,
        company: Company::Crowd,
    };
    // The second place is where the level's triangles are.
    let center = *spawner.find(2, &mut random).last().ok_or("there is no floor")?;
    let reach = vec3(1.0, 0.0, 1.0) * 20.0 * options.settings.body.radius;
    let patch = Aabb::new(center - reach, (center + reach).with_y(bounds.max.y));
    let places = Spawner { bounds: patch, triangles: &[], ..spawner }.find(CHARACTERS, &mut random);
    let mut characters = Vec::from_iter(places.into_iter().map(|feet| {
        let (mut settings, mut state) = (Settings::default(), State::at(feet));
        settings.body = options.settings.body.clone();
        settings.body.mass = (!seed.is_multiple_of(5)).then(|| random.between(20.0, 300.0));
        state.body.publish(&settings.body, &mut scene).unwrap();
        Character { settings, state, mover: Mover::new(), input: Input::default() }
    }));

    let (mut crowd, mut goal, mut ticks) = (Crowd::new(), center, 0);
    for tick in 0..TICKS {
        if tick.is_multiple_of(LEG) {
            goal = random.point_in(patch);
        }
        for character in &mut characters {
            character.input = if tick < TICKS - LEG {
                character.toward(goal, options.speed, &mut random)
            } else {
                Input::default().with_gait(character.input.gait)
            };
        }
        scene.begin_tick(DT).unwrap();
        let members = characters
            .iter_mut()
            .map(|it| Member::new(&mut it.mover, &it.settings, &mut it.state, &it.input));
        crowd.step(members, &mut scene, DT).unwrap();
        ticks += characters.len() as u64;
        for (index, character) in characters.iter().enumerate() {
            let others = if tick + 1 == TICKS { &characters[..index] } else { &[] };
            character.check(&checker, level, others).map_err(|fault| {
                let feet = character.state.body.position;
                format!("seed {seed}, tick {tick}, character {index}: {fault}, at {feet:.4}")
            })?;
        }
        let has_fallen_out = |it: &mut Character| it.state.position().y < bounds.min.y - FALL_LIMIT;
        for fallen in characters.extract_if(.., has_fallen_out) {
            scene.remove(fallen.state.body.collider.unwrap()).unwrap();
        }
    }
    Ok(ticks)
}

impl Character {
    fn toward(&self, goal: Vec3, speed: f32, random: &mut Random) -> Input {
        let way = (goal - self.state.position()).with_y(0.0).normalize_or_zero();
        let gaits = [Gait::Run, Gait::Run, Gait::Crouch];
        let gait = if random.below(120) == 0 { gaits[random.below(3)] } else { self.input.gait };
        let jump = if random.below(240) == 0 { Button::Pressed } else { Button::Released };
        Input::at_velocity(way * speed).with_gait(gait).with_jump(jump)
    }

    fn check(&self, checker: &Checker, level: ColliderId, others: &[Self]) -> Result<(), String> {
        let (body, settings) = (&self.state.body, &self.settings.body);
        let tick = Move {
            path: &self.mover.report().path,
            up: DVec3::Y,
            radius: settings.radius.into(),
            height: settings.height_in(body.stance).into(),
            max_slope: settings.max_slope.into(),
            step_height: settings.step_height.into(),
            is_grounded: body.ground().is_some_and(|ground| ground.target.collider == level),
            wish: None,
        };
        if let Some(fault) = checker.fault(&tick) {
            return Err(fault.name().to_owned());
        }
        match others.iter().position(|other| self.gap_to(other) < -OVERLAP) {
            Some(other) => Err(format!("it is {} m from {other}", self.gap_to(&others[other]))),
            None => Ok(()),
        }
    }

    /// Both stand upright, and have one radius.
    fn gap_to(&self, other: &Self) -> f64 {
        let offset = other.state.body.position - self.state.body.position;
        let lower = if offset.y > 0.0 { self } else { other };
        let width = 2.0 * f64::from(self.settings.body.radius);
        let axis = f64::from(lower.settings.body.height_in(lower.state.body.stance)) - width;
        offset.with_y((offset.y.abs() - axis).max(0.0)).length() - width
    }
}
