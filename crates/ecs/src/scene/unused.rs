//! Keys that a collider or a shape is given, and that its form has no use for.

use std::any::Any;

use caique_core::{Error, Shape, ShapeKind, Value, same_name};

use crate::{Collider, ColliderShape};

/// Warns where `written` gives such a key in place of the one that sizes the form. Beside that one it is harmless, and
/// a save has both.
#[inline]
pub(super) fn warn_of_unused(component: &dyn Any, written: &Value, report: &dyn Fn(Error)) {
    if let Some(collider) = component.downcast_ref::<Collider>() {
        let default = Collider::default();
        let (form, unused, used) = match collider.shape {
            ColliderShape::Box if collider.radius != default.radius => ("box", "radius", "size"),
            ColliderShape::Rect if collider.radius != default.radius => ("rect", "radius", "size"),
            ColliderShape::Sphere if collider.size != default.size => ("sphere", "size", "radius"),
            ColliderShape::Circle if collider.size != default.size => ("circle", "size", "radius"),
            _ => return,
        };
        warn(["collider", "shape", form], unused, used, written, report);
    } else if let Some(shape) = component.downcast_ref::<Shape>() {
        let (form, used, other) = match shape.kind {
            ShapeKind::Circle => ("circle", "radius", ("points", !shape.points.is_empty())),
            ShapeKind::Line => ("line", "points", ("radius", shape.radius.is_some())),
            ShapeKind::Polygon => ("polygon", "points", ("radius", shape.radius.is_some())),
            _ => return,
        };
        for (unused, is_given) in [("size", shape.size != Shape::default().size), other] {
            if is_given {
                warn(["shape", "type", form], unused, used, written, report);
            }
        }
    }
}

#[cold]
fn warn(
    [component, chooser, form]: [&str; 3],
    unused: &str,
    used: &str,
    written: &Value,
    report: &dyn Fn(Error),
) {
    let key = |name| {
        written.entries().map(|(key, _)| key).find(|key| key.as_str().is_some_and(|key| same_name(key, name)))
    };
    // What extends a prefab may choose another form, and cannot take the prefab's keys away.
    let file = |name| Some(written.field(name)?.location()?.source().name().to_owned());
    let is_inherited = file(chooser).zip(file(unused)).is_some_and(|(one, other)| one != other);
    if let (Some(key), None, false) = (key(unused), key(used), is_inherited) {
        let warning =
            Error::warning(format!("a {component} whose `{chooser}` is `{form}` does not use `{unused}`"));
        report(warning.with_help(format!("give it `{used}`, or another `{chooser}`")).at(key.location()));
    }
}
