//! Draws everything flat: sprites, shapes and glyphs, of the world and then of the screen.
//!
//! Each item is projected and culled here, and becomes [`Quad`](crate::gl::Quad)s in one list. That is sorted if it
//! has to be, and drawn by one pipeline that reads several textures at once.

mod images;
mod order;
mod painter;
mod quads;
mod shapes;
mod space;
mod text;

use std::rc::Rc;

use caique_core::{Assets, CanvasContent, CanvasList, Frame, Letterbox, Result};

use crate::gl::Device;
use crate::resources::Resources;
use crate::view::View;
use images::Images;
use painter::Painter;
use quads::Quads;
use shapes::Shapes;
use space::Space;
pub(crate) use text::Texts;

/// Keeps its memory between frames.
pub(crate) struct CanvasPass {
    quads: Quads,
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

    pub(crate) fn is_empty(&self) -> bool {
        self.quads.list.is_empty()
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
        self.images.clear();
        resources.texts.begin_frame();
        (self.visible, self.unwritten) = (0, 0);
        if let Some(view) = view {
            self.add(frame.world_list(), &Space::world(view, letterbox), resources, assets)?;
        }
        self.add(frame.screen_list(), &Space::screen(letterbox), resources, assets)?;
        self.painter.plan(&mut self.quads, view.is_none_or(|view| view.is_orthographic));
        Ok(())
    }

    fn add(
        &mut self,
        list: &CanvasList,
        space: &Space,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Result {
        for item in list.items() {
            let (placed, before) = (space.place(item), self.quads.list.len());
            match list.content(item) {
                CanvasContent::Image(image) => {
                    self.images.add(image, &placed, space, &mut self.quads, resources, assets)?
                }
                CanvasContent::Shape(figure, paint) => {
                    self.shapes.add(figure, paint, &placed, space, &mut self.quads)
                }
                CanvasContent::Text(text, style) => {
                    let is_ready = resources.texts.add(text, style, &placed, space, &mut self.quads, assets);
                    self.unwritten += usize::from(!is_ready);
                }
                _ => {}
            }
            if self.quads.list.len() > before {
                self.visible += 1;
                self.quads.end_item(space.key(item));
            }
        }
        self.quads.end_section();
        Ok(())
    }

    /// Compiles the shaders that what was prepared needs.
    pub(crate) fn warm(&mut self) -> Result {
        self.quads.clear();
        self.painter.warm()
    }

    /// Draws what was prepared into the letterbox's area, and returns the number of draw calls.
    pub(crate) fn draw(&mut self, letterbox: &Letterbox) -> Result<usize> {
        let calls = self.painter.draw(&self.quads, letterbox.pixels());
        // It would keep unloaded textures alive.
        self.quads.clear();
        calls
    }
}
