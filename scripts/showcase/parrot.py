"""A black-headed caique, skinned. At rest it glides toward -Z, and is about one unit long."""

from math import cos, pi, sin

from files import Model
from shapes import Mesh, add, mix, mul, rgb, step, sub, turn, turned

GREEN, LIME, BLUE = rgb(0x1C8F35), rgb(0x58C23A), rgb(0x1F4FA8)
WHITE, YELLOW, ORANGE, BLACK, HORN = rgb(0xF6F1E4), rgb(0xFFD21F), rgb(0xFF8A14), rgb(0x17161A), rgb(0x4A4850)

# Each with its parent and its place at rest.
JOINTS = {
    "body": (None, (0, 0, 0)),
    "head": ("body", (0, 0.03, -0.24)),
    "tail": ("body", (0, 0.02, 0.27)),
    "legs": ("body", (0, -0.1, 0.12)),
    **{f"wing{side}": ("body", (side * 0.14, 0.1, -0.13)) for side in (1, -1)},
    **{f"tip{side}": (f"wing{side}", (side * 0.42, 0.1, -0.15)) for side in (1, -1)},
}
NUMBER = {name: number for number, name in enumerate(JOINTS)}


def on(joint):
    return lambda _: {NUMBER[joint]: 1}


def between(first, second, share):
    return lambda point: {NUMBER[first]: 1 - share(point), NUMBER[second]: share(point)}


def feather(mesh, root, length, width, angle, colors, bond):
    rotation = turn(y=angle, z=-0.1 * angle)
    middle = add(root, turned(rotation, (0, 0, length / 2)))
    mesh.blob(middle, (width, 0.012, length / 2), rotation, 10, color=lambda _, u, v: mix(*colors, step(0.4, 0.95, v)), bond=bond)


def plumage():
    def body(point, *_):
        _, y, z = point
        color = mix(mix(WHITE, YELLOW, step(0.14, 0.24, z)), GREEN, step(0.03, 0.07, y))
        return mix(color, mix(YELLOW, ORANGE, step(0, 0.12, y)), step(-0.17, -0.22, z))

    def head(point, *_):
        _, y, z = point
        return mix(mix(YELLOW, ORANGE, step(-0.36, -0.25, z)), BLACK, step(0.055, 0.07, y - 0.45 * max(z + 0.36, 0)))

    mesh, neck = Mesh(), between("body", "head", lambda point: step(-0.14, -0.32, point[2]))
    mesh.blob((0, 0, 0.01), (0.18, 0.185, 0.36), detail=48, bumps=lambda ray: 1 - 0.1 * ray[2], color=body, bond=neck)
    mesh.blob((0, 0.05, -0.34), (0.145, 0.15, 0.16), detail=64, color=head, bond=on("head"))
    for number in range(-2, 3):
        feather(mesh, (number * 0.022, 0.04 - abs(number) * 0.01, 0.2), 0.46 - abs(number) * 0.035, 0.042, number * 6, (GREEN, LIME), on("tail"))
    for side in (1, -1):
        wing = between(f"wing{side}", f"tip{side}", lambda point: step(0.32, 0.52, abs(point[0])))
        mesh.blob((side * 0.36, 0.11, -0.1), (0.27, 0.035, 0.1), detail=16, color=GREEN, bond=wing)
        for number in range(11):
            t = number / 10
            root, angle = (side * (0.17 + 0.37 * t), 0.1 - 0.008 * t, -0.13), side * 82 * t**1.7
            feather(mesh, root, 0.3 + 0.12 * t, 0.042, angle, (GREEN, mix(GREEN, BLUE, step(0.3, 0.8, t))), wing)
            feather(mesh, add(root, (0, 0.018, 0)), 0.2 + 0.03 * t, 0.038, angle, (GREEN, LIME), wing)
        mesh.blob((side * 0.085, -0.13, 0.13), (0.06, 0.085, 0.075), color=ORANGE, bond=on("legs"))
    return mesh


def beak_eyes_and_feet():
    mesh, head = Mesh(), on("head")
    hook = lambda v: (0, -0.03 + 0.095 * cos(v * 2.0), -0.45 - 0.115 * sin(v * 2.0))
    mesh.tube(hook, lambda v: 0.058 * max(1 - v * v, 0.01), 14, 12, color=HORN, bond=head)
    mesh.blob((0, -0.012, -0.475), (0.044, 0.042, 0.05), color=HORN, bond=head)
    for side in (1, -1):
        for out, size, color in [(0, 0.034, WHITE), (0.011, 0.027, rgb(0xE2541B)), (0.024, 0.017, BLACK)]:
            mesh.blob((side * (0.103 + out), 0.09 + out * 0.25, -0.405 - out * 0.45), (size,) * 3, color=color, bond=head)
        ankle = (side * 0.085, -0.28, 0.12)
        mesh.rod((side * 0.085, -0.17, 0.13), ankle, 0.016, color=HORN, bond=on("legs"))
        for angle in (20, -20, 160, 200):
            mesh.blob(add(ankle, turned(turn(y=angle), (0, 0, 0.04))), (0.013, 0.013, 0.055), turn(y=angle), 8, color=HORN, bond=on("legs"))
    return mesh


def pose(wings, tips, tilt, head, tail, legs, fold=1):
    """Wings and tips are the angles (x, y, z) of the right side."""
    turns = {"body": turn(tilt), "head": turn(*head), "tail": turn(tail), "legs": turn(legs)}
    for side in (1, -1):
        turns.update({f"{name}{side}": turn(x, y * side, z * side) for name, (x, y, z) in [("wing", wings), ("tip", tips)]})
    scales = {(NUMBER[f"wing{side}"], "scale"): (fold, 1, fold) for side in (1, -1)}
    return {**{(NUMBER[name], "rotation"): value for name, value in turns.items()}, **scales}


def perch(t):
    look, breath = 30 * sin(2 * pi * t), sin(6 * pi * t)
    return pose((62, -80, 0), (0, -8, 0), 48 + breath, (-42 + 5 * sin(4 * pi * t), look * 0.7, look * 0.6), -12 + 3 * breath, -48, 0.68)


def beat(t, tilt, legs):
    return pose((0, 0, 14 + 40 * sin(2 * pi * t)), (0, 0, 26 * sin(2 * pi * t - 1)), tilt, (-tilt, 0, 0), 6 * cos(2 * pi * t), legs)


def parrot():
    model = Model()
    for name, (parent, place) in JOINTS.items():
        model.node(name, parent=NUMBER.get(parent), translation=sub(place, JOINTS[parent][1]) if parent else place)
    inverses = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *mul(place, -1), 1) for _, place in JOINTS.values()]
    skin = model.add("skins", {"joints": list(NUMBER.values()), "inverseBindMatrices": model.accessor(inverses)})
    model.node("parrot", [(plumage(), model.material(0.7)), (beak_eyes_and_feet(), model.material(0.3))], skin=skin)
    model.clip("perch", 6, perch, 48)
    model.clip("flap", 0.5, lambda t: beat(t, 42, -42))
    model.clip("fly", 0.7, lambda t: beat(t, 4, -70))
    return model.glb()
