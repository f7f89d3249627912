use octostep_spatial::{Scene, Sphere, Target};

use crate::glam::{DVec3, Vec3};
use crate::{Body, BodySettings, Event, Footing, Report, camera_boom};

/// A share of the radius that the eye keeps from every surface, for the near plane.
const MARGIN: f32 = 0.4;

/// A camera's place: eased over stairs and crouches, and interpolated between ticks.
///
/// It is for drawing only, and no part of the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Metres under the top of the capsule; 0.15.
    pub below_top: f32,
    /// How fast it catches up after a stair or a crouch, a second; 14. Too low lags on stairs.
    pub stiffness: f32,
    /// At the last two ticks.
    samples: Option<[Sample; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    feet: DVec3,
    up: Vec3,
    height: f32,
}

impl Eye {
    /// Follows a character through one step. Call it after each.
    pub fn follow(
        &mut self,
        settings: &BodySettings,
        body: &Body,
        report: &Report,
        scene: &Scene,
        dt: f32,
    ) {
        let (top, margin) = (settings.height_in(body.stance), settings.radius * MARGIN);
        let rest = top - self.below_top;
        let is_continuous = |last: &Sample| {
            let start = report.path.first().unwrap_or(&body.position);
            body.footing != Footing::Placed && last.feet.distance(*start) < settings.radius.into()
        };
        let last = self.samples.map(|[_, last]| last).filter(is_continuous);
        let rises = report
            .events
            .iter()
            .map(|it| if let Event::Stepped { rise } = it { *rise } else { 0.0 });
        let lag = last.map_or(0.0, |last| last.height - rises.sum::<f32>() - rest);
        let height = rest + lag * libm::expf(-self.stiffness.max(0.0) * dt.max(0.0));
        let mut now = Sample { feet: body.position, up: body.up, height: height.max(margin) };
        if now.height > top - margin {
            // It lags above the capsule, where there may be a ceiling.
            let from = (now.feet + (now.up * (top - settings.radius)).as_dvec3()).as_vec3();
            let wanted = now.up * (now.height - top + settings.radius);
            let is_other = |target: &Target| Some(target.collider) != body.collider;
            let sphere = Sphere::new(from, margin);
            let reached =
                camera_boom(scene, sphere, wanted, &settings.filter().matching(&is_other));
            now.height -= (from + wanted - reached).dot(now.up);
        }
        self.samples = Some([last.unwrap_or(now), now]);
    }

    /// Where the eye is, `blend` of the way from the last tick but one to the last.
    #[must_use]
    pub fn position(&self, blend: f32) -> Vec3 {
        self.between(blend, |it| it.feet + (it.up * it.height).as_dvec3())
    }

    /// Where the feet are, likewise.
    #[must_use]
    pub fn feet(&self, blend: f32) -> Vec3 {
        self.between(blend, |it| it.feet)
    }

    fn between(&self, blend: f32, point: impl Fn(&Sample) -> DVec3) -> Vec3 {
        self.samples
            .map_or(Vec3::ZERO, |[from, to]| point(&from).lerp(point(&to), blend.into()).as_vec3())
    }
}

impl Default for Eye {
    fn default() -> Self {
        Self { below_top: 0.15, stiffness: 14.0, samples: None }
    }
}
