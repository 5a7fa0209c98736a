//! The examples of the modules that have no tests of their own, and modules that meet with no app.

use caique::asset_manager::AssetStore;
use caique::core::{Assets, Reporter, ScriptLanguage};
use caique::luau::Luau;

#[allow(dead_code, reason = "its `main` is only compiled")]
#[path = "../../../luau/examples/embedding.rs"]
mod embedding;

#[allow(dead_code, reason = "its `main` is only compiled")]
#[path = "../../../graphics/examples/own_context/main.rs"]
mod own_context;

#[test]
fn the_embedded_script_takes_its_parameter_its_event_and_its_module() {
    let reporter = Reporter::collecting();
    // 80 degrees at 4186 joules a litre: 83.7 and 669.8 seconds.
    assert_eq!(embedding::boil(2000.0, 0.5, reporter.clone()), Some(84.0), "{:?}", reporter.take());
    assert_eq!(embedding::boil(500.0, 1.0, reporter.clone()), Some(670.0));
    assert_eq!(embedding::boil(500.0, 0.0, reporter.clone()), None);
    assert!(reporter.take().is_empty());
}

#[test]
fn the_renderer_draws_lit_meshes_and_text_on_a_foreign_context() {
    let assets = Assets::without_files(Reporter::collecting());
    let picture = own_context::picture(&assets).unwrap();
    let pixel = |x, y| picture.pixel(x, y).unwrap();
    assert_eq!((pixel(5, 265), assets.reporter().take().len()), ([0x1d, 0x2b, 0x3a, 0xff], 0));
    for (channel, x) in [130, 250, 370].into_iter().enumerate() {
        let color = pixel(x, 170);
        assert_eq!((0..3).max_by_key(|&channel| color[channel]), Some(channel), "{color:?}");
        assert!(color[channel] > 100, "{color:?}");
    }
    let (shaded, sunny) = (pixel(230, 170), pixel(250, 170));
    assert!(sunny[1] > shaded[1] + 40, "{sunny:?} {shaded:?}");
    let letters = (0..480).flat_map(|x| (0..60).map(move |y| (x, y))).filter(|&(x, y)| pixel(x, y)[0] > 200);
    assert!(letters.count() > 300);
}

#[test]
fn an_asset_store_takes_the_loader_of_a_language() {
    let store = AssetStore::memory([("good.luau", "return {}"), ("bad.luau", "return {")]);
    let assets = store.loader(Luau::new().loader()).open_root("", Reporter::collecting()).unwrap();
    let all = assets.manager().clone().all();
    assets.load_all(all.clone());
    let problems = assets.reporter().take();
    assert!(all.len() == 2 && problems.len() == 1, "{problems:?}");
    assert!(problems[0].to_string().contains("bad.luau:1"), "{problems:?}");
}

#[test]
fn an_asset_store_takes_the_sounds_of_an_audio_module() {
    let head =
        b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x40\x1f\0\0";
    let mut wav = [&head[..], &[0; 8000]].concat();
    wav[4..8].copy_from_slice(&8036u32.to_le_bytes());
    let sounds = caique::core::UntypedLoader::for_sounds(caique::audio::Kira::new());
    let assets =
        AssetStore::memory([("a.wav", wav)]).loader(sounds).open_root("", Reporter::default()).unwrap();
    assert_eq!(assets.load(&assets.handle::<caique::core::Sound>("a.wav")).unwrap().duration(), 0.5);
}
