use octostep_shapes::internal::precise::{Line, Mobile, Sweep, Transform};

use super::search::Filtered;
use super::{FilterInternals, PlacedInternals, RegionInternals};
use crate::query::{Overlap, Proximity, Source};
use crate::{Capsule, Cast, ColliderId, Filter, Hit, Probe, Ray, Scene, Target};

/// Queries. Where several surfaces are met at once, the deepest wins, then the one that faces the
/// query most squarely, then the lowest [`Target`].
impl Scene {
    /// The first surface that `ray` meets. A ray that starts inside a solid hits it at distance zero.
    #[must_use]
    pub fn cast_ray(&self, ray: Ray, filter: &Filter) -> Option<Hit<Target>> {
        Filtered(self, filter).first(Line::try_new(&ray))
    }

    /// Whether `ray` meets anything. Quicker than [`Self::cast_ray`], for lines of sight.
    #[must_use]
    pub fn blocks_ray(&self, ray: Ray, filter: &Filter) -> bool {
        Filtered(self, filter).any(Line::try_new(&ray))
    }

    /// Replaces `hits` with every surface that `ray` meets, nearest first, then by target.
    pub fn cast_ray_all(&self, ray: Ray, filter: &Filter, hits: &mut Vec<Hit<Target>>) {
        Filtered(self, filter).all(Line::try_new(&ray), hits);
    }

    /// The first surface that a moving capsule, sphere or box touches.
    #[must_use]
    pub fn cast(&self, cast: Cast, filter: &Filter) -> Option<Hit<Target>> {
        Filtered(self, filter).first(Sweep::try_new(&cast))
    }

    /// Whether a capsule, sphere or box touches anything.
    #[must_use]
    pub fn overlaps(&self, probe: impl Into<Probe>, filter: &Filter) -> bool {
        Filtered(self, filter).any(Mobile::try_new(&probe.into()).map(Overlap))
    }

    /// Replaces `hits` with every surface that `probe` touches, deepest first, then by target.
    pub fn contacts(&self, probe: impl Into<Probe>, filter: &Filter, hits: &mut Vec<Hit<Target>>) {
        Filtered(self, filter).all(Mobile::try_new(&probe.into()).map(Overlap), hits);
    }

    /// The deepest of [`Self::contacts`].
    #[must_use]
    pub fn deepest_contact(&self, probe: impl Into<Probe>, filter: &Filter) -> Option<Hit<Target>> {
        Filtered(self, filter).first(Mobile::try_new(&probe.into()).map(Overlap))
    }

    /// The nearest point to a point, sphere or capsule, if there is one `within` that distance.
    #[must_use]
    pub fn closest_point(
        &self,
        from: impl Into<Capsule>,
        within: f32,
        filter: &Filter,
    ) -> Option<Hit<Target>> {
        Filtered(self, filter).first(Proximity::try_new(from.into(), within))
    }

    /// Replaces `volumes` with those that a point or shape is at least partly in, lowest id first.
    pub fn volumes_at(
        &self,
        probe: impl Into<Probe>,
        filter: &Filter,
        volumes: &mut Vec<ColliderId>,
    ) {
        volumes.clear();
        let Some(mobile) = Mobile::try_new(&probe.into()) else { return };
        Filtered(self, filter).for_each_collider(&Overlap(mobile), 0.0, |placed, pose, limit| {
            if let Some(region) = placed.collider.region()
                && filter.admits_surface(&placed.target(None))
                && region.touches(&mobile.transformed(&Transform::from(pose).inverse()))
            {
                volumes.push(placed.id);
            }
            limit
        });
        volumes.sort_unstable();
    }
}
