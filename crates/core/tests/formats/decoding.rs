//! From a value to a Rust type.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use caique_core::glam::Vec3;
use caique_core::{Color, Conventions, Entity, EntityDescription, NamedValues, Value};
use serde::Deserialize;

use crate::reading::{assert_says, decoder, parse, read, refused, warned};

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Gait {
    #[default]
    Walk,
    FullGallop,
    Jump {
        height: f32,
    },
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Horse {
    name: String,
    top_speed: f32,
    legs: u8,
    is_shod: bool,
    gait: Gait,
    home: Vec3,
    friends: Vec<String>,
    prizes: BTreeMap<String, u32>,
}

impl Default for Horse {
    fn default() -> Self {
        Self {
            name: "Dobbin".into(),
            top_speed: 12.0,
            legs: 4,
            is_shod: true,
            gait: Gait::Walk,
            home: Vec3::ONE,
            friends: Vec::new(),
            prizes: BTreeMap::new(),
        }
    }
}

#[test]
fn keys_and_words_match_in_any_case_with_either_dash() {
    for json in [
        r#"{ "top-speed": 3, "gait": "full-gallop" }"#,
        r#"{ "TOP_SPEED": 3, "Gait": "FULL_GALLOP" }"#,
        r#"{ "Top-Speed": 3, "GAIT": " Full_gallop " }"#,
    ] {
        assert_eq!(read::<Horse>(json), Horse { top_speed: 3.0, gait: Gait::FullGallop, ..Horse::default() });
    }
    assert_eq!(read::<Gait>(r#"{ "JUMP": { "Height": 2 } }"#), Gait::Jump { height: 2.0 });
}

#[test]
fn keys_that_are_data_keep_their_spelling() {
    let prizes = read::<Horse>(r#"{ "prizes": { "Gold_Cup": 1, "gold-cup": 2 } }"#).prizes;
    assert_eq!(prizes, BTreeMap::from([("Gold_Cup".into(), 1), ("gold-cup".into(), 2)]));
}

#[test]
fn null_and_the_other_kind_of_empty_mean_the_default() {
    for json in [
        "{}",
        "[]",
        "null",
        r#"{ "name": null, "top-speed": null, "legs": null, "is-shod": null, "gait": null, "home": null }"#,
        r#"{ "friends": null, "prizes": null }"#,
        r#"{ "home": {}, "friends": {}, "prizes": [] }"#,
    ] {
        assert_eq!(read::<Horse>(json), Horse::default(), "{json}");
    }
}

#[test]
fn a_failed_decoding_does_not_soften_the_next() {
    refused::<Color>("{}");
    assert_says(&refused::<Horse>(r#"{ "name": [] }"#), &["expected a string, found an empty list"]);
}

#[test]
fn an_unknown_key_warns_and_suggests_the_nearest() {
    let (horse, warning) = warned::<Horse>(r#"{ "top-sped": 3, "legs": 3 }"#);
    assert_eq!(horse, Horse { legs: 3, ..Horse::default() });
    assert_says(&warning, &["unknown key `top-sped`", "test.json:1:3", "did you mean `top-speed`?"]);
}

#[test]
fn an_unknown_word_is_an_error_that_suggests_the_nearest() {
    let error = refused::<Horse>(r#"{ "gait": "wlak" }"#);
    assert_says(&error, &["`wlak`", "test.json:1:11", "did you mean `walk`?", "`full-gallop`"]);
}

#[test]
fn uuid_schema_and_version_are_known_everywhere() {
    assert_eq!(read::<Horse>(r#"{ "UUID": 7, "$schema": "horse.json", "version": 1 }"#), Horse::default());
    assert_says(&warned::<Horse>(r#"{ "uuid": "seven" }"#).1, &["expected a uuid", "test.json:1:11"]);
    assert_says(&refused::<Horse>(r#"{ "uuid": true }"#), &["expected a uuid"]);
}

#[test]
fn of_duplicate_keys_the_last_wins_with_a_warning() {
    let (horse, warning) = warned::<Horse>(r#"{ "legs": "wrong", "LEGS": 2 }"#);
    assert_eq!(horse.legs, 2);
    assert_says(&warning, &["`LEGS` is given twice", "test.json:1:20"]);
    assert_eq!(warned::<Horse>(r#"{ "legs": 2, "legs": null }"#).0.legs, 4);
    let (named, _) = warned::<NamedValues>(r#"{ "a": 1, "b": 2, "a": 3 }"#);
    let named: Vec<_> = named.iter().map(|(name, _, value)| format!("{name}{value}")).collect();
    assert_eq!(named, ["a3", "b2"]);

    let many: String = (0..40).map(|number| format!("\"{number}\": 0, ")).collect();
    let (map, _) = warned::<BTreeMap<u8, u8>>(&format!("{{ {many} \"30\": 9 }}"));
    assert_eq!((map.len(), map[&30]), (40, 9));
}

#[test]
fn a_wrong_type_length_or_range_is_an_error_at_its_key() {
    for (json, says, path) in [
        (r#"{ "name": 5 }"#, "expected a string, found the number 5", "name"),
        (r#"{ "name": {} }"#, "expected a string, found an object", "name"),
        (r#"{ "top-speed": "5" }"#, "write the number without quotes", "top-speed"),
        (r#"{ "top-speed": 1e39 }"#, "1e39 does not fit in a 32-bit float", "top-speed"),
        (r#"{ "home": [0, -1e999, 0] }"#, "does not fit in a 32-bit float", "home[1]"),
        (r#"{ "home": [1, 2] }"#, "expected a list of 3, found a list of 2", "home"),
        (r#"{ "home": [1, 2, 3, 4] }"#, "expected a list of 3, found a list of 4", "home"),
        (r#"{ "home": [] }"#, "expected a list of 3, found an empty list", "home"),
        (r#"{ "home": [1, null, 3] }"#, "expected a number, found null", "home[1]"),
        (r#"{ "legs": 256 }"#, "a whole number from 0 to 255", "legs"),
        (r#"{ "legs": -1 }"#, "a whole number from 0 to 255", "legs"),
        (r#"{ "legs": 2.5 }"#, "a whole number from 0 to 255", "legs"),
        (r#"{ "is-shod": 1 }"#, "expected `true` or `false`", "is-shod"),
        (r#"{ "gait": 1 }"#, "one of `walk`, `full-gallop`, `jump`", "gait"),
        (r#"{ "gait": { "jump": {} } }"#, "the key `height` is missing", "gait.jump"),
        (r#"{ "friends": "Ed" }"#, "expected a list", "friends"),
        (r#"{ "prizes": [1] }"#, "expected an object", "prizes"),
    ] {
        let error = refused::<Horse>(json);
        assert_says(&error, &[says]);
        assert_eq!(error.location().unwrap().key_path().as_deref(), Some(path), "{json}");
    }
}

#[test]
fn an_infinite_number_is_refused_through_flatten_and_untagged_too() {
    #[derive(Deserialize)]
    struct Stable {
        #[serde(flatten)]
        horse: Horse,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(untagged)]
    enum Size {
        Even(f32),
        Each(Vec3),
    }
    assert_eq!(read::<Stable>(r#"{ "top-speed": 1e38 }"#).horse.top_speed, 1e38);
    assert_says(&refused::<Stable>(r#"{ "top-speed": 1e39 }"#), &["does not fit", "test.json:1:16"]);
    assert_eq!(read::<Size>("[1, 1, 1]"), Size::Each(Vec3::ONE));
    assert_says(&refused::<Size>("1e39"), &["does not fit"]);
}

#[test]
fn whole_numbers_are_exact_or_refused() {
    assert_eq!(read::<[u16; 3]>("[2.0, 1e3, -0]"), [2, 1000, 0]);
    assert_eq!(read::<u64>("18446744073709551615"), u64::MAX);
    assert_eq!(read::<i128>(&i128::MIN.to_string()), i128::MIN);
    assert_eq!(read::<u128>(&u128::MAX.to_string()), u128::MAX);
    assert_eq!(read::<u128>(&format!("{}.00", u128::MAX)), u128::MAX);
    assert_eq!(read::<u64>("9007199254740993.0"), 9_007_199_254_740_993);
    assert_says(&refused::<u64>("9007199254740993e0"), &["a whole number"]);
}

#[test]
fn a_uuid_is_read_exactly_in_each_spelling() {
    let uuid = |json: &str| parse(json).unwrap().as_uuid();
    assert_eq!(uuid("123456789012345678901"), Some(123_456_789_012_345_678_901));
    assert_eq!(uuid("\"123456789012345678901\""), Some(123_456_789_012_345_678_901));
    assert_eq!(uuid(&u128::MAX.to_string()), Some(u128::MAX));
    let canonical = Some(0x67e55044_10b1_426f_9247_bb680e5fe0c8);
    assert_eq!(uuid("\"67e55044-10b1-426f-9247-bb680e5fe0c8\""), canonical);
    assert_eq!(uuid("\"67E55044-10B1-426F-9247-BB680E5FE0C8\""), canonical);
    for other in
        ["340282366920938463463374607431768211456", "-1", "1.5", "1e20", "\"\"", "\"+1\"", "\"1.obj\""]
    {
        assert_eq!(uuid(other), None, "{other}");
    }
}

#[test]
fn a_newer_format_version_is_refused_saying_so() {
    let entity = |json: &str| EntityDescription::read(&parse(json).unwrap(), &decoder(Conventions::Standard));
    assert_eq!(entity(r#"{ "version": 1, "tag": "a" }"#).unwrap().tag.as_deref(), Some("a"));
    assert!(entity(r#"{ "version": null }"#).is_ok());
    // The version is judged first, because a newer file may hold anything.
    let error = entity(r#"{ "tag": 5, "version": 2 }"#).unwrap_err();
    assert_says(&error, &["format version 2", "up to 1", "test.json:1:24"]);
    assert_says(&entity(r#"{ "version": 0 }"#).unwrap_err(), &["begin at 1"]);
}

#[test]
fn an_entity_reference_is_looked_up_from_the_inside_out() {
    let entity = |index| Entity::new(index, NonZeroU32::MIN);
    let outer = decoder(Conventions::Standard).with_entities(move |id| (id != "ghost").then_some(entity(1)));
    let inner = outer.with_entities(move |id| (id == "door").then_some(entity(2)));
    let find = |id: &str| inner.decode::<Entity>(&Value::object([("entity", id)]));
    assert_eq!((find("door").unwrap(), find("key").unwrap()), (entity(2), entity(1)));
    assert_says(&find("ghost").unwrap_err(), &["no entity has the id `ghost`"]);
    assert_says(&refused::<Entity>(r#"{ "entity": 4294967297 }"#), &["as a string"]);
}
