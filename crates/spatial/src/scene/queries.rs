use octostep_shapes::internal::precise::{Convex, Impact, Line, Mobile, Sweep, Transform};

use super::collider::Geometry;
use super::{FilterInternals, PlacedInternals, RegionInternals};
use crate::query::{Overlap, Proximity, Query, Source};
use crate::{Capsule, Cast, ColliderId, Filter, Hit, Placed, Pose, Probe, Ray, Scene, Target};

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

struct Filtered<'a>(&'a Scene, &'a Filter<'a>);

impl Filtered<'_> {
    #[inline]
    fn for_each_collider(
        &self,
        query: &impl Query,
        mut limit: f64,
        mut visit: impl FnMut(&Placed, &Pose, f64) -> f64,
    ) {
        let Self(scene, filter) = self;
        if let Some((id, pose)) = &filter.only {
            if let Some(placed) =
                scene.get(*id).filter(|placed| filter.admits_collider(placed) && pose.is_valid())
            {
                visit(placed, pose, limit);
            }
            return;
        }
        let reach = query.reach();
        for shelf in [&scene.fixed, &scene.changing] {
            if limit >= 0.0 {
                shelf.walk(&reach, limit, |_, placed, _| {
                    if filter.admits_collider(placed) {
                        limit = visit(placed, &placed.placement.pose, limit);
                    }
                    limit
                });
            }
        }
    }
}

impl Source for Filtered<'_> {
    type Target = Target;

    fn search(
        &self,
        query: &impl Query,
        limit: f64,
        mut visit: impl FnMut(&Impact, Target) -> f64,
    ) {
        self.for_each_collider(query, limit, |placed, pose, mut limit| {
            let transform = (*pose != Pose::IDENTITY).then(|| Transform::from(pose));
            let local = transform.map_or(*query, |to_world| query.transformed(&to_world.inverse()));
            let start = limit;
            let mut report = |impact: &Impact, face| {
                let target = placed.target(face);
                if self.1.admits_surface(&target) {
                    limit = visit(
                        &transform.map_or(*impact, |to_world| impact.transformed(&to_world)),
                        target,
                    );
                }
                limit
            };
            match &placed.collider.geometry {
                Geometry::Mesh(mesh) => {
                    mesh.search(&local, start, |impact, face| report(impact, Some(face)));
                }
                Geometry::Shape(shape) => {
                    if let Some(impact) = local.hit(&Convex::from(shape), start) {
                        report(&impact, None);
                    }
                }
                Geometry::Region(_) => {}
            }
            limit
        });
    }
}
