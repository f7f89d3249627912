//! Putting a crowd's colliders where its steps have left it.

use octostep_spatial::internal::{
    CharacterBoxes, CharacterColliders, CharacterHandle, Publication,
};
use octostep_spatial::{Layers, Scene, SceneError};

use super::Member;
use super::batch::{Turn, first_of};

pub fn write_colliders(publications: &[Option<Publication>], mut colliders: CharacterColliders) {
    /// Publications between asking for a collider and writing it.
    const AHEAD: usize = 8;
    for (at, publication) in publications.iter().enumerate() {
        if let Some(Some(later)) = publications.get(at + AHEAD) {
            colliders.prefetch(later);
        }
        if let Some(publication) = publication {
            colliders.write(publication);
        }
    }
}

/// What writing the publications came across.
#[derive(Debug, Default)]
pub struct Written {
    /// By turn.
    pub handles: Vec<Option<CharacterHandle>>,
    /// By the index of each collider.
    is_taken: Vec<bool>,
    /// Whether two members have one collider, as a state and its clone do.
    pub has_shared_collider: bool,
    /// The turns that have no publication.
    pub left_out: Vec<usize>,
}

impl Written {
    pub fn write_boxes(&mut self, publications: &[Option<Publication>], mut boxes: CharacterBoxes) {
        self.is_taken.fill(false);
        self.left_out.clear();
        self.handles.clear();
        self.has_shared_collider = false;
        for (turn, publication) in publications.iter().enumerate() {
            self.handles.push(publication.as_ref().map(Publication::handle));
            let Some(publication) = publication else {
                self.left_out.push(turn);
                continue;
            };
            let index = publication.handle().index();
            if index >= self.is_taken.len() {
                self.is_taken.resize(index + 1, false);
            }
            self.has_shared_collider |= std::mem::replace(&mut self.is_taken[index], true);
            boxes.write(publication);
        }
        boxes.expect_searches(publications.len());
    }

    /// Whether a publication has been written to this collider.
    pub fn has_written(&self, handle: CharacterHandle) -> bool {
        self.is_taken.get(handle.index()) == Some(&true)
    }
}

/// Publishes the members at the `chosen` turns in the order in which they were given, which is what
/// decides their new ids. Returns the first failure.
pub fn publish_one_by_one(
    turns: &mut [Turn],
    chosen: &mut [usize],
    scene: &mut Scene,
) -> Option<(usize, SceneError)> {
    chosen.sort_unstable_by_key(|&turn| turns[turn].as_ref().map(|(index, _)| *index));
    let publish = |&turn: &usize| {
        let (index, Member { settings, state, .. }) = turns[turn].as_mut()?;
        if settings.body.layers == Layers::NONE && state.body.collider.is_none() {
            return None;
        }
        Some((*index, state.body.publish(&settings.body, scene).err()?))
    };
    chosen.iter().map(publish).fold(None, first_of)
}
