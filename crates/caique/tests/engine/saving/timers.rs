//! Timers that are plain data.

use caique::core::TimerId;
use caique::prelude::*;
use serde_json::json;

use super::{Slot, assert_same};
use crate::game::{STEP, Setup};

/// Sets and cancels timers at random, and writes down all that it hears.
#[derive(Default, Serialize, Deserialize)]
struct Fuses {
    timers: Vec<TimerId>,
    heard: Vec<String>,
}

impl Script for Fuses {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        // A closure is set again after every load, which must not disturb the others.
        cx.world()?.after(1e3, None, |_| Ok(()));
        Ok(())
    }

    fn on_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let (me, seconds, choice) = (cx.entity()?, cx.random().below(20) as f32 * 0.07, cx.random().below(8));
        let entities = cx.entities()?;
        let lamp = entities.find("Lamp").ok_or("there is no lamp")?;
        let odd = [Value::object([("entity", "word")]), Value::object([("$vector", 1)])];
        let value = [me.into(), Vec3::splat(seconds).into(), Color::WHITE.into(), seconds.into()];
        let event = Event::custom("rang", value.into_iter().chain(odd).collect::<Value>());
        match choice {
            0 => self.timers.push(entities.raise_after(seconds, None, event)?),
            1 => self.timers.push(entities.raise_after(seconds, Some(lamp), event)?),
            2 => self.timers.push(entities.call_after(
                seconds,
                None,
                "lift",
                &[lamp.into(), seconds.into()],
            )?),
            3 => entities.set_active(lamp, !entities.is_active(lamp)),
            4 => {
                let gone = entities.spawn_empty(None)?;
                entities.call_after(seconds, None, "lift", &[gone.into(), 1.into()])?;
                entities.despawn(gone);
            }
            5 if self.timers.len() > 2 => {
                let oldest = self.timers.remove(0);
                self.heard.push(format!(
                    "{:?} {}",
                    entities.time_left(oldest),
                    entities.cancel_timer(oldest)
                ));
            }
            _ => {}
        }
        Ok(())
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let Some(value) = event.named("rang") else { return Ok(false) };
        let parts: Vec<_> = value.items().collect();
        assert!(parts[0].as_entity() == Some(cx.entity()?) && parts[2].as_color() == Some(Color::WHITE));
        assert_eq!(parts[1].as_vector().map(|vector| f64::from(vector.x)), parts[3].as_f64());
        self.heard.push(format!("{} {:?} {} {}", cx.time().frame, parts[3].as_f64(), parts[4], parts[5]));
        Ok(true)
    }
}

fn game(scripts: &[&str]) -> Setup {
    let ecs = Ecs::new().setup(|world| {
        world.add_func("lift", |world, arguments| {
            let (entity, height): (Entity, f32) = (arguments[0].decode()?, arguments[1].decode()?);
            world
                .get_mut::<Transform>(entity)
                .into_iter()
                .for_each(|it| it.position.y = it.position.y / 2.0 + height);
            Ok(Value::NULL)
        });
        Ok(())
    });
    Setup::new(json!({ "root": { "scripts": scripts, "children": [{ "tag": "Lamp" }] } }))
        .wire(|engine| engine.scenes(ecs).script::<Fuses>("Fuses"))
}

#[test]
fn a_game_with_timers_goes_on_after_a_load_as_the_uninterrupted_one_does() {
    let (slot, mut whole) = (Slot::new(), game(&["Fuses"]).start());
    let mut saves = String::new();
    for round in 0..6 {
        let text = slot.save(whole.steps(17));
        let mut restored = slot.load(game(&["Fuses"]), &text);
        assert_same(&slot.save(&mut restored), &text, &format!("just loaded, in round {round}"));
        assert_same(&slot.save(restored.steps(100)), &slot.save(whole.steps(100)), &format!("round {round}"));
        saves += &text;
    }
    for part in [r#""raise""#, r#""call""#, r#""left""#, r#""due""#, "#gone-", "Some(0.", "None false"] {
        assert!(saves.contains(part), "{part} has not been tried");
    }
}

#[test]
fn a_timer_outlasts_an_edit_to_the_save_and_the_id_of_a_closure_names_no_later_one() {
    let (slot, mut first) = (Slot::new(), game(&[]).start());
    let lamp = first.entity("Lamp");
    let entities = first.entities().unwrap();
    let timer = entities.call_after(4.0 * STEP, None, "lift", &[lamp.into(), 3.into()]).unwrap();
    let closure = entities.world().unwrap().after(1.0, None, |_| Ok(()));
    let mut file: serde_json::Value = serde_json::from_str(&slot.save(first.steps(1))).unwrap();
    file["root"]["children"].as_array_mut().unwrap().insert(0, json!({ "tag": "New" }));

    let mut restored = slot.load(game(&[]), &file.to_string());
    let (lamp, entities) = (restored.entity("Lamp"), restored.entities().unwrap());
    entities.world().unwrap().after(1.0, None, |_| Ok(()));
    assert_eq!([timer, closure].map(|timer| entities.time_left(timer)), [Some(3.0 * STEP), None]);
    let heights =
        [2, 1].map(|frames| restored.steps(frames).entities().unwrap().transform(lamp).unwrap().position.y);
    assert_eq!(heights, [0.0, 3.0]);

    file["saved"]["state"]["timers"]["waiting"][0]["owner"] = json!({ "entity": "nobody" });
    slot.load(game(&[]), &file.to_string()).expect_problem(&["warning", "nobody", "without this timer"]);
}
