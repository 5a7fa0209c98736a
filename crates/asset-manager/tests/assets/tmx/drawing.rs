//! Where a map's pictures go.

use super::*;

#[test]
fn the_three_flips_turn_a_tile_as_tiled_does() {
    let axes = |flips: u32| {
        let map = load("", &format!("{SHEET}{}", layer("", &format!("0,{},0,0,0,0", flips << 29 | 1))));
        let [tile] = <[_; 1]>::try_from(drawn(&map, [0.0; 2], 0.0)).unwrap();
        assert_eq!(tile.place, [8.0, 0.0, 8.0, 8.0]);
        tile.axes
    };
    let (right, up, left, down) = ([1, 0], [0, 1], [-1, 0], [0, -1]);
    // Tiled turns a tile clockwise with the diagonal and the horizontal flip.
    let wanted = [
        [right, up],
        [down, left],
        [right, down],
        [up, left],
        [left, up],
        [down, right],
        [left, down],
        [up, right],
    ];
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7].map(axes), wanted);
}

#[test]
fn large_tiles_stand_on_their_cells_and_are_seen_from_afar() {
    let collection = r#"<tileset firstgid="1" tilewidth="300" tileheight="16" tilecount="2" columns="0"><tileoffset x="2" y="3"/>
        <tile id="0"><image source="a.png" width="300" height="16"/></tile>
        <tile id="7" x="4" y="2" width="5" height="12"><image source="a.png" width="17" height="16"/></tile></tileset>"#;
    let map = load("", &[collection, &layer("", &format!("1,0,0,0,8,{}", 1 << 29 | 8))].concat());
    assert_eq!(places(&map), [[2.0, -5.0, 300.0, 16.0], [10.0, 7.0, 5.0, 12.0], [18.0, 14.0, 12.0, 5.0]]);
    assert_eq!(drawn(&map, [0.0; 2], 0.0)[1].from, [4, 2]);
    assert_eq!([390.0, 410.0].map(|x| drawn(&map, [x, 0.0], 0.0).len()), [1, 0]);

    let fitted =
        collection.replace("columns", r#"tilerendersize="grid" fillmode="preserve-aspect-fit" columns"#);
    let fitted = fitted.replace(r#"<tileoffset x="2" y="3"/>"#, "").replace("\"5\"", "\"6\"");
    assert_eq!(places(&load("", &[fitted, layer("", "8,0,0,0,0,0")].concat())), [[2.0, 0.0, 4.0, 8.0]]);
}

#[test]
fn overlapping_tiles_follow_the_render_order() {
    let body = format!("{SHEET}{}", layer("", "1,2,0,3,4,0"));
    let order = |attributes: &str| {
        let map = load(&format!("tilewidth=\"4\" {attributes}"), &body);
        drawn(&map, [0.0; 2], 0.0)
            .iter()
            .map(|drawn| drawn.from[0] / 8 + drawn.from[1] / 4 + 1)
            .collect::<Vec<_>>()
    };
    let found = ["right-down", "right-up", "left-down", "left-up"]
        .map(|name| order(&format!("renderorder=\"{name}\"")));
    assert_eq!(found, [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]]);
}

#[test]
fn an_isometric_map_hangs_from_its_top_corner() {
    let object = r#"<objectgroup><object gid="1" x="4" y="4" width="8" height="8"/></objectgroup>"#;
    let map = load(
        r#"orientation="isometric" tileheight="4""#,
        &format!("{SHEET}{}{object}", layer("", "1,1,1,1,0,0")),
    );
    let corners: Vec<_> = places(&map).iter().map(|place| [place[0], place[1]]).collect();
    assert_eq!(corners, [[-4.0, -4.0], [-8.0, -2.0], [0.0, -2.0], [4.0, 0.0], [-4.0, -4.0]]);
    assert_eq!(as_in_tiled(map.bounds()), [-8.0, 0.0, 20.0, 10.0]);
}

#[test]
fn groups_pass_on_what_they_say() {
    let inner = layer(r##"opacity="0.5" tintcolor="#ff8080" offsetx="1" parallaxx="0.5""##, "1,0,0,0,0,0");
    let body = format!(
        r##"{SHEET}<group opacity="0.5" tintcolor="#80ff80" offsetx="2" offsety="4" parallaxx="0.5" parallaxy="0">
        <properties><property name="layer" type="int" value="3"/><property name="y-sort" type="bool" value="true"/></properties>
        {inner}<group visible="0">{inner}</group></group>"##
    );
    let [tile] =
        <[_; 1]>::try_from(drawn(&load(r#"parallaxoriginx="8""#, &body), [48.0, 20.0], 0.0)).unwrap();
    assert_eq!(
        (tile.place, tile.color, tile.layer, tile.y_sort),
        ([33.0, 24.0, 8.0, 8.0], [128, 128, 64, 64], 3, true)
    );
}

#[test]
fn image_layers_repeat_across_the_view() {
    let of = |attributes: &str| {
        places(&load(
            "",
            &format!(
                r#"<imagelayer offsety="5" {attributes}><image source="a.png" width="90" height="60"/></imagelayer>"#
            ),
        ))
    };
    assert_eq!(of(""), [[0.0, 5.0, 90.0, 60.0]]);
    assert_eq!(of(r#"repeatx="1""#), [-180.0, -90.0, 0.0, 90.0].map(|x| [x, 5.0, 90.0, 60.0]));
    assert_eq!(of(r#"repeatx="1" repeaty="1""#).len(), 16);
    assert!(places(&load("", r#"<imagelayer/><imagelayer><image source=""/></imagelayer>"#)).is_empty());
}

#[test]
fn tile_objects_are_drawn_from_the_top_down_and_turn_about_their_corner() {
    let objects = r#"<objectgroup><object gid="1" x="10" y="30" width="16" height="4" rotation="90"/>
        <object gid="2" x="0" y="20"/><object gid="1" visible="0"/><object gid="1" x="500"/></objectgroup>"#;
    assert_eq!(
        places(&load("", &[SHEET, objects].concat())),
        [[0.0, 12.0, 8.0, 8.0], [10.0, 30.0, 4.0, 16.0]]
    );
    let centred = SHEET.replace("columns", r#"objectalignment="center" columns"#);
    assert_eq!(
        places(&load("", &[&centred, objects].concat())),
        [[-4.0, 16.0, 8.0, 8.0], [8.0, 22.0, 4.0, 16.0]]
    );
}

#[test]
fn an_animated_tile_shows_each_frame_for_its_time() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="250"/><frame tileid="3" duration="500"/></animation></tile>
        <tile id="2"><animation><frame tileid="1" duration="0"/></animation></tile></tileset>"#;
    let map = load("", &[SHEET.replace("</tileset>", frames), layer("", "1,3,0,0,0,0")].concat());
    let shown = [0.0, 0.24, 0.25, 0.74, 7.5].map(|time| drawn(&map, [0.0; 2], time)[0].from);
    assert_eq!(shown, [[8, 0], [8, 0], [8, 8], [8, 8], [8, 0]]);
    assert_eq!(drawn(&map, [0.0; 2], 1.0)[1].from, [8, 0]);
}
