//! The maps of an MTL material, on screen and under edit.

use super::*;
use crate::reload::watched;

/// Like `builtin:quad`.
const SQUARE: &str = "mtllib a.mtl\nusemtl m\nv -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0
vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";

fn opaque(width: u32, pixels: &[Rgb]) -> Vec<u8> {
    png(width, &pixels.iter().map(|&[r, g, b]| [r, g, b, 255]).collect::<Vec<_>>())
}

/// The square under a light that shines straight at it.
fn square(mtl: &str, intensity: f32) -> Setup {
    let camera = json!({ "type": "orthographic", "scale": 1, "tone-mapping": "clip" });
    let light = json!({ "type": "directional", "intensity": intensity, "direction": [0, 0, -1] });
    bare_scene(vec![
        json!({ "components": { "camera": camera, "light-source": light } }),
        json!({ "components": { "render-object": { "mesh": "a.obj" } } }),
    ])
    .file("game.app.json", r#"{ "main": ["main.wndw.json", "main.scn.json"], "texture-filter": "nearest" }"#)
    .file("a.obj", SQUARE)
    .file("a.mtl", format!("newmtl m\nPr 1\n{mtl}"))
}

#[test]
fn the_options_of_a_map_place_it_from_the_bottom_left() {
    for (options, wanted) in [
        ("", [RED, GREEN, BLUE, WHITE]),
        ("-s 0.5 0.5", [BLUE; 4]),
        ("-s 1 0.5 -o 0 0.5", [RED, GREEN, RED, GREEN]),
        ("-o 0.5 0", [GREEN, RED, WHITE, BLUE]),
        ("-o 0.5 0 -clamp on", [GREEN, GREEN, WHITE, WHITE]),
    ] {
        let setup = square(&format!("Kd 0\nmap_Ke {options} a.png"), 0.0);
        let shown = picture(setup.file("a.png", opaque(2, &[RED, GREEN, BLUE, WHITE])));
        assert_eq!(
            [(24, 24), (40, 24), (24, 40), (40, 40)].map(|(x, y)| shown.at(x, y)),
            wanted,
            "{options}"
        );
    }
}

#[test]
fn a_mask_of_its_own_and_a_bump_map_follow_their_files() {
    let setup = square("map_d -clamp on mask.png\nmap_Bump bump.png", 0.5)
        .file("mask.png", opaque(2, &[WHITE, BLACK]))
        .file("bump.png", opaque(1, &[[128, 128, 255]]));
    let mut game = watched(setup).start();
    let level = Picture::of(game.steps(1));
    assert_eq!(level.extent(), Some([16, 16, 16, 32]));
    game.write("mask.png", opaque(2, &[BLACK, WHITE]));
    game.play_until(|game| Picture::of(game).extent() == Some([32, 16, 16, 32]));

    // Tilted by 37°, it gets 0.8 of the light: 0.5 is 188, and 0.4 is 170.
    let is_near = |game: &mut Game, wanted: u8| Picture::of(game).at(40, 32)[0].abs_diff(wanted) <= 2;
    assert!(is_near(&mut game, 188));
    game.write("bump.png", opaque(1, &[[204, 128, 230]]));
    game.play_until(|game| is_near(game, 170));
    game.write("bump.png", opaque(1, &[[60; 3]]));
    game.play_until(|game| is_near(game, 188));
    game.expect_problem(&["bump.png", "not a normal map", "a.mtl:4:1"]);
}
