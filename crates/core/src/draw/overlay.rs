//! Panels and labels that lie over the whole picture.

use std::ops::Range;

use glam::Vec2;

use crate::Color;

/// One thing of a [`Frame`](crate::Frame)'s overlay. Places are in logical pixels from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum OverlayItem<'a> {
    /// A filled rectangle.
    Panel {
        /// Its top left corner.
        min: Vec2,
        /// Its width and height.
        size: Vec2,
        /// What fills it.
        color: Color,
    },
    /// Lines of text, each character in a cell of [`Frame::LABEL_CELL`](crate::Frame::LABEL_CELL).
    Label {
        /// The top left corner of its first cell.
        position: Vec2,
        /// What it says.
        text: &'a str,
        /// The colour of the letters.
        color: Color,
    },
}

#[derive(Debug)]
enum Shape {
    Panel { size: Vec2 },
    Label { bytes: Range<usize> },
}

/// All labels share one string, so that a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(super) struct Overlay {
    items: Vec<(Vec2, Shape, Color)>,
    text: String,
}

impl Overlay {
    pub(super) fn clear(&mut self) {
        self.items.clear();
        self.text.clear();
    }

    pub(super) fn push_panel(&mut self, min: Vec2, size: Vec2, color: Color) {
        self.items.push((min, Shape::Panel { size }, color));
    }

    pub(super) fn push_label(&mut self, position: Vec2, text: &str, color: Color) {
        let start = self.text.len();
        self.text.push_str(text);
        self.items.push((position, Shape::Label { bytes: start..self.text.len() }, color));
    }

    pub(super) fn items(&self) -> impl ExactSizeIterator<Item = OverlayItem<'_>> {
        self.items.iter().map(|&(corner, ref shape, color)| match shape {
            Shape::Panel { size } => OverlayItem::Panel { min: corner, size: *size, color },
            Shape::Label { bytes } => {
                OverlayItem::Label { position: corner, text: &self.text[bytes.clone()], color }
            }
        })
    }
}
