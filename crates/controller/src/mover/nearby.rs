//! The parts near a character, kept from one move to the next.

use octostep_spatial::ColliderId;

use super::bound::Bound;
use super::crowd::Neighbor;
use super::ground::Survey;
use super::part::{Heed, Part};
use super::span::Span;
use super::touch::Touch;
use crate::glam::DVec3;

/// Every part that the capsule could touch with its feet in `span`.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub span: Span,
    /// The last plane found between the capsule and each part. Most parts need no more than this.
    pub bounds: Vec<Bound>,
    pub parts: Vec<Part>,
}

impl Parts {
    #[inline]
    pub fn push(&mut self, bound: Bound, part: Part) {
        self.bounds.push(bound);
        self.parts.push(part);
    }

    #[inline]
    pub fn bring_to_front(&mut self, index: usize) {
        if index > 0 {
            self.bounds.swap(0, index);
            self.parts.swap(0, index);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.span = Span::default();
        self.bounds.clear();
        self.parts.clear();
    }
}

#[derive(Clone, Debug, Default)]
pub struct Nearby {
    /// Kept from tick to tick, while the scene's `revision` stands.
    pub fixed: Parts,
    pub revision: u64,
    pub changing: Parts,
    pub touches: Vec<Touch>,
    pub survey: Survey,
    /// Where that was made, if only fixed parts bore on it.
    pub surveyed_at: Option<DVec3>,
    /// Whether the scene had anything in it that isn't fixed.
    pub had_changing: bool,
    pub neighbors: Vec<Neighbor>,
    pub pushers: Vec<ColliderId>,
    pub has_volumes: bool,
}

impl Nearby {
    pub fn forget(&mut self) {
        self.fixed.clear();
        self.surveyed_at = None;
        self.forget_changing();
    }

    #[inline]
    pub fn forget_changing(&mut self) {
        self.changing.clear();
        self.neighbors.clear();
        self.pushers.clear();
        self.has_volumes = false;
    }

    /// Visits each heeded part for which `may_matter` holds of its bound, and may update the bound.
    #[inline(always)]
    pub fn scan(
        &mut self,
        heed: Heed,
        may_matter: impl Fn(&Bound) -> bool,
        mut visit: impl FnMut(&Part, &mut Bound),
    ) {
        for list in [&mut self.fixed, &mut self.changing] {
            for (bound, part) in list.bounds.iter_mut().zip(&list.parts) {
                if may_matter(bound) && heed.covers(part) {
                    visit(part, bound);
                }
            }
        }
    }
}
