//! Finding every problem in a game's files, with nothing run.

use glam::{Affine3A, UVec2};

use super::displays::Displays;
use super::game::Game;
use super::pacing::Slice;
use super::reach::Reach;
use super::start::all_scenes;
use super::{AppFile, Engine, RunOptions};
use crate::{
    Color, Decoder, Entity, Frame, Instance, Material, Mesh, OpenedApp, RenderContext, Result, ScriptCalls,
    Severity, Shader, UntypedHandle, WindowSettings,
};

impl Engine {
    /// Reads every asset of the app, used or not, and reports every problem that can be found without playing.
    /// Returns the number of files that were checked.
    ///
    /// No hook of any script runs, and no display is needed. Shaders are compiled if the headless window can get a
    /// context. The error is for an app that cannot be found.
    pub fn check(mut self, options: &RunOptions) -> Result<usize> {
        let OpenedApp { assets, app } = self.open_assets(options)?;
        assets.manager().configure(crate::AssetSettings { is_checking: true, ..assets.manager().settings() });
        let file = assets.load(&app).ok();
        let displays = std::mem::take(&mut self.displays);
        let game = self.into_game(assets, file.as_deref(), options);

        let mut reach = file.map_or_else(Reach::through_scenes, |file| all_scenes(&file, &game));
        let files = game.assets.manager().clone().all();
        let count = files.len();
        reach.add(files);
        while reach.advance(&game, Slice::endless(&*game.clock)) < 1.0 {}

        reach.all.iter().for_each(|handle| check_scripts(handle, &game));
        if let Err(error) = check_shaders(&reach.all, displays, &game, options) {
            game.assets
                .reporter()
                .report(error.with_context("shaders were not compiled").with_severity(Severity::Note));
        }
        Ok(count)
    }
}

/// The scripts that belong to no scene.
fn check_scripts(handle: &UntypedHandle, game: &Game) {
    let assets = &game.assets;
    let decoder = Decoder::new(assets.clone()).with_entities(|_| Some(Entity::GONE));
    let check = |calls: &ScriptCalls| {
        calls.iter().for_each(|call| _ = assets.reporter().ok(game.scripts.create(call, &decoder)))
    };
    if let Some(Ok(app)) = handle.typed::<AppFile>().map(|app| assets.load(&app)) {
        [&app.scripts, &app.main.scripts].into_iter().for_each(check);
    } else if let Some(Ok(window)) = handle.typed::<WindowSettings>().map(|window| assets.load(&window)) {
        check(&window.scripts);
    }
}

/// Has the renderer ready a frame that uses every shader, and every material that gives one its uniforms.
fn check_shaders(all: &[UntypedHandle], displays: Displays, game: &Game, options: &RunOptions) -> Result {
    let assets = game.assets.waiting(true);
    let bare = all
        .iter()
        .filter_map(UntypedHandle::typed::<Shader>)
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
