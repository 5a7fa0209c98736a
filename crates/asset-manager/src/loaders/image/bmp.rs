//! BMP: every header from OS/2's to version 5, with a palette, runs or bit masks.

use caique_core::{Error, Image, Result};

use super::orientation::Orientation;
use super::{Rest, cut_short, level, little_endian};

const BLACK: [u8; 4] = [0, 0, 0, 255];
/// Where the header about the picture starts, and the length of its oldest form.
const HEADER: usize = 14;
const OLDEST: usize = 12;

/// The ways in which pixels are stored.
const PLAIN: u32 = 0;
const RUNS_OF_8: u32 = 1;
const RUNS_OF_4: u32 = 2;
const MASKS: u32 = 3;
const MASKS_WITH_ALPHA: u32 = 6;

/// An index past the file's colours is black.
type Palette = [[u8; 4]; 256];

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let from = |at: usize| bytes.get(at..).map(Rest).ok_or_else(cut_short);
    let number = |at: usize, size: usize| from(at)?.take(size).map(little_endian);
    let length = number(HEADER, 4)? as usize;
    let (width, height, bits, storage, colours) = match length {
        OLDEST => (number(18, 2)?, number(20, 2)? as i32, number(24, 2)?, PLAIN, 0),
        40 | 52 | 56 | 108 | 124 => {
            (number(18, 4)?, number(22, 4)? as i32, number(28, 2)?, number(30, 4)?, number(46, 4)?)
        }
        _ => return Err(Error::new(format!("BMP headers of {length} bytes cannot be read"))),
    };
    let orientation = Orientation { from_bottom: height > 0, ..Orientation::default() };
    let height = height.unsigned_abs();
    Image::check_size(width, height)?;

    let (mut palette, mut masks) = ([BLACK; 256], [0x7C00, 0x3E0, 0x1F, 0]);
    match (storage, bits) {
        (PLAIN, 1 | 2 | 4 | 8) | (RUNS_OF_8, 8) | (RUNS_OF_4, 4) => {
            let count = if colours == 0 { 1 << bits } else { colours.min(1 << bits) as usize };
            let size = if length == OLDEST { 3 } else { 4 };
            for (colour, bgr) in
                palette.iter_mut().zip(from(HEADER + length)?.take(count * size)?.chunks(size))
            {
                *colour = [bgr[2], bgr[1], bgr[0], 255];
            }
        }
        (PLAIN, 16 | 24 | 32) => {}
        (MASKS | MASKS_WITH_ALPHA, 16 | 32) => {
            let alpha = if length >= 56 || storage == MASKS_WITH_ALPHA { number(66, 4)? } else { 0 };
            masks = [number(54, 4)?, number(58, 4)?, number(62, 4)?, alpha];
            let is_one_run =
                |mask: u32| mask.leading_zeros() + mask.count_ones() + mask.trailing_zeros() == 32;
            if !masks[..3].iter().all(|&mask| is_one_run(mask)) || alpha != 0 && !is_one_run(alpha) {
                return Err(Error::new("a colour's mask is not one run of bits"));
            }
        }
        _ => {
            return Err(Error::new(format!(
                "BMP pixels of {bits} bits with compression {storage} cannot be read"
            )));
        }
    }

    let (mut rest, across, bits) = (from(number(10, 4)? as usize)?, width as usize, bits as usize);
    let count = across * height as usize;
    if matches!(storage, RUNS_OF_8 | RUNS_OF_4) {
        return orientation.upright(
            width,
            height,
            runs(rest, across, count, bits, &palette)?.into_flattened(),
        );
    }
    let stride = (across * bits).div_ceil(32) * 4;
    let rows = rest.take(stride * height as usize)?;
    let masked =
        |packed: &[u8]| masks.map(|mask| if mask == 0 { 255 } else { level(little_endian(packed), mask) });
    let mut pixels = Vec::with_capacity(count);
    for row in rows.chunks_exact(stride) {
        if bits <= 8 {
            pixels.extend((0..across).map(|x| palette[index(row, x, bits)]));
            continue;
        }
        let given = row.chunks_exact(bits / 8).take(across);
        if storage == PLAIN && bits > 16 {
            pixels.extend(given.map(|bgr| [bgr[2], bgr[1], bgr[0], 255]));
        } else {
            pixels.extend(given.map(masked));
        }
    }
    orientation.upright(width, height, pixels.into_flattened())
}

/// One of the indices that are packed into `bytes`, the highest bits first.
fn index(bytes: &[u8], place: usize, bits: usize) -> usize {
    usize::from(bytes[place * bits / 8]) >> (8 - bits - place * bits % 8) & ((1 << bits) - 1)
}

/// Pixels that the runs step over are black, and those past the end of a row are dropped.
fn runs(
    mut rest: Rest<'_>,
    across: usize,
    count: usize,
    bits: usize,
    palette: &Palette,
) -> Result<Vec<[u8; 4]>> {
    let (mut pixels, mut x, mut y) = (Vec::new(), 0, 0);
    while y * across < count {
        let [length, code] = rest.array()?.map(usize::from);
        let (length, indices, period) = match (length, code) {
            (0, 0) => {
                (x, y) = (0, y + 1);
                continue;
            }
            (0, 1) => break,
            (0, 2) => {
                let [right, up] = rest.array()?.map(usize::from);
                (x, y) = (across.min(x + right), y + up);
                continue;
            }
            (0, length) => (length, rest.take((length * bits).div_ceil(16) * 2)?, length),
            _ => (length, &[code as u8][..], 8 / bits),
        };
        let length = length.min(across - x);
        pixels.resize(y * across + x, BLACK);
        pixels.extend((0..length).map(|place| palette[index(indices, place % period, bits)]));
        x += length;
    }
    pixels.resize(count, BLACK);
    Ok(pixels)
}
