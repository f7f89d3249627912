//! Makes machines of a map's entities. The defaults and the flags are Quake's, in its units.

use std::collections::BTreeMap;

use glam::{Vec3, vec3};
use octostep_level::Format;
use octostep_spatial::{Aabb, ColliderId, DynamicOctree, Scene};

use super::keys::Keys;
use super::machine::{Destination, Machine, Works};
use super::slider::Slider;
use super::train::{Corner, Corners, Train};
use crate::stage::Stage;

/// A door's flags.
const STARTS_OPEN: u32 = 1;
const UNLINKED: u32 = 4;
/// A secret door's flags.
const OPENS_ONCE: u32 = 1;
const FIRST_LEFT: u32 = 2;
const FIRST_DOWN: u32 = 4;
/// A trigger's flag.
const NO_TOUCH: u32 = 1;
/// Doors that one door opens itself. It opens the rest through those.
const MOST_LINKS: usize = 8;

/// A level's machines, each put where it starts, and the corners that its trains run through.
pub fn all(stage: &Stage, scene: &mut Scene) -> anyhow::Result<(Vec<Machine>, Corners)> {
    let nodes = stage.level.nodes.iter().filter(|_| stage.level.format == Some(Format::Map));
    let entities = Vec::from_iter(nodes.map(|node| Keys { node, unit: stage.scale() as f32 }));
    let by_name = entities.iter().rev().filter_map(|keys| Some((keys.text("targetname")?, *keys)));
    let places =
        BTreeMap::from_iter(by_name.filter(|(_, keys)| keys.node.property("origin").is_some()));
    let corners = corners(&places);
    let mut machines = Vec::new();
    let mut doors = Vec::new();
    for (index, &keys) in entities.iter().enumerate() {
        let id = stage.colliders.of_node(index);
        // A trigger of several brushes has a collider for each, so its own triangles say more.
        let bounds =
            id.and_then(|id| scene.get(id)).map(|placed| placed.bounds().union(keys.node.bounds()));
        let made = match id.zip(bounds) {
            Some((id, bounds)) => of_brushes(keys, id, bounds, &corners, &places),
            None => of_a_point(keys, &places),
        };
        let Some((mut works, field)) = made else { continue };
        match &mut works {
            Works::Train(train) => scene.teleport(train.id, train.place + train.offset)?,
            works => {
                works.slider().map_or(Ok(()), |slider| scene.teleport(slider.id, slider.pose()))?
            }
        }
        if keys.text("classname") == Some("func_door") && !keys.has_flag(UNLINKED) {
            doors.extend(bounds.map(|bounds| (machines.len(), bounds)));
        }
        let [name, target] = ["targetname", "target"].map(|key| keys.text(key).map(String::from));
        let delay = keys.number("delay").unwrap_or(0.0);
        machines.push(Machine { works, field, name, target, delay, fires_at: None });
    }
    link(&doors, &mut machines)?;
    Ok((machines, corners))
}

/// The entities that have a name and an origin.
type Places<'a> = BTreeMap<&'a str, Keys<'a>>;
/// What a machine does, and where the player sets it off.
type Parts = (Works, Option<Aabb>);

fn corners(places: &Places) -> Corners {
    let corner = |(&name, keys): (&&str, &Keys)| {
        let next = keys.text("target").map(String::from);
        (name.to_owned(), Corner { place: keys.node.pose.translation, wait: keys.wait(0.0), next })
    };
    places.iter().map(corner).collect()
}

fn of_brushes(
    keys: Keys,
    id: ColliderId,
    bounds: Aabb,
    corners: &Corners,
    places: &Places,
) -> Option<Parts> {
    let is_touched = keys.text("targetname").is_none() && keys.number("health").is_none();
    let trigger = |wait| {
        (Works::Trigger { wait, ready_at: 0.0 }, (!keys.has_flag(NO_TOUCH)).then_some(bounds))
    };
    Some(match keys.text("classname")? {
        "func_door_secret" => (Works::Door(secret_door(keys, id, bounds), Vec::new()), None),
        class if class.starts_with("func_door") => {
            let field = Aabb::from_center(
                bounds.center(),
                bounds.size() / 2.0 + vec3(60.0, 8.0, 60.0) * keys.unit,
            );
            (Works::Door(door(keys, id, bounds), Vec::new()), is_touched.then_some(field))
        }
        "func_button" => {
            let legs = [travel(keys, bounds, 4.0), Vec3::ZERO];
            let slider = Slider::new(
                id,
                keys.node.pose.translation,
                legs,
                keys.metres("speed", 40.0),
                keys.wait(1.0),
            );
            (
                Works::Button(slider),
                keys.number("health").is_none().then(|| bounds.expanded(keys.unit)),
            )
        }
        "func_plat" | "func_plat2" => lift(keys, id, bounds),
        "func_train" => (Works::Train(train(keys, id, bounds, corners)?), None),
        "trigger_once" | "trigger_secret" => trigger(f64::INFINITY),
        "trigger_multiple" => trigger(keys.wait(0.2)),
        "trigger_teleport" => (teleporter(keys, places)?, Some(bounds)),
        "trigger_push" => {
            (Works::Push(keys.direction() * keys.metres("speed", 1000.0) * 10.0), Some(bounds))
        }
        _ => return of_a_point(keys, places),
    })
}

fn of_a_point(keys: Keys, places: &Places) -> Option<Parts> {
    Some(match keys.text("classname")? {
        "trigger_relay" => (Works::Trigger { wait: 0.0, ready_at: 0.0 }, None),
        "trigger_counter" => {
            (Works::Counter { left: keys.number("count").unwrap_or(2.0) as u32 }, None)
        }
        "misc_teleporter" => {
            let pad = Aabb::from_center(keys.node.pose.translation, Vec3::splat(8.0 * keys.unit));
            (teleporter(keys, places)?, Some(pad))
        }
        _ => return None,
    })
}

/// Its own length along its direction, but for a lip that stays showing.
fn travel(keys: Keys, bounds: Aabb, usual_lip: f32) -> Vec3 {
    let direction = keys.direction();
    direction * (direction.abs().dot(bounds.size()) - keys.metres("lip", usual_lip))
}

fn door(keys: Keys, id: ColliderId, bounds: Aabb) -> Slider {
    let (drawn, leg) = (keys.node.pose.translation, travel(keys, bounds, 8.0));
    let (closed, leg) = if keys.has_flag(STARTS_OPEN) { (drawn + leg, -leg) } else { (drawn, leg) };
    Slider::new(id, closed, [leg, Vec3::ZERO], keys.metres("speed", 100.0), keys.wait(3.0))
}

/// It first steps aside or down, and then slides along its direction.
fn secret_door(keys: Keys, id: ColliderId, bounds: Aabb) -> Slider {
    let along = keys.direction();
    let aside = match along.cross(Vec3::Y) {
        _ if keys.has_flag(FIRST_DOWN) => Vec3::NEG_Y,
        right if keys.has_flag(FIRST_LEFT) => -right,
        right => right,
    };
    let leg = |way: Vec3, key| way * keys.metres(key, way.abs().dot(bounds.size()) / keys.unit);
    let wait = if keys.has_flag(OPENS_ONCE) { f64::INFINITY } else { keys.wait(5.0) };
    let legs = [leg(aside, "t_width"), leg(along, "t_length")];
    Slider::new(id, keys.node.pose.translation, legs, keys.metres("speed", 50.0), wait)
}

/// It is drawn at the top, and rests at the bottom. One with a name stays up until it is set off.
fn lift(keys: Keys, id: ColliderId, bounds: Aabb) -> Parts {
    let rise = Vec3::Y * keys.metres("height", bounds.size().y / keys.unit - 8.0);
    let slider = Slider::new(
        id,
        keys.node.pose.translation - rise,
        [rise, Vec3::ZERO],
        keys.metres("speed", 150.0),
        3.0,
    );
    // It waits until the player is well aboard.
    let reach = (bounds.size() / 2.0 - 25.0 * keys.unit).max(Vec3::ZERO).with_y(0.0);
    let top = bounds.center().with_y(bounds.max.y);
    let field = Aabb::from_points([top - rise - reach, top + reach + Vec3::Y * 8.0 * keys.unit]);
    (
        Works::Lift(if keys.text("targetname").is_some() { slider.held_open() } else { slider }),
        Some(field),
    )
}

/// Its origin runs through the corners if it has one, and otherwise its lowest corner in the map's axes.
fn train(keys: Keys, id: ColliderId, bounds: Aabb, corners: &Corners) -> Option<Train> {
    let (first, origin) = (corners.get(keys.text("target")?)?, keys.node.pose.translation);
    let has_an_origin = keys.node.property("origin").is_some() && origin != Vec3::ZERO;
    Some(Train {
        id,
        place: first.place,
        offset: if has_an_origin { Vec3::ZERO } else { origin - bounds.min.with_z(bounds.max.z) },
        speed: keys.metres("speed", 100.0).abs(),
        next: first.next.clone(),
        leaves_at: if keys.text("targetname").is_some() { f64::INFINITY } else { 0.0 },
    })
}

fn teleporter(keys: Keys, places: &Places) -> Option<Works> {
    let destination = places.get(keys.text("target")?)?;
    let pose = destination.node.pose;
    // Quake lifts a player's origin 27 units over the destination, and Quake II 10. The feet are 24 under that.
    let lift =
        if destination.text("classname") == Some("misc_teleporter_dest") { -14.0 } else { 3.0 };
    let to = Destination {
        feet: pose.translation + Vec3::Y * lift * keys.unit,
        facing: pose.transform_vector(Vec3::NEG_Z),
    };
    let works_until = if keys.text("targetname").is_some() { -1.0 } else { f64::INFINITY };
    Some(Works::Teleporter { to, works_until })
}

/// Doors that touch open together. If one of them waits for a signal, so do those that touch it.
fn link(doors: &[(usize, Aabb)], machines: &mut [Machine]) -> anyhow::Result<()> {
    let mut tree = DynamicOctree::new();
    for &(door, bounds) in doors {
        tree.insert(bounds, (door, machines[door].field.is_none()))?;
    }
    for &(door, bounds) in doors {
        let Machine { works: Works::Door(_, linked), field, .. } = &mut machines[door] else {
            continue;
        };
        tree.for_each_in_box(bounds.expanded(0.001), |_, &(other, is_locked)| {
            linked.extend((linked.len() < MOST_LINKS).then_some(other));
            field.take_if(|_| is_locked);
        });
    }
    Ok(())
}
