//! From a brush's planes to its faces: a huge square on each plane is clipped by all the others
//! (Sutherland-Hodgman).

use crate::BrushFault;
use crate::glam::DVec3;

/// Units from the origin that the squares reach. A face that is still half as large was never closed.
const HUGE: f64 = 1e8;
/// Units from a plane within which a corner is on it.
const ON_PLANE: f64 = 1e-5;
/// Corners are rounded to this many steps a unit, so that the faces that meet at one agree on it.
const STEPS: f64 = 65_536.0;

/// The corners of a face, counter-clockwise from outside. It has none if its plane only grazes the brush.
pub type Polygon = Vec<DVec3>;

/// The solid is behind it.
#[derive(Clone, Copy)]
pub struct Plane {
    normal: DVec3,
    distance: f64,
}

impl Plane {
    /// Through three points that run clockwise as seen from outside. `None` if they are in a line.
    pub fn through(points: [[f64; 3]; 3]) -> Option<Self> {
        let [a, b, c] = points.map(DVec3::from);
        let normal = (c - a).cross(b - a).try_normalize()?;
        Some(Self { normal, distance: normal.dot(a) })
    }

    pub fn moved_out(self, units: f64) -> Self {
        Self { distance: self.distance + units, ..self }
    }

    fn flipped(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    fn square(&self) -> Polygon {
        let across = self.normal.any_orthonormal_vector() * HUGE;
        let along = self.normal.cross(across);
        let corners = [across + along, along - across, -across - along, across - along];
        corners.map(|corner| self.normal * self.distance + corner).into()
    }

    /// Puts the part of `polygon` that is behind this plane in `kept`.
    fn clip(&self, polygon: &[DVec3], kept: &mut Polygon) {
        kept.clear();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.height_of(from), self.height_of(to));
            if start <= ON_PLANE {
                kept.push(from);
            }
            if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
                kept.push(from.lerp(to, start / (start - end)));
            }
        }
    }
}

/// A face for each plane.
pub fn faces(planes: &[Plane]) -> Result<Vec<Polygon>, BrushFault> {
    clipped(planes).map_err(|fault| {
        let flipped = Vec::from_iter(planes.iter().map(|plane| plane.flipped()));
        if clipped(&flipped).is_ok() { BrushFault::InsideOut } else { fault }
    })
}

fn clipped(planes: &[Plane]) -> Result<Vec<Polygon>, BrushFault> {
    let faces = Vec::from_iter((0..planes.len()).map(|side| face(planes, side)));
    if faces.iter().flatten().any(|corner| corner.abs().max_element() > HUGE / 2.0) {
        Err(BrushFault::Open)
    } else if faces.iter().filter(|face| !face.is_empty()).count() < 4 {
        Err(BrushFault::Empty)
    } else {
        Ok(faces)
    }
}

fn face(planes: &[Plane], side: usize) -> Polygon {
    let (mut polygon, mut spare) = (planes[side].square(), Polygon::new());
    for (_, plane) in planes.iter().enumerate().filter(|&(other, _)| other != side) {
        plane.clip(&polygon, &mut spare);
        std::mem::swap(&mut polygon, &mut spare);
    }
    // Of two sides on one plane, only the first has the face. This also drops a face that is only an edge.
    let holds_it =
        |plane: &Plane| polygon.iter().all(|&corner| plane.height_of(corner).abs() <= ON_PLANE);
    if planes[..side].iter().any(holds_it) {
        return Polygon::new();
    }
    polygon.iter_mut().for_each(|corner| *corner = (*corner * STEPS).round() / STEPS);
    polygon.dedup();
    if polygon.len() > 1 && polygon.first() == polygon.last() {
        polygon.pop();
    }
    if polygon.len() < 3 { Polygon::new() } else { polygon }
}
