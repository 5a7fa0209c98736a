//! The overlay that F3 shows.

use caique::core::{Allowance, Image, Scene, UpdateReport};
use caique::prelude::*;
use serde_json::{Value as Json, json};

use crate::game::{Game, Setup};
use crate::probe::{Log, everywhere};

const F3: [Event; 2] = [Event::KeyPressed(KeyCode::F3), Event::KeyReleased(KeyCode::F3)];
const STILL: [u8; 3] = [0x35, 0xe0, 0xff];
const MOVING: [u8; 3] = [0xff, 0x5c, 0xf0];
const TRIGGER: [u8; 3] = [0xff, 0xe1, 0x4d];

fn setup([width, height]: [u32; 2], camera: Json, others: &[Json]) -> Setup {
    let children = [&[json!({ "components": { "camera": camera } })], others].concat();
    Setup::new(json!({ "background": "#ffffff", "root": { "children": children } }))
        .file("main.wndw.json", json!({ "size": [width, height], "samples": 1 }).to_string())
        .drawn()
}

fn picture(game: &mut Game) -> Image {
    game.screenshot().unwrap()
}

/// The left, top, right and bottom of the pixels that are wanted.
fn extent(image: &Image, is_wanted: impl Fn([u8; 3]) -> bool) -> Option<[u32; 4]> {
    let all = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let wanted = all.filter(|&(x, y)| image.pixel(x, y).is_some_and(|[r, g, b, _]| is_wanted([r, g, b])));
    wanted
        .map(|(x, y)| [x, y, x, y])
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[track_caller]
fn assert_outline(image: &Image, color: [u8; 3], wanted: [u32; 4]) {
    let found = extent(image, |pixel| pixel.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 1)).unwrap();
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?} is not {wanted:?}");
}

#[test]
fn f3_shows_a_panel_that_fits_any_window_whatever_the_resolution_and_hides_it_again() {
    let panel = |size, camera| {
        let mut game = setup(size, camera, &[]).start();
        let shown = extent(&picture(game.step_with(F3).steps(1)), |[r, _, b]| r < b);
        assert_eq!(extent(&picture(game.step_with(F3)), |[r, _, b]| r < b), None);
        assert_eq!(game.last_frame().draw_calls, 0);
        shown.unwrap()
    };
    let plain = panel([400, 400], json!({}));
    assert_eq!(plain[..3], [68, 8, 391]);
    assert_eq!(panel([400, 400], json!({ "resolution": [30, 10] })), plain);
    for size in [[120, 300], [300, 90]] {
        let [left, top, right, bottom] = panel(size, json!({}));
        assert!(left > 0 && top > 0 && right < size[0] - 1 && bottom < size[1] - 1, "{size:?}");
    }
}

#[test]
fn a_script_that_resolves_f3_keeps_the_overlay_away() {
    for (resolver, draw_calls) in [("nobody", 1), ("app", 0), ("entity", 0)] {
        let mut game = everywhere(&Log::default(), resolver, "resolves", "event").drawn().start();
        assert_eq!(game.step_with(F3).last_frame().draw_calls, draw_calls, "{resolver}");
    }
}

#[test]
fn colliders_are_outlined_through_what_covers_them_and_the_game_is_as_it_would_have_been() {
    let body = |x: i32, components| json!({ "transform": { "position": [x, 0, 0], "scale": [2, 2, 2] }, "components": components });
    let bodies = [
        body(-300, json!({ "collider": { "size": [20, 10, 10], "solid": true } })),
        body(-200, json!({ "collider": { "shape": "circle", "radius": 10, "offset": [0, -20] } })),
        body(
            -100,
            json!({ "collider": { "shape": "rect", "size": [10, 30], "solid": true }, "velocity": { "linear": [32, 0, 0] } }),
        ),
        json!({ "transform": { "position": [0, 0, 200], "scale": [900, 900, 1] }, "components": { "render-object": { "mesh": "builtin:cube" } } }),
    ];
    let folder = tempfile::TempDir::new().unwrap();
    let [with, without] = [&F3[..], &[]].map(|events| {
        let (mut game, path) = (
            setup([800, 200], json!({ "type": "orthographic" }), &bodies).start(),
            folder.path().join("a.scn.json"),
        );
        game.step_with(events.to_vec()).steps(3).save_scene(&path).unwrap();
        (picture(&mut game), std::fs::read_to_string(path).unwrap())
    });
    assert_eq!(with.1, without.1);
    assert_outline(&with.0, STILL, [80, 90, 120, 110]);
    assert_outline(&with.0, TRIGGER, [180, 120, 220, 160]);
    assert_outline(&with.0, MOVING, [294, 70, 314, 130]);
}

#[test]
fn the_solid_tiles_of_a_map_are_outlined() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="3" height="1" tilewidth="16" tileheight="16">
        <objectgroup id="1" name="Walls"><properties><property name="solid" type="bool" value="true"/></properties>
        <object id="1" x="16" y="0" width="32" height="16"/></objectgroup></map>"#;
    let level = json!({ "transform": { "position": [-300, 0, 0] }, "components": { "tilemap": { "resource": "a.tmx" } } });
    let mut game = setup([800, 200], json!({ "type": "orthographic" }), &[level]).file("a.tmx", map).start();
    assert_outline(&picture(game.step_with(F3)), STILL, [116, 100, 148, 116]);
}

struct Court;

impl Scene for Court {
    fn intercept_event(&mut self, _: &mut Context, event: &Event) -> Result<bool> {
        Ok(*event == Event::KeyPressed(KeyCode::Space))
    }

    fn update(&mut self, cx: &mut Context, _: f32, _: Allowance) -> Result<UpdateReport> {
        assert!(!cx.input().is_down(KeyCode::Space));
        Ok(UpdateReport::default())
    }

    fn draw(&mut self, _: &mut Context, frame: &mut Frame) -> Result {
        frame.push_camera(
            &Camera::default().with_projection(caique::core::Projection::Orthographic),
            Affine3A::IDENTITY,
        );
        Ok(())
    }

    fn draw_colliders(&self, frame: &mut Frame) -> Result {
        frame.world().rect(Rect::new(Vec2::new(-400.0, 90.0), Vec2::splat(10.0)), Color::hex(0x00ff00));
        Ok(())
    }
}

#[test]
fn a_hand_written_scene_outlines_what_it_likes_even_under_a_menu() {
    let setup = setup([800, 200], json!({}), &[]).file(
        "game.app.json",
        r##"{ "main": ["main.wndw.json", "court"], "scenes": { "menu": { "background": "#00000000" } } }"##,
    );
    let mut game = setup.wire(|engine| engine.scene("court", |_| Ok(Court))).start();
    game.step_with([Event::KeyPressed(KeyCode::Space)]).context(UnitId::MAIN).unwrap().push_scene("menu");
    assert_outline(&picture(game.steps(2).step_with(F3)), [0, 255, 0], [0, 0, 9, 9]);
}
