//! Marks in names, read as Godot's importer reads its own.

use super::Mark;
use crate::Node;

/// Each comes before any that it starts with.
const GODOT_WORDS: [&str; 8] =
    ["colonly", "col", "convcolonly", "convcol", "rigid", "noimp", "navmesh", "occonly"];
/// Words that are seldom in a name unless they are meant as marks, which "water" and "ladder" often are.
const TELLING_WORDS: [&str; 6] = ["colonly", "convcolonly", "nocol", "noimp", "trigger", "convex"];

pub fn marks_of(node: &Node) -> Vec<Mark> {
    let mut marks = Vec::new();
    for name in names(node) {
        if node.triangles.is_empty() && without_copy_number(&name) == "spawn" {
            marks.push(Mark::Spawn);
        }
        read(&name, &mut marks);
    }
    marks
}

/// Whether a name has a word after a dash that is meant as a mark, but isn't read as one.
pub fn has_a_stray_mark(node: &Node) -> bool {
    let marks = marks_of(node);
    let is_stray = |word: &str| match word.strip_prefix("layer") {
        Some(number) => number.parse::<u64>().is_ok() && Mark::of_word(word).is_none(),
        None => {
            TELLING_WORDS.contains(&word)
                && Mark::of_word(word).is_some_and(|mark| !marks.contains(&mark))
        }
    };
    names(node).any(|name| {
        let after_dashes = name.split('-').skip(1);
        let mut words = after_dashes.filter_map(|part| part.split(['_', ' ', '.']).next());
        words.any(is_stray)
    })
}

fn names(node: &Node) -> impl Iterator<Item = String> {
    let all = std::iter::once(&node.name).chain(&node.aliases);
    all.filter(|_| node.kind.is_none()).map(|name| name.to_lowercase())
}

fn read(mut name: &str, marks: &mut Vec<Mark>) {
    while let Some((before, mark)) = last_suffix(name) {
        marks.push(mark);
        name = before;
    }
    for part in name.split('$').skip(1) {
        let word = GODOT_WORDS.iter().find(|&word| part.starts_with(word));
        marks.extend(word.and_then(|word| Mark::of_word(word)));
    }
}

/// The mark that ends a name, and all that is before it.
fn last_suffix(name: &str) -> Option<(&str, Mark)> {
    let stem = without_copy_number(name);
    let (before, word) = stem.rsplit_once(['-', '$', '_'])?;
    // Others' levels are full of names like "pool_water", so our own words need a dash.
    if stem[before.len()..].starts_with('_') && !GODOT_WORDS.contains(&word) {
        return None;
    }
    let digits = name[stem.len()..].bytes().take_while(u8::is_ascii_digit).count();
    let with_its_number = &name[before.len() + 1..stem.len() + digits];
    Some((before, Mark::of_word(word).or_else(|| Mark::of_word(with_its_number))?))
}

/// Editors number copies as "Wall.001", "Wall_001", "Wall2", "Wall 2" or "Wall (2)".
fn without_copy_number(name: &str) -> &str {
    name.trim_end_matches(|letter: char| {
        letter.is_ascii_digit() || letter.is_whitespace() || "._()".contains(letter)
    })
}
