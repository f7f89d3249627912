//! Places to start, found by seeded downward rays.

use glam::Vec3;
use octostep_controller::BodySettings;
use octostep_spatial::{Aabb, Capsule, Collider, Filter, Pose, Ray, Scene, Triangle};

use crate::random::Random;

/// Metres between a spawned capsule and everything, the floor included.
const ROOM: f32 = 0.004;
const LIFT: f32 = 0.01;
/// Rays for one place, before the level is taken to have no more.
const TRIES: usize = 4000;

/// Whether places may overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Company {
    /// Bots ignore each other.
    #[default]
    Alone,
    /// Bots collide, so they start apart.
    Crowd,
}

pub struct Spawner<'a> {
    pub scene: &'a Scene,
    pub triangles: &'a [Triangle],
    pub bounds: Aabb,
    pub settings: &'a BodySettings,
    pub company: Company,
}

impl Spawner<'_> {
    /// Up to `count` places: every other one anywhere in the bounds, and the rest over a triangle.
    pub fn find(&self, count: usize, random: &mut Random) -> Vec<Vec3> {
        let (mut places, mut taken) = (Vec::new(), Scene::new());
        while places.len() < count {
            let is_spread =
                |attempt: usize| places.len().is_multiple_of(2) == (attempt < TRIES / 2);
            let mut tries = (0..TRIES).filter_map(|attempt| {
                if is_spread(attempt) { self.anywhere(random) } else { self.at_detail(random) }
            });
            let Some(feet) = tries.find(|&feet| !taken.overlaps(self.capsule(feet), &Filter::ALL))
            else {
                break;
            };
            if self.company == Company::Crowd
                && taken.insert(Collider::solid(self.capsule(feet)), Pose::IDENTITY).is_err()
            {
                break;
            }
            places.push(feet);
        }
        places
    }

    fn anywhere(&self, random: &mut Random) -> Option<Vec3> {
        let top = random.point_in(self.bounds).with_y(self.bounds.max.y + 1.0);
        let mut storeys = Vec::new();
        self.scene.cast_ray_all(Ray::new(top, Vec3::NEG_Y), &Filter::ALL, &mut storeys);
        let hit = storeys.get(random.below(storeys.len().max(1)))?;
        self.stand_on(hit.point, hit.normal)
    }

    fn at_detail(&self, random: &mut Random) -> Option<Vec3> {
        let Triangle { a, b, c } =
            *self.triangles.get(random.below(self.triangles.len().max(1)))?;
        let u = random.between(0.0, 1.0).sqrt();
        let v = random.between(0.0, 1.0);
        let over = a + (b - a) * u + (c - b) * (u * v) + random.offset(0.5).with_y(0.5);
        let hit = self.scene.cast_ray(Ray::new(over, Vec3::NEG_Y), &Filter::ALL)?;
        self.stand_on(hit.point, hit.normal)
    }

    fn stand_on(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let radius = self.settings.radius;
        let feet = point + Vec3::Y * (radius / normal.y - radius + LIFT);
        let is_walkable = normal.y >= libm::cosf(self.settings.max_slope + 1e-4);
        (is_walkable && !self.scene.overlaps(self.capsule(feet), &Filter::ALL)).then_some(feet)
    }

    fn capsule(&self, feet: Vec3) -> Capsule {
        let capsule = Capsule::standing(feet, Vec3::Y, self.settings.height, self.settings.radius);
        Capsule { radius: capsule.radius + ROOM, ..capsule }
    }
}
