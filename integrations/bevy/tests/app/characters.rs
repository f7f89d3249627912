//! A character's transform, its camera, and crowds.

use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::entity_disabling::Disabled;
use bevy_octostep::controller::{Button, State};

use crate::game::*;

#[test]
fn a_transform_is_interpolated_in_frames_and_exact_in_ticks() {
    let mut game = Game::on_a_floor();
    let walker = game.walker(Vec3::ZERO, Vec3::X);
    let is_exact = |walker: Single<(&Transform, &CharacterState)>| {
        assert_eq!(walker.0.translation, walker.1.position())
    };
    game.0.add_systems(FixedPreUpdate, is_exact).add_systems(FixedPostUpdate, is_exact);
    game.run(64);
    for _ in 0..20 {
        let before = game.read::<Transform>(walker).translation;
        game.frame(TICK * 2 / 5);
        assert_near(
            game.read::<Transform>(walker).translation - before,
            Vec3::X * 5.0 * DT * 0.4,
            1e-4,
        );
    }
}

#[test]
fn a_character_can_be_the_parent_of_what_is_drawn() {
    let mut game = Game::on_a_floor();
    let character = game.add(Character);
    assert!(game.0.world().entity(character).contains::<InheritedVisibility>());
}

#[test]
fn writing_a_transform_teleports_and_turns() {
    let mut game = Game::on_a_floor();
    game.add((Collider::cuboid(1.0, 9.0, 99.0), at(5.0, 0.0, 0.0)));
    let walker = game.add((Character, Transform::from_rotation(turn(Vec3::Y, 90.0))));
    game.run(2);
    assert_near(game.read::<Look>(walker).forward(Vec3::Y), Vec3::NEG_X, 1e-5);
    *game.edit(walker) = at(10.0, 0.0, 0.0).with_rotation(turn(Vec3::Y, 180.0));
    game.frame(TICK / 2);
    assert_near(game.drawn(walker), Vec3::X * 10.0, 1e-6);
    game.run(2);
    assert_near(game.feet(walker), Vec3::X * 10.0, 0.01);
    assert_near(game.read::<Look>(walker).forward(Vec3::Y), Vec3::Z, 1e-5);
}

#[test]
fn a_character_with_a_parent_is_drawn_where_it_is_in_the_world() {
    let mut game = Game::on_a_floor();
    let parent = game
        .add(at(10.0, 1.0, 0.0).with_rotation(turn(Vec3::Y, 90.0)).with_scale(Vec3::splat(2.0)));
    let walker = game.add((Character, at(1.0, -0.5, 0.0), ChildOf(parent)));
    game.each_tick(parent, |parent| parent.translation.z += 1.0);
    game.run(10);
    assert_near(game.feet(walker), vec3(10.0, SKIN, -2.0), 1e-3);
    assert_near(game.drawn(walker), game.feet(walker), 1e-4);
    assert_near(*game.read::<GlobalTransform>(walker).forward(), Vec3::NEG_X, 1e-5);
}

#[test]
fn a_press_of_jump_counts_once_at_any_frame_rate() {
    for frame in [TICK / 5, TICK * 5] {
        let mut game = Game::on_a_floor();
        let jumper = game.walker(Vec3::ZERO, Vec3::ZERO);
        game.edit::<CharacterSettings>(jumper).motor.air_jumps = 3;
        game.run(2);
        game.edit::<CharacterInput>(jumper).jump = Button::Pressed;
        (0..20).for_each(|_| game.frame(frame));
        let events = game.heard::<CharacterEvent>();
        assert_eq!(
            events.iter().filter(|event| event.kind == CharacterEventKind::Jumped).count(),
            1
        );
    }
}

#[test]
fn a_camera_is_at_the_eyes_looks_at_once_and_eases_over_a_stair() {
    let mut game = Game::on_a_floor();
    game.add((Collider::cuboid(20.0, 0.7, 4.0), at(13.0, 0.0, 0.0)));
    let player = game.walker(Vec3::ZERO, Vec3::X);
    let camera = game.add((FirstPersonCamera::default(), ChildOf(player)));
    game.run(2);
    assert!((game.drawn(camera).y - 1.65 - SKIN).abs() < 1e-3);
    let glance =
        move |mut looks: Query<&mut Look>| looks.get_mut(player).unwrap().turn(0.01, 0.005);
    game.0.add_systems(Update, glance);
    let (mut steepest_feet, mut steepest_eyes) = (0.0_f32, 0.0_f32);
    for _ in 0..128 {
        let before = [player, camera].map(|entity| game.drawn(entity).y);
        game.run(1);
        steepest_feet = steepest_feet.max(game.drawn(player).y - before[0]);
        steepest_eyes = steepest_eyes.max(game.drawn(camera).y - before[1]);
        assert_near(
            *game.read::<GlobalTransform>(camera).forward(),
            game.read::<Look>(player).forward(Vec3::Y),
            1e-5,
        );
    }
    assert!(steepest_eyes < steepest_feet / 2.0, "{steepest_eyes} m against {steepest_feet} m");
    assert!((game.drawn(camera).y - 2.0 - SKIN).abs() < 1e-3);
}

#[test]
fn a_crowd_spawned_in_a_heap_opens_out() {
    let mut game = Game::on_a_floor();
    let crowd = [(); 20].map(|()| game.walker(Vec3::ZERO, Vec3::ZERO));
    game.run(256);
    let feet = crowd.map(|member| game.feet(member));
    for (index, one) in feet.iter().enumerate() {
        assert!(feet[..index].iter().all(|other| one.distance(*other) > 0.58), "{feet:?}");
    }
}

#[test]
fn a_saved_or_cloned_state_is_a_character_of_its_own() {
    let mut game = Game::on_a_floor();
    let first = game.walker(Vec3::X * 3.0, Vec3::ZERO);
    game.run(2);
    let mut saved = game.read::<CharacterState>(first).clone();
    saved.body.position.z = 4.0;
    let loaded = game.add((Character, saved));
    let clone = game.entity_mut(first).clone_and_spawn();
    *game.edit(first) = CharacterState(State::at(Vec3::NEG_X * 3.0));
    game.run(4);
    assert_eq!(game.scene().len(), 4);
    for (entity, x, z) in [(first, -3.0, 0.0), (loaded, 3.0, 4.0), (clone, 3.0, 0.0)] {
        assert_eq!(game.hit_below(x, z).unwrap().target.entity, entity);
    }
}

#[test]
fn a_disabled_character_is_out_of_the_way_and_goes_on_from_where_it_was() {
    let mut game = Game::on_a_floor();
    let walker = game.walker(Vec3::ZERO, Vec3::X);
    game.run(32);
    let before = game.feet(walker);
    game.entity_mut(walker).insert(Disabled);
    game.run(32);
    assert_eq!((game.scene().len(), game.feet(walker)), (1, before));
    game.entity_mut(walker).remove::<Disabled>();
    game.run(1);
    assert_near(game.feet(walker), before + Vec3::X * 5.0 * DT, 1e-3);
    assert_eq!(game.hit_below(before.x, 0.0).unwrap().target.entity, walker);
}

#[test]
fn a_volume_on_a_character_goes_with_it() {
    let mut game = Game::on_a_floor();
    let guard = game.walker(Vec3::ZERO, Vec3::X);
    let sight = game.add((Collider::sphere(2.0), Volume::Trigger, ChildOf(guard)));
    let thief = game.walker(vec3(8.0, 0.0, 1.0), Vec3::ZERO);
    (0..200).for_each(|_| game.frame(TICK / 2));
    let entries =
        Vec::from_iter(game.heard::<Entered>().into_iter().map(|it| (it.volume, it.character)));
    assert_eq!(entries, [(sight, guard), (sight, thief)]);
}
