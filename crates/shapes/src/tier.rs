use std::fmt;

use fearless_simd::Level;

/// An instruction set that this processor can run. Every tier gives the same results.
#[derive(Clone, Copy)]
pub struct SimdTier(pub(crate) Level);

impl SimdTier {
    /// The fastest tier here, which is also the default.
    #[must_use]
    pub fn detect() -> Self {
        Self(Level::new())
    }

    /// Every tier here, fastest first.
    #[must_use]
    pub fn available() -> Vec<Self> {
        let mut tiers = vec![Self::detect()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            let best = Level::new();
            let older = [
                best.as_avx2().map(Level::Avx2),
                best.as_sse4_2().map(Level::Sse4_2),
                best.as_sse2().map(Level::Sse2),
            ];
            tiers.extend(older.into_iter().flatten().map(Self));
        }
        tiers.dedup();
        tiers
    }

    /// Its usual name in lower case, such as `avx2`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "sse4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "sse2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "simd128",
            _ => "scalar",
        }
    }
}

impl Default for SimdTier {
    fn default() -> Self {
        Self::detect()
    }
}

impl PartialEq for SimdTier {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for SimdTier {}

impl fmt::Debug for SimdTier {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
