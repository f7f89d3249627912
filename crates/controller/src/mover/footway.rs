use super::cone::Cone;
use super::figure::Figure;
use super::tolerance::{MAX_WALLS, PROJECTION, STEEPEST_WAY_DOWN, VERTICAL};
use crate::glam::DVec3;

/// Turns a level move along the ground. Floors lift it, which keeps its heading and its speed.
/// Anything else stops it at the line where that meets the floor, so nothing steep is climbed.
#[derive(Clone, Debug, Default)]
pub struct Footway {
    floors: Cone,
    obstacles: Cone,
    pub walls: Cone<MAX_WALLS>,
}

impl Footway {
    #[inline]
    pub fn on(floor: DVec3) -> Self {
        let mut footway = Self::default();
        footway.floors.add(floor);
        footway
    }

    #[inline]
    pub fn allowed(&self, figure: &Figure, wanted: DVec3) -> DVec3 {
        let across = self.walls.project(wanted);
        let climbs = self.floors.normals().iter().map(|&floor| figure.climb(floor, across));
        across
            + figure.up
                * climbs.fold(f64::MIN, |most, climb| if climb > most { climb } else { most })
    }

    /// Leads down from a steep edge with this normal.
    pub fn down_from(figure: &Figure, edge: DVec3) -> Self {
        let mut footway = Self::default();
        footway.add_way_down(
            figure,
            figure.level(edge) + figure.up * figure.rise(edge).max(STEEPEST_WAY_DOWN),
        );
        footway
    }

    /// Adds a steep surface that may be followed down, and never up.
    pub fn add_way_down(&mut self, figure: &Figure, steep: DVec3) {
        self.add_floor(figure, steep);
        self.walls.add(figure.level(steep).normalize_or_zero());
    }

    pub fn has_met_a_ceiling(&self, figure: &Figure) -> bool {
        self.obstacles.normals().iter().any(|&normal| figure.rise(normal) < -VERTICAL)
    }

    pub fn add_floor(&mut self, figure: &Figure, floor: DVec3) {
        self.floors.add(floor);
        for &obstacle in self.obstacles.normals() {
            add_wall(&mut self.walls, figure, floor, obstacle);
        }
    }

    pub fn add_obstacle(&mut self, figure: &Figure, obstacle: DVec3) {
        self.obstacles.add(obstacle);
        for &floor in self.floors.normals() {
            add_wall(&mut self.walls, figure, floor, obstacle);
        }
    }
}

fn add_wall(walls: &mut Cone<MAX_WALLS>, figure: &Figure, floor: DVec3, obstacle: DVec3) {
    let wall = figure.level(obstacle - floor * (figure.rise(obstacle) / figure.rise(floor)));
    if wall.length_squared() > PROJECTION * PROJECTION {
        walls.add(wall.normalize());
    }
}
