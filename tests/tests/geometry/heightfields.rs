use glam::{Vec2, Vec3, vec2, vec3};
use octostep_spatial::{
    Aabb, Collider, Filter, Heightfield, HeightfieldError as Error, Octree, OctreeOptions, Pose,
    Ray, SceneError, Side, Terrain, Triangle,
};
use testbed::random::Random;
use testbed::terrain::hills;
use tests::build::field;

use crate::{any_scale, assert_same_answers, scene_of};

/// The tag that stands for a hole in a mesh, so that its triangles keep their numbers.
const HOLE: u16 = 99;

/// The mesh of the same surface, as the docs describe it.
fn mesh_of(field: &Heightfield) -> Collider {
    let ([columns, rows], cell) = (field.size(), field.cell_size());
    let at = |x: usize, z: usize| {
        vec3(x as f32 * cell.x, field.height([x, z]).unwrap(), z as f32 * cell.y)
    };
    let (mut triangles, mut tags) = (Vec::new(), Vec::new());
    for (z, x) in (0..rows - 1).flat_map(|z| (0..columns - 1).map(move |x| (z, x))) {
        triangles.push(Triangle::new(at(x, z), at(x, z + 1), at(x + 1, z)));
        triangles.push(Triangle::new(at(x + 1, z + 1), at(x + 1, z), at(x, z + 1)));
        tags.extend(
            [if let Some(Terrain::Ground(tag)) = field.cell([x, z]) { tag } else { HOLE }; 2],
        );
    }
    Collider::mesh(Octree::with_options(&triangles, &tags, &OctreeOptions::default()).unwrap())
}

fn edit_at_random(field: &mut Heightfield, random: &mut Random) -> Result<(), Error> {
    let mut patch = |size: [usize; 2]| {
        let first = size.map(|count| random.below(count));
        (first, [0, 1].map(|axis| 1 + random.below((size[axis] - first[axis]).min(9))))
    };
    let (heights, cells) = (patch(field.size()), patch(field.size().map(|count| count - 1)));
    let (first, [columns, rows]) = heights;
    field.set_heights(
        first,
        &Vec::from_iter((0..columns * rows).map(|_| random.between(-4.0, 16.0))),
        columns,
    )?;
    let (first, [columns, rows]) = cells;
    let kinds = [Terrain::Hole, Terrain::Ground(0), Terrain::Ground(7), Terrain::Ground(60_000)];
    field.set_cells(
        first,
        &Vec::from_iter((0..columns * rows).map(|_| kinds[random.below(4)])),
        columns,
    )
}

#[test]
fn a_heightfield_gives_the_bits_of_its_mesh_at_any_size_and_after_any_edit() {
    let mut random = Random::new(1);
    for (round, size) in [[2, 2], [5, 5], [6, 3], [2, 300], [90, 2], [17, 9], [33, 34], [70, 130]]
        .into_iter()
        .enumerate()
    {
        let cell = vec2(random.between(0.3, 1.5), random.between(0.3, 1.5));
        let (pose, scale) = if round % 2 == 0 {
            (Pose::IDENTITY, Vec3::ONE)
        } else {
            (random.pose(50.0), any_scale(&mut random))
        };
        let mut scene =
            scene_of(Collider::heightfield(field(size, cell, hills)).with_scale(scale), pose);
        let id = scene.iter().next().unwrap().id();
        for _ in 0..3 {
            let placed = scene.get(id).unwrap();
            let mesh = scene_of(
                mesh_of(placed.collider().as_heightfield().unwrap()).with_scale(scale),
                pose,
            );
            assert_eq!(placed.bounds(), mesh.get(id).unwrap().bounds());
            let within = placed.bounds().expanded(0.5);
            assert_same_answers(
                &scene,
                &mesh,
                within,
                &Filter::ALL.without_tags(&[HOLE]),
                &mut random,
            );
            if size == [2, 2] {
                break;
            }
            scene.edit_heightfield(id, |field| edit_at_random(field, &mut random)).unwrap();
        }
    }
}

#[test]
fn no_ray_slips_between_cells_and_each_finds_the_height_there() {
    let field = field([40, 40], vec2(0.3, 0.7), hills);
    let scene = scene_of(Collider::heightfield(field.clone()), Vec3::ZERO);
    for (x, z) in
        (0..=78).flat_map(|x| (0..=78).map(move |z| (x as f32 * 0.5 * 0.3, z as f32 * 0.5 * 0.7)))
    {
        let hit = scene.cast_ray(Ray::new(vec3(x, 20.0, z), Vec3::NEG_Y), &Filter::ALL).unwrap();
        assert!(
            (hit.point.y - field.height_at(vec2(x, z)).unwrap()).abs() < 1e-5
                && hit.side == Side::Front
        );
    }
    for outside in [vec2(-0.01, 1.0), vec2(1.0, 28.0), Vec2::NAN] {
        assert_eq!(field.height_at(outside), None);
    }
}

#[test]
fn cells_have_their_own_tags_or_the_colliders_and_holes_have_nothing() {
    let mut field = field([4, 2], Vec2::ONE, |_, _| 0.0);
    field.set_cells([1, 0], &[Terrain::Ground(5), Terrain::Hole], 2).unwrap();
    let scene = scene_of(Collider::heightfield(field).with_tag(2), Vec3::ZERO);
    let found = [0.2, 1.9, 2.5].map(|x| {
        let hit = scene.cast_ray(Ray::new(vec3(x, 1.0, 0.5), Vec3::NEG_Y), &Filter::ALL)?;
        Some((hit.target.tag, hit.target.triangle?))
    });
    assert_eq!(found, [Some((2, 0)), Some((5, 3)), None]);
}

#[test]
fn a_triangle_takes_under_three_bytes_and_an_edit_copies_only_its_rows() {
    for side in [128, 1024] {
        let (heights, mut kept) = (vec![1.0; side * side], None);
        let cells = Vec::from_iter(
            (0..(side - 1) * (side - 1)).map(|index| Terrain::Ground(index as u16 % 200)),
        );
        let memory = allocation_counter::measure(|| {
            let field = kept.insert(Heightfield::new(&heights, side, Vec2::ONE).unwrap());
            if side > 128 {
                field.set_cells([0, 0], &cells, side - 1).unwrap();
            }
        });
        assert!(
            memory.bytes_current as usize <= 3 * 2 * cells.len(),
            "{side}: {}",
            memory.bytes_current
        );
        let mut scene = scene_of(Collider::heightfield(kept.unwrap()), Vec3::ZERO);
        let (id, earlier) = (scene.iter().next().unwrap().id(), scene.clone());
        let edit = allocation_counter::measure(|| {
            scene.edit_heightfield(id, |field| field.set_heights([9, 9], &[3.0; 4], 2)).unwrap();
        });
        assert!(edit.bytes_total < 100 * side as u64, "{side}: {}", edit.bytes_total);
        let top =
            |scene: &octostep_spatial::Scene| scene.get(id).unwrap().collider().bounds().max.y;
        assert_eq!((top(&earlier), top(&scene)), (1.0, 3.0));
    }
}

#[test]
fn bad_heights_and_cells_are_refused() {
    let error =
        |heights: &[f32], columns, cell| Heightfield::new(heights, columns, cell).unwrap_err();
    assert_eq!(error(&[0.0; 7], 3, Vec2::ONE), Error::Ragged { values: 7, columns: 3 });
    assert_eq!(error(&[0.0; 4], 0, Vec2::ONE), Error::Ragged { values: 4, columns: 0 });
    for (count, columns) in [(0, 2), (4, 1), (4, 4)] {
        assert_eq!(error(&vec![0.0; count], columns, Vec2::ONE), Error::TooSmall);
    }
    for bad in [f32::NAN, f32::NEG_INFINITY] {
        assert_eq!(error(&[0.0, 0.0, bad, 0.0], 2, Vec2::ONE), Error::NotFinite { index: 2 });
    }
    assert_eq!(error(&[0.0, -2e5, 0.0, 0.0], 2, Vec2::ONE), Error::OutOfRange { index: 1 });
    for side in [0.0, -1.0, f32::NAN, f32::INFINITY, 2e5] {
        assert_eq!(error(&[0.0; 4], 2, vec2(1.0, side)), Error::InvalidCell);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut scene =
        scene_of(Collider::heightfield(field([30, 30], Vec2::ONE, |_, _| 0.0)), Vec3::Y * 9e4);
    let id = scene.iter().next().unwrap().id();
    let mut refusal = |edit: &dyn Fn(&mut Heightfield) -> Result<(), Error>| {
        let both = |field: &mut Heightfield| {
            field.set_heights([0, 0], &[1.0], 1).and_then(|()| edit(field))
        };
        scene.edit_heightfield(id, both).unwrap_err()
    };
    let many = Vec::from_iter((0..290).map(Terrain::Ground));
    assert_eq!(refusal(&|it| it.set_heights([29, 0], &[0.0; 2], 2)), Error::PatchOutside.into());
    assert_eq!(
        refusal(&|it| it.set_heights([0, usize::MAX], &[0.0], 1)),
        Error::PatchOutside.into()
    );
    assert_eq!(
        refusal(&|it| it.set_heights([0, 0], &[f32::NAN], 1)),
        Error::NotFinite { index: 0 }.into()
    );
    assert_eq!(
        refusal(&|it| it.set_cells([29, 0], &[Terrain::Hole], 1)),
        Error::PatchOutside.into()
    );
    assert_eq!(refusal(&|it| it.set_cells([0, 0], &many, 29)), Error::TooManyTags.into());
    assert_eq!(refusal(&|it| it.set_heights([0, 0], &[9e4], 1)), SceneError::OutOfRange);
    assert_eq!(scene.get(id).unwrap().collider().bounds().max.y, 0.0);
    let other =
        scene.insert(Collider::solid(Aabb::new(Vec3::ZERO, Vec3::ONE)), Vec3::ZERO).unwrap();
    assert_eq!(
        scene.edit_heightfield(other, |_| Ok(())).err(),
        Some(SceneError::NotAHeightfield(other))
    );
}
