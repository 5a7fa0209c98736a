//! A kira manager that is kept in step with each frame's voices.

use std::convert::Infallible;
use std::sync::Arc;

use caique_core::{Reporter, Sound, SoundId, Voice, limits};
use kira::backend::{Backend, Renderer};
use kira::command::CommandWriter;
use kira::effect::Effect;
use kira::info::Info;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Frame};

use crate::feed::Feed;
use crate::voice::{Order, Playback};

/// The seconds by which a device may be behind the game, and still play a sound whole.
const LAG: f32 = 0.25;

/// A backend that hands its renderer over to whoever will run it.
struct Detached(Option<Renderer>);

impl Backend for Detached {
    /// The sample rate.
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

struct Playing {
    id: SoundId,
    sound: Arc<Sound>,
    orders: CommandWriter<Order>,
    last_order: Order,
    /// Whether the game has played it to its end.
    is_through: bool,
}

pub(crate) struct Stage {
    manager: AudioManager<Detached>,
    playing: Vec<Playing>,
    /// Whether a device runs the renderer.
    is_live: bool,
    is_new: bool,
    reporter: Reporter,
}

impl Stage {
    pub(crate) fn new(rate: u32, is_live: bool, reporter: Reporter) -> (Self, Renderer) {
        // Voices that are on their way out need room too.
        let main = MainTrackBuilder::new().sound_capacity(4 * limits::VOICES);
        let Ok(mut manager) = AudioManager::<Detached>::new(AudioManagerSettings {
            main_track_builder: main.with_built_effect(Box::new(Limiter { gain: 1.0 })),
            backend_settings: rate,
            ..Default::default()
        });
        let renderer = manager.backend_mut().0.take().expect("a new manager has started its backend");
        (Self { manager, playing: Vec::new(), is_live, is_new: true, reporter }, renderer)
    }

    pub(crate) fn play(&mut self, voices: &[Voice], dt: f32) {
        self.playing.retain_mut(|playing| {
            let is_listed = voices
                .iter()
                .any(|voice| voice.id == playing.id && Arc::ptr_eq(&voice.sound, &playing.sound));
            if !is_listed {
                playing.orders.write(playing.last_order.ending_after(if playing.is_through {
                    LAG
                } else {
                    0.0
                }));
            }
            is_listed
        });
        for voice in voices {
            let order = Order::new(voice, dt);
            let end = voice.time + f64::from(dt) * f64::from(voice.pitch);
            let is_through = !voice.looping && end >= voice.sound.duration();
            if let Some(playing) = self.playing.iter_mut().find(|playing| playing.id == voice.id) {
                playing.orders.write(order);
                (playing.last_order, playing.is_through) = (order, is_through);
            } else if let Some(orders) = self.start(voice, order) {
                let (id, sound) = (voice.id, voice.sound.clone());
                self.playing.push(Playing { id, sound, orders, last_order: order, is_through });
            }
        }
        self.is_new = false;
    }

    /// `None` if there is no room yet.
    fn start(&mut self, voice: &Voice, order: Order) -> Option<CommandWriter<Order>> {
        let (sound, track) = (&voice.sound, self.manager.main_track());
        if sound.frames() == 0 || track.num_sounds() >= track.sound_capacity() {
            return None;
        }
        // What began while the device was opening is heard from its start.
        let time = if self.is_new && self.is_live && voice.time < LAG.into() { 0.0 } else { voice.time };
        let start = ((time * f64::from(sound.rate())).round() as u64).min(sound.frames());
        let feed = self.reporter.ok(Feed::new(sound, start, self.is_live, &self.reporter))?;
        let (playback, orders) = Playback::new(sound, feed, start, order);
        track.play(playback).ok().map(|()| orders)
    }
}

/// Turns everything down while it would clip, and otherwise changes nothing.
struct Limiter {
    gain: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        // About 35 dB a second.
        let recovery = 1.0 + 4.0 * dt as f32;
        for frame in frames {
            let peak = frame.left.abs().max(frame.right.abs());
            self.gain = (self.gain * recovery).min(1.0 / peak).clamp(1e-6, 1.0);
            *frame *= self.gain;
        }
    }
}
