//! Rapier moves a rigid body, Octostep mirrors it as a collider, and the character's contacts push it.

use octostep_controller::glam::{Vec3, vec3};
use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
use octostep_controller::{Input, Mover, Settings, State};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};

const DT: f32 = 1.0 / 60.0;
/// Kilograms.
const CRATE_MASS: f32 = 20.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut physics = PhysicsWorld::new();
    let mut scene = Scene::new();
    physics.insert_collider(
        ColliderBuilder::cuboid(50.0, 0.5, 50.0).translation(Vec3::NEG_Y * 0.5),
        None,
    );
    scene.insert(
        Collider::solid(Aabb::from_center(Vec3::NEG_Y * 0.5, vec3(50.0, 0.5, 50.0))),
        Pose::IDENTITY,
    )?;

    let start = vec3(2.0, 0.5, 0.0);
    let shape = ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(CRATE_MASS);
    let (body, _) = physics.insert(RigidBodyBuilder::dynamic().translation(start), shape);
    let mirror =
        scene.insert(Collider::solid(Aabb::from_center(Vec3::ZERO, Vec3::splat(0.5))), start)?;

    let settings = Settings::default();
    let mut state = State::at(Vec3::ZERO);
    let mut mover = Mover::new();
    for _ in 0..180 {
        physics.step();
        let body = &mut physics.bodies[body];
        scene.begin_tick(DT)?;
        scene.move_to(mirror, Pose::new(body.translation(), *body.rotation()))?;
        let report = mover.step(&settings, &mut state, &Input::toward(Vec3::X), &scene, DT)?;
        for contact in report.contacts.iter().filter(|contact| contact.target.collider == mirror) {
            let closing = contact.speed + body.velocity_at_point(contact.point).dot(contact.normal);
            body.apply_impulse_at_point(
                -contact.normal * closing.max(0.0) * CRATE_MASS,
                contact.point,
                true,
            );
        }
    }
    let pushed = physics.bodies[body].translation().distance(start);
    assert!(pushed > 1.0);
    println!("pushed the crate {pushed:.1} m");
    Ok(())
}
