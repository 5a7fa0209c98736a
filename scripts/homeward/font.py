"""A pixel font of capitals, 8 pixels to the em, and writing it as TrueType."""

import re
from struct import pack, unpack

from pixels import drawn

ROWS = {
    "A": ".##. #..# #..# #### #..# #..#", "B": "###. #..# ###. #..# #..# ###.", "C": ".### #... #... #... #... .###",
    "D": "###. #..# #..# #..# #..# ###.", "E": "#### #... ###. #... #... ####", "F": "#### #... ###. #... #... #...",
    "G": ".### #... #.## #..# #..# .###", "H": "#..# #..# #### #..# #..# #..#", "I": "### .#. .#. .#. .#. ###",
    "J": "...# ...# ...# ...# #..# .##.", "K": "#..# #.#. ##.. #.#. #..# #..#", "L": "#... #... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...# #...#", "N": "#..# ##.# #.## #..# #..# #..#", "O": ".##. #..# #..# #..# #..# .##.",
    "P": "###. #..# #..# ###. #... #...", "Q": ".##. #..# #..# #..# #.#. .#.#", "R": "###. #..# #..# ###. #..# #..#",
    "S": ".### #... .##. ...# ...# ###.", "T": "##### ..#.. ..#.. ..#.. ..#.. ..#..", "U": "#..# #..# #..# #..# #..# .##.",
    "V": "#...# #...# #...# .#.#. .#.#. ..#..", "W": "#...# #...# #...# #.#.# ##.## #...#", "X": "#..# #..# .##. #..# #..# #..#",
    "Y": "#...# #...# .#.#. ..#.. ..#.. ..#..", "Z": "#### ...# ..#. .#.. #... ####",
    "0": ".##. #..# #..# #..# #..# .##.", "1": "..#. .##. ..#. ..#. ..#. .###", "2": "###. ...# ...# .##. #... ####",
    "3": "###. ...# .##. ...# ...# ###.", "4": "#..# #..# #..# #### ...# ...#", "5": "#### #... ###. ...# ...# ###.",
    "6": ".##. #... ###. #..# #..# .##.", "7": "#### ...# ..#. .#.. .#.. .#..", "8": ".##. #..# .##. #..# #..# .##.",
    "9": ".##. #..# #..# .### ...# .##.",
    " ": "..", ".": ". . . . . #", ",": ". . . . . # #", ":": ". # . . # .", "!": "# # # # . #", "'": "# #",
    "?": "###. ...# .##. .#.. .... .#..", "-": "... ... ... ###", "+": "... ... .#. ### .#.", "/": "..# ..# .#. .#. #.. #..",
}
LETTERS = {letter: drawn(rows) for letter, rows in ROWS.items()}
DOT = 128


def outline(rows):
    """One rectangle for each run of pixels in a row. The baseline is under the sixth row."""
    runs = [(*run.span(), 6 - y) for y, row in enumerate(rows.split()) for run in re.finditer("#+", row)]
    corners = [(x * DOT, y * DOT) for a, b, top in runs for x, y in [(a, top - 1), (a, top), (b, top), (b, top - 1)]]
    if not corners:
        return b""
    xs, ys = zip(*corners)
    steps = [now - before for axis in (xs, ys) for before, now in zip((0, *axis), axis)]
    head = pack(f">5h{len(runs)}HH", len(runs), min(xs), min(ys), max(xs), max(ys), *range(3, len(corners), 4), 0)
    return padded(head + b"\1" * len(corners) + pack(f">{len(steps)}h", *steps))


def padded(data):
    return data + bytes(-len(data) % 4)


def truetype():
    shapes = ["#### #..# #..# #..# #..# ####", *ROWS.values()]
    glyphs, count = [outline(rows) for rows in shapes], len(shapes)
    codes = sorted({(ord(case), at + 1) for at, letter in enumerate(ROWS) for case in (letter, letter.lower())})
    bearing = lambda glyph: unpack(">h", glyph[2:4])[0] if glyph else 0
    name = "Homeward".encode("utf-16-be")
    tables = {
        b"cmap": pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + 12 * len(codes), 0, len(codes))
        + b"".join(pack(">3I", code, code, glyph) for code, glyph in codes),
        b"glyf": b"".join(glyphs),
        b"head": pack(">4I2H2q4h2H3h", 1 << 16, 1 << 16, 0, 0x5F0F3CF5, 3, 8 * DOT, 0, 0, 0, -DOT, 5 * DOT, 6 * DOT, 0, 8, 2, 1, 0),
        b"hhea": pack(">I3hH11hH", 1 << 16, 8 * DOT, -2 * DOT, 0, 6 * DOT, 0, 0, 5 * DOT, 1, *[0] * 7, count),
        b"hmtx": b"".join(pack(">Hh", (len(rows.split()[0]) + 1) * DOT, bearing(glyph)) for rows, glyph in zip(shapes, glyphs)),
        b"loca": b"".join(pack(">I", sum(map(len, glyphs[:at]))) for at in range(count + 1)),
        b"maxp": pack(">I14H", 1 << 16, count, 64, 16, 0, 0, 2, *[0] * 8),
        b"name": pack(">9H", 0, 1, 18, 3, 1, 0x409, 1, len(name), 0) + name,
    }
    directory, body = pack(">I4H", 1 << 16, len(tables), 128, 3, 0), b""
    for tag, table in tables.items():
        checksum = sum(unpack(f">{len(padded(table)) // 4}I", padded(table))) % 2**32
        directory += tag + pack(">3I", checksum, 12 + 16 * len(tables) + len(body), len(table))
        body += padded(table)
    return directory + body
