//! The `.map` of Quake, Quake II and TrenchBroom. Each entity becomes a node, in the file's order.

mod brush;
mod contents;
mod entity;
mod nodes;
mod parse;

use crate::read::context::{ErrorContext, Result, malformed};
use crate::read::text;
use crate::{Level, LoadOptions, Warning};
use nodes::Nodes;

pub fn read(bytes: &[u8], options: &LoadOptions) -> Result<Level> {
    let mut nodes = Nodes::new(options);
    for (entity, lines) in parse::entities(&text::decode(bytes), &options.limits)? {
        nodes.add(&entity, &lines)?;
    }
    let level = nodes.finish();
    // With nothing to load, the reason is of more use than "it has no triangles".
    let bad_brush = level.warnings.iter().find_map(|warning| match warning {
        Warning::BadBrush { line, fault } => Some((line, fault)),
        _ => None,
    });
    match bad_brush.filter(|_| level.triangles().next().is_none()) {
        Some((line, fault)) => {
            Err(malformed(format_args!("the brush {fault}, and no other is solid")))
                .within(format_args!("line {line}"))
        }
        None => Ok(level),
    }
}
