//! Typed, bounds-checked reading of an accessor's elements.

use std::borrow::Cow;

use super::buffers::Buffers;
use super::item;
use super::schema::{Accessor, Sparse};
use crate::Cause;
use crate::read::context::{ErrorContext, Result, malformed};

#[derive(Clone, Copy, PartialEq)]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(Cause::Unsupported(format!("the component type {code}")).into()),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The value at the start of `bytes`, and the one that stands for 1 when normalised.
    #[inline]
    fn read(self, bytes: &[u8]) -> (f64, f64) {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        match self {
            Self::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
            Self::U8 => (bytes[0].into(), u8::MAX.into()),
            Self::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
            Self::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
            Self::U32 => (u32::from_le_bytes(four()).into(), u32::MAX.into()),
            Self::F32 => (f32::from_le_bytes(four()).into(), 1.0),
        }
    }
}

/// Elements of `N` numbers each, all of which are within `bytes`.
pub struct Elements<'a, const N: usize> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    pub count: usize,
    pub component: Component,
    pub is_normalized: bool,
}

impl<'a, const N: usize> Elements<'a, N> {
    pub fn new(
        bytes: Cow<'a, [u8]>,
        stride: Option<usize>,
        count: usize,
        component: Component,
    ) -> Result<Self> {
        let size = N * component.size();
        let stride = stride.unwrap_or(size);
        if stride < size {
            return Err(malformed(format_args!(
                "its stride of {stride} is less than an element's {size} bytes"
            )));
        }
        let needed =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        if needed > bytes.len() {
            return Err(malformed(format_args!(
                "its count of {count} is more than its {} bytes hold",
                bytes.len()
            )));
        }
        Ok(Self { bytes, stride, count, component, is_normalized: false })
    }

    #[inline]
    pub fn get(&self, index: usize) -> [f64; N] {
        std::array::from_fn(|place| {
            let (value, one) = self
                .component
                .read(&self.bytes[index * self.stride + place * self.component.size()..]);
            if self.is_normalized && self.component != Component::F32 {
                (value / one).max(-1.0)
            } else {
                value
            }
        })
    }

    /// All of them, which must be finite.
    pub fn to_finite_vec(&self) -> Result<Vec<[f64; N]>> {
        let values: Vec<_> = (0..self.count).map(|index| self.get(index)).collect();
        let is_finite = values.as_flattened().iter().all(|value| value.is_finite());
        if is_finite { Ok(values) } else { Err(Cause::NotFinite.into()) }
    }

    fn element_bytes(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.stride..][..N * self.component.size()]
    }
}

impl Buffers<'_> {
    pub fn elements<const N: usize>(&self, index: usize) -> Result<Elements<'_, N>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let elements = self.read_elements(accessor).within(format_args!("accessor {index}"))?;
        Ok(Elements { is_normalized: accessor.normalized, ..elements })
    }

    fn read_elements<const N: usize>(&self, accessor: &Accessor) -> Result<Elements<'_, N>> {
        let expected = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).copied().unwrap_or("MAT4");
        if accessor.shape != expected {
            return Err(malformed(format_args!(
                "it is {}, where {expected} is needed",
                accessor.shape
            )));
        }
        let component = Component::from_code(accessor.component_type)?;
        let dense = accessor
            .buffer_view
            .map(|view| self.in_view(view, accessor.byte_offset, accessor.count, component));
        match (dense.transpose()?, &accessor.sparse) {
            (Some(dense), None) => Ok(dense),
            (None, None) => Err(malformed("it has no data")),
            (dense, Some(sparse)) => self.apply_sparse(dense, sparse, accessor.count, component),
        }
    }

    fn in_view<const N: usize>(
        &self,
        view: usize,
        offset: usize,
        count: usize,
        component: Component,
    ) -> Result<Elements<'_, N>> {
        let (bytes, stride) = self.view(view)?;
        Elements::new(bytes.get(offset..).unwrap_or_default().into(), stride, count, component)
    }

    fn apply_sparse<const N: usize>(
        &self,
        dense: Option<Elements<N>>,
        Sparse { count: changes, indices, values }: &Sparse,
        count: usize,
        component: Component,
    ) -> Result<Elements<'_, N>> {
        let size = N * component.size();
        let index_type = Component::from_code(indices.component_type)?;
        let indices =
            self.in_view::<1>(indices.buffer_view, indices.byte_offset, *changes, index_type)?;
        let values =
            self.in_view::<N>(values.buffer_view, values.byte_offset, *changes, component)?;
        self.source.bytes.spend((count as u64).saturating_mul(size as u64))?;
        let mut bytes = match dense {
            Some(dense) => {
                (0..count).flat_map(|index| dense.element_bytes(index)).copied().collect()
            }
            None => vec![0; count * size],
        };
        for change in 0..*changes {
            let index = checked_index(indices.get(change)[0], count, "element")?;
            bytes[index * size..][..size].copy_from_slice(values.element_bytes(change));
        }
        Elements::new(bytes.into(), None, count, component)
    }
}

#[inline]
pub fn checked_index(index: f64, count: usize, what: &'static str) -> Result<usize> {
    if (0.0..count as f64).contains(&index) {
        Ok(index as usize)
    } else {
        Err(Cause::BadIndex { what, index: index as i64, count }.into())
    }
}
