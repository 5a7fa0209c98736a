//! What holds for any window, shown or not.

use caique_core::glam::UVec2;
use caique_core::{Cursor, Event};

use super::System;
use super::rig::{Gl, request};
use crate::process::wait_for;

pub(super) fn the_surface_is_what_was_asked_for(system: System) {
    let mut system = system();
    for (size, samples, opengl) in
        [([320, 240], None, false), ([1, 1], Some(1), true), ([33, 700], Some(4), true)]
    {
        // A C string would end at the zero.
        let mut request = request("Zero\0here").with_opengl(opengl);
        (request.settings.size, request.settings.samples) = (size.into(), samples);
        request.settings.vsync = samples.is_none();
        let mut window = system.open(&request).unwrap();
        window.set_title("\0");
        [Cursor::Captured, Cursor::Hidden, Cursor::Normal]
            .into_iter()
            .for_each(|mode| window.set_cursor(mode));
        window.present();
        let surface = window.surface();
        assert_eq!((surface.size, surface.scale), (UVec2::from(size), 1.0));
        assert_eq!((surface.samples, surface.opengl.is_some()), (samples, opengl));
        assert_eq!(surface.offscreen, std::env::var_os("DISPLAY").is_none());
        system.connect().unwrap();
    }
}

pub(super) fn the_context_is_opengl_3_3_core(system: System) {
    const MAJOR_VERSION: u32 = 0x821B;
    const MINOR_VERSION: u32 = 0x821C;
    const PROFILE_MASK: u32 = 0x9126;
    const CORE: i32 = 1;

    let window = system().open(&request("First").with_opengl(true)).unwrap();
    let gl = Gl::of(&*window);
    assert_eq!([MAJOR_VERSION, MINOR_VERSION, PROFILE_MASK].map(|name| gl.integer(name)), [3, 3, CORE]);
    // No name may do harm.
    ["", "glClear\0Color"].into_iter().for_each(|name| _ = gl.0.proc_address(name));
}

pub(super) fn each_window_has_a_context_of_its_own(system: System) {
    let mut system = system();
    let [first, second] =
        ["First", "Second"].map(|title| system.open(&request(title).with_opengl(true)).unwrap());
    let program = Gl::of(&*first).make_program();
    assert!(!Gl::of(&*second).has_program(program));
    drop(second);
    assert!(Gl::of(&*first).has_program(program));
    let third = system.open(&request("Third").with_opengl(true)).unwrap();
    assert!(!Gl::of(&*third).has_program(program) && Gl::of(&*first).has_program(program));
}

pub(super) fn a_context_outlives_its_window_and_the_system(system: System) {
    let window = system().open(&request("First").with_opengl(true)).unwrap();
    let gl = Gl::of(&*window);
    let program = gl.make_program();
    drop(window);
    assert!(gl.has_program(program));
}

pub(super) fn polling_appends_and_a_window_that_is_left_alone_is_quiet(system: System) {
    let (mut window, older) = (system().open(&request("First")).unwrap(), Event::Text('a'));
    let mut quiet_polls = 0;
    wait_for("quiet", || {
        let mut events = vec![older.clone()];
        window.poll(&mut events);
        assert_eq!(events[0], older);
        assert!(events[1..].iter().all(|event| event.pressed().is_none() && *event != Event::CloseRequested));
        quiet_polls = if events.len() == 1 { quiet_polls + 1 } else { 0 };
        (quiet_polls == 5).then_some(())
    });
}
