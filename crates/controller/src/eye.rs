use octostep_spatial::{Filter, Scene, Sphere};

use crate::glam::{DVec3, Vec3};
use crate::{Body, BodySettings, Event, Footing, Report, camera_boom};

/// A share of the radius that the eye keeps from every surface, for the near plane.
const MARGIN: f32 = 0.4;

/// A camera's place: eased over stairs, mantles and crouches, and interpolated between ticks.
///
/// It is for drawing only, and no part of the simulation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// Metres under the top of the capsule; 0.15.
    pub below_top: f32,
    /// How fast it catches up after a stair or a crouch, a second; 14. Too low lags on stairs.
    pub stiffness: f32,
    /// Where it was at the last two ticks.
    samples: [Sample; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    feet: DVec3,
    up: Vec3,
    height: f32,
}

impl Eye {
    /// The eye of a character that hasn't had a step yet.
    #[must_use]
    pub fn of(settings: &BodySettings, body: &Body) -> Self {
        let mut eye = Self { below_top: 0.15, stiffness: 14.0, samples: [Sample::NOWHERE; 2] };
        eye.samples = [eye.at_rest(settings, body); 2];
        eye
    }

    /// Follows a character through one step. Call it after each.
    pub fn follow(
        &mut self,
        settings: &BodySettings,
        body: &Body,
        report: &Report,
        scene: &Scene,
        dt: f32,
    ) {
        let last = self.samples[1];
        let start = report.path.first().unwrap_or(&body.position);
        let is_continuous = body.footing != Footing::Placed
            && last.feet.distance_squared(*start) < f64::from(settings.radius * settings.radius);
        let mut now = self.at_rest(settings, body);
        let lag = last.height - sudden_rise(report) - now.height;
        if is_continuous && lag != 0.0 {
            now.height += lag * libm::expf(-self.stiffness.max(0.0) * dt.max(0.0));
        }
        now.keep_clear(settings, body, scene);
        self.samples = [if is_continuous { last } else { now }, now];
    }

    /// Where the eye is, `blend` of the way from the second-last tick to the last.
    #[must_use]
    pub fn position(&self, blend: f32) -> Vec3 {
        self.between(blend, |sample| sample.feet + (sample.up * sample.height).as_dvec3())
    }

    /// Where the feet are, likewise.
    #[must_use]
    pub fn feet(&self, blend: f32) -> Vec3 {
        self.between(blend, |sample| sample.feet)
    }

    /// How far the eye is above the feet, likewise. It is for a camera that is a child of its character.
    #[must_use]
    pub fn height(&self, blend: f32) -> f32 {
        self.between(blend, |sample| DVec3::splat(sample.height.into())).x
    }

    fn between(&self, blend: f32, point: impl Fn(&Sample) -> DVec3) -> Vec3 {
        let [from, to] = &self.samples;
        let blend = if blend.is_finite() { blend } else { 1.0 };
        point(from).lerp(point(to), blend.into()).as_vec3()
    }

    fn at_rest(&self, settings: &BodySettings, body: &Body) -> Sample {
        let height = settings.height_in(body.stance) - self.below_top;
        Sample { feet: body.position, up: body.axis(settings), height }
    }
}

impl Sample {
    const NOWHERE: Self = Self { feet: DVec3::ZERO, up: Vec3::Y, height: 0.0 };

    /// Keeps it off the floor and, where it lags above the capsule, under any ceiling.
    fn keep_clear(&mut self, settings: &BodySettings, body: &Body, scene: &Scene) {
        let top = settings.height_in(body.stance);
        let margin = settings.radius * MARGIN;
        self.height = self.height.max(margin);
        if self.height > top - margin {
            let from = (self.feet + (self.up * (top - settings.radius)).as_dvec3()).as_vec3();
            let wanted = self.up * (self.height - top + settings.radius);
            let boom =
                |filter: &Filter| camera_boom(scene, Sphere::new(from, margin), wanted, filter);
            let reached = body.query_obstacles(settings, scene, |_| false, boom);
            self.height -= (from + wanted - reached).dot(self.up);
        }
    }
}

/// The change of height that would jolt the view.
fn sudden_rise(report: &Report) -> f32 {
    let rise = |event: &Event| match event {
        Event::Stepped { rise } | Event::Mantling { rise } => *rise,
        _ => 0.0,
    };
    report.events.iter().map(rise).sum()
}
