//! Colours.

use caique_core::{Color, Result};

use super::{Functions, Type};
use crate::arguments::expected;
use crate::vm::{Call, Datum, Rgba};

pub(super) const LIBRARY: Functions = &[
    ("rgb", |call| {
        let alpha = if call.datum(4) == Datum::Nil { 1.0 } else { fraction(call, 4)? };
        Ok(Datum::Color(Rgba::new([fraction(call, 1)?, fraction(call, 2)?, fraction(call, 3)?, alpha])))
    }),
    ("hex", |call| Ok(call.word::<Color>(1)?.into())),
];

pub(super) const TYPE: Type = Type {
    name: "Color",
    prefix: "color:",
    getters: &[
        ("r", |call| Ok(parts(call)?[0].into())),
        ("g", |call| Ok(parts(call)?[1].into())),
        ("b", |call| Ok(parts(call)?[2].into())),
        ("a", |call| Ok(parts(call)?[3].into())),
    ],
    setters: &[],
    methods: &[&[
        ("mix", |call| Ok(call.get::<Color>(1)?.mix(call.get(2)?, call.get(3)?).into())),
        ("with_alpha", |call| {
            let [r, g, b, _] = parts(call)?;
            Ok(Datum::Color(Rgba::new([r, g, b, call.get(2)?])))
        }),
    ]],
};

fn parts(call: &Call<'_>) -> Result<[f64; 4]> {
    match call.datum(1) {
        Datum::Color(color) => Ok(color.parts()),
        other => Err(call.blame(1, expected("a colour", &other))),
    }
}

/// A little too much comes of arithmetic, and is cut off. Far too much was meant to be out of 255.
fn fraction(call: &Call<'_>, position: usize) -> Result<f64> {
    match call.get::<f64>(position)? {
        part if part > 16.0 => Err(call.blame(position, expected("a number from 0 to 1", &part.into()))),
        part => Ok(part),
    }
}
