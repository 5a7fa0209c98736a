//! MTL files, turned into metallic-roughness materials.

use std::sync::Arc;

use caique_core::{Color, Error, Handle, LoadContext, Location, Material, Result, Severity, Source, Value};
use foldhash::{HashMap, HashSet};

use super::maps::Map;
use super::normalize::Plain;
use super::statements::{material_name, number, statements};

/// Each warning searches all the known names for the nearest, and a file may have very many of both.
const MOST_UNKNOWN: usize = 20;

/// The material for each of `plain.materials`. Whatever is wrong is a warning, and leaves the default.
pub(super) fn load(obj: &Arc<Source>, plain: &Plain, cx: &LoadContext<'_>) -> Vec<Option<Handle<Material>>> {
    let mut known = HashMap::default();
    let mut libraries = HashSet::default();
    let mut is_complete = !plain.libraries.is_empty();
    for (names, line) in &plain.libraries {
        let at = obj.line(*line);
        // One name may hold spaces, and one line may hold several names.
        let mut paths = vec![locate(names, &at, cx)];
        if paths[0].is_err() {
            let several: Vec<_> = names.split_whitespace().map(|name| locate(name, &at, cx)).collect();
            paths = if several.iter().any(Result::is_ok) { several } else { paths };
        }
        for path in paths {
            let read = path.and_then(|(written, real)| {
                if libraries.insert(real) {
                    read_library(&cx.read_text(&written)?, &mut known, cx);
                }
                Ok(())
            });
            if let Err(error) = read {
                is_complete = false;
                warn(error.with_note("a default material is used").at(at.clone()), cx);
            }
        }
    }
    let unknown = plain.materials.iter().filter(|(name, _)| !name.is_empty() && !known.contains_key(name));
    for (name, line) in unknown.take(if is_complete { MOST_UNKNOWN } else { 0 }) {
        warn(Error::unknown("material", name, known.keys().map(String::as_str)).at(obj.line(*line)), cx);
    }
    plain
        .materials
        .iter()
        .map(|(name, _)| cx.assets().resolve(&known.get(name)?.description(cx)).ok())
        .collect()
}

pub(super) fn warn(problem: Error, cx: &LoadContext<'_>) {
    cx.assets().reporter().report(problem.with_severity(Severity::Warning));
}

/// The part of `path` that leads to a file, as written at `at`, and that file's path from the root.
///
/// Exporters write paths of the artist's machine. The file usually lies beside the model.
pub(super) fn locate(path: &str, at: &Location, cx: &LoadContext<'_>) -> Result<(Value, String)> {
    let path = path.trim_matches('"');
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let find = |path| cx.locate(path, at.source()).map(|real| (Value::string_at(path, at.clone()), real));
    find(path).or_else(|error| find(name).map_err(|_| error))
}

/// What an MTL material has said so far. Its colours are linear.
#[derive(Default)]
struct Keys {
    is_from_blender: bool,
    color: Option<[f32; 3]>,
    opacity: Option<f32>,
    emissive: Option<[f32; 3]>,
    shininess: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    color_map: Option<Map>,
    opacity_map: Option<Map>,
    emissive_map: Option<Map>,
    roughness_map: Option<Map>,
    metallic_map: Option<Map>,
    normal_map: Option<Map>,
    bump_map: Option<Map>,
}

impl Keys {
    /// The material, as a `.mat.json` file would have it.
    fn description(&self, cx: &LoadContext<'_>) -> Value {
        // Blender writes Ns as 1000 (1 - roughness)².
        let roughness =
            self.roughness.or(self.shininess.map(|ns| 1.0 - (ns / 1000.0).clamp(0.0, 1.0).sqrt()));
        let opacity = self.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        let alpha = match self.opacity_map {
            _ if opacity < 1.0 => "blend",
            Some(_) => "mask",
            None => "opaque",
        };
        // A map takes the place of its value, which exporters leave at some grey, or black.
        let color = |light: [f32; 3], map: &Option<Map>, alpha: f32| {
            let color = if map.is_some() { Color::WHITE } else { Color::from_linear(light) };
            Color { a: alpha, ..color }
                .to_array()
                .map(|part| part.clamp(0.0, 1.0))
                .into_iter()
                .collect::<Value>()
        };
        let fraction = |value: Option<f32>, map: &Option<Map>| {
            Value::from(if map.is_some() { Some(1.0) } else { value.map(|part| part.clamp(0.0, 1.0)) })
        };
        // Blender writes Ke as the colour times the strength.
        let emissive = self.emissive.unwrap_or_default();
        let intensity = emissive.into_iter().fold(1.0, f32::max);
        let normals =
            self.normal_map.as_ref().or_else(|| self.bump_map.as_ref().filter(|map| map.holds_normals(cx)));
        let base = self.color.map_or(Value::from_iter([1.0, 1.0, 1.0, opacity]), |light| {
            color(light, &self.color_map, opacity)
        });
        Value::object([
            ("color", base),
            ("alpha", alpha.into()),
            ("texture", self.base_texture(cx).into()),
            ("emissive", color(emissive.map(|part| part / intensity), &self.emissive_map, 1.0)),
            ("emissive-intensity", intensity.into()),
            ("emissive-texture", self.emissive_map.as_ref().map(|map| map.texture(cx)).into()),
            ("roughness", fraction(roughness, &self.roughness_map)),
            ("metallic", fraction(self.metallic, &self.metallic_map)),
            ("metallic-roughness-texture", self.metallic_roughness_texture(cx).into()),
            ("normal-texture", normals.map(|map| map.texture(cx)).into()),
            ("normal-scale", normals.map(|map| map.strength).into()),
        ])
    }

    fn base_texture(&self, cx: &LoadContext<'_>) -> Option<Value> {
        let color = self.color_map.as_ref();
        let Some(mask) =
            self.opacity_map.as_ref().filter(|mask| color.is_none_or(|color| color.file != mask.file))
        else {
            return color.map(|color| color.texture(cx));
        };
        let channels = Value::object([("alpha", mask.image.clone())]);
        Some(color.unwrap_or(mask).texture_of([("image", image_of(color)), ("channels", channels)], cx))
    }

    fn metallic_roughness_texture(&self, cx: &LoadContext<'_>) -> Option<Value> {
        match (self.roughness_map.as_ref(), self.metallic_map.as_ref()) {
            (Some(rough), Some(metal)) if rough.file == metal.file => Some(rough.texture(cx)),
            // Its blue multiplies nothing, so it needs no packing.
            (Some(rough), None) if self.metallic.unwrap_or(0.0) <= 0.0 => Some(rough.texture(cx)),
            (rough, metal) => {
                let channels = Value::object([("green", image_of(rough)), ("blue", image_of(metal))]);
                Some(rough.or(metal)?.texture_of([("channels", channels)], cx))
            }
        }
    }
}

fn image_of(map: Option<&Map>) -> Value {
    map.map(|map| map.image.clone()).into()
}

fn read_library(mtl: &Arc<Source>, known: &mut HashMap<String, Keys>, cx: &LoadContext<'_>) {
    let (mut name, is_from_blender) = (None, mtl.text().starts_with("# Blender"));
    for statement in statements(mtl.text()) {
        let (keyword, rest) = statement.split();
        if keyword == "newmtl" {
            known.insert(
                name.insert(material_name(rest)).clone(),
                Keys { is_from_blender, ..Keys::default() },
            );
        } else if let Some(keys) = name.as_ref().and_then(|name| known.get_mut(name))
            && let Err(error) = read_key(keys, &keyword, rest, &mtl.line(statement.line), cx)
        {
            warn(error.at(mtl.line(statement.line)), cx);
        }
    }
}

fn read_key(keys: &mut Keys, keyword: &str, rest: &str, at: &Location, cx: &LoadContext<'_>) -> Result {
    let numbers = || rest.split_whitespace().filter(|&word| word != "-halo").map(number);
    let number = || numbers().next().unwrap_or_else(|| Err(Error::new("a number is missing here")));
    let color = || match numbers().take(3).collect::<Result<Vec<_>>>()?[..] {
        [r, g, b] => Ok([r, g, b]),
        [grey] => Ok([grey; 3]),
        _ => Err(Error::new("a colour is one number or three")),
    };
    let map = || (!rest.is_empty()).then(|| Map::read(rest, at, cx)).transpose();
    match keyword {
        "kd" => keys.color = Some(color()?),
        "ke" => keys.emissive = Some(color()?),
        "ns" => keys.shininess = Some(number()?),
        "pr" => keys.roughness = Some(number()?),
        "pm" => keys.metallic = Some(number()?),
        "d" => keys.opacity = Some(number()?),
        // Exporters disagree on which end of `Tr` is opaque, so `d` wins, and "invisible" is not believed.
        "tr" => keys.opacity = keys.opacity.or(Some(1.0 - number()?).filter(|&opacity| opacity > 0.0)),
        "map_kd" => keys.color_map = map()?,
        "map_d" => keys.opacity_map = map()?,
        "map_ke" => keys.emissive_map = map()?,
        "map_pr" => keys.roughness_map = map()?,
        "map_pm" => keys.metallic_map = map()?,
        // Other tools mean shininess and a reflected picture by these two.
        "map_ns" if keys.is_from_blender => keys.roughness_map = map()?,
        "map_refl" | "refl" if keys.is_from_blender => keys.metallic_map = map()?,
        "norm" | "map_kn" => keys.normal_map = map()?,
        "map_bump" | "bump" => keys.bump_map = map()?,
        _ => {}
    }
    Ok(())
}
