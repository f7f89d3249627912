//! Short rays, which tell a stair from a drop or a cliff.

use octostep_shapes::internal::precise::{Convex, Impact, Line};
use octostep_spatial::Target;

use super::Trip;
use super::part::Form;
use super::tolerance::SKIN;
use crate::glam::DVec3;

impl Trip<'_> {
    /// The first solid that a short ray from inside or beside the capsule at `feet` meets.
    pub(super) fn probe(&mut self, feet: DVec3, line: &Line) -> Option<Impact> {
        let hits = self
            .solids_along(feet, line)
            .filter_map(|(solid, target)| Some((line.hit(solid, line.length)?, target)));
        hits.min_by(|a, b| a.0.distance.total_cmp(&b.0.distance).then(a.1.cmp(b.1)))
            .map(|(hit, _)| hit)
    }

    /// Whether it meets any.
    pub(super) fn is_blocked(&mut self, feet: DVec3, line: &Line) -> bool {
        self.solids_along(feet, line).any(|(solid, _)| match solid {
            Convex::Facet(facet) => {
                line.distance_to_triangle(&facet.corners, line.length).is_some()
            }
            _ => line.hit(solid, line.length).is_some(),
        })
    }

    #[inline]
    fn solids_along(
        &mut self,
        feet: DVec3,
        line: &Line,
    ) -> impl Iterator<Item = (&Convex, &Target)> {
        let figure = self.figure;
        let start = line.origin;
        let end = line.origin + line.direction * line.length;
        self.cover(
            feet.min(start.min(end) - figure.extent.0),
            feet.max(start.max(end) - figure.extent.1),
        );
        let lists = [&self.near.fixed, &self.near.changing].into_iter();
        lists.flat_map(|list| list.bounds.iter().zip(&list.parts)).filter_map(
            move |(bound, part)| match &part.form {
                _ if bound.least_gap(start, end) - figure.least_along(bound.normal) > SKIN => None,
                Form::Solid(convex) => Some((convex, &part.target)),
                Form::Fence(..) => None,
            },
        )
    }
}
