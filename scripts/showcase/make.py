"""Makes the models and images in assets/showcase. Run it as: python3 -B scripts/showcase/make.py"""

from math import cos, exp, hypot, pi, sin
from pathlib import Path

from files import Model, normal_map, png
from parrot import parrot
from shapes import Mesh, add, clouds, dice, mix, mul, rgb, step, turn, turned


def grain(u, v):
    return 0.55 * clouds(u * 3, v * 48, 3, (3, 48)) + 0.45 * abs(sin(pi * (v * 20 + 3 * clouds(u * 3, v * 5, 2, (3, 5)))))


def ripples(u, v):
    return 0.02 * clouds(u * 6, v * 10, 3, (6, 10))


def frond(u, v):
    across = abs(u - 0.5) * 2
    leaflet = abs((v * 22 - across * 3.5) % 1 - 0.5) * 2
    is_leaf = across < 0.05 or leaflet < 1.0 - across**2.2 and v * 22 - across * 3.5 > 1.5
    return (*mix((0.2, 0.47, 0.13), (0.5, 0.7, 0.2), 0.6 * across + 0.3 * leaflet), float(is_leaf))


def palm():
    model, spine = Model(), lambda v: (1.5 * v**2, 6 * v, 0)
    bark = lambda _, u, v: mix(rgb(0x6E5238), rgb(0xAE8F66), v * 15.9 % 1)
    trunk = Mesh().tube(spine, lambda v: 0.13 + 0.16 * (1 - v) ** 3 + 0.025 * (v * 15.9 % 1), 8, 64, (0, 0, 1), color=bark)
    for angle in (0, 120, 240):
        trunk.blob(add(spine(0.97), turned(turn(y=angle), (0.2, 0, 0))), (0.14, 0.16, 0.14), detail=8, color=rgb(0x5A4020))
    leaves = Mesh()
    for number in range(15):
        rise, length = 0.1 + 1.25 * number / 14, 2.5 + 0.7 * dice(number)

        def point(u, v):
            wide = (u - 0.5) * 1.25 * sin(pi * (0.12 + 0.85 * v)) ** 0.6
            return turned(turn(y=number * 137.5), (-wide, length * (sin(rise) * v - 0.62 * v * v) - 0.45 * abs(wide), length * cos(rise * 0.75) * v))

        leaves.surface(point, 2, 8, mix((0.7, 0.8, 0.6), (1, 1, 1), number / 14))
    model.node("trunk", [(trunk, model.material(0.9))])
    crown = model.node("crown", [(leaves, model.material(0.6, "frond.png", alphaMode="MASK", doubleSided=True))], translation=spine(1))
    model.clip("sway", 7, lambda t: {(crown, "rotation"): turn(3 * sin(2 * pi * t), 4 * sin(4 * pi * t), 3 * cos(2 * pi * t))})
    return model.glb()


def boat():
    def hull(u, v):
        along, around = 2 * v - 1, pi * (u - 0.5)
        beam, sheer = 1.0 * max(1 - abs(along) ** 2.4, 0.0005), 0.55 + 0.5 * abs(along) ** 2.6
        return (beam * sin(around), sheer - (sheer + 0.3) * max(cos(around), 0) ** 0.75, along * (2.55 + 0.35 * abs(sin(around))))

    def sail(u, v):
        edge = mix(mix((0, 1.35, -2.5), (0, 5.6, 1.5), u), (0.55, 1.2, 2.3), v * 0.999)
        return add(edge, (0.75 * sin(pi * u) ** 0.9 * sin(pi * v ** 0.8) * (1 - 0.4 * v), 0, 0))

    paint, cloth, wood = Mesh(), Mesh(), Mesh()
    for start, end, color in [(0, 0.035, 0x17749C), (0.035, 0.12, 0xF7F3E8), (0.12, 0.14, 0xE8A21C), (0.14, 0.5, 0xB8372A)]:
        for low in (start, 1 - end):
            paint.surface(lambda u, v: hull(low + (end - start) * u, v), 4, 28, rgb(color))
    for number in range(7):
        cloth.surface(lambda u, v: sail(max((number + u) / 7, 0.001) * 0.999, v), 3, 10, rgb([0xFAF0DA, 0xE2663A][number % 2]))
    for edge in (0, 1):
        wood.tube(lambda v: hull(edge, v), 0.06, 8, 28, (0, 1, 0), uv=lambda u, v: (3 * v, u / 4))
    wood.surface(lambda u, v: add(mul(hull(1 - u, 0.01 + 0.98 * v), 0.96), (0, 0.03, 0)), 10, 20, uv=lambda u, v: (3 * v, u))
    wood.surface(lambda u, v: ((0.5 - u) * 1.7 * (1 - abs(2 * v - 1) ** 2.4), 0.14, 5 * v - 2.5), 1, 16, uv=lambda u, v: (3 * v, u))
    for z, width in [(-1.5, 1.45), (-0.5, 1.9), (1.2, 1.65)]:
        wood.box((0, 0.46, z), (width, 0.05, 0.3))
    for start, end, radius in [((0, 0, -0.5), (0, 4.3, -0.5), 0.06), ((0, 1.2, -2.65), (0, 5.8, 1.7), 0.04), ((0, 0.4, -2.84), (0, 1.45, -2.98), 0.07), ((0, 0.4, 2.84), (0, 1.3, 2.96), 0.07)]:
        wood.rod(start, end, radius, uv=lambda u, v: (2 * v, u / 4))
    for start, end in [((0, 4.2, -0.5), (0, 1.2, -2.9)), ((0, 4.2, -0.5), (-0.95, 0.6, 0.3)), ((0.55, 1.2, 2.3), (0, 1.1, 2.9))]:
        wood.rod(start, end, 0.009, sides=5)
    model = Model()
    parts = [(paint, model.material(0.35)), (cloth, model.material(0.9, doubleSided=True)), (wood, model.material(0.6, "wood.png", "wood-normals.png"))]
    node = model.node("hull", parts)
    model.clip("rock", 6, lambda t: {(node, "rotation"): turn(sin(4 * pi * t), 0, 2.5 * sin(2 * pi * t)), (node, "translation"): (0, 0.03 * cos(4 * pi * t), 0)})
    return model.glb()


def jetty():
    """It runs from the origin toward -Z, with its deck at a height of 0.7."""
    mesh = Mesh()
    for number in range(50):
        shade = mul((1, 0.97, 0.92), 0.62 + 0.38 * dice(number, 1))
        mesh.box((0.12 * dice(number, 2) - 0.06, 0.66, -0.31 * number), (2.5, 0.08, 0.285), turn(y=2 * dice(number, 3) - 1), shade, dice(number))
    for side in (1, -1):
        mesh.box((side * 0.9, 0.53, -7.6), (0.14, 0.18, 15.4), color=(0.5, 0.5, 0.5))
        for number in range(5):
            foot, cap = (side * 1.25, -1, -0.4 - 3.5 * number), lambda v: 0.13 * min((1 - v) * 40 + 0.001, 1) ** 0.3
            mesh.tube(lambda v: add(foot, (0, 2.3 * (1 - (1 - min(v, 1.0001)) ** 3), 0)), cap, 14, 40, color=(0.7, 0.66, 0.62), uv=lambda u, v: (1 - (1 - v) ** 3, u / 2))
            for height in (2.0, 2.045, 2.09):
                mesh.tube(lambda v: add(foot, (0.14 * cos(2 * pi * v), height, 0.14 * sin(2 * pi * v))), 0.024, 6, 14, (0, 1, 0), color=(1, 1, 0.9))
    model = Model()
    model.node("jetty", [(mesh, model.material(0.7, "wood.png", "wood-normals.png"))])
    return model.glb()


def island(size, height, seed, detail):
    def ground(u, v):
        x, z = (0.5 - u) * size, (v - 0.5) * size
        rough = clouds(u * 6 + seed, v * 6, 5)
        return (x, (height + 1.2) * exp(-((hypot(x, z) / size * 3.6) ** 2.4)) * (0.45 + 1.1 * rough) - 1.2, z)

    def color(point, u, v):
        grass = mix(rgb(0x3C7A2A), rgb(0x86AE3C), clouds(u * 14, v * 14 + seed))
        return mix(mix(rgb(0xA8946A), rgb(0xF0DCA8), step(0, 0.25, point[1])), grass, step(0.7, 1.1, point[1] + clouds(u * 30, v * 30) - 0.5))

    model = Model()
    model.node("island", [(Mesh().surface(ground, detail, detail, color), model.material(0.95))])
    return model.glb()


def rock():
    bumps = lambda ray: 0.65 + 0.7 * clouds(ray[0] * 1.3 + ray[2] + 9, ray[1] * 1.3 - ray[2] + 9, 3)
    color = lambda point, *_: mix(rgb(0x5F5A58), rgb(0xA69C8E), step(-0.2, 0.7, point[1]))
    model = Model()
    model.node("rock", [(Mesh().blob((0, 0, 0), (1, 0.7, 1), detail=24, bumps=bumps, color=color), model.material(0.85))])
    return model.glb()


FILES = {
    "wood.png": lambda: png(256, 256, lambda u, v: mix((0.55, 0.38, 0.24), (0.82, 0.66, 0.46), grain(u, v))),
    "wood-normals.png": lambda: normal_map(256, lambda u, v: 0.002 * grain(u, v)),
    "ripples.png": lambda: normal_map(256, ripples),
    "frond.png": lambda: png(128, 512, frond),
    "parrot.glb": parrot,
    "palm.glb": palm,
    "boat.glb": boat,
    "jetty.glb": jetty,
    "island.glb": lambda: island(44, 2.6, 3, 64),
    "mountain.glb": lambda: island(260, 42, 11, 64),
    "rock.glb": rock,
}

for name, make in FILES.items():
    (Path(__file__).parents[2] / "assets" / "showcase" / name).write_bytes(make())
