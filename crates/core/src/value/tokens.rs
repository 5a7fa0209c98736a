//! Where the tokens of a file lie. The versions of an edited file share those that they have in common.

use std::ops::Range;
use std::sync::Arc;

/// Past this many, the pieces are joined, so that finding one stays quick and old versions are let go.
const MOST_PIECES: usize = 64;
const ESCAPED: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Token {
    pub start: u32,
    pub end: u32,
    /// For a list or object, how many tokens it holds. For a string with escapes, `ESCAPED` and its index in
    /// `unescaped`. It does not depend on where the token stands.
    pub link: u32,
}

impl Token {
    /// How many of the tokens that follow are inside it.
    #[inline]
    pub(super) fn holds(self) -> u32 {
        if self.link & ESCAPED == 0 { self.link } else { 0 }
    }
}

/// The tokens of one text: every value and key, in order.
#[derive(Default)]
pub(super) struct Block {
    pub tokens: Vec<Token>,
    unescaped: Vec<String>,
}

impl Block {
    /// Says what a string with escapes stands for.
    pub(super) fn unescape(&mut self, index: usize, text: String) {
        self.tokens[index].link = ESCAPED | self.unescaped.len() as u32;
        self.unescaped.push(text);
    }
}

/// Some tokens of a block, as they stand in a later version of the file. The shifts wrap, and so may be negative.
#[derive(Clone)]
struct Piece {
    /// The index of its first token, in the file.
    first: u32,
    block: Arc<Block>,
    /// From an index in the file to one in the block.
    index_shift: u32,
    /// From an offset in the block's text to one in the file.
    byte_shift: u32,
}

pub(super) struct Tokens {
    base: Arc<Block>,
    /// Empty if the tokens are just those of `base`. Each ends where the next begins.
    pieces: Vec<Piece>,
}

impl From<Block> for Tokens {
    fn from(block: Block) -> Self {
        Self { base: Arc::new(block), pieces: Vec::new() }
    }
}

impl Tokens {
    #[inline]
    pub(super) fn get(&self, index: u32) -> Token {
        if self.pieces.is_empty() { self.base.tokens[index as usize] } else { self.shifted(index) }
    }

    fn shifted(&self, index: u32) -> Token {
        let Piece { block, index_shift, byte_shift, .. } = self.piece(index);
        let Token { start, end, link } = block.tokens[index.wrapping_add(*index_shift) as usize];
        Token { start: start.wrapping_add(*byte_shift), end: end.wrapping_add(*byte_shift), link }
    }

    /// Equal for a token that two versions of a file share, which then has the same text in both.
    #[inline]
    pub(super) fn identity(&self, index: u32) -> (*const Block, u32) {
        if self.pieces.is_empty() {
            return (Arc::as_ptr(&self.base), index);
        }
        let Piece { block, index_shift, .. } = self.piece(index);
        (Arc::as_ptr(block), index.wrapping_add(*index_shift))
    }

    #[inline]
    fn piece(&self, index: u32) -> &Piece {
        &self.pieces[self.pieces.partition_point(|piece| piece.first <= index) - 1]
    }

    /// What `token`, which is at `index`, stands for if it is a string with escapes.
    #[inline]
    pub(super) fn unescaped(&self, index: u32, token: Token) -> Option<&str> {
        (token.link & ESCAPED != 0).then(|| {
            let block = if self.pieces.is_empty() { &self.base } else { &self.piece(index).block };
            block.unescaped[(token.link & !ESCAPED) as usize].as_str()
        })
    }

    /// The index of the token after this value and all that it contains.
    #[inline]
    pub(super) fn after(&self, index: u32) -> u32 {
        index + 1 + self.get(index).holds()
    }
}

/// Tokens that are being put together from stretches of others.
#[derive(Default)]
pub(super) struct Splice {
    pieces: Vec<Piece>,
    count: u32,
}

impl Splice {
    /// Appends some of `tokens`, so many bytes further on.
    pub(super) fn share(&mut self, tokens: &Tokens, range: Range<u32>, shift: u32) {
        let whole = [Piece { first: 0, block: tokens.base.clone(), index_shift: 0, byte_shift: 0 }];
        let pieces = if tokens.pieces.is_empty() { &whole } else { &tokens.pieces[..] };
        let ends = pieces[1..].iter().map(|next| next.first).chain([u32::MAX]);
        for (piece, end) in pieces.iter().zip(ends) {
            let (start, end) = (piece.first.max(range.start), end.min(range.end));
            if start < end {
                self.pieces.push(Piece {
                    first: self.count,
                    block: piece.block.clone(),
                    index_shift: start.wrapping_add(piece.index_shift).wrapping_sub(self.count),
                    byte_shift: piece.byte_shift.wrapping_add(shift),
                });
                self.count += end - start;
            }
        }
    }

    /// The root's token must have been the first.
    pub(super) fn finish(self) -> Tokens {
        let tokens = Tokens { base: Arc::default(), pieces: self.pieces };
        if tokens.pieces.len() <= MOST_PIECES {
            return tokens;
        }
        let mut block = Block { tokens: Vec::with_capacity(self.count as usize), unescaped: Vec::new() };
        let ends = tokens.pieces[1..].iter().map(|next| next.first).chain([self.count]);
        for (piece, end) in tokens.pieces.iter().zip(ends) {
            let from = &piece.block.tokens[piece.first.wrapping_add(piece.index_shift) as usize..];
            for &Token { start, end, link } in &from[..(end - piece.first) as usize] {
                let [start, end] = [start, end].map(|offset| offset.wrapping_add(piece.byte_shift));
                block.tokens.push(Token { start, end, link });
                if link & ESCAPED != 0 {
                    let text = piece.block.unescaped[(link & !ESCAPED) as usize].clone();
                    block.unescape(block.tokens.len() - 1, text);
                }
            }
        }
        block.into()
    }
}
