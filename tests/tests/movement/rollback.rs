//! Snapshots and replays through the hecs systems.

use glam::{Vec3, vec3};
use octostep_controller::hecs::{Entity, World};
use octostep_controller::{Button, Input, Settings, State, ecs};
use octostep_spatial::{Aabb, Collider, ColliderId, Pose, Scene, SceneSnapshot, Track};
use testbed::random::Random;

const DT: f32 = 1.0 / 60.0;

struct Game {
    world: World,
    scene: Scene,
    links: ecs::Links,
    /// A deck, a door that is attached to it, and a loose crate.
    props: [Entity; 3],
    players: [Entity; 4],
}

/// All that a tick leaves behind.
type Outcome = (SceneSnapshot, [State; 4], [Pose; 3]);

#[derive(Clone, Copy, Debug)]
enum Edit {
    WritePose(usize, Vec3),
    Teleport(usize, Vec3),
    Switch(usize, bool),
    Steer(usize, Vec3, Button),
    Nothing,
}

impl Game {
    fn new() -> Self {
        let (mut world, mut scene, mut links) = (World::new(), Scene::new(), ecs::Links::default());
        let slab = |min, max| Collider::solid(Aabb::new(min, max));
        scene
            .insert(slab(vec3(-50.0, -2.0, -50.0), vec3(50.0, -0.3, 50.0)), Pose::IDENTITY)
            .unwrap();
        let shapes = [
            slab(vec3(-3.0, -0.2, -3.0), vec3(3.0, 0.0, 3.0)),
            slab(vec3(-2.0, 0.0, -1.1), vec3(2.0, 2.5, -1.0)),
            slab(vec3(2.0, 0.0, 0.0), vec3(3.0, 1.0, 1.0)),
        ];
        let props = [0, 1, 2]
            .map(|id| world.spawn((shapes[id].clone(), Pose::IDENTITY, ColliderId(id as u64))));
        let mut settings = Settings::default();
        settings.body.mass = Some(80.0);
        let players = [-1.4, -0.7, 0.0, 0.7]
            .map(|x| world.spawn(ecs::character(settings.clone(), State::at(Vec3::X * x))));
        ecs::tick(&mut world, &mut scene, &mut links, DT).unwrap();
        scene.attach(ColliderId(1), ColliderId(0), Pose::IDENTITY).unwrap();
        Self { world, scene, links, props, players }
    }

    fn pose(&mut self, prop: usize) -> &mut Pose {
        self.world.query_one_mut::<&mut Pose>(self.props[prop]).unwrap()
    }

    fn tick(&mut self, edit: Edit) -> Outcome {
        self.world
            .query_mut::<&mut Input>()
            .into_iter()
            .for_each(|input| *input = Input::default());
        match edit {
            Edit::WritePose(prop, at) => *self.pose(prop) = at.into(),
            Edit::Teleport(prop, at) => self.scene.teleport(ColliderId(prop as u64), at).unwrap(),
            Edit::Switch(prop, is_on) => {
                self.scene.set_enabled(ColliderId(prop as u64), is_on).unwrap()
            }
            Edit::Steer(player, way, jump) => {
                *self.world.query_one_mut::<&mut Input>(self.players[player]).unwrap() =
                    Input::toward(way).with_jump(jump);
            }
            Edit::Nothing => {}
        }
        ecs::tick(&mut self.world, &mut self.scene, &mut self.links, DT).unwrap();
        self.outcome()
    }

    fn outcome(&mut self) -> Outcome {
        let states =
            self.players.map(|player| State::clone(&self.world.get::<&State>(player).unwrap()));
        (self.scene.snapshot(), states, [0, 1, 2].map(|prop| *self.pose(prop)))
    }

    fn restore(&mut self, (snapshot, states, _): &Outcome, through: Restore) {
        match through {
            Restore::Scene => self.scene.restore(snapshot).unwrap(),
            Restore::Ecs => {
                ecs::restore(&mut self.world, &mut self.scene, &mut self.links, snapshot).unwrap()
            }
        }
        for (player, state) in self.players.into_iter().zip(states) {
            self.world.insert_one(player, state.clone()).unwrap();
        }
    }
}

#[derive(Clone, Copy)]
enum Restore {
    Scene,
    Ecs,
}

#[test]
fn a_pose_that_is_written_again_after_a_restore_counts_again() {
    let writes: [fn(&mut Pose); 3] = [
        |pose| *pose = Pose::at(Vec3::Z * 1.5),
        |pose| pose.translation = Vec3::Z * 1.5,
        |pose| pose.translation.z = 1.5,
    ];
    for (write, through) in
        writes.into_iter().flat_map(|write| [(write, Restore::Scene), (write, Restore::Ecs)])
    {
        let mut game = Game::new();
        let saved = game.outcome();
        let [first, second] = [(); 2].map(|()| {
            game.restore(&saved, through);
            write(game.pose(1));
            Vec::from_iter((0..60).map(|_| game.tick(Edit::Nothing)))
        });
        assert!(first[59].1[2].position().z > 0.7);
        assert_eq!(first, second);
    }
}

#[test]
fn a_pose_that_is_not_written_again_goes_back_with_the_scene() {
    for through in [Restore::Scene, Restore::Ecs] {
        let mut game = Game::new();
        let saved = game.outcome();
        game.tick(Edit::WritePose(2, Vec3::Z));
        game.restore(&saved, through);
        assert_eq!(game.tick(Edit::Nothing).2, saved.2);
    }
}

#[test]
fn a_restore_pushes_nobody_with_a_collider_that_is_newer_than_the_snapshot() {
    let mut game = Game::new();
    let saved = game.outcome();
    let wall = Collider::solid(Aabb::new(vec3(-9.0, 0.0, 0.0), vec3(9.0, 3.0, 0.1)));
    let wall = game.scene.insert(wall, Vec3::Z * 3.0).unwrap();
    game.scene
        .set_track(wall, Track::new([(0.0, Vec3::Z * 3.0), (1.0, Vec3::Z * -0.7)]).unwrap())
        .unwrap();
    (0..60).for_each(|_| _ = game.tick(Edit::Nothing));
    game.restore(&saved, Restore::Scene);
    assert_eq!(game.tick(Edit::Nothing).1.map(|it| it.position()), saved.1.map(|it| it.position()));
}

#[test]
fn any_replay_of_random_edits_from_any_snapshot_gives_the_same_bits() {
    for seed in 0..40 {
        let (mut game, mut random) = (Game::new(), Random::new(seed));
        // From a few poses, so that the same one is often written again.
        let places = [Vec3::ZERO, Vec3::X * 0.2, vec3(0.1, 0.1, 0.3)];
        let mut edit = || match (random.below(8), random.below(3), places[random.below(3)]) {
            (0..3, prop, at) => Edit::WritePose(prop, at),
            (3, prop, at) => Edit::Teleport(prop, at),
            (4, prop, _) => Edit::Switch(prop, random.below(4) > 0),
            (5..7, ..) => {
                let jump = if random.below(3) == 0 { Button::Pressed } else { Button::Released };
                Edit::Steer(random.below(4), random.heading(), jump)
            }
            _ => Edit::Nothing,
        };
        let edits = Vec::from_iter((0..120).map(|_| edit()));
        let mut history = vec![game.outcome()];
        history.extend(edits.iter().map(|&edit| game.tick(edit)));
        for round in 0..30 {
            let from = random.below(100);
            let mut saved = history[from].clone();
            (saved.0, saved.1) =
                postcard::from_bytes(&postcard::to_allocvec(&(&saved.0, &saved.1)).unwrap())
                    .unwrap();
            game.restore(&saved, if round % 2 == 0 { Restore::Scene } else { Restore::Ecs });
            for tick in from..from + 1 + random.below(20) {
                assert!(
                    game.tick(edits[tick]) == history[tick + 1],
                    "seed {seed}, from {from}, tick {tick}: {:?}",
                    edits[tick]
                );
            }
        }
    }
}
