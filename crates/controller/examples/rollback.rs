//! A server and a client: prediction, rollback, and a shot judged as the shooter saw it.

use std::collections::VecDeque;
use std::error::Error;

use octostep_controller::glam::{Vec3, vec3};
use octostep_controller::spatial::{
    Aabb, Collider, ColliderId, Filter, Pose, Ray, Repeat, Scene, Track,
};
use octostep_controller::{Input, Mover, Settings, State};

const DT: f32 = 1.0 / 60.0;
/// Ticks that a message takes.
const LAG: usize = 6;
const LIFT: ColliderId = ColliderId(1);
const PLAYER: ColliderId = ColliderId(100);

/// The same on both sides. Ids are chosen, so that state means the same in both.
struct Simulation {
    scene: Scene,
    state: State,
    mover: Mover,
}

impl Simulation {
    fn new() -> Result<Self, Box<dyn Error>> {
        let mut scene = Scene::new();
        let deck = Aabb::new(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
        scene.insert_as(LIFT, Collider::solid(deck), Pose::IDENTITY)?;
        let track = Track::new([(0.0, Vec3::ZERO), (1.0, Vec3::Y * 2.0)])?;
        scene.set_track(LIFT, track.with_repeat(Repeat::PingPong))?;
        let mut state = State::at(Vec3::ZERO);
        state.body.collider = Some(PLAYER);
        Ok(Self { scene, state, mover: Mover::new() })
    }

    fn tick(&mut self, input: &Input) -> Result<(), Box<dyn Error>> {
        let settings = Settings::default();
        self.scene.begin_tick(DT)?;
        self.mover.step(&settings, &mut self.state, input, &self.scene, DT)?;
        Ok(self.state.body.publish(&settings.body, &mut self.scene)?)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut server = Simulation::new()?;
    let mut client = Simulation::new()?;
    let mut unconfirmed: VecDeque<(Input, State)> = VecDeque::new();
    let (mut history, mut rollbacks) = (Vec::new(), 0);
    for tick in 0..180 {
        // The client doesn't wait for the server.
        let input = Input::toward(if tick < 90 { Vec3::X } else { Vec3::Z });
        client.tick(&input)?;
        unconfirmed.push_back((input, client.state.clone()));
        if unconfirmed.len() <= LAG {
            continue;
        }

        // The server gets the input late, and knows of an explosion that the client doesn't.
        let (input, predicted) = unconfirmed.pop_front().ok_or("nothing to confirm")?;
        if tick == 40 {
            server.state.add_impulse(vec3(0.0, 9.0, 3.0));
        }
        server.tick(&input)?;
        let snapshot = server.scene.snapshot();
        let state = server.state.clone();
        history.push((snapshot.clone(), state.position()));

        // A prediction is either exact, or is made again from the server's state.
        if predicted != state {
            rollbacks += 1;
            client.scene.restore(&snapshot)?;
            client.state = state;
            for (input, predicted) in &mut unconfirmed {
                client.tick(input)?;
                predicted.clone_from(&client.state);
            }
        }
    }
    assert_eq!(rollbacks, 1);
    println!("one surprise, {rollbacks} rollback");

    // Another player fires at where they saw this one, some ticks ago.
    let (past, seen_at) = &history[history.len() - 1 - 2 * LAG];
    let shot = Ray::new(seen_at + vec3(-10.0, 1.0, 0.0), Vec3::X);
    assert!(!server.scene.blocks_ray(shot, &Filter::ALL));
    assert!(server.scene.blocks_ray(shot, &Filter::ALL.as_of(past)));
    println!("the shot misses the player as they are, and hits them as they were seen");
    Ok(())
}
