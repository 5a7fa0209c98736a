//! The textures of sprites: broken, changing, large and unloaded.

use super::super::film::Film;
use super::*;

fn showing(sprite: Value) -> Setup {
    let camera = json!({ "camera": { "type": "orthographic" } });
    bare_scene(vec![flat_entity(camera), flat_entity(json!({ "sprite": sprite }))])
}

#[test]
fn a_broken_texture_or_a_region_outside_its_image_is_reported_once_and_shows_the_placeholder() {
    for (sprite, side, parts) in [
        (json!({ "texture": "bad.png" }), 32, ["bad.png", "bad.png"]),
        (json!({ "texture": "none.png", "size": [16, 16] }), 16, ["none.png", "main.scn.json"]),
        (
            json!({ "texture": "a.png", "region": [1, 0, 8, 8] }),
            8,
            ["a.png", "[1, 0, 8, 8] is not within the image's 8x8"],
        ),
    ] {
        let mut game =
            showing(sprite).file("bad.png", "not an image").file("a.png", png(8, &noise(64))).start();
        let shown = Picture::of(game.steps(3));
        assert_eq!(shown.count(MAGENTA), side * side / 2);
        game.expect_problem(&parts);
    }
}

#[test]
fn an_animation_shows_the_cells_of_its_grid_row_by_row() {
    let pixels = noise(7 * 2);
    let walk = json!({ "frames": [2, 3, [6, 1, 1, 1], 5], "fps": 16 });
    let sprite =
        json!({ "texture": "a.png", "grid": [2, 1], "animations": { "walk": walk }, "animation": "walk" });
    let mut game = showing(sprite).file("a.png", png(7, &pixels)).start();
    for wanted in [4..6, 7..9, 7..9, 13..14, 13..14, 11..13, 11..13, 4..6] {
        Picture::of(game.steps(1)).expect_image(wanted.len() as u32, &pixels[wanted], 1);
    }
}

#[test]
fn an_edited_image_shows_at_once_at_its_new_size() {
    let mut game =
        crate::reload::watched(showing(json!({ "texture": "a.png" })).file("a.png", png(2, &noise(4))))
            .start();
    Picture::of(game.steps(1)).expect_image(2, &noise(4), 1);
    game.write("a.png", png(3, &noise(15)));
    game.play_until(|game| Picture::of(game).extent().expect("it blinked")[2] == 3);
    Picture::of(&mut game).expect_image(3, &noise(15), 1);
}

#[test]
fn large_textures_arrive_one_a_frame_and_go_when_they_are_unloaded() {
    let mut film = Film::of(bare_scene(Vec::new()));
    let show = |film: &Film, side: u32, count: u8| {
        let image = || Image::filled(side, side, [255; 4]).unwrap();
        let textures: Vec<_> = (0..count).map(|_| film.game.assets().add_texture(image())).collect();
        film.direct(move |_, frame| {
            for (x, texture) in (0_u8..).zip(&textures) {
                frame.screen(Anchor::Center).image(
                    texture.key(),
                    rect(x.into(), 0.0, 1.0, 1.0),
                    &ImageStyle::default(),
                );
            }
            Ok(())
        });
    };
    let emptied = |film: &mut Film| {
        show(film, 1, 0);
        film.game.steps(4);
        film.gpu.count(&mut film.game)
    };
    show(&film, 1, 1);
    film.shoot();
    let before = emptied(&mut film);
    // Each is over half of what one frame uploads.
    show(&film, 1500, 3);
    assert_eq!([(); 4].map(|()| film.shoot().count(WHITE)), [1, 2, 3, 3]);
    assert_ne!(film.gpu.count(&mut film.game), before);
    assert_eq!(emptied(&mut film), before);
}

#[test]
fn warming_uploads_and_compiles_all_that_drawing_needs() {
    let mut studio = Studio::new();
    let sprite = Sprite::new(studio.assets.add(studio.texture(2, &noise(4)).with_filter(Filter::Linear)));
    let fill = |frame: &mut Frame| {
        frame.world().at(v(900.0, 0.0)).sprite(&sprite);
        frame.screen(Anchor::Center).circle(Vec2::ZERO, 3.0, Color::WHITE);
    };
    let held = |studio: &Studio| ["Texture", "Program"].map(|kind| studio.live(kind).len());
    let before = held(&studio);
    assert_eq!(studio.warm(fill), 0);
    assert_eq!(held(&studio), before.map(|count| count + 1));
    studio.shoot(fill);
    assert_eq!(held(&studio)[1], before[1] + 1);
}
