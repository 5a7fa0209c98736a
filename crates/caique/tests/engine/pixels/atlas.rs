//! How glyphs are kept on the GPU.

use caique::prelude::{Anchor, TextStyle};

use super::studio::*;
use super::text::{greys, ink, points, sized};
use super::*;

const PAGE: i32 = 1024;
const TEXTURE_2D: u32 = 0x0DE1;

#[allow(unsafe_code, reason = "only the driver knows what it holds")]
impl Studio {
    /// Binds each page of glyphs in turn and calls `each`. Returns their number.
    fn pages(&self, each: impl Fn()) -> usize {
        const DEBUG_OUTPUT: u32 = 0x92E0;
        const TEXTURE_WIDTH: u32 = 0x1000;
        // SAFETY: these are the types of the two functions.
        let (bind, ask): (extern "system" fn(u32, u32), extern "system" fn(u32, i32, u32, &mut i32)) =
            unsafe { (self.function("glBindTexture"), self.function("glGetTexLevelParameteriv")) };
        // SAFETY: this is the type of `glGetError`.
        let take_error: extern "system" fn() -> u32 = unsafe { self.function("glGetError") };
        let is_page = |&name: &u32| {
            let mut width = 0;
            bind(TEXTURE_2D, name);
            ask(TEXTURE_2D, 0, TEXTURE_WIDTH, &mut width);
            take_error() == 0 && width == PAGE
        };
        // SAFETY: this is the type of both functions.
        let [disable, enable]: [extern "system" fn(u32); 2] =
            unsafe { ["glDisable", "glEnable"].map(|name| self.function(name)) };
        // A texture of another kind refuses to be bound, which the renderer must not hear of.
        disable(DEBUG_OUTPUT);
        let count = self.live("Texture").into_iter().filter(is_page).inspect(|_| each()).count();
        enable(DEBUG_OUTPUT);
        count
    }

    /// Blanks the pages behind the renderer's back, so that only glyphs that it uploads afterwards show.
    fn wipe_pages(&self) -> usize {
        const RED: u32 = 0x1903;
        const UNSIGNED_BYTE: u32 = 0x1401;
        // SAFETY: this is the type of `glTexSubImage2D`.
        let write: extern "system" fn(u32, i32, i32, i32, i32, i32, u32, u32, *const u8) =
            unsafe { self.function("glTexSubImage2D") };
        let blank = vec![0; (PAGE * PAGE) as usize];
        self.pages(|| write(TEXTURE_2D, 0, 0, 0, PAGE, PAGE, RED, UNSIGNED_BYTE, blank.as_ptr()))
    }
}

/// Writes an `L` so that the inner corner of its foot is at the middle of the screen.
fn corner_of_l(frame: &mut Frame, size: f32, style: TextStyle) {
    let corners = points("L").into_iter().step_by(4).filter(|point| point.y > 0.0 && point.y < 0.3);
    let inner = corners.reduce(Vec2::min).unwrap();
    frame.screen(Anchor::Center).text("L", -inner * size, &style.with_size(size));
}

#[test]
fn a_glyph_is_sharp_far_beyond_the_size_of_the_screen_and_costs_only_what_is_seen() {
    let mut studio = Studio::new();
    for size in [700.0, 5000.0, 60_000.0] {
        let shown = studio.shoot(|frame| corner_of_l(frame, size, sized(0.0)));
        assert_eq!(
            [shown.at(29, 2), shown.at(61, 35), shown.at(2, 61), shown.at(35, 29)],
            [WHITE, WHITE, WHITE, BLACK]
        );
        assert!(greys(&shown) <= 66 && (ink(&shown) - 3072.0).abs() < 40.0, "{size}: {}", ink(&shown));
    }
    let rimmed = sized(0.0).with_outline(10.0).with_outline_color(Color::rgb(1.0, 0.0, 0.0));
    let shown = studio.shoot(|frame| corner_of_l(frame, 60_000.0, rimmed));
    assert_eq!([shown.at(29, 2), shown.at(39, 2), shown.at(45, 2)], [WHITE, RED, BLACK]);
    assert!(studio.pages(|| {}) <= 2);
    assert_eq!(studio.shoot(|frame| corner_of_l(frame, 1e6, sized(0.0))).at(2, 61), WHITE);
}

#[test]
fn a_glyph_of_many_tiles_has_no_seams() {
    let mut studio = Studio::new();
    studio.surface.size = UVec2::splat(600);
    for angle in [0.0, 0.2] {
        let shown = studio.shoot(|frame| {
            let mut pen = frame.screen(Anchor::Center).with_placement(Affine3A::from_rotation_z(angle));
            let style = sized(2000.0).with_font(caique::prelude::FontKey::Mono);
            pen.text("█", Vec2::new(-600.0, -720.0), &style);
        });
        assert_eq!(shown.count(WHITE), 600 * 600, "{angle}");
    }
}

/// Dozens of large glyphs, each in a size of its own, under a black sheet; and over that, a word.
fn crowd(frame: &mut Frame, first_size: f32) {
    let mut pen = frame.screen(Anchor::BottomLeft);
    for step in 0..90 {
        pen.text("M", Vec2::new(-30.0, 0.0), &sized(first_size + step as f32));
    }
    pen.rect(caique::core::Rect::new(Vec2::ZERO, Vec2::new(64.0, 32.0)), Color::BLACK);
    pen.text("Score", Vec2::splat(8.0), &sized(16.0));
}

#[test]
fn a_frame_that_needs_many_pages_is_whole_and_then_uploads_nothing() {
    let mut studio = Studio::new();
    let word =
        studio.shoot(|frame| frame.screen(Anchor::BottomLeft).text("Score", Vec2::splat(8.0), &sized(16.0)));
    let lower = |picture: &Picture| picture.0.rgba()[32 * 64 * 4..].to_vec();
    for first_size in [200.0, 200.25, 200.5, 200.75, 200.75] {
        let fresh = Studio::new().shoot(|frame| crowd(frame, first_size));
        let shown = studio.shoot(|frame| crowd(frame, first_size));
        assert!(shown.0 == fresh.0 && lower(&shown) == lower(&word), "{first_size}");
    }
    assert!(ink(&word) > 50.0 && studio.wipe_pages() >= 4);
    for _ in 0..3 {
        assert_eq!(studio.shoot(|frame| crowd(frame, 200.75)).extent(), None);
    }
    studio.shoot(|_| {});
    assert_eq!(studio.pages(|| {}), 0, "pages that are out of use are freed");
}

#[test]
fn an_endless_zoom_keeps_to_a_few_pages_and_never_disturbs_other_text() {
    let mut studio = Studio::new();
    let (mut most, mut word) = (0, None);
    for step in 0..150 {
        let shown = studio.shoot(|frame| {
            corner_of_l(frame, 6.0 * 1.07_f32.powi(step), sized(0.0).with_color(Color::rgb(1.0, 0.0, 0.0)));
            frame.screen(Anchor::BottomLeft).text("Score", Vec2::splat(8.0), &sized(16.0));
        });
        assert!(shown.places().any(|at| at.y < 40 && shown.at(at.x, at.y) != BLACK), "step {step}");
        assert_eq!(*word.get_or_insert(ink(&shown)), ink(&shown), "step {step}");
        most = most.max(studio.pages(|| {}));
    }
    assert!((2..=4).contains(&most), "{most}");
}
