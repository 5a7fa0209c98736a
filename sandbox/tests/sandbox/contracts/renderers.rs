//! `RendererFactory` and `Renderer`.

use caique::asset_manager::AssetStore;
use caique::core::{
    Assets, Conventions, Flip, Image, ImageStyle, Projection, Random, RenderContext, Renderer,
    RendererFactory, Reporter, RunOptions, Window, WindowRequest, WindowSettings, WindowSystem,
};
use caique::glam::UVec2;
use caique::graphics::OpenGl;
use caique::prelude::*;
use caique::testing::Playtest;
use caique::window::Headless;

use super::hecs_scene::FOUNTAIN;
use super::svg_renderer::Svg;
use crate::process::Folder;

suite!([
    the_first_frame_has_its_background_and_the_others_lie_over_it,
    near_objects_hide_far_ones_however_they_were_pushed,
    a_stale_key_is_skipped_and_a_new_version_shows,
    flat_things_go_by_layer_then_depth_then_height,
    a_sprite_is_upright_unless_it_is_flipped,
    a_fixed_resolution_gets_black_bars,
    no_frames_and_numbers_that_are_not_finite_do_no_harm,
] for opengl: Easel::opengl(), svg: Easel::svg());

suite!([a_game_plays_the_same_and_a_screenshot_is_a_picture_or_a_clear_error]
    for opengl_in_a_game: ("opengl", None), svg_in_a_game: ("svg", Some("cannot read pixels back")),
        none_in_a_game: ("none", Some("no picture without a renderer")));

const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

/// A renderer on a surface of 64 by 64, with no app.
struct Easel {
    renderer: Box<dyn Renderer>,
    window: Box<dyn Window>,
    assets: Assets,
    /// Where the picture goes, if it does not come back as pixels.
    folder: Option<Folder>,
}

impl Easel {
    fn opengl() -> Self {
        Self::new(OpenGl::new(), None)
    }

    fn svg() -> Self {
        let folder = Folder::empty();
        Self::new(Svg(folder.path("frame.svg")), Some(folder))
    }

    fn new(mut factory: impl RendererFactory, folder: Option<Folder>) -> Self {
        let settings = WindowSettings::default().with_size(UVec2::splat(64)).with_samples(1);
        let request = WindowRequest::default().with_settings(settings).with_opengl(factory.needs_opengl());
        let window = Headless::new().open(&request).unwrap();
        assert_eq!(window.surface().opengl.is_some(), folder.is_none());
        let assets =
            AssetStore::memory([("empty", "")]).open_root("", Reporter::collecting()).unwrap().waiting(true);
        let renderer = factory.create(&RenderContext::new(&window.surface(), &assets)).unwrap();
        Self { renderer, window, assets, folder }
    }

    fn shoot(&mut self, frames: &[&Frame]) -> Image {
        self.renderer.request_pixels();
        self.renderer.render(frames, &RenderContext::new(&self.window.surface(), &self.assets)).unwrap();
        let Some(folder) = &self.folder else {
            let picture = self.renderer.poll_pixels().unwrap().unwrap();
            assert!(self.renderer.poll_pixels().unwrap().is_none());
            return picture;
        };
        super::svg::picture(&folder.path("frame.svg"))
    }

    /// The colours at these pixels, each as a letter.
    fn look(&mut self, frames: &[&Frame], places: &[(u32, u32)]) -> String {
        let picture = self.shoot(frames);
        let letter = |&(x, y): &(u32, u32)| match picture.pixel(x, y).unwrap() {
            [255, 0, 0, _] => 'R',
            [0, 255, 0, _] => 'G',
            [0, 0, 255, _] => 'B',
            [255, 255, 255, _] => 'W',
            [0, 0, 0, _] => 'K',
            other => panic!("({x}, {y}) is {other:?}"),
        };
        places.iter().map(letter).collect()
    }

    fn unlit(&self, color: Color) -> Handle<Material> {
        self.assets.add(Material::default().with_unlit(true).with_color(color))
    }
}

/// White, and seen from +Z.
fn frame_of(camera: Camera) -> Frame {
    let mut frame = Frame::default();
    frame.begin(Conventions::default(), 0.0);
    frame.set_background(Color::WHITE);
    frame.push_camera(&camera, Affine3A::from_translation(Vec3::Z * 2.0));
    frame
}

fn flat_camera() -> Camera {
    Camera::default().with_projection(Projection::Orthographic)
}

fn square(x: f32, y: f32) -> Rect {
    Rect::centered(Vec2::new(x, y), Vec2::splat(16.0))
}

fn at(x: f32, y: f32, z: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::new(x, y, z))
}

fn the_first_frame_has_its_background_and_the_others_lie_over_it(mut easel: Easel) {
    let (mut under, mut over) = (frame_of(flat_camera()), frame_of(flat_camera()));
    under.screen(Anchor::TopLeft).with_layer(9).rect(square(8.0, -8.0), RED);
    over.set_background(GREEN);
    over.world().rect(square(-16.0, 24.0), BLUE);
    let places = [(4, 4), (12, 4), (60, 60)];
    assert_eq!(easel.look(&[&under, &over], &places), "RBW");
    assert_eq!(easel.look(&[&over], &places), "GBG");
}

fn near_objects_hide_far_ones_however_they_were_pushed(mut easel: Easel) {
    let (quad, material) = (easel.assets.handle::<Mesh>("builtin:quad"), easel.unlit(Color::WHITE));
    let mut objects = [(at(0.0, 0.0, 0.0), RED), (at(0.6, 0.6, -1.0), GREEN), (at(0.0, 0.0, 3.0), BLUE)];
    for _ in 0..2 {
        let mut frame = frame_of(Camera::default());
        for (place, tint) in &objects {
            frame.push_instance(quad.key(), Some(material.key()), Instance::new(place, *tint));
        }
        assert_eq!(easel.look(&[&frame], &[(30, 35), (41, 24), (50, 15), (10, 54)]), "RRGW");
        objects.reverse();
    }
}

fn a_stale_key_is_skipped_and_a_new_version_shows(mut easel: Easel) {
    let (quad, material) = (easel.assets.handle::<Mesh>("builtin:quad"), easel.unlit(RED));
    let mut frame = frame_of(Camera::default());
    frame.push_instance(quad.key(), Some(material.key()), Instance::new(&Affine3A::IDENTITY, Color::WHITE));
    assert_eq!(easel.look(&[&frame], &[(30, 35)]), "R");
    easel.assets.edit(&material, |material| material.color = GREEN).unwrap();
    assert_eq!(easel.look(&[&frame], &[(30, 35)]), "G");
    drop(material);
    easel.assets.manager().maintain();
    assert_eq!(easel.look(&[&frame], &[(30, 35)]), "W");
}

fn flat_things_go_by_layer_then_depth_then_height(mut easel: Easel) {
    // Each is a layer, a place and whether it is sorted by Y. The first is pushed first, and is in front.
    let pairs = [
        [(1, at(0.0, 0.0, -1.0), false), (0, at(0.0, 0.0, 1.0), false)],
        [(0, at(0.0, 2.0, 1.0), false), (0, at(0.0, 0.0, 0.0), true)],
        [(0, at(0.0, 2.0, 0.0), true), (0, at(0.0, 0.0, 0.0), false)],
        [(0, at(0.0, -2.0, 0.0), true), (0, at(0.0, 2.0, 0.0), true)],
    ];
    for (pair, is_on_screen) in pairs.into_iter().flat_map(|pair| [(pair, false), (pair, true)]) {
        let mut frame = frame_of(flat_camera());
        for ((layer, place, y_sort), color) in pair.into_iter().zip([RED, BLUE]) {
            let pen = if is_on_screen { frame.screen(Anchor::Center) } else { frame.world() };
            pen.with_layer(layer).with_placement(place).with_y_sort(y_sort).rect(square(0.0, 0.0), color);
        }
        assert_eq!(easel.look(&[&frame], &[(32, 32)]), "R", "{pair:?}");
    }
    let mut frame = frame_of(flat_camera());
    frame.screen(Anchor::Center).with_layer(-5).rect(square(0.0, 0.0), GREEN);
    frame.world().with_layer(5).rect(square(0.0, 0.0), RED);
    assert_eq!(easel.look(&[&frame], &[(32, 32)]), "G");
}

fn a_sprite_is_upright_unless_it_is_flipped(mut easel: Easel) {
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]];
    let image = Image::from_fn(16, 16, |x, y| quarters[(y / 8 * 2 + x / 8) as usize]).unwrap();
    let texture = easel.assets.add_texture(image);
    for (flip, seen) in [(Flip::NONE, "RGBW"), (Flip { x: true, ..Flip::NONE }, "GRWB")] {
        let mut frame = frame_of(flat_camera());
        frame.world().image(texture.key(), square(0.0, 0.0), &ImageStyle::default().with_flip(flip));
        assert_eq!(easel.look(&[&frame], &[(27, 27), (36, 27), (27, 36), (36, 36)]), seen);
    }
}

fn a_fixed_resolution_gets_black_bars(mut easel: Easel) {
    let mut frame = frame_of(flat_camera().with_resolution(UVec2::new(32, 16)));
    frame.screen(Anchor::TopLeft).rect(square(0.0, 0.0), RED);
    assert_eq!(easel.look(&[&frame], &[(8, 8), (14, 30), (18, 30), (8, 56)]), "KRWK");
}

fn no_frames_and_numbers_that_are_not_finite_do_no_harm(mut easel: Easel) {
    assert_eq!(easel.shoot(&[]).width(), 64);
    let (quad, mut frame) = (easel.assets.handle::<Mesh>("builtin:quad"), frame_of(Camera::default()));
    frame.push_instance(quad.key(), None, Instance::new(&Affine3A::NAN, RED));
    frame.screen(Anchor::Center).rect(square(f32::INFINITY, f32::NAN), RED);
    frame.screen(Anchor::TopLeft).rect(square(0.0, 0.0), BLUE);
    assert_eq!(easel.look(&[&frame], &[(32, 32), (2, 2)]), "WB");
}

/// OpenGL places flat things in its own way, for speed.
#[test]
fn core_and_opengl_agree_on_the_order_and_places_of_flat_things() {
    let (mut random, mut easels) = (Random::new(8), [Easel::opengl(), Easel::svg()]);
    for round in 0..20 {
        let mut frame = frame_of(flat_camera());
        for _ in 0..30 {
            let anchor = [Anchor::TopLeft, Anchor::Center, Anchor::Bottom, Anchor::Right][random.below(4)];
            let pen = if random.chance(0.6) { frame.world() } else { frame.screen(anchor) };
            let [x, y, z] =
                [(33, 16.0), (33, 16.0), (2, 1.0)].map(|(count, less)| random.below(count) as f32 - less);
            pen.with_placement(at(x, y, z))
                .with_layer(random.below(2) as i32)
                .with_y_sort(random.chance(0.5))
                .rect(square(0.0, 0.0), Color::hex(random.bits() as u32 & 0xff_ffff));
        }
        let [drawn, written] = easels.each_mut().map(|easel| easel.shoot(&[&frame]));
        assert!(drawn.rgba() == written.rgba(), "round {round}");
    }
}

fn a_game_plays_the_same_and_a_screenshot_is_a_picture_or_a_clear_error(
    (name, refusal): (&str, Option<&str>),
) {
    let folder = Folder::empty();
    let save = |name: &str| {
        let engine = caique::engine().renderer("svg", Svg(folder.path("frame.svg")));
        let mut game = Playtest::start_with(engine, RunOptions::new(FOUNTAIN).with_renderer(name)).unwrap();
        let picture = game.steps(10).screenshot();
        game.steps(10).save_scene(folder.path("end.scn.json")).unwrap();
        (std::fs::read_to_string(folder.path("end.scn.json")).unwrap(), picture)
    };
    let ((saved, picture), (unseen, _)) = (save(name), save("none"));
    assert!(saved == unseen && saved.contains("drop.luau"), "{saved}");
    match refusal {
        Some(refusal) => super::run::assert_says(&picture.unwrap_err(), &[refusal]),
        None => assert_eq!(picture.unwrap().pixel(799, 0), Some([0x1b, 0x24, 0x33, 255])),
    }
}
