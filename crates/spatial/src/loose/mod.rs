//! Things that move by casts alone, and that never tumble or push back: carried boxes, and projectiles.

mod projectile;
mod slide;

pub use projectile::{InvalidProjectile, Projectile};

use crate::glam::Vec3;
use crate::tolerance::{LOOSE_GAP, LOOSE_GRAZING};
use crate::{Cast, Filter, Hit, Probe, Scene, StartOverlap, Target};

/// What stops `probe` on its way by `motion`, and the share of that which leaves the gap between them.
fn first_stop(
    scene: &Scene,
    probe: Probe,
    motion: Vec3,
    filter: &Filter,
) -> Option<(f32, Hit<Target>)> {
    let (way, length) = (motion.try_normalize()?, motion.length());
    // The move may end in the gap of something that it would touch only further on.
    let cast = Cast::new(probe, motion + way * (LOOSE_GAP / LOOSE_GRAZING));
    let hit = scene.cast(cast.with_start_overlap(StartOverlap::IgnoreIfLeaving), filter)?;
    let free = hit.distance - LOOSE_GAP / (-way.dot(hit.normal)).max(LOOSE_GRAZING);
    (free < length).then_some((free.max(0.0) / length, hit))
}

fn moved(probe: Probe, offset: Vec3) -> Probe {
    match probe {
        Probe::Capsule(capsule) => capsule.translated(offset).into(),
        Probe::Box(mut cuboid) => {
            cuboid.center += offset;
            cuboid.into()
        }
        other => other,
    }
}

/// `vector` less its part into a surface. Rounding must not leave any, or the next cast would stop at once.
fn along_surface(vector: Vec3, normal: Vec3) -> Vec3 {
    vector.reject_from_normalized(normal) + normal * (vector.length() * 4.0 * f32::EPSILON)
}
