use glam::Vec3;

/// The side of a surface that a query met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The outside of a solid, or the side from which a triangle's corners run counter-clockwise.
    Front,
    /// The other side of a triangle, or the inside of a solid.
    Back,
}

/// Where a query met a surface. `T` says whose surface it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<T = ()> {
    /// How far a ray or a cast travelled, or the gap to a closest point. Zero for an overlap.
    pub distance: f32,
    /// How far the query must move along `normal` to end an overlap. Zero if there is none.
    pub depth: f32,
    /// The point on the surface.
    pub point: Vec3,
    /// The unit direction from the surface to the query. At an edge it differs from `face_normal`.
    pub normal: Vec3,
    /// The unit normal of the face that was hit, on the query's side.
    pub face_normal: Vec3,
    /// Which side that is.
    pub side: Side,
    /// What was hit.
    pub target: T,
}

impl<T> Hit<T> {
    /// Whether the query overlapped the target before it moved.
    #[must_use]
    pub fn is_overlap(&self) -> bool {
        self.depth > 0.0
    }

    /// The same hit, on another target.
    #[inline]
    #[must_use]
    pub fn with_target<U>(self, target: U) -> Hit<U> {
        let Self { distance, depth, point, normal, face_normal, side, .. } = self;
        Hit { distance, depth, point, normal, face_normal, side, target }
    }
}
