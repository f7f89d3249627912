//! Only `octostep-spatial`: shots that pass a grate, and stop at a wall or at a target that moves.

use octostep_spatial::glam::{Vec3, vec3};
use octostep_spatial::{
    Aabb, Collider, Filter, Octree, OctreeOptions, OrientedBox, Pose, Ray, Scene, Sphere, Tag,
};

const CONCRETE: Tag = 0;
const GRATE: Tag = 1;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let slab = |z| {
        OrientedBox::from(Aabb::from_center(vec3(0.0, 0.0, z), vec3(5.0, 5.0, 0.1))).triangles()
    };
    let triangles = [slab(-3.0), slab(-20.0)].concat();
    let tags = [[GRATE; 12], [CONCRETE; 12]].concat();
    let mut scene =
        Scene::from(Octree::with_options(&triangles, &tags, &OctreeOptions::default())?);
    let dummy = Collider::solid(Sphere::new(Vec3::ZERO, 0.5)).with_user_data(42);
    let dummy = scene.insert(dummy, Pose::at(vec3(0.0, 0.0, -10.0)))?;

    let shot = Ray::new(Vec3::ZERO, Vec3::NEG_Z);
    let bullets = Filter::ALL.without_tags(&[GRATE]);
    let hit = scene.cast_ray(shot, &bullets).ok_or("missed")?;
    println!("hit object {} at {} m", hit.target.user_data, hit.distance);

    scene.move_to(dummy, vec3(2.0, 0.0, -10.0))?;
    let hit = scene.cast_ray(shot, &bullets).ok_or("missed")?;
    println!("then triangle {:?} at {} m", hit.target.triangle, hit.distance);

    let in_sight = |of: Vec3| !scene.blocks_ray(Ray::between(Vec3::ZERO, of), &bullets);
    assert!(in_sight(vec3(0.0, 0.0, -15.0)) && !in_sight(vec3(0.0, 0.0, -25.0)));
    Ok(())
}
