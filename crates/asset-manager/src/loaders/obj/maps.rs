//! The statements of an MTL file that name an image, and the textures that they become.

use caique_core::glam::{DVec3, Vec2};
use caique_core::{Conventions, Image, LoadContext, Location, Result, Value};

use super::materials::{locate, warn};
use super::statements::number;

/// An image, and the options that it was named with.
pub(super) struct Map {
    /// Its path, as written.
    pub image: Value,
    /// Its path from the root.
    pub file: String,
    /// `-bm`.
    pub strength: f32,
    scale: Vec2,
    offset: Vec2,
    is_clamped: bool,
}

impl Map {
    /// Reads what follows the keyword. Options may stand on either side of the path.
    pub(super) fn read(rest: &str, at: &Location, cx: &LoadContext<'_>) -> Result<Self> {
        let mut options = Vec::new();
        let path = take_options(rest, &mut options);
        let (name, trailing) = path.split_at(path.find(" -").unwrap_or(path.len()));
        // The space ends the last word, which would otherwise be taken for a path.
        let trailing = format!("{} ", trailing.trim_start());
        let (image, file) = locate(path, at, cx).or_else(|error| {
            take_options(&trailing, &mut options);
            locate(name.trim_end(), at, cx).map_err(|_| error)
        })?;
        let mut map =
            Self { image, file, strength: 1.0, scale: Vec2::ONE, offset: Vec2::ZERO, is_clamped: false };
        for error in options.iter().filter_map(|words| map.apply(words).err()) {
            warn(error.with_note("the option is left out").at(at.clone()), cx);
        }
        Ok(map)
    }

    fn apply(&mut self, option: &[&str]) -> Result {
        let part = |index: usize, default| option.get(index).map_or(Ok(default), |word| number(word));
        match option {
            ["-s", ..] => self.scale = Vec2::new(part(1, 1.0)?, part(2, 1.0)?),
            ["-o", ..] => self.offset = Vec2::new(part(1, 0.0)?, part(2, 0.0)?),
            ["-bm", ..] => self.strength = part(1, 1.0)?,
            ["-clamp", word] => self.is_clamped = word.eq_ignore_ascii_case("on"),
            _ => {}
        }
        Ok(())
    }

    /// The texture of the image alone.
    pub(super) fn texture(&self, cx: &LoadContext<'_>) -> Value {
        if (self.scale, self.offset, self.is_clamped) == (Vec2::ONE, Vec2::ZERO, false) {
            return self.image.clone();
        }
        self.texture_of([("image", self.image.clone())], cx)
    }

    /// A texture with these options, whose pixels are what the keys in `source` say. It is a description and not a
    /// handle, so that a material which has it can be saved.
    pub(super) fn texture_of<const N: usize>(
        &self,
        source: [(&str, Value); N],
        cx: &LoadContext<'_>,
    ) -> Value {
        let (settings, mut offset) = (cx.settings(), self.offset);
        if settings.conventions != Conventions::Parrot {
            // The options count v from the bottom, and the mesh's coordinates have been turned over.
            offset.y = 1.0 - self.scale.y - offset.y;
        }
        let pair = |pair: Vec2| pair.to_array().into_iter().collect::<Value>();
        Value::object(source.into_iter().chain([
            ("filter", Value::encode(&settings.texture_filter).ok().into()),
            ("wrap", if self.is_clamped { "clamp" } else { "repeat" }.into()),
            ("scale", pair(self.scale)),
            ("offset", pair(offset)),
        ]))
    }

    /// Whether the image holds normals. Blender writes those as a bump map, where older tools write heights.
    pub(super) fn holds_normals(&self, cx: &LoadContext<'_>) -> bool {
        // If it is damaged, that has been reported.
        let Ok(image) = cx.assets().resolve(&self.image).and_then(|image| cx.assets().load(&image)) else {
            return false;
        };
        let is_normal_map = is_normal_map(&image);
        if !is_normal_map {
            let warning =
                self.image.error(format!("the bump map {} is left out: it is not a normal map", self.image));
            warn(
                warning.with_help("bake the heights into a normal map; if it is one, name it with `norm`"),
                cx,
            );
        }
        is_normal_map
    }
}

/// Tangent-space normals average out to a direction near +Z, which is pale blue. No grey does, and few photographs.
fn is_normal_map(image: &Image) -> bool {
    let (mut sum, mut count) = (DVec3::ZERO, 0.0);
    // An odd step does not stay in one column of an image whose width is a power of two.
    let pixels = image.rgba().as_chunks().0;
    let sample = pixels.iter().step_by((pixels.len() / 10_000) | 1);
    // Bakers leave black between the islands.
    for &[r, g, b, _] in sample.filter(|pixel| pixel[..3] != [0; 3]) {
        (sum, count) = (sum + DVec3::from([r, g, b].map(f64::from)), count + 1.0);
    }
    let mean = sum / count / 127.5 - 1.0;
    mean.z > 0.4 && mean.truncate().length() < mean.z
}

/// Moves the options at the start of `rest` to `options`, each with its arguments, and returns what follows them.
fn take_options<'a>(mut rest: &'a str, options: &mut Vec<Vec<&'a str>>) -> &'a str {
    // The words that the last option must still take, and the numbers that it may take after those.
    let (mut words, mut numbers) = (0, 0);
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        match word {
            _ if words > 0 => words -= 1,
            _ if numbers > 0 && word.parse::<f32>().is_ok() => numbers -= 1,
            _ if word.starts_with('-') => {
                options.push(Vec::new());
                (words, numbers) = match word {
                    "-o" | "-s" | "-t" => (1, 2),
                    "-mm" => (1, 1),
                    _ => (1, 0),
                };
            }
            _ => break,
        }
        options.last_mut().into_iter().for_each(|option| option.push(word));
        rest = after.trim_start();
    }
    rest
}
