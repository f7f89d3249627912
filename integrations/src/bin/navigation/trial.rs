//! Sends many characters between connected places, and records how each fared.

use fastrand::Rng;
use octostep_controller::glam::Vec3;
use octostep_controller::spatial::{Layers, Scene};
use octostep_controller::{Crowd, Settings};

use crate::error::Error;
use crate::navmesh::{Navmesh, Place};
use crate::places::Places;
use crate::trip::{Outcome, Trip};
use crate::walker::tick;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Company {
    /// They pass through each other, so each walks as if it had the level to itself.
    Alone,
    /// They all set out at once and shove each other. Each leaves the level when its trip ends.
    Crowd,
}

pub struct Record {
    pub route: [Place; 2],
    pub outcome: Outcome,
    /// Where its feet were when the trip ended.
    pub end: Vec3,
    /// The path's length in metres, if it set out.
    pub length: Option<f32>,
}

/// A start among `starts`, and a goal on the same island. No search is asked, so none can hide a failure.
pub fn random_route(starts: &Places, navmesh: &Navmesh, rng: &mut Rng) -> [Place; 2] {
    let from = starts.pick(rng);
    [from, Places::on(navmesh, from.island).pick(rng)]
}

/// Gives a record for each route, in the order that the trips ended.
pub fn trial(
    routes: &[[Place; 2]],
    company: Company,
    settings: &Settings,
    navmesh: &Navmesh,
    scene: &mut Scene,
) -> Result<Vec<Record>, Error> {
    let mut settings = settings.clone();
    if let Company::Alone = company {
        settings.body.layers = Layers::NONE;
    }
    let (mut trips, mut records) = (Vec::new(), Vec::new());
    for &route in routes {
        match Trip::new(route, &settings, navmesh, scene) {
            Ok(trip) => trips.push((route, trip)),
            Err(outcome) => {
                records.push(Record { route, outcome, end: route[0].position, length: None });
            }
        }
    }
    let mut crowd = Crowd::default();
    while !trips.is_empty() {
        let mut leavers = Vec::new();
        trips.retain_mut(|(route, trip)| {
            let Some(outcome) = trip.advance(navmesh, scene) else { return true };
            let (end, length) = (trip.walker.feet(), Some(trip.length));
            records.push(Record { route: *route, outcome, end, length });
            leavers.extend(trip.walker.state.body.collider);
            false
        });
        for collider in leavers {
            scene.remove(collider)?;
        }
        tick(trips.iter_mut().map(|(_, trip)| &mut trip.walker), &mut crowd, scene)?;
    }
    Ok(records)
}
