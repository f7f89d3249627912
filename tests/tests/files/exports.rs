//! Scenes as Blender exports them.

use glam::{Vec3, vec3};
use octostep_level::{Aabb, Kind, Property, Triangle, Visibility};
use octostep_spatial::{Filter, Ray};

use crate::{Loaded, area, assert_near, assert_spans};

fn bounds_of(loaded: &Loaded, name: &str) -> Aabb {
    Aabb::from_points(
        loaded.level.nodes[loaded.node(name)].triangles.iter().flat_map(Triangle::corners),
    )
}

#[test]
fn an_empty_is_the_volume_and_its_children_are_drawn() {
    let loaded = Loaded::fixture("volumes.glb");
    assert_spans(
        loaded.collider("Pickup-trigger").bounds(),
        [-14.0, -1.0, -2.0],
        [-10.0, 3.0, 2.0],
    );
    assert_eq!(loaded.volumes_at([-12.0, 1.0, 0.0]), ["Pickup-trigger"]);
    assert_eq!(loaded.volumes_at([-21.9, 2.9, 1.9]), ["Goal-trigger"]);
    for name in ["Coin", "Flag-nocol"] {
        let class = loaded.class(name);
        assert_eq!((class.kind, class.visibility), (Kind::Decoration, Visibility::Shown));
    }
    loaded.assert_warns(&["\"Pool-water\" is flat", "\"Wall-ladder\" is flat"]);
}

#[test]
fn an_empty_that_is_a_proxy_is_a_solid_box() {
    let loaded = Loaded::fixture("volumes.glb");
    assert_eq!(loaded.ground_under([-5.9, 9.0, 0.9]), Some(2.0));
    assert_eq!(loaded.ground_under([-6.1, 9.0, 0.9]), Some(0.0));
    assert!(loaded.scene.overlaps(vec3(-5.0, 1.0, 0.0), &Filter::ALL));
}

#[test]
fn water_with_ripples_is_a_surface_and_deep() {
    let loaded = Loaded::fixture("waves.glb");
    assert_eq!(loaded.volumes_at([3.0, -4.9, 3.0]), ["Sea-water"]);
    assert!(loaded.volumes_at([3.0, 0.1, 3.0]).is_empty());
    loaded.assert_warns(&["it is made 10 m thick"]);
}

#[test]
fn instances_in_an_obj_are_volumes_of_their_own() {
    let text = std::fs::read_to_string(crate::fixture("coins.obj")).unwrap();
    for text in [text.replace("\no ", "\ng "), text] {
        let loaded = Loaded::of(text.as_bytes());
        let counts = [-10.0, -5.0, 0.0, 5.0, 10.0].map(|x| loaded.volumes_at([x, 1.0, 0.0]).len());
        assert_eq!(counts, [1, 0, 1, 0, 1]);
    }
}

#[test]
fn the_manuals_export_settings_apply_modifiers_and_leave_out_a_cutter() {
    let is_blocked = |loaded: &Loaded, x| {
        loaded.scene.blocks_ray(
            Ray::new(vec3(x, 1.0, 3.0), Vec3::NEG_Z).with_max_distance(6.0),
            &Filter::ALL,
        )
    };
    assert!(is_blocked(&Loaded::fixture("boolean.glb"), 0.0));
    let loaded = Loaded::fixture("modifiers.glb");
    assert_eq!([0.0, 3.0].map(|x| is_blocked(&loaded, x)), [false, true]);
    assert_near(bounds_of(&loaded, "Stairs").size(), [2.0, 2.0, 4.0]);
}

#[test]
fn a_vector_in_a_property_is_as_it_was_typed() {
    let loaded = Loaded::fixture("door_props.glb");
    let slide = &loaded.level.nodes[loaded.node("Gate-dynamic")].properties["slide"];
    assert_eq!(*slide, Property::List([0.0, 0.0, 3.0].map(Property::Number).into()));
}

#[test]
fn godots_suffixes_are_read_as_godot_reads_them_but_children_inherit() {
    let loaded = Loaded::fixture("godot_children.glb");
    for (name, kind, visibility) in [
        ("Wall-colonly2", Kind::Static, Visibility::Hidden),
        ("Wall-colonly_001", Kind::Static, Visibility::Hidden),
        ("Wall-noimp 2", Kind::Decoration, Visibility::Hidden),
        ("Wall$colonly_north", Kind::Static, Visibility::Hidden),
        ("Wall-col-occ", Kind::Static, Visibility::Shown),
        ("HouseVisual", Kind::Static, Visibility::Hidden),
        ("Ramp", Kind::Decoration, Visibility::Hidden),
    ] {
        assert_eq!(
            (loaded.class(name).kind, loaded.class(name).visibility),
            (kind, visibility),
            "{name}"
        );
    }
    loaded.assert_warns(&[]);
}

#[test]
fn a_skinned_mesh_is_where_its_joints_put_it() {
    assert_spans(
        bounds_of(&Loaded::fixture("skinned.glb"), "Bridge"),
        [9.0, 0.8, -4.0],
        [11.0, 1.2, 4.0],
    );
}

#[test]
fn default_morph_weights_are_applied_and_a_nodes_own_overrule_them() {
    let loaded = Loaded::fixture("shapekey.glb");
    assert_eq!(loaded.ground_under([0.0, 9.0, 0.0]), Some(5.0));
    loaded.assert_warns(&[]);
    let half = crate::edited_glb("shapekey.glb", |json| json["nodes"][2]["weights"] = [0.5].into());
    assert_eq!(half.ground_under([0.0, 9.0, 0.0]), Some(3.5));
}

#[test]
fn draco_and_meshopt_give_what_an_uncompressed_export_does() {
    let expected = Loaded::fixture("uncompressed.glb").level;
    assert_spans(expected.bounds(), [-0.951, -1.0, -1.0], [14.0, 1.2, 1.0]);
    for name in ["draco.glb", "meshopt.glb"] {
        let level = Loaded::fixture(name).level;
        assert_eq!(level.triangles().count(), 92, "{name}");
        assert!((area(&level) / area(&expected) - 1.0).abs() < 1e-3, "{name}");
        assert_spans(level.bounds(), expected.bounds().min.into(), expected.bounds().max.into());
    }
}
