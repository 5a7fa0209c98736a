//! Values as JSON that people can read and compare, refusing what could not be read back.

use std::fmt::Write;

use foldhash::HashMap;

use crate::{AssetId, Assets, Entity, Error, Result, Value, ValueKind, limits};

/// The text of a file. `refer` gives what is written for an entity, and `assets` spells the paths of handles.
pub(crate) fn to_text(
    value: &Value,
    assets: Option<&Assets>,
    refer: &dyn Fn(Entity) -> Result<Value>,
) -> Result<String> {
    let mut writer =
        Writer { text: String::new(), path: Vec::new(), refer, assets, spelled: HashMap::default() };
    match writer.value(value) {
        Ok(()) => Ok(writer.text + "\n"),
        Err(error) => Err(writer.place(error)),
    }
}

struct Writer<'a> {
    text: String,
    /// Each list or object that is open, with the key or position in it that is being written.
    path: Vec<(Value, Value)>,
    refer: &'a dyn Fn(Entity) -> Result<Value>,
    assets: Option<&'a Assets>,
    spelled: HashMap<AssetId, Value>,
}

/// Whether it is short and flat enough for one line, as a transform is.
fn fits_a_line(value: &Value, room: &mut usize) -> bool {
    let is_counted = room.checked_sub(1).map(|left| *room = left).is_some();
    is_counted && value.parts().all(|part| part.kind() != ValueKind::Object && fits_a_line(&part, room))
}

/// A key is text by now, so an entity in it would come back as a number that names another entity, or none.
fn check_key(key: &Value) -> Result {
    let after = key.as_str().and_then(|key| key.split_once(r#"{"entity":"#));
    if after.is_some_and(|(_, bits)| bits.starts_with(|first: char| first.is_ascii_digit())) {
        return Err(Error::new("an entity cannot be the key of a map").with_help("keep a `Vec` of pairs"));
    }
    Ok(())
}

impl Writer<'_> {
    fn value(&mut self, value: &Value) -> Result {
        match value.kind() {
            ValueKind::List => self.container(
                value,
                ['[', ']'],
                value.items().zip(0u32..).map(|(item, at)| (at.into(), item)),
            ),
            ValueKind::Object => self.container(value, ['{', '}'], value.entries()),
            _ if let Some(entity) = value.as_entity() => self.value(&(self.refer)(entity)?),
            _ if let Some(handle) = value.as_handle() => match handle.reference() {
                reference if reference.is_null() => Err(Error::new(format!(
                    "this {} was made in code, so no file can name it",
                    handle.kind().name()
                ))
                .with_help("leave its entity out of saves, and make it again in `on_attach`")),
                // A handle that once led nowhere still has its path as it was written.
                reference => {
                    let spell = || {
                        self.assets.map_or_else(
                            || reference.clone(),
                            |assets| {
                                let own = assets.wait_until_settled(handle);
                                assets.manager().portable(own.reference(), &Default::default())
                            },
                        )
                    };
                    let reference = self.spelled.entry(handle.id()).or_insert_with(spell).clone();
                    self.value(&reference)
                }
            },
            _ if let Some(number) = value.as_f64().filter(|number| !number.is_finite()) => {
                Err(Error::new(format!("JSON has no {number}")))
            }
            _ => write!(self.text, "{value}").map_err(Error::new),
        }
    }

    fn container(
        &mut self,
        whole: &Value,
        [open, close]: [char; 2],
        parts: impl Iterator<Item = (Value, Value)>,
    ) -> Result {
        if self.path.len() == limits::JSON_DEPTH {
            return Err(Error::new(format!("it is nested deeper than the limit of {}", limits::JSON_DEPTH)));
        }
        let is_one_line = fits_a_line(whole, &mut 24);
        let pad = if open == '{' && !whole.is_blank() { " " } else { "" };
        self.text.push(open);
        for (position, (key, part)) in parts.enumerate() {
            self.text.push_str(if position == 0 { "" } else { "," });
            self.path.push((whole.clone(), key.clone()));
            self.separate(is_one_line, if position == 0 { pad } else { " " });
            if open == '{' {
                check_key(&key)?;
                write!(self.text, "{key}: ").map_err(Error::new)?;
            }
            self.value(&part)?;
            // With room for the brackets that are still open, and their indentation.
            if (self.text.len() + limits::JSON_DEPTH * (limits::JSON_DEPTH + 2)) as u64 > limits::JSON_BYTES {
                return Err(limits::file_too_large("its file", limits::JSON_BYTES));
            }
            self.path.pop();
        }
        self.separate(is_one_line, pad);
        self.text.push(close);
        Ok(())
    }

    fn separate(&mut self, is_one_line: bool, space: &str) {
        if is_one_line {
            return self.text.push_str(space);
        }
        self.text.push('\n');
        self.path.iter().for_each(|_| self.text.push_str("  "));
    }

    /// Says where the writing stopped.
    fn place(&self, error: Error) -> Error {
        let step = |(_, key): &(Value, Value)| {
            key.as_str().map_or_else(|| format!("[{key}]"), |key| format!(".{key}"))
        };
        let path: String = self.path.iter().map(step).collect();
        let tag = self.path.iter().rev().find_map(|(whole, _)| whole.field("tag"));
        let owner = tag.map(|tag| format!(", in the entity tagged {tag}")).unwrap_or_default();
        if path.is_empty() {
            error
        } else {
            error.with_note(format!("at {}{owner}", path.trim_start_matches('.')))
        }
    }
}
