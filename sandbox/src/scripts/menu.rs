use caique::prelude::*;

/// A playing unit's script: Tab goes round the scenes, and P pushes the pause menu.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tour {
    /// Each as the app's `scenes` and its own `name` spell it, in any letter case.
    scenes: Vec<String>,
    pause: String,
}

impl Script for Tour {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        // Anything else is a menu or the loading scene, and has its own keys.
        let Some(at) = self.scenes.iter().position(|name| name.eq_ignore_ascii_case(cx.scene_name())) else {
            return Ok(false);
        };
        match event {
            Event::KeyPressed(KeyCode::Tab) => cx.enter_scene(&*self.scenes[(at + 1) % self.scenes.len()]),
            Event::KeyPressed(KeyCode::P) => cx.push_scene(&*self.pause),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The script of a pushed scene: saves and loads the game under it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct PauseMenu {
    /// The name of the save.
    slot: String,
    #[serde(skip)]
    has_save: bool,
    #[serde(skip)]
    news: &'static str,
}

impl Script for PauseMenu {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        cx.set_cursor(Cursor::Normal);
        self.has_save = cx.saves().contains(&self.slot);
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        match event {
            Event::KeyPressed(KeyCode::P) => cx.pop_scene(()),
            Event::KeyPressed(KeyCode::S) => cx.save_scene(&self.slot).map(|()| self.news = "Saving")?,
            Event::KeyPressed(KeyCode::L) if self.has_save => cx.enter_scene(SceneRequest::saved(&self.slot)),
            Event::Saved(_) => (self.has_save, self.news) = (true, "Saved"),
            Event::SaveFailed(_) => self.news = "Cannot save",
            Event::SceneFailed(_) => self.news = "Cannot load",
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn on_draw(&mut self, _: &mut Context, frame: &mut Frame) -> Result {
        let (accent, dim) = (Color::hex(0x5fd38d), Color::hex(0x586179));
        let style = TextStyle::new(17.0).with_vertical_align(VerticalAlign::Baseline);
        let mut pen = frame.screen(Anchor::Center);
        pen.rect(Rect::centered(Vec2::ZERO, Vec2::new(300.0, 184.0)), Color::hex(0x14161c));
        pen.rect(Rect::centered(Vec2::Y * 91.0, Vec2::new(300.0, 2.0)), accent);
        pen.text("Paused", Vec2::new(-118.0, 44.0), &style.with_size(26.0));
        pen.text(self.news, Vec2::new(118.0, 44.0), &style.with_color(accent).with_align(Align::Right));
        for (y, key, action, is_on) in [
            (0.0, "P", "Play on", true),
            (-30.0, "S", "Save", true),
            (-60.0, "L", "Load the save", self.has_save),
        ] {
            let [key_color, color] = if is_on { [accent, Color::hex(0xe6e8ee)] } else { [dim; 2] };
            pen.text(key, Vec2::new(-116.0, y), &style.with_color(key_color));
            pen.text(action, Vec2::new(-84.0, y), &style.with_color(color));
        }
        Ok(())
    }
}
