//! Inside a crate, imports run one way, and no name means two types.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// Each layer of a board game, and those that it may import.
const LAYERS: &[(&str, &[&str])] = &[
    ("util", &[]),
    ("rules", &["util"]),
    ("search", &["util", "rules"]),
    ("tables", &["util", "rules", "search"]),
    ("groups", &["util", "rules", "search"]),
    ("solvers", &["util", "rules", "search", "tables", "groups"]),
    ("formats", &["util", "rules", "search", "groups"]),
];

const GAMES: [&str; 2] = ["sliding-puzzle", "apple-game"];
const SMALL_CRATES: [&str; 4] = ["puzzle-text", "puzzle-core", "zeckendorf", "fibonacci-nim"];

/// The path of a module, such as `rules` and `board`. That of `lib.rs` is empty.
type Module = Vec<String>;

/// The code of each module, without comments. Test code is left out: it may import anything.
struct Crate(BTreeMap<Module, String>);

impl Crate {
    /// From each file's path under `src`, and its text.
    fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let modules = files.into_iter().map(|(file, source)| {
            let path = file.trim_end_matches(".rs").trim_end_matches("/mod");
            let steps = path.split('/').filter(|_| path != "lib");
            let lines = source.split("mod tests {").next().unwrap().lines();
            let code = lines.map(|line| line.split("//").next().unwrap());
            let code = Vec::from_iter(code).join("\n");
            (Module::from_iter(steps.map(String::from)), code)
        });
        let is_test = |step: &String| step == "tests" || step == "testing";
        let modules = modules.filter(|(module, _)| !module.iter().any(is_test));
        Self(modules.collect())
    }

    fn read(name: &str) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{name}/src"));
        let (mut unread, mut files) = (vec![root.clone()], Vec::new());
        while let Some(path) = unread.pop() {
            if let Ok(entries) = fs::read_dir(&path) {
                unread.extend(entries.map(|entry| entry.unwrap().path()));
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
                files.push((name.replace('\\', "/"), fs::read_to_string(&path).unwrap()));
            }
        }
        assert!(files.len() > 5);
        Self::new(files)
    }

    /// Each module, with each other one that its code names.
    fn imports(&self) -> BTreeSet<(&[String], &[String])> {
        let mut imports = BTreeSet::new();
        for (module, code) in &self.0 {
            let words = code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
            for word in words.filter(|word| word.contains("::") && !word.contains("::testing")) {
                let mut path = module.clone();
                for step in word.split("::") {
                    match step {
                        "crate" => path.clear(),
                        "super" => drop(path.pop()),
                        "self" => {}
                        _ => path.push(step.into()),
                    }
                }
                let mut prefixes = (0..=path.len()).rev().map(|length| &path[..length]);
                let named = prefixes.find_map(|prefix| self.0.get_key_value(prefix));
                let named = named.map_or(&[][..], |(named, _)| named);
                imports.extend((named != module).then_some((&module[..], named)));
            }
        }
        imports
    }

    fn upward_imports(&self) -> Vec<String> {
        let may_import = |from: &[String], to: &[String]| {
            let below = LAYERS.iter().find(|(layer, _)| *layer == from[0]);
            (below.zip(to.first()))
                .is_some_and(|((own, below), to)| own == to || below.contains(&to.as_str()))
        };
        let mut imports = self.imports();
        imports.retain(|(from, to)| !from.is_empty() && !may_import(from, to));
        described(imports)
    }

    /// The imports that lie on a circle of files, or of folders that stand side by side.
    fn circles(&self) -> Vec<String> {
        let mut imports = self.imports();
        for (from, to) in imports.clone() {
            let parting = from.iter().zip(to).position(|(a, b)| a != b);
            imports.extend(parting.map(|step| (&from[..=step], &to[..=step])));
        }
        loop {
            let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = imports.iter().copied().unzip();
            if importers == imported {
                return described(imports);
            }
            imports.retain(|(from, to)| imported.contains(from) && importers.contains(to));
        }
    }

    /// The names that types of several modules have.
    fn homonyms(&self) -> Vec<&str> {
        let mut modules = BTreeMap::<_, BTreeSet<_>>::new();
        for (module, code) in &self.0 {
            // Indented lines hold associated types, whose names a trait gives.
            for line in code.lines().filter(|line| !line.starts_with(' ')) {
                let words = line.split(|c: char| !c.is_alphanumeric());
                let is_keyword = |word: &&str| ["struct", "enum", "trait", "type"].contains(word);
                if let Some(name) = words.skip_while(|word| !is_keyword(word)).nth(1) {
                    modules.entry(name).or_default().insert(module);
                }
            }
        }
        modules.retain(|_, modules| modules.len() > 1);
        modules.into_keys().collect()
    }
}

fn described(imports: BTreeSet<(&[String], &[String])>) -> Vec<String> {
    let line = |(from, to): (&[String], &[String])| {
        format!("{} imports crate::{}", from.join("::"), to.join("::"))
    };
    imports.into_iter().map(line).collect()
}

#[test]
fn the_games_import_only_from_lower_layers() {
    for game in GAMES {
        assert_eq!(Crate::read(game).upward_imports(), [""; 0], "in {game}");
    }
}

#[test]
fn no_imports_form_a_circle() {
    for name in SMALL_CRATES.into_iter().chain(GAMES) {
        assert_eq!(Crate::read(name).circles(), [""; 0], "in {name}");
    }
}

#[test]
fn no_name_means_two_types() {
    for name in SMALL_CRATES.into_iter().chain(GAMES) {
        assert_eq!(Crate::read(name).homonyms(), [""; 0], "in {name}");
    }
}

fn made_of(files: &[(&str, &str)]) -> Crate {
    Crate::new(files.iter().map(|&(file, code)| (file.into(), code.into())))
}

#[test]
fn each_kind_of_upward_import_is_found() {
    let faulty = made_of(&[
        ("util/x.rs", "// crate::solvers::b"),
        (
            "rules/a.rs",
            "use crate::util::x; use crate::solvers::b::B;",
        ),
        (
            "rules/b.rs",
            "use crate::Board; use super::super::stray::C;",
        ),
        ("formats/a/mod.rs", "fn f() { crate::solvers::b::g() }"),
        ("solvers/b.rs", "use crate::util::x::X;"),
        ("stray.rs", "use crate::util::x::X;"),
    ]);
    let found = [
        "formats::a imports crate::solvers::b",
        "rules::a imports crate::solvers::b",
        "rules::b imports crate::",
        "rules::b imports crate::stray",
        "stray imports crate::util::x",
    ];
    assert_eq!(faulty.upward_imports(), found);
}

#[test]
fn each_kind_of_circle_and_a_homonym_are_found() {
    let faulty = made_of(&[
        ("a.rs", "use crate::b::c::C;\npub(crate) struct Twin;"),
        (
            "b/c.rs",
            "use crate::leaf::L;\nimpl C {\n    type Item = u8;",
        ),
        ("b/d.rs", "use super::super::a::A;\nenum Twin<T> {"),
        ("leaf.rs", "impl L {\n    type Item = u8;"),
        ("parent/mod.rs", "use child::C;"),
        ("parent/child.rs", "use super::P;"),
    ]);
    let found = [
        "a imports crate::b",
        "b imports crate::a",
        "parent imports crate::parent::child",
        "parent::child imports crate::parent",
    ];
    assert_eq!(faulty.circles(), found);
    assert_eq!(faulty.homonyms(), ["Twin"]);
}
