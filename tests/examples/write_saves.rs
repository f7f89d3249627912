//! Writes this release's fixture of stored games: `cargo run --example write_saves tests/fixtures/saves-N`.

use std::path::PathBuf;

use glam::{Vec3, vec3};
use octostep_controller::{
    Ability, Button, Gait, Input, Mantle, Settings, SlopeSpeed, Surface, WallJump,
};
use octostep_spatial::{ColliderId, Layers};
use tests::saves::{CART, CONVEYOR, Game, Result, Save};

/// Hardly any has its default, so that a reader which drops or swaps one is found out.
fn settings() -> Settings {
    let mut settings = Settings::default();
    let (body, motor) = (&mut settings.body, &mut settings.motor);
    (body.radius, body.height, body.crouch_height) = (0.32, 1.75, 1.1);
    (body.step_height, body.snap_distance, body.ledge_overhang) = (0.35, 0.45, 0.15);
    body.max_slope = 0.8;
    (body.layers, body.blocked_by) = (Layers(1 << 30), Layers(!2));
    (body.ignored_tags, body.ignored_colliders) = (vec![7, 300], vec![ColliderId(900)]);
    (motor.speed, motor.sprint_speed, motor.crouch_speed) = (4.5, 7.5, 2.2);
    (motor.acceleration, motor.damping) = (42.0, 6.5);
    (motor.air_acceleration, motor.air_speed) = (14.0, 3.3);
    (motor.gravity, motor.terminal_speed, motor.jump_speed) = (25.0, f32::INFINITY, 7.8);
    (motor.coyote_time, motor.jump_buffer, motor.jump_release) = (0.12, 0.08, 0.6);
    (motor.ladder_speed, motor.swim_speed) = (2.1, 2.7);
    (motor.slope_speed, motor.air_jumps) = (SlopeSpeed::AlongSurface, 1);
    motor.wall_jump = Some(WallJump::default());
    settings
}

fn at(place: [f32; 3]) -> Result<Game> {
    Game::new(settings(), &[place])
}

fn saves() -> Result<Vec<Save>> {
    let (idle, ahead) = (Input::default(), Input::toward(Vec3::NEG_Z));
    let jump = |game: Game, input: Input, ticks| {
        game.hold(input.with_jump(Button::Pressed), 1)?.hold(input.with_jump(Button::Held), ticks)
    };
    let on_the_cart = || at([61.0, 0.3, 0.0])?.hold(idle, 30);

    let mut blown = at([0.0, 0.0, 5.0])?.hold(idle, 5)?;
    blown.characters[0].0.add_impulse(vec3(3.0, 9.0, 0.0));
    let mut ghost = at([100.0, 2.0, 0.0])?;
    ghost.characters[0].0.motor.noclip = true;

    // A ring that presses inward, and one more who has landed on its heads.
    let ring = [[2.0, 0.0], [0.6, 1.9], [-1.6, 1.2], [-1.6, -1.2], [0.6, -1.9], [0.0, 0.0]];
    let mut places = Vec::from(ring.map(|[x, z]| [x, 0.0, 20.0 + z]));
    places.push([0.0, 2.0, 20.0]);
    let mut crowd = Game::new(settings(), &places)?;
    for (character, [x, z]) in crowd.characters.iter_mut().zip(ring) {
        character.1 = Input::toward(-vec3(x, 0.0, z));
    }

    let games = [
        ("spawned", at([0.0, 1.0, 5.0])?),
        ("running", at([0.0, 0.0, 2.0])?.hold(ahead.with_gait(Gait::Sprint), 15)?),
        ("riding a lift", at([21.0, 0.3, 0.0])?.hold(idle, 70)?),
        ("riding a turntable", at([42.0, 0.3, 0.0])?.hold(Input::at_velocity(Vec3::Z), 40)?),
        ("riding a cart", on_the_cart()?),
        ("riding a conveyor", at([80.0, 0.3, 0.0])?.hold(idle, 30)?),
        ("in the air over a cart", jump(on_the_cart()?, idle, 8)?),
        (
            "in the air twice",
            jump(jump(at([0.0, 0.0, 9.0])?.hold(ahead, 9)?, ahead, 15)?, ahead, 3)?,
        ),
        ("in the air off a wall", jump(at([102.0, 3.0, -0.6])?.hold(ahead, 15)?, ahead, 2)?),
        ("climbing", at([100.0, 0.0, 0.0])?.hold(ahead, 60)?),
        ("swimming", at([120.0, 2.0, 3.0])?.hold(ahead, 60)?),
        (
            "crouched",
            at([140.0, 0.0, 0.0])?.hold(ahead.with_gait(Gait::Crouch), 70)?.hold(ahead, 5)?,
        ),
        ("sliding", at([160.0, 7.5, -3.5])?.hold(idle, 20)?),
        ("struck", blown),
        ("in a wall", ghost.hold(ahead, 25)?),
        ("in a crowd", crowd.run(60)?),
    ];
    games.into_iter().map(|(name, game)| game.save(name)).collect()
}

/// States that format 1 couldn't hold.
fn saves_since_format_2() -> Result<Vec<Save>> {
    let (idle, ahead) = (Input::default(), Input::toward(Vec3::NEG_Z));
    let mut settings = settings();
    settings.body.mass = Some(80.0);
    settings.body.platform_momentum.horizontal = 0.5;
    settings.motor.mantle = Some(Mantle::default());
    settings.surfaces = vec![Surface::tag(5).with_grip(0.1)];
    let at = |places: &[[f32; 3]]| Game::new(settings.clone(), places);

    let mut flier = at(&[[0.0, 3.0, 9.0]])?;
    flier.characters[0].0.start_flying();
    let mut passenger = at(&[[60.0, 0.6, 9.0]])?;
    passenger.scene.attach(CONVEYOR, CART, vec3(0.0, 0.3, 9.0))?;
    let mut shovers = at(&[[0.0, 0.0, 20.0], [0.0, 0.0, 19.0]])?;
    shovers.characters[0].1 = ahead;

    let dash = Ability::replace(Vec3::X * 9.0).with_exit_speed(2.0);
    let games = [
        ("mantling", at(&[[102.0, 4.9, -0.6]])?.hold(ahead.with_jump(Button::Held), 8)?),
        ("flying", flier.hold(ahead.with_acceleration(Vec3::X), 10)?),
        ("dashing", at(&[[0.0, 0.0, 9.0]])?.hold(idle.with_ability(dash), 5)?),
        ("on ice aboard a vehicle", passenger.hold(idle, 30)?),
        ("shoving", shovers.run(30)?),
    ];
    games.into_iter().map(|(name, game)| game.save(name)).collect()
}

fn main() -> Result<()> {
    let stem = PathBuf::from(std::env::args_os().nth(1).ok_or("give a path with no extension")?);
    let mut saves = saves()?;
    saves.extend(saves_since_format_2()?);
    let lines = saves.iter().map(serde_json::to_string).collect::<serde_json::Result<Vec<_>>>()?;
    std::fs::write(stem.with_extension("json"), format!("[\n{}\n]\n", lines.join(",\n")))?;
    let bytes = postcard::to_allocvec(&saves).map_err(|error| error.to_string())?;
    Ok(std::fs::write(stem.with_extension("postcard"), bytes)?)
}
