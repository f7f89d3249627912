//! Two steps of `scripts/build.js`. They are built from libraries, so that nobody has to install a command.

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;

use lzma_rust2::{LzmaOptions, LzmaWriter};
use wasm_bindgen_cli_support::Bindgen;

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [step, module, folder] if step == "bind" => bind(module, folder),
        [step, module, packed] if step == "pack" => pack(module, packed),
        _ => Err("usage: embed bind MODULE FOLDER, or embed pack MODULE PACKED".into()),
    }
}

/// Writes a module's glue and types.
fn bind(module: &str, folder: &str) -> Result {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("bindings").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true);
    // The module is part of a script, so a bundler mustn't go looking for its file.
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}

fn pack(module: &str, packed: &str) -> Result {
    let bytes = fs::read(module)?;
    // Instructions aren't aligned, so no bit of a byte's position says anything about it.
    let (lc, pb, dict_size) = (4, 0, bytes.len().next_power_of_two().try_into()?);
    let options = LzmaOptions { lc, pb, dict_size, ..LzmaOptions::with_preset(9) };
    let mut writer =
        LzmaWriter::new_use_header(File::create(packed)?, &options, Some(bytes.len() as u64))?;
    writer.write_all(&bytes)?;
    Ok(writer.finish().map(drop)?)
}
