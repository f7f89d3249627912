use super::PlacedInternals;
use crate::{LineKind, LineSink, Scene};

/// Debug lines.
impl Scene {
    /// Gives `sink` the cells and boxes of the colliders that move.
    pub fn draw_dynamic_tree(&self, sink: &mut impl LineSink) {
        self.dynamic_tree.draw(sink);
        self.character_tree.draw(sink);
    }

    /// Gives `sink` the outlines of the volumes that are switched on.
    pub fn draw_volumes(&self, sink: &mut impl LineSink) {
        for placed in self.iter().filter(|placed| placed.is_enabled()) {
            if let Some(region) = placed.collider().region() {
                region.for_each_primitive(|part| {
                    part.transformed(&placed.transform()).to_shape().draw(LineKind::Volume, sink);
                });
            }
        }
    }
}
