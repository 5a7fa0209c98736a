//! Finding out whether an edited entry is sound, without touching the world.

use caique_core::{AssetId, Assets, Decoder, Error, Reporter, Result, Value, catch_panic};
use foldhash::HashSet;

/// Reads as `decoder` does and reports nothing: what is wrong with an old version has been said, or mended.
pub(super) fn quiet(decoder: &Decoder) -> Decoder {
    with_assets(decoder, decoder.assets().reporting_to(Reporter::collecting()))
}

/// Reads as `decoder` does, and holds what it names only while it lives. The unloading policy would keep the assets
/// of a refused edit, and their errors would point to that version of the file ever after.
pub(super) fn passing(decoder: &Decoder) -> Decoder {
    with_assets(decoder, Assets::new(decoder.assets().manager().clone()).keeping())
}

fn with_assets(decoder: &Decoder, assets: Assets) -> Decoder {
    let ids = decoder.clone();
    Decoder::new(assets).with_entities(move |id| ids.entity(id))
}

/// Whether `{ "entity": "id" }` stands anywhere in the value.
pub(super) fn has_reference(value: &Value) -> bool {
    value.field("entity").is_some_and(|id| id.as_str().is_some())
        || value.items().chain(value.entries().map(|(_, item)| item)).any(|part| has_reference(&part))
}

/// Reads the new version of a component or script, and loads all that it needs, so that nothing blinks when it comes
/// into use. What was wrong with the old version too does not hold it up.
pub(super) fn try_edit<T>(
    old: Option<(T, &Decoder)>,
    new: (T, &Decoder),
    read: impl Fn(&T, &Decoder) -> Result,
) -> Result {
    let found = problems(&new.0, &passing(new.1), &read);
    let known = old
        .filter(|_| !found.is_empty())
        .map(|old| problems(&old.0, &quiet(&passing(old.1)), &read))
        .unwrap_or_default();
    let is_new = |error: &Error| known.iter().all(|old| old.message() != error.message());
    found.into_iter().find(is_new).map_or(Ok(()), Err)
}

fn problems<T>(written: &T, decoder: &Decoder, read: &impl Fn(&T, &Decoder) -> Result) -> Vec<Error> {
    let assets = decoder.assets();
    if let Err(error) = catch_panic(|| read(written, decoder)) {
        return vec![error];
    }
    let (mut handles, mut seen, mut failures) = (assets.kept(), HashSet::<AssetId>::default(), Vec::new());
    assets.load_all(handles.clone());
    while let Some(handle) = handles.pop() {
        if seen.insert(handle.id()) {
            failures.extend(assets.manager().failure(handle.id()));
            handles.extend(assets.manager().dependencies(handle.id()));
        }
    }
    failures
}
