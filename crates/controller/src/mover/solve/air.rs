use super::ClipPlanes;
use crate::SteepSlopes;
use crate::glam::DVec3;

/// Turns a move through the air along the surfaces that it meets.
#[derive(Clone, Debug)]
pub struct AirConstraints {
    up: DVec3,
    steep_slopes: SteepSlopes,
    surfaces: ClipPlanes,
    /// A vertical plane for each steep slope. Without it horizontal speed would turn into height,
    /// and a character could hop up a cliff.
    walls: ClipPlanes,
}

impl AirConstraints {
    #[inline]
    pub fn new(up: DVec3, steep_slopes: SteepSlopes) -> Self {
        Self { up, steep_slopes, surfaces: ClipPlanes::new(), walls: ClipPlanes::new() }
    }

    pub fn add(&mut self, normal: DVec3) {
        self.surfaces.add(normal);
        if normal.dot(self.up) > 0.0
            && self.steep_slopes == SteepSlopes::Block
            && let Some(wall) = normal.reject_from_normalized(self.up).try_normalize()
        {
            self.walls.add(wall);
        }
    }

    /// What the surfaces leave of a move or a velocity.
    #[inline]
    pub fn solve(&self, wanted: DVec3) -> DVec3 {
        if self.surfaces.normals().is_empty() {
            return wanted;
        }
        let horizontal = wanted.reject_from_normalized(self.up);
        self.surfaces.clip(self.walls.clip(horizontal) + (wanted - horizontal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::glam::dvec3;

    fn against_a_cliff(steep_slopes: SteepSlopes, wanted: DVec3) -> DVec3 {
        let mut constraints = AirConstraints::new(DVec3::Y, steep_slopes);
        constraints.add(dvec3(0.0, 0.6, 0.8));
        constraints.solve(wanted)
    }

    #[test]
    fn a_steep_slope_turns_speed_into_height_only_when_it_deflects() {
        let wanted = dvec3(1.0, 0.0, -1.0);
        assert_eq!(against_a_cliff(SteepSlopes::Block, wanted), DVec3::X);
        let deflected = against_a_cliff(SteepSlopes::Deflect, wanted);
        assert!(deflected.distance(dvec3(1.0, 0.48, -0.36)) < 1e-12);
    }

    #[test]
    fn pressing_into_a_steep_slope_slows_neither_a_jump_nor_a_fall() {
        assert_eq!(against_a_cliff(SteepSlopes::Block, dvec3(0.0, 2.0, -9.0)), DVec3::Y * 2.0);
        let [pressing, free] =
            [-9.0, 0.0].map(|z| against_a_cliff(SteepSlopes::Block, dvec3(0.0, -1.0, z)));
        assert_eq!(pressing, free);
        assert!(free.distance(dvec3(0.0, -0.64, 0.48)) < 1e-12);
    }
}
