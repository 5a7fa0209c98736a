//! What a function of the API gets from its call: arguments of the right types, and the game.

use caique_core::glam::{Vec2, Vec3};
use caique_core::{Asset, Color, Context, Entities, Entity, Error, Handle, Location, Result, Value, limits};
use serde::de::DeserializeOwned;

use crate::instance::Instance;
use crate::piles::{REQUEST, weight};
use crate::reading::Reader;
use crate::scope::Reach;
use crate::vm::{Call, Datum, Function, Machine, Table};
use crate::writing::Writer;

/// A table with more keys is not even looked through.
const MOST_OPTIONS: usize = 1000;

const NAN_VECTOR: &str = "`vector.normalize` of a zero vector is NaN, and dividing by 0 is not finite either";

/// A type that an argument can have.
pub(crate) trait Argument: Sized {
    /// The error says what was expected and found.
    fn from_datum(datum: Datum) -> Result<Self>;
}

pub(crate) fn expected(wanted: &str, found: &Datum) -> Error {
    let found = match found {
        Datum::Number(number) => format!("the number {number}"),
        Datum::Vector(vector) if !vector.is_finite() => {
            return Error::new(format!("expected {wanted}, found the vector {vector}")).with_help(NAN_VECTOR);
        }
        other => other.kind().to_owned(),
    };
    Error::new(format!("expected {wanted}, found {found}"))
}

macro_rules! arguments {
    ($($type:ty, $wanted:literal: $pattern:pat $(if $guard:expr)? => $value:expr;)*) => {$(
        impl Argument for $type {
            fn from_datum(datum: Datum) -> Result<Self> {
                match datum {
                    $pattern $(if $guard)? => Ok($value),
                    other => Err(expected($wanted, &other)),
                }
            }
        }
    )*};
}
arguments! {
    bool, "true or false": Datum::Bool(flag) => flag;
    f64, "a number": Datum::Number(number) if !number.is_nan() => number;
    f32, "a finite number": Datum::Number(number) if (number as f32).is_finite() => number as f32;
    i32, "a whole number": Datum::Number(number) if f64::from(number as i32) == number => number as i32;
    String, "a string": Datum::Text(text) => String::from_utf8_lossy(&text).into_owned();
    Entity, "an entity": Datum::Entity(entity) => entity;
    Table, "a table": Datum::Table(table) => table;
    Function, "a function": Datum::Function(function) => function;
}

impl Argument for Vec3 {
    fn from_datum(datum: Datum) -> Result<Self> {
        match datum {
            Datum::Vector(vector) if vector.is_finite() => Ok(vector),
            Datum::Vector(_) => Err(expected("a finite vector", &datum)),
            other => Err(expected("a vector", &other)),
        }
    }
}

impl Argument for Vec2 {
    fn from_datum(datum: Datum) -> Result<Self> {
        Vec3::from_datum(datum).map(Vec3::truncate)
    }
}

impl Argument for Color {
    fn from_datum(datum: Datum) -> Result<Self> {
        match datum {
            Datum::Color(color) => Ok(color.color()),
            _ if let Some(text) = datum.as_str() => Value::from(text).decode(),
            other => Err(expected("a colour", &other)),
        }
    }
}

impl Argument for Datum {
    fn from_datum(datum: Datum) -> Result<Self> {
        Ok(datum)
    }
}

impl<T: Argument> Argument for Option<T> {
    fn from_datum(datum: Datum) -> Result<Self> {
        if datum == Datum::Nil { Ok(None) } else { T::from_datum(datum).map(Some) }
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn from_datum(datum: Datum) -> Result<Self> {
        let Datum::Table(list) = datum else { return Err(expected("a list", &datum)) };
        let items = (1..).map(|at| list.get(&f64::from(at).into()));
        items.take_while(|item| *item != Datum::Nil).map(T::from_datum).collect()
    }
}

/// A table of named options, all of which are known.
pub(crate) struct Options(Option<Table>);

impl Options {
    pub(crate) fn get<T: Argument>(&self, name: &str) -> Result<Option<T>> {
        let datum = self.0.as_ref().map(|table| table.get(&name.into())).unwrap_or_default();
        Argument::from_datum(datum).map_err(|error| error.with_context(format_args!("the option `{name}`")))
    }
}

/// Arguments.
impl<'a> Call<'a> {
    fn title(&self) -> String {
        match self.name {
            ("", "") => self.as_str(2).unwrap_or_default().to_owned(),
            (owner, name) => format!("{owner}{name}"),
        }
    }

    pub(crate) fn blame(&self, position: usize, error: Error) -> Error {
        let (title, is_method) = (self.title(), self.name.0.ends_with(':'));
        match position - usize::from(is_method) {
            _ if self.name == ("", "") => error.with_context(format_args!("`{title}`")),
            0 => Error::new(format!("`{}` is a method", self.name.1))
                .with_help(format!("call it with a colon: `{title}(...)`")),
            _ if !is_method && self.is_given_its_library() => {
                Error::new(format!("`{title}` is not a method"))
                    .with_help("call it with a dot, and not a colon")
            }
            position => error.with_context(format_args!("argument {position} of `{title}`")),
        }
    }

    /// An error if any argument after the `most` is not nil, so that a later release can give that place a meaning.
    #[cold]
    pub(crate) fn refuse_surplus(&self, most: usize) -> Result {
        let Some(last) = (most + 1..=self.count()).rfind(|&at| self.datum(at) != Datum::Nil) else {
            return Ok(());
        };
        let own = usize::from(self.name.0.ends_with(':'));
        let taken = match most - own {
            0 => "no arguments".into(),
            1 => "at most 1 argument".into(),
            most => format!("at most {most} arguments"),
        };
        let error = Error::new(format!("`{}` takes {taken}, and is given {}", self.title(), last - own))
            .with_help("several values go in a table. A call in brackets gives only its first result");
        Err(if own == 0 && self.is_given_its_library() { self.blame(1, error) } else { error })
    }

    fn is_given_its_library(&self) -> bool {
        let library = self.machine().globals().get(&self.name.0.trim_end_matches('.').into());
        library != Datum::Nil && self.datum(1) == library
    }

    pub(crate) fn get<T: Argument>(&self, position: usize) -> Result<T> {
        T::from_datum(self.datum(position)).map_err(|error| self.blame(position, error))
    }

    pub(crate) fn get_or<T: Argument>(&self, position: usize, default: T) -> Result<T> {
        Ok(self.get::<Option<T>>(position)?.unwrap_or(default))
    }

    pub(crate) fn text(&self, position: usize) -> Result<&'a str> {
        self.as_str(position).ok_or_else(|| self.blame(position, expected("a string", &self.datum(position))))
    }

    /// One of the words that a file would write for a `T`.
    pub(crate) fn word<T: DeserializeOwned>(&self, position: usize) -> Result<T> {
        Value::from(self.text(position)?).decode().map_err(|error| self.blame(position, error))
    }

    pub(crate) fn options(&self, position: usize, known: &[&str]) -> Result<Options> {
        let table = self.get::<Option<Table>>(position)?;
        if table.as_ref().is_some_and(|table| table.count() > MOST_OPTIONS) {
            return Err(self.blame(position, "expected a few options, found a long table".into()));
        }
        for (key, _) in table.iter().flat_map(Table::entries) {
            let name = key.as_str().unwrap_or(key.kind());
            if !known.contains(&name) {
                return Err(self.blame(position, Error::unknown("option", name, known.iter().copied())));
            }
        }
        Ok(Options(table))
    }

    /// An argument as it is handed to the engine. Its strings count as written where the call is.
    pub(crate) fn value(&self, position: usize) -> Result<Value> {
        let datum = self.datum(position);
        let place = matches!(datum, Datum::Text(_) | Datum::Table(_)).then(|| self.place()).flatten();
        Writer::plain(&datum, place).map_err(|error| self.blame(position, error))
    }

    /// As [`value`](Self::value), for the keys of a component or an asset, whose numbers must be finite.
    pub(crate) fn keys(&self, position: usize) -> Result<Value> {
        let datum = self.datum(position);
        let place = matches!(datum, Datum::Text(_) | Datum::Table(_)).then(|| self.place()).flatten();
        Writer::finite(&datum, place).map_err(|error| self.blame(position, error))
    }

    /// The arguments from `position` on.
    pub(crate) fn values(&self, position: usize) -> Result<Vec<Value>> {
        let mut size = 0;
        let counted = |position| {
            let value = self.value(position)?;
            size += weight(&value) as u64;
            if size > limits::JSON_BYTES {
                return Err(limits::file_too_large("the list of arguments", limits::JSON_BYTES));
            }
            Ok(value)
        };
        (position..=self.count()).map(counted).collect()
    }

    /// An argument as it must come back from a file.
    pub(crate) fn exact_value(&self, position: usize) -> Result<Value> {
        Writer::exact(&self.datum(position)).map_err(|error| self.blame(position, error))
    }

    /// The asset that an argument names, which stays loaded while the script's file has instances.
    pub(crate) fn handle<T: Asset>(&self, position: usize) -> Result<Handle<T>> {
        let Some(path) = self.as_str(position) else {
            let handle = self.scope.assets().resolve(&self.kept(self.keys(position)?)?);
            return handle.map_err(|error| self.blame(position, error));
        };
        let key =
            self.machine().find_caller(|file, _| Some([T::NAME, file, path].join("\0"))).unwrap_or_default();
        let held = self.scope.instance.map(|instance| &instance.file.held);
        if let Some(handle) = held.and_then(|held| held.borrow().get(&key)?.typed()) {
            return Ok(handle);
        }
        self.pile(REQUEST + key.len())?;
        let handle = self.scope.assets().resolve::<T>(&self.value(position)?)?;
        held.into_iter().for_each(|held| _ = held.borrow_mut().insert(key.clone(), handle.untyped().clone()));
        Ok(handle)
    }
}

/// The game.
impl<'a> Call<'a> {
    pub(crate) fn machine(&self) -> &'a Machine {
        &self.scope.runtime.machine
    }

    /// The line that has made the call.
    pub(crate) fn place(&self) -> Option<Location> {
        self.machine().find_caller(|path, line| self.scope.runtime.line(path, line))
    }

    /// The engine's value as Luau's.
    pub(crate) fn answer(&self, value: &Value) -> Result<Datum> {
        Reader::new(self.machine(), None).read(value)
    }

    fn out_of_reach(&self) -> Error {
        match self.scope.reach {
            Reach::Entities(_) => Error::new(format!(
                "`{}` needs a context, and Rust has called this func with none",
                self.title()
            ))
            .with_help("call the func with `Context::call`"),
            _ => Error::new(format!(
                "`{}` works only while a hook runs, and not at the top of a file",
                self.title()
            ))
            .with_help("move it into `on_attach`"),
        }
    }

    pub(crate) fn cx(&mut self) -> Result<&mut Context<'a>> {
        if !matches!(self.scope.reach, Reach::Game(_)) {
            return Err(self.out_of_reach());
        }
        let Reach::Game(cx) = &mut self.scope.reach else { unreachable!() };
        Ok(cx)
    }

    pub(crate) fn entities(&mut self) -> Result<&mut dyn Entities> {
        if matches!(self.scope.reach, Reach::Loading(_)) {
            return Err(self.out_of_reach());
        }
        self.scope.entities_if_any().ok_or_else(|| "the current scene has no entities".into())
    }

    pub(crate) fn instance(&self) -> Result<&'a Instance> {
        self.scope.instance.ok_or_else(|| self.out_of_reach())
    }
}
