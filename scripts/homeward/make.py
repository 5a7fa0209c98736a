"""Makes Homeward's map, pictures, font and sounds. It needs oggenc. Run it as: python3 -B scripts/homeward/make.py"""

import sys
from pathlib import Path

sys.path += [str(Path(__file__).parents[1] / name) for name in ["jungle", "sounds"]]

from art import PICTURES
from course import course
from font import truetype
from music import SOUNDS
from synth import write

folder = Path(__file__).parents[2] / "assets" / "homeward"
(folder / "art").mkdir(exist_ok=True)
for name, picture in PICTURES.items():
    (folder / "art" / f"{name}.png").write_bytes(picture().png())
(folder / "art" / "pixel.ttf").write_bytes(truetype())
(folder / "level.tmx").write_bytes(course().encode())
for name, (sound, peak) in SOUNDS.items():
    write(folder / "sounds" / name, sound(), peak)
