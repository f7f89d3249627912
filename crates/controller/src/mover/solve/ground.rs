use super::ClipPlanes;
use crate::glam::DVec3;
use crate::mover::tolerance::{CLIP_ROUNDING, WAY_DOWN};

/// Turns a horizontal move into one along the ground.
///
/// Floors lift it, which keeps its heading and its horizontal speed. An obstacle stops it at the
/// line where that obstacle meets the floor, so a steep slope is never climbed and a sloping
/// ceiling never presses the capsule down.
#[derive(Clone, Debug)]
pub struct GroundConstraints {
    up: DVec3,
    floors: ClipPlanes,
    obstacles: ClipPlanes,
    /// A vertical plane through each line where a floor meets an obstacle.
    walls: ClipPlanes,
    /// Whether one of the floors is too steep to go up.
    has_way_down: bool,
}

impl GroundConstraints {
    #[inline(always)]
    fn new(up: DVec3) -> Self {
        Self {
            up,
            floors: ClipPlanes::new(),
            obstacles: ClipPlanes::new(),
            walls: ClipPlanes::new(),
            has_way_down: false,
        }
    }

    /// The constraints on a floor with this normal.
    #[inline(always)]
    pub fn on(floor: DVec3, up: DVec3) -> Self {
        let mut constraints = Self::new(up);
        constraints.floors.add(floor);
        constraints
    }

    /// The constraints that lead down from an edge whose normal is too steep for a floor.
    pub fn down_from(edge: DVec3, up: DVec3) -> Self {
        let way_down = edge.reject_from_normalized(up) + up * edge.dot(up).max(WAY_DOWN);
        let mut constraints = Self::new(up);
        constraints.add_way_down(way_down);
        constraints
    }

    pub fn add_floor(&mut self, floor: DVec3) {
        self.floors.add(floor);
        for &obstacle in self.obstacles.normals() {
            add_wall(&mut self.walls, self.up, floor, obstacle);
        }
    }

    pub fn add_obstacle(&mut self, obstacle: DVec3) {
        self.obstacles.add(obstacle);
        for &floor in self.floors.normals() {
            add_wall(&mut self.walls, self.up, floor, obstacle);
        }
    }

    /// Adds a steep surface that may be followed down, and never up.
    pub fn add_way_down(&mut self, steep: DVec3) {
        self.has_way_down = true;
        self.add_floor(steep);
        self.walls.add(steep.reject_from_normalized(self.up).normalize_or_zero());
    }

    /// What the obstacles leave of a horizontal move or velocity.
    #[inline]
    pub fn clip(&self, horizontal: DVec3) -> DVec3 {
        if self.floors.normals().len() > 1
            && !self.obstacles.normals().is_empty()
            && !self.has_way_down
            && let Some(clipped) = self.clip_on_highest_floor(horizontal)
        {
            return clipped;
        }
        self.walls.clip(horizontal)
    }

    /// The same, lifted onto the highest of the floors.
    #[inline]
    pub fn solve(&self, horizontal: DVec3) -> DVec3 {
        self.lift(self.clip(horizontal))
    }

    /// What the obstacles leave of a move along the floor that lifts it most, if that clears them all.
    /// The walls that the lower floors make with them would then be a snag.
    #[inline(never)]
    fn clip_on_highest_floor(&self, horizontal: DVec3) -> Option<DVec3> {
        let rise = |floor: &&DVec3| climb(**floor, horizontal, self.up);
        let &floor = self.floors.normals().iter().max_by(|a, b| rise(a).total_cmp(&rise(b)))?;
        let (obstacles, mut walls) = (self.obstacles.normals(), ClipPlanes::new());
        obstacles.iter().for_each(|&obstacle| add_wall(&mut walls, self.up, floor, obstacle));
        let clipped = walls.clip(horizontal);
        let (lifted, slack) = (self.lift(clipped), -CLIP_ROUNDING * horizontal.length());
        obstacles.iter().all(|obstacle| obstacle.dot(lifted) >= slack).then_some(clipped)
    }

    #[inline]
    fn lift(&self, across: DVec3) -> DVec3 {
        let climbs = self.floors.normals().iter().map(|&floor| climb(floor, across, self.up));
        across + self.up * climbs.fold(f64::MIN, |most, next| if next > most { next } else { most })
    }
}

/// How far the plane with this normal rises over the horizontal move `across`.
#[inline]
pub fn climb(normal: DVec3, across: DVec3, up: DVec3) -> f64 {
    -normal.dot(across) / normal.dot(up)
}

fn add_wall(walls: &mut ClipPlanes, up: DVec3, floor: DVec3, obstacle: DVec3) {
    let wall = (obstacle - floor * (obstacle.dot(up) / floor.dot(up))).reject_from_normalized(up);
    // A ceiling that is parallel to the floor never meets it.
    if wall.length_squared() > CLIP_ROUNDING * CLIP_ROUNDING {
        walls.add(wall.normalize());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glam::dvec3;

    /// The normal of a slope that rises by `gradient` toward -Z.
    fn slope(gradient: f64) -> DVec3 {
        dvec3(0.0, 1.0, gradient).normalize()
    }

    #[track_caller]
    fn assert_solves(constraints: &GroundConstraints, wanted: DVec3, expected: DVec3) {
        let solved = constraints.solve(wanted);
        assert!(solved.distance(expected) < 1e-12, "{solved} isn't {expected}");
    }

    #[test]
    fn a_ramp_keeps_the_heading_and_the_horizontal_speed() {
        let ramp = GroundConstraints::on(slope(0.5), DVec3::Y);
        assert_solves(&ramp, dvec3(1.0, 0.0, -2.0), dvec3(1.0, 1.0, -2.0));
        assert_solves(&ramp, dvec3(1.0, 0.0, 2.0), dvec3(1.0, -1.0, 2.0));
    }

    #[test]
    fn in_a_valley_the_higher_floor_wins() {
        let mut valley = GroundConstraints::on(slope(0.5), DVec3::Y);
        valley.add_floor(slope(-0.25));
        assert_solves(&valley, DVec3::NEG_Z, dvec3(0.0, 0.5, -1.0));
        assert_solves(&valley, DVec3::Z, dvec3(0.0, 0.25, 1.0));
    }

    #[test]
    fn a_steep_slope_and_a_sloping_ceiling_act_as_walls() {
        for obstacle in [slope(3.0), dvec3(0.0, -1.0, 0.1).normalize()] {
            let mut constraints = GroundConstraints::on(DVec3::Y, DVec3::Y);
            constraints.add_obstacle(obstacle);
            assert_solves(&constraints, dvec3(1.0, 0.0, -1.0), DVec3::X);
        }
    }

    #[test]
    fn a_steep_slope_does_not_stop_a_move_that_a_second_floor_lifts_over_it() {
        let mut constraints = GroundConstraints::on(DVec3::Y, DVec3::Y);
        constraints.add_obstacle(dvec3(3.0, 1.0, 0.2).normalize());
        assert!(constraints.solve(DVec3::NEG_Z).x > 0.0);
        constraints.add_floor(slope(0.5));
        assert_solves(&constraints, DVec3::NEG_Z, dvec3(0.0, 0.5, -1.0));
    }

    #[test]
    fn a_steep_slope_that_a_second_floor_nearly_clears_turns_a_move_only_a_little() {
        let (steep, wanted) = (dvec3(3.0, 1.0, 0.0).normalize(), dvec3(-0.17, 0.0, -1.0));
        let mut constraints = GroundConstraints::on(DVec3::Y, DVec3::Y);
        constraints.add_obstacle(steep);
        constraints.add_floor(slope(0.5));
        let solved = constraints.solve(wanted);
        assert!(solved.dot(steep).abs() < 1e-12 && (solved.x - wanted.x).abs() < 0.01, "{solved}");
    }

    #[test]
    fn a_way_down_is_followed_down_and_never_up() {
        let way_down = GroundConstraints::down_from(slope(2.0), DVec3::Y);
        assert_solves(&way_down, DVec3::Z, dvec3(0.0, -2.0, 1.0));
        assert_solves(&way_down, dvec3(1.0, 0.0, -1.0), DVec3::X);
    }

    #[test]
    fn a_flat_ceiling_stops_only_a_move_that_a_floor_lifts_into_it() {
        let mut constraints = GroundConstraints::on(DVec3::Y, DVec3::Y);
        constraints.add_obstacle(DVec3::NEG_Y);
        assert_solves(&constraints, DVec3::NEG_Z, DVec3::NEG_Z);
        constraints.add_floor(slope(0.5));
        assert_solves(&constraints, dvec3(1.0, 0.0, -1.0), DVec3::X);
    }
}
