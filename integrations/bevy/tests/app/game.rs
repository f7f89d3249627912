//! An app whose clock the test turns.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

pub use bevy_app::prelude::*;
pub use bevy_asset::prelude::*;
pub use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
pub use bevy_math::{Quat, Vec3, vec3};
pub use bevy_mesh::prelude::*;
pub use bevy_octostep::prelude::*;
use bevy_octostep::spatial::Pose;
use bevy_octostep::{Fault, Hit};
pub use bevy_shape::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
pub use bevy_transform::prelude::*;

/// Bevy's default tick, which is 64 to the second.
pub const TICK: Duration = Duration::from_micros(15_625);
pub const DT: f32 = 1.0 / 64.0;
/// Metres that a character rests above its ground.
pub const SKIN: f32 = 0.005;

pub struct Game(pub App);

/// Every message of a kind that was ever sent.
#[derive(Resource)]
struct Heard<M>(Vec<M>);

impl Game {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    /// Bevy takes no plugin once it has run a frame.
    pub fn with(set_up: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((
            // On two cores Bevy would give its compute pool one thread, and no crowd would step in parallel.
            TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(6) },
            TimePlugin,
            TransformPlugin,
            AssetPlugin::default(),
        ))
        .add_plugins((bevy_mesh::MeshPlugin, OctostepPlugin));
        set_up(&mut app);
        let mut game = Self(app);
        game.listen::<Fault>().listen::<CharacterEvent>().listen::<Entered>().listen::<Exited>();
        assert_eq!(game.resource::<Time<Fixed>>().timestep(), TICK);
        // The first frame has no length.
        game.frame(TICK);
        game
    }

    /// With a floor whose top is at zero.
    pub fn on_a_floor() -> Self {
        let mut game = Self::new();
        game.add((Collider::cuboid(200.0, 1.0, 200.0), at(0.0, -0.5, 0.0)));
        game
    }

    fn listen<M: Message + Clone>(&mut self) -> &mut Self {
        let hear = |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0.extend(reader.read().cloned())
        };
        self.0.insert_resource(Heard::<M>(Vec::new())).add_systems(First, hear);
        self
    }

    /// The messages since the last call. It takes a frame with no tick.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        self.frame(Duration::ZERO);
        std::mem::take(&mut self.resource_mut::<Heard<M>>().0)
    }

    pub fn frame(&mut self, length: Duration) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(length));
        self.0.update();
    }

    /// Frames of one tick each.
    pub fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.frame(TICK));
    }

    pub fn add(&mut self, bundle: impl Bundle) -> Entity {
        self.spawn(bundle).id()
    }

    pub fn walker(&mut self, feet: Vec3, direction: Vec3) -> Entity {
        self.add((
            Character,
            Transform::from_translation(feet),
            CharacterInput(Input::toward(direction)),
        ))
    }

    pub fn mesh(&mut self, mesh: impl Into<Mesh>) -> Mesh3d {
        Mesh3d(self.resource_mut::<Assets<Mesh>>().add(mesh))
    }

    pub fn read<T: Component>(&self, entity: Entity) -> &T {
        self.get(entity).unwrap()
    }

    pub fn edit<T: Component<Mutability = bevy_ecs::component::Mutable>>(
        &mut self,
        entity: Entity,
    ) -> Mut<'_, T> {
        self.get_mut(entity).unwrap()
    }

    pub fn feet(&self, character: Entity) -> Vec3 {
        self.read::<CharacterState>(character).position()
    }

    pub fn drawn(&self, entity: Entity) -> Vec3 {
        self.read::<GlobalTransform>(entity).translation()
    }

    pub fn scene(&self) -> &CollisionScene {
        self.resource()
    }

    pub fn placed(&self, entity: Entity) -> &bevy_octostep::spatial::Placed {
        self.scene().get(self.scene().collider(entity).expect("it has a collider")).unwrap()
    }

    pub fn ground(&self, character: Entity) -> Option<Entity> {
        self.scene().entity(self.read::<CharacterState>(character).body.ground()?.target.collider)
    }

    pub fn query<T: 'static>(
        &mut self,
        ask: impl Fn(SpatialQuery) -> T + Send + Sync + 'static,
    ) -> T {
        self.run_system_once(move |query: SpatialQuery| ask(query)).unwrap()
    }

    /// What a ray from high above meets.
    pub fn hit_below(&mut self, x: f32, z: f32) -> Option<Hit> {
        let ray = Ray3d::new(vec3(x, 100.0, z), bevy_math::Dir3::NEG_Y);
        self.query(move |query| query.cast_ray(ray, f32::INFINITY, &SpatialFilter::ALL))
    }

    /// The height of that, to the millimetre.
    pub fn top_at(&mut self, x: f32, z: f32) -> Option<f32> {
        self.hit_below(x, z).map(|hit| (hit.point.y * 1000.0).round() / 1000.0)
    }

    /// Has `change` move an entity before each tick.
    pub fn each_tick(
        &mut self,
        entity: Entity,
        change: impl Fn(&mut Transform) + Send + Sync + 'static,
    ) {
        let system = move |mut transforms: Query<&mut Transform>| {
            change(&mut transforms.get_mut(entity).unwrap())
        };
        self.0.add_systems(FixedUpdate, system.before(OctostepSystems::Sync));
    }
}

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        self.0.world()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut World {
        self.0.world_mut()
    }
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

pub fn turn(axis: Vec3, degrees: f32) -> Quat {
    Pose::IDENTITY.turned(axis, degrees.to_radians()).rotation
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: Vec3, within: f32) {
    assert!(found.distance(wanted) <= within, "{found} isn't within {within} of {wanted}");
}
