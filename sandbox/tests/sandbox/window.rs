//! The real binary in a real window, played with real keys and a real mouse.

use crate::desktop::Desktop;
use crate::process::{Folder, Running, marker_in, marker_scene, wait_for};

/// Where the marker is at first, with the window at the top left of the screen.
const START: [i32; 4] = [136, 96, 48, 48];

struct Session {
    game: Running,
    folder: Folder,
    desktop: Desktop,
    window: String,
}

impl Session {
    fn marker() -> Self {
        let mut session = Self::new(Folder::with_scene(marker_scene()), ".", "^Under.test$");
        assert_eq!(session.act("mousemove 100 100"), START);
        session
    }

    fn new(folder: Folder, words: &str, title: &str) -> Self {
        Self::on(Desktop::new(&[]), folder, words, title)
    }

    fn on(desktop: Desktop, folder: Folder, words: &str, title: &str) -> Self {
        let game = folder
            .spawn(folder.command(&format!("{words} --stats stats.jsonl")).env("DISPLAY", &desktop.display));
        let mut session = Self { game, folder, desktop, window: String::new() };
        session.settle();
        session.window = session.desktop.xdotool(&format!("search --name {title}"));
        session.send(&format!("windowmove {0} 0 0 windowfocus {0}", session.window));
        session
    }

    /// Waits until the game has had time to take in all that was sent, and to show it.
    #[track_caller]
    fn settle(&mut self) {
        let wanted = self.folder.stats().len() + 4;
        wait_for("frames", || {
            if self.game.0.try_wait().unwrap().is_some() {
                panic!("the game has ended: {:?}", self.folder.finish(&mut self.game));
            }
            (self.folder.stats().len() >= wanted).then_some(())
        });
    }

    #[track_caller]
    fn send(&mut self, words: &str) {
        self.desktop.xdotool(words);
        self.settle();
    }

    /// Sends input, and returns where the marker is then.
    #[track_caller]
    fn act(&mut self, words: &str) -> [i32; 4] {
        self.send(words);
        self.look()
    }

    /// The screen may be read while a frame is being copied to it, so two readings must agree.
    #[track_caller]
    fn look(&self) -> [i32; 4] {
        let read = || marker_in(&self.desktop.screen());
        wait_for("the marker to rest", || read().filter(|&first| read() == Some(first)))
    }

    /// Holds a key until the marker has moved as `has_moved` wants.
    #[track_caller]
    fn hold(&mut self, key: &str, has_moved: fn([i32; 4], [i32; 4]) -> bool) {
        let before = self.look();
        self.desktop.xdotool(&format!("keydown {key}"));
        wait_for(key, || marker_in(&self.desktop.screen()).filter(|&now| has_moved(before, now)));
        self.send(&format!("keyup {key}"));
    }

    /// Whether the pointer can be put outside the window.
    fn is_pointer_free(&mut self) -> bool {
        self.send("mousemove 600 400");
        self.desktop.xdotool("getmouselocation").starts_with("x:600 y:400 ")
    }

    #[track_caller]
    fn expect_escape_to_close(mut self) {
        self.desktop.xdotool("key Escape");
        self.folder.finish(&mut self.game).expect_silent_success();
    }
}

/// Expects the marker's middle at this many pixels from the middle of the window.
#[track_caller]
fn assert_offset([left, top, width, height]: [i32; 4], x: i32, y: i32) {
    let found = [left + width / 2 - 160, top + height / 2 - 120];
    assert!(found[0].abs_diff(x) <= 1 && found[1].abs_diff(y) <= 1, "{found:?} is not [{x}, {y}]");
}

#[test]
fn keys_fly_the_camera_while_they_are_held() {
    let mut session = Session::marker();
    session.hold("w", |before, now| now[2] > before[2] + 1);
    session.hold("s", |before, now| now[2] < before[2] - 1);
    session.hold("d", |before, now| now[0] < before[0] - 1);
    session.hold("a", |before, now| now[0] > before[0] + 1);
    session.hold("e", |before, now| now[1] > before[1] + 1);
    let resting = session.look();
    (0..5).for_each(|_| session.settle());
    assert_eq!(session.look(), resting);
    session.expect_escape_to_close();
}

#[test]
fn a_click_captures_the_mouse_for_looking_and_escape_frees_it_and_then_closes() {
    let mut session = Session::marker();
    assert_eq!(session.act("mousemove 40 60"), START, "a free pointer does not turn the camera");
    assert_eq!(session.act("click 1"), START, "capturing is not movement");
    // 100 pixels turn by 0.2 radians, and 120 · tan 0.2 is 24.
    assert_offset(session.act("mousemove_relative 100 0"), -24, 0);
    assert_offset(session.act("mousemove_relative -- -100 -100"), 0, 24);

    let turned = session.look();
    assert_eq!(session.act("key Escape"), turned);
    assert!(session.is_pointer_free());
    assert_eq!(session.act("mousemove 10 10"), turned);
    session.expect_escape_to_close();
}

#[test]
fn losing_focus_frees_the_pointer_and_the_keys_and_coming_back_causes_no_jump() {
    let mut session = Session::marker();
    session.send("click 1");
    assert!(!session.is_pointer_free());
    session.send("mousemove_relative -- -150 -110");

    let root = session.desktop.root();
    let away = session.act(&format!("keydown w windowfocus {root}"));
    assert!(session.is_pointer_free());
    (0..10).for_each(|_| session.settle());
    assert_eq!(session.act("keyup w mousemove 20 200 mousemove 600 400"), away);
    assert_eq!(session.act(&format!("windowfocus {}", session.window)), away);
    assert!(!session.is_pointer_free());
}

#[test]
fn alt_tab_away_and_back_leaves_the_view_still_and_the_mouse_looking_as_before() {
    let mut session = Session::marker();
    let root = session.desktop.root();
    session.send("click 1");
    // The pointer comes back from outside the window, and from a far corner of it.
    for place in ["900 600", "300 10"] {
        session.send(&format!("keydown alt windowfocus {root} keyup alt"));
        assert!(session.is_pointer_free());
        assert_eq!(session.act(&format!("mousemove {place} windowfocus {}", session.window)), START);
    }
    assert_offset(session.act("mousemove_relative 100 0"), -24, 0);
}

#[test]
fn a_key_that_reaches_the_window_without_the_focus_is_not_held_and_works_afterwards() {
    let mut session = Session::marker();
    let root = session.desktop.root();
    session.send(&format!("windowfocus {root}"));
    // With the focus on the desktop, keys go to the window under the pointer. The release goes elsewhere.
    assert_eq!(session.act("keydown w mousemove 600 400 keyup w"), START);
    assert_eq!(session.act(&format!("windowfocus {}", session.window)), START);
    session.hold("w", |before, now| now[2] > before[2] + 1);
}

#[test]
fn the_picture_follows_the_size_of_the_window() {
    let mut session = Session::marker();
    assert_eq!(session.act(&format!("windowsize {} 600 480", session.window)), [252, 192, 96, 96]);
    assert_eq!(session.act(&format!("windowsize {} 100 120", session.window)), [38, 48, 24, 24]);
    session.expect_escape_to_close();
}

#[test]
fn on_a_dense_display_the_picture_has_real_pixels_and_the_mouse_logical_ones() {
    let desktop = Desktop::new(&[]);
    desktop.set_dpi(192);
    let mut session = Session::on(desktop, Folder::with_scene(marker_scene()), ".", "^Under.test$");
    assert_eq!(session.act("mousemove 100 100"), START.map(|pixels| pixels * 2));
    assert_eq!(session.act(&format!("windowsize {} 400 240", session.window)), [176, 96, 48, 48]);
    session.send(&format!("windowsize {} 640 480", session.window));
    session.send("click 1");
    // 100 real pixels are 50 logical ones, which turn by 0.1 radians. The edges are at 320 + 240 tan(±atan 0.2 - 0.1).
    let [left, _, width, _] = session.act("mousemove_relative 100 0");
    assert_eq!([left, left + width], [246, 343]);
}

#[test]
fn a_multisampled_window_shows_the_same_picture() {
    let folder = Folder::with_scene(marker_scene());
    folder.write("main.wndw.json", r#"{ "title": "Smooth", "size": [320, 240], "samples": 4 }"#);
    assert_eq!(Session::new(folder, ".", "^Smooth$").look(), START);
}

#[test]
fn the_sandbox_itself_opens_flies_and_closes() {
    // With time frozen but for the turn, only the camera can change what is in view.
    let mut session =
        Session::new(Folder::empty(), "--fixed-step 0 --data data --audio-out sound.wav", "^Caique");
    let scene = |session: &Session| session.folder.stats().last().unwrap()["scene"].clone();
    assert_eq!(scene(&session), "Menu");
    session.send("mousemove 300 548 click 1");
    assert_eq!(scene(&session), "Ring");
    let in_view = |session: &Session| session.folder.stats().last().unwrap()["instances"].as_u64().unwrap();
    session.send("mousemove 300 464 click 1");
    let before = in_view(&session);
    assert!(before > 5000, "{before}");
    // Straight up, from above the ring.
    (0..3).for_each(|_| session.send("mousemove_relative -- 0 -300"));
    assert!(in_view(&session) < before / 10, "{} of {before}", in_view(&session));
    session.send("key Escape");
    assert_eq!(scene(&session), "Pause");
    session.send("key Up Up Return");
    assert_eq!(scene(&session), "Menu");
    session.send("key Escape");
    session.expect_escape_to_close();
}

#[test]
fn a_display_without_opengl_is_explained() {
    let (desktop, folder) = (Desktop::new(&["-extension", "GLX"]), Folder::with_scene(marker_scene()));
    let outcome = folder.run_command(folder.command(". --frames 1").env("DISPLAY", &desktop.display));
    outcome.expect_one_error(1, &["OpenGL 3.3", "GLX"]);
}

#[test]
fn a_flight_in_a_window_is_replayed_off_screen_and_in_a_window_that_ignores_its_keys() {
    let words = ". --record run.json --save a.scn.json";
    let mut session = Session::new(Folder::with_scene(marker_scene()), words, "^Under.test$");
    session.hold("w", |before, now| now[2] > before[2]);
    session.send(&format!("windowsize {} 400 300", session.window));
    session.desktop.xdotool("key Escape");
    let Session { folder, desktop, mut game, .. } = session;
    folder.finish(&mut game).expect_silent_success();

    folder.run(". --replay run.json --headless --save b.scn.json --screenshot b.png").expect_silent_success();
    assert_eq!(folder.picture("b.png").dimensions(), (400, 300));
    desktop.xdotool("mousemove 100 100 keydown s");
    let mut windowed = folder.command(". --replay run.json --save c.scn.json");
    folder.run_command(windowed.env("DISPLAY", &desktop.display)).expect_silent_success();
    let [a, b, c] =
        ["a", "b", "c"].map(|name| std::fs::read(folder.path(&format!("{name}.scn.json"))).unwrap());
    assert!(a == b && a == c);
}
