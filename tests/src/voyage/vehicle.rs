//! A random closed vehicle, and the way that it goes.

use glam::{DAffine3, Vec3, vec3};
use octostep_spatial::{
    Aabb, Collider, ColliderId, Octree, Pose, Repeat, Scene, Track, Triangle, VolumeKind,
};
use testbed::kit::{Mesh, block, placed, stairs};
use testbed::random::Random;

pub struct Vehicle {
    /// The space within its hull, in its own coordinates, as are the next two.
    pub inside: Aabb,
    /// All of it that doesn't move within it.
    pub fixed: Mesh,
    pub press_box: Aabb,
    pub press: ColliderId,
    /// These are moved one by one, and all its other colliders are attached to the first.
    pub moved: Vec<ColliderId>,
    course: Course,
}

/// It drives in circles, so that it stays within 2 km of the origin.
struct Course {
    top_speed: f32,
    /// The share of that speed by which it slows down, every four seconds.
    braking: f32,
    /// Radians a second.
    turning: f32,
    /// Metres a second upward.
    climbing: f32,
    /// Radians to either side.
    roll: f32,
    /// Where it is, without the roll.
    level_pose: Pose,
}

impl Vehicle {
    pub fn build(scene: &mut Scene, random: &mut Random) -> Self {
        let (half_width, half_length) = (random.between(2.0, 4.0), random.between(6.0, 9.0));
        let inside = Aabb::new(
            vec3(-half_width, 0.0, -half_length),
            vec3(half_width, random.between(4.2, 6.0), half_length),
        );
        let sides: Vec<Mesh> =
            block(inside.min, inside.max).chunks(2).map(<[Triangle]>::to_vec).collect();
        let gallery = block(inside.min, [half_width, 2.0, 1.5 - half_length]);
        let flight =
            placed(stairs(1.2, 8, 0.25, 0.3), vec3(0.7 - half_width, 0.0, 3.9 - half_length));
        let parts = [sides, vec![gallery, flight]].concat();
        let fixed = parts.concat();

        let (style, parts) = match random.below(3) {
            0 => (Assembly::Attached, vec![fixed.clone()]),
            1 => (Assembly::Attached, parts),
            _ => (Assembly::Loose, parts),
        };
        let mut insert = |collider| scene.insert(collider, Pose::IDENTITY).unwrap();
        let mut moved = Vec::from_iter(
            parts.iter().map(|part| insert(Collider::mesh(Octree::new(part).unwrap()))),
        );
        let mut attached =
            if style == Assembly::Attached { moved.split_off(1) } else { Vec::new() };

        let rungs = Aabb::new(vec3(0.3, 0.0, 1.5 - half_length), vec3(1.2, 2.0, 1.7 - half_length));
        let pool = Aabb::new(vec3(0.0, 0.0, half_length - 2.5), inside.max.with_y(2.2));
        attached.push(insert(Collider::volume(VolumeKind::Ladder, rungs)));
        attached.push(insert(Collider::volume(VolumeKind::Water, pool)));
        if random.below(2) == 0 {
            attached.push(insert(Collider::volume(VolumeKind::Interior, inside)));
        }

        // A press comes through the roof or through a side, and may close flush.
        let left = [0.0, random.between(0.0, 1.5)][random.below(2)];
        let (press_box, stroke) = if random.below(2) == 0 {
            (
                Aabb::new(vec3(-1.5, inside.max.y, 0.0), vec3(1.5, 13.0, 2.5)),
                Vec3::Y * (left - inside.max.y),
            )
        } else {
            (
                Aabb::new(vec3(half_width, -0.1, 0.0), vec3(13.0, 3.0, 2.5)),
                Vec3::X * (left - 2.0 * half_width),
            )
        };
        let hollow = Collider::mesh(Octree::new(&block(press_box.min, press_box.max)).unwrap());
        let press = insert(if random.below(2) == 0 { hollow } else { Collider::solid(press_box) });
        for id in attached.into_iter().chain([press]) {
            scene.attach(id, moved[0], Pose::IDENTITY).unwrap();
        }
        let time = f64::from(stroke.length() / [2.0, 8.0, 30.0][random.below(3)]);
        let keys =
            [(0.0, Vec3::ZERO), (1.0, Vec3::ZERO), (1.0 + time, stroke), (1.3 + time, stroke)];
        scene.set_track(press, Track::new(keys).unwrap().with_repeat(Repeat::PingPong)).unwrap();

        let top_speed = [3.0, 30.0, 100.0, 300.0][random.below(4)];
        let mut maybe = |most: f32| [0.0, random.between(0.0, most)][random.below(2)];
        let course = Course {
            top_speed,
            braking: maybe(1.0),
            turning: maybe(0.5).max(if top_speed > 50.0 { top_speed / 900.0 } else { 0.0 }),
            climbing: maybe(40.0) - maybe(40.0),
            roll: maybe(0.25),
            level_pose: Pose::IDENTITY,
        };
        Self { inside, fixed, press_box, press, moved, course }
    }

    /// Begins a tick, and moves on.
    pub fn drive(&mut self, scene: &mut Scene, dt: f32) {
        scene.begin_tick(dt).unwrap();
        let Course { top_speed, braking, turning, climbing, roll, level_pose } = &mut self.course;
        let swell = libm::sinf(scene.time() as f32 * std::f32::consts::FRAC_PI_2);
        let velocity = vec3(0.0, *climbing, -*top_speed * (1.0 - *braking * swell * swell));
        *level_pose = level_pose.compose(&Pose::at(velocity * dt).turned(Vec3::Y, *turning * dt));
        let pose = level_pose.compose(&Pose::IDENTITY.turned(Vec3::Z, *roll * swell));
        self.moved.iter().for_each(|&id| scene.move_to(id, pose).unwrap());
    }

    /// From the world to a collider's own coordinates.
    pub fn to_local(scene: &Scene, id: ColliderId) -> DAffine3 {
        let Pose { translation, rotation } = scene.get(id).unwrap().pose();
        DAffine3::from_rotation_translation(rotation.as_dquat().normalize(), translation.into())
            .inverse()
    }
}

#[derive(PartialEq)]
enum Assembly {
    Attached,
    Loose,
}
