//! The four kinds of query, each as filters for boxes and triangles and as an exact test.

use octostep_shapes::kernels::{Beam, Lanes, Ranked, Rod, Simd, WideBoxes, WideTriangles};
use octostep_shapes::precise::{Convex, Facet, Impact, Line, Mobile, Sweep, Transform};

use crate::glam::{DVec3, Vec3};
use crate::{Aabb, Triangle};

/// What a query can reach. It may pass too much, never too little.
pub trait Reach {
    /// Whether a search gains by going nearest first.
    const IS_ORDERED: bool = true;

    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked;

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        among(self.boxes(&triangles.bounds(), limit), lanes)
    }

    #[inline(always)]
    fn pop<S: Simd>(simd: S, ranked: &mut Ranked, limit: f32) -> Option<usize> {
        if Self::IS_ORDERED { ranked.pop_nearest(simd, limit) } else { ranked.lanes.next() }
    }
}

pub trait Query: Copy {
    fn reach(&self) -> impl Reach;

    fn length(&self) -> f64;

    /// Among hits at one distance, the face that is most along this wins.
    fn facing(&self, impact: &Impact) -> DVec3 {
        impact.normal
    }

    fn transformed(&self, transform: &Transform) -> Self;

    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact>;

    #[inline(always)]
    fn hit_triangle(&self, triangle: &Triangle, limit: f64) -> Option<Impact> {
        self.hit(&Convex::Facet(triangle.into()), limit)
    }
}

#[inline(always)]
pub fn among(ranked: Ranked, lanes: Lanes) -> Ranked {
    Ranked { lanes: ranked.lanes & lanes, ..ranked }
}

/// The nearest `f32` limit that rules out no more than `limit` does.
#[inline(always)]
pub fn loosened(limit: f64) -> f32 {
    limit as f32 * (1.0 + 4.0 * f32::EPSILON)
}

impl Reach for Aabb {
    const IS_ORDERED: bool = false;

    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, _: f32) -> Ranked {
        Ranked { lanes: boxes.overlapping(self), ..Ranked::default() }
    }
}

struct LineReach {
    beam: Beam,
    origin: Vec3,
    direction: Vec3,
}

impl Reach for LineReach {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        boxes.entered_by(&self.beam, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, _: f32) -> Ranked {
        let lanes = triangles.crossed_by(self.origin, self.direction) & lanes;
        Ranked { lanes, ..Ranked::default() }
    }
}

impl Query for Line {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        let origin = self.origin.as_vec3();
        let beam = Beam::new(Aabb::new(origin, origin), self.direction);
        LineReach { beam, origin, direction: self.direction.as_vec3() }
    }

    fn length(&self) -> f64 {
        self.length
    }

    fn facing(&self, _: &Impact) -> DVec3 {
        -self.direction
    }

    fn transformed(&self, transform: &Transform) -> Self {
        self.transformed(transform)
    }

    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact> {
        self.hit(obstacle, limit)
    }

    #[inline(always)]
    fn hit_triangle(&self, &Triangle { a, b, c }: &Triangle, limit: f64) -> Option<Impact> {
        let corners = [a.as_dvec3(), b.as_dvec3(), c.as_dvec3()];
        let distance = self.distance_to_triangle(&corners, limit)?;
        Some(self.impact_on(&Facet::new(corners), distance))
    }
}

struct SweepReach {
    beam: Beam,
    rod: Rod,
    direction: Vec3,
}

impl Reach for SweepReach {
    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        boxes.entered_by(&self.beam, limit)
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let entered = among(self.boxes(&triangles.bounds(), limit), lanes);
        if entered.lanes.is_empty() {
            return entered;
        }
        let (rod, direction) = (&self.rod, self.direction);
        let seen = triangles.seen_from(rod);
        let faces = seen.seen_after(direction, &entered.distances).face_planes(rod);
        let at_faces = faces.advance(&entered, direction, limit);
        if at_faces.lanes.is_empty() {
            return at_faces;
        }
        let edges = seen.seen_after(direction, &at_faces.distances).edge_planes(rod);
        edges.advance(&at_faces, direction, limit)
    }
}

impl Query for Sweep {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        SweepReach {
            beam: Beam::new(self.mobile.bounds(), self.direction),
            rod: Rod::new(self.mobile.envelope()),
            direction: self.direction.as_vec3(),
        }
    }

    fn length(&self) -> f64 {
        self.length
    }

    fn facing(&self, _: &Impact) -> DVec3 {
        -self.direction
    }

    fn transformed(&self, transform: &Transform) -> Self {
        self.transformed(transform)
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact> {
        self.hit(obstacle, limit)
    }
}

/// Reaches what is within the limit of a shape that stands still.
struct StillReach<const IS_ORDERED: bool> {
    bounds: Aabb,
    rod: Rod,
}

impl<const IS_ORDERED: bool> StillReach<IS_ORDERED> {
    #[inline(always)]
    fn new(mobile: &Mobile) -> Self {
        Self { bounds: mobile.bounds(), rod: Rod::new(mobile.envelope()) }
    }
}

impl<const IS_ORDERED: bool> Reach for StillReach<IS_ORDERED> {
    const IS_ORDERED: bool = IS_ORDERED;

    #[inline(always)]
    fn boxes<S: Simd>(&self, boxes: &WideBoxes<S>, limit: f32) -> Ranked {
        if IS_ORDERED { boxes.near(&self.bounds, limit) } else { self.bounds.boxes(boxes, limit) }
    }

    #[inline(always)]
    fn triangles<S: Simd>(&self, triangles: &WideTriangles<S>, lanes: Lanes, limit: f32) -> Ranked {
        let boxed = among(self.boxes(&triangles.bounds(), limit), lanes);
        if boxed.lanes.is_empty() {
            return boxed;
        }
        let seen = triangles.seen_from(&self.rod);
        let faces = among(seen.face_planes(&self.rod).near(limit), boxed.lanes);
        if faces.lanes.is_empty() {
            return faces;
        }
        among(seen.edge_planes(&self.rod).near(limit), faces.lanes)
    }
}

/// Finds all that a shape touches.
#[derive(Clone, Copy)]
pub struct Overlap(pub Mobile);

impl Query for Overlap {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        StillReach::<false>::new(&self.0)
    }

    fn length(&self) -> f64 {
        0.0
    }

    fn transformed(&self, transform: &Transform) -> Self {
        Self(self.0.transformed(transform))
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, _: f64) -> Option<Impact> {
        self.0.contact(obstacle)
    }
}

/// Finds the nearest points within a distance of a capsule.
#[derive(Clone, Copy)]
pub struct Proximity {
    mobile: Mobile,
    within: f64,
}

impl Proximity {
    pub fn try_new(from: crate::Capsule, within: f32) -> Option<Self> {
        let mobile = Mobile::try_new(&from.into()).filter(|_| within >= 0.0)?;
        Some(Self { mobile, within: within.into() })
    }
}

impl Query for Proximity {
    #[inline(always)]
    fn reach(&self) -> impl Reach {
        StillReach::<true>::new(&self.mobile)
    }

    fn length(&self) -> f64 {
        self.within
    }

    fn transformed(&self, transform: &Transform) -> Self {
        Self { mobile: self.mobile.transformed(transform), ..*self }
    }

    #[inline(always)]
    fn hit(&self, obstacle: &Convex, limit: f64) -> Option<Impact> {
        Some(self.mobile.closest(obstacle)).filter(|impact| impact.distance <= limit)
    }
}
