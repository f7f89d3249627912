use octostep_shapes::internal::precise::Transform;

use super::{along_surface, first_stop};
use crate::glam::Vec3;
use crate::scene::search::Filtered;
use crate::scene::{PlacedInternals, SceneInternals};
use crate::tolerance::{LOOSE_GAP, MAX_EXTENT, MAX_LOOSE_CASTS};
use crate::{Aabb, Filter, Hit, Placed, Scene, Sphere, Target};

/// A [`Projectile`] or a time step has this value out of range. The projectile is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a projectile's `{name}` is out of range, or isn't finite")]
#[non_exhaustive]
pub struct InvalidProjectile {
    /// The name of the field, or `dt`.
    pub name: &'static str,
}

/// A sphere that falls, bounces, comes to rest and rides what moves, such as a grenade. It has no spin
/// and no mass, and pushes nothing. It keeps its momentum in the air, even in a vehicle's interior.
///
/// ```
/// use octostep_spatial::{Aabb, Collider, Filter, Projectile, Scene, glam::{Vec3, vec3}};
///
/// let mut scene = Scene::new();
/// scene.insert(Collider::solid(Aabb::new(Vec3::splat(-99.0), vec3(99.0, 0.0, 99.0))), Vec3::ZERO)?;
///
/// let mut grenade = Projectile::new(vec3(0.0, 2.0, 0.0), vec3(5.0, 3.0, 0.0), 0.1);
/// for _ in 0..600 {
///     scene.begin_tick(1.0 / 60.0)?;
///     grenade.step(&scene, &Filter::ALL, 1.0 / 60.0)?;
/// }
/// assert!(grenade.velocity.length() < 1e-3 && grenade.position.y < 0.11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Projectile {
    /// Its centre.
    pub position: Vec3,
    /// Its velocity in the world. One thrown from a vehicle should start with the vehicle's too.
    pub velocity: Vec3,
    /// Its radius, which may be zero.
    pub radius: f32,
    /// Its acceleration. The default is 9.81 m/s² along -y, a third of a default character's.
    pub gravity: Vec3,
    /// The share of its speed into a surface with which it leaves, from 0 to 1. The default is 0.5.
    pub restitution: f32,
    /// The coefficient of friction. It comes to rest on slopes whose tangent is less. The default is 0.4.
    pub friction: f32,
}

/// Where a projectile meets a surface, in what is left of a step.
struct Impact {
    share: f32,
    hit: Hit<Target>,
    /// How far the surface moves in all that time.
    shift: Vec3,
}

impl Projectile {
    /// A projectile with the default gravity, restitution and friction.
    #[must_use]
    pub const fn new(position: Vec3, velocity: Vec3, radius: f32) -> Self {
        Self {
            position,
            velocity,
            radius,
            gravity: Vec3::new(0.0, -9.81, 0.0),
            restitution: 0.5,
            friction: 0.4,
        }
    }

    /// Moves it on by one tick, after the scene's colliders have moved. Returns the first surface that it
    /// met, which for one at rest is its ground. Leave the thrower out with `filter`.
    ///
    /// # Errors
    /// If a value isn't finite or is out of range, or `dt` isn't from 0 to 1 s.
    pub fn step(
        &mut self,
        scene: &Scene,
        filter: &Filter,
        dt: f32,
    ) -> Result<Option<Hit<Target>>, InvalidProjectile> {
        self.validate(dt)?;
        self.velocity += self.gravity * dt;
        let (mut left, mut first, mut ride) = (1.0, None, Vec3::ZERO);
        for _ in 0..MAX_LOOSE_CASTS {
            let motion = self.velocity * (dt * left);
            let Some(Impact { share, hit, shift }) = self.first_impact(scene, filter, motion, left)
            else {
                (self.position, ride) = (self.position + motion, Vec3::ZERO);
                break;
            };
            self.position += motion * share;
            if let Some(surface) = scene.get(hit.target.collider) {
                let carried = if dt * left > 0.0 { shift / (dt * left) } else { Vec3::ZERO };
                self.bounce(hit.normal, carried, surface.belt_velocity().as_vec3(), dt);
            }
            // If the casts run out in a corner, it goes along with the last surface as far as it can.
            (left, ride) = (left * (1.0 - share), shift * (1.0 - share));
            first = first.or(Some(hit));
        }
        let is_still = |target: &Target| is_still(scene, target);
        self.position += scene.slide(
            Sphere::new(self.position, self.radius),
            ride,
            &filter.matching(&is_still),
            |_| {},
        );
        self.position += scene.push_out(Sphere::new(self.position, self.radius), filter);
        Ok(first)
    }

    /// The first surface that it meets on its way by `motion`, in the last `left` of the tick.
    ///
    /// Each collider that moves gets a cast of its own, in its own frame. So a fast lift can't pass through.
    fn first_impact(
        &self,
        scene: &Scene,
        filter: &Filter,
        motion: Vec3,
        left: f32,
    ) -> Option<Impact> {
        let cast = |shift: Vec3, filter: &Filter| {
            let sphere = Sphere::new(self.position + shift, self.radius);
            let (share, hit) = first_stop(scene, sphere.into(), motion - shift, filter)?;
            Some(Impact { share, hit, shift })
        };
        if !scene.has_dynamic() {
            return cast(Vec3::ZERO, filter);
        }
        let is_still = |target: &Target| is_still(scene, target);
        let mut first = cast(Vec3::ZERO, &filter.matching(&is_still));
        let start = Aabb::from_center(self.position, Vec3::splat(self.radius + LOOSE_GAP));
        Filtered(scene, filter).for_each_collider(
            &start.union(start.translated(motion)),
            0.0,
            |placed, _, limit| {
                let rank = |impact: &Impact| (impact.share, impact.hit.target);
                let is_its = |target: &Target| target.collider == placed.id();
                if is_moving(scene, placed)
                    && let Some(impact) =
                        cast(shift(scene, placed, self.position, left), &filter.matching(&is_its))
                    && first.as_ref().is_none_or(|first| rank(&impact) < rank(first))
                {
                    first = Some(impact);
                }
                limit
            },
        );
        first
    }

    /// An impulse with Coulomb friction, against a surface that moves at `carried` and has a `belt`.
    fn bounce(&mut self, normal: Vec3, carried: Vec3, belt: Vec3, dt: f32) {
        let surface = carried + belt.reject_from_normalized(normal);
        let relative = self.velocity - surface;
        let closing = (-relative.dot(normal)).max(0.0);
        // Without this, the speed that gravity gives it in each tick would keep it hopping for ever.
        let is_resting = closing * self.restitution <= 2.0 * self.gravity.length() * dt;
        let leaving = if is_resting { 0.0 } else { closing * self.restitution };
        let slip = relative
            .reject_from_normalized(normal)
            .move_towards(Vec3::ZERO, self.friction * (closing + leaving));
        self.velocity = surface + along_surface(slip, normal) + normal * leaving;
    }

    fn validate(&self, dt: f32) -> Result<(), InvalidProjectile> {
        let is_bounded = |vector: Vec3| vector.abs().cmple(Vec3::splat(MAX_EXTENT)).all();
        let checks = [
            ("position", is_bounded(self.position)),
            ("velocity", is_bounded(self.velocity)),
            ("radius", (0.0..=MAX_EXTENT).contains(&self.radius)),
            ("gravity", is_bounded(self.gravity)),
            ("restitution", (0.0..=1.0).contains(&self.restitution)),
            ("friction", (0.0..f32::INFINITY).contains(&self.friction)),
            ("dt", (0.0..=1.0).contains(&dt)),
        ];
        checks.into_iter().try_for_each(|(name, is_valid)| {
            is_valid.then_some(()).ok_or(InvalidProjectile { name })
        })
    }
}

/// A scene whose clock has never run has no ticks, and so nothing in it is on the move.
fn is_moving(scene: &Scene, placed: &Placed) -> bool {
    scene.dt() > 0.0 && placed.pose_before(scene.tick_of(placed)) != placed.pose()
}

fn is_still(scene: &Scene, target: &Target) -> bool {
    !scene.get(target.collider).is_some_and(|placed| is_moving(scene, placed))
}

/// How far `placed` takes `point` in the last `left` of this tick.
fn shift(scene: &Scene, placed: &Placed, point: Vec3, left: f32) -> Vec3 {
    let to_local = Transform::from(&placed.pose_before(scene.tick_of(placed))).inverse();
    (placed.transform().point(to_local.point(point.into())) - point.as_dvec3()).as_vec3() * left
}
