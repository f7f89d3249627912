use octostep_shapes::internal::precise::DAabb;

use super::plane::SeparatingPlane;
use super::primitive::Primitive;

/// Every primitive of one of the scene's trees that the capsule could touch with its feet in `region`.
#[derive(Clone, Debug, Default)]
pub struct Candidates {
    pub region: DAabb,
    /// The last separating plane found for each primitive. For most, a query reads nothing else.
    pub planes: Vec<SeparatingPlane>,
    pub primitives: Vec<Primitive>,
}

impl Candidates {
    #[inline]
    pub fn push(&mut self, plane: SeparatingPlane, primitive: Primitive) {
        self.planes.push(plane);
        self.primitives.push(primitive);
    }

    #[inline]
    pub fn bring_to_front(&mut self, index: usize) {
        if index > 0 {
            self.planes.swap(0, index);
            self.primitives.swap(0, index);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.region = DAabb::EMPTY;
        self.planes.clear();
        self.primitives.clear();
    }
}
