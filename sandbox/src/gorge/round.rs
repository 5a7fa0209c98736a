use caique::core::SceneFile;
use caique::prelude::*;

use super::flyer::CRASHED;

/// The key of the high score among the stored values.
const BEST: &str = "gorge-best";
/// The events that end the outro, with the data for the next scene.
const WON: &str = "won";
const LOST: &str = "lost";

fn best(cx: &Context) -> Result<u32> {
    cx.stored(BEST).map_or(Ok(0), |best| best.decode())
}

/// The rules. It goes on the player, keeps the score and the HUD, and ends the round.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Round {
    /// What a fruit is worth for each link of the chain, and the most links that count.
    fruit_points: u32,
    longest_chain: u32,
    /// Above this speed, fruit is worth double.
    double_speed: f32,
    /// What each life is worth at the goal.
    life_points: u32,
    /// Seconds from the end to the scene that tells of it.
    outro: f32,
    won: Required<Handle<SceneFile>>,
    lost: Required<Handle<SceneFile>>,
    effects: Required<Effects>,

    score: u32,
    /// How many fruit have been picked since the last miss or crash.
    chain: u32,
    is_over: bool,
}

/// Prefabs with sounds.
#[derive(Serialize, Deserialize)]
struct Effects {
    picked: Handle<Prefab>,
    missed: Handle<Prefab>,
    crashed: Handle<Prefab>,
    won: Handle<Prefab>,
    lost: Handle<Prefab>,
}

fn show(cx: &mut Context, effect: &Handle<Prefab>) -> Result<Entity> {
    let me = cx.entity()?;
    cx.world()?.spawn_prefab(effect, Some(me))
}

impl Round {
    fn pick(&mut self, cx: &mut Context, fruit: Entity) -> Result {
        let (me, sparks, world) = (cx.entity()?, show(cx, &self.effects.picked)?, cx.world()?);
        let is_fast = -world.need::<Velocity>(me)?.linear.z > self.double_speed;
        self.chain = (self.chain + 1).min(self.longest_chain);
        let points = self.fruit_points * self.chain * if is_fast { 2 } else { 1 };
        self.score += points;
        world.despawn(fruit);
        let label = world.need_under(sparks, "Points")?;
        world.need_mut::<Text>(label)?.text = format!("+{points}");
        // A semitone higher for each link.
        world.need_mut::<AudioSource>(sparks)?.pitch *= (self.chain as f32 / 12.0).exp2();
        Ok(())
    }

    fn end(&mut self, cx: &mut Context, is_won: bool) -> Result {
        let (me, best) = (cx.entity()?, best(cx)?);
        cx.store(BEST, best.max(self.score))?;
        cx.entities()?.stop_source(me);
        let news = if self.score > best { "A new best!".to_owned() } else { format!("Best {best}") };
        let data = Value::object([("score", self.score.to_string()), ("news", news)]);
        // A save keeps such a timer.
        let event = Event::custom(if is_won { WON } else { LOST }, data);
        cx.entities()?.raise_after(self.outro, Some(me), event)?;
        self.is_over = true;
        show(cx, if is_won { &self.effects.won } else { &self.effects.lost }).map(drop)
    }
}

impl Script for Round {
    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        for (name, scene) in [(WON, &self.won), (LOST, &self.lost)] {
            if let Some(data) = event.named(name) {
                cx.push_scene(SceneRequest::from(Handle::clone(scene)).with_data(data.clone()));
            }
        }
        if self.is_over {
            return Ok(false);
        }
        let (me, world) = (cx.entity()?, cx.world()?);
        if let Some(lives) = event.named(CRASHED) {
            if let Some(heart) = world.children(world.need_tagged("Hearts")?).last() {
                world.despawn(heart);
            }
            self.chain = 0;
            show(cx, &self.effects.crashed)?;
            if lives.decode::<u32>()? == 0 {
                self.end(cx, false)?;
            }
        } else if let Event::CollisionEntered(contact) = event {
            match world.tag(contact.other) {
                Some("Fruit") if contact.entity == me => self.pick(cx, contact.other)?,
                // The net that the player drags has caught it.
                Some("Fruit") if self.chain > 0 => {
                    self.chain = 0;
                    show(cx, &self.effects.missed)?;
                }
                Some("Goal") => {
                    self.score += self.life_points * world.find_all("Heart").len() as u32;
                    self.end(cx, true)?;
                }
                _ => {}
            }
        }
        Ok(false)
    }

    fn on_late_update(&mut self, cx: &mut Context, _: f32) -> Result {
        let (flown, world) = (cx.transform()?.position.z, cx.world()?);
        let goal = world.need::<Transform>(world.need_tagged("Goal")?)?.position.z;
        world.need_mut::<Transform>(world.need_tagged("Progress")?)?.scale.x = (flown / goal).min(1.0);
        world.need_mut::<Text>(world.need_tagged("Score")?)?.text = self.score.to_string();
        world.need_mut::<Text>(world.need_tagged("Chain")?)?.text =
            if self.chain > 1 { format!("chain ×{}", self.chain) } else { String::new() };
        Ok(())
    }
}

/// Fills in its entity's `text`: `{best}` with the high score, and `{score}` and `{news}` from the round before.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Scores;

impl Script for Scores {
    fn on_attach(&mut self, cx: &mut Context) -> Result {
        let (me, best, data) = (cx.entity()?, best(cx)?, cx.scene_data().clone());
        let text = &mut cx.world()?.need_mut::<Text>(me)?.text;
        *text = text.replace("{best}", &best.to_string());
        for key in ["score", "news"] {
            let value = data.field(key).unwrap_or_default();
            *text = text.replace(&format!("{{{key}}}"), value.as_str().unwrap_or_default());
        }
        Ok(())
    }
}
