use glam::Vec3;

/// A box along the axes. Its faces belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// Holds nothing; its union with any box is that box.
    pub const EMPTY: Self = Self::new(Vec3::INFINITY, Vec3::NEG_INFINITY);

    /// The box between its least and greatest corners.
    #[inline]
    #[must_use]
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    /// The box that reaches `half_extents` either way from `center`.
    #[inline]
    #[must_use]
    pub fn from_center(center: Vec3, half_extents: Vec3) -> Self {
        Self::new(center - half_extents, center + half_extents)
    }

    /// The smallest box around `points`. It isn't [valid](Self::is_valid) if one of them isn't finite.
    #[inline]
    #[must_use]
    pub fn from_points(points: impl IntoIterator<Item = Vec3>) -> Self {
        let grow = |bounds: Self, point: Vec3| {
            point.is_finite().then(|| bounds.union(Self::new(point, point)))
        };
        points
            .into_iter()
            .try_fold(Self::EMPTY, grow)
            .unwrap_or(Self::new(Vec3::NEG_INFINITY, Vec3::INFINITY))
    }

    /// The middle.
    #[inline]
    #[must_use]
    pub fn center(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    /// The length along each axis.
    #[inline]
    #[must_use]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Whether the corners are finite and in order.
    #[inline]
    #[must_use]
    pub fn is_valid(&self) -> bool {
        self.min.is_finite() && self.max.is_finite() && self.min.cmple(self.max).all()
    }

    /// The smallest box around both.
    #[inline]
    #[must_use]
    pub fn union(&self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// This box, larger by `margin` on every side.
    #[inline]
    #[must_use]
    pub fn expanded(&self, margin: f32) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// This box, moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(&self, offset: Vec3) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// Whether the boxes share a point.
    #[inline]
    #[must_use]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Whether all of `other` is in this box.
    #[inline]
    #[must_use]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    /// Whether `point` is in this box.
    #[inline]
    #[must_use]
    pub fn contains_point(&self, point: Vec3) -> bool {
        self.contains(&Self::new(point, point))
    }
}
