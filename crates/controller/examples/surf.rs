//! A motor of one's own on the mover: air strafing, surfing and ice.

use octostep_controller::glam::{Vec3, vec3};
use octostep_controller::spatial::{Aabb, Collider, Pose, Scene, Tag, Triangle};
use octostep_controller::{Body, BodySettings, Footing, Motion, Mover, SteepSlopes, StepError};

const DT: f32 = 1.0 / 125.0;
const ICE: Tag = 1;

/// Speed is only limited along the wish, so turning while steering sideways gains more.
fn accelerate(velocity: Vec3, wish: Vec3, limit: f32, rate: f32) -> Vec3 {
    velocity + wish * (limit - velocity.dot(wish)).clamp(0.0, rate * DT)
}

fn step(mover: &mut Mover, body: &mut Body, wish: Vec3, scene: &Scene) -> Result<(), StepError> {
    let velocity = match body.ground() {
        Some(ground) => {
            let grip = if ground.target.tag == ICE { 0.02 } else { 1.0 };
            accelerate(body.velocity * (1.0 - 6.0 * grip * DT), wish, 8.0, 80.0 * grip)
        }
        None => accelerate(body.velocity, wish, 0.8, 100.0) + Vec3::NEG_Y * 20.0 * DT,
    };
    let motion = Motion::at_velocity(velocity, DT).with_steep_slopes(SteepSlopes::Deflect);
    mover.move_body(&BodySettings::default(), body, &motion, scene)?;
    Ok(())
}

/// Sets off at 8 m/s along X, and steers for two seconds.
fn ride(scene: &Scene, from: Vec3, steer: impl Fn(&Body) -> Vec3) -> Result<Body, StepError> {
    let mut mover = Mover::new();
    let mut body = Body::at(from);
    body.velocity = Vec3::X * 8.0;
    for _ in 0..250 {
        let wish = steer(&body);
        step(&mut mover, &mut body, wish, scene)?;
    }
    Ok(body)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    let strip = Collider::solid(Aabb::new(vec3(-5.0, -1.0, -2.0), vec3(99.0, 0.0, 2.0)));
    scene.insert(strip.clone(), Pose::IDENTITY)?;
    scene.insert(strip.with_tag(ICE), Vec3::Z * 10.0)?;
    let ramp =
        Triangle::new(vec3(-99.0, -20.0, 10.0), vec3(199.0, -20.0, 10.0), vec3(0.0, 60.0, -30.0));
    scene.insert(Collider::solid(ramp), Vec3::NEG_Z * 50.0)?;

    let [stone, ice] = [0.0, 10.0].map(|z| ride(&scene, Vec3::Z * z, |_| Vec3::ZERO));
    println!("coasted {:.1} m on stone and {:.1} m on ice", stone?.position.x, ice?.position.x);

    let strafed = ride(&scene, Vec3::Y * 99.0, |body| body.velocity.cross(Vec3::Y).normalize())?;
    println!("air strafing turned 8 m/s into {:.1}", strafed.velocity.with_y(0.0).length());

    let surfed = ride(&scene, vec3(0.0, 0.4, -50.0), |_| Vec3::NEG_Z)?;
    assert!(matches!(surfed.footing, Footing::Sliding(_)));
    println!(
        "surfed {:.1} m along a 63° ramp, ending at a height of {:.1} m",
        surfed.position.x, surfed.position.y
    );
    Ok(())
}
