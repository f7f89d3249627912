//! Debug lines.

use bevy_gizmos::config::GizmoConfigStore;
use bevy_gizmos::{GizmoAsset, GizmoPlugin};

use crate::game::*;

#[test]
fn a_capsule_and_a_volume_are_drawn_where_they_are_until_switched_off() {
    let mut game = Game::with(|app| _ = app.add_plugins((GizmoPlugin, OctostepGizmosPlugin)));
    game.add((Collider::cuboid(2.0, 2.0, 2.0), Volume::Trigger, at(50.0, 0.0, 0.0)));
    game.walker(Vec3::NEG_X * 50.0, Vec3::ZERO);
    let sides = |game: &mut Game| {
        game.run(3);
        let drawn = game.resource::<Assets<GizmoAsset>>().iter();
        let ends = Vec::from_iter(
            drawn.flat_map(|(_, lines)| lines.buffer().list_positions.iter().map(|end| end.x)),
        );
        [50.0, -50.0_f32].map(|x| ends.iter().any(|end| (end - x).abs() < 1.5))
    };
    assert_eq!(sides(&mut game), [true, true]);
    game.resource_mut::<GizmoConfigStore>().config_mut::<OctostepGizmos>().1.volumes = false;
    assert_eq!(sides(&mut game), [false, true]);
}
