//! An asset is one asset to the whole engine, also when a frame has given it a second handle.

use std::time::Duration;

use caique::core::Shader;

use super::naming::{BEEP, DOT, MODEL, go, playing};
use super::spy::Spy;
use super::*;
use crate::scenes::gpu;

/// `path`, as a file in a folder that is not surveyed would write it.
fn other_name(path: &str) -> String {
    format!("res://.hidden//{path}")
}

/// The asset's own handle, and another.
fn both<T: caique::core::Asset>(game: &Game, path: &str) -> [Handle<T>; 2] {
    let handles = [game.assets().handle(path), game.assets().handle(&other_name(path))];
    assert_ne!(handles[0], handles[1]);
    handles
}

/// A game in real time, with too many folders for its uuids to be surveyed.
fn large(scene: serde_json::Value) -> Setup {
    let setup = setup(&Disk::new(), scene).file(".hidden/empty", "").on_disk();
    (0..500).fold(setup, |setup, number| setup.file(&format!("many/{number}/empty"), ""))
}

/// Its frames never learn what is in `.hidden`. It records to the folder.
fn recorded(mut setup: Setup) -> (tempfile::TempDir, Setup) {
    let folder = tempfile::tempdir().unwrap();
    setup.options.record = Some(folder.path().join("run.json"));
    (folder, setup.file(".hidden/empty", "").on_disk())
}

fn spawn_whole(game: &mut Game, file: &str) -> Entity {
    let own = spawn(game, file);
    step_until(game, |game| !world(game).is_pending(own));
    own
}

fn saved(game: &mut Game) -> String {
    let folder = tempfile::tempdir().unwrap();
    game.save_scene(folder.path().join("save.scn.json")).unwrap();
    std::fs::read_to_string(folder.path().join("save.scn.json")).unwrap()
}

const COUNTER: &str =
    "local S, count = {}, 0 function S:on_attach() count += 1 self.entity.tag = `{count}` end return S";

#[test]
fn a_luau_file_runs_once_and_is_saved_under_its_path() {
    let (spy, setup) = Spy::on(setup(&Disk::new(), json!({})));
    let mut game = setup.file("count.luau", COUNTER).file(".hidden/empty", "").start();
    spy.stall();
    spy.go_on();
    for (name, count) in [(other_name("count.luau"), "1"), ("count.luau".into(), "2")] {
        let own = world(&mut game).spawn_empty(None).unwrap();
        world(&mut game).add_script(own, ScriptCall::new(&name));
        step_until(&mut game, |game| world(game).tag(own).is_some());
        assert_eq!(world(&mut game).tag(own), Some(count));
    }
    assert_eq!(spy.take_asked_by_main(), [""; 0]);
    let text = saved(&mut game);
    // For each instance, and for their one group.
    assert_eq!([".luau", "res://count.luau"].map(|name| text.matches(name).count()), [3, 3], "{text}");
}

#[test]
fn a_prefab_overrides_the_script_that_its_base_has_by_another_name() {
    let script = "local S = { word = '' } function S:on_attach() self.entity.tag ..= self.word end return S";
    let base = json!({ "tag": "Says ", "scripts": { "say.luau": { "word": "base" } } });
    let own =
        json!({ "extends": "base.entt.json", "scripts": { other_name("say.luau"): { "word": "own" } } });
    let setup = setup(&Disk::new(), json!({})).file("say.luau", script);
    let (_folder, setup) =
        recorded(setup.file("base.entt.json", base.to_string()).file("own.entt.json", own.to_string()));
    let mut game = setup.start();
    let own = spawn_whole(&mut game, "own.entt.json");
    assert_eq!(world(game.steps(2)).tag(own), Some("Says own"));
}

#[test]
fn a_prefab_that_contains_or_extends_itself_by_another_name_is_refused() {
    let name = other_name("loop.entt.json");
    for prefab in [json!({ "children": [name, name] }), json!({ "extends": name })] {
        let (_folder, setup) =
            recorded(setup(&Disk::new(), json!({})).file("loop.entt.json", prefab.to_string()));
        let mut game = setup.start();
        let prefab = game.assets().handle("loop.entt.json");
        let error = world(&mut game).spawn_prefab(&prefab, None).unwrap_err();
        assert_eq!(error.message(), "this entity contains or extends itself");
        assert!(world(&mut game).is_empty());
    }
}

#[test]
fn an_edit_keeps_the_state_of_a_child_that_was_named_before_it_was_looked_up() {
    let inner = json!({ "uuid": 7, "tag": "Inner", "components": { "health": { "now": 9 } } });
    let outer = |tag: &str| json!({ "tag": tag, "children": [7] });
    let setup = large(json!({})).file("inner.entt.json", inner.to_string());
    let mut game = watched(setup.file("outer.entt.json", outer("Old").to_string())).start();
    let own = spawn_whole(&mut game, "outer.entt.json");
    let child = game.entity("Inner");
    world(&mut game).insert(child, Health { now: 1, most: 0 });

    game.write("outer.entt.json", outer("New").to_string());
    game.wait_for_files();
    // As a rule the search for uuids is over by the time of the next frame.
    let assets = game.assets().clone();
    std::thread::spawn(move || assets.handle::<Prefab>("7")).join().unwrap();
    step_until(&mut game, |game| world(game).tag(own) == Some("New"));
    assert_eq!(world(&mut game).get(child), Some(&Health { now: 1, most: 0 }));
}

#[test]
fn a_save_has_the_real_paths_and_so_the_same_bytes_once_it_is_loaded() {
    let mesh = json!({ "uuid": 7, "resource": "builtin:cube" }).to_string();
    let setup = || large(json!({})).file("a.mesh.json", &*mesh).file("a.mat.json", "{}");
    let mut game = setup().start();
    let own = world(&mut game).spawn_empty(None).unwrap();
    set(world(&mut game), own, "render-object", json!({ "material": other_name("a.mat.json"), "mesh": 7 }));
    let first = saved(&mut game);
    assert!(first.contains("res://a.mesh.json") && first.contains("res://a.mat.json"), "{first}");
    assert_eq!(saved(&mut setup().file("main.scn.json", &*first).start()), first);
}

#[test]
fn the_music_goes_on_when_it_is_asked_for_by_another_name() {
    for (file, is_same) in [("a.wav", true), ("b.wav", false)] {
        let (spy, setup) = Spy::on(setup(&Disk::new(), json!({})).file(".hidden/empty", ""));
        let mut game = setup.file("a.wav", BEEP).file("b.wav", BEEP).start();
        let [own, _] = ["a.wav", "b.wav"].map(|file| game.assets().handle::<Sound>(file));
        game.assets().load(&own).unwrap();
        let first = cx(&mut game).play_music("a.wav", 0.0);
        spy.stall();
        let name = other_name(file);
        let second = cx(game.steps(1)).play_music(&*name, 0.0);
        assert_eq!(cx(game.steps(2)).play_music(&*name, 0.0), second);
        let has_gone_on = cx(game.steps(1)).is_sound_playing(first);
        spy.go_on();
        assert!(has_gone_on);

        step_until(&mut game, |game| cx(game).music() == first || !cx(game).is_sound_playing(first));
        assert_eq!([first, second].map(|id| cx(&mut game).is_sound_playing(id)), [is_same, true]);
        assert_eq!(cx(&mut game).play_music(file, 0.0), if is_same { first } else { second });
        cx(&mut game).stop_sound(second, 0.0);
        assert!(!cx(game.steps(1)).is_sound_playing(first));
        assert_eq!(spy.take_asked_by_main(), [""; 0]);
    }
}

#[test]
fn a_replay_learns_in_the_same_frame_that_the_music_has_not_changed() {
    let code = "self.first = sound.play_music('res://a.wav') sound.play_music('res://.hidden//a.wav')
        self.log = world.spawn() self.log.parent = self.entity self.log.tag = '?'
        elseif self.log then self.log.tag ..= if sound.music() == self.first then '!' else '?'";
    let folder = tempfile::tempdir().unwrap();
    let log = |game: &mut Game| {
        let (hero, world) = (game.entity("Done"), world(game));
        world.tag(world.children(hero).next().unwrap()).unwrap().to_owned()
    };
    let start = |records: bool| {
        let (spy, mut setup) = playing(code, false);
        let (options, file) = (&mut setup.options, Some(folder.path().join("run.json")));
        *(if records { &mut options.record } else { &mut options.replay }) = file;
        (spy, setup.file("a.wav", BEEP).file(".hidden/empty", "").start())
    };
    let (spy, mut game) = start(true);
    spy.stall();
    go(&mut game);
    spy.go_on();
    step_until(&mut game, |game| log(game).ends_with('!'));
    let recorded = log(&mut game);
    assert!(recorded.starts_with("???") && game.stop().is_empty(), "{recorded}");

    let (_spy, mut game) = start(false);
    go(&mut game);
    while game.is_replaying() {
        game.step();
    }
    assert_eq!(log(&mut game), recorded);
}

#[test]
fn a_model_and_a_sound_that_are_given_their_other_names_do_not_start_again() {
    // Eight seconds of silence.
    let (bytes, header) = (128_000_u32, &BEEP[8..40]);
    let wav =
        [&b"RIFF"[..], &(bytes + 36).to_le_bytes(), header, &bytes.to_le_bytes(), &vec![0; bytes as usize]];
    let setup = setup(&Disk::new(), json!({})).file("a.gltf", MODEL).file("a.wav", wav.concat());
    let (_folder, setup) = recorded(setup);
    let mut game = setup.start();
    let (models, sounds) = (both(&game, "a.gltf"), both::<Sound>(&game, "a.wav"));
    game.assets().load_all([models[1].untyped().clone(), sounds[1].untyped().clone()]);
    let [playing, ended] = [true, false].map(|looping| {
        let own = world(&mut game).spawn_empty(None).unwrap();
        let mut source = AudioSource::new(sounds[0].clone()).with_looping(looping);
        source.time = if looping { 4.0 } else { 9.0 };
        world(&mut game).insert(own, source);
        own
    });
    world(&mut game).insert(playing, ModelInstance::new(models[0].clone()));
    let seen = |game: &mut Game| {
        let world = world(game.steps(3));
        let sources = [playing, ended].map(|own| world.get::<AudioSource>(own).unwrap());
        (sources.map(|it| (it.is_playing(), it.time > 4.0)), world.children(playing).collect::<Vec<_>>())
    };
    let before = seen(&mut game);
    assert_eq!((before.0, before.1.len()), ([(true, true), (false, false)], 1));

    world(&mut game).get_mut::<ModelInstance>(playing).unwrap().resource = models[1].clone();
    for own in [playing, ended] {
        world(&mut game).get_mut::<AudioSource>(own).unwrap().sound = sounds[1].clone();
    }
    assert_eq!(seen(&mut game), before);
}

/// A replay spawns as its recording did only if the same prefabs are still in memory.
#[test]
fn busy_workers_do_not_keep_an_asset_whose_name_has_been_looked_up() {
    let disk = Disk::new();
    let setup = setup(&disk, json!({})).file(".hidden/a.mat.json", "{}").on_disk();
    let slow = |number| format!("{number}.entt.json");
    let mut game = (0..8).fold(setup, |setup, n| setup.file(&slow(n), r#"{ "tag": "Slow" }"#)).start();
    let busy: Vec<_> = (0..8).map(|number| game.assets().handle::<Prefab>(&slow(number))).collect();
    busy.iter().for_each(|prefab| _ = game.assets().poll(prefab));
    let paint = game.assets().handle::<Material>(".hidden/a.mat.json");
    let key = game.assets().load(&paint).map(|_| paint.key()).unwrap();
    drop(paint);
    let state = game.steps(2).assets().poll(key);
    disk.gate.open();
    assert!(matches!(state, AssetState::Gone));
}

#[test]
fn a_name_that_is_looked_up_while_its_asset_is_being_replaced_gets_the_new_version() {
    for _ in 0..10 {
        let disk = Disk::new();
        let mut game = setup(&disk, json!({})).file(".hidden/empty", "").on_disk().start();
        let (assets, own) = (game.assets().clone(), game.assets().handle::<Prefab>("robot.entt.json"));
        assets.poll(&own);
        step_until(&mut game, |_| disk.has_begun("Slow robot"));
        let other = assets.handle::<Prefab>(&other_name("robot.entt.json"));
        // Each is given the time to start waiting.
        std::thread::scope(|scope| {
            scope.spawn(|| assets.replace(&own, Prefab::new(Value::NULL)).unwrap());
            std::thread::sleep(Duration::from_millis(10));
            scope.spawn(|| assets.load(&other).unwrap());
            std::thread::sleep(Duration::from_millis(10));
            disk.gate.open();
        });
        assert!(assets.load(&other).unwrap().description().is_null());
    }
}

/// Shows a sky, and text in each font.
#[derive(Clone, Default)]
struct Shown {
    sky: Arc<Mutex<Option<Sky>>>,
    fonts: Arc<Mutex<Vec<Handle<Font>>>>,
}

impl Script for Shown {
    fn on_draw(&mut self, _: &mut Context, frame: &mut Frame) -> Result {
        frame.set_sky(self.sky.lock().unwrap().as_ref());
        let fonts = self.fonts.lock().unwrap();
        // More than a page of glyphs.
        for (font, size) in fonts.iter().flat_map(|font| (30..60).map(move |size| (font, size as f32))) {
            let style = TextStyle::default().with_font(font).with_size(size);
            ('A'..='z').for_each(|letter| {
                frame.screen(Anchor::TopLeft).text(&letter.to_string(), Vec2::splat(8.0), &style)
            });
        }
        Ok(())
    }
}

#[test]
fn every_kind_is_on_the_gpu_once() {
    let (spy, shown) = (gpu::Spy::default(), Shown::default());
    let scene = json!({ "scripts": ["Shown"], "root": { "components": { "camera": {} } } });
    let shader = json!({ "vertex": { "resource": "a.vert" }, "fragment": { "resource": "a.frag" } });
    let script = shown.clone();
    let setup = setup(&Disk::new(), scene)
        .file("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        .file("a.tga", DOT)
        .file("a.ttf", epaint_default_fonts::HACK_REGULAR)
        .file("a.shader.json", shader.to_string())
        .file("a.vert", "#version 330 core\nvoid main() { gl_Position = vec4(0.0); }")
        .file("a.frag", "#version 330 core\nout vec4 pixel;\nvoid main() { pixel = vec4(1.0); }")
        .wire(|engine| engine.script_factory("Shown", move |_, _| Ok(script.clone())));
    let (_folder, setup) = recorded(setup.wire(|engine| engine.renderer("spy", spy.clone())).drawn());
    let mut game = setup.start();
    let (meshes, textures, images) =
        (both::<Mesh>(&game, "a.obj"), both::<Texture>(&game, "a.tga"), both::<Image>(&game, "a.tga"));
    let (shaders, fonts) = (both::<Shader>(&game, "a.shader.json"), both::<Font>(&game, "a.ttf"));
    let all = [meshes[1].untyped(), textures[1].untyped(), images[1].untyped(), shaders[1].untyped()];
    game.assets().load_all(all.into_iter().chain([fonts[1].untyped()]).cloned());

    let [own, with_other] = [0, 1].map(|name| {
        let (mut textured, mut shaded, mut sky) = (Material::default(), Material::default(), Sky::default());
        (textured.texture, shaded.shader) = (Some(textures[name].clone()), Some(shaders[name].clone()));
        for material in [textured, shaded] {
            let object = RenderObject::new(meshes[name].clone()).with_material(game.assets().add(material));
            let own = world(&mut game).spawn_empty(None).unwrap();
            world(&mut game).insert(own, object);
            world(&mut game).insert(own, Sprite::new(textures[name].clone()));
        }
        sky.image = Some(images[name].clone());
        *shown.sky.lock().unwrap() = Some(sky);
        shown.fonts.lock().unwrap().push(fonts[name].clone());
        (spy.count(game.steps(12)), spy.count_of("glIsProgram"))
    });
    assert_eq!(with_other, own);
}
