//! Shapes, scale, and changes to the hierarchy.

use std::sync::Arc;

use bevy_ecs::entity_disabling::Disabled;
use bevy_octostep::spatial::{self, Heightfield, Role};

use crate::game::*;

#[test]
fn each_shape_is_solid_at_its_scale() {
    let mut game = Game::new();
    let cube = game.mesh(Cuboid::from_length(2.0));
    let field = Heightfield::new(&[1.0; 4], 2, bevy_math::Vec2::ONE).unwrap();
    let shapes = [
        Collider::Mesh,
        Collider::ClosedMesh,
        Collider::MeshHull,
        Collider::Hull(vec![Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_ONE]),
        Collider::cuboid(1.0, 2.0, 1.0),
        Collider::sphere(1.0),
        Collider::capsule(0.25, 1.5),
        Collider::Custom(spatial::Collider::heightfield(field)),
    ];
    for (x, shape) in (0..).map(|index| index as f32 * 10.0).zip(shapes) {
        let entity =
            game.add((shape.clone(), cube.clone(), at(x, 1.0, 0.0).with_scale(Vec3::splat(3.0))));
        game.run(1);
        assert_eq!(game.top_at(x, 0.0), Some(4.0), "{shape:?}");
        assert_eq!(game.hit_below(x, 0.0).unwrap().target.entity, entity);
    }
}

#[test]
fn instances_share_one_tree_at_any_scale() {
    let mut game = Game::new();
    let rock = game.mesh(Cuboid::from_length(2.0));
    let scales = [Vec3::ONE, vec3(1.0, 3.0, 2.0), vec3(-1.0, 0.5, 1.0)];
    let rocks = scales.map(|scale| {
        game.add((Collider::Mesh, rock.clone(), at(scale.y * 20.0, 0.0, 0.0).with_scale(scale)))
    });
    game.run(1);
    let trees = rocks.map(|rock| game.placed(rock).collider().octree().unwrap().clone());
    assert!(trees.iter().all(|tree| Arc::ptr_eq(tree, &trees[0])));
    assert_eq!([20.0, 60.0, 10.0].map(|x| game.top_at(x, 0.0)), [1.0, 3.0, 0.5].map(Some));
}

#[test]
fn a_sheared_or_mirrored_collider_is_where_it_is_drawn_with_its_fronts_outward() {
    for shape in [Collider::Mesh, Collider::MeshHull, Collider::cuboid(2.0, 2.0, 2.0)] {
        for scale in [vec3(3.0, 1.0, 1.0), vec3(-3.0, 1.0, 1.0), vec3(1.0, -1.0, 1.0)] {
            let mut game = Game::new();
            let (cube, parent) = (
                game.mesh(Cuboid::from_length(2.0)),
                game.add(at(0.0, 5.0, 0.0).with_scale(scale)),
            );
            let child = game.add((
                shape.clone(),
                cube,
                Transform::from_rotation(turn(Vec3::Z, 30.0)),
                ChildOf(parent),
            ));
            game.run(1);
            let on_top =
                game.read::<GlobalTransform>(child).transform_point(vec3(0.5, scale.y, 0.2));
            let hit = game.hit_below(on_top.x, on_top.z).unwrap();
            assert_near(hit.point, on_top, 1e-4);
            assert_eq!(hit.side, spatial::Side::Front, "{shape:?} at {scale}");
        }
    }
}

#[test]
fn a_mesh_in_millimetres_is_in_range_once_it_is_scaled() {
    let mut game = Game::new();
    let site = game.mesh(Cuboid::new(400_000.0, 2000.0, 400_000.0));
    game.add((Collider::Mesh, site, Transform::from_scale(Vec3::splat(0.001))));
    game.run(1);
    assert_eq!(game.top_at(199.0, 0.0), Some(1.0));
}

#[test]
fn a_parents_scale_counts_in_the_same_tick_and_zero_hides() {
    let mut game = Game::new();
    let parent = game.add(Transform::IDENTITY);
    game.add((Collider::cuboid(2.0, 2.0, 2.0), ChildOf(parent)));
    for (scale, top) in [(1.0, Some(1.0)), (2.0, Some(2.0)), (0.0, None), (0.5, Some(0.5))] {
        game.edit::<Transform>(parent).scale = Vec3::splat(scale);
        game.run(1);
        assert_eq!(game.top_at(0.0, 0.0), top);
    }
    assert_eq!(game.heard::<bevy_octostep::Fault>(), []);
}

#[test]
fn a_despawned_collider_is_gone_at_once_with_its_children() {
    let mut game = Game::new();
    let bridge = game.add((
        Transform::IDENTITY,
        children![Collider::cuboid(4.0, 1.0, 4.0), Collider::sphere(0.1)],
    ));
    let walker = game.walker(vec3(1.0, 0.5, 0.0), Vec3::ZERO);
    game.run(5);
    assert_eq!(
        (game.scene().len(), game.read::<CharacterState>(walker).status()),
        (3, Status::Grounded)
    );
    game.entity_mut(bridge).despawn_children();
    assert_eq!(game.scene().len(), 1);
    game.run(30);
    assert!(game.feet(walker).y < -2.0);
    game.despawn(walker);
    assert!(game.scene().is_empty());
}

#[test]
fn removing_or_disabling_takes_a_collider_out_until_it_is_undone() {
    fn check<B: Bundle + Default>() {
        let mut game = Game::new();
        let block = game.add(Collider::cuboid(2.0, 2.0, 2.0));
        game.run(1);
        game.entity_mut(block).insert(B::default());
        game.run(1);
        assert_eq!(game.top_at(0.0, 0.0), None);
        game.edit::<Transform>(block).translation.y = 3.0;
        game.run(1);
        game.entity_mut(block).remove::<B>();
        game.run(1);
        assert_eq!(game.top_at(0.0, 0.0), Some(4.0));
        game.entity_mut(block).remove::<Collider>();
        game.run(1);
        assert!(game.scene().is_empty());
    }
    check::<ColliderDisabled>();
    check::<Disabled>();
}

#[test]
fn a_collider_follows_its_new_parent_and_not_its_old_one() {
    let mut game = Game::new();
    let [old, new] = [0.0, 10.0].map(|x| game.add((Collider::sphere(0.1), at(x, -5.0, 3.0))));
    let block = game.add((Collider::cuboid(2.0, 2.0, 2.0), at(0.0, 5.0, -3.0), ChildOf(old)));
    game.each_tick(old, |old| old.translation.y -= 1.0);
    game.run(2);
    assert_eq!(game.top_at(0.0, 0.0), Some(-1.0));

    game.entity_mut(block).insert(ChildOf(new));
    game.run(3);
    assert_eq!([game.top_at(0.0, 0.0), game.top_at(10.0, 0.0)], [None, Some(1.0)]);
    game.edit::<Transform>(new).translation.y += 2.0;
    game.run(1);
    assert_eq!(game.top_at(10.0, 0.0), Some(3.0));

    game.entity_mut(block).remove::<ChildOf>();
    game.edit::<Transform>(new).translation.y += 2.0;
    game.run(1);
    assert_eq!([game.top_at(10.0, 0.0), game.top_at(0.0, -3.0)], [None, Some(6.0)]);
}

#[test]
fn components_change_a_collider_under_its_own_id() {
    let mut game = Game::new();
    let belt = game.add(Collider::cuboid(40.0, 1.0, 4.0));
    let walker = game.walker(Vec3::Y * 0.5, Vec3::ZERO);
    game.run(2);
    let id = game.placed(belt).id();
    game.entity_mut(belt).insert((
        Conveyor(Vec3::X * 2.0),
        SurfaceTag(7),
        CollisionLayers(Layers(4)),
        OneWay,
    ));
    game.run(64);
    assert_near(game.feet(walker), vec3(2.0, 0.5 + SKIN, 0.0), 0.05);
    let collider = game.placed(belt).collider();
    assert_eq!((game.placed(belt).id(), collider.tag, collider.layers), (id, 7, Layers(4)));
    assert_eq!(collider.role(), Role::OneWay);
}
