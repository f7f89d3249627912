use crate::glam::DVec3;

/// `vector`, turned by the shortest rotation that takes the unit vector `from` to `to`.
///
/// That is two reflections, and for a vector square to `from` it is parallel transport on the sphere.
/// Opposite directions have no shortest rotation, and leave the vector as it is.
pub fn swing(from: DVec3, to: DVec3, vector: DVec3) -> DVec3 {
    match (from + to).try_normalize() {
        Some(halfway) => vector.reflect(halfway).reflect(to),
        None => vector,
    }
}
