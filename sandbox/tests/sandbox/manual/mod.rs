//! Holds README.md and every page in docs/ to the engine.
//!
//! A block says what it is with a second word after its language, which readers do not see, or with a file's name in a
//! comment on its first line.
//!
//! | Block | Second word | Is |
//! |---|---|---|
//! | `rust` | | a doctest, through `src/manual.rs` |
//! | `json`, `jsonc` | a file's name; a kind, such as `scn`, `mat` or `replay`; `components`; `vscode` | checked and played, with no warning. Keys with no braces around them are those of such a file |
//! | `lua` | a file's name, if other blocks use it | checked, and run if it ends with a `return` |
//! | `glsl` | a file's name; `vert`, `frag` | compiled and drawn with |
//! | `sh`, `text usage` | | searched for flags, targets and packages that do not exist |
//! | `text` | a folder in `tests/mistakes` | part of what that game prints. `...` stands for any text |
//! | `diff` | a path in the repository | a change to lines that the file has |
//! | `toml` | | searched for features that do not exist |
//!
//! A file that a block names and the page does not show gets a stand-in, and so does a script, component or system that
//! the page's Rust registers. The tutorial's blocks are followed in order by a test of the `caique` crate.

mod games;
mod names;
mod pages;

use std::path::Path;

use crate::process::{Folder, marker_scene};
use pages::{Block, Page, Span, expect_no_faults, files_under, read};

#[test]
fn every_block_is_of_a_kind_that_is_tested() {
    let doctests = read("sandbox/src/manual.rs");
    let mut faults = Vec::new();
    for page in Page::all() {
        for block in page.untaught_blocks() {
            let fault = match &*block.language {
                "rust" | "rust,no_run" if !doctests.contains(&format!("\"../../{}\"", page.path)) => {
                    "list this page in sandbox/src/manual.rs"
                }
                "rust" | "rust,no_run" if block.text.lines().any(|line| line.starts_with("# ")) => {
                    "only rustdoc hides a line that begins with `#`, and the page is read elsewhere"
                }
                "rust" | "rust,no_run" | "sh" | "toml" | "lua" => continue,
                "json" | "jsonc" | "glsl" | "text" | "diff" if !block.mark.is_empty() => continue,
                _ => "no test knows this block: see sandbox/tests/sandbox/manual/mod.rs",
            };
            faults.push(format!("{}: {fault}", block.place));
        }
    }
    expect_no_faults(faults);
}

#[test]
fn every_link_and_picture_leads_somewhere_and_nothing_is_orphaned() {
    let (pages, mut faults) = (Page::all(), Vec::new());
    let mut orphans = files_under("docs");
    for page in &pages {
        for Span { place, text } in page.links.iter().filter(|link| !link.text.starts_with("https://")) {
            let (file, anchor) = text.split_once('#').unwrap_or((text, ""));
            let path = page.follow(file);
            let has_anchor = |page: &Page| page.path == path && page.anchors.iter().any(|it| it == anchor);
            if !Path::new("..").join(&path).exists() || !(anchor.is_empty() || pages.iter().any(has_anchor)) {
                faults.push(format!("{place}: `{text}` leads nowhere"));
            }
            orphans.retain(|it| *it != path || (it.ends_with(".md") && page.path != "README.md"));
        }
    }
    faults
        .extend(orphans.iter().map(|path| format!("{path}: not in the README's table, or shown by no page")));
    expect_no_faults(faults);
}

#[test]
fn each_message_is_one_that_the_engine_prints() {
    let mut faults = Vec::new();
    for Block { place, mark, text, .. } in blocks("text").filter(|block| block.mark != "usage") {
        let (folder, game) = (Folder::empty(), Path::new("tests/mistakes").join(mark));
        assert!(game.is_dir(), "{place}: there is no {}", game.display());
        let mut command = folder.command(". --renderer none --fixed-step 0.1 --frames 60 --data");
        command.arg(folder.path("data")).current_dir(&game);
        if game.join("run.replay.json").exists() {
            command.args(["--replay", "run.replay.json"]);
        }
        let said = folder.run_command(&mut command).stderr;
        if !text.split("...").all(|part| said.contains(part.trim())) {
            faults.push(format!("{place}: the engine says\n{said}"));
        }
    }
    expect_no_faults(faults);
}

#[test]
fn each_change_is_to_lines_that_its_file_has() {
    for Block { place, mark, text, .. } in blocks("diff") {
        let old = text.split_inclusive('\n').filter(|line| !line.starts_with('+'));
        assert_eq!(
            read(&mark).matches(&old.map(|line| &line[1..]).collect::<String>()).count(),
            1,
            "{place}"
        );
    }
}

#[test]
fn the_line_that_switches_the_sandbox_to_sdl_compiles() {
    macro_rules! compiled {
        ($($line:tt)*) => {{
            _ = || caique_core::Engine::new() $($line)*;
            stringify!($($line)*)
        }};
    }
    let line = compiled!(.windows(caique_window_sdl::Sdl::new()));
    let shown = block("docs/windows.md", "Glfw::new()");
    assert!(shown.replace(' ', "").ends_with(&format!("\n+{}\n", line.replace(' ', ""))), "{shown}");
}

/// Those of every page, in this language.
fn blocks(language: &str) -> impl Iterator<Item = Block> {
    let all = Page::all().into_iter().flat_map(|page| page.untaught_blocks().to_vec());
    all.filter(move |block| block.language == language)
}

/// The text of the first block of the page that holds `part`.
fn block(path: &str, part: &str) -> String {
    Page::read(path).blocks.into_iter().find(|block| block.text.contains(part)).unwrap().text
}

const RUN: &str = ". --headless --frames 1 --fixed-step 0 --screenshot last.png";

#[test]
fn the_app_in_the_readme_shows_an_orange_cube() {
    let app = block("README.md", "\"main\"");
    let folder = Folder::empty();
    // The sandbox has its own script for turning.
    folder.write("game.app.json", app.replace(r#""Turntable": { "rate""#, r#""Rotate": { "y""#));
    folder.run(RUN).expect_silent_success();
    let [red, green, blue] = folder.picture("last.png")[(540, 360)].0;
    assert!(red > 200 && green < red - 50 && blue < green - 40, "{red} {green} {blue}");
}

#[test]
fn the_first_custom_shader_glows() {
    let mut scene = marker_scene();
    scene["root"]["children"][1]["components"]["render-object"]["material"] = "pulse.mat.json".into();
    let folder = Folder::with_scene(scene);
    for (file, part) in
        [("pulse.mat.json", "\"shader\""), ("pulse.vert", "// pulse.vert"), ("pulse.frag", "// pulse.frag")]
    {
        folder.write(file, block("docs/shaders.md", part));
    }
    folder.run(RUN).expect_silent_success();
    // Three quarters of (1, 0.5, 0).
    assert_eq!(folder.picture("last.png")[(160, 120)].0, [191, 96, 0]);
}
