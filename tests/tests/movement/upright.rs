//! An up that follows a deck or a planet, and the view that goes with it.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use octostep_controller::hecs::World;
use octostep_controller::{Input, Settings, State, Upright, View, ecs};
use octostep_spatial::{Collider, Pose, Scene, Sphere};
use tests::rig::*;

use crate::platforms::decks;

/// Stands on a deck whose pose is a function of time. Returns the drift, and the greatest and the last
/// sum of the turns.
fn idle_on_a_deck(seconds: f32, follows: bool, pose_at: impl Fn(f32) -> Pose) -> (f32, f32, f32) {
    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let collider = rig.add(decks()[0].clone(), pose_at(0.0));
    rig.stand([1.0, 0.5, 2.0]);
    let place = |rig: &Rig| {
        let cap = rig.state.position() + rig.state.body.up * 0.3;
        rig.scene.get(collider).unwrap().pose().inverse_transform_point(cap)
    };
    let (start, mut most, mut turn) = (place(&rig), 0.0_f32, 0.0_f32);
    for tick in 1..=rig.ticks_in(seconds) {
        rig.scene.begin_tick(rig.dt).unwrap();
        rig.scene.move_to(collider, pose_at(tick as f32 * rig.dt)).unwrap();
        if follows {
            let upright = Upright::Deck { collider, up: Vec3::Y };
            rig.settings.body.up = upright.up(&rig.state.body, &rig.scene).unwrap();
        }
        rig.step(idle());
        assert!(rig.is_grounded());
        turn += rig.mover.report().turn.to_degrees();
        most = most.max(turn.abs());
    }
    (place(&rig).distance(start), most, turn)
}

#[test]
fn an_up_that_follows_a_rolling_deck_does_not_creep() {
    let (drift, turn, _) =
        idle_on_a_deck(10.0, true, |time| Pose::IDENTITY.turned(vec3(0.6, 0.0, 0.8), time * 0.5));
    assert!(drift < 0.001 && turn < 0.01, "{drift} m, {turn}°");
}

#[test]
fn a_deck_that_rolls_and_pitches_but_never_yaws_does_not_turn_the_view() {
    let swell = |time: f32, degrees: f32| libm::sinf(time * TAU / 4.0) * degrees.to_radians();
    for pitch in [0.0, 5.0] {
        let (drift, most, _) = idle_on_a_deck(300.0, false, |time| {
            let rolled = Pose::IDENTITY.turned(vec3(0.6, 0.0, 0.8), swell(time, 15.0));
            rolled.turned(vec3(0.8, 0.0, -0.6), swell(time + 1.0, pitch))
        });
        assert!(drift < 0.001 && most < 1.0, "{drift} m, {most}°");
    }
}

#[test]
fn a_deck_that_yaws_as_it_leans_turns_the_view_by_its_yaw() {
    let (_, _, turn) = idle_on_a_deck(4.0, false, |time| {
        Pose::IDENTITY.turned(Vec3::Z, 0.2).turned(Vec3::Y, time * TAU / 4.0)
    });
    assert_near(turn.into(), 360.0, 0.01);
}

#[test]
fn holding_forward_on_a_planet_follows_a_great_circle_over_both_poles() {
    for heading in [Vec3::Y, vec3(0.0, 1.0, 0.02), vec3(0.0, 1.0, 1.0)] {
        let (mut world, mut scene, mut links) = (World::new(), Scene::new(), ecs::Links::default());
        scene.insert(Collider::solid(Sphere::new(Vec3::ZERO, 10.0)), Pose::IDENTITY).unwrap();
        let mut settings = Settings::default();
        settings.body.up = Vec3::X;
        let walker = world.spawn(ecs::character(settings, State::at(Vec3::X * 10.0)));
        let parts = (Upright::Planet { center: Vec3::ZERO }, View::along(heading, Vec3::X));
        world.insert(walker, parts).unwrap();
        let (axis, mut lowest) = (Vec3::X.cross(heading).normalize(), 0.0_f32);
        for _ in 0..900 {
            let (settings, state, view, input) =
                world.query_one_mut::<(&Settings, &State, &View, &mut Input)>(walker).unwrap();
            *input = Input::toward(view.wish(Vec2::Y, settings.body.up));
            assert!(state.position().dot(axis).abs() < 0.005, "{}", state.position());
            assert!(view.forward(settings.body.up).dot(axis).abs() < 0.001);
            lowest = lowest.min(state.position().dot(heading.normalize()));
            ecs::tick(&mut world, &mut scene, &mut links, 1.0 / 60.0).unwrap();
        }
        assert!(lowest < -9.99);
    }
}
