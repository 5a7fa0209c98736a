//! The `button` component.

use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize};

use crate::draw::builders;
use crate::value::{checks, interpret};
use crate::{Align, Canvas, Color, Font, Handle, Paint, Rect, TextStyle, VerticalAlign};

const PLATE: Color = Color::hex(0x2c3444);

/// What is being done to a button. Where several are true, it is the last of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ButtonState {
    /// Nothing.
    #[default]
    Idle,
    /// The mouse is over it.
    Hovered,
    /// It has the keys and the gamepads.
    Focused,
    /// It is held down, and letting go would click it.
    Pressed,
    /// It cannot be clicked.
    Disabled,
}

/// A rectangle of its entity's XY plane that can be clicked: by the mouse, or by keys and gamepads while it has the
/// focus.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "_schemas", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct UiButton {
    /// What is written in its middle.
    pub label: String,
    /// The width and height.
    #[serde(deserialize_with = "size")]
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 2]"))]
    pub size: Vec2,
    /// The point that is at the entity, from `[0, 0]` at the bottom left to `[1, 1]` at the top right.
    #[serde(deserialize_with = "checks::pivot")]
    #[cfg_attr(feature = "_schemas", schemars(with = "[f32; 2]"))]
    pub pivot: Vec2,
    /// Whether it has the keys and the gamepads, while it is active. The engine changes this as the focus moves.
    pub focus: bool,
    /// Whether it is greyed out. It still takes the mouse's clicks, and does nothing with them.
    pub disabled: bool,
    /// The label's font. `None` is `builtin:sans`.
    #[serde(deserialize_with = "checks::optional_handle")]
    pub font: Option<Handle<Font>>,
    /// The label's size. The default is 0.42 of the button's height.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub label_size: Option<f32>,
    /// The label's colour.
    pub label_color: Color,
    /// The colour of its plate. The default is a dark slate, or no plate on an entity with a `sprite` or a `shape`.
    pub color: Option<Color>,
    /// The plate under the mouse, or with the focus. The default is a lighter `color`.
    pub hover_color: Option<Color>,
    /// The plate while it is held down. The default is a darker `color`.
    pub pressed_color: Option<Color>,
    /// The plate while it is disabled. The default is a fainter `color`.
    pub disabled_color: Option<Color>,
    /// The ring around it while it has the focus.
    pub focus_color: Color,
    /// The radius of its corners. The default follows its size.
    #[serde(deserialize_with = "checks::not_negative")]
    #[cfg_attr(feature = "_schemas", schemars(range(min = 0)))]
    pub radius: Option<f32>,
    /// Higher is in front, and gets the click. The default is that of its entity's `sprite` or `shape`, or else 0.
    pub layer: Option<i32>,
}

impl Default for UiButton {
    fn default() -> Self {
        Self::new(Vec2::new(240.0, 48.0))
    }
}

/// ```
/// use caique_core::glam::Vec2;
/// use caique_core::{Anchor, ButtonState, Frame, UiButton};
///
/// let (play, mut frame) = (UiButton::new(Vec2::new(200.0, 40.0)).with_label("Play"), Frame::default());
/// assert!(play.rect().contains(Vec2::new(-90.0, 15.0)));
///
/// // A scene with no ECS draws it so: a plate, and a label.
/// frame.screen(Anchor::Center).button(&play, ButtonState::Hovered);
/// assert_eq!(frame.screen_list().items().count(), 2);
/// ```
impl UiButton {
    /// A blank button around its entity.
    pub fn new(size: Vec2) -> Self {
        Self {
            size,
            pivot: Vec2::splat(0.5),
            focus: false,
            disabled: false,
            label: String::new(),
            font: None,
            label_size: None,
            label_color: Color::WHITE,
            color: None,
            hover_color: None,
            pressed_color: None,
            disabled_color: None,
            focus_color: Color::hex(0xffd166),
            radius: None,
            layer: None,
        }
    }

    builders! {
        with_pivot(pivot: Vec2);
        with_focus(focus: bool);
        with_disabled(disabled: bool);
        with_label(label: impl Into<String>);
        with_font(font: Handle<Font>);
        with_label_size(label_size: f32);
        with_label_color(label_color: Color);
        with_color(color: Color);
        with_hover_color(hover_color: Color);
        with_pressed_color(pressed_color: Color);
        with_disabled_color(disabled_color: Color);
        with_focus_color(focus_color: Color);
        with_radius(radius: f32);
        with_layer(layer: i32);
    }

    /// What it covers of its entity's space.
    pub fn rect(&self) -> Rect {
        Rect::new(-self.pivot * self.size, self.size)
    }

    fn draw(
        &self,
        state: ButtonState,
        pen: &mut Canvas<'_>,
        picture: Option<&mut dyn FnMut(&mut Canvas<'_>)>,
    ) {
        let pen = &mut pen.for_component(self.layer.unwrap_or(0), false);
        let (rect, side) = (self.rect(), self.size.min_element());
        let radius = self.radius.unwrap_or((side / 6.0).min(12.0));
        if let Some(color) = self.plate(state, self.color.or(picture.is_none().then_some(PLATE))) {
            pen.rounded_rect(rect, radius, color);
        }
        picture.into_iter().for_each(|draw| draw(pen));
        if self.focus {
            // Whole pixels for a button that is measured in them, and in proportion for one in metres.
            let width = if side >= 8.0 { (side / 24.0).round().clamp(1.0, 3.0) } else { side / 24.0 };
            pen.rounded_rect(rect, radius, Paint::outlined(width, self.focus_color));
        }
        let style = TextStyle::new(self.label_size.unwrap_or(self.size.y * 0.42))
            .with_font(self.font.as_ref())
            .with_color(faded(self.label_color, if self.disabled { 0.35 } else { 1.0 }))
            .with_align(Align::Center)
            .with_vertical_align(VerticalAlign::Center);
        pen.text(&self.label, rect.center(), &style);
    }

    fn plate(&self, state: ButtonState, idle: Option<Color>) -> Option<Color> {
        let toward = |other, share| idle.map(|idle| idle.mix(other, share).with_alpha(idle.a));
        match state {
            ButtonState::Idle => idle,
            ButtonState::Hovered | ButtonState::Focused => self.hover_color.or(toward(Color::WHITE, 0.13)),
            ButtonState::Pressed => self.pressed_color.or(toward(Color::BLACK, 0.3)),
            ButtonState::Disabled => self.disabled_color.or(idle.map(|idle| faded(idle, 0.45))),
        }
    }
}

/// Buttons.
impl Canvas<'_> {
    /// Draws a button at the pen's origin: its plate, ring and label.
    pub fn button(&mut self, button: &UiButton, state: ButtonState) {
        button.draw(state, self, None);
    }

    /// Draws a [button](Self::button) with a picture over its plate. It has only the plates whose colours are given.
    pub fn button_with_picture(
        &mut self,
        button: &UiButton,
        state: ButtonState,
        picture: impl FnOnce(&mut Canvas<'_>),
    ) {
        let mut picture = Some(picture);
        button.draw(state, self, Some(&mut |pen| picture.take().into_iter().for_each(|draw| draw(pen))));
    }
}

fn faded(color: Color, share: f32) -> Color {
    color.with_alpha(color.a * share)
}

fn size<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec2, D::Error> {
    interpret(deserializer, |value| match checks::in_form::<Vec2>(value, checks::SIZE)? {
        size if size.min_element() >= 0.0 => Ok(size),
        _ => Err(value
            .error("a button cannot be smaller than nothing")
            .with_help("give a width and a height of 0 or more")),
    })
}
