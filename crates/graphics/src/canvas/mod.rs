//! Draws everything flat: sprites, shapes and glyphs, of the world and then of the screen.
//!
//! Each item is projected and culled here, and becomes [`Quad`](crate::gl::Quad)s in one list. That is sorted if it
//! has to be, and drawn by one pipeline that reads several textures at once. A run of sprites that needs no sorting
//! takes one place in that list, and is projected by the GPU.

mod crowds;
mod images;
mod order;
mod painter;
mod quads;
mod shapes;
mod space;
mod text;

use std::rc::Rc;

use caique_core::{
    Assets, CanvasContent, CanvasItem, CanvasList, CanvasView, Frame, Letterbox, Result, SpriteRun,
};

use crate::gl::Device;
use crate::resources::Resources;
use crate::view::View;
use crowds::{Crowd, Crowds};
use images::Images;
use painter::Painter;
use quads::Quads;
use shapes::Shapes;
use space::Space;
pub(crate) use text::Texts;

/// Keeps its memory between frames.
pub(crate) struct CanvasPass {
    quads: Quads,
    crowds: Crowds,
    images: Images,
    shapes: Shapes,
    painter: Painter,
    /// The items that were left after culling.
    pub visible: usize,
    /// The texts whose fonts are on their way.
    unwritten: usize,
}

impl CanvasPass {
    pub(crate) fn new(device: &Rc<Device>) -> Self {
        Self {
            quads: Quads::new(device.max_joints()),
            // A joint is three texels of a buffer texture, and a sprite four.
            crowds: Crowds::new(device.max_joints() / 4 * 3),
            images: Images::default(),
            shapes: Shapes::default(),
            painter: Painter::new(device),
            visible: 0,
            unwritten: 0,
        }
    }

    /// The textures and fonts that the last frame had to go without.
    pub(crate) fn waiting(&self) -> usize {
        self.images.waiting + self.unwritten
    }

    /// Decides what to draw, and readies the textures of everything, in view or not.
    pub(crate) fn prepare(
        &mut self,
        frame: &Frame,
        view: Option<&View>,
        letterbox: &Letterbox,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Result {
        self.quads.clear();
        self.crowds.clear();
        self.images.clear();
        resources.texts.begin_frame();
        (self.visible, self.unwritten) = (0, 0);
        if let Some((view, order)) = view.zip(CanvasView::world(frame, letterbox)) {
            self.add(frame.world_list(), &Space::world(view, order, letterbox), resources, assets)?;
        }
        self.add(frame.screen_list(), &Space::screen(letterbox), resources, assets)?;
        self.painter.plan(&mut self.quads, &self.crowds, view.is_none_or(|view| view.is_orthographic));
        Ok(())
    }

    fn add(
        &mut self,
        list: &CanvasList,
        space: &Space,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Result {
        for stretch in list.stretches() {
            self.add_items(stretch.singles(), space, resources, assets)?;
            if let Some(run) = stretch.sprites()
                && self.add_crowd(run, space, resources, assets).is_none()
            {
                self.add_items(run.items(), space, resources, assets)?;
            }
        }
        self.quads.end_section();
        Ok(())
    }

    /// `None` if the run cannot be drawn as one.
    fn add_crowd(
        &mut self,
        run: &SpriteRun,
        space: &Space,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Option<()> {
        let first = run.items().next()?;
        let CanvasContent::Image(image) = first.content() else { return None };
        let (size, mut look) = self.images.look_of_crowd(
            &image,
            &space.place(&first),
            space,
            &mut self.quads,
            resources,
            assets,
        )?;
        look.are_squares &= run.is_uniform();
        let sprites = self.crowds.cull(run, size, space)?;
        if !sprites.is_empty() {
            self.visible += sprites.len();
            self.quads.crowd(self.crowds.list.len());
            self.quads.end_item(space.order.sort_key(&first));
            self.crowds.list.push(Crowd { sprites, look });
        }
        Some(())
    }

    fn add_items<'a>(
        &mut self,
        items: impl Iterator<Item = CanvasItem<'a>>,
        space: &Space,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Result {
        for item in items {
            let (placed, before) = (space.place(&item), self.quads.list.len());
            match item.content() {
                CanvasContent::Image(image) => {
                    self.images.add(&image, &placed, space, &mut self.quads, resources, assets)?
                }
                CanvasContent::Shape { figure, paint, .. } => {
                    self.shapes.add(figure, paint, &placed, space, &mut self.quads)
                }
                CanvasContent::Text { text, style, .. } => {
                    let is_ready = resources.texts.add(text, style, &placed, space, &mut self.quads, assets);
                    self.unwritten += usize::from(!is_ready);
                }
                _ => {}
            }
            if self.quads.list.len() > before {
                self.visible += 1;
                self.quads.end_item(space.order.sort_key(&item));
            }
        }
        Ok(())
    }

    /// Compiles the shaders that what was prepared needs.
    pub(crate) fn warm(&mut self) -> Result {
        self.quads.clear();
        self.painter.warm()
    }

    /// Draws what was prepared of `frame` into the letterbox's area, and returns the number of draw calls.
    pub(crate) fn draw(&mut self, frame: &Frame, letterbox: &Letterbox) -> Result<usize> {
        self.painter.upload_crowds(&self.crowds, frame.world_list());
        let calls = self.painter.draw(&self.quads, &self.crowds, letterbox.pixels());
        // It would keep unloaded textures alive.
        self.quads.clear();
        calls
    }
}
