//! Turning pixels from the order in which a file has them to rows from the top left.

use caique_core::{Image, Result};

#[derive(Clone, Copy, Default)]
pub(super) struct Orientation {
    pub from_right: bool,
    pub from_bottom: bool,
    /// Once the other two are undone, the file's rows are the picture's columns.
    pub is_sideways: bool,
}

impl Orientation {
    /// Damaged metadata is no reason to refuse the pixels, so it says nothing.
    pub(super) fn of_exif(exif: Option<&[u8]>) -> Self {
        let code = exif.and_then(exif_code).unwrap_or(1);
        Self {
            from_right: matches!(code, 2 | 3 | 7 | 8),
            from_bottom: matches!(code, 3 | 4 | 6 | 7),
            is_sideways: matches!(code, 5..=8),
        }
    }

    /// `rgba` has `width` by `height` pixels, as they lie in the file.
    pub(super) fn upright(self, width: u32, height: u32, mut rgba: Vec<u8>) -> Result<Image> {
        let (pixels, across) = (rgba.as_chunks_mut::<4>().0, width as usize);
        if self.from_right {
            pixels.chunks_exact_mut(across).for_each(<[_]>::reverse);
        }
        if self.from_bottom {
            let mut rows = pixels.chunks_exact_mut(across);
            while let (Some(upper), Some(lower)) = (rows.next(), rows.next_back()) {
                upper.swap_with_slice(lower);
            }
        }
        if !self.is_sideways {
            return Image::from_rgba(width, height, rgba);
        }
        let mut turned = Vec::with_capacity(pixels.len());
        for column in 0..across {
            turned.extend(pixels.chunks_exact(across).map(|row| row[column]));
        }
        Image::from_rgba(height, width, turned.into_flattened())
    }
}

/// The value of the orientation tag in the first directory.
fn exif_code(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x112;
    const SHORT: usize = 3;
    let is_big_endian = exif.starts_with(b"MM\0*");
    if !is_big_endian && !exif.starts_with(b"II*\0") {
        return None;
    }
    let number = |at: usize, size: usize| {
        let (bytes, push) = (exif.get(at..)?.get(..size)?.iter(), |high, &low| high << 8 | usize::from(low));
        Some(if is_big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|entry| directory + 2 + 12 * entry);
    let heading = |at| [number(at, 2), number(at + 2, 2), number(at + 4, 4)];
    number(entries.find(|&at| heading(at) == [TAG, SHORT, 1].map(Some))? + 8, 2)
}
