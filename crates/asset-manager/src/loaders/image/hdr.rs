//! Radiance HDR: three levels and a shared exponent for each pixel, plain or in runs of either kind.

use caique_core::{Error, Image, Result};

use super::{Rest, cut_short};

const PAST_THE_ROW: &str = "a run of pixels goes past the end of its row";

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let mut rest = Rest(bytes);
    let mut line = || {
        let length = rest.0.iter().position(|&byte| byte == b'\n').ok_or_else(cut_short)?;
        rest.take(length + 1).map(|line| String::from_utf8_lossy(line.trim_ascii()))
    };
    // The size follows a blank line, though not always the first: one of only spaces may stand among the settings.
    let mut is_after_blank = false;
    let size = loop {
        let setting = line()?;
        match setting.split_once('=').map(|(name, value)| (name.trim(), value.trim())) {
            Some(("FORMAT", format)) if format != "32-bit_rle_rgbe" => {
                return Err(Error::new(format!("HDR pixels of the format `{format:.20}` cannot be read")));
            }
            None if is_after_blank && !setting.is_empty() && !setting.starts_with('#') => break setting,
            _ => is_after_blank = setting.is_empty(),
        }
    };
    let (width, height) = match size.split_whitespace().collect::<Vec<_>>()[..] {
        ["-Y", height, "+X", width] if let (Ok(width), Ok(height)) = (width.parse(), height.parse()) => {
            (width, height)
        }
        _ => return Err(Error::new(format!("expected a size such as `-Y 512 +X 1024`, found `{size:.40}`"))),
    };
    Image::check_size(width, height)?;
    let (mut row, mut light) = (vec![[0; 4]; width as usize], Vec::new());
    for _ in 0..height {
        match rest.0 {
            [2, 2, 0..0x80, _, after @ ..] => {
                rest.0 = after;
                (0..4).try_for_each(|part| read_part(&mut rest, &mut row, part))?;
            }
            _ => read_pixels(&mut rest, &mut row)?,
        }
        light.extend(row.iter().map(|&[r, g, b, exponent]| {
            let unit = if exponent == 0 { 0.0 } else { (f32::from(exponent) - 136.0).exp2() };
            [r, g, b].map(|level| f32::from(level) * unit)
        }));
    }
    Image::from_light(width, height, &light)
}

/// One of the four bytes of each pixel of a row.
fn read_part(rest: &mut Rest<'_>, mut row: &mut [[u8; 4]], part: usize) -> Result {
    while !row.is_empty() {
        let [code] = rest.array()?.map(usize::from);
        let (length, levels) =
            if code > 128 { (code - 128, rest.take(1)?) } else { (code, rest.take(code)?) };
        let run = row.split_off_mut(..length).ok_or(PAST_THE_ROW)?;
        run.iter_mut().zip(levels.iter().cycle()).for_each(|(pixel, &level)| pixel[part] = level);
    }
    Ok(())
}

/// Whole pixels. One whose levels are all 1 repeats the last, and several such are the digits of one count.
fn read_pixels(rest: &mut Rest<'_>, mut row: &mut [[u8; 4]]) -> Result {
    let (mut last, mut worth) = (None, 1_usize);
    while !row.is_empty() {
        let length;
        (length, worth, last) = match rest.array()? {
            [1, 1, 1, digit] => (worth.saturating_mul(digit.into()), worth.saturating_mul(256), last),
            pixel => (1, 1, Some(pixel)),
        };
        row.split_off_mut(..length).ok_or(PAST_THE_ROW)?.fill(last.ok_or("a row starts with a repeat")?);
    }
    Ok(())
}
