//! Transforms that carry and push, and how that is drawn.

use bevy_octostep::controller::Button;
use bevy_time::Time;

use crate::game::*;

/// A deck whose top is at zero, as the child of the entity that is returned.
fn deck(game: &mut Game) -> Entity {
    game.add((
        Transform::IDENTITY,
        children![(Collider::cuboid(8.0, 1.0, 8.0), at(0.0, -0.5, 0.0))],
    ))
}

fn each_frame(game: &mut Game, entity: Entity, velocity: Vec3) {
    game.0.add_systems(Update, move |mut transforms: Query<&mut Transform>, time: Res<Time>| {
        transforms.get_mut(entity).unwrap().translation += velocity * time.delta_secs();
    });
}

#[test]
fn a_lift_carries_its_rider_in_the_tick_that_it_moves() {
    let mut game = Game::new();
    let (lift, rider) = (deck(&mut game), game.walker(Vec3::ZERO, Vec3::ZERO));
    game.run(2);
    game.each_tick(lift, |lift| lift.translation += vec3(3.0, 2.0, 0.0) * DT);
    for _ in 0..64 {
        game.run(1);
        assert_near(
            game.feet(rider),
            game.read::<Transform>(lift).translation + Vec3::Y * SKIN,
            1e-4,
        );
    }
    assert_near(game.read::<Transform>(lift).translation, vec3(3.0, 2.0, 0.0), 1e-4);
}

#[test]
fn a_wall_pushes_and_then_crushes() {
    let mut game = Game::on_a_floor();
    let press = game.add((Collider::cuboid(1.0, 4.0, 8.0), at(-2.0, 2.0, 0.0)));
    game.add((Collider::cuboid(1.0, 4.0, 8.0), at(3.5, 2.0, 0.0)));
    let victim = game.walker(Vec3::ZERO, Vec3::ZERO);
    game.run(1);
    game.each_tick(press, |press| press.translation.x += 3.0 * DT);
    game.run(64);
    assert_near(game.feet(victim), vec3(1.8, 0.0, 0.0), 0.02);
    game.run(32);
    let crush = CharacterEventKind::Crushed { pusher: press };
    assert!(
        game.heard::<CharacterEvent>()
            .iter()
            .any(|event| (event.character, event.kind) == (victim, crush))
    );
}

#[test]
fn a_teleport_neither_carries_nor_pushes() {
    let mut game = Game::on_a_floor();
    let block = game.add((Collider::cuboid(2.0, 2.0, 2.0), at(-5.0, 1.0, 0.0)));
    let [rider, bystander] =
        [vec3(-5.0, 2.0, 0.0), Vec3::ZERO].map(|feet| game.walker(feet, Vec3::ZERO));
    game.run(2);
    game.entity_mut(block).insert((at(5.0, 1.0, 0.0), Teleport));
    game.run(1);
    assert_eq!(game.drawn(block).x, 5.0);
    game.run(64);
    assert_eq!([game.feet(rider).x, game.feet(bystander).x], [-5.0, 0.0]);
    assert!(game.top_at(5.0, 0.0) == Some(2.0) && game.get::<Teleport>(block).is_none());
}

#[test]
fn a_lift_that_is_moved_once_a_frame_has_one_speed_in_every_tick() {
    for frames_a_second in [24, 60, 144] {
        let mut game = Game::new();
        let lift = game.add(Collider::cuboid(8.0, 1.0, 8.0));
        each_frame(&mut game, lift, Vec3::X * 6.0);
        let check = move |scene: Res<CollisionScene>| {
            let speed = scene.velocity_at(scene.collider(lift).unwrap(), Vec3::ZERO).unwrap().x;
            assert!(
                scene.tick() < 8 || (speed - 6.0).abs() < 0.01,
                "{speed} m/s at {frames_a_second} frames a second"
            );
        };
        game.0.add_systems(FixedUpdate, check.after(OctostepSystems::Step));
        (0..frames_a_second).for_each(|_| game.frame(TICK * 64 / frames_a_second));
        assert!(game.scene().tick() > 60);
    }
}

#[test]
fn a_rider_and_its_lift_are_drawn_together_and_smoothly_however_that_is_moved() {
    let velocity = vec3(4.0, 1.0, 0.0);
    for (is_per_frame, frames_a_second) in [(false, 50), (false, 144), (true, 50), (true, 144)] {
        let mut game = Game::new();
        let (lift, rider) = (deck(&mut game), game.walker(Vec3::ZERO, Vec3::ZERO));
        game.run(2);
        match is_per_frame {
            true => each_frame(&mut game, lift, velocity),
            false => game.each_tick(lift, move |lift| lift.translation += velocity * DT),
        }
        let mut last = Vec3::ZERO;
        for frame in 0..frames_a_second {
            game.frame(TICK * 64 / frames_a_second);
            let drawn = game.drawn(lift);
            assert_near(game.drawn(rider), drawn + Vec3::Y * SKIN, 1e-3);
            assert!(drawn.x >= last.x, "it was drawn going back in frame {frame}");
            if frame > 8 {
                assert_near(drawn - last, velocity / frames_a_second as f32, 1e-3);
            }
            last = drawn;
        }
        // The game's own transform has had every move, and nothing else.
        assert_near(
            game.read::<Transform>(lift).translation,
            velocity,
            velocity.length() * DT * 1.01,
        );
    }
}

#[test]
fn what_has_stopped_or_opted_out_or_is_paused_is_drawn_at_its_transform() {
    let mut game = Game::new();
    let [stopped, own, paused] = [(); 3].map(|()| deck(&mut game));
    game.entity_mut(own).insert(NoInterpolation);
    game.run(1);
    for entity in [stopped, own] {
        game.edit::<Transform>(entity).translation.x = 1.0;
    }
    game.frame(TICK * 3 / 2);
    assert!(game.drawn(stopped).x < 1.0 && game.drawn(own).x == 1.0);
    game.run(3);
    assert_eq!(game.drawn(stopped).x, 1.0);
    game.edit::<Transform>(paused).translation.x = 1.0;
    game.frame(std::time::Duration::ZERO);
    assert_eq!(game.drawn(paused).x, 1.0);
}

#[test]
fn a_turntable_turns_its_rider_and_the_view_is_drawn_turning_with_it() {
    let mut game = Game::new();
    let (table, rider) = (deck(&mut game), game.walker(Vec3::X * 2.0, Vec3::ZERO));
    game.run(2);
    let step = bevy_octostep::spatial::Pose::new(Vec3::ZERO, turn(Vec3::Y, 90.0 * DT));
    game.each_tick(table, move |table| {
        table.rotation =
            step.compose(&bevy_octostep::spatial::Pose::new(Vec3::ZERO, table.rotation)).rotation
    });
    for _ in 0..144 {
        game.frame(TICK * 64 / 144 + std::time::Duration::from_nanos(1));
        let [table, rider] =
            [table, rider].map(|entity| *game.read::<GlobalTransform>(entity).forward());
        assert_near(rider, table, 1e-4);
    }
    assert_near(game.feet(rider), Vec3::NEG_Z * 2.0, 0.01);
    assert!((game.read::<Look>(rider).yaw.to_degrees() - 90.0).abs() < 0.01);
}

#[test]
fn a_ship_of_many_parts_is_one_vehicle_at_any_speed() {
    let mut game = Game::new();
    let ship = deck(&mut game);
    game.add((Collider::cuboid(8.0, 6.0, 8.0), Volume::Interior, at(0.0, 3.0, 0.0), ChildOf(ship)));
    let lift = game.add((Collider::cuboid(2.0, 1.0, 2.0), at(2.0, 0.5, 0.0), ChildOf(ship)));
    let [jumper, rider] =
        [Vec3::NEG_X * 2.0, vec3(2.0, 1.0, 0.0)].map(|feet| game.walker(feet, Vec3::ZERO));
    game.run(2);
    game.each_tick(ship, |ship| ship.translation.z = ship.translation.z * 1.02 - 1.0);
    game.each_tick(lift, |lift| lift.translation.y += DT);
    game.run(10);
    game.edit::<CharacterInput>(jumper).jump = Button::Pressed;
    // It is spawned where the jumper comes down, and must be moving with the ship from its first tick.
    let mat = game.add((Collider::cuboid(1.0, 0.02, 1.0), at(-2.0, 0.0, 0.0), ChildOf(ship)));
    game.run(54);
    let hull = game.read::<Transform>(ship).translation;
    assert_near(game.feet(jumper) - hull, vec3(-2.0, 0.01 + SKIN, 0.0), 0.005);
    assert_near(game.feet(rider) - hull, vec3(2.0, 2.0 + SKIN, 0.0), 0.005);
    assert_eq!([game.ground(jumper), game.ground(rider)], [Some(mat), Some(lift)]);
    let vehicle = game.scene().parent(game.placed(lift).id()).unwrap();
    assert_eq!(game.scene().entity(vehicle), Some(ship));
    game.entity_mut(ship).despawn();
    assert_eq!(game.scene().len(), 2);
}

#[test]
fn a_lift_in_a_parked_ship_moves_alone() {
    let mut game = Game::new();
    let ship = game.add(Transform::IDENTITY);
    let [lift, floor] = [0.0, 10.0]
        .map(|x| game.add((Collider::cuboid(2.0, 2.0, 2.0), at(x, 0.0, 0.0), ChildOf(ship))));
    game.run(1);
    for entity in [ship, lift, floor, ship] {
        game.edit::<Transform>(entity).translation.y += if entity == lift { 3.0 } else { 1.0 };
        game.run(2);
    }
    assert_eq!([game.top_at(0.0, 0.0), game.top_at(10.0, 0.0)], [Some(6.0), Some(4.0)]);
}
