//! The sandbox's scripts. They use only what any game can.

mod gorge;
#[cfg(doctest)]
mod manual;
mod scripts;

use caique_core::Engine;

/// Registers every script under the name that the sandbox's files, and Parrot's demo, use for it.
pub fn with_scripts(engine: Engine) -> Engine {
    gorge::with_scripts(engine)
        .script::<scripts::Rotate>("Rotate")
        .script::<scripts::PlayerController>("PlayerController")
        .script::<scripts::Fps>("FPS")
        .script::<scripts::Ring>("Ring")
        .script::<scripts::Crowd>("Crowd")
        .script::<scripts::Agent>("Agent")
        .script::<scripts::Walker>("Walker")
        .script::<scripts::Follow>("Follow")
        .script::<scripts::AllowanceDial>("AllowanceDial")
        .script::<scripts::Pause>("Pause")
        .script::<scripts::Menu>("Menu")
        .script::<scripts::Choice>("Choice")
        .script::<scripts::News>("News")
        .script::<scripts::Jungle>("Jungle")
        .script::<scripts::Parrot>("Parrot")
        .script::<scripts::Beetle>("Beetle")
        .script::<scripts::Fruit>("Fruit")
        .script::<scripts::Startle>("Startle")
}
