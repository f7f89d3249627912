//! The one fixture of the movement scenarios. A scenario is written at the origin with Y up, and the
//! rig runs it turned, moved, rewound, tessellated, aboard a vehicle and as other kinds of collider,
//! checking on every tick what must always hold.

use glam::{DAffine3, DVec3, Vec3, vec3};
use octostep_controller::{Button, Event, Gait, Input, Mover, Settings, State, Status, Wish};
use octostep_spatial::{Aabb, Collider, ColliderId, Layers, Pose, Scene, Track, Triangle};
use testbed::check::{Checker, Fault, Move};
use testbed::kit::Mesh;
use testbed::random::Random;

use crate::build::{Build, surface_of};

/// The gap at which a character rests.
pub const SKIN: f64 = 0.005;
/// Metres by which a tick may outrun the wish, for the rounding of the wish itself.
const SLACK: f64 = 2e-5;
/// Metres of overlap from which a place counts as a bad spawn, where the way out is no fault.
const BAD_SPAWN: f64 = 0.001;
/// A gap under this may be widened to the skin, which moves a character that wished nothing.
const CRAMPED: f64 = 0.002;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub pose: Pose,
    pub winding: Winding,
    /// Times that each triangle is cut in two, at a random point of its longest edge.
    pub cuts: u8,
    /// The steady velocity of the whole scene, in the world.
    pub velocity: Vec3,
    /// How many colliders each mesh's triangles are dealt out to.
    pub colliders: usize,
    pub build: Build,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Winding {
    Kept,
    Reversed,
    Mixed,
}

impl Frame {
    pub const PLAIN: Self = Self {
        pose: Pose::IDENTITY,
        winding: Winding::Kept,
        cuts: 0,
        velocity: Vec3::ZERO,
        colliders: 1,
        build: Build::Mesh,
    };

    pub fn at(position: Vec3, heading: f32) -> Self {
        Self { pose: Pose::at(position).turned(Vec3::Y, heading), ..Self::PLAIN }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::parked().into_iter().chain(Self::moving()).chain(Self::rebuilt())
    }

    pub fn rebuilt() -> [Self; 4] {
        [
            Self { build: Build::Scaled, ..Self::at(vec3(30.0, 5.0, -8.0), 3.3) },
            Self { build: Build::Hulls, ..Self::at(vec3(-4.0, 1.0, 6.0), 1.9) },
            Self { build: Build::Hulls, velocity: vec3(9.0, 2.0, -12.0), ..Self::PLAIN },
            Self { build: Build::Terrain, ..Self::at(vec3(2.0, -3.0, 0.0), 0.4) },
        ]
    }

    /// Level, up, down and slanted, each as one collider and as many.
    pub fn moving() -> impl Iterator<Item = Self> {
        let velocities =
            [vec3(9.0, 0.0, -12.0), Vec3::Y * 10.0, Vec3::Y * -10.0, vec3(48.0, -60.0, 64.0)];
        velocities.into_iter().flat_map(|velocity| {
            let many =
                Self { velocity, cuts: 1, colliders: 3, ..Self::at(vec3(7.0, 2.0, -4.0), 1.1) };
            [Self { velocity, ..Self::PLAIN }, many]
        })
    }

    pub fn parked() -> [Self; 6] {
        [
            Self::PLAIN,
            Self { winding: Winding::Reversed, ..Self::at(Vec3::ZERO, 0.7) },
            Self { cuts: 2, ..Self::at(vec3(100.0, 0.0, 0.0), std::f32::consts::FRAC_PI_2) },
            Self { cuts: 5, winding: Winding::Mixed, ..Self::at(vec3(-60.0, 20.0, 77.0), 2.4) },
            Self { cuts: 1, winding: Winding::Mixed, ..Self::at(vec3(3.0, -100.0, -9.0), 4.1) },
            Self { cuts: 7, ..Self::at(Vec3::ZERO, 5.5) },
        ]
    }

    pub fn apply(&self, mesh: &[Triangle]) -> Mesh {
        let mut random = Random::new(self.cuts.into());
        let mut mesh = mesh.to_vec();
        for _ in 0..self.cuts {
            mesh = mesh
                .into_iter()
                .flat_map(|triangle| cut(triangle, random.between(0.3, 0.7)))
                .collect();
        }
        let wound = testbed::kit::placed(mesh, self.pose).into_iter().map(|triangle| {
            let flips = self.winding == Winding::Reversed
                || self.winding == Winding::Mixed && random.below(2) == 0;
            if flips { Triangle::new(triangle.a, triangle.c, triangle.b) } else { triangle }
        });
        wound.collect()
    }
}

fn cut(Triangle { a, b, c }: Triangle, share: f32) -> [Triangle; 2] {
    let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
    let [a, b, c] = turns
        .max_by(|x, y| x[0].distance(x[1]).total_cmp(&y[0].distance(y[1])))
        .unwrap_or([a, b, c]);
    let middle = a + (b - a) * share;
    [Triangle::new(a, middle, c), Triangle::new(middle, b, c)]
}

/// Runs `scenario` on `mesh` in every frame.
pub fn in_every_frame(mesh: &[Triangle], scenario: impl Fn(&mut Rig)) {
    Frame::all().for_each(|frame| scenario(&mut Rig::new(frame, mesh)));
}

pub struct Rig {
    pub scene: Scene,
    pub settings: Settings,
    pub state: State,
    pub mover: Mover,
    pub dt: f32,
    /// Since it was last placed.
    pub events: Vec<Event>,
    pub frame: Frame,
    to_world: DAffine3,
    /// What moves at the frame's velocity: first a collider that touches nothing and that the
    /// scenario's own are attached to, then the meshes.
    vehicle: Vec<ColliderId>,
    /// How far that had gone at the character's last step.
    pub travelled: DVec3,
    /// The path of that step, as if the scene were parked.
    path: Vec<DVec3>,
    checker: Checker,
    /// Whether it has been free of the mesh since it was placed. From then on every tick is checked.
    has_been_clear: bool,
    is_static: bool,
}

impl Rig {
    /// A default character whose wish applies at once, at 60 Hz.
    pub fn new(frame: Frame, mesh: &[Triangle]) -> Self {
        Self::of_pieces(frame, &[mesh])
    }

    /// The same, with a collider for each piece.
    pub fn of_pieces(frame: Frame, pieces: &[&[Triangle]]) -> Self {
        println!("{frame:?}");
        let (pieces, mut scene): (Vec<_>, _) =
            (pieces.iter().map(|piece| frame.apply(piece)).collect(), Scene::new());
        let mut vehicle = Vec::new();
        if frame.velocity != Vec3::ZERO {
            let origin =
                Collider::solid(Aabb::new(Vec3::ZERO, Vec3::ZERO)).with_layers(Layers::NONE);
            vehicle.push(scene.insert(origin, Pose::IDENTITY).unwrap());
        }
        for (piece, hand) in
            pieces.iter().flat_map(|piece| (0..frame.colliders).map(move |hand| (piece, hand)))
        {
            let dealt: Mesh = piece.iter().skip(hand).step_by(frame.colliders).copied().collect();
            for (collider, pose) in frame.build.colliders(&dealt, frame.pose) {
                let id = scene.insert(collider, pose).unwrap();
                vehicle.extend((frame.velocity != Vec3::ZERO).then_some(id));
            }
        }
        let mut settings = Settings::default();
        settings.motor = settings.motor.instant();
        settings.body.up = frame.pose.transform_vector(Vec3::Y);
        Self {
            scene,
            settings,
            state: State::at(frame.pose.translation),
            mover: Mover::new(),
            dt: 1.0 / 60.0,
            events: Vec::new(),
            frame,
            to_world: DAffine3::from_rotation_translation(
                frame.pose.rotation.as_dquat().normalize(),
                frame.pose.translation.into(),
            ),
            vehicle,
            travelled: DVec3::ZERO,
            path: Vec::new(),
            checker: Checker::new(pieces.iter().flatten().map(Triangle::corners)),
            has_been_clear: false,
            is_static: true,
        }
    }

    /// The same on one collider that stands still, such as a heightfield.
    pub fn of_collider(frame: Frame, collider: Collider, pose: impl Into<Pose>) -> Self {
        let mut rig = Self::of_pieces(frame, &[]);
        let pose = rig.pose(pose);
        rig.checker = Checker::new(surface_of(&collider, pose).iter().map(Triangle::corners));
        rig.scene.insert(collider, pose).unwrap();
        rig
    }

    /// Adds a collider of the scenario's own, which the rig's checks leave out.
    pub fn add(&mut self, collider: Collider, pose: impl Into<Pose>) -> ColliderId {
        self.is_static = false;
        let pose = self.pose(pose);
        let id = self.scene.insert(collider, pose).unwrap();
        self.vehicle.first().inspect(|&&vehicle| self.scene.attach(id, vehicle, pose).unwrap());
        id
    }

    /// A pose of the scenario's, in the world as it is before a moving frame sets off. That is what
    /// a track, and [`Scene::move_within_parent`], take for an added collider.
    pub fn pose(&self, pose: impl Into<Pose>) -> Pose {
        let pose = pose.into();
        let rotation = (self.frame.pose.rotation.as_dquat() * pose.rotation.as_dquat()).as_quat();
        Pose::new(self.frame.pose.transform_point(pose.translation), rotation)
    }

    /// Metres by which poses in a moving frame may be off, once they have been rounded.
    pub fn pose_rounding(&self) -> f64 {
        self.travelled.abs().max_element() * 2.0 * f64::from(f32::EPSILON)
    }

    pub fn to_world(&self, vector: Vec3) -> Vec3 {
        self.frame.pose.transform_vector(vector)
    }

    pub fn to_local(&self, vector: Vec3) -> DVec3 {
        self.to_world.inverse().transform_vector3(vector.as_dvec3())
    }

    /// Places it at rest in the scene. A moving frame sets off afresh.
    pub fn place(&mut self, feet: [f64; 3]) {
        let keys = [(0.0, Vec3::ZERO), (256.0, self.frame.velocity * 256.0)];
        let track = Track::new(keys).unwrap().starting_at(self.scene.time());
        for &id in &self.vehicle {
            self.scene.set_track(id, track.clone()).unwrap();
        }
        self.travelled = self.vehicle_position();
        self.state = self.state_at(feet);
        self.has_been_clear = false;
        self.events.clear();
    }

    /// The state of a character at rest in the scene.
    pub fn state_at(&self, feet: [f64; 3]) -> State {
        let position = self.to_world.transform_point3(feet.into()) + self.vehicle_position();
        let mut state = State::at(position);
        if let Some(&mesh) = self.vehicle.get(1) {
            state.body.board(&self.scene, mesh, position).unwrap();
        }
        state
    }

    fn vehicle_position(&self) -> DVec3 {
        let pose = self.vehicle.first().map(|&id| self.scene.get(id).unwrap().pose());
        pose.map_or(DVec3::ZERO, |pose| pose.translation.into())
    }

    /// A place in the world, as the scenario has it.
    pub fn local_position(&self, position: DVec3) -> DVec3 {
        self.to_world.inverse().transform_point3(position - self.travelled)
    }

    /// Places it, and waits until it stands.
    pub fn stand(&mut self, feet: [f64; 3]) {
        self.place(feet);
        self.until(2.0, Input::default(), Self::is_grounded);
        self.events.clear();
    }

    pub fn feet(&self) -> DVec3 {
        self.local_position(self.state.body.position)
    }

    pub fn velocity(&self) -> DVec3 {
        let is_relative = matches!(self.state.status(), Status::Grounded | Status::Spawned);
        let body = &self.state.body;
        let of_frame = body.carrier.map_or(Vec3::ZERO, |carrier| carrier.velocity);
        // The frame's own velocity flutters with the rounding of its poses.
        let is_frame = of_frame.abs_diff_eq(self.frame.velocity, 0.1) && !self.vehicle.is_empty();
        let of_frame = if is_frame { of_frame } else { self.frame.velocity };
        self.to_local(if is_relative || body.ground().is_some() {
            body.velocity
        } else {
            body.velocity - of_frame
        })
    }

    pub fn status(&self) -> Status {
        self.state.status()
    }

    pub fn is_grounded(&self) -> bool {
        self.status() == Status::Grounded
    }

    /// The least gap to the mesh, up to 2 cm.
    pub fn gap(&self) -> f64 {
        self.checker.gap(&self.last_move(), self.state.body.position - self.travelled)
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_wanted(event)).count()
    }

    /// One tick. Returns how far the feet moved.
    pub fn tick(&mut self, input: Input) -> DVec3 {
        self.scene.begin_tick(self.dt).unwrap();
        self.step(input)
    }

    pub fn input_to_world(&self, mut input: Input) -> Input {
        if let Wish::Velocity(wish) | Wish::Direction(wish) = &mut input.wish {
            *wish = self.to_world(*wish);
        }
        if let Some(ability) = &mut input.ability {
            ability.velocity = self.to_world(ability.velocity);
        }
        input.with_acceleration(self.to_world(input.acceleration))
    }

    /// One step, in the tick that has begun.
    pub fn step(&mut self, input: Input) -> DVec3 {
        let before = self.feet();
        let was_grounded = self.is_grounded();
        let was_placed = self.state.status() == Status::Spawned;
        let gap_before = self.gap();
        self.has_been_clear |= gap_before > -BAD_SPAWN;
        let (input, motor) = (self.input_to_world(input), self.state.motor);
        let is_pushed = [motor.impulse, motor.knockback, input.acceleration] != [Vec3::ZERO; 3];
        let report =
            self.mover.step(&self.settings, &mut self.state, &input, &self.scene, self.dt).unwrap();
        self.events.extend(&report.events);
        self.path.clone_from(&report.path);
        let travelled = self.vehicle_position();
        let mut offset = std::mem::replace(&mut self.travelled, travelled);
        // A step that only settles a character who was just placed carries it before the path starts.
        offset = if was_placed { travelled } else { offset };
        for corner in &mut self.path {
            *corner -= std::mem::replace(&mut offset, travelled);
        }
        let moved = self.feet() - before;
        assert!(moved.is_finite());
        assert!(self.state.body.velocity.is_finite());

        // The move to expect is known where the wish applies at once, on the mesh alone.
        let is_exact = matches!(input.wish, Wish::Velocity(_))
            && self.settings.motor.acceleration == f32::INFINITY
            && !is_pushed
            && input.ability.is_none()
            && self.settings.surfaces.is_empty();
        let is_predictable = self.is_static && is_exact && was_grounded && self.is_grounded();
        let wish = (input.wish.vector() * self.dt).as_dvec3();
        let tick = self.last_move();
        let horizontal_wish = wish.reject_from_normalized(tick.up);
        let expected = is_predictable.then_some(horizontal_wish);
        if self.has_been_clear {
            let fault = self.checker.fault(&Move { wish: expected, ..tick });
            assert_eq!(fault, None::<Fault>, "from {before} to {}", self.feet());
        }
        if is_predictable && gap_before > CRAMPED {
            let wished = wish.length();
            assert!(
                moved.with_y(0.0).length() <= wished + SLACK,
                "{moved} from {before} outruns {wished}"
            );
        }
        moved
    }

    pub fn ticks_in(&self, seconds: f32) -> usize {
        (seconds / self.dt).round() as usize
    }

    /// Holds `input`, and gives `each` the rig and the move after every tick. Returns the whole move.
    pub fn watch(
        &mut self,
        seconds: f32,
        input: Input,
        mut each: impl FnMut(&Self, DVec3),
    ) -> DVec3 {
        let start = self.feet();
        for _ in 0..self.ticks_in(seconds) {
            let moved = self.tick(input);
            each(self, moved);
        }
        self.feet() - start
    }

    pub fn hold(&mut self, seconds: f32, input: Input) -> DVec3 {
        self.watch(seconds, input, |_, _| {})
    }

    /// Holds `input` until `is_done`, which must be within `seconds`. Returns the ticks taken.
    #[track_caller]
    pub fn until(
        &mut self,
        seconds: f32,
        input: Input,
        mut is_done: impl FnMut(&Self) -> bool,
    ) -> usize {
        for tick in 1..=self.ticks_in(seconds) {
            self.tick(input);
            if is_done(self) {
                return tick;
            }
        }
        panic!("not done in {seconds} s: {:?} at {}", self.state.status(), self.feet());
    }

    /// Jumps while holding `input`, and returns the greatest height gained before it stands again.
    pub fn jump_height(&mut self, input: Input) -> f64 {
        let (start, mut top) = (self.feet().y, f64::MIN);
        self.tick(input.with_jump(Button::Pressed));
        self.until(5.0, input, |rig| {
            top = top.max(rig.feet().y);
            rig.is_grounded()
        });
        top - start
    }

    fn last_move(&self) -> Move<'_> {
        let body = &self.settings.body;
        Move {
            path: &self.path,
            // It may not have had room to turn to the settings' up.
            up: if self.state.status() == Status::Spawned { body.up } else { self.state.body.up }
                .as_dvec3()
                .normalize(),
            radius: body.radius.into(),
            height: body.height_in(self.state.body.stance).into(),
            max_slope: body.max_slope.into(),
            step_height: body.step_height.into(),
            is_grounded: self.is_static && self.is_grounded(),
            wish: None,
        }
    }
}

pub fn idle() -> Input {
    go(0.0, 0.0)
}

pub fn go(x: f32, z: f32) -> Input {
    Input::at_velocity(vec3(x, 0.0, z))
}

/// Toward -Z, turned by `degrees` toward +X.
pub fn ahead(speed: f32, degrees: f32) -> Input {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    go(speed * sin, -speed * cos)
}

pub fn jumping(input: Input) -> Input {
    input.with_jump(Button::Pressed)
}

pub fn crouching(input: Input) -> Input {
    input.with_gait(Gait::Crouch)
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} isn't {expected} ± {tolerance}");
}
