//! MTL files, turned into metallic-roughness materials.

use std::sync::Arc;

use caique_core::{Color, Error, Handle, LoadContext, Material, Result, Severity, Source, Value};
use foldhash::HashMap;

use super::normalize::Plain;
use super::statements::statements;

/// The material for each of `plain.materials`. Whatever is wrong is a warning, and leaves the default.
pub(super) fn load(obj: &Arc<Source>, plain: &Plain, cx: &LoadContext<'_>) -> Vec<Option<Handle<Material>>> {
    let mut known = HashMap::default();
    let mut is_complete = !plain.libraries.is_empty();
    for (names, line) in &plain.libraries {
        // One name may hold spaces, and one line may hold several names.
        let one_by_one = |error: Error| {
            let several: Result<Vec<_>> = names.split_whitespace().map(|name| cx.locate(name, obj)).collect();
            several.map_err(|_| error)
        };
        let read = locate(names, obj, cx).map(|path| vec![path]).or_else(one_by_one).and_then(|paths| {
            paths
                .into_iter()
                .try_for_each(|path| cx.read_text(&path.into()).map(|mtl| read_library(&mtl, &mut known, cx)))
        });
        if let Err(error) = read {
            is_complete = false;
            warn(error.with_note("a default material is used").at(obj.line(*line)), cx);
        }
    }
    let material = |(name, line): &(String, usize)| {
        if is_complete && !name.is_empty() && !known.contains_key(name) {
            warn(Error::unknown("material", name, known.keys().map(String::as_str)).at(obj.line(*line)), cx);
        }
        cx.assets().resolve(&known.get(name)?.description()).ok()
    };
    plain.materials.iter().map(material).collect()
}

fn warn(problem: Error, cx: &LoadContext<'_>) {
    cx.assets().reporter().report(problem.with_severity(Severity::Warning));
}

/// Exporters write paths of the artist's machine. The file usually lies beside the model.
fn locate(path: &str, file: &Source, cx: &LoadContext<'_>) -> Result<String> {
    let path = path.trim_matches('"');
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    cx.locate(path, file).or_else(|error| cx.locate(name, file).map_err(|_| error))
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
    texture: Option<String>,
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
            ("texture", self.texture.as_deref().into()),
        ])
    }
}

fn read_library(mtl: &Arc<Source>, known: &mut HashMap<String, Keys>, cx: &LoadContext<'_>) {
    let mut name = None;
    for statement in statements(mtl.text()) {
        let (keyword, rest) = statement.split();
        if keyword == "newmtl" {
            known.insert(name.insert(rest.to_owned()).clone(), Keys::default());
        } else if let Some(keys) = name.as_ref().and_then(|name| known.get_mut(name))
            && let Err(error) = read_key(keys, &keyword.to_ascii_lowercase(), rest, mtl, cx)
        {
            warn(error.at(mtl.line(statement.line)), cx);
        }
    }
}

fn read_key(keys: &mut Keys, keyword: &str, rest: &str, mtl: &Source, cx: &LoadContext<'_>) -> Result {
    let numbers: Vec<f32> =
        rest.split_whitespace().map_while(|word| word.parse().ok()).filter(|n: &f32| n.is_finite()).collect();
    let number = || numbers.first().copied().ok_or_else(|| Error::new("a number is missing here"));
    let color = || match numbers[..] {
        [r, g, b, ..] => Ok(Color::from_linear([r, g, b])),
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
        "map_kd" if !rest.is_empty() => keys.texture = Some(locate(without_options(rest), mtl, cx)?),
        _ => {}
    }
    Ok(())
}

/// The file name after options such as `-bm 0.5` or `-s 1 1 1`.
fn without_options(mut rest: &str) -> &str {
    let mut takes_word = false;
    while let Some((word, after)) = rest.split_once(char::is_whitespace) {
        let is_number = word.parse::<f32>().is_ok();
        let is_option = word.starts_with('-') && !is_number;
        if !(is_option || is_number || takes_word) {
            break;
        }
        takes_word = is_option;
        rest = after.trim_start();
    }
    rest
}
