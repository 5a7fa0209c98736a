//! No frame asks the disk what a name means, however code names an asset and wherever its file is.

use caique::core::UntypedHandle;

use super::spy::Spy;
use super::*;

const MAP: &str =
    r#"<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16" version="1.10"/>"#;
pub(super) const MODEL: &str =
    r#"{ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{}] }"#;
pub(super) const DOT: &[u8] = b"\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x18\0\xff\xff\xff";
pub(super) const BEEP: &[u8] =
    b"RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data\x04\0\0\0\0\0\0\0";

/// A file, and Luau that names it as `name`.
const IN_LUAU: &[(&str, &str)] = &[
    ("a.entt.json", "world.spawn(asset(name))"),
    ("a.entt.json", "world.spawn(name)"),
    ("a.entt.json", "world.spawn({ extends = name })"),
    ("a.entt.json", "world.spawn({ children = { name } })"),
    ("a.entt.json", "world.spawn():add_script('res://holder.luau', { held = name })"),
    ("a.mesh.json", "world.spawn({ components = { ['render-object'] = { mesh = name } } })"),
    ("a.mesh.json", "world.spawn():set('render-object', { mesh = name })"),
    ("a.mat.json", "world.spawn():set('render-object', { mesh = 'builtin:cube', material = name })"),
    (
        "a.tex.json",
        "world.spawn():set('render-object', { mesh = 'builtin:cube', material = { texture = name } })",
    ),
    ("a.tex.json", "world.spawn():set('sprite', { texture = name })"),
    ("a.tga", "draw.sprite(name, vector.zero)"),
    ("a.tga", "draw.sprite({ image = name }, vector.zero)"),
    ("a.gltf", "world.spawn():set('model', { resource = name })"),
    ("a.tmx", "world.spawn():set('tilemap', { resource = name })"),
    ("a.ttf", "draw.text('a', vector.zero, { font = name })"),
    ("a.ttf", "draw.measure('a', { font = name })"),
    ("a.ttf", "world.spawn():set('text', { text = 'a', font = name })"),
    ("a.sound.json", "sound.play(name)"),
    ("a.sound.json", "sound.play_music(name)"),
    ("a.sound.json", "world.spawn():set('audio-source', { sound = name })"),
    ("a.luau", "world.spawn():add_script(name)"),
    ("a.luau", "world.spawn({ scripts = { name } })"),
    ("a.wndw.json", "units.open(name, 'res://empty.scn.json')"),
    ("a.scn.json", "units.open('res://main.wndw.json', name)"),
];

type Call = fn(&mut Context, &str) -> Result;

const IN_RUST: &[(&str, Call)] = &[
    ("a.entt.json", |cx, name| {
        let prefab = cx.assets().handle(name);
        cx.world()?.spawn_prefab(&prefab, None).map(drop)
    }),
    ("a.mat.json", |cx, name| {
        cx.assets()
            .poll(&cx.assets().handle::<Material>(name))
            .ready()
            .map_or(Ok(()), |_| Err("it is read".into()))
    }),
    ("a.mat.json", |cx, name| {
        cx.assets().resolve::<Material>(&name.parse::<u32>().map_or(name.into(), Value::from)).map(drop)
    }),
    ("a.mat.json", |cx, name| cx.assets().resolve_any(&name.into()).map(drop)),
    ("a.mat.json", |cx, name| cx.assets().resolve_any(&cx.assets().portable(&name.into())).map(drop)),
    ("a.mat.json", |cx, name| cx.decoder().decode::<Handle<Material>>(&name.into()).map(drop)),
    ("a.tex.json", |cx, name| cx.assets().resolve::<Material>(&Value::object([("texture", name)])).map(drop)),
    ("a.mesh.json", |cx, name| {
        let own = cx.world()?.spawn_empty(None)?;
        cx.world()?.set_component(own, "render-object", &Value::object([("mesh", name)]))
    }),
    ("a.luau", |cx, name| attach(cx, ScriptCall::new(name))),
    ("a.entt.json", |cx, name| {
        let eggs = Value::from_iter([Value::from(name)]);
        attach(cx, ScriptCall::new("Nest").with_parameters(Value::object([("eggs", eggs)])))
    }),
    ("a.sound.json", |cx, name| {
        cx.play_sound(name);
        Ok(())
    }),
    ("a.wndw.json", |cx, name| open(cx, name, "empty.scn.json")),
    ("a.scn.json", |cx, name| open(cx, "main.wndw.json", name)),
];

fn attach(cx: &mut Context, script: ScriptCall) -> Result {
    let own = cx.world()?.spawn_empty(None)?;
    cx.world()?.add_script(own, script);
    Ok(())
}

fn open(cx: &mut Context, window: &str, scene: &str) -> Result {
    let request = UnitRequest::new(cx.assets().handle(window), scene);
    cx.open_unit(request);
    Ok(())
}

/// Makes the calls of [`IN_RUST`] as it attaches.
#[derive(Default, Serialize, Deserialize)]
struct Caller {
    names: Vec<String>,
}

impl Script for Caller {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        IN_RUST.iter().zip(&self.names).try_for_each(|((_, call), name)| call(cx, name))
    }
}

fn contents(file: &str, uuid: usize) -> Vec<u8> {
    let mut keys = match file {
        "a.tga" => return DOT.into(),
        "a.gltf" => return MODEL.into(),
        "a.tmx" => return MAP.into(),
        "a.ttf" => return epaint_default_fonts::HACK_REGULAR.into(),
        "a.luau" => {
            return "local S = {} function S:on_attach() self.entity.tag = 'Scripted' end return S".into();
        }
        "a.entt.json" => json!({ "tag": "Spawned" }),
        "a.mesh.json" => json!({ "resource": "builtin:cube" }),
        "a.tex.json" => json!({ "image": "res://dot.tga" }),
        "a.sound.json" => json!({ "resource": "res://beep.wav" }),
        "a.wndw.json" => json!({ "size": [8, 8] }),
        _ => json!({}),
    };
    keys["uuid"] = uuid.into();
    keys.to_string().into()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Near,
    Hidden,
    BuildCache,
    /// Behind more folders than are surveyed.
    Far,
    /// Made while the game runs.
    New,
    ByUuid,
    FarByUuid,
}

/// A game in real time, whose `Hero` runs `code` once, when its tag is set to `Go`.
pub(super) fn playing(code: &str, has_many_folders: bool) -> (Spy, Setup) {
    let hero = format!(
        "local S = {{}} function S:on_draw() if self.entity.tag == 'Go' then self.entity.tag = 'Done'\n{code}\nend end return S"
    );
    let scene = json!({ "root": { "tag": "Hero", "scripts": ["scripts/hero.luau"], "components": { "camera": {} } } });
    let setup = with_app(setup(&Disk::new(), scene), json!({})).drawn().file("scripts/hero.luau", hero);
    let folders = 0..if has_many_folders { 500 } else { 0 };
    Spy::on(folders.fold(setup, |setup, number| setup.file(&format!("many/{number}/empty"), "")))
}

pub(super) fn go(game: &mut Game) {
    let hero = game.entity("Hero");
    world(game).set_tag(hero, "Go");
    game.steps(4).entity("Done");
}

fn is_ready(game: &Game, handle: &UntypedHandle) -> bool {
    matches!(game.assets().manager().clone().poll(handle.id()), AssetState::Ready(_))
}

/// Every name is given while no other thread gets an answer from the disk, so none finds the work done by another.
fn name_in_every_way(place: Place, watches: bool, records: bool) {
    let case = format!("{place:?}, watched: {watches}, recorded: {records}");
    eprintln!("{case}");
    let (above, is_by_uuid) = match place {
        Place::Hidden => (".hidden", false),
        Place::Far | Place::FarByUuid => ("z/far", place == Place::FarByUuid),
        _ => ("place", place == Place::ByUuid),
    };
    let files = IN_LUAU.iter().map(|way| way.0).chain(IN_RUST.iter().map(|way| way.0));
    let files: Vec<_> = (100..)
        .zip(files)
        .map(|(way, file)| (format!("{above}/{way}/{file}"), contents(file, way)))
        .collect();
    let name = |(way, (path, _)): (usize, &(String, _))| match is_by_uuid && path.ends_with(".json") {
        true => way.to_string(),
        false => path.clone(),
    };
    let names: Vec<_> = (100..).zip(&files).map(name).collect();
    let code =
        IN_LUAU.iter().zip(&names).map(|((_, code), name)| format!("do local name = '{name}' {code} end\n"));

    let (spy, mut setup) = playing(&code.collect::<String>(), above == "z/far");
    setup = setup
        .file("dot.tga", DOT)
        .file("beep.wav", BEEP)
        .file("empty.scn.json", "{}")
        .file("egg.entt.json", "{}");
    setup = setup.file("holder.luau", "return { held = asset('egg.entt.json') }");
    for (path, contents) in files.iter().filter(|_| place != Place::New) {
        setup = setup.file(path, &**contents);
    }
    if place == Place::BuildCache {
        setup = setup.file("place/CACHEDIR.TAG", "");
    }
    let folder = tempfile::tempdir().unwrap();
    (setup.options.watch, setup.options.record) = (watches, records.then(|| folder.path().join("run.json")));
    let mut game = setup.wire(|engine| engine.script::<Caller>("Caller")).start();
    spy.stall();
    files.iter().filter(|_| place == Place::New).for_each(|(path, contents)| game.write(path, contents));

    let (hero, names) = (game.entity("Hero"), Value::encode(&names[IN_LUAU.len()..]).unwrap());
    world(&mut game)
        .add_script(hero, ScriptCall::new("Caller").with_parameters(Value::object([("names", names)])));
    go(&mut game);
    spy.go_on();
    step_until(&mut game, |game| {
        let units = cx(game).units();
        let counts = ["Spawned", "Scripted"].map(|tag| world(game).tagged(tag).len());
        (counts, units.len()) == ([5, 3], 5) && units.into_iter().all(|unit| game.context(unit).is_ok())
    });
    for (path, _) in &files {
        let by_path = game.assets().resolve_any(&path.as_str().into()).unwrap();
        if !is_ready(&game, &by_path[0]) {
            step_until(&mut game, |game| is_ready(game, &by_path[0]));
        }
        // The search for uuids reads JSON files too, and a new file is news to the watcher.
        let may_be_read_again = path.ends_with(".json") || (place == Place::New && watches);
        if !may_be_read_again {
            assert_eq!(spy.times_opened(path), 1, "{path}; {case}");
        }
    }
    assert_eq!(spy.take_asked_by_main(), [""; 0], "{case}");
    assert_eq!(game.stop(), [""; 0], "{case}");
}

macro_rules! no_frame_asks_the_disk {
    ($($test:ident: $place:ident,)*) => {$(
        #[test]
        fn $test() {
            for (watches, records) in [(true, false), (false, false), (false, true)] {
                name_in_every_way(Place::$place, watches, records);
            }
        }
    )*};
}

no_frame_asks_the_disk! {
    no_frame_asks_the_disk_for_a_path_near_the_root: Near,
    no_frame_asks_the_disk_for_a_path_in_a_hidden_folder: Hidden,
    no_frame_asks_the_disk_for_a_path_in_a_build_cache: BuildCache,
    no_frame_asks_the_disk_for_a_path_in_a_huge_tree: Far,
    no_frame_asks_the_disk_for_a_path_that_is_new: New,
    no_frame_asks_the_disk_for_a_uuid: ByUuid,
    no_frame_asks_the_disk_for_a_uuid_in_a_huge_tree: FarByUuid,
}

#[test]
fn a_call_that_is_asked_to_wait_does_ask_the_disk() {
    for code in ["wait_for('.a/' .. 'b.luau')", "require('.a/' .. 'b.luau')"] {
        let (spy, setup) = playing(code, false);
        let mut game = setup.file(".a/b.luau", "return {}").start();
        spy.stall();
        go(&mut game);
        spy.go_on();
        let asked = spy.take_asked_by_main();
        assert!(
            ["list .a", "open .a/b.luau"].iter().all(|call| asked.contains(&call.to_string())),
            "{asked:?}"
        );
    }
}

#[test]
fn no_frame_asks_the_disk_to_change_scene() {
    for code in
        ["scene.enter('.a/' .. 'b.scn.json')", "scene.push('.a/' .. 'b.scn.json')", "scene.enter('7')"]
    {
        let (spy, setup) = playing(code, true);
        let next = json!({ "name": "Next", "uuid": 7 }).to_string();
        let mut game = setup.file(".a/b.scn.json", &*next).file("b.scn.json", next).start();
        let hero = game.entity("Hero");
        spy.stall();
        world(&mut game).set_tag(hero, "Go");
        assert!(game.steps(4).is_loading());
        spy.go_on();
        step_until(&mut game, |game| !game.is_loading());
        assert_eq!((cx(&mut game).scene_name(), spy.take_asked_by_main()), ("Next", vec![]));
    }
}

#[test]
fn a_wrong_name_is_reported_once_at_its_place_though_nothing_uses_it() {
    let wrong = [
        ("asset('rok' .. '.tga')", "did you mean `rock.tga`?"),
        ("asset('.a/' .. 'rok.tga')", "did you mean `.a/rock.tga`?"),
        ("asset('.a/' .. 'ROCK.tga')", "differs in letter case"),
        ("asset('4' .. '04')", "no asset has the uuid 404"),
        ("world.spawn('4' .. '04')", "has the uuid 404"),
        ("world.spawn('.a/' .. 'b.mat.json')", "found the material kind"),
        ("world.spawn():add_script('none' .. '.luau')", "cannot find `none.luau`"),
    ];
    for (code, message) in wrong {
        let (spy, setup) = playing(code, code.contains("04"));
        let mut game =
            setup.file("rock.tga", DOT).file(".a/rock.tga", DOT).file(".a/b.mat.json", "{}").start();
        spy.stall();
        go(&mut game);
        spy.go_on();
        let mut said = Vec::new();
        step_until(&mut game, |game| {
            said = game.problems();
            !said.is_empty()
        });
        said.extend(game.steps(5).problems());
        assert!(said.len() == 1 && said[0].contains(message) && said[0].contains("hero.luau:2"), "{said:#?}");
        assert_eq!(spy.take_asked_by_main(), [""; 0], "{code}");
    }
}

#[test]
fn in_a_small_game_every_name_gives_the_one_handle_at_once_also_after_an_edit() {
    let (spy, setup) = playing("", false);
    let mut game = setup.file("deep/down/a.mat.json", r#"{ "uuid": 1 }"#).start();
    let by_path = game.assets().handle::<Material>("deep/down/a.mat.json");
    game.assets().load(&by_path).unwrap();
    spy.stall();
    assert_eq!(game.assets().handle("1"), by_path);
    assert!(cx(&mut game).has_scene("main.scn.json") && !cx(&mut game).has_scene("deep/none.scn.json"));
    spy.go_on();

    game.write("deep/down/a.mat.json", r#"{ "uuid": 2, "unlit": true }"#);
    let is_edited = |game: &mut Game| game.assets().poll(&by_path).ready().is_some_and(|paint| paint.unlit);
    step_until(&mut game, is_edited);
    step_until(&mut game, |game| {
        game.assets().resolve_any(&"2".into()).unwrap() == [by_path.untyped().clone()]
    });
    assert_eq!(spy.take_asked_by_main(), [""; 0]);
}

#[test]
fn a_replay_gets_the_same_answers_whatever_other_threads_have_found_out() {
    let code = "local log, bat = world.spawn(), world.spawn('1' .. '2')
        log.parent = self.entity
        log.tag = `{asset('1' .. '2')} {asset('z/FAR/' .. 'bat.entt.json')} `
        self.log, self.bat = log, bat
        elseif self.log then self.log.tag ..= if self.bat.pending then '?' else '!'";
    let folder = tempfile::tempdir().unwrap();
    let play = |records: bool| {
        let (spy, setup) = playing(code, true);
        let mut setup = setup.file("z/far/bat.entt.json", r#"{ "uuid": 12, "tag": "Bat" }"#);
        let options = &mut setup.options;
        *(if records { &mut options.record } else { &mut options.replay }) =
            Some(folder.path().join("run.json"));
        let mut game = setup.start();
        if records {
            spy.stall();
            go(&mut game);
            spy.go_on();
            step_until(&mut game, |game| world(game).find("Bat").is_some());
            game.steps(2);
        } else {
            let assets = game.assets().clone();
            std::thread::spawn(move || assets.handle::<Prefab>("12")).join().unwrap();
            go(&mut game);
            while game.is_replaying() {
                game.step();
            }
        }
        let mut said = Vec::new();
        for _ in 0..60_000 {
            said = game.problems();
            if !said.is_empty() {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        assert!(said.len() == 1 && said[0].contains("differs in letter case"), "{said:#?}");
        let (hero, world) = (game.entity("Done"), world(&mut game));
        world.tag(world.children(hero).next().unwrap()).unwrap().to_owned()
    };
    let recorded = play(true);
    assert!(
        recorded.starts_with("12 res://z/FAR/bat.entt.json ???") && recorded.ends_with('!'),
        "{recorded}"
    );
    assert_eq!(play(false), recorded);
}
