from __future__ import annotations

import io
import struct
import subprocess
import wave

import numpy as np

from images import Array
from support import ArtTest, rules, run


def tones(*pitches: int, rate: int = 44100) -> bytes:
    """A second of WAV, with a channel for each pitch."""
    samples = 12000 * np.sin(2 * np.pi * np.outer(np.arange(rate) / rate, pitches))
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((len(pitches), 2, rate, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())
    return stream.getvalue()


def encode(*command: str) -> bytes:
    return subprocess.check_output(command, input=tones(440, 880), stderr=subprocess.DEVNULL)


class AudioTest(ArtTest):
    def decode(self, path: str, channels: int, rate: int) -> Array:
        """With Xiph's own programs. The sound must be a second long."""
        file = self.output / path
        raw = (run("oggdec", "--raw", "-o", "-", file) if path.endswith(".ogg")
               else run("opusdec", "--no-dither", file, "-") if path.endswith(".opus") else file.read_bytes()[44:])
        return np.frombuffer(raw, "<i2").reshape(rate, channels)

    def pitches(self, path: str, channels: int, rate: int) -> list[list[int]]:
        spectra = abs(np.fft.rfft(self.decode(path, channels, rate), axis=0)).T
        return [np.flatnonzero(spectrum > spectrum.max() / 10).tolist() for spectrum in spectra]

    def test_each_codec_rate_and_mix_keeps_the_sound(self) -> None:
        settings = {"opus.wav": {"format": "opus"}, "pcm.wav": {"format": "pcm"}, "mono.wav": {"channels": 1},
                    "slow.wav": {"rate": 8000, "format": "pcm"}, "fast.wav": {"rate": 96000, "quality": 9}}
        self.build({**{name: tones(440, 880) for name in settings}, "A.WAV": tones(440, 880),
                    "a.flac": encode("flac", "-c", "-"), "wide.wav": tones(440),
                    **rules("audio", {**settings, "wide.wav": {"channels": 2}})})
        for path, rate in {"A.WAV.ogg": 44100, "a.flac.ogg": 44100, "opus.wav.opus": 44100, "slow.wav.wav": 8000,
                           "fast.wav.ogg": 96000}.items():
            self.assertEqual(self.pitches(path, 2, rate), [[440], [880]], path)
        self.assertEqual(self.pitches("mono.wav.ogg", 1, 44100), [[440, 880]])
        self.assertEqual(self.pitches("wide.wav.ogg", 2, 44100), [[440], [440]])
        self.assertEqual(self.product("pcm.wav.wav"), tones(440, 880))
        self.check_a_clean_build_is_the_same()

    def test_surround_takes_the_codecs_order(self) -> None:
        left, right, centre, bass, rear_left, rear_right = speakers = 300, 400, 500, 50, 700, 800
        self.build({"a.wav": tones(*speakers), "b.wav": tones(*speakers), **rules("audio", {"b.wav": {"channels": 2}})})
        self.assertEqual(self.pitches("a.wav.ogg", 6, 44100),
                         [[left], [centre], [right], [rear_left], [rear_right], [bass]])
        self.assertEqual(self.pitches("b.wav.ogg", 2, 44100), [[left, centre, rear_left], [right, centre, rear_right]])

    def test_lossy_sources_pass_through_unless_asked(self) -> None:
        vorbis, opus = encode("oggenc", "-"), encode("opusenc", "-", "-")
        self.build({"a.ogg": vorbis, "a.opus": opus, "same.ogg": vorbis, "mono.ogg": vorbis, "ogg.wav": vorbis,
                    **rules("audio", {"same.ogg": {"format": "vorbis", "rate": 44100}, "mono.ogg": {"channels": 1}})})
        self.assertEqual([self.product(path) for path in ("a.ogg", "same.ogg", "ogg.wav.ogg", "a.opus")],
                         [vorbis] * 3 + [opus])
        self.assertEqual(self.pitches("mono.ogg.ogg", 1, 44100), [[440, 880]])

    def test_what_a_wav_file_loses_is_told(self) -> None:
        def wav(data_size: int, rest: bytes) -> bytes:
            return b"RIFF" + struct.pack("<I", 36 + data_size) + whole[8:40] + struct.pack("<I", data_size) + rest

        whole = tones(440)
        looped = whole[8:] + b"smpl" + struct.pack("<16I", 60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 100, 900, 0, 0)
        printed = self.build({"loop.wav": b"RIFF" + struct.pack("<I", len(looped)) + looped, "none.wav": wav(0, b""),
                              "stale.wav": wav(200, whole[44:]), "tagged.wav": whole + b"TAG" + bytes(125)})
        self.assertIn("loop.wav: warning: the product does not keep the sound's loop points", printed)
        self.assertIn("none.wav: warning: the sound has no samples", printed)
        self.assertIn("stale.wav: warning: 88000 bytes follow the samples", printed)
        self.assertNotIn("tagged.wav: warning", printed)
        self.check_refusals({"stream.wav": (wav(0, whole[44:]), "the header was never finalised")})

    def test_bad_input_is_told_its_cause(self) -> None:
        self.check_refusals({
            "cut.wav": (tones(440)[:-1000], "cut short"),
            "cut.flac": (encode("flac", "-c", "-")[:-1000], "cut short"),
            "cut.ogg": (encode("oggenc", "-")[:-100], "cut short"),
            "text.wav": ("These words make no sound, however long they go on.", "cannot read this as WAV, FLAC or Ogg"),
            "empty.wav": (b"", "empty"),
            "many.wav": (tones(*range(9)), "9 channels"),
            "typo.wav": (tones(440), "unknown value 'mp3' for 'format'"),
        }, rules("audio", {"typo.wav": {"format": "mp3"}}))
