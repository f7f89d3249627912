use glam::{DVec3, Vec3};
use octostep_controller::{
    Ability, Body, Carrier, Eye, FixedStep, Input, Settings, State, StepError, Surface, View,
    camera_boom,
};
use octostep_spatial::{ColliderId, Filter, Pose, Scene, SceneError, Sphere};
use testbed::kit::floor;
use testbed::random::Random;
use tests::rig::*;

fn refusal(change: impl FnOnce(&mut Settings, &mut State, &mut Input, &mut f32)) -> StepError {
    let mut rig = Rig::new(Frame::PLAIN, &floor(9.0));
    rig.stand([0.0; 3]);
    let mut input = jumping(go(1.0, 0.0));
    change(&mut rig.settings, &mut rig.state, &mut input, &mut rig.dt);
    let before = format!("{:?}", rig.state);
    let error =
        rig.mover.step(&rig.settings, &mut rig.state, &input, &rig.scene, rig.dt).unwrap_err();
    assert_eq!(format!("{:?}", rig.state), before);
    error
}

#[test]
fn a_bad_step_says_why_and_changes_nothing() {
    for bad in [f32::NAN, f32::INFINITY, -0.01, 1e9] {
        assert!(matches!(refusal(|_, _, _, dt| *dt = bad), StepError::InvalidDt(_)));
    }
    assert_eq!(refusal(|_, _, input, _| *input = go(f32::NAN, 0.0)), StepError::InvalidInput);
    assert_eq!(refusal(|_, _, input, _| *input = go(1e30, 0.0)), StepError::TooFast);
    assert_eq!(refusal(|_, state, _, _| state.add_impulse(Vec3::Y * 1e9)), StepError::TooFast);
    assert_eq!(refusal(|_, state, _, _| state.add_impulse(Vec3::NAN)), StepError::InvalidState);
    assert_eq!(refusal(|_, state, _, _| state.teleport(DVec3::NAN)), StepError::InvalidState);
    assert_eq!(refusal(|_, state, _, _| state.teleport(Vec3::X * 1e6)), StepError::OutOfRange);
}

#[test]
fn a_state_or_an_input_can_be_checked_before_its_step() {
    let mut state = State::at(Vec3::ZERO);
    assert_eq!((state.validate(), go(1.0, 0.0).validate()), (Ok(()), Ok(())));
    assert_eq!(go(1e30, 0.0).validate(), Err(StepError::TooFast));
    assert_eq!(State::at(Vec3::X * 1e6).validate(), Err(StepError::OutOfRange));
    state.add_impulse(Vec3::NAN);
    assert_eq!(state.validate(), Err(StepError::InvalidState));
}

#[test]
fn an_impossible_setting_is_named() {
    let message =
        |change: fn(&mut Settings)| refusal(|settings, _, _, _| change(settings)).to_string();
    assert_eq!(
        message(|settings| settings.body.height = 0.5),
        "height is 0.5, but must be from 0.6 to 200"
    );
    assert!(message(|settings| settings.body.radius = f32::NAN).starts_with("radius"));
    assert!(message(|settings| settings.body.max_slope = 50.0).starts_with("max_slope"));
    assert!(message(|settings| settings.body.up = Vec3::ZERO).contains("up"));
    assert!(message(|settings| settings.motor.gravity = -1.0).starts_with("gravity"));
    assert!(message(|settings| settings.body.mass = Some(0.0)).starts_with("mass"));
    assert!(FixedStep::new(0.0).is_err());
}

#[test]
fn bad_abilities_surfaces_and_looks_ahead_are_refused() {
    let dash = Ability::replace(Vec3::X);
    for (bad, error) in [
        (idle().with_acceleration(Vec3::NAN), StepError::InvalidInput),
        (idle().with_acceleration(Vec3::X * 1e9), StepError::TooFast),
        (idle().with_ability(Ability::additive(Vec3::INFINITY)), StepError::InvalidInput),
        (idle().with_ability(Ability::replace(Vec3::X * 1e9)), StepError::TooFast),
        (idle().with_ability(dash.with_exit_speed(-1.0)), StepError::InvalidInput),
        (idle().with_ability(dash.with_exit_speed(f32::NAN)), StepError::InvalidInput),
    ] {
        assert_eq!(refusal(|_, _, input, _| *input = bad), error);
    }
    assert_eq!(
        refusal(|_, state, _, _| state.motor.knockback = Vec3::NAN),
        StepError::InvalidState
    );

    type Change = fn(&mut Settings);
    let changes: [(&str, Change); 7] = [
        ("grip", |it| it.surfaces.push(Surface::tag(1).with_grip(-1.0))),
        ("speed_factor", |it| it.surfaces.push(Surface::tag(1).with_speed_factor(f32::NAN))),
        ("platform_momentum.upward", |it| it.body.platform_momentum.upward = 2.0),
        ("ladder.climb_angle", |it| it.motor.ladder.climb_angle = 70.0),
        ("water.drag", |it| it.motor.water.drag = f32::NAN),
        ("mantle.speed", |it| it.motor.mantle.get_or_insert_default().speed = 0.0),
        ("max_height", |it| it.motor.mantle.get_or_insert_default().search.max_height = 0.1),
    ];
    for (name, change) in changes {
        assert!(refusal(|settings, _, _, _| change(settings)).to_string().contains(name));
    }

    let mut rig = Rig::new(Frame::PLAIN, &[]);
    let mut look = |dt, within| {
        rig.mover.look_ahead(&rig.settings, &rig.state, &idle(), &rig.scene, dt, within)
    };
    for (dt, within) in [(0.1, -1.0), (0.1, f32::NAN), (0.1, 1e9), (0.0, 1.0)] {
        assert!(matches!(look(dt, within), Err(StepError::InvalidLookAhead(_))));
    }
    assert_eq!(look(1.0, 3000.0), Ok(None));
}

#[test]
fn a_goal_at_any_distance_is_a_direction() {
    for distance in [12_000.0, 1e30] {
        let mut rig = Rig::new(Frame::PLAIN, &floor(9.0));
        rig.stand([0.0; 3]);
        assert_near(rig.hold(1.0, Input::toward(Vec3::X * distance)).x, 5.0, 1e-4);
    }
    let error = refusal(|_, _, input, _| *input = Input::toward(Vec3::INFINITY));
    assert_eq!(error, StepError::InvalidInput);
}

#[test]
fn a_character_with_invalid_settings_is_not_published() {
    let (mut scene, mut body, mut settings) =
        (Scene::new(), Body::at(Vec3::ZERO), Settings::default());
    settings.body.height = 0.1;
    assert_eq!(body.publish(&settings.body, &mut scene), Err(SceneError::InvalidSetting("height")));
    assert!(scene.is_empty() && body.collider.is_none());
}

#[test]
fn a_damaged_carrier_is_refused_or_ignored() {
    let carrier = |pose, velocity| Some(Carrier::new(ColliderId(1 << 63), pose, velocity));
    for velocity in [Vec3::NAN, Vec3::X * 1e30] {
        let error =
            refusal(|_, state, _, _| state.body.carrier = carrier(Pose::IDENTITY, velocity));
        assert_eq!(error, StepError::InvalidState);
    }
    for place in [Vec3::NAN, Vec3::X * 1e30] {
        let mut rig = Rig::new(Frame::PLAIN, &floor(9.0));
        rig.place([0.0, 5.0, 0.0]);
        rig.tick(idle());
        rig.state.body.carrier = carrier(place.into(), Vec3::ZERO);
        assert!(rig.tick(idle()).length() < 0.1);
    }
}

#[test]
fn settings_at_their_extremes_keep_everything_finite() {
    let Rig { scene, mut mover, .. } = Rig::new(Frame::PLAIN, &testbed::terrain::heap(3));
    let mut random = Random::new(9);
    for _ in 0..300 {
        let mut pick = |values: &[f32]| values[random.below(values.len())];
        let mut settings = Settings::default();
        let body = &mut settings.body;
        let motor = &mut settings.motor;
        body.radius = pick(&[0.01, 0.3, 2.0]);
        body.height = body.radius * pick(&[2.0, 6.0]);
        [body.step_height, body.snap_distance, body.ledge_overhang] =
            [(); 3].map(|()| pick(&[0.0, 0.4, 5.0]));
        body.max_slope = pick(&[0.0, 0.9, 1.55]);
        [motor.acceleration, motor.air_acceleration, motor.air_speed, motor.terminal_speed] =
            [(); 4].map(|()| pick(&[0.0, 9.0, f32::INFINITY]));
        [motor.gravity, motor.damping, motor.jump_speed] = [(); 3].map(|()| pick(&[0.0, 30.0]));
        let dt = pick(&[1e-6, 0.016, 0.5]);
        let mut state = State::at(random.offset(4.0).abs());
        for _ in 0..20 {
            let input = jumping(Input::at_velocity(random.offset(9.0) * random.below(2) as f32));
            mover.step(&settings, &mut state, &input, &scene, dt).unwrap();
            assert!(state.body.position.is_finite(), "{settings:?}");
            assert!(state.body.velocity.is_finite(), "{settings:?}");
        }
    }
}

#[test]
fn a_stalled_frame_causes_no_leap() {
    let mut clock = FixedStep::default();
    assert_eq!([5.0, f32::NAN, -1.0].map(|frame| clock.advance(frame)), [5, 0, 0]);
}

#[test]
fn a_slow_clock_keeps_time() {
    let mut clock = FixedStep::new(4.0).unwrap();
    assert_eq!([0.25; 10].map(|frame| clock.advance(frame)), [1; 10]);
}

#[test]
fn a_camera_is_never_sent_nowhere() {
    let eye = Eye::of(&Settings::default().body, &Body::at(Vec3::ZERO));
    assert_eq!(eye.position(f32::NAN), eye.position(1.0));
    assert_eq!(
        camera_boom(&Scene::new(), Sphere::new(Vec3::X, 0.1), Vec3::NAN, &Filter::ALL),
        Vec3::X
    );
    assert_eq!([Vec3::ZERO, Vec3::NAN].map(|way| View::along(way, Vec3::Y)), [View::default(); 2]);
}
