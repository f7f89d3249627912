//! Only `octostep-shapes`: does a thrown ball hit a player, and how far did a miss go?

use octostep_shapes::{
    Capsule, Cast, Sphere, cast, closest_point,
    glam::{Vec3, vec3},
};

fn main() {
    let player = Capsule::standing(Vec3::ZERO, Vec3::Y, 1.8, 0.3);
    let ball = Sphere::new(vec3(0.0, 1.2, 10.0), 0.1);
    let throw = Vec3::NEG_Z * 20.0;

    let hit = cast(Cast::new(ball, throw), player).expect("it is aimed at the player");
    println!("hit after {:.2} m, at {:.2}", hit.distance, hit.point);

    let dodged = player.translated(Vec3::X);
    assert!(cast(Cast::new(ball, throw), dodged).is_none());
    let flight = Capsule::new(ball.center, ball.center + throw, ball.radius);
    let miss = closest_point(flight, dodged).expect("both shapes are valid");
    println!("after a step to the side, missed by {:.2} m", miss.distance);
}
