//! The same walk on hills, in a scene where something has changed or could.

use glam::{Vec3, vec3};
use octostep_controller::hecs::World;
use octostep_controller::{Body, BodySettings, Input, Motion, Mover, State, ecs};
use octostep_spatial::{
    Aabb, Collider, ColliderId, Layers, Octree, Pose, Scene, Triangle, VolumeKind,
};
use testbed::kit::heightfield;
use testbed::random::Random;
use testbed::terrain::{hills, noise, terrain};
use testbed::walk::{Script, WalkOptions};

use super::walkers::{Walkers, scattered, scripts};
use super::{Side, Tick};
use crate::walk::DT;

const TRIANGLES: usize = 100_000;
const WALKERS: usize = 256;
/// Metres from the origin to the furthest start. The hills reach twice as far.
const REACH: f32 = 55.0;
const FAR: Vec3 = vec3(9000.0, 0.0, 0.0);
const CRATE: Aabb = Aabb { min: Vec3::splat(-0.5), max: Vec3::splat(0.5) };

fn hills_scene() -> anyhow::Result<(Scene, ColliderId)> {
    scene_of(&terrain(TRIANGLES))
}

fn scene_of(mesh: &[Triangle]) -> anyhow::Result<(Scene, ColliderId)> {
    let mut scene = Scene::new();
    let ground = scene.insert(Collider::mesh(Octree::new(mesh)?), Vec3::ZERO)?;
    Ok((scene, ground))
}

/// On the cliff's side, the mesh has been teleported away and back.
fn teleported_once(side: Side, mesh: &[Triangle]) -> anyhow::Result<Scene> {
    let (mut scene, ground) = scene_of(mesh)?;
    if side == Side::Cliff {
        scene.teleport(ground, Vec3::Y)?;
        scene.teleport(ground, Vec3::ZERO)?;
    }
    Ok(scene)
}

fn walkers() -> Walkers {
    Walkers::new(scattered(WALKERS, REACH, hills), f32::INFINITY)
}

pub fn teleported(side: Side) -> anyhow::Result<Tick> {
    Ok(walkers().in_scene(teleported_once(side, &terrain(TRIANGLES))?))
}

pub fn toggled(side: Side) -> anyhow::Result<Tick> {
    let (mut scene, ground) = hills_scene()?;
    if side == Side::Cliff {
        scene.set_enabled(ground, false)?;
        scene.set_enabled(ground, true)?;
    }
    Ok(walkers().in_scene(scene))
}

/// One move of 100 m in each tick, over rolling ground that never stops it.
pub fn long_step(side: Side) -> anyhow::Result<Tick> {
    let rolling = |x: f32, z: f32| noise(x / 20.0, z / 20.0);
    let mut scene = teleported_once(side, &heightfield(420, 0.5, rolling))?;
    let (settings, mut mover, mut random) = (BodySettings::default(), Mover::new(), Random::new(3));
    Ok(Box::new(move || {
        scene.begin_tick(DT)?;
        let mut body = Body::at(Vec3::Y * rolling(0.0, 0.0));
        let motion = Motion::by(random.heading() * 100.0, DT);
        mover.move_body(&settings, &mut body, &motion, &scene)?;
        Ok(())
    }))
}

/// The hills drift and turn, as a ship's deck does.
pub fn moving(side: Side) -> anyhow::Result<Tick> {
    let (scene, ground) = hills_scene()?;
    Ok(walkers().in_changing_scene(scene, move |scene| {
        if side == Side::Cliff {
            let time = scene.time() as f32;
            scene.move_to(ground, Pose::at(Vec3::X * 2.0 * time).turned(Vec3::Y, 0.02 * time))?;
        }
        Ok(())
    }))
}

pub fn far_edits(side: Side) -> anyhow::Result<Tick> {
    let mut random = Random::new(3);
    Ok(walkers().in_changing_scene(hills_scene()?.0, move |scene| {
        if side == Side::Cliff {
            let id = scene.insert(Collider::solid(CRATE), FAR + random.offset(10.0))?;
            scene.remove(id)?;
        }
        Ok(())
    }))
}

pub fn far_trigger(side: Side) -> anyhow::Result<Tick> {
    let (mut scene, _) = hills_scene()?;
    if side == Side::Cliff {
        scene.insert(Collider::volume(VolumeKind::Trigger, CRATE), FAR)?;
    }
    Ok(walkers().in_scene(scene))
}

/// The same walkers through `ecs::tick`, among crates that are only in the scene, or that are entities too.
pub fn still_entities(side: Side) -> anyhow::Result<Tick> {
    let (mut world, mut scene, mut links) = (World::new(), hills_scene()?.0, ecs::Links::default());
    let mut random = Random::new(3);
    for _ in 0..5000 {
        let Vec3 { x, z, .. } = random.offset(2.0 * REACH);
        let (collider, pose) = (Collider::solid(CRATE), Pose::at(vec3(x, hills(x, z), z)));
        match side {
            Side::Baseline => _ = scene.insert(collider, pose)?,
            Side::Cliff => _ = world.spawn((collider, pose)),
        }
    }
    let mut settings = WalkOptions::default().settings;
    settings.body.layers = Layers::NONE;
    for (feet, script) in scattered(WALKERS, REACH, hills).zip(scripts()) {
        let bot = world.spawn(ecs::character(settings.clone(), State::at(feet)));
        world.insert_one(bot, script)?;
    }
    // Adding the crates to the scene is untimed on both sides.
    ecs::sync_colliders(&mut world, &mut scene, &mut links)?;
    Ok(Box::new(move || {
        for (input, script, state) in world.query_mut::<(&mut Input, &mut Script, &State)>() {
            *input = script.next(state.body.ground().is_some());
        }
        Ok(ecs::tick(&mut world, &mut scene, &mut links, DT)?)
    }))
}
