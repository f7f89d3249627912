/// Closes in on the border between a value that `holds` and one that doesn't, from the first's side.
pub fn bisect(
    mut inside: f64,
    mut outside: f64,
    halvings: u32,
    mut holds: impl FnMut(f64) -> bool,
) -> f64 {
    for _ in 0..halvings {
        let middle = (inside + outside) / 2.0;
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside
}
