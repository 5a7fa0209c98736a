//! Naming a font, and finding it again.

use std::sync::Arc;

use glam::Vec2;

use super::{Font, TextStyle};
use crate::{AssetState, Assets, Context, Handle, Key};

/// Names a font without keeping it, as a [`Key`] names any asset. The built-in fonts need no handle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FontKey {
    /// [`Font::sans`].
    #[default]
    Sans,
    /// [`Font::mono`].
    Mono,
    /// An asset. If it is broken or has been unloaded, the default font takes its place.
    Asset(Key<Font>),
}

impl FontKey {
    /// The font that text is drawn with, or `None` while that is loading. It does not wait.
    pub fn poll(self, assets: &Assets) -> Option<Arc<Font>> {
        match self {
            Self::Sans => Some(Font::sans()),
            Self::Mono => Some(Font::mono()),
            Self::Asset(key) => match assets.poll(key) {
                AssetState::Ready(font) => Some(font),
                AssetState::Loading => None,
                _ => Some(Font::sans()),
            },
        }
    }
}

impl From<&Handle<Font>> for FontKey {
    #[inline]
    fn from(handle: &Handle<Font>) -> Self {
        Self::Asset(handle.key())
    }
}

/// `None` is the default font.
impl From<Option<&Handle<Font>>> for FontKey {
    #[inline]
    fn from(handle: Option<&Handle<Font>>) -> Self {
        handle.map_or(Self::Sans, Self::from)
    }
}

/// Text.
impl Context<'_> {
    /// The font that `key` names: the default one if the asset is broken or unloaded.
    ///
    /// It [polls](FontKey::poll) and does not wait, so the default one also stands in for a font that is on its way.
    /// Text in that font is not drawn until then.
    pub fn font(&self, key: impl Into<FontKey>) -> Arc<Font> {
        key.into().poll(self.assets()).unwrap_or_else(Font::sans)
    }

    /// The width and height that `text` takes, as [`Font::measure`] gives them for the style's [font](Self::font).
    pub fn measure_text(&self, text: &str, style: &TextStyle) -> Vec2 {
        self.font(style.font).measure(text, style)
    }
}
