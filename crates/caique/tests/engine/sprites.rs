//! Sprites without a renderer: their files, and their animations.

use caique::core::{Engine, SpriteAnimation};
use caique::prelude::*;
use serde_json::{Value as Json, json};

use crate::game::{Game, STEP, Setup};
use crate::probe::Log;
use crate::reload::watched;

struct Listener(Log);

impl Script for Listener {
    fn resolve_event(&mut self, _: &mut Context, event: &Event) -> Result<bool> {
        let Event::ClipEnded { clip, .. } = event else { return Ok(false) };
        self.0.record(clip).map(|()| true)
    }
}

fn scene(keys: Json) -> Json {
    let animations = json!({ "walk": { "frames": [0, 1, 2], "fps": 7 }, "die": { "frames": [3, 2], "fps": 16, "loop": false } });
    let mut sprite = json!({ "texture": "a.png", "grid": [1, 1], "animations": animations });
    keys.as_object().unwrap().iter().for_each(|(key, value)| sprite[key] = value.clone());
    json!({ "root": { "tag": "Hero", "scripts": ["Listener"], "components": { "sprite": sprite } } })
}

fn setup(keys: Json, log: &Log) -> Setup {
    let (mut image, log) = (std::io::Cursor::new(Vec::new()), log.clone());
    image::RgbaImage::new(2, 2).write_to(&mut image, image::ImageFormat::Png).unwrap();
    Setup::new(scene(keys))
        .file("a.png", image.into_inner())
        .wire(|engine| engine.script_factory("Listener", move |_, _| Ok(Listener(log.clone()))))
}

/// The hero's animation, and how many steps into it it is.
fn playing(game: &mut Game) -> Option<(String, f32)> {
    let hero = game.entity("Hero");
    game.entities().unwrap().playing_clip(hero).map(|clip| (clip.name.into_owned(), clip.time / STEP))
}

fn set(game: &mut Game, keys: Json) -> Result {
    let hero = game.entity("Hero");
    game.entities()?.set_component(hero, "sprite", &Value::from_json(&keys.to_string())?)
}

#[test]
fn changing_the_name_starts_an_animation_and_any_other_change_lets_it_go_on() {
    let log = Log::default();
    let mut game = setup(json!({ "animation": "walk" }), &log).start();
    assert_eq!(playing(game.steps(3)), Some(("walk".into(), 3.0)));
    set(&mut game, json!({ "animation": "walk", "flip": [true, false] })).unwrap();
    assert_eq!(playing(game.steps(1)), Some(("walk".into(), 4.0)));
    set(&mut game, json!({ "animation": "die" })).unwrap();
    assert_eq!((playing(game.steps(3)), log.take().len()), (Some(("die".into(), 3.0)), 0));
    assert_eq!((playing(game.steps(1)), log.take()), (None, vec!["die".to_owned()]));
    set(&mut game, json!({ "animation": "die" })).unwrap();
    assert_eq!((playing(game.steps(9)), log.take().len()), (None, 0));
    let error = set(&mut game, json!({ "animation": "wlak" })).unwrap_err().to_string();
    assert!(error.contains("`wlak`") && error.contains("`walk`"), "{error}");
}

#[test]
fn the_methods_for_clips_play_a_sprites_animations() {
    let log = Log::default();
    let mut game = setup(json!({}), &log).start();
    let hero = game.entity("Hero");
    assert_eq!(playing(game.steps(2)), None);
    let all = game.entities().unwrap();
    assert_eq!(all.clips(hero), ["die", "walk"]);
    assert!(all.play_clip(hero, "dye", ClipOptions::ONCE).unwrap_err().to_string().contains("`die`"));
    assert!(all.play_clip(hero, "die", ClipOptions::ONCE.with_speed(f32::NAN)).is_err());
    all.play_clip(hero, "die", ClipOptions::LOOP.with_speed(-1.0)).unwrap();
    assert_eq!((playing(game.steps(5)), log.take().len()), (Some(("die".into(), 3.0)), 0));
    game.entities().unwrap().set_active(hero, false);
    assert_eq!(playing(game.steps(2)), Some(("die".into(), 3.0)));
    game.entities().unwrap().set_active(hero, true);
    game.entities().unwrap().play_clip(hero, "die", ClipOptions::ONCE.with_speed(0.5)).unwrap();
    assert_eq!(playing(game.steps(1)), Some(("die".into(), 3.5)));
    assert_eq!((playing(game.steps(1)), log.take().len()), (None, 1));
    game.entities().unwrap().play_clip(hero, "die", ClipOptions::ONCE).unwrap();
    assert_eq!(playing(game.steps(1)), Some(("die".into(), 1.0)));
    game.entities().unwrap().stop_clip(hero, 0.0);
    assert_eq!(playing(game.steps(1)), None);
}

#[test]
fn an_animation_plays_however_its_sprite_came_or_was_started() {
    let game = setup(json!({}), &Log::default()).start();
    let still =
        Sprite::new(game.assets().handle("a.png")).with_animation("blink", SpriteAnimation::new(0..9));
    let mut started = still.clone();
    started.set_animation("blink").unwrap();
    type Way<'a> = &'a dyn Fn(&mut World, Entity) -> Entity;
    let ways: [Way<'_>; 5] = [
        &|world, _| world.spawn((started.clone(),)),
        &|world, _| world.spawn_batch([(started.clone(),)])[0],
        &|world, old| world.insert(old, started.clone()).map(|_| old).unwrap(),
        &|world, old| world.get_mut::<Sprite>(old).unwrap().set_animation("blink").map(|()| old).unwrap(),
        &|world, old| {
            world.query::<&mut Sprite>().for_each(|sprite| sprite.set_animation("blink").unwrap());
            old
        },
    ];
    for (number, way) in ways.iter().enumerate() {
        let mut world = World::new();
        let old = world.spawn((still.clone(),));
        world.update(0.25, std::time::Duration::ZERO);
        let entity = way(&mut world, old);
        (0..2).for_each(|_| _ = world.update(0.25, std::time::Duration::ZERO));
        assert_eq!(world.playing_clip(entity).map(|clip| clip.time), Some(0.5), "way {number}");
    }
}

#[test]
fn a_save_goes_on_exactly_as_the_run_would_have() {
    let folder = tempfile::TempDir::new().unwrap();
    let saved = |game: &mut Game, name: &str| {
        game.save_scene(folder.path().join(name)).unwrap();
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    for (options, ends) in [
        (ClipOptions::LOOP.with_speed(0.37), 0),
        (ClipOptions::ONCE.with_speed(0.9), 1),
        (ClipOptions::ONCE.with_speed(5.0), 0),
    ] {
        let log = Log::default();
        let (mut game, mut again) = (setup(json!({}), &Log::default()).start(), setup(json!({}), &log));
        let hero = game.entity("Hero");
        game.entities().unwrap().play_clip(hero, "walk", options).unwrap();
        saved(game.steps(7), "early.scn.json");
        again.options.scene = Some(folder.path().join("early.scn.json").display().to_string());
        assert_eq!(
            saved(again.start().steps(100), "loaded.scn.json"),
            saved(game.steps(100), "whole.scn.json")
        );
        assert_eq!(log.take().len(), ends);
    }
}

#[test]
fn an_edit_leaves_an_animation_playing_unless_it_names_another() {
    let mut game = watched(setup(json!({ "animation": "walk" }), &Log::default())).start();
    game.steps(3).edit_file("main.scn.json", scene(json!({ "animation": "walk", "layer": 2 })));
    assert_eq!(playing(&mut game), Some(("walk".into(), 4.0)));
    game.edit_file("main.scn.json", scene(json!({ "animation": "die" })));
    assert_eq!(playing(&mut game), Some(("die".into(), 1.0)));
}

#[test]
fn a_check_finds_and_places_each_mistake() {
    let check = |keys| setup(keys, &Log::default()).problems_of(Engine::check);
    assert!(check(json!({ "animation": "walk", "region": [1, 1, 1, 1] })).is_empty());
    for (keys, wanted) in [
        (json!({ "animation": "wlak" }), "`walk`"),
        (json!({ "animation": 3 }), "the name of an animation"),
        (json!({ "animation": "walk", "animations": null }), "has no `animations`"),
        (json!({ "grid": null }), "has no `grid`"),
        (json!({ "grid": [0, 1] }), "from 1 to 16384"),
        (json!({ "grid": [2, 1] }), "frame 0 of `die`"),
        (json!({ "region": [1, 0, 2, 2] }), "not within the image's 2x2 pixels"),
        (json!({ "region": [0, 0, 0.5, 1] }), "a whole number of pixels"),
        (json!({ "region": [0, 0, 1] }), "[x, y, width, height]"),
        (json!({ "animations": { "a": { "frames": ["x"] } } }), "the number of a cell"),
        (json!({ "animations": { "a": { "frames": [] } } }), "at least one frame"),
        (json!({ "animations": { "a": { "frames": [0], "fps": 0 } } }), "above 0"),
        (json!({ "animations": { "a": { "frames": [0], "lop": true } } }), "`loop`"),
    ] {
        let problems = Vec::from_iter(check(keys).iter().map(Error::to_string));
        let is_right = |text: &String| text.contains(wanted) && text.contains("main.scn.json:1:");
        assert!(matches!(&problems[..], [only] if is_right(only)), "{wanted}: {}", problems.join("\n"));
    }
}

#[test]
fn points_with_no_type_that_uses_them_are_an_error() {
    let scene = json!({ "root": { "components": { "shape": { "points": [[0, 0], [1, 1]] } } } });
    let problems = Setup::new(scene).problems_of(Engine::check);
    assert!(
        matches!(&problems[..], [only] if only.message().contains("`line` or `polygon`")),
        "{problems:?}"
    );
}

#[test]
fn with_default_options_an_animation_follows_its_own_loop() {
    let log = Log::default();
    let mut game = setup(json!({}), &log).start();
    let hero = game.entity("Hero");
    game.entities().unwrap().play_clip(hero, "die", ClipOptions::default()).unwrap();
    assert_eq!((playing(game.steps(4)), log.take()), (None, vec!["die".to_owned()]));
    game.entities().unwrap().play_clip(hero, "walk", ClipOptions::default()).unwrap();
    assert!(playing(game.steps(40)).is_some() && log.take().is_empty());
}

#[test]
fn animations_are_added_by_their_exact_names() {
    let heir = |base: Json, name: &str| json!({ "extends": base, "components": { "sprite": { "Animations": { name: { "frames": [1] } } } } });
    let base = scene(json!({ "animation": "walk" }))["root"].clone();
    let scene = json!({ "root": heir(heir(base, "Walk"), "WALK") });
    let mut game = setup(json!({}), &Log::default()).file("main.scn.json", scene.to_string()).start();
    set(&mut game, json!({ "animations": { "Die": { "frames": [0] }, "die": null } })).unwrap();
    let hero = game.entity("Hero");
    let mut names = game.entities().unwrap().clips(hero);
    names.sort();
    assert_eq!(names, ["Die", "WALK", "Walk", "walk"]);
    assert_eq!(playing(game.steps(2)), Some(("walk".into(), 2.0)));
}

#[test]
fn a_wrong_guess_is_shown_the_right_form() {
    let sprite = |key: &str, value: Json| json!({ "sprite": { "texture": "a.png", key: value } });
    for (components, wanted) in [
        (json!({ "sprite": "a.png" }), r#"{ "texture": "a.png" }"#),
        (json!({ "text": "Hello" }), r#"{ "text": "Hello" }"#),
        (json!({ "screen": "top-left" }), r#"{ "anchor": "top-left" }"#),
        (json!({ "tilemap": "m.tmx" }), r#"{ "resource": "m.tmx" }"#),
        (json!({ "audio-source": "a.wav" }), r#"{ "sound": "a.wav" }"#),
        (json!({ "button": "Play" }), r#"{ "label": "Play" }"#),
        (json!({ "text": 3 }), "`font`, `size`"),
        (json!({ "text": { "shadow": 2 } }), "two numbers: [x, y]"),
        (json!({ "text": { "wrap": true } }), "the width of a line"),
        (json!({ "shape": { "size": 32 } }), "[width, height]"),
        (sprite("size", json!(32)), "[width, height]"),
        (sprite("flip", json!("x")), "[true, false]"),
        (sprite("pivot", json!("center")), "[0.5, 0.5]"),
        (sprite("pivot", json!([])), "has its default"),
        (sprite("animation", json!([0, 1])), r#""animations": {"#),
        (sprite("animations", json!({ "a": [0, 1] })), r#"{ "frames": [0,1] }"#),
    ] {
        let scene = json!({ "root": { "components": components } }).to_string();
        let problems =
            setup(json!({}), &Log::default()).file("main.scn.json", scene).problems_of(Engine::check);
        assert!(
            matches!(&problems[..], [only] if only.to_string().contains(wanted)),
            "{wanted}: {problems:?}"
        );
    }
}
