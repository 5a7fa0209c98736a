"""Writing PNG and binary glTF."""

import json
import struct
import zlib

from shapes import unit


def png(width, height, pixel):
    """pixel(u, v) gives three or four numbers from 0 to 1."""
    rows = [[pixel((x + 0.5) / width, (y + 0.5) / height) for x in range(width)] for y in range(height)]
    data = b"".join(b"\0" + bytes(round(min(max(part, 0), 1) * 255) for color in row for part in color) for row in rows)
    chunk = lambda kind, body: struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
    header = struct.pack(">IIBBBBB", width, height, 8, 6 if len(rows[0][0]) == 4 else 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(data, 9)) + chunk(b"IEND", b"")


def normal_map(side, height):
    def pixel(u, v):
        e = 0.5 / side
        normal = unit((height(u - e, v) - height(u + e, v), height(u, v + e) - height(u, v - e), 2 * e))
        return [part / 2 + 0.5 for part in normal]

    return png(side, side, pixel)


class Model:
    def __init__(self):
        self.data = b""
        self.file = {"asset": {"version": "2.0", "generator": "scripts/showcase/make.py"}, "scene": 0, "scenes": [{"nodes": []}]}

    def add(self, kind, item):
        self.file.setdefault(kind, []).append(item)
        return len(self.file[kind]) - 1

    def accessor(self, rows, code="f", **more):
        self.data += bytes(-len(self.data) % 4)
        packed = struct.pack(f"<{len(rows) * len(rows[0])}{code}", *(part for row in rows for part in row))
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed
        shape = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[len(rows[0])]
        kind = {"f": 5126, "H": 5123, "B": 5121}[code]
        return self.add("accessors", {"bufferView": view, "componentType": kind, "count": len(rows), "type": shape, **more})

    def bounded(self, rows):
        rows = [struct.unpack(f"<{len(row)}f", struct.pack(f"<{len(row)}f", *row)) for row in rows]
        return self.accessor(rows, min=list(map(min, zip(*rows))), max=list(map(max, zip(*rows))))

    def material(self, roughness, texture=None, normals=None, **more):
        use = lambda name: {"index": self.add("textures", {"source": self.add("images", {"uri": name})})}
        pbr = {"metallicFactor": 0, "roughnessFactor": roughness, **({"baseColorTexture": use(texture)} if texture else {})}
        return self.add("materials", {"pbrMetallicRoughness": pbr, **({"normalTexture": use(normals)} if normals else {}), **more})

    def primitive(self, mesh, material):
        colors = [[round(min(part, 1) * 65535) for part in (*color, 1)] for color in mesh.colors]
        parts = {"POSITION": self.bounded(mesh.points), "NORMAL": self.accessor(mesh.normals), "COLOR_0": self.accessor(colors, "H", normalized=True)}
        if "baseColorTexture" in self.file["materials"][material]["pbrMetallicRoughness"]:
            parts["TEXCOORD_0"] = self.accessor(mesh.uvs)
        if mesh.bonds:
            padded = [([item for item in bond.items() if item[1] > 0] + [(0, 0)] * 4)[:4] for bond in mesh.bonds]
            parts["JOINTS_0"] = self.accessor([[joint for joint, _ in bond] for bond in padded], "B")
            parts["WEIGHTS_0"] = self.accessor([[weight for _, weight in bond] for bond in padded])
        return {"attributes": parts, "indices": self.accessor([[index] for index in mesh.indices], "H"), "material": material}

    def node(self, name, parts=(), parent=None, **more):
        """parts are pairs of a mesh and a material."""
        if parts:
            more["mesh"] = self.add("meshes", {"primitives": [self.primitive(*part) for part in parts]})
        number = self.add("nodes", {"name": name, **more})
        (self.file["scenes"][0]["nodes"] if parent is None else self.file["nodes"][parent].setdefault("children", [])).append(number)
        return number

    def clip(self, name, seconds, pose, keys=24):
        """pose(t), for t from 0 to 1, gives {(node, path): value}."""
        times = self.bounded([[seconds * key / keys] for key in range(keys + 1)])
        poses = [pose(key / keys) for key in range(keys + 1)]
        samplers = [{"input": times, "output": self.accessor([pose[target] for pose in poses])} for target in poses[0]]
        channels = [{"sampler": number, "target": {"node": node, "path": path}} for number, (node, path) in enumerate(poses[0])]
        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})

    def glb(self):
        data = self.data + bytes(-len(self.data) % 4)
        text = json.dumps({**self.file, "buffers": [{"byteLength": len(data)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
