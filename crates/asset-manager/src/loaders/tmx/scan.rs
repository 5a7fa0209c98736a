//! The first pass over a map and the files that it names.

use std::sync::Arc;

use caique_core::glam::IVec2;
use caique_core::{Error, Image, LoadContext, Location, Result, Source, Tile, TileGrid, Value, limits};
use foldhash::HashMap;
use quick_xml::events::Event;

use super::cells::Block;
use super::tag::{Tag, not_xml};
use super::{json_is_not_read, warn};

/// Tags inside one another, and files that name one another. The crate calls itself for each.
const MOST_DEPTH: usize = 64;

/// Text counts as one part for so many bytes.
const BYTES_IN_A_PART: usize = 256;

/// What the crate is given for one file, or for one tileset that is embedded in a file.
#[derive(Default)]
pub(super) struct Document {
    pub tags: Vec<Tag>,
    /// `None` until it has been scanned to its end.
    parts: Option<usize>,
}

pub(super) struct Scan<'a> {
    pub cx: &'a LoadContext<'a>,
    /// The map is the first.
    pub documents: Vec<Document>,
    /// The paths of images, and those in properties.
    pub paths: Vec<Value>,
    /// The place and the cells of each layer of any kind. Its `id` becomes its place here.
    pub layers: Vec<(Location, TileGrid)>,
    /// For each of the map's tilesets.
    pub first_ids: Vec<u32>,
    by_path: HashMap<String, usize>,
    parts: usize,
    cells: u64,
    depth: usize,
    has_warned_of_shape: bool,
}

/// An element whose end has not come yet.
struct Open {
    name: String,
    /// The document that it goes to, and its start tag's place there. `None` if the crate has no need of it.
    kept: Option<(usize, usize)>,
    /// For `data`, its tag.
    data: Option<Tag>,
    block: Option<Block>,
    /// The layer that it is, or is in.
    layer: Option<usize>,
}

impl<'a> Scan<'a> {
    pub(super) fn new(cx: &'a LoadContext<'a>) -> Self {
        let (documents, paths, layers, first_ids, by_path) = Default::default();
        Self {
            cx,
            documents,
            paths,
            layers,
            first_ids,
            by_path,
            parts: 0,
            cells: 0,
            depth: 0,
            has_warned_of_shape: false,
        }
    }

    /// Counts what the map is about to take memory for.
    pub(super) fn spend(&mut self, parts: usize) -> Result {
        self.parts += parts;
        if self.parts > limits::MAP_PARTS {
            let limit = limits::MAP_PARTS;
            return Err(Error::new(format!(
                "the map has more than the limit of {limit} objects, properties and other parts"
            )));
        }
        Ok(())
    }

    /// Scans the file that `path` names, unless that has been done, and returns the number of its document.
    pub(super) fn file(&mut self, path: &Value, root: &str) -> Result<usize> {
        let real = path.source().zip(path.as_str()).and_then(|(file, path)| self.cx.locate(path, file).ok());
        if let Some(&known) = real.and_then(|real| self.by_path.get(&real)) {
            let document = &self.documents[known];
            let parts =
                document.parts.ok_or_else(|| path.error("this leads back to a file that led here"))?;
            if document.tags[0].name != root {
                return Err(path.expected(format_args!("the path of a {root}")));
            }
            // Each object gets a copy of its template.
            return self.spend(if root == "template" { parts } else { 0 }).map(|()| known);
        }
        let (source, number, before) = (self.cx.read_text(path)?, self.documents.len(), self.parts);
        if source.text().chars().take(32).any(|character| character < ' ' && !character.is_whitespace()) {
            let error = path.error(format!("{} is not a Tiled {root}: it is not text", source.name()));
            // If no file names it, the place is its own first line, with nothing quoted.
            let error = error.at(Arc::new(Source::new(source.name(), "")).line(1));
            return Err(error.with_help("a map is a `.tmx` file, and its tilesets name their own images"));
        }
        if source.text().trim_start().starts_with('{') {
            return Err(json_is_not_read().at(source.line(1)));
        }
        self.by_path.insert(format!("res://{}", source.path()), number);
        self.documents.push(Document::default());
        self.elements(&source, root, number)?;
        self.documents[number].parts = Some(self.parts - before);
        Ok(number)
    }

    fn elements(&mut self, source: &Arc<Source>, root: &str, document: usize) -> Result {
        let (mut reader, mut open) = (quick_xml::Reader::from_str(source.text()), Vec::<Open>::new());
        reader.expand_empty_elements(true);
        let mut start = 0;
        loop {
            let event = reader.read_event();
            let end = reader.buffer_position().max(start);
            let at = source.span(std::mem::replace(&mut start, end)..end);
            let first_line = || source.line(at.line());
            match event.map_err(|cause| not_xml(cause, &first_line()))? {
                Event::Start(tag) => {
                    let tag = Tag::read(&tag, at.clone())?;
                    if open.is_empty() && tag.name != root {
                        return Err(
                            tag.error(format!("expected a Tiled {root}, which begins with `<{root}>`"))
                        );
                    }
                    let element = self.begin(tag, &mut open, document).map_err(|error| error.at(at))?;
                    open.push(element);
                }
                Event::End(_) => {
                    self.end(&mut open, at)?;
                    if open.is_empty() {
                        return Ok(());
                    }
                }
                Event::Text(text) => {
                    let text = text.unescape().map_err(|cause| not_xml(cause, &first_line()))?;
                    self.text(&text, at.clone(), &mut open).map_err(|error| error.at(at))?;
                }
                Event::CData(text) => {
                    let inside =
                        source.span(at.bytes().start + "<![CDATA[".len()..end.saturating_sub("]]>".len()));
                    self.text(&String::from_utf8_lossy(&text), inside, &mut open)
                        .map_err(|error| error.at(at))?;
                }
                Event::Eof => {
                    return Err(match open.last() {
                        Some(element) => {
                            Error::new(format!("the file ends inside a `<{}>`", element.name)).at(at)
                        }
                        None => Error::new(format!("expected a Tiled {root}, and found no XML"))
                            .at(source.line(1)),
                    });
                }
                _ => {}
            }
        }
    }

    fn text(&mut self, text: &str, at: Location, open: &mut [Open]) -> Result {
        match open.last_mut() {
            Some(Open { block: Some(block), .. }) if !text.trim().is_empty() => {
                block.texts.push(at);
                self.spend(usize::from(block.texts.len() > 1))
            }
            Some(&mut Open { ref name, kept: Some((document, tag)), .. })
                if name == "property" || name == "item" =>
            {
                self.spend(text.len() / BYTES_IN_A_PART)?;
                self.documents[document].tags[tag].text += text;
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn begin(&mut self, mut tag: Tag, open: &mut [Open], file: usize) -> Result<Open> {
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(Error::new(format!(
                "tags and files are nested deeper than the limit of {MOST_DEPTH}"
            )));
        }
        let is_in_tile = open.iter().any(|element| element.name == "tile");
        let (mut document, layer) = (file, open.last().and_then(|parent| parent.layer));
        let mut element = Open { name: tag.name.clone(), kept: None, data: None, block: None, layer };
        if let Some(parent) = open.last_mut() {
            match parent.kept {
                Some(kept) if may_hold(&parent.name, &tag.name) => document = kept.0,
                _ => return self.begin_cells(tag, parent, element),
            }
        }
        self.spend(1 + tag.at.bytes().len() / BYTES_IN_A_PART)?;
        match &*element.name {
            "map" => check_map(&mut tag)?,
            "tileset" if !open.is_empty() => {
                let first_id: u32 = tag.whole("firstgid")?;
                self.first_ids.extend((file == 0).then_some(first_id));
                let (outer, source) = (document, self.path(&tag, "source"));
                document =
                    source.as_ref().map_or(Ok(self.documents.len()), |path| self.file(path, "tileset"))?;
                // The crate words any mistake in an embedded tileset as a missing `source`, so each is set apart.
                let mut reference = Tag::new("tileset", tag.at.clone());
                reference.set("firstgid", first_id);
                reference.set("source", document);
                reference.is_empty = true;
                self.documents[outer].tags.push(reference);
                if source.is_some() {
                    return Ok(element);
                }
                self.documents.push(Document::default());
                hide_count(&mut tag);
            }
            "tileset" => hide_count(&mut tag),
            "layer" | "objectgroup" | "imagelayer" | "group" if !is_in_tile => {
                if tag.get("mode").is_some_and(|mode| mode != "normal") {
                    warn(
                        Error::new("blend modes are not drawn; this layer is drawn as usual"),
                        &tag.at,
                        self.cx,
                    );
                }
                tag.set("id", self.layers.len());
                element.layer = Some(self.layers.len());
                self.layers.push((tag.at.clone(), TileGrid::default()));
            }
            "image" if tag.get("source") == Some("") => return Ok(element),
            "image" => self.image(&mut tag)?,
            "object" => {
                // The crate prefers a template's class to one that is spelled as Tiled 1.9 did.
                tag.take("class").into_iter().for_each(|class| tag.set("type", class));
                if let Some(path) = self.path(&tag, "template") {
                    tag.set("template", self.file(&path, "template")?);
                }
            }
            "polygon" | "polyline" | "ellipse" | "capsule" if is_in_tile && !self.has_warned_of_shape => {
                self.has_warned_of_shape = true;
                let problem = Error::new(
                    "only rectangles collide; this and shapes like it collide as the box around them",
                );
                warn(problem.with_help("draw a slope as steps"), &tag.at, self.cx);
            }
            "property" | "item" => {
                self.property(&mut tag, open.iter().nth_back(1).map_or("", |owner| &owner.name))?
            }
            _ => {}
        }
        let tags = &mut self.documents[document].tags;
        element.kept = Some((document, tags.len()));
        tags.push(tag);
        Ok(element)
    }

    /// An element that the crate is not given: one that holds cells, or one that nothing reads.
    fn begin_cells(&mut self, tag: Tag, parent: &mut Open, mut element: Open) -> Result<Open> {
        match (&*parent.name, &*element.name, parent.kept, &mut parent.block) {
            ("layer", "data", Some((document, layer)), _) => {
                let tags = &self.documents[document].tags;
                if tags[0].get("infinite") != Some("1") {
                    element.block = Some(Block::new(&tags[layer], IVec2::ZERO, &mut self.cells)?);
                }
                element.data = Some(tag);
            }
            ("data", "chunk", _, None) if parent.data.is_some() => {
                let first = IVec2::new(tag.whole("x")?, tag.whole("y")?);
                element.block = Some(Block::new(&tag, first, &mut self.cells)?);
            }
            (_, "tile", _, Some(block)) => {
                block.listed.push(Tile(tag.get("gid").map_or(Ok(0), |_| tag.whole("gid"))?));
            }
            _ => {}
        }
        Ok(element)
    }

    fn end(&mut self, open: &mut Vec<Open>, at: Location) -> Result {
        let element = open.pop().ok_or_else(|| not_xml("this tag ends nothing", &at))?;
        self.depth -= 1;
        if let Some((document, start)) = element.kept {
            let tags = &mut self.documents[document].tags;
            // The crate judges a tag's text only once it has had the end.
            let at = tags[start].at.clone();
            tags.push(Tag::new(format!("/{}", element.name), at));
        }
        let data = element.data.as_ref().or_else(|| open.last()?.data.as_ref());
        match (element.block, data, element.layer) {
            (Some(block), Some(data), Some(layer)) => block.finish(data, &mut self.layers[layer].1),
            _ => Ok(()),
        }
    }

    fn path(&self, tag: &Tag, key: &str) -> Option<Value> {
        tag.get(key).map(|path| Value::string_at(path, tag.at.clone()))
    }

    fn image(&mut self, tag: &mut Tag) -> Result {
        let path = self.path(tag, "source").ok_or_else(|| {
            tag.error("an image that is embedded cannot be read")
                .with_help("save it as a file, and name that in Tiled")
        })?;
        if tag.get("width").is_none() || tag.get("height").is_none() {
            let image = self.cx.assets().load::<Image>(&self.cx.assets().resolve(&path)?)?;
            tag.set("width", image.width());
            tag.set("height", image.height());
        }
        Image::check_size(tag.whole("width")?, tag.whole("height")?)?;
        tag.set("source", self.paths.len());
        self.paths.push(path);
        Ok(())
    }

    fn property(&mut self, tag: &mut Tag, owner: &str) -> Result {
        match (tag.get("type"), tag.get("value")) {
            // That is how Tiled saves a colour or a file that has not been chosen.
            (Some("color" | "file"), Some("") | None) => tag.set("type", "string"),
            (Some("file"), _) => {
                self.paths.extend(self.path(tag, "value"));
                tag.set("value", self.paths.len() - 1);
            }
            (Some("float"), Some(value)) if !value.parse().is_ok_and(f32::is_finite) => {
                return Err(tag.error("this property is not a finite number"));
            }
            _ => {}
        }
        let is_layer = matches!(owner, "layer" | "objectgroup" | "imagelayer" | "group");
        let (name, kind) = match tag.get("name").map(str::to_ascii_lowercase).as_deref() {
            Some("solid") if is_layer || matches!(owner, "tile" | "tileset" | "object") => ("solid", "bool"),
            Some("layer") if is_layer => ("layer", "int"),
            Some("y-sort" | "y_sort") if is_layer => ("y-sort", "bool"),
            _ => return Ok(()),
        };
        if tag.get("type") != Some(kind) {
            let problem =
                Error::new(format!("the property `{name}` does nothing unless its type is `{kind}`"));
            warn(problem, &tag.at, self.cx);
        }
        Ok(())
    }
}

/// The tags that the crate is given.
fn may_hold(parent: &str, child: &str) -> bool {
    match child {
        "tileset" => matches!(parent, "map" | "template"),
        "layer" | "imagelayer" | "group" => matches!(parent, "map" | "group"),
        "objectgroup" => matches!(parent, "map" | "group" | "tile"),
        "image" => matches!(parent, "tileset" | "tile" | "imagelayer"),
        "tile" | "tileoffset" => parent == "tileset",
        "animation" => parent == "tile",
        "frame" => parent == "animation",
        "object" => matches!(parent, "objectgroup" | "template"),
        "ellipse" | "capsule" | "point" | "polygon" | "polyline" => parent == "object",
        "properties" => true,
        "property" => parent == "properties",
        "item" => matches!(parent, "property" | "item"),
        _ => false,
    }
}

fn check_map(tag: &mut Tag) -> Result {
    tag.set("version", "1.0");
    match tag.get("orientation") {
        Some(other @ ("hexagonal" | "staggered" | "oblique")) => {
            Err(tag.error(format!("{other} maps cannot be read")).with_help(
                "in Tiled, open Map > Map Properties, and set Orientation to Orthogonal or Isometric",
            ))
        }
        _ => Ok(()),
    }
}

/// The crate takes memory for as many tiles as a tileset claims. Their number follows from its image.
fn hide_count(tileset: &mut Tag) {
    tileset.set("tilecount", 0);
    if tileset.get("columns").is_none() {
        tileset.set("columns", 0);
    }
}
