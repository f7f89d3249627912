use std::collections::BTreeMap;

use crate::glam::{DMat3, DVec3};
use crate::read::context::{ErrorContext, Result, malformed};
use crate::{Cause, LoadOptions};

/// A file's positions, in the level's unit and axes.
pub struct Vertices {
    to_world: DMat3,
    positions: Vec<DVec3>,
    /// The line of each that isn't finite, by index. It is only an error if a face uses it.
    not_finite: BTreeMap<usize, usize>,
}

impl Vertices {
    pub fn new(options: &LoadOptions) -> Self {
        Self {
            to_world: options.file_to_world(),
            positions: Vec::new(),
            not_finite: BTreeMap::new(),
        }
    }

    pub fn count(&self) -> usize {
        self.positions.len()
    }

    /// `numbers` may go on with a weight or a colour.
    pub fn add(&mut self, numbers: &str, line: usize) -> Result<()> {
        let mut numbers = numbers.split_whitespace().map(|word| word.parse().ok());
        let [Some(x), Some(y), Some(z)] = [(); 3].map(|()| numbers.next().flatten()) else {
            return Err(malformed("a vertex needs three numbers, with a point for decimals"));
        };
        let position = self.to_world * DVec3::new(x, y, z);
        if !position.as_vec3().is_finite() {
            self.not_finite.insert(self.count(), line);
        }
        self.positions.push(position);
        Ok(())
    }

    /// The index of a corner such as `7/1/2`. A file counts from 1, or backward from its latest vertex.
    pub fn index_of(&self, corner: &str) -> Result<usize> {
        let number = corner.split_once('/').map_or(corner, |(position, _)| position);
        let number: i64 =
            number.parse().map_err(|_| malformed("a face's corners must be whole numbers"))?;
        let index = if number < 0 { self.count() as i64 + number } else { number - 1 };
        usize::try_from(index).map_err(|_| self.missing(number).into())
    }

    /// The position that the face on `line` asks for.
    pub fn get(&self, index: usize, line: usize) -> Result<DVec3> {
        if let Some(line) = self.not_finite.get(&index) {
            return Err(Cause::NotFinite).within(format_args!("line {line}"));
        }
        let position = self.positions.get(index).copied();
        position.ok_or_else(|| self.missing(index as i64 + 1)).within(format_args!("line {line}"))
    }

    fn missing(&self, index: i64) -> Cause {
        Cause::BadIndex { what: "vertex", index, count: self.count() }
    }
}
