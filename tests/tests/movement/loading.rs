//! Saving a hecs world, and loading it into a new one.

use glam::{Vec3, vec3};
use octostep_controller::hecs::World;
use octostep_controller::{Settings, State, ecs};
use octostep_spatial::{Aabb, Collider, ColliderId, Pose, Scene, SceneSnapshot};

#[derive(Default)]
struct Game {
    world: World,
    scene: Scene,
    links: ecs::Links,
}

impl Game {
    /// Three decks in a row, which aren't in the scene yet.
    fn level() -> Self {
        let (mut game, deck) = (Self::default(), Aabb::new(Vec3::splat(-5.0), vec3(5.0, 0.0, 5.0)));
        for x in [0.0, 20.0, 40.0] {
            game.world.spawn((Collider::solid(deck), Pose::at(Vec3::X * x)));
        }
        game
    }

    fn tick(&mut self) {
        ecs::tick(&mut self.world, &mut self.scene, &mut self.links, 0.1).unwrap();
    }

    fn save(&self) -> (SceneSnapshot, Vec<State>) {
        let states = self.world.query::<&State>().iter().cloned().collect();
        (ecs::snapshot(&self.world, &self.scene, &self.links), states)
    }

    fn load((snapshot, states): (SceneSnapshot, Vec<State>)) -> Self {
        let mut game = Self::level();
        for state in states {
            game.world.spawn(ecs::character(Settings::default(), state));
        }
        ecs::restore(&mut game.world, &mut game.scene, &mut game.links, &snapshot).unwrap();
        game
    }

    fn with_two_characters() -> Self {
        let mut game = Self::level();
        for z in [0.0, 2.0] {
            game.world.spawn(ecs::character(Settings::default(), State::at(Vec3::Z * z)));
        }
        game.tick();
        game
    }

    fn first_character(&self) -> ColliderId {
        self.world.query::<&State>().iter().find_map(|state| state.body.collider).unwrap()
    }

    fn assert_goes_on_as(mut self, mut other: Self) {
        self.tick();
        other.tick();
        assert_eq!(self.scene.snapshot(), other.scene.snapshot());
    }
}

#[test]
fn a_level_that_was_just_spawned_is_restored_too() {
    let mut game = Game::with_two_characters();
    let decks = Vec::from_iter(game.world.query_mut::<&ColliderId>().into_iter().copied());
    game.scene.set_enabled(decks[1], false).unwrap();
    game.scene.move_to(decks[2], Vec3::X * 41.0).unwrap();
    game.tick();
    Game::load(game.save()).assert_goes_on_as(game);
}

#[test]
fn a_character_that_is_despawned_just_before_a_save_stays_gone() {
    let mut game = Game::with_two_characters();
    game.world.despawn(game.links.entity(game.first_character()).unwrap()).unwrap();
    Game::load(game.save()).assert_goes_on_as(game);
}

#[test]
fn a_loaded_character_can_be_hit_and_despawned_before_its_first_tick() {
    let game = Game::with_two_characters();
    let id = game.first_character();
    let mut games = [Game::load(game.save()), game];
    for game in &mut games {
        game.world.despawn(game.links.entity(id).unwrap()).unwrap();
    }
    let [loaded, game] = games;
    loaded.assert_goes_on_as(game);
}
