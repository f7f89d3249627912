//! The corners of the glTF specification, and its extensions.

use octostep_level::{Cause, Kind, Level, Visibility};
use serde_json::{Value, json};

use crate::{Loaded, edited, fixture};

fn refusal(name: &str) -> String {
    Level::load(fixture(name)).unwrap_err().cause.to_string()
}

#[test]
fn physics_extensions_are_warned_of_by_name() {
    Loaded::fixture("khr_physics.gltf").assert_warns(&["KHR_physics_rigid_bodies isn't read"]);
    Loaded::fixture("omi_physics.gltf").assert_warns(&["OMI_physics_shape", "OMI_physics_body"]);
}

#[test]
fn an_invisible_node_is_hidden_with_its_children_and_still_solid() {
    let class = Loaded::fixture("visibility_required.gltf").class("Hidden");
    assert_eq!((class.kind, class.visibility), (Kind::Static, Visibility::Hidden));
    let level = edited(|json| {
        json["nodes"][1]["children"] = json!([8]);
        json["nodes"][1]["extensions"] = json!({ "KHR_node_visibility": { "visible": false } });
    });
    assert_eq!(Loaded::new(level.unwrap()).class("Tank-water").visibility, Visibility::Hidden);
}

#[test]
fn what_a_file_requires_and_we_lack_is_refused_by_name() {
    assert_eq!(
        refusal("unknown_required.gltf"),
        "the required extension ACME_flight_path_deform isn't supported"
    );
    assert_eq!(refusal("min_version.gltf"), "glTF with a minVersion of 2.9 isn't supported");
    assert!(
        edited(|json| json["extensionsRequired"] = json!(["ACME_texture_displacement"])).is_err()
    );
    assert!(
        edited(|json| json["asset"] = json!({ "version": "2.9", "minVersion": "2.0" })).is_ok()
    );
}

#[test]
fn an_index_may_be_written_with_a_point_but_must_be_whole() {
    let loaded = Loaded::fixture("whole_numbers.gltf");
    assert_eq!((loaded.level.triangles().count(), loaded.class("Wall").layer), (36, 3));
    assert!(edited(|json| json["nodes"][0]["mesh"] = 0.5.into()).is_err());
}

/// Instances a node by the plain level's accessor `accessor`.
fn instance(json: &mut Value, node: usize, accessor: usize) {
    let attributes = json!({ "attributes": { "TRANSLATION": accessor } });
    json["nodes"][node]["extensions"] = json!({ "EXT_mesh_gpu_instancing": attributes });
}

#[test]
fn each_gpu_instance_is_a_node_and_a_volume_of_its_own() {
    let level = edited(|json| {
        json["nodes"][8] = json!({ "name": "Coin-trigger", "mesh": 0, "scale": [5, 5, 5] });
        // A copy at each corner of the cube.
        instance(json, 8, 0);
    });
    let loaded = Loaded::new(level.unwrap());
    let coins = (0..loaded.level.nodes.len())
        .filter(|&node| loaded.level.nodes[node].name == "Coin-trigger");
    let ids = std::collections::BTreeSet::from_iter(
        coins.filter_map(|node| loaded.colliders.of_node(node)),
    );
    assert_eq!(ids.len(), 8);
    assert_eq!(loaded.volumes_at([5.0, -5.0, 5.0]), ["Coin-trigger"]);
}

#[test]
fn instances_move_with_their_node() {
    let mut loaded = Loaded::new(edited(|json| instance(json, 2, 0)).unwrap());
    loaded.pose_at(5.0, "Lift");
    assert_eq!([-2.5, 2.5].map(|x| loaded.ground_under([x, 9.0, -4.0])), [Some(3.1); 2]);
}

#[test]
fn millions_of_instances_are_refused_before_any_is_made() {
    let mut result = None;
    let memory = allocation_counter::measure(|| {
        result = Some(edited(|json| {
            let sparse = json!({ "count": 1, "indices": { "bufferView": 1, "componentType": 5123 }, "values": { "bufferView": 0 } });
            let accessor = json!({ "componentType": 5126, "count": 19_000_000, "type": "VEC3", "sparse": sparse });
            json["accessors"].as_array_mut().unwrap().push(accessor);
            json["accessors"][1]["count"] = 3.into();
            instance(json, 0, 4);
        }).map(drop));
    });
    let cause = result.unwrap().unwrap_err().cause;
    assert!(matches!(cause, Cause::OverLimit { what: "nodes", limit: 1_000_000 }), "{cause}");
    assert!(memory.bytes_max < 1_000_000, "{memory:?}");
}
