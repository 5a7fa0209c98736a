//! Panels and labels.

use caique::core::{Surface, Window, WindowRequest, WindowSystem};
use caique::prelude::*;
use caique::window::Headless;
use serde_json::json;

use super::*;

type Paint = fn(&mut Frame, u64);

/// Paints with the frame's number at hand.
struct Painter(Paint);

impl Script for Painter {
    fn on_draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        self.0(frame, cx.time().frame);
        Ok(())
    }
}

fn painted(setup: Setup, paint: Paint) -> Setup {
    setup
        .file("game.app.json", r#"{ "main": ["main.wndw.json", "main.scn.json", ["Painter"]] }"#)
        .wire(|engine| engine.script_factory("Painter", move |_, _| Ok(Painter(paint))))
}

fn alone(paint: Paint) -> Setup {
    painted(bare_scene(Vec::new()), paint)
}

/// Headless windows with so many real pixels to a logical one.
struct Dense<T>(T, f32);

impl WindowSystem for Dense<Headless> {
    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
        Ok(Box::new(Dense(self.0.open(request)?, self.1)))
    }
}

impl Window for Dense<Box<dyn Window>> {
    fn surface(&self) -> Surface {
        let mut surface = self.0.surface();
        (surface.size, surface.scale) = ((surface.size.as_vec2() * self.1).as_uvec2(), self.1);
        surface
    }

    fn poll(&mut self, _: &mut Vec<Event>) {}
    fn present(&mut self) {}
    fn set_title(&mut self, _: &str) {}
    fn set_cursor(&mut self, _: Cursor) {}
}

fn at_scale(setup: Setup, scale: f32) -> Setup {
    setup.wire(|engine| engine.headless_windows(Dense(Headless::new(), scale)))
}

#[test]
fn a_panel_fills_exactly_its_pixels_with_its_srgb_colour_and_needs_no_camera() {
    let shown = picture(alone(|frame, _| {
        frame.push_panel(Vec2::new(3.0, 5.0), Vec2::new(10.0, 4.0), Color::hex(0x336699))
    }));
    assert_eq!(shown.extent(), Some([3, 5, 10, 4]));
    assert_eq!(shown.count([0x33, 0x66, 0x99]), 40);
}

#[test]
fn the_overlay_covers_the_nearest_object_and_blends_in_the_order_pushed_in_one_draw_call() {
    let nearest = quad(unlit("#ff0000"), at(0.0, 0.0, 999.9));
    let mut game = painted(scene([nearest]), |frame, _| {
        frame.push_label(Vec2::new(24.0, 24.0), "##", Color::WHITE);
        frame.push_panel(Vec2::splat(20.0), Vec2::splat(24.0), Color::rgb(0.0, 1.0, 0.0));
        frame.push_panel(Vec2::new(32.0, 0.0), Vec2::splat(64.0), Color::rgba(0.0, 0.0, 1.0, 0.2));
    })
    .start();
    let shown = Picture::of(game.steps(1));
    assert_eq!(shown.at(17, 17), RED);
    assert_eq!(shown.count(GREEN), 12 * 24, "the panel hides the label before it");
    assert_near(shown.at(40, 30), [0, 204, 51]);
    assert_near(shown.at(46, 30), [204, 0, 51]);
    assert_eq!(game.last_frame().draw_calls, 2);
}

#[test]
fn each_character_takes_one_cell_and_each_line_one_row() {
    let [x, y, width, height] =
        picture(alone(|frame, _| frame.push_label(Vec2::ZERO, "L", Color::WHITE))).extent().unwrap();
    assert!(x + width <= 8 && y + height == 12 && height >= 9, "a capital stands on the baseline");
    let moved = picture(alone(|frame, _| frame.push_label(Vec2::new(2.0, 1.0), "\r\n\n \t L", Color::WHITE)));
    assert_eq!(moved.extent(), Some([x + 2 + 3 * 8, y + 1 + 2 * 16, width, height]));
    let ink = |x: u32, y: u32| moved.at(x + 26, y + 33)[0];
    let (right, bottom) = (x + width - 2, y + height - 1);
    assert!(ink(right, bottom) > 128 && ink(right, y) == 0, "the foot of an L is at the bottom right");
}

#[test]
fn a_character_that_the_font_lacks_shows_as_a_box() {
    let shown = picture(alone(|frame, _| frame.push_label(Vec2::ZERO, "鸚", Color::WHITE)));
    assert_eq!(shown.extent(), Some([1, 2, 6, 10]));
    assert_eq!(shown.count(WHITE), 6 * 10 - 4 * 8);
}

#[test]
fn a_dense_display_gets_glyphs_of_its_own_pixels_and_not_stretched_ones() {
    let paint: Paint = |frame, _| frame.push_label(Vec2::ZERO, "S", Color::WHITE);
    let (plain, dense) = (picture(alone(paint)), picture(at_scale(alone(paint), 2.0)));
    for (small, large) in plain.extent().unwrap().into_iter().zip(dense.extent().unwrap()) {
        assert!(large.abs_diff(2 * small) <= 2, "{large} is not about twice {small}");
    }
    // Stretching keeps the share of the ink that is a soft edge, or raises it.
    let soft = |shown: &Picture| {
        1.0 - shown.count(WHITE) as f32 / (shown.places().count() - shown.count(BLACK)) as f32
    };
    assert!(soft(&dense) < soft(&plain) * 0.85, "{} and {}", soft(&dense), soft(&plain));
}

#[test]
fn panels_keep_hard_edges_at_a_fractional_scale_with_multisampling() {
    let setup = alone(|frame, _| frame.push_panel(Vec2::splat(3.0), Vec2::splat(10.0), Color::WHITE))
        .file("main.wndw.json", json!({ "size": [64, 64], "samples": 4 }).to_string());
    // 3.75 to 16.25, rounded.
    let shown = picture(at_scale(setup, 1.25));
    assert_eq!((shown.extent(), shown.count(WHITE)), (Some([4, 4, 12, 12]), 144));
}

#[test]
fn new_glyphs_show_in_the_frame_that_first_uses_them_and_an_overlay_lasts_one_frame() {
    let mut game = alone(|frame, number| match number {
        1 => frame.push_label(Vec2::ZERO, "abcdefgh", Color::WHITE),
        2 => frame.push_label(Vec2::ZERO, "Жa", Color::WHITE),
        _ => {}
    })
    .start();
    let fresh = picture(alone(|frame, _| frame.push_label(Vec2::ZERO, "Жa", Color::WHITE)));
    assert!(fresh.extent().is_some() && Picture::of(game.steps(2)).0.rgba() == fresh.0.rgba());
    assert_eq!(Picture::of(game.steps(1)).extent(), None);
    assert_eq!(game.last_frame().draw_calls, 0);
}

#[test]
fn what_has_no_place_on_the_screen_is_left_out() {
    let mut game = alone(|frame, _| {
        for place in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 64.0, -1e30] {
            frame.push_panel(Vec2::new(place, 0.0), Vec2::splat(8.0), Color::WHITE);
            frame.push_label(Vec2::new(place, 0.0), "text", Color::WHITE);
            frame.push_label(Vec2::new(0.0, place), "text", Color::WHITE);
        }
        frame.push_panel(Vec2::splat(30.0), Vec2::splat(-8.0), Color::WHITE);
        frame.push_label(Vec2::ZERO, "", Color::WHITE);
    })
    .start();
    assert_eq!(game.steps(1).last_frame().draw_calls, 0);
    let endless = picture(alone(|frame, _| frame.push_panel(Vec2::ZERO, Vec2::INFINITY, Color::WHITE)));
    assert_eq!(endless.count(WHITE), 64 * 64);
}
