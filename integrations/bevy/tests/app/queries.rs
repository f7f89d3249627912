//! The system parameter for queries.

use bevy_math::Dir3;

use crate::game::*;

#[test]
fn queries_name_entities_and_heed_their_filter() {
    let mut game = Game::new();
    let floor = game.add((Collider::cuboid(40.0, 1.0, 40.0), at(0.0, -0.5, 0.0)));
    let glass =
        game.add((Collider::cuboid(1.0, 4.0, 4.0), CollisionLayers(Layers(2)), at(5.5, 2.0, 0.0)));
    let wall = game.add((Collider::cuboid(1.0, 4.0, 4.0), SurfaceTag(3), at(9.5, 2.0, 0.0)));
    let pool = game.add((Collider::sphere(1.0), Volume::Water, at(2.0, 1.0, 0.0)));
    let player = game.walker(Vec3::ZERO, Vec3::ZERO);
    game.run(1);
    game.query(move |query| {
        let (all, others) = (SpatialFilter::ALL, SpatialFilter::ALL.without(player));
        let (ray, opaque) = (Ray3d::new(Vec3::Y, Dir3::X), SpatialFilter::ALL.on_layers(Layers::WORLD));
        let found = |hit: Option<bevy_octostep::Hit>| hit.map(|hit| (hit.target.entity, hit.distance));
        assert_eq!(found(query.cast_ray(ray, 99.0, &all)), Some((player, 0.0)));
        assert_eq!(found(query.cast_ray(ray, 99.0, &others)), Some((glass, 5.0)));
        assert_eq!(found(query.cast_ray(ray, 4.0, &others)), None);
        assert_eq!(query.cast_ray(ray, 99.0, &opaque).unwrap().target.tag, 3);
        let pierced = query.cast_ray_all(ray, 99.0, &others).into_iter().map(|hit| hit.target.entity);
        assert_eq!(Vec::from_iter(pierced), [glass, wall]);
        assert_eq!([&opaque, &others].map(|it| query.has_line_of_sight(Vec3::Y, vec3(8.0, 1.0, 0.0), it)), [true, false]);

        let ball = query.cast_shape(&Sphere::new(0.5), Vec3::Y, Vec3::X * 20.0, &others).unwrap();
        assert!(ball.target.entity == glass && (ball.distance - 4.5).abs() < 1e-3);
        let (log, above) = (Capsule3d::new(0.1, 3.0), vec3(-5.0, 1.0, 0.0));
        assert!(query.overlaps(&log, above, &all));
        assert!(!query.overlaps(&log, bevy_math::Isometry3d::new(above, turn(Vec3::Z, 90.0)), &all));
        let touched = query.contacts(&Cuboid::from_length(3.0), above, &all);
        assert!(matches!(touched[..], [hit] if hit.target.entity == floor && (hit.depth - 0.5).abs() < 1e-5));
        assert_eq!(found(query.closest_point(above, 2.0, &all)), Some((floor, 1.0)));
        assert_eq!(query.volumes_at(vec3(2.0, 1.5, 0.0), &all), [pool]);
    });
}
