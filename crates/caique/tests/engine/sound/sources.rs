//! The `audio-source` component.

use super::*;

fn scene(source: Json) -> Json {
    json!({ "root": { "tag": "Cart", "children": [{ "tag": "Bell", "components": { "audio-source": source } }] } })
}

fn start(source: Json) -> (Game, Entity) {
    let mut game = setup(scene(source)).start();
    let bell = game.entity("Bell");
    (game, bell)
}

fn set(game: &mut Game, bell: Entity, keys: &str) {
    game.entities().unwrap().set_component(bell, "audio-source", &Value::from_json(keys).unwrap()).unwrap();
}

#[test]
fn it_follows_its_keys() {
    let (mut game, bell) = start(json!({ "sound": "rise.wav", "volume": 0.5 }));
    game.expect_levels(&risen([0.25, 0.75]));
    set(&mut game, bell, r#"{ "volume": 1, "pitch": 2 }"#);
    game.expect_levels(&risen([3.0, 5.0]));
    set(&mut game, bell, r#"{ "time": 0.875, "loop": true }"#);
    game.expect_levels(&risen([29.0, 31.0, 1.0]));
    set(&mut game, bell, r#"{ "playing": false }"#);
    game.expect_levels(&[0.0; 2]);
    set(&mut game, bell, r#"{ "playing": true }"#);
    game.expect_levels(&risen([3.0]));
    game.script().set_group_volume("bells", 0.5, 0.0);
    set(&mut game, bell, r#"{ "sound": "blip.wav", "group": "bells", "loop": false }"#);
    game.expect_levels(&[0.25, 0.25, 0.0]);
}

#[test]
fn it_follows_its_entity_and_stops_with_it() {
    let (mut game, bell) = start(json!({ "sound": "drone.wav", "spatial": true, "range": 100 }));
    let cart = game.entity("Cart");
    game.expect_levels(&[0.25]);
    game.entities().unwrap().transform_mut(cart).unwrap().position = Vec3::X * -20.0;
    game.steps(1).expect_ears(&[[1.0 / 9.0, 0.2 / 9.0]]);
    game.entities().unwrap().set_active(cart, false);
    game.expect_levels(&[0.0]);
    game.entities().unwrap().set_active(cart, true);
    game.expect_ears(&[[1.0 / 9.0, 0.2 / 9.0]]);
    game.entities().unwrap().despawn(bell);
    game.expect_levels(&[0.0]);
}

#[derive(Default, Serialize, Deserialize)]
struct Vanish {
    own: SoundId,
}

impl Script for Vanish {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        self.own = cx.play_sound(looped("drone.wav").with_volume(0.0));
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let Event::SoundEnded { entity, .. } = *event else { return Ok(false) };
        Ok(cx.entities()?.despawn(entity))
    }
}

#[test]
fn a_script_starts_it_and_hears_of_its_end() {
    let mut scene = scene(json!({ "sound": "blip.wav", "autoplay": false }));
    scene["root"]["scripts"] = json!(["Vanish"]);
    let mut game = setup(scene).wire(|engine| engine.script::<Vanish>("Vanish")).start();
    let (cart, bell) = (game.entity("Cart"), game.entity("Bell"));
    game.expect_levels(&[0.0]);
    for _ in 0..2 {
        game.entities().unwrap().play_source(bell).unwrap();
        game.expect_levels(&[0.5; 3]);
    }
    game.entities().unwrap().stop_source(bell);
    game.expect_levels(&[0.0; 2]);
    game.entities().unwrap().play_source(bell).unwrap();
    assert!(game.steps(3).entities().unwrap().contains(bell));
    assert!(!game.steps(1).entities().unwrap().contains(bell));
    let error = game.entities().unwrap().play_source(cart).unwrap_err();
    assert!(error.message().contains("`Cart`") && error.message().contains("no `audio-source`"), "{error}");
}

#[test]
fn a_save_goes_on_from_where_it_was_and_what_has_played_does_not_play_again() {
    let source = |keys: Json| json!({ "components": { "audio-source": keys }, "scripts": ["Vanish"] });
    let sources = [
        json!({ "components": { "audio-source": { "sound": "blip.wav" } } }),
        source(json!({ "sound": "rise.wav", "loop": true, "pitch": 1.1, "volume": 0.5 })),
        source(json!({ "sound": "rise.wav", "pitch": 0.7, "volume": 0.25 })),
    ];
    let setup =
        || setup(json!({ "root": { "children": sources } })).wire(|engine| engine.script::<Vanish>("Vanish"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.scn.json");
    let mut first = setup().start();
    first.steps(7).save_scene(&path).unwrap();
    let mut second = setup();
    second.options.scene = Some(path.display().to_string());
    let mut second = second.start();

    let heard = first.hear(100);
    assert!(heard[0][0] > 0.1 && heard[0][0] < 0.2);
    second.expect_ears(&heard);
    let [first, second] = [(first, "a.scn.json"), (second, "b.scn.json")].map(|(mut game, name)| {
        game.save_scene(folder.path().join(name)).unwrap();
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    });
    assert_eq!(first, second);
}

#[test]
fn edits_to_its_scene_and_to_its_sound_are_heard_without_a_restart() {
    let mut game = crate::reload::watched(setup(scene(json!({ "sound": "rise.wav" })))).start();
    game.steps(2)
        .edit_file("main.scn.json", scene(json!({ "sound": "rise.wav", "volume": 0.5, "loop": true })));
    game.expect_levels(&risen([1.75]));
    game.write("rise.wav", wav(3200, 3200, |_| -0.5));
    game.play_until(|game| game.take_audio().last() == Some(&[-0.25; 2]));
}

#[test]
fn another_sound_starts_on_a_source_that_has_ended_but_not_on_one_that_was_stopped() {
    for (autoplay, is_stopped, level) in [(true, false, 0.25), (true, true, 0.0), (false, false, 0.0)] {
        let (mut game, bell) = start(json!({ "sound": "blip.wav", "autoplay": autoplay, "playing": true }));
        game.expect_levels(&[0.5, 0.5, 0.5, 0.5, 0.0, 0.0]);
        if is_stopped {
            game.entities().unwrap().stop_source(bell);
        }
        set(&mut game, bell, r#"{ "volume": 1 }"#);
        game.expect_levels(&[0.0]);
        set(&mut game, bell, r#"{ "sound": "drone.wav" }"#);
        game.expect_levels(&[level; 2]);
    }
}
