//! Partial values over defaults.

use std::collections::BTreeMap;

use caique_core::glam::{Quat, Vec3};
use caique_core::{Assets, Color, Material, Mesh, RenderObject, Transform, Value};
use serde::{Deserialize, Serialize};

use crate::reading::changed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Gun {
    #[serde(alias = "bullets")]
    rounds: u32,
    reload_time: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Ship {
    name: String,
    gun: Gun,
    route: Vec<u8>,
    cargo: BTreeMap<String, u8>,
    target: Option<Vec3>,
    color: Color,
}

fn ship() -> Ship {
    Ship {
        name: "Gull".into(),
        gun: Gun { rounds: 6, reload_time: 1.5 },
        route: vec![1, 2, 3],
        cargo: [("rum".into(), 9)].into(),
        target: Some(Vec3::X),
        color: Color::BLACK,
    }
}

#[test]
fn structs_merge_key_by_key_at_any_depth() {
    let merged = changed(&ship(), r#"{ "gun": { "Reload-Time": 4 } }"#);
    assert_eq!(merged, Ship { gun: Gun { rounds: 6, reload_time: 4.0 }, ..ship() });
}

#[test]
fn lists_and_maps_are_replaced_whole() {
    let merged = changed(&ship(), r#"{ "route": [], "cargo": { "tea": 1 } }"#);
    assert_eq!(merged, Ship { route: vec![], cargo: [("tea".into(), 1)].into(), ..ship() });
}

#[test]
fn blank_values_keep_the_default() {
    for json in [
        "null",
        "{}",
        "[]",
        r#"{ "name": null, "gun": null, "route": null, "cargo": null, "color": null }"#,
        r#"{ "gun": [], "route": {}, "target": {}, "color": {} }"#,
    ] {
        assert_eq!(changed(&ship(), json), ship(), "{json}");
    }
}

#[test]
fn null_clears_an_option() {
    assert_eq!(changed(&ship(), r#"{ "target": null }"#), Ship { target: None, ..ship() });
}

#[test]
fn a_key_given_by_its_alias_wins_over_the_default() {
    assert_eq!(changed(&ship(), r#"{ "gun": { "bullets": 1 } }"#).gun, Gun { rounds: 1, reload_time: 1.5 });
}

#[test]
fn a_flattened_struct_merges_too() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Turret {
        height: f32,
        #[serde(flatten)]
        gun: Gun,
    }
    let merged = changed(&Turret { height: 2.0, gun: ship().gun }, r#"{ "rounds": 1 }"#);
    assert_eq!(merged, Turret { height: 2.0, gun: Gun { rounds: 1, reload_time: 1.5 } });
}

#[test]
fn a_transform_keeps_the_parts_that_are_not_given() {
    let current = Transform::at(Vec3::X).with_rotation(Quat::from_rotation_y(0.7));
    assert_eq!(changed(&current, r#"{ "scale": [2, 2, 2] }"#), current.with_scale(Vec3::splat(2.0)));
}

#[test]
fn a_render_object_keeps_its_handles() {
    let assets = Assets::default();
    let plain = RenderObject::new(assets.add(Mesh::new(Vec::new(), Vec::new()).unwrap()));
    for current in [plain.clone(), plain.with_material(assets.add(Material::default()))] {
        assert_eq!(changed(&current, r#"{ "color": [0, 0, 0] }"#), current.with_color(Color::BLACK));
    }
}

#[test]
fn a_deep_reference_is_looked_up_once_and_its_neighbours_stay() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    static LOOK_UPS: AtomicUsize = AtomicUsize::new(0);

    let gone = caique_core::Entity::GONE;
    let decoder = caique_core::Decoder::default()
        .with_entities(move |_| Some(gone).inspect(|_| _ = LOOK_UPS.fetch_add(1, Relaxed)));
    let nested = |inner: Value| {
        (0..8).fold(inner, |inner, level| {
            Value::object([("a", level.into()), ("b", Value::from_iter([inner, true.into()]))])
        })
    };
    assert_eq!(nested(Value::object([("entity", "x")])).with_live_entities(&decoder), nested(gone.into()));
    assert_eq!(LOOK_UPS.load(Relaxed), 1);
}

#[test]
fn laying_one_value_over_another_folds_a_structs_keys_and_not_a_maps() {
    let json = |text| Value::from_json(text).unwrap();
    let merged = Value::encode(&ship())
        .unwrap()
        .overridden_by(&json(r#"{ "GUN": { "Reload-Time": 4 }, "Cargo": { "Rum": 1 } }"#))
        .overridden_by(&json(r#"{ "cargo": { "rum": 2, "RUM": 3 } }"#));
    let cargo = [("Rum".into(), 1), ("rum".into(), 2), ("RUM".into(), 3)].into();
    assert_eq!(
        merged.decode::<Ship>().unwrap(),
        Ship { gun: Gun { rounds: 6, reload_time: 4.0 }, cargo, ..ship() }
    );
}
