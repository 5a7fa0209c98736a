//! Maps as Tiled saves them.

use caique_core::{Decoder, Handle, Texture};

use super::*;

const TILES: [u32; 6] = [1, 0, 2, 0x8000_0003, 4, 0];

#[test]
fn every_encoding_of_the_cells_and_of_the_file_reads_alike() {
    let listed =
        TILES.map(|tile| if tile == 0 { "<tile/>".into() } else { format!("<tile gid=\"{tile}\"/>") });
    let mut encodings = ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &TILES)).to_vec();
    encodings.push(format!("<data>\n{}\n</data>", listed.join("\n")));
    for csv in [
        "\n1,0,2,\n2147483651,4,0\n",
        "1, 0, 2, <!-- and -->\n2147483651, 4, 0,",
        "<![CDATA[1,0,2,2147483651,4,0]]>",
    ] {
        encodings.push(format!("<data encoding=\"csv\">{csv}</data>"));
    }
    for data in encodings {
        let text = map_of(
            "",
            &format!("{SHEET}<layer name=\"Café &amp; bar\" width=\"3\" height=\"2\">{data}</layer>"),
        );
        let wide =
            |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect();
        let saved: [Vec<u8>; 5] = [
            text.clone().into(),
            format!("\u{feff}{text}").into(),
            text.replace('\n', "\r\n").into(),
            wide(u16::to_le_bytes),
            wide(u16::to_be_bytes),
        ];
        for bytes in saved {
            let map = project(bytes, &[]).load::<Map>("a.tmx");
            assert_eq!(
                cells(&map, 0),
                [([0, 0], 1), ([2, 0], 2), ([0, 1], 0x8000_0003), ([1, 1], 4)],
                "{data}"
            );
            assert_eq!(
                (&*map.layers()[0].name, as_in_tiled(map.bounds())),
                ("Café & bar", [0.0, 0.0, 24.0, 16.0])
            );
        }
    }
}

#[test]
fn an_infinite_map_takes_memory_only_where_it_has_tiles() {
    let chunk = |x, y, csv| format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{csv}</chunk>"#);
    let chunks = [chunk(-1, -2, "1,2,0,3"), chunk(1_000_000, 900_000, "0,0,0,4")].concat();
    let body = format!(r#"{SHEET}<layer width="3" height="2"><data encoding="csv">{chunks}</data></layer>"#);
    let map = load(r#"infinite="1""#, &body);
    assert_eq!(cells(&map, 0), [([-1, -2], 1), ([0, -2], 2), ([0, -1], 3), ([1_000_001, 900_001], 4)]);
    assert_eq!(map.cells(), IVec2::new(-1, -2)..IVec2::new(1_000_002, 900_002));
    assert_eq!(places(&map), [[-8.0, -16.0, 8.0, 8.0], [0.0, -16.0, 8.0, 8.0], [0.0, -8.0, 8.0, 8.0]]);
}

#[test]
fn paths_are_taken_from_the_file_that_holds_them() {
    let tileset = r#"<tileset name="b" tilewidth="4" tileheight="4" margin="1" spacing="2">
        <image source="..\art\b.png"/>
        <tile id="1" class="door"><properties><property name="open" type="file" value="../art/b.png"/></properties></tile>
        <wangsets><wangset name="as Tiled 1.4 wrote it"><wangtile tileid="0" wangid="0x10"/></wangset></wangsets></tileset>"#;
    let body = format!(
        r#"{SHEET}<tileset firstgid="5" source="../sets/b.tsx"></tileset>{}"#,
        layer("", "4,5,6,7,8,10")
    );
    let project = Project::new([
        ("levels/a.tmx", map_of("", &body).into_bytes()),
        ("levels/a.png", flag_png()),
        ("sets/b.tsx", tileset.into()),
        ("art/b.png", flag_png()),
    ]);
    let map = project.load::<Map>("levels/a.tmx");
    let from: Vec<_> = drawn(&map, [0.0; 2], 0.0).iter().map(|drawn| drawn.from).collect();
    assert_eq!(from, [[8, 8], [1, 1], [7, 1], [13, 1], [1, 7], [13, 7]]);
    let [first, second] = ["levels/a.png", "art/b.png"].map(|path| project.assets.handle::<Texture>(path));
    assert_eq!(
        [4, 5].map(|id| map.kind(Tile(id)).unwrap().texture.clone().unwrap()),
        [first, second.clone()]
    );

    assert_eq!(map.need_tile("door").unwrap(), Tile(6));
    let open = map.kind(Tile(6)).unwrap().properties.field("open").unwrap();
    assert_eq!(Decoder::new(project.assets.clone()).decode::<Handle<Texture>>(&open).unwrap(), second);
}

#[test]
fn properties_of_every_type_become_values() {
    let map = load(
        "",
        r##"<properties><property name="b" type="bool" value="true"/><property name="c" type="color" value="#80ff0000"/>
        <property name="d" type="color" value=""/><property name="f" type="float" value="1.5"/>
        <property name="i" type="int" value="-2"/><property name="o" type="object" value="7"/>
        <property name="k" type="class" propertytype="K"><properties><property name="a" value="&lt;"/></properties></property>
        <property name="l" type="list"><item type="int" value="1"/><item value="x"/></property>
        <property name="s">two
lines &amp; more</property></properties>"##,
    );
    let wanted = r##"{"b":true,"c":"#ff000080","d":"","f":1.5,"i":-2,"k":{"a":"<"},"l":[1,"x"],"o":7,"s":"two\nlines & more"}"##;
    assert_eq!(map.settings().properties.to_string(), wanted);
}

#[test]
fn objects_have_their_middles_and_what_their_templates_and_tiles_give() {
    let tileset = r#"<tileset tilewidth="8" tileheight="8" tilecount="4" columns="2"><image source="a.png" width="17" height="16"/>
        <tile id="1" type="coin"><properties><property name="worth" type="int" value="1"/><property name="z" value="z"/></properties></tile></tileset>"#;
    let template = r#"<template><tileset firstgid="1" source="../b.tsx"/><object name="gold" gid="2" width="8" height="8">
        <properties><property name="worth" type="int" value="5"/></properties></object></template>"#;
    let objects = r#"<objectgroup name="Things" draworder="index">
        <object id="1" name="start" type="spawn" x="4" y="6"><point/></object>
        <object id="2" x="10" y="20" width="8" height="4" rotation="90"/>
        <object id="3" x="1" y="2"><polyline points="0,0 4,2 -2,6"/></object>
        <object id="4" template="t/gold.tx" x="16" y="16"/>
        <object id="5" template="t/gold.tx" class="prize" x="0" y="8" width="16" height="16"/></objectgroup>"#;
    let files = [("b.tsx", tileset), ("t/gold.tx", template)];
    for (tilesets, id) in [(r#"<tileset firstgid="1" source="b.tsx"/>"#, 2), (SHEET, 6)] {
        let map = project(map_of("", &[tilesets, objects].concat()), &files).load::<Map>("a.tmx");
        let all = &map.layers()[0].objects;
        let found: Vec<_> = all
            .iter()
            .map(|it| (it.id, &*it.name, &*it.class, it.position.to_array(), it.size.to_array()))
            .collect();
        let wanted = [
            (1, "start", "spawn", [4.0, -6.0], [0.0, 0.0]),
            (2, "", "", [8.0, -24.0], [8.0, 4.0]),
            (3, "", "", [2.0, -5.0], [6.0, 6.0]),
            (4, "gold", "coin", [20.0, -12.0], [8.0, 8.0]),
            (5, "gold", "prize", [8.0, 0.0], [16.0, 16.0]),
        ];
        assert_eq!(found, wanted);
        assert_eq!((all[1].rotation, &*all[1].layer), (-std::f32::consts::FRAC_PI_2, "Things"));
        assert_eq!(all[2].points, [(1.0, -2.0), (5.0, -4.0), (-1.0, -8.0)].map(Vec2::from));
        assert_eq!((all[3].tile, &*all[3].properties.to_string()), (Tile(id), r#"{"z":"z","worth":5}"#));
    }
}

#[test]
fn a_transparent_colour_is_cleared_in_a_copy() {
    let project = project(map_of("", &SHEET.replace("<image", r#"<image trans="ff0000""#)), &[]);
    let texture = project.load::<Map>("a.tmx").kinds()[0].texture.clone().unwrap();
    let image = project.data(&project.data(&texture).image);
    assert_eq!([image.pixel(0, 0), image.pixel(8, 0)], [Some([0; 4]), Some([0, 255, 0, 255])]);
    assert_eq!(project.load::<caique_core::Image>("a.png").pixel(0, 0), Some([255, 0, 0, 255]));
}

#[test]
fn layers_that_are_called_alike_get_numbers() {
    let layers = ["A", "A", "A 2", "A"].map(|name| format!("<objectgroup name=\"{name}\"/>"));
    let map = load("", &layers.concat());
    assert_eq!(map.layers().iter().map(|layer| &*layer.name).collect::<Vec<_>>(), ["A", "A 3", "A 2", "A 4"]);
}

fn solid(is: bool) -> String {
    format!(r#"<properties><property name="Solid" type="bool" value="{is}"/></properties>"#)
}

#[test]
fn tiles_layers_groups_and_objects_say_what_collides() {
    let shape = r#"<objectgroup><object x="1" y="0" width="4" height="2"/></objectgroup>"#;
    let tiles = format!(
        r#"<tile id="0">{}</tile><tile id="1">{shape}</tile><tile id="2">{}{shape}</tile></tileset>"#,
        solid(true),
        solid(false)
    );
    let sheet = SHEET.replace("</tileset>", &tiles);
    let (row, of) = (layer("", "1,2,3,4,0,0"), |body: &str| solids(&load("", &format!("{sheet}{body}"))));
    let (whole, part, plain) = ([0.0, 0.0, 8.0, 8.0], [9.0, 0.0, 4.0, 2.0], [0.0, 8.0, 8.0, 8.0]);
    assert_eq!(of(&row), [whole, part]);
    assert_eq!(of(&format!("<group visible=\"0\">{}{row}</group>", solid(true))), [whole, part, plain]);
    assert!(of(&row.replace("<data", &format!("{}<data", solid(false)))).is_empty());
    assert_eq!(of(&layer(r#"offsetx="3" offsety="5" parallaxx="0""#, "1,0,0,0,0,0")), [[3.0, 5.0, 8.0, 8.0]]);

    // Flipped left to right, top to bottom, diagonally, and turned clockwise.
    let flipped = [4, 2, 1, 5].map(|flips: u32| of(&layer("", &format!("{},0,0,0,0,0", flips << 29 | 2)))[0]);
    assert_eq!(
        flipped,
        [[3.0, 0.0, 4.0, 2.0], [1.0, 6.0, 4.0, 2.0], [0.0, 1.0, 2.0, 4.0], [6.0, 1.0, 2.0, 4.0]]
    );

    let (wall, tree) = (
        r#"<object x="2" y="3" width="20" height="5"/>"#,
        r#"<object gid="2" x="0" y="16" width="16" height="16"/>"#,
    );
    assert_eq!(of(&format!("<objectgroup>{wall}{tree}</objectgroup>")), [[2.0, 0.0, 8.0, 4.0]]);
    assert_eq!(
        of(&format!("<objectgroup>{}{wall}<object><point/></object></objectgroup>", solid(true))),
        [[2.0, 3.0, 20.0, 5.0]]
    );
}
