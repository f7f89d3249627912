//! Buffers and their views, each read and decompressed when it is first needed.

use std::borrow::Cow;
use std::cell::OnceCell;

use data_url::DataUrl;
use percent_encoding::percent_decode_str;

use super::item;
use super::schema::Document;
use crate::Cause;
use crate::read::context::{ErrorContext, Result, malformed};
use crate::read::source::Source;

pub struct Buffers<'a> {
    pub document: &'a Document,
    pub source: &'a Source<'a>,
    /// A GLB's own buffer.
    binary: Option<&'a [u8]>,
    loaded: Vec<OnceCell<Cow<'a, [u8]>>>,
    #[cfg(feature = "meshopt")]
    decompressed: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, binary: Option<&'a [u8]>, source: &'a Source<'a>) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        Self {
            document,
            source,
            binary,
            loaded,
            #[cfg(feature = "meshopt")]
            decompressed: vec![OnceCell::new(); document.buffer_views.len()],
        }
    }

    /// A view's bytes, and its stride if it has one.
    pub fn view(&self, index: usize) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let bytes = self.bytes_of(index).within(format_args!("buffer view {index}"))?;
        Ok((bytes, view.byte_stride.filter(|&stride| stride != 0)))
    }

    fn bytes_of(&self, index: usize) -> Result<&[u8]> {
        let view = &self.document.buffer_views[index];
        #[cfg(feature = "meshopt")]
        if let Some(packed) = &view.extensions.meshopt {
            let stream = self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
            let decode = || super::meshopt::decode(stream, packed, &self.source.bytes);
            return cached(&self.decompressed[index], decode).map(Vec::as_slice);
        }
        self.slice(view.buffer, view.byte_offset, view.byte_length)
    }

    fn slice(&self, index: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let load = || {
            let bytes = self.load(buffer.uri.as_deref(), index)?;
            match bytes.len() as u64 {
                found if found >= buffer.byte_length => Ok(bytes),
                found => Err(malformed(format_args!(
                    "it is cut short: {found} bytes of {}",
                    buffer.byte_length
                ))),
            }
        };
        let bytes = cached(&self.loaded[index], load).within(format_args!("buffer {index}"))?;
        let slice = bytes.get(offset..).and_then(|rest| rest.get(..length));
        slice.ok_or_else(|| malformed(format_args!("it runs past the end of buffer {index}")))
    }

    fn load(&self, uri: Option<&str>, index: usize) -> Result<Cow<'a, [u8]>> {
        let Some(uri) = uri else {
            let binary = self.binary.filter(|_| index == 0);
            return binary
                .map(Cow::Borrowed)
                .ok_or_else(|| malformed("it has no URI and no binary chunk"));
        };
        if uri.starts_with("data:") {
            let (bytes, _) =
                DataUrl::process(uri).map_err(malformed)?.decode_to_vec().map_err(malformed)?;
            return Ok(bytes.into());
        }
        let name = percent_decode_str(uri).decode_utf8_lossy();
        let fetched = if name.contains("://") {
            Err(Cause::Unsupported("fetching from a network".into()).into())
        } else {
            self.source.fetch(&name)
        };
        fetched.map(Cow::Owned).within(format_args!("{name:?}"))
    }
}

fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
