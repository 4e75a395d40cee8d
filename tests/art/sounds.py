"""Makes sound files, and reads products with programs that are not ours."""

from __future__ import annotations

import ctypes
import io
import os
import struct
import subprocess
import wave
from pathlib import Path

import numpy as np

from images import Array
from support import ArtTest, run


def tones(*pitches: int, rate: int = 44100) -> bytes:
    """Returns a second of WAV, with a channel for each pitch."""
    samples = 12000 * np.sin(2 * np.pi * np.outer(np.arange(rate) / rate, pitches))
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((len(pitches), 2, rate, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return stream.getvalue()


def encode(*command: str, sound: bytes = b"") -> bytes:
    return subprocess.check_output(command, input=sound or tones(440, 880), stderr=subprocess.DEVNULL)


def chunk(name: bytes, body: bytes, order: str = "<") -> bytes:
    return name + struct.pack(order + "I", len(body)) + body + bytes(len(body) % 2)


def with_chunks(sound: bytes, *chunks: bytes) -> bytes:
    return chunk(b"RIFF", sound[8:] + b"".join(chunks))


def loops(*rows: tuple[int, int, int, int]) -> bytes:
    """Each row is a mode, the first frame, the last frame and a count."""
    return chunk(b"smpl", struct.pack("<9I", 0, 0, 0, 60, 0, 0, 0, len(rows), 0)
                 + b"".join(struct.pack("<6I", 0, mode, first, last, 0, count) for mode, first, last, count in rows))


def with_mask(mask: int, *pitches: int) -> bytes:
    plain = tones(*pitches)
    extension = struct.pack("<2HI", 22, 16, mask) + bytes.fromhex("0100000000001000800000aa00389b71")
    return chunk(b"RIFF", b"WAVE" + chunk(b"fmt ", b"\xfe\xff" + plain[22:36] + extension) + plain[36:])


def aiff(*pitches: int, chunks: bytes = b"") -> bytes:
    samples = np.frombuffer(tones(*pitches)[44:], "<i2").astype(">i2").tobytes()
    common = struct.pack(">HIH", len(pitches), 44100, 16) + bytes.fromhex("400eac44000000000000")
    return chunk(b"FORM", b"AIFF" + chunk(b"COMM", common, ">") + chunks + chunk(b"SSND", bytes(8) + samples, ">"), ">")


def loop_in_sdl_mixer(file: Path) -> tuple[float, float]:
    """Returns the start and the end in seconds."""
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    mixer = ctypes.CDLL("libSDL2_mixer-2.0.so.0")
    assert mixer.Mix_OpenAudio(44100, 0x8010, 2, 512) == 0
    mixer.Mix_LoadMUS.restype = ctypes.c_void_p
    mixer.Mix_GetMusicLoopStartTime.restype = mixer.Mix_GetMusicLoopEndTime.restype = ctypes.c_double
    music = ctypes.c_void_p(mixer.Mix_LoadMUS(bytes(file)))
    times = mixer.Mix_GetMusicLoopStartTime(music), mixer.Mix_GetMusicLoopEndTime(music)
    mixer.Mix_FreeMusic(music)
    mixer.Mix_CloseAudio()
    return times


class SoundTest(ArtTest):
    def decode(self, path: str, channels: int) -> Array:
        """Decodes with Xiph's own programs."""
        file = self.output / path
        raw = (run("oggdec", "--raw", "-o", "-", file) if path.endswith(".ogg")
               else run("opusdec", "--no-dither", file, "-") if path.endswith(".opus")
               else file.read_bytes().split(b"data", 1)[1][4:])
        size = struct.unpack_from("<I", file.read_bytes().split(b"data", 1)[1])[0] if path.endswith(".wav") else None
        return np.frombuffer(raw[:size], "<i2").reshape(-1, channels)

    def pitches(self, path: str, channels: int, rate: int, second: int = 0, seconds: int = 1) -> list[list[int]]:
        """Returns what each channel plays during one second. The sound must have exactly this many."""
        samples = self.decode(path, channels).reshape(seconds, rate, channels)[second]
        spectra = abs(np.fft.rfft(samples, axis=0)).T
        return [np.flatnonzero(spectrum > spectra.max() / 10).tolist() for spectrum in spectra]
