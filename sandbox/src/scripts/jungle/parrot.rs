use caique::prelude::*;

use super::beetle::STOMPED;
use super::play;

/// Speeds are in pixels a second.
const WALK: f32 = 70.0;
const FLY: f32 = 90.0;
const FLAP: f32 = 150.0;
const GLIDE: f32 = 32.0;
const FALL: f32 = 220.0;
const GRAVITY: f32 = 480.0;
/// Seconds without control after being hurt.
const DAZE: f32 = 0.6;

/// The player. It goes by the action `run`; `jump` flaps, and glides while it is held.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Parrot {
    flap: Option<Handle<Sound>>,
    step: Option<Handle<Sound>>,
    squawk: Option<Handle<Sound>>,
    splash: Option<Handle<Sound>>,
    /// The seconds that are left of being dazed, and of a wingbeat.
    dazed: f32,
    beating: f32,
    /// The way walked since the last footstep.
    stride: f32,
}

fn velocity<'a>(cx: &'a mut Context) -> Result<&'a mut Vec3> {
    let me = cx.entity()?;
    Ok(&mut cx.world()?.need_mut::<Velocity>(me)?.linear)
}

impl Parrot {
    fn hurt(&mut self, cx: &mut Context, away: f32) -> Result {
        (self.dazed, *velocity(cx)?) = (DAZE, Vec3::new(50.0 * away, 210.0, 0.0));
        play(cx, &self.squawk, 1.0)
    }
}

impl Script for Parrot {
    fn on_update(&mut self, cx: &mut Context, dt: f32) -> Result {
        let (me, map, feet) =
            (cx.entity()?, cx.entities()?.need_tagged("Level")?, cx.transform()?.position.truncate());
        let (input, is_dazed) = (cx.input(), self.dazed > 0.0);
        let (wish, flaps, glides) =
            (input.value("run"), input.just_pressed("jump") && !is_dazed, input.is_down("jump"));
        let (is_grounded, mut speed) = (cx.entities()?.is_grounded(me), *velocity(cx)?);
        (self.dazed, self.beating) = ((self.dazed - dt).max(0.0), (self.beating - dt).max(0.0));

        if !is_dazed {
            let (most, grip) = if is_grounded { (WALK, 18.0) } else { (FLY, 7.0) };
            speed.x += (wish * most - speed.x) * (1.0 - (-grip * dt).exp());
        }
        speed.y = (speed.y - GRAVITY * dt).max(if glides && !is_dazed { -GLIDE } else { -FALL });
        if flaps {
            (speed.y, self.beating) = (FLAP, 0.28);
            let pitch = cx.random().range(0.9..1.15);
            play(cx, &self.flap, pitch)?;
        }
        self.stride += if is_grounded { speed.x.abs() * dt } else { 0.0 };
        if self.stride > 12.0 {
            self.stride = 0.0;
            play(cx, &self.step, 1.0)?;
        }
        *velocity(cx)? = speed;

        let tile = cx.entities()?.tile_at(map, Some("Front"), feet + Vec2::Y * 8.0)?;
        if let Some(tile) = tile.filter(|tile| matches!(&*tile.class, "thorns" | "water") && speed.y <= 0.0) {
            self.hurt(cx, if speed.x < 0.0 { 1.0 } else { -1.0 })?;
            if *tile.class == *"water" {
                play(cx, &self.splash, 1.0)?;
            }
        }

        let clip = match is_grounded {
            _ if self.dazed > 0.0 => "hurt",
            _ if self.beating > 0.0 => "flap",
            true if speed.x.abs() > 10.0 => "walk",
            true => "idle",
            false if glides => "glide",
            false => "fall",
        };
        let world = cx.world()?;
        if wish != 0.0 && !is_dazed {
            world.need_mut::<Sprite>(me)?.flip[0] = wish < 0.0;
        }
        world.play_clip(me, clip, ClipOptions::LOOP)
    }

    fn resolve_event(&mut self, cx: &mut Context, event: &Event) -> Result<bool> {
        let Event::CollisionEntered(Contact { other, .. }) = *event else { return Ok(false) };
        if !cx.entities()?.has_tag(other, "Beetle") {
            return Ok(false);
        }
        let offset = cx.transform()?.position - cx.world()?.need::<Transform>(other)?.position;
        if offset.y > 1.0 && velocity(cx)?.y < 0.0 {
            velocity(cx)?.y = FLAP;
            cx.raise_to(other, Event::custom(STOMPED, ()));
        } else {
            self.hurt(cx, offset.x.signum())?;
        }
        Ok(true)
    }

    fn is_deferrable(&self) -> bool {
        false
    }
}
