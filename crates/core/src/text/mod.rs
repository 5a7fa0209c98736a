//! Fonts, and the laying out of text. None of it needs a renderer.

mod component;
mod damage;
mod font;
mod glyphs;
mod key;
mod lines;
mod memo;
mod outline;
mod positions;
mod style;

pub use component::Text;
pub use font::Font;
pub use glyphs::Glyph;
pub use key::FontKey;
pub use lines::TextLine;
pub use style::{Align, TextStyle, VerticalAlign};
