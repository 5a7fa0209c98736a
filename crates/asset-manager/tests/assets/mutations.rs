//! Damaged files of every format load soundly or give an error with a place. None panics.

use caique_core::{
    AppFile, Asset, Camera, Decoder, EntityDescription, Image, Light, Material, Mesh, Prefab, Random,
    RenderObject, SceneFile, Shader, Texture, WindowSettings, limits,
};

use crate::pictures::{FORMATS, encode, flag, flag_png};
use crate::project::Project;

const ROUNDS: usize = 1000;

const OBJ: &str = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0\nv 1 0.5 0\nv 2 2 0\nv 0 2 1\nvt 0 1\nvt 1\nvn 0 0 1\n\
    usemtl a\ns 1\nf 1/1 2/2 3/1 4/2 5/1\nusemtl b\nf -1//1 -2//1 \\\n -3//1 # end\nl 1 2\n";
const MTL: &str = "newmtl a\nKd 1 0.5 0\nNs 10\nd 0.5\nnewmtl b\nKe 1\nTr 0.1\nmap_Kd -s 1 1 -bm 2 a.png\n\
    map_d a.png -o 1 0.5 -clamp on\nmap_Ke a.png\nnorm -bm 0.5 a.png\nmap_Pm -s 2 a.png\n";

/// Every other file, for the damaged one to refer to.
const FILES: [(&str, &str); 12] = [
    ("a.obj", OBJ),
    ("a.mtl", MTL),
    ("a.glsl", "void main() {}"),
    ("a.img.json", r#"{ "uuid": 1, "version": 1, "resource": "a.png" }"#),
    (
        "a.tex.json",
        r#"{ "uuid": 1, "image": 1, "filter": "nearest", "wrap": ["clamp", "mirror"], "mipmaps": false,
        "channels": { "alpha": "a.png" }, "scale": [2, 3], "rotation": 1, "offset": [0, 1] }"#,
    ),
    ("a.mesh.json", r#"{ "uuid": 1, "resource": "a.obj" }"#),
    ("a.shader.json", r#"{ "vertex": { "resource": "a.glsl" }, "fragment": "a.glsl" }"#),
    (
        "a.mat.json",
        r##"{ "color": "#ff8000", "texture": { "image": "a.png" }, "emissive": [0, 9, 0], "roughness": 0.5,
        "shader": "a.shader.json", "uniforms": { "a": [{ "b": ["vec2f32", [1, 2]] }], "c": ["texture", 1] } }"##,
    ),
    ("a.wndw.json", r#"{ "title": "é", "size": [640, 480], "icon": 1, "scripts": [{ "A": { "b": 1 } }] }"#),
    ("a.scn.json", r#"{ "name": "a", "root": "a.entt.json", "systems": ["a"], "background": [0, 0, 0] }"#),
    (
        "a.entt.json",
        r#"{ "tag": "a", "transform": { "position": [1, 2, 3], "rotation": [0, "9deg", 1] }, "children": [{}],
        "components": { "camera": { "fov": 1, "z-range": [1, 2] }, "light-source": { "range": 2, "angle": 1 },
        "render-object": { "mesh": 1, "material": "a.mat.json" } } }"#,
    ),
    (
        "a.app.json",
        r#"{ "main": ["a.wndw.json", "a", ["A"]], "scenes": { "a": "a.scn.json" }, "target-fps": 30 }"#,
    ),
];

const WORDS: &str = r#"0 1 -1 3 0.5 16385 1e38 -3e38 1e39 1e-45 4294967296 340282366920938463463374607431768211456
    nan null true [] {} [[]] [1,2] [0,0,0,0] {"a":1} "" "é" "../a" "a.obj" "a.png" "a.mesh.json" "a.img.json"
    "a.tex.json" "builtin:" "res://" "\u0000" v f vn vt usemtl newmtl 1/1/1 # \"#;

/// Mostly swaps one word for another, so that the damage gets past the syntax.
fn damage_text(text: &str, random: &mut Random) -> Vec<u8> {
    let words: Vec<_> = WORDS.split_whitespace().collect();
    let mut text = text.to_owned();
    for _ in 0..=random.below(2) {
        let is_gap = |character: char| " \n,:[]{}/".contains(character);
        let at = text.floor_char_boundary(random.below(text.len()));
        let start = text[..at].rfind(is_gap).map_or(0, |gap| gap + 1);
        let end = text[at..].find(is_gap).map_or(text.len(), |gap| at + gap);
        text.replace_range(start..end, words[random.below(words.len())]);
    }
    if random.chance(0.2) { damage_bytes(text.as_bytes(), random) } else { text.into() }
}

pub(crate) fn damage_bytes(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    // Half of the damage goes to the header.
    let reach = if random.chance(0.5) { bytes.len().min(40) } else { bytes.len() };
    let at = random.below(reach);
    match random.below(6) {
        0 => bytes.truncate(at),
        1 => _ = bytes.remove(at),
        2 => bytes.insert(at, random.bits() as u8),
        3 => bytes[at] ^= 1 << random.below(8),
        4 => bytes[at] = [0, 0x7F, 0x80, 0xFF][random.below(4)],
        _ => bytes[at] = random.bits() as u8,
    }
    bytes
}

/// Loads `path` over and over, with `damaged` as the text of `victim`.
fn survives<T: Asset>(
    path: &str,
    victim: &'static str,
    mut damaged: impl FnMut(&mut Random) -> Vec<u8>,
    check: impl Fn(&Project, &T),
) {
    let (mut random, png) = (Random::new(1), flag_png());
    let (mut loaded, mut reported) = (0, 0);
    for round in 0..ROUNDS {
        let files = FILES.map(|(name, text)| (name, text.into())).into_iter().chain([("a.png", png.clone())]);
        let project = Project::new(files.chain([(victim, damaged(&mut random))]));
        let handle = project.named::<T>(&format!("{path:?}"));
        let asset = project.assets.load(&handle);
        if let Ok(asset) = &asset {
            check(&project, asset);
        }
        project.assets.load_all([handle.untyped().clone()]);
        let messages = project.messages();
        assert!(asset.is_ok() || !messages.is_empty(), "{victim}, round {round}: failed silently");
        for message in &messages {
            let is_sound = message.location().is_some() && !message.to_string().contains("panicked");
            assert!(is_sound, "{victim}, round {round}: {message}");
        }
        loaded += usize::from(asset.is_ok());
        reported += usize::from(!messages.is_empty());
    }
    assert!(loaded >= 5 && reported >= 5, "{victim}: {loaded} loaded and {reported} reported");
}

fn text_survives<T: Asset>(path: &str, victim: &'static str, check: impl Fn(&Project, &T)) {
    let (_, text) = FILES.iter().find(|(name, _)| *name == victim).unwrap();
    survives(path, victim, |random| damage_text(text, random), check);
}

fn json_survives<T: Asset>(path: &'static str) {
    text_survives::<T>(path, path, |_, _| {});
}

#[test]
fn every_json_kind_survives_damage() {
    json_survives::<AppFile>("a.app.json");
    json_survives::<SceneFile>("a.scn.json");
    json_survives::<Mesh>("a.mesh.json");
    json_survives::<Shader>("a.shader.json");
    json_survives::<Image>("a.img.json");
    json_survives::<Texture>("a.tex.json");
    text_survives("a.mat.json", "a.mat.json", |_, material: &Material| assert_in_range(material));
    text_survives("a.wndw.json", "a.wndw.json", |_, window: &WindowSettings| {
        assert!(window.size.min_element() > 0 && window.size.max_element() <= limits::IMAGE_SIDE);
    });
}

#[test]
fn an_entity_and_its_components_survive_damage() {
    text_survives("a.entt.json", "a.entt.json", |project, prefab: &Prefab| {
        let decoder = Decoder::new(project.assets.clone());
        let Some(entity) = decoder.reporter().ok(EntityDescription::read(prefab.description(), &decoder))
        else {
            return;
        };
        assert!(entity.transform.to_affine().is_finite() && entity.transform.rotation.is_normalized());
        for (name, _, data) in entity.components.iter() {
            decoder.reporter().ok(match name {
                "camera" => decoder.decode::<Camera>(data).map(drop),
                "light-source" => decoder.decode::<Light>(data).map(drop),
                _ => decoder.decode::<RenderObject>(data).map(drop),
            });
        }
    });
}

fn assert_in_range(material: &Material) {
    let parts = [material.color, material.emissive].map(|color| color.to_array());
    let mut numbers = parts.as_flattened().iter().chain([&material.metallic, &material.roughness]);
    assert!(numbers.all(|number| (0.0..=1.0).contains(number)), "{material:?}");
}

#[test]
fn obj_and_mtl_files_survive_damage() {
    for victim in ["a.obj", "a.mtl"] {
        text_survives("a.obj", victim, |project, mesh: &Mesh| {
            assert!(mesh.vertices().iter().all(|vertex| vertex.normal.is_normalized()), "{mesh:?}");
            for material in mesh.submeshes().iter().filter_map(|part| part.material.as_ref()) {
                assert_in_range(&project.assets.load(material).unwrap());
            }
        });
    }
}

#[test]
fn every_image_format_survives_damage() {
    for format in FORMATS {
        let whole = encode(flag(), format);
        let check =
            |_: &Project, image: &Image| assert!(image.width().max(image.height()) <= limits::IMAGE_SIDE);
        survives("a.tga", "a.tga", |random| damage_bytes(&whole, random), check);
    }
}
