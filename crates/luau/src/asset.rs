//! A `.luau` file as an asset: read and compiled on a worker, along with what it names.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use caique_core::{Asset, Error, LoadContext, Loader, Location, Result, Source, Value, limits};

use crate::globals::Globals;
use crate::vm::Bytecode;

/// The compiler takes about a hundred times this in memory.
const LARGEST: u64 = 16 << 20;

pub(crate) struct Compiled {
    pub source: Arc<Source>,
    pub code: Bytecode,
}

impl Asset for Compiled {
    const NAME: &'static str = "script";
    const SUFFIX: &'static str = ".luau.json";
}

#[derive(Default)]
pub(crate) struct Compiler {
    /// Only a check needs them.
    globals: OnceLock<Globals>,
}

impl Loader for Compiler {
    type Asset = Compiled;

    const EXTENSIONS: &'static [&'static str] = &["luau"];

    fn load(&self, description: &Value, _: &LoadContext<'_>) -> Result<Arc<Compiled>> {
        Err(description.expected("the path of a `.luau` file"))
    }

    fn load_raw(&self, path: &Value, cx: &LoadContext<'_>) -> Result<Arc<Compiled>> {
        let source = cx.read_text(path)?;
        if source.text().len() as u64 > LARGEST {
            return Err(limits::file_too_large(source.name(), LARGEST));
        }
        if cx.is_reload() && source.text().trim().is_empty() {
            return Err(Error::new("the file is empty").at(source.line(1)));
        }
        // Type definitions are for editors, and are not in the language that the compiler reads.
        let text = if source.path().to_ascii_lowercase().ends_with(".d.luau") { "" } else { source.text() };
        let code = Bytecode::compile(text).map_err(|message| syntax_error(&message, &source))?;

        let assets = cx.assets();
        if assets.manager().settings().is_checking {
            let warnings = self.globals.get_or_init(|| Globals::new(assets)).warnings(&code, &source);
            warnings.into_iter().for_each(|warning| assets.reporter().report(warning));
        }
        for (function, bytes) in named_files(text) {
            let (written, place) = (&text[bytes.clone()], source.span(bytes));
            if function == "require" {
                let module = assets.resolve::<Compiled>(&module_path(written, Some(place)))?;
                // Not `load`: a module that is broken, or that leads back here, is an error only once it is required.
                assets.manager().clone().wait(module.key().id());
            } else {
                assets.reporter().ok(assets.resolve_any(&Value::string_at(written, place)));
            }
        }
        Ok(Arc::new(Compiled { source, code }))
    }
}

/// The path that `require(name)` means, where it stands at `place`.
pub(crate) fn module_path(name: &str, place: Option<Location>) -> Value {
    let path =
        if name.to_ascii_lowercase().ends_with(".luau") { name.to_owned() } else { format!("{name}.luau") };
    place.map_or_else(|| path.as_str().into(), |place| Value::string_at(&path, place))
}

fn syntax_error(message: &str, source: &Arc<Source>) -> Error {
    let split = message.split_once(": ").and_then(|(line, cause)| Some((line.parse().ok()?, cause)));
    let (line, cause) = split.unwrap_or((1, message));
    let mut characters = cause.chars();
    let first = characters.next().map(|first| first.to_ascii_lowercase());
    Error::new(String::from_iter(first) + characters.as_str()).at(source.line(line))
}

/// Each `require("...")` and `asset("...")` whose path is written out, and where that path is.
fn named_files(text: &str) -> Vec<(&str, Range<usize>)> {
    let tokens = tokens(text);
    let token = |at: usize| tokens.get(at).map_or("", |bytes| &text[bytes.clone()]);
    let named = |at: usize| {
        let is_member = at.checked_sub(1).is_some_and(|before| matches!(token(before), "." | ":"));
        let argument = match token(at) {
            "require" | "asset" if is_member => return None,
            "require" | "asset" if token(at + 1) == "(" && token(at + 3) == ")" => at + 2,
            "require" | "asset" => at + 1,
            _ => return None,
        };
        let is_plain = token(argument).len() > 2 && token(argument).starts_with(['"', '\'']);
        let bytes = tokens.get(argument).filter(|_| is_plain && !token(argument).contains('\\'))?;
        Some((token(at), bytes.start + 1..bytes.end - 1))
    };
    (0..tokens.len()).filter_map(named).collect()
}

/// The words, strings and single marks of a file that compiles, without its comments.
pub(crate) fn tokens(text: &str) -> Vec<Range<usize>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let comment = rest.strip_prefix("--");
        let length = match first {
            _ if let Some(comment) = comment => {
                2 + long_bracket(comment).or_else(|| comment.find('\n')).unwrap_or(comment.len())
            }
            '"' | '\'' | '`' => {
                let mut is_escaped = false;
                let is_end = |character: char| {
                    let was_escaped = is_escaped;
                    is_escaped = character == '\\' && !was_escaped;
                    character == first && !was_escaped
                };
                rest[1..].find(is_end).map_or(rest.len(), |end| end + 2)
            }
            '.' if rest.starts_with("..") => 2,
            _ if is_word(first) => rest.find(|character| !is_word(character)).unwrap_or(rest.len()),
            _ => long_bracket(rest).unwrap_or(first.len_utf8()),
        };
        tokens.extend((comment.is_none() && !first.is_whitespace()).then_some(start..start + length));
        start += length;
    }
    tokens
}

/// The length of the `[==[ ... ]==]` that `text` begins with.
fn long_bracket(text: &str) -> Option<usize> {
    let after = text.strip_prefix('[')?;
    let level = after.len() - after.trim_start_matches('=').len();
    let closing = after[level..].starts_with('[').then(|| format!("]{}]", &after[..level]))?;
    Some(text.find(&closing).map_or(text.len(), |end| end + closing.len()))
}
