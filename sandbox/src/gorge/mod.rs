//! Gorge, a whole 3D game: a parrot flies home down a river, gathering fruit.
//!
//! Its scenes, its course and all its numbers are in `assets/gorge`.

mod course;
mod flyer;
mod motion;
mod round;

use caique::core::Engine;

pub(crate) fn with_scripts(engine: Engine) -> Engine {
    engine
        .script::<course::Course>("Course")
        .script::<flyer::Flyer>("Flyer")
        .script::<motion::Trail>("Trail")
        .script::<motion::Sway>("Sway")
        .script::<motion::Puff>("Puff")
        .script::<round::Round>("Round")
        .script::<round::Scores>("Scores")
}
