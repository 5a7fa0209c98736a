//! Angles as files spell them.

use std::f32::consts::TAU;

use serde::{Deserialize, Deserializer, Serialize};

use crate::value::{ambient, interpret};
use crate::{Result, Value};

/// An angle in radians. A file gives it as a number in radians, or as a string such as `"90deg"`.
///
/// Use it for the parameters of your own scripts to let them take degrees too.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
#[serde(transparent)]
pub struct Angle(pub f32);

impl Angle {
    /// The angle of so many degrees.
    ///
    /// ```
    /// use caique_core::{Angle, Value};
    ///
    /// assert_eq!(Value::from("90deg").decode::<Angle>()?, Angle::degrees(90.0));
    /// # Ok::<(), caique_core::Error>(())
    /// ```
    pub const fn degrees(degrees: f32) -> Self {
        Self(degrees.to_radians())
    }

    /// Reads an angle, and warns of a number that was probably meant as degrees.
    pub(crate) fn read(value: &Value) -> Result<Self> {
        let angle = Self::read_any(value)?;
        // Two decimals of slack, for those who round a full turn up.
        if value.as_str().is_none() && angle.0.abs() > TAU + 0.02 {
            let warning = value.error(format!("{value} radians is more than a full turn"));
            ambient::warn(warning.with_help(format!("for degrees, write \"{value}deg\"")));
        }
        Ok(angle)
    }

    pub(crate) fn read_any(value: &Value) -> Result<Self> {
        let wrong = || value.expected("an angle: a number in radians, or a string such as \"90deg\"");
        let Some(text) = value.as_str() else {
            return if value.as_f64().is_some() { f32::deserialize(value).map(Self) } else { Err(wrong()) };
        };
        let text = text.trim().to_ascii_lowercase();
        let (number, unit) =
            match (text.strip_suffix("deg").or(text.strip_suffix('°')), text.strip_suffix("rad")) {
                (Some(number), _) => (number, 1f64.to_radians()),
                (_, Some(number)) => (number, 1.0),
                _ => return Err(wrong()),
            };
        let radians = number.trim().parse::<f64>().map(|number| (number * unit) as f32);
        radians.ok().filter(|radians| radians.is_finite()).map(Self).ok_or_else(wrong)
    }
}

impl<'de> Deserialize<'de> for Angle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        interpret(deserializer, Self::read)
    }
}
