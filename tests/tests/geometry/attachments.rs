use glam::{Vec3, vec3};
use octostep_spatial::{Aabb, Capsule, Collider, ColliderId, Pose, Scene, SceneError, Track};

fn cube() -> Collider {
    Collider::solid(Aabb::from_center(Vec3::ZERO, Vec3::ONE))
}

/// A ship, a cabin 10 m along it, and a door 2 m above that.
fn ship() -> (Scene, [ColliderId; 3]) {
    let mut scene = Scene::new();
    let ids @ [ship, cabin, door] = [(); 3].map(|()| scene.insert(cube(), Pose::IDENTITY).unwrap());
    scene.attach(door, cabin, Vec3::Y * 2.0).unwrap();
    scene.attach(cabin, ship, Vec3::X * 10.0).unwrap();
    (scene, ids)
}

#[track_caller]
fn assert_at(scene: &Scene, id: ColliderId, expected: Vec3) {
    let found = scene.get(id).unwrap().pose().translation;
    assert!(found.abs_diff_eq(expected, 1e-5), "{found}");
}

#[test]
fn one_call_moves_all_that_is_attached_and_a_teleport_gives_it_no_velocity() {
    let (mut scene, [ship, cabin, door]) = ship();
    scene.begin_tick(0.5).unwrap();
    scene.move_to(ship, Pose::at(Vec3::Y).turned(Vec3::Y, std::f32::consts::FRAC_PI_2)).unwrap();
    assert_at(&scene, door, vec3(0.0, 3.0, -10.0));
    let velocity = scene.velocity_at(door, vec3(0.0, 3.0, -10.0)).unwrap();
    assert!(velocity.abs_diff_eq(vec3(-20.0, 2.0, -20.0), 1e-4), "{velocity}");

    scene.teleport(ship, Vec3::Z).unwrap();
    assert_at(&scene, cabin, vec3(10.0, 0.0, 1.0));
    assert_eq!(scene.velocity_at(cabin, Vec3::ONE), Some(Vec3::ZERO));
    assert_eq!(scene.velocity_at(cabin, Vec3::NAN), None);
}

#[test]
fn a_child_keeps_its_own_moves_and_its_track_runs_in_its_parent() {
    let (mut scene, [ship, cabin, door]) = ship();
    scene.move_to(cabin, Vec3::X * 7.0).unwrap();
    scene.set_track(door, Track::new([(0.0, Vec3::ZERO), (1.0, Vec3::Z)]).unwrap()).unwrap();
    scene.set_track(ship, Track::new([(0.0, Vec3::ZERO), (1.0, Vec3::Y * 4.0)]).unwrap()).unwrap();
    scene.begin_tick(0.5).unwrap();
    assert_at(&scene, door, vec3(7.0, 2.0, 0.5));
    scene.move_within_parent(cabin, Vec3::ZERO).unwrap();
    assert_at(&scene, door, vec3(0.0, 2.0, 0.5));
}

#[test]
fn a_snapshot_keeps_attachments_and_removing_a_parent_frees_its_children() {
    let (mut scene, [ship, cabin, door]) = ship();
    let snapshot = scene.snapshot();
    scene.detach(cabin).unwrap();
    scene.move_to(ship, Vec3::Y).unwrap();
    assert_at(&scene, cabin, Vec3::X * 10.0);
    scene.restore(&snapshot).unwrap();
    assert_eq!(scene.snapshot(), snapshot);

    scene.remove(cabin).unwrap();
    scene.move_to(ship, Vec3::Y).unwrap();
    assert_eq!(scene.parent(door), None);
    assert_at(&scene, door, vec3(10.0, 2.0, 0.0));
}

#[test]
fn a_loop_a_character_a_deep_chain_and_a_move_out_of_range_change_nothing() {
    let (mut scene, [ship, _, door]) = ship();
    let capsule = Capsule::standing(Vec3::ZERO, Vec3::Y, 1.8, 0.3);
    let character = scene.insert(Collider::character(capsule), Pose::IDENTITY).unwrap();
    let links = [(); 31].map(|()| scene.insert(cube(), Pose::IDENTITY).unwrap());
    links[..30]
        .iter()
        .fold(door, |parent, &link| scene.attach(link, parent, Vec3::ZERO).map(|()| link).unwrap());
    let before = scene.snapshot();
    for (child, parent) in [
        (ship, door),
        (ship, ship),
        (character, ship),
        (ship, character),
        (links[30], links[29]),
        (ship, links[30]),
    ] {
        assert_eq!(
            scene.attach(child, parent, Vec3::ZERO),
            Err(SceneError::CannotAttach { child, parent })
        );
    }
    assert_eq!(scene.attach(links[30], ship, Vec3::NAN), Err(SceneError::InvalidPose));
    assert_eq!(scene.move_to(ship, Vec3::X * 99_995.0), Err(SceneError::OutOfRange));
    assert_eq!(scene.snapshot(), before);
}
