//! `ScriptLanguage` and `ScriptFile`.

use std::rc::Rc;
use std::sync::Arc;

use caique::core::{
    Asset, Assets, Decoder, Engine, LoadContext, Loader, Reporter, RunOptions, ScriptFile, ScriptLanguage,
    UntypedLoader,
};
use caique::prelude::*;
use caique::testing::Playtest;

use super::hecs_scene::HecsScenes;
use super::run::{APP, assert_one, assert_says, holding, unseen};
use crate::process::{Folder, wait_for};

suite!([
    each_instance_has_its_own_parameters,
    a_file_that_is_missing_or_broken_is_reported_and_does_nothing,
    a_script_that_fails_is_switched_off,
    a_check_compiles_files_that_nothing_names,
    a_save_goes_on_exactly_or_is_refused,
    edits_to_the_file_and_to_its_parameters_take_effect,
] for luau: LUAU, marches: MARCHES);

struct Subject {
    engine: fn() -> Engine,
    file: &'static str,
    /// Move their entity in each update by `speed`, whose default is 1: along X, and along Y.
    right: &'static str,
    up: &'static str,
    /// It fails on its second line, when it runs.
    failing: &'static str,
    can_save: bool,
}

const LUAU: Subject = Subject {
    engine: caique::engine,
    file: "walk.luau",
    right: "return { speed = 1, on_update = function(self) self.entity.position += vector.create(self.speed, 0) end }",
    up: "return { speed = 1, on_update = function(self) self.entity.position += vector.create(0, self.speed) end }",
    failing: "return { speed = 1, on_update = function()\nerror('halt') end }",
    can_save: true,
};

const MARCHES: Subject = Subject {
    engine: || caique::engine().language(Marches),
    file: "walk.march",
    right: "right",
    up: "up",
    failing: "\nhalt",
    can_save: false,
};

/// A second language, with only the methods that are required. Each line of a file is an order for every update.
struct Marches;

struct March(Vec<Result<Vec3>>);

impl Asset for March {
    const NAME: &str = "march";
    const SUFFIX: &str = ".march.json";
}

impl Loader for Marches {
    type Asset = March;
    const EXTENSIONS: &[&str] = &["march"];

    fn load_raw(&self, path: &Value, cx: &LoadContext) -> Result<Arc<March>> {
        let file = cx.read_text(path)?;
        let order = |(line, number)| match line {
            "" => Ok(Ok(Vec3::ZERO)),
            "right" => Ok(Ok(Vec3::X)),
            "up" => Ok(Ok(Vec3::Y)),
            "halt" => Ok(Err(Error::new("halt").at(file.line(number)))),
            _ => Err(Error::unknown("order", line, ["right", "up", "halt"]).at(file.line(number))),
        };
        Ok(Arc::new(March(file.text().lines().zip(1..).map(order).collect::<Result<_>>()?)))
    }
}

impl ScriptLanguage for Marches {
    fn loader(&self) -> UntypedLoader {
        UntypedLoader::new(Self)
    }

    fn open(&self, path: &Value, assets: &Assets) -> Result<Rc<dyn ScriptFile>> {
        Ok(Rc::new(MarchFile(assets.resolve(path)?)))
    }
}

struct MarchFile(Handle<March>);

impl ScriptFile for MarchFile {
    fn create(self: Rc<Self>, parameters: &Value, decoder: &Decoder) -> Result<Box<dyn Script>> {
        let speed = parameters.field("speed").map_or(Ok(1.0), |speed| decoder.decode(&speed))?;
        Ok(Box::new(Marcher(self, speed)))
    }
}

struct Marcher(Rc<MarchFile>, f32);

impl Script for Marcher {
    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        for order in cx.assets().load(&self.0.0).iter().flat_map(|march| &march.0) {
            cx.transform_mut()?.position += order.clone()? * self.1;
        }
        Ok(())
    }
}

impl Subject {
    fn scene(&self, speed: &str) -> String {
        let children = r#"{ "tag": "Slow", "scripts": ["FILE"] }, { "tag": "Fast", "scripts": [{ "FILE": { "speed": SPEED } }] }"#;
        format!(r#"{{ "root": {{ "children": [{children}] }} }}"#)
            .replace("FILE", self.file)
            .replace("SPEED", speed)
    }

    fn engine(&self, file: (&str, &str)) -> Engine {
        holding((self.engine)(), &[("main.scn.json", &self.scene("3")), file])
    }

    fn play(&self, code: &str) -> Playtest {
        Playtest::start_with(self.engine((self.file, code)), unseen(".")).unwrap()
    }
}

fn places(game: &mut Playtest) -> [Vec3; 2] {
    ["Slow", "Fast"].map(|tag| game.position(tag).unwrap())
}

fn each_instance_has_its_own_parameters(subject: Subject) {
    let on_hecs =
        Playtest::start_with(subject.engine((subject.file, subject.right)).scenes(HecsScenes), unseen("."));
    for mut game in [subject.play(subject.right), on_hecs.unwrap()] {
        assert_eq!(places(game.steps(2)), [Vec3::X * 2.0, Vec3::X * 6.0]);
    }
    let files = [("main.scn.json", &*subject.scene("true")), (subject.file, subject.right)];
    let mut game = super::run::play((subject.engine)(), &files);
    assert_eq!(places(game.steps(1)), [Vec3::X, Vec3::ZERO]);
    assert_one(game.take_problems(), &["main.scn.json:1:", "true"]);
}

fn a_file_that_is_missing_or_broken_is_reported_and_does_nothing(subject: Subject) {
    for (file, place) in
        [(("other", ""), "main.scn.json:1:".into()), ((subject.file, "\n?!"), format!("{}:2", subject.file))]
    {
        let mut game = Playtest::start_with(subject.engine(file), unseen(".")).unwrap();
        assert_eq!(places(game.steps(2)), [Vec3::ZERO; 2]);
        let problems = game.take_problems();
        assert!(!problems.is_empty());
        problems.iter().for_each(|problem| assert_says(problem, &[subject.file, &place]));
    }
}

fn a_script_that_fails_is_switched_off(subject: Subject) {
    let mut game = subject.play(subject.failing);
    assert_one(game.steps(3).take_problems(), &["halt", "`Slow`", &format!("{}:2", subject.file)]);
    assert!(game.is_running());
}

fn a_check_compiles_files_that_nothing_names(subject: Subject) {
    let (reporter, files) = (Reporter::collecting(), [("main.scn.json", "{}"), (subject.file, "\n?!")]);
    let report =
        holding((subject.engine)(), &files).report_to(reporter.clone()).check(&RunOptions::new(".")).unwrap();
    assert_eq!(report.errors, 1);
    assert_one(reporter.take(), &[&format!("{}:2", subject.file)]);
}

fn a_save_goes_on_exactly_or_is_refused(subject: Subject) {
    let (folder, mut game) = (Folder::empty(), subject.play(subject.right));
    let file = folder.path("saved.scn.json");
    let saved = game.steps(2).save_scene(&file);
    if !subject.can_save {
        return assert_says(&saved.unwrap_err(), &[subject.file, "this language cannot be saved"]);
    }
    let options = unseen(".").with_scene(file.to_str().unwrap());
    let mut loaded = Playtest::start_with(subject.engine((subject.file, subject.right)), options).unwrap();
    assert_eq!(places(loaded.steps(3)), places(game.steps(3)));
}

fn edits_to_the_file_and_to_its_parameters_take_effect(subject: Subject) {
    let (folder, reporter) = (Folder::empty(), Reporter::collecting());
    for (file, text) in [APP, ("main.scn.json", &subject.scene("3")), (subject.file, subject.right)] {
        folder.write(file, text);
    }
    let options = unseen(folder.path(APP.0)).with_fixed_step(0.1).with_data_folder(folder.path("data"));
    let mut app = (subject.engine)().report_to(reporter.clone()).start(&options).unwrap();
    let mut wait_for_stride = |wanted: Vec3| {
        wait_for("the edit", || {
            let [before, after] = [(); 2].map(|()| {
                app.step();
                let entities = app.entities().unwrap();
                entities.transform(entities.find("Fast").unwrap()).unwrap().position
            });
            (after - before == wanted).then_some(())
        })
    };
    wait_for_stride(Vec3::X * 3.0);
    folder.write(subject.file, subject.up);
    wait_for_stride(Vec3::Y * 3.0);
    folder.write("main.scn.json", subject.scene("5"));
    wait_for_stride(Vec3::Y * 5.0);
    assert_eq!(reporter.error_count(), 0, "{:?}", reporter.take());
}

#[test]
fn languages_run_side_by_side_and_a_func_keeps_its_context() {
    let scene = r#"{ "root": { "tag": "Both", "scripts": ["walk.march", "walk.luau"] } }"#;
    let luau = "return { funcs = { 'rise' }, on_update = function(self) self.entity:call('rise') end,
        rise = function(self) self.entity.position += vector.create(0, time.frame()) end }";
    let files = [("main.scn.json", scene), ("walk.march", "right"), ("walk.luau", luau)];
    for engine in [(MARCHES.engine)(), (MARCHES.engine)().language(caique::luau::Luau::new())] {
        assert_eq!(engine.editor_files().count(), 1);
        let mut game = Playtest::start_with(holding(engine, &files), unseen(".")).unwrap();
        assert_eq!(game.steps(2).position("Both").unwrap(), Vec3::new(2.0, 3.0, 0.0));
    }
}

/// Claims Luau's files, as another kind of asset.
struct Usurper;

impl Loader for Usurper {
    type Asset = March;
    const EXTENSIONS: &[&str] = &["LUAU"];

    fn load_raw(&self, path: &Value, cx: &LoadContext) -> Result<Arc<March>> {
        Marches.load_raw(path, cx)
    }
}

impl ScriptLanguage for Usurper {
    fn loader(&self) -> UntypedLoader {
        UntypedLoader::new(Self)
    }

    fn open(&self, path: &Value, assets: &Assets) -> Result<Rc<dyn ScriptFile>> {
        Marches.open(path, assets)
    }
}

#[test]
fn a_language_replaces_the_one_whose_extension_it_has() {
    let subject = Subject { engine: || caique::engine().language(Usurper), ..LUAU };
    assert_eq!(places(subject.play("right").steps(1)), [Vec3::X, Vec3::X * 3.0]);
    let reporter = Reporter::collecting();
    _ = subject
        .engine((subject.file, "right"))
        .report_to(reporter.clone())
        .check(&RunOptions::new("."))
        .unwrap();
    assert!(reporter.take().is_empty());
}
