//! One character's walk between two places, and the reason if it doesn't arrive.

use std::fmt;

use octostep_controller::glam::Vec3;
use octostep_controller::spatial::{Role, Scene};
use octostep_controller::{Contact, Settings};

use crate::navmesh::{Navmesh, Place};
use crate::places::footing;
use crate::walker::{DT, Walker};

/// A character has arrived when its feet are this near the goal, in metres.
const ARRIVAL: f32 = 0.5;
/// A trip may take this many times as long as its path at full speed, and `SPARE_TIME` more.
const TIME_FACTOR: f32 = 3.0;
/// Seconds.
const SPARE_TIME: f32 = 10.0;
/// A failure is judged by what happened in this many seconds before time ran out.
const LAST_SECONDS: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Arrived,
    NoFooting,
    NoPath,
    LeftIsland,
    Characters,
    Ceiling,
    Slope,
    Wall,
    Unobstructed,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Arrived => "arrived",
            Self::NoFooting => "couldn't stand at the start or the goal",
            Self::NoPath => "got no path from the search",
            Self::LeftIsland => "fell or strayed to where no path leads back",
            Self::Characters => "held up by other characters",
            Self::Ceiling => "stopped by something overhead",
            Self::Slope => "stopped by a steep slope",
            Self::Wall => "stopped by a wall or a high step",
            Self::Unobstructed => "ran out of time with nothing in the way",
        })
    }
}

pub struct Trip {
    pub walker: Walker,
    /// The path's length at the start, in metres.
    pub length: f32,
    to: Place,
    goal: Vec3,
    seconds_left: f32,
    /// What it has met in its last seconds, once for each contact.
    obstacles: Vec<Outcome>,
}

impl Trip {
    /// Fails if the trip can't even begin.
    pub fn new(
        [from, to]: [Place; 2],
        settings: &Settings,
        navmesh: &Navmesh,
        scene: &Scene,
    ) -> Result<Self, Outcome> {
        let stand = |place| footing(place, &settings.body, scene).ok_or(Outcome::NoFooting);
        let (feet, goal) = (stand(from)?, stand(to)?);
        let length = navmesh.distance(from, to).ok_or(Outcome::NoPath)?;
        let seconds_left = TIME_FACTOR * length / settings.motor.speed + SPARE_TIME;
        let walker = Walker::new(settings.clone(), feet);
        Ok(Self { walker, length, to, goal, seconds_left, obstacles: Vec::new() })
    }

    /// Steers for the next tick, or says how the trip has ended.
    pub fn advance(&mut self, navmesh: &Navmesh, scene: &Scene) -> Option<Outcome> {
        if self.walker.feet().distance(self.goal) <= ARRIVAL {
            return Some(Outcome::Arrived);
        }
        self.seconds_left -= DT;
        if self.seconds_left < LAST_SECONDS {
            let min_normal_y = libm::cosf(self.walker.settings.body.max_slope);
            let contacts = self.walker.mover.report().contacts.iter();
            self.obstacles.extend(contacts.filter_map(|it| obstacle(it, min_normal_y, scene)));
        }
        if self.seconds_left <= 0.0 {
            return Some(self.cause(navmesh));
        }
        self.walker.head_for(self.goal, navmesh);
        None
    }

    fn cause(&self, navmesh: &Navmesh) -> Outcome {
        match navmesh.locate(self.walker.feet()).filter(|here| here.island == self.to.island) {
            None => Outcome::LeftIsland,
            Some(here) if navmesh.path(here, self.to).is_none() => Outcome::NoPath,
            Some(_) => {
                let count = |kind| self.obstacles.iter().filter(|&&met| met == kind).count();
                let kinds = [Outcome::Characters, Outcome::Ceiling, Outcome::Slope, Outcome::Wall];
                let met = kinds.into_iter().filter(|&kind| count(kind) > 0);
                met.max_by_key(|&kind| count(kind)).unwrap_or(Outcome::Unobstructed)
            }
        }
    }
}

/// What kind of obstacle a contact is. Ground that can be walked on is none.
fn obstacle(contact: &Contact, min_normal_y: f32, scene: &Scene) -> Option<Outcome> {
    /// A surface is upright if its normal's Y is nearer to 0 than this, which is about 6°.
    const UPRIGHT: f32 = 0.1;

    if scene.get(contact.target.collider)?.collider().role() == Role::Character {
        Some(Outcome::Characters)
    } else if contact.normal.y >= min_normal_y {
        None
    } else if contact.normal.y < -UPRIGHT {
        Some(Outcome::Ceiling)
    } else if (UPRIGHT..min_normal_y).contains(&contact.face_normal.y) {
        Some(Outcome::Slope)
    } else {
        Some(Outcome::Wall)
    }
}
