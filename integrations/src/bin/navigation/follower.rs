//! Turns a path into a character's input.

use octostep_controller::Input;
use octostep_controller::glam::{Vec2, Vec3, Vec3Swizzles};

use crate::navmesh::Navmesh;

/// Seconds between searches. Searching again is what deals with a goal that moves, a shove or a fall.
const REPLAN_TIME: f32 = 0.5;
/// How near a corner counts as reaching it, in metres. It must be more than one tick's travel.
const CORNER_REACH: f32 = 0.15;
/// A character that makes less than this share of its speed between searches is held up.
const MIN_PACE: f32 = 0.4;

pub struct Follower {
    /// The character's speed when nothing is in its way, in metres a second.
    speed: f32,
    /// The corners that are left, in X and Z, with the next one last.
    corners: Vec<Vec2>,
    /// Seconds until the next search.
    wait: f32,
    /// Where the feet were at the last search.
    searched_at: Option<Vec3>,
    /// How many searches in a row have found it held up.
    stalls: u32,
}

impl Follower {
    pub fn new(speed: f32) -> Self {
        Self { speed, corners: Vec::new(), wait: 0.0, searched_at: None, stalls: 0 }
    }

    /// The input that takes a character toward `goal`. Call it once a tick.
    pub fn steer(&mut self, navmesh: &Navmesh, feet: Vec3, goal: Vec3, dt: f32) -> Input {
        self.wait -= dt;
        if self.wait <= 0.0 {
            self.replan(navmesh, feet, goal);
        }
        while self.corners.pop_if(|corner| corner.distance(feet.xz()) < CORNER_REACH).is_some() {}
        let Some(&corner) = self.corners.last() else { return Input::default() };

        let ahead = (corner - feet.xz()).normalize_or_zero();
        // Paths don't know of other characters, and two of equal mass who meet hold each other. So
        // both bear right. Every third try is straight ahead, in case the right is a dead end.
        let way = if self.stalls.is_multiple_of(3) { ahead } else { ahead * 0.5 + ahead.perp() };
        Input::toward(Vec3::new(way.x, 0.0, way.y).normalize_or_zero())
    }

    fn replan(&mut self, navmesh: &Navmesh, feet: Vec3, goal: Vec3) {
        let min_progress = MIN_PACE * self.speed * REPLAN_TIME;
        let is_held = self.searched_at.is_some_and(|before| before.distance(feet) < min_progress);
        self.stalls = if is_held { self.stalls + 1 } else { 0 };
        (self.wait, self.searched_at) = (REPLAN_TIME, Some(feet));

        // If there is no path now, as when the goal is in the air, the old one is the best there is.
        if let (Some(from), Some(to)) = (navmesh.locate(feet), navmesh.locate(goal))
            && let Some(corners) = navmesh.path(from, to)
        {
            self.corners = corners;
            self.corners.reverse();
        }
    }
}
