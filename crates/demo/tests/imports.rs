//! The demo's files import each other one way, so that each can be read after those that it needs.

use std::collections::BTreeMap;
use std::path::Path;

/// A module's path, and the paths that its text names.
type Imports = BTreeMap<Vec<String>, Vec<Vec<String>>>;

fn read(folder: &Path, parent: &[String], imports: &mut Imports) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let mut module = parent.to_vec();
        module.extend((name != "mod").then(|| name.to_owned()));
        if path.is_dir() {
            read(&path, &module, imports);
        } else if path.extension().is_some_and(|extension| extension == "rs") && name != "main" {
            let text = std::fs::read_to_string(&path).unwrap();
            let words =
                text.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter));
            let paths = words.filter(|word| word.contains("::")).map(|word| resolve(word, &module));
            imports.insert(module.clone(), paths.collect());
        }
    }
}

fn resolve(path: &str, from: &[String]) -> Vec<String> {
    path.split("::").fold(from.to_vec(), |mut module, part| {
        match part {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ => module.push(part.into()),
        }
        module
    })
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    let mut imports = Imports::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut imports);
    let file_of = |path: &[String]| {
        (1..=path.len())
            .rev()
            .map(|length| path[..length].to_vec())
            .find(|it| imports.contains_key(it))
    };
    // Kahn's algorithm: files that need none of the rest are taken away, until only rings are left.
    let mut rest = imports.clone();
    while let Some(leaf) = rest.keys().find(|&file| {
        let mut needed = imports[file].iter().filter_map(|path| file_of(path));
        needed.all(|other| other == *file || !rest.contains_key(&other))
    }) {
        rest.remove(&leaf.clone());
    }
    assert!(imports.len() > 30);
    assert!(rest.is_empty(), "{:?}", rest.keys());
}
