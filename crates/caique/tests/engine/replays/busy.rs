//! A game that looks at everything outside itself, in real time, is replayed exactly.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use caique::core::{
    Allowance, Asset, AssetState, Clock, LoadContext, Loader, Random, SaveRequest, SavedScene, Scene,
    UpdateReport, WindowSettings,
};
use caique::prelude::*;
use serde_json::json;
use tempfile::TempDir;

use super::Trace;
use crate::game::{Game, Setup};
use crate::scenes::with_app;

/// Moves on by a random time whenever it is read, and now and then stalls.
struct Jittery(Mutex<(Random, Duration)>);

impl Clock for Jittery {
    fn now(&self) -> Duration {
        let (random, now) = &mut *self.0.lock().unwrap();
        let most = if random.chance(0.02) { 4000 } else { 300 };
        *now += Duration::from_micros(random.below(most) as u64);
        *now
    }

    fn sleep(&self, duration: Duration) {
        self.0.lock().unwrap().1 += duration;
    }
}

struct SlowDisk(Duration);

impl Loader for SlowDisk {
    type Asset = Prefab;

    fn load(&self, description: &Value, _: &LoadContext) -> Result<Arc<Prefab>> {
        std::thread::sleep(self.0);
        Ok(Arc::new(Prefab::new(description.clone())))
    }
}

/// Any change in the order of hooks changes its random numbers. `KIND` makes a group of its own.
#[derive(Default, Serialize, Deserialize)]
struct Bee<const KIND: u8>;

impl<const KIND: u8> Script for Bee<KIND> {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        cx.transform_mut()?.position.y = cx.random().unit();
        Ok(())
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        cx.transform_mut()?.position.x += dt * cx.random().unit() + cx.input().mouse_delta().x;
        if cx.random().chance(0.004) {
            let own = cx.entity()?;
            cx.entities()?.despawn(own);
        } else if cx.random().chance(0.01) {
            let file = format!("egg{}.entt.json", cx.random().below(EGGS));
            let prefab = cx.assets().handle(&file);
            cx.entities()?.spawn_prefab(&prefab, None)?;
        }
        Ok(())
    }

    fn on_draw(&mut self, cx: &mut Context, _: &mut Frame) -> Result {
        cx.transform_mut()?.position.z += cx.random().unit();
        Ok(())
    }
}

const EGGS: usize = 12;

/// Adds a deferrable system and some logics.
#[derive(Default, Serialize, Deserialize)]
struct Wind;

impl Script for Wind {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let (own, world) = (cx.entity()?, cx.world()?);
        let blow = move |world: &mut World, dt: f32| {
            world.transform_mut(own).into_iter().for_each(|at| at.position.x = at.position.x * 0.9 + dt);
            Ok(())
        };
        world.find_all("Bee").into_iter().for_each(|bee| {
            world.add_logic(Logic::on(bee, "gust", move |world, _, dt| blow(world, dt)));
        });
        world.add_system("wind", Schedule::new().deferrable(), blow)
    }
}

/// A hand-written scene that counts for as long as its allowance lasts.
struct Counter(Trace);

impl Scene for Counter {
    fn update(&mut self, cx: &mut Context, _: f32, allowance: Allowance) -> Result<UpdateReport> {
        let end = cx.clock().now() + allowance.limit().unwrap();
        let count = (0..).take_while(|_| cx.journal().answer("counts", || cx.clock().now() < end)).count();
        self.0.add(format!("counted {count}"));
        Ok(UpdateReport::default())
    }

    fn draw(&mut self, _: &mut Context, _: &mut Frame) -> Result {
        Ok(())
    }

    fn save(&mut self, _: &mut Context, _: &SaveRequest) -> Result<SavedScene> {
        Ok(SavedScene::default())
    }
}

/// The app's script. It writes down all that it can see, and keys make it do things.
struct Director(Trace, Option<SoundId>);

impl Script for Director {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        self.0.add(format!("{:?} {event:?}", cx.unit()));
        let Event::KeyPressed(key) = event else { return Ok(false) };
        match key {
            KeyCode::A => cx.enter_scene("main.scn.json"),
            KeyCode::B => cx.enter_scene("counter"),
            KeyCode::C => cx.push_scene("main.scn.json"),
            KeyCode::D if cx.scene_name() == "Hive" => cx.save_scene("new")?,
            KeyCode::E => cx.enter_scene(SceneRequest::saved(&cx.saves()[0])),
            KeyCode::F => self.0.add(format!("deleted {}", cx.delete_save("spare")?)),
            KeyCode::G => {
                let luck = cx.random().unit();
                cx.store("luck", luck)?;
            }
            KeyCode::H => self.1 = Some(cx.play_sound("blip.wav")),
            KeyCode::I if cx.units().len() == 1 => {
                let window = cx.assets().handle::<WindowSettings>("side.wndw.json");
                cx.open_unit(UnitRequest::new(window, "counter"));
            }
            _ => {}
        }
        Ok(false)
    }

    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let texture = cx.assets().poll(&cx.assets().handle::<Texture>("crate.png"));
        let is_ready = matches!(texture, AssetState::Ready(_));
        let sound = self.1.map(|sound| cx.is_sound_playing(sound));
        let data = (cx.stored("luck"), cx.saves(), cx.units(), cx.window_size(), cx.loading_progress());
        self.0.add(format!(
            "{dt} {is_ready} {sound:?} {data:?} {:?} {:?}",
            cx.random().clone(),
            cx.last_frame()
        ));
        Ok(())
    }
}

fn setup(seed: u64, load_time: u64, policy: &str, trace: &Trace) -> Setup {
    let bee = |number: usize| json!({ "tag": "Bee", "scripts": [format!("Bee{}", number % 7 / 3)] });
    let children: Vec<_> = (0..70).map(bee).collect();
    let app = json!({ "scripts": ["Director"], "allowance-ms": 3, "unloading-policy": policy,
        "loading-policy": if policy == "app" { "scene" } else { "lazy" } });
    let scene = json!({ "name": "Hive", "root": { "scripts": ["Wind"], "components": { "camera": {} }, "children": children } });
    let egg = |number: usize| match number % 3 {
        0 => json!({ "tag": "Egg", "components": { "model": { "resource": "rock.glb" } } }),
        1 => {
            json!({ "tag": "Egg", "components": { "audio-source": { "sound": "blip.wav", "autoplay": true } } })
        }
        _ => json!({ "tag": "Egg", "children": [bee(number), format!("egg{}.entt.json", number - 1)] }),
    };
    let (trace, counted) = (trace.clone(), trace.clone());
    let mut setup = (0..EGGS)
        .fold(with_app(Setup::new(scene), app), |setup, at| {
            setup.file(&format!("egg{at}.entt.json"), egg(at).to_string())
        })
        .file("side.wndw.json", r#"{ "size": [32, 32] }"#)
        .file("rock.glb", *include_bytes!("../../../../../assets/showcase/rock.glb"))
        .file("crate.png", *include_bytes!("../../../../../assets/ring/crate.png"))
        .file("blip.wav", crate::sound::wav(8000, 800, |_| 0.5))
        .wire(|engine| {
            engine
                .clock(Jittery(Mutex::new((Random::new(seed), Duration::ZERO))))
                .loader(SlowDisk(Duration::from_millis(load_time)))
                .script::<Bee<0>>("Bee0")
                .script::<Bee<1>>("Bee1")
                .script::<Bee<2>>("Bee2")
                .script::<Wind>("Wind")
                .script_factory("Director", move |_, _| Ok(Director(trace.clone(), None)))
                .scene("counter", move |_| Ok(Counter(counted.clone())))
        });
    setup.options.fixed_step = None;
    setup
}

fn play_by_chance(game: &mut Game, random: &mut Random) {
    use KeyCode::*;
    let step_past_loading = |game: &mut Game| {
        game.pace();
        while game.step() && game.is_loading() {
            std::thread::sleep(Duration::from_millis(1));
        }
    };
    for _ in 0..80 {
        let key = [A, B, C, D, E, F, G, H, I][random.below(9)];
        let place = Vec2::new(random.range(8.0..64.0), random.range(8.0..64.0));
        match random.below(12) {
            0..3 => [Event::press(key), Event::release(key)].into_iter().for_each(|event| game.send(event)),
            3 => game.send(Event::mouse_moved(place, place / 7.0)),
            4 => game.send(Event::Resized(place.round())),
            _ => {}
        }
        step_past_loading(game);
    }
    step_past_loading(game);
    game.send(Event::press(A));
    (0..12).for_each(|_| step_past_loading(game));
}

fn saved(game: &mut Game, path: &Path) -> String {
    game.save_scene(path).unwrap();
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_busy_game_in_real_time_is_replayed_exactly_on_another_clock_disk_and_renderer() {
    let mut recordings = String::new();
    for seed in 0..6 {
        let (folder, trace) = (TempDir::new().unwrap(), Trace::default());
        let path = |name: &str| folder.path().join(name);
        std::fs::create_dir_all(path("run.data/saves")).unwrap();
        std::fs::write(path("run.data/stored.json"), r#"{ "values": { "luck": 0.25 } }"#).unwrap();
        for name in ["old", "spare"] {
            let scene =
                json!({ "name": name, "root": { "scripts": ["Bee0"], "components": { "camera": {} } } })
                    .to_string();
            std::fs::write(path(&format!("run.data/saves/{name}.scn.json")), scene).unwrap();
        }
        let policy = ["unused", "scene", "app"][seed as usize % 3];
        let drawn_if = |setup: Setup, is_drawn| if is_drawn { setup.drawn() } else { setup };

        let recorded = drawn_if(setup(seed, 6, policy, &trace), seed == 0).recording(&path("run.json"));
        let mut game = if seed == 2 { recorded.start() } else { recorded.launch() };
        play_by_chance(&mut game, &mut Random::new(seed));
        let first = (saved(&mut game, &path("first.scn.json")), trace.take());
        assert_eq!(game.stop(), [""; 0], "seed {seed}");
        std::fs::remove_dir_all(path("run.data")).unwrap();

        let mut replayed = drawn_if(setup(!seed, seed % 2 * 12, policy, &trace), seed == 1);
        replayed.options.data_folder = Some(path("run.data"));
        let mut game = replayed.replaying(&path("run.json")).start();
        game.play_out();
        let second = (saved(&mut game, &path("second.scn.json")), trace.take());
        first.1.iter().zip(&second.1).for_each(|(then, now)| assert_eq!(then, now, "seed {seed}"));
        assert_eq!(game.stop(), [""; 0], "seed {seed}");
        assert!(first == second, "seed {seed}");
        assert!(!path("run.data").exists());
        recordings += &std::fs::read_to_string(path("run.json")).unwrap();
    }
    // That the outside did have its say.
    for topic in
        ["system-deferred", "scripts-paused", "slice-over", "counts", Prefab::NAME, Model::NAME, Sound::NAME]
    {
        let opening = format!("\"{topic}\":[");
        let mut lists = recordings.split(&opening).skip(1);
        assert!(lists.any(|list| list.split(']').next().unwrap().contains("true")), "{topic}");
    }
    assert!(recordings.split("\"turns\":").skip(1).any(|list| list.split(']').next().unwrap().contains('-')));
    for part in ["\"earlier-save\":", "\"written\":", "\"deleted\":", "\"loading\":"] {
        assert!(recordings.contains(part), "{part}");
    }
}
