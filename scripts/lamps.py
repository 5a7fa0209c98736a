"""Prints an app of a floor under so many point lights, up to 256, for the figures in docs/lighting.md."""

import colorsys
import json
import sys


def lamp(index):
    light = {"range": 3, "color": colorsys.hsv_to_rgb(index * 0.382 % 1, 0.8, 1)}
    position = [index % 16 * 2 - 15, 0.7, index // 16 * 2 - 17]
    return {"transform": {"position": position}, "components": {"light-source": light}}


eye = {"transform": {"position": [0, 14, 26], "rotation": ["-35deg", 0, 0]}, "components": {"camera": {}}}
floor = {"transform": {"scale": [200, 1, 200]}, "components": {"render-object": {"mesh": "builtin:plane"}}}
scene = {"root": {"children": [eye, floor, *map(lamp, range(int(sys.argv[1])))]}}
print(json.dumps({"main": [{"size": [1280, 720], "samples": 1}, scene]}))
