"""What Homeward adds to the jungle's pictures: an evening, a wasp, a spring, a lantern and a title."""

from font import LETTERS
from pixels import Picture, chance, drawn, sheet
from sprites import placed
from tiles import HEIGHT, WIDTH, banded, hills, woods


def sky():
    colors = ["3b2f6b", "4f3679", "6d3f86", "934a8b", "bc5a88", "e0717e", "f59272", "fdb871", "ffd98a"]
    picture = Picture(WIDTH, HEIGHT, lambda x, y: banded(colors, x, y, 13), wraps=True)
    for star in range(34):
        picture.dot(chance(star, 1) * WIDTH, chance(star, 2) ** 2 * 48, "w" if star % 4 == 0 else "a98bc9")
    picture.blob(266, 82, 27, 27, "ffcf87")
    picture.blob(266, 82, 21, 21, "fff3c4")
    for x, y, wide in [(50, 56, 38), (150, 42, 24), (236, 34, 26)]:
        for color, lift in [("ffb59a", 0), ("d9708f", 1)]:
            picture.blob(x, y - lift, wide, 2.6, color)
            picture.blob(x - wide / 4, y - 3 - lift, wide / 2, 2.6, color)
    return picture


def at_dusk(picture, changes):
    return lambda: picture().recolored(**dict(change.split(">") for change in changes.split()))


WASP = drawn("""
    ...ykyyk..kk..
    ..yykyykykkkk.
    .yyykyykykkwrk
    wYYYkYYkYkkkkk
    ..YYkYYk..kkk.
    ......k.k.....
""")
WINGS = [drawn("cc..c.. cacca.. .caca.. ..caa.. ...aa.."), drawn("....... ....... ccc.... caacc.. .caaa..")]
CAP = drawn("....aaaaaa.... ..aaccaauuuu.. .aacccauuccuu. aauucuuuuccuuU uuuuuuucuuuuUU .UUUUUUUUUUUU.")
STALK = drawn("wwWW .wW. wwWW .wW. wwWW .wW. wwWW")


def extras():
    """Rows of four: the wasp, flying; and the spring, at rest, pressed and stretched."""
    wasps = [Picture(14, 11).put(WASP, 0, 4 + step // 2).put(WINGS[step % 2], 3, step // 2) for step in range(4)]
    springs = [Picture(14, 6 + stalk).put(STALK, 5, 6).put(CAP) for stalk in [4, 1, 7]]
    return sheet([placed(cell, 0) for cell in wasps + springs], 4)


POST = drawn("tnnnnnnnnN nNNNNNNNN. nN.N...S.." + " nN" * 22 + " nNN")
LAMP = drawn("..kkk.. .kKKKk. kkkkkkk .YyyyY. .ywwwy. .ywwwy. .YyyyY. .kkkkk.")


def lanterns():
    """Cells of 32 by 32: dark, and two frames of a flame."""

    def lantern(glow):
        cell = Picture(32, 32)
        for (x, y) in [(x, y) for x in range(32) for y in range(32) if (x + y) % 2]:
            cell.dot(x, y, (x - 19) ** 2 + (y - 12) ** 2 < glow**2 and "y")
        lamp = LAMP if glow else LAMP.recolored(w="K", y="k", Y="k", k="S")
        return cell.put(Picture(32, 32).put(POST, 12, 5).put(lamp, 16, 8).outlined())

    return sheet([lantern(0), lantern(9), lantern(10)], 3)


def title():
    """The font's letters, four times as large and a little fatter, on a wave."""
    picture, left = Picture(176, 40), 3
    for letter, lift in zip("HOMEWARD", [4, 2, 1, 0, 0, 1, 2, 4]):
        for x, y in LETTERS[letter].dots:
            for u, v in [(u, v) for u in range(6) for v in range(6) if not (u in (0, 5) and v in (0, 5))]:
                picture.dot(left + x * 4 + u, 3 + lift + y * 4 + v, banded("wyyYo", u, y * 4 + v + 2, 6))
        left += LETTERS[letter].width * 4 + 4
    shadow = picture.recolored(**dict.fromkeys("wyYo", "R"))
    return Picture(left + 1, 40).put(shadow, 0, 2).put(shadow, 0, 1).put(picture).outlined()


PICTURES = {
    "sky": sky,
    "hills": at_dusk(hills, "92ccc8>b8638a a0d5ca>c6708b b2dfcc>d6808b 74bfb0>8a4f86 82c8b3>965787 93d2b7>a46088"),
    "woods": at_dusk(woods, "4a9f8b>5a3f78 57ac90>654680 2f7d70>3a3261 3a8c76>44386b"),
    "extras": extras,
    "lantern": lanterns,
    "title": title,
}
