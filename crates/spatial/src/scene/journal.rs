//! Where a scene has changed of late, so that a cache of one place outlives a change in another.

use super::inside::Inside;
use super::{TreeKind, unique_number};
use crate::Aabb;
use crate::glam::Vec3;

/// Changes that are remembered. Reading more would cost as much as filling a cache again.
const LENGTH: usize = 32;

/// A scene's journals. Characters change in every tick, so they are in none.
#[derive(Clone, Debug)]
pub struct Journals {
    /// Of the static tree.
    pub statics: Journal,
    /// Of the dynamic tree.
    pub dynamics: Journal,
    /// Of the colliders in either tree that a character can be buried in.
    pub insides: Journal,
}

impl Journals {
    pub(super) fn new() -> Self {
        Self { statics: Journal::new(), dynamics: Journal::new(), insides: Journal::new() }
    }

    /// Notes a change within `bounds` to a collider in `tree`.
    #[inline]
    pub(super) fn record(&mut self, tree: TreeKind, inside: Option<Inside>, bounds: Aabb) {
        match tree {
            TreeKind::Static => self.statics.record(bounds),
            TreeKind::Dynamic => self.dynamics.record(bounds),
            TreeKind::Characters => {}
        }
        match inside {
            // The inside of a heightfield goes on below its box.
            Some(Inside::Below) => self.insides.record(Aabb::new(Vec3::MIN, Vec3::MAX)),
            Some(Inside::Hulls | Inside::ClosedMesh) => self.insides.record(bounds),
            None => {}
        }
    }
}

/// A moment in the history of a [`Journal`] and of its clones. The default is in no journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision {
    /// How many changes came before it.
    count: u64,
    /// Tells it from the revision with that count in another scene, or in a clone that has diverged.
    serial: u64,
}

/// A ring of the boxes around the latest changes to some of a scene's colliders.
#[derive(Clone, Debug)]
pub struct Journal {
    latest: Revision,
    /// Each has the serial of the revision that it ended.
    changes: [(u64, Aabb); LENGTH],
}

impl Journal {
    fn new() -> Self {
        let latest = Revision { count: 0, serial: unique_number() };
        Self { latest, changes: [(0, Aabb::EMPTY); LENGTH] }
    }

    #[inline]
    fn record(&mut self, bounds: Aabb) {
        let Revision { count, serial } = self.latest;
        self.changes[count as usize % LENGTH] = (serial, bounds);
        self.latest = Revision { count: count + 1, serial: unique_number() };
    }

    /// The revision that it is at.
    #[inline]
    pub fn latest(&self) -> Revision {
        self.latest
    }

    /// Whether all within `bounds` is known to be as it was at the revision `since`.
    #[inline]
    pub fn is_unchanged(&self, since: Revision, bounds: &Aabb) -> bool {
        let change = |count: u64| &self.changes[count as usize % LENGTH];
        since == self.latest
            || (1..=LENGTH as u64).contains(&self.latest.count.wrapping_sub(since.count))
                && change(since.count).0 == since.serial
                && !(since.count..self.latest.count)
                    .fold(false, |any, count| any | change(count).1.overlaps(bounds))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cube(x: f32) -> Aabb {
        Aabb::from_center(Vec3::X * x, Vec3::ONE)
    }

    #[test]
    fn only_a_change_nearby_counts() {
        let mut journal = Journal::new();
        let start = journal.latest();
        journal.record(cube(50.0));
        assert!(journal.is_unchanged(start, &cube(0.0)));
        assert!(!journal.is_unchanged(start, &cube(49.0)));
        assert!(journal.is_unchanged(journal.latest(), &cube(49.0)));
    }

    #[test]
    fn a_change_that_has_been_forgotten_still_counts() {
        let mut journal = Journal::new();
        let start = journal.latest();
        journal.record(cube(0.0));
        for _ in 0..3 * LENGTH {
            journal.record(cube(50.0));
            assert!(!journal.is_unchanged(start, &cube(0.0)));
        }
    }

    #[test]
    fn a_revision_of_another_history_proves_nothing() {
        let mut journal = Journal::new();
        let mut clone = journal.clone();
        clone.record(cube(0.0));
        for _ in 0..2 {
            assert!(!journal.is_unchanged(clone.latest(), &cube(0.0)));
            assert!(!journal.is_unchanged(Revision::default(), &cube(0.0)));
            journal.record(cube(50.0));
        }
        assert!(!journal.is_unchanged(clone.latest(), &cube(0.0)));
    }
}
