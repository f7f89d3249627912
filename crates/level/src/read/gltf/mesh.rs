//! A mesh's primitives, as triangles in its own space.

use super::accessor::{Component, Elements, checked_index};
use super::buffers::Buffers;
use super::item;
use super::schema::{Document, Mesh, Primitive};
use crate::Cause;
use crate::read::context::{ErrorContext, Result, malformed};

#[derive(Clone, Copy, PartialEq)]
enum Topology {
    List,
    Strip,
    Fan,
}

impl Topology {
    /// `None` for points and lines.
    fn of(primitive: &Primitive) -> Result<Option<Self>> {
        match primitive.mode.unwrap_or(4) {
            0..=3 => Ok(None),
            4 => Ok(Some(Self::List)),
            5 => Ok(Some(Self::Strip)),
            6 => Ok(Some(Self::Fan)),
            mode => Err(malformed(format_args!("there is no primitive mode {mode}"))),
        }
    }

    fn triangles(self, indices: usize) -> usize {
        if self == Self::List { indices / 3 } else { indices.saturating_sub(2) }
    }

    fn corners(self, triangle: usize) -> [usize; 3] {
        match self {
            Self::List => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
            Self::Strip => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
            Self::Fan => [triangle + 1, triangle + 2, 0],
        }
    }
}

/// Triangles that haven't been placed yet.
pub struct DecodedPrimitive<'a> {
    pub source: &'a Primitive,
    pub positions: Elements<'a, 3>,
    indices: Option<Elements<'a, 1>>,
    topology: Topology,
    pub tag: u16,
}

impl DecodedPrimitive<'_> {
    pub fn len(&self) -> usize {
        self.topology
            .triangles(self.indices.as_ref().map_or(self.positions.count, |indices| indices.count))
    }

    /// The indices of a triangle's vertices.
    #[inline]
    pub fn triangle(&self, triangle: usize) -> Result<[usize; 3]> {
        let corner = |place: usize| {
            let index = self.indices.as_ref().map_or(place as f64, |indices| indices.get(place)[0]);
            checked_index(index, self.positions.count, "vertex")
        };
        let [a, b, c] = self.topology.corners(triangle);
        Ok([corner(a)?, corner(b)?, corner(c)?])
    }
}

/// One of a primitive's attributes, compressed or not.
pub fn attribute<'a, const N: usize>(
    buffers: &'a Buffers,
    primitive: &Primitive,
    name: &str,
) -> Result<Option<Elements<'a, N>>> {
    #[cfg(feature = "draco")]
    if let Some(draco) =
        primitive.extensions.draco.as_ref().filter(|it| it.attributes.contains_key(name))
    {
        return Ok(Some(super::draco::decode(buffers, primitive, draco, name)?.0));
    }
    primitive.attributes.get(name).map(|&accessor| buffers.elements(accessor)).transpose()
}

pub fn read_primitives<'a>(
    buffers: &'a Buffers,
    mesh: &'a Mesh,
) -> Result<Vec<DecodedPrimitive<'a>>> {
    let primitives = mesh.primitives.iter().enumerate();
    let primitives = primitives.map(|(index, primitive)| {
        read_primitive(buffers, primitive).within(format_args!("primitive {index}"))
    });
    primitives.filter_map(Result::transpose).collect()
}

fn read_primitive<'a>(
    buffers: &'a Buffers,
    primitive: &'a Primitive,
) -> Result<Option<DecodedPrimitive<'a>>> {
    let (Some(topology), Some(&position)) =
        (Topology::of(primitive)?, primitive.attributes.get("POSITION"))
    else {
        return Ok(None);
    };
    let tag = tag_of(buffers.document, primitive)?;
    #[cfg(feature = "draco")]
    if let Some(draco) = &primitive.extensions.draco {
        let (positions, indices) = super::draco::decode(buffers, primitive, draco, "POSITION")?;
        return Ok(Some(DecodedPrimitive {
            source: primitive,
            positions,
            indices: Some(indices),
            topology: Topology::List,
            tag,
        }));
    }
    let indices = primitive.indices.map(|accessor| buffers.elements(accessor)).transpose()?;
    if indices
        .as_ref()
        .is_some_and(|indices| indices.component == Component::F32 || indices.is_normalized)
    {
        return Err(malformed("its indices aren't whole numbers"));
    }
    let primitive = DecodedPrimitive {
        source: primitive,
        positions: buffers.elements(position)?,
        indices,
        topology,
        tag,
    };
    Ok(Some(primitive).filter(|primitive| primitive.len() > 0))
}

fn tag_of(document: &Document, primitive: &Primitive) -> Result<u16> {
    let Some(material) = primitive.material else { return Ok(0) };
    item(&document.materials, material, "material")?;
    let too_many = || Cause::OverLimit { what: "materials", limit: u16::MAX.into() }.into();
    u16::try_from(material + 1).map_err(|_| too_many())
}
