//! Rewrites an OBJ file into the one form that `tobj` reads right, checking what it would let pass.
//!
//! The result has only `v`, `vt`, `vn` and `f`, each on its original line number. Every corner has all three
//! indices, counted from the start. A corner that lacked one points at a stand-in, which the preamble puts first.

use std::fmt::Write;
use std::sync::Arc;

use caique_core::{Error, Result, Severity, Source};
use foldhash::HashMap;

use super::statements::{material_name, number, statements};

const PREAMBLE: &str = "vt inf inf\nvn 0 0 0\n";
pub(super) const PREAMBLE_LINES: usize = 2;

/// The format's other statements: groups, points, lines, curves and hints. They change nothing that is drawn.
const PASSED_OVER: &str = "g o p l vp mg mtllib cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con \
    bevel c_interp d_interp lod maplib usemap shadow_obj trace_obj ctech stech call csh";

#[derive(Default)]
pub(super) struct Plain {
    pub text: String,
    pub faces: Vec<Face>,
    /// The name of each material that is used, and the line that first uses it. The first is "no material".
    pub materials: Vec<(String, usize)>,
    /// What follows each `mtllib`, and its line.
    pub libraries: Vec<(String, usize)>,
    /// If so, a vertex that has no colour is given an infinite one.
    pub has_colors: bool,
    /// About the first few statements that were left out.
    pub warnings: Vec<Error>,
}

#[derive(Clone, Copy)]
pub(super) struct Face {
    pub corners: u32,
    pub material: u32,
    /// 0 is flat.
    pub smoothing_group: u32,
}

#[derive(Default)]
struct Normalizer {
    plain: Plain,
    /// How many `v`, `vt` and `vn` there have been.
    counts: [u64; 3],
    /// The largest index of each that a face has used, and its line. It may come before what it points to.
    largest: [(u64, usize); 3],
    material_numbers: HashMap<String, u32>,
    material: u32,
    smoothing_group: u32,
}

/// The time to cut up a concave face grows with the square of its corners.
const MOST_CORNERS: usize = 32_768;
const MOST_WARNINGS: usize = 5;
const PARTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

pub(super) fn normalize(source: &Arc<Source>) -> Result<Plain> {
    let mut state = Normalizer::default();
    state.plain.text.reserve(source.text().len());
    state.plain.text.push_str(PREAMBLE);
    state.plain.materials.push((String::new(), 0));
    state.material_numbers.insert(String::new(), 0);
    state.plain.has_colors = statements(source.text()).any(|statement| {
        let (keyword, numbers) = statement.split();
        keyword == "v" && numbers.split_whitespace().nth(5).is_some()
    });
    let mut line = 1;
    for statement in statements(source.text()) {
        state.plain.text.extend((line..statement.line).map(|_| '\n'));
        line = statement.line;
        let (keyword, rest) = statement.split();
        match state.statement(&keyword, rest, line) {
            Ok(()) => {}
            Err(error) if error.severity() == Severity::Error => return Err(error.at(source.line(line))),
            Err(_) if state.plain.warnings.len() == MOST_WARNINGS => {}
            Err(warning) => state.plain.warnings.push(warning.at(source.line(line))),
        }
    }
    state.plain.text.push('\n');
    for ((part, count), (index, line)) in PARTS.iter().zip(state.counts).zip(state.largest) {
        if index > count {
            return Err(Error::new(format!("this face uses {part} {index}, but the file has {count}"))
                .at(source.line(line)));
        }
    }
    Ok(state.plain)
}

impl Normalizer {
    /// A statement that is left out gives a warning as its error.
    fn statement(&mut self, keyword: &str, rest: &str, line: usize) -> Result {
        match keyword {
            "v" => self.vertex(rest)?,
            "vt" => self.numbers(1, "vt", rest, 1, &["0", "0"])?,
            "vn" => self.numbers(2, "vn", rest, 3, &["0", "0", "0"])?,
            "f" => self.face(rest, line)?,
            "s" => self.smoothing_group = rest.parse().unwrap_or(u32::from(rest.eq_ignore_ascii_case("on"))),
            "mtllib" if !rest.is_empty() => self.plain.libraries.push((rest.to_owned(), line)),
            "usemtl" => {
                self.material =
                    *self.material_numbers.entry(material_name(rest)).or_insert_with_key(|name| {
                        self.plain.materials.push((name.clone(), line));
                        self.plain.materials.len() as u32 - 1
                    });
            }
            _ if keyword.contains(['\0', '\u{fffd}']) => {
                return Err(Error::new("this is not the text of an OBJ file"));
            }
            _ if PASSED_OVER.split(' ').any(|known| known == keyword) => {}
            _ => return Err(Error::warning("this is not an OBJ statement, and is left out")),
        }
        Ok(())
    }

    fn vertex(&mut self, rest: &str) -> Result {
        // A fourth number is a weight for curves, and three more are a colour.
        let is_colored = self.plain.has_colors && rest.split_whitespace().nth(5).is_some();
        self.numbers(0, "v", rest, 3, if is_colored { &["0"; 6] } else { &["0"; 3] })?;
        if self.plain.has_colors && !is_colored {
            self.plain.text.push_str(" inf inf inf");
        }
        Ok(())
    }

    /// Copies as many numbers as there are `defaults`, of which the first `required` must be written.
    fn numbers(
        &mut self,
        part: usize,
        keyword: &str,
        rest: &str,
        required: usize,
        defaults: &[&str],
    ) -> Result {
        self.counts[part] += 1;
        self.plain.text.push_str(keyword);
        let mut words = rest.split_whitespace();
        for (position, default) in defaults.iter().enumerate() {
            let word = words.next().or((position >= required).then_some(default));
            let needed = if required == 1 { "a number" } else { "3 numbers" };
            let word = word.ok_or_else(|| Error::new(format!("a {} needs {needed}", PARTS[part])))?;
            // Only a word with a letter, or of forty digits, can be a NaN or an infinity.
            let is_suspect = word.len() > 38 || word.bytes().any(|byte| byte.is_ascii_alphabetic());
            // `tobj` reports no bad colour, and would shift all that follow.
            if is_suspect || position >= 3 {
                number(word)?;
            }
            self.plain.text.push(' ');
            self.plain.text.push_str(word);
        }
        Ok(())
    }

    fn face(&mut self, rest: &str, line: usize) -> Result {
        let corners = rest.split_whitespace().count();
        if corners < 3 {
            return Err(Error::warning("this face has fewer than 3 corners, and is left out"));
        }
        if corners > MOST_CORNERS {
            return Err(Error::new(format!("this face has more corners than the limit of {MOST_CORNERS}"))
                .with_help("export the mesh as triangles"));
        }
        self.plain.text.push('f');
        for corner in rest.split_whitespace() {
            let mut written = corner.split('/');
            let mut indices = [0; 3];
            for (part, index) in indices.iter_mut().enumerate() {
                match written.next() {
                    None | Some("") if part > 0 => {}
                    word => *index = self.index(part, word.unwrap_or_default(), line)?,
                }
            }
            if written.any(|extra| !extra.is_empty()) {
                return Err(Error::new("a corner has at most 3 numbers: vertex/texture coordinate/normal"));
            }
            let _ = write!(self.plain.text, " {}/{}/{}", indices[0], indices[1] + 1, indices[2] + 1);
        }
        self.plain.faces.push(Face {
            corners: corners as u32,
            material: self.material,
            smoothing_group: self.smoothing_group,
        });
        Ok(())
    }

    /// The index counted from 1. A negative one counts back from this line.
    fn index(&mut self, part: usize, word: &str, line: usize) -> Result<u64> {
        let name = PARTS[part];
        let index = match word.parse::<i32>() {
            Ok(index @ 1..) => index as u64,
            // Some exporters write 0 for a texture coordinate or normal that is not there.
            Ok(0) if part > 0 => 0,
            Ok(back @ ..0) => (self.counts[part] + 1)
                .checked_add_signed(back.into())
                .filter(|&index| index > 0)
                .ok_or_else(|| {
                    Error::new(format!(
                        "{name} {back} is before the first: there are {} so far",
                        self.counts[part]
                    ))
                })?,
            _ => {
                let word = &word[..word.floor_char_boundary(60)];
                return Err(Error::new(format!("`{word}` is not the number of a {name}; they count from 1")));
            }
        };
        if index > self.largest[part].0 {
            self.largest[part] = (index, line);
        }
        Ok(index)
    }
}
