//! Keeps a collider where a scene graph's matrix has its object.

use octostep_controller::glam::{DAffine3, DMat3, DVec3, Vec3};
use octostep_controller::spatial::{ColliderId, Pose, Scene, SceneError};

/// A share of a scale, or of a unit quaternion. Less than this is the rounding of an `f32` matrix.
const ROUNDING: f32 = 1e-5;
/// Metres, and a share of the distance from the origin: the rounding of a pose that is composed from its parent's.
const NEARNESS: f32 = 1e-5;
const POSITION_ROUNDING: f32 = 4.0 * f32::EPSILON;
/// A scale that counts as zero, and the share of its width that a flattened collider keeps.
const NOTHING: f64 = 1e-9;
const SLIVER: f64 = 1e-4;

/// A transform as a pose, and a scale along that pose's axes. A mirror makes the scale of X negative.
pub fn decompose(transform: &DAffine3) -> (Pose, DVec3) {
    let pose = Pose::from_affine(transform);
    let axes =
        DMat3::from_quat(pose.rotation.as_dquat().normalize()).transpose() * transform.matrix3;
    (pose, DVec3::new(axes.x_axis.x, axes.y_axis.y, axes.z_axis.z))
}

/// Whether a pose and a scale can stand for `transform`, which they can't if it shears.
pub fn is_square(transform: &DAffine3) -> bool {
    let [x, y, z] =
        [transform.x_axis, transform.y_axis, transform.z_axis].map(DVec3::normalize_or_zero);
    [x.dot(y), y.dot(z), z.dot(x)].iter().all(|cosine| cosine.abs() < ROUNDING.into())
}

/// What is known of a collider that follows a matrix.
#[derive(Clone, Copy)]
pub struct Follower {
    /// The scale that its geometry has already.
    pub built_scale: DVec3,
    /// Whether it was switched off for a scale of zero, which is how an instance is usually hidden.
    pub is_collapsed: bool,
}

impl Default for Follower {
    fn default() -> Self {
        Self { built_scale: DVec3::ONE, is_collapsed: false }
    }
}

/// How a collider gets to a new pose.
#[derive(Clone, Copy, PartialEq)]
pub enum Travel {
    Move,
    Teleport,
}

impl Follower {
    pub fn follow(
        &mut self,
        scene: &mut Scene,
        id: ColliderId,
        transform: &DAffine3,
        travel: Travel,
    ) -> Result<(), SceneError> {
        let placed = scene.get(id).ok_or(SceneError::NoSuchCollider(id))?;
        let Some((pose, scale)) = thickened(transform).as_ref().map(decompose) else {
            self.is_collapsed = true;
            return scene.set_enabled(id, false);
        };
        // A sheet that was built with no thickness keeps none.
        let is_flat = self.built_scale.cmpeq(DVec3::ZERO);
        let scale = DVec3::select(is_flat, DVec3::ONE, scale / self.built_scale).as_vec3();
        let is_resized =
            (scale / placed.collider().scale() - Vec3::ONE).abs().max_element() > ROUNDING;
        let resized = is_resized.then(|| placed.collider().clone().with_scale(scale));
        // A part that its parent has carried here must keep its offset, or it would creep within its vehicle.
        let is_there =
            placed.pose() == pose || scene.parent(id).is_some() && is_near(&placed.pose(), &pose);
        let old = resized.map(|collider| scene.replace(id, collider)).transpose()?;
        let placed = match travel {
            _ if is_there => Ok(()),
            Travel::Move if !self.is_collapsed => scene.move_to(id, pose),
            _ => scene.teleport(id, pose),
        };
        if let (Err(_), Some(old)) = (&placed, old) {
            scene.replace(id, old)?;
        }
        placed?;
        if std::mem::take(&mut self.is_collapsed) { scene.set_enabled(id, true) } else { Ok(()) }
    }
}

/// A collider's scale can't be zero, so one that is flattened along an axis is left a sliver. `None` if it has no area.
fn thickened(transform: &DAffine3) -> Option<DAffine3> {
    let mut axes = [transform.x_axis, transform.y_axis, transform.z_axis];
    if let Some(flat) = axes.iter().position(|axis| axis.length() < NOTHING) {
        let [a, b] = [1, 2].map(|next| axes[(flat + next) % 3]);
        let thickness =
            Some(a.length().min(b.length())).filter(|&least| least >= NOTHING)? * SLIVER;
        axes[flat] = a.cross(b).try_normalize()? * thickness;
    }
    Some(DAffine3::from_cols(axes[0], axes[1], axes[2], transform.translation))
}

fn is_near(a: &Pose, b: &Pose) -> bool {
    let slack = NEARNESS + POSITION_ROUNDING * a.translation.abs().max_element();
    a.translation.abs_diff_eq(b.translation, slack)
        && [b.rotation, -b.rotation]
            .iter()
            .any(|&turn| a.rotation.abs_diff_eq(turn, POSITION_ROUNDING))
}
