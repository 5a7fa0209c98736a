//! One script, or a few that work together, to a file.

mod allowance_dial;
mod crowd;
mod fps;
mod jungle;
mod menu;
mod player_controller;
mod ring;
mod rotate;
mod startle;
mod walker;

pub(crate) use allowance_dial::AllowanceDial;
pub(crate) use crowd::{Agent, Crowd};
pub(crate) use fps::Fps;
pub(crate) use jungle::{Beetle, Fruit, Jungle, Parrot};
pub(crate) use menu::{Choice, Menu, News, Pause};
pub(crate) use player_controller::PlayerController;
pub(crate) use ring::Ring;
pub(crate) use rotate::Rotate;
pub(crate) use startle::Startle;
pub(crate) use walker::{Follow, Walker};
