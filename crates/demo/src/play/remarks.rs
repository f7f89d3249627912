//! What is wrong with the level that was last opened, and the offers to put it right.

use crate::advice::{Advice, advice};
use crate::files::{printable, warn};
use crate::loading::Loading;
use crate::source::Source;
use crate::stage::Stage;

/// It needn't be the level in play: one with no place to stand is never entered.
pub struct Remarks {
    pub source: Source,
    pub loading: Loading,
    pub warnings: Vec<String>,
    pub advice: Vec<Advice>,
}

impl Remarks {
    /// `None` if there is nothing to say. The terminal gets them too.
    pub fn on(stage: &Stage) -> Option<Self> {
        // The course is known to be right, and measuring it would hold up the first frame.
        if stage.source.is_built_in() {
            return None;
        }
        let warnings =
            Vec::from_iter(stage.warnings().inspect(|it| warn(it)).map(|it| printable(&it)));
        let advice = advice(stage);
        advice.iter().for_each(warn);
        let has_any = !(warnings.is_empty() && advice.is_empty());
        has_any.then(|| Self {
            source: stage.source.clone(),
            loading: stage.loading,
            warnings,
            advice,
        })
    }

    /// The level, with all of the advice taken.
    pub fn remedied(&self) -> Option<(Source, Loading)> {
        let loading =
            self.advice.iter().fold(self.loading, |so_far, it| it.remedy.applied_to(so_far));
        (!self.advice.is_empty()).then(|| (self.source.clone(), loading))
    }
}
