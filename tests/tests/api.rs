//! What every public type promises.

use std::error::Error;
use std::fmt::Debug;

use octostep_controller as controller;
use octostep_level as level;
use octostep_shapes as shapes;
use octostep_spatial as spatial;

const fn is_data<T: Clone + Debug + Send + Sync + 'static>() {}
const fn is_error<T: Error + Send + Sync + 'static>() {}

/// Fails to compile unless each type has what the function asks for.
macro_rules! each {
    ($check:ident in $module:ident: $($name:ty),*) => {
        const _: () = {
            use $module::*;
            $($check::<$name>();)*
        };
    };
}

each!(is_data in shapes: Aabb, Capsule, Cast, Hit, LineKind, OrientedBox, Pose, Probe, Ray, Shape, Side,
    SimdTier, Sphere, StartOverlap, Triangle);
each!(is_data in spatial: Cell, Collider, ColliderId, DynamicOctree<u8>, Easing, Face, Filter<'static>,
    Handle, Layers, Octree, OctreeOptions, OctreeStats, Placed, Region, Repeat, Role, Scene,
    SceneSnapshot, Target, Track, VolumeKind);
each!(is_data in controller: Body, BodySettings, Button, Contact, Crowd, Event, Eye, FixedStep, Footing, Gait,
    Ground, Input, Mode, Motion, MotorSettings, MotorState, Mover, Report, Settings, SlopeSpeed, Snap,
    Stance, State, Status, SteepSlopes, View, WallJump, Wish, ecs::Links);
each!(is_data in level: Class, Kind, Level, LevelColliders, Limits, LoadOptions, Material, Node, Outside,
    Property, Spawn, UpAxis, Visibility, Warning);

each!(is_error in spatial: BuildError, DynamicError, FlatRegion, InvalidTrack, SceneError);
each!(is_error in controller: CrowdError, SettingsError, StepError, ecs::SystemError);
each!(is_error in level: BuildSceneError, Cause, ColliderCause, LoadError);
