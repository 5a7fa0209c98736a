"""Vectors, noise, and meshes made from functions."""

from math import cos, floor, pi, sin, sqrt


def add(*vectors):
    return tuple(map(sum, zip(*vectors)))


def mul(vector, factor):
    return tuple(part * factor for part in vector)


def sub(a, b):
    return add(a, mul(b, -1))


def cross(a, b):
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(vector):
    length = sqrt(sum(part * part for part in vector))
    return mul(vector, 1 / length) if length > 1e-12 else (0, 1, 0)


def mix(a, b, t):
    return add(mul(a, 1 - t), mul(b, t))


def step(start, end, x):
    """From 0 to 1, smoothly, as x goes from start to end."""
    t = min(max((x - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def rgb(code):
    """The amounts of light in an sRGB colour."""
    parts = [(code >> shift & 255) / 255 for shift in (16, 8, 0)]
    return tuple(x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)


def turn(x=0, y=0, z=0):
    """The quaternion Ry·Rx·Rz, from degrees."""
    (sx, cx), (sy, cy), (sz, cz) = [(sin(a * pi / 360), cos(a * pi / 360)) for a in (x, y, z)]
    return (cy * sx * cz + sy * cx * sz, sy * cx * cz - cy * sx * sz, cy * cx * sz - sy * sx * cz, cy * cx * cz + sy * sx * sz)


def turned(rotation, vector):
    twice = mul(cross(rotation[:3], vector), 2)
    return add(vector, mul(twice, rotation[3]), cross(rotation[:3], twice))


def dice(x, y=0):
    """A number from 0 to 1 that depends only on two whole numbers."""
    bits = (x * 374761393 + y * 668265263 + 1442695) & 0xFFFFFFFF
    bits = ((bits ^ bits >> 13) * 1274126177) & 0xFFFFFFFF
    return (bits ^ bits >> 16) / 2**32


def noise(x, y, period=(1 << 20, 1 << 20)):
    i, j = floor(x), floor(y)
    u, v = step(0, 1, x - i), step(0, 1, y - j)
    at = lambda di, dj: dice((i + di) % period[0], (j + dj) % period[1])
    return (at(0, 0) * (1 - u) + at(1, 0) * u) * (1 - v) + (at(0, 1) * (1 - u) + at(1, 1) * u) * v


def clouds(x, y, layers=4, period=(1 << 16, 1 << 16)):
    """Layers of noise, from 0 to 1."""
    total = sum(noise(x * 2**n, y * 2**n, (period[0] << n, period[1] << n)) / 2**n for n in range(layers))
    return total / (2 - 2 ** (1 - layers))


class Mesh:
    def __init__(self):
        self.points, self.normals, self.uvs, self.colors, self.bonds, self.indices = [], [], [], [], [], []

    def surface(self, point, columns, rows, color=(1, 1, 1), uv=None, bond=None):
        """Adds point(u, v), for both from 0 to 1. Its front is toward du × dv.

        color is a colour or a function of (position, u, v); bond gives {joint: weight} for a position.
        """
        first = len(self.points)
        for row in range(rows + 1):
            for column in range(columns + 1):
                u, v = column / columns, row / rows
                # A little inside, since a surface may close to a point at its edge.
                s, t, e = min(max(u, 0.002), 0.998), min(max(v, 0.002), 0.998), 0.001
                across, along = unit(sub(point(s + e, t), point(s - e, t))), unit(sub(point(s, t + e), point(s, t - e)))
                self.points.append(point(u, v))
                self.normals.append(unit(cross(across, along)))
                self.uvs.append(uv(u, v) if uv else (u, v))
                self.colors.append(color(self.points[-1], u, v) if callable(color) else color)
                self.bonds += [bond(self.points[-1])] if bond else []
        for corner in (first + row * (columns + 1) + column for row in range(rows) for column in range(columns)):
            self.indices += [corner, corner + 1, corner + columns + 2, corner, corner + columns + 2, corner + columns + 1]
        return self

    def blob(self, middle, radii, rotation=turn(), detail=12, bumps=None, **looks):
        """An ellipsoid, whose v runs along its Z axis."""

        def point(u, v):
            ray = (cos(2 * pi * u) * sin(pi * v), sin(2 * pi * u) * sin(pi * v), -cos(pi * v))
            size = bumps(ray) if bumps else 1
            return add(middle, turned(rotation, tuple(a * b * size for a, b in zip(ray, radii))))

        return self.surface(point, detail, max(detail * 2 // 3, 4), **looks)

    def tube(self, path, radius, sides=10, rings=8, side=(1, 0, 0), **looks):
        """A tube along path(v), which must never run along `side`. radius is a number or a function of v."""

        def point(u, v):
            ahead = unit(sub(path(v + 0.001), path(v - 0.001)))
            up = unit(cross(ahead, side))
            size = radius(v) if callable(radius) else radius
            return add(path(v), mul(cross(up, ahead), size * cos(2 * pi * u)), mul(up, size * sin(2 * pi * u)))

        return self.surface(point, sides, rings, **looks)

    def rod(self, start, end, radius, **looks):
        ahead = unit(sub(end, start))
        side = (1, 0, 0) if abs(ahead[0]) < 0.7 else (0, 1, 0)
        return self.tube(lambda v: mix(start, end, v), radius, **{"rings": 1, "side": side, **looks})

    def box(self, middle, size, rotation=turn(), color=(1, 1, 1), shift=0):
        """A box whose texture's u runs along its longer sides, a unit to two metres."""
        for axis in range(3):
            for sign in (1, -1):
                a, b = (axis + 1) % 3, (axis + 2) % 3

                def point(u, v):
                    local = {axis: sign / 2, a: (u - 0.5) * sign, b: v - 0.5}
                    return add(middle, turned(rotation, [local[n] * size[n] for n in range(3)]))

                order = 1 if size[a] > size[b] else -1
                self.surface(point, 1, 1, color, lambda u, v: (u * size[a] / 2 + shift, v * size[b] / 2 + shift)[::order])
        return self
