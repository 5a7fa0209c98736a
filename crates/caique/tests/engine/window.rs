//! What the loop asks of a window.

use std::cell::Cell;
use std::rc::Rc;

use caique::core::{Surface, Window, WindowRequest, WindowSystem};
use caique::glam::UVec2;
use caique::prelude::*;
use caique::window::Headless;

use crate::game::Setup;
use crate::probe::{Log, on_update};

/// A headless window that writes down its calls, and has whatever size the test says.
struct Watched<T> {
    inner: T,
    log: Log,
    size: Rc<Cell<UVec2>>,
}

impl WindowSystem for Watched<Headless> {
    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
        Ok(Box::new(Watched {
            inner: self.inner.open(request)?,
            log: self.log.clone(),
            size: self.size.clone(),
        }))
    }
}

impl Window for Watched<Box<dyn Window>> {
    fn poll(&mut self, _: &mut Vec<Event>) {
        self.log.push("poll");
    }

    fn surface(&self) -> Surface {
        let mut surface = self.inner.surface();
        surface.size = self.size.get();
        surface
    }

    fn present(&mut self) {
        self.log.push("present");
    }

    fn set_title(&mut self, title: &str) {
        self.log.push(title);
    }

    fn set_cursor(&mut self, cursor: Cursor) {
        self.log.push(format!("{cursor:?}"));
    }
}

fn watched(log: &Log, size: &Rc<Cell<UVec2>>) -> Setup {
    let windows = Watched { inner: Headless::new(), log: log.clone(), size: size.clone() };
    Setup::new(r#"{ "scripts": ["Update"] }"#).drawn().wire(|engine| engine.headless_windows(windows))
}

#[test]
fn a_window_of_no_size_is_not_drawn_but_is_polled_and_updated() {
    let (log, size) = (Log::default(), Rc::default());
    let seen = log.clone();
    let mut game = on_update(watched(&log, &size), "Update", move |_, _| seen.record("update")).start();
    for (width, height, is_drawn) in [(0, 0, false), (8, 4, true), (8, 0, false), (3, 5, true)] {
        size.set(UVec2::new(width, height));
        game.step();
        assert_eq!(log.take(), ["poll", "update", "present"][..2 + usize::from(is_drawn)]);
        let picture = game.screenshot().ok().map(|picture| (picture.width(), picture.height()));
        assert_eq!(picture, is_drawn.then_some((width, height)));
    }
}

#[test]
fn the_window_hears_only_of_the_last_title_of_a_frame_and_of_a_cursor_that_changed() {
    let log = Log::default();
    let mut game = on_update(watched(&log, &Rc::new(Cell::new(UVec2::ONE))), "Update", |cx, _| {
        if cx.time().frame == 1 {
            cx.set_title("first");
            cx.set_title("second");
        }
        cx.set_cursor(Cursor::Hidden);
        Ok(())
    })
    .start();
    game.steps(2);
    assert_eq!(log.take(), ["poll", "second", "Hidden", "present", "poll", "present"]);
}

#[test]
fn the_window_is_asked_for_all_that_its_file_says() {
    struct Asked(Rc<Cell<Option<WindowRequest>>>);
    impl WindowSystem for Asked {
        fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
            self.0.set(Some(request.clone()));
            Headless::new().open(request)
        }
    }
    let asked = Rc::new(Cell::new(None));
    let engine = crate::frozen::engine().headless_windows(Asked(asked.clone()));
    caique::testing::Playtest::start_with(engine, crate::frozen::options("game").with_renderer("none"))
        .unwrap();
    let WindowRequest { settings, icon, .. } = asked.take().unwrap();
    assert_eq!((&*settings.title, settings.cursor, settings.samples), ("Frozen", Cursor::Hidden, Some(1)));
    assert_eq!((settings.vsync, settings.resizable, settings.fullscreen), (false, false, true));
    assert_eq!(icon.unwrap().pixel(0, 0), Some([255, 128, 0, 255]));
}
