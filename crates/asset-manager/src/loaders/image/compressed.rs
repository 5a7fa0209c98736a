//! PNG, JPEG, GIF and WebP, each through the crate that decodes it.

use std::fmt::Display;
use std::io::{self, Cursor, ErrorKind};

use caique_core::limits::IMAGE_SIDE;
use caique_core::{Error, Image, Result};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::cut_short;
use super::orientation::Orientation;

/// What a decoder may take: enough for the largest image, at 16 bits a part.
const MOST_BYTES: usize = (IMAGE_SIDE as usize).pow(2) * 8;

fn too_large() -> Error {
    Error::new(format!("it is larger than the limit of {IMAGE_SIDE} pixels a side"))
}

fn damaged(format: &str, cause: &dyn Display) -> Error {
    Error::new(format!("it is not a valid {format}: {}", cause.to_string().trim()))
}

fn is_end(cause: &io::Error) -> bool {
    cause.kind() == ErrorKind::UnexpectedEof
}

/// Widens pixels of grey, grey and alpha, or RGB.
fn to_rgba(samples: Vec<u8>, channels: usize) -> Vec<u8> {
    let pixels: Vec<[u8; 4]> = match channels {
        1 => samples.iter().map(|&grey| [grey, grey, grey, 255]).collect(),
        2 => samples.as_chunks().0.iter().map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
        _ => return samples,
    };
    pixels.into_flattened()
}

pub(super) fn png(bytes: &[u8]) -> Result<Image> {
    let failed = |cause| match cause {
        png::DecodingError::IoError(cause) if is_end(&cause) => cut_short(),
        png::DecodingError::LimitsExceeded => too_large(),
        cause => damaged("PNG", &cause),
    };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: MOST_BYTES });
    decoder.set_transformations(png::Transformations::EXPAND);
    let (width, height) = decoder.read_header_info().map_err(failed)?.size();
    Image::check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(failed)?;
    let orientation = Orientation::of_exif(reader.info().exif_metadata.as_deref());
    let (color, depth) = reader.output_color_type();
    let mut samples = vec![0; reader.output_buffer_size().ok_or_else(too_large)?];
    reader.next_frame(&mut samples).map_err(failed)?;
    if depth == png::BitDepth::Sixteen {
        let narrow = |&wide| ((u32::from(u16::from_be_bytes(wide)) + 128) / 257) as u8;
        samples = samples.as_chunks().0.iter().map(narrow).collect();
    }
    orientation.upright(width, height, to_rgba(samples, color.samples()))
}

pub(super) fn jpeg(bytes: &[u8]) -> Result<Image> {
    let is_whole = jpeg_has_end(bytes);
    let failed = |cause| if is_whole { damaged("JPEG", &cause) } else { cut_short() };
    let options =
        DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let open = |options| zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let mut headers = open(options);
    headers.decode_headers().map_err(failed)?;
    let (width, height) =
        headers.dimensions().map_or((0, 0), |(width, height)| (width as u32, height as u32));
    Image::check_size(width, height)?;
    if !is_whole {
        return Err(cut_short());
    }
    let space = match headers.input_colorspace() {
        Some(space @ (ColorSpace::RGBA | ColorSpace::Luma | ColorSpace::LumaA)) => space,
        _ => ColorSpace::RGB,
    };
    let mut samples = vec![0; width as usize * height as usize * space.num_components()];
    // A decoder chooses its conversion while it reads the headers.
    open(options.jpeg_set_out_colorspace(space)).decode_into(&mut samples).map_err(failed)?;
    let orientation = Orientation::of_exif(headers.exif().map(|exif| &exif[..]));
    orientation.upright(width, height, to_rgba(samples, space.num_components()))
}

/// Whether the end marker follows the picture. The decoder fills in grey for what is missing, and says nothing.
fn jpeg_has_end(bytes: &[u8]) -> bool {
    // The segments before the picture are stepped over, since a thumbnail among them has an end of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}

/// The first frame, in its place. What it leaves uncovered is clear.
pub(super) fn gif(bytes: &[u8]) -> Result<Image> {
    let failed = |cause| match cause {
        gif::DecodingError::UnexpectedEof => cut_short(),
        gif::DecodingError::Io(cause) if is_end(&cause) => cut_short(),
        cause => damaged("GIF", &cause),
    };
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(failed)?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    Image::check_size(width, height)?;
    let frame = decoder.next_frame_info().map_err(failed)?.ok_or("it has no frame")?;
    let [left, top, across, down] = [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    if across.max(down) > IMAGE_SIDE as usize {
        return Err(too_large());
    }
    let mut pixels = vec![0; across * down * 4];
    decoder.read_into_buffer(&mut pixels).map_err(failed)?;
    if [left, top, across, down] == [0, 0, width as usize, height as usize] {
        return Image::from_rgba(width, height, pixels);
    }
    let mut all = vec![0; width as usize * height as usize * 4];
    for (row, given) in all.chunks_mut(width as usize * 4).skip(top).zip(pixels.chunks(across.max(1) * 4)) {
        row.iter_mut().skip(left * 4).zip(given).for_each(|(part, &given)| *part = given);
    }
    Image::from_rgba(width, height, all)
}

pub(super) fn webp(bytes: &[u8]) -> Result<Image> {
    let failed = |cause| match cause {
        image_webp::DecodingError::IoError(cause) if is_end(&cause) => cut_short(),
        image_webp::DecodingError::ImageTooLarge => too_large(),
        cause => damaged("WebP", &cause),
    };
    let mut decoder = image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(failed)?;
    let (width, height) = decoder.dimensions();
    Image::check_size(width, height)?;
    // No chunk is longer than the file, whatever it claims.
    decoder.set_memory_limit(bytes.len());
    let orientation = Orientation::of_exif(decoder.exif_metadata().ok().flatten().as_deref());
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut samples = vec![0; width as usize * height as usize * channels];
    decoder.read_image(&mut samples).map_err(failed)?;
    orientation.upright(width, height, to_rgba(samples, channels))
}
