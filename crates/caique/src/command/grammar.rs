//! Reading a command line by a table of its commands, and printing that table as help.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::PathBuf;

use caique_core::{Error, Result, nearest_name};
use lexopt::Arg;

#[derive(Clone)]
pub(super) struct Opt {
    /// As it is typed: `--frames`.
    pub name: &'static str,
    pub letter: Option<char>,
    /// What the help calls its value. Empty for a flag.
    pub value: &'static str,
    /// Empty for one that the help leaves out.
    pub help: String,
    pub is_required: bool,
}

impl Opt {
    pub(super) fn new(name: &'static str, value: &'static str, help: &str) -> Self {
        Self { name, letter: None, value, help: help.into(), is_required: false }
    }

    fn spelled(&self) -> String {
        if self.value.is_empty() { self.name.into() } else { format!("{} <{}>", self.name, self.value) }
    }
}

pub(super) struct Command {
    pub name: &'static str,
    pub about: &'static str,
    pub is_hidden: bool,
    /// The one word that is no option, and its help. `<WORD>` is required, and `[WORD]` is not.
    pub argument: Option<(&'static str, &'static str)>,
    pub options: Vec<Opt>,
}

/// The first command is the one that is meant when none is named.
pub(super) struct Grammar {
    pub program: String,
    pub about: &'static str,
    pub closing: &'static str,
    pub commands: Vec<Command>,
}

/// What a command line says.
pub(super) struct Call {
    pub command: &'static str,
    pub argument: Option<PathBuf>,
    /// The help or the version, if that is all that it asks for.
    pub answer: Option<String>,
    options: Vec<(&'static str, OsString)>,
}

impl Call {
    /// Of several, the last wins.
    fn value(&self, name: &str) -> Option<&OsStr> {
        self.options.iter().rfind(|(given, _)| *given == name).map(|(_, value)| &**value)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    pub(super) fn path(&self, name: &str) -> Option<PathBuf> {
        self.value(name).map(PathBuf::from)
    }

    pub(super) fn text(&self, name: &str) -> Result<Option<String>> {
        let text = |value: &OsStr| {
            let wrong =
                || Error::new(format!("`{name}` expects text, and `{}` is not UTF-8", value.display()));
            value.to_str().map(str::to_owned).ok_or_else(wrong)
        };
        self.value(name).map(text).transpose()
    }

    /// The value as `read` takes it, which is `wanted`.
    pub(super) fn read<T>(&self, name: &str, wanted: &str, read: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Some(text) = self.text(name)? else { return Ok(None) };
        read(&text).map(Some).ok_or_else(|| Error::new(format!("`{name}` expects {wanted}, found `{text}`")))
    }
}

impl Grammar {
    /// `words` are those after the program's name.
    pub(super) fn read(&self, words: &[OsString]) -> Result<Call> {
        let named =
            self.commands.iter().find(|command| words.first().is_some_and(|first| first == command.name));
        self.read_as(named, words)
            .map_err(|error| error.with_note(format!("`{} --help` says how to call it", self.called(named))))
    }

    fn read_as(&self, named: Option<&Command>, words: &[OsString]) -> Result<Call> {
        let command = named.unwrap_or(&self.commands[0]);
        let mut call = Call { command: command.name, argument: None, answer: None, options: Vec::new() };
        // Kept free, so that what follows it can one day be the game's own.
        if words.iter().any(|word| word == "--") {
            return Err(Error::new("unexpected argument `--`")
                .with_help("write a path that begins with `-` as `./-`"));
        }
        let mut parser = lexopt::Parser::from_args(&words[usize::from(named.is_some())..]);
        while let Some(word) = parser.next().map_err(Error::new)? {
            let (typed, letter) = match word {
                Arg::Short('h') | Arg::Long("help") => {
                    return Ok(Call { answer: Some(self.help(named)), ..call });
                }
                Arg::Short('V') | Arg::Long("version") if named.is_none() => {
                    return Ok(Call {
                        answer: Some(format!("caique {}\n", env!("CARGO_PKG_VERSION"))),
                        ..call
                    });
                }
                Arg::Value(word) if command.argument.is_none() || call.argument.is_some() => {
                    return Err(self.unexpected(&word, if named.is_some() { &[] } else { words }));
                }
                Arg::Value(word) if word.is_empty() => return Err(Error::new("the path is empty")),
                Arg::Value(word) => {
                    call.argument = Some(word.into());
                    continue;
                }
                Arg::Short(letter) => (format!("-{letter}"), Some(letter)),
                Arg::Long(name) => (format!("--{name}"), None),
            };
            let is_it = |option: &&Opt| option.name == typed || letter.is_some() && option.letter == letter;
            let Some(option) = command.options.iter().find(is_it) else {
                let shown = command.options.iter().filter(|option| !option.help.is_empty());
                return Err(Error::unknown(
                    "option",
                    &typed,
                    shown.map(|option| option.name).chain(["--help"]),
                ));
            };
            call.options.push((option.name, value_of(option, &mut parser)?));
        }
        let missing = command.options.iter().find(|option| option.is_required && !call.has(option.name));
        let argument = command.argument.filter(|(word, _)| word.starts_with('<') && call.argument.is_none());
        match missing.map(Opt::spelled).or(argument.map(|(word, _)| word.into())) {
            Some(missing) => Err(Error::new(format!("`{}` needs `{missing}`", command.name))),
            None => Ok(call),
        }
    }

    /// Where `words` start with no command, a word too many may be due to one that is late or misspelled.
    fn unexpected(&self, extra: &OsStr, words: &[OsString]) -> Error {
        let names = || self.commands.iter().map(|command| command.name);
        let first = words.first().map(|word| word.to_string_lossy()).unwrap_or_default();
        let late = names().find(|name| words.iter().any(|word| word == name));
        Error::new(match (late, nearest_name(&first, names())) {
            (Some(name), _) => format!("the command `{name}` must come first"),
            (_, Some(name)) => format!("unknown command `{first}`; did you mean `{name}`?"),
            _ => format!("unexpected argument `{}`", extra.display()),
        })
    }

    fn called(&self, named: Option<&Command>) -> String {
        named.map_or(self.program.clone(), |command| format!("{} {}", self.program, command.name))
    }

    fn help(&self, named: Option<&Command>) -> String {
        let (command, about) =
            (named.unwrap_or(&self.commands[0]), named.map_or(self.about, |own| own.about));
        let mut text = format!("{about}\n\nUsage: {}", self.called(named));
        if command.options.iter().any(|option| !option.is_required) {
            text += " [OPTIONS]";
        }
        let mut options = Vec::new();
        for option in command.options.iter().filter(|option| !option.help.is_empty()) {
            if option.is_required {
                _ = write!(text, " {}", option.spelled());
            }
            let letter = option.letter.map(|letter| format!("-{letter},")).unwrap_or_default();
            options.push((format!("{letter:3} {}", option.spelled()), option.help.as_str()));
        }
        options.push(("-h, --help".into(), "Print help"));
        _ = writeln!(text, "{}", command.argument.map(|(word, _)| format!(" {word}")).unwrap_or_default());
        if named.is_none() {
            _ = writeln!(text, "       {} <COMMAND>", self.program);
            let shown = self.commands.iter().filter(|command| !command.is_hidden);
            table(&mut text, "Commands", &Vec::from_iter(shown.map(|own| (own.name.into(), own.about))));
            options.push(("-V, --version".into(), "Print version"));
        }
        if let Some((word, help)) = command.argument {
            table(&mut text, "Arguments", &[(word.into(), help)]);
        }
        table(&mut text, "Options", &options);
        if named.is_none() {
            _ = writeln!(text, "\n{}", self.closing);
        }
        text
    }
}

/// Another option is not taken for a value, though a negative number is.
fn value_of(option: &Opt, parser: &mut lexopt::Parser) -> Result<OsString> {
    let attached = parser.optional_value();
    if option.value.is_empty() {
        let refuse = |value: OsString| {
            Error::new(format!("`{}` takes no value, found `{}`", option.name, value.display()))
        };
        return attached.map_or(Ok(OsString::new()), |value| Err(refuse(value)));
    }
    let is_value =
        |word: &OsStr| !matches!(word.as_encoded_bytes(), [b'-', b'-' | b'a'..=b'z' | b'A'..=b'Z', ..]);
    let value =
        attached.or_else(|| parser.try_raw_args()?.next_if(is_value)).filter(|value| !value.is_empty());
    value.ok_or_else(|| Error::new(format!("`{}` needs a value: `{}`", option.name, option.spelled())))
}

fn table(text: &mut String, heading: &str, rows: &[(String, &str)]) {
    let width = rows.iter().map(|(term, _)| term.len()).max().unwrap_or(0);
    _ = writeln!(text, "\n{heading}:");
    for (term, meaning) in rows {
        _ = writeln!(text, "  {term:width$}  {meaning}");
    }
}
