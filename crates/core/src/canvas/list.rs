//! What pens have drawn.

use std::ops::Range;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::items::{Entry, Stored};
use crate::{CanvasContent, CanvasItem, Figure, Paint, SpriteRun, TextStyle};

/// What has been drawn in the [world](crate::Frame::world_list), or on the [screen](crate::Frame::screen_list).
///
/// A [`CanvasView`](crate::CanvasView) says where its items go and in which order, and shows how a renderer reads it.
#[derive(Debug, Default)]
pub struct CanvasList {
    pub(super) entries: Vec<Entry>,
    /// Each after so many of `entries`.
    pub(super) runs: Vec<(usize, Arc<SpriteRun>)>,
    pub(super) tables: Tables,
}

impl CanvasList {
    /// Every item, in the order in which they were pushed.
    pub fn items(&self) -> impl Iterator<Item = CanvasItem<'_>> {
        let of_run = |run| Option::into_iter(run).flat_map(SpriteRun::items);
        self.stretches().flat_map(move |stretch| stretch.singles().chain(of_run(stretch.sprites())))
    }

    /// The same items in the same order, for a renderer that takes runs of sprites whole.
    pub fn stretches(&self) -> impl Iterator<Item = CanvasStretch<'_>> {
        let ends =
            self.runs.iter().map(|(end, run)| (*end, Some(&**run))).chain([(self.entries.len(), None)]);
        ends.scan(0, |start, (end, sprites)| {
            let entries = &self.entries[std::mem::replace(start, end)..end];
            Some(CanvasStretch { entries, tables: &self.tables, sprites })
        })
    }

    fn lengths(&self) -> Lengths {
        let Tables { shapes, points, texts, characters } = &self.tables;
        [self.entries.len(), self.runs.len(), shapes.len(), points.len(), texts.len(), characters.len()]
    }

    fn truncate(&mut self, [entries, runs, shapes, points, texts, characters]: Lengths) {
        self.runs.truncate(runs);
        self.entries.truncate(entries);
        self.tables.shapes.truncate(shapes);
        self.tables.points.truncate(points);
        self.tables.texts.truncate(texts);
        self.tables.characters.truncate(characters);
    }
}

/// A part of a [`CanvasList`]: some single items, and then perhaps a run of sprites. It never holds anything else.
#[derive(Clone, Debug)]
pub struct CanvasStretch<'a> {
    entries: &'a [Entry],
    tables: &'a Tables,
    sprites: Option<&'a SpriteRun>,
}

impl<'a> CanvasStretch<'a> {
    /// The items that come before the run. There may be none.
    #[inline]
    pub fn singles(&self) -> impl Iterator<Item = CanvasItem<'a>> + use<'a> {
        let tables = self.tables;
        self.entries.iter().map(move |&entry| CanvasItem { entry, tables })
    }

    /// The run, which is not empty.
    #[inline]
    pub fn sprites(&self) -> Option<&'a SpriteRun> {
        self.sprites
    }
}

/// The contents that are too large for an [`Entry`].
#[derive(Debug, Default)]
pub(super) struct Tables {
    shapes: Vec<(StoredFigure, Paint)>,
    points: Vec<Vec2>,
    /// Each with its range of `characters`.
    texts: Vec<(Range<usize>, TextStyle)>,
    characters: String,
}

/// For images, which need none.
pub(super) static NO_TABLES: Tables =
    Tables { shapes: Vec::new(), points: Vec::new(), texts: Vec::new(), characters: String::new() };

#[derive(Debug)]
enum StoredFigure {
    Plain(Figure<'static>),
    Line(Range<usize>),
    Polygon(Range<usize>),
}

impl Tables {
    #[inline]
    pub(super) fn shape(&self, index: u32) -> CanvasContent<'_> {
        let (figure, paint) = &self.shapes[index as usize];
        let figure = match figure {
            StoredFigure::Plain(figure) => *figure,
            StoredFigure::Line(points) => Figure::Line { points: &self.points[points.clone()] },
            StoredFigure::Polygon(points) => Figure::Polygon { points: &self.points[points.clone()] },
        };
        CanvasContent::Shape { figure, paint: *paint }
    }

    #[inline]
    pub(super) fn text(&self, index: u32) -> CanvasContent<'_> {
        let (bytes, style) = &self.texts[index as usize];
        CanvasContent::Text { text: &self.characters[bytes.clone()], style }
    }

    pub(super) fn store_shape(&mut self, figure: Figure<'_>, paint: Paint) -> Stored {
        let mut keep = |points: &[Vec2]| {
            self.points.extend_from_slice(points);
            self.points.len() - points.len()..self.points.len()
        };
        let figure = match figure {
            Figure::Rect { rect, radius } => StoredFigure::Plain(Figure::Rect { rect, radius }),
            Figure::Circle { center, radius } => StoredFigure::Plain(Figure::Circle { center, radius }),
            Figure::Line { points } => StoredFigure::Line(keep(points)),
            Figure::Polygon { points } => StoredFigure::Polygon(keep(points)),
        };
        self.shapes.push((figure, paint));
        Stored::Shape(self.shapes.len() as u32 - 1)
    }

    pub(super) fn store_text(&mut self, text: &str, style: &TextStyle) -> Stored {
        let start = self.characters.len();
        self.characters.push_str(text);
        self.texts.push((start..self.characters.len(), *style));
        Stored::Text(self.texts.len() as u32 - 1)
    }
}

/// Those of a list's tables.
type Lengths = [usize; 6];

/// The 2D part of a frame.
#[derive(Debug, Default)]
pub(crate) struct CanvasLists {
    pub(super) world: CanvasList,
    pub(super) screen: CanvasList,
    /// The window's size in real pixels, and how many of them make a logical one.
    pub(super) window: Option<(UVec2, f32)>,
}

impl CanvasLists {
    pub(crate) fn clear(&mut self) {
        self.truncate(Default::default());
    }

    pub(crate) fn lengths(&self) -> [Lengths; 2] {
        [self.world.lengths(), self.screen.lengths()]
    }

    pub(crate) fn truncate(&mut self, [world, screen]: [Lengths; 2]) {
        self.world.truncate(world);
        self.screen.truncate(screen);
    }
}
