//! Twenty characters chase a player, who runs to a refuge and waits there.

use std::iter::{once, repeat_with};

use octostep_controller::glam::Vec3;
use octostep_controller::spatial::Scene;
use octostep_controller::{Crowd, Settings};

use crate::error::Error;
use crate::navmesh::Navmesh;
use crate::walker::{DT, Walker, tick};

pub const CHASERS: usize = 20;
/// Kilograms. The player is heavy, so that the chasers can't pin him before he has led them anywhere.
const PLAYER_MASS: f32 = 800.0;
/// A chaser stops pushing at this distance from the player, in metres.
const ARMS_REACH: f32 = 1.0;
/// A chaser has reached the player within this walking distance, in metres. Twenty can't all touch him.
const NEAR: f32 = 4.0;
/// Ticks between counts of who is near, which take a search each.
const COUNT_INTERVAL: u32 = 30;
/// Seconds.
const TIME_LIMIT: f32 = 180.0;

/// Where everyone's feet start, and where the player goes.
pub struct Cast {
    pub player: Vec3,
    pub refuge: Vec3,
    pub chasers: Vec<Vec3>,
}

impl Cast {
    /// Asks `place` for each position.
    pub fn scattered(mut place: impl FnMut() -> Vec3) -> Self {
        let (player, refuge) = (place(), place());
        Self { player, refuge, chasers: repeat_with(place).take(CHASERS).collect() }
    }
}

/// How a chase ended.
pub struct Ending {
    pub seconds: f32,
    pub player: Vec3,
    /// The feet of the chasers that are near him.
    pub near: Vec<Vec3>,
    /// How many have no path to him, as after a fall.
    pub cut_off: usize,
}

/// Runs until the player is at his refuge with every chaser near him, or time is up.
pub fn chase(
    cast: &Cast,
    settings: &Settings,
    navmesh: &Navmesh,
    scene: &mut Scene,
) -> Result<Ending, Error> {
    let mut player = Walker::new(settings.clone(), cast.player);
    player.settings.body.mass = Some(PLAYER_MASS);
    let mut chasers: Vec<_> =
        cast.chasers.iter().map(|&feet| Walker::new(settings.clone(), feet)).collect();
    let (mut crowd, mut seconds, mut is_running) = (Crowd::default(), 0.0, true);
    loop {
        for _ in 0..COUNT_INTERVAL {
            is_running &= player.feet().distance(cast.refuge) > ARMS_REACH;
            if is_running {
                player.head_for(cast.refuge, navmesh);
            } else {
                player.stand();
            }
            for chaser in &mut chasers {
                if chaser.feet().distance(player.feet()) > ARMS_REACH {
                    chaser.head_for(player.feet(), navmesh);
                } else {
                    chaser.stand();
                }
            }
            tick(once(&mut player).chain(&mut chasers), &mut crowd, scene)?;
            seconds += DT;
        }
        let feet = chasers.iter().map(Walker::feet);
        let near: Vec<_> = feet.filter(|&feet| is_near(feet, player.feet(), navmesh)).collect();
        if (!is_running && near.len() == chasers.len()) || seconds >= TIME_LIMIT {
            let is_cut_off =
                |chaser: &&Walker| walk(chaser.feet(), player.feet(), navmesh).is_none();
            let cut_off = chasers.iter().filter(is_cut_off).count();
            return Ok(Ending { seconds, player: player.feet(), near, cut_off });
        }
    }
}

/// Goes by the path, since a chaser behind a wall or on the storey below has not reached him.
fn is_near(chaser: Vec3, player: Vec3, navmesh: &Navmesh) -> bool {
    chaser.distance(player) <= NEAR
        && walk(chaser, player, navmesh).is_some_and(|metres| metres <= NEAR)
}

/// The length of the path between two characters, in metres.
fn walk(from: Vec3, to: Vec3, navmesh: &Navmesh) -> Option<f32> {
    navmesh.distance(navmesh.locate(from)?, navmesh.locate(to)?)
}
