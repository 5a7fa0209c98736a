use caique::prelude::*;

/// Fades its entity's model to another clip while the mouse points at its collider, and says so above it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Startle {
    /// The names of the two clips.
    calm: String,
    startled: String,
    cry: String,
    #[serde(skip)]
    is_startled: bool,
}

impl Script for Startle {
    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let is_captured = cx.cursor() == Cursor::Captured;
        let pointer = if is_captured { cx.window_size() / 2.0 } else { cx.input().mouse_position() };
        let (me, ray, entities) = (cx.entity()?, cx.screen_to_world(pointer), cx.entities()?);
        let hit =
            ray.and_then(|ray| entities.raycast(ray.origin, ray.direction, 50.0, SpatialFilter::default()));
        self.is_startled = hit.is_some_and(|hit| hit.entity == me);
        entities.play_clip(
            me,
            if self.is_startled { &self.startled } else { &self.calm },
            ClipOptions::LOOP.with_fade(0.25),
        )
    }

    fn on_draw(&mut self, cx: &mut Context, frame: &mut Frame) -> Result {
        let above = cx.transform()?.position + Vec3::Y * 0.5;
        if let Some(place) = cx.world_to_screen(above).filter(|_| self.is_startled) {
            let style =
                TextStyle::new(16.0).with_align(Align::Center).with_vertical_align(VerticalAlign::Center);
            let size = cx.measure_text(&self.cry, &style) + Vec2::new(20.0, 8.0);
            let place = cx.letterbox().window_to_screen(place, Anchor::Center).round();
            let mut pen = frame.screen(Anchor::Center).at(place);
            pen.rounded_rect(Rect::centered(Vec2::ZERO, size), 8.0, Color::rgba(0.03, 0.04, 0.08, 0.85));
            pen.text(&self.cry, Vec2::ZERO, &style);
        }
        Ok(())
    }
}
