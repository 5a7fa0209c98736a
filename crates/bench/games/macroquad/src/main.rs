//! The sprites, on macroquad.
//!
//! It gathers vertices until `next_frame`, and calls the driver only then. So its time outside the driver is taken
//! to be that of the loop below, and its own work inside `next_frame` is left out.

use std::time::Instant;

use game_common::*;
use macroquad::miniquad::conf::Platform;
use macroquad::prelude::*;

fn settings() -> macroquad::conf::Conf {
    let window = Conf {
        window_width: WINDOW[0] as i32,
        window_height: WINDOW[1] as i32,
        platform: Platform { swap_interval: Some(0), ..Default::default() },
        ..Default::default()
    };
    let mut settings = macroquad::conf::Conf::from(window);
    if Job::from_environment().has("large-batches") {
        // As many sprites as 16-bit indices can name.
        (settings.draw_call_vertex_capacity, settings.draw_call_index_capacity) = (65_532, 98_298);
    }
    settings
}

#[macroquad::main(settings)]
async fn main() {
    let job = Job::from_environment();
    let texture = Texture2D::from_rgba8(SPRITE_SIDE as u16, SPRITE_SIDE as u16, &sprite_pixels());
    if job.has("nearest") {
        texture.set_filter(FilterMode::Nearest);
    }
    // A weak one is not counted again for each sprite.
    let shown = if job.has("weak-texture") { texture.weak_clone() } else { texture.clone() };
    let [left, top] = WINDOW.map(|side| (side - SPRITE_SIDE) as f32 / 2.0);
    let (mut sprites, mut stopwatch) = (Vec::from_iter(job.sprites()), Stopwatch::default());
    loop {
        clear_background(Color::new(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2], 1.0));
        let start = Instant::now();
        for ([x, y], [speed_x, speed_y]) in &mut sprites {
            bounce(x, speed_x, FIELD[0]);
            bounce(y, speed_y, FIELD[1]);
            draw_texture(&shown, left + *x, top - *y, WHITE);
        }
        if stopwatch.count_frame(&[("engine_ms", start.elapsed().as_secs_f64() * 1e3)]) {
            break;
        }
        next_frame().await;
    }
}
