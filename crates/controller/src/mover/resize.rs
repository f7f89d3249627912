use super::Trip;
use super::figure::Figure;
use super::part::Heed;
use super::tolerance::{GLANCE, SKIN, WITNESS};
use crate::glam::DVec3;

impl<'a> Trip<'a> {
    /// Takes on another height with the feet where they are, unless there is no room to grow.
    #[cold]
    pub(super) fn try_resize(&mut self, feet: DVec3, resized: &'a Figure) -> bool {
        let old = self.figure;
        let clearance = self.clearance(feet);
        let neighbor_gap = self.least_neighbor_gap(feet, old);
        self.reshape(feet, resized);
        let fits = resized.length <= old.length
            || self.clearance(feet) > clearance.min(GLANCE) - WITNESS
                && self.least_neighbor_gap(feet, resized) > neighbor_gap.min(0.0) - WITNESS;
        if !fits {
            self.reshape(feet, old);
        }
        fits
    }

    fn reshape(&mut self, feet: DVec3, figure: &'a Figure) {
        self.figure = figure;
        self.near.forget();
        self.look_around(feet, DVec3::ZERO);
    }

    fn clearance(&mut self, feet: DVec3) -> f64 {
        self.deepest(feet, SKIN, Heed::All).map_or(SKIN, |(gap, _)| gap)
    }

    fn least_neighbor_gap(&self, feet: DVec3, figure: &Figure) -> f64 {
        let neighbors = self.near.neighbors.iter();
        neighbors
            .map(|neighbor| neighbor.separation(&figure.axis(feet), figure.radius).gap)
            .fold(SKIN, f64::min)
    }
}
