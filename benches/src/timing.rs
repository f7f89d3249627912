use std::hint::black_box;
use std::time::Instant;

/// Nanoseconds that `work` takes, and what it returns.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_nanos() as f64, result)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs the contenders in turn, `rounds` times. Returns each one's median time and last count.
pub fn race<const N: usize>(
    rounds: usize,
    mut contenders: [&mut dyn FnMut() -> usize; N],
) -> [(f64, usize); N] {
    let laps: Vec<_> = (0..rounds).map(|_| contenders.each_mut().map(timed)).collect();
    std::array::from_fn(|index| {
        (median(laps.iter().map(|lap| lap[index].0).collect()), laps[rounds - 1][index].1)
    })
}
