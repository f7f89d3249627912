use glam::{Vec3, vec3};
use octostep_controller::hecs::World;
use octostep_controller::{
    Button, Event, Eye, Input, Mover, Settings, State, StepError, View, ecs,
};
use octostep_spatial::{
    Aabb, Collider, ColliderId, Filter, Pose, Ray, Scene, SceneError, VolumeKind,
};

fn deck() -> Collider {
    Collider::solid(Aabb::new(Vec3::splat(-5.0), vec3(5.0, 0.0, 5.0)))
}

#[test]
fn colliders_follow_their_entities_and_hits_lead_back() {
    let mut world = World::new();
    let mut scene = Scene::new();
    let mut links = ecs::Links::default();
    let platform = world.spawn((deck(), Pose::IDENTITY, ColliderId(7)));
    let player = world.spawn(ecs::character(Settings::default(), State::at(Vec3::ZERO)));
    let from_above = |scene: &Scene, links: &ecs::Links, x: f32| {
        let hit = scene.cast_ray(Ray::new(vec3(x, 9.0, 0.0), Vec3::NEG_Y), &Filter::ALL)?;
        links.entity(hit.target.collider)
    };
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    *world.get::<&mut Pose>(platform).unwrap() = Pose::at(Vec3::X * 2.0).turned(Vec3::Y, 0.5);
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    assert!((world.get::<&View>(player).unwrap().yaw - 0.5).abs() < 1e-6);
    assert_eq!([2.0, 6.0].map(|x| from_above(&scene, &links, x)), [Some(player), Some(platform)]);

    scene.teleport(ColliderId(7), Vec3::X).unwrap();
    world.despawn(player).unwrap();
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    assert_eq!(*world.get::<&Pose>(platform).unwrap(), Pose::at(Vec3::X));
    assert_eq!(from_above(&scene, &links, 2.0), Some(platform));

    world.remove_one::<Collider>(platform).unwrap();
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    assert!(scene.is_empty());
}

#[test]
fn one_bad_character_does_not_stop_the_others_and_a_press_counts_once() {
    let mut world = World::new();
    let mut scene = Scene::new();
    let mut links = ecs::Links::default();
    world.spawn((deck(), Pose::IDENTITY));
    let [bad, good] = [0.0, 2.0]
        .map(|x| world.spawn(ecs::character(Settings::default(), State::at(Vec3::X * x))));
    *world.get::<&mut Input>(bad).unwrap() = Input::toward(Vec3::NAN);
    world.get::<&mut Input>(good).unwrap().jump = Button::Pressed;
    let mut jumps = 0;
    for _ in 0..30 {
        let result = ecs::tick(&mut world, &mut scene, &mut links, 0.1);
        assert_eq!(result, Err(ecs::SystemError::Step(bad, StepError::InvalidInput)));
        jumps += usize::from(
            world.get::<&Mover>(good).unwrap().report().events.contains(&Event::Jumped),
        );
    }
    assert_eq!(jumps, 1);
}

#[test]
fn an_entity_that_is_both_a_character_and_a_collider_can_stop_being_either() {
    let mut world = World::new();
    let mut scene = Scene::new();
    let mut links = ecs::Links::default();
    let both = world.spawn(ecs::character(Settings::default(), State::at(Vec3::Y * 9.0)));
    world.insert(both, (deck(), Pose::IDENTITY)).unwrap();
    let mut colliders_after_a_tick = |world: &mut World| {
        ecs::tick(world, &mut scene, &mut links, 0.01).unwrap();
        scene.len()
    };
    assert_eq!(colliders_after_a_tick(&mut world), 2);
    world.remove_one::<State>(both).unwrap();
    assert_eq!(colliders_after_a_tick(&mut world), 1);
    world.remove_one::<Pose>(both).unwrap();
    assert_eq!(colliders_after_a_tick(&mut world), 0);
}

#[test]
fn a_new_character_has_an_eye_before_its_first_tick() {
    let mut world = World::new();
    let player = world.spawn(ecs::character(Settings::default(), State::at(Vec3::X * 7.0)));
    let eye = world.get::<&Eye>(player).unwrap().position(0.5);
    assert!(eye.abs_diff_eq(vec3(7.0, 1.65, 0.0), 1e-6), "{eye}");
}

/// A scene whose automatic ids start where any other's do.
fn level_with_floors_at(heights: [f32; 3]) -> Scene {
    let mut scene = Scene::new();
    for height in heights {
        scene.insert(deck(), Vec3::Y * height).unwrap();
    }
    scene
}

#[test]
fn a_change_of_level_takes_along_what_is_kept_and_touches_nothing_else() {
    for keeps_its_links in [true, false] {
        let (mut world, mut scene, mut links) = (World::new(), Scene::new(), ecs::Links::default());
        let [kept, dropped] = [0.0, 20.0].map(|x| world.spawn((deck(), Pose::at(Vec3::X * x))));
        let player = world.spawn(ecs::character(Settings::default(), State::at(Vec3::ZERO)));
        ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();

        world.despawn(dropped).unwrap();
        scene = level_with_floors_at([-10.0, -20.0, -30.0]);
        let level: Vec<_> = scene.iter().map(|placed| (placed.id(), placed.pose())).collect();
        if !keeps_its_links {
            links = ecs::Links::default();
        }
        world.get::<&mut Pose>(kept).unwrap().translation.x = 1.0;
        ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();

        assert_eq!(scene.len(), 5);
        assert!(level.iter().all(|&(id, pose)| scene.get(id).unwrap().pose() == pose));
        let body = &world.get::<&State>(player).unwrap().body;
        assert_eq!(links.entity(body.ground().unwrap().target.collider), Some(kept));
        assert_eq!(links.entity(body.collider.unwrap()), Some(player));
    }
}

#[test]
fn a_move_between_two_ticks_pushes_in_the_second() {
    let (mut world, mut links) = (World::new(), ecs::Links::default());
    let mut scene = level_with_floors_at([0.0; 3]);
    let sheet = Collider::solid(Aabb::new(vec3(0.0, 0.0, -3.0), vec3(0.01, 3.0, 3.0)));
    let pusher = scene.insert(sheet, Vec3::NEG_X).unwrap();
    let player = world.spawn(ecs::character(Settings::default(), State::at(Vec3::ZERO)));
    for x in [-1.0, 1.0, 3.0] {
        scene.move_to(pusher, Vec3::X * x).unwrap();
        ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    }
    assert!(world.get::<&State>(player).unwrap().position().x > 3.3);
}

#[test]
fn two_characters_never_share_a_collider() {
    let (mut world, mut links) = (World::new(), ecs::Links::default());
    let mut scene = level_with_floors_at([0.0; 3]);
    let mut spawn = |world: &mut World, state: State, id: Option<ColliderId>| {
        let entity = world.spawn(ecs::character(Settings::default(), state));
        if let Some(id) = id {
            world.insert_one(entity, id).unwrap();
        }
        ecs::tick(world, &mut scene, &mut links, 0.1)
            .map(|()| State::clone(&world.get::<&State>(entity).unwrap()))
    };
    let first = spawn(&mut world, State::at(Vec3::ZERO), None).unwrap();
    let twin = spawn(&mut world, first.clone(), None).unwrap();
    assert_ne!(twin.body.collider, first.body.collider);

    let named = spawn(&mut world, State::at(Vec3::X), Some(ColliderId(7))).unwrap();
    assert_eq!(named.body.collider, Some(ColliderId(7)));
    let refusal = spawn(&mut world, named, None).unwrap_err();
    assert!(matches!(refusal, ecs::SystemError::Collider(_, SceneError::IdInUse(ColliderId(7)))));
}

#[test]
fn leaving_a_trigger_that_was_despawned_leads_back_to_it() {
    let (mut world, mut scene, mut links) = (World::new(), Scene::new(), ecs::Links::default());
    let region = Aabb::new(Vec3::splat(-9.0), Vec3::splat(9.0));
    let trigger = world.spawn((Collider::volume(VolumeKind::Trigger, region), Pose::IDENTITY));
    let player = world.spawn(ecs::character(Settings::default(), State::at(Vec3::ZERO)));
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    world.despawn(trigger).unwrap();
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    let [Event::Exited(id)] = world.get::<&Mover>(player).unwrap().report().events[..] else {
        panic!("no exit")
    };
    assert_eq!(links.entity(id), Some(trigger));
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    assert_eq!(links.entity(id), None);
}

#[test]
fn an_entity_that_has_long_been_still_can_be_teleported_moved_or_swapped_for_another() {
    let (mut world, mut scene, mut links) = (World::new(), Scene::new(), ecs::Links::default());
    let [first, second, third] =
        [1, 2, 3].map(|id| world.spawn((deck(), Pose::IDENTITY, ColliderId(id))));
    let mut rest = |world: &mut World, scene: &mut Scene| {
        (0..3).for_each(|_| ecs::tick(world, scene, &mut links, 0.1).unwrap());
    };
    rest(&mut world, &mut scene);
    scene.teleport(ColliderId(1), Vec3::X).unwrap();
    rest(&mut world, &mut scene);
    assert_eq!(*world.get::<&Pose>(first).unwrap(), Pose::at(Vec3::X));

    world.get::<&mut Pose>(second).unwrap().translation.y = 2.0;
    rest(&mut world, &mut scene);
    assert_eq!(scene.get(ColliderId(2)).unwrap().pose(), Pose::at(Vec3::Y * 2.0));
    scene.move_to(ColliderId(2), Vec3::Z).unwrap();
    rest(&mut world, &mut scene);
    assert_eq!(*world.get::<&Pose>(second).unwrap(), Pose::at(Vec3::Z));

    world.despawn(third).unwrap();
    let fourth = world.spawn((deck(), Pose::IDENTITY, ColliderId(4)));
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    assert!(scene.get(ColliderId(3)).is_none() && scene.get(ColliderId(4)).is_some());
    world.despawn(fourth).unwrap();
    ecs::tick(&mut world, &mut scene, &mut links, 0.1).unwrap();
    assert_eq!(scene.len(), 2);
}

#[test]
fn of_many_overlapping_triggers_only_those_that_change_are_reported() {
    let (mut scene, mut mover, mut state) = (Scene::new(), Mover::new(), State::at(Vec3::ZERO));
    let trigger = Collider::volume(VolumeKind::Trigger, Aabb::from_center(Vec3::ZERO, Vec3::ONE));
    let add = |scene: &mut Scene, id| scene.insert_as(ColliderId(id), trigger.clone(), Vec3::ZERO);
    (0..200).rev().for_each(|id| add(&mut scene, 2 * id).unwrap());
    let mut step = |state: &mut State, scene: &Scene| {
        mover
            .step(&Settings::default(), state, &Input::default(), scene, 0.01)
            .unwrap()
            .events
            .clone()
    };
    assert_eq!(step(&mut state, &scene).len(), 200);

    state.body.volumes.reverse();
    add(&mut scene, 7).unwrap();
    scene.remove(ColliderId(300)).unwrap();
    scene.teleport(ColliderId(20), Vec3::X * 50.0).unwrap();
    let [near, gone, new] = [20, 300, 7].map(ColliderId);
    assert_eq!(
        step(&mut state, &scene),
        [Event::Exited(near), Event::Exited(gone), Event::Entered(new)]
    );
    assert!(state.body.volumes.len() == 199 && state.body.volumes.is_sorted());
}
