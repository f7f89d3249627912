/// Bytes in a cache line, on most processors.
const LINE: usize = 64;

/// Asks the processor to start loading `count` values from `first` on, without waiting for them. They
/// need not exist, so a caller can spare itself a branch on a list's length.
///
/// Cache misses that are started together overlap. Those that are met one at a time add up.
#[inline(always)]
pub fn prefetch<T>(first: *const T, count: usize) {
    for line in 0..(size_of::<T>() * count).div_ceil(LINE) {
        branches::prefetch_read_data::<_, 0>(first.cast::<u8>().wrapping_add(line * LINE));
    }
}
