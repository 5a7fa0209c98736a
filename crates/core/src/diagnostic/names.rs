//! Comparing and quoting names the way people type them.

use std::borrow::Cow;

/// What someone wrote, cut to a length that a message can quote.
pub(crate) fn shortened(text: &str) -> Cow<'_, str> {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

fn fold(byte: u8) -> u8 {
    if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() }
}

/// Whether two keys or enum words are the same, in any letter case and with `-` or `_`.
#[inline]
pub fn same_name(a: &str, b: &str) -> bool {
    a.len() == b.len() && a.bytes().map(fold).eq(b.bytes().map(fold))
}

/// The known name that `name` is most likely a slip for, if any is close.
pub fn nearest_name<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(name, &mut known.into_iter())
}

#[inline(never)]
fn nearest<'a>(name: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    // The distance is quadratic in the length, and nobody mistypes a name this long.
    const LONGEST: usize = 200;
    if name.len() > LONGEST {
        return None;
    }
    let folded = |text: &str| text.to_lowercase().replace('_', "-");
    let name = folded(name);
    let tolerance = name.chars().count().div_ceil(3).clamp(1, 4);
    let words: Vec<_> = name.split(['-', ' ']).collect();
    known
        .filter(|candidate| candidate.len() <= LONGEST)
        .filter_map(|candidate| {
            let other = folded(candidate);
            let distance = strsim::osa_distance(&name, &other);
            let abbreviated =
                name.len().min(other.len()) >= 3 && (other.starts_with(&name) || name.starts_with(&other));
            let is_reordered = other.len() == name.len()
                && other.split('-').all(|word| words.contains(&word))
                && words.iter().all(|word| other.split('-').any(|own| own == *word));
            // The last word says what a thing is (`font-size`), and a centre is what goes without saying.
            let from_end = words.iter().rev().position(|word| *word == other && other != "center");
            let is_close = distance <= tolerance || abbreviated;
            let rank = match from_end {
                _ if is_reordered => (0, distance),
                _ if is_close && distance <= 2 => (1, distance),
                Some(place) if other.len() >= 3 => (2, place),
                _ => is_close.then_some((3, distance))?,
            };
            Some((rank, candidate))
        })
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_close() {
        let known = ["position", "rotation", "scale"];
        assert_eq!(nearest_name("postion", known), Some("position"));
        assert_eq!(nearest_name("SCAEL", known), Some("scale"));
        assert_eq!(nearest_name("rot", known), Some("rotation"));
        assert_eq!(nearest_name("colour", known), None);
    }

    #[test]
    fn a_name_of_several_words_is_matched_by_its_words() {
        let known = ["top-left", "top", "left", "center", "bottom", "bottom-left", "font", "size", "color"];
        for (name, meant) in [
            ("top-center", "top"),
            ("center-left", "left"),
            ("bottom_center", "bottom"),
            ("left-top", "top-left"),
            ("top-lfet", "top-left"),
            ("font-size", "size"),
            ("text-color", "color"),
            ("centre", "center"),
        ] {
            assert_eq!(nearest_name(name, known), Some(meant), "{name}");
        }
    }
}
