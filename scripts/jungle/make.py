"""Makes the jungle's pictures and level, and the menu's pictures. Run it as: python3 -B scripts/jungle/make.py"""

from pathlib import Path

from level import COLUMNS, layers, level, tileset
from pixels import Picture, sheet
from sprites import logo, nests, parrots, things
from tiles import HEIGHT, SEEN, WIDTH, canopy, hills, sky, tiles, woods

MENU = """
....................
....................
....................
....................
....................
....................
....................
....................
..................T.
............########
####################
####################
""".split()

assets, named = Path(__file__).parents[2] / "assets", tiles()
pictures = {"sky": sky(), "hills": hills(), "woods": woods(), "canopy": canopy()}

backdrop = Picture(WIDTH, HEIGHT)
for name, (top, bottom) in SEEN.items():
    pictures[name] = pictures[name].cut(lambda x, y: (x, top + y), height=bottom - top)
    backdrop.put(pictures[name], 0, top)
for layer in layers(MENU):
    for (x, y), name in layer.items():
        backdrop.put(named[name], x * 16, y * 16 - 4)

# Homeward's folder is a whole game, so what it shares with the jungle lies there.
shared = {"parrot": parrots(), "things": things(), "nest": nests(), "tiles": sheet(list(named.values()), COLUMNS)}
files = {f"jungle/{name}.png": picture.png() for name, picture in pictures.items()}
files |= {f"homeward/art/{name}.png": picture.png() for name, picture in shared.items()}
files["homeward/art/jungle.tsx"], files["jungle/jungle.tmx"] = tileset(list(named)).encode(), level(list(named)).encode()
files["menu/backdrop.png"], files["menu/logo.png"] = backdrop.png(), logo().png()
for path, contents in files.items():
    (assets / path).parent.mkdir(exist_ok=True)
    (assets / path).write_bytes(contents)
