//! What buttons do: hover, press, click and focus.
//!
//! The focus is a key of the component, so files, saves and scripts all reach it in the same way. The rest follows from
//! the input, and is not saved.

mod layout;
mod steering;

use caique_core::glam::Vec2;
use caique_core::{
    Button, ButtonState, Context, Cursor, Entities, Entity, Error, Event, GamepadButton, GamepadId, KeyCode,
    MouseButton, Result, Shape, Sprite, Stick, UiButton,
};

use crate::World;
use layout::Layout;
use steering::Step;

/// A key or a button, and the pad that it is on.
type Finger = (Button, Option<GamepadId>);

const MOUSE: Finger = (Button::Mouse(MouseButton::Left), None);

#[derive(Default)]
pub(crate) struct Buttons {
    /// As scripts were last told.
    focused: Option<Entity>,
    hovered: Option<Entity>,
    held: Option<(Entity, Finger)>,
    /// Where the mouse is, unless keys have been used since it moved.
    pointer: Option<Vec2>,
    /// The key that last moved the focus. Only its repeats move it on.
    steering: Option<KeyCode>,
    layout: Layout,
}

/// As the entities contract has it.
impl World {
    /// A button that has only now asked for the focus wins over the one that had it; of several, the oldest.
    pub(crate) fn focused_button(&self) -> Option<Entity> {
        let asking = self.read::<(Entity, &UiButton)>().into_iter().filter(|(_, button)| button.focus);
        let claim =
            |&entity: &Entity| (Some(entity) == self.buttons.focused, self.storage.ids.birth(entity.index()));
        asking.map(|(entity, _)| entity).min_by_key(claim)
    }

    pub(crate) fn focus_button(&mut self, wanted: Option<Entity>) -> Result {
        match wanted {
            Some(entity) if !self.contains(entity) => {}
            Some(entity) if !self.has::<UiButton>(entity) => {
                let message =
                    format!("entity {} has no `button` to give the focus to", self.describe(entity));
                return Err(Error::new(message));
            }
            _ => self.mark_focus(wanted),
        }
        Ok(())
    }

    pub(crate) fn state_of_button(&self, entity: Entity) -> Option<ButtonState> {
        let (button, Buttons { hovered, held, .. }) = (self.get::<UiButton>(entity)?, &self.buttons);
        let is_hovered = *hovered == Some(entity);
        Some(match *held {
            _ if button.disabled => ButtonState::Disabled,
            _ if !self.is_active(entity) => ButtonState::Idle,
            Some((held, finger)) if held == entity && (is_hovered || finger != MOUSE) => ButtonState::Pressed,
            _ if button.focus => ButtonState::Focused,
            _ if is_hovered => ButtonState::Hovered,
            _ => ButtonState::Idle,
        })
    }

    /// The layer of a button, and whether it is Y-sorted: as its picture is, unless it says otherwise.
    pub(crate) fn order_of_button(&self, entity: Entity, button: &UiButton) -> (i32, bool) {
        let of_sprite = self.get::<Sprite>(entity).map(|sprite| (sprite.layer, sprite.y_sort));
        let of_shape = || self.get::<Shape>(entity).map(|shape| (shape.layer, shape.y_sort));
        let (layer, y_sort) = of_sprite.or_else(of_shape).unwrap_or_default();
        (button.layer.unwrap_or(layer), y_sort)
    }

    /// Inactive buttons keep what they had, so that a menu which is shown again goes on where it was.
    fn mark_focus(&mut self, wanted: Option<Entity>) {
        for button in self.query::<&mut UiButton>() {
            button.focus = false;
        }
        if let Some(button) = wanted.and_then(|entity| self.get_mut::<UiButton>(entity)) {
            button.focus = true;
        }
    }
}

/// As the scene drives it.
impl World {
    /// Takes the focus as a save has it, which scripts have heard of already.
    pub(crate) fn restore_focus(&mut self) {
        self.buttons.focused = self.focused_button();
    }

    /// Follows whatever has been done to the buttons, and raises the events for it.
    pub(crate) fn settle_buttons(&mut self, cx: &mut Context<'_>) {
        self.settle_focus();
        self.point(cx);
    }

    /// Whether the buttons take an event from the window.
    pub(crate) fn offer_to_buttons(&mut self, cx: &mut Context<'_>, event: &Event) -> bool {
        self.settle_focus();
        let finger = |button| (button, event.gamepad());
        let is_taken = match *event {
            Event::MouseMoved { position, .. } => {
                self.buttons.pointer = Some(position);
                self.point(cx);
                self.focus_hovered();
                false
            }
            Event::MousePressed(MouseButton::Left) => {
                self.buttons.pointer = Some(cx.input().mouse_position());
                let is_on_one = self.point(cx);
                self.focus_hovered();
                self.buttons.held = self.buttons.hovered.map(|entity| (entity, MOUSE));
                is_on_one
            }
            Event::Focused(false) => {
                (self.buttons.held, self.buttons.pointer, self.buttons.steering) = (None, None, None);
                self.point(cx);
                false
            }
            Event::GamepadDisconnected(pad) => {
                self.buttons.held.take_if(|(_, finger)| finger.1 == Some(pad));
                false
            }
            Event::StickMoved(_, Stick::Left, _) => self.buttons.focused.is_some(),
            Event::KeyRepeated(key) => {
                self.buttons.steering == Some(key) && self.press(cx, finger(key.into()))
            }
            _ => {
                event.released().into_iter().for_each(|button| self.release(cx, finger(button)));
                event.pressed().is_some_and(|button| self.press(cx, finger(button)))
            }
        };
        self.settle_focus();
        is_taken
    }

    fn press(&mut self, cx: &mut Context<'_>, finger: Finger) -> bool {
        let (input, key) = (cx.input(), if let Button::Key(key) = finger.0 { Some(key) } else { None });
        // Alt-Tab and Alt-Enter are the desktop's and the game's.
        let is_chord = key.is_some() && (input.is_down(KeyCode::LeftAlt) || input.is_down(KeyCode::RightAlt));
        let Some(focused) = self.buttons.focused.filter(|_| !is_chord) else { return false };
        let is_shifted = input.is_down(KeyCode::LeftShift) || input.is_down(KeyCode::RightShift);
        if let Some(step) = Step::of(finger.0, is_shifted) {
            let next = self.with_layout(cx, |layout| step.from(focused, layout));
            self.mark_focus(next.or(Some(focused)));
            (self.buttons.pointer, self.buttons.steering) = (None, key);
            self.point(cx);
            return true;
        }
        let presses = matches!(key, Some(KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space))
            || finger.0 == GamepadButton::A.into();
        if presses {
            self.buttons.held = Some((focused, finger));
        }
        presses
    }

    fn release(&mut self, cx: &mut Context<'_>, finger: Finger) {
        self.buttons.steering.take_if(|key| finger.0 == (*key).into());
        let Some((entity, _)) = self.buttons.held.take_if(|held| held.1 == finger) else { return };
        self.point(cx);
        if finger != MOUSE || self.buttons.hovered == Some(entity) {
            self.raise(entity, Event::button_clicked(entity));
        }
    }

    /// Also lets go of a button that can no longer be clicked.
    fn settle_focus(&mut self) {
        let focused = self.focused_button();
        let before = std::mem::replace(&mut self.buttons.focused, focused);
        if before != focused {
            self.mark_focus(focused);
            self.tell(before, focused, Event::button_focused);
        }
        self.buttons.held = self.buttons.held.filter(|&(entity, finger)| {
            let is_usable = self.get::<UiButton>(entity).is_some_and(|button| !button.disabled);
            is_usable && self.is_active(entity) && (finger == MOUSE || focused == Some(entity))
        });
    }

    /// Finds what the mouse is over. True if that is a button, even a disabled one.
    fn point(&mut self, cx: &mut Context<'_>) -> bool {
        let has_buttons = || self.read::<&UiButton>().into_iter().next().is_some();
        let pointer = self.buttons.pointer.filter(|_| cx.cursor() != Cursor::Captured && has_buttons());
        let top = pointer.and_then(|pointer| self.with_layout(cx, |layout| layout.top_at(pointer).copied()));
        let hovered = top.filter(|top| !top.is_disabled).map(|top| top.entity);
        let before = std::mem::replace(&mut self.buttons.hovered, hovered);
        if before != hovered {
            self.tell(before, hovered, Event::button_hovered);
        }
        top.is_some()
    }

    /// The mouse only moves a focus that is there, within its menu. So no click on a HUD takes the game's keys.
    fn focus_hovered(&mut self) {
        let Buttons { focused, hovered, layout, .. } = &self.buttons;
        let menu = |entity: Option<Entity>| Some(layout.find(entity?)?.menu);
        if hovered != focused && menu(*hovered).is_some_and(|own| Some(own) == menu(*focused)) {
            self.mark_focus(*hovered);
        }
    }

    fn tell(&mut self, before: Option<Entity>, now: Option<Entity>, event: fn(Entity, bool) -> Event) {
        before.into_iter().for_each(|entity| self.raise(entity, event(entity, false)));
        now.into_iter().for_each(|entity| self.raise(entity, event(entity, true)));
    }

    fn with_layout<T>(&mut self, cx: &mut Context<'_>, read: impl FnOnce(&Layout) -> T) -> T {
        let mut layout = std::mem::take(&mut self.buttons.layout);
        layout.refresh(self, cx);
        self.buttons.layout = layout;
        read(&self.buttons.layout)
    }
}
