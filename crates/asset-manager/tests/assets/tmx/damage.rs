//! Maps that are wrong, too large or of a kind that is not read.

use caique_core::{Random, Severity};

use super::*;
use crate::allocations::bytes_asked;
use crate::mutations::damage_bytes;

#[track_caller]
fn refused(map: &str, others: &[(&'static str, &str)], parts: &[&str]) {
    let project = project(map, others);
    let asked = bytes_asked(|| project.refuses::<Map>(&project.assets.handle("a.tmx"), parts));
    assert!(asked < 4 << 20, "{asked} bytes");
}

#[test]
fn a_mistake_is_shown_in_its_file_and_line() {
    let line_5 = |body: &str, cause: &str| {
        refused(&map_of("", &format!("{SHEET}\n{body}")), &[], &["a.tmx:5:", cause])
    };
    line_5(&layer("", "1,2,3"), "expected 3 by 2 cells, which is 6, and found 3");
    line_5(&layer("", "1,2,3,4,x,1"), "expected the number of a tile");
    line_5(&layer(r#"opacity="nan""#, ""), "`opacity` is not a number");
    line_5(&layer(r#"tintcolor="red""#, "1,1,1,1,1,1"), "`tintcolor` to be a colour");
    line_5(r#"<imagelayer repeatx="yes"/>"#, r#"expected `repeatx` to be 0 or 1, found "yes""#);
    line_5(&layer("", "!").replace("csv", "base64"), "not valid base64");
    line_5(&layer("", "AAAA").replace("\"csv\"", r#""base64" compression="zlib""#), "cannot be decompressed");
    line_5(
        &layer("", "AAAA").replace("\"csv\"", r#""base64" compression="lz4""#),
        "unknown compression `lz4`",
    );
    line_5("<group></layer>", "not well-formed XML");
    line_5(r#"<properties><property name="a" type="int" value="b"/></properties>"#, "invalid property value");
    line_5(r#"<tileset firstgid="9" tilewidth="8"/>"#, "tileheight");
    line_5(r#"<tileset firstgid="9" source="b.tsx"/>"#, "cannot find `b.tsx`");
    line_5(r#"<tileset firstgid="9" source="../b.tsx"/>"#, "outside the asset root");
    line_5(r#"<objectgroup><object template="/b.tx"/></objectgroup>"#, "outside the asset root");
    line_5(r#"<imagelayer><image format="png"/></imagelayer>"#, "embedded");

    let (whole, external) = (map_of("", SHEET), map_of("", r#"<tileset firstgid="1" source="b.tsx"/>"#));
    refused(&whole.replace("</map>", ""), &[], &["a.tmx:", "the file ends inside a `<map>`"]);
    refused("", &[], &["a.tmx:1:", "found no XML"]);
    refused(SHEET, &[], &["a.tmx:1:", "expected a Tiled map"]);
    refused(&map_of(r#"tilewidth="0""#, ""), &[], &["a.tmx:2:", "a cell's sides"]);
    let tileset = "<tileset tilewidth=\"8\" tileheight=\"8\">\n<tile id=\"x\"/></tileset>";
    refused(&external, &[("b.tsx", tileset)], &["b.tsx:2:", "`id` to be a whole number", "a.tmx:3:"]);
}

#[test]
fn what_is_not_read_says_what_to_do() {
    for orientation in ["hexagonal", "staggered"] {
        refused(
            &map_of(&format!("orientation=\"{orientation}\""), ""),
            &[],
            &["a.tmx:2:", orientation, "Map Properties"],
        );
    }
    let json = r#"{ "tiledversion": "1.10.2", "layers": [] }"#;
    let project = Project::new([("a.tmj", json), ("a.json", json), ("a.map.json", json)]);
    for path in ["a.tmj", "a.json", "a.map.json"] {
        project.refuses::<Map>(&project.assets.handle(path), &[path, "JSON format", "Save As"]);
    }
}

#[test]
fn a_doubtful_map_loads_with_a_message() {
    let warns = |body: &str, parts: &[&str]| project(map_of("", body), &[]).warns::<Map>("a.tmx", parts);
    let map =
        warns(&format!("{SHEET}\n{}", layer("", "1,0,0,0,9,9")), &["a.tmx:5:", "the cell [1, 1] has tile 9"]);
    assert_eq!(places(&map).len(), 1);
    warns(
        r#"<group><properties><property name="solid" value="true"/></properties></group>"#,
        &["a.tmx:3:", "`bool`"],
    );
    let slope = r#"<tile id="0"><objectgroup><object y="8"><polygon points="0,0 8,0 8,-4"/></object></objectgroup></tile></tileset>"#;
    let map = warns(
        &[SHEET.replace("</tileset>", slope), layer("", "1,0,0,0,0,0")].concat(),
        &["a.tmx:4:", "only rectangles"],
    );
    assert_eq!(solids(&map), [[0.0, 4.0, 8.0, 4.0]]);

    let project = project(map_of("", &SHEET.replace("a.png", "../a.png")), &[]);
    assert_eq!(project.assets.load(&project.assets.handle::<Map>("a.tmx")).unwrap().kinds().len(), 4);
    project.assert_said(Severity::Error, &["a.tmx:4:", "outside the asset root"]);
}

#[test]
fn what_a_file_claims_is_refused_before_the_memory_is_taken() {
    let of = |body: &str, cause: &str| refused(&map_of("", body), &[], &["a.tmx:", cause]);
    of(
        r#"<layer width="100000" height="100000"><data encoding="csv">1</data></layer>"#,
        "limit of 67108864 cells",
    );
    of(
        r#"<layer width="4000000000" height="1"><data encoding="csv">1</data></layer>"#,
        "limit of 1048576 cells",
    );
    for compression in ["zlib", "gzip"] {
        of(
            &format!(r#"<layer width="3" height="2">{}</layer>"#, packed(compression, &vec![0; 2 << 20])),
            "found more",
        );
    }
    of(&SHEET.replace("columns=\"2\"", "columns=\"2000000000\""), "limit of 1048576");
    of(&SHEET.replace("firstgid=\"1\"", "firstgid=\"200000000\""), "limit of 1048576");
    of(&SHEET.replace("</tileset>", r#"<tile id="4000000000"/></tileset>"#), "limit of 1048576");
    of(&SHEET.replace("17", "2000000000"), "16384");
    of(&"<group>".repeat(10_000), "limit of 64");
    refused(&map_of(r#"width="4000000000""#, ""), &[], &["a.tmx:2:", "limit of 1048576 cells"]);

    let lying = project(map_of("", &SHEET.replace("tilecount=\"4\"", "tilecount=\"4000000000\"")), &[]);
    assert!(bytes_asked(|| assert_eq!(lying.load::<Map>("a.tmx").kinds().len(), 4)) < 1 << 20);

    let uses = |count| {
        map_of("", &format!("<objectgroup>{}</objectgroup>", r#"<object template="b.tx"/>"#.repeat(count)))
    };
    let circle = r#"<template><object template="./b.tx"/></template>"#;
    refused(&uses(1), &[("b.tx", circle)], &["b.tx:1:", "leads back"]);
    let heavy = format!(
        "<template><object><properties>{}</properties></object></template>",
        r#"<property name="a"/>"#.repeat(1100)
    );
    refused(&uses(1100), &[("b.tx", &heavy)], &["a.tmx:3:", "limit of 1048576 objects"]);
}

#[test]
fn damaged_maps_tilesets_and_templates_load_soundly_or_give_an_error_with_a_place() {
    let tileset = r#"<tileset tilewidth="4" tileheight="4" margin="1" spacing="1" tilecount="9" columns="3" tilerendersize="grid">
        <tileoffset x="1" y="2"/><image source="a.png" trans="ff0000" width="17" height="16"/>
        <tile id="1" type="a"><properties><property name="solid" type="bool" value="true"/></properties>
        <objectgroup><object x="1" y="1" width="2" height="2" rotation="90"/></objectgroup>
        <animation><frame tileid="2" duration="10"/></animation></tile>
        <tile id="12" x="1" width="3"><image source="a.png" width="17" height="16"/></tile></tileset>"#;
    let template = r#"<template><tileset firstgid="1" source="b.tsx"/><object gid="2" width="8" height="8"/></template>"#;
    let rest = format!(
        r#"{SHEET}<tileset firstgid="5" source="b.tsx"/><group offsetx="2" parallaxy="0.5" opacity="1">
        <imagelayer repeatx="1" repeaty="1"><image source="a.png" width="17" height="16"/></imagelayer>
        <objectgroup><properties><property name="a" type="file" value="a.png"/></properties>
        <object id="1" template="b.tx" x="1" y="2"/><object gid="6" rotation="3"/><object><polygon points="0,0 1,2 3,1"/></object>
        </objectgroup></group>"#
    );
    let data = ["zlib", "gzip", "zstd"]
        .map(|way| format!(r#"<layer width="3" height="2">{}</layer>"#, packed(way, &[6; 6])));
    let finite =
        map_of(r#"renderorder="left-up""#, &[&*rest, &layer("", "1,6,17,0,2,6"), &data.concat()].concat());
    let chunk = r#"<layer width="3" height="2"><data encoding="csv"><chunk x="-2" y="0" width="2" height="1">6,1</chunk></data></layer>"#;
    let infinite = map_of(r#"infinite="1""#, &[&rest, chunk].concat());
    let words = "0 1 -1 3 0.5 16384 2147483647 -2147483648 4294967295 1e12 1e-45 nan é a.png a.tmx b.tsx b.tx isometric csv \
        base64 zstd list class file &amp; &#0; & < <tile> <group> <data> <chunk> </map> <![CDATA[ <!-- <a/>";
    let (words, mut random, mut loaded) = (words.split(' ').collect::<Vec<_>>(), Random::new(6), 0);
    const ROUNDS: usize = 1500;
    for round in 0..ROUNDS {
        let mut files = [[&finite, &infinite][round % 2].as_str(), tileset, template]
            .map(|text| text.as_bytes().to_vec());
        let victim = &mut files[[0, 0, 0, 1, 1, 2][random.below(6)]];
        let mut pieces: Vec<_> = victim.split(|&byte| byte == b'"').collect();
        for _ in 0..=random.below(2) {
            // The odd pieces are the values of attributes.
            let (value, word) = (random.below(pieces.len() / 2) * 2 + 1, random.below(words.len() + 10));
            pieces[value] = words.get(word).unwrap_or(&words[word % 5]).as_bytes();
        }
        *victim = if random.chance(0.3) { damage_bytes(victim, &mut random) } else { pieces.join(&b'"') };
        let shown = String::from_utf8_lossy(victim).into_owned();
        let project =
            Project::new(["a.tmx", "b.tsx", "b.tx"].into_iter().zip(files).chain([("a.png", flag_png())]));
        match project.assets.load(&project.assets.handle::<Map>("a.tmx")) {
            Ok(map) => {
                loaded += 1;
                assert!(solids(&map).as_flattened().iter().all(|number| !number.is_nan()), "{shown}");
                assert!(drawn(&map, [0.0; 2], 1.0).len() < 100_000, "{shown}");
            }
            Err(error) => assert!(
                error.location().is_some() && !error.message().contains("panicked"),
                "{error}\n{shown}"
            ),
        }
    }
    assert!((ROUNDS / 10..ROUNDS * 9 / 10).contains(&loaded), "{loaded} loaded");
}
