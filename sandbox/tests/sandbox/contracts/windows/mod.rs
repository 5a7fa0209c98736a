//! What every window module promises, asked of GLFW, of SDL2 and, as far as it applies, of headless windows.
//!
//! A library of windows is one state for a whole process. So each test starts this binary again, with only itself
//! selected, on a desktop of its own.

mod examples;
mod failures;
mod gamepads;
mod keys;
mod looks;
mod pointer;
mod replays;
mod rig;
mod surfaces;

#[path = "../../../../../crates/window/examples/raw_input.rs"]
mod raw_input;
#[path = "../../../../../crates/window-sdl/examples/sdl_colors.rs"]
mod sdl_colors;

use caique_core::WindowSystem;

use crate::desktop::Desktop;
use crate::process::{Folder, is_child};

/// Makes the window system under test.
type System = fn() -> Box<dyn WindowSystem>;

/// Where a test runs: on a desktop with these options, or with no display.
type Place = Option<&'static [&'static str]>;

const DESKTOP: Place = Some(&[]);
const NO_GLX: Place = Some(&["-extension", "GLX"]);
const NO_DISPLAY: Place = None;

fn run(place: Place, test: impl FnOnce()) {
    if is_child() {
        return test();
    }
    let (desktop, folder) = (place.map(Desktop::new), Folder::empty());
    let mut command = folder.this_test();
    desktop.iter().for_each(|desktop| desktop.lend(&mut command));
    folder.run_command(&mut command).expect_passed();
}

macro_rules! tests {
    ($place:expr; $($module:ident::$test:ident,)*) => {$(
        #[test]
        fn $test() {
            run($place, || $module::$test(SYSTEM));
        }
    )*};
}

macro_rules! any_window {
    ($place:expr) => {
        tests! {
            $place;
            surfaces::the_surface_is_what_was_asked_for,
            surfaces::the_context_is_opengl_3_3_core,
            surfaces::each_window_has_a_context_of_its_own,
            surfaces::a_context_outlives_its_window_and_the_system,
            surfaces::polling_appends_and_a_window_that_is_left_alone_is_quiet,
            failures::an_impossible_size_is_refused_and_the_next_window_opens,
        }
    };
}

macro_rules! real_window {
    () => {
        any_window!(DESKTOP);
        tests! {
            DESKTOP;
            looks::each_window_shows_what_was_drawn_in_it_until_its_surface_is_dropped,
            looks::the_framebuffer_has_full_colour_and_depth_and_one_sample,
            looks::the_title_the_icon_and_a_fixed_size_reach_the_desktop,
            looks::a_fullscreen_window_covers_the_screen,
            looks::the_surface_follows_the_size_and_is_empty_while_minimised,
            looks::on_a_dense_display_only_the_surface_is_in_real_pixels,
            looks::a_request_to_close_is_one_event_and_closes_nothing,
            keys::every_key_up_to_f20_is_pressed_and_released_within_one_poll,
            keys::keys_are_places_and_text_follows_the_layout,
            keys::a_held_key_repeats,
            keys::losing_focus_is_followed_by_the_release_of_what_was_held,
            keys::a_key_that_comes_without_the_focus_is_not_heard_and_works_afterwards,
            keys::each_window_hears_only_its_own_input,
            pointer::moves_have_a_place_and_a_length_and_entering_has_none,
            pointer::every_button_clicks_and_the_wheel_turns_both_ways,
            pointer::a_drag_goes_on_outside_the_window,
            pointer::a_hidden_pointer_may_leave,
            pointer::a_captured_pointer_moves_without_end_and_is_put_back,
            pointer::losing_focus_frees_a_captured_pointer_and_coming_back_is_no_move,
            pointer::a_capture_belongs_to_its_window_and_ends_with_it,
            failures::a_second_system_is_refused_until_the_first_has_gone,
            failures::signals_are_left_to_the_program,
        }
        tests!(NO_GLX; failures::a_display_without_opengl_is_explained_and_still_has_plain_windows,);
        tests!(NO_DISPLAY; failures::with_no_display_it_does_not_connect_and_an_app_runs_off_screen,);
    };
}

#[test]
fn two_libraries_on_one_thread_keep_their_contexts_apart() {
    run(DESKTOP, || {
        let request = rig::request("Mixed").with_opengl(true);
        let first = caique_window::Glfw::new().open(&request).unwrap();
        let second = caique_window_sdl::Sdl::new().open(&request).unwrap();
        let (glfw, sdl) = (rig::Gl::of(&*first), rig::Gl::of(&*second));
        // Each library still takes its own context to be the current one.
        let program = glfw.make_program();
        assert!(!sdl.has_program(program) && glfw.has_program(program));
        drop((second, sdl));
        assert!(glfw.has_program(program));
    });
}

#[test]
fn a_headless_context_beside_a_real_one_is_refused_with_the_reason() {
    run(DESKTOP, || {
        let request = rig::request("Mixed").with_opengl(true);
        let real = caique_window::Glfw::new().open(&request).unwrap();
        let headless = caique_window::Headless::new().open(&request).unwrap();
        let program = rig::Gl::of(&*real).make_program();
        let refusal = rig::Gl::of(&*headless).0.make_current().unwrap_err().to_string();
        assert!(refusal.contains("on different threads"), "{refusal}");
        assert!(rig::Gl::of(&*real).has_program(program));
    });
}

mod glfw {
    use super::*;

    const SYSTEM: System = || Box::new(caique_window::Glfw::new());
    real_window!();
    // Under X11, SDL 2.26 has no names for them.
    tests!(DESKTOP; keys::the_last_four_function_keys_work_too,);
}

mod sdl {
    use super::*;

    const SYSTEM: System = || Box::new(caique_window_sdl::Sdl::new());
    real_window!();
    // Only SDL can make up a device.
    tests! {
        DESKTOP;
        gamepads::a_gamepad_has_the_standard_layout,
        gamepads::gamepads_come_and_go_for_every_window_and_play_in_the_focused_one,
    }
}

mod headless {
    use super::*;

    const SYSTEM: System = || Box::new(caique_window::Headless::new());
    any_window!(NO_DISPLAY);
}
