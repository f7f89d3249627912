use std::hint::black_box;
use std::time::Instant;

/// Nanoseconds that `work` takes, and what it returns.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_nanos() as f64, result)
}

/// Each moment's least time over several `runs` of the same deterministic work. That leaves out the
/// times at which the process was interrupted, and nothing that the work itself costs.
pub fn least_of_each(runs: impl IntoIterator<Item = Vec<f64>>) -> Vec<f64> {
    let least = |a: Vec<f64>, b: Vec<f64>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
    runs.into_iter().reduce(least).unwrap_or_default()
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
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
