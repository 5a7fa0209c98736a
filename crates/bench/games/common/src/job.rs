//! What a game is asked to do.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Turning cubes, all behind the camera.
    CubesAway,
    /// Turning cubes, all in view.
    CubesInView,
    /// Turning cubes on all sides of the camera, so that each must be culled by itself.
    CubesAround,
    /// Cubes that stand still, all in view.
    CubesStill,
    /// Sprites that bounce around the window.
    Sprites,
}

const WORKS: [Work; 5] =
    [Work::CubesAway, Work::CubesInView, Work::CubesAround, Work::CubesStill, Work::Sprites];

/// It is written as words: the work, the count, and any switches of the game's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub work: Work,
    pub count: usize,
    pub switches: Vec<String>,
}

impl Job {
    /// The environment variable that holds it. The command line is left to the engine.
    pub const VARIABLE: &str = "GAME_JOB";

    pub fn new(work: Work, count: usize) -> Self {
        Self { work, count, switches: Vec::new() }
    }

    pub fn from_environment() -> Self {
        let text = std::env::var(Self::VARIABLE).unwrap_or_default();
        Self::parse(&text).unwrap_or_else(|| panic!("set {} to one of {WORKS:?} and a count", Self::VARIABLE))
    }

    fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_whitespace();
        let (work, count) = (words.next()?, words.next()?.parse().ok()?);
        let work = WORKS.into_iter().find(|known| format!("{known:?}") == work)?;
        Some(Self { work, count, switches: words.map(String::from).collect() })
    }

    pub fn has(&self, switch: &str) -> bool {
        self.switches.iter().any(|own| own == switch)
    }

    #[must_use]
    pub fn with(mut self, switch: &str) -> Self {
        self.switches.push(switch.into());
        self
    }

    /// Panics unless the work leaves so many things in view. Engines cull more or less tightly at the edges.
    pub fn check_visible(&self, visible: usize) {
        let wanted = match self.work {
            Work::CubesAway => 0..=0,
            Work::CubesAround => self.count / 200..=self.count / 20,
            _ => self.count..=self.count,
        };
        assert!(wanted.contains(&visible), "{visible} in view, and not {wanted:?}");
    }

    /// Panics unless every cube is there, and they have turned if they should. It takes the first number of each
    /// one's matrix in the world, in the order in which they were made.
    pub fn check_turned(&self, cosines: &[f32]) {
        let pairs = cosines.iter().zip(self.cubes());
        let turned = pairs.filter(|&(now, (_, turn))| (now - turn.cos()).abs() > 1e-5).count();
        let is_right = if self.work == Work::CubesStill { turned == 0 } else { turned > self.count / 2 };
        assert!(cosines.len() == self.count && is_right, "{turned} of {} cubes have turned", cosines.len());
    }

    /// Panics unless a picture of cubes shows them, or nothing if it should not. Its corner is the background.
    pub fn check_picture(&self, pixels: &[u8]) {
        let covered = pixels.chunks(4).filter(|&pixel| pixel != &pixels[..4]).count();
        let is_right = if self.work == Work::CubesAway { covered == 0 } else { covered > 10 * self.count };
        assert!(is_right, "{covered} pixels are covered");
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} {} {}", self.work, self.count, self.switches.join(" "))
    }
}
