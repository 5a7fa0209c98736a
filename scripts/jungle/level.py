"""The tileset and the level, as Tiled would save them."""

from pixels import chance
from tiles import DOWN, LEFT, RIGHT, SEEN, UP

# `#` is ground, `=` a branch, `^` thorns, `~` water and `|` a waterfall. `T` is the foot of a tree, and `:` a vine.
# `m`, `b` and `r` are fruit, `B` a beetle, `N` the nest, and `S` the sound of the fall.
PLAN = """
..........................########||#####.......................
..........................########||#####.......................
...........................:.#####||###:........................
...........................:...:..||...:.......r................
...............b...........:......||..........===...............
..............===....r............||......m.................N...
..........m.........===.........b.||.....===.......b......######
.........===...................===||..............===.....######
......m...........T....B..........||...T................########
..T...........B..########..m......S|..####.....r..B...T.########
#########^^#################~~~~~~||~~#####^^###################
############################~~~~~~~~~~##########################
""".split()
OBJECTS = {"m": "mango", "b": "bananas", "r": "berries", "B": "beetle", "N": "nest", "S": "waterfall"}
COLUMNS = 8


def tileset(names):
    def tile(at, name):
        kind, _, step = name.partition(" ")
        if kind == "ground":
            return f' <tile id="{at}" type="ground"><properties><property name="solid" type="bool" value="true"/></properties></tile>\n'
        if kind == "branch":
            return f' <tile id="{at}" type="branch"><objectgroup><object id="1" x="0" y="0" width="16" height="7"/></objectgroup></tile>\n'
        if kind in ("water", "fall", "foam") and step == "0":
            frames = "".join(f'<frame tileid="{at + step}" duration="{180 if kind == "water" else 80}"/>' for step in range(4))
            return f' <tile id="{at}" type="{"fall" if kind == "fall" else "water"}"><animation>{frames}</animation></tile>\n'
        return {"thorns": f' <tile id="{at}" type="thorns"/>\n', "deep": f' <tile id="{at}" type="water"/>\n'}.get(kind, "")

    rows = -(-len(names) // COLUMNS)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<tileset version="1.10" name="jungle" tilewidth="16" tileheight="16" tilecount="{rows * COLUMNS}" columns="{COLUMNS}">\n'
        f' <image source="tiles.png" width="{COLUMNS * 16}" height="{rows * 16}"/>\n'
        + "".join(tile(at, name) for at, name in enumerate(names))
        + "</tileset>\n"
    )


def layers(plan):
    """The names of the tiles, by cell: behind the ground, of it, and in front of the player."""
    width, height = len(plan[0]), len(plan)
    at = lambda x, y: plan[min(max(y, 0), height - 1)][min(max(x, 0), width - 1)].replace("S", "|")
    back, ground, front = {}, {}, {}
    for x, y in ((x, y) for y in range(height) for x in range(width)):
        here = at(x, y)
        if here == "#":
            beside = [(UP, at(x, y - 1)), (RIGHT, at(x + 1, y)), (DOWN, at(x, y + 1)), (LEFT, at(x - 1, y))]
            ground[x, y] = f"ground {sum(side for side, other in beside if other != '#')}"
        elif here == "=":
            ground[x, y] = f"branch {(at(x + 1, y) != '=') - (at(x - 1, y) != '=')}"
        elif here == "^":
            front[x, y] = "thorns"
        elif here == "~":
            front[x, y] = "deep" if at(x, y - 1) in "~|" else "water 0"
        elif here == "|":
            front[x, y] = "foam 0" if at(x, y + 1) == "~" else "fall 0"
        elif here == ":":
            back[x, y] = "vine" if at(x, y + 1) == ":" else "vine end"
        elif here == "T":
            back |= {(x, y): "roots", (x, y - 1): "trunk", (x, y - 2): "trunk"}
            ground |= {(x - 1 + part % 3, y - 3 + part // 3): f"crown {part}" for part in range(6)}
        elif here != "N" and at(x, y + 1) == "#" and (x, y) not in back:
            plants = ["grass", "fern", "flowers", "bush 0", "grass", "toadstool", "fern", "stone", "grass", None, None]
            plant = plants[int(chance(x, y, 4) * len(plants))]
            if plant == "bush 0" and at(x + 1, y) + at(x + 1, y + 1) == ".#":
                back |= {(x, y): plant, (x + 1, y): "bush 1"}
            elif plant and plant != "bush 0":
                (front if plant == "grass" else back)[x, y] = plant
    return back, ground, front


def level(names):
    width, height, ids = len(PLAN[0]), len(PLAN), iter(range(1, 1000))
    on_layer = lambda layer: f'<properties><property name="layer" type="int" value="{layer}"/></properties>'

    def picture(name, parallax, layer=-1):
        top, bottom = SEEN[name]
        return (
            f' <imagelayer id="{next(ids)}" name="{name.title()}" offsety="{12 + top}" parallaxx="{parallax}" repeatx="1">\n'
            f'  {on_layer(layer)}\n  <image source="{name}.png" width="320" height="{bottom - top}"/>\n </imagelayer>\n'
        )

    def cells(name, tiles, layer):
        number = lambda x, y: str(names.index(tiles[x, y]) + 1 if (x, y) in tiles else 0)
        rows = ",\n".join(",".join(number(x, y) for x in range(width)) for y in range(height))
        return f' <layer id="{next(ids)}" name="{name}" width="{width}" height="{height}">\n  {on_layer(layer)}\n  <data encoding="csv">\n{rows}\n</data>\n </layer>\n'

    back, ground, front = layers(PLAN)
    text = picture("sky", 0) + picture("hills", 0.15) + picture("woods", 0.4)
    text += cells("Back", back, -1) + cells("Ground", ground, -1) + cells("Front", front, 1) + picture("canopy", 1.25, 2)
    text += f' <objectgroup id="{next(ids)}" name="Things">\n'
    for x, y in ((x, y) for x in range(width) for y in range(height) if PLAN[y][x] in OBJECTS):
        text += f'  <object id="{next(ids)}" type="{OBJECTS[PLAN[y][x]]}" x="{x * 16 + 8}" y="{y * 16 + 16}"><point/></object>\n'
    text += f' </objectgroup>\n <objectgroup id="{next(ids)}" name="Edges">\n  <properties><property name="solid" type="bool" value="true"/></properties>\n'
    for x, y, wide, tall in [(-16, 0, 16, height * 16), (width * 16, 0, 16, height * 16), (0, 0, width * 16, 24)]:
        text += f'  <object id="{next(ids)}" x="{x}" y="{y}" width="{wide}" height="{tall}"/>\n'
    last = next(ids)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="16" tileheight="16"'
        f' infinite="0" parallaxoriginx="160" parallaxoriginy="102" nextlayerid="{last}" nextobjectid="{last}">\n'
        f' <tileset firstgid="1" source="../homeward/art/jungle.tsx"/>\n{text} </objectgroup>\n</map>\n'
    )
