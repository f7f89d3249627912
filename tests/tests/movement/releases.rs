//! Games that each release has saved, in every state that a character can be in.
//!
//! `examples/write_saves.rs` writes the fixtures. Format 1's were written by commit 3959a20.

use serde_json::Value;
use tests::saves::{Game, LATER_TICKS, Save};

/// The same games, as JSON and as postcard.
const FIXTURES: [(&str, &[u8]); 2] = [
    (
        include_str!("../../fixtures/saves-1.json"),
        include_bytes!("../../fixtures/saves-1.postcard"),
    ),
    (
        include_str!("../../fixtures/saves-2.json"),
        include_bytes!("../../fixtures/saves-2.postcard"),
    ),
];

/// Fails unless each value in `stored`, other than a format number, is in the same place in `kept`.
fn assert_is_within(stored: &Value, kept: &Value, path: &str) {
    match (stored, kept) {
        (Value::Object(stored), Value::Object(kept)) => {
            for (name, value) in stored.iter().filter(|(name, _)| *name != "format") {
                let kept = kept.get(name).unwrap_or_else(|| panic!("{path}.{name} is lost"));
                assert_is_within(value, kept, &format!("{path}.{name}"));
            }
        }
        (Value::Array(stored), Value::Array(kept)) if stored.len() == kept.len() => {
            for (index, (stored, kept)) in stored.iter().zip(kept).enumerate() {
                assert_is_within(stored, kept, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(stored, kept, "{path}"),
    }
}

#[test]
fn every_stored_value_is_kept_from_text_and_from_bytes() {
    for (text, bytes) in FIXTURES {
        let saves: Vec<Save> = serde_json::from_str(text).unwrap();
        let (from_bytes, rest) = postcard::take_from_bytes::<Vec<Save>>(bytes).unwrap();
        assert_eq!((&from_bytes, rest), (&saves, &[][..]));

        // By way of text, because a `Value` would hold each `f32` as a longer `f64`.
        let [stored, kept] = [text, &serde_json::to_string(&saves).unwrap()]
            .map(|text| serde_json::from_str(text).unwrap());
        assert_is_within(&stored, &kept, "saves");
    }
}

#[test]
fn each_game_goes_on_as_it_did_in_the_release_that_saved_it() {
    for (text, _) in FIXTURES {
        for save in serde_json::from_str::<Vec<Save>>(text).unwrap() {
            let outcome = Game::load(&save).unwrap().run(LATER_TICKS).unwrap().outcome();
            assert_eq!(outcome.len(), save.later.len());
            for ((feet, status), (old_feet, old_status)) in outcome.iter().zip(&save.later) {
                let is_alike = status == old_status && feet.distance(*old_feet) < 0.005;
                assert!(
                    is_alike,
                    "{}: {status} at {feet}, not {old_status} at {old_feet}",
                    save.name
                );
            }
        }
    }
}

#[test]
fn the_newest_format_is_written_as_its_fixture_has_it() {
    let [.., (_, bytes)] = FIXTURES;
    let saves: Vec<Save> = postcard::from_bytes(bytes).unwrap();
    assert!(postcard::to_allocvec(&saves).unwrap() == bytes, "a change needs a new format number");
}
