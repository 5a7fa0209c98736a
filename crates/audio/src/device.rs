//! The system's default device, which may be slow to open, missing, or gone in the middle of a game.
//!
//! kira's own backend waits for the device, panics if one that has gone cannot be opened again, and asks ALSA about
//! it twice a second from a thread whose messages cannot be stopped.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::Duration;

use caique_core::{Error, Mixer, Reporter, Result, Severity, Voice, catch_panic};
use kira::backend::Renderer;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{
    self, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
};

use crate::stage::Stage;

const RETRY: Duration = Duration::from_secs(2);
const WATCH: Duration = Duration::from_millis(100);

pub(crate) struct Device {
    /// `None` until the first attempt is over.
    stage: Option<Result<Stage>>,
    news: Receiver<Result<Stage>>,
    /// Asks for another attempt. Dropping it closes the device.
    wishes: SyncSender<()>,
    has_played: bool,
    /// Until it has been said that there is no sound.
    reporter: Option<Reporter>,
}

impl Device {
    pub(crate) fn open(reporter: Reporter) -> Result<Self> {
        let ((tell, news), (wishes, wished), for_stages) = (channel(), sync_channel(1), reporter.clone());
        std::thread::Builder::new()
            .name("caique-audio".into())
            .spawn(move || keep_open(&tell, &wished, &for_stages))?;
        Ok(Self { stage: None, news, wishes, has_played: false, reporter: Some(reporter) })
    }

    fn tell_of_silence(&mut self) {
        if let Some(Err(cause)) = &self.stage
            && let Some(reporter) = self.reporter.take()
        {
            let note = Error::new("there is no sound device, so the game runs silently");
            reporter.report(note.with_note(cause.message()).with_severity(Severity::Note));
        }
    }
}

impl Mixer for Device {
    fn play(&mut self, voices: &[Voice], dt: f32) {
        self.news.try_iter().for_each(|stage| self.stage = Some(stage));
        self.has_played |= !voices.is_empty();
        match &mut self.stage {
            Some(Ok(stage)) => stage.play(voices, dt),
            Some(Err(_)) if self.has_played => {
                self.tell_of_silence();
                _ = self.wishes.try_send(());
            }
            _ => {}
        }
    }
}

impl Drop for Device {
    /// A short run may end before the first attempt does.
    fn drop(&mut self) {
        if self.has_played && self.stage.is_none() {
            self.stage = self.news.recv_timeout(RETRY).ok();
            self.tell_of_silence();
        }
    }
}

/// Each device gets a new stage, on which the voices start again where the game has them.
fn keep_open(news: &Sender<Result<Stage>>, wishes: &Receiver<()>, reporter: &Reporter) {
    loop {
        hush();
        let (tell, faults) = sync_channel(1);
        let cause = match catch_panic(|| connect(tell, reporter)) {
            Ok((stage, _stream)) => {
                _ = news.send(Ok(stage));
                loop {
                    if wishes.recv_timeout(WATCH) == Err(RecvTimeoutError::Disconnected) {
                        return;
                    } else if let Ok(fault) = faults.try_recv() {
                        break Error::new(fault);
                    }
                }
            }
            Err(cause) => cause,
        };
        _ = news.send(Err(cause));
        std::thread::sleep(RETRY);
        if wishes.recv().is_err() {
            return;
        }
    }
}

/// Keeps ALSA's complaints on this thread off standard error. Each call drops those so far.
fn hush() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

fn connect(faults: SyncSender<cpal::Error>, reporter: &Reporter) -> Result<(Stage, Stream)> {
    let host = cpal::available_hosts().into_iter().next().ok_or("the system has no sound service")?;
    let device = cpal::host_from_id(host).map_err(Error::new)?.default_output_device();
    let device = device.ok_or("the system names no default device")?;
    let offer = device.default_output_config().map_err(Error::new)?;
    let (stage, renderer) = Stage::new(offer.sample_rate(), true, reporter.clone());
    let start = match offer.sample_format() {
        SampleFormat::I16 => start::<i16>,
        SampleFormat::I32 => start::<i32>,
        _ => start::<f32>,
    };
    Ok((stage, start(&device, offer.config(), renderer, faults).map_err(Error::new)?))
}

fn start<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut renderer: Renderer,
    faults: SyncSender<cpal::Error>,
) -> Result<Stream, cpal::Error> {
    let mut mixed = vec![0.0; 512 * usize::from(config.channels)];
    let hushed = std::sync::Once::new();
    let fill = move |out: &mut [T], _: &cpal::OutputCallbackInfo| {
        hushed.call_once(hush);
        renderer.on_start_processing();
        for out in out.chunks_mut(mixed.len()) {
            renderer.process(&mut mixed[..out.len()], config.channels);
            out.iter_mut().zip(&mixed).for_each(|(out, &sample)| *out = T::from_sample(sample));
        }
    };
    let complain = move |fault: cpal::Error| {
        hush();
        if !matches!(fault.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            _ = faults.try_send(fault);
        }
    };
    let stream = device.build_output_stream(config, fill, complain, None)?;
    stream.play().map(|()| stream)
}
