//! What any [`Entities`] refuses, and the errors that say why.

use crate::{Entities, Entity, Error, Result, limits, nearest_name};

/// See [`Entities::check_parent`].
pub(super) fn parent<E: Entities + ?Sized>(entities: &E, entity: Entity, parent: Entity) -> Result {
    entities.check_alive(parent)?;
    let refused = |why: &str| {
        Error::new(format!(
            "{} cannot be a child of {}: {why}",
            entities.describe(entity),
            entities.describe(parent)
        ))
    };
    let lineage = || std::iter::successors(Some(parent), |&link| entities.parent(link));
    if let Some(steps) = lineage().position(|ancestor| ancestor == entity) {
        let names: Vec<_> = lineage().take(steps + 1).map(|link| entities.describe(link)).collect();
        return Err(
            refused("that would make a cycle").with_note(format!("as it is: {}", names.join(" is under ")))
        );
    }
    if lineage().count() + height(entities, entity) > limits::ENTITY_DEPTH {
        let limit = limits::ENTITY_DEPTH;
        return Err(refused(&format!("entities would be nested deeper than the limit of {limit}")));
    }
    Ok(())
}

/// The levels in the entity's subtree, itself included.
fn height<E: Entities + ?Sized>(entities: &E, entity: Entity) -> usize {
    1 + entities.children(entity).into_iter().map(|child| height(entities, child)).max().unwrap_or(0)
}

/// The error for a tag that none of the entity's descendants has.
#[cold]
pub(super) fn none_under<E: Entities + ?Sized>(entities: &E, entity: Entity, tag: &str) -> Error {
    if let Err(error) = entities.check_alive(entity) {
        return error;
    }
    let (mut left, mut tags) = (entities.children(entity), Vec::new());
    while let Some(next) = left.pop() {
        tags.extend(entities.tag(next).map(String::from));
        left.extend(entities.children(next));
    }
    untagged(format!("no entity under {} is tagged `{tag}`", entities.describe(entity)), tag, &tags)
}

#[cold]
pub(super) fn untagged(message: String, tag: &str, known: &[String]) -> Error {
    let error = Error::new(message);
    nearest_name(tag, known.iter().map(String::as_str))
        .into_iter()
        .fold(error, |error, near| error.with_help(format!("did you mean `{near}`?")))
}
