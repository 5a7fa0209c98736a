//! Tilesets, as one list of kinds by id.

use caique_core::glam::{IVec2, UVec2, Vec2};
use caique_core::{
    Error, Handle, Image, Rect, Region, Result, Texture, Tile, TileFrame, TileKind, Value, limits,
};
use foldhash::HashMap;
use tiled::{FillMode, ImageRect, TileData, TileRenderSize, Tileset};

use super::scan::Scan;
use super::{number_in, objects, properties};

const HIGHEST_TILE_ID: u32 = 1 << 20;

#[derive(Default)]
pub(super) struct Kinds {
    /// The first has id 1.
    pub all: Vec<TileKind>,
    /// By the number of the tileset's document.
    first_ids: HashMap<usize, u32>,
    cell_size: Vec2,
    /// The copies of images in which one colour has been made clear, and their pixels in all.
    keyed: HashMap<(Handle<Image>, [u8; 3]), Handle<Texture>>,
    keyed_pixels: u64,
}

impl Kinds {
    pub(super) fn of(map: &tiled::Map, scan: &mut Scan<'_>) -> Result<Self> {
        let cell_size = UVec2::new(map.tile_width, map.tile_height).as_vec2();
        let (mut kinds, first_ids) = (Self { cell_size, ..Self::default() }, scan.first_ids.clone());
        for (place, (tileset, &first)) in map.tilesets().iter().zip(&first_ids).enumerate() {
            // A tileset that has grown since the map was saved does not take the next one's ids.
            let end = first_ids.get(place + 1).copied().unwrap_or(u32::MAX);
            if first == 0 || end <= first {
                return Err(Error::new("the `firstgid`s of the map's tilesets must rise from 1"));
            }
            kinds.add(tileset, first, end, scan)?;
        }
        Ok(kinds)
    }

    /// The id of a tileset's first tile. One that only a template names comes after the map's own.
    pub(super) fn first_id(&mut self, tileset: &Tileset, scan: &mut Scan<'_>) -> Result<u32> {
        if let Some(&first) = self.first_ids.get(&number_in(&tileset.source)) {
            return Ok(first);
        }
        let first = self.all.len() as u32 + 1;
        self.add(tileset, first, u32::MAX, scan).map(|()| first)
    }

    fn add(&mut self, tileset: &Tileset, first: u32, end: u32, scan: &mut Scan<'_>) -> Result {
        let document = number_in(&tileset.source);
        let at = scan.documents[document].tags[0].at.clone();
        self.first_ids.insert(document, first);
        self.fill(tileset, first, end, scan).map_err(|error| error.at(at))
    }

    fn fill(&mut self, tileset: &Tileset, first: u32, end: u32, scan: &mut Scan<'_>) -> Result {
        let sheet = tileset.image.as_ref().map(|image| self.picture(image, scan)).transpose()?;
        let size = UVec2::new(tileset.tile_width, tileset.tile_height).as_vec2();
        let (margin, step) = (tileset.margin as f32, size + tileset.spacing as f32);
        // Tiled counts them so, and takes a tile whose margin is cut off at the far edge.
        let fitting = sheet
            .as_ref()
            .map_or(UVec2::ZERO, |sheet| ((sheet.size - margin - size) / step + 1.0).as_uvec2());
        let columns = if tileset.columns == 0 { fitting.x } else { tileset.columns };
        let in_sheet = u64::from(columns) * u64::from(fitting.y);
        let count = tileset.tiles().map(|(id, _)| u64::from(id) + 1).fold(in_sheet, u64::max);
        let last = (u64::from(first) + count).min(end.into()) - 1;
        if last > HIGHEST_TILE_ID.into() {
            return Err(Error::new(format!(
                "the ids of these tiles go past the limit of {}",
                HIGHEST_TILE_ID
            )));
        }
        let solid = properties::solid(&properties::to_value(&tileset.properties, scan));
        let mut blank = TileKind::default().with_properties(Value::object::<&str, Value>([]));
        self.all.resize(first as usize - 1, blank.clone());
        blank.solid = solid;
        for id in 0..last as u32 + 1 - first {
            let mut kind = blank.clone();
            if let Some(sheet) = sheet.as_ref().filter(|_| u64::from(id) < in_sheet) {
                let corner = margin + UVec2::new(id % columns, id / columns).as_vec2() * step;
                let region =
                    Region::new(corner.x as u32, corner.y as u32, tileset.tile_width, tileset.tile_height);
                (kind.texture, kind.region, kind.size) = (sheet.texture.clone(), Some(region), size);
            }
            if let Some(tile) = tileset.get_tile(id) {
                self.describe(&mut kind, &tile, first, scan)?;
            }
            self.place(&mut kind, tileset);
            self.all.push(kind);
        }
        Ok(())
    }

    fn describe(&mut self, kind: &mut TileKind, tile: &TileData, first: u32, scan: &mut Scan<'_>) -> Result {
        if let Some((image, ImageRect { x, y, width, height })) = tile.image.as_ref().zip(tile.image_rect) {
            kind.texture = self.picture(image, scan)?.texture;
            let is_whole = [x, y, width, height] == [0, 0, image.width, image.height];
            let [x, y, width, height] = [x, y, width, height].map(|part| part.max(0) as u32);
            let region = Region::new(x, y, width, height);
            (kind.region, kind.size) = ((!is_whole).then_some(region), region.size().as_vec2());
        }
        let (frames, shapes) =
            (tile.animation.iter().flatten(), tile.collision.iter().flat_map(|all| all.object_data()));
        kind.frames = frames
            .map(|frame| {
                TileFrame::new(Tile(first.saturating_add(frame.tile_id)), frame.duration as f32 / 1000.0)
            })
            .collect();
        kind.shapes = shapes.map(objects::bounds).filter(|Rect { min, max }| min != max).collect();
        kind.class = tile.user_type.as_str().into();
        kind.properties = properties::to_value(&tile.properties, scan);
        kind.solid = properties::solid(&kind.properties).or(kind.solid);
        // A tileset that a map names many times is copied as often.
        scan.spend(
            (kind.frames.len() + kind.shapes.len() + tile.properties.len() + kind.class.len() / 16) / 4,
        )
    }

    fn place(&self, kind: &mut TileKind, tileset: &Tileset) {
        kind.offset = IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2() * Vec2::new(1.0, -1.0);
        if tileset.tile_render_size == TileRenderSize::Grid && kind.size.min_element() > 0.0 {
            let mut scale = self.cell_size / kind.size;
            if tileset.fill_mode == FillMode::PreserveAspectFit {
                scale = Vec2::splat(scale.min_element());
            }
            kind.size *= scale;
            kind.shapes
                .iter_mut()
                .for_each(|shape| *shape = Rect::new(shape.min * scale, shape.size() * scale));
            kind.offset = kind.offset * scale + (self.cell_size - kind.size) / 2.0;
        }
    }

    /// A kind that shows a whole image.
    pub(super) fn picture(&mut self, image: &tiled::Image, scan: &Scan<'_>) -> Result<TileKind> {
        let (assets, path) = (scan.cx.assets(), &scan.paths[number_in(&image.source)]);
        let size = IVec2::new(image.width, image.height).as_vec2();
        let whole = |texture| Ok(TileKind::default().with_texture(texture).with_size(size));
        let Some(tiled::Color { red, green, blue, .. }) = image.transparent_colour else {
            return whole(assets.resolve(path)?);
        };
        let key = (assets.resolve::<Image>(path)?, [red, green, blue]);
        if let Some(known) = self.keyed.get(&key) {
            return whole(known.clone());
        }
        // A damaged image has been reported, and is drawn as a placeholder.
        let Ok(pixels) = assets.load(&key.0) else { return whole(assets.resolve(path)?) };
        self.keyed_pixels += u64::from(pixels.width()) * u64::from(pixels.height());
        let side = limits::IMAGE_SIDE;
        if self.keyed_pixels > u64::from(side).pow(2) {
            return Err(path.error(format!(
                "images with a transparent colour go past the limit of {side}x{side} pixels in all"
            )));
        }
        let mut cleared = Image::clone(&pixels);
        let each = cleared.rgba_mut().as_chunks_mut::<4>().0.iter_mut();
        each.filter(|pixel| pixel[..3] == key.1).for_each(|pixel| *pixel = [0; 4]);
        whole(self.keyed.entry(key).or_insert(assets.add_texture(cleared)).clone())
    }
}
