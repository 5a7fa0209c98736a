use caique::prelude::*;

/// The event that asks for the pause menu, and what that menu passes back.
const PAUSE: &str = "pause";

/// The click that ends a scene must outlast it.
fn play(cx: &mut Context, sound: &Option<Handle<Sound>>) {
    if let Some(sound) = sound {
        cx.play_sound(SoundRequest::new(sound).with_lasting(true));
    }
}

fn is_escape(event: &Event) -> bool {
    matches!(event, Event::KeyPressed(KeyCode::Escape) | Event::GamepadPressed(_, GamepadButton::Start))
}

/// A playing unit's script: Escape or Start pushes the pause menu, with the name of the scene as its data.
/// A scene in which a button has the focus is a menu itself, and keeps those keys.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Pause {
    scene: Required<String>,
    sound: Option<Handle<Sound>>,
    #[serde(skip)]
    cursor: Cursor,
}

impl Script for Pause {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        if matches!(event, Event::SceneResumed { value: from, .. } if from.as_str() == Some(PAUSE)) {
            cx.set_cursor(self.cursor);
        }
        let pauses = (is_escape(event) || event.named(PAUSE).is_some())
            && cx.loading_progress().is_none()
            && !cx.entities().is_ok_and(|entities| entities.focus().is_some());
        if pauses {
            self.cursor = cx.cursor();
            cx.push_scene(SceneRequest::new(&self.scene).with_data(cx.scene_name()));
            play(cx, &self.sound);
        }
        Ok(pauses)
    }
}

/// Goes above the buttons of a menu, to give them sounds and a way out. It starts on the button whose tag is the
/// scene's data, if there is one.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Menu {
    music: Option<Handle<Sound>>,
    moved: Option<Handle<Sound>>,
    chosen: Option<Handle<Sound>>,
    /// The button that Escape, Start and B click. If it `asks_twice`, they first only move the focus there.
    back: Required<Entity>,
    asks_twice: bool,
}

impl Script for Menu {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        cx.set_cursor(Cursor::Normal);
        if let Some(music) = &self.music {
            cx.play_music(music, 1.0);
        }
        let (me, data) = (cx.entity()?, cx.scene_data().clone());
        let entities = cx.entities()?;
        let first = data.as_str().and_then(|tag| entities.find_under(me, tag));
        entities.set_focus(first.or(entities.focus()))
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match event {
            Event::ButtonFocused { is_focused: false, .. } => play(cx, &self.moved),
            Event::ButtonClicked { .. } => play(cx, &self.chosen),
            _ if is_escape(event) || event.pressed() == Some(GamepadButton::B.into()) => {
                let back = *self.back;
                if self.asks_twice && cx.entities()?.focus() != Some(back) {
                    cx.entities()?.set_focus(Some(back))?;
                } else {
                    cx.raise_to(back, Event::button_clicked(back));
                }
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// What a button does.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Choice {
    does: Deed,
    /// The scene to enter.
    scene: String,
    /// The tag of the button to start on there. Without one, this scene's data is passed on.
    focus: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Deed {
    #[default]
    Enter,
    Pause,
    Resume,
    Save,
    Load,
    Quit,
}

/// Each scene has one save, under its name.
fn slot(cx: &Context) -> String {
    cx.scene_data().as_str().unwrap_or("sandbox").to_owned()
}

fn set_disabled(cx: &mut Context, is_disabled: bool) -> Result {
    let me = cx.entity()?;
    cx.world()?.need_mut::<UiButton>(me)?.disabled = is_disabled;
    Ok(())
}

impl Script for Choice {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        if self.does == Deed::Load { set_disabled(cx, !cx.saves().contains(&slot(cx))) } else { Ok(()) }
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match (event, self.does) {
            (Event::ButtonClicked { .. }, Deed::Enter) => {
                cx.stop_music(0.6);
                let data = self.focus.as_deref().map_or_else(|| cx.scene_data().clone(), Value::from);
                cx.enter_scene(SceneRequest::from(&*self.scene).with_data(data));
            }
            (Event::ButtonClicked { .. }, Deed::Pause) => cx.raise(Event::custom(PAUSE, ())),
            (Event::ButtonClicked { .. }, Deed::Resume) => cx.pop_scene(PAUSE),
            (Event::ButtonClicked { .. }, Deed::Save) => cx.save_scene(&slot(cx))?,
            (Event::ButtonClicked { .. }, Deed::Load) => cx.enter_scene(SceneRequest::saved(&slot(cx))),
            (Event::ButtonClicked { .. }, Deed::Quit) => cx.close(),
            (Event::Saved { .. }, Deed::Load) => set_disabled(cx, false)?,
            _ => {}
        }
        Ok(false)
    }
}

/// Tells in its entity's `text` how a save or a load went.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct News;

impl Script for News {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let news = match event {
            Event::Saved { .. } => "Saved",
            Event::SaveFailed { .. } => "Cannot save",
            Event::SceneFailed { .. } => "Cannot load",
            _ => return Ok(false),
        };
        let me = cx.entity()?;
        cx.world()?.need_mut::<Text>(me)?.text = news.into();
        Ok(false)
    }
}
