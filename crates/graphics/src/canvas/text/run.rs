//! Letters that are painted as one shape, for text that can be seen through.
//!
//! Painted letter by letter, its rims would darken where they overlap, and rim and shadow would show through the fill.

use std::hash::BuildHasher;

use caique_core::glam::Vec2;

use super::Letter;

/// The most letters in a run, and the most pixels in its em. Together they bound what one run can cost.
const LONGEST: usize = 256;
const LARGEST: f32 = 256.0;

/// The opacities that a fade is painted for. They matter only in the pixels at a letter's edge.
const OPACITIES: f32 = 8.0;

/// The same letters, as they will be drawn over a run. What they hide is left out of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Cover {
    /// From them to the run, in pixels.
    pub offset: Vec2,
    pub has_rim: bool,
    pub opacity: f32,
}

#[derive(Default)]
pub(super) struct Run {
    /// Each glyph, and its origin in pixels from the run's.
    pub glyphs: Vec<(u32, Vec2)>,
    pub cover: Cover,
}

impl Run {
    /// How many of these letters one run may take.
    pub(super) fn length(letters: &[Letter]) -> usize {
        if letters.iter().all(|letter| letter.stamp.em().max_element() <= LARGEST) { LONGEST } else { 1 }
    }

    /// Takes `letters` at the size of `lead`, which is one of them, and returns a name for what it will paint.
    pub(super) fn set(&mut self, letters: &[Letter], lead: &Letter, cover: Cover) -> u64 {
        let scale = if lead.stamp.phase.is_some() { Vec2::ONE } else { lead.stamp.em() };
        self.glyphs.clear();
        self.glyphs
            .extend(letters.iter().map(|letter| (letter.stamp.glyph, (letter.place - lead.place) * scale)));
        self.cover = Cover { opacity: (cover.opacity * OPACITIES).round() / OPACITIES, ..cover };

        let (hasher, bits) =
            (foldhash::quality::FixedState::default(), |at: Vec2| at.to_array().map(f32::to_bits));
        let first = hasher.hash_one((bits(cover.offset), cover.has_rim, self.cover.opacity.to_bits()));
        self.glyphs.iter().fold(first, |name, &(glyph, at)| hasher.hash_one((name, glyph, bits(at)))).max(1)
    }
}
