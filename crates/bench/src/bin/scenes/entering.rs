//! The main thread's frames while a large scene comes and goes.

use caique::core::{App, FrameStats};
use caique_bench::sampling::percentile;
use caique_bench::table::Table;

use crate::project::{CAMERA, Project, count_props, enter, milliseconds, props, scene};

const ENTITIES: usize = 100_000;
/// 4 MiB each, once decoded.
const TEXTURES: usize = 50;
const SIDE: u32 = 1024;
const RUNS: usize = 5;
const FRAME: f64 = 1000.0 / 60.0;

fn engine_time(frame: &FrameStats) -> f64 {
    milliseconds(frame.frame_time.saturating_sub(frame.driver_time))
}

fn frame(app: &mut App) -> FrameStats {
    app.pace();
    app.step();
    app.last_frame().clone()
}

/// The loading frames, and the scene's first.
fn switch(app: &mut App, scene: &str) -> (Vec<FrameStats>, FrameStats) {
    enter(app, scene);
    let mut loading = Vec::new();
    loop {
        match frame(app) {
            stats if stats.loading => loading.push(stats),
            first => return (loading, first),
        }
    }
}

fn worst(frames: &[FrameStats], time: impl Fn(&FrameStats) -> f64) -> f64 {
    frames.iter().map(time).fold(0.0, f64::max)
}

pub fn add_rows(table: &mut Table) {
    let project = Project::new();
    project.write_materials(TEXTURES, Some(SIDE));
    project.write("large.scn.json", scene(props(ENTITIES, TEXTURES).chain([CAMERA.into()])));
    let run = |_| {
        let mut app = project.start(&project.as_played());
        (0..5).for_each(|_| _ = frame(&mut app));
        let (entering, first) = switch(&mut app, "large.scn.json");
        assert_eq!((count_props(&mut app), first.assets > 3 * TEXTURES), (ENTITIES, true));
        let steady = percentile((0..20).map(|_| engine_time(&frame(&mut app))).collect(), 0.5);
        let (mut leaving, last) = switch(&mut app, "lobby.scn.json");
        // Freeing comes after the switch.
        leaving.extend([last].into_iter().chain((0..30).map(|_| frame(&mut app))));
        assert!(app.last_frame().assets < TEXTURES);
        let driver = worst(&entering, |frame| milliseconds(frame.driver_time));
        [
            worst(&entering, engine_time),
            engine_time(&first),
            worst(&leaving, engine_time),
            steady,
            driver,
            entering.len() as f64,
        ]
    };
    let runs: Vec<_> = (0..RUNS).map(run).collect();
    let over_runs = |part: usize, fraction| percentile(runs.iter().map(|run| run[part]).collect(), fraction);
    for (part, name) in
        ["entering: worst loading frame", "entering: the scene's first frame", "leaving: worst frame"]
            .into_iter()
            .enumerate()
    {
        table.push(name, "ms", Some(0.5), vec![over_runs(part, 1.0), FRAME]);
    }
    table.push("entering: worst frame in the driver", "ms", None, vec![over_runs(4, 1.0), FRAME]);
    table.note(format!(
        "Entering: {ENTITIES} scripted entities and {} MiB of textures, in {} loading frames. Engine time on the main \
         thread, the worst of {RUNS} runs, beside a 60 Hz frame. A steady frame of that scene takes {:.1} ms.",
        (TEXTURES * 4 * (SIDE as usize).pow(2)) >> 20,
        over_runs(5, 0.5),
        over_runs(3, 0.5),
    ));
}
