//! Characters that overlap, queue, land on each other and shove, parked and aboard a vehicle.

use glam::{DVec3, Vec3, vec2, vec3};
use octostep_controller::{Button, Event, Input, Mover, Settings, State};
use octostep_spatial::{Aabb, Collider, Pose, Triangle, VolumeKind};
use testbed::kit::{block, floor, wall};
use tests::rig::*;

use crate::crowds::worst_overlap;
use crate::platforms::send;

struct Member {
    settings: Settings,
    state: State,
    mover: Mover,
    events: Vec<Event>,
}

/// Characters in a rig's scene. The rig's own waits far away, and keeps its time.
struct Party<'a> {
    rig: &'a mut Rig,
    members: Vec<Member>,
}

impl<'a> Party<'a> {
    fn new(rig: &'a mut Rig) -> Self {
        rig.stand([-25.0, 0.0, 25.0]);
        Self { rig, members: Vec::new() }
    }

    fn add(&mut self, feet: [f64; 3], mass: Option<f32>) -> &mut Member {
        let mut settings = Settings::default();
        settings.body.mass = mass;
        let (state, index) = (self.rig.state_at(feet), self.members.len());
        self.members.push(Member { settings, state, mover: Mover::new(), events: Vec::new() });
        &mut self.members[index]
    }

    fn feet(&self) -> Vec<DVec3> {
        self.members.iter().map(|it| self.rig.local_position(it.state.body.position)).collect()
    }

    /// One tick, with an input for each index and place. Returns the new places.
    fn tick(&mut self, input: impl Fn(usize, DVec3) -> Input) -> Vec<DVec3> {
        let before = self.feet();
        self.rig.tick(idle());
        for (index, Member { settings, state, mover, events }) in
            self.members.iter_mut().enumerate()
        {
            let input = input(index, before[index]);
            let wish =
                Input::at_velocity(self.rig.to_world(input.wish.vector())).with_jump(input.jump);
            events.extend(
                &mover.step(settings, state, &wish, &self.rig.scene, self.rig.dt).unwrap().events,
            );
        }
        for Member { settings, state, .. } in &mut self.members {
            state.body.publish(&settings.body, &mut self.rig.scene).unwrap();
        }
        self.feet()
    }

    fn hold(&mut self, seconds: f32, input: impl Fn(usize, DVec3) -> Input) -> Vec<DVec3> {
        (0..self.rig.ticks_in(seconds)).map(|_| self.tick(&input)).last().unwrap()
    }

    fn is_anyone_crushed(&self) -> bool {
        self.members
            .iter()
            .flat_map(|it| &it.events)
            .any(|event| matches!(event, Event::Crushed { .. }))
    }
}

/// Runs `scenario` on a floor with `more` on it, parked and in each moving frame.
fn with_a_party(more: &[Triangle], scenario: impl Fn(&mut Party)) {
    for frame in [Frame::PLAIN].into_iter().chain(Frame::moving()) {
        scenario(&mut Party::new(&mut Rig::new(frame, &[&floor(40.0), more].concat())));
    }
}

fn all_idle(_: usize, _: DVec3) -> Input {
    idle()
}

fn only(walker: usize, input: Input) -> impl Fn(usize, DVec3) -> Input {
    move |index, _| if index == walker { input } else { idle() }
}

#[test]
fn a_heap_opens_out_and_anyone_can_walk_out_of_it() {
    for count in [6, 16, 100] {
        with_a_party(&[], |party| {
            (0..count).for_each(|_| _ = party.add([0.0; 3], None));
            assert!(party.hold(3.0, only(count / 2, go(5.0, 0.0)))[count / 2].x > 12.0);
            let ticks = (0..27 * 60).position(|_| worst_overlap(party.tick(all_idle)) < 0.001);
            assert!(ticks.is_some(), "{count}: {}", worst_overlap(party.feet()));
        });
    }
}

#[test]
fn one_in_a_heap_of_a_thousand_heeds_only_a_few_of_them() {
    let mut rig = Rig::new(Frame::PLAIN, &floor(40.0));
    let mut party = Party::new(&mut rig);
    (0..1000).for_each(|_| _ = party.add([0.0; 3], None));
    assert!(party.hold(1.0, only(500, go(5.0, 0.0)))[500].x > 3.0);
    assert!(party.members.iter().all(|it| it.mover.surfaces_tested() <= 18));
}

#[test]
fn a_belt_makes_a_queue_at_a_wall() {
    for speed in [0.5, 3.0] {
        with_a_party(&wall(vec2(1.0, -5.0), vec2(1.0, 5.0), 3.0), |party| {
            let belt = Collider::solid(Aabb::new(vec3(-9.0, 0.0, -2.0), vec3(1.0, 0.1, 2.0)));
            party.rig.add(belt.with_surface_velocity(Vec3::X * speed), Pose::IDENTITY);
            (0..6).for_each(|index| _ = party.add([-f64::from(index), 0.1, 0.0], None));
            (0..600).for_each(|_| assert!(worst_overlap(party.tick(all_idle)) < 0.001));
            assert!(party.feet().iter().all(|feet| feet.x > -2.36), "{:?}", party.feet());
        });
    }
}

#[test]
fn a_wall_pushes_a_whole_row_and_crushes_it_only_against_another() {
    for spacing in [0.606, 1.0] {
        with_a_party(&wall(vec2(8.0, -5.0), vec2(8.0, 5.0), 3.0), |party| {
            let slab = Collider::solid(Aabb::new(vec3(-1.0, 0.0, -5.0), vec3(0.0, 3.0, 5.0)));
            let pusher = party.rig.add(slab, Vec3::NEG_X);
            (0..6).for_each(|index| _ = party.add([spacing * f64::from(index), 0.0, 0.0], None));
            party.hold(0.1, all_idle);
            let keys = [(0.0, Pose::at(Vec3::NEG_X)), (9.0, Pose::at(Vec3::X * 8.0))];
            crate::platforms::follow(party.rig, pusher, &keys);
            (0..5 * 60).for_each(|_| assert!(worst_overlap(party.tick(all_idle)) < 0.02));
            assert!(!party.is_anyone_crushed());
            while !party.is_anyone_crushed() {
                let feet = party.tick(all_idle);
                assert!(feet.iter().all(|feet| feet.x < 7.701) && worst_overlap(feet) < 0.1);
            }
        });
    }
}

#[test]
fn a_platform_never_carries_one_into_another() {
    with_a_party(&wall(vec2(3.0, -5.0), vec2(3.0, 5.0), 3.0), |party| {
        let deck = Collider::solid(Aabb::new(vec3(-9.0, 0.0, -2.0), vec3(0.4, 0.02, -0.01)));
        let platform = party.rig.add(deck, Pose::IDENTITY);
        party.add([0.0, 0.02, -0.15], None);
        party.add([2.0, 0.0, 0.15], None);
        party.hold(0.1, all_idle);
        send(party.rig, platform, Vec3::ZERO, Vec3::X * 3.0);
        (0..120).for_each(|_| assert!(worst_overlap(party.tick(all_idle)) < 0.02));
    });
}

#[test]
fn a_drop_onto_another_lands_at_its_true_speed() {
    for (height, expected) in [(2.0, 11.0), (10.0, 24.5), (30.0, 42.4)] {
        with_a_party(&[], |party| {
            party.add([0.0; 3], None);
            party.add([0.0, 1.8 + height, 0.0], None);
            assert_near(party.hold(2.0, all_idle)[1].y, 1.81, 0.005);
            let [Event::Landed { speed }] = party.members[1].events[..] else {
                panic!("{:?}", party.members[1].events)
            };
            // A landing is reported with the speed at the end of its tick.
            assert_near(speed.into(), expected + 0.25, 0.3);
        });
    }
}

#[test]
fn a_jump_just_behind_another_lands_where_it_began() {
    with_a_party(&[], |party| {
        for feet in [[0.0; 3], [0.0, 0.0, 0.61], [0.61, 0.0, 0.0]] {
            party.add(feet, None);
        }
        let before = party.hold(0.2, all_idle);
        party.tick(only(0, idle().with_jump(Button::Pressed)));
        let after = party.hold(1.0, all_idle);
        assert!(before.iter().zip(&after).all(|(a, b)| a.distance(*b) < 0.001), "{after:?}");
        assert!(matches!(party.members[0].events[..], [Event::Jumped, Event::Landed { .. }]));
    });
}

#[test]
fn a_rider_of_a_rider_is_carried_by_both() {
    with_a_party(&[], |party| {
        for height in [0.0, 1.9, 3.8] {
            party.add([0.0, height, 0.0], None);
        }
        party.hold(1.0, all_idle);
        party.hold(2.0, only(0, go(2.0, 0.0)));
        let feet = party.hold(3.0, all_idle);
        assert!(feet[0].x > 3.5, "{feet:?}");
        assert!(feet.iter().all(|rider| (rider - feet[0]).with_y(0.0).length() < 0.02), "{feet:?}");
        assert_near(feet[2].y, 3.615, 0.005);
    });
}

#[test]
fn a_rider_is_never_carried_into_a_third() {
    for (speed, aside) in [(1.0, 0.0), (5.0, 0.0), (5.0, 0.4)] {
        with_a_party(&block([2.9, 1.83, -1.0], [4.0, 1.84, 1.0]), |party| {
            // The third stands on a balcony, which the mount passes under.
            for feet in [[0.0; 3], [0.0, 1.9, 0.0], [3.0, 1.9, aside]] {
                party.add(feet, None);
            }
            party.hold(0.5, all_idle);
            for _ in 0..party.rig.ticks_in(4.0) {
                let feet = party.tick(only(0, go(speed, 0.0)));
                assert!(worst_overlap(feet.clone()) < 0.01, "{speed} m/s: {feet:?}");
            }
            assert!(party.feet()[0].x > 2.0);
        });
    }
}

#[test]
fn one_who_has_sunk_between_two_heads_rises_out_of_them() {
    let walls = [-0.825, 0.825].map(|x: f32| block([x, 0.0, -2.0], [x * 2.0, 4.0, 2.0]));
    with_a_party(&walls.concat(), |party| {
        for feet in [[-0.52, 0.0, 0.0], [0.52, 0.0, 0.0], [0.0, 1.45, 0.0]] {
            party.add(feet, None);
        }
        let feet = party.hold(1.0, all_idle);
        let is_clear = |below: &DVec3| feet[2].distance(below + DVec3::Y * 1.2) > 0.599;
        assert!(feet[..2].iter().all(is_clear), "{feet:?}");
    });
}

#[test]
fn riders_in_a_close_file_keep_their_seats() {
    with_a_party(&[], |party| {
        for index in 0..8 {
            party.add([f64::from(index / 2) * 0.8, f64::from(index % 2) * 1.9, 0.0], None);
        }
        party.hold(0.5, all_idle);
        party.hold(2.0, |index, _| if index % 2 == 0 { go(5.0, 0.0) } else { idle() });
        let feet = party.hold(1.0, all_idle);
        let is_seated = |pair: &[DVec3]| (pair[1] - pair[0]).with_y(0.0).length() < 0.02;
        assert!(feet[0].x > 9.0 && feet.chunks(2).all(is_seated), "{feet:?}");
    });
}

#[test]
fn a_crowd_with_mass_flows_through_a_door() {
    for (width, beyond) in
        [0.9, 1.2, 1.5].into_iter().flat_map(|width| [(width, 0.0), (width, 3.0)])
    {
        let jambs = [-1.0, 1.0].map(|side: f32| {
            let [near, far] = [side * width / 2.0, side * 20.0];
            block([near.min(far), 0.0, -0.2], [near.max(far), 3.0, 0.0])
        });
        with_a_party(&jambs.concat(), |party| {
            for index in 0..20 {
                party
                    .add([f64::from(index % 5) - 2.0, 0.0, f64::from(index / 5) + 2.0], Some(80.0));
            }
            let steer = |index: usize, feet: DVec3| {
                let goal =
                    if feet.z > 0.0 { DVec3::NEG_Z * (0.1 + beyond) } else { DVec3::NEG_Z * 30.0 };
                let goal = goal + DVec3::X * if feet.z < -1.0 { index as f64 - 10.0 } else { 0.0 };
                Input::at_velocity((goal - feet).with_y(0.0).normalize().as_vec3() * 5.0)
            };
            let ticks = (0..30 * 60).position(|_| {
                let feet = party.tick(steer);
                let is_in_a_wall = |at: &DVec3| {
                    let beside = (f64::from(width) / 2.0 - at.x.abs()).max(0.0);
                    libm::hypot(beside, ((at.z + 0.1).abs() - 0.1).max(0.0)) < 0.299
                };
                assert!(!feet.iter().any(is_in_a_wall) && worst_overlap(feet.clone()) < 0.02);
                feet.iter().all(|feet| feet.z < -0.5)
            });
            assert!(ticks.is_some(), "{width} m: {:?}", party.feet());
        });
    }
}

#[test]
fn an_ogre_shoves_a_player_to_a_wall_and_a_rat_does_not_stop_it() {
    for has_a_rat in [false, true] {
        with_a_party(&wall(vec2(20.0, -9.0), vec2(20.0, 9.0), 3.0), |party| {
            party.add([0.0; 3], Some(800.0));
            party.add([3.0, 0.0, 0.0], Some(80.0));
            if has_a_rat {
                let rat = &mut party.add([1.5, 0.0, 0.0], Some(1.0)).settings.body;
                (rat.radius, rat.height) = (0.1, 0.2);
            }
            let charge = only(0, go(5.0, 0.0));
            let start = party.hold(1.0, &charge)[0];
            assert!(party.hold(1.0, &charge)[0].x - start.x > 4.0);
            for _ in 0..240 {
                let feet = party.tick(&charge);
                assert!(feet[1].x < 19.701 && worst_overlap(feet[..2].to_vec()) < 0.01);
            }
            if !has_a_rat {
                let [ogre, player] = [0, 1].map(|index| &party.members[index]);
                assert!(ogre.events.contains(&Event::Shoved(player.state.body.collider.unwrap())));
                assert!(
                    player.events.contains(&Event::ShovedBy(ogre.state.body.collider.unwrap()))
                );
            }
        });
    }
}

#[test]
fn nobody_shoves_or_is_shoved_without_a_mass_and_a_rat_moves_no_player() {
    for masses in [[None, None], [Some(800.0), None], [None, Some(1.0)], [Some(0.01), Some(800.0)]]
    {
        let mut rig = Rig::new(Frame::PLAIN, &floor(40.0));
        let mut party = Party::new(&mut rig);
        party.add([0.0; 3], masses[0]);
        party.add([2.0, 0.0, 0.0], masses[1]);
        assert_near(party.hold(2.0, only(0, go(5.0, 0.0)))[1].x, 2.0, 0.001);
    }
}

#[test]
fn swimmers_block_each_other_and_neither_leaps() {
    with_a_party(&[], |party| {
        let pool = Aabb::new(vec3(-9.0, 0.0, -9.0), vec3(9.0, 4.0, 9.0));
        party.rig.add(Collider::volume(VolumeKind::Water, pool), Pose::IDENTITY);
        party.add([0.0, 2.7, 0.0], None);
        party.add([2.0, 2.7, 0.0], None);
        let feet = party.hold(2.0, only(0, go(3.0, 0.0)));
        assert_near(feet[0].x, 1.395, 0.005);
        assert!(!party.members[0].events.contains(&Event::Jumped));
    });
}
