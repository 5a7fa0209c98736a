//! `run`: playing a game until it ends, and writing what was asked for.

use std::time::{Duration, Instant};

use caique_core::{App, Engine, Reporter, Result};

use super::arguments::Run;
use super::note;
use super::output::{Output, check_apart, write_png};
use super::stats::StatsFile;
use super::wav::Wav;

/// How long a game runs, and where its picture goes, when it wanted a window and there is no display.
const FALLBACK_TIME: Duration = Duration::from_secs(3);
const FALLBACK_PICTURE: &str = "caique-screenshot.png";

pub(super) fn play(engine: Engine, mut run: Run, reporter: &Reporter) -> Result {
    check_apart(&run)?;
    // A repeatable run has no loading frames, and one of no frames at all still has its scene.
    let waits = run.options.fixed_step.is_some() || run.frames == Some(0);
    let mut app = if waits { engine.start(&run.options) } else { engine.launch(&run.options) }?;
    run.stats.iter().try_for_each(|path| Output::Stats.check(path, &app))?;
    // Also now, so that no long run is in vain.
    run.screenshot.iter().try_for_each(|path| Output::Screenshot.check(path, &app))?;
    let mut stats = run.stats.as_deref().map(StatsFile::create).transpose()?;
    let mut wav = run.audio_out.as_deref().map(|path| Wav::new(path, &app)).transpose()?;
    let is_fallback = app.no_display().is_some();
    if let Some(cause) = app.no_display() {
        let length = match run.frames {
            Some(frames) => format!("{frames} frames"),
            None if run.options.replay.is_some() => "the length of its replay".into(),
            None => format!("{} seconds", FALLBACK_TIME.as_secs()),
        };
        reporter.report(note(format!("{}, so the game runs off screen for {length}", cause.message())));
        run.screenshot.get_or_insert_with(|| FALLBACK_PICTURE.into());
    }

    let (mut started, mut frames) = (None, 0);
    let is_over = |app: &App, frames: u64, started: Option<Instant>| match run.frames {
        _ if !app.is_running() => true,
        Some(wanted) => frames >= wanted,
        // One that is typed and has no events still has its scene.
        None if run.options.replay.is_some() => !app.is_replaying() && (frames > 0 || !app.is_loading()),
        None => {
            is_fallback
                && !app.is_loading()
                && started.is_some_and(|started| started.elapsed() >= FALLBACK_TIME)
        }
    };
    while !is_over(&app, frames, started) {
        app.pace();
        app.step();
        if !app.last_frame().loading {
            frames += 1;
            started.get_or_insert_with(Instant::now);
        }
        wav.iter_mut().for_each(|wav| _ = reporter.ok(wav.add(&app.take_audio())));
        // A full disk should cost the statistics, and not the game.
        stats.take_if(|stats| reporter.ok(stats.write(app.last_frame())).is_none());
    }
    // The first scene was broken, and that has been said.
    if app.is_loading() && frames == 0 && reporter.error_count() > 0 {
        return Ok(());
    }

    run.save.iter().for_each(|path| _ = reporter.ok(app.save_scene(path)));
    wav.into_iter().for_each(|wav| _ = reporter.ok(wav.finish(&app)));
    if let Some(path) = &run.screenshot {
        let picture = app.screenshot()?;
        Output::Screenshot.check(path, &app)?;
        write_png(&picture, path)?;
        if is_fallback {
            reporter.report(note(format!("its last frame is in {}", path.display())));
        }
    }
    Ok(())
}
