use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, vec3};
use octostep_shapes::{cast, cast_ray, closest_point, contact};
use octostep_spatial::{
    Aabb, Cast, Collider, ColliderId, Filter, Hit, Layers, Octree, OctreeOptions, Pose, Ray,
    Region, Repeat, Scene, SceneError, Shape, Target, Track, VolumeKind,
};
use testbed::random::Random;

use crate::{any_probe, any_shape};

/// What the scene should hold, kept as a plain list.
#[derive(Clone)]
struct Model {
    parts: Vec<(Shape, u16)>,
    layers: Layers,
    pose: Pose,
    is_enabled: bool,
}

fn check(scene: &Scene, models: &BTreeMap<ColliderId, Model>, random: &mut Random) {
    let skipped = [ColliderId(random.below(60) as u64)];
    let layers = Layers(1 + random.below(7) as u32);
    let is_wanted = |target: &Target| target.user_data % 7 != 3;
    let filter =
        Filter::ALL.on_layers(layers).without(&skipped).without_tags(&[2]).matching(&is_wanted);
    let admitted = models.iter().filter(|(id, model)| {
        model.is_enabled && model.layers.intersects(layers) && **id != skipped[0] && id.0 % 7 != 3
    });
    let in_world = |model: &Model| {
        let parts = model.parts.iter().filter(|(_, tag)| *tag != 2);
        parts.map(|(shape, _)| shape.transformed(&model.pose)).collect::<Vec<_>>()
    };
    let shapes: Vec<_> = admitted.flat_map(|(_, model)| in_world(model)).collect();
    let agrees = |found: Option<Hit<Target>>, test: &dyn Fn(Shape) -> Option<Hit>| {
        let expected = shapes
            .iter()
            .filter_map(|shape| test(*shape))
            .map(|hit| hit.distance - hit.depth)
            .reduce(f32::min);
        let found = found.map(|hit| hit.distance - hit.depth);
        assert_eq!(found.is_some(), expected.is_some(), "{found:?} {expected:?}");
        assert!(
            (found.unwrap_or(0.0) - expected.unwrap_or(0.0)).abs() < 2e-3,
            "{found:?} {expected:?}"
        );
    };
    let from = random.offset(10.0);
    let way = random.direction();
    let probe = any_probe(random.below(3), from, random);
    let ray = Ray::new(from, way);
    let mut hits = Vec::new();
    agrees(scene.cast_ray(ray, &filter), &|shape| cast_ray(ray, shape));
    agrees(scene.cast(Cast::new(probe, way * 9.0), &filter), &|shape| {
        cast(Cast::new(probe, way * 9.0), shape)
    });
    agrees(scene.deepest_contact(probe, &filter), &|shape| contact(probe, shape));
    agrees(scene.closest_point(from, f32::INFINITY, &filter), &|shape| closest_point(from, shape));
    scene.contacts(probe, &filter, &mut hits);
    assert_eq!(
        (hits.len(), scene.overlaps(probe, &filter)),
        (shapes.iter().filter_map(|shape| contact(probe, *shape)).count(), !hits.is_empty())
    );
    scene.cast_ray_all(ray, &filter, &mut hits);
    assert_eq!(
        (hits.len(), scene.blocks_ray(ray, &filter)),
        (shapes.iter().filter_map(|shape| cast_ray(ray, *shape)).count(), !hits.is_empty())
    );
}

#[test]
fn it_equals_brute_force_under_random_edits() {
    let mut scene = Scene::new();
    let mut models = BTreeMap::<ColliderId, Model>::new();
    let mut random = Random::new(3);
    let (triangles, tags): (Vec<_>, Vec<_>) =
        (0..20).map(|index| (random.triangle(Vec3::ZERO, 2.0), index % 3)).unzip();
    let mesh =
        Arc::new(Octree::with_options(&triangles, &tags, &OctreeOptions::default()).unwrap());
    for _ in 0..6000 {
        let id = ColliderId(random.below(60) as u64);
        let pose = random.pose(10.0);
        let layers = Layers(1 << random.below(3));
        let shape = any_shape(random.below(4), Vec3::ZERO, &mut random);
        let tag = random.below(4) as u16;
        let (collider, parts) = match shape {
            Shape::Triangle(_) => (
                Collider::mesh(mesh.clone()),
                triangles.iter().map(|&triangle| triangle.into()).zip(tags.clone()).collect(),
            ),
            _ => (Collider::solid(shape).with_tag(tag), vec![(shape, tag)]),
        };
        let collider = collider.with_layers(layers).with_user_data(id.0);
        let result = match (models.get_mut(&id), random.below(7)) {
            (None, _) => scene
                .insert_as(id, collider, pose)
                .map(|()| _ = models.insert(id, Model { parts, layers, pose, is_enabled: true })),
            (Some(_), 0 | 1) => scene.remove(id).map(|_| _ = models.remove(&id)),
            (Some(model), 2) => scene.move_to(id, pose).map(|()| model.pose = pose),
            (Some(model), 3) => scene.teleport(id, pose).map(|()| model.pose = pose),
            (Some(model), 4) => {
                scene.set_enabled(id, !model.is_enabled).map(|()| model.is_enabled ^= true)
            }
            (Some(model), 5) => {
                scene.replace(id, collider).map(|_| (model.parts, model.layers) = (parts, layers))
            }
            _ => scene.begin_tick(0.1),
        };
        result.unwrap();
        check(&scene, &models, &mut random);
    }
}

#[test]
fn refused_changes_leave_it_as_it_was() {
    let mut scene = Scene::new();
    let unit = || Collider::solid(Aabb::new(Vec3::ZERO, Vec3::ONE));
    let id = scene.insert(unit(), Vec3::X).unwrap();
    scene.move_to(id, Vec3::Y).unwrap();
    let before = scene.snapshot();
    assert_eq!(scene.move_to(id, Vec3::NAN), Err(SceneError::InvalidPose));
    assert_eq!(scene.teleport(id, Vec3::X * 1e6), Err(SceneError::OutOfRange));
    assert_eq!(scene.insert_as(id, unit(), Vec3::ZERO), Err(SceneError::IdInUse(id)));
    assert_eq!(
        scene.replace(id, Collider::solid(Vec3::NAN)).unwrap_err(),
        SceneError::InvalidCollider
    );
    assert_eq!(
        scene.set_track(id, Track::new([(0.0, Vec3::X * 1e6)]).unwrap()),
        Err(SceneError::OutOfRange)
    );
    assert_eq!(scene.begin_tick(f32::NAN), Err(SceneError::InvalidTime));
    assert_eq!(Scene::new().restore(&before), Err(SceneError::NoSuchCollider(id)));
    assert!(Track::new([(1.0, Vec3::ZERO), (0.0, Vec3::ZERO)]).is_err());
    assert!(Track::spin(Vec3::ZERO, Vec3::Y, 0.0).is_err());
    assert_eq!(scene.snapshot(), before);
}

#[test]
fn a_chunk_built_on_another_thread_swaps_in_and_one_collider_can_be_asked_at_another_pose() {
    let mut scene = Scene::from(Octree::new(&testbed::kit::floor(5.0)).unwrap());
    let id = scene.iter().next().unwrap().id();
    let down = Ray::new(Vec3::Y * 9.0, Vec3::NEG_Y);
    let chunk = std::thread::spawn(|| Octree::new(&testbed::kit::heightfield(4, 1.0, |_, _| 2.0)))
        .join()
        .unwrap();
    scene.replace(id, Collider::mesh(chunk.unwrap())).unwrap();
    let distance = |filter: Filter| scene.cast_ray(down, &filter).unwrap().distance;
    assert_eq!([Filter::ALL, Filter::ALL.only_at(id, Pose::at(Vec3::Y))].map(distance), [7.0, 6.0]);
}

#[test]
fn a_track_is_a_function_of_time_and_an_open_loop_teleports() {
    let track = Track::new([(0.0, Vec3::ZERO), (2.0, Vec3::X * 4.0)]).unwrap().starting_at(1.0);
    let places = |repeat| {
        [0.0, 2.0, 3.5].map(|time| track.clone().with_repeat(repeat).pose_at(time).translation.x)
    };
    assert_eq!(
        [Repeat::Once, Repeat::Loop, Repeat::PingPong].map(places),
        [[0.0, 2.0, 4.0], [0.0, 2.0, 1.0], [0.0, 2.0, 3.0]]
    );
    let mut scene = Scene::new();
    let id = scene.insert(Collider::solid(Vec3::ZERO), Vec3::ZERO).unwrap();
    scene.set_track(id, track.with_repeat(Repeat::Loop)).unwrap();
    let starts = [2.0, 0.5, 1.0]
        .map(|dt| scene.begin_tick(dt).map(|()| scene.previous_pose(id).unwrap().translation.x));
    assert_eq!(starts, [Ok(0.0), Ok(2.0), Ok(1.0)]);
}

#[test]
fn a_hull_holds_its_points_and_no_more_and_blocks_nothing() {
    let mut random = Random::new(8);
    for count in [4, 9, 300] {
        let points: Vec<_> =
            (0..count)
                .map(|index| {
                    if index % 2 == 0 {
                        random.direction()
                    } else {
                        random.offset(1.0).round() * 0.5
                    }
                })
                .collect();
        let region = Region::hull(&points).unwrap();
        assert!(points.iter().all(|&point| region.depth_of(point) > -1e-5));
        for way in (0..500).map(|_| random.direction()) {
            let farthest = points.iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap();
            assert!(!region.contains(*farthest + way * 0.001));
        }
        let (mut scene, mut found) = (Scene::new(), Vec::new());
        let id =
            scene.insert(Collider::volume(VolumeKind::Trigger, region), Vec3::X * 5.0).unwrap();
        scene.volumes_at(
            points.iter().sum::<Vec3>() / count as f32 + Vec3::X * 5.0,
            &Filter::ALL,
            &mut found,
        );
        assert_eq!(found, [id]);
        assert!(!scene.blocks_ray(Ray::new(Vec3::ZERO, Vec3::X), &Filter::ALL));
    }
    assert!(Region::hull(&[Vec3::ZERO, Vec3::X, Vec3::Z, vec3(1.0, 0.0, 1.0)]).is_err());
    assert!(Region::hull(&[]).is_err());
}

#[test]
fn a_filter_only_ever_narrows() {
    let mut scene = Scene::new();
    let ids = [0, 1, 2, 3, 4, 5, 6, 7, 8].map(ColliderId);
    for (id, tag) in ids.into_iter().zip(0..) {
        let wall = Collider::solid(Aabb::new(Vec3::NEG_ONE, Vec3::ONE)).with_tag(tag);
        scene
            .insert_as(id, wall.with_layers(Layers(1 << tag)), Vec3::X * f32::from(tag) * 3.0)
            .unwrap();
    }
    let first_hit = |filter: &Filter| {
        scene.cast_ray(Ray::new(Vec3::NEG_X * 5.0, Vec3::X), filter).map(|hit| hit.target.collider)
    };
    let filter = Filter::ALL
        .without(&ids[..1])
        .without(&ids[1..2])
        .without_tags(&[2])
        .without_tags(&[3])
        .matching(&|target| target.tag != 4)
        .matching(&|target| target.tag != 5)
        .on_layers(!Layers(1 << 6))
        .on_layers(!Layers(1 << 7));
    assert_eq!(first_hit(&filter), Some(ids[8]));
    let only = |filter: &Filter<'static>, index: usize| filter.only_at(ids[index], Pose::IDENTITY);
    assert_eq!(first_hit(&filter.only_at(ids[5], Pose::IDENTITY)), None);
    assert_eq!(first_hit(&only(&only(&Filter::ALL, 1), 1)), Some(ids[1]));
    assert_eq!(first_hit(&only(&only(&Filter::ALL, 1), 2)), None);
}

#[test]
fn a_track_that_was_damaged_in_storage_is_refused() {
    let mut scene = Scene::new();
    let id = scene.insert(Collider::solid(Vec3::ZERO), Vec3::ZERO).unwrap();
    let track = Track::new([(0.0, Vec3::ZERO), (1.0, Vec3::X), (2.0, Vec3::Y)]).unwrap();
    let shuffled = serde_json::to_string(&track).unwrap().replace("\"time\":1.0", "\"time\":7.0");
    for bad in [serde_json::from_str(&shuffled).unwrap(), track.starting_at(f64::NAN)] {
        assert!(matches!(scene.set_track(id, bad), Err(SceneError::InvalidTrack(_))));
    }
}

#[test]
fn a_track_that_starts_elsewhere_is_a_teleport() {
    let mut scene = Scene::new();
    let id = scene.insert(Collider::solid(Vec3::ZERO), Vec3::ZERO).unwrap();
    scene.begin_tick(1.0).unwrap();
    scene.set_track(id, Track::new([(0.0, Vec3::ZERO), (2.0, Vec3::X * 8.0)]).unwrap()).unwrap();
    scene.begin_tick(0.25).unwrap();
    assert_eq!(scene.previous_pose(id), Some(Pose::at(Vec3::X * 4.0)));
}
