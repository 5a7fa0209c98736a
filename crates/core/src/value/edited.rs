//! Indexing a file again only around what has changed.
//!
//! The change lies among the entries of some list or object. Those that it touches are parsed by themselves, between
//! stand-ins for their neighbours, and every other token is shared with the earlier version. Nothing here reports an
//! error: whatever is in doubt is left to a whole parse.

use std::ops::Range;
use std::sync::Arc;

use super::document::{Document, index};
use super::tokens::{Block, Splice, Token, Tokens};
use crate::Source;

/// So much text is always worth a try. Past that, the tries together may cost half of a whole parse.
const LEAST_EFFORT: usize = 4096;

/// The entries of one list or object that a change touches.
struct Stretch {
    container: u32,
    tokens: Range<u32>,
    /// From the end of the entry before, or of the bracket, to the start of the next one.
    bytes: Range<usize>,
}

/// The tokens of `text`, if it is certainly valid.
pub(super) fn index_again(earlier: &Document, text: &str) -> Option<Tokens> {
    let old = earlier.source.text();
    let Some(changed) = difference(old.as_bytes(), text.as_bytes()) else {
        let mut same = Splice::default();
        same.share(&earlier.tokens, 0..earlier.after(0), 0);
        return Some(same.finish());
    };
    let (mut around, mut effort) = (stretches(earlier, &changed), LEAST_EFFORT.max(text.len() / 2));
    // Among entries that look alike, the bytes that differ may begin in one and end in another. Then only a wider
    // stretch is whole.
    while let Some(stretch) = around.pop() {
        let bytes = stretch.bytes.start..stretch.bytes.end + text.len() - old.len();
        effort = effort.checked_sub(bytes.len())?;
        let Some((new, kept, shift)) = index_stretch(earlier, &stretch, &text[bytes], around.len()) else {
            continue;
        };
        let growth = (text.len() as u32).wrapping_sub(old.len() as u32);
        let more_tokens = (kept.len() as u32).wrapping_sub(stretch.tokens.len() as u32);
        let (mut splice, mut next) = (Splice::default(), 0);
        for container in around.iter().chain([&stretch]).map(|stretch| stretch.container) {
            let Token { start, end, link } = earlier.tokens.get(container);
            let mut grown = Block::default();
            let (end, link) = (end.wrapping_add(growth), link.wrapping_add(more_tokens));
            grown.tokens.push(Token { start, end, link });
            splice.share(&earlier.tokens, next..container, 0);
            splice.share(&grown.into(), 0..1, 0);
            next = container + 1;
        }
        splice.share(&earlier.tokens, next..stretch.tokens.start, 0);
        splice.share(&new, kept, shift);
        splice.share(&earlier.tokens, stretch.tokens.end..earlier.after(0), growth);
        return Some(splice.finish());
    }
    None
}

/// The bytes of `old` between the start and the end that the two have in common. `None` if they are equal.
fn difference(old: &[u8], new: &[u8]) -> Option<Range<usize>> {
    const CHUNK: usize = 4096;

    fn equal<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
        a.zip(b).take_while(|(a, b)| a == b).count()
    }
    let mut start = CHUNK * equal(old.chunks_exact(CHUNK), new.chunks_exact(CHUNK));
    start += equal(old[start..].iter(), new[start..].iter());
    let (a, b) = (&old[start..], &new[start..]);
    let mut end = CHUNK * equal(a.rchunks_exact(CHUNK), b.rchunks_exact(CHUNK));
    end += equal(a[..a.len() - end].iter().rev(), b[..b.len() - end].iter().rev());
    (a.len().max(b.len()) > 0).then_some(start..old.len() - end)
}

/// One for each list or object that has all of `changed` between its brackets, outermost first.
fn stretches(document: &Document, changed: &Range<usize>) -> Vec<Stretch> {
    let encloses = |&index: &u32| {
        let bytes = document.bytes(index);
        matches!(document.first_byte(index), b'[' | b'{')
            && bytes.start < changed.start
            && changed.end < bytes.end
    };
    let (mut found, mut inner) = (Vec::new(), Some(0));
    while let Some(container) = inner.filter(encloses) {
        let (key, end) = (u32::from(document.first_byte(container) == b'{'), document.after(container));
        let (mut first, mut start) = (container + 1, document.bytes(container).start + 1);
        // An entry that only borders on the change is touched: a number may have gained a digit.
        while first < end && document.bytes(first + key).end < changed.start {
            (first, start) = (document.after(first + key), document.bytes(first + key).end);
        }
        let mut next = first;
        while next < end && document.bytes(next).start <= changed.end {
            next = document.after(next + key);
        }
        let stop = if next < end { document.bytes(next).start } else { document.bytes(container).end - 1 };
        found.push(Stretch { container, tokens: first..next, bytes: start..stop });
        inner = (first < next).then_some(first + key);
    }
    found
}

/// Parses the new `text` of a stretch whose container is inside `depth` others. Returns the tokens, those of them
/// that are the stretch's, and how far these are from their place in the file.
fn index_stretch(
    earlier: &Document,
    stretch: &Stretch,
    text: &str,
    depth: usize,
) -> Option<(Tokens, Range<u32>, u32)> {
    let (open, stand_in, width, close) = match earlier.first_byte(stretch.container) {
        b'{' => ("{", r#""":"""#, 2, "}"),
        _ => ("[", r#""""#, 1, "]"),
    };
    let neighbour = |is_there| if is_there { (stand_in, width) } else { ("", 0) };
    let (before, skipped) = neighbour(stretch.tokens.start > stretch.container + 1);
    let (after, left_over) = neighbour(stretch.tokens.end < earlier.after(stretch.container));
    let alone = [open, before, text, after, close].concat();
    let source = Arc::new(Source::new("", alone.as_str()));
    let block = index(&source, depth).ok().filter(|_| source.text() == alone)?;
    // A string or a comment that is left open may have swallowed what was put after it.
    let end = block.tokens.len().checked_sub(left_over)?;
    let is_closed = block.tokens[0].end as usize == alone.len()
        && block.tokens.get(end).is_none_or(|next| next.start as usize == alone.len() - 1 - after.len());
    let shift = (stretch.bytes.start as u32).wrapping_sub(1 + before.len() as u32);
    is_closed.then(|| (block.into(), 1 + skipped as u32..end as u32, shift))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Random, Value, limits};

    const SCRAPS: &[&str] = &[
        "",
        "",
        "1",
        "0",
        "-",
        ".5",
        "e3",
        ",",
        ", 7",
        "7, ",
        ":",
        "\"",
        "\\",
        "\\\"",
        "\\n",
        "\\u00e9",
        "\\ud800",
        "é",
        " ",
        "\n",
        "\r\n",
        "\r",
        "\0",
        "\u{feff}",
        "\u{a0}",
        "//",
        "// ]\n",
        "/*",
        "*/",
        "/* \" */",
        "/",
        "[",
        "]",
        "{",
        "}",
        "[]",
        "{}",
        "], [",
        "}, {",
        "] //",
        "\"k\": [2],",
        "null",
        "\"\"",
        "\"a\\",
    ];

    fn value(random: &mut Random, depth: usize) -> String {
        const PLAIN: [&str; 8] =
            ["1", "-20.5", "true", "null", "\"\"", "\"a // é\"", r#""\"\t""#, r#""]\\""#];
        let gap = |random: &mut Random| ["", "", " ", "\r\n", " /* [ */ ", "// \"\n"][random.below(6)];
        if depth == 0 || random.chance(0.2) {
            return PLAIN[random.below(PLAIN.len())].into();
        }
        let (is_object, count) = (random.chance(0.5), random.below(5));
        let mut text = String::from(if is_object { "{" } else { "[" });
        for entry in 1..=count {
            let key = if is_object { ["\"k\":", r#""\n" : "#][random.below(2)] } else { "" };
            let comma = if entry < count || random.chance(0.3) { "," } else { "" };
            text += &[gap(random), key, &value(random, depth - 1), gap(random), comma].concat();
        }
        text + gap(random) + if is_object { "}" } else { "]" }
    }

    fn edit(text: &str, random: &mut Random) -> String {
        let place = |random: &mut Random| text.floor_char_boundary(random.below(text.len() + 1));
        let (start, copied) = (place(random), place(random));
        let end = text.floor_char_boundary(start + [0, 0, 0, 1, 2, random.below(40)][random.below(6)]);
        let new = match random.below(8) {
            0 => value(random, 2) + ",",
            1 => text[copied..text.floor_char_boundary(copied + random.below(30))].into(),
            2 => [(); 2].map(|()| SCRAPS[random.below(SCRAPS.len())]).concat(),
            _ => SCRAPS[random.below(SCRAPS.len())].into(),
        };
        [&text[..start], &new, &text[end..]].concat()
    }

    fn source(text: &str) -> Arc<Source> {
        Arc::new(Source::new("a.json", text))
    }

    fn spelled(document: &Document) -> Vec<(Range<usize>, u32, Option<&str>)> {
        let string = |index| (document.first_byte(index) == b'"').then(|| document.string(index));
        (0..document.after(0))
            .map(|index| (document.bytes(index), document.after(index), string(index)))
            .collect()
    }

    /// The edited version, if that is valid, and whether it was had without a whole parse.
    fn compare(earlier: &Document, text: &str) -> Option<(Document, bool)> {
        let is_quick = index_again(earlier, source(text).text()).is_some();
        match (earlier.edited(source(text)), Document::parse(source(text))) {
            (Ok(edited), Ok(whole)) => {
                assert_eq!(spelled(&edited), spelled(&whole), "{:?} to {text:?}", earlier.source.text());
                let shared: foldhash::HashMap<_, _> =
                    (0..earlier.after(0)).map(|index| (earlier.tokens.identity(index), index)).collect();
                for index in 0..edited.after(0) {
                    let before = shared.get(&edited.tokens.identity(index));
                    assert!(
                        before.is_none_or(|&before| earlier.text(before) == edited.text(index)),
                        "{text:?}"
                    );
                }
                Some((edited, is_quick))
            }
            (edited, whole) => {
                let [edited, whole] =
                    [edited, whole].map(|result| result.err().map(|error| error.to_string()));
                assert_eq!(edited, whole, "{:?} to {text:?}", earlier.source.text());
                None
            }
        }
    }

    #[test]
    fn any_series_of_edits_reads_as_a_whole_parse_does() {
        let (mut quick, mut slow, mut broken) = (0, 0, 0);
        for seed in 0..150 {
            let random = &mut Random::new(seed);
            let mut text = format!("\u{feff}[{}, {}]\r\n", value(random, 3), value(random, 3));
            let mut document = Document::parse(source(&text)).unwrap();
            for _ in 0..300 {
                let once = edit(&text, random);
                let edited = if random.chance(0.2) { edit(&once, random) } else { once };
                match compare(&document, &edited) {
                    Some((next, is_quick)) => {
                        *if is_quick { &mut quick } else { &mut slow } += 1;
                        (document, text) = (next, edited);
                    }
                    None => broken += 1,
                }
            }
        }
        assert!(quick > 10_000 && slow < quick / 4 && broken > 10_000, "{quick}, {slow} and {broken}");
    }

    #[test]
    fn entries_come_change_and_go_in_a_long_list_without_a_whole_parse() {
        let entry = |random: &mut Random| format!(r#"{{ "tag": "\t", "at": [{}, 2] }}"#, random.below(30));
        let random = &mut Random::new(1);
        let mut entries: Vec<_> = (0..500).map(|_| entry(random)).collect();
        let file = |entries: &[String]| format!("{{ \"children\": [\n{}\n] }}", entries.join(",\n"));
        let mut document = Document::parse(source(&file(&entries))).unwrap();
        for _ in 0..200 {
            let start = random.below(entries.len() - 1);
            let new: Vec<_> = (0..random.below(3)).map(|_| entry(random)).collect();
            entries.splice(start..start + random.below(3), new);
            let (next, is_quick) = compare(&document, &file(&entries)).unwrap();
            assert!(is_quick);
            document = next;
        }
    }

    #[test]
    fn what_is_left_open_does_not_swallow_the_neighbours() {
        for (old, new) in [
            (r#"[1, "a", 2]"#, r#"[1, "a\2]"#),
            (r#"[1,  2]"#, r#"[1,"\ 2]"#),
            (r#"[1,  2]"#, r#"[1, "\" 2]"#),
            (r#"{"a":1,  "b":2}"#, r#"{"a":1, "\"b":2}"#),
            ("[[1 ], 2]", "[[1] // ], 2]"),
            ("[[1,  3], 2]", "[[1] /* 3], 2]"),
        ] {
            compare(&Document::parse(source(old)).unwrap(), new);
        }
    }

    #[test]
    fn the_depth_limit_counts_from_the_top_of_the_file() {
        let nested =
            |depth: usize, inner: &str| ["[".repeat(depth), inner.into(), "]".repeat(depth)].concat();
        let earlier = Value::from_json(&nested(limits::JSON_DEPTH - 1, "1")).unwrap();
        let edited = |inner| earlier.parse_edited(source(&nested(limits::JSON_DEPTH - 1, inner)));
        assert!(edited("[1]").is_ok());
        assert!(edited("[[1]]").unwrap_err().message().contains("nested deeper"));
    }
}
