//! Finding every problem in a game's files, with nothing run.

use std::path::Path;

use glam::{Affine3A, UVec2};

use super::displays::Displays;
use super::game::Game;
use super::pacing::Slice;
use super::playing::Playing;
use super::reach::{Reach, Steps};
use super::start::all_scenes;
use super::{AppFile, Engine, RunOptions};
use crate::save::stream_atomically;
use crate::scene::SceneSource;
use crate::{
    Assets, BuildContext, Color, Decoder, Entity, Error, Frame, Instance, Material, Mesh, OpenedApp,
    RenderContext, Result, ScriptCall, ScriptCalls, Severity, Shader, UntypedHandle, WindowSettings,
};

/// What [`Engine::check`] found. The problems themselves went to the engine's reporter.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "a game with errors is checked too: look at `errors`"]
pub struct CheckReport {
    /// The files that were read.
    pub files: usize,
    /// The errors that the reporter has counted. Warnings are not among them.
    pub errors: usize,
}

/// What [`Engine::pack`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PackReport {
    /// The files in the pack.
    pub files: usize,
}

impl Engine {
    /// Reads every asset of the app, used or not, and reports every problem that can be found without playing.
    ///
    /// No hook of any script runs, and no display is needed. Shaders are compiled if the headless window can get a
    /// context. The error is for an app that cannot be found.
    pub fn check(mut self, options: &RunOptions) -> Result<CheckReport> {
        let opened = self.open_assets(options)?;
        Ok(self.check_opened(&opened, options))
    }

    /// [Checks](Self::check) the app, and writes its assets to one `file`, which then runs as the app does.
    ///
    /// If any error has been reported, or the writing fails, `file` stays as it was.
    pub fn pack(mut self, options: &RunOptions, file: impl AsRef<Path>) -> Result<PackReport> {
        let (file, opened) = (file.as_ref(), self.open_assets(options)?);
        if self.check_opened(&opened, options).errors > 0 {
            return Err(Error::new(format!("{} was not written, since the game has errors", file.display())));
        }
        let (manager, app) = (opened.assets.manager(), opened.app.untyped().id());
        Ok(PackReport {
            files: stream_atomically(file, |out| manager.pack(crate::PackRequest { app, file, out }))?,
        })
    }

    fn check_opened(mut self, opened: &OpenedApp, options: &RunOptions) -> CheckReport {
        let (assets, app) = (opened.assets.clone(), &opened.app);
        assets
            .manager()
            .set_settings(crate::AssetSettings { is_checking: true, ..assets.manager().settings() });
        let file = assets.load(app).ok();
        let displays = std::mem::take(&mut self.displays);
        let game = self.into_game(assets, file.as_deref(), options, &Default::default(), None);

        let mut reach = file.as_ref().map_or_else(Reach::through_scenes, |file| all_scenes(file, &game));
        let files = game.assets.manager().clone().all();
        let count = files.len();
        reach.add(files);
        // The parameters of scripts may hold more assets, and those more scripts.
        let (named, mut checked) = (game.assets.keeping(), 0);
        while checked < reach.all.len() {
            while reach.advance(&game, Slice::endless(&*game.clock), &mut Steps::default()) < 1.0 {}
            reach.all[checked..].iter().for_each(|handle| check_scripts(handle, &named, &game));
            checked = reach.all.len();
            reach.add(named.kept());
        }
        file.iter().for_each(|file| _ = game.assets.reporter().ok(check_ids(file, &game)));
        if let Err(error) = check_shaders(&reach.all, displays, &game, options) {
            game.assets
                .reporter()
                .report(error.with_context("shaders were not compiled").with_severity(Severity::Note));
        }
        // Not only new ones: an error that the reporter has shown before is not counted again.
        CheckReport { files: count, errors: game.assets.reporter().error_count() }
    }
}

fn taking_any_id(assets: &Assets) -> Decoder {
    Decoder::new(assets.clone()).with_entities(|_| Some(Entity::GONE))
}

fn check_calls(calls: &ScriptCalls, decoder: &Decoder, game: &Game) {
    calls.iter().for_each(|call| _ = decoder.reporter().ok(game.scripts.create(call, decoder)));
}

/// The scripts that belong to no scene.
fn check_scripts(handle: &UntypedHandle, assets: &Assets, game: &Game) {
    let decoder = taking_any_id(assets);
    if let Some(Ok(app)) = handle.typed::<AppFile>().map(|app| assets.load(&app)) {
        check_calls(&app.scripts, &decoder, game);
        check_calls(&app.main.scripts, &decoder, game);
    } else if let Some(Ok(window)) = handle.typed::<WindowSettings>().map(|window| assets.load(&window)) {
        check_calls(&window.scripts, &decoder, game);
    }
}

/// The scripts of the app and of its main unit and window refer to the entities of the first scene.
fn check_ids(app: &AppFile, game: &Game) -> Result {
    let (assets, any) = (&game.assets, taking_any_id(&game.assets));
    let window = assets.load(&app.main.window).unwrap_or_default();
    let all = [&app.scripts, &app.main.scripts, &window.scripts];
    let mut parameters = all.iter().flat_map(|calls| calls.iter()).map(ScriptCall::parameters);
    // Building the scene once more is worth it only if there is an id to look up.
    if parameters.all(|written| written.with_live_entities(&any) == *written) {
        return Ok(());
    }
    let mut cx = BuildContext::new(Decoder::new(assets.clone()));
    cx.is_trial = true;
    let built = game.library.build(&SceneSource::Reference(app.main.scene.clone()), cx)?;
    let mut scene = Playing::new(built, game.services(assets.clone(), Default::default()), game.steps)?;
    all.into_iter().for_each(|calls| check_calls(calls, &scene.context().decoder(), game));
    Ok(())
}

/// Has the renderer ready a frame that uses every shader, and every material that gives one its uniforms.
fn check_shaders(all: &[UntypedHandle], displays: Displays, game: &Game, options: &RunOptions) -> Result {
    let assets = game.assets.waiting(true);
    let bare = all
        .iter()
        .filter_map(UntypedHandle::typed::<Shader>)
        .filter(|shader| assets.load(shader).is_ok())
        .map(|shader| assets.add(Material::default().with_shader(shader)));
    let given = all
        .iter()
        .filter_map(UntypedHandle::typed::<Material>)
        .filter(|material| assets.load(material).is_ok_and(|material| material.shader.is_some()));
    let materials: Vec<_> = given.chain(bare).collect();
    if materials.is_empty() {
        return Ok(());
    }
    let (mesh, mut frame) = (assets.add(Mesh::new(Vec::new(), Vec::new())?), Frame::default());
    for material in &materials {
        frame.push_instance(
            mesh.key(),
            Some(material.key()),
            Instance::new(&Affine3A::IDENTITY, Color::WHITE),
        );
    }
    let mut display = displays
        .choose(&options.clone().with_headless(true))?
        .open(WindowSettings::default().with_size(UVec2::ONE), &assets)?;
    let renderer = display.renderer.as_mut().ok_or("there is no renderer")?;
    renderer.warm(&frame, &RenderContext::new(&display.window.surface(), &assets)).map(drop)
}
