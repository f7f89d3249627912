//! What an inspector or a saved scene sees.

use bevy_octostep::controller::{Mantle, SlopeSpeed, Surface, WallJump};
use bevy_octostep::spatial::ColliderId;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{FromReflect, GetPath};
use serde::de::DeserializeSeed;

use crate::game::*;

fn unusual() -> CharacterSettings {
    let mut settings = CharacterSettings(Settings::walking());
    (settings.motor.mantle, settings.motor.wall_jump) =
        (Some(Mantle::default()), Some(WallJump::default()));
    settings.motor.slope_speed = SlopeSpeed::AlongSurface;
    (settings.body.ignored_colliders, settings.body.blocked_by) = (vec![ColliderId(4)], Layers(5));
    settings.surfaces.push(Surface::tag(1).with_grip(0.1));
    settings
}

#[test]
fn every_setting_has_a_path() {
    fn check(settings: &CharacterSettings, path: &str, value: &serde_json::Value) {
        let path = if path.ends_with(".mantle") || path.ends_with(".wall_jump") {
            &format!("{path}.0")
        } else {
            path
        };
        assert!(settings.reflect_path(path).is_ok(), "{path} isn't reflected");
        for (name, value) in
            value.as_object().into_iter().flatten().filter(|(name, _)| *name != "format")
        {
            check(settings, &format!("{path}.{name}"), value);
        }
    }
    let mut settings = unusual();
    check(&settings, ".0", &serde_json::to_value(&settings.0).unwrap());
    *settings.path_mut::<f32>(".0.body.step_height").unwrap() = 0.7;
    assert_eq!(settings.body.step_height, 0.7);
}

#[test]
fn components_come_back_whole_from_a_saved_scene() {
    fn check<T: FromReflect + PartialEq + std::fmt::Debug>(game: &Game, component: &T) {
        let types = game.resource::<AppTypeRegistry>().read();
        let text = serde_json::to_string(&ReflectSerializer::new(component, &types)).unwrap();
        let read = ReflectDeserializer::new(&types)
            .deserialize(&mut serde_json::Deserializer::from_str(&text));
        assert_eq!(T::from_reflect(&*read.unwrap()).as_ref(), Some(component));
        assert_eq!(T::from_reflect(component.as_partial_reflect()).as_ref(), Some(component));
    }
    let mut game = Game::on_a_floor();
    let walker = game.walker(Vec3::ZERO, Vec3::X);
    game.edit::<Look>(walker).turn(0.5, 0.25);
    game.run(5);
    check(&game, &unusual());
    check(&game, game.read::<CharacterState>(walker));
    check(&game, game.read::<Look>(walker));
    check(&game, &CollisionLayers(Layers(6)));
}
