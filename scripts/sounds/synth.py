"""Sounds as lists of mono samples, and writing them as WAV or Ogg."""

import subprocess
import wave
from array import array
from functools import cache
from math import exp, pi, sin
from random import Random

RATE = 22050


def hertz(note):
    """Of a MIDI note: 60 is middle C."""
    return 440 * 2 ** ((note - 69) / 12)


def made(seconds, sample):
    """sample(t), with both ends rounded off so that they do not click."""
    count = int(seconds * RATE)
    return [sample(at / RATE) * min(1, at / 40, (count - 1 - at) / 300) for at in range(count)]


def glide(seconds, pitch, loudness, harmonics=(1,)):
    """A tone whose pitch in hertz and loudness are functions of how far it has come, from 0 to 1."""
    phase = 0

    def sample(t):
        nonlocal phase
        phase += 2 * pi * pitch(t / seconds) / RATE
        return loudness(t / seconds) * sum(size * sin(phase * (at + 1)) for at, size in enumerate(harmonics))

    return made(seconds, sample)


def hiss(seconds, pitch, loudness, damping=1.0):
    """Noise through a band-pass filter at a pitch of up to 3 kHz. Less damping rings more."""
    random, low, band = Random(1), 0, 0

    def sample(t):
        nonlocal low, band
        step = 2 * sin(pi * pitch(t / seconds) / RATE)
        low += step * band
        band += step * (random.uniform(-1, 1) - low - damping * band)
        return band * loudness(t / seconds)

    return made(seconds, sample)


@cache
def marimba(note, seconds=0.6):
    partials = [(1, 1, 7), (4, 0.3, 26), (9.2, 0.08, 70)]
    heard = [(2 * pi * hertz(note) * ratio, size, decay) for ratio, size, decay in partials if hertz(note) * ratio < RATE / 2]
    return made(seconds, lambda t: sum(size * exp(-decay * t) * sin(speed * t) for speed, size, decay in heard))


@cache
def bass(note, seconds):
    return glide(seconds, lambda u: hertz(note), lambda u: exp(-2.2 * u), (1, 0.45, 0.18))


@cache
def flute(note, seconds):
    pitch = lambda u: hertz(note) * (1 + 0.005 * min(1, u * seconds * 3) * sin(2 * pi * 5.2 * u * seconds))
    return glide(seconds, pitch, lambda u: min(1, u * seconds / 0.04, (1 - u) * seconds / 0.1) * (1 - 0.3 * u), (1, 0.18, 0.1))


def mixed(parts, loop=None):
    """Each part is a start in seconds, a gain and a sound. With a loop's length, what runs over begins it."""
    count = int(loop * RATE) if loop else max(int(start * RATE) + len(sound) for start, _, sound in parts)
    samples = [0.0] * count
    for start, gain, sound in parts:
        for at, sample in enumerate(sound, int(start * RATE)):
            samples[at % count] += gain * sample
    return samples


def write(path, samples, peak):
    gain = peak * 32767 / max(map(abs, samples))
    raw = path.with_suffix(".wav")
    with wave.open(str(raw), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(sample * gain) for sample in samples)).tobytes())
    if path.suffix == ".ogg":
        subprocess.run(["oggenc", "--quiet", "--quality=1", "--serial=1", "--output", path, raw], check=True)
        raw.unlink()
