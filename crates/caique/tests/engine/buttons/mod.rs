//! Buttons, worked by the mouse, keys and gamepads. Only `looks` has a renderer.

mod focus;
mod looks;
mod mouse;

use caique::core::Button;
use caique::prelude::*;
use serde_json::{Value as Json, json};

use crate::game::{Game, Setup};
use crate::probe::Log;

/// Writes down what it hears of buttons and of input, and the actions that it finds held.
struct Ear(Log);

impl Script for Ear {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let (word, entity) = match *event {
            Event::ButtonClicked { entity, .. } => ("click", entity),
            Event::ButtonHovered { entity, is_hovered: is_on, .. } => {
                (if is_on { "hover" } else { "leave" }, entity)
            }
            Event::ButtonFocused { entity, is_focused: is_on, .. } => {
                (if is_on { "focus" } else { "blur" }, entity)
            }
            Event::KeyRepeated(_) | Event::Text(_) => {
                return self.0.record(format!("input {event:?}")).map(|()| false);
            }
            _ => {
                event.pressed().iter().for_each(|button| self.0.push(format!("input +{}", button.name())));
                event.released().iter().for_each(|button| self.0.push(format!("input -{}", button.name())));
                return Ok(false);
            }
        };
        self.0.record(format!("{word} {}", cx.entities()?.tag(entity).unwrap_or("?".into()))).map(|()| false)
    }

    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let input = cx.input();
        let is_stirred = |action: &&str| {
            input.is_down(*action) || input.just_pressed(*action) || input.just_released(*action)
        };
        ["fire", "move"]
            .into_iter()
            .filter(is_stirred)
            .for_each(|action| self.0.push(format!("input {action}")));
        Ok(())
    }
}

/// An entity with a button of 20 by 10, and these other keys.
fn button(tag: &str, [x, y]: [i32; 2], mut keys: Json) -> Json {
    keys["size"] = keys.get("size").cloned().unwrap_or(json!([20, 10]));
    json!({ "tag": tag, "transform": { "position": [x, y, 0] }, "components": { "button": keys } })
}

fn screen(tag: &str, anchor: &str, children: impl IntoIterator<Item = Json>) -> Json {
    json!({ "tag": tag, "components": { "screen": { "anchor": anchor } }, "children": Vec::from_iter(children) })
}

/// A window of 64 by 64. The root listens, and so does the app if `is_app_listening`.
fn setup(children: Json, log: &Log, is_app_listening: bool) -> Setup {
    let app = json!({
        "main": ["main.wndw.json", "main.scn.json"],
        "scripts": if is_app_listening { vec!["Ear"] } else { vec![] },
        "scenes": { "over": { "scripts": ["Ear"] } },
        "actions": { "fire": ["MouseLeft", "Space", "GamepadA"], "move": ["Arrows", "LeftStick", "Dpad"] },
    });
    let log = log.clone();
    Setup::new(json!({ "background": "#000000", "root": { "scripts": ["Ear"], "children": children } }))
        .file("game.app.json", app.to_string())
        .wire(|engine| engine.script_factory("Ear", move |_, _| Ok(Ear(log.clone()))))
}

fn start(children: Json) -> (Game, Log) {
    let log = Log::default();
    (setup(children, &log, false).start(), log)
}

fn to(x: f32, y: f32) -> Event {
    Event::mouse_moved(Vec2::new(x, y), Vec2::ZERO)
}

fn tap(button: impl Into<Button> + Copy) -> [Event; 2] {
    [Event::press(button), Event::release(button)]
}

const DOWN: Event = Event::MousePressed(MouseButton::Left);
const UP: Event = Event::MouseReleased(MouseButton::Left);
const NONE: [&str; 0] = [];

fn state(game: &mut Game, tag: &str) -> ButtonState {
    let entity = game.entity(tag);
    game.entities().unwrap().button_state(entity).unwrap()
}

fn set(game: &mut Game, tag: &str, key: &'static str, value: bool) {
    let entity = game.entity(tag);
    game.entities()
        .unwrap()
        .set_component(entity, "button", &Value::object([(key, Value::from(value))]))
        .unwrap();
}

fn set_active(game: &mut Game, tag: &str, is_active: bool) {
    let entity = game.entity(tag);
    game.entities().unwrap().set_active(entity, is_active);
}

#[test]
fn a_size_below_nothing_is_refused_at_its_place() {
    let setup = setup(json!([button("A", [0, 0], json!({ "size": [-1, 4] }))]), &Log::default(), false);
    let error = setup.problems_of(caique::core::Engine::start)[0].to_string();
    assert!(error.contains("smaller than nothing") && error.contains("components.button.size"), "{error}");
}
