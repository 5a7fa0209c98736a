//! The fonts in use.

use std::sync::Arc;

use caique_core::{AssetId, Assets, Font, FontKey, TextStyle};

pub(super) struct OpenFont {
    key: FontKey,
    pub font: Arc<Font>,
    /// Its glyphs are kept under this. Keys that lead to one font have one number.
    number: u32,
    /// Those of small letters and of capitals, in ems.
    heights: Option<[f32; 2]>,
}

impl OpenFont {
    fn new(key: FontKey, font: Arc<Font>, number: u32) -> Self {
        let height = |letter| {
            let glyph = font
                .lines(letter, &TextStyle::default())
                .next()?
                .glyphs()
                .next()
                .filter(|glyph| glyph.index != 0)?;
            font.outline(glyph.index).flatten().map(|point| point.y).reduce(f32::max)
        };
        let heights =
            height("x").zip(height("H")).filter(|&(small, capital)| 0.2 < small && small <= capital);
        Self { key, heights: heights.map(Into::into), font, number }
    }

    /// From a height in ems to one in pixels, stretched so that the tops of small letters and of capitals lie between
    /// two rows. At small sizes they would otherwise be a blur.
    pub(super) fn fitted(&self, em: f32) -> impl Fn(f32) -> f32 + use<> {
        let heights =
            self.heights.filter(|_| (7.0..=40.0).contains(&em)).map(|heights| heights.map(|y| y * em));
        // Rounding up more often than down keeps small letters open.
        let knots = heights.map(|heights| heights.map(|y| (y, (y + 0.6).floor())));
        move |y| match (y * em, knots) {
            (y, Some([_, (capital, top)])) if y >= capital => y - capital + top,
            (y, Some([(small, low), (capital, top)])) if y > small => {
                low + (top - low) * (y - small) / (capital - small)
            }
            (y, Some([(small, low), _])) if y > 0.0 => y * low / small,
            (y, _) => y,
        }
    }
}

/// A game has a handful, so a list is the quickest to search.
#[derive(Default)]
pub(super) struct Fonts(Vec<OpenFont>);

impl Fonts {
    /// A font and its number. `None` while it is loading.
    #[inline]
    pub(super) fn open(&mut self, key: FontKey, assets: &Assets) -> Option<(u32, &OpenFont)> {
        let at = self.0.iter().position(|open| open.key == key).or_else(|| {
            let font = key.poll(assets)?;
            self.0.push(OpenFont::new(key, font.clone(), self.number_of(&font)));
            Some(self.0.len() - 1)
        })?;
        Some((self.0[at].number, &self.0[at]))
    }

    fn number_of(&self, font: &Arc<Font>) -> u32 {
        self.0.iter().position(|open| Arc::ptr_eq(&open.font, font)).unwrap_or(self.0.len()) as u32
    }

    /// Returns whether any was in use. If so, the numbers of the others have changed.
    pub(super) fn forget(&mut self, has_changed: impl Fn(AssetId) -> bool) -> bool {
        let before = self.0.len();
        self.0.retain(|open| !matches!(open.key, FontKey::Asset(key) if has_changed(key.id())));
        for at in 0..self.0.len() {
            self.0[at].number = self.number_of(&self.0[at].font);
        }
        self.0.len() < before
    }
}
