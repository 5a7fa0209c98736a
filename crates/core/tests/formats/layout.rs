//! Laying out and measuring text.

use caique_core::glam::{Vec2, vec2};
use caique_core::{Align, Font, Random, TextStyle, VerticalAlign};

use crate::tiny_fonts::{ACUTE, SMALL_A, Tiny};

/// At this size, a length is in the tiny fonts' own units.
const STYLE: TextStyle = TextStyle::new(1000.0);

fn width(font: &Font, text: &str) -> f32 {
    font.measure(text, &STYLE).x
}

fn wrapped(text: &str, wrap: f32) -> Vec<&str> {
    let font = Tiny::new().font();
    let place = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    font.lines(text, &STYLE.with_wrap(wrap))
        .map(|line| &text[place(line.text)..][..line.text.len()])
        .collect()
}

fn placed(font: &Font, text: &str) -> Vec<(i32, Vec2)> {
    font.lines(text, &STYLE)
        .next()
        .unwrap()
        .glyphs()
        .map(|glyph| (glyph.index as i32, (glyph.position * 1000.0).round()))
        .collect()
}

#[test]
fn pairs_are_kerned_from_either_table_and_never_from_both() {
    let widths = |font: Tiny| ["AV", "VA", "AA", "A V"].map(|text| width(&font.font(), text));
    assert_eq!(widths(Tiny::new()), [1300.0, 1300.0, 1200.0, 1550.0]);
    assert_eq!(widths(Tiny::new().with_kern()), [1200.0, 1300.0, 1200.0, 1550.0]);
    assert_eq!(widths(Tiny::new().with_gpos()), [1220.0, 1240.0, 1200.0, 1550.0]);
    assert_eq!(widths(Tiny::new().with_gpos().with_kern()), [1220.0, 1240.0, 1200.0, 1550.0]);
    assert_eq!(placed(&Tiny::new().with_gpos().font(), "AVA")[2].1, vec2(1160.0, 0.0));
}

#[test]
fn the_default_font_kerns_and_keeps_digits_in_columns_and_the_other_is_monospace() {
    let (sans, mono) = (Font::sans(), Font::mono());
    for [left, right] in [["A", "V"], ["T", "o"], ["Г", "о"]] {
        let together = width(&sans, &format!("{left}{right}"));
        assert!(together < width(&sans, left) + width(&sans, right) - 10.0, "{left}{right}");
    }
    assert_eq!(width(&sans, "1111"), width(&sans, "8047"));
    assert_eq!(width(&mono, "iii 鸚"), width(&mono, "AVATo"));
    assert!("Ærø ščřž Ελλάδα Жук tiếng €…".chars().all(|character| sans.has_glyph(character)));
}

#[test]
fn every_kind_of_line_end_is_one_break() {
    for end in ["\n", "\r\n", "\r", "\u{85}", "\u{2028}", "\u{2029}"] {
        assert_eq!(wrapped(&format!("a{end}{end} A{end}"), 1e6), ["a", "", " A", ""], "{end:?}");
    }
    assert_eq!(Tiny::new().font().measure("", &STYLE), vec2(0.0, 1000.0));
}

#[test]
fn lines_wrap_between_words_after_hyphens_and_between_ideographs() {
    assert_eq!(wrapped("aa aa   aa", 2250.0), ["aa aa", "aa"]);
    assert_eq!(wrapped("aa aa aa", 2249.0), ["aa", "aa", "aa"]);
    assert_eq!(wrapped("aa-aaa", 2500.0), ["aa-", "aaa"]);
    assert_eq!(wrapped("a a\u{A0}aa", 2000.0), ["a", "a\u{A0}aa"]);
    assert_eq!(wrapped("aa\u{200B}aa", 1500.0), ["aa\u{200B}", "aa"]);
    assert_eq!(wrapped("字字字字", 3000.0), ["字字字", "字"]);
    assert_eq!(wrapped("字字字。", 3000.0), ["字字", "字。"], "a full stop starts no line");
    assert_eq!(wrapped("aa     \na", 1000.0), ["aa     ", "a"], "spaces make no line of their own");
}

#[test]
fn a_word_that_is_too_long_is_cut_but_never_from_its_marks() {
    assert_eq!(wrapped("a aaaaa a", 1250.0), ["a", "aa", "aa", "a a"]);
    assert_eq!(wrapped("  aaa", 1000.0), ["  a", "aa"]);
    assert_eq!(wrapped("a\u{301}\u{302}e\u{301}😀", 1.0), ["a\u{301}\u{302}", "e\u{301}", "😀"]);
    assert_eq!(wrapped(&"a".repeat(200_000), 1000.0).len(), 100_000);
}

#[test]
fn a_tab_goes_to_the_next_stop_of_four_spaces() {
    let font = Tiny::new().font();
    assert_eq!(
        ["\t", "a\t", "aa\t", "\t\ta"].map(|text| width(&font, text)),
        [1000.0, 1000.0, 2000.0, 2500.0]
    );
}

#[test]
fn marks_take_no_room_and_sit_where_the_font_says() {
    let (plain, anchored) = (Tiny::new().font(), Tiny::new().with_gpos().font());
    assert_eq!(placed(&plain, "e\u{301}a"), placed(&plain, "éa"));
    assert_eq!(width(&plain, "a\u{301}\u{302}\u{303}"), 500.0);
    assert_eq!(placed(&plain, "a\u{301}")[1], (ACUTE, vec2(500.0, 0.0)));
    assert_eq!(placed(&plain, "aa\u{302}")[2].1, vec2(500.0, 0.0), "this mark has a cell of its own");
    assert_eq!(placed(&anchored, "aa\u{301}")[2], (ACUTE, vec2(700.0, 30.0)));
    assert_eq!(width(&anchored, "A\u{301}V"), width(&anchored, "AV"));
}

#[test]
fn what_has_no_shape_shows_nothing_and_what_the_font_lacks_shows_a_box() {
    let font = Tiny::new().font();
    assert_eq!(placed(&font, "\u{FEFF}\0\u{1B}\u{200D}\u{AD}a\u{FE0F}"), [(SMALL_A, Vec2::ZERO)]);
    assert_eq!(placed(&font, "\u{2009}Ж"), [(0, vec2(250.0, 0.0))]);
    assert_eq!((width(&font, "Ж"), font.has_glyph('Ж'), font.outline(0).count()), (600.0, false, 8));
}

#[test]
fn alignment_and_spacing_place_each_line() {
    let font = Tiny::new().font();
    let origins = |style| font.lines("aa\nA", &style).map(|line| line.origin).collect::<Vec<_>>();
    assert_eq!(origins(STYLE), [vec2(0.0, -800.0), vec2(0.0, -1800.0)]);
    let centred = STYLE.with_align(Align::Center).with_vertical_align(VerticalAlign::Center);
    assert_eq!(origins(centred), [vec2(-500.0, 200.0), vec2(-300.0, -800.0)]);
    let corner =
        STYLE.with_align(Align::Right).with_vertical_align(VerticalAlign::Bottom).with_line_spacing(1.5);
    assert_eq!(origins(corner), [vec2(-1000.0, 1700.0), vec2(-600.0, 200.0)]);
    assert_eq!(font.measure("aa\nA", &corner), vec2(1000.0, 2500.0));
    assert_eq!(origins(STYLE.with_vertical_align(VerticalAlign::Baseline))[0], Vec2::ZERO);
}

#[test]
fn any_text_wraps_within_its_width_loses_nothing_and_fits_its_own_measure() {
    let (font, mut random) = (Font::sans(), Random::new(1));
    let alphabet: Vec<_> = "AVTo ia   -.\t\n\r字。\u{301}\u{200D}\u{A0}😀".chars().collect();
    for _ in 0..500 {
        let text: String = (0..random.below(40)).map(|_| alphabet[random.below(alphabet.len())]).collect();
        let style = TextStyle::new((1 + random.below(3000)) as f32 / 70.0);
        let wrap = style.size * (3 + random.below(8)) as f32;
        let lines: Vec<_> = font.lines(&text, &style.with_wrap(wrap)).collect();
        let is_alone = |line: &str| {
            line.chars().filter(|c| !c.is_whitespace() && !"\u{301}\u{200D}".contains(*c)).count() == 1
        };
        assert!(lines.iter().all(|line| line.width <= wrap * 1.0001 || is_alone(line.text)), "{lines:?}");
        let kept: String = lines.iter().flat_map(|line| line.text.split_whitespace()).collect();
        assert_eq!(kept, text.split_whitespace().collect::<String>());
        let size = font.measure(&text, &style);
        assert_eq!(font.measure(&text, &style.with_wrap(size.x)), size, "{text:?}");
    }
}

#[test]
fn senseless_sizes_and_widths_come_to_an_end() {
    let odd = [0.0, -1.0, f32::NAN, f32::INFINITY, f32::MAX, f32::MIN_POSITIVE];
    for (size, wrap) in odd.into_iter().flat_map(|size| odd.map(|wrap| (size, wrap))) {
        let lines = Font::sans().lines("ab c", &TextStyle::new(size).with_wrap(wrap)).count();
        assert!((1..=3).contains(&lines), "{size} {wrap}");
    }
}
