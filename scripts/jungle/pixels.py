"""Pictures in one palette, and writing them as PNG."""

import struct
import zlib

PALETTE = {
    "#": "1d1a2b", "k": "383552", "K": "5c5a80",  # outline, and the parrot's cap
    "w": "fff8e7", "W": "d9cfc4", "s": "a3a0b0", "S": "6e6b85",  # white to stone
    "y": "ffd84d", "Y": "f2a93b", "o": "f57f2a", "O": "c4512b", "r": "e8434b", "R": "9e2846", "p": "ff9eb5",
    "h": "c9f26b", "l": "86d647", "g": "3fae49", "G": "237a4b", "D": "17513f", "E": "113833",  # greens, light to dark
    "t": "dba463", "n": "a86a42", "N": "7d4836", "m": "5a3330", "M": "3f262d",  # wood and earth
    "c": "d8fbff", "a": "7fdcec", "u": "3ba3d9", "U": "2a68b5",  # water
    "v": "b275e8", "V": "7045b8", "x": "46307d",  # the beetle
}


def chance(*seeds):
    """A number from 0 to 1 that depends only on its whole-number arguments."""
    state = 0x9E3779B9
    for seed in seeds:
        state = (state ^ seed & 0xFFFFFFFF) * 0x85EBCA6B & 0xFFFFFFFF
        state = (state ^ state >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        state ^= state >> 13
    return state / 2**32


class Picture:
    """A colour is a letter of the palette, or six hexadecimal digits. With `wraps`, the left edge follows the right."""

    def __init__(self, width, height, color=None, wraps=False):
        self.width, self.height, self.wraps, self.dots = width, height, wraps, {}
        for y in range(height if color else 0):
            for x in range(width):
                self.dot(x, y, color(x, y))

    def dot(self, x, y, color):
        x, y = round(x) % self.width if self.wraps else round(x), round(y)
        if color and color != "." and 0 <= x < self.width and 0 <= y < self.height:
            self.dots[x, y] = color

    def put(self, other, x=0, y=0):
        for (u, v), color in other.dots.items():
            self.dot(x + u, y + v, color)
        return self

    def blob(self, x, y, wide, tall, color):
        for v in range(int(y - tall), int(y + tall) + 2):
            for u in range(int(x - wide), int(x + wide) + 2):
                if ((u - x) / wide) ** 2 + ((v - y) / tall) ** 2 < 1:
                    self.dot(u, v, color)

    def outlined(self, color="#"):
        beside = lambda x, y: any(at in self.dots for at in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)])
        return Picture(self.width, self.height, lambda x, y: self.dots.get((x, y)) or beside(x, y) and color)

    def mirrored(self):
        return self.cut(lambda x, y: (self.width - 1 - x, y))

    def cut(self, source, width=None, height=None):
        return Picture(width or self.width, height or self.height, lambda x, y: self.dots.get(source(x, y)))

    def recolored(self, **changes):
        return Picture(self.width, self.height, lambda x, y: changes.get(self.dots.get((x, y)), self.dots.get((x, y))))

    def png(self):
        colors = sorted(set(self.dots.values()))
        number = {color: at + 1 for at, color in enumerate(colors)}
        rows = (bytes([0] + [number.get(self.dots.get((x, y)), 0) for x in range(self.width)]) for y in range(self.height))
        chunks = [
            (b"IHDR", struct.pack(">IIBBBBB", self.width, self.height, 8, 3, 0, 0, 0)),
            (b"PLTE", bytes(3) + b"".join(bytes.fromhex(PALETTE.get(color, color)) for color in colors)),
            (b"tRNS", b"\0"),
            (b"IDAT", zlib.compress(b"".join(rows), 9)),
            (b"IEND", b""),
        ]
        pack = lambda kind, body: struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        return b"\x89PNG\r\n\x1a\n" + b"".join(pack(*chunk) for chunk in chunks)


def drawn(text):
    """A picture from rows of palette letters, in which a dot is clear."""
    rows = text.split()
    return Picture(max(map(len, rows)), len(rows), lambda x, y: rows[y][x : x + 1])


def sheet(cells, columns):
    width, height = cells[0].width, cells[0].height
    whole = Picture(width * columns, height * -(-len(cells) // columns))
    for at, cell in enumerate(cells):
        whole.put(cell, at % columns * width, at // columns * height)
    return whole
