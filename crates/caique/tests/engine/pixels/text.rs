//! Text on the screen and in the world.

use caique::core::{Glyph, Rect};
use caique::prelude::{Align, Anchor, Font, FontKey, TextStyle, VerticalAlign};
use epaint_default_fonts::HACK_REGULAR;

use super::film::Film;
use super::studio::*;
use super::*;

/// Text that starts at the pen, on its baseline.
pub(super) fn sized(size: f32) -> TextStyle {
    TextStyle::new(size).with_vertical_align(VerticalAlign::Baseline)
}

/// Writes at a place that is measured from the bottom left.
fn written(studio: &mut Studio, text: &str, [x, y]: [f32; 2], style: TextStyle) -> Picture {
    studio.shoot(|frame| frame.screen(Anchor::BottomLeft).text(text, Vec2::new(x, y), &style))
}

/// The white that a picture holds, in pixels.
pub(super) fn ink(picture: &Picture) -> f32 {
    picture.places().map(|at| f32::from(picture.at(at.x, at.y)[1]) / 255.0).sum()
}

/// The pixels that are neither black nor white.
pub(super) fn greys(picture: &Picture) -> usize {
    picture.places().count() - picture.count(BLACK) - picture.count(WHITE)
}

/// The points of a letter in the default font, in ems.
pub(super) fn points(letter: &str) -> Vec<Vec2> {
    let font = Font::sans();
    let Glyph { index, .. } =
        font.lines(letter, &TextStyle::default()).next().unwrap().glyphs().next().unwrap();
    font.outline(index).flatten().collect()
}

/// The area of a letter with straight sides, in square ems.
fn area(letter: &str) -> f32 {
    points(letter).chunks(4).map(|curve| curve[0].perp_dot(curve[3])).sum::<f32>().abs() / 2.0
}

fn hud(text: Value) -> Setup {
    bare_scene(vec![json!({ "components": { "screen": { "anchor": "top-left" }, "text": text } })])
}

#[test]
fn a_letter_stands_upright_on_its_baseline_and_covers_its_own_area() {
    let shown = written(&mut Studio::new(), "L", [10.0, 8.0], sized(60.0));
    let corners = points("L").into_iter().map(|point| point * 60.0 + Vec2::new(10.0, 8.0));
    let (min, max) = (corners.clone().reduce(Vec2::min).unwrap(), corners.reduce(Vec2::max).unwrap());
    let (min, max) = (min.floor().as_uvec2(), max.ceil().as_uvec2());
    assert_eq!(shown.extent(), Some([min.x, 64 - max.y, max.x - min.x, max.y - 8]));
    assert_eq!((shown.at(max.x - 2, 55), shown.at(max.x - 2, 66 - max.y)), (WHITE, BLACK));
    assert!((ink(&shown) / (area("L") * 3600.0) - 1.0).abs() < 0.01, "{}", ink(&shown));
}

#[test]
fn upright_text_is_the_same_at_any_fraction_of_a_pixel_and_with_multisampling() {
    let mut studio = Studio::new();
    let whole = written(&mut studio, "Tax 1", [5.0, 20.0], sized(13.0));
    assert!(ink(&whole) > 30.0);
    assert!(written(&mut studio, "Tax 1", [5.3, 19.6], sized(13.0)).0 == whole.0);
    assert!(written(&mut Studio::with_samples(4), "Tax 1", [5.0, 20.0], sized(13.0)).0 == whole.0);
    studio.surface.size = UVec2::splat(63);
    assert_eq!(ink(&written(&mut studio, "Tax 1", [5.0, 20.0], sized(13.0))), ink(&whole));
}

#[test]
fn small_letters_and_capitals_end_between_two_rows_of_pixels() {
    let mut studio = Studio::new();
    for (size, letter) in (14..24).flat_map(|size| [(size as f32, "z"), (size as f32, "Z")]) {
        let shown = written(&mut studio, letter, [10.0, 10.0], sized(size));
        let [x, y, width, height] = shown.extent().unwrap();
        let edges = [y, y + height - 1].map(|y| shown.at(x + width / 2, y)[0]);
        assert!(edges.iter().all(|&edge| edge > 200), "{letter} at {size}: {edges:?}");
    }
}

#[test]
fn glyphs_are_painted_for_their_size_on_screen_however_they_come_by_it() {
    let mut studio = Studio::new();
    let wanted = written(&mut studio, "Sag", [0.0, 32.0], sized(32.0));
    assert!(ink(&wanted) > 200.0);
    let by_transform = studio.shoot(|frame| {
        let pen = frame.screen(Anchor::Left);
        pen.with_placement(scaled(4.0, 4.0, 1.0)).text("Sag", Vec2::ZERO, &sized(8.0));
    });
    let in_metres = studio.shoot(|frame| frame.world().text("Sag", Vec2::NEG_X, &sized(1.0)));
    let in_depth = studio.shoot(|frame| {
        frame.push_camera(&deep_camera(), moved(0.0, 0.0, 4.0));
        frame.world().text("Sag", Vec2::NEG_X * 4.0, &sized(4.0));
    });
    studio.surface.scale = 2.0;
    let dense = written(&mut studio, "Sag", [0.0, 16.0], sized(16.0));
    assert_eq!([by_transform, in_metres, in_depth, dense].map(|shown| shown.0 == wanted.0), [true; 4]);
}

#[test]
fn mirrored_stretched_turned_and_slanted_letters_keep_their_area() {
    let mut studio = Studio::new();
    let turned = Affine3A::from_rotation_z(0.6);
    for (placement, times) in [(scaled(-1.0, 1.0, 1.0), 1.0), (scaled(0.5, 1.0, 1.0), 0.5), (turned, 1.0)] {
        let shown = studio.shoot(|frame| {
            let pen = frame.screen(Anchor::Center);
            pen.with_placement(placement).text("L", Vec2::splat(-15.0), &sized(50.0));
        });
        assert!((ink(&shown) / (area("L") * 2500.0 * times) - 1.0).abs() < 0.04, "{placement}");
        assert!(shown.count(WHITE) > 25, "{placement}");
    }
    let receding = studio.shoot(|frame| {
        frame.push_camera(&deep_camera(), moved(0.0, 0.0, 1.0));
        let wall = moved(0.6, -0.3, 3.0) * Affine3A::from_rotation_y(1.5);
        frame.world().with_placement(wall).text(&"H".repeat(20), Vec2::ZERO, &sized(1.0));
    });
    assert!(receding.count(WHITE) > 20, "a line that starts behind the camera shows its other end");
}

#[test]
fn a_character_that_the_font_lacks_shows_as_a_box() {
    let shown = written(&mut Studio::new(), "鸚", [4.0, 4.0], sized(60.0));
    let [x, y, width, height] = shown.extent().unwrap();
    let (middle, level) = (x + width / 2, y + height / 2);
    let sides = [[x + 1, level], [x + width - 2, level], [middle, y + 1], [middle, y + height - 2]];
    assert_eq!((sides.map(|[x, y]| shown.at(x, y)), shown.at(middle, level)), ([WHITE; 4], BLACK));
}

#[test]
fn an_outline_and_a_shadow_lie_behind_every_letter_and_fade_with_them() {
    let mut studio = Studio::new();
    let mut shoot = |style| written(&mut studio, "HH", [6.0, 20.0], style);
    let (red, plain) = (Color::rgb(1.0, 0.0, 0.0), shoot(sized(30.0)));
    let [x, y, width, height] = plain.extent().unwrap();
    let rimmed = shoot(sized(30.0).with_outline(7.0).with_outline_color(red));
    assert_eq!(rimmed.extent(), Some([x - 7, y - 7, width + 14, height + 14]));
    assert_eq!(
        (rimmed.count(WHITE), rimmed.at(x - 3, y + 5), rimmed.at(x - 7, y - 7)),
        (plain.count(WHITE), RED, BLACK)
    );

    let shadowed = sized(30.0).with_shadow(Vec2::new(5.0, -3.0)).with_shadow_color(red);
    let shown = shoot(shadowed);
    assert_eq!(
        (shown.extent(), shown.count(WHITE)),
        (Some([x, y, width + 5, height + 3]), plain.count(WHITE))
    );
    let faded = shoot(shadowed.with_color(Color::rgba(1.0, 1.0, 1.0, 0.2)));
    assert_near(faded.at(x + 6, y + height + 1), [51, 0, 0]);
}

#[test]
fn text_shares_a_draw_call_with_shapes_and_sprites_and_keeps_its_place_among_them() {
    let mut studio = Studio::new();
    let blue = studio.texel(BLUE);
    let shown = studio.shoot(|frame| {
        let mut pen = frame.screen(Anchor::BottomLeft);
        let half = |x| Rect::new(Vec2::X * x, Vec2::new(32.0, 64.0));
        pen.rect(half(0.0), Color::rgb(1.0, 0.0, 0.0));
        pen.text("H", Vec2::splat(2.0), &sized(30.0));
        pen.text("H", Vec2::new(34.0, 2.0), &sized(30.0).with_font(FontKey::Mono));
        pen.image(blue.key(), half(32.0), &Default::default());
    });
    assert!(shown.count(WHITE) > 30 && shown.count(BLUE) == 32 * 64);
    assert_eq!(studio.stats.draw_calls, 1);
}

#[test]
fn what_has_no_place_on_the_screen_is_left_out() {
    let mut studio = Studio::new();
    studio.shoot(|frame| {
        let mut pen = frame.screen(Anchor::BottomLeft);
        for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30, 90.0] {
            pen.text("text", Vec2::new(odd, 9.0), &sized(16.0));
            pen.text("text", Vec2::new(9.0, odd), &sized(16.0));
        }
        for odd in [f32::NAN, f32::INFINITY, -16.0, 0.0, 1e-30] {
            pen.text("text", Vec2::ONE, &sized(odd));
            pen.reborrow().with_placement(scaled(odd.abs() % 16.0, 1.0, 1.0)).text(
                "text",
                Vec2::ONE,
                &sized(9.0),
            );
        }
        pen.text(" \n\t", Vec2::ONE, &sized(16.0));
    });
    assert_eq!(studio.stats.draw_calls, 0);
    for odd in [f32::NAN, f32::INFINITY, -1.0, 1e30] {
        let style = sized(16.0).with_outline(odd).with_wrap(odd);
        assert!(ink(&written(&mut studio, "H", [9.0, 9.0], style)) > 20.0, "{odd}");
    }
}

#[test]
fn the_component_draws_as_the_canvas_does_on_the_screen_and_in_the_world() {
    let style = TextStyle::new(14.0)
        .with_font(FontKey::Mono)
        .with_color(Color::hex(0xffcc00))
        .with_align(Align::Center)
        .with_vertical_align(VerticalAlign::Center)
        .with_wrap(50.0)
        .with_line_spacing(1.2)
        .with_outline(1.0)
        .with_outline_color(Color::hex(0x0000ff))
        .with_shadow(Vec2::new(2.0, -2.0))
        .with_shadow_color(Color::hex(0x008000));
    let wanted = written(&mut Studio::new(), "Game is over", [32.0, 32.0], style);
    let text = json!({
        "text": "Game is over", "font": "builtin:mono", "size": 14, "color": "#ffcc00", "align": "center",
        "vertical-align": "center", "wrap": 50, "line-spacing": 1.2, "outline": 1, "outline-color": "#0000ff",
        "shadow": [2, -2], "shadow-color": "#008000",
    });
    let on_screen = picture(bare_scene(vec![json!({ "components": { "screen": {}, "text": text } })]));
    let camera = json!({ "components": { "camera": { "type": "orthographic" } } });
    let in_world = picture(bare_scene(vec![camera, json!({ "components": { "text": text } })]));
    assert!(ink(&wanted) > 100.0);
    assert_eq!([on_screen.0 == wanted.0, in_world.0 == wanted.0], [true; 2]);
}

#[test]
fn the_component_has_a_layer_and_can_be_sorted_by_y() {
    let top = |[first, second]: [Value; 2]| {
        let letter = |color: &str, y: f32, mut text: Value| {
            (text["text"], text["size"], text["color"]) = ("I".into(), 2.into(), color.into());
            json!({ "transform": at(-0.33, y, 0.0), "components": { "text": text } })
        };
        picture(scene([letter("#ff0000", 1.2, first), letter("#00ff00", 1.3, second)])).middle()
    };
    assert_eq!(top([json!({}), json!({})]), GREEN);
    assert_eq!(top([json!({ "layer": 1 }), json!({})]), RED);
    assert_eq!(top([json!({ "y-sort": true }), json!({ "y-sort": true })]), RED);
}

#[test]
fn a_damaged_font_is_reported_once_and_the_default_font_takes_its_place() {
    let mut game =
        hud(json!({ "text": "Wig", "font": "hud.ttf" })).file("hud.ttf", &HACK_REGULAR[..9000]).start();
    game.steps(3).expect_problem(&["hud.ttf", "ends too early", "main.scn.json"]);
    assert!(Picture::of(game.steps(1)).0 == picture(hud(json!({ "text": "Wig" }))).0);
}

#[test]
fn a_script_measures_what_is_drawn() {
    let mut film = Film::of(scene([]).file("hud.ttf", HACK_REGULAR));
    let font: Handle<Font> = film.game.assets().handle("hud.ttf");
    film.game.assets().load(&font).unwrap();
    film.direct(move |cx, frame| {
        let style = TextStyle::new(20.0).with_font(&font);
        let size = cx.measure_text("ii", &style);
        assert_eq!(size, Font::mono().measure("ii", &style));
        frame.screen(Anchor::TopRight).text("i█", Vec2::NEG_X * size.x, &style);
        Ok(())
    });
    let [x, _, width, _] = film.shoot().extent().unwrap();
    assert!((40..44).contains(&x) && x + width == 64, "{x} {width}");
}

#[test]
fn an_edited_font_shows_at_once_and_an_unloaded_one_is_let_go() {
    let mut studio = Studio::new();
    let [sans, mono] = [FontKey::Sans, FontKey::Mono]
        .map(|font| written(&mut studio, "Wig", [2.0; 2], sized(20.0).with_font(font)));
    let font = studio.assets.add(Font::from_bytes(HACK_REGULAR).unwrap());
    let style = sized(20.0).with_font(&font);
    assert!(sans.0 != mono.0 && written(&mut studio, "Wig", [2.0; 2], style).0 == mono.0);

    studio.assets.replace(&font, Font::from_bytes(epaint_default_fonts::UBUNTU_LIGHT).unwrap()).unwrap();
    let edited = written(&mut studio, "Wig", [2.0; 2], style);
    assert!(ink(&edited) > 30.0 && edited.0 != mono.0 && edited.0 != sans.0);

    let data = std::sync::Arc::downgrade(&studio.assets.load(&font).unwrap());
    drop(font);
    studio.assets.manager().maintain();
    assert!(written(&mut studio, "Wig", [2.0; 2], style).0 == sans.0, "a stale key is the default font");
    assert_eq!(data.strong_count(), 0);
}

#[test]
fn saving_a_font_file_changes_the_text_without_a_blink_and_half_a_file_changes_nothing() {
    let light = epaint_default_fonts::UBUNTU_LIGHT;
    let setup = |bytes: &[u8]| {
        let text = json!({ "text": "Wig", "font": "hud.font.json", "vertical-align": "bottom" });
        bare_scene(vec![json!({ "components": { "screen": { "anchor": "bottom-left" }, "text": text } })])
            .file("main.wndw.json", r#"{ "size": [64, 240] }"#)
            .file("hud.font.json", r#"{ "resource": "hud.ttf" }"#)
            .file("hud.ttf", bytes)
    };
    // Clear of the errors.
    let lower = |picture: Picture| picture.0.rgba()[210 * 64 * 4..].to_vec();
    let [before, after] = [HACK_REGULAR, light].map(|bytes| lower(picture(setup(bytes))));
    assert!(before != after);
    let mut game = crate::reload::watched(setup(HACK_REGULAR)).timed_by(&Default::default()).start();
    game.play_until(|game| game.last_frame().instances == 1);

    game.write("hud.ttf", &light[..9000]);
    game.play_until(|game| game.overlaid() > 0);
    game.expect_problem(&["hud.ttf", "ends too early"]);
    assert!(lower(Picture::of(&mut game)) == before);
    game.write("hud.ttf", light);
    game.play_until(|game| {
        let shown = lower(Picture::of(game));
        assert!(game.last_frame().instances > 0 && (shown == before || shown == after));
        shown == after
    });
}

#[test]
fn text_on_the_screen_covers_the_nearest_object() {
    let text = json!({ "text": "█", "font": "builtin:mono", "align": "center", "vertical-align": "center" });
    let label = json!({ "components": { "screen": {}, "text": text } });
    assert_eq!(picture(scene([label, quad(unlit("#ff0000"), at(0.0, 0.0, 999.9))])).middle(), WHITE);
}

#[test]
fn faded_text_is_the_opaque_text_at_that_opacity() {
    let (mut studio, red) = (Studio::new(), Color::rgb(1.0, 0.0, 0.0));
    let shadowed = sized(24.0).with_shadow(Vec2::new(3.0, -2.0)).with_shadow_color(Color::rgb(0.0, 0.0, 1.0));
    let rimmed = |style: TextStyle| style.with_outline(4.0).with_outline_color(red);
    for style in [rimmed(sized(24.0)), shadowed, rimmed(shadowed)] {
        let [opaque, faded] = [1.0, 0.5].map(|alpha| {
            written(
                &mut studio,
                "Hill\nHIT",
                [8.0, 40.0],
                style.with_color(Color::rgba(1.0, 1.0, 1.0, alpha)),
            )
        });
        let errors = opaque.places().map(|at| {
            let [whole, half] = [&opaque, &faded].map(|picture| picture.at(at.x, at.y));
            (0..3).map(|part| (whole[part] / 2).abs_diff(half[part])).max().unwrap()
        });
        // Where the soft edges of two rims meet, they add up letter by letter, and do not in one shape.
        let errors: Vec<_> = errors.filter(|&error| error > 6).collect();
        assert!(
            opaque.count(WHITE) > 50 && errors.len() < 40 && errors.iter().all(|&error| error < 40),
            "{errors:?}"
        );
    }
}
