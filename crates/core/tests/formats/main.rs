//! How core reads what people write, and what it says when it cannot.

mod calls;
mod cameras;
mod colors;
mod decoding;
mod fonts;
mod frames;
mod input;
mod layout;
mod lights;
mod memory;
mod merging;
mod messages;
mod picking;
mod reading;
mod round_trips;
mod space;
mod syntax;
mod time;
mod tiny_fonts;
mod tracking;
mod uniforms;
