//! Chooses between walking and flying, and changes from one to the other.

use super::ground::Hold;
use super::tolerance::{ALONG, PLACED_SNAP, SKIN, VERTICAL};
use super::touch::Touch;
use super::{Progress, Trip};
use crate::{Event, Footing, Motion, Snap};

impl Trip<'_> {
    /// Walks if it stands and stays down; flies if not, or once the ground ends; walks on from a landing.
    #[inline]
    pub(super) fn travel(
        &mut self,
        now: &mut Progress,
        footing: &Footing,
        motion: &Motion,
    ) -> Hold {
        let mut left_behind = None;
        if let Some(support) = self.starting_support(now, footing, motion.snap) {
            // Rounding can tip a level motion up a little, where up isn't along an axis.
            let is_rising =
                self.figure.rise(self.heading) > VERTICAL * self.heading.length() + ALONG;
            if !is_rising && let Some(support) = self.walk(now, support, motion.snap) {
                return Hold::Support(support);
            }
            left_behind = Some(support.target.collider);
        }
        let hold = self.fly(now, motion.steep_slopes);
        if let Some(ground) = left_behind {
            let handed_over = self.velocity_of(ground, now.feet);
            now.velocity += handed_over;
            now.inherited += self.figure.level(handed_over);
        }
        let Hold::Support(support) = hold else { return hold };
        now.velocity -= self.velocity_of(support.target.collider, now.feet);
        if matches!(footing, Footing::Airborne | Footing::Sliding(_)) {
            let speed = -self.figure.rise(now.velocity);
            self.report.events.push(Event::Landed { speed: speed.max(0.0) as f32 });
        }
        if let Some(support) = self.walk(now, support, motion.snap) {
            return Hold::Support(support);
        }
        now.velocity += self.velocity_of(support.target.collider, now.feet);
        self.fly(now, motion.steep_slopes)
    }

    /// What a character that stood, or has just been placed, stands on now.
    #[inline]
    fn starting_support(
        &mut self,
        now: &mut Progress,
        footing: &Footing,
        snap: Snap,
    ) -> Option<Touch> {
        let depth = match (footing, snap) {
            (Footing::Airborne | Footing::Sliding(_), _) => return None,
            (Footing::Placed, _) | (_, Snap::Off) => PLACED_SNAP,
            (Footing::Grounded(_), Snap::ToGround) => self.figure.snap_distance.max(PLACED_SNAP),
        };
        self.survey(now.feet).support().or_else(|| {
            let stand = self.descend(now.feet, depth)?;
            let is_straight_down = self.figure.level(stand.feet - now.feet).length() < SKIN;
            is_straight_down.then(|| {
                now.feet = stand.feet;
                self.report.path.push(stand.feet);
                stand.support
            })
        })
    }
}
