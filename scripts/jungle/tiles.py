"""Tiles of 16 by 16, and the pictures behind them."""

from math import cos, hypot, pi, sin

from pixels import Picture, chance, drawn

UP, RIGHT, DOWN, LEFT = 1, 2, 4, 8


def earth(x, y):
    """Clods that join up on every side."""
    middles = [(3, 2), (11, 4), (6, 9), (14, 12), (4, 14)]
    offsets = [((x - u + 8) % 16 - 8, (y - v + 8) % 16 - 8) for u, v in middles]
    near, next_one = sorted(offsets, key=lambda at: hypot(at[0], at[1] * 1.25))[:2]
    return hypot(next_one[0], next_one[1] * 1.25) - hypot(near[0], near[1] * 1.25) > 1.3, near[1] < -1


def ground(open_sides):
    def color(x, y):
        depths = [(UP, y), (RIGHT, 15 - x), (DOWN, 15 - y), (LEFT, x)]
        first, second = (sorted(depth for side, depth in depths if open_sides & side) + [16, 16])[:2]
        if first + second < 2:
            return None
        fringe = [5, 6, 7, 6, 4, 5, 6, 5, 4, 6, 8, 7, 5, 4, 5, 4][x]
        if first == 0 or first + second == 2:
            return "E" if open_sides & UP and y < fringe else "#"
        if open_sides & UP and y <= fringe + 1:
            return "M" if y > fringe else "G" if y == fringe else "h" if y == 1 else "l" if y < fringe - 2 else "g"
        is_clod, is_lit = earth(x, y)
        if first + (x + y) % 2 < (13 if open_sides & UP and first == y else 6):
            return ("n" if is_lit else "N") if is_clod else "m"
        return "m" if is_clod else "M"

    return Picture(16, 16, color)


def branch(end):
    """A platform in the top 7 rows. `end` is -1 for its left end, and 1 for its right."""

    def color(x, y):
        inward = 9 if not end else x if end < 0 else 15 - x
        if y > 7 or inward + min(y, 7 - y) < 1:
            return None
        if y in (0, 7) or inward == 0:
            return "#"
        if y <= [1, 2, 2, 1, 1, 0, 0, 1, 2, 3, 2, 1, 0, 0, 0, 1][x]:
            return "l" if y == 1 else "g"
        return "t" if inward < 3 or y == 1 else "m" if y == 6 else "N" if y == 5 or chance((x + y * 3) // 4, y) < 0.3 else "n"

    return Picture(16, 16, color).put(drawn("G.G gGg .g. .G."), 6 + end * 3, 8)


def trunk():
    shade = lambda x, y: x + (chance(x, (y + x * 5) // 6 % 3) < 0.3) * 3
    return Picture(16, 16, lambda x, y: 1 < x < 14 and ("M" if x in (2, 13) else "n" if shade(x, y) < 5 else "N" if shade(x, y) < 10 else "m"))


def foliage(picture, clumps, shades):
    """Round clumps, lit from the top left, with leafy edges."""
    for x, y, radius in clumps:
        for step, color in enumerate(shades):
            size = radius - step * radius * 0.2
            middle = (x - step * radius * 0.08, y - step * radius * 0.16)
            picture.blob(*middle, size, size * 0.75, color)
            for leaf in range(int(size * 1.3)):
                angle = 2 * pi * (leaf + chance(int(x), leaf, step)) / int(size * 1.3)
                picture.blob(middle[0] + cos(angle) * size * 0.92, middle[1] + sin(angle) * size * 0.7, 2.2, 1.7, color)
    return picture


def pieces(picture):
    corners = [(x, y) for y in range(0, picture.height, 16) for x in range(0, picture.width, 16)]
    return [picture.cut(lambda x, y: (left + x, top + y), 16, 16) for left, top in corners]


def water(step):
    def color(x, y):
        depth = y - 4 - round(sin((x + step * 4) * pi / 8))
        return depth >= 0 and ("c" if depth == 0 else "a" if depth < 3 or (y == 10 and (x - step * 4) % 16 < 4) else "u")

    return Picture(16, 16, color)


def fall(step):
    streak = lambda x, y: (y - step * 4 + int(chance(x // 2, 3) * 16)) % 16
    return Picture(16, 16, lambda x, y: "c" if streak(x, y) < 3 else "a" if streak(x, y) < 11 else "u")


def foam(step):
    cell = fall(step).put(water(step))
    for color, lower in [("a", 2), ("c", 0)]:
        for x in range(0, 17, 4):
            cell.blob(x, 4 + lower + (x // 4 + step) % 2 * 2, 3, 2.2 + chance(x % 16, step) * 2, color)
    return cell


def standing(text, outline=None):
    picture = drawn(text)
    cell = Picture(16, 16).put(picture, (16 - picture.width) // 2, 16 - picture.height)
    return cell.outlined(outline) if outline else cell


def fern():
    cell = Picture(16, 16)
    for lean, color in [(-1.0, "G"), (1.0, "G"), (-0.55, "g"), (0.6, "g"), (0.05, "l")]:
        for step in range(12):
            x, y = 7.5 + lean * step * 0.62, 15 - step * 1.25 + abs(lean) * step * step * 0.07
            for aside in [-1, 0, 1] if step % 2 and step < 10 else [0]:
                cell.dot(x + aside, y, color)
    return cell


VINE = drawn("..G.. ..G.. ..Glg ..Ggg .G... .G... lG... gG... .G... ..G.. ..G.. ...Gl ...Gg ...G. ..G.. ..G..")


def tiles():
    """Names, in the order of the sheet. `ground N` is open to the air on the sides whose bits are in N."""
    named = {f"ground {sides}": ground(sides) for sides in range(16)}
    named |= {f"branch {end}": branch(end) for end in [-1, 0, 1]}
    named["thorns"] = standing("""
        ..w........w.. ..w....w...w.. .wp...ww..wp.. .pr...pr..pr.. .rR..prR..rRw. wrRR.rrR.prRp.
        prRRprRRRrRRr. rRRxrRRxRRxRRR RxRxxRxxxRxxRx""", "#")
    named["trunk"] = trunk()
    named["roots"] = Picture(16, 16).put(trunk()).put(drawn(".Mn..........mM. .Mn..........mM. MnnN..M..M..mmmM"), 0, 13)
    named["vine"] = Picture(16, 16).put(VINE, 6)
    named["vine end"] = Picture(16, 16).put(VINE.cut(lambda x, y: (x, y), height=9), 6).put(drawn(".p. prp .y."), 6, 9)
    for name, frame in [("water", water), ("fall", fall)]:
        named |= {f"{name} {step}": frame(step) for step in range(4)}
    named |= {f"foam {step}": foam(step) for step in range(4)}
    named["deep"] = Picture(16, 16, lambda x, y: "u" if y + (x + y) % 2 * 3 < 6 else "U")
    named["grass"] = standing("...l......l. l..g..l..g.. .g.g.g...g.l .GgG.G..gG.g")
    named["fern"] = fern()
    named["flowers"] = standing(".p........ pyp....w.. .p....wyw. .G..r..w.. .G.ryr.G.. lG..r..Gl. .Gg.G.gG.. .G..G..G..")
    named["toadstool"] = standing("..rrrr.. .rwrrrr. rrrrwrrR RRRRRRRR ...wW... ...wW...", "#")
    named["stone"] = standing("...lgss... .lgssWss.. sssssssSS. SsssSSSSSk SSSSSSkkkk", "#")
    bush = foliage(Picture(32, 16), [(9, 13, 7), (23, 13, 7), (16, 10, 8)], "DGg").outlined("E")
    named |= {f"bush {at}": piece for at, piece in enumerate(pieces(bush))}
    clumps = [(24, 12, 13), (12, 19, 9), (36, 19, 9), (24, 22, 9)]
    crown = foliage(Picture(48, 32), clumps, "DGgl").outlined("E")
    return named | {f"crown {at}": piece for at, piece in enumerate(pieces(crown))}


WIDTH, HEIGHT = 320, 180
# The rows of each backdrop that can be seen. The rest would be drawn for nothing.
SEEN = {"sky": (0, 112), "hills": (60, 140), "woods": (68, 180), "canopy": (0, 56)}


def waves(x, *parts):
    return sum(size * sin(2 * pi * x * count / WIDTH + count * 1.7) for count, size in parts)


def banded(colors, x, y, band):
    return colors[max(0, min(len(colors) - 1, int((y + (x + y) % 2 * 2) / band)))]


def sky():
    colors = ["5cb8d6", "6fc5da", "86d2db", "a1deda", "bfe9d6", "dcf2cf", "f4f6c8"]
    picture = Picture(WIDTH, HEIGHT, lambda x, y: banded(colors, x, y, 16), wraps=True)
    picture.blob(238, 52, 19, 19, "cdeedb")
    picture.blob(238, 52, 14, 14, "fffbe0")
    for x, y, size in [(40, 48, 1.0), (140, 34, 0.7), (205, 64, 0.8), (296, 40, 0.6)]:
        cloud = Picture(WIDTH, y + 1, wraps=True)
        for color, lift in [("d8f1ec", 0), ("fbfdf3", 2)]:
            for aside, radius in [(-20, 6), (-9, 10), (5, 12), (19, 7), (28, 4)]:
                cloud.blob(x + aside * size - lift, y - lift, radius * size * 1.3, radius * size, color)
        picture.put(cloud)
    return picture


def hills():
    def color(x, y):
        far, near = 84 + waves(x, (2, 12), (5, 8), (11, 2.5), (23, 1)), 108 + waves(x + 90, (3, 9), (7, 4), (17, 1.5))
        if y > near:
            return banded(["74bfb0", "82c8b3", "93d2b7"], x, y - 100, 14)
        return y > far and banded(["92ccc8", "a0d5ca", "b2dfcc"], x, y - 66, 16)

    return Picture(WIDTH, HEIGHT, color, wraps=True)


def palm(picture, x, top, lean, color):
    for y in range(top, HEIGHT):
        picture.blob(x + lean * ((y - top) / 60) ** 0.7 * 9, y, 1.6, 0.9, color)
    for angle in [-1.45, -1.0, -0.45, 0.15, 0.6, 1.1, 1.5]:
        for step in range(20):
            u, v = x + sin(angle) * step, top - cos(angle) * step + step * step * 0.028
            for droop in range(1 + round(sin(pi * step / 20) * (4 if step % 2 else 2))):
                picture.dot(u, v + droop, color)


def woods():
    picture = Picture(WIDTH, HEIGHT, lambda x, y: y > 138 and "4a9f8b", wraps=True)
    for at, x in enumerate([22, 64, 141, 187, 262]):
        palm(picture, x, 84 + int(chance(at, 1) * 24), [1, -1][at % 2], "4a9f8b")
    foliage(picture, [(x, 128 + chance(x) * 12, 13 + chance(x, 2) * 6) for x in range(0, WIDTH, 20)], ["4a9f8b", "57ac90"])
    picture.put(Picture(WIDTH, 20, lambda x, y: "2f7d70"), 0, 160)
    return foliage(picture, [(x + 7, 152 + chance(x, 5) * 12, 12 + chance(x, 6) * 6) for x in range(0, WIDTH, 20)], ["2f7d70", "3a8c76"])


def canopy():
    picture = Picture(WIDTH, 56, wraps=True)
    for x in [12, 49, 118, 131, 203, 277]:
        picture.put(VINE.cut(lambda u, v: (u, v % 16), height=24 + int(chance(x) * 28)).recolored(G="D", g="D", l="G"), x)
    return foliage(picture, [(x, 1 + chance(x, 9) * 6, 11 + chance(x, 8) * 6) for x in range(0, WIDTH, 16)], "ED")
