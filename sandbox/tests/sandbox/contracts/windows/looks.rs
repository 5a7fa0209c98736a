//! A window on the screen: its picture, its size and its frame.

use std::sync::Arc;

use caique_core::Event::*;
use caique_core::glam::{UVec2, Vec2};
use caique_core::{Cursor, Image};

use super::System;
use super::pointer::{moved, travel};
use super::rig::{Gl, Opened, Rig, SIZE, request};
use crate::process::wait_for;

const ORANGE: [u8; 3] = [251, 129, 3];
const TEAL: [u8; 3] = [1, 127, 133];

#[track_caller]
fn expect_pixels(rig: &Rig, color: [u8; 3], size: UVec2) {
    let count = || rig.desktop.screen().pixels().filter(|pixel| pixel.0 == color).count();
    wait_for(&format!("{size} of {color:?}"), || (count() == size.element_product() as usize).then_some(()));
}

/// Twice, since a driver may learn of a new size only as it presents.
fn paint(opened: &mut Opened, color: [u8; 3]) {
    for _ in 0..2 {
        Gl::of(&*opened.window).fill(color);
        opened.window.present();
    }
}

pub(super) fn each_window_shows_what_was_drawn_in_it_until_its_surface_is_dropped(system: System) {
    let mut rig = Rig::new(system);
    let mut first = rig.open(&request("First").with_opengl(true), 900);
    let mut second = rig.open(&request("Second").with_opengl(true), 0);
    Gl::of(&*first.window).fill(ORANGE);
    Gl::of(&*second.window).fill(TEAL);
    // The first is presented while the other's context is the current one.
    first.window.present();
    second.window.present();
    expect_pixels(&rig, ORANGE, SIZE);
    expect_pixels(&rig, TEAL, SIZE);

    let surface = second.window.surface();
    drop(second);
    rig.act(&mut first, "mousemove 10 10 click 1");
    expect_pixels(&rig, TEAL, SIZE);
    drop(surface);
    rig.act(&mut first, "mousemove 20 20");
    expect_pixels(&rig, TEAL, UVec2::ZERO);
    paint(&mut first, TEAL);
    expect_pixels(&rig, TEAL, SIZE);
}

pub(super) fn the_framebuffer_has_full_colour_and_depth_and_one_sample(system: System) {
    const BACK_LEFT: u32 = 0x0402;
    const DEPTH: u32 = 0x1801;
    const COLOR_SIZES: [u32; 3] = [0x8212, 0x8213, 0x8214];
    const DEPTH_SIZE: u32 = 0x8216;
    const SAMPLE_BUFFERS: u32 = 0x80A8;

    let mut request = request("First").with_opengl(true);
    request.settings.samples = Some(4);
    let gl = Gl::of(&*system().open(&request).unwrap());
    assert_eq!(COLOR_SIZES.map(|name| gl.attachment(BACK_LEFT, name)), [8; 3]);
    assert_eq!((gl.attachment(DEPTH, DEPTH_SIZE), gl.integer(SAMPLE_BUFFERS)), (24, 0));
}

pub(super) fn the_title_the_icon_and_a_fixed_size_reach_the_desktop(system: System) {
    const HAS_GREATEST_SIZE: u32 = 32;

    let (mut rig, plain) = Rig::with_window(system);
    assert!(rig.x11.property(plain.id, "_NET_WM_ICON").is_empty());
    assert_eq!(rig.x11.property(plain.id, "WM_NORMAL_HINTS")[0] & HAS_GREATEST_SIZE, 0);

    let mut request = request("Second");
    request.settings.resizable = false;
    request.icon = Some(Arc::new(Image::from_rgba(2, 1, vec![1, 2, 3, 255, 4, 5, 6, 128]).unwrap()));
    let mut fixed = rig.open(&request, 400);
    assert_eq!(rig.x11.property(fixed.id, "_NET_WM_ICON"), [2, 1, 0xff_010203, 0x80_040506]);
    // The least size and the greatest.
    assert_eq!(rig.x11.property(fixed.id, "WM_NORMAL_HINTS")[5..9], [320, 240, 320, 240]);
    fixed.window.set_title("Caïque\0鸚");
    rig.hear(&mut fixed);
    assert_eq!(rig.desktop.xdotool(&format!("getwindowname {}", fixed.id)), "Caïque 鸚");
}

pub(super) fn a_fullscreen_window_covers_the_screen(system: System) {
    let (mut rig, mut request) = (Rig::new(system), request("First").with_opengl(true));
    request.settings.fullscreen = true;
    let mut opened = Opened { window: rig.system.open(&request).unwrap(), id: 0 };
    rig.hear(&mut opened);
    assert_eq!(opened.window.surface().size, UVec2::new(1280, 720));
    paint(&mut opened, ORANGE);
    expect_pixels(&rig, ORANGE, UVec2::new(1280, 720));
}

pub(super) fn the_surface_follows_the_size_and_is_empty_while_minimised(system: System) {
    let mut rig = Rig::new(system);
    let mut opened = rig.open(&request("First").with_opengl(true), 0);
    let id = opened.id;
    for size in [UVec2::new(501, 333), UVec2::new(50, 400)] {
        let events = rig.act(&mut opened, &format!("windowsize {id} {} {}", size.x, size.y));
        assert_eq!((events, opened.window.surface().size), (vec![Resized(size.as_vec2())], size));
        paint(&mut opened, ORANGE);
        expect_pixels(&rig, ORANGE, size);
    }
    for (is_minimised, size) in [(true, UVec2::ZERO), (false, UVec2::new(50, 400))] {
        rig.x11.set_minimised(id, is_minimised);
        let events = rig.hear(&mut opened);
        assert!(!events.iter().any(|event| matches!(event, Resized(_))), "{events:?}");
        assert_eq!(opened.window.surface().size, size);
    }
}

pub(super) fn on_a_dense_display_only_the_surface_is_in_real_pixels(system: System) {
    let mut rig = Rig::new(system);
    rig.x11.set_dpi(rig.root, 144);
    let mut opened = rig.open(&request("First").with_opengl(true), 0);
    let (surface, id) = (opened.window.surface(), opened.id);
    assert_eq!((surface.size, surface.scale), (UVec2::new(480, 360), 1.5));
    paint(&mut opened, ORANGE);
    expect_pixels(&rig, ORANGE, surface.size);

    assert_eq!(rig.act(&mut opened, &format!("windowsize {id} 600 300")), [Resized(Vec2::new(400.0, 200.0))]);
    rig.act(&mut opened, "mousemove 150 150");
    assert_eq!(rig.act(&mut opened, "mousemove 300 120"), [moved([200, 80], [100, -20])]);
    opened.window.set_cursor(Cursor::Captured);
    rig.hear(&mut opened);
    assert_eq!(travel(&rig.act(&mut opened, "mousemove_relative 30 -15")), [20.0, -10.0]);
}

pub(super) fn a_request_to_close_is_one_event_and_closes_nothing(system: System) {
    let (rig, mut opened) = Rig::with_window(system);
    for _ in 0..2 {
        rig.x11.ask_to_close(opened.id);
        assert_eq!(rig.hear(&mut opened), [CloseRequested]);
    }
    assert_eq!(rig.desktop.xdotool("search --onlyvisible --name ^First$"), opened.id.to_string());
}
