//! Which node each face belongs to, by the `o` and `g` statements before it.

use crate::marks::{self, Mark};
use crate::read::budget::Budget;
use crate::read::context::Result;
use crate::{Limits, Node, Warning};

/// A node is made at its first face, so a name with no faces makes none.
pub struct Objects {
    nodes: Vec<Node>,
    budget: Budget,
    object: Option<Heading>,
    group: Option<Heading>,
    /// How many vertices there were at the last face.
    vertices: usize,
    /// Whether the group's name has been given again since then.
    is_reopened: bool,
    warnings: Vec<Warning>,
}

/// What an `o` or a `g` statement has opened.
struct Heading {
    node: Node,
    marks: Vec<Mark>,
    /// Its place among the nodes, once it has a face.
    index: Option<usize>,
}

impl Heading {
    fn new(name: &str, aliases: Vec<String>) -> Self {
        let node =
            Node { aliases, ..Node::new(if name.is_empty() { "unnamed_object" } else { name }) };
        Self { marks: marks::of(&node), node, index: None }
    }
}

impl Objects {
    pub fn new(limits: &Limits) -> Self {
        let budget = Budget::new("nodes", limits.nodes);
        Self {
            nodes: Vec::new(),
            budget,
            object: None,
            group: None,
            vertices: 0,
            is_reopened: false,
            warnings: Vec::new(),
        }
    }

    /// Each is a node of its own, even with the name of the last: that is how instances are exported.
    pub fn begin_object(&mut self, name: &str) {
        self.close_object();
        (self.object, self.group) =
            ((!name.is_empty()).then(|| Heading::new(name, Vec::new())), None);
    }

    /// `names` may be several, or one with spaces in it, so both the whole and each word count.
    pub fn begin_group(&mut self, names: &str) {
        let words = names.split_whitespace().filter(|&word| word != names);
        let group = Heading::new(names, words.map(String::from).collect());
        self.is_reopened =
            self.group.as_ref().is_some_and(|open| open.node.name == group.node.name);
        if !self.is_reopened {
            // Within an object, groups are its materials or its parts. Only a marked one is set apart.
            let is_marked_apart =
                |object: &Heading| !group.marks.is_empty() && group.marks != object.marks;
            let is_apart = self.object.as_ref().is_none_or(is_marked_apart);
            self.group = is_apart.then_some(group);
        }
    }

    /// The index of the node that takes a face now.
    pub fn node_for_a_face(&mut self, vertices: usize) -> Result<usize> {
        // Some exporters repeat a group's name at each material. A copy has vertices of its own.
        let is_a_copy = std::mem::take(&mut self.is_reopened) && vertices != self.vertices;
        self.vertices = vertices;
        if let Some(group) = self.group.as_mut().filter(|_| is_a_copy) {
            group.index = None;
        }
        if self.object.is_none() && self.group.is_none() {
            self.group = Some(Heading::new("", Vec::new()));
        }
        let mut innermost = None;
        for heading in self.object.iter_mut().chain(&mut self.group) {
            if heading.index.is_none() {
                self.budget.spend(1)?;
                heading.index = Some(self.nodes.len());
                self.nodes.push(Node { parent: innermost, ..heading.node.clone() });
            }
            innermost = heading.index;
        }
        Ok(innermost.unwrap_or_default())
    }

    pub fn finish(mut self, warnings: &mut Vec<Warning>) -> Vec<Node> {
        self.close_object();
        warnings.append(&mut self.warnings);
        self.nodes
    }

    fn close_object(&mut self) {
        let unused =
            self.object.take().filter(|object| object.index.is_none() && !object.marks.is_empty());
        self.warnings
            .extend(unused.map(|object| Warning::NothingToMark { node: object.node.name }));
    }
}
