//! Tests of the modules together: whole apps, started from files.

mod game;
mod pixels;
