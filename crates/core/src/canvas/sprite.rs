//! The `sprite` component.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::animation::{Animations, Progress, Sheet};
use super::items::Cut;
use super::pixel_size;
use crate::draw::builders;
use crate::value::{ambient, checks, interpret};
use crate::{CanvasImage, Color, Decoder, Error, Handle, Region, Result, SpriteFrame, Texture, Value};

/// Draws an image, or a part of one, in its entity's XY plane.
///
/// ```
/// use caique_core::glam::UVec2;
/// use caique_core::{Assets, Image, Sprite, SpriteAnimation};
///
/// let sheet = Assets::default().add_texture(Image::filled(64, 16, [255; 4])?);
/// let jump = SpriteAnimation::new([0, 1, 2, 3]).with_fps(8.0).with_looping(false);
/// let mut hero = Sprite::new(sheet).with_grid(UVec2::splat(16)).with_animation("jump", jump);
/// hero.set_animation("jump")?;
/// assert_eq!([hero.advance(0.25), hero.advance(0.25)], [false, true]);
/// assert!(hero.set_animation("fly").is_err());
/// # Ok::<(), caique_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// The image, and how it is filtered.
    pub texture: Handle<Texture>,
    /// The width and height. The default is one unit a pixel.
    pub size: Option<Vec2>,
    /// The point that is at the entity, from `(0, 0)` at the bottom left to `(1, 1)` at the top right.
    pub pivot: Vec2,
    /// The part of the image that shows while no animation plays. The default is all of it.
    pub region: Option<Region>,
    /// Multiplies the image's colours.
    pub color: Color,
    /// Higher is in front.
    pub layer: i32,
    /// Whether, within its layer, it is in front of what is higher up.
    pub y_sort: bool,
    /// Whether the picture is mirrored left to right, and top to bottom. It stays where it is.
    pub flip: [bool; 2],
    pub(super) sheet: Option<Box<Sheet>>,
}

impl Sprite {
    /// Shows all of `texture` around the entity, one unit a pixel.
    pub fn new(texture: Handle<Texture>) -> Self {
        Self {
            texture,
            size: None,
            pivot: middle(),
            region: None,
            color: Color::WHITE,
            layer: 0,
            y_sort: false,
            flip: [false; 2],
            sheet: None,
        }
    }

    builders! {
        with_size(size: Vec2);
        with_pivot(pivot: Vec2);
        with_region(region: Region);
        with_color(color: Color);
        with_layer(layer: i32);
        with_y_sort(y_sort: bool);
        with_flip(flip: [bool; 2]);
    }

    /// In a check, an error for a part that is outside the image. A game does not wait for the image, and hears of
    /// it from the renderer.
    fn check_regions(&self) -> Result {
        let has_parts = self.region.is_some() || self.sheet.is_some();
        let decoder = has_parts.then(ambient::decoder).flatten();
        let Some(assets) = decoder.as_ref().map(Decoder::assets) else { return Ok(()) };
        let texture =
            assets.manager().settings().is_checking.then(|| assets.load(&self.texture).ok()).flatten();
        let Some(image) = texture.and_then(|texture| assets.load(&texture.image).ok()) else { return Ok(()) };
        let size = image.size();
        self.region.iter().try_for_each(|region| region.check(size))?;
        let Some(sheet) = &self.sheet else { return Ok(()) };
        sheet.animations.0.iter().try_for_each(|(name, animation)| {
            let regions = animation.frames.iter().filter_map(|&frame| match frame {
                SpriteFrame::Region(region) => Some(region),
                SpriteFrame::Cell(number) => Some(Region::cell(number.into(), sheet.grid?, size)),
            });
            regions.enumerate().try_for_each(|(at, region)| {
                region.check(size).map_err(|error| error.with_context(format_args!("frame {at} of `{name}`")))
            })
        })
    }

    /// What it shows, and what its entity's axes are multiplied by for that.
    #[inline]
    pub(super) fn image(&self) -> (CanvasImage, Vec2) {
        let (region, is_cell) = self.shown();
        let (cut, natural) = match region {
            Some(region) => (if is_cell { Cut::Cell } else { Cut::Region }, region.size().as_vec2()),
            None => (if self.size.is_some() { Cut::Whole } else { Cut::Natural }, Vec2::ONE),
        };
        let (flip, size) = (self.flip.into(), self.size.unwrap_or(natural));
        let pivot = Vec2::select(flip, 1.0 - self.pivot, self.pivot);
        (
            CanvasImage::new(self.texture.key(), region, cut, pivot, self.color),
            Vec2::select(flip, -size, size),
        )
    }

    /// The part that shows now, and whether that is a cell, with its number in place of `x`.
    #[inline]
    fn shown(&self) -> (Option<Region>, bool) {
        let Some(sheet) = &self.sheet else { return (self.region, false) };
        match (
            sheet.shown.or(self.region.map(SpriteFrame::Region)).unwrap_or(SpriteFrame::Cell(0)),
            sheet.grid,
        ) {
            (SpriteFrame::Region(region), _) => (Some(region), false),
            (SpriteFrame::Cell(number), Some(cell)) => {
                (Some(Region::new(number.into(), 0, cell.x, cell.y)), true)
            }
            (SpriteFrame::Cell(_), None) => (self.region, false),
        }
    }
}

/// Draws an image, or a part of one, in its entity's XY plane.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(rename = "Sprite", rename_all = "kebab-case")]
struct Keys {
    /// The image, and how it is filtered.
    texture: Handle<Texture>,
    /// The width and height. The default is one unit a pixel.
    #[serde(default, deserialize_with = "checks::optional_size")]
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<[f32; 2]>"))]
    size: Option<Vec2>,
    /// The point that is at the entity, from `[0, 0]` at the bottom left to `[1, 1]` at the top right.
    #[serde(default = "middle", deserialize_with = "checks::pivot")]
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 2]"))]
    pivot: Vec2,
    /// The part of the image that shows while no animation plays. The default is all of it.
    #[serde(default)]
    region: Option<Region>,
    /// Multiplies the image's colours.
    #[serde(default)]
    color: Color,
    /// Higher is in front.
    #[serde(default)]
    layer: i32,
    /// Whether, within its layer, it is in front of what is higher up.
    #[serde(default)]
    y_sort: bool,
    /// Whether the picture is mirrored left to right, and top to bottom.
    #[serde(default, deserialize_with = "flip")]
    flip: [bool; 2],
    /// The width and height in pixels of the cells that frames are numbered by.
    #[serde(default, deserialize_with = "pixel_size", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<[std::num::NonZeroU16; 2]>"))]
    grid: Option<UVec2>,
    /// Frame animations, by name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(
        feature = "_schemas",
        schemars(with = "Option<std::collections::BTreeMap<String, Option<crate::SpriteAnimation>>>")
    )]
    animations: Option<Animations>,
    /// The name of the animation that plays.
    #[serde(default)]
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<String>"))]
    animation: Option<Value>,
    /// How far the animation has come. Saves write it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    playback: Option<Playback>,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default)]
struct Playback {
    /// The animation that this is about. If `animation` names another, that one starts from its beginning.
    of: String,
    progress: Progress,
}

fn middle() -> Vec2 {
    Vec2::splat(0.5)
}

fn flip<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[bool; 2], D::Error> {
    interpret(deserializer, |value| checks::in_form(value, "[true, false] to mirror it left to right"))
}

impl Keys {
    fn into_sprite(self) -> Result<Sprite> {
        let Self { texture, size, pivot, region, color, layer, y_sort, flip, grid, .. } = self;
        let mut sprite = Sprite { texture, size, pivot, region, color, layer, y_sort, flip, sheet: None };
        let name = self.animation.filter(|name| !name.is_blank());
        // Once a check has left a wrong key out, the others no longer agree, and that would be no news.
        if (grid.is_none() && self.animations.is_none() && name.is_none()) || ambient::last_found().is_some()
        {
            return Ok(sprite);
        }
        let mut sheet = Sheet { grid, animations: self.animations.unwrap_or_default(), ..Sheet::default() };
        let is_cell = |frame: &SpriteFrame| matches!(frame, SpriteFrame::Cell(_));
        let numbered = sheet.animations.0.iter().find(|(_, animation)| animation.frames.iter().any(is_cell));
        if let (Some((name, _)), None) = (numbered, grid) {
            let error =
                Error::new(format!("the animation `{name}` numbers cells, but the sprite has no `grid`"));
            return Err(error.with_help("give the size of a cell in pixels, such as \"grid\": [16, 16]"));
        }
        if let Some(written) = name {
            let name = written.as_str().ok_or_else(|| {
                written.expected("the name of an animation").with_help(
                    r#"write "animations": { "run": { "frames": [0, 1], "fps": 10 } }, "animation": "run""#,
                )
            })?;
            let index = sheet.find(name).map_err(|error| error.at(written.location()))?;
            let so_far = self.playback.filter(|playback| playback.of == name);
            sheet.show(Some((index, so_far.unwrap_or_default().progress)));
        }
        sprite.sheet = Some(Box::new(sheet));
        Ok(sprite)
    }
}

impl<'de> Deserialize<'de> for Sprite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sprite = Keys::deserialize(deserializer)?.into_sprite();
        sprite.and_then(|sprite| sprite.check_regions().map(|()| sprite)).map_err(Error::into_serde)
    }
}

impl Serialize for Sprite {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { size, pivot, region, color, layer, y_sort, flip, .. } = *self;
        let (sheet, name) = (self.sheet.as_deref(), self.animation());
        let so_far =
            sheet.and_then(|sheet| sheet.playing).filter(|(_, so_far)| *so_far != Progress::default());
        let keys = Keys {
            texture: self.texture.clone(),
            size,
            pivot,
            region,
            color,
            layer,
            y_sort,
            flip,
            grid: sheet.and_then(|sheet| sheet.grid),
            animations: sheet.map(|sheet| sheet.animations.clone()),
            animation: name.map(Value::from),
            playback: name.zip(so_far).map(|(name, (_, progress))| Playback { of: name.into(), progress }),
        };
        keys.serialize(serializer)
    }
}

#[cfg(feature = "_schemas")]
impl schemars::JsonSchema for Sprite {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Sprite".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Keys::json_schema(generator)
    }
}
