//! `Crowd`, against the plain loop of steps and publishes that it stands for.

use glam::{Vec3, vec3};
use octostep_controller::{Crowd, CrowdError, Input, Member, Mover, Settings, State, StepError};
use octostep_spatial::{Aabb, Collider, ColliderId, Layers, Octree, Scene, SceneError};
use testbed::kit::floor;
use testbed::random::Random;
use testbed::walk::{Company, Plan, WalkOptions};

const DT: f32 = 1.0 / 60.0;

#[derive(Clone)]
struct Character {
    settings: Settings,
    state: State,
    input: Input,
    mover: Mover,
}

impl Character {
    fn at(feet: Vec3) -> Self {
        let (settings, input, mover) = Default::default();
        Self { settings, state: State::at(feet), input, mover }
    }

    fn as_member(&mut self) -> Member<'_> {
        Member::new(&mut self.mover, &self.settings, &mut self.state, &self.input)
    }
}

#[derive(Clone)]
struct Game {
    scene: Scene,
    characters: Vec<Character>,
    crowd: Crowd,
}

impl Game {
    fn on_a_floor(places: impl IntoIterator<Item = Vec3>) -> Self {
        let characters = places.into_iter().map(Character::at).collect();
        Self { scene: Octree::new(&floor(100.0)).unwrap().into(), characters, crowd: Crowd::new() }
    }

    fn tick_one_by_one(&mut self) {
        self.scene.begin_tick(DT).unwrap();
        for Character { settings, state, input, mover } in &mut self.characters {
            mover.step(settings, state, input, &self.scene, DT).unwrap();
        }
        for Character { settings, state, .. } in &mut self.characters {
            state.body.publish(&settings.body, &mut self.scene).unwrap();
        }
    }

    fn tick(&mut self) -> Result<(), CrowdError> {
        self.scene.begin_tick(DT).unwrap();
        self.crowd.step(self.characters.iter_mut().map(Character::as_member), &mut self.scene, DT)
    }

    fn tick_on_threads(&mut self) -> Result<(), CrowdError> {
        self.scene.begin_tick(DT).unwrap();
        let members = self.characters.iter_mut().map(Character::as_member);
        self.crowd.par_step(members, &mut self.scene, DT)
    }

    fn assert_same_as(&self, other: &Self) {
        for (ours, theirs) in self.characters.iter().zip(&other.characters) {
            assert_eq!(ours.state, theirs.state);
            assert_eq!(ours.mover.report(), theirs.mover.report());
        }
        assert!(self.scene.snapshot() == other.scene.snapshot());
    }

    /// What a game does to its characters between ticks.
    fn meddle(&mut self, tick: u16) {
        let mut random = Random::new(tick.into());
        for character in &mut self.characters {
            let way = character.input.wish.vector() + random.heading() * 0.3;
            character.input = Input::toward(way.normalize_or_zero());
        }
        let chosen = random.below(self.characters.len());
        let Character { settings, state, .. } = &mut self.characters[chosen];
        match tick % 5 {
            0 => settings.body.layers = Layers::WORLD,
            1 => {
                let newcomer = Character::at(state.position() + Vec3::Y * 2.0);
                self.characters.insert(chosen, newcomer);
            }
            2 => {
                state.body.collider.map(|id| self.scene.remove(id));
                self.characters.remove(chosen);
            }
            3 => _ = state.body.collider.map(|id| self.scene.remove(id)),
            _ => settings.body.radius = 0.5,
        }
    }
}

#[test]
fn a_crowd_steps_as_a_plain_loop_does_on_any_number_of_threads_while_members_come_and_go() {
    let scene = testbed::course::course().to_scene().unwrap().0;
    let options = WalkOptions { bots: 600, company: Company::Crowd, ..WalkOptions::default() };
    let stations = Aabb::new(vec3(-20.0, -1.0, -42.0), vec3(20.0, 7.0, 0.0));
    let starts = Plan::within(stations, &scene, &[], &options).unwrap().starts;
    let mut characters = Vec::from_iter(starts.iter().map(|(feet, _)| Character::at(*feet)));
    characters.iter_mut().step_by(2).for_each(|it| it.settings.body.mass = Some(80.0));
    let game = Game { scene, characters, crowd: Crowd::new() };
    let [mut plain, mut serial, mut parallel] = [(); 3].map(|()| game.clone());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for tick in 0..120 {
        for game in [&mut plain, &mut serial, &mut parallel] {
            game.meddle(tick);
        }
        plain.tick_one_by_one();
        serial.tick().unwrap();
        pool.install(|| parallel.tick_on_threads()).unwrap();
        serial.assert_same_as(&plain);
        parallel.assert_same_as(&plain);
    }
}

#[test]
fn of_two_members_with_one_collider_the_later_places_it() {
    for xs in [[-20.0, 20.0], [20.0, -20.0]] {
        let mut game = Game::on_a_floor(xs.map(|x| Vec3::X * x));
        game.characters.iter_mut().for_each(|it| it.state.body.collider = Some(ColliderId(7)));
        for _ in 0..3 {
            game.tick().unwrap();
            assert_eq!(game.scene.get(ColliderId(7)).unwrap().pose().translation.x, xs[1]);
        }
    }
}

#[test]
fn so_it_does_if_the_two_are_on_different_layers() {
    let mut game = Game::on_a_floor([Vec3::X * 5.0, Vec3::X * 9.0]);
    game.characters.iter_mut().for_each(|it| it.state.body.collider = Some(ColliderId(7)));
    game.characters[0].settings.body.layers = Layers(2);
    for _ in 0..3 {
        game.tick().unwrap();
        assert_eq!(game.scene.get(ColliderId(7)).unwrap().pose().translation.x, 9.0);
    }
}

#[test]
fn the_first_bad_member_is_named_and_the_others_are_served() {
    let mut game = Game::on_a_floor([30.0, 20.0, 10.0, 0.0].map(|x| Vec3::X * x));
    let wall = Collider::solid(Aabb::from_center(Vec3::ZERO, Vec3::ONE));
    let wall = game.scene.insert(wall, Vec3::Z * 40.0).unwrap();
    game.tick().unwrap();
    game.characters[0].state.body.collider = Some(wall);
    game.characters[1..3].iter_mut().for_each(|it| it.input = Input::toward(Vec3::NAN));
    game.characters[3].input = Input::toward(Vec3::X);
    assert_eq!(game.tick(), Err(CrowdError::Step(1, StepError::InvalidInput)));
    assert_eq!(game.tick_on_threads(), Err(CrowdError::Step(1, StepError::InvalidInput)));
    let last = &game.characters[3].state;
    let published = game.scene.get(last.body.collider.unwrap()).unwrap().pose().translation;
    assert!(published.x > 0.0 && published == last.position());

    game.characters.truncate(1);
    assert_eq!(game.tick(), Err(CrowdError::Collider(0, SceneError::NotACharacter(wall))));
    game.characters.clear();
    assert_eq!(game.tick(), Ok(()));
}

#[test]
fn a_member_on_no_layers_walks_and_gets_no_collider() {
    let mut game = Game::on_a_floor([Vec3::ZERO]);
    game.characters[0].settings.body.layers = Layers::NONE;
    game.characters[0].input = Input::toward(Vec3::X);
    game.tick().unwrap();
    assert!(game.characters[0].state.position().x > 0.0);
    assert_eq!(game.scene.len(), 1);
}

#[test]
fn a_crowd_whose_buffers_have_grown_allocates_nothing() {
    let mut game = Game::on_a_floor((0..60_u8).map(|index| Vec3::X * 0.62 * f32::from(index)));
    let mut play = || (0..60).for_each(|_| game.tick().unwrap());
    assert!(allocation_counter::measure(&mut play).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut play).count_total, 0);
}

/// All are equally near, so it heeds the lowest ids. A small heap is searched in another way.
#[test]
fn in_a_large_heap_at_one_point_a_character_steps_as_among_only_those_that_it_heeds() {
    let last_step_among = |ids: Vec<u64>| {
        let mut game = Game::on_a_floor(vec![Vec3::ZERO; ids.len()]);
        for (Character { settings, state, .. }, id) in game.characters.iter_mut().zip(ids) {
            state.body.collider = Some(ColliderId(id));
            settings.body.ignored_colliders = vec![ColliderId(3)];
            state.body.publish(&settings.body, &mut game.scene).unwrap();
        }
        game.tick_one_by_one();
        game.characters.pop().unwrap().state
    };
    let in_large_heap = last_step_among((0..300).rev().chain([500]).collect());
    assert_eq!(in_large_heap, last_step_among((0..17).chain([500]).collect()));
    assert_ne!(in_large_heap, last_step_among((1..18).chain([500]).collect()));
}
