//! Hashes of simulated state, to compare runs by.

use std::fmt;

use octostep_controller::{Event, Report, State};
use octostep_level::{Level, Triangle};

/// FNV-1a over 64-bit words. The standard library's hasher may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hash(pub u64);

impl Hash {
    pub fn add(&mut self, word: u64) {
        self.0 = ((self.0 ^ word).wrapping_mul(0x0000_0100_0000_01b3)).rotate_left(29);
    }

    pub fn add_floats(&mut self, values: impl IntoIterator<Item = impl Into<f64>>) {
        values.into_iter().for_each(|value| self.add(value.into().to_bits()));
    }

    pub fn add_state(&mut self, state: &State) {
        self.add_floats(state.body.position.to_array());
        self.add_floats(state.body.velocity.to_array());
        self.add(state.status() as u64);
        self.add(state.body.stance as u64);
    }

    pub fn add_report(&mut self, report: &Report) {
        for event in &report.events {
            let (kind, detail) = match *event {
                Event::Jumped => (1, 0),
                Event::Landed { speed } => (2, speed.to_bits().into()),
                Event::Stepped { rise } => (3, rise.to_bits().into()),
                Event::HitCeiling => (4, 0),
                Event::Stuck => (5, 0),
                Event::Crushed { pusher } => (6, pusher.0),
                Event::Entered(volume) => (7, volume.0),
                Event::Exited(volume) => (8, volume.0),
                Event::Shoved(other) => (9, other.0),
                Event::ShovedBy(other) => (10, other.0),
                Event::Mantling { rise } => (11, rise.to_bits().into()),
                _ => unreachable!("{event:?} is missing from the hash"),
            };
            self.add(kind);
            self.add(detail);
        }
        for contact in &report.contacts {
            let vectors = [contact.point, contact.normal, contact.face_normal];
            self.add_floats(vectors.iter().flat_map(|vector| vector.to_array()));
            self.add_floats([contact.speed]);
            self.add(contact.target.collider.0);
            self.add(contact.target.triangle.map_or(u64::MAX, u64::from));
        }
        self.add_floats(report.path.iter().flat_map(|corner| corner.to_array()));
        self.add_floats([report.turn]);
    }

    /// Of all that bears on collision.
    pub fn of_level(level: &Level) -> Self {
        let mut hash = Self::default();
        for (node, class) in level.nodes.iter().zip(level.classes()) {
            hash.add(class.kind as u64);
            hash.add_floats(
                node.triangles
                    .iter()
                    .flat_map(Triangle::corners)
                    .flat_map(|corner| corner.to_array()),
            );
            hash.add_floats(
                node.keyframes.iter().flat_map(|(_, pose)| pose.translation.to_array()),
            );
        }
        hash
    }
}

impl Default for Hash {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}
