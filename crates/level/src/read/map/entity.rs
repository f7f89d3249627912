//! What an entity's keys say that it is.

use std::collections::{BTreeMap, BTreeSet};

use quake_map::Entity;

use crate::{Kind, Node, Property, Visibility};

/// The starts of the class names of brushes that the game moves or removes.
const MOVERS: [&str; 12] = [
    "func_door",
    "func_plat",
    "func_train",
    "func_button",
    "func_secret",
    "func_rotat",
    "func_bob",
    "func_pendulum",
    "func_movewall",
    "func_togglewall",
    "func_breakable",
    "rotate_",
];
/// The spawn flags that leave an entity out on every skill, so that only a deathmatch has it.
const DEATHMATCH_ONLY: u32 = 0x700;

/// TrenchBroom's layers that are left out of an export, and the groups in them, by id.
#[derive(Default)]
pub struct Omitted(BTreeSet<String>);

impl Omitted {
    /// Give it the entities in order: a layer or a group comes before its members.
    fn includes(&mut self, node: &Node) -> bool {
        let is_in_one = |key| text(node, key).is_some_and(|id| self.0.contains(id));
        let is_omitted = text(node, "_tb_layer_omit_from_export") == Some("1")
            || is_in_one("_tb_layer")
            || is_in_one("_tb_group");
        self.0.extend(text(node, "_tb_id").filter(|_| is_omitted).map(String::from));
        is_omitted
    }
}

/// The entity's node, with no pose or triangles yet.
pub fn node_of(entity: &Entity, omitted: &mut Omitted) -> Node {
    let keys = entity.edict.iter().map(|(key, value)| {
        (key.to_string_lossy().into_owned(), Property::Text(value.to_string_lossy().into_owned()))
    });
    let mut node = Node { properties: BTreeMap::from_iter(keys), ..Node::new("") };
    let names = ["targetname", "classname"].map(|key| text(&node, key).unwrap_or("").to_owned());
    let class = names[1].to_lowercase();
    let mut names = names.into_iter().filter(|name| !name.is_empty());
    (node.name, node.aliases) = (names.next().unwrap_or_default(), names.collect());

    let flags = node.property("spawnflags").and_then(Property::as_number).unwrap_or(0.0) as u32;
    let is_absent = omitted.includes(&node)
        || flags & DEATHMATCH_ONLY == DEATHMATCH_ONLY
        || matches!(
            class.as_str(),
            "func_episodegate"
                | "func_areaportal"
                | "func_monsterclip"
                | "func_illusionary_visblocker"
        );
    let kind = match entity.brushes.is_empty() {
        _ if is_absent => Kind::Decoration,
        true if is_a_spawn(&class) => Kind::Spawn,
        true => Kind::Decoration,
        false => kind_of_brushes(&class),
    };
    if is_absent || matches!(kind, Kind::Trigger | Kind::Ladder | Kind::Spawn) {
        node.visibility = Visibility::Hidden;
    }
    Node { kind: Some(kind), ..node }
}

fn kind_of_brushes(class: &str) -> Kind {
    match class {
        "func_ladder" | "trigger_ladder" | "ladder" => Kind::Ladder,
        "func_water" | "water" => Kind::Water,
        _ if class.starts_with("trigger") => Kind::Trigger,
        _ if class.ends_with("illusionary") => Kind::Decoration,
        _ if MOVERS.iter().any(|start| class.starts_with(start)) => Kind::Dynamic,
        _ => Kind::Static,
    }
}

/// Quake's own classes, and the like of `spawn_player`, which TrenchBroom games make up.
fn is_a_spawn(class: &str) -> bool {
    let has = |wanted| class.split('_').any(|word| word == wanted);
    has("player") && ["start", "start2", "coop", "deathmatch", "spawn"].into_iter().any(has)
}

fn text<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    node.property(key)?.as_text()
}
