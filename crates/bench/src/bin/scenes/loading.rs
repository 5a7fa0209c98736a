//! How long a scene takes to load, beside parsing its file, and how that grows.

use caique_bench::sampling::{medians, nanoseconds};
use caique_bench::table::Table;

use crate::project::{Project, count_props, enter, props, scene};

const ENTITIES: usize = 100_000;
const FILES: usize = 5000;
const MATERIALS: usize = 50;
const ROUNDS: usize = 11;

/// Milliseconds from asking for the scene to its start, with its scripts attached and its assets loaded.
fn load(project: &Project, count: usize) -> f64 {
    let mut app = project.start(&project.as_played().with_renderer("none").with_fixed_step(0.0));
    enter(&mut app, "large.scn.json");
    // The step has the scene's first update in it too.
    let time = nanoseconds(&mut app, |app| _ = app.step());
    assert_eq!(count_props(&mut app), count);
    time / 1e6
}

fn parse(project: &Project) -> f64 {
    let mut parsed = serde_json::Value::Null;
    let read = || std::fs::read(project.path("large.scn.json")).unwrap();
    let time = nanoseconds(&mut parsed, |parsed| *parsed = serde_json::from_slice(&read()).unwrap());
    assert!(parsed["root"]["children"].is_array());
    time / 1e6
}

fn inlined(count: usize) -> Project {
    let project = Project::new();
    project.write_materials(MATERIALS, None);
    project.write("large.scn.json", scene(props(count, MATERIALS)));
    project
}

/// Each entity is a file, and so is its material.
fn in_files(count: usize) -> Project {
    let project = Project::new();
    project.write_materials(count, None);
    props(count, count)
        .enumerate()
        .for_each(|(number, prop)| project.write(&format!("{number}.entt.json"), prop));
    project.write("large.scn.json", scene((0..count).map(|number| format!("\"{number}.entt.json\""))));
    project
}

pub fn add_rows(table: &mut Table) {
    let mut compare = |name, target, pair: [&dyn Fn() -> f64; 2]| {
        table.push(name, "ms", Some(target), medians(&pair, ROUNDS, |sample| sample()))
    };
    let (large, small) = (inlined(ENTITIES), inlined(ENTITIES / 10));
    compare("loading, beside parsing", 3.0, [&|| load(&large, ENTITIES), &|| parse(&large)]);
    compare(
        "loading 10 times the entities",
        12.0,
        [&|| load(&large, ENTITIES), &|| load(&small, ENTITIES / 10)],
    );
    let (large, small) = (in_files(FILES / 2), in_files(FILES / 20));
    compare("loading 10 times the files", 12.0, [&|| load(&large, FILES / 2), &|| load(&small, FILES / 20)]);
    table.note(format!(
        "Loading: {ENTITIES} entities in one file, beside `serde_json` reading that file to a `Value`, and beside a \
         tenth as many; {FILES} files, beside a tenth as many. Medians of {ROUNDS} interleaved rounds."
    ));
}
