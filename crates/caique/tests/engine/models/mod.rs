//! Models in a running game: their nodes, clips, saves and pixels.

mod clips;
mod drawing;
mod instances;
mod saves;

use caique::prelude::*;
use serde_json::{Value as Json, json};

use crate::game::{Game, STEP, Setup};

/// `Base` holds `Elbow`, half a unit up. `Sleeve` is an unlit green strip from Y = -0.5 to 0.5, a quarter wide, whose
/// top corners follow `Elbow` and whose bottom corners follow `Base`. `Badge` is the same strip, rigid, behind the camera.
///
/// Each clip lasts a second: `slide` takes `Elbow` from X = 0 to 4, `lift` holds it at Y = 8, and `turn` holds it
/// a quarter turn about Z.
fn arm() -> (Json, Vec<u8>) {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let (mut views, mut accessors, mut data) = (Vec::new(), Vec::new(), Vec::<u8>::new());
    let bind = |y: f32| caique::glam::Mat4::from_translation(Vec3::Y * y).to_cols_array();
    let lists: [(&str, usize, &[f32]); 8] = [
        ("VEC3", 4, &[-0.125, -0.5, 0.0, 0.125, -0.5, 0.0, -0.125, 0.5, 0.0, 0.125, 0.5, 0.0]),
        ("VEC4", 4, &[[1.0, 0.0, 0.0, 0.0].repeat(2), [0.0, 1.0, 0.0, 0.0].repeat(2)].concat()),
        ("MAT4", 2, &[bind(0.0), bind(-0.5)].concat()),
        ("SCALAR", 2, &[0.0, 1.0]),
        ("VEC3", 2, &[0.0, 0.5, 0.0, 4.0, 0.5, 0.0]),
        ("VEC3", 2, &[0.0, 8.0, 0.0].repeat(2)),
        ("VEC4", 2, &[0.0, 0.0, half, half].repeat(2)),
        // As bytes: the joints 0, 1, 0 and 0.
        ("VEC4", 4, &[f32::from_bits(256); 4]),
    ];
    for (view, (shape, count, numbers)) in lists.into_iter().enumerate() {
        views.push(json!({ "buffer": 0, "byteOffset": data.len(), "byteLength": 4 * numbers.len() }));
        let kind = if view == 7 { 5121 } else { 5126 };
        accessors.push(json!({ "bufferView": view, "type": shape, "count": count, "componentType": kind }));
        data.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    let clip = |name: &str, path: &str, output: u8| {
        let channels = [json!({ "sampler": 0, "target": { "node": 1, "path": path } })];
        json!({ "name": name, "samplers": [{ "input": 3, "output": output }], "channels": channels })
    };
    let attributes = json!({ "POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 7 });
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [
            { "name": "Base", "children": [1] },
            { "name": "Elbow", "translation": [0, 0.5, 0] },
            { "name": "Sleeve", "mesh": 0, "skin": 0, "translation": [50, 0, 0] },
            { "name": "Badge", "mesh": 0, "translation": [0, 0, 5000] },
        ],
        "meshes": [{ "primitives": [{ "attributes": attributes, "mode": 5, "material": 0 }] }],
        "materials": [{
            "pbrMetallicRoughness": { "baseColorFactor": [0, 1, 0, 1] },
            "extensions": { "KHR_materials_unlit": {} },
        }],
        "skins": [{ "joints": [0, 1], "inverseBindMatrices": 2 }],
        "animations": [clip("slide", "translation", 4), clip("lift", "translation", 5), clip("turn", "rotation", 6)],
        "buffers": [{ "uri": "arm.bin", "byteLength": data.len() }],
        "bufferViews": views,
        "accessors": accessors,
    });
    (file, data)
}

/// The arm with its `Elbow` called `Knee`.
fn leg() -> String {
    arm().0.to_string().replace("Elbow", "Knee")
}

/// An entity with the arm, and these other keys of the component.
pub(crate) fn hero(mut keys: Json) -> Json {
    keys["resource"] = "arm.gltf".into();
    json!({ "tag": "Hero", "components": { "model": keys } })
}

pub(crate) fn setup(children: impl IntoIterator<Item = Json>) -> Setup {
    let (file, data) = arm();
    let root = json!({ "tag": "Root", "children": children.into_iter().collect::<Json>() });
    let setup = Setup::new(json!({ "background": "#000000", "root": root }));
    setup.file("arm.gltf", file.to_string()).file("arm.bin", data).file("leg.gltf", leg())
}

impl Game {
    fn all(&mut self) -> &mut dyn Entities {
        self.entities().unwrap()
    }

    #[track_caller]
    fn local(&mut self, tag: &str) -> Transform {
        let entity = self.entity(tag);
        self.all().transform(entity).unwrap()
    }

    fn play(&mut self, clip: &str, options: ClipOptions) -> &mut Self {
        let hero = self.entity("Hero");
        self.all().play_clip(hero, clip, options).unwrap();
        self
    }

    /// Hangs a new `Sword` on a node.
    fn arm_with_sword(&mut self, node: &str) -> Entity {
        let node = self.entity(node);
        let sword = self.all().spawn_empty(Some(node)).unwrap();
        self.all().set_tag(sword, "Sword");
        sword
    }

    /// The tags above the first entity with this one, from the nearest.
    fn ancestry(&mut self, tag: &str) -> String {
        let (entity, all) = (self.entity(tag), &*self.all());
        let above = std::iter::successors(all.parent(entity), |&entity| all.parent(entity));
        above.filter_map(|entity| all.tag(entity)).collect::<Vec<_>>().join(" ")
    }
}
