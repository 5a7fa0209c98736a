//! Tests of the sandbox as a player or a build script meets it: the real binary, and its own assets.

mod checking;
mod command_line;
mod contracts;
#[cfg(target_os = "linux")]
mod desktop;
mod entering;
mod failures;
mod gorge;
mod homeward;
mod jungle;
mod manual;
mod menus;
#[cfg(unix)]
mod packages;
mod packs;
mod parrot;
mod play;
mod process;
mod replays;
mod saving;
mod scenes;
mod sound;
#[cfg(target_os = "linux")]
mod units;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod x11;
