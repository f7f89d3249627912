//! The world of the stored games in `fixtures/saves-*`, and what each of them holds.
//!
//! It uses only the first release's API, so that every release can write its own fixture.

use std::error::Error;

use glam::{Vec3, vec3};
use octostep_controller::{Body, Input, Mover, Settings, State};
use octostep_spatial::{
    Aabb, Collider, ColliderId, Easing, Octree, Pose, Repeat, Scene, SceneSnapshot, Track,
    VolumeKind,
};
use serde::{Deserialize, Serialize};
use testbed::kit::{floor, ramp};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DT: f32 = 1.0 / 60.0;
/// How long a game goes on after it is saved.
pub const LATER_TICKS: u32 = 20;

const LIFT: ColliderId = ColliderId(1);
const TURNTABLE: ColliderId = ColliderId(2);
/// The game moves it, with no track.
pub const CART: ColliderId = ColliderId(3);
const GATE: ColliderId = ColliderId(4);
pub const CONVEYOR: ColliderId = ColliderId(5);

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    pub name: String,
    pub snapshot: SceneSnapshot,
    pub settings: Settings,
    /// Each with the input that it goes on with.
    pub characters: Vec<(State, Input)>,
    /// The first character's, as a game with a motor of its own would store it.
    pub body: Body,
    /// Each character's feet and status after [`LATER_TICKS`], by the release that saved it.
    pub later: Vec<(Vec3, String)>,
}

/// A row of stations along X, 20 m apart. Nothing in it moves until [`Game::new`] or a snapshot says so.
pub fn scene() -> Result<Scene> {
    let block = |min: [f32; 3], max: [f32; 3]| Aabb::new(min.into(), max.into());
    let deck = || Collider::solid(block([-3.0, 0.0, -3.0], [3.0, 0.3, 3.0]));
    let wall = || Collider::solid(block([-3.0, 0.0, -3.0], [3.0, 6.0, -1.0]));
    let volume = |kind, min, max| Collider::volume(kind, block(min, max));
    let stations = [
        (0.0, Collider::mesh(Octree::new(&floor(300.0))?)),
        (20.0, deck()),
        (40.0, deck()),
        (60.0, deck()),
        (0.0, wall()),
        (80.0, deck().with_surface_velocity(Vec3::Z).with_tag(5)),
        (100.0, wall()),
        (100.0, volume(VolumeKind::Ladder, [-0.5, 0.0, -1.0], [0.5, 6.0, -0.8])),
        (120.0, volume(VolumeKind::Water, [-5.0, -1.0, -5.0], [5.0, 4.0, 5.0])),
        (140.0, Collider::solid(block([-3.0, 1.3, -9.0], [3.0, 2.0, -1.0]))),
        (140.0, volume(VolumeKind::Trigger, [-3.0, 0.0, -9.0], [3.0, 1.0, -1.0])),
        (160.0, Collider::mesh(Octree::new(&ramp(6.0, 4.0, 8.0))?)),
    ];
    let mut scene = Scene::new();
    for (id, (x, collider)) in (0..).zip(stations) {
        scene.insert_as(ColliderId(id), collider, Vec3::X * x)?;
    }
    Ok(scene)
}

pub struct Game {
    pub scene: Scene,
    pub settings: Settings,
    pub characters: Vec<(State, Input)>,
}

impl Game {
    /// Starts the machines, and puts a character at each of the places.
    pub fn new(settings: Settings, places: &[[f32; 3]]) -> Result<Self> {
        let mut scene = scene()?;
        let rise = Track::new([(0.0, Vec3::X * 20.0), (3.0, vec3(20.0, 4.0, 2.0))])?;
        scene.set_track(LIFT, rise.with_easing(Easing::Smooth).with_repeat(Repeat::PingPong))?;
        scene.set_track(TURNTABLE, Track::spin(Vec3::X * 40.0, Vec3::Y, 1.0)?.starting_at(-0.5))?;
        scene.set_enabled(GATE, false)?;
        let at = |&place: &[f32; 3]| (State::at(Vec3::from(place)), Input::default());
        Ok(Self { scene, settings, characters: places.iter().map(at).collect() })
    }

    pub fn load(save: &Save) -> Result<Self> {
        let mut scene = scene()?;
        scene.restore(&save.snapshot)?;
        Ok(Self { scene, settings: save.settings.clone(), characters: save.characters.clone() })
    }

    /// Gives every character this input, and runs.
    pub fn hold(mut self, input: Input, ticks: u32) -> Result<Self> {
        self.characters.iter_mut().for_each(|character| character.1 = input);
        self.run(ticks)
    }

    pub fn run(mut self, ticks: u32) -> Result<Self> {
        let Self { scene, settings, characters } = &mut self;
        for _ in 0..ticks {
            scene.begin_tick(DT)?;
            scene.move_to(CART, Pose::at(vec3(60.0, 0.0, -4.0 * scene.time() as f32)))?;
            for (state, input) in characters.iter_mut() {
                Mover::new().step(settings, state, input, scene, DT)?;
            }
            for (state, _) in characters.iter_mut() {
                state.body.publish(&settings.body, scene)?;
            }
        }
        Ok(self)
    }

    pub fn outcome(&self) -> Vec<(Vec3, String)> {
        let outcome = |state: &State| (state.position(), state.status().name().to_owned());
        self.characters.iter().map(|(state, _)| outcome(state)).collect()
    }

    pub fn save(self, name: &str) -> Result<Save> {
        Ok(Save {
            name: name.to_owned(),
            snapshot: self.scene.snapshot(),
            settings: self.settings.clone(),
            characters: self.characters.clone(),
            body: self.characters[0].0.body.clone(),
            later: self.run(LATER_TICKS)?.outcome(),
        })
    }
}
