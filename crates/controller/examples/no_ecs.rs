//! The controller with no ECS: up a step, off a ledge, and what happened on the way.

use octostep_controller::glam::{Vec3, vec3};
use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
use octostep_controller::{Event, FixedStep, Input, Mover, Settings, State};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    for (from, to, top) in [(-5.0, 2.0, 0.0), (2.0, 4.0, 0.3), (4.0, 30.0, -2.0)] {
        let slab = Aabb::new(vec3(from, -3.0, -5.0), vec3(to, top, 5.0));
        scene.insert(Collider::solid(slab), Pose::IDENTITY)?;
    }
    let settings = Settings::default();
    let mut state = State::at(Vec3::ZERO);
    let mut mover = Mover::new();
    let mut clock = FixedStep::default();
    for frame_time in [0.007; 300] {
        for _ in 0..clock.advance(frame_time) {
            scene.begin_tick(clock.dt())?;
            let input = Input::toward(Vec3::X);
            let report = mover.step(&settings, &mut state, &input, &scene, clock.dt())?;
            for event in &report.events {
                match event {
                    Event::Stepped { rise } => println!("stepped by {rise:.2} m"),
                    Event::Landed { speed } => println!("landed at {speed:.1} m/s"),
                    _ => {}
                }
            }
        }
    }
    println!("{:?} at {:.2}", state.status(), state.position());
    Ok(())
}
