use octostep_shapes::internal::precise::{Convex, Separation};
use octostep_spatial::{ColliderId, Target};

use super::bound::Bound;
use super::figure::Figure;
use super::tolerance::ON_A_HEAD;
use super::touch::{Touch, Toucher};
use crate::glam::DVec3;

/// One convex thing near a character.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub form: Form,
    pub target: Target,
    pub history: History,
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Solid(Convex),
    /// The plane halfway to another character, and how that character really lies.
    Fence(Bound, Separation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    NeverMoved,
    Resting,
    /// In this tick.
    Moving,
}

/// Which parts a sweep or a push heeds.
#[derive(Clone, Copy, Debug)]
pub enum Heed {
    All,
    NeverMoved,
    /// Those that aren't moving, and aren't this collider.
    StillExcept(ColliderId),
    Only(ColliderId),
}

impl Heed {
    #[inline]
    pub fn covers(self, part: &Part) -> bool {
        match self {
            Self::All => true,
            Self::NeverMoved => part.history == History::NeverMoved,
            Self::StillExcept(id) => part.history != History::Moving && part.target.collider != id,
            Self::Only(id) => part.target.collider == id,
        }
    }
}

impl Part {
    #[inline]
    pub fn separation(&self, figure: &Figure, feet: DVec3) -> Separation {
        match &self.form {
            Form::Solid(convex) => convex.separation(&figure.axis(feet)).less(figure.radius),
            Form::Fence(fence, real) => Separation { gap: fence.gap(feet), ..*real },
        }
    }

    #[inline]
    pub fn touch(&self, figure: &Figure, &Separation { gap, normal, point }: &Separation) -> Touch {
        let (face_normal, kind) = match &self.form {
            Form::Solid(convex) => (convex.face_normal(normal, figure.up), Toucher::Solid),
            Form::Fence(_, real) if real.gap < ON_A_HEAD => (normal, Toucher::Character),
            Form::Fence(..) => (normal, Toucher::Fence),
        };
        Touch { gap, normal, point, face_normal, target: self.target, kind }
    }

    /// A triangle's own plane, facing the capsule's centre.
    #[inline]
    pub fn face_bound(&self, figure: &Figure, feet: DVec3) -> Option<Bound> {
        let Form::Solid(Convex::Facet(facet)) = &self.form else { return None };
        let side = facet.normal.dot(figure.center(feet) - facet.corners[0]);
        let normal = facet.normal * 1.0_f64.copysign(side);
        let offset = normal.dot(facet.corners[0]) - figure.least_along(normal);
        facet.has_area().then_some(Bound { normal, offset })
    }

    /// A bound that costs little: the better of a triangle's own plane and a face of its box.
    #[inline(always)]
    pub fn rough_bound(&self, figure: &Figure, feet: DVec3) -> Bound {
        let Form::Solid(Convex::Facet(facet)) = &self.form else { return Bound::NONE };
        let [a, b, c] = facet.corners;
        let low = a.min(b).min(c) - figure.extent.1;
        let high = a.max(b).max(c) - figure.extent.0;
        let mut best = self.face_bound(figure, feet).unwrap_or(Bound::NONE);
        let mut widest = best.gap(feet);
        for axis in 0..3 {
            let above = feet[axis] - high[axis];
            let below = low[axis] - feet[axis];
            let (gap, side) = if above > below { (above, 1.0) } else { (below, -1.0) };
            if gap > widest {
                widest = gap;
                best = Bound { normal: DVec3::AXES[axis] * side, offset: feet[axis] * side - gap };
            }
        }
        best
    }
}
