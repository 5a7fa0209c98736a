//! Tests of the modules together: whole apps, started from files.

mod actions;
mod allocation;
mod buttons;
mod checking;
mod dependencies;
mod events;
mod game;
mod gamepads;
mod input;
mod luau;
mod models;
mod overlay;
mod pausing;
mod pixels;
mod probe;
mod reload;
mod replays;
mod saving;
mod scenes;
mod schemas;
mod scripts;
mod sound;
mod sprites;
mod starting;
mod time;
mod window;
