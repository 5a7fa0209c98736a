//! The files of a new game.

use caique_core::{Engine, Result};

use super::dependency::quoted;
use super::sounds;
use crate::command::schema;

macro_rules! template {
    ($path:expr) => {
        include_str!(concat!("../../../templates/", $path))
    };
}

macro_rules! game {
    ($($path:literal)*) => { [$(($path, template!(concat!("game/", $path)))),*] };
}

/// By their paths from the asset root.
const GAME: [(&str, &str); 13] = game!(
    "game.app.json" "main.scn.json"
    "prefabs/gem.entt.json" "prefabs/island.entt.json" "prefabs/player.entt.json" "prefabs/score.entt.json"
    "prefabs/spark.entt.json" "prefabs/tree.entt.json"
    "scripts/follow.luau" "scripts/gem.luau" "scripts/player.luau" "scripts/score.luau" "scripts/spark.luau"
);

/// The templates have other names, so that they mean nothing to this repository's own tools.
const TOOLS: [(&str, &str); 4] = [
    (".gitignore", template!("editor/gitignore")),
    (".luaurc", template!("editor/luaurc")),
    (".vscode/extensions.json", template!("editor/extensions.json")),
    (".vscode/settings.json", template!("editor/settings.json")),
];

const RUST: [(&str, &str); 2] =
    [("Cargo.toml", template!("rust/Cargo.toml.in")), ("src/main.rs", template!("rust/main.rs"))];
/// What the Rust script is in a game that has no Rust.
const LUAU: [(&str, &str); 1] = [("scripts/spin.luau", template!("luau/spin.luau"))];

/// Each with its path. With a `dependency` on the engine, they make a Cargo project.
pub(super) fn files(
    engine: &Engine,
    title: &str,
    dependency: Option<&str>,
) -> Result<Vec<(String, Vec<u8>)>> {
    let (root, to_schemas, spin, program, own) = match dependency {
        Some(_) => ("assets/", "../.schemas", "Spin", "cargo run --", &RUST[..]),
        None => ("", ".schemas", LUAU[0].0, "caique", &LUAU[..]),
    };
    let schemas = schema::files(engine)?;
    let kinds = schemas.iter().filter_map(|(name, _)| name.strip_suffix(".schema.json"));
    let matching =
        |kind| format!(r#"    {{ "fileMatch": ["*.{kind}.json"], "url": "./.schemas/{kind}.schema.json" }}"#);
    let blanks = [
        ("{{schemas}}", to_schemas),
        ("{{spin}}", spin),
        ("{{program}}", program),
        ("{{matches}}", &kinds.map(matching).collect::<Vec<_>>().join(",\n")),
        ("{{package}}", &package_name(title)),
        ("{{title}}", &quoted(title)),
        ("{{engine}}", dependency.unwrap_or_default()),
    ];
    let fill =
        |text: &str| blanks.iter().fold(text.to_owned(), |text, (blank, word)| text.replace(blank, word));

    let game = GAME.iter().map(|(path, text)| (format!("{root}{path}"), fill(text)));
    let others = own.iter().chain(&TOOLS).map(|(path, text)| (path.to_string(), fill(text)));
    let schemas = schemas.into_iter().map(|(name, text)| (format!(".schemas/{name}"), text));
    let sounds = [("chime", sounds::chime()), ("thud", sounds::thud())];
    let sounds = sounds.map(|(name, bytes)| (format!("{root}sounds/{name}.wav"), bytes));
    Ok(game
        .chain(others)
        .chain(schemas)
        .map(|(path, text)| (path, text.into_bytes()))
        .chain(sounds)
        .collect())
}

/// A name that Cargo takes for a package and its program.
fn package_name(title: &str) -> String {
    const TAKEN: &str = "alloc build caique core deps examples incremental serde std test";
    let words = title.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    match words.collect::<Vec<_>>().join("-").to_ascii_lowercase() {
        name if name.is_empty() => "game".into(),
        name if name.starts_with(|c: char| c.is_ascii_digit())
            || TAKEN.split(' ').any(|taken| taken == name) =>
        {
            format!("game-{name}")
        }
        name => name,
    }
}
