//! What an action is bound to, and how files write that.
//!
//! Every binding is some buttons that each push in one direction. A stick is its four directions, which push only
//! as far as it is moved.

use glam::Vec2;
use serde::{Deserialize, Deserializer};

use super::gamepad::{DEAD_ZONE, DIRECTIONS, past_dead_zone};
use super::names::{name_in, pair, spells, unknown};
use super::{Button, GamepadButton, KeyCode, Stick};
use crate::value::{ambient, checks, interpret};
use crate::{Result, Value, ValueKind};

type Pushes = Vec<(Button, Vec2)>;

#[derive(Clone, Debug)]
pub(super) struct Binding {
    pub pushes: Pushes,
    dead_zone: f32,
}

impl Binding {
    /// Where it points, given how far down each button is.
    pub(super) fn value(&self, amount: impl Fn(Button) -> f32) -> Vec2 {
        let pushes = self.pushes.iter().map(|&(button, direction)| direction * amount(button));
        past_dead_zone(combined(pushes), self.dead_zone)
    }
}

/// The strongest push in each direction counts, and opposite ones cancel.
pub(super) fn combined(pushes: impl Iterator<Item = Vec2>) -> Vec2 {
    let (least, most) =
        pushes.fold((Vec2::ZERO, Vec2::ZERO), |(least, most), push| (least.min(push), most.max(push)));
    least + most
}

/// All the bindings of one action.
#[derive(Clone, Debug)]
pub(crate) struct Bindings {
    pub(super) all: Vec<Binding>,
    /// Always a list.
    pub(crate) written: Value,
}

impl Bindings {
    pub(crate) fn contains(&self, button: Button) -> bool {
        self.all.iter().flat_map(|binding| &binding.pushes).any(|push| push.0 == button)
    }
}

/// The names that stand for several buttons, each with what it stands for.
fn groups() -> [(&'static str, Pushes); 9] {
    use {GamepadButton::*, KeyCode as Key};
    fn four(buttons: [impl Into<Button>; 4]) -> Pushes {
        buttons.into_iter().map(Into::into).zip(DIRECTIONS).collect()
    }
    let two = |negative: GamepadButton, positive: GamepadButton| {
        vec![(negative.into(), Vec2::NEG_X), (positive.into(), Vec2::X)]
    };
    [
        ("WASD", four([Key::W, Key::D, Key::S, Key::A])),
        ("Arrows", four([Key::Up, Key::Right, Key::Down, Key::Left])),
        ("Dpad", four([DpadUp, DpadRight, DpadDown, DpadLeft])),
        ("LeftStick", four(Stick::Left.buttons())),
        ("RightStick", four(Stick::Right.buttons())),
        ("LeftStickX", two(LeftStickLeft, LeftStickRight)),
        ("LeftStickY", two(LeftStickDown, LeftStickUp)),
        ("RightStickX", two(RightStickLeft, RightStickRight)),
        ("RightStickY", two(RightStickDown, RightStickUp)),
    ]
}

/// A group, or a button that pushes along +X.
fn source(written: &Value) -> Result<Pushes> {
    let name = name_in(written)?;
    let is_named = |group: &str| spells(name, "", group) || spells(name, "Gamepad", group);
    match groups().into_iter().find(|(group, _)| is_named(group)) {
        Some((_, pushes)) => Ok(pushes),
        None => buttons(written, Vec2::X)
            .map_err(|_| unknown(name, groups().into_iter().map(|group| group.0)).at(written.location())),
    }
}

/// One button, or both keys of a pair such as "Shift".
fn buttons(written: &Value, direction: Vec2) -> Result<Pushes> {
    match pair(name_in(written)?) {
        Some(keys) => Ok(keys.map(|key| (key.into(), direction)).into()),
        None => Ok(vec![(Button::deserialize(written)?, direction)]),
    }
}

/// A binding that is spelled out: an axis, four directions, or a stick with its own dead zone.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct BindingKeys {
    /// A button, or a name such as `LeftStick`, `LeftStickX` or `WASD`.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    source: Value,
    /// The button that gives an axis -1.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    negative: Value,
    /// The button that gives an axis 1.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    positive: Value,
    /// The button that pushes along +Y.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    up: Value,
    /// The button that pushes along -Y.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    down: Value,
    /// The button that pushes along -X.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    left: Value,
    /// The button that pushes along +X.
    #[cfg_attr(feature = "_schemas", schemars(with = "Option<Button>"))]
    right: Value,
    /// The share of its travel within which a stick or a trigger counts as at rest.
    #[serde(deserialize_with = "checks::below_one")]
    #[cfg_attr(feature = "_schemas", schemars(extend("default" = 0.2, "minimum" = 0, "exclusiveMaximum" = 1)))]
    dead_zone: Option<f32>,
}

impl Binding {
    fn read(written: &Value) -> Result<Self> {
        match written.kind() {
            ValueKind::String => Ok(Self { pushes: source(written)?, dead_zone: DEAD_ZONE }),
            ValueKind::Object => Self::spelled_out(written),
            _ => {
                Err(written
                    .expected("a name such as \"Space\", or { \"negative\": \"A\", \"positive\": \"D\" }"))
            }
        }
    }

    fn spelled_out(written: &Value) -> Result<Self> {
        let keys = BindingKeys::deserialize(written)?;
        let mut pushes = if keys.source.is_null() { Vec::new() } else { source(&keys.source)? };
        let named = [keys.up, keys.right, keys.down, keys.left, keys.positive, keys.negative];
        for (button, direction) in named.iter().zip(DIRECTIONS.into_iter().chain([Vec2::X, Vec2::NEG_X])) {
            if !button.is_null() {
                pushes.extend(buttons(button, direction)?);
            }
        }
        if pushes.is_empty() {
            return Err(written.error("this binding names no button").with_help(
                "give it a `source`, or `negative` and `positive`, or `up`, `down`, `left` and `right`",
            ));
        }
        Ok(Self { pushes, dead_zone: keys.dead_zone.unwrap_or(DEAD_ZONE) })
    }
}

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, |written| {
            let mut items: Vec<_> = match written.kind() {
                ValueKind::List => written.items().collect(),
                _ => vec![written.clone()],
            };
            items.retain(|item| !item.is_blank());
            let mut all = Vec::new();
            for item in &items {
                match Binding::read(item).map_err(|error| error.at(item.location())) {
                    Ok(binding) => all.push(binding),
                    Err(error) if ambient::found_in_check(&error) => {}
                    Err(error) => return Err(error),
                }
            }
            Ok(Self { all, written: items.into_iter().collect() })
        })
    }
}

/// What an editor offers where a binding is named.
#[cfg(feature = "_schemas")]
pub(crate) fn source_names() -> Vec<&'static str> {
    Button::all().map(Button::name).chain(groups().map(|group| group.0)).collect()
}
