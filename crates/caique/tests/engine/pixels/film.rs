//! Games that wait for nothing, and the pictures that their frames really drew.
//!
//! A screenshot draws the frame again with everything uploaded, so it would hide a blink.

use std::cell::RefCell;
use std::rc::Rc;

use caique::core::{Image, RenderContext, RenderStats, Renderer, RendererFactory};
use caique::prelude::*;

use super::Picture;
use crate::game::{Game, Setup};
use crate::scenes::gpu::Spy;

/// A renderer, or what makes one, that keeps its last picture.
struct Filming<T>(T, Rc<RefCell<Option<Image>>>);

impl RendererFactory for Filming<Spy> {
    fn needs_opengl(&self) -> bool {
        true
    }

    fn create(&mut self, cx: &RenderContext) -> Result<Box<dyn Renderer>> {
        Ok(Box::new(Filming(self.0.create(cx)?, self.1.clone())))
    }
}

impl Renderer for Filming<Box<dyn Renderer>> {
    fn render(&mut self, frames: &[&Frame], cx: &RenderContext) -> Result<RenderStats> {
        self.0.request_pixels();
        let stats = self.0.render(frames, cx)?;
        self.1.replace(self.0.poll_pixels()?);
        Ok(stats)
    }

    fn request_pixels(&mut self) {}

    fn poll_pixels(&mut self) -> Result<Option<Image>> {
        Ok(self.1.borrow().clone())
    }
}

type Draw = Box<dyn FnMut(&mut Context, &mut Frame) -> Result>;

/// Draws whatever the test has last asked for.
#[derive(Clone, Default)]
struct Director(Rc<RefCell<Option<Draw>>>);

impl Script for Director {
    fn on_draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        self.0.borrow_mut().as_mut().map_or(Ok(()), |draw| draw(cx, frame))
    }
}

pub(super) struct Film {
    pub game: Game,
    pub gpu: Spy,
    director: Director,
    last: Rc<RefCell<Option<Image>>>,
}

impl Film {
    pub(super) fn of(setup: Setup) -> Self {
        let (gpu, director, last) = <(Spy, Director, Rc<_>)>::default();
        let (filming, script) = (Filming(gpu.clone(), Rc::clone(&last)), director.clone());
        let game = setup
            .file("game.app.json", r#"{ "main": ["main.wndw.json", "main.scn.json", ["Director"]] }"#)
            .wire(|engine| {
                engine.renderer("film", filming).script_factory("Director", move |_, _| Ok(script.clone()))
            })
            .timed_by(&Default::default())
            .start();
        assert!(!game.assets().waits());
        Self { game, gpu, director, last }
    }

    /// Runs `draw` in the `on_draw` of every frame from now on.
    pub(super) fn direct(&self, draw: impl FnMut(&mut Context, &mut Frame) -> Result + 'static) {
        self.director.0.replace(Some(Box::new(draw)));
    }

    /// Runs a frame.
    pub(super) fn shoot(&mut self) -> Picture {
        self.game.step();
        Picture(self.last.take().expect("the frame was not drawn"))
    }

    /// An unlit material of `image`, and the image's own handle.
    pub(super) fn material(&self, image: Image) -> (Handle<Material>, Handle<Image>) {
        let assets = self.game.assets();
        let texture = assets.add_texture(image);
        let image = assets.load(&texture).unwrap().image.clone();
        (assets.add(Material::default().with_unlit(true).with_texture(texture)), image)
    }

    /// A square that fills the pixels from 16 to 47 on each axis.
    pub(super) fn square(&self) -> Mesh {
        self.game.assets().copy(&self.game.assets().handle("builtin:quad")).unwrap()
    }
}

/// Draws an object that is moved along X.
pub(super) fn push(frame: &mut Frame, mesh: &Handle<Mesh>, material: &Handle<Material>, x: f32) {
    let instance = Instance::new(&Affine3A::from_translation(Vec3::X * x), Color::WHITE);
    frame.push_instance(mesh.key(), Some(material.key()), instance);
}
