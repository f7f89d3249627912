use std::collections::BTreeSet;

use glam::Vec3;
use octostep_shapes::{cast_ray, closest_point};
use octostep_spatial::{Aabb, DynamicError, DynamicOctree, Handle, Ray, SimdTier, Sphere};
use testbed::random::Random;

fn any_box(random: &mut Random) -> Aabb {
    let reach = [0.0, 3.0, 30.0, 30.0, 3000.0][random.below(5)];
    let size = [0.0, 0.2, 2.0, 2.0, 50.0][random.below(5)];
    Aabb::from_center(random.offset(reach), random.offset(size).abs())
}

fn check(tree: &DynamicOctree<usize>, boxes: &[(Handle, Aabb)], random: &mut Random) {
    let expect = |mut found: Vec<Handle>, test: &dyn Fn(Aabb) -> bool| {
        found.sort_unstable();
        assert_eq!(
            found,
            Vec::from_iter(
                boxes
                    .iter()
                    .filter(|(_, bounds)| test(*bounds))
                    .map(|(handle, _)| *handle)
                    .collect::<BTreeSet<_>>()
            )
        );
    };
    let bounds = any_box(random);
    let sphere = Sphere::new(random.offset(20.0), random.between(0.0, 9.0));
    let ray = Ray::new(random.offset(20.0), random.direction()).with_max_distance(60.0);
    let [mut in_box, mut in_sphere, mut on_ray] = [(); 3].map(|()| Vec::new());
    tree.for_each_in_box(bounds, |handle, _| in_box.push(handle));
    tree.for_each_in_sphere(sphere, |handle, _| in_sphere.push(handle));
    tree.for_each_on_ray(ray, |handle, _, distance| {
        assert!(
            (cast_ray(ray, tree.bounds(handle).unwrap()).unwrap().distance - distance).abs() < 1e-2
        );
        on_ray.push(handle);
    });
    expect(in_box, &|other| other.overlaps(&bounds));
    expect(in_sphere, &|other| closest_point(sphere, other).unwrap().distance == 0.0);
    expect(on_ray, &|other| cast_ray(ray, other).is_some());
}

#[test]
fn it_equals_brute_force_under_random_edits() {
    for (simd, seed) in SimdTier::available().into_iter().zip(1..) {
        let mut tree = DynamicOctree::with_simd(simd);
        let mut boxes = Vec::<(Handle, Aabb)>::new();
        let mut random = Random::new(seed);
        for edit in 0..30_000 {
            // It swells and shrinks, so that cells both split and merge.
            let inserts = if edit / 3000 % 2 == 0 { 4 } else { 1 };
            let index = random.below(boxes.len().max(1));
            match random.below(10) {
                roll if roll < inserts || boxes.is_empty() => {
                    let bounds = any_box(&mut random);
                    boxes.push((tree.insert(bounds, edit).unwrap(), bounds));
                }
                ..5 => _ = tree.remove(boxes.swap_remove(index).0).unwrap(),
                roll => {
                    boxes[index].1 = if roll == 5 {
                        any_box(&mut random)
                    } else {
                        boxes[index].1.translated(random.offset(0.5))
                    };
                    tree.set_bounds(boxes[index].0, boxes[index].1).unwrap();
                }
            }
            if edit % 40 == 0 {
                check(&tree, &boxes, &mut random);
            }
            if edit % 2999 == 0 {
                let mut pairs = 0;
                tree.for_each_pair(|_, _| pairs += 1);
                let later = |index: usize| {
                    boxes[index + 1..]
                        .iter()
                        .filter(|other| other.1.overlaps(&boxes[index].1))
                        .count()
                };
                assert_eq!((pairs, tree.len()), ((0..boxes.len()).map(later).sum(), boxes.len()));
            }
        }
    }
}

#[test]
fn a_heap_of_like_boxes_equals_brute_force_as_it_opens_out() {
    let (mut tree, mut random) = (DynamicOctree::new(), Random::new(1));
    let start = Aabb::from_center(Vec3::splat(0.3), Vec3::ONE);
    let mut boxes =
        Vec::from_iter((0..1000).map(|index| (tree.insert(start, index).unwrap(), start)));
    for stride in std::iter::successors(Some(1e-4), |stride| Some(stride * 1.2)).take(60) {
        for (handle, bounds) in &mut boxes {
            *bounds = bounds.translated(random.offset(stride));
            tree.set_bounds(*handle, *bounds).unwrap();
        }
        (0..10).for_each(|_| check(&tree, &boxes, &mut random));
    }
}

#[test]
fn stale_handles_and_bad_boxes_change_nothing() {
    let mut tree = DynamicOctree::new();
    let unit = Aabb::new(Vec3::ZERO, Vec3::ONE);
    let old = tree.insert(unit, 'a').unwrap();
    tree.remove(old).unwrap();
    let new = tree.insert(unit, 'b').unwrap();
    assert_eq!(
        (tree.remove(old), tree.set_bounds(old, unit)),
        (Err(DynamicError::StaleHandle), Err(DynamicError::StaleHandle))
    );
    for bad in [Aabb::EMPTY, unit.translated(Vec3::NAN), unit.expanded(1e30)] {
        assert_eq!(tree.set_bounds(new, bad), Err(DynamicError::InvalidBounds));
    }
    assert_eq!((tree.get(old), tree.get(new), tree.bounds(new)), (None, Some(&'b'), Some(unit)));
}

#[test]
fn boxes_at_one_point_and_at_the_ends_of_the_range_keep_it_shallow() {
    let mut tree = DynamicOctree::new();
    for place in (0..24).map(|power| Vec3::splat((-2_i32).pow(power) as f32)).chain([Vec3::ZERO]) {
        (0..2000).for_each(|_| _ = tree.insert(Aabb::new(place, place), ()).unwrap());
    }
    let mut found = 0;
    tree.for_each_in_box(Aabb::new(Vec3::MIN, Vec3::MAX), |_, ()| found += 1);
    assert_eq!(found, 50_000);
}

#[test]
fn each_overlapping_pair_is_listed_once_among_small_large_and_heaped_boxes() {
    let mut random = testbed::random::Random::new(5);
    let mut next_box = |index: usize| match index % 10 {
        0 => Aabb::from_center(random.offset(0.01), Vec3::splat(0.5)),
        1 => Aabb::from_center(random.offset(20.0), random.offset(8.0).abs()),
        _ => Aabb::from_center(random.offset(20.0), random.offset(1.0).abs()),
    };
    let mut tree = DynamicOctree::new();
    let handles = Vec::from_iter((0..2000).map(|index| tree.insert(next_box(index), ()).unwrap()));
    handles[..900].iter().for_each(|&handle| tree.remove(handle).unwrap());
    let handles = &handles[900..];
    for (index, &handle) in handles.iter().enumerate().step_by(3) {
        tree.set_bounds(handle, next_box(index)).unwrap();
    }
    let mut found = Vec::new();
    tree.for_each_pair(|(a, ()), (b, ())| found.push((a, b)));
    found.sort_unstable();
    let all = handles.iter().flat_map(|&a| handles.iter().map(move |&b| (a, b)));
    let overlap = |a, b| tree.bounds(a).unwrap().overlaps(&tree.bounds(b).unwrap());
    assert!(found.len() > 5000 && all.filter(|&(a, b)| a < b && overlap(a, b)).eq(found));
}
