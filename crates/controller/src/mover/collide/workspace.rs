//! The buffers that each step fills afresh.

use super::cache::Cache;
use super::candidates::Candidates;
use super::surroundings::Surroundings;

/// A set of those buffers that many movers can use in turn. In a crowd, each mover's own would have to
/// come from memory just to be overwritten.
#[derive(Debug, Default)]
pub struct Workspace {
    surroundings: Box<Surroundings>,
    dynamics: Candidates,
}

impl Workspace {
    /// Trades these buffers for the cache's. Call it before a step, and again after.
    #[inline]
    pub(in crate::mover) fn swap_with(&mut self, cache: &mut Cache) {
        self.dynamics.clear();
        std::mem::swap(&mut self.surroundings, &mut cache.surroundings);
        std::mem::swap(&mut self.dynamics, &mut cache.nearby.dynamics);
        // They hold what another step left, so a step that doesn't look around must empty them.
        cache.has_looked_around = true;
    }
}
