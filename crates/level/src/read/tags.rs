use std::collections::BTreeMap;

use super::context::Result;
use crate::{Cause, Material};

/// Numbers the materials of a format that names them, in the order of their first use.
#[derive(Default)]
pub struct Tags {
    by_name: BTreeMap<String, u16>,
    names: Vec<String>,
}

impl Tags {
    /// Tag 0 is kept for triangles that name no material.
    pub fn tag_of(&mut self, name: &str) -> Result<u16> {
        if let Some(&tag) = self.by_name.get(name) {
            return Ok(tag);
        }
        let too_many = Cause::OverLimit { what: "materials", limit: u16::MAX.into() };
        let tag = u16::try_from(self.names.len() + 1).map_err(|_| too_many)?;
        self.by_name.insert(name.to_owned(), tag);
        self.names.push(name.to_owned());
        Ok(tag)
    }

    pub fn into_materials(self, material_of: impl FnMut(String) -> Material) -> Vec<Material> {
        [Material::default()].into_iter().chain(self.names.into_iter().map(material_of)).collect()
    }
}
