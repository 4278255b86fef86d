//! The source tree keeps the layers that `docs/architecture.md` describes.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Ordered from the top layer down. A module imports only the layers after its own.
const LAYER_MODULE_NAMES: [&str; 21] = [
    "api",
    "cli",
    "judge",
    "network",
    "storage",
    "render",
    "report",
    "analysis",
    "session",
    "game",
    "ticket",
    "rulesets",
    "rules",
    "document",
    "input",
    "protocol",
    "format",
    "dice",
    "mixnet",
    "domain_error",
    "env",
];
/// What only `storage` and the layers above it may call.
const SYSTEM_CALL_PATTERNS: [&str; 7] = [
    "std::fs",
    "std::net",
    "std::env::",
    "SystemTime",
    "Timestamp::now",
    "rand::random",
    "rand::rng(",
];

type ModulePath = Vec<String>;

/// Returns the code of each module under `directory`, without its comments and unit tests.
fn read_module_sources(
    directory: &Path,
    parent_module_path: &[String],
) -> BTreeMap<ModulePath, String> {
    let mut code_by_module = BTreeMap::new();
    for entry_path in
        fs::read_dir(directory).unwrap().map(|directory_entry| directory_entry.unwrap().path())
    {
        let file_stem = entry_path.file_stem().unwrap().to_str().unwrap();
        let module_path =
            [parent_module_path, &[file_stem.to_owned()][..usize::from(file_stem != "mod")]]
                .concat();
        if entry_path.is_dir() {
            code_by_module.extend(read_module_sources(&entry_path, &module_path));
        } else if entry_path.extension().is_some_and(|extension| extension == "rs") {
            let source_code = fs::read_to_string(&entry_path).unwrap();
            let non_test_lines =
                source_code.lines().take_while(|source_line| *source_line != "mod tests {");
            code_by_module.insert(
                module_path,
                non_test_lines
                    .filter(|source_line| !source_line.trim().starts_with("//"))
                    .collect(),
            );
        }
    }
    code_by_module
}

fn read_layered_module_sources() -> BTreeMap<ModulePath, String> {
    let mut code_by_module =
        read_module_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
    code_by_module
        .retain(|module_path, _| !["lib", "main", "internals"].contains(&&*module_path[0]));
    code_by_module
}

/// Returns each path in `module_code` that starts with `crate`, `super` or `self`, resolved against
/// `module_path`. A `use` list in braces yields one path for each of its first segments.
fn list_imported_module_paths(module_path: &[String], module_code: &str) -> Vec<ModulePath> {
    let is_path_character =
        |character: char| character.is_alphanumeric() || "_:".contains(character);
    let mut imported_module_paths = Vec::new();
    for path_text in module_code.split(|character| !is_path_character(character)) {
        let mut path_segments = path_text.split("::").peekable();
        let mut absolute_path = match path_segments.peek() {
            Some(&"crate") => Vec::new(),
            Some(&("self" | "super")) if path_text.contains("::") => module_path.to_vec(),
            _ => continue,
        };
        for path_segment in path_segments {
            match path_segment {
                "super" => drop(absolute_path.pop()),
                "crate" | "self" | "" => {}
                segment_name => absolute_path.push(segment_name.into()),
            }
        }
        let code_after_path = &module_code[module_code.substr_range(path_text).unwrap().end..];
        match code_after_path.strip_prefix('{').filter(|_| path_text.ends_with("::")) {
            Some(use_list) => {
                let use_list_items = use_list.split(';').next().unwrap().split(',');
                let first_segments = use_list_items
                    .filter_map(|use_list_item| use_list_item.trim().split([':', '}', ' ']).next());
                imported_module_paths.extend(
                    first_segments.map(|first_segment| {
                        [&absolute_path[..], &[first_segment.into()]].concat()
                    }),
                );
            }
            None => imported_module_paths.push(absolute_path),
        }
    }
    imported_module_paths
}

fn get_layer_index(module_name: &str) -> Option<usize> {
    LAYER_MODULE_NAMES.iter().position(|layer_name| *layer_name == module_name)
}

#[test]
fn no_module_imports_a_higher_layer() {
    for (module_path, module_code) in read_layered_module_sources() {
        let own_layer_index = get_layer_index(&module_path[0]).expect("every module is in a layer");
        for imported_path in list_imported_module_paths(&module_path, &module_code) {
            let imported_layer_index =
                imported_path.first().and_then(|top_module_name| get_layer_index(top_module_name));
            assert!(
                imported_layer_index.is_none_or(|layer_index| layer_index >= own_layer_index),
                "{module_path:?} imports {imported_path:?}"
            );
        }
    }
}

#[test]
fn nothing_below_storage_calls_the_operating_system() {
    for (module_path, module_code) in read_layered_module_sources() {
        let system_call =
            SYSTEM_CALL_PATTERNS.iter().find(|system_call| module_code.contains(**system_call));
        let layer_allows_system_calls =
            get_layer_index(&module_path[0]) <= get_layer_index("storage");
        assert!(
            layer_allows_system_calls || system_call.is_none(),
            "{module_path:?} uses {system_call:?}"
        );
    }
}

#[test]
fn files_form_no_import_cycle_except_through_a_module_root() {
    let code_by_module = read_layered_module_sources();
    let list_imports = |(module_path, module_code): (&ModulePath, &String)| {
        let find_defining_module = |imported_path: ModulePath| {
            let mut path_prefixes = (1..=imported_path.len())
                .rev()
                .map(|prefix_length| imported_path[..prefix_length].to_vec());
            path_prefixes.find(|path_prefix| code_by_module.contains_key(path_prefix))
        };
        let imported_modules = list_imported_module_paths(module_path, module_code)
            .into_iter()
            .filter_map(find_defining_module);
        (
            module_path.clone(),
            imported_modules
                .filter(|imported_module| !module_path.starts_with(imported_module))
                .collect(),
        )
    };
    let mut imports_by_module: BTreeMap<_, BTreeSet<_>> =
        code_by_module.iter().map(list_imports).collect();
    // Repeatedly remove files with no remaining imports. Any file left depends on a cycle.
    while let Some(leaf_entry) =
        imports_by_module.iter().find(|(_, imported_modules)| imported_modules.is_empty())
    {
        let module_without_imports = leaf_entry.0.clone();
        imports_by_module.remove(&module_without_imports);
        imports_by_module.values_mut().for_each(|imported_modules| {
            imported_modules.retain(|imported_module| *imported_module != module_without_imports)
        });
    }
    assert_eq!(imports_by_module, BTreeMap::new());
}
