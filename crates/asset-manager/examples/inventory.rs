//! The asset manager in a command-line tool: it loads every asset in a folder or a pack, and says what each holds.
//!
//! `cargo run -p caique-asset-manager --example inventory -- assets/showcase`

use std::process::ExitCode;
use std::sync::Arc;

use caique_asset_manager::AssetStore;
use caique_core::{Asset, Assets, Image, Map, Mesh, Model, Reporter, UntypedHandle};

/// A line for each asset. What is wrong with any goes to the reporter.
pub(crate) fn inventory(assets: &Assets) -> Vec<String> {
    let all = assets.manager().clone().all();
    // The workers decode them side by side.
    assets.load_all(all.clone());
    let line = |handle: &UntypedHandle| {
        let path = handle.reference().as_str().unwrap_or_default().trim_start_matches("res://");
        format!("{path}: {}", describe(handle, assets))
    };
    all.iter().map(line).collect()
}

fn describe(handle: &UntypedHandle, assets: &Assets) -> String {
    if assets.manager().failure(handle.id()).is_some() {
        "broken".into()
    } else if let Some(mesh) = data::<Mesh>(handle, assets) {
        format!("mesh of {} triangles", mesh.indices().len() / 3)
    } else if let Some(image) = data::<Image>(handle, assets) {
        format!("image of {} by {} pixels", image.width(), image.height())
    } else if let Some(model) = data::<Model>(handle, assets) {
        format!("model of {} nodes and {} clips", model.nodes().len(), model.clips().len())
    } else if let Some(map) = data::<Map>(handle, assets) {
        format!("map of {} layers", map.layers().len())
    } else {
        handle.kind().name().into()
    }
}

/// `None` for an asset of another kind.
fn data<T: Asset>(handle: &UntypedHandle, assets: &Assets) -> Option<Arc<T>> {
    assets.load(&handle.typed()?).ok()
}

fn main() -> ExitCode {
    let (root, reporter) = (std::env::args_os().nth(1).unwrap_or(".".into()), Reporter::default());
    if let Some(assets) = reporter.ok(AssetStore::new().open_root(root, reporter.clone())) {
        inventory(&assets).iter().for_each(|line| println!("{line}"));
    }
    ExitCode::from(u8::from(reporter.error_count() > 0))
}
