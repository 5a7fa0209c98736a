//! Reading fonts, sound and damaged.

use caique_core::glam::{Vec2, vec2};
use caique_core::{Font, Random, TextStyle};

use crate::tiny_fonts::{A, Tiny, bar, twice, words};

fn refusal(bytes: impl Into<Vec<u8>>) -> String {
    Font::from_bytes(bytes.into()).unwrap_err().to_string()
}

fn extent(font: &Font, glyph: i32) -> [Vec2; 2] {
    let points = || font.outline(glyph as u32).flatten().map(|point| (point * 1000.0).round());
    [points().reduce(Vec2::min).unwrap(), points().reduce(Vec2::max).unwrap()]
}

#[test]
fn truetype_and_postscript_outlines_are_closed_loops_in_ems() {
    for font in [Tiny::new().font(), Tiny::open_type().font()] {
        assert_eq!(extent(&font, A), [vec2(100.0, 0.0), vec2(400.0, 700.0)]);
        let curves = Vec::from_iter(font.outline(A as u32));
        assert!((0..4).all(|side| curves[side][3] == curves[(side + 1) % 4][0]), "{curves:?}");
    }
}

#[test]
fn a_font_with_only_a_symbol_map_still_has_its_letters() {
    let map = words(&[0, 1, 3, 0, 0, 12, 6, 12, 0, 0xF041, 1, A]);
    let font = Tiny::new().with(b"cmap", map).font();
    assert_eq!((font.has_glyph('A'), font.has_glyph('V')), (true, false));
}

#[test]
fn real_fonts_load_even_with_a_wrong_checksum() {
    for real in
        [ttf_noto_sans::REGULAR, epaint_default_fonts::HACK_REGULAR, epaint_default_fonts::UBUNTU_LIGHT]
    {
        let mut bytes = real.to_vec();
        bytes[real.windows(4).position(|tag| tag == b"glyf").unwrap() + 4] ^= 1;
        assert!(Font::from_bytes(bytes).unwrap().has_glyph('A'));
    }
}

#[test]
fn a_damaged_font_says_what_is_wrong() {
    let real = ttf_noto_sans::REGULAR;
    let mut scribbled = real.to_vec();
    scribbled[60_000..64_000].fill(0);
    for (message, expected) in [
        (refusal(""), "the file is empty"),
        (refusal("<html>Not found</html>"), "it is not a font"),
        (refusal("wOF2 and more"), "WOFF"),
        (refusal(&real[..20]), "ends too early"),
        (refusal(&real[..real.len() - 100]), "ends too early"),
        (refusal(scribbled), "the outline of glyph"),
        (refusal(Tiny::new().without(b"head").bytes()), "`head`"),
        (refusal(Tiny::new().without(b"cmap").bytes()), "`cmap`"),
        (refusal(Tiny::new().without(b"hmtx").bytes()), "`hmtx`"),
        (refusal(Tiny::new().without(b"loca").bytes()), "`loca`"),
        (refusal(Tiny::new().without(b"glyf").bytes()), "no outlines"),
    ] {
        assert!(message.contains(expected), "expected {expected:?} in {message}");
    }
}

#[test]
fn glyphs_may_be_built_of_others_but_not_without_end() {
    let chain = |length| Tiny::of(&(1..=length).map(twice).chain(vec![bar(); 13]).collect::<Vec<_>>());
    assert_eq!(extent(&chain(3).font(), 1), [vec2(100.0, 0.0), vec2(500.0, 700.0)]);
    assert!(refusal(chain(31).bytes()).contains("glyph 0 is damaged"));
    assert!(refusal(Tiny::of(&vec![twice(0); 13]).bytes()).contains("glyph 0 is damaged"));
}

#[test]
fn mutated_fonts_are_refused_or_lay_out_and_outline_soundly() {
    let tiny = [Tiny::new().with_kern(), Tiny::new().with_gpos(), Tiny::open_type()].map(|font| font.bytes());
    let fonts = tiny.iter().map(|bytes| (&bytes[..], 1500)).chain([(ttf_noto_sans::REGULAR, 60)]);
    let mut random = Random::new(1);
    for (whole, rounds) in fonts {
        let mut loaded = 0;
        for round in 0..rounds {
            let mut bytes = whole.to_vec();
            for _ in 0..=random.below(4) {
                let reach = if random.chance(0.3) { 300 } else { whole.len() };
                bytes[random.below(reach)] = [0, 0x7F, 0x80, 0xFF, random.bits() as u8][random.below(5)];
            }
            bytes.truncate(if random.chance(0.05) { random.below(whole.len()) } else { whole.len() });
            let font = match Font::from_bytes(bytes) {
                Ok(font) => font,
                Err(error) => {
                    assert!(!error.to_string().contains("panicked"), "round {round}: {error}");
                    continue;
                }
            };
            loaded += 1;
            let (text, style) = ("AVA a\u{301}\te\u{301}-字。\n😀Ж", TextStyle::new(10.0).with_wrap(30.0));
            let size = font.measure(text, &style);
            assert!(size.is_finite() && size.x >= 0.0 && size.y > 0.0, "round {round}: {size}");
            for glyph in font.lines(text, &style).flat_map(|line| line.glyphs()) {
                let is_near = font.outline(glyph.index).flatten().all(|point| point.length() < 23.0);
                assert!(is_near && glyph.position.is_finite(), "round {round}: {glyph:?}");
            }
        }
        assert!(loaded > rounds / 10 && loaded < rounds, "{loaded} of {rounds} loaded");
    }
}
