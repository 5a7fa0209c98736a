//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use caique_core::glam::{IVec2, UVec2};
use caique_core::{Error, Location, Result, Tile, TileGrid, limits};

use super::tag::Tag;
use crate::loaders::BASE64;

/// In all the layers of one file.
const MOST_CELLS: u64 = 1 << 26;

/// A whole layer's cells, or one chunk's, while they are read.
pub(super) struct Block {
    first: IVec2,
    size: UVec2,
    at: Location,
    /// Those that were written as a tag each.
    pub listed: Vec<Tile>,
    /// The pieces of text in its element.
    pub texts: Vec<Location>,
}

impl Block {
    /// The block that `tag` gives the size of. Its cells are added to `total`.
    pub(super) fn new(tag: &Tag, first: IVec2, total: &mut u64) -> Result<Self> {
        let size = UVec2::new(tag.whole("width")?, tag.whole("height")?);
        let (side, most) = (i64::from(limits::MAP_SIDE), MOST_CELLS);
        if (0..2).any(|axis| {
            i64::from(first[axis]) < -side || i64::from(first[axis]) + i64::from(size[axis]) > side
        }) {
            return Err(tag.error(format!("this goes past the limit of {side} cells from the map's origin")));
        }
        // Short rows take as much memory as those of Tiled's usual chunks.
        *total += u64::from(size.x.max(16)) * u64::from(size.y);
        if *total > most {
            return Err(tag.error(format!("the map's layers have more than the limit of {most} cells")));
        }
        Ok(Self { first, size, at: tag.at.clone(), listed: Vec::new(), texts: Vec::new() })
    }

    fn count(&self) -> usize {
        self.size.x as usize * self.size.y as usize
    }

    /// Puts its cells in `grid`. `data` says how they are written.
    pub(super) fn finish(mut self, data: &Tag, grid: &mut TileGrid) -> Result {
        let tiles = match data.get("encoding") {
            None => std::mem::take(&mut self.listed),
            Some("csv") => self.csv()?,
            Some("base64") => {
                self.base64(data.get("compression")).map_err(|error| error.at(data.at.clone()))?
            }
            Some(other) => {
                return Err(Error::unknown("encoding", other, ["csv", "base64"]).at(data.at.clone()));
            }
        };
        let (UVec2 { x: width, y: height }, count) = (self.size, self.count());
        if tiles.len() != count {
            let found = if tiles.len() > count { "more".to_owned() } else { tiles.len().to_string() };
            return Err(Error::new(format!(
                "expected {width} by {height} cells, which is {count}, and found {found}"
            ))
            .at(self.at));
        }
        for (row, tiles) in (0..).zip(tiles.chunks(width.max(1) as usize)) {
            grid.set_row(self.first + IVec2::Y * row, tiles.iter().copied());
        }
        Ok(())
    }

    fn csv(&self) -> Result<Vec<Tile>> {
        let mut tiles = Vec::new();
        for text in &self.texts {
            let mut start = text.bytes().start;
            let is_gap = |letter: char| letter == ',' || letter.is_ascii_whitespace();
            for word in text_of(text).split(is_gap) {
                if !word.is_empty() && tiles.len() <= self.count() {
                    let at = || text.source().span(start..start + word.len());
                    tiles.push(Tile(
                        word.parse().map_err(|_| Error::new("expected the number of a tile").at(at()))?,
                    ));
                }
                start += word.len() + 1;
            }
        }
        Ok(tiles)
    }

    fn base64(&self, compression: Option<&str>) -> Result<Vec<Tile>> {
        let letters = self.texts.iter().flat_map(|text| text_of(text).bytes());
        let packed = BASE64.decode(letters.filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>());
        let packed =
            packed.map_err(|cause| Error::new("these cells are not valid base64").with_note(cause))?;
        let damaged =
            |cause: &dyn std::fmt::Display| Error::new("these cells cannot be decompressed").with_note(cause);
        let reader: Box<dyn Read> = match compression.unwrap_or_default() {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?,
            ),
            other => return Err(Error::unknown("compression", other, ["zlib", "gzip", "zstd"])),
        };
        // One cell too many is enough to tell, however many more would come.
        let mut bytes = Vec::new();
        reader.take(4 * self.count() as u64 + 4).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        Ok(bytes.as_chunks().0.iter().map(|&cell| Tile(u32::from_le_bytes(cell))).collect())
    }
}

fn text_of(place: &Location) -> &str {
    &place.source().text()[place.bytes()]
}
