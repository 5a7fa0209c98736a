//! Tests of the modules together: whole apps, started from files.

mod allocation;
mod dependencies;
mod events;
mod game;
mod input;
mod pixels;
mod probe;
mod scripts;
mod time;
mod window;
