//! TGA: true colour, grey or paletted, plain or in runs.

use caique_core::{Error, Image, Result};

use super::orientation::Orientation;
use super::{Rest, level, little_endian};

type Colour = fn(&[u8]) -> [u8; 4];

/// How to read a colour of so many bits.
fn colour(bits: u8, is_grey: bool) -> Result<Colour> {
    Ok(match (bits, is_grey) {
        (8, true) => |grey| [grey[0], grey[0], grey[0], 255],
        (16, true) => |grey| [grey[0], grey[0], grey[0], grey[1]],
        // Programs disagree on what the last bit means, so it means nothing.
        (15 | 16, false) => |packed| {
            let [r, g, b] = [0x7C00, 0x3E0, 0x1F].map(|mask| level(little_endian(packed), mask));
            [r, g, b, 255]
        },
        (24, false) => |bgr| [bgr[2], bgr[1], bgr[0], 255],
        (32, false) => |bgra| [bgra[2], bgra[1], bgra[0], bgra[3]],
        _ => return Err(Error::new(format!("TGA pixels of {bits} bits cannot be read"))),
    })
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let mut rest = Rest(bytes);
    let header: [u8; 18] = rest.array()?;
    let [name_length, has_palette, kind, _, _, _, _, entry_bits, .., bits, flags] = header;
    let [first_entry, entries, width, height] = [3, 5, 12, 14].map(|at| little_endian(&header[at..at + 2]));
    if !matches!(kind, 1..=3 | 9..=11) {
        return Err(Error::new(format!("TGA images of type {kind} cannot be read")));
    }
    let (is_paletted, is_grey, has_runs) = (kind & 3 == 1, kind & 3 == 3, kind > 8);
    Image::check_size(width, height)?;
    if is_paletted && (has_palette != 1 || !matches!(bits, 8 | 16)) {
        return Err(Error::new("a paletted TGA needs a palette, and indices of 8 or 16 bits"));
    }
    let colour = colour(if is_paletted { entry_bits } else { bits }, is_grey)?;
    let [size, entry_size] = [bits, entry_bits].map(|bits| usize::from(bits.div_ceil(8)));
    rest.take(name_length.into())?;
    let palette = rest.take(if has_palette == 1 { entries as usize * entry_size } else { 0 })?;
    let pixel = |given: &[u8]| -> Result<_> {
        if !is_paletted {
            return Ok(colour(given));
        }
        let index = little_endian(given).checked_sub(first_entry).filter(|&index| index < entries);
        let index = index.ok_or("a pixel names a colour that is not in the palette")?;
        Ok(colour(&palette[index as usize * entry_size..][..entry_size]))
    };

    let (count, mut pixels) = (width as usize * height as usize, Vec::new());
    pixels.reserve_exact(count.min(bytes.len().saturating_mul(128)));
    while pixels.len() < count {
        let (mut length, mut repeats) = (count - pixels.len(), false);
        if has_runs {
            let [packet] = rest.array()?;
            (length, repeats) = (length.min(usize::from(packet & 0x7F) + 1), packet > 0x7F);
        }
        if repeats {
            pixels.resize(pixels.len() + length, pixel(rest.take(size)?)?);
        } else if is_paletted {
            for given in rest.take(length * size)?.chunks_exact(size) {
                pixels.push(pixel(given)?);
            }
        } else {
            pixels.extend(rest.take(length * size)?.chunks_exact(size).map(colour));
        }
    }
    let (from_right, from_bottom) = (flags & 0x10 != 0, flags & 0x20 == 0);
    Orientation { from_right, from_bottom, is_sideways: false }.upright(
        width,
        height,
        pixels.into_flattened(),
    )
}
