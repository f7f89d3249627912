//! Ten times as many of something, all in one place. A cost in proportion is a ratio of 10, and a
//! quadratic one is 100.

use glam::{Vec3, vec3};
use octostep_controller::{Mover, Settings, State};
use octostep_spatial::{Aabb, Collider, Octree, Scene, Track, Triangle, VolumeKind};
use testbed::kit::floor;
use testbed::random::Random;

use super::walkers::{Walkers, wavering};
use super::{Side, Tick};
use crate::walk::DT;

fn floor_scene() -> anyhow::Result<Scene> {
    Ok(Scene::from(Octree::new(&floor(100.0))?))
}

/// A character slips off the top edge of 300 or 3,000 copies of one steep triangle.
pub fn triangles(side: Side) -> anyhow::Result<Tick> {
    let steep = Triangle::new(vec3(0.0, 0.0, -9.0), vec3(0.0, 0.0, 9.0), vec3(-2.0, -5.0, 0.0));
    let mut scene = Scene::from(Octree::new(&vec![steep; side.pick(300, 3000)])?);
    let (settings, mut mover, mut random) = (Settings::default(), Mover::new(), Random::new(3));
    Ok(Box::new(move || {
        scene.begin_tick(DT)?;
        let mut state = State::at(vec3(0.282, -0.197, random.between(-1.0, 1.0)));
        mover.step(&settings, &mut state, &wavering(Vec3::NEG_X, &mut random), &scene, DT)?;
        Ok(())
    }))
}

pub fn heap_at_a_point(side: Side) -> anyhow::Result<Tick> {
    heap(side, 0.0)
}

/// Too near each other for a box to tell them apart, and yet not at one point.
pub fn heap_nearly_at_a_point(side: Side) -> anyhow::Result<Tick> {
    heap(side, 5e-5)
}

pub fn loose_heap(side: Side) -> anyhow::Result<Tick> {
    heap(side, 0.1)
}

/// 300 or 3,000 characters are put within `scatter` metres of a point, and take a step.
fn heap(side: Side, scatter: f32) -> anyhow::Result<Tick> {
    let (mut scene, settings, mut random) = (floor_scene()?, Settings::default(), Random::new(3));
    let mut heap = vec![(State::at(Vec3::ZERO), Mover::new()); side.pick(300, 3000)];
    Ok(Box::new(move || {
        let point = random.heading();
        for (state, _) in &mut heap {
            state.teleport(point + random.offset(1.0).with_y(0.0) * scatter);
            state.body.publish(&settings.body, &mut scene)?;
        }
        scene.begin_tick(DT)?;
        for (state, mover) in &mut heap {
            mover.step(&settings, state, &wavering(Vec3::X, &mut random), &scene, DT)?;
        }
        Ok(())
    }))
}

/// A character walks through 1,000 or 10,000 triggers, entering and leaving some in each tick.
pub fn triggers(side: Side) -> anyhow::Result<Tick> {
    let (mut scene, mut random) = (floor_scene()?, Random::new(3));
    let trigger =
        Collider::volume(VolumeKind::Trigger, Aabb::from_center(Vec3::ZERO, Vec3::splat(2.0)));
    for _ in 0..side.pick(1000, 10_000) {
        scene.insert(trigger.clone(), random.offset(1.0))?;
    }
    Ok(Walkers::new([Vec3::ZERO], 3.0).in_scene(scene))
}

/// 3,000 or 30,000 colliders are each given a track, follow it for a tick, and lose it.
pub fn tracks(side: Side) -> anyhow::Result<Tick> {
    let (mut scene, mut random) = (Scene::new(), Random::new(3));
    let slab = Collider::solid(Aabb::from_center(Vec3::ZERO, Vec3::ONE));
    let ids = (0..side.pick(3000, 30_000)).map(|_| scene.insert(slab.clone(), Vec3::ZERO));
    let ids = ids.collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move || {
        let track =
            Track::new([(0.0, Vec3::ZERO), (1.0, random.direction())])?.starting_at(scene.time());
        ids.iter().rev().try_for_each(|&id| scene.set_track(id, track.clone()))?;
        scene.begin_tick(DT)?;
        Ok(ids.iter().try_for_each(|&id| scene.set_track(id, None))?)
    }))
}
