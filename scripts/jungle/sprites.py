"""The parrot and the things that it meets, which face right; and the menu's logo."""

from pixels import Picture, chance, drawn, sheet

HEAD = drawn("""
    ..kKKKk....
    .kKKkkkk...
    kkkkkwwkk..
    okkkkw#ksss
    ookkgw#Sssss
    ooyyyyySSsss
    Ooyyyyyy.SSs
    .Ooyyyyy...S
    ..YYyyy.....
""")
SHUT_EYE = drawn("kk kk ww")
DAZED_EYE = drawn("w#w #w# w#w")
BODY = drawn("""
    ....ggwwwww.
    ...gggwwwwww
    ..ggggwwwwww
    .gggggwwwwww
    .ggggwwwwwww
    gggggwwwwwwW
    GgggwwwwwwW.
    .GYoooowWWW.
    ...OoooOW...
""")
TAIL = drawn("....gg ..gggG .ggGG. gGGYY. GG....")
FLYING_TAIL = drawn("gg.... Gggggg .GGggG GGGYY.")
WINGS = {
    "folded": (drawn("....hlll. ..hllllll .lllggllg lllggggg. ggGggGgG. uGGGGGG.. UUuU....."), 4, 11),
    "up": (drawn("u.u...... UuUl..... .Ugllh... uUgglh... .UGgllh.. .GGgglh.. ..GGgllh. ..GGggll. ...GGggl. ....GGgg."), 2, 4),
    "level": (drawn("....hhhlll. uuUllllllll .UUgggggggg uUUGGgGGgg. ...GG.GG..."), 1, 10),
    "down": (drawn("...hlll. ..hlllll ..lllggg .llgggG. .lgggGG. .gGgGG.. uUGUG... uUuU.... u.u....."), 4, 12),
}
FOOT = drawn("S.. SSS")


def parrot(wing="folded", bob=0, nod=0, feet=((9, 0), (13, 0)), eye=None):
    """It stands on the bottom edge of its 24 by 24 cell. Each foot is a column, and how far it is lifted."""
    cell, (feathers, x, y) = Picture(24, 24), WINGS[wing]
    for column, lift in feet:
        cell.put(FOOT, column, 21 - lift)
    cell.put(TAIL if wing == "folded" else FLYING_TAIL, 1, 16 + bob)
    cell.put(BODY, 5, 12 + bob).put(HEAD, 9 + nod, 4 + bob)
    if eye:
        cell.put(eye, 16 + nod - eye.width, 6 + bob)
    return cell.put(feathers, x, y + bob).outlined()


def parrots():
    """Rows of four: standing, with a blink and a peck; walking; flapping; and gliding, falling, hurt and cheering."""
    tucked = ((8, 1), (11, 1))
    strides = [((7, 0), (14, 0)), ((9, 1), (12, 0)), ((13, 0), (8, 0)), ((12, 1), (10, 0))]
    return sheet(
        [parrot(), parrot(bob=1), parrot(eye=SHUT_EYE), parrot(bob=1, nod=2)]
        + [parrot(bob=-(at % 2), nod=1 - at % 2, feet=feet) for at, feet in enumerate(strides)]
        + [parrot(wing, bob, 1, tucked) for wing, bob in [("up", 0), ("level", 0), ("down", -1), ("level", -1)]]
        + [parrot("level", 0, 1, tucked), parrot("up", -1), parrot("up", 0, -1, ((12, 1), (16, 2)), DAZED_EYE)]
        + [parrot("up", -1, eye=SHUT_EYE)],
        4,
    )


MANGO = drawn("""
    .....n.ll.
    ....nnlggl
    ..rrrN.GG.
    .rprrroo..
    rpwrroooY.
    rprrooYYY.
    rrrooYYyY.
    RrooYYyyY.
    RooYYyyY..
    .OoYYYY...
    ..OOO.....
""")
BANANAS = drawn("""
    .......Nn..
    .......gy..
    ......ywyY.
    .....ywyYyY
    ...yywyYyyY
    NywwyyYywyY
    .YYYYYywyY.
    ...yywwyyY.
    .NywyyyYY..
    ..YYYYY....
""")
BERRIES = drawn("""
    ....ll.n..
    ...lggn...
    ....GGnn..
    ..pr.n.n..
    .pwrrR.pr.
    .rrrRRpwrr
    ..RRprrrrR
    ...pwrrRR.
    ...rrrR...
    ....RR....
""")
HEART = drawn(".rr...rr. rpwr.rrrr rprrrrrrR rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rrR... ....R....")
FEATHER = drawn(".......hl .....hllg ....hllgg ...hllggG ..hllggG. ..llggG.. .ulgGG... .wUU..... w........")
BEETLE = drawn("""
    ...vvvv......w
    .vvwwvvVV...ww
    vvwvvvVVVx..W.
    vvvvvVVVVkkkW.
    VvvVVVVVxkwrk.
    VVVVVVVxxkkkk.
    .xxxxxxxx.kk..
""")
LEGS = [drawn(".k...k...k k...k...k."), drawn(".k...k...k .k...k...k"), drawn(".k...k...k ..k...k...k")]


def placed(picture, lift=None):
    """In a cell of 16 by 16: in the middle, or so far above the bottom."""
    y = (16 - picture.height) // 2 if lift is None else 15 - picture.height - lift
    return Picture(16, 16).put(picture, (16 - picture.width) // 2, y).outlined()


def sparkle(step):
    cell = Picture(16, 16)
    for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1), (0.7, 0.7), (-0.7, 0.7), (0.7, -0.7), (-0.7, -0.7)]:
        for reach in [range(0, 3), range(2, 6), range(5, 8), range(7, 8)][step]:
            cell.dot(8 + dx * reach, 8 + dy * reach, "y" if dx * dy else "w")
    return cell


def puff(step):
    cell = Picture(16, 16)
    for color, lower in [("W", 1), ("w", 0)]:
        for dx, dy in [(-1, 0.4), (1, 0.4), (0, -0.8)]:
            cell.blob(7.5 + dx * (2 + step * 1.4), 9 + dy * (2 + step) + lower, 3.6 - step * 0.8, 3.3 - step * 0.8, color)
    return cell


def things():
    """Rows of four: three fruits, bobbing; the beetle, walking; a sparkle; a puff; and odd ones."""
    cells = [placed(fruit, lift) for fruit in [MANGO, BANANAS, BERRIES] for lift in [2, 3, 2, 1]]
    cells += [placed(Picture(14, 9).put(LEGS[step], 0, 7).put(BEETLE, 0, step % 2), 0) for step in [0, 1, 2, 1]]
    cells += [sparkle(step) for step in range(4)] + [puff(step) for step in range(4)]
    flat = BEETLE.cut(lambda x, y: (x, y * 2), height=4)
    return sheet(cells + [placed(flat, 0), placed(HEART), placed(HEART.recolored(r="k", p="K", w="K", R="k")), placed(FEATHER)], 4)


CHICK = drawn("..y.... .yyyy.. yyy#yoo yyyyyO. YyyyY.. YYYYY..")
HUNGRY_CHICK = drawn("..y..o. .yyyyo. yy#yR.. yyyyyOO YyyyY.. YyyyY.. YYYYY..")


def nests():
    """The goal, in cells of 32 by 24: two frames of chicks that wait, and two of chicks that cheer."""

    def twig(x, y):
        shade = chance((x + y * 2) // 4, y) - y * 0.07
        return ((x - 15.5) / 13.5) ** 2 + ((y - 1) / 7.5) ** 2 < 1 and ("t" if shade > 0.45 else "n" if shade > 0 else "N")

    def nest(*hops):
        cell = Picture(32, 24)
        for x, hop in zip([5, 13, 21], hops):
            chick = HUNGRY_CHICK if hop else CHICK
            cell.put(chick.mirrored(), x - 1, 16 - chick.height - max(hop - 1, 0) * 2)
        return cell.put(Picture(32, 8, twig), 0, 15).put(drawn("l... gl.. .Gg."), 1, 13).outlined()

    return sheet([nest(1, 0, 0), nest(0, 0, 1), nest(3, 1, 3), nest(1, 3, 1)], 4)


LETTERS = drawn("""
    ...yyyyyy..............yyy..................................
    .yyyyyyyyyy............yyy..................................
    .yyyy...yyy.................................................
    yyyy........................................................
    yyy..........yyyyyyy...yyy....yyyyyyy..yyy...yyy....yyyyy...
    yyy..........yyyyyyyy..yyy...yyyyyyyy..yyy...yyy...yyyyyyy..
    yyy...............yyy..yyy..yyy...yyy..yyy...yyy..yyy...yyy.
    yyy..........yyyyyyyy..yyy..yyy...yyy..yyy...yyy..yyyyyyyyy.
    yyy.........yyyyyyyyy..yyy..yyy...yyy..yyy...yyy..yyyyyyyyy.
    yyyy........yyy...yyy..yyy..yyy...yyy..yyy...yyy..yyy.......
    .yyyy...yyy.yyy...yyy..yyy..yyy...yyy..yyy...yyy..yyy....yy.
    .yyyyyyyyyy.yyyyyyyyy..yyy...yyyyyyyy..yyyyyyyyy...yyyyyyyy.
    ...yyyyyy....yyyy.yyy..yyy....yyyyyyy...yyyy.yyy....yyyyyy..
    ..................................yyy.......................
    ..................................yyy.......................
    ..................................yyy.......................
""")


def logo():
    def color(x, y):
        return (x, y) in LETTERS.dots and ("w" if (x, y - 1) not in LETTERS.dots and y < 5 else "y" if y < 9 else "Y")

    face = Picture(LETTERS.width, LETTERS.height, color)
    return Picture(62, 20).put(LETTERS.recolored(y="O"), 1, 2).put(face, 1, 1).outlined()
