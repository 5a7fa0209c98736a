//! MTL files, turned into metallic-roughness materials.

use std::sync::Arc;

use caique_core::{Color, Error, Handle, LoadContext, Location, Material, Result, Severity, Source, Value};
use foldhash::{HashMap, HashSet};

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
        .map(|(name, _)| cx.assets().resolve(&known.get(name)?.description()).ok())
        .collect()
}

fn warn(problem: Error, cx: &LoadContext<'_>) {
    cx.assets().reporter().report(problem.with_severity(Severity::Warning));
}

/// The part of `path` that leads to a file, as written at `at`, and that file's path from the root.
///
/// Exporters write paths of the artist's machine. The file usually lies beside the model.
fn locate(path: &str, at: &Location, cx: &LoadContext<'_>) -> Result<(Value, String)> {
    let path = path.trim_matches('"');
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let find = |path| cx.locate(path, at.source()).map(|real| (Value::string_at(path, at.clone()), real));
    find(path).or_else(|error| find(name).map_err(|_| error))
}

/// The keys of a `.mat.json` file that an MTL material has given so far.
#[derive(Default)]
struct Keys {
    color: Option<Color>,
    opacity: Option<f32>,
    emissive: Option<Color>,
    shininess: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    texture: Option<Value>,
}

impl Keys {
    fn description(&self) -> Value {
        // Blender writes Ns as 1000 (1 - roughness)².
        let roughness =
            self.roughness.or(self.shininess.map(|ns| 1.0 - (ns / 1000.0).clamp(0.0, 1.0).sqrt()));
        let opacity = self.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        // A texture takes the place of the colour, which exporters leave at some grey.
        let color = self.color.filter(|_| self.texture.is_none()).unwrap_or(Color::WHITE);
        let numbers =
            |color: Color| color.to_array().map(|part| part.clamp(0.0, 1.0)).into_iter().collect::<Value>();
        Value::object([
            ("color", numbers(Color { a: opacity, ..color })),
            ("alpha", if opacity < 1.0 { "blend" } else { "opaque" }.into()),
            ("emissive", self.emissive.map(numbers).into()),
            ("roughness", roughness.map(|part| part.clamp(0.0, 1.0)).into()),
            ("metallic", self.metallic.map(|part| part.clamp(0.0, 1.0)).into()),
            ("texture", self.texture.clone().into()),
        ])
    }
}

fn read_library(mtl: &Arc<Source>, known: &mut HashMap<String, Keys>, cx: &LoadContext<'_>) {
    let mut name = None;
    for statement in statements(mtl.text()) {
        let (keyword, rest) = statement.split();
        if keyword == "newmtl" {
            known.insert(name.insert(material_name(rest)).clone(), Keys::default());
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
        [r, g, b] => Ok(Color::from_linear([r, g, b])),
        [grey] => Ok(Color::from_linear([grey; 3])),
        _ => Err(Error::new("a colour is one number or three")),
    };
    match keyword {
        "kd" => keys.color = Some(color()?),
        "ke" => keys.emissive = Some(color()?),
        "ns" => keys.shininess = Some(number()?),
        "pr" => keys.roughness = Some(number()?),
        "pm" => keys.metallic = Some(number()?),
        "d" => keys.opacity = Some(number()?),
        // Exporters disagree on which end of `Tr` is opaque, so `d` wins, and "invisible" is not believed.
        "tr" => keys.opacity = keys.opacity.or(Some(1.0 - number()?).filter(|&opacity| opacity > 0.0)),
        "map_kd" if !rest.is_empty() => keys.texture = Some(texture(rest, at, cx)?),
        _ => {}
    }
    Ok(())
}

/// The file that a `map_` statement names. Its options, such as `-bm 0.5`, may stand on either side.
fn texture(rest: &str, at: &Location, cx: &LoadContext<'_>) -> Result<Value> {
    let path = without_options(rest);
    let before_options = path.split(" -").next().unwrap_or(path).trim_end();
    let found = locate(path, at, cx).or_else(|error| locate(before_options, at, cx).map_err(|_| error));
    found.map(|(written, _)| written)
}

fn without_options(mut rest: &str) -> &str {
    // The words that the last option must still take, and the numbers that it may take after those.
    let (mut words, mut numbers) = (0, 0);
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        match word {
            _ if words > 0 => words -= 1,
            _ if numbers > 0 && word.parse::<f32>().is_ok() => numbers -= 1,
            "-o" | "-s" | "-t" => (words, numbers) = (1, 2),
            "-mm" => (words, numbers) = (1, 1),
            _ if word.starts_with('-') => (words, numbers) = (1, 0),
            _ => break,
        }
        rest = after.trim_start();
    }
    rest
}
