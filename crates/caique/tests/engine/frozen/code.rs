//! The Rust side of the frozen game. Its names and fields are in the frozen files, and so must stay.

use std::collections::HashMap;

use caique::core::{Allowance, Engine, SaveRequest, SavedScene, Scene, TimerId, UpdateReport};
use caique::prelude::*;

#[derive(Default, Serialize, Deserialize)]
struct Health {
    points: u32,
    shield: Option<f32>,
}

#[derive(Default, Serialize, Deserialize)]
enum Mood {
    #[default]
    Calm,
    Startled {
        frame: u64,
    },
}

/// Stores all that it knows as `keeper`.
#[derive(Default, Serialize, Deserialize)]
struct Keeper {
    ward: Option<Entity>,
    prize: Option<Handle<Prefab>>,
    mood: Mood,
    bell: Option<TimerId>,
    heard: HashMap<String, u32>,
    rolls: Vec<usize>,
}

impl Script for Keeper {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        if !cx.is_restored() {
            let (me, ward) = (cx.entity()?, self.ward.ok_or("there is no ward")?);
            self.bell = Some(cx.entities()?.raise_after(1.0, Some(me), Event::custom("bell", Vec3::Y))?);
            cx.entities()?.call_after(1.25, None, "retag", &[ward.into(), "Guarded".into()])?;
        }
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        if let Some(value) = event.named("bell") {
            let (me, prize) = (cx.entity()?, self.prize.as_ref().ok_or("there is no prize")?);
            let entities = cx.entities()?;
            let spawned = entities.spawn_prefab(prize, Some(me))?;
            entities.set_tag(spawned, "Prize");
            entities.transform_mut(spawned).ok_or("no place")?.position =
                value.as_vector().ok_or("no vector")?;
        }
        for name in ["bell", "noise"].into_iter().filter(|name| event.named(name).is_some()) {
            *self.heard.entry(name.into()).or_default() += 1;
            if matches!(self.mood, Mood::Calm) {
                self.mood = Mood::Startled { frame: cx.time().frame };
            }
        }
        Ok(false)
    }

    fn on_late_update(&mut self, cx: &mut Context, _: f32) -> Result {
        if cx.time().frame.is_multiple_of(16) {
            self.rolls.push(cx.random().below(1000));
        }
        let bell = self.bell.ok_or("there is no bell")?;
        let left = cx.entities()?.time_left(bell);
        cx.store("keeper", Value::encode(&(&self.mood, &self.heard, &self.rolls, left))?)
    }
}

/// A point a run.
#[derive(Clone)]
struct Heal;

impl System for Heal {
    fn run(&mut self, world: &mut World, _: f32) -> Result {
        world.query::<&mut Health>().for_each(|health| health.points += 1);
        Ok(())
    }
}

/// A hand-written scene, which counts its frames and stores that as `tally`.
#[derive(Default, Serialize, Deserialize)]
struct Tally(u32);

impl Scene for Tally {
    fn update(&mut self, cx: &mut Context, _: f32, _: Allowance) -> Result<UpdateReport> {
        self.0 += 1;
        cx.store("tally", self.0).map(|()| UpdateReport::default())
    }

    fn save(&mut self, _: &mut Context, _: &SaveRequest) -> Result<SavedScene> {
        Value::encode(self).map(SavedScene::new)
    }
}

pub(crate) fn engine() -> Engine {
    let ecs = Ecs::new().component::<Health>("health").system("heal", Schedule::new().every(0.5), Heal);
    let ecs = ecs.setup(|world| {
        world.add_func("retag", |world, arguments| {
            world.set_tag(arguments[0].decode()?, &arguments[1].decode::<String>()?);
            Ok(Value::NULL)
        });
        world.add_func("stop_healing", |world, _| Ok(world.remove_system("heal").into()));
        Ok(())
    });
    let engine = caique::engine().scenes(ecs).script::<Keeper>("Keeper");
    engine.scene("tally", |cx| cx.saved.as_ref().map_or(Ok(Tally::default()), Value::decode))
}
