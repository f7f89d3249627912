/// Bytes in a cache line, on most processors.
const LINE: usize = 64;

/// Asks the processor to start loading `value`, without waiting for it.
///
/// Cache misses that are started together overlap. Those that are met one at a time add up.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    // One that doesn't start on a line may end on one more.
    let span = size_of::<T>() + LINE.saturating_sub(align_of::<T>());
    for line in 0..span.div_ceil(LINE) {
        branches::prefetch_read_data::<_, 0>(
            start.wrapping_add((line * LINE).min(size_of::<T>() - 1)),
        );
    }
}
