//! A steady frame allocates nothing for each object.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use caique::prelude::{Anchor, Color, Context, Frame, Rect, Result, Script, TextStyle, Vec2};
use serde_json::json;

use crate::game::Setup;
use crate::probe::on_update;

thread_local! {
    /// This thread's allocations and their bytes. Other tests run beside this one.
    static TAKEN: Cell<[usize; 2]> = const { Cell::new([0; 2]) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code, reason = "an allocator is the only place where allocations can be counted")]
// SAFETY: every request goes unchanged to the system's allocator, and the count itself allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        TAKEN.with(|taken| taken.update(|[calls, bytes]| [calls + 1, bytes.wrapping_add(layout.size())]));
        // SAFETY: the caller's promises are the ones that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: `memory` came from `System`, with this layout.
        unsafe { System.dealloc(memory, layout) }
    }
}

struct Badge;

impl Script for Badge {
    fn on_draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        let style = TextStyle::default().with_wrap(20.0).with_outline(1.0);
        let mut pen = frame.screen(Anchor::Center);
        pen.rect(Rect::new(Vec2::ZERO, cx.measure_text("ok go", &style)), Color::BLACK);
        pen.text("ok go", Vec2::ZERO, &style);
        Ok(())
    }
}

/// What five steady frames allocate with `count` objects of each kind, all of which run `update`.
fn steady(count: usize, update: fn(&mut Context, f32) -> Result) -> [usize; 2] {
    let object = |material: &str, mirror: f32| {
        json!({
            "transform": { "position": [0, 0, -50], "scale": [mirror, 1, 1] },
            "components": {
                "render-object": { "mesh": "builtin:quad", "material": { "alpha": material, "double-sided": true } },
                "velocity": { "linear": [0.1, 0, 0] }
            },
            "scripts": ["Update", "Badge"]
        })
    };
    let kinds = [object("opaque", 1.0), object("opaque", -1.0), object("blend", 1.0)];
    let objects: Vec<_> = kinds.iter().cycle().take(3 * count).collect();
    let setup = Setup::new(json!({ "root": { "components": { "camera": {} }, "children": objects } }))
        .wire(|engine| engine.script_factory("Badge", |_, _| Ok(Badge)));
    let mut game = on_update(setup, "Update", update).drawn().start();
    game.steps(5);
    TAKEN.take();
    game.steps(5);
    assert_eq!(game.last_frame().instances, 3 * 3 * count, "each object has a rectangle and a text");
    TAKEN.take()
}

#[test]
fn a_steady_frame_allocates_no_more_for_thousands_of_objects_than_for_thirty() {
    let spin = |cx: &mut Context, dt| cx.transform_mut().map(|transform| transform.rotate_y(dt));
    assert_eq!(steady(1000, spin), steady(10, spin));
}

#[test]
fn the_count_notices_an_allocation_for_each_object() {
    let wasteful = |_: &mut Context, dt| {
        std::hint::black_box(Box::new(dt));
        Ok(())
    };
    assert_eq!(steady(20, wasteful)[0] - steady(10, wasteful)[0], 5 * 30);
}

#[test]
fn the_first_text_outlines_only_its_own_glyphs() {
    let first_frame = |scripts: &[&str]| {
        let setup = Setup::new(json!({ "scripts": scripts }));
        let setup = setup.wire(|engine| engine.script_factory("Badge", |_, _| Ok(Badge))).drawn();
        TAKEN.take();
        setup.start().steps(1);
        TAKEN.take()[1]
    };
    // The outlines of all the font's glyphs would take more than a megabyte.
    let (without, with) = (first_frame(&[]), first_frame(&["Badge"]));
    assert!(without < 1 << 20 && with < without + (1 << 18), "{without} and {with}");
}

#[test]
fn animated_and_skinned_models_allocate_nothing_each() {
    use crate::models::{hero, setup};
    let fading = |count: usize| {
        let camera = json!({ "components": { "camera": { "type": "orthographic", "scale": 9 } } });
        let mut game =
            setup(vec![hero(json!({ "clip": "slide" })); count].into_iter().chain([camera])).drawn().start();
        let (all, options) = (game.entities().unwrap(), caique::prelude::ClipOptions::LOOP.with_fade(9.0));
        all.find_all("Hero")
            .into_iter()
            .for_each(|hero| all.play_clip(hero, "turn", options.clone()).unwrap());
        game.steps(5);
        TAKEN.take();
        assert_eq!(game.steps(5).last_frame().instances, count);
        TAKEN.take()
    };
    assert_eq!(fading(300), fading(3));
}

#[test]
fn pads_and_actions_allocate_nothing_even_while_they_move() {
    use caique::prelude::{Event, GamepadButton};

    use crate::input::{SECOND, left_stick};
    let taken = |is_played: bool| {
        let actions = json!({ "move": ["WASD", "LeftStick"], "jump": "GamepadA" });
        let scene = json!({ "root": { "scripts": ["Ask"] } });
        let app = json!({ "main": [{}, scene], "actions": is_played.then_some(actions) });
        let setup =
            on_update(Setup::new("{}").file("game.app.json", app.to_string()), "Ask", move |cx, _| {
                assert!(!is_played || cx.input().just_pressed("jump") && cx.input().value("move") != 0.0);
                Ok(())
            });
        let mut game = setup.start();
        let mut play = || {
            for x in [1.0, -1.0, 0.3, 1.0] {
                let events = [
                    Event::press(GamepadButton::A),
                    left_stick(SECOND, x, 0.0),
                    Event::release(GamepadButton::A),
                ];
                game.step_with(events.into_iter().filter(|_| is_played));
            }
            TAKEN.take()
        };
        play();
        play()
    };
    assert_eq!(taken(true), taken(false));
}

#[test]
fn sprites_and_shapes_allocate_nothing_each() {
    let moving = |count: usize| {
        let animations = json!({ "a": { "frames": [[0, 0, 1, 1], [0, 0, 1, 1]] } });
        let sprite =
            json!({ "texture": "a.png", "animations": animations, "animation": "a", "y-sort": true });
        let shape = json!({ "type": "polygon", "points": [[0, 0], [9, 0], [2, 2], [0, 9]], "color": "#ff0000", "outline-color": "#ffffff" });
        let thing = |number: usize| {
            let velocity = json!({ "linear": [0, number % 7, 0] });
            let mut thing =
                json!({ "components": { "sprite": sprite, "shape": shape, "velocity": velocity } });
            if number.is_multiple_of(3) {
                thing["components"]["screen"] = json!({});
            }
            thing
        };
        let mut image = std::io::Cursor::new(Vec::new());
        image::RgbaImage::new(1, 1).write_to(&mut image, image::ImageFormat::Png).unwrap();
        let root = json!({ "components": { "camera": { "type": "orthographic" } }, "children": Vec::from_iter((0..count).map(thing)) });
        let mut game = Setup::new(json!({ "root": root })).file("a.png", image.into_inner()).drawn().start();
        game.steps(5);
        TAKEN.take();
        assert_eq!(game.steps(5).last_frame().instances, 2 * count);
        TAKEN.take()
    };
    assert_eq!(moving(900), moving(9));
}

#[test]
fn a_luau_script_that_reads_input_and_moves_its_entity_allocates_nothing() {
    let script = "return { on_update = function(self, dt)
        self.entity.position += vector.create(input.axis('A', 'D'), math.random() * dt, 0)
        self.entity.rotation += vector.one * dt
    end }";
    let steady = |count| {
        let children = vec![json!({ "scripts": ["a.luau"] }); count];
        let mut game = Setup::new(json!({ "root": { "children": children } })).file("a.luau", script).start();
        game.steps(5);
        TAKEN.take();
        assert_eq!(game.steps(5).last_frame().update.group("res://a.luau").unwrap().ran, count);
        TAKEN.take()
    };
    assert_eq!(steady(1000), steady(10));
}
