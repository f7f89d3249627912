//! One pass over a file's statements.
//!
//! It doesn't use `tobj`, which reports no lines and takes a group for an object. Making up for that
//! takes two more passes.

use super::objects::Objects;
use super::statement::{Statement, statements};
use super::vertices::Vertices;
use crate::read::budget::Budget;
use crate::read::context::{ErrorContext, Result};
use crate::read::tags::Tags;
use crate::{Cause, LoadOptions, Warning};

pub struct Obj {
    pub vertices: Vertices,
    pub faces: Vec<Face>,
    /// The vertex of each corner, face after face.
    pub corners: Vec<usize>,
    pub objects: Objects,
    pub tags: Tags,
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
    /// The tag of the material in use.
    tag: u16,
    triangles: Budget,
    most_corners: u64,
    /// The lines of what is left out.
    short_faces: Vec<usize>,
    free_form: Vec<usize>,
}

pub struct Face {
    pub line: usize,
    /// How many it has.
    pub corners: usize,
    pub node: usize,
    pub tag: u16,
}

impl Obj {
    pub fn parse(text: &str, options: &LoadOptions) -> Result<Self> {
        let mut obj = Self {
            vertices: Vertices::new(options),
            faces: Vec::new(),
            corners: Vec::new(),
            objects: Objects::new(&options.limits),
            tags: Tags::default(),
            libraries: Vec::new(),
            tag: 0,
            triangles: Budget::new("triangles", options.limits.triangles),
            most_corners: options.limits.corners,
            short_faces: Vec::new(),
            free_form: Vec::new(),
        };
        for statement in statements(text) {
            obj.take(&statement).within(format_args!("line {}", statement.line))?;
        }
        Ok(obj)
    }

    /// One for each kind of thing that was left out.
    pub fn warnings(&self) -> Vec<Warning> {
        let Self { short_faces, free_form, .. } = self;
        let short =
            short_faces.first().map(|&line| Warning::ShortFaces { line, count: short_faces.len() });
        let curved =
            free_form.first().map(|&line| Warning::FreeForm { line, count: free_form.len() });
        short.into_iter().chain(curved).collect()
    }

    fn take(&mut self, statement: &Statement) -> Result<()> {
        match statement.split() {
            ("v", numbers) => self.vertices.add(numbers, statement.line)?,
            ("f", corners) => self.add_face(corners, statement.line)?,
            ("o", name) => self.objects.begin_object(name),
            ("g", names) => self.objects.begin_group(names),
            ("usemtl", name) => self.tag = self.tags.tag_of(name)?,
            ("mtllib", names) => self.libraries.push(names.to_owned()),
            ("surf", _) => self.free_form.push(statement.line),
            _ => {}
        }
        Ok(())
    }

    fn add_face(&mut self, words: &str, line: usize) -> Result<()> {
        let start = self.corners.len();
        for word in words.split_whitespace() {
            if (self.corners.len() - start) as u64 == self.most_corners {
                return Err(Cause::OverLimit {
                    what: "corners in a face",
                    limit: self.most_corners,
                }
                .into());
            }
            self.corners.push(self.vertices.index_of(word)?);
        }
        let corners = self.corners.len() - start;
        if corners < 3 {
            self.corners.truncate(start);
            self.short_faces.push(line);
            return Ok(());
        }
        self.triangles.spend(corners as u64 - 2)?;
        let node = self.objects.node_for_a_face(self.vertices.count())?;
        self.faces.push(Face { line, corners, node, tag: self.tag });
        Ok(())
    }
}
