use octostep_shapes::internal::precise::Convex;
use octostep_spatial::internal::MeshToWorld;
use octostep_spatial::{Target, Triangle};

use super::primitive::{Geometry, MotionType, Primitive};

/// The cached triangles of a moving mesh, in its own space. A step measures only a few of them, so
/// each is taken to the world when a query comes to it.
#[derive(Clone, Debug)]
pub struct LocalTriangles {
    /// Each with the number of moves that the mesh had made when its primitive was made.
    triangles: Vec<(Triangle, u64)>,
    moves: u64,
    to_world: MeshToWorld,
    motion_type: MotionType,
}

impl LocalTriangles {
    pub fn new() -> Self {
        let (to_world, motion_type) = (MeshToWorld::default(), MotionType::Pusher);
        Self { triangles: Vec::new(), moves: 0, to_world, motion_type }
    }

    pub fn clear(&mut self) {
        self.triangles.clear();
    }

    /// Adds a triangle whose primitive has just been made.
    #[inline]
    pub fn push(&mut self, triangle: Triangle) {
        self.triangles.push((triangle, self.moves));
    }

    /// Puts every primitive out of date.
    #[inline]
    pub fn move_to(&mut self, to_world: MeshToWorld, motion_type: MotionType) {
        (self.to_world, self.motion_type, self.moves) = (to_world, motion_type, self.moves + 1);
    }

    #[inline(always)]
    pub fn primitive(&self, index: usize, target: Target) -> Primitive {
        let triangle = Convex::Triangle(self.to_world.triangle(&self.triangles[index].0));
        Primitive { geometry: Geometry::Solid(triangle), target, motion_type: self.motion_type }
    }

    /// Makes the `primitive` of the triangle with this index again, if it is out of date.
    #[inline(always)]
    pub fn update(&mut self, index: usize, primitive: &mut Primitive) {
        if self.triangles[index].1 != self.moves {
            self.remake(index, primitive);
        }
    }

    #[inline(never)]
    fn remake(&mut self, index: usize, primitive: &mut Primitive) {
        self.triangles[index].1 = self.moves;
        *primitive = self.primitive(index, primitive.target);
    }
}
