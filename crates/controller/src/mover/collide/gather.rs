//! Filling a list of candidates: from how large a region, and with which of a collider's primitives.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;
use octostep_shapes::internal::precise::{Convex, DAabb};
use octostep_spatial::internal::{PlacedInternals, PlacedMesh};
use octostep_spatial::{Aabb, Face, Placed, Triangle};

use super::candidates::Candidates;
use super::dense::DenseMesh;
use super::owner::Owner;
use super::primitive::{Geometry, MotionType, Primitive};
use crate::glam::DVec3;
use crate::mover::shape::CharacterShape;

/// A mesh that would take a list beyond this many primitives is searched instead.
pub const MAX_LISTED: usize = 256;

/// Metres that a gather reaches beyond what is needed, so that it lasts some ticks.
const MARGIN: f64 = 0.28;
/// It also reaches this many moves ahead,
const MOVES_AHEAD: f64 = 20.0;
/// but no further than this many metres.
const MAX_AHEAD: f64 = 1.2;
/// All three are scaled by a reach within these limits. It grows after a gather of fewer primitives
/// than the usual count, and shrinks after one of more.
const MIN_REACH: f64 = 0.7;
const MAX_REACH: f64 = 2.5;
const USUAL_COUNT: f64 = 8.0;

/// The places that a query needs to have cached.
#[derive(Clone, Copy)]
pub struct Need {
    /// Where the feet may be.
    pub region: DAabb,
    /// Where they start.
    pub feet: DVec3,
    /// The step's whole move, which says which way to look ahead.
    pub displacement: DVec3,
}

impl Need {
    /// Its region, stretched over the step's whole move.
    #[inline]
    pub fn swept_region(&self) -> DAabb {
        self.region.union(self.region.translated(self.displacement))
    }
}

/// The scale of a gather's margins.
#[derive(Clone, Copy, Debug)]
pub struct Reach(f64);

impl Default for Reach {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Reach {
    /// The region to gather in place of that of `old`. Where there is little to gather, a large one
    /// costs no more than a small one and lasts longer.
    #[inline]
    pub fn next_region(&mut self, old: &Candidates, need: &Need, shape: &CharacterShape) -> DAabb {
        let count = if old.dense.is_empty() { old.primitives.len() } else { MAX_LISTED };
        let suited = self.0 * (USUAL_COUNT / (count + 1) as f64).sqrt();
        self.0 = if old.region.is_empty() { 1.0 } else { suited.clamp(MIN_REACH, MAX_REACH) };
        let ahead = (need.displacement * MOVES_AHEAD).clamp_length_max(MAX_AHEAD) * self.0;
        let region = need.region.union(need.region.translated(ahead));
        let region = region.expanded(DVec3::splat(MARGIN * self.0));
        if !old.region.contains(&DAabb::between(need.feet, need.feet)) {
            return region;
        }
        // A step looks both up and down. Keeping the old heights saves trading one for the other
        // in every tick.
        let column = region.expanded(shape.up.abs() * shape.step_reach());
        region.union(old.region.intersection(column))
    }
}

/// Adds the primitives of `solid` that are within `bounds` to `list`.
#[inline]
pub fn add_solid(
    list: &mut Candidates,
    owner: &Owner,
    solid: &Placed,
    motion_type: MotionType,
    bounds: Aabb,
) {
    if let Some(mesh) = PlacedMesh::of(solid) {
        let bounds = mesh.to_world.local_bounds(bounds);
        return add_mesh(list, owner, (solid, &mesh), motion_type, bounds);
    }
    solid.for_each_primitive(bounds, |convex, target| {
        if !owner.settings.ignores(target.tag) {
            list.primitives.push(Primitive {
                geometry: Geometry::Solid(convex),
                target,
                motion_type,
            });
        }
    });
}

/// The same for a mesh, with `bounds` in its own space.
#[inline]
pub fn add_mesh(
    list: &mut Candidates,
    owner: &Owner,
    (solid, mesh): (&Placed, &PlacedMesh),
    motion_type: MotionType,
    bounds: Aabb,
) {
    // They are counted first, so that little work is lost if they are too many.
    let room = MAX_LISTED.saturating_sub(list.primitives.len());
    let mut faces = ArrayVec::<Face, MAX_LISTED>::new();
    let mut triangles = ArrayVec::<Triangle, MAX_LISTED>::new();
    let flow = mesh.try_for_each_in(bounds, |face, triangle| {
        if faces.len() == room {
            return ControlFlow::Break(());
        }
        faces.push(face);
        triangles.push(triangle);
        ControlFlow::Continue(())
    });
    if flow.is_break() {
        return list.dense.push(DenseMesh::new(solid, motion_type));
    }
    list.primitives.reserve(faces.len());
    for (face, triangle) in faces.iter().zip(&triangles) {
        let target = solid.target(Some(*face));
        if !owner.settings.ignores(target.tag) {
            let geometry = Geometry::Solid(Convex::Triangle(mesh.to_world.triangle(triangle)));
            list.primitives.push(Primitive { geometry, target, motion_type });
            if let Some(local) = &mut list.local {
                local.push(*triangle);
            }
        }
    }
}
