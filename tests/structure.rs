//! Three rules on the shape of the source, which the compiler does not check.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// A path from the crate's root, such as `["engine", "pool"]`.
type ItemPath = Vec<String>;

/// The modules of the crate's root, from the top down. Each may import only from the rows below its own.
const LAYERS: [&[&str]; 9] = [
    &["internals"],
    &["cli"],
    &["server"],
    &["http"],
    &["telemetry", "table"],
    &["config", "api"],
    &["engine"],
    &["solver"],
    &["domain"],
];

/// The source of each module, without its comments and its unit tests.
fn modules() -> BTreeMap<ItemPath, String> {
    fn visit(folder: &Path, parent: &[String], found: &mut BTreeMap<ItemPath, String>) {
        for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = file.file_stem().unwrap().to_string_lossy().into_owned();
            let is_parent = name == "mod" || name == "lib";
            let module = [parent, &if is_parent { vec![] } else { vec![name.clone()] }].concat();
            if file.is_dir() {
                visit(&file, &module, found);
            } else if file.extension().is_some_and(|extension| extension == "rs") && name != "tests" {
                let text = fs::read_to_string(&file).unwrap();
                let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
                found.insert(
                    module,
                    code.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"),
                );
            }
        }
    }
    let mut found = BTreeMap::new();
    visit(Path::new("src"), &[], &mut found);
    found
}

/// The paths that the `use` declarations of `module` name, with their braces expanded.
fn imports(module: &[String], code: &str) -> Vec<ItemPath> {
    let declarations = code.split(';').filter_map(|statement| {
        let (before, tree) = statement.split_once("use ")?;
        matches!(before.lines().last().unwrap_or("").trim(), "" | "pub" | "pub(crate)" | "pub(super)")
            .then_some(tree)
    });
    let mut paths = Vec::new();
    for tree in declarations {
        let mut prefixes = vec![module.to_vec()];
        for part in tree.split_inclusive(['{', '}', ',']) {
            let mut path = prefixes.last().unwrap().clone();
            let words = part.trim_end_matches(['{', '}', ',']).split(" as ").next().unwrap().trim();
            for word in words.split_terminator("::") {
                match word {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    "self" => {}
                    _ => path.push(word.to_owned()),
                }
            }
            if part.ends_with('{') {
                prefixes.push(path);
                continue;
            }
            paths.extend((!words.is_empty()).then_some(path));
            prefixes.truncate(prefixes.len() - usize::from(part.ends_with('}')));
        }
    }
    paths
}

/// The module that defines the item at `path`, which its parent may only be exporting again.
fn home(path: &[String], imports: &BTreeMap<ItemPath, Vec<ItemPath>>) -> ItemPath {
    let depth = (0..=path.len()).rfind(|&depth| imports.contains_key(&path[..depth])).unwrap();
    let module = &path[..depth];
    let is_the_item_in_a_child = |other: &&ItemPath| {
        other.starts_with(module) && other.len() > depth + 1 && other.last() == path.get(depth)
    };
    match imports[module].iter().find(is_the_item_in_a_child) {
        Some(other) if imports.contains_key(&other[..=depth]) => home(other, imports),
        _ => module.to_vec(),
    }
}

/// The uses of one layer by another that do not run down. A path that is written out in place counts too.
fn upward_imports(modules: &BTreeMap<ItemPath, String>) -> BTreeSet<String> {
    let depth = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    let mut found = BTreeSet::new();
    for (module, code) in modules {
        let Some(from) = module.first().filter(|&name| name != "main") else { continue };
        let own_depth = depth(from).unwrap_or_else(|| panic!("`{from}` is in no layer"));
        let written_out = code.split("crate::").skip(1).filter_map(|path| path.split("::").next());
        let imports = imports(module, code);
        for to in imports.iter().filter_map(|path| Some(path.first()?.as_str())).chain(written_out) {
            if to != from && depth(to).is_some_and(|depth| depth <= own_depth) {
                found.insert(format!("{} imports {to}", module.join("::")));
            }
        }
    }
    found
}

#[test]
fn no_import_runs_up_the_layers() {
    let found = upward_imports(&modules());
    assert!(found.is_empty(), "these imports run up the layers: {found:#?}");
}

#[test]
fn an_import_that_runs_up_is_caught_however_it_is_written() {
    let lines = [
        "use crate::table::Sheet;",
        "use crate::{\n    domain::Board,\n    table::{self, Sheet},\n};",
        "use super::super::table as sheets;",
        "fn size() -> usize { size_of::<crate::table::Sheet>() }",
    ];
    for line in lines {
        let mut modules = modules();
        modules
            .get_mut(&["solver".to_owned(), "cost".to_owned()][..])
            .unwrap()
            .insert_str(0, &format!("{line}\n"));
        assert_eq!(upward_imports(&modules), ["solver::cost imports table".to_owned()].into(), "{line}");
    }
}

/// An import between two folders counts for the folders, so this holds at every level of the tree.
#[test]
fn no_sibling_modules_import_each_other_in_a_circle() {
    let imports: BTreeMap<_, _> =
        modules().into_iter().map(|(module, code)| (module.clone(), imports(&module, &code))).collect();
    let mut edges = BTreeSet::new();
    for (from, paths) in &imports {
        for to in paths.iter().map(|path| home(path, &imports)) {
            let fork = from.iter().zip(&to).position(|(ours, theirs)| ours != theirs);
            edges.extend(fork.map(|fork| (from[..=fork].join("::"), to[..=fork].join("::"))));
        }
    }
    assert!(edges.contains(&("engine::batch".into(), "engine::limits".into())), "the imports were not read");

    // An edge on a circle has an edge before it and an edge after it. The others are pruned away.
    while let Some(loose) = edges.iter().find(|(from, to)| {
        !edges.iter().any(|(_, before)| before == from) || !edges.iter().any(|(after, _)| after == to)
    }) {
        edges.remove(&loose.clone());
    }
    assert!(edges.is_empty(), "these imports form a circle: {edges:#?}");
}

#[test]
fn no_type_name_has_two_definitions() {
    let mut homes = BTreeMap::<_, Vec<_>>::new();
    for (module, code) in modules() {
        for line in code.lines() {
            let mut words = line.split_whitespace().skip_while(|word| word.starts_with("pub"));
            // An indented `type` is a trait's associated type.
            let keyword = words.next().filter(|&word| word != "type" || !line.starts_with(' '));
            if let (Some("struct" | "enum" | "trait" | "type"), Some(rest)) = (keyword, words.next()) {
                let name: String = rest.chars().take_while(char::is_ascii_alphanumeric).collect();
                homes.entry(name).or_default().push(module.join("::"));
            }
        }
    }
    assert_eq!(homes["Board"], ["domain::board"]);
    homes.retain(|_, modules| modules.len() > 1);
    assert!(homes.is_empty(), "these names have several definitions: {homes:#?}");
}
