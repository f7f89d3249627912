use crate::Cause;
use crate::read::context::{Result, malformed};

/// A file's JSON, and its binary chunk if it is a GLB with one.
///
/// Exporters get the total length and the padding wrong, so only the chunks' own lengths count.
pub fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let cut_short = || malformed("the GLB is cut short");
    let ([_, version, _], rest) = words(bytes).ok_or_else(cut_short)?;
    if version != 2 {
        return Err(Cause::Unsupported(format!("GLB version {version}")).into());
    }
    let ([length, _], rest) = words(rest).ok_or_else(cut_short)?;
    let (json, rest) = rest.split_at_checked(length as usize).ok_or_else(cut_short)?;
    let binary = words(rest).filter(|([_, kind], _)| kind.to_le_bytes() == *b"BIN\0");
    Ok((json, binary.map(|([length, _], rest)| rest.get(..length as usize).unwrap_or(rest))))
}

fn words<const N: usize>(bytes: &[u8]) -> Option<([u32; N], &[u8])> {
    let (start, rest) = bytes.split_at_checked(4 * N)?;
    Some((std::array::from_fn(|index| u32::from_le_bytes(start.as_chunks().0[index])), rest))
}
