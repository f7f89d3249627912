//! Taking nodes out of a level in play.

use glam::{Vec3, vec3};
use octostep_level::{Level, Node};
use octostep_spatial::{Filter, OctreeOptions, Ray, Role};
use testbed::kit;

use crate::Loaded;

/// A row of blocks with these names, two metres apart and each with its index as its tag.
fn row(names: &[&str]) -> Loaded {
    let mut level = Level::default();
    for (index, name) in (0..).zip(names) {
        let (mut node, middle) = (Node::new(*name), Vec3::X * 2.0 * f32::from(index));
        node.triangles = kit::block(middle - 0.5, middle + 0.5);
        node.tags = vec![index; node.triangles.len()];
        level.nodes.push(node);
    }
    Loaded::new(level)
}

fn remove(loaded: &mut Loaded, gone: &[usize]) {
    let Loaded { colliders, scene, .. } = loaded;
    colliders.remove_nodes(scene, &OctreeOptions::default(), |node| gone.contains(&node)).unwrap();
}

/// The nodes that are still hit from above, each of which must be named rightly.
fn standing(Loaded { level, scene, colliders }: &Loaded) -> Vec<usize> {
    let is_hit = |&node: &usize| {
        let ray = Ray::new(vec3(2.0 * node as f32, 9.0, 0.1), Vec3::NEG_Y);
        let target = scene.cast_ray(ray, &Filter::ALL).map(|hit| hit.target);
        assert_eq!(target.map(|target| target.collider), colliders.of_node(node));
        target.is_some_and(|target| {
            assert_eq!((colliders.node_at(&target), target.tag), (Some(node), node as u16));
            true
        })
    };
    (0..level.nodes.len()).filter(is_hit).collect()
}

#[test]
fn the_nodes_that_shared_a_collider_stay_and_keep_their_names() {
    for name in ["Wall", "Rock-convex"] {
        let mut loaded = row(&[name; 5]);
        remove(&mut loaded, &[1]);
        assert_eq!(standing(&loaded), [0, 2, 3, 4]);
        remove(&mut loaded, &[0, 4]);
        assert_eq!(standing(&loaded), [2, 3]);
        remove(&mut loaded, &[2, 3]);
        assert_eq!((standing(&loaded), loaded.scene.len()), (vec![], 0));
        assert_eq!(loaded.colliders.ids().count(), 0);
    }
}

#[test]
fn a_node_with_a_collider_of_its_own_takes_only_that_away() {
    let mut loaded = row(&["Wall", "Crate-dynamic", "Door-dynamic", "Goal-trigger"]);
    remove(&mut loaded, &[1, 3]);
    assert_eq!((standing(&loaded), loaded.scene.len()), (vec![0, 2], 2));
}

#[test]
fn what_the_game_changed_in_a_collider_is_kept() {
    for name in ["Wall", "Rock-convex"] {
        let mut loaded = row(&[name; 2]);
        let (id, old) = (loaded.collider(name).id(), loaded.collider(name).collider().clone());
        loaded.scene.replace(id, old.one_way().with_surface_velocity(Vec3::X)).unwrap();
        remove(&mut loaded, &[1]);
        let new = loaded.collider(name).collider();
        assert_eq!((new.role(), new.surface_velocity), (Role::OneWay, Vec3::X));
    }
}

#[test]
fn bad_options_change_nothing() {
    let mut loaded = row(&["Wall", "Wall", "Crate-dynamic"]);
    let options = OctreeOptions::default().with_leaf_size(0);
    assert!(loaded.colliders.remove_nodes(&mut loaded.scene, &options, |node| node > 0).is_err());
    assert_eq!(standing(&loaded), [0, 1, 2]);
}
