//! Which colliders have an inside that a character can be buried in, and the way out of it.

use octostep_shapes::internal::precise::{DAabb, DHit, DRay};

use super::PlacedInternals;
use super::geometry::{Geometry, Instance, Model};
use super::search::Filtered;
use crate::glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use crate::hull::Solid;
use crate::query::{Query, Scale, Scaled, Source};
use crate::tolerance::MAX_EXTENT;
use crate::{Aabb, Collider, Face, Filter, Heightfield, Placed, Scene, Side, Tag};

/// Radians by which a ray that counts surfaces leans along two axes. So it meets no edge of a grid, where
/// two triangles would both count.
const SKEW: [f64; 2] = [7.310_585_786_3e-6, 4.142_135_623_7e-6];

/// Where the inside of a collider made of triangles is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inside {
    /// Within any of its hulls.
    Hulls,
    /// Where the winding number of the closed meshes is positive.
    ClosedMesh,
    /// Anywhere under its surface, as for a heightfield.
    Below,
}

impl Inside {
    #[inline]
    pub(super) fn of(collider: &Collider) -> Option<Self> {
        match collider.geometry.model()? {
            Model::Mesh(_) => None,
            Model::ClosedMesh(_) => Some(Self::ClosedMesh),
            Model::Hulls(_) => Some(Self::Hulls),
            Model::Heightfield(_) => Some(Self::Below),
        }
    }
}

/// How many of a scene's colliders have each kind of inside. With none, no step looks for them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Census {
    /// Colliders made of hulls.
    pub hulls: usize,
    /// Closed meshes.
    pub closed_meshes: usize,
    /// Heightfields.
    pub below: usize,
}

impl Census {
    /// Whether there are none at all.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.hulls + self.closed_meshes + self.below == 0
    }

    /// Notes that a collider with this `inside` has been `added` once, or minus once.
    #[inline]
    pub(super) fn note(&mut self, inside: Option<Inside>, added: isize) {
        let count = match inside {
            None => return,
            Some(Inside::Hulls) => &mut self.hulls,
            Some(Inside::ClosedMesh) => &mut self.closed_meshes,
            Some(Inside::Below) => &mut self.below,
        };
        *count = count.saturating_add_signed(added);
    }
}

/// Visits at least each collider that is switched on and whose box `ray` meets.
pub fn for_each_along(scene: &Scene, ray: &DRay, mut visit: impl FnMut(&Placed)) {
    Filtered(scene, &Filter::ALL).for_each_collider(
        &ray.culler(),
        ray.length,
        |placed, _, limit| {
            visit(placed);
            limit
        },
    );
}

/// The endless ray from `origin`, nearly along `up`, on which a [`winding_number`] is counted.
pub fn winding_ray(origin: DVec3, up: DVec3) -> DRay {
    let (east, north) = up.any_orthonormal_pair();
    DRay {
        origin,
        direction: (up + east * SKEW[0] + north * SKEW[1]).normalize(),
        length: f64::INFINITY,
    }
}

/// How many more faces of a closed mesh `ray` leaves by than it enters by. Unlike the parity of their
/// number, that is right where closed parts overlap, and it adds up over the chunks of one surface.
pub fn winding_number(placed: &Placed, ray: &DRay, blocks: &dyn Fn(Tag) -> bool) -> i64 {
    let mut winding = 0;
    if let Geometry::Instance(Instance { model: Model::ClosedMesh(mesh), scale }) =
        &placed.collider.geometry
    {
        let ray = ray.transformed(&placed.transform().inverse());
        Scaled(&**mesh, *scale).search(&ray, ray.length, |hit, face| {
            if blocks(face.tag) {
                winding += if hit.side == Side::Back { 1 } else { -1 };
            }
            ray.length
        });
    }
    winding
}

/// How far `ray` goes until it comes out through the surface of a collider with an inside, if that is
/// within its length. From inside a hull or under a heightfield, it may be any distance. Only faces
/// whose tag `blocks` are there.
pub fn exit(placed: &Placed, ray: &DRay, blocks: &dyn Fn(Tag) -> bool) -> Option<f64> {
    let Geometry::Instance(Instance { model, scale }) = &placed.collider.geometry else {
        return None;
    };
    let ray = ray.transformed(&placed.transform().inverse());
    let endless = DRay { length: f64::INFINITY, ..ray };
    let blocks = |face: Face| blocks(placed.target(Some(face)).tag);
    let leaves = |hit: &DHit, face: Face| hit.side == Side::Back && blocks(face);
    match model {
        Model::Mesh(_) => None,
        Model::ClosedMesh(mesh) => Some(nearest(&Scaled(&**mesh, *scale), &ray, leaves)?.distance),
        Model::Hulls(hulls) => {
            let path = DAabb::between(ray.origin, ray.origin + ray.direction * ray.length);
            let mut farthest = None::<f64>;
            hulls.for_each_hull(scale.undo_bounds(path.to_aabb()), |hull| {
                let solid = Solid(hull, *scale);
                let ray = if solid.contains(ray.origin) { &endless } else { &ray };
                // A hull that can be walked into through any face can't bury anyone.
                if let Some(hit) = nearest(&solid.surface(), ray, leaves)
                    && hull.surface().triangles().all(|(face, _)| blocks(face))
                {
                    farthest = Some(hit.distance.max(farthest.unwrap_or(0.0)));
                }
            });
            farthest
        }
        Model::Heightfield(field) if is_rising_from_above(field, *scale, &ray) => None,
        Model::Heightfield(field) => {
            let first = nearest(&Scaled(&**field, *scale), &endless, |_, face| blocks(face))?;
            (first.side == Side::Back).then_some(first.distance)
        }
    }
}

/// Whether a heightfield may have an edge or a hole within `reach` of the line through `point` along
/// `up`. If none has, nothing that stays so near can get from one side of a heightfield to the other.
pub fn may_be_near_rim(scene: &Scene, point: DVec3, up: DVec3, reach: f64) -> bool {
    let far = up * f64::from(MAX_EXTENT);
    let column = DAabb::between(point - far, point + far).expanded(DVec3::splat(reach));
    let mut is_near = false;
    Filtered(scene, &Filter::ALL).for_each_collider(&column.to_aabb(), 0.0, |placed, _, limit| {
        if let Geometry::Instance(Instance { model: Model::Heightfield(field), scale }) =
            &placed.collider.geometry
        {
            let to_local = placed.transform().inverse();
            let around =
                Aabb::from_center(to_local.point(point).as_vec3(), Vec3::splat(reach as f32));
            is_near |=
                to_local.vector(up).xz() != DVec2::ZERO || !field.covers(scale.undo_bounds(around));
        }
        if is_near { -1.0 } else { limit }
    });
    is_near
}

/// The usual case, of a character in the air over upright terrain, needs no search.
fn is_rising_from_above(field: &Heightfield, scale: Scale, ray: &DRay) -> bool {
    let origin = scale.undo(ray.origin).as_vec3();
    ray.direction.xz() == DVec2::ZERO
        && scale.undo(ray.direction).y > 0.0
        && field.height_at(origin.xz()).is_some_and(|height| height < origin.y)
}

/// The nearest hit that is wanted. Where a front and a back tie, the front counts.
fn nearest(
    surface: &impl Source<Target = Face>,
    ray: &DRay,
    is_wanted: impl Fn(&DHit, Face) -> bool,
) -> Option<DHit> {
    let rank = |hit: &DHit| (hit.distance, hit.side == Side::Back);
    let mut nearest = None::<DHit>;
    surface.search(ray, ray.length, |hit, face| {
        if is_wanted(hit, face) && nearest.is_none_or(|other| rank(hit) < rank(&other)) {
            nearest = Some(*hit);
        }
        nearest.map_or(ray.length, |hit| hit.distance)
    });
    nearest
}
