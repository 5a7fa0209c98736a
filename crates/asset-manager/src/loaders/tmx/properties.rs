//! Custom properties.

use std::path::Path;

use caique_core::{Color, CompactSort, Value};
use tiled::{Properties, PropertyValue};

use super::number_in;
use super::scan::Scan;

/// An object, in the order of the names.
pub(super) fn to_value(properties: &Properties, scan: &Scan<'_>) -> Value {
    let mut sorted: Vec<_> = properties.iter().collect();
    sorted.compact_sort_by_key(|(name, _)| *name);
    Value::object(sorted.into_iter().map(|(name, value)| (name.as_str(), one(value, scan))))
}

fn one(property: &PropertyValue, scan: &Scan<'_>) -> Value {
    match property {
        PropertyValue::BoolValue(flag) => (*flag).into(),
        PropertyValue::FloatValue(number) => (*number).into(),
        PropertyValue::IntValue(number) => (*number).into(),
        PropertyValue::ObjectValue(id) => (*id).into(),
        PropertyValue::StringValue(text) => text.as_str().into(),
        PropertyValue::ColorValue(tiled::Color { red, green, blue, alpha }) => {
            format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}").into()
        }
        // It knows the file that it stands in, so a handle that is made of it is looked up beside that.
        PropertyValue::FileValue(path) => scan.paths.get(number_in(Path::new(path))).cloned().into(),
        PropertyValue::ListValue(items) => items.iter().map(|item| one(item, scan)).collect(),
        PropertyValue::ClassValue { properties, .. } => to_value(properties, scan),
    }
}

pub(super) fn solid(properties: &Value) -> Option<bool> {
    properties.field("solid")?.as_bool()
}

pub(super) fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    let [r, g, b, a] = [red, green, blue, alpha].map(|part| f32::from(part) / 255.0);
    Color::rgba(r, g, b, a)
}
