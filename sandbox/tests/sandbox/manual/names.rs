//! What the pages name must exist, as far as a search of the sources can tell.

use std::collections::HashSet;
use std::path::Path;

use super::pages::{Page, Span, expect_no_faults, files_under, read};

/// Names from other projects, and placeholders.
const FOREIGN: &[&str] = &["assets/LICENSE-2.0.txt", "KeyW", "u_name", "winget install Kitware.CMake"];

fn is_foreign(text: &str) -> bool {
    FOREIGN.contains(&text) || text.starts_with(['$', '%'])
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}

/// The texts of all code but the tests.
fn sources() -> Vec<String> {
    let is_code = |path: &String| {
        let has_code =
            [".rs", ".luau", ".glsl", ".vert", ".frag", ".sh"].iter().any(|end| path.ends_with(end));
        has_code && !path.contains("/tests/")
    };
    ["crates", "sandbox", "scripts"]
        .into_iter()
        .flat_map(files_under)
        .filter(is_code)
        .map(|it| read(&it))
        .collect()
}

/// Whether a file that speaks of `owner` has a public item, a trait's method, a variant or an entry in a macro's list
/// called `member`.
fn declares(source: &str, owner: &str, member: &str) -> bool {
    let has = |starts: &[&str]| {
        source.match_indices(member).any(|(at, _)| {
            starts.iter().any(|start| source[..at].ends_with(start))
                && source[at + member.len()..].starts_with(['(', '<', ':', ',', ' ', ';', '\n'])
        })
    };
    let is_in_trait = source.contains(&format!("trait {owner}")) || source.contains(&format!("for {owner}"));
    let is_listed = member.starts_with(char::is_uppercase) || source.contains("! {\n");
    has(&["pub fn ", "pub const fn ", "pub const ", "pub "])
        || (is_listed && has(&[" "]))
        || (is_in_trait && has(&["fn ", "const "]))
}

#[test]
fn every_name_and_path_in_the_prose_exists() {
    let (sources, mut faults) = (sources(), Vec::new());
    let known: HashSet<_> = sources.iter().flat_map(|source| words(source)).map(str::to_lowercase).collect();
    for page in Page::all() {
        let shown: HashSet<_> = page.blocks.iter().flat_map(|block| words(&block.text)).collect();
        for Span { place, text } in page.code.iter().filter(|span| !is_foreign(&span.text)) {
            let mut lacks = |name: &str| faults.push(format!("{place}: the sources have no `{name}`"));
            let is_path = ["crates/", "sandbox/", "assets/", "scripts/", "docs/", ".ci/"]
                .map(|it| text.starts_with(it));
            if is_path.contains(&true) && !Path::new("..").join(text).exists() {
                lacks(text);
            }
            // Only what is plainly code: a short word may be anything.
            let is_code = |word: &&str| {
                let has_humps =
                    word.chars().skip(1).any(char::is_uppercase) && word.contains(char::is_lowercase);
                word.contains('_') || has_humps || text.contains(&format!("{word}("))
            };
            words(text)
                .filter(is_code)
                .filter(|it| !known.contains(&it.to_lowercase()) && !shown.contains(it))
                .for_each(&mut lacks);
            for (at, _) in text.match_indices("::") {
                let (owner, member) = (words(&text[..at]).last(), words(&text[at..]).next());
                let Some((owner, member)) = owner.zip(member).filter(|_| !text[at..].starts_with("::<"))
                else {
                    continue;
                };
                let is_there = |source: &String| source.contains(owner) && declares(source, owner, member);
                if owner.starts_with(char::is_uppercase)
                    && member != "default"
                    && !sources.iter().any(is_there)
                {
                    lacks(&format!("{owner}::{member}"));
                }
            }
        }
    }
    expect_no_faults(faults);
}

#[test]
fn every_flag_target_package_and_feature_exists() {
    let files = [files_under("crates"), files_under("sandbox")].concat();
    let texts = |is_wanted: fn(&&String) -> bool| {
        files.iter().filter(is_wanted).map(|it| read(it)).collect::<String>()
    };
    let (command, manifests) = (
        texts(|it| it.contains("/src/command/") || it.contains("/api-check/src/")),
        texts(|it| it.ends_with("Cargo.toml")),
    );
    let (makefile, scenes) = (read("Makefile"), read("assets/sandbox.app.json"));
    let targets = makefile.lines().find(|line| line.starts_with(".PHONY:")).unwrap();
    let is_feature = |name: &str| manifests.contains(&format!("\n{name} = ["));
    let has_file = |end: String| files.iter().any(|path| path.contains(&end));

    let mut faults = Vec::new();
    for page in Page::all() {
        let blocks = page
            .blocks
            .iter()
            .filter(|it| it.language == "sh" || it.language == "toml" || it.mark == "usage");
        let lines = blocks.flat_map(|block| block.text.lines().map(|line| (&block.place, line)));
        for (place, line) in lines.chain(page.code.iter().map(|span| (&span.place, &*span.text))) {
            let line = line.split(" # ").next().unwrap();
            let words: Vec<_> =
                line.split([' ', '[', ']', '"', '=', ',']).filter(|word| !word.is_empty()).collect();
            let program = words.first().copied().unwrap_or_default();
            let mut is_game = ["caique", "sandbox", "GAME"].contains(&program) || program.starts_with("--");
            for (at, &word) in words.iter().enumerate() {
                let is_placeholder = !word.contains(char::is_lowercase);
                is_game |= word == "--" || word == "ARGS";
                let exists = match at.checked_sub(1).map_or("", |before| words[before]) {
                    _ if is_placeholder => true,
                    _ if is_game && word.starts_with("--") => {
                        [format!("\"{word}\""), format!("Long(\"{}\")", &word[2..])]
                            .iter()
                            .any(|it| command.contains(it))
                    }
                    "make" => targets.split(' ').any(|target| target == word),
                    "-p" if program != "mkdir" => manifests.contains(&format!("name = \"{word}\"")),
                    "--example" => has_file(format!("/examples/{word}")),
                    "--test" => has_file(format!("/tests/{word}/main.rs")),
                    "--features" => is_feature(word),
                    "--scene" | "--replay" if ["cargo", "make"].contains(&program) => {
                        scenes.contains(&format!("\"{word}\":"))
                            || word.ends_with(".scn.json")
                            || has_file(word.into())
                    }
                    _ => !words[..at].contains(&"features") || is_feature(word),
                };
                if !exists {
                    faults.push(format!("{place}: there is no `{word}`, in `{line}`"));
                }
            }
        }
    }
    expect_no_faults(faults);
}
