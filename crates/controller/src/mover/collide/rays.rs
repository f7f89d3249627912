//! Short rays and thin sweeps, from inside or beside the capsule.

use octostep_shapes::internal::precise::{Convex, DHit, DRay, QueryShape, Segment, Sweep};
use octostep_spatial::internal::Search;
use octostep_spatial::{StartOverlap, Target};

use super::dense::{STOP, search_meshes};
use super::nearby::Nearby;
use super::owner::QueryContext;
use super::primitive::{MotionType, Primitive};
use crate::glam::DVec3;
use crate::mover::tolerance::{SKIN, SWEEP_TOLERANCE};

/// The first solid that `ray` meets.
pub fn cast_ray(nearby: &mut Nearby, context: QueryContext, ray: &DRay) -> Option<DHit> {
    let mut first = None::<(DHit, Target)>;
    for_each_along(nearby, context, ray, 0.0, |_, primitive, solid| {
        let is_first = |hit: &DHit| {
            first.is_none_or(|(rival, other)| {
                (hit.distance, primitive.target) < (rival.distance, other)
            })
        };
        if let Some(hit) = ray.hit(solid, ray.length).filter(is_first) {
            first = Some((hit, primitive.target));
        }
        first.map_or(ray.length, |(hit, _)| hit.distance)
    });
    first.map(|(hit, _)| hit)
}

/// Whether `ray` meets any solid. `hint` is the index of the static primitive that last blocked one.
pub fn blocks_ray(
    nearby: &mut Nearby,
    context: QueryContext,
    ray: &DRay,
    hint: &mut usize,
) -> bool {
    // A wall is probed in every tick that it is pressed against, so try the last blocker first.
    let last = nearby.statics.primitives.get(*hint).filter(|last| context.filter.admits(last));
    if last.and_then(Primitive::solid).is_some_and(|solid| ray.hits(solid)) {
        return true;
    }
    let mut is_blocked = false;
    for_each_along(nearby, context, ray, 0.0, |index, _, solid| {
        is_blocked = ray.hits(solid);
        *hint = index.filter(|_| is_blocked).unwrap_or(*hint);
        if is_blocked { STOP } else { ray.length }
    });
    is_blocked
}

/// Whether the point `center` would pass through a surface on a move `by`. Still surfaces that start
/// within `exempt_within` of it don't count.
pub fn crosses(
    nearby: &mut Nearby,
    context: QueryContext,
    center: DVec3,
    by: DVec3,
    exempt_within: f64,
) -> bool {
    let point = Segment::between(center, center);
    // A small sphere and not a ray, which could slip through the crack at a T-junction.
    let sphere = QueryShape::Capsule { axis: point, radius: SKIN };
    let sweep = Sweep::new(sphere, by, StartOverlap::IgnoreIfLeaving);
    let path = DRay { origin: center, direction: sweep.direction, length: sweep.length };
    let mut is_crossed = false;
    for_each_along(nearby, context, &path, SKIN + SWEEP_TOLERANCE, |_, primitive, solid| {
        let exempt_within =
            if primitive.motion_type == MotionType::Pusher { 0.0 } else { exempt_within };
        is_crossed = sweep.hit(solid, sweep.length).is_some()
            && solid.separation(&point).gap >= exempt_within.max(SWEEP_TOLERANCE);
        if is_crossed { STOP } else { sweep.length }
    });
    is_crossed
}

/// Visits at least each solid within `radius` of `ray`, with its index if it is listed. `visit`
/// returns how much of the ray still matters.
#[inline(always)]
fn for_each_along(
    nearby: &mut Nearby,
    context: QueryContext,
    ray: &DRay,
    radius: f64,
    mut visit: impl FnMut(Option<usize>, &Primitive, &Convex) -> f64,
) {
    let (segment, mut limit) =
        (Segment { start: ray.origin, along: ray.direction * ray.length }, ray.length);
    nearby.for_each_list(|list| {
        list.for_each_on_segment(&segment, radius, &context.owner.shape, |list, index| {
            let primitive = &list.primitives[index];
            if let Some(solid) =
                primitive.solid().filter(|_| limit >= 0.0 && context.filter.admits(primitive))
            {
                limit = visit(Some(index), primitive, solid);
            }
        });
        if list.dense.is_empty() || limit < 0.0 {
            return;
        }
        let axis = Segment::between(ray.origin, ray.origin);
        let search = if radius > 0.0 {
            Search::Along { axis, radius, direction: ray.direction }
        } else {
            Search::Ray(*ray)
        };
        search_meshes(&list.dense, context, &search, limit, &mut |primitive| {
            limit = primitive.solid().map_or(limit, |solid| visit(None, primitive, solid));
            limit
        });
    });
}
