//! Notices changed transforms, and says what each is in a tick.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::entity::{EntityHashMap, EntityIndexMap};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;

use super::{Placement, Stretch};
use crate::spatial::Pose;

/// Marks a collider's entity, or an ancestor of one.
#[derive(Component)]
pub struct Watched;

/// The transforms that the scene goes by.
#[derive(Resource, Default)]
pub struct Tracker {
    /// Of each watched entity, as of the last tick.
    simulated: EntityHashMap<Transform>,
    pub(super) motions: EntityIndexMap<Motion>,
    /// The stretch that each collider was built for. It is `None` if the scene refused the entity's place, and then
    /// any move is a reason to try again.
    pub built_for: EntityHashMap<Option<Stretch>>,
}

/// A transform that is changing.
///
/// One that changes once a frame, as an animation's does, is spread over that frame's ticks. If the first tick took
/// it all, a lift would be twice as fast in one tick and still in the next, and would throw whoever jumped from it.
#[derive(Clone, Copy)]
pub struct Motion {
    /// As of the tick before the last, and the last.
    pub ticks: [Transform; 2],
    /// What this frame's ticks start from.
    from: Transform,
    /// What the game last wrote.
    to: Transform,
}

/// When a transform was written.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Tick,
    Frame,
}

impl Motion {
    pub fn is_over(&self) -> bool {
        self.ticks == [self.to; 2]
    }
}

impl Tracker {
    /// Starts to watch an entity, unless it is watched already.
    pub fn watch(
        &mut self,
        entity: Entity,
        transform: Option<&Transform>,
        commands: &mut Commands,
    ) {
        self.simulated.entry(entity).or_insert_with(|| {
            commands.entity(entity).try_insert(Watched);
            transform.copied().unwrap_or_default()
        });
    }

    /// Takes a transform as it is now, with no motion on the way to it.
    pub fn reset(&mut self, entity: Entity, transform: Transform) {
        self.simulated.insert(entity, transform);
        self.motions.swap_remove(&entity);
    }

    pub fn forget(&mut self, entity: Entity) {
        self.simulated.remove(&entity);
        self.motions.swap_remove(&entity);
        self.built_for.remove(&entity);
    }

    pub fn simulated(&self, entity: Entity) -> Option<&Transform> {
        self.simulated.get(&entity)
    }

    /// Whether the entity's collider must be built again to have this stretch.
    pub(super) fn is_built_otherwise(&self, entity: Entity, stretch: &Stretch) -> bool {
        self.built_for.get(&entity).is_some_and(|old| old.is_none_or(|old| !old.is_near(stretch)))
    }

    /// Where the last of a line of watched entities is, each of which is the parent of the next.
    pub fn placement(&self, lineage: &[Entity]) -> Placement {
        let transforms = lineage.iter().filter_map(|&entity| self.simulated(entity));
        transforms.fold(Placement::IDENTITY, |parent, local| parent.then(local))
    }

    fn notice(&mut self, entity: Entity, written: &Transform, pace: Pace) {
        let Some(&old) = self.simulated.get(&entity) else { return };
        if *written != self.motions.get(&entity).map_or(old, |motion| motion.to) {
            let at_rest = Motion { ticks: [old; 2], from: old, to: old };
            let motion = self.motions.entry(entity).or_insert(at_rest);
            motion.to = *written;
            if pace == Pace::Tick {
                motion.from = *written;
            }
        }
    }

    /// Goes on to a tick that ends `share` of the way through its frame.
    pub(super) fn advance(&mut self, share: f32) {
        for (&entity, Motion { ticks, from, to }) in &mut self.motions {
            *ticks = [ticks[1], between(from, to, share)];
            self.simulated.insert(entity, ticks[1]);
        }
    }

    /// Whether an entity's own transform changed in this tick.
    pub(super) fn has_moved(&self, entity: Entity) -> bool {
        self.motions.get(&entity).is_some_and(|motion| motion.ticks[0] != motion.ticks[1])
    }
}

/// There is no way from or to a transform that isn't finite, and then this is `to`.
pub fn between(from: &Transform, to: &Transform, share: f32) -> Transform {
    if share >= 1.0 || from == to {
        return *to;
    }
    let [start, end] = [from, to].map(|it| Pose::new(it.translation, it.rotation));
    let Pose { translation, rotation } = start.interpolate(&end, share);
    let scale = from.scale + (to.scale - from.scale) * share;
    Some(Transform { translation, rotation, scale }).filter(Transform::is_finite).unwrap_or(*to)
}

/// The watched transforms that were written since a system last ran.
#[derive(SystemParam)]
pub struct Writes<'w, 's> {
    watched: Query<'w, 's, (Entity, Ref<'static, Transform>), (With<Watched>, DisabledOrNot)>,
}

/// `Allow<Disabled>` does the same, but a query that has it can't be read a table at a time.
type DisabledOrNot = Or<(With<Disabled>, Without<Disabled>)>;

impl Writes<'_, '_> {
    /// `Changed<Transform>` tests one entity at a time, which for a level's thousands takes longer than stepping
    /// several characters. This tests a run of change ticks with no branch, which the compiler makes SIMD of.
    pub fn tell(&self, tracker: &mut Tracker, pace: Pace) {
        const RUN: usize = 256;
        let tables = self.watched.contiguous_iter().expect("its components are all kept in tables");
        for (entities, transforms) in tables {
            let (last_run, this_run) = (transforms.last_run_tick(), transforms.this_run_tick());
            let span = this_run.get().wrapping_sub(last_run.get());
            let is_new = |tick: &Tick| this_run.get().wrapping_sub(tick.get()) < span;
            for (run, ticks) in transforms.changed_ticks_slice().chunks(RUN).enumerate() {
                if ticks.iter().fold(false, |any, tick| any | is_new(tick)) {
                    for (row, _) in (run * RUN..).zip(ticks).filter(|(_, tick)| is_new(tick)) {
                        tracker.notice(entities[row], &transforms[row], pace);
                    }
                }
            }
        }
    }
}

pub fn notice_frame_moves(writes: Writes, mut tracker: ResMut<Tracker>) {
    writes.tell(&mut tracker, Pace::Frame);
}

/// After a frame's ticks: takes what was written in the last of them, and ends the spreading of the frame's own moves.
pub fn notice_late_tick_moves(writes: Writes, mut tracker: ResMut<Tracker>) {
    writes.tell(&mut tracker, Pace::Tick);
    tracker.motions.values_mut().for_each(|motion| motion.from = motion.to);
}
