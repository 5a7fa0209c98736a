//! Turning sprites and images into quads.

use caique_core::glam::{UVec2, Vec2, Vec4, Vec4Swizzles};
use caique_core::{Assets, CanvasImage, Key, Region, Result, Texture};
use foldhash::HashMap;

use super::crowds::CrowdLook;
use super::quads::{CRISP, MIPMAPS, Quads, is_squares};
use super::space::{Placed, Space, round};
use crate::resources::Resources;

const SHORTCUTS: usize = 256;

/// The size that a sprite with a broken texture has, unless it gives its own.
const BROKEN_SIZE: UVec2 = UVec2::splat(32);

/// How far from exact a side may be and still count as straight, or as a whole number: in real pixels.
const NEARLY: f32 = 1.0 / 128.0;

/// What a texture is in this frame.
#[derive(Clone, Copy)]
enum Look {
    Ready { size: UVec2, flags: u32 },
    Broken,
    Absent,
}

#[derive(Default)]
pub(super) struct Images {
    looks: HashMap<Key<Texture>, Look>,
    /// The same by the low bits of the key, which spares nearly every image the hashing.
    shortcuts: Vec<Option<(Key<Texture>, Look)>>,
    pub waiting: usize,
}

impl Images {
    pub(super) fn clear(&mut self) {
        if !self.looks.is_empty() {
            self.looks.clear();
            self.shortcuts.clear();
        }
        self.waiting = 0;
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        image: &CanvasImage,
        placed: &Placed,
        space: &Space,
        quads: &mut Quads,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Result {
        let key = image.texture();
        let look = match self.shortcuts.get(shortcut(key)) {
            Some(&Some((known, look))) if known == key => look,
            _ => self.find(key, quads, resources, assets),
        };
        match look {
            Look::Ready { size, flags } => {
                let region = image.region(size);
                if (region.min() + region.size()).cmpgt(size).any() {
                    resources.pictures.report(key, region, size, assets);
                    return add_broken(image, placed, space, quads, resources);
                }
                let points = corner_and_sides(image, size, placed);
                if space.sees(points) && region.size().min_element() > 0 {
                    let (points, flags) = fit(points, region, flags, image.is_tile(), placed, space);
                    quads.image(points, region, image.color(), flags);
                }
                Ok(())
            }
            Look::Broken => add_broken(image, placed, space, quads, resources),
            Look::Absent => Ok(()),
        }
    }

    /// The size of the image that the first sprite of a run shows, and how a crowd of ones like it is drawn. `None`
    /// unless its texture is ready.
    pub(super) fn look_of_crowd(
        &mut self,
        first: &CanvasImage,
        placed: &Placed,
        space: &Space,
        quads: &mut Quads,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Option<(UVec2, CrowdLook)> {
        let Look::Ready { size, flags } = self.find(first.texture(), quads, resources, assets) else {
            return None;
        };
        let region = first.region(size);
        let (points, fitted) =
            fit(corner_and_sides(first, size, placed), region, flags, false, placed, space);
        let are_squares = is_squares(points, region.size(), fitted);
        Some((size, CrowdLook { flags, natural: first.size(size), are_squares }))
    }

    #[cold]
    fn find(
        &mut self,
        key: Key<Texture>,
        quads: &mut Quads,
        resources: &mut Resources,
        assets: &Assets,
    ) -> Look {
        let look = *self.looks.entry(key).or_insert_with(|| match resources.picture(key, assets) {
            Ok(picture) => picture.sheet.as_ref().map_or(Look::Broken, |sheet| {
                let sampling =
                    u32::from(picture.is_nearest) * CRISP + u32::from(picture.has_mipmaps) * MIPMAPS;
                Look::Ready { size: sheet.size, flags: quads.sheet(sheet) | sampling }
            }),
            Err(is_coming) => {
                self.waiting += usize::from(is_coming);
                Look::Absent
            }
        });
        self.shortcuts.resize(SHORTCUTS, None);
        self.shortcuts[shortcut(key)] = Some((key, look));
        look
    }
}

#[inline]
fn shortcut(key: Key<Texture>) -> usize {
    key.id().to_bits().get() as usize % SHORTCUTS
}

#[inline]
fn corner_and_sides(image: &CanvasImage, image_size: UVec2, placed: &Placed) -> [Vec4; 3] {
    let (size, pivot) = (image.size(image_size), image.pivot());
    let (x, y) = (placed.axes[0] * size.x, placed.axes[1] * size.y);
    [placed.origin - x * pivot.x - y * pivot.y, x, y]
}

#[cold]
fn add_broken(
    image: &CanvasImage,
    placed: &Placed,
    space: &Space,
    quads: &mut Quads,
    resources: &mut Resources,
) -> Result {
    let (points, sheet) = (corner_and_sides(image, BROKEN_SIZE, placed), resources.pictures.placeholder()?);
    if space.sees(points) {
        let flags = quads.sheet(&sheet) | CRISP;
        quads.image(points, Region::new(0, 0, sheet.size.x, sheet.size.y), [u8::MAX; 4], flags);
    }
    Ok(())
}

/// Puts an image on the grid and makes its pixels squares, where they can match the screen's. `crowd.vert.glsl`
/// does the same.
#[inline]
fn fit(
    points: [Vec4; 3],
    region: Region,
    mut flags: u32,
    is_tile: bool,
    placed: &Placed,
    space: &Space,
) -> ([Vec4; 3], u32) {
    let [corner, x, y] = points;
    let off_grid = || if is_tile { placed.sealed(points) } else { points };
    if !space.is_flat {
        return (off_grid(), flags);
    }
    let (pixels, [across, up]) = (region.size().as_vec2(), [x.xy().abs(), y.xy().abs()]);
    if space.is_pixel_art {
        let lengths = Vec2::new(across.length_squared(), up.length_squared());
        flags |= u32::from(lengths.cmpge(pixels * pixels * 0.99).all()) * CRISP;
    }
    if across.min_element() + up.min_element() > NEARLY {
        return (off_grid(), flags);
    }
    let sides = Vec2::new(across.max_element(), up.max_element());
    let is_near = |wanted: Vec2| (sides - wanted).abs().cmplt(Vec2::splat(NEARLY)).all();
    // Neighbours of any other size would come apart.
    let [grid, per_pixel] = space.grid;
    let fits = is_near(round(sides * per_pixel) * grid)
        && (space.is_pixel_art
            || flags & CRISP != 0
            || is_near(pixels)
            || is_near(pixels * space.scale.round()));
    if !fits {
        return (off_grid(), flags);
    }
    let [across, up] = [round(x.xy()), round(y.xy())];
    let to_least = (across + up).min(Vec2::ZERO);
    let snapped = space.snap(placed, (corner - placed.origin).xy() + to_least) - to_least;
    let with = |point: Vec4, xy: Vec2| Vec4::new(xy.x, xy.y, point.z, point.w);
    let points = [with(corner, snapped), with(x, across), with(y, up)];
    (points, if space.is_pixel_art { flags } else { flags | CRISP })
}
