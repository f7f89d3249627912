mod one_call;

use glam::{DVec3, Vec3, vec2, vec3};
use octostep_controller::hecs::World;
use octostep_controller::{Input, Mover, Settings, State, ecs};
use octostep_spatial::{
    Aabb, Capsule, Collider, Filter, Octree, Pose, Ray, Scene, Track, Triangle,
};
use testbed::check::{Checker, Move};
use testbed::hash::Hash;
use testbed::kit::{Mesh, floor, wall};
use tests::rig::*;

struct Crowd {
    world: World,
    scene: Scene,
    links: ecs::Links,
}

impl Crowd {
    fn new(mesh: &[Triangle], places: impl IntoIterator<Item = Vec3>) -> Self {
        let mut world = World::new();
        let mut settings = Settings::default();
        settings.motor = settings.motor.instant();
        places.into_iter().for_each(|feet| {
            _ = world.spawn((settings.clone(), State::at(feet), Input::default(), Mover::new()));
        });
        Self { world, scene: Octree::new(mesh).unwrap().into(), links: ecs::Links::default() }
    }

    fn tick(&mut self, wish: impl Fn(Vec3) -> Vec3) -> Vec<DVec3> {
        for (state, input) in self.world.query_mut::<(&State, &mut Input)>() {
            *input = Input::toward(wish(state.position()));
        }
        ecs::tick(&mut self.world, &mut self.scene, &mut self.links, 1.0 / 60.0).unwrap();
        self.world.query_mut::<&State>().into_iter().map(|state| state.body.position).collect()
    }
}

pub fn worst_overlap(mut feet: Vec<DVec3>) -> f64 {
    feet.sort_unstable_by(|a, b| a.x.total_cmp(&b.x));
    let near = |index: usize| {
        feet[index + 1..]
            .iter()
            .map(move |&other| (index, other))
            .take_while(|(index, other)| other.x - feet[*index].x < 0.6)
    };
    (0..feet.len())
        .flat_map(near)
        .map(|(index, other)| 0.6 - feet[index].distance(other))
        .fold(0.0, f64::max)
}

/// At least `arrivals` must end within 10 m of the goal.
fn press_toward(goal: Vec3, mesh: &Mesh, arrivals: usize) {
    let checker = Checker::new(mesh.iter().map(Triangle::corners));
    let hashes = [1, 2, 8].map(|threads| {
        let grid = (0..45 * 45_u16)
            .map(|index| vec3(f32::from(index % 45) - 22.0, 0.0, f32::from(index / 45) - 22.0));
        let mut crowd = Crowd::new(mesh, grid);
        let mut hash = Hash::default();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut before = crowd.tick(|_| Vec3::ZERO);
        for _ in 0..600 {
            let feet =
                pool.install(|| crowd.tick(|feet| (goal - feet).with_y(0.0).normalize_or_zero()));
            feet.iter().for_each(|place| hash.add_floats(place.to_array()));
            if threads == 1 {
                for path in before.iter().zip(&feet).map(|(&from, &to)| [from, to]) {
                    let tick = Move {
                        path: &path,
                        up: DVec3::Y,
                        radius: 0.3,
                        height: 1.8,
                        max_slope: 50_f64.to_radians(),
                        step_height: 0.4,
                        is_grounded: true,
                        wish: None,
                    };
                    assert_eq!(checker.fault(&tick), None);
                }
                assert!(worst_overlap(feet.clone()) < 0.01);
            }
            before = feet;
        }
        let arrived = before.iter().filter(|feet| feet.distance(goal.as_dvec3()) < 10.0).count();
        assert!(arrived >= arrivals, "{arrived}");
        hash
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn a_crowd_that_walks_inward_never_overlaps_on_any_number_of_threads() {
    press_toward(Vec3::ZERO, &floor(60.0), 351);
}

#[test]
fn nor_does_one_that_walks_into_a_dead_end() {
    let sides = [-1.0, 1.0].map(|side| {
        [
            wall(vec2(side * 23.0, 23.0), vec2(side * 23.0, -23.0), 3.0),
            wall(vec2(side * 23.0, -23.0), vec2(0.0, -35.0), 3.0),
        ]
    });
    press_toward(Vec3::NEG_Z * 40.0, &[floor(60.0), sides.concat().concat()].concat(), 50);
}

#[test]
fn characters_spawned_in_one_place_part() {
    let mut crowd = Crowd::new(&floor(9.0), [Vec3::ZERO; 5]);
    let ends = (0..120).map(|_| crowd.tick(|_| Vec3::ZERO)).last().unwrap();
    assert!(worst_overlap(ends.clone()) < 0.01, "{ends:?}");
}

#[test]
fn characters_side_by_side_on_a_fast_platform_do_not_jostle() {
    let mut crowd = Crowd::new(&[], [Vec3::ZERO, Vec3::X * 0.62]);
    let deck = crowd
        .scene
        .insert(Collider::solid(Aabb::new(Vec3::splat(-5.0), vec3(5.0, 0.0, 5.0))), Pose::IDENTITY)
        .unwrap();
    crowd.tick(|_| Vec3::ZERO);
    let track = Track::new([(0.0, Vec3::ZERO), (10.0, Vec3::X * 200.0)])
        .unwrap()
        .starting_at(crowd.scene.time());
    crowd.scene.set_track(deck, track).unwrap();
    let ends = (0..60).map(|_| crowd.tick(|_| Vec3::ZERO)).last().unwrap();
    assert_near(ends[0].x, 20.0, 1e-3);
    assert_near(ends[1].x, 20.62, 1e-3);
}

#[test]
fn a_proxy_blocks_can_be_stood_on_and_is_hit_by_rays() {
    Frame::parked().into_iter().for_each(|frame| {
        let rig = &mut Rig::new(frame, &floor(9.0));
        let proxy = rig.add(
            Collider::character(Capsule::standing(Vec3::ZERO, Vec3::Y, 1.8, 0.3)),
            Pose::IDENTITY,
        );
        rig.stand([0.0, 0.0, 2.0]);
        rig.hold(0.4, ahead(5.0, 0.0));
        assert_near(rig.feet().z, 0.605, 0.005);
        rig.stand([0.0, 3.0, 0.0]);
        assert_near(rig.feet().y, 1.81, 0.01);
        let shot = Ray::new(rig.pose(vec3(0.0, 1.0, 5.0)).translation, rig.to_world(Vec3::NEG_Z));
        assert_eq!(rig.scene.cast_ray(shot, &Filter::ALL).unwrap().target.collider, proxy);
    });
}
