"""Makes the meshes in assets/gorge/art. Run it as: python3 -B scripts/gorge/make.py"""

import sys
from math import cos, pi, sin
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "scripts" / "showcase"))
import parrot
from shapes import Mesh, add, dice, mul, noise, turn, turned

LENGTH = 96  # of a reach of the gorge, whose ends fit each other
GREENS = [0x2F7D4B, 0x4C9A45, 0x7DB544, 0x23694B]


def srgb(code):
    return tuple(code >> shift & 255 for shift in (16, 8, 0))


class Facets:
    """An OBJ file with vertex colours and no normals, so that it is shaded flat."""

    def __init__(self):
        self.points, self.faces = {}, []

    def face(self, corners, color):
        keys = [(*(round(part, 2) + 0.0 for part in corner), *map(round, color)) for corner in corners]
        if len(set(keys)) == len(keys):
            self.faces.append([self.points.setdefault(key, len(self.points) + 1) for key in keys])

    def sheet(self, point, columns, rows, color):
        """point(column, row), facing column × row. color is a code, or a function of the same two."""
        for i, j in ((i, j) for i in range(columns) for j in range(rows)):
            a, b, c, d = point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)
            for corners in (a, b, c), (a, c, d):
                self.face(corners, srgb(color(i, j) if callable(color) else color))
        return self

    def lathe(self, middle, profile, sides, color, rotation=turn(), rough=0, seed=0):
        """profile has a radius and a height for each ring, from the bottom up."""

        def point(i, j):
            (radius, height), angle = profile[j], -2 * pi * (i % sides + j % 2 * rough) / sides
            radius *= 1 + rough * (dice(i % sides + seed, j) - 0.5)
            return add(middle, turned(rotation, (radius * cos(angle), height, radius * sin(angle))))

        return self.sheet(point, sides, len(profile) - 1, color)

    def ball(self, middle, radius, height, color, sides=6, rings=4, **more):
        profile = [(radius * sin(pi * j / rings), -height * cos(pi * j / rings)) for j in range(rings + 1)]
        return self.lathe(middle, profile, sides, color, **more)

    def blade(self, root, rotation, length, width, color, droop=0):
        """A leaf or a wing along +Z, with two sides."""
        tip, ridge = (0, -droop, length), (0, width / 3, length / 2)
        for edge in (width, 0, length / 2), (-width, 0, length / 2):
            for corners in ((0, 0, 0), edge, ridge), (edge, tip, ridge):
                for way in 1, -1:
                    self.face([add(root, turned(rotation, corner)) for corner in corners[::way]], srgb(color))
        return self

    def text(self):
        lines = ["v " + " ".join(f"{part:g}" for part in key) for key in self.points]
        return "\n".join(lines + ["f " + " ".join(map(str, face)) for face in self.faces]) + "\n"


# A cliff from the water up: how far it is set back, its height, and the colour of the band above.
STRATA = [
    (-1.2, -0.3, 0xF0CF94), (0.6, 0.45, 0xB0654C), (1.0, 2.6, 0xD07A4E), (1.1, 5.0, 0xE89A5C), (1.7, 6.2, 0x5DA047),
    (3.6, 6.8, 0xC66C4A), (3.7, 10.0, 0xF2BC7E), (4.3, 11.2, 0xDC8A56), (4.2, 14.5, 0x3F8A48), (5.2, 15.8, 0x5DA047), (16, 18, 0),
]  # fmt: skip


def wander(z, waves, seed):
    return noise(z / LENGTH * waves, seed, (waves, 99))


def bank(side, z):
    return 7.4 + 3.6 * wander(z, 6, 3 + side)


def cliff(side, z, band):
    back, height, _ = STRATA[band]
    back += (band > 1) * 2.2 * wander(z, 24, 20 + band // 3 + 5 * side)
    height *= 0.7 + 0.65 * wander(z, 4, 7 + side) + 0.12 * wander(z, 24, 40 + band)
    return (side * (bank(side, z) + back), height, -z)


def palm(mesh, foot, side, seed):
    lean, height = turn(z=side * (10 + 18 * dice(seed, 1))), 4.5 + 2 * dice(seed, 2)
    mesh.lathe(foot, [(0.3, -1), (0.14, height)], 4, 0x8A5A3C, lean)
    for leaf in range(7):
        rotation = turn(-25 + 30 * dice(seed, leaf), leaf * 51 + seed * 20)
        mesh.blade(add(foot, turned(lean, (0, height, 0))), rotation, 3, 0.55, GREENS[leaf % 3], 1.1)


def cliffs():
    mesh, rows = Facets(), 32
    for side in 1, -1:
        z = lambda i: LENGTH * (i / rows if side < 0 else 1 - i / rows)
        mesh.sheet(lambda i, j: cliff(side, z(i), j), rows, len(STRATA) - 1, lambda i, j: STRATA[j][2])
        for n in range(30):
            seed, band = n + 50 * (side + 1), [9, 4, 9, 5, 9, 1][n % 6]
            foot, size = cliff(side, LENGTH * (n + dice(seed)) / 30, band), (0.6 + band / 6) * (0.7 + 0.6 * dice(seed, 5))
            if n % 6 == 3 or n % 12 == 0:
                palm(mesh, foot, side, seed)
            else:
                mesh.ball(foot, size * 1.2, size, GREENS[seed % 4], 6, 3, rough=0.4, seed=seed)
    return mesh


def river():
    """Its colours are data for river.frag.glsl: red is sunlight, and green is nearness to a bank."""
    mesh, across, rows = Facets(), [-1, -0.85, -0.6, -0.3, 0, 0.3, 0.6, 0.85, 1], 32
    for row in range(rows + 1):
        z = LENGTH * row / rows
        for u in across:
            x = u * (bank(1 if u > 0 else -1, z) - 0.3)
            shadow_ends = cliff(-1, z + 9, 8)[0] + 0.8 * cliff(-1, z + 9, 8)[1]
            sun = min(max(0.5 + (x - shadow_ends) / 12, 0), 1)
            mesh.points[(round(x, 2), 0, -z, round(255 * sun), round(255 * abs(u)), 2)] = None
    for corner in (row * len(across) + column + 1 for row in range(rows) for column in range(len(across) - 1)):
        mesh.faces.append([corner, corner + 1, corner + len(across) + 1, corner + len(across)])
    return mesh


def pillar():
    profile = [(1.5, -0.3), (1.15, 1), (0.95, 3), (1.1, 4.6), (0.9, 6.4), (1.2, 7), (1, 7.6), (0, 8)]
    colors = [0x4B3F5C, 0x6A5873, 0x86707F, 0x6A5873, 0x3F8A48, 0x5DA047, 0x7DB544]
    mesh = Facets().lathe((0, 0, 0), profile, 7, lambda i, j: colors[j], rough=0.3)
    for leaf in range(6):
        mesh.blade((0, 7.7, 0), turn(-50, leaf * 60), 1.7, 0.3, GREENS[leaf % 3], 0.7)
    return mesh


def log():
    bark = lambda i, j: GREENS[j % 2] if i in (0, 7) and dice(i, j) < 0.7 else [0x4E3029, 0x664031][i % 2]
    mesh = Facets().lathe((0, 0, 0), [(0.9 - j / 60, 2.5 * j - 15) for j in range(13)], 8, bark, turn(z=90), 0.25)
    for n, x in enumerate([-6.2, -3.4, 0.8, 3.1, 6.5]):
        for leaf in range(4):
            mesh.blade((x, 0.6, 0.3), turn(-35, n * 40 + leaf * 90), 1, 0.2, GREENS[1 + leaf % 2], 0.3)
    return mesh


def fruit():
    mesh = Facets().ball((0, 0, 0), 0.46, 0.52, lambda i, j: [0xE0185E, 0xFF2D6F, 0xFF2D6F, 0xFF5C7C, 0xFF8A70][j], 8, 5)
    for leaf in range(3):
        mesh.blade((0, 0.48, 0), turn(-45, leaf * 120), 0.6, 0.16, 0x7DD544, 0.15)
    return mesh


def hornet():
    """It faces +Z."""
    mesh, dark = Facets(), 0x241B2B
    mesh.ball((0, -0.3, -0.35), 0.62, 0.9, lambda i, j: [dark, 0xFFC61F][j % 2], 8, 7, rotation=turn(35))
    mesh.ball((0, 0.4, 0.35), 0.45, 0.42, dark, 8)
    mesh.lathe((0, -0.95, -0.8), [(0, -0.6), (0.14, 0.1)], 4, dark, turn(15))
    for side in 1, -1:
        mesh.ball((side * 0.24, 0.48, 0.68), 0.17, 0.2, 0xFF3B30)
        for rise, length in (35, 1.5), (5, 1.1):
            mesh.blade((side * 0.2, 0.5, 0), turn(-rise, side * 100, side * 70), length, 0.3, 0xEAF8FF)
    return mesh


def bunting():
    mesh, colors = Facets(), [0xFF2D6F, 0xFFD84D, 0x35C9C0, 0xFFF8E7]
    for height in 7.2, 9:
        at = lambda n: (n * 1.2, height + n * n / 60, 0)
        for n in range(-12, 12):
            tip = add(mul(add(at(n), at(n + 1)), 0.5), (0, -1.3, 0.2))
            mesh.face([at(n), tip, at(n + 1)], srgb(colors[(n + round(height)) % 4]))
    return mesh


def disc():
    return Facets().lathe((0, 0, 0), [(1, 0), (0, 0)], 14, 0xFFFFFF)


def silhouette():
    """The parrot from above, for its shadow."""
    half = [(0.14, -0.4), (0.2, -0.2), (0.6, -0.25), (0.98, 0), (0.6, 0.17), (0.18, 0.2), (0.12, 0.65)]
    outline = [(0, -0.55), *((-x, z) for x, z in half), *half[::-1]]
    mesh = Facets()
    mesh.face([(x, 0, z) for x, z in outline], (255, 255, 255))
    return mesh


class Coarse(Mesh):
    """For the showcase's parrot, which is seen from farther off here."""

    def surface(self, point, columns, rows, *more, **looks):
        return super().surface(point, max(columns * 2 // 5, 4), max(rows * 2 // 5, min(rows, 3)), *more, **looks)


parrot.Mesh = Coarse
(ROOT / "assets" / "gorge" / "art" / "parrot.glb").write_bytes(parrot.parrot())
for make in cliffs, river, pillar, log, fruit, hornet, bunting, disc, silhouette:
    (ROOT / "assets" / "gorge" / "art" / f"{make.__name__}.obj").write_text(make().text())
