//! Points spread evenly over a scene's surfaces, by systematic sampling. Nothing here is random.

use octostep_spatial::{Aabb, MAX_COORDINATE, Scene};

use super::solids;
use crate::Triangle;
use crate::glam::Vec3;

/// The sine of the most that a wall leans, and the cosine of the most that a floor does.
const LEAN: f32 = 0.2;
const LEVEL: f32 = 0.6;
/// Steps of the R3 sequence, whose points fill a cube more evenly than random ones.
const STEPS: [f64; 3] = [0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902];

/// Where to take samples.
#[derive(Clone, Copy)]
pub enum Surfaces {
    /// Upright faces, by area.
    Walls,
    /// Faces that could be stood on if they looked up, by area.
    Floors,
    /// Upright faces, by the root of their area. That finds small ones, such as a stair's risers.
    SmallUpright,
    /// Level faces, by the root of their area. That finds small ones, such as a door's lintel.
    SmallLevel,
}

impl Surfaces {
    fn weight(self, triangle: &Triangle) -> f64 {
        let (normal, twice_area) =
            (triangle.b - triangle.a).cross(triangle.c - triangle.a).normalize_and_length();
        match self {
            _ if twice_area == 0.0 => 0.0,
            Self::Walls if normal.y.abs() < LEAN => twice_area.into(),
            Self::Floors if normal.y.abs() > LEVEL => twice_area.into(),
            Self::SmallUpright if normal.y.abs() < LEAN => twice_area.sqrt().into(),
            Self::SmallLevel if normal.y.abs() > 1.0 - LEAN * LEAN => twice_area.sqrt().into(),
            _ => 0.0,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub triangle: Triangle,
    pub point: Vec3,
    /// Of the triangle's front.
    pub normal: Vec3,
    /// From 0 to 1, for one more choice that should be spread evenly.
    pub share: f32,
}

/// As many samples of each kind of surface as is asked, or none if the scene has no such surface.
pub fn take<const N: usize>(scene: &Scene, wanted: [(Surfaces, usize); N]) -> [Vec<Sample>; N] {
    let mut totals = [0.0; N];
    for_each_triangle(scene, |triangle| {
        totals
            .iter_mut()
            .zip(wanted)
            .for_each(|(total, (surfaces, _))| *total += surfaces.weight(&triangle));
    });
    let (mut passed, mut samples) = ([0.0; N], [const { Vec::new() }; N]);
    for_each_triangle(scene, |triangle| {
        for (kind, (surfaces, count)) in wanted.into_iter().enumerate() {
            passed[kind] += surfaces.weight(&triangle);
            let taken = &mut samples[kind];
            while (taken.len() as f64 + 0.5) * totals[kind] < passed[kind] * count as f64 {
                taken.push(on(triangle, taken.len()));
            }
        }
    });
    samples
}

fn for_each_triangle(scene: &Scene, mut visit: impl FnMut(Triangle)) {
    let everywhere = Aabb::from_center(Vec3::ZERO, Vec3::splat(MAX_COORDINATE));
    scene.for_each_triangle_in_box(everywhere, &solids(), |_, triangle| visit(triangle));
}

fn on(triangle: Triangle, index: usize) -> Sample {
    let [u, v, share] = STEPS.map(|step| (0.5 + step * (index + 1) as f64).fract() as f32);
    let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
    let Triangle { a, b, c } = triangle;
    Sample {
        triangle,
        point: a + (b - a) * u + (c - a) * v,
        normal: triangle.normal().unwrap_or(Vec3::Y),
        share,
    }
}
