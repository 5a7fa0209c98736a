//! Fonts small enough to write out, with 1000 units to the em, 800 above the baseline and 200 below.

/// The characters of glyphs 1 and up, in order, with their advances.
const CHARACTERS: [(char, i32); 12] = [
    (' ', 250),
    ('-', 500),
    ('A', 600),
    ('V', 700),
    ('a', 500),
    ('e', 500),
    ('é', 550),
    ('\u{301}', 0),
    ('\u{302}', 500),
    ('。', 1000),
    ('字', 1000),
    ('😀', 1000),
];

pub(crate) const A: i32 = 3;
pub(crate) const V: i32 = 4;
pub(crate) const SMALL_A: i32 = 5;
pub(crate) const ACUTE: i32 = 8;

pub(crate) fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_be_bytes()).collect()
}

/// A glyph that fills 100 to 400 across and 0 to 700 up.
pub(crate) fn bar() -> Vec<u8> {
    words(&[1, 100, 0, 400, 700, 3, 0, 0x0101, 0x0101, 100, 0, 300, 0, 0, 700, 0, -700])
}

/// A glyph made of two of another, the second 50 to the right.
pub(crate) fn twice(glyph: i32) -> Vec<u8> {
    words(&[-1, 0, 0, 0, 0, 0x23, glyph, 0, 0, 0x03, glyph, 50, 0])
}

#[derive(Clone)]
pub(crate) struct Tiny(Vec<([u8; 4], Vec<u8>)>);

impl Tiny {
    /// Every glyph is a [`bar`].
    pub(crate) fn new() -> Self {
        Self::of(&vec![bar(); CHARACTERS.len() + 1])
    }

    pub(crate) fn of(glyphs: &[Vec<u8>]) -> Self {
        let count = CHARACTERS.len() as i32;
        let head = [1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000];
        let hhea = [1, 0, 800, -200, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, count + 1];
        let mut cmap = words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * count, 0, 0, 0, count]);
        let mut hmtx = words(&[0, 0]);
        for (glyph, (character, advance)) in (1..).zip(CHARACTERS) {
            cmap.extend([character.into(), character.into(), glyph].map(u32::to_be_bytes).concat());
            hmtx.extend(words(&[advance, 0]));
        }
        let ends: Vec<_> = (0..=glyphs.len()).map(|end| glyphs[..end].concat().len() as i32 / 2).collect();
        Self(Vec::new())
            .with(b"head", [words(&head), vec![0; 34]].concat())
            .with(b"hhea", words(&hhea))
            .with(b"maxp", words(&[0, 0x5000, glyphs.len() as i32]))
            .with(b"cmap", cmap)
            .with(b"hmtx", hmtx)
            .with(b"loca", words(&ends))
            .with(b"glyf", glyphs.concat())
    }

    /// The same bars as PostScript outlines, which is what an `.otf` file has.
    pub(crate) fn open_type() -> Self {
        let (number, count) = (|n: i32| [&[28], &words(&[n])[..]].concat(), CHARACTERS.len() as u8 + 1);
        let bar =
            [number(100), number(0), vec![21], number(300), number(700), number(-300), vec![6, 14]].concat();
        // A header, a name, a dictionary that gives the place of the glyphs, and no strings or subroutines.
        let mut table = vec![1, 0, 4, 1, 0, 1, 1, 1, 2, b'a', 0, 1, 1, 1, 3, 139 + 21, 17, 0, 0, 0, 0];
        table.extend([0, count, 2]);
        table.extend((0..=i32::from(count)).flat_map(|glyph| words(&[1 + glyph * bar.len() as i32])));
        table.extend(bar.repeat(count.into()));
        Self::new().without(b"glyf").without(b"loca").with(b"CFF ", table)
    }

    pub(crate) fn with(self, tag: &[u8; 4], table: Vec<u8>) -> Self {
        let mut font = self.without(tag);
        font.0.push((*tag, table));
        font.0.sort();
        font
    }

    pub(crate) fn without(mut self, tag: &[u8; 4]) -> Self {
        self.0.retain(|(other, _)| other != tag);
        self
    }

    /// Kerns `AV` by -100.
    pub(crate) fn with_kern(self) -> Self {
        self.with(b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, A, V, -100]))
    }

    /// Kerns `AV` by -80 as a pair of glyphs, and `VA` by -60 as a pair of classes, for two scripts alike. It puts
    /// an acute 200 across and 30 up from an `a`.
    pub(crate) fn with_gpos(self) -> Self {
        let pairs = [2, 0, 1, 8, 1, 12, 4, 0, 1, 18, 1, 1, A, 1, V, -80];
        let classes = [2, 0, 1, 8, 2, 20, 4, 0, 26, 32, 1, 2, 0, -60, 1, 1, V, 1, 0, 0, 1, A, 1, 1];
        let marks = [
            4, 0, 1, 8, 1, 12, 18, 1, 24, 36, 1, 1, ACUTE, 1, 1, SMALL_A, 1, 0, 6, 1, 50, 0, 1, 4, 1, 250, 30,
        ];
        let (kern, mark) = ([0x6B65, 0x726E], [0x6D61, 0x726B]);
        let features = [&[3][..], &kern, &[20], &kern, &[20], &mark, &[28], &[0, 2, 0, 1, 0, 1, 2]].concat();
        let lookups = [3, 8, 8 + 2 * pairs.len() as i32, 8 + 2 * (pairs.len() + classes.len()) as i32];
        let header = [1, 0, 10, 12, 12 + 2 * features.len() as i32, 0];
        self.with(b"GPOS", words(&[&header[..], &features, &lookups, &pairs, &classes, &marks].concat()))
    }

    /// Its checksums are all 0, as a careless editor might leave them.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        let mut file = words(&[1, 0, self.0.len() as i32, 0, 0, 0]);
        let mut place = 12 + 16 * self.0.len();
        for (tag, table) in &self.0 {
            file.extend(tag);
            file.extend([0, place as u32, table.len() as u32].map(u32::to_be_bytes).concat());
            place += table.len();
        }
        file.extend(self.0.iter().flat_map(|(_, table)| table));
        file
    }

    pub(crate) fn font(&self) -> caique_core::Font {
        caique_core::Font::from_bytes(self.bytes()).unwrap()
    }
}
