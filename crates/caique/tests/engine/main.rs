//! Tests of the modules together: whole apps, started from files.

mod allocation;
mod checking;
mod dependencies;
mod events;
mod game;
mod input;
mod models;
mod pixels;
mod probe;
mod reload;
mod saving;
mod scenes;
mod schemas;
mod scripts;
mod time;
mod window;
