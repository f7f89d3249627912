//! From marks to classes: a node starts as its parent is, and its own marks change that.

use super::Mark;
use super::empties::{self, Empty};
use crate::{Class, Form, Kind, Level, Node, Visibility};

impl Level {
    /// The class of each node, by its marks.
    #[must_use]
    pub fn classes(&self) -> Vec<Class> {
        let marks = Vec::from_iter(self.nodes.iter().map(super::of));
        let empties = empties::interpret(self, &marks);
        let mut legacies: Vec<Traits> = Vec::with_capacity(self.nodes.len());
        let mut classes = Vec::with_capacity(self.nodes.len());
        for (index, node) in self.nodes.iter().enumerate() {
            let parent = self.parent_of(index);
            let mut traits = parent.map(|parent| legacies[parent]).unwrap_or_default();
            let is_on_a_mesh = parent.is_some_and(|it| !self.nodes[it].triangles.is_empty());
            // A lamp in a pool isn't a second pool.
            if traits.kind.is_volume() && node.triangles.is_empty() && is_on_a_mesh {
                traits.kind = Kind::Decoration;
            }
            traits.take_on(node, &marks[index]);
            classes.push(traits.class(empties[index]));
            legacies.push(traits.passed_on(empties[index]));
        }
        classes
    }
}

/// What a node inherits. It is more than a class, because motion and hiding pass through nodes that
/// don't show them: the proxy of a `-nocol` door moves as the door is marked to.
#[derive(Clone, Copy, Default)]
struct Traits {
    /// Any solid is [`Kind::Static`] here.
    kind: Kind,
    is_dynamic: bool,
    /// As the marks have it.
    visibility: Visibility,
    /// As the format has it, which no mark overrules.
    is_hidden: bool,
    layer: u8,
    form: Form,
}

impl Traits {
    fn take_on(&mut self, node: &Node, marks: &[Mark]) {
        if let Some(kind) = node.kind {
            self.is_dynamic |= kind == Kind::Dynamic;
            self.kind = if kind == Kind::Dynamic { Kind::Static } else { kind };
        }
        self.is_dynamic |= !node.keyframes.is_empty();
        self.is_hidden |= node.visibility == Visibility::Hidden;
        if !node.brushes.is_empty() {
            self.form = Form::Convex;
        }
        // These two undo what was inherited, but not the node's other marks, so they go first.
        if self.kind == Kind::Decoration && marks.contains(&Mark::Convex) {
            self.kind = Kind::Static;
        } else if self.kind != Kind::Decoration && marks.contains(&Mark::NoCol) {
            self.visibility = Visibility::Shown;
        }
        marks.iter().for_each(|&mark| self.apply(mark));
    }

    fn apply(&mut self, mark: Mark) {
        use Visibility::{Hidden, Shown};
        match mark {
            Mark::Static => self.is_dynamic = false,
            Mark::Dynamic => self.is_dynamic = true,
            Mark::Col | Mark::ConvCol => self.kind = Kind::Static,
            Mark::ColOnly | Mark::ConvColOnly => {
                (self.kind, self.visibility) = (Kind::Static, Hidden)
            }
            Mark::Convex => self.form = Form::Convex,
            Mark::NotConvex => self.form = Form::Mesh,
            Mark::NoCol => self.kind = Kind::Decoration,
            Mark::Omitted => (self.kind, self.visibility) = (Kind::Decoration, Hidden),
            Mark::Volume(Kind::Trigger) => (self.kind, self.visibility) = (Kind::Trigger, Hidden),
            Mark::Volume(kind) => (self.kind, self.visibility) = (kind, Shown),
            Mark::Spawn => (self.kind, self.visibility) = (Kind::Spawn, Hidden),
            Mark::Layer(layer) => self.layer = layer,
        }
    }

    fn class(self, empty: Empty) -> Class {
        let moves = self.kind == Kind::Static && self.is_dynamic;
        Class {
            kind: if moves { Kind::Dynamic } else { self.kind },
            visibility: if self.is_hidden { Visibility::Hidden } else { self.visibility },
            layer: self.layer,
            form: if empty == Empty::Box { Form::Box } else { self.form },
        }
    }

    /// What the node's children start from. Those of a box are its contents, such as a pickup's coin.
    fn passed_on(self, empty: Empty) -> Self {
        match (self.kind, empty) {
            (Kind::Spawn, _) => Self { kind: Kind::Decoration, ..self },
            (_, Empty::Box) => {
                Self { kind: Kind::Decoration, visibility: Visibility::Shown, ..self }
            }
            _ => self,
        }
    }
}
