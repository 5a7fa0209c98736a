//! Every kind of asset gives the values that it was written with, from the folder and from the pack.

use std::sync::Arc;

use caique::core::{
    AlphaMode, AppFile, Asset, Conventions, Filter, Image, LoadingPolicy, Reporter, SoundData,
    UnloadingPolicy, WindowSettings, Wrap,
};
use caique::glam::UVec2;
use caique::prelude::*;
use caique::testing::Playtest;
use serde_json::json;

use super::{engine, expect, expect_entities, options, read, start};

fn games() -> impl Iterator<Item = Playtest> {
    ["game", "game.pack"].into_iter().map(|app| start(options(app)))
}

#[track_caller]
fn load<T: Asset>(game: &Playtest, path: &str) -> Arc<T> {
    data(game, &game.assets().handle(path))
}

#[track_caller]
fn data<T: Asset>(game: &Playtest, handle: &Handle<T>) -> Arc<T> {
    game.assets().load(handle).unwrap_or_else(|error| panic!("{error}"))
}

fn corner(game: &Playtest, texture: &Handle<Texture>) -> [u8; 4] {
    data(game, &data(game, texture).image).pixel(0, 0).unwrap()
}

const ORANGE: [u8; 4] = [255, 128, 0, 255];
const BLUE: [u8; 4] = [0, 64, 255, 255];

#[test]
fn a_check_has_nothing_to_say() {
    for app in ["game", "game.pack"] {
        let reporter = Reporter::collecting();
        _ = engine().report_to(reporter.clone()).check(&options(app)).unwrap();
        let said: Vec<_> = reporter.take().iter().map(Error::to_string).collect();
        assert!(said.is_empty(), "{app}: {}", said.join("\n"));
    }
}

#[test]
fn the_app_and_its_window() {
    for mut game in games() {
        let app = load::<AppFile>(&game, "frozen.app.json");
        assert_eq!((&*app.name, app.id.as_deref()), ("Frozen", Some("caique.frozen")));
        assert_eq!(
            (app.loading_policy, app.unloading_policy),
            (LoadingPolicy::Scene, UnloadingPolicy::Unused)
        );
        assert_eq!((app.target_fps, app.fixed_rate, app.allowance_ms), (50.0, 32.0, Some(5000.0)));
        assert_eq!((app.conventions, app.texture_filter), (Conventions::Standard, Filter::Nearest));
        assert_eq!(
            ["app", "unit", "window"].map(|key| game.stored(key)),
            [(); 3].map(|()| Some("attached".into()))
        );

        let window = load::<WindowSettings>(&game, "main.wndw.json");
        assert_eq!(
            (&*window.title, window.size, window.cursor),
            ("Frozen", UVec2::splat(64), Cursor::Hidden)
        );
        assert_eq!((window.vsync, window.resizable, window.fullscreen), (false, false, true));
        assert_eq!((window.samples, &window.icon), (Some(1), &Some(game.assets().handle("art/flag.tga"))));

        let cx = game.press(KeyCode::J).steps(1).context(UnitId::MAIN).unwrap();
        assert_eq!(cx.input().vector("aim"), Vec2::NEG_X);
    }
    let mut parrot = start(options("game/parrot.app.json"));
    let half = std::f32::consts::FRAC_1_SQRT_2;
    expect(&parrot.component("Entity", "transform").unwrap(), &json!({ "rotation": [0, -half, 0, half] }));
}

#[test]
fn every_component_has_the_keys_that_its_file_gives() {
    for mut game in games() {
        // The level's script changes a tile as it attaches.
        let mut gallery = read("game/gallery.entt.json");
        let yard =
            gallery["children"].as_array_mut().unwrap().iter_mut().find(|child| child["tag"] == "Yard");
        let changes = &mut yard.unwrap()["components"]["tilemap"]["changes"];
        changes.as_array_mut().unwrap().push(json!(["Roof", 2, 0, 1]));
        assert_eq!(expect_entities(&mut game, &gallery), 27);
    }
}

#[test]
fn a_loosely_typed_entity_is_laid_over_its_base() {
    let tint = json!([1, 0.2, 0, 0.4]);
    let components = json!({
        "light-source": { "type": "spot", "range": 4, "color": [1, 0.2, 0, 1], "angle": 0.5 },
        "render-object": { "mesh": "res://art/kite.mesh.json", "material": "res://art/full.mat.json" },
        "sprite": { "texture": "res://art/flag.webp", "color": tint },
    });
    let wick = json!({ "tag": "Wick", "components": { "health": { "points": 1, "shield": 3 } } });
    let wanted = json!({ "tag": "Löse", "components": components, "children": [wick, { "tag": "Entity" }] });
    for mut game in games() {
        assert_eq!(expect_entities(&mut game, &wanted), 4);
        let (loose, entities) = (game.entity("Löse").unwrap(), game.entities().unwrap());
        assert!(entities.transform(loose).unwrap().forward().abs_diff_eq(Vec3::Z, 1e-6));
        assert!(game.component("Löse", "velocity").is_err());
    }
}

#[test]
fn images_and_textures() {
    for game in games() {
        for end in ["png", "jpg", "bmp", "tga", "gif", "webp", "hdr", "img.json"] {
            let image = load::<Image>(&game, &format!("art/flag.{end}"));
            let slack = if matches!(end, "jpg" | "hdr") { 4 } else { 0 };
            assert_eq!((image.width(), image.height()), (8, 8));
            for (x, y) in (0..64).map(|place| (place % 8, place / 8)) {
                let (found, wanted) =
                    (image.pixel(x, y).unwrap(), if x < 4 && y < 4 { ORANGE } else { BLUE });
                assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= slack), "{end}: {found:?}");
            }
        }
        let flag = load::<Texture>(&game, "art/flag.tex.json");
        assert_eq!((flag.filter, flag.mipmaps), (Filter::Nearest, false));
        assert_eq!((flag.wrap, flag.vertical_wrap), (Wrap::Clamp, Some(Wrap::Mirror)));
        assert!(flag.transform.transform_point2(Vec2::ONE).abs_diff_eq(Vec2::new(4.25, -1.5), 1e-5));
        assert_eq!(corner(&game, &game.assets().handle("art/mixed.tex.json")), [51, 128, 0, 51]);
    }
}

#[test]
fn a_material() {
    for game in games() {
        let full = load::<Material>(&game, "art/full.mat.json");
        assert_eq!(
            [full.color, full.emissive].map(|it| it.to_array()),
            [[1.0, 0.2, 0.0, 0.4], [0.2, 0.0, 1.0, 1.0]]
        );
        assert_eq!([full.metallic, full.roughness, full.normal_scale], [0.25, 0.75, 2.0]);
        assert_eq!([full.occlusion_strength, full.emissive_intensity, full.alpha_cutoff], [0.5, 3.0, 0.125]);
        assert_eq!((full.unlit, full.double_sided, full.alpha), (true, true, AlphaMode::Mask));
        for (texture, wanted) in [
            (&full.texture, ORANGE),
            (&full.metallic_roughness_texture, [51, 128, 0, 51]),
            (&full.normal_texture, [128, 128, 255, 255]),
            (&full.occlusion_texture, [51, 51, 51, 255]),
            (&full.emissive_texture, ORANGE),
        ] {
            assert_eq!(corner(&game, texture.as_ref().unwrap()), wanted);
        }
    }
}

#[test]
fn meshes_and_models() {
    for game in games() {
        let kite = load::<Mesh>(&game, "art/kite.mesh.json");
        assert_eq!((kite.indices().len(), kite.bounds().max), (9, Vec3::new(2.0, 3.0, 0.0)));
        assert!(kite.vertices().iter().all(|vertex| vertex.normal == Vec3::Z));
        let [sail, tip] = [0, 1].map(|part| data(&game, kite.submeshes()[part].material.as_ref().unwrap()));
        assert_eq!((sail.roughness, sail.metallic), (0.25, 1.0));
        let cloth = sail.texture.as_ref().unwrap();
        assert_eq!((corner(&game, cloth), data(&game, cloth).wrap), (ORANGE, Wrap::Clamp));
        expect(&Value::encode(&[tip.color, tip.emissive]).unwrap(), &json!([[1, 0, 0, 0.5], [0, 0, 1, 1]]));

        for end in ["gltf", "glb", "model.json"] {
            let crane = load::<Model>(&game, &format!("art/crane.{end}"));
            let nodes: Vec<_> = crane.nodes().iter().map(|node| (&*node.name, node.parent)).collect();
            assert_eq!(nodes, [("Mast", None), ("Hook", Some(0))]);
            let mast = data(&game, crane.nodes()[0].mesh.as_ref().unwrap());
            let paint = data(&game, mast.submeshes()[0].material.as_ref().unwrap());
            assert_eq!((mast.bounds().max, paint.roughness), (Vec3::new(1.0, 1.0, 0.0), 0.25));
            assert!(crane.need_clip("hoist").is_ok());
        }
    }
}

#[test]
fn fonts() {
    for mut game in games() {
        for end in ["ttf", "otf", "font.json"] {
            let font = game.assets().handle::<Font>(&format!("art/square.{end}"));
            assert!(data(&game, &font).has_glyph('A') && !data(&game, &font).has_glyph('B'));
            let style = TextStyle::new(20.0).with_font(&font);
            let size = game.context(UnitId::MAIN).unwrap().measure_text("AA", &style);
            assert!(size.abs_diff_eq(Vec2::new(30.0, 20.0), 1e-3), "{end}: {size}");
        }
    }
}

#[test]
fn sounds() {
    for app in ["game", "game.pack"] {
        let mut game = start(options(app).with_capture_audio(true));
        for (end, loudest) in [("wav", 0.5), ("ogg", 0.5), ("mp3", 0.5), ("sound.json", 0.25)] {
            let path = format!("art/beep.{end}");
            let sound = load::<Sound>(&game, &path);
            assert_eq!((sound.rate(), sound.frames()), (8000, 800), "{end}");
            assert_eq!(matches!(sound.data(), SoundData::Encoded { .. }), end == "sound.json");

            let keys =
                Value::encode(&json!({ "sound": path, "spatial": false, "volume": 1, "pitch": 1 })).unwrap();
            let radio = game.entity("Radio").unwrap();
            game.entities().unwrap().set_component(radio, "audio-source", &keys).unwrap();
            game.steps(2).take_audio();
            let heard = game.steps(4).take_audio();
            let power = heard.iter().map(|[left, _]| left * left).sum::<f32>() / heard.len() as f32;
            assert!(((2.0 * power).sqrt() / loudest - 1.0).abs() < 0.1, "{end}: {power}");
        }
    }
}

#[test]
fn a_map() {
    for mut game in games() {
        let (yard, entities) = (game.entity("Yard").unwrap(), game.entities().unwrap());
        let [gate] = &entities.map_objects(yard).unwrap()[..] else { panic!("it has one object") };
        assert_eq!((&*gate.name, &*gate.class, gate.position), ("Gate", "door", Vec2::new(-20.0, -26.0)));
        expect(&gate.properties, &json!({ "toll": 7 }));
    }
}

#[test]
fn the_shader_the_sprite_and_the_tiles_reach_the_picture() {
    for mut game in games() {
        let picture = game.steps(1).screenshot().unwrap();
        for (what, x, y, wanted) in [
            ("every uniform", 8, 8, [102, 51, 153]),
            ("the flipped sprite's left", 50, 4, [0, 64, 255]),
            ("its right", 61, 4, [255, 128, 0]),
            ("a changed tile", 4, 60, [160, 40, 0]),
            ("a tile of the file", 12, 60, [160, 40, 0]),
            ("a tile of the roof", 20, 60, [0, 80, 0]),
        ] {
            assert_eq!(picture.pixel(x, y).unwrap()[..3], wanted, "{what}");
        }
    }
}
