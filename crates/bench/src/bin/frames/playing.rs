//! The rows that come from playing the games.

use caique_bench::filter::Filter;
use caique_bench::sampling::{median, take_turns};
use caique_bench::table::Table;
use game_common::{Job, Work};

use crate::display::Display;
use crate::games::{Figures, Game};

const ROUNDS: usize = 5;
/// A software driver takes seconds for a frame of a million cubes.
const SLOW_ROUNDS: usize = 3;

const BEVY_SWITCHES: &[&str] = &[
    "all-cores",
    "no-indirect-drawing",
    "no-cpu-culling",
    "no-clusters",
    "no-pipelining",
    "no-static-transforms",
];
const MACROQUAD_SWITCHES: &[&str] = &["large-batches", "nearest", "weak-texture"];

struct Bench<'a> {
    filter: &'a Filter,
    display: Display,
    table: Table,
}

/// A contestant's figures in each round.
struct Rounds(Vec<Figures>);

impl Rounds {
    fn of(&self, figure: &str) -> f64 {
        median(self.0.iter().map(|figures| figures.get(figure).copied().unwrap_or(f64::NAN)).collect())
    }

    fn or_better<'a>(&'a self, other: &'a Self, figure: &str) -> &'a Self {
        if self.of(figure) <= other.of(figure) { self } else { other }
    }
}

pub fn run(filter: &Filter) -> Table {
    let table = Table::new("Whole frames, at 1280x720", ["caique", "other"]);
    let mut bench = Bench { filter, display: Display::open(), table };
    if cfg!(feature = "bevy") {
        bench.facing_away();
    }
    bench.in_view(100_000, "100,000");
    bench.in_view(1_000_000, "1,000,000");
    bench.around();
    bench.lit();
    bench.sprites();
    bench.allocations();
    bench.table
}

impl Bench<'_> {
    fn wants(&self, name: &str) -> bool {
        self.filter.accepts(name).then(|| eprintln!("running {name}")).is_some()
    }

    fn race<const N: usize>(&self, contestants: [(&Game, Job); N]) -> [Rounds; N] {
        let play = |(game, job): &(&Game, Job)| game.play(job, &self.display).unwrap();
        let count = if contestants[0].1.count > 100_000 { SLOW_ROUNDS } else { ROUNDS };
        let mut rounds = take_turns(&contestants, count, play).into_iter();
        std::array::from_fn(|_| Rounds(rounds.next().unwrap()))
    }

    fn row(&mut self, name: &str, unit: &'static str, target: Option<f64>, figure: &str, pair: [&Rounds; 2]) {
        self.table.push(name, unit, target, pair.map(|rounds| rounds.of(figure)).into());
    }

    /// Tries a peer's switches one after another, and keeps each that lowers `figure`. One may spoil another, so it
    /// does that in both orders.
    fn tuned(&mut self, name: &str, game: &Game, job: Job, switches: &[&str], figure: &str) -> Job {
        let time = |job: &Job| game.play(job, &self.display).map_or(f64::INFINITY, |figures| figures[figure]);
        let better = |a: (f64, Job), b: (f64, Job)| if b.0 < a.0 { b } else { a };
        let step = |best: (f64, Job), switch: &&str| {
            let tried = best.1.clone().with(switch);
            better(best, (time(&tried), tried))
        };
        let plain = time(&job);
        let forward = switches.iter().fold((plain, job.clone()), step);
        let (best, job) = better(forward, switches.iter().rfold((time(&job), job), step));
        self.table.note(format!("{name}, `{figure}`: {plain:.1} with no switch, and {best:.1} as `{job}`."));
        job
    }

    fn facing_away(&mut self) {
        let name = "100,000 cubes, facing away";
        if self.wants(name) {
            let (job, bevy) = (Job::new(Work::CubesAway, 100_000), Game::build("bevy"));
            let best = self.tuned("Bevy", &bevy, job.clone(), BEVY_SWITCHES, "frame_ms");
            let (caique, bare) = (Game::build("caique"), Game::build("bare"));
            let [ours, theirs, untuned, floor] =
                self.race([(&caique, job.clone()), (&bevy, best), (&bevy, job.clone()), (&bare, job)]);
            self.row(
                &format!("{name}: frame, to Bevy"),
                "ms",
                Some(0.1),
                "frame_ms",
                [&ours, theirs.or_better(&untuned, "frame_ms")],
            );
            self.row("the same, to Bevy with no switch", "ms", None, "frame_ms", [&ours, &untuned]);
            self.row("the same, to bare OpenGL", "ms", None, "frame_ms", [&ours, &floor]);
            for (what, unit, figure) in
                [("start to first frame", "ms", "start_ms"), ("peak memory", "MiB", "peak_mib")]
            {
                let least = theirs.or_better(&untuned, figure);
                self.row(&format!("{what}, to Bevy"), unit, Some(0.5), figure, [&ours, least]);
            }
            self.note_parts(name, &ours);
        }
    }

    fn in_view(&mut self, count: usize, written: &str) {
        let name = format!("{written} cubes in view");
        if self.wants(&name) {
            let (job, caique, bare) =
                (Job::new(Work::CubesInView, count), Game::build("caique"), Game::build("bare"));
            let [ours, still, drawing, alone] = self.race([
                (&caique, job.clone()),
                (&caique, Job::new(Work::CubesStill, count)),
                (&bare, job.clone()),
                (&bare, job.with("no-drawing")),
            ]);
            self.row(
                &format!("{name}: engine, to a bare loop"),
                "ms",
                Some(2.0),
                "engine_ms",
                [&ours, &drawing],
            );
            self.row("the same, to a bare loop that never draws", "ms", None, "engine_ms", [&ours, &alone]);
            self.row("the same standing still, to moving", "ms", Some(0.25), "engine_ms", [&still, &ours]);
            self.note_parts(&name, &ours);
            if count <= 100_000 {
                let job = Job::new(Work::CubesInView, count);
                let [ours, bare] = self.race([(&caique, job.clone().with("threads=1")), (&bare, job)]);
                self.row("moving on one thread, to a bare loop", "ms", None, "engine_ms", [&ours, &bare]);
            }
        }
    }

    fn around(&mut self) {
        let name = "100,000 cubes around the camera";
        if self.wants(name) {
            let job = Job::new(Work::CubesAround, 100_000);
            let [ours, bare] =
                self.race([(&Game::build("caique"), job.clone()), (&Game::build("bare"), job)]);
            self.row(&format!("{name}: engine, to a bare loop"), "ms", None, "engine_ms", [&ours, &bare]);
        }
    }

    fn lit(&mut self) {
        let name = "10,000 lit cubes";
        if !self.wants(name) {
            return;
        }
        let (job, caique) = (Job::new(Work::CubesInView, 10_000), Game::build("caique"));
        if cfg!(feature = "bevy") {
            let bevy = Game::build("bevy");
            let best = self.tuned("Bevy", &bevy, job.clone(), BEVY_SWITCHES, "frame_ms");
            let [ours, theirs, untuned] =
                self.race([(&caique, job.clone()), (&bevy, best), (&bevy, job.clone())]);
            self.row(
                &format!("{name}: frame, to Bevy"),
                "ms",
                Some(0.125),
                "frame_ms",
                [&ours, theirs.or_better(&untuned, "frame_ms")],
            );
            self.row("the same, to Bevy with no switch", "ms", None, "frame_ms", [&ours, &untuned]);
        }
        let [ours, bare] = self.race([(&caique, job.clone()), (&Game::build("bare"), job)]);
        self.row(&format!("{name}: frame, to bare OpenGL"), "ms", Some(1.2), "frame_ms", [&ours, &bare]);
        self.note_parts(name, &ours);
    }

    fn sprites(&mut self) {
        let name = "100,000 sprites";
        if self.wants(name) {
            let (job, macroquad) = (Job::new(Work::Sprites, 100_000), Game::build("macroquad"));
            let [lean, quick] = ["engine_ms", "frame_ms"]
                .map(|figure| self.tuned("macroquad", &macroquad, job.clone(), MACROQUAD_SWITCHES, figure));
            let [ours, lean, quick] =
                self.race([(&Game::build("caique"), job), (&macroquad, lean), (&macroquad, quick)]);
            self.row(&format!("{name}: engine, to macroquad"), "ms", Some(0.25), "engine_ms", [&ours, &lean]);
            self.row(&format!("{name}: frame, to macroquad"), "ms", Some(1.0), "frame_ms", [&ours, &quick]);
            self.note_parts(name, &ours);
        }
    }

    fn allocations(&mut self) {
        for (work, things) in [(Work::CubesInView, "cubes"), (Work::Sprites, "sprites")] {
            let name = format!("allocations with 200,000 {things}, to 20,000");
            if self.wants(&name) {
                // A job allocates once for each thread that shares it, so both get as many.
                let (caique, job) = (Game::build("caique"), |count| Job::new(work, count).with("threads=2"));
                let counts = [200_000, 20_000].map(|count| caique.play(&job(count), &self.display).unwrap());
                // Less what is done only now and then, which weighs more on slow frames.
                self.table.push(
                    &name,
                    "a frame",
                    Some(1.0),
                    counts.map(|one| one["allocations"].floor()).into(),
                );
            }
        }
    }

    fn note_parts(&mut self, name: &str, ours: &Rounds) {
        let [update, prepare, frame] = ["update_ms", "prepare_ms", "frame_ms"].map(|figure| ours.of(figure));
        let driver = frame - update - prepare;
        self.table.note(format!(
            "Caique, {name}: {update:.2} ms to update, {prepare:.2} to prepare, {driver:.1} in the driver and display."
        ));
    }
}
