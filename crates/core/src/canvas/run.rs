//! Like sprites, kept together from frame to frame.

use glam::{Affine3A, UVec2, Vec2, Vec3, Vec3A, Vec4};

use super::items::{Cut, Entry, Stored};
use super::list::NO_TABLES;
use crate::draw::Packed;
use crate::{Anchor, Bounds, CanvasImage, CanvasItem, Region, Sprite};

/// In place of the top of a region, it says that the left is the number of a cell.
const CELL: u32 = u16::MAX as u32;

/// Sprites that follow one another in the world, on one texture and one layer, with none sorted by Y.
///
/// A scene keeps a run, [places](Self::place) it again when it has moved, and [pushes](crate::Frame::push_sprites) it
/// whole. It draws as its sprites would singly, but a renderer can hand it to the GPU as it is.
///
/// ```
/// use std::sync::Arc;
///
/// use caique_core::glam::{Affine3A, Vec3};
/// use caique_core::{Assets, Frame, Image, Sprite, SpriteRun};
///
/// let star = Sprite::new(Assets::default().add_texture(Image::filled(2, 2, [255; 4])?));
/// let places: Vec<_> = (0..2000).map(|x| Affine3A::from_translation(Vec3::X * x as f32)).collect();
/// let (mut stars, mut frame) = (Arc::new(SpriteRun::default()), Frame::default());
/// assert_eq!(Arc::make_mut(&mut stars).fill(places.iter().map(|place| (&star, place))), 2000);
///
/// frame.push_sprites(&stars);
/// assert_eq!(frame.world_list().items().count(), 2000);
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SpriteRun {
    sprites: Vec<Packed>,
    /// `None` while there are no sprites.
    shared: Option<Shared>,
    spread: Spread,
}

#[derive(Clone, Copy, Debug)]
struct Shared {
    /// The first sprite's, with a part that lies within an image only if those of all do.
    image: CanvasImage,
    layer: i32,
    /// The farthest that any reaches from its pivot, in its placement's axes.
    reach: Vec2,
    /// The sprites' size without its signs, and that of their parts, if all have the same.
    only_size: Option<(Vec2, UVec2)>,
}

/// What the X axes, the Y axes and the origins of the placements lie within.
#[derive(Clone, Copy, Debug)]
struct Spread {
    min: [Vec3A; 3],
    max: [Vec3A; 3],
    /// Of them all. A minimum may pass over a NaN, and this does not.
    sum: Vec3A,
}

impl Default for Spread {
    fn default() -> Self {
        Self { min: [Vec3A::INFINITY; 3], max: [Vec3A::NEG_INFINITY; 3], sum: Vec3A::ZERO }
    }
}

impl Spread {
    #[inline(always)]
    fn with(self, [x, y, origin]: [Vec3A; 3]) -> Self {
        let Self { min, max, sum } = self;
        Self {
            min: [min[0].min(x), min[1].min(y), min[2].min(origin)],
            max: [max[0].max(x), max[1].max(y), max[2].max(origin)],
            sum: sum + (x + y + origin),
        }
    }
}

impl Shared {
    /// With one more sprite, if that can join.
    #[inline]
    fn with(mut self, image: &CanvasImage, size: Vec2, layer: i32) -> Option<Self> {
        let (part, widest) = (image.part, self.image.part);
        if (image.texture, image.cut, layer) != (self.image.texture, self.image.cut, self.layer) {
            return None;
        }
        let has_area = part.size().min_element() > 0;
        match image.cut {
            Cut::Cell if has_area && part.size() == widest.size() => {
                self.image.part = if part.min().x > widest.min().x { part } else { widest };
            }
            Cut::Region if has_area && part.min().y != CELL => {
                let end = (part.min() + part.size()).max(widest.min() + widest.size());
                self.image.part = Region::new(0, 0, end.x, end.y);
            }
            Cut::Cell | Cut::Region => return None,
            Cut::Natural | Cut::Whole => {}
        }
        let reach = size.abs() * ((image.pivot - 0.5).abs() + 0.5);
        self.reach = self.reach.max(reach);
        self.only_size = self.only_size.filter(|&only| only == (size.abs(), part.size()));
        reach.is_finite().then_some(self)
    }
}

/// For scenes.
impl SpriteRun {
    /// How many sprites it has.
    #[inline]
    pub fn len(&self) -> usize {
        self.sprites.len()
    }

    /// Whether it has none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.sprites.is_empty()
    }

    /// Replaces its sprites with these, each with its placement, up to the first that cannot join the others. Returns
    /// how many it took, which may be none.
    #[inline]
    pub fn fill<'a>(&mut self, sprites: impl IntoIterator<Item = (&'a Sprite, &'a Affine3A)>) -> usize {
        self.sprites.clear();
        let (mut shared, mut spread) = (None, Spread::default());
        for (sprite, placement) in sprites.into_iter().take_while(|(sprite, _)| !sprite.y_sort) {
            let ((image, size), layer) = (sprite.image(), sprite.layer);
            let alone =
                Shared { image, layer, reach: Vec2::ZERO, only_size: Some((size.abs(), image.part.size())) };
            let Some(joined) = shared.unwrap_or(alone).with(&image, size, layer) else { break };
            let [x, y, origin] = columns(placement);
            (shared, spread) = (Some(joined), spread.with([x, y, origin]));
            let corner =
                image.part.min().with_y(if image.cut == Cut::Cell { CELL } else { image.part.min().y });
            let bits = |pair: UVec2| f32::from_bits(pair.x | pair.y << 16);
            self.sprites.push(Packed([
                x.extend(size.x),
                y.extend(size.y),
                origin.extend(f32::from_le_bytes(image.color)),
                Vec4::new(image.pivot.x, image.pivot.y, bits(corner), bits(image.part.size())),
            ]));
        }
        (self.shared, self.spread) = (shared, spread);
        self.sprites.len()
    }

    /// Gives the sprites new placements, in order. Those for which there is none keep theirs.
    #[inline]
    pub fn place<'a>(&mut self, placements: impl IntoIterator<Item = &'a Affine3A>) {
        let (mut placements, mut spread) = (placements.into_iter().fuse(), Spread::default());
        for Packed([x, y, origin, _]) in &mut self.sprites {
            let column = Vec3A::from_vec4;
            let new = placements.next().map_or([column(*x), column(*y), column(*origin)], columns);
            (*x, *y, *origin) = (new[0].extend(x.w), new[1].extend(y.w), new[2].extend(origin.w));
            spread = spread.with(new);
        }
        self.spread = spread;
    }
}

#[inline(always)]
fn columns(placement: &Affine3A) -> [Vec3A; 3] {
    [placement.matrix3.x_axis, placement.matrix3.y_axis, placement.translation]
}

/// For renderers.
impl SpriteRun {
    /// The sprites as a shader can read them, if the run is stored so. Otherwise a renderer must read the
    /// [items](Self::items). Each is:
    ///
    /// 1. The X axis of its placement, and what that is multiplied by for its item's.
    /// 2. The same for Y.
    /// 3. Its origin, and the bits of its tint, with red lowest.
    /// 4. Its pivot, and the bits of its region: left and top, then width and height, each pair from the low half to
    ///    the high. A width of 0 stands for the whole image, and a top of 65,535 makes the left the number of a cell.
    ///
    /// In all else they are as the first item is.
    #[inline]
    pub fn packed(&self) -> Option<&[[Vec4; 4]]> {
        Some(Packed::numbers(&self.sprites))
    }

    /// The sprites, as the items that a pen would have made of them.
    #[inline]
    pub fn items(&self) -> impl Iterator<Item = CanvasItem<'_>> {
        self.sprites.iter().filter_map(|&Packed([x, y, origin, rest])| {
            let Shared { mut image, layer, .. } = self.shared?;
            let [corner, size] = [rest.z.to_bits(), rest.w.to_bits()];
            let top = if corner >> 16 == CELL { 0 } else { corner >> 16 };
            image.part = Region::new(corner & 0xFFFF, top, size & 0xFFFF, size >> 16);
            (image.pivot, image.color) = (Vec2::new(rest.x, rest.y), origin.w.to_le_bytes());
            let (axes, origin) = ([x.truncate() * x.w, y.truncate() * y.w], origin.truncate());
            let (anchor, stored) = (Anchor::default(), Stored::Image(image));
            Some(CanvasItem {
                entry: Entry { axes, origin, layer, anchor, y_sort: false, stored },
                tables: &NO_TABLES,
            })
        })
    }

    /// The box around their origins. `None` if there is no sprite, or a placement is not finite.
    pub fn origins(&self) -> Option<Bounds> {
        let Spread { min, max, sum } = self.spread;
        (!self.is_empty() && sum.is_finite()).then(|| Bounds { min: min[2].into(), max: max[2].into() })
    }

    /// A distance along each axis of the world that no sprite reaches beyond from its origin, if the image is of this
    /// size. `None` if there is no sprite, or if any is not finite or shows a part that lies outside the image.
    pub fn reach(&self, image: UVec2) -> Option<Vec3> {
        let (shared, Spread { min, max, sum }) = (self.shared?, self.spread);
        let (widest, size) = (shared.image.region(image), shared.reach * shared.image.size(image));
        let reach = min[0].abs().max(max[0].abs()) * size.x + min[1].abs().max(max[1].abs()) * size.y;
        let is_sound = (sum + reach).is_finite() && (widest.min() + widest.size()).cmple(image).all();
        is_sound.then(|| reach.into())
    }

    /// Whether it is known that all are of one size, in the world and in the image, and are turned alike.
    pub fn is_uniform(&self) -> bool {
        let Spread { min, max, .. } = self.spread;
        self.shared.is_some_and(|shared| shared.only_size.is_some()) && min[..2] == max[..2]
    }
}
