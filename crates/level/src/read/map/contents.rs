//! What a brush is filled with, by its textures' names and by Quake II's flags.

use quake_map::Surface;

use crate::Visibility;

/// Quake II's content flags.
const SOLID_OR_WINDOW: i32 = 0x3;
const LIQUID: i32 = 0x38;
const MIST: i32 = 0x40;
const AREA_PORTAL: i32 = 0x8000;
const PLAYER_CLIP: i32 = 0x1_0000;
const MONSTER_CLIP: i32 = 0x2_0000;
const ORIGIN: i32 = 0x100_0000;
const LADDER: i32 = 0x2000_0000;
/// Quake II's surface flag for a hint to the compiler.
const HINT: i32 = 0x100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contents {
    Solid,
    /// Solid, but not drawn.
    Clip,
    Liquid,
    Trigger,
    /// Drawn, but not solid.
    Mist,
    /// The space around a brush that can be climbed.
    Ladder,
    /// It marks its entity's pivot.
    Origin,
    /// It is for the compiler or for monsters, and players neither see it nor touch it.
    Nothing,
}

impl Contents {
    pub fn of(brush: &[Surface]) -> Self {
        let flags = content_flags(brush);
        let textures =
            Vec::from_iter(brush.iter().map(|side| base_name(&side.texture.to_string_lossy())));
        let all_are =
            |names: &[&str]| textures.iter().all(|texture| names.contains(&texture.as_str()));
        let is_a_hint = textures.iter().any(|texture| texture.starts_with("hint"))
            || brush.iter().any(|side| side.q2ext.surface_flags & HINT != 0);
        let is_liquid = |texture: &String| texture.starts_with(['*', '!', '#']);
        let is_all_liquid = textures.iter().any(is_liquid)
            && textures.iter().all(|texture| is_liquid(texture) || is_hidden(texture));
        let blocks_players = flags & (SOLID_OR_WINDOW | PLAYER_CLIP) != 0;
        if flags & ORIGIN != 0 || all_are(&["origin"]) {
            Self::Origin
        } else if is_a_hint
            || flags & (AREA_PORTAL | MONSTER_CLIP) != 0 && !blocks_players
            || all_are(&["monsterclip", "weapclip", "areaportal"])
        {
            Self::Nothing
        } else if flags & LIQUID != 0 || is_all_liquid {
            Self::Liquid
        } else if flags & MIST != 0 && !blocks_players {
            Self::Mist
        } else if all_are(&["trigger", "aaatrigger"]) {
            Self::Trigger
        } else if flags & PLAYER_CLIP != 0 || textures.iter().all(|texture| is_hidden(texture)) {
            Self::Clip
        } else {
            Self::Solid
        }
    }
}

pub fn is_a_ladder(brush: &[Surface]) -> bool {
    content_flags(brush) & LADDER != 0
}

pub fn visibility_of(texture: &str) -> Visibility {
    if is_hidden(&base_name(texture)) { Visibility::Hidden } else { Visibility::Shown }
}

fn content_flags(brush: &[Surface]) -> i32 {
    brush.iter().fold(0, |flags, side| flags | side.q2ext.content_flags)
}

/// Without its folder, as in "e1u1/clip", and in lower case.
fn base_name(texture: &str) -> String {
    texture.rsplit(['/', '\\']).next().unwrap_or(texture).to_lowercase()
}

/// A sky is a wall that shows the sky in its place.
fn is_hidden(name: &str) -> bool {
    let tools = [
        "clip",
        "playerclip",
        "monsterclip",
        "weapclip",
        "skip",
        "*waterskip",
        "*slimeskip",
        "*lavaskip",
        "hint",
        "hintskip",
        "trigger",
        "aaatrigger",
        "origin",
        "areaportal",
        "nodraw",
        "caulk",
        "null",
    ];
    let is_sky = name
        .strip_prefix("sky")
        .is_some_and(|rest| !rest.starts_with(char::is_alphabetic) || rest.starts_with("box"));
    is_sky || tools.contains(&name)
}
