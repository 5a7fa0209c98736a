use std::f32::consts::TAU;

use caique::prelude::*;

/// Fills a disc with instances of a prefab.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Crowd {
    prefab: Required<Handle<Prefab>>,
    /// The tag that the prefab gives its instances.
    tag: String,
    count: usize,
    radius: f32,
}

impl Script for Crowd {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        if cx.is_restored() { Ok(()) } else { self.gather(cx) }
    }

    fn on_edit(&mut self, cx: &mut Context) -> Result {
        let entities = cx.entities()?;
        for member in entities.find_all(&self.tag) {
            entities.despawn(member);
        }
        self.gather(cx)
    }
}

impl Crowd {
    fn gather(&self, cx: &mut Context) -> Result {
        for _ in 0..self.count {
            let random = cx.random();
            let position =
                Quat::from_rotation_y(random.range(0.0..TAU)) * Vec3::X * self.radius * random.unit().sqrt();
            let facing = Quat::from_rotation_y(random.range(0.0..TAU));
            let world = cx.world()?;
            let member = world.spawn_prefab(&self.prefab, None)?;
            world.insert(member, Transform::at(position).with_rotation(facing));
        }
        Ok(())
    }
}

/// Thinks about where to go: with the current, around obstacles, and away from a threat.
///
/// It only sets its velocity, and the engine moves it in every frame. So an agent whose thinking is deferred still
/// glides smoothly, and is only slower to react. Its colour shows how long it had to wait.
#[derive(Serialize, Deserialize)]
pub(crate) struct Agent {
    threat: Option<Entity>,
    /// Units a second, when calm.
    speed: f32,
    /// How near the threat may come.
    comfort: f32,
    /// How far from the middle of the world it will go.
    range: f32,
}

impl Default for Agent {
    fn default() -> Self {
        Self { threat: None, speed: 2.0, comfort: 7.0, range: 150.0 }
    }
}

const PROMPT: Color = Color::hex(0x5fd38d);
const LATE: Color = Color::hex(0xffc24b);
const STALE: Color = Color::hex(0xff5d5d);

impl Agent {
    /// The velocity that it would like to have at `position`.
    fn wish(&self, world: &World, position: Vec3, time: f32) -> Vec3 {
        // Each part depends only on the other axis, so the current swirls without heaping agents up.
        let wave = |along: f32| (along * 0.16 + time * 0.2).sin() + 0.5 * (along * 0.37 - time * 0.3).sin();
        let mut wish = Vec3::new(wave(position.z), 0.0, wave(position.x + 9.0)) * self.speed;
        if position.length() > self.range {
            wish -= position.normalize() * self.speed * 2.0;
        }
        if let Some(ahead) = world.nearest(position, SpatialFilter::default().with_layers(&["obstacle"])) {
            wish += ahead.normal.with_y(0.0) * (2.0 - ahead.distance).max(0.0) * self.speed * 1.5;
        }
        if let Some(threat) = self.threat.and_then(|threat| world.get::<Transform>(threat)) {
            let away = (position - threat.position).with_y(0.0);
            wish += away.normalize_or_zero() * (self.comfort - away.length()).max(0.0) * self.speed * 1.5;
        }
        wish
    }
}

impl Script for Agent {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (me, time, position) = (cx.entity()?, cx.time(), cx.transform()?.position);
        let world = cx.world()?;
        let wish = self.wish(world, position, time.elapsed as f32);
        let velocity = world.need_mut::<Velocity>(me)?;
        velocity.linear = velocity.linear.lerp(wish, (dt * 6.0).min(1.0));
        let heading = position + velocity.linear;

        let waited = dt - time.dt;
        if let Some(object) = world.get_mut::<RenderObject>(me) {
            object.color =
                PROMPT.mix(LATE, (waited / 0.3).min(1.0)).mix(STALE, (waited - 0.3).clamp(0.0, 1.0));
        }
        cx.transform_mut()?.look_at(heading);
        Ok(())
    }
}
