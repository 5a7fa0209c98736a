//! One voice, as kira plays it.
//!
//! kira's own sounds fade in decibels, start a few frames late, and stream only on a thread. This one follows linear
//! gains, and gives the same samples whether it is streamed or not.

use std::convert::Infallible;

use caique_core::Voice;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, interpolate_frame};

use crate::feed::Feed;

/// The seconds over which a jump in gain is spread, so that it does not click.
const DECLICK: f32 = 0.005;
/// The frames that must be pulled before the first of them is the current one.
const LOOKAHEAD: u8 = 3;

/// What a voice does until it is told otherwise.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    /// It goes from the first to the second in `seconds`.
    gains: [Frame; 2],
    seconds: f32,
    pitch: f32,
    looping: bool,
    is_mono: bool,
    stops_after: f32,
}

impl Order {
    pub(crate) fn new(voice: &Voice, seconds: f32) -> Self {
        let finite = |number: f32| if number.is_finite() { number } else { 0.0 };
        let pitch = finite(voice.pitch).clamp(0.0, 16.0);
        // A paused voice would hold its last sample.
        let gains = if pitch > 0.0 { voice.gains } else { [[0.0; 2]; 2] };
        Self {
            gains: gains.map(|[left, right]| Frame::new(finite(left), finite(right))),
            seconds,
            pitch,
            looping: voice.looping,
            is_mono: voice.is_mono,
            stops_after: f32::INFINITY,
        }
    }

    /// The last order: to go on as this one ends for so many seconds at most.
    pub(crate) fn ending_after(self, seconds: f32) -> Self {
        Self { gains: [self.gains[1]; 2], stops_after: seconds, ..self }
    }
}

pub(crate) struct Playback {
    orders: CommandReader<Order>,
    order: Order,
    /// Seconds since the order came.
    age: f64,
    /// How far the gain was from the order's, when that came.
    jump: Frame,
    feed: Feed,
    rate: f64,
    length: u64,
    next: u64,
    /// The frames around the current one, which is the second, and how far past it the voice is.
    window: [Frame; 4],
    phase: f64,
    past_end: u8,
    is_finished: bool,
}

impl Playback {
    /// `start` is where `feed` begins.
    pub(crate) fn new(
        sound: &caique_core::Sound,
        feed: Feed,
        start: u64,
        order: Order,
    ) -> (Self, CommandWriter<Order>) {
        let (writer, orders) = command_writer_and_reader();
        let playback = Self {
            orders,
            order,
            age: 0.0,
            // A sound's own attack is kept as it is.
            jump: if start == 0 { Frame::ZERO } else { Frame::ZERO - order.gains[0] },
            feed,
            rate: sound.rate().into(),
            length: sound.frames(),
            next: start,
            window: [Frame::ZERO; 4],
            phase: LOOKAHEAD.into(),
            past_end: 0,
            is_finished: false,
        };
        (playback, writer)
    }

    fn gain(&self) -> Frame {
        let (Order { gains: [from, to], seconds, stops_after, .. }, age) = (self.order, self.age as f32);
        let gain = from + (to - from) * (age / seconds).min(1.0) + self.jump * (1.0 - age / DECLICK).max(0.0);
        gain * (1.0 - (age - stops_after) / DECLICK).clamp(0.0, 1.0)
    }

    /// `None` while the feed is behind.
    fn sample(&mut self) -> Option<Frame> {
        while self.phase >= 1.0 && self.past_end < LOOKAHEAD {
            if self.next >= self.length && self.order.looping && self.past_end == 0 {
                self.next = 0;
            }
            let [left, right] = if self.next < self.length { self.feed.next(self.next)? } else { [0.0; 2] };
            self.past_end += u8::from(self.next >= self.length);
            self.window = [self.window[1], self.window[2], self.window[3], Frame::new(left, right)];
            self.next += 1;
            self.phase -= 1.0;
        }
        let [before, current, after, last] = self.window;
        (self.past_end < LOOKAHEAD)
            .then(|| interpolate_frame(before, current, after, last, self.phase as f32))
    }
}

impl Sound for Playback {
    fn on_start_processing(&mut self) {
        if let Some(order) = self.orders.read() {
            (self.jump, self.order, self.age) = (self.gain() - order.gains[0], order, 0.0);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let step = self.rate * f64::from(self.order.pitch) * dt;
        for frame in out {
            let (sample, gain) = (self.sample(), self.gain());
            self.phase += if sample.is_some() { step } else { 0.0 };
            self.age += dt;
            let sample = sample.unwrap_or(Frame::ZERO);
            let sample = if self.order.is_mono { sample.as_mono() } else { sample };
            *frame = Frame::new(sample.left * gain.left, sample.right * gain.right);
        }
        self.is_finished = self.past_end >= LOOKAHEAD || self.age as f32 >= self.order.stops_after + DECLICK;
        if self.is_finished {
            self.feed.close();
        }
    }

    fn finished(&self) -> bool {
        self.is_finished
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
