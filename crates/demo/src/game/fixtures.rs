//! Doors, conveyors, interiors, jump pads, winds and special floors, from a level's custom properties.

use std::collections::BTreeMap;

use glam::Vec3;
use octostep_controller::hecs::World;
use octostep_controller::{Body, Event, Mover, State, Surface};
use octostep_level::{Node, Property};
use octostep_spatial::{Collider, ColliderId, Easing, Pose, Scene, Track, VolumeKind};

use crate::properties::own_collider;
use crate::stage::Stage;

/// Seconds that a door takes.
const SWING_TIME: f64 = 0.8;

struct Door {
    /// Where it is, or is going.
    here: Pose,
    there: Pose,
}

#[derive(Default)]
pub struct Fixtures {
    doors: BTreeMap<ColliderId, Door>,
    /// The velocity that each trigger gives.
    pads: BTreeMap<ColliderId, Vec3>,
    /// The acceleration in each trigger.
    winds: BTreeMap<ColliderId, Vec3>,
    pub surfaces: Vec<Surface>,
}

impl Fixtures {
    pub fn install(stage: &Stage, scene: &mut Scene) -> anyhow::Result<Self> {
        let mut fixtures = Self::default();
        for (index, node) in stage.level.nodes.iter().enumerate() {
            let Some(id) = own_collider(&stage.colliders, index) else { continue };
            let here = node.pose;
            if let Some(velocity) = vector(node, "launch") {
                fixtures.pads.insert(id, here.transform_vector(velocity));
            }
            if let Some(acceleration) = vector(node, "wind") {
                fixtures.winds.insert(id, here.transform_vector(acceleration));
            }
            if let shares @ ([Some(_), _] | [_, Some(_)]) =
                ["grip", "speedFactor"].map(|name| share(node, name))
            {
                let [grip, speed] = shares.map(|share| share.unwrap_or(1.0));
                fixtures
                    .surfaces
                    .push(Surface::collider(id).with_grip(grip).with_speed_factor(speed));
            }
            if let Some(placed) = scene.get(id).filter(|_| node.property("oneWay").is_some()) {
                scene.replace(id, placed.collider().clone().one_way())?;
            }
            if let Some(offset) = vector(node, "slide") {
                fixtures.doors.insert(
                    id,
                    Door {
                        here,
                        there: Pose { translation: here.transform_point(offset), ..here },
                    },
                );
            }
            if let Some(degrees) = node.property("swing").and_then(Property::as_number) {
                fixtures.doors.insert(
                    id,
                    Door { here, there: here.turned(Vec3::Y, degrees.to_radians() as f32) },
                );
            }
            if let Some(placed) = scene.get(id).filter(|_| node.property("interior").is_some()) {
                let inside = Collider::volume(VolumeKind::Interior, placed.collider().bounds());
                let interior = scene.insert(inside, here)?;
                scene.attach(interior, id, Pose::IDENTITY)?;
            }
            if let Some((velocity, placed)) = vector(node, "conveyor").zip(scene.get(id)) {
                scene.replace(id, placed.collider().clone().with_surface_velocity(velocity))?;
            }
        }
        Ok(fixtures)
    }

    pub fn wind_on(&self, body: &Body) -> Vec3 {
        body.volumes
            .iter()
            .filter_map(|id| self.winds.get(id))
            .sum::<Vec3>()
            .clamp_length_max(1000.0)
    }

    pub fn toggle_door(&mut self, id: ColliderId, scene: &mut Scene) -> anyhow::Result<()> {
        if let Some((door, placed)) = self.doors.get_mut(&id).zip(scene.get(id)) {
            std::mem::swap(&mut door.here, &mut door.there);
            let track = Track::new([(0.0, placed.pose()), (SWING_TIME, door.here)])?;
            scene.set_track(id, track.with_easing(Easing::Smooth).starting_at(scene.time()))?;
        }
        Ok(())
    }

    pub fn launch_from_pads(&self, world: &mut World) {
        for (state, mover) in world.query_mut::<(&mut State, &Mover)>() {
            for event in &mover.report().events {
                if let Event::Entered(volume) = event
                    && let Some(&velocity) = self.pads.get(volume)
                {
                    state.add_impulse(velocity - state.body.velocity);
                }
            }
        }
    }
}

fn share(node: &Node, name: &str) -> Option<f32> {
    Some(node.property(name)?.as_number()?.clamp(0.0, 10.0) as f32)
}

fn vector(node: &Node, name: &str) -> Option<Vec3> {
    Some(node.property(name)?.as_vector()?.as_dvec3().clamp_length_max(1000.0).as_vec3())
}
