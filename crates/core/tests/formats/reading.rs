//! Decodes JSON as if it were the file `test.json`.

use caique_core::{Assets, Conventions, Decoder, Error, Reporter, Result, Severity, Source, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) fn parse(bytes: impl Into<Vec<u8>>) -> Result<Value> {
    Value::parse(Source::new("test.json", bytes))
}

pub(crate) fn decoder(conventions: Conventions) -> Decoder {
    let assets = Assets::without_files(Reporter::collecting());
    let mut settings = assets.manager().settings();
    settings.conventions = conventions;
    assets.manager().set_settings(settings);
    Decoder::new(assets)
}

/// The value of a file that must give no message.
#[track_caller]
pub(crate) fn read<T: DeserializeOwned>(json: &str) -> T {
    read_under(Conventions::Standard, json)
}

#[track_caller]
pub(crate) fn read_under<T: DeserializeOwned>(conventions: Conventions, json: &str) -> T {
    let decoder = decoder(conventions);
    let value = decoder.decode(&parse(json).unwrap()).unwrap();
    let messages = decoder.reporter().take();
    assert!(messages.is_empty(), "{messages:?}");
    value
}

/// The value of a file that must give exactly one warning, and that warning.
#[track_caller]
pub(crate) fn warned<T: DeserializeOwned>(json: &str) -> (T, Error) {
    let decoder = decoder(Conventions::Standard);
    let value = decoder.decode(&parse(json).unwrap()).unwrap();
    let [warning] = <[Error; 1]>::try_from(decoder.reporter().take()).unwrap();
    assert_eq!(warning.severity(), Severity::Warning);
    (value, warning)
}

#[track_caller]
pub(crate) fn refused<T: DeserializeOwned>(json: &str) -> Error {
    let decoded = parse(json).and_then(|value| decoder(Conventions::Standard).decode::<T>(&value));
    let Err(error) = decoded else { panic!("{json} was accepted") };
    assert_eq!(error.severity(), Severity::Error);
    assert!(error.location().is_some(), "{error}");
    error
}

/// `current`, with the keys that `json` gives changed.
#[track_caller]
pub(crate) fn changed<T: Serialize + DeserializeOwned>(current: &T, json: &str) -> T {
    decoder(Conventions::Standard)
        .decode_over(&parse(json).unwrap(), &Value::encode(current).unwrap())
        .unwrap()
}

#[track_caller]
pub(crate) fn assert_says(problem: &Error, parts: &[&str]) {
    let text = problem.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "expected {parts:?} in:\n{text}");
}
