"""Homeward's tune, and the sounds that the jungle lacks. Each has its peak, which sets how loud it is."""

from math import exp, sin

from synth import bass, flute, glide, hiss, marimba, mixed

D_MINOR, B_FLAT, F, C, A = (38, [62, 65, 69]), (46, [62, 65, 70]), (41, [60, 65, 69]), (48, [60, 64, 67]), (45, [61, 64, 69])
CHORDS = [D_MINOR, B_FLAT, F, C, D_MINOR, B_FLAT, C, D_MINOR, B_FLAT, F, C, D_MINOR, B_FLAT, F, A, A]
# Bars of six eighths: a note, or `-` to hold it.
TUNE = """
    74 -  77 81 -  -     82 -  81 77 -  -     81 -  79 77 -  72    76 -  -  79 -  -
    74 -  77 81 -  84    86 -  84 82 -  -     79 -  81 79 -  76    74 -  -  -  -  -
    77 -  82 86 -  -     84 -  81 77 -  -     79 -  84 88 -  84    86 -  -  81 -  -
    82 -  81 82 -  86    84 -  81 77 -  81    79 -  77 76 -  73    76 -  -  69 -  -
""".split()


def tune():
    eighth, parts = 0.19, []
    shaker = hiss(0.06, lambda u: 2900, lambda u: exp(-5 * u))
    drum = glide(0.16, lambda u: 130 * (1 + 0.6 * exp(-14 * u)), lambda u: exp(-6 * u))
    for bar, (root, chord) in enumerate(CHORDS):
        beats = [(at, 0.5, bass(root + up, length * eighth)) for at, up, length in [(0, 0, 3), (3, 7, 2), (5, 12, 1)]]
        beats += [(at, 0.22, marimba(chord[step])) for at, step in enumerate([0, 1, 2, 1, 2, 1])]
        beats += [(at, 0.22 if at == 3 else 0.09, shaker) for at in range(6)] + [(0, 0.3, drum), (5, 0.15, drum)]
        parts += [((bar * 6 + at) * eighth, gain, sound) for at, gain, sound in beats]
    starts = [at for at, word in enumerate(TUNE) if word != "-"]
    for at, end in zip(starts, starts[1:] + [len(TUNE)]):
        note = flute(int(TUNE[at]), (end - at) * eighth)
        parts += [(at * eighth, 0.28, note), ((at + 2) * eighth, 0.05, note)]
    return mixed(parts, len(TUNE) * eighth)


def lose():
    falling = [(at * 0.24, 0.6, flute(note, 0.26)) for at, note in enumerate([74, 72, 70])]
    return mixed(falling + [(0.72, 0.6, flute(69, 0.9)), (0.72, 0.6, bass(45, 0.9))])


SOUNDS = {
    "homeward.ogg": (tune, 0.4),
    "lose.ogg": (lose, 0.5),
    "lantern.ogg": (lambda: mixed([(at * 0.07, 1, marimba(note)) for at, note in enumerate([74, 77, 81, 86])]), 0.45),
    "spring.wav": (lambda: glide(0.3, lambda u: 170 + 420 * u + 50 * sin(u * 45), lambda u: exp(-3 * u), (1, 0.4)), 0.5),
}
