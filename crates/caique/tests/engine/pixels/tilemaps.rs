//! Tile maps in whole games: on screen, under edits, in saves and in `check`.

use caique::core::{Engine, Tile};
use caique::glam::{IVec2, Vec2, Vec3};
use caique::prelude::{Context, Result, Velocity, WorldAccess};
use tempfile::TempDir;

use super::*;
use crate::probe::on_update;
use crate::reload::watched;

const TILESET: &str = r#"<tileset tilewidth="8" tileheight="8" tilecount="3" columns="3">
    <image source="tiles.png" width="24" height="8"/>
    <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
    <tile id="2"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/></animation></tile>
</tileset>"#;

/// Three plain tiles.
fn sheet(colors: [Rgb; 3]) -> Vec<u8> {
    let pixels: Vec<_> = (0..24 * 8).map(|at| colors[at % 24 / 8]).map(|[r, g, b]| [r, g, b, 255]).collect();
    png(24, &pixels)
}

/// A square map with a layer `Ground`, and then `more`.
fn tmx(side: usize, tile: impl Fn(usize, usize) -> u8, more: &str) -> String {
    let cells: String =
        (0..side * side).flat_map(|at| [(b'0' + tile(at % side, at / side)) as char, ',']).collect();
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer name="Ground" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>{more}</map>"#
    )
}

/// The camera shows the first 8 by 8 cells.
fn level(map: String, others: impl IntoIterator<Item = Value>) -> Setup {
    let map_entity = json!({ "tag": "Map", "components": { "tilemap": { "resource": "level.tmx" } } });
    let camera = json!({ "tag": "Eye", "transform": at(32.0, -32.0, 0.0), "components": { "camera": { "type": "orthographic" } } });
    bare_scene([map_entity, camera].into_iter().chain(others).collect())
        .file("level.tmx", map)
        .file("tiles.tsx", TILESET)
        .file("tiles.png", sheet([RED, GREEN, BLUE]))
}

#[test]
fn a_map_is_drawn_pixel_for_pixel_around_the_sprites_between_its_layers() {
    let front = r#"<objectgroup><properties><property name="layer" type="int" value="1"/></properties>
        <object gid="2" x="24" y="32"/></objectgroup>"#;
    let sprite = json!({ "texture": "white.png", "size": [16, 16] });
    let sprite = json!({ "transform": at(32.0, -32.0, 0.0), "components": { "sprite": sprite } });
    let tile = |x: usize, y: usize| ((x + 2 * y) % 3) as u8;
    let picture = picture(level(tmx(8, tile, front), [sprite]).file("white.png", png(1, &[[255; 4]])));
    for UVec2 { x, y } in picture.places() {
        let wanted = match (x as usize / 8, y as usize / 8) {
            (3, 3) => GREEN,
            (3..=4, 3..=4) => WHITE,
            (x, y) => [BLACK, RED, GREEN][usize::from(tile(x, y))],
        };
        assert_eq!(picture.at(x, y), wanted, "at {x}, {y}");
    }
}

#[test]
fn a_huge_map_costs_what_is_in_view_and_has_no_seams_however_it_is_seen() {
    let mut game = level(tmx(1000, |_, _| 2, ""), []).start();
    let (eye, mut random) = (game.entity("Eye"), caique::core::Random::new(1));
    game.steps(1);
    assert!(game.last_frame().instances <= 9 * 9, "{:?}", game.last_frame());
    let map = game.entity("Map");
    for round in 0..120 {
        let (all, scale) = (game.entities().unwrap(), if round < 10 { 1.0 } else { random.range(0.3..3.0) });
        let middle = Vec3::new(random.range(400.0..7600.0), random.range(-7600.0..-400.0), 0.0);
        all.transform_mut(map).unwrap().scale = Vec3::splat(scale);
        all.transform_mut(eye).unwrap().position = middle * scale;
        all.transform_mut(eye).unwrap().rotate_z(if round < 60 { 0.0 } else { 0.3 });
        assert_eq!(Picture::of(game.steps(1)).count(GREEN), (SIDE * SIDE) as usize, "round {round}");
        let (stats, most) = (game.last_frame(), (12.0 / scale + 3.0).powi(2) as usize);
        assert!(stats.draw_calls == 1 && stats.instances <= most, "round {round}: {stats:?}");
    }
}

#[test]
fn edits_to_the_map_its_tileset_and_its_image_show_and_keep_changed_tiles() {
    let mut game = watched(level(tmx(8, |_, _| 1, ""), [])).start();
    let map = game.steps(1).entity("Map");
    game.entities().unwrap().set_tile(map, "Ground", IVec2::ZERO, Tile::NONE).unwrap();
    let is_solid =
        |game: &mut Game| game.entities().unwrap().nearest(Vec3::ZERO, Default::default()).is_some();
    let shows = |color| move |game: &mut Game| Picture::of(game).count(color) == 63 * 64;
    assert!(shows(RED)(game.steps(1)) && is_solid(&mut game));

    game.write("level.tmx", tmx(8, |_, _| 2, ""));
    game.play_until(|game| shows(GREEN)(game) && !is_solid(game));
    game.write("tiles.png", sheet([RED, WHITE, BLUE]));
    game.play_until(shows(WHITE));
    game.write("tiles.tsx", TILESET.replace("<tile id=\"0\"", "<tile id=\"1\""));
    game.play_until(is_solid);

    game.write("level.tmx", "<map>\n<layer></map>");
    game.play_until(|game| game.overlaid() == 1);
    game.expect_problem(&["level.tmx:2:"]);
    // The message lies over the picture.
    assert!(is_solid(game.steps(1)) && game.entities().unwrap().map(map).is_ok());
}

/// Walks to the right under gravity, and digs away the wall that stops it.
fn dig(cx: &mut Context, dt: f32) -> Result {
    let (me, all) = (cx.entity()?, cx.entities()?);
    let (map, at) =
        (all.find("Map").ok_or("no map")?, all.transform(me).ok_or("no place")?.position.truncate());
    if all.is_grounded(me) && all.contacts(me).iter().any(|contact| contact.normal.x < 0.0) {
        all.set_tile(map, "Ground", all.cell_at(map, "Ground", at + Vec2::X * 8.0)?, Tile(3))?;
    }
    let velocity = &mut cx.world()?.get_mut::<Velocity>(me).ok_or("no velocity")?.linear;
    *velocity = Vec3::new(20.0, velocity.y - 300.0 * dt, 0.0);
    Ok(())
}

#[test]
fn a_loaded_game_digs_on_as_the_saved_one_does() {
    let setup = || {
        let collider = json!({ "shape": "rect", "size": [6, 6], "solid": true });
        let digger = json!({ "transform": at(4.0, -8.0, 0.0), "components": { "collider": collider, "velocity": {} }, "scripts": ["Dig"] });
        on_update(level(tmx(20, |x, y| u8::from(x > 0 || y > 1), ""), [digger]), "Dig", dig)
    };
    let saved = |game: &mut Game| {
        let folder = TempDir::new().unwrap();
        game.save_scene(folder.path().join("a.scn.json")).unwrap();
        std::fs::read_to_string(folder.path().join("a.scn.json")).unwrap()
    };
    let mut game = setup().start();
    // It is saved while it touches both the floor and a wall.
    let map = game.steps(30).entity("Map");
    game.play_until(|game| game.entities().unwrap().contacts(map).len() == 2);
    let mut resumed = setup().file("main.scn.json", saved(&mut game)).start();
    assert_eq!(saved(resumed.steps(100)), saved(game.steps(100)));
    let picture = Picture::of(&mut game);
    assert_eq!(
        (picture.count(GREEN) + picture.count(BLUE), &picture.0),
        (7 * 64, &Picture::of(&mut resumed).0)
    );
}

#[test]
fn a_damaged_map_is_named_once_and_found_by_check() {
    let damaged = tmx(2, |_, _| 1, "").replace("1,1,1,1", "1,1,1");
    let mut game = level(damaged.clone(), []).start();
    assert_eq!(Picture::of(game.steps(3)).count(MAGENTA), (SIDE * SIDE) as usize);
    game.expect_problem(&["level.tmx:3:", "found 3"]);

    let problems = level(tmx(2, |_, _| 1, ""), []).file("unused.tmx", damaged).problems_of(Engine::check);
    assert!(matches!(&problems[..], [only] if only.to_string().contains("unused.tmx:3:")), "{problems:?}");
}

#[test]
fn changes_that_do_not_fit_the_map_are_warned_of_in_a_game_and_in_a_check() {
    let changed = |change: Value| {
        let tilemap = json!({ "resource": "level.tmx", "changes": [["Ground", 0, 0, 2], change] });
        level(tmx(8, |_, _| 1, ""), [json!({ "components": { "tilemap": tilemap } })])
    };
    for (change, wanted) in [
        (json!(["Grund", 1, 1, 2]), "did you mean `Ground`?"),
        (json!(["Ground", 8, 1, 2]), "outside the map"),
        (json!(["Ground", 1, 1, 77]), "no tile with id 77"),
    ] {
        changed(change.clone()).start().steps(3).expect_problem(&["warning", "main.scn.json:1:", wanted]);
        let problems = changed(change).problems_of(Engine::check);
        assert!(matches!(&problems[..], [only] if only.to_string().contains(wanted)), "{problems:?}");
    }
    let mut game = watched(changed(json!(["Ground", 1, 1, 3]))).start();
    assert!(game.steps(2).problems().is_empty());
    game.edit_file("level.tmx", tmx(8, |_, _| 1, "").replace("Ground", "Floor")).steps(1);
    game.expect_problem(&["warning", "unknown map layer `Ground`"]);
}

#[test]
fn an_image_given_as_a_map_is_called_so_and_not_quoted() {
    let problems = level(String::new(), []).file("level.tmx", sheet([RED; 3])).problems_of(Engine::check);
    let text = problems[0].to_string();
    assert!(text.contains("level.tmx is not a Tiled map") && !text.contains("PNG"), "{text}");
}
