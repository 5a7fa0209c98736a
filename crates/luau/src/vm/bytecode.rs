//! Compiled files, and which globals they read. Only the compiler knows which names are local, and where.

/// The version of the format that is understood here.
const VERSION: [u8; 2] = [9, 3];

const GET_GLOBAL: u8 = 7;
const SET_GLOBAL: u8 = 8;
/// Reads a global that the file never sets, and up to two members after it.
const GET_IMPORT: u8 = 12;
/// The instructions that are followed by a word of data.
const LONG: [u8; 26] =
    [7, 8, 12, 15, 16, 20, 27, 28, 29, 30, 31, 32, 53, 55, 58, 60, 66, 74, 75, 77, 78, 79, 80, 83, 84, 85];

/// What the compiler has made. Luau trusts its bytecode, so there is no other way to get any.
pub(crate) struct Bytecode(Vec<u8>);

/// A place that reads `name`, or `name.member`.
pub(crate) struct GlobalRead<'a> {
    pub name: &'a str,
    pub member: Option<&'a str>,
    pub line: usize,
}

impl Bytecode {
    /// The error is a line's number, a colon and the cause.
    pub(crate) fn compile(text: &str) -> Result<Self, String> {
        // The sandbox replaces these two, so calls to them must not be turned into instructions.
        let compiler = mlua::chunk::Compiler::new().set_disabled_builtins(["tostring", "setmetatable"]);
        compiler.compile(text).map(Self).map_err(|error| match error {
            mlua::Error::SyntaxError { message, .. } => message,
            other => other.to_string(),
        })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The reads of globals that the file itself never sets. `None` if the format has changed.
    pub(crate) fn unset_globals(&self) -> Option<Vec<GlobalRead<'_>>> {
        let mut rest = Rest(self.0.strip_prefix(&VERSION)?);
        let strings = rest.list(|rest| rest.number().and_then(|length| rest.take(length)))?;
        // The names of userdata types.
        while rest.byte()? != 0 {
            rest.number()?;
        }
        let (mut reads, mut set) = (Vec::new(), foldhash::HashSet::default());
        for _ in 0..rest.number()? {
            let Body { code, constants, lines } = rest.body()?;
            let name = |constant: u32| {
                str::from_utf8(strings.get((*constants.get(constant as usize)?)?.checked_sub(1)?)?).ok()
            };
            let mut at = 0;
            while let Some(operation) = code.get(at).map(|&word| word as u8) {
                let (data, line) = (code.get(at + 1).copied().unwrap_or_default(), *lines.get(at)?);
                match operation {
                    SET_GLOBAL => _ = set.insert(name(data)?),
                    GET_GLOBAL => reads.push(GlobalRead { name: name(data)?, member: None, line }),
                    // Two bits count the names, and each has ten.
                    GET_IMPORT => {
                        let member = name(data >> 10 & 1023).filter(|_| data >> 30 > 1);
                        reads.push(GlobalRead { name: name(data >> 20 & 1023)?, member, line });
                    }
                    _ => {}
                }
                at += 1 + usize::from(LONG.contains(&operation));
            }
        }
        // All that is left is the number of the top level.
        rest.number().filter(|_| rest.0.is_empty())?;
        reads.retain(|read| !set.contains(read.name));
        Some(reads)
    }
}

/// One function.
struct Body {
    code: Vec<u32>,
    /// For each that is a string, its number from 1.
    constants: Vec<Option<usize>>,
    /// The line of each word of the code.
    lines: Vec<usize>,
}

/// What is still to be read.
struct Rest<'a>(&'a [u8]);

impl<'a> Rest<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn word(&mut self) -> Option<u32> {
        self.take(4)?.try_into().ok().map(u32::from_ne_bytes)
    }

    /// Seven bits to a byte, the lowest first.
    fn number(&mut self) -> Option<usize> {
        let bytes = self.take(self.0.iter().position(|&byte| byte < 0x80)? + 1)?;
        Some(bytes.iter().rev().fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f)))
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn constant(&mut self) -> Option<Option<usize>> {
        match self.byte()? {
            // Nil, a boolean, a number and a string.
            0 => {}
            1 => _ = self.byte()?,
            2 => _ = self.take(8)?,
            3 => return self.number().map(Some),
            // An import, a table's keys, a closure and a vector.
            4 => _ = self.word()?,
            5 => _ = self.list(Self::number)?,
            6 => _ = self.number()?,
            7 => _ = self.take(16)?,
            // A table's keys with their values, and an integer with its sign.
            8 => _ = self.list(|rest| rest.number().and_then(|_| rest.word()))?,
            9 => _ = self.byte().and_then(|_| self.number())?,
            _ => return None,
        }
        Some(None)
    }

    fn body(&mut self) -> Option<Body> {
        // Its sizes and flags, and its types.
        self.take(5).and_then(|_| self.list(Self::byte))?;
        let (code, constants) = (self.list(Self::word)?, self.list(Self::constant)?);
        // The functions in it, its first line and its name.
        self.list(Self::number).and_then(|_| self.number()).and_then(|_| self.number())?;
        // Lines are a base for each span of words, and a byte for each word. Both are sums of steps.
        let span_bits = self.byte().filter(|&has_lines| has_lines == 1).and_then(|_| self.byte())?;
        let (steps, mut lines, mut base, mut offset) = (self.take(code.len())?, Vec::new(), 0_u32, 0_u8);
        for span in steps.chunks(1_usize.checked_shl(span_bits.into())?) {
            base = base.wrapping_add(self.word()?);
            lines.extend(span.iter().map(|&step| {
                offset = offset.wrapping_add(step);
                base as usize + usize::from(offset)
            }));
        }
        self.byte().filter(|&has_local_names| has_local_names == 0)?;
        Some(Body { code, constants, lines })
    }
}
