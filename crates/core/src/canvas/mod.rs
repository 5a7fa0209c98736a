//! What is flat: sprites, shapes and text, in the world or on the screen.

mod animation;
mod button;
mod figure;
mod image;
mod items;
mod letterbox;
mod list;
mod pen;
mod rect;
mod run;
mod screen;
mod shape;
mod sprite;
mod view;

pub use animation::{SpriteAnimation, SpriteFrame};
pub use button::{ButtonState, UiButton};
pub use figure::{Figure, Paint};
pub use image::{Flip, ImageStyle};
pub use items::{CanvasContent, CanvasImage, CanvasItem};
pub use letterbox::{Letterbox, Scaling};
pub(crate) use list::CanvasLists;
pub use list::{CanvasList, CanvasStretch};
pub use pen::Canvas;
pub(crate) use rect::pixel_size;
pub use rect::{Rect, Region};
pub use run::SpriteRun;
pub use screen::{Anchor, Screen};
pub use shape::{Shape, ShapeKind};
pub use sprite::Sprite;
pub use view::CanvasView;
