//! Meshes that come late, change and go.

use bevy_asset::RenderAssetUsages;
use bevy_mesh::{Indices, PrimitiveTopology};

use crate::game::*;

fn slab(height: f32) -> Mesh {
    Cuboid::new(4.0, height * 2.0, 4.0).into()
}

#[test]
fn a_changed_asset_changes_every_instance_and_a_removed_one_takes_them_out() {
    let mut game = Game::new();
    let mesh = game.mesh(slab(1.0));
    for (x, shape) in [(0.0, Collider::Mesh), (10.0, Collider::MeshHull)] {
        game.add((shape, mesh.clone(), at(x, 0.0, 0.0)));
    }
    let tops = |game: &mut Game| {
        game.run(1);
        [0.0, 10.0].map(|x| game.top_at(x, 0.0))
    };
    assert_eq!(tops(&mut game), [Some(1.0); 2]);
    game.resource_mut::<Assets<Mesh>>().get_mut(&mesh).unwrap().translate_by(Vec3::Y);
    assert_eq!(tops(&mut game), [Some(2.0); 2]);
    game.resource_mut::<Assets<Mesh>>().remove(&mesh);
    assert_eq!(tops(&mut game), [None; 2]);
    game.resource_mut::<Assets<Mesh>>().insert(&mesh, slab(3.0)).unwrap();
    assert_eq!(tops(&mut game), [Some(3.0); 2]);
}

#[test]
fn another_handle_counts_whether_it_is_inserted_or_written_in_place() {
    let mut game = Game::new();
    let [low, middle, high] = [1.0, 2.0, 3.0].map(|height| game.mesh(slab(height)));
    let entity = game.add((Collider::Mesh, low));
    game.run(1);
    game.entity_mut(entity).insert(middle);
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), Some(2.0));
    *game.edit(entity) = high;
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), Some(3.0));
}

#[test]
fn a_character_waits_for_its_floor_but_one_that_has_a_floor_goes_on() {
    let mut game = Game::new();
    let late = game.resource::<Assets<Mesh>>().reserve_handle();
    game.add((Collider::Mesh, Mesh3d(late.clone())));
    game.add((Collider::cuboid(4.0, 2.0, 4.0), at(20.0, 0.0, 0.0)));
    let [waiting, other] = [0.0, 20.0].map(|x| game.walker(vec3(x, 3.0, 0.0), Vec3::ZERO));
    game.run(64);
    assert_eq!(game.feet(waiting), Vec3::Y * 3.0);
    assert_near(game.feet(other), vec3(20.0, 1.0 + SKIN, 0.0), 1e-3);
    game.resource_mut::<Assets<Mesh>>().insert(&late, slab(1.0)).unwrap();
    game.run(64);
    assert_near(game.feet(waiting), Vec3::Y * (1.0 + SKIN), 1e-3);
}

#[test]
fn lists_and_strips_collide_with_indices_or_without() {
    let [a, b, c, d] = [[0.0, 0.0, 0.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], [4.0, 0.0, 4.0_f32]];
    let mesh = |topology, positions: &[[f32; 3]]| {
        Mesh::new(topology, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec())
    };
    for square in [
        mesh(PrimitiveTopology::TriangleList, &[a, b, c, c, b, d]),
        mesh(PrimitiveTopology::TriangleList, &[a, b, c, d])
            .with_inserted_indices(Indices::U16(vec![0, 1, 2, 2, 1, 3])),
        mesh(PrimitiveTopology::TriangleStrip, &[a, b, c, d]),
        mesh(PrimitiveTopology::TriangleStrip, &[d, c, b, a])
            .with_inserted_indices(Indices::U32(vec![3, 2, 1, 0])),
    ] {
        let mut game = Game::new();
        let square = game.mesh(square);
        game.add((Collider::Mesh, square));
        game.run(1);
        let sides = [1.0, 3.0].map(|both| game.hit_below(both, both).map(|hit| hit.side));
        assert_eq!(sides, [Some(bevy_octostep::spatial::Side::Front); 2]);
    }
}

#[test]
fn a_mesh_that_only_the_renderer_keeps_is_read_before_it_is_taken() {
    let mut game = Game::new();
    let spawn = |mut meshes: ResMut<Assets<Mesh>>, mut commands: Commands| {
        commands.spawn((Collider::Mesh, Mesh3d(meshes.add(slab(1.0)))));
    };
    game.0.add_systems(Update, spawn.run_if(run_once));
    game.run(1);
    let id = game.resource::<Assets<Mesh>>().ids().next().unwrap();
    game.resource_mut::<Assets<Mesh>>().get_mut_untracked(id).unwrap().take_gpu_data().unwrap();
    game.run(2);
    assert_eq!(game.top_at(0.0, 0.0), Some(1.0));
}
