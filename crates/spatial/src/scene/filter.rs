use std::fmt;

use crate::{ColliderId, Layers, Placed, Pose, SceneSnapshot, Tag, Target};

/// What a query may hit. Each method narrows it further.
///
/// ```
/// use octostep_spatial::{ColliderId, Filter, Layers, Tag};
///
/// const GRATE: Tag = 7;
/// let bullets = Filter::ALL.without_tags(&[GRATE]);
/// let my_bullets = bullets.without(&[ColliderId(1)]);
/// let my_paint = my_bullets.on_layers(!Layers::CHARACTERS);
/// ```
#[derive(Clone)]
pub struct Filter<'a> {
    layers: Layers,
    /// The first few are kept here, so that making a filter seldom allocates.
    rules: [Option<Rule<'a>>; 4],
    more_rules: Vec<Rule<'a>>,
    pub(super) only: Option<(ColliderId, Pose)>,
    pub(super) past: Option<&'a SceneSnapshot>,
}

#[derive(Clone, Copy)]
enum Rule<'a> {
    WithoutTags(&'a [Tag]),
    Without(&'a [ColliderId]),
    Matching(&'a (dyn Fn(&Target) -> bool + Sync)),
}

impl<'a> Filter<'a> {
    /// Everything that is switched on.
    pub const ALL: Self = Self {
        layers: Layers::ALL,
        rules: [None; 4],
        more_rules: Vec::new(),
        only: None,
        past: None,
    };

    /// Of these, only colliders on one of `layers`.
    #[inline]
    #[must_use]
    pub fn on_layers(&self, layers: Layers) -> Self {
        Self { layers: self.layers & layers, ..self.clone() }
    }

    /// Of these, no surface with one of `tags`.
    #[inline]
    #[must_use]
    pub fn without_tags(&self, tags: &'a [Tag]) -> Self {
        if tags.is_empty() { self.clone() } else { self.and(Rule::WithoutTags(tags)) }
    }

    /// Of these, none of `colliders`.
    #[inline]
    #[must_use]
    pub fn without(&self, colliders: &'a [ColliderId]) -> Self {
        if colliders.is_empty() { self.clone() } else { self.and(Rule::Without(colliders)) }
    }

    /// Of these, only surfaces that `predicate` accepts. It may be asked more than once, in any order.
    #[must_use]
    pub fn matching(&self, predicate: &'a (dyn Fn(&Target) -> bool + Sync)) -> Self {
        self.and(Rule::Matching(predicate))
    }

    /// Of these, only `collider`, as if it were at `pose`. Its shape is today's, unless [`Self::as_of`]
    /// says otherwise.
    #[must_use]
    pub fn only_at(&self, collider: ColliderId, pose: Pose) -> Self {
        let is_left = self.only.is_none_or(|(only, _)| only == collider);
        let layers = if is_left { self.layers } else { Layers::NONE };
        Self { layers, only: Some((collider, pose)), ..self.clone() }
    }

    /// These, as they were in an earlier `snapshot` of the scene: what a shooter saw, say.
    ///
    /// Characters have the size that they had, even those that have left. Colliders that were added
    /// since aren't hit. The query tries each collider in turn, so it takes longer.
    #[must_use]
    pub fn as_of(&self, snapshot: &'a SceneSnapshot) -> Self {
        Self { past: Some(snapshot), ..self.clone() }
    }

    #[inline]
    fn and(&self, rule: Rule<'a>) -> Self {
        let mut narrowed = self.clone();
        match narrowed.rules.iter_mut().find(|slot| slot.is_none()) {
            Some(slot) => *slot = Some(rule),
            None => narrowed.more_rules.push(rule),
        }
        narrowed
    }

    #[inline]
    fn all_rules(&self, holds: impl Fn(&Rule) -> bool) -> bool {
        self.rules[0].is_none() || self.rules.iter().flatten().chain(&self.more_rules).all(holds)
    }

    /// Whether it puts colliders somewhere other than where they are now.
    #[inline]
    pub(super) fn has_other_poses(&self) -> bool {
        self.only.is_some() || self.past.is_some()
    }

    /// Whether any of the collider may be hit.
    #[inline]
    pub(super) fn admits_collider(&self, placed: &Placed) -> bool {
        placed.is_enabled()
            && placed.collider().layers.intersects(self.layers)
            && self.all_rules(|rule| match rule {
                Rule::Without(colliders) => !colliders.contains(&placed.id()),
                Rule::WithoutTags(_) | Rule::Matching(_) => true,
            })
    }

    /// Whether this surface, of a collider that it admits, may be hit.
    #[inline]
    pub(super) fn admits_surface(&self, target: &Target) -> bool {
        self.all_rules(|rule| match rule {
            Rule::WithoutTags(tags) => !tags.contains(&target.tag),
            Rule::Matching(predicate) => predicate(target),
            Rule::Without(_) => true,
        })
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Filter").field("layers", &self.layers).finish_non_exhaustive()
    }
}
