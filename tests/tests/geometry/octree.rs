//! The SIMD search of a tree, on every instruction set, against scalar tests of every triangle.

use glam::{Vec3, vec2, vec3};
use octostep_shapes::{cast, cast_ray, closest_point, contact};
use octostep_spatial::{
    Aabb, BuildError, Capsule, Cast, Face, Hit, Octree, OctreeOptions, Ray, SimdTier, Sphere,
    Triangle,
};
use testbed::kit::{self, Mesh};
use testbed::random::Random;

use crate::any_probe;

fn brute_force(mesh: &[Triangle], test: impl Fn(Triangle) -> Option<Hit>) -> Vec<Hit<u32>> {
    let mut hits: Vec<_> = mesh
        .iter()
        .zip(0..)
        .filter_map(|(triangle, index)| Some(test(*triangle)?.with_target(index)))
        .collect();
    hits.sort_by(|a, b| (a.distance, -a.depth).partial_cmp(&(b.distance, -b.depth)).unwrap());
    hits
}

#[track_caller]
fn assert_first(found: Option<Hit<Face>>, all: &[Hit<u32>]) {
    assert_eq!(found.map(|hit| hit.distance), all.first().map(|hit| hit.distance));
    if let Some(found) = found {
        let named = all.iter().find(|hit| hit.target == found.target.index).unwrap();
        assert!(named.distance - found.distance < 2e-5);
        assert_eq!((found.point, found.normal), (named.point, named.normal));
        assert_eq!(found.depth, all[0].depth);
    }
}

fn check_queries(
    mesh: &[Triangle],
    trees: &[Octree],
    mut place: impl FnMut(&mut Random) -> Vec3,
    count: usize,
) {
    let mut random = Random::new(11);
    let mut hits = Vec::new();
    let mut found = [0; 3];
    let indexed = |hits: &[Hit<Face>]| {
        hits.iter().map(|hit| hit.with_target(hit.target.index)).collect::<Vec<_>>()
    };
    for round in 0..count {
        let (from, kind) = (place(&mut random), round % 8);
        let probe = any_probe([0, 0, 0, 1, 1, 3, 3, 2][kind], from, &mut random);
        let way = if round % 3 == 0 {
            Vec3::AXES[random.below(3)] * random.between(-1.0, 1.0)
        } else {
            random.direction()
        };
        let ray = Ray::new(from, way);
        let sweep = Cast::new(probe, way * [0.1, 3.0, 40.0][random.below(3)]);
        let on_ray = brute_force(mesh, |triangle| cast_ray(ray, triangle));
        let touched = brute_force(mesh, |triangle| contact(probe, triangle));
        let swept = brute_force(mesh, |triangle| cast(sweep, triangle));
        let near = brute_force(mesh, |triangle| closest_point(from, triangle));
        let bounds = Aabb::from_center(from, random.offset(2.0).abs().round());
        let in_box: Vec<_> = (0..mesh.len() as u32)
            .filter(|&index| mesh[index as usize].bounds().overlaps(&bounds))
            .collect();
        for tree in trees {
            tree.cast_ray_all(ray, &mut hits);
            assert_eq!(indexed(&hits), on_ray);
            tree.contacts(probe, &mut hits);
            assert_eq!(indexed(&hits), touched);
            assert_eq!(
                (tree.blocks_ray(ray), tree.overlaps(probe)),
                (!on_ray.is_empty(), !touched.is_empty())
            );
            assert_first(tree.cast_ray(ray), &on_ray);
            assert_first(tree.deepest_contact(probe), &touched);
            assert_first(tree.cast(sweep), &swept);
            assert_first(tree.closest_point(from, f32::INFINITY), &near);
            assert_eq!(tree.closest_point(from, 0.5).is_some(), near[0].distance <= 0.5);
            let mut listed = Vec::new();
            tree.for_each_near(bounds, |face, _| listed.push(face.index));
            listed.sort_unstable();
            assert_eq!(listed, in_box);
        }
        [&on_ray, &touched, &swept]
            .iter()
            .zip(&mut found)
            .for_each(|(hits, count)| *count += usize::from(!hits.is_empty()));
    }
    assert!(found.iter().all(|&hits| hits > count / 20), "{found:?}");
}

fn trees(mesh: &[Triangle]) -> Vec<Octree> {
    let default = OctreeOptions::default();
    let by_tier = SimdTier::available().into_iter().map(|simd| default.with_simd(simd));
    let options =
        by_tier.chain([default.with_leaf_size(1), default.with_leaf_size(50).with_max_depth(1)]);
    options.map(|options| Octree::with_options(mesh, &[], &options).unwrap()).collect()
}

#[test]
fn every_query_equals_brute_force_near_and_far() {
    for offset in [Vec3::ZERO, vec3(9000.0, -300.0, 4000.0)] {
        let mesh = kit::placed(
            [testbed::terrain::heap(1), vec![Triangle::from([Vec3::ONE; 3])]].concat(),
            offset,
        );
        check_queries(
            &mesh,
            &trees(&mesh),
            |random| offset + random.offset(14.0) * vec3(1.0, 0.2, 1.0),
            1200,
        );
    }
}

#[test]
fn walls_on_the_borders_of_cells_are_found_once_each() {
    let borders =
        [-4.0_f32, 0.0, 2.0, 4.0].into_iter().flat_map(|at| [at.next_down(), at, at.next_up()]);
    let mesh: Mesh = borders
        .flat_map(|at| {
            [
                kit::wall(vec2(at, -4.0), vec2(at, 4.0), 4.0),
                kit::wall(vec2(-4.0, at), vec2(4.0, at), 4.0),
            ]
        })
        .flatten()
        .collect();
    let tree =
        Octree::with_options(&mesh, &[], &OctreeOptions::default().with_leaf_size(2)).unwrap();
    // Five kinds of query each time.
    check_queries(&mesh, &[tree], |random| (random.offset(5.0) * 2.0).round() / 2.0, 20_000);
}

#[test]
fn huge_fanned_and_repeated_triangles_keep_the_tree_shallow_and_small() {
    let mut random = Random::new(1);
    let mut mesh = kit::heightfield(317, 1.0, |_, _| 0.0);
    mesh.extend((0..20).map(|_| random.triangle(Vec3::ZERO, 160.0)));
    mesh.extend(kit::cylinder(3.0, 1.0, 2.0, 64));
    mesh.extend([mesh[0]; 100]);
    let tree = Octree::new(&mesh).unwrap();
    let stats = tree.stats();
    assert!(stats.depth <= 10, "{stats:?}");
    assert!(stats.bytes < 30 * mesh.len(), "{stats:?}");
    assert_eq!(
        (tree.cells().map(|cell| cell.triangles).sum::<usize>(), tree.cells().count()),
        (mesh.len(), stats.nodes)
    );
    let alone = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap()
        .install(|| Octree::new(&mesh).unwrap());
    assert!(alone.cells().eq(tree.cells()));
    assert!(alone.triangles().eq(tree.triangles()));
    check_queries(
        &mesh,
        &[tree],
        |random| random.offset(150.0).with_y(random.between(-1.0, 1.0)),
        24,
    );
}

#[test]
fn a_welded_mesh_takes_at_most_30_bytes_a_triangle_with_its_tags() {
    let mut random = Random::new(3);
    let mut mesh = testbed::terrain::terrain(20_000);
    for _ in 0..40 {
        mesh.extend(kit::placed(kit::cylinder(2.0, 0.0, 3.0, 24), random.pose(40.0)));
    }
    let tags: Vec<_> = mesh.iter().map(|_| random.below(5) as u16).collect();
    let stats = Octree::with_options(&mesh, &tags, &OctreeOptions::default()).unwrap().stats();
    assert!(stats.bytes <= 30 * mesh.len(), "{stats:?} for {} triangles", mesh.len());
}

#[test]
fn a_tree_gives_back_every_bit_of_its_triangles_and_their_tags() {
    let mut random = Random::new(4);
    let mut mesh = kit::heightfield(30, 1.0, |_, _| 0.0);
    mesh.extend((0..2000).map(|_| random.triangle(Vec3::ZERO, 9.0)));
    // Corners that are equal, or nearly, but not the same bits.
    let near_zero = [0.0, -0.0, f32::from_bits(1), f32::MIN_POSITIVE];
    let mut corner = || Vec3::from_array([(); 3].map(|()| near_zero[random.below(4)]));
    mesh.extend((0..300).map(|_| Triangle::new(corner(), corner(), corner())));
    let bits = |triangle: Triangle| triangle.corners().map(|at| at.to_array().map(f32::to_bits));
    let default = OctreeOptions::default();
    let options = [
        default,
        default.with_leaf_size(1),
        default.with_leaf_size(u32::MAX),
        default.with_max_depth(2),
    ];
    for mesh in [0, 1, 8, 9, 65, mesh.len()].map(|len| &mesh[..len]) {
        let tags: Vec<_> = (0..mesh.len()).map(|index| index as u16 % 7).collect();
        let given = mesh.iter().zip(&tags).zip(0..);
        let given: Vec<_> = given.map(|((&it, &tag), index)| (index, tag, bits(it))).collect();
        for options in options {
            let tree = Octree::with_options(mesh, &tags, &options).unwrap();
            let mut kept =
                Vec::from_iter(tree.triangles().map(|(face, it)| (face.index, face.tag, bits(it))));
            kept.sort_unstable();
            assert_eq!(kept, given);
            assert!(tree.stats().depth <= options.max_depth);
        }
    }
}

/// The `f32` filters are likeliest to lose a hit that only just happens, on a triangle of a poor shape.
#[test]
fn hits_that_only_just_happen_are_found_at_every_size_and_on_slivers() {
    let mut random = Random::new(6);
    let mut found = [0; 3];
    for _ in 0..40_000 {
        let place = random.offset(1.0) * [0.0, 30.0, 9000.0][random.below(3)];
        let size = [1e-5, 0.02, 1.0, 500.0][random.below(4)];
        let Triangle { a, b, c } = random.triangle(place, size);
        let on_edge = a.lerp(b, [0.0, 0.4, 1.0][random.below(3)]);
        let triangle =
            Triangle::new(a, b, on_edge.lerp(c, [1.0, 1.0, 3e-3, 1e-6, 0.0][random.below(5)]));
        let aim = [a, on_edge, on_edge.lerp(triangle.c, 0.5)][random.below(3)];
        let from = aim + random.direction() * [0.0, 1e-3, 0.4, 70.0][random.below(4)];
        let axis = [Vec3::ZERO, Vec3::Y, random.direction(), b - a][random.below(4)];
        let gap = closest_point(Capsule::new(from, from + axis, 0.0), triangle).unwrap().distance;
        let capsule = Capsule::new(from, from + axis, gap.next_up());
        let mut ray = Ray::new(from, if from == aim { random.direction() } else { aim - from });
        ray.max_distance = cast_ray(ray, triangle).map_or(1.0, |hit| hit.distance.next_up());
        let sweep = Cast::new(Capsule::new(from, from + axis, gap * 0.3), aim - from);
        let expected = [contact(capsule, triangle), cast_ray(ray, triangle), cast(sweep, triangle)];
        for simd in SimdTier::available() {
            // Several leaves, so that a cast culls cells by their planes too.
            let options = OctreeOptions::default().with_simd(simd).with_leaf_size(1);
            let tree = Octree::with_options(&[triangle; 4], &[], &options).unwrap();
            let hits = [tree.deepest_contact(capsule), tree.cast_ray(ray), tree.cast(sweep)];
            assert_eq!(
                hits.map(|hit| hit.map(|hit| hit.with_target(()))),
                expected,
                "{triangle:?} {capsule:?} {ray:?}"
            );
        }
        found
            .iter_mut()
            .zip(expected)
            .for_each(|(count, hit)| *count += usize::from(hit.is_some()));
    }
    assert!(found.iter().all(|&hits| hits > 5000), "{found:?}");
}

#[test]
fn no_ray_escapes_a_closed_mesh_through_an_edge_or_a_corner() {
    let mut random = Random::new(5);
    for reach in [0.0, 100.0, 5000.0] {
        let pose = random.pose(reach);
        let mesh = kit::placed(kit::cylinder(3.0, -2.0, 2.0, 37), pose);
        let tree = Octree::new(&mesh).unwrap();
        for Triangle { a, b, .. } in mesh.iter().flat_map(|triangle| [*triangle; 40]) {
            let from = pose.transform_point(random.offset(1.0));
            let aim = a.lerp(b, [0.0, 0.5, 0.3][random.below(3)]);
            assert!(tree.blocks_ray(Ray::new(from, aim - from)));
            assert!(tree.cast_ray(Ray::new(from, aim - from)).is_some());
        }
    }
}

#[test]
fn bad_meshes_are_refused_and_an_empty_tree_has_no_hits() {
    let with = |corner| {
        Octree::new(&[Triangle::from([Vec3::ZERO; 3]), Triangle::from([corner; 3])]).unwrap_err()
    };
    assert_eq!(with(Vec3::NAN), BuildError::NotFinite { triangle: 1 });
    assert!(with(Vec3::X * 1e7).to_string().contains("recentre or rescale"));
    assert_eq!(
        Octree::from_indexed(&[Vec3::ZERO], &[[0, 0, 3]]).unwrap_err(),
        BuildError::BadIndex { triangle: 0, index: 3, vertices: 1 }
    );
    assert!(Octree::with_options(&[], &[], &OctreeOptions::default().with_leaf_size(0)).is_err());
    assert!(Octree::with_options(&[], &[1], &OctreeOptions::default()).is_err());
    let empty = Octree::new(&[]).unwrap();
    assert!(empty.cast_ray(Ray::new(Vec3::ZERO, Vec3::ONE)).is_none());
    assert!(empty.closest_point(Vec3::ZERO, f32::INFINITY).is_none());
    assert!(!empty.overlaps(Sphere::new(Vec3::ZERO, 1e30)));
    assert!(empty.cells().next().is_none());
}

#[test]
fn queries_allocate_nothing() {
    let tree = Octree::new(&testbed::terrain::heap(2)).unwrap();
    let mut hits = Vec::with_capacity(999);
    let capsule = Capsule::new(Vec3::ZERO, Vec3::Y, 3.0);
    let ray = Ray::new(Vec3::Y, Vec3::X);
    let allocations = allocation_counter::measure(|| {
        tree.contacts(capsule, &mut hits);
        tree.cast_ray_all(ray, &mut hits);
        assert!(
            tree.cast(Cast::new(capsule, Vec3::X))
                .and(tree.cast_ray(ray))
                .and(tree.closest_point(capsule, 9.0))
                .is_some()
        );
    });
    assert_eq!(allocations.count_total, 0);
}
