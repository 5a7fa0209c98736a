"""Makes the sandbox's sounds. It needs oggenc, from vorbis-tools. Run it as: python3 -B scripts/sounds/make.py"""

from math import exp, pi, sin
from pathlib import Path

from synth import bass, flute, glide, hiss, marimba, mixed, write

C, F, G, A_MINOR = (48, [60, 64, 67]), (41, [60, 65, 69]), (43, [59, 62, 67]), (45, [60, 64, 69])
CHORDS = [C, A_MINOR, F, G, C, A_MINOR, F, G, F, G, C, A_MINOR, F, G, C, C]
# A bar to a line, in eighths: a note, `-` to hold it, or `.` for a rest.
TUNE = """
    76 -  -  79 -  -  76 74
    72 -  -  69 -  -  .  .
    69 -  72 -  77 -  76 72
    74 -  -  -  -  -  .  .
    76 -  -  79 -  -  81 79
    84 -  -  81 -  -  76 -
    77 -  76 -  72 -  69 -
    74 -  -  -  67 -  .  .
    81 -  -  81 -  -  79 77
    79 -  -  74 -  -  .  74
    76 -  79 -  84 -  79 -
    81 -  -  76 -  -  .  .
    77 -  -  81 -  -  77 76
    74 -  -  79 -  -  71 74
    72 -  -  -  -  -  -  -
    .  .  .  .  .  .  .  .
""".split()


def notes():
    """The start, the note and the length of each, in eighths."""
    for at, word in enumerate(TUNE):
        if word.isdigit():
            yield at, int(word), next(held for held in range(1, 9) if TUNE[at + held] != "-")


def jungle():
    eighth, parts = 0.25, []
    shaker = hiss(0.07, lambda u: 2900, lambda u: exp(-5 * u))
    drum = lambda pitch: glide(0.16, lambda u: pitch * (1 + 0.5 * exp(-14 * u)), lambda u: exp(-6 * u))
    low, high = drum(150), drum(230)
    for bar, (root, chord) in enumerate(CHORDS):
        beats = [(at, 0.5, bass(root + up, length * eighth)) for at, up, length in [(0, 0, 3), (3, 7, 3), (6, 0, 2)]]
        beats += [(at, 0.2, marimba(note)) for at in [1, 3, 4, 6] for note in chord[at % 2 :][:2]]
        beats += [(at, 0.2 if at % 2 else 0.1, shaker) for at in range(8)]
        beats += [(at, 0.25, sound) for at, sound in [(2, high), (5.5, high), (6, low), (7, low)]]
        parts += [((bar * 8 + at) * eighth, gain, sound) for at, gain, sound in beats]
    for at, note, length in notes():
        parts += [((at + late) * eighth, gain, flute(note, length * eighth)) for late, gain in [(0, 0.3), (1.5, 0.05)]]
    return mixed(parts, len(TUNE) * eighth)


def menu():
    """The first half of the same tune, slowly, on the marimba."""
    eighth = 0.36
    parts = [(at * eighth, 0.5, marimba(note)) for at, note, _ in notes() if at < 64]
    for bar, (root, chord) in enumerate(CHORDS[:8]):
        parts += [(bar * 8 * eighth, 0.3, bass(root, 8 * eighth))]
        parts += [((bar * 8 + at) * eighth, 0.16, marimba(chord[[0, 1, 2, 1][at % 4]])) for at in range(8)]
    return mixed(parts + [(start + 1.5 * eighth, gain / 4, sound) for start, gain, sound in parts], 64 * eighth)


def waterfall():
    """Each stretch of noise fades into the next, so that the loop has no seam."""
    swell = lambda u: sin(pi * u)
    layers = [(1, hiss(3, lambda u: 350, swell, 1.6)), (0.3, hiss(3, lambda u: 1900, swell, 1.3))]
    return mixed([(start, gain, sound[::way]) for start, way in [(0, 1), (1.5, -1)] for gain, sound in layers], 3)


def run(gap, *tones, ring=0.35):
    return mixed([(at * gap, 1, marimba(note, ring)) for at, note in enumerate(tones)])


def bubble(pitch):
    return glide(0.07, lambda u: pitch * (1 + u), lambda u: sin(pi * u))


def squawk():
    pitch = lambda u: 780 + 520 * sin(pi * u**0.6) + 70 * sin(u * 130)
    return glide(0.3, pitch, lambda u: sin(pi * u) ** 0.5 * (0.7 + 0.3 * sin(u * 170)), (0.7, 1, 0.6, 0.35, 0.2))


thud = glide(0.16, lambda u: 90 + 380 * exp(-7 * u), lambda u: exp(-4 * u), (1, 0.3))
spray = hiss(0.5, lambda u: 2400 - 1700 * u, lambda u: min(1, u * 25) * exp(-4 * u))
fanfare = [(at * 0.13, 0.6, flute(note, 0.16)) for at, note in enumerate([72, 76, 79, 84, 79])]
fanfare += [(0.68, 0.5, flute(note, 0.8)) for note in [76, 84]] + [(0.68, 0.6, run(0.05, 60, 67, 72, 76, 79, ring=0.6))]

# Each with its peak, which sets how loud it is beside the others.
SOUNDS = {
    "move.wav": (marimba(79, 0.09), 0.2),
    "choose.wav": (run(0.06, 76, 84, ring=0.25), 0.4),
    "pause.wav": (run(0.06, 79, 72, ring=0.25), 0.35),
    "step.wav": (hiss(0.05, lambda u: 1100, lambda u: exp(-5 * u), 0.7), 0.1),
    "flap.wav": (hiss(0.16, lambda u: 380 + 900 * u, lambda u: sin(pi * u**0.6) ** 2, 0.6), 0.35),
    "fruit.wav": (mixed([(0, 0.6, bubble(500)), (0.03, 1, run(0.055, 84, 91, ring=0.3))]), 0.45),
    "stomp.wav": (mixed([(0, 1, thud), (0, 0.8, hiss(0.06, lambda u: 2200, lambda u: exp(-5 * u)))]), 0.6),
    "squawk.wav": (squawk(), 0.45),
    "splash.wav": (mixed([(0, 1, spray)] + [(0.08 + at * 0.08, 0.15, bubble(pitch)) for at, pitch in enumerate([420, 640, 520])]), 0.5),
    "win.ogg": (mixed(fanfare), 0.55),
    "waterfall.ogg": (waterfall(), 0.4),
    "jungle.ogg": (jungle(), 0.4),
    "menu.ogg": (menu(), 0.3),
}

# Homeward's folder is a whole game, so the sounds that it uses lie there.
assets = Path(__file__).parents[2] / "assets"
for name, (samples, peak) in SOUNDS.items():
    folder = assets / ("sounds" if name in ("jungle.ogg", "pause.wav") else "homeward/sounds")
    write(folder / name, samples, peak)
