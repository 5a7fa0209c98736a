use std::collections::BTreeMap;

use caique::prelude::*;

/// Spawns prefabs under its entity, as a picture in text says.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Course {
    /// From left to right. Each character is a step toward -Z, and `.` is nothing.
    lanes: Vec<String>,
    /// The prefab for each other character.
    legend: BTreeMap<String, Handle<Prefab>>,
    /// Metres from one lane to the next, and from one character to the next.
    width: f32,
    step: f32,
}

impl Script for Course {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        if cx.is_restored() { Ok(()) } else { self.lay_out(cx) }
    }

    fn on_edit(&mut self, cx: &mut Context) -> Result {
        let (me, world) = (cx.entity()?, cx.entities()?);
        for child in world.children(me) {
            world.despawn(child);
        }
        self.lay_out(cx)
    }
}

impl Course {
    fn lay_out(&self, cx: &mut Context) -> Result {
        let (me, world) = (cx.entity()?, cx.world()?);
        let middle = (self.lanes.len() as f32 - 1.0) / 2.0;
        for (lane, signs) in self.lanes.iter().enumerate() {
            for (row, sign) in signs.chars().enumerate().filter(|&(_, sign)| sign != '.') {
                let unknown = || Error::new(format!("`{sign}` is not in the `legend`"));
                let prefab = self.legend.get(&sign.to_string()).ok_or_else(unknown)?;
                let spawned = world.spawn_prefab(prefab, Some(me))?;
                let place = Vec3::new((lane as f32 - middle) * self.width, 0.0, row as f32 * -self.step);
                world.need_mut::<Transform>(spawned)?.position += place;
            }
        }
        Ok(())
    }
}
