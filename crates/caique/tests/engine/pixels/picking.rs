//! Picking, on displays of any size and density.

use std::cell::Cell;
use std::rc::Rc;

use caique::core::{Conventions, Random, Surface, Window, WindowRequest, WindowSystem};
use caique::prelude::{Cursor, Event, MouseButton, Quat, Result, SpatialFilter, Vec2, Vec3};
use caique::window::Headless;

use super::*;
use crate::probe::{Log, on_update};
use crate::scenes::cx;

/// The real pixels of a window, and how many of them make a logical one.
type Shape = Rc<Cell<(UVec2, f32)>>;

/// A headless window of whatever shape the test says. As a real one does, it reports every size but zero.
struct Reshaped<T>(T, Shape, Vec2);

impl WindowSystem for Reshaped<Headless> {
    fn open(&mut self, request: &WindowRequest) -> Result<Box<dyn Window>> {
        Ok(Box::new(Reshaped(self.0.open(request)?, self.1.clone(), Vec2::ZERO)))
    }
}

impl Window for Reshaped<Box<dyn Window>> {
    fn poll(&mut self, events: &mut Vec<Event>) {
        let size = self.surface().logical_size();
        if size.min_element() > 0.0 && std::mem::replace(&mut self.2, size) != size {
            events.push(Event::Resized(size));
        }
    }

    fn surface(&self) -> Surface {
        let mut surface = self.0.surface();
        (surface.size, surface.scale) = self.1.get();
        surface
    }

    fn set_cursor(&mut self, _: Cursor) {}
    fn set_title(&mut self, _: &str) {}
    fn present(&mut self) {}
}

pub(super) fn reshaped(setup: Setup) -> (Game, Shape) {
    let shape = Rc::new(Cell::new((UVec2::splat(SIDE), 1.0)));
    let windows = Reshaped(Headless::new(), shape.clone(), Vec2::ZERO);
    (setup.wire(|engine| engine.headless_windows(windows)).start(), shape)
}

fn camera(tag: &str, keys: Value, transform: Value) -> Value {
    json!({ "tag": tag, "transform": transform, "components": { "camera": keys } })
}

#[test]
fn the_viewport_follows_the_framebuffer_through_changes_of_density_and_through_size_zero() {
    // One unit is one logical pixel, so this reaches from the middle to 10 right and 6 up.
    let marker = quad(unlit("#ffffff"), json!({ "position": [5, 3, 0], "scale": [10, 6, 1] }));
    let (mut game, shape) =
        reshaped(bare_scene(vec![camera("Eye", json!({ "type": "orthographic" }), json!({})), marker]));
    for (width, height, scale, wanted) in [
        (40, 20, 1.0, [20, 4, 10, 6]),
        (80, 40, 2.0, [40, 8, 20, 12]),
        (80, 40, 1.0, [40, 14, 10, 6]),
        (60, 90, 1.5, [30, 36, 15, 9]),
    ] {
        shape.set((UVec2::new(width, height), scale));
        assert_eq!(Picture::of(game.steps(1)).extent(), Some(wanted));
        let corner = Some(Vec2::new(wanted[0] as f32, wanted[1] as f32) / scale);
        let is_placed = |game: &mut Game| {
            cx(game).world_to_screen(Vec3::Y * 6.0).zip(corner).is_some_and(|(a, b)| a.abs_diff_eq(b, 1e-4))
        };
        assert!(is_placed(&mut game));
        shape.set((UVec2::ZERO, scale));
        assert_eq!(game.steps(2).last_frame().draw_calls, 0);
        assert!(is_placed(&mut game), "a minimised game picks as it did");
    }
}

#[test]
fn a_point_is_drawn_at_the_place_that_picking_gives_for_it() {
    let mut random = Random::new(3);
    for conventions in [Conventions::Standard, Conventions::Parrot] {
        for keys in [json!({ "fov": "50deg" }), json!({ "type": "orthographic", "scale": 4 })] {
            let eye = camera("Eye", keys, json!({ "position": [1, 2, 3], "rotation": [0.3, 0.2, 0.1] }));
            let rig = json!({ "tag": "Rig", "transform": { "scale": [2, -1, 0.5] }, "children": [eye] });
            let mut dot = object("builtin:sphere", unlit("#ffffff"), json!({ "scale": [0.5, 0.5, 0.5] }));
            dot["tag"] = "Dot".into();
            let mut setup = bare_scene(vec![rig, dot]);
            setup.options.conventions = Some(conventions);
            let (mut game, shape) = reshaped(setup);
            let (rig, dot) = (game.entity("Rig"), game.entity("Dot"));
            for scale in [1.0, 2.0, 1.5, 1.0, 1.25] {
                let size = UVec2::from([(); 2].map(|()| 100 + random.below(60) as u32));
                shape.set((size, scale));
                let mut cx = cx(game.steps(1));
                let turn = Quat::from_scaled_axis(Vec3::from([(); 3].map(|()| random.range(-2.0..2.0))));
                cx.entities().unwrap().transform_mut(rig).unwrap().rotation = turn;
                let place = cx.window_size() * Vec2::from([(); 2].map(|()| random.range(0.15..0.85)));
                let point = cx.screen_to_world(place).unwrap().at(9.0);
                assert!(cx.world_to_screen(point).unwrap().distance(place) < 0.05);
                cx.entities().unwrap().transform_mut(dot).unwrap().position = point;

                let [left, top, width, height] =
                    Picture::of(game.steps(1)).extent().unwrap().map(|n| n as f32);
                let middle = Vec2::new(left + width / 2.0, top + height / 2.0);
                assert!(middle.abs_diff_eq(place * scale, 0.75), "drawn at {middle}, not {place} · {scale}");
            }
        }
    }
}

#[test]
fn picking_goes_through_the_camera_that_draws() {
    let eye = |tag, priority: i32, x| {
        camera(tag, json!({ "type": "orthographic", "priority": priority }), at(x, 0.0, 0.0))
    };
    let marker = quad(unlit("#ffffff"), json!({ "scale": [2, 2, 1] }));
    let mut game =
        bare_scene(vec![eye("Low", -1, 4.0), eye("First", 2, 8.0), eye("Equal", 2, 12.0), marker]).start();
    for (tag, x) in [("First", 24), ("Equal", 20), ("Low", 28)] {
        assert_eq!(cx(&mut game).world_to_screen(Vec3::ZERO), Some(Vec2::new(x as f32, 32.0)), "{tag}");
        assert_eq!(Picture::of(game.steps(1)).extent(), Some([x - 1, 31, 2, 2]), "{tag}");
        let entity = game.entity(tag);
        game.entities().unwrap().set_active(entity, false);
    }
    let cx = cx(&mut game);
    assert_eq!((cx.world_to_screen(Vec3::ZERO), cx.screen_to_world(Vec2::ZERO)), (None, None));
}

#[test]
fn a_click_picks_the_nearest_collider_under_it_with_no_renderer() {
    let body =
        |tag, x, y, z| json!({ "tag": tag, "transform": at(x, y, z), "components": { "collider": {} } });
    // Both show 8 pixels to a unit at z = -4. Only the orthographic one sees behind itself.
    for (keys, at_middle) in
        [(json!({ "fov": "90deg" }), "Near"), (json!({ "type": "orthographic", "scale": 4 }), "Behind")]
    {
        let children = [
            camera("Eye", keys, json!({})),
            body("Far", 0.0, 0.0, -9.0),
            body("Near", 0.0, 0.0, -4.0),
            body("Behind", 0.0, 0.0, 4.0),
            body("Top left", -2.0, 3.0, -4.0),
            body("Right", 3.0, 0.0, -4.0),
        ];
        let (log, setup) =
            (Log::default(), Setup::new(json!({ "scripts": ["Pick"], "root": { "children": children } })));
        let picked = log.clone();
        let mut game = on_update(setup, "Pick", move |cx, _| {
            if !cx.input().just_pressed(MouseButton::Left) {
                return Ok(());
            }
            let ray = cx.screen_to_world(cx.input().mouse_position()).ok_or("no ray")?;
            let entities = cx.entities()?;
            let hit = entities.raycast(ray.origin, ray.direction, f32::INFINITY, SpatialFilter::default());
            picked.record(hit.and_then(|hit| entities.tag(hit.entity)).as_deref().unwrap_or("nothing"))
        })
        .start();
        for (x, y) in [(32.0, 32.0), (16.0, 8.0), (56.0, 32.0), (16.0, 56.0)] {
            let moved = Event::mouse_moved(Vec2::new(x, y), Vec2::ZERO);
            game.step_with([
                moved,
                Event::MousePressed(MouseButton::Left),
                Event::MouseReleased(MouseButton::Left),
            ]);
        }
        assert_eq!(log.take(), [at_middle, "Top left", "Right", "nothing"]);
    }
}
