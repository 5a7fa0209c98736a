//! Tiled's maps.
//!
//! The `tiled` crate says what a map's tilesets, layers, objects and templates hold. It trusts counts, inflates without
//! a bound, follows templates in circles and gives no places. So each file is [scanned](scan) first: that holds it to
//! the limits, finds the files that it names and takes the cells out. The crate reads what is left, a tag at a time,
//! so that the last tag which it was given is the place of its error.

mod cells;
mod layers;
mod objects;
mod properties;
mod scan;
mod tag;
mod tilesets;

use std::cell::Cell;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use caique_core::glam::{UVec2, Vec2};
use caique_core::{
    Error, LoadContext, Loader, Location, Map, MapOrientation, MapSettings, Result, Severity, Value,
    catch_panic,
};
use tiled::{Orientation, RenderOrder};

use super::Wrapper;
use scan::{Document, Scan};
use tag::Tag;
use tilesets::Kinds;

const SAVE_AS_XML: &str = "in Tiled, use File > Save As, and choose `.tmx` for a map or `.tsx` for a tileset";

pub(super) struct MapLoader;

impl Loader for MapLoader {
    type Asset = Map;
    const EXTENSIONS: &[&str] = &["tmx"];

    fn load(&self, description: &Value, cx: &LoadContext<'_>) -> Result<Arc<Map>> {
        if description.field("tiledversion").is_some() {
            return Err(json_is_not_read().at(description.location()));
        }
        Wrapper::load(description, cx)
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Map>> {
        let mut scan = Scan::new(cx);
        scan.file(path, "map")?;
        let (documents, last) = (&scan.documents, Cell::new(None));
        let files = Files { documents, last: &last };
        let read = catch_panic(|| tiled::Loader::with_reader(files).load_tmx_map("0").map_err(Error::new));
        let map = read.map_err(|error| {
            let explained = last.get().and_then(|tag: &Tag| tag.explain(error.message()));
            explained.unwrap_or_else(|| lower_case(error).at(last.get().map(|tag| tag.at.clone())))
        })?;
        let start = documents[0].tags[0].at.clone();
        convert(&map, scan).map(Arc::new).map_err(|error| error.at(start))
    }
}

fn json_is_not_read() -> Error {
    Error::new("Tiled's JSON format cannot be read").with_help(SAVE_AS_XML)
}

fn lower_case(error: Error) -> Error {
    let mut letters = error.message().trim_end_matches('.').chars();
    Error::new(letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect::<String>())
}

fn warn(problem: Error, at: &Location, cx: &LoadContext<'_>) {
    cx.assets().reporter().report(problem.with_severity(Severity::Warning).at(at.clone()));
}

/// The scan puts a number in place of each path.
fn number_in(path: &Path) -> usize {
    path.to_str().and_then(|number| number.parse().ok()).unwrap_or(usize::MAX)
}

fn convert(map: &tiled::Map, mut scan: Scan<'_>) -> Result<Map> {
    let size = if map.infinite() { UVec2::ZERO } else { UVec2::new(map.width, map.height) };
    let is_isometric = map.orientation == Orientation::Isometric;
    let mut settings = MapSettings::new(size, UVec2::new(map.tile_width, map.tile_height).as_vec2())
        .with_orientation(if is_isometric { MapOrientation::Isometric } else { MapOrientation::Orthogonal })
        .with_parallax_origin(Vec2::new(map.parallax_origin_x, -map.parallax_origin_y))
        .with_properties(properties::to_value(&map.properties, &scan))
        .with_reversed([
            matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
            matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
        ]);
    if is_isometric {
        // Tiled measures it from the left of the picture, where the last row ends.
        settings.parallax_origin.x -= map.height as f32 * settings.cell_size.x / 2.0;
    }
    let mut kinds = Kinds::of(map, &mut scan)?;
    let layers = layers::read(map, &settings, &mut kinds, &mut scan)?;
    Map::new(settings, kinds.all, layers)
}

/// Serves the scanned documents to the crate.
struct Files<'a> {
    documents: &'a [Document],
    last: &'a Cell<Option<&'a Tag>>,
}

struct Feed<'a> {
    tags: std::slice::Iter<'a, Tag>,
    text: io::Cursor<String>,
    last: &'a Cell<Option<&'a Tag>>,
}

impl<'a> tiled::ResourceReader for Files<'a> {
    type Resource = Feed<'a>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Feed<'a>> {
        let document = self.documents.get(number_in(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Feed { tags: document.tags.iter(), text: io::Cursor::default(), last: self.last })
    }
}

impl Read for Feed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64
            && let Some(tag) = self.tags.next()
        {
            self.last.set(Some(tag));
            self.text = io::Cursor::new(tag.to_string());
        }
        self.text.read(buffer)
    }
}
