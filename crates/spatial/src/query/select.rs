//! Which of a query's hits to report. The choice never depends on the order in which they come.

use std::cmp::Ordering;

use octostep_shapes::internal::precise::DHit;

use super::Query;
use crate::Hit;
use crate::tolerance::TIE;

/// As a new limit, ends a search.
const STOP: f64 = -1.0;

/// Something that queries can search.
pub trait Source {
    type Target: Copy + Ord;

    /// Gives `visit` each hit within the limit, which its return value then replaces.
    fn search(&self, query: &impl Query, limit: f64, visit: impl FnMut(&DHit, Self::Target) -> f64);

    /// The nearest hit; of those that tie, the deepest, the best facing, then the lowest target.
    #[inline]
    fn first(&self, query: Option<impl Query>) -> Option<Hit<Self::Target>> {
        let query = query?;
        let (hit, target) = self.nearest(&query, query.length())?;
        Some(hit.to_hit().with_target(target))
    }

    /// The same within a `limit`, and before it is rounded.
    #[inline(always)]
    fn nearest(&self, query: &impl Query, limit: f64) -> Option<(DHit, Self::Target)> {
        let (mut nearest, mut is_hit) = (limit, false);
        // The closure borrows a copy, so that the query itself can stay in registers.
        let (length, copy) = (query.length(), *query);
        loop {
            let mut best: Option<(DHit, Self::Target)> = None;
            // A nearer hit can push the best one out of the tie window while a hit that lost to it
            // stays in. That loser is forgotten by then, so the search must be repeated.
            let mut has_lost_a_rival = false;
            let with_ties = |nearest: f64| (nearest + TIE).min(length);
            self.search(
                query,
                with_ties(nearest),
                #[inline(always)]
                |hit, target| {
                    let window = hit.distance + TIE;
                    if best.is_some_and(|(best, _)| best.distance > window) {
                        has_lost_a_rival |= nearest <= window;
                        best = None;
                    }
                    (nearest, is_hit) =
                        (nearest.min(hit.distance), is_hit | (hit.distance <= limit));
                    if best.is_none_or(|best| break_tie(&copy, (hit, target), &best).is_lt()) {
                        best = Some((*hit, target));
                    }
                    with_ties(nearest)
                },
            );
            if !has_lost_a_rival {
                let (hit, target) = best.filter(|_| is_hit)?;
                return Some((DHit { distance: nearest, ..hit }, target));
            }
        }
    }

    #[inline]
    fn any(&self, query: Option<impl Query>) -> bool {
        let mut is_hit = false;
        if let Some(query) = query {
            self.search(&query, query.length(), |_, _| {
                is_hit = true;
                STOP
            });
        }
        is_hit
    }

    /// Replaces `hits` with every hit: the nearest first, then the deepest, then the lowest target.
    #[inline]
    fn all(&self, query: Option<impl Query>, hits: &mut Vec<Hit<Self::Target>>) {
        hits.clear();
        let Some(query) = query else { return };
        self.search(
            &query,
            query.length(),
            #[inline(always)]
            |hit, target| {
                hits.push(hit.to_hit().with_target(target));
                query.length()
            },
        );
        hits.sort_unstable_by(|a, b| {
            let by_distance = a.distance.total_cmp(&b.distance);
            by_distance.then(b.depth.total_cmp(&a.depth)).then_with(|| a.target.cmp(&b.target))
        });
    }
}

fn break_tie<T: Ord>(query: &impl Query, a: (&DHit, T), b: &(DHit, T)) -> Ordering {
    // In `f32`, so that the last digits of equal values don't decide.
    let merit = |hit: &DHit| (hit.depth as f32, hit.face_normal.dot(query.facing(hit)) as f32);
    merit(&b.0).partial_cmp(&merit(a.0)).unwrap_or(Ordering::Equal).then_with(|| a.1.cmp(&b.1))
}
