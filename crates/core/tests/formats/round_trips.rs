//! What is encoded decodes to the same, in memory and through text.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::num::NonZeroU32;

use caique_core::glam::{Quat, Vec3};
use caique_core::{Assets, Camera, Color, Entity, Light, LightKind, Material, Random, Transform, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::reading::{parse, read};

#[track_caller]
fn assert_survives<T: Debug + PartialEq + Serialize + DeserializeOwned>(data: &T) {
    let value = Value::encode(data).unwrap();
    assert_eq!(&value.decode::<T>().unwrap(), data);
    assert_eq!(&read::<T>(&value.to_string()), data);
}

#[test]
fn every_shape_of_rust_data_survives() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Marker;
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Pair(char, Option<Marker>);
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Unit,
        Newtype(i8),
        Tuple(bool, ()),
        Struct { pair: Pair },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type")]
    enum Tagged {
        Ball { radius: f32, count: u64 },
    }
    let pair = Pair('é', Some(Marker));
    assert_survives(&[Shape::Unit, Shape::Newtype(-3), Shape::Tuple(true, ()), Shape::Struct { pair }]);
    assert_survives(&Tagged::Ball { radius: 0.1, count: u64::MAX });
    assert_survives(&(u128::MAX, i128::MIN, 1e300, "\"\\\n\0 // /*".to_owned()));
    assert_survives(&BTreeMap::from([(-1, BTreeMap::from([(true, u128::MAX)]))]));
    assert_survives(&Random::new(u64::MAX));
}

#[test]
fn any_finite_float_survives_to_the_bit() {
    let mut random = Random::new(2);
    for _ in 0..2000 {
        let (single, double) = (f32::from_bits(random.bits() as u32), f64::from_bits(random.bits()));
        if single.is_finite() && double.is_finite() {
            assert_survives(&(single, double));
        }
    }
}

#[test]
fn built_in_components_survive() {
    let mut random = Random::new(3);
    for _ in 0..200 {
        let mut vector = || Vec3::from_array([(); 3].map(|()| random.range(-3.0..3.0)));
        let transform = Transform::at(vector()).with_rotation(Quat::from_scaled_axis(vector()));
        assert_survives(&transform.with_scale(vector()));
        assert_survives(&Color::rgba(random.unit(), random.unit(), random.unit(), random.unit()));
    }
    assert_survives(&Camera::default());
    assert_survives(
        &Camera::default()
            .with_fov(caique_core::Angle(1.0))
            .with_scale(2.0)
            .with_z_range([1.0, 2.0])
            .with_priority(-1),
    );
    assert_survives(&Light::default());
    assert_survives(&Light::new(LightKind::Spot).with_range(4.0).with_direction(Vec3::X));
}

#[test]
fn entities_and_handles_pass_through_a_value_as_themselves() {
    let data = (Entity::new(7, NonZeroU32::MIN), Assets::default().add(Material::default()));
    let value = Value::encode(&data).unwrap();
    assert_eq!(value.items().next().unwrap().as_entity(), Some(data.0));
    assert_eq!(value.decode::<(Entity, _)>().unwrap(), data);
}

#[test]
fn a_value_keeps_its_place_through_encoding() {
    let written = parse("[0,\n [1]]").unwrap().items().nth(1).unwrap();
    let [carried] = Value::encode(&[written]).unwrap().decode::<[Value; 1]>().unwrap();
    assert_eq!(carried.location().unwrap().to_string(), "test.json:2:2");
}

#[test]
fn values_are_equal_by_their_data() {
    let built = Value::object([("a", [Value::from(1), 0.1f32.into()].into_iter().collect::<Value>())]);
    assert_eq!(parse(r#"{ "a": [1.0, 1e-1] }"#).unwrap(), built);
    assert_ne!(parse(r#"{ "a": [1, 0.1, 0] }"#).unwrap(), built);
    assert_ne!(Value::from(u128::MAX), Value::from(u128::MAX - 1));
    assert_eq!(serde_json::from_str::<Value>(&serde_json::to_string(&built).unwrap()).unwrap(), built);
}
