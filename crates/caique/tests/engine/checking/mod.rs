//! What files may say and what they may not: `check`, `extends`, the limits on entities, and damaged files.

mod check;
mod contract;
mod extends;
mod fonts;
mod ignore;
mod limits;
mod mutations;
mod required;
mod scenes;

use caique::core::{Engine, Severity};
use caique::prelude::*;

use crate::game::Setup;

#[derive(Serialize, Deserialize)]
struct Stats {
    health: u32,
    armor: Armor,
    items: Vec<String>,
    mood: Mood,
}

#[derive(Default, Serialize, Deserialize)]
struct Armor {
    head: u32,
    body: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Mood {
    Calm,
    Hunting { range: u32 },
    Fleeing { speed: u32 },
}

impl Default for Stats {
    fn default() -> Self {
        Self { health: 100, armor: Armor::default(), items: Vec::new(), mood: Mood::Calm }
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Link {
    to: Option<Entity>,
}

#[derive(Default, Serialize, Deserialize)]
struct Spin {
    speed: f32,
    axis: u8,
    skin: Option<Handle<Material>>,
    around: Option<Entity>,
}

impl Script for Spin {}

/// A game of `scene` and `files` that knows the components `stats` and `link`, and the scripts `Spin` and `Roll`.
fn game(scene: impl ToString, files: &[(&str, &str)]) -> Setup {
    let ecs = Ecs::new().component::<Stats>("stats").component::<Link>("link");
    let ecs = ecs.system("gravity", Schedule::new(), |_: &mut World, _: f32| Ok(()));
    let setup =
        Setup::new(scene).wire(|engine| engine.scenes(ecs).script::<Spin>("Spin").script::<Spin>("Roll"));
    files.iter().fold(setup, |setup, (path, text)| setup.file(path, *text))
}

impl Setup {
    fn check(self) -> Vec<Error> {
        self.problems_of(Engine::check)
    }

    /// What is reported by a start that must fail.
    fn refusal(self) -> Vec<Error> {
        self.problems_of(|engine, options| engine.start(options).inspect(|_| panic!("the game started")))
    }
}

/// Expects exactly these problems, in any order: each a severity, a `file:line:column`, and a part of its text.
#[track_caller]
fn expect(problems: Vec<Error>, wanted: &[(Severity, &str, &str)]) {
    let mut left: Vec<_> = problems.iter().map(|problem| (problem.severity(), problem.to_string())).collect();
    let all = left.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n");
    for (severity, place, part) in wanted {
        let is_at = |text: &str| place.is_empty() || text.contains(&format!("--> {place}"));
        let found = left.iter().position(|(own, text)| own == severity && is_at(text) && text.contains(part));
        left.remove(found.unwrap_or_else(|| panic!("no {severity:?} at {place} says `{part}`:\n{all}")));
    }
    assert!(
        left.is_empty(),
        "unexpected:\n{}",
        left.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join("\n")
    );
}
