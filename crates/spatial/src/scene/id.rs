use std::fmt;
use std::hash::Hasher;

/// Names a collider, in any process. Ties and events are ordered by it.
///
/// Choose numbers below 2⁶³ for [`Scene::insert_as`](crate::Scene::insert_as).
/// [`Scene::insert`](crate::Scene::insert) counts up from there, and gives none twice unless the
/// scene is [restored](crate::Scene::restore) to before it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ColliderId(pub u64);

impl ColliderId {
    pub(super) const FIRST_AUTOMATIC: u64 = 1 << 63;

    /// Whether a scene chose it, so that it may mean something else in another.
    #[must_use]
    pub const fn is_automatic(self) -> bool {
        self.0 >= Self::FIRST_AUTOMATIC
    }
}

impl fmt::Display for ColliderId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.checked_sub(Self::FIRST_AUTOMATIC) {
            Some(count) => write!(formatter, "collider auto-{count}"),
            None => write!(formatter, "collider {}", self.0),
        }
    }
}

/// Fibonacci hashing, which is one multiplication. Steps look ids up, and SipHash would slow them.
#[derive(Default)]
pub struct IdHasher(u64);

impl Hasher for IdHasher {
    #[inline]
    fn write_u64(&mut self, id: u64) {
        const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0 ^ id) * GOLDEN_RATIO;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
