//! A game that is one program, and reads no asset from disk: `cargo run --example embedded_assets`.
//!
//! A game of many files would rather embed its pack, with `AssetStore::pack(include_bytes!("game.zip"))`.

use caique::asset_manager::AssetStore;
use caique::prelude::*;

macro_rules! embedded {
    ($($path:literal),*) => {
        [$(($path, include_bytes!(concat!("fountain/", $path)).as_slice())),*]
    };
}

pub(crate) fn assets() -> AssetStore {
    AssetStore::memory(embedded![
        "fountain.app.json",
        "fountain.scn.json",
        "drop.entt.json",
        "fountain.luau",
        "drop.luau"
    ])
}

fn main() -> ExitCode {
    caique::run(caique::engine().assets(assets()), ".")
}
