//! Turns the bytes of a text file into a string, however an editor saved it.

/// What Windows-1252 puts at 0x80 to 0x9F. Every other byte is its own code point.
const WINDOWS_1252: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}', '\u{90}',
    '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

/// Reads UTF-8, UTF-16 or Windows-1252, drops byte-order marks, and makes every line end a `\n`.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    let mut text = match bytes[..] {
        // Every format that the engine reads begins with ASCII, so a zero byte gives UTF-16 away.
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|error| windows_1252(error.as_bytes())),
    };
    // DOS tools end a file with Ctrl-Z, and some editors pad it with zeros.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // With no early exit within a chunk, this becomes SIMD.
    let has_return = |chunk: &[u8]| chunk.iter().fold(false, |found, &byte| found | (byte == b'\r'));
    if text.as_bytes().chunks(4096).any(has_return) { without_returns(&text) } else { text }
}

fn without_returns(text: &str) -> String {
    let (mut clean, mut parts) = (String::with_capacity(text.len()), text.split('\r'));
    clean.extend(parts.next());
    parts.for_each(|part| clean.extend(["\n", part.strip_prefix('\n').unwrap_or(part)]));
    clean
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// Keeps whatever is valid UTF-8, since a file that two editors have touched may hold both encodings.
fn windows_1252(bytes: &[u8]) -> String {
    let widen = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_1252[usize::from(byte - 0x80)],
        _ => char::from(byte),
    };
    bytes
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(widen)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_common_encoding_reads_like_the_clean_file() {
        let clean = "{\n\"café €\"\n}";
        let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let marked = format!("\u{feff}{clean}");
        let saved: [Vec<u8>; 10] = [
            marked.clone().into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            format!("{clean}\u{1a}").into(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(clean, u16::to_le_bytes),
            wide(clean, u16::to_be_bytes),
            b"{\n\"caf\xE9 \x80\"\n}".to_vec(),
            b"{\n\"caf\xC3\xA9 \x80\"\n}".to_vec(),
        ];
        for bytes in saved {
            assert_eq!(decode(bytes), clean);
        }
    }
}
