//! Editing the files of a game while it runs.

mod broken;
mod entries;
mod large;
mod random;
mod scenes;

use std::time::{Duration, Instant};

use caique::prelude::*;
use serde_json::{Value as Json, json};

use crate::game::{Game, Setup};
use crate::probe::{Log, probed};

const SCENE: &str = "main.scn.json";
const CANARY: &str = "canary.mat.json";

/// Keeps the game on disk, so that it can be edited.
pub(crate) fn watched(setup: Setup) -> Setup {
    setup.file(CANARY, "{}").on_disk()
}

impl Game {
    pub(crate) fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        std::fs::write(self.path(file), contents).unwrap();
    }

    /// Runs frames until something is so.
    #[track_caller]
    pub(crate) fn play_until(&mut self, mut is_so: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_so(self.steps(1)) {
            assert!(began.elapsed() < Duration::from_secs(30), "it never happened: {:?}", self.problems());
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    /// Waits, and runs no frame, until the files that were written have been read: they are read in order, and all
    /// that is read together is announced before any more is read.
    pub(crate) fn wait_for_files(&self) {
        let (assets, began) = (self.assets(), Instant::now());
        let canary = assets.handle::<Material>(CANARY);
        for _ in 0..2 {
            let unlit = !assets.load(&canary).unwrap().unlit;
            self.write(CANARY, json!({ "unlit": unlit }).to_string());
            while assets.load(&canary).unwrap().unlit != unlit {
                assert!(began.elapsed() < Duration::from_secs(30), "the edit was never read");
                std::thread::sleep(Duration::from_millis(1));
            }
        }
    }

    /// Saves a file, and runs the one frame that takes it in.
    pub(crate) fn edit_file(&mut self, file: &str, contents: impl ToString) -> &mut Self {
        self.write(file, contents.to_string());
        self.wait_for_files();
        self.steps(1)
    }

    /// How many problems are shown over the game.
    pub(crate) fn overlaid(&self) -> usize {
        caique::core::App::problems(self).len()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Health {
    now: u32,
    most: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Follows {
    whom: Option<Entity>,
}

/// Shows its state in its entity's scale: its speed, the frames that it has run, and the edits that it has heard of.
#[derive(Default, Serialize, Deserialize)]
struct Counter {
    speed: f32,
    frames: f32,
    edits: f32,
    chases: Option<Entity>,
}

impl Script for Counter {
    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        self.frames += 1.0;
        cx.transform_mut()?.scale = Vec3::new(self.speed, self.frames, self.edits);
        let me = cx.entity()?;
        if self.chases.is_some() {
            cx.world()?.insert(me, Follows { whom: self.chases });
        }
        Ok(())
    }

    fn on_edit(&mut self, _: &mut Context) -> Result {
        self.edits += 1.0;
        Ok(())
    }
}

fn scene_of(children: Json) -> Json {
    json!({ "root": { "tag": "Root", "children": children } })
}

/// A game with the components and scripts above, and the system `drain`.
fn setup(scene: impl ToString, log: &Log) -> Setup {
    let drain = |world: &mut World, _: f32| {
        let hero = world.tagged("Hero").next().unwrap();
        world.get_mut::<Health>(hero).unwrap().now -= 1;
        Ok(())
    };
    let ecs = Ecs::new().component::<Health>("health").component::<Follows>("follows");
    let ecs = ecs.system("drain", Schedule::new(), drain);
    probed(Setup::new(scene), log).wire(|engine| engine.scenes(ecs).script::<Counter>("Counter"))
}

fn start(scene: impl ToString, files: &[(&str, Json)]) -> Game {
    let setup = watched(setup(scene, &Log::default()));
    files.iter().fold(setup, |setup, (path, json)| setup.file(path, json.to_string())).start()
}

fn world(game: &mut Game) -> &mut World {
    game.entities().unwrap().world().unwrap()
}

fn health(game: &mut Game, entity: Entity) -> Option<[u32; 2]> {
    world(game).get::<Health>(entity).map(|health| [health.now, health.most])
}

fn hurt(game: &mut Game, entity: Entity, now: u32) {
    world(game).get_mut::<Health>(entity).unwrap().now = now;
}

fn transform(game: &mut Game, entity: Entity) -> Transform {
    *world(game).get::<Transform>(entity).unwrap()
}

fn spawn(game: &mut Game, prefab: &str) -> Entity {
    let prefab = game.assets().handle(prefab);
    game.entities().unwrap().spawn_prefab(&prefab, None).unwrap()
}
