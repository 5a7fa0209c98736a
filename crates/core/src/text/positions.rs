//! Kerning, and the places of combining marks.

use glam::IVec2;
use ttf_parser::gpos::{MarkToBaseAdjustment, PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag, kern};

/// The most subtables that are taken for one purpose. Real fonts have a few dozen.
const SUBTABLES: usize = 2048;

/// A `GPOS` subtable, with the numbers of the feature and the lookup that it belongs to.
type Numbered<T> = (usize, u16, T);

pub(super) struct Positions<'a> {
    pairs: Vec<Numbered<PairAdjustment<'a>>>,
    /// Those of the older `kern` table, for a font that has no others.
    old_pairs: Vec<kern::Subtable<'a>>,
    marks: Vec<Numbered<MarkToBaseAdjustment<'a>>>,
}

impl<'a> Positions<'a> {
    pub(super) fn new(face: &Face<'a>) -> Self {
        let pairs = subtables(face, b"kern", |subtable| match subtable {
            PositioningSubtable::Pair(pairs) => Some(pairs),
            _ => None,
        });
        let marks = subtables(face, b"mark", |subtable| match subtable {
            PositioningSubtable::MarkToBase(marks) => Some(marks),
            _ => None,
        });
        let old = face.tables().kern.filter(|_| pairs.is_empty()).into_iter();
        let old_pairs = old
            .flat_map(|table| table.subtables.into_iter().take(SUBTABLES))
            .filter(|subtable| subtable.horizontal && !subtable.variable && !subtable.has_cross_stream)
            .collect();
        Self { pairs, old_pairs, marks }
    }

    /// A font has a `kern` feature for each script, and the first that knows the pair answers. Its lookups add up,
    /// and within a lookup only the first subtable that has the pair counts.
    pub(super) fn kerning(&self, left: GlyphId, right: GlyphId) -> i32 {
        let of_lookup =
            |lookup: &[Numbered<_>]| lookup.iter().find_map(|(.., pairs)| pair(pairs, left, right));
        let mut of_features = self
            .pairs
            .chunk_by(|a, b| a.0 == b.0)
            .map(|feature| feature.chunk_by(|a, b| a.1 == b.1).filter_map(of_lookup).sum());
        of_features.find(|&sum| sum != 0).unwrap_or_else(|| {
            self.old_pairs.iter().filter_map(|pairs| pairs.glyphs_kerning(left, right)).map(i32::from).sum()
        })
    }

    /// Where the font puts `mark`, from the origin of `base`.
    pub(super) fn mark(&self, base: GlyphId, mark: GlyphId) -> Option<IVec2> {
        self.marks.iter().find_map(|(.., table)| {
            let (class, hook) = table.marks.get(table.mark_coverage.get(mark)?)?;
            let eye = table.anchors.get(table.base_coverage.get(base)?, class)?;
            Some(IVec2::new(eye.x.into(), eye.y.into()) - IVec2::new(hook.x.into(), hook.y.into()))
        })
    }
}

fn pair(pairs: &PairAdjustment<'_>, left: GlyphId, right: GlyphId) -> Option<i32> {
    let index = pairs.coverage().get(left)?;
    let (first, second) = match pairs {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(left), classes.1.get(right)))?
        }
    };
    Some(i32::from(first.x_advance) + i32::from(second.x_placement))
}

/// The subtables of every feature called `tag`. Features that list the same lookups are taken once.
fn subtables<'a, T>(
    face: &Face<'a>,
    tag: &[u8; 4],
    pick: impl Fn(PositioningSubtable<'a>) -> Option<T>,
) -> Vec<Numbered<T>> {
    let Some(table) = face.tables().gpos else { return Vec::new() };
    let mut features: Vec<Vec<u16>> = Vec::new();
    for feature in table.features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(tag)).take(256)
    {
        let lookups = feature.lookup_indices.into_iter().take(256).collect();
        if !features.contains(&lookups) {
            features.push(lookups);
        }
    }
    let lookups =
        features.iter().enumerate().flat_map(|(feature, all)| all.iter().map(move |&one| (feature, one)));
    lookups
        .filter_map(|(feature, lookup)| Some((feature, lookup, table.lookups.get(lookup)?.subtables)))
        .flat_map(|(feature, lookup, all)| (0..all.len()).map(move |index| (feature, lookup, all.get(index))))
        .take(SUBTABLES)
        .filter_map(|(feature, lookup, subtable)| Some((feature, lookup, pick(subtable?)?)))
        .collect()
}
