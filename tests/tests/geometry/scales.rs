use std::sync::Arc;

use glam::{Vec3, vec3};
use octostep_spatial::{
    Aabb, Collider, Filter, LineKind, Octree, OrientedBox, Pose, Ray, Region, Scene, SceneError,
    Side, Sphere, Triangle, VolumeKind,
};
use testbed::kit::{Mesh, block};
use testbed::random::Random;
use testbed::terrain::heap;

use crate::{any_scale, assert_same_answers, scene_of};

fn baked(mesh: &[Triangle], scale: Vec3) -> Collider {
    let is_mirror = scale.element_product() < 0.0;
    let wound = mesh.iter().map(|it| if is_mirror { [it.a, it.c, it.b] } else { it.corners() });
    let mesh = Mesh::from_iter(wound.map(|corners| corners.map(|corner| corner * scale).into()));
    Collider::mesh(Octree::new(&mesh).unwrap())
}

#[test]
fn a_scaled_mesh_gives_the_bits_of_one_built_at_that_scale() {
    let (mesh, mut random) = (heap(1), Random::new(1));
    let tree = Arc::new(Octree::new(&mesh).unwrap());
    for round in 0..12 {
        let scale = if round == 0 { Vec3::splat(0.37) } else { any_scale(&mut random) };
        let pose = if round % 2 == 0 { Pose::IDENTITY } else { random.pose(30.0) };
        let model = if round % 3 == 0 {
            Collider::closed_mesh(tree.clone())
        } else {
            Collider::mesh(tree.clone())
        };
        let (scaled, baked) =
            (scene_of(model.with_scale(scale), pose), scene_of(baked(&mesh, scale), pose));
        let within = baked.iter().next().unwrap().bounds();
        assert_eq!(scaled.iter().next().unwrap().bounds(), within);
        assert_same_answers(&scaled, &baked, within, &Filter::ALL, &mut random);
    }
}

#[test]
fn a_mirror_keeps_the_outside_in_front() {
    let cube = Collider::mesh(Octree::new(&block([-1.0; 3], [1.0; 3])).unwrap());
    for scale in [vec3(-2.0, 1.0, 1.0), vec3(-2.0, -1.0, 1.0), Vec3::splat(-2.0)] {
        let scene = scene_of(cube.clone().with_scale(scale), Vec3::ZERO);
        let hit = scene.cast_ray(Ray::new(vec3(5.0, 0.1, 0.2), Vec3::NEG_X), &Filter::ALL).unwrap();
        assert_eq!((hit.distance, hit.normal, hit.side), (3.0, Vec3::X, Side::Front));
    }
}

#[test]
fn an_instance_shares_its_tree_and_takes_under_a_kilobyte() {
    let (rock, mut random) = (Collider::mesh(Octree::new(&heap(2)).unwrap()), Random::new(2));
    let (mut scene, mut bytes) = (Scene::new(), 0);
    // At every count, because the worst is just after a list has grown.
    for count in 1..5000 {
        let (scale, pose) = (any_scale(&mut random), random.pose(400.0));
        let insert = || _ = scene.insert(rock.clone().with_scale(scale), pose).unwrap();
        bytes += allocation_counter::measure(insert).bytes_current;
        assert!(count < 20 || bytes < count * 1000, "{bytes} for {count}");
    }
    assert!(
        scene.iter().all(|it| Arc::ptr_eq(it.collider().octree().unwrap(), rock.octree().unwrap()))
    );
}

#[test]
fn a_scale_replaces_the_last_and_survives_new_triangles() {
    let tree = |reach: f32| Octree::new(&block([0.0; 3], [reach; 3])).unwrap();
    let cube = Collider::mesh(tree(1.0)).with_scale(Vec3::ZERO).with_scale(Vec3::splat(3.0));
    assert_eq!((cube.scale(), cube.bounds().max), (Vec3::splat(3.0), Vec3::splat(3.0)));
    assert_eq!(cube.clone().with_octree(tree(2.0)).bounds().max, Vec3::splat(6.0));
    assert_eq!(cube.with_scale(Vec3::ONE).bounds().max, Vec3::ONE);
}

#[test]
fn boxes_and_volumes_take_any_scale_and_spheres_an_even_one() {
    let mut random = Random::new(3);
    for round in 0..60 {
        let turn = if round % 3 == 0 { Pose::IDENTITY } else { random.pose(0.0) };
        let cuboid = OrientedBox::new(random.offset(1.0), vec3(1.0, 0.5, 2.0), turn.rotation);
        let scale = any_scale(&mut random);
        let scale = if round % 3 == 1 { scale.signum() * 1.7 } else { scale };
        let mut scene = scene_of(Collider::solid(cuboid).with_scale(scale), Vec3::ZERO);
        scene
            .insert(Collider::volume(VolumeKind::Water, cuboid).with_scale(scale), Vec3::ZERO)
            .unwrap();
        let (region, mut volumes) = (Region::from(cuboid), Vec::new());
        for point in (0..200).map(|_| random.offset(2.0)) {
            scene.volumes_at(point * scale, &Filter::ALL, &mut volumes);
            let found = (scene.overlaps(point * scale, &Filter::ALL), !volumes.is_empty());
            let is_inside = region.contains(point);
            assert!(found == (is_inside, is_inside) || region.depth_of(point).abs() < 1e-5);
        }
        let mut lines = 0;
        scene.draw_volumes(&mut |from: Vec3, _, _: LineKind| {
            lines += 1;
            assert!(region.depth_of(from / scale).abs() < 1e-4);
        });
        assert!(lines >= 12);
    }
    let ball = Collider::solid(Sphere::new(Vec3::X, 1.0)).with_scale(vec3(-2.0, 2.0, 2.0));
    assert_eq!(ball.bounds(), Aabb::from_center(Vec3::X * -2.0, Vec3::splat(2.0)));
}

#[test]
fn a_bad_scale_is_refused() {
    let cube = Collider::mesh(Octree::new(&block([0.0; 3], [1.0; 3])).unwrap());
    let mut scene = scene_of(cube.clone(), Vec3::ZERO);
    let id = scene.iter().next().unwrap().id();
    let bad = [0.0, -0.0, 1e-42, f32::NAN, f32::INFINITY]
        .map(|y| cube.clone().with_scale(vec3(1.0, y, 1.0)));
    let egg = Collider::solid(Sphere::new(Vec3::ZERO, 1.0)).with_scale(vec3(1.0, 2.0, 1.0));
    for collider in bad.into_iter().chain([egg]) {
        assert_eq!(scene.insert(collider.clone(), Vec3::ZERO), Err(SceneError::InvalidScale));
        assert_eq!(scene.replace(id, collider).err(), Some(SceneError::InvalidScale));
    }
    for huge in [1e6, f32::MAX] {
        assert_eq!(
            scene.insert(cube.clone().with_scale(Vec3::splat(huge)), Vec3::ZERO),
            Err(SceneError::OutOfRange)
        );
    }
    assert_eq!((scene.len(), scene.get(id).unwrap().collider().scale()), (1, Vec3::ONE));
}
