use crate::SimdTier;

/// Runs scalar code that is compiled for AVX2 as well, if `tier` has that. Its three-operand forms
/// and wider copies take a fifth fewer instructions, and give the same bits.
///
/// Only what is inlined into `run` gains, so mark it `#[inline(always)]`.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables, reason = "only x86 has AVX2"))]
pub fn with_avx2<T>(tier: SimdTier, run: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = super::kernels::simd_level(tier).as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, run);
    }
    out_of_line(run)
}

#[inline(never)]
fn out_of_line<T>(run: impl FnOnce() -> T) -> T {
    run()
}
