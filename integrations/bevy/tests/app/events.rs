//! Messages and observers.

use crate::game::*;

#[derive(Resource, Default)]
struct Log(Vec<(&'static str, Entity)>);

fn gate(game: &mut Game, x: f32) -> Entity {
    game.add((Collider::cuboid(1.0, 4.0, 4.0), Volume::Trigger, at(x, 0.0, 0.0)))
}

#[test]
fn a_trigger_tells_its_own_observers_and_sends_messages() {
    let mut game = Game::on_a_floor();
    let [watched, other] = [3.0, 6.0].map(|x| gate(&mut game, x));
    let walker = game.walker(Vec3::ZERO, Vec3::X);
    game.init_resource::<Log>();
    game.entity_mut(watched)
        .observe(|on: On<Entered>, mut log: ResMut<Log>| log.0.push(("in", on.character)))
        .observe(|on: On<Exited>, mut log: ResMut<Log>| log.0.push(("out", on.character)));
    game.entity_mut(walker).observe(|on: On<CharacterEvent>, mut log: ResMut<Log>| {
        if let CharacterEventKind::Entered(volume) = on.kind {
            log.0.push(("met", volume));
        }
    });
    game.run(128);
    assert_eq!(
        game.resource::<Log>().0,
        [("met", watched), ("in", walker), ("out", walker), ("met", other)]
    );
    let exits =
        Vec::from_iter(game.heard::<Exited>().into_iter().map(|it| (it.volume, it.character)));
    assert_eq!(exits, [(watched, walker), (other, walker)]);
}

#[test]
fn a_pickup_can_despawn_itself_and_its_exit_still_names_it() {
    let mut game = Game::on_a_floor();
    let coin = gate(&mut game, 3.0);
    game.entity_mut(coin)
        .observe(|on: On<Entered>, mut commands: Commands| commands.entity(on.volume).despawn());
    game.walker(Vec3::ZERO, Vec3::X);
    game.run(64);
    assert!(game.get_entity(coin).is_err());
    assert!(matches!(game.heard::<Exited>()[..], [Exited { volume, .. }] if volume == coin));
}

#[test]
fn a_character_that_is_despawned_leaves_its_volumes() {
    let mut game = Game::on_a_floor();
    let (plate, walker) = (gate(&mut game, 0.0), game.walker(Vec3::ZERO, Vec3::ZERO));
    game.run(2);
    game.despawn(walker);
    assert!(
        matches!(game.heard::<Exited>()[..], [Exited { volume, character, .. }] if (volume, character) == (plate, walker))
    );
}

#[test]
fn a_system_after_the_step_reads_that_ticks_events() {
    let mut game = Game::on_a_floor();
    game.walker(Vec3::Y, Vec3::ZERO);
    game.init_resource::<Log>();
    let hear = |mut events: MessageReader<CharacterEvent>,
                states: Query<&CharacterState>,
                mut log: ResMut<Log>| {
        let landed = events
            .read()
            .any(|event| matches!(event.kind, CharacterEventKind::Landed { speed } if speed > 7.0));
        if states.single().unwrap().status() == Status::Grounded && log.0.is_empty() {
            log.0.push((if landed { "heard" } else { "missed" }, Entity::PLACEHOLDER));
        }
    };
    game.0.add_systems(FixedUpdate, hear.after(OctostepSystems::Step));
    game.run(64);
    assert_eq!(game.resource::<Log>().0[0].0, "heard");
}

#[test]
fn a_shove_names_both() {
    let mut game = Game::on_a_floor();
    let [ogre, elf] = [(0.0, Vec3::X, 800.0), (2.0, Vec3::ZERO, 60.0)].map(|(x, wish, mass)| {
        let walker = game.walker(Vec3::X * x, wish);
        game.edit::<CharacterSettings>(walker).body.mass = Some(mass);
        walker
    });
    game.run(40);
    let events = Vec::from_iter(
        game.heard::<CharacterEvent>().into_iter().map(|it| (it.character, it.kind)),
    );
    assert!(events.contains(&(ogre, CharacterEventKind::Shoved(elf))));
    assert!(events.contains(&(elf, CharacterEventKind::ShovedBy(ogre))));
}
