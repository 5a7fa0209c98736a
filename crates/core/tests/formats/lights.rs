//! The `light-source` component.

use caique_core::glam::Vec3;
use caique_core::{Angle, Color, Light, LightKind};

use crate::reading::{assert_says, changed, read, refused, warned};

#[test]
fn the_default_light_is_white_and_endless() {
    let light = read::<Light>("{}");
    assert_eq!((light.kind, light.color, light.intensity), (LightKind::Point, Color::WHITE, 1.0));
    assert_eq!((light.direction, light.range, light.angle), (Vec3::NEG_Z, None, Angle::degrees(45.0)));
}

#[test]
fn every_key_of_a_light_is_read() {
    let json = r#"{ "type": "spot", "color": [0, 0, 0], "intensity": 2, "direction": [1, 0, 0],
        "range": 3, "angle": 0.5 }"#;
    let light = Light::new(LightKind::Spot).with_color(Color::BLACK).with_intensity(2.0);
    assert_eq!(read::<Light>(json), light.with_direction(Vec3::X).with_range(3.0).with_angle(Angle(0.5)));
    let kinds = read::<[LightKind; 3]>(r#"["ambient", "Directional", "POINT"]"#);
    assert_eq!(kinds, [LightKind::Ambient, LightKind::Directional, LightKind::Point]);
}

#[test]
fn numbers_out_of_range_are_pointed_out() {
    assert_says(&refused::<Light>(r#"{ "intensity": -1 }"#), &["0 or more", "at intensity"]);
    assert_says(&refused::<Light>(r#"{ "range": 0 }"#), &["above 0", "at range"]);
    assert_says(&warned::<Light>(r#"{ "angle": 30 }"#).1, &["\"30deg\""]);
}

#[test]
fn changing_one_key_of_a_light_keeps_the_others() {
    let endless = Light::new(LightKind::Spot);
    for current in [endless.clone(), endless.clone().with_range(2.0)] {
        assert_eq!(changed(&current, r#"{ "intensity": 5 }"#), current.clone().with_intensity(5.0));
        assert_eq!(changed(&current, r#"{ "range": null }"#), endless);
    }
}
