//! `Scene`. A scene is seen only as a player sees it: by its pictures.

use caique::core::{
    Allowance, BuiltScene, Engine, Input, RunOptions, SaveRequest, SavedScene, Scene, ScriptQueue,
    ScriptedScene, UpdateReport,
};
use caique::prelude::*;
use caique::testing::Playtest;

use super::hand_written_scene;
use super::run::{Log, assert_one, assert_says, holding, on_hecs, unseen};
use super::svg_renderer::Svg;
use crate::process::Folder;

suite!([
    it_hears_input_and_a_replay_repeats_it,
    it_stands_still_in_a_pause_and_under_a_pushed_scene,
    it_starts_afresh_when_it_is_entered_again,
    a_save_goes_on_exactly_or_is_refused,
] for
    ecs: Subject { engine: || holding(caique::engine(), &FILES), scene: "main.scn.json", refusal: None },
    hecs: Subject { engine: || holding(on_hecs(), &FILES), scene: "main.scn.json", refusal: Some("would be lost") },
    hand_written: Subject { engine: hand_written_scene::engine, scene: "squash", refusal: None },
);

const FILES: [(&str, &str); 2] = [
    (
        "main.scn.json",
        r#"{ "root": { "children": [
            { "components": { "camera": { "type": "orthographic" } } },
            { "components": { "shape": { "size": [8, 8] }, "velocity": { "linear": [0, 30, 0] } }, "scripts": ["bat.luau"] }
        ] } }"#,
    ),
    (
        "bat.luau",
        "return { on_update = function(self, dt)
            self.entity.position += vector.create(60 * dt * input.axis('Left', 'Right'), 0)
        end }",
    ),
];

struct Subject {
    engine: fn() -> Engine,
    scene: &'static str,
    /// Why it cannot be saved.
    refusal: Option<&'static str>,
}

/// A scene with every default.
struct Nothing;

impl Scene for Nothing {}

struct Watched {
    game: Playtest,
    folder: Folder,
}

impl Subject {
    fn start(&self, options: RunOptions) -> Watched {
        let folder = Folder::empty();
        let engine =
            (self.engine)().renderer("svg", Svg(folder.path("frame.svg"))).scene("nothing", |_| Ok(Nothing));
        Watched { game: Playtest::start_with(engine, options).unwrap(), folder }
    }
}

impl Watched {
    /// The figures in the picture after so many more frames.
    fn after(&mut self, frames: u64) -> Vec<String> {
        // It is written, and cannot be read back as pixels.
        self.game.steps(frames).screenshot().unwrap_err();
        let text = std::fs::read_to_string(self.folder.path("frame.svg")).unwrap();
        text.lines().filter(|line| line.starts_with("<polygon")).map(String::from).collect()
    }

    fn cx(&mut self) -> Context<'_> {
        self.game.context(UnitId::MAIN).unwrap()
    }
}

fn it_hears_input_and_a_replay_repeats_it(subject: Subject) {
    let (folder, options) = (Folder::empty(), || RunOptions::new("."));
    let mut recorded = subject.start(options().with_record(folder.path("run.replay.json")));
    recorded.game.steps(3).press(KeyCode::Right).steps(9).release(KeyCode::Right);
    let end = recorded.after(28);
    drop(recorded);
    assert_ne!(subject.start(options()).after(40), end);
    assert_eq!(subject.start(options().with_replay(folder.path("run.replay.json"))).after(40), end);
}

fn it_stands_still_in_a_pause_and_under_a_pushed_scene(subject: Subject) {
    let mut run = subject.start(RunOptions::new("."));
    let before = run.after(5);
    run.cx().set_paused(true);
    assert_eq!(run.after(5), before);
    run.cx().set_paused(false);
    run.cx().push_scene("nothing");
    assert_eq!(run.after(5), before);
    run.cx().pop_scene(());
    assert_eq!(run.after(5), subject.start(RunOptions::new(".")).after(10));
    assert_ne!(run.after(0), before);
}

fn it_starts_afresh_when_it_is_entered_again(subject: Subject) {
    let mut run = subject.start(RunOptions::new("."));
    let first = run.after(5);
    assert_ne!(run.after(5), first);
    run.cx().enter_scene(subject.scene);
    assert_eq!(run.after(5), first);
}

fn a_save_goes_on_exactly_or_is_refused(subject: Subject) {
    let mut run = subject.start(RunOptions::new("."));
    run.game.press(KeyCode::Left).steps(9).release(KeyCode::Left).steps(1);
    let file = run.folder.path("saved.scn.json");
    let saved = run.game.save_scene(&file);
    if let Some(refusal) = subject.refusal {
        assert!(!file.exists());
        return assert_says(&saved.unwrap_err(), &["cannot be saved", refusal]);
    }
    let mut loaded = subject.start(RunOptions::new(".").with_scene(file.to_str().unwrap()));
    assert_eq!(loaded.after(20), run.after(20));
}

/// Logs every call, takes two turns on its way in and out, and fails in its updates.
struct Diary(Log, ScriptQueue, bool);

impl Diary {
    fn note<T>(&self, method: &str, answer: T) -> Result<T> {
        self.0.say(method);
        Ok(answer)
    }

    fn half(&mut self, method: &str) -> Result<f32> {
        self.2 = !self.2;
        self.note(method, if self.2 { 0.5 } else { 1.0 })
    }
}

impl Scene for Diary {
    fn prepare(&mut self, _: &mut Context, _: Allowance) -> Result<f32> {
        self.half("prepare")
    }
    fn attach(&mut self, _: &mut Context, _: Allowance) -> Result<f32> {
        self.half("attach")
    }
    fn start(&mut self, _: &mut Context) -> Result {
        self.note("start", ())
    }
    fn begin_frame(&mut self, _: &mut Context) -> Result {
        self.note("begin_frame", ())
    }
    fn intercept_event(&mut self, _: &mut Context, _: &Event) -> Result<bool> {
        self.note("intercept_event", false)
    }
    fn resolve_event(&mut self, _: &mut Context, _: &Event) -> Result<bool> {
        self.note("resolve_event", false)
    }
    fn handle_input(&mut self, _: &mut Context, _: Input) -> Result {
        self.note("handle_input", ())
    }
    fn fixed_update(&mut self, _: &mut Context, _: f32) -> Result {
        self.note("fixed_update", ())
    }
    fn update(&mut self, _: &mut Context, _: f32, _: Allowance) -> Result<UpdateReport> {
        self.0.say("update");
        panic!("out of ink")
    }
    fn draw(&mut self, _: &mut Context, _: &mut Frame) -> Result {
        self.note("draw", ())
    }
    fn detach(&mut self, _: &mut Context, _: Allowance) -> Result<f32> {
        self.half("detach")
    }
    fn stop(&mut self, _: &mut Context) -> Result {
        self.note("stop", ())
    }
    fn save(&mut self, _: &mut Context, _: &SaveRequest) -> Result<SavedScene> {
        self.note("save", SavedScene::default())
    }
}

#[test]
fn the_loop_calls_a_scene_in_the_stated_order_whether_or_not_it_is_wrapped() {
    thread_local!(static LOG: Log = Log::default());
    let diary = || Diary(LOG.with(Log::clone), ScriptQueue::default(), false);
    let engine = move || {
        holding(caique::engine(), &[])
            .scene("bare", move |_| Ok(BuiltScene::new(diary)))
            .scene("wrapped", move |_| {
                Ok(BuiltScene::new(move || ScriptedScene::new(diary(), |diary| &mut diary.1)))
            })
    };
    for (scene, log) in ["bare", "wrapped"].map(|scene| (scene, LOG.with(Log::clone))) {
        let folder = Folder::empty();
        let options = unseen(".").with_scene(scene).with_record(folder.path("run.replay.json"));
        let mut game = Playtest::start_with(engine(), options).unwrap();
        assert_eq!(log.take(), "prepare, prepare, attach, attach, start");
        for _ in 0..2 {
            game.type_text("a").steps(1);
            assert_eq!(
                log.take(),
                "begin_frame, intercept_event, resolve_event, handle_input, fixed_update, update, draw"
            );
        }
        assert_one(game.take_problems(), &["out of ink"]);
        // The second scene is the trial that reads the save back.
        game.save_scene(folder.path("saved.scn.json")).unwrap();
        assert_eq!(log.take(), "save, prepare, prepare");
        drop(game);
        // A recording ends with a hash of the save.
        assert_eq!(log.take(), "save, detach, detach, stop");
    }
}
