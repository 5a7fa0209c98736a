//! `draw`: the canvas, in `on_draw`.

use caique_core::glam::Vec2;
use caique_core::{
    Anchor, Canvas, Color, Error, Frame, Paint, Rect, Result, Shape, Sprite, Text, Texture, Value,
};
use serde::de::DeserializeOwned;

use super::{Functions, done};
use crate::vm::{Call, Datum};

pub(super) const LIBRARY: Functions = &[
    ("on_screen", |call| {
        call.scope.anchor = Some(call.word::<Anchor>(1)?);
        frame(call).and_then(done)
    }),
    ("in_world", |call| {
        call.scope.anchor = None;
        frame(call).and_then(done)
    }),
    ("set_layer", |call| {
        call.scope.layer = call.get(1)?;
        frame(call).and_then(done)
    }),
    ("line", |call| {
        let (from, to, color, width) = (call.get(1)?, call.get(2)?, call.get(3)?, call.get_or(4, 1.0)?);
        pen(call, 1).map(|mut pen| pen.line(from, to, width, color)).and_then(done)
    }),
    ("rect", |call| {
        let (rect, paint) = (Rect::centered(call.get(1)?, call.get(2)?), paint(call, 3)?);
        pen(call, 1).map(|mut pen| pen.rect(rect, paint)).and_then(done)
    }),
    ("circle", |call| {
        let (center, radius, paint) = (call.get(1)?, call.get(2)?, paint(call, 3)?);
        pen(call, 1).map(|mut pen| pen.circle(center, radius, paint)).and_then(done)
    }),
    ("polygon", |call| {
        let (points, paint) = (call.get::<Vec<Vec2>>(1)?, paint(call, 2)?);
        pen(call, points.len()).map(|mut pen| pen.polygon(&points, paint)).and_then(done)
    }),
    ("shape", |call| {
        let (position, shape) = (call.get(2)?, component::<Shape>(call, 1, None)?);
        pen(call, shape.points.len()).map(|pen| pen.at(position).shape(&shape)).and_then(done)
    }),
    ("sprite", |call| {
        let (texture, position) = (call.handle::<Texture>(1)?, call.get(2)?);
        let sprite = match call.datum(3) {
            Datum::Nil => Sprite::new(texture),
            _ => component(call, 3, Some(("texture", texture.into())))?,
        };
        pen(call, 1).map(|pen| pen.at(position).sprite(&sprite)).and_then(done)
    }),
    ("text", |call| {
        let (text, position) = (text(call, 3)?, call.get(2)?);
        pen(call, text.text.chars().count()).map(|pen| pen.at(position).label(&text)).and_then(done)
    }),
    ("measure", |call| {
        text(call, 2).and_then(|text| Ok(call.cx()?.measure_text(&text.text, &text.style()).into()))
    }),
    ("wire", |call| {
        let (from, to, color) = (call.get(1)?, call.get(2)?, call.get(3)?);
        frame(call)?;
        call.count_drawn(1)?;
        frame(call).map(|frame| frame.push_line(from, to, color)).and_then(done)
    }),
];

fn frame<'c>(call: &'c mut Call<'_>) -> Result<&'c mut Frame> {
    let name = call.name.1;
    call.scope.frame.as_deref_mut().ok_or_else(|| {
        Error::new(format!("`draw.{name}` works only in `on_draw`"))
            .with_help("keep what is to be drawn in `self`, or give an entity a component that draws")
    })
}

/// For one thing of so many characters or points.
fn pen<'c>(call: &'c mut Call<'_>, parts: usize) -> Result<Canvas<'c>> {
    frame(call)?;
    call.count_drawn(parts.max(1))?;
    let (anchor, layer, frame) = (call.scope.anchor, call.scope.layer, frame(call)?);
    let pen = match anchor {
        Some(anchor) => frame.screen(anchor),
        None => frame.world(),
    };
    Ok(pen.with_layer(layer))
}

/// A colour, and then the width of an outline if it is not to be filled.
fn paint(call: &Call<'_>, position: usize) -> Result<Paint> {
    let color = call.get::<Color>(position)?;
    Ok(call
        .get::<Option<f32>>(position + 1)?
        .map_or(Paint::filled(color), |width| Paint::outlined(width, color)))
}

/// The component whose keys are the argument at `position`, and `more`.
fn component<T: DeserializeOwned>(
    call: &mut Call<'_>,
    position: usize,
    more: Option<(&str, Value)>,
) -> Result<T> {
    call.get::<Option<crate::vm::Table>>(position)?;
    let keys = call.value(position)?;
    let keys = Value::object(keys.entries().chain(more.map(|(key, value)| (key.into(), value))));
    call.cx()?.decoder().decode(&keys).map_err(|error| call.blame(position, error))
}

/// The first argument, in the style that is the argument at `position`.
fn text(call: &mut Call<'_>, position: usize) -> Result<Text> {
    let mut text =
        if call.datum(position) == Datum::Nil { Text::default() } else { component(call, position, None)? };
    text.text = match call.datum(1) {
        Datum::Number(number) => number.to_string(),
        _ => call.get(1)?,
    };
    // A frame does not keep what it shows loaded.
    if let Some((font, instance)) = text.font.as_ref().zip(call.scope.instance) {
        instance.file.held.borrow_mut().insert(format!("{:?}", font.key().id()), font.untyped().clone());
    }
    Ok(text)
}
