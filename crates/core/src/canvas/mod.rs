//! What is flat: sprites, shapes and text, in the world or on the screen.

mod animation;
mod button;
mod items;
mod letterbox;
mod order;
mod pen;
mod rect;
mod run;
mod screen;
mod shape;
mod sprite;

pub use animation::{SpriteAnimation, SpriteFrame};
pub use button::{ButtonState, UiButton};
pub(crate) use items::CanvasLists;
pub use items::{CanvasContent, CanvasImage, CanvasItem, CanvasList};
pub use letterbox::{Letterbox, Scaling};
pub use pen::{Canvas, Flip};
pub(crate) use rect::pixel_size;
pub use rect::{Rect, Region};
pub use run::{PlacedSprite, SpriteRun};
pub use screen::{Anchor, Screen};
pub use shape::{Figure, Paint, Shape, ShapeKind};
pub use sprite::Sprite;
