use super::{along_surface, first_stop, moved};
use crate::glam::Vec3;
use crate::tolerance::{LOOSE_GAP, MAX_LOOSE_CASTS};
use crate::{Filter, Hit, Probe, Scene, Shape, Target};

/// Moves for things that aren't characters. Each returns an offset and changes nothing. They leave a gap
/// of up to 4 mm. If the probe is a collider's own shape, leave that collider out with the filter.
impl Scene {
    /// How far a capsule, sphere or box gets when it moves by `motion` and slides along what it meets.
    /// `on_hit` is given each surface that turns it. A value that isn't finite gives no move.
    ///
    /// ```
    /// use octostep_spatial::{Aabb, Collider, Filter, Scene, glam::{Vec3, vec3}};
    ///
    /// let mut scene = Scene::new();
    /// scene.insert(Collider::solid(Aabb::new(vec3(2.0, -9.0, -9.0), Vec3::splat(9.0))), Vec3::ZERO)?;
    ///
    /// let carried = Aabb::from_center(Vec3::ZERO, Vec3::splat(0.5));
    /// let offset = scene.slide(carried, vec3(3.0, 0.0, 4.0), &Filter::ALL, |_| {});
    /// assert!(offset.abs_diff_eq(vec3(1.5, 0.0, 4.0), 0.005));
    /// # Ok::<(), octostep_spatial::SceneError>(())
    /// ```
    #[must_use]
    pub fn slide(
        &self,
        probe: impl Into<Probe>,
        motion: Vec3,
        filter: &Filter,
        mut on_hit: impl FnMut(&Hit<Target>),
    ) -> Vec3 {
        let probe = probe.into();
        if !(Shape::from(probe).is_valid() && motion.length().is_finite()) {
            return Vec3::ZERO;
        }
        let (mut offset, mut left, mut last_normal) = (Vec3::ZERO, motion, Vec3::ZERO);
        for _ in 0..MAX_LOOSE_CASTS {
            let Some((share, hit)) = first_stop(self, moved(probe, offset), left, filter) else {
                return offset + left;
            };
            on_hit(&hit);
            offset += left * share;
            left = along_surface(left * (1.0 - share), hit.normal);
            // Between two surfaces only the crease leads on. Sliding from one to the other would shake.
            if left.dot(last_normal) < 0.0 {
                let crease = hit.normal.cross(last_normal).normalize_or_zero();
                left = along_surface(
                    along_surface(crease * left.dot(crease), last_normal),
                    hit.normal,
                );
            }
            if left.dot(motion) <= 0.0 {
                break;
            }
            last_normal = hit.normal;
        }
        offset
    }

    /// The offset that takes a capsule, sphere or box out of what it overlaps, such as a door that has
    /// moved into it. It never goes through one collider to get out of another, so in a squeeze it stays in.
    #[must_use]
    pub fn push_out(&self, probe: impl Into<Probe>, filter: &Filter) -> Vec3 {
        let (probe, mut offset) = (probe.into(), Vec3::ZERO);
        for _ in 0..MAX_LOOSE_CASTS {
            let here = moved(probe, offset);
            let Some(hit) = self.deepest_contact(here, filter).filter(Hit::is_overlap) else {
                break;
            };
            offset += self.slide(here, hit.normal * (hit.depth + LOOSE_GAP), filter, |_| {});
        }
        offset
    }
}
