//! One move, from top to bottom.

use octostep_spatial::Placed;

use super::ground::Hold;
use super::tolerance::{OVERLAP, TOO_CLOSE};
use super::touch::Touch;
use super::{Progress, Trip};
use crate::glam::DVec3;
use crate::{Body, Footing, Ground, Motion};

impl Trip<'_> {
    #[inline]
    pub(super) fn run(&mut self, body: &mut Body, motion: &Motion) {
        let start = self.turn_upright(body);
        self.report.path.push(start);
        let feet = self.follow_the_world(body, start);
        if feet != body.position || !self.try_short_cut(body, motion) {
            self.move_from(start, feet, body, motion);
        }
    }

    #[inline(never)]
    fn move_from(&mut self, start: DVec3, mut feet: DVec3, body: &mut Body, motion: &Motion) {
        if motion.stance != body.stance
            && self.try_resize(feet, self.prepared.figure(motion.stance))
        {
            body.stance = motion.stance;
        }
        let mut clearance = self.survey(feet).clearance;
        if clearance < TOO_CLOSE {
            feet = self.recover(feet);
            clearance = self.survey(feet).clearance.max(0.0);
        }
        self.glance = self.glance.min(clearance - OVERLAP / 2.0);
        if feet != start {
            self.report.path.push(feet);
            self.look_around(feet, feet - start);
        }
        let parting = self.fence_off_neighbors(feet, motion.dt.into());

        let mut now = Progress {
            feet,
            left: self.heading + parting,
            velocity: self.wished_velocity,
            inherited: body.inherited.as_dvec3(),
        };
        let hold = self.travel(&mut now, &body.footing, motion);
        self.arrive(body, &now, &hold);
    }

    /// The feet, once the capsule has turned about its centre to a new up.
    #[inline]
    fn turn_upright(&self, body: &Body) -> DVec3 {
        let figure = self.figure;
        if body.footing == Footing::Placed || body.up == figure.up.as_vec3() {
            return body.position;
        }
        body.position + (body.up.as_dvec3() - figure.up) * (figure.radius + figure.length / 2.0)
    }

    /// The feet, once platforms have carried them and pushers have pushed them.
    #[inline]
    fn follow_the_world(&mut self, body: &Body, start: DVec3) -> DVec3 {
        self.look_around(start, DVec3::ZERO);
        let feet = self.ride(body, start);
        if feet != start {
            self.look_around(start, feet - start);
        }
        if self.is_new_tick && !self.near.pushers.is_empty() {
            self.give_way(start, feet)
        } else {
            feet
        }
    }

    #[inline]
    fn arrive(&self, body: &mut Body, now: &Progress, hold: &Hold) {
        let ground = |touch: &Touch| Ground {
            point: touch.point.as_vec3(),
            normal: touch.normal.as_vec3(),
            face_normal: touch.face_normal.as_vec3(),
            target: touch.target,
            pose: self.scene.get(touch.target.collider).map(Placed::pose).unwrap_or_default(),
        };
        let (footing, velocity, inherited) = match hold {
            Hold::Support(touch) => {
                (Footing::Grounded(ground(touch)), self.figure.level(now.velocity), DVec3::ZERO)
            }
            Hold::Steep(touch) => (Footing::Sliding(ground(touch)), now.velocity, now.inherited),
            Hold::Nothing => (Footing::Airborne, now.velocity, now.inherited),
        };
        (body.position, body.footing) = (now.feet, footing);
        body.velocity = velocity.as_vec3();
        body.inherited = inherited.as_vec3();
        body.up = self.figure.up.as_vec3();
        body.tick = self.scene.tick();
    }
}
