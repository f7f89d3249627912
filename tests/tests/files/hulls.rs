//! The marks `-convex` and `-convcol`.

use glam::vec3;
use octostep_level::{Form, Kind, Level, Node, Property};
use octostep_spatial::{Filter, Layers, OctreeOptions, Ray, Role, VolumeKind};
use testbed::kit::{self, Mesh};

use crate::Loaded;

/// It has a dent around x = z = 2.
fn ell() -> Mesh {
    [kit::block([0.0; 3], [4.0, 1.0, 1.0]), kit::block([0.0; 3], [1.0, 1.0, 4.0])].concat()
}

fn level_of(nodes: impl IntoIterator<Item = (&'static str, Mesh)>) -> Level {
    let mut level = Level::default();
    for (name, mesh) in nodes {
        level.nodes.push_mut(Node::new(name)).triangles = mesh;
    }
    level
}

#[test]
fn one_node_alone_gives_the_collider_of_its_class_in_its_own_coordinates() {
    let names = ["rock", "rock-convex-layer3", "pool-water", "bush-nocol"];
    let mut level = level_of(names.map(|name| (name, ell())));
    level.nodes.iter_mut().for_each(|node| node.pose = vec3(4.0, 0.0, 0.0).into());
    let (classes, mut warnings) = (level.classes(), Vec::new());
    let mut build =
        |node: &Node, class| node.to_colliders(class, &OctreeOptions::default(), &mut warnings);
    let [mesh, hull, pool, bush] =
        [0, 1, 2, 3].map(|node| build(&level.nodes[node], classes[node]).unwrap().pop());
    assert_eq!(mesh.unwrap().octree().unwrap().bounds().min, vec3(-4.0, 0.0, 0.0));
    assert!(hull.is_some_and(|hull| hull.hulls().is_some() && hull.layers == Layers(1 << 3)));
    assert_eq!(pool.unwrap().role(), Role::Volume(VolumeKind::Water));
    assert!(bush.is_none());

    level.nodes[2].triangles[0].a.x = f32::NAN;
    assert!(build(&level.nodes[2], classes[2]).unwrap_err().to_string().contains("isn't finite"));
    assert_eq!(warnings, [octostep_level::Warning::NotConvex { node: "pool-water".into() }]);
}

#[test]
fn a_convex_mark_makes_a_solid_hull_by_name_or_by_property() {
    let mut by_property = level_of([("rock", ell())]);
    by_property.nodes[0].properties.insert("convex".into(), Property::Number(1.0));
    for level in
        [level_of([("rock-convex", ell())]), level_of([("rock-rigid-convex", ell())]), by_property]
    {
        let loaded = Loaded::new(level);
        assert_eq!(loaded.level.classes()[0].form, Form::Convex);
        assert_eq!(loaded.ground_under([2.0, 5.0, 2.0]), Some(1.0));
        assert!(loaded.scene.overlaps(vec3(2.0, 0.5, 2.0), &Filter::ALL));
        loaded.assert_warns(&[]);
    }
}

#[test]
fn convcol_leaves_a_mesh_as_it_is_and_says_so_if_that_matters() {
    let concave = Loaded::new(level_of([("rock-convcol", ell())]));
    assert_eq!(concave.ground_under([2.0, 5.0, 2.0]), None);
    concave.assert_warns(&["mark it \"-convex\""]);
    Loaded::new(level_of([("box-convcolonly", kit::block([0.0; 3], [1.0; 3]))])).assert_warns(&[]);
}

#[test]
fn a_flat_hull_collides_as_a_mesh() {
    let loaded = Loaded::new(level_of([("sheet-convex", kit::floor(2.0))]));
    assert_eq!(loaded.ground_under([1.0, 5.0, 0.5]), Some(0.0));
    loaded.assert_warns(&["\"sheet-convex\" is too flat"]);
}

#[test]
fn a_hit_on_a_hull_names_its_node_and_its_material() {
    let far = kit::placed(ell(), vec3(9.0, 0.0, 0.0));
    let mut level = level_of([("a-convex", ell()), ("floor", kit::floor(20.0)), ("b-convex", far)]);
    let is_top = |face: &octostep_level::Triangle| face.normal().unwrap().y > 0.5;
    level.nodes[2].tags =
        level.nodes[2].triangles.iter().map(|face| if is_top(face) { 7 } else { 3 }).collect();
    let loaded = Loaded::new(level);
    let hit = |from, way| {
        let target = loaded.scene.cast_ray(Ray::new(from, way), &Filter::ALL).unwrap().target;
        (loaded.colliders.node_at(&target), target.tag)
    };
    let down = vec3(0.0, -1.0, 0.0);
    assert_eq!(hit(vec3(0.5, 5.0, 0.5), down), (Some(0), 0));
    assert_eq!(hit(vec3(9.2, 5.0, 0.5), down), (Some(2), 7));
    assert_eq!(hit(vec3(10.0, 0.5, -3.0), vec3(0.0, 0.0, 1.0)), (Some(2), 3));
    assert_eq!(loaded.class("a-convex").kind, Kind::Static);
}
