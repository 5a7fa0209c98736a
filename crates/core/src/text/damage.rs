//! Telling a damaged font from a sound one, and saying what is wrong.

use ttf_parser::{Face, FaceParsingError, GlyphId, RawFace, Tag};

use super::outline;
use crate::{Error, Result};

const FORMATS: &str = "the formats are TrueType (.ttf) and OpenType (.otf)";
const CUT_SHORT: &str = "the file ends too early";

/// Reads the font's headers, and makes sure that it has what drawing needs.
pub(super) fn open(bytes: &[u8]) -> Result<Face<'_>> {
    let unreadable = |cause| match cause {
        _ if bytes.is_empty() => Error::new("the file is empty"),
        _ if bytes.starts_with(b"wOF") => Error::new("WOFF web fonts cannot be read").with_note(FORMATS),
        FaceParsingError::UnknownMagic => Error::new("it is not a font").with_note(FORMATS),
        FaceParsingError::NoHeadTable => broken("head"),
        FaceParsingError::NoHheaTable => broken("hhea"),
        FaceParsingError::NoMaxpTable => broken("maxp"),
        _ => Error::new(CUT_SHORT),
    };
    // The parser would take a table that lies past the end as one that the font does without.
    let ends = RawFace::parse(bytes, 0).map_err(unreadable)?.table_records.into_iter();
    if ends.map(|table| u64::from(table.offset) + u64::from(table.length)).any(|end| end > bytes.len() as u64)
    {
        return Err(Error::new(CUT_SHORT));
    }
    let face = Face::parse(bytes, 0).map_err(unreadable)?;
    let (tables, has) = (face.tables(), |tag| face.raw_face().table(Tag::from_bytes(tag)).is_some());
    if tables.cmap.is_none_or(|cmap| cmap.subtables.into_iter().next().is_none()) {
        Err(broken("cmap"))
    } else if tables.hmtx.is_none() {
        Err(broken("hmtx"))
    } else if tables.glyf.is_some() || tables.cff.is_some() {
        Ok(face)
    } else if has(b"glyf") {
        Err(broken("loca"))
    } else if has(b"CFF ") {
        Err(broken("CFF"))
    } else if has(b"CFF2") {
        Err(Error::new("variable OpenType outlines (CFF2) cannot be read").with_help("use a static version"))
    } else {
        Err(Error::new("it has no outlines").with_note("fonts that hold only pictures cannot be drawn"))
    }
}

fn broken(table: &str) -> Error {
    Error::new(format!("its `{table}` table is missing or damaged"))
}

/// Reads every glyph, if the checksums say that the outlines have changed since the font was made. A wrong checksum
/// alone is no fault, since some font editors write such.
pub(super) fn check_tables(face: &Face<'_>) -> Result {
    let raw = face.raw_face();
    let has_changed = |tag| {
        let tag = Tag::from_bytes(tag);
        let record = raw.table_records.into_iter().find(|record| record.tag == tag);
        record.zip(raw.table(tag)).is_some_and(|(record, table)| checksum(table) != record.check_sum)
    };
    if ![b"glyf", b"loca", b"CFF "].into_iter().any(has_changed) {
        return Ok(());
    }
    let mut curves = Vec::new();
    match (0..face.number_of_glyphs())
        .find(|&glyph| outline::trace(face, GlyphId(glyph), &mut curves).is_none())
    {
        Some(glyph) => Err(Error::new(format!("the outline of glyph {glyph} is damaged"))),
        None => Ok(()),
    }
}

fn checksum(table: &[u8]) -> u32 {
    let (words, rest) = table.as_chunks();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    words.iter().fold(u32::from_be_bytes(last), |sum, &word| sum.wrapping_add(u32::from_be_bytes(word)))
}
