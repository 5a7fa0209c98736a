"""Makes Gorge's own sounds. It needs oggenc, from vorbis-tools. Run it as: python3 -B scripts/gorge/music.py"""

import sys
from math import exp
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "scripts" / "sounds"))
from synth import bass, flute, glide, hiss, marimba, mixed, write

D, G, A, B_MINOR = (38, [62, 66, 69]), (43, [62, 67, 71]), (45, [61, 64, 69]), (47, [62, 66, 71])
CHORDS = [D, D, G, A, D, B_MINOR, G, A, B_MINOR, G, D, A, B_MINOR, G, A, A]
# A bar to a line: the notes of a rhythm of three, three and two eighths. 0 is a rest.
TUNE = [
    (74, 78, 81), (78, 0, 74), (79, 83, 79), (81, 0, 0), (74, 78, 81), (83, 81, 78), (79, 78, 74), (76, 0, 0),
    (83, 0, 81), (83, 86, 83), (81, 78, 74), (76, 0, 81), (83, 0, 81), (79, 83, 86), (85, 81, 76), (73, 76, 0),
]  # fmt: skip
EIGHTH = 0.2


def flight():
    shaker = hiss(0.06, lambda u: 2900, lambda u: exp(-5 * u))
    drum = glide(0.15, lambda u: 70 + 110 * exp(-10 * u), lambda u: exp(-5 * u))
    parts = []
    for bar, ((root, chord), notes) in enumerate(zip(CHORDS, TUNE)):
        beats = [(at, 0.17, marimba(chord[at % 3])) for at in range(8)]
        beats += [(at, 0.22 if at % 4 == 2 else 0.08, shaker) for at in range(8)] + [(0, 0.4, drum), (4, 0.4, drum)]
        for at, length, up, note in zip([0, 3, 6], [3, 3, 2], [0, 7, 12], notes):
            beats += [(at, 0.4, bass(root + up, length * EIGHTH))]
            beats += [(at, 0.27, flute(note, length * EIGHTH))] if note else []
        parts += [((bar * 8 + at) * EIGHTH, gain, sound) for at, gain, sound in beats]
    return mixed(parts, len(TUNE) * 8 * EIGHTH)


def fall():
    splash = hiss(0.6, lambda u: 2400 - 1700 * u, lambda u: min(1, u * 25) * exp(-4 * u))
    notes = [(0.25 + at * 0.22, 0.5, flute(note, 0.7 if at == 3 else 0.22)) for at, note in enumerate([74, 70, 67, 62])]
    return mixed(notes + [(0.55, 1, splash)])


write(ROOT / "assets" / "gorge" / "flight.ogg", flight(), 0.4)
write(ROOT / "assets" / "gorge" / "effects" / "lost.ogg", fall(), 0.5)
