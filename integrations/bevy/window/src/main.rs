//! A player in a glTF level. Click to look around, walk with WASD, and press G for the debug lines.

use std::path::PathBuf;

use bevy::asset::{AssetLoadFailedEvent, UnapprovedPathMode};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_octostep::prelude::*;
use clap::Parser;

/// Walks a glTF level in Bevy.
#[derive(Parser, Resource)]
struct Args {
    /// A .gltf or .glb file
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../crates/level/assets/sample.gltf"), hide_default_value = true)]
    level: PathBuf,
    /// Metres for each of the file's units
    #[arg(long, default_value_t = 1.0)]
    scale: f32,
}

/// The level's file, which has its animations too.
#[derive(Resource)]
struct LevelFile(Handle<Gltf>);

fn main() -> AppExit {
    // A game keeps its levels under `assets`, and needn't allow this.
    let anywhere = AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() };
    App::new()
        .insert_resource(Args::parse())
        .add_plugins((DefaultPlugins.set(anywhere), OctostepPlugin, OctostepGizmosPlugin))
        .add_systems(Startup, (spawn, toggle_gizmos))
        .add_systems(Update, toggle_gizmos.run_if(input_just_pressed(KeyCode::KeyG)))
        .add_systems(Update, give_up.run_if(on_message::<AssetLoadFailedEvent<Gltf>>))
        .add_systems(FixedUpdate, respawn_the_fallen.after(OctostepSystems::Step))
        .add_observer(play_animations)
        .add_observer(|on: On<Entered>, names: Query<NameOrEntity>| {
            names.get(on.volume).inspect(|name| info!("entered {name}")).ok();
        })
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>, args: Res<Args>) -> Result {
    let path = std::path::absolute(&args.level)?;
    let level = WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(path.clone())));
    commands.spawn((level, ColliderHierarchy, Transform::from_scale(Vec3::splat(args.scale))));
    let wide = Projection::from(PerspectiveProjection { fov: 1.2, ..default() });
    // The default tone mapping needs tables that this build leaves out.
    let camera = (Camera3d::default(), wide, Tonemapping::Reinhard, FirstPersonCamera::default());
    commands.spawn((Player::default(), AtStart, children![camera]));

    commands.spawn((
        DirectionalLight { illuminance: 3000.0, ..default() },
        Transform::default().looking_to(vec3(-1.0, -3.0, -2.0), Vec3::Y),
    ));
    commands.insert_resource(LevelFile(assets.load(path)));
    Ok(())
}

/// An animated node is a moving platform, with nothing more to do than to play it.
fn play_animations(
    _: On<WorldInstanceReady>,
    (file, files): (Res<LevelFile>, Res<Assets<Gltf>>),
    mut players: Query<(Entity, &mut AnimationPlayer)>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut commands: Commands,
) {
    let Some(file) = files.get(&file.0) else { return };
    let (graph, clips) = AnimationGraph::from_clips(file.animations.iter().cloned());
    let graph = AnimationGraphHandle(graphs.add(graph));
    for (entity, mut player) in &mut players {
        clips.iter().for_each(|&clip| _ = player.play(clip).repeat());
        commands.entity(entity).insert(graph.clone());
    }
}

fn respawn_the_fallen(
    players: Query<(Entity, &CharacterState), Without<AtStart>>,
    mut commands: Commands,
) {
    /// Metres.
    const ABYSS: f32 = -300.0;
    for (player, _) in players.iter().filter(|(_, state)| state.position().y < ABYSS) {
        commands.entity(player).insert(AtStart);
    }
}

/// Bevy has logged why the level didn't load.
fn give_up(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::error());
}

fn toggle_gizmos(mut configs: ResMut<GizmoConfigStore>) {
    configs.config_mut::<OctostepGizmos>().0.enabled ^= true;
}
