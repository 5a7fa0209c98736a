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

    fn on_draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        let cells = |columns, rows| Frame::LABEL_CELL * Vec2::new(columns, rows);
        let size = cells(34.0, 10.0);
        let corner = ((cx.window_size() - size) / 2.0).round();
        let (accent, dim) = (Color::hex(0x5fd38d), Color::hex(0x586179));
        frame.push_panel(corner, size, Color::hex(0x14161c));
        frame.push_panel(corner, size.with_y(2.0), accent);
        frame.push_label(corner + cells(4.0, 1.5), "Paused", Color::WHITE);
        frame.push_label(corner + cells(30.0 - self.news.len() as f32, 1.5), self.news, accent);
        for (row, key, action, is_on) in [
            (4.0, "P", "Play on", true),
            (5.5, "S", "Save", true),
            (7.0, "L", "Load the save", self.has_save),
        ] {
            frame.push_label(corner + cells(4.0, row), key, if is_on { accent } else { dim });
            frame.push_label(
                corner + cells(8.0, row),
                action,
                if is_on { Color::hex(0xe6e8ee) } else { dim },
            );
        }
        Ok(())
    }
}
