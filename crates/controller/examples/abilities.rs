//! A dash, a slide and a grapple, each made of an input. The game keeps their state, and the motor
//! goes on with gravity, timers, ground and events.

use octostep_controller::glam::{Vec3, vec3};
use octostep_controller::spatial::{Aabb, Collider, Pose, Scene};
use octostep_controller::{Ability, Gait, Input, Mover, Settings, State};

const DT: f32 = 1.0 / 60.0;

/// Keep this beside the character's `State`, and roll the two back together.
#[derive(Clone, Copy, Debug)]
enum Move {
    Dash { direction: Vec3, ticks_left: u8 },
    Slide { velocity: Vec3 },
    Grapple { anchor: Vec3 },
}

impl Move {
    /// The input for this tick, or `None` once the move is over.
    fn next_input(&mut self, state: &State) -> Option<Input> {
        let input = Input::default();
        match self {
            // 4 m in 0.2 s, level even in the air, and then a dead stop.
            Self::Dash { direction, ticks_left } => {
                *ticks_left = ticks_left.checked_sub(1)?;
                Some(input.with_ability(Ability::replace(*direction * 20.0).with_exit_speed(0.0)))
            }
            // It keeps low and slowly loses speed, and still falls off ledges.
            Self::Slide { velocity } => {
                *velocity *= 1.0 - 1.5 * DT;
                let slide = input.with_ability(Ability::replace_horizontal(*velocity));
                (velocity.length() > 2.5).then_some(slide.with_gait(Gait::Crouch))
            }
            // It lets go short of the anchor, and flies on with its momentum.
            Self::Grapple { anchor } => {
                let (direction, distance) = (*anchor - state.position()).normalize_and_length();
                (distance > 2.0).then_some(input.with_ability(Ability::replace(direction * 15.0)))
            }
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = Scene::new();
    let floor = Aabb::new(vec3(-9.0, -1.0, -9.0), vec3(99.0, 0.0, 9.0));
    let beam = Aabb::new(vec3(6.0, 1.2, -9.0), vec3(7.0, 2.0, 9.0));
    let tower = Aabb::new(vec3(20.0, 0.0, -9.0), vec3(40.0, 6.0, 9.0));
    for solid in [floor, beam, tower] {
        scene.insert(Collider::solid(solid), Pose::IDENTITY)?;
    }

    let (settings, mut state, mut mover) =
        (Settings::default(), State::at(Vec3::ZERO), Mover::new());
    for (name, mut current) in [
        ("dashed", Move::Dash { direction: Vec3::X, ticks_left: 12 }),
        ("slid under the beam", Move::Slide { velocity: Vec3::X * 10.0 }),
        ("grappled", Move::Grapple { anchor: vec3(20.0, 8.0, 0.0) }),
    ] {
        while let Some(input) = current.next_input(&state) {
            mover.step(&settings, &mut state, &input, &scene, DT)?;
        }
        println!("{name} to {:.1}", state.position());
    }

    let landing = mover.look_ahead(&settings, &state, &Input::default(), &scene, DT, 5.0)?;
    let landing = landing.ok_or("it never lands")?;
    println!("it will land at {:.1} in {:.2} s", landing.state.position(), landing.time);
    assert!(landing.state.position().y > 6.0, "the grapple reaches the tower");
    Ok(())
}
