"""Loops, cues and tags, as mutagen, SDL_mixer and libsndfile find them in the products."""

from __future__ import annotations

import ctypes
import struct

import mutagen
from mutagen import id3

from sounds import SoundTest, aiff, chunk, encode, loop_in_sdl_mixer, loops, tones, with_chunks
from support import rules

CUES = (chunk(b"cue ", struct.pack("<I2I4s3I2I4s3I", 2, 7, 0, b"data", 0, 0, 11025, 9, 0, b"data", 0, 0, 22051))
        + chunk(b"LIST", b"adtl" + chunk(b"labl", b"\7\0\0\0Hit\0")
                + chunk(b"ltxt", struct.pack("<5I", 9, 4410, 0, 0, 0))))
INFO = chunk(b"LIST", b"INFO" + chunk(b"INAM", b"Caf\xe9\0") + chunk(b"IART", "Zoë\0".encode()))
THEME = with_chunks(tones(440), loops((0, 4410, 44099, 0), (1, 100, 199, 3)), CUES, INFO)
THEME_COMMENTS = {
    "TITLE": "Café", "ARTIST": "Zoë", "LOOPSTART": "4410", "LOOPLENGTH": "39690", "LOOP2START": "100",
    "LOOP2LENGTH": "100", "LOOP2MODE": "ping_pong", "LOOP2COUNT": "3", "CHAPTER001": "00:00:00.250000",
    "CHAPTER001NAME": "Hit", "CHAPTER002": "00:00:00.500023", "CHAPTER002END": "00:00:00.600023"}


class AudioMarkersTest(SoundTest):
    def comments(self, path: str) -> dict[str, str]:
        tags = mutagen.File(self.output / path).tags
        return {name.upper(): "|".join(tags[name]) for name in tags.keys() if name != "encoder"}

    def ask_libsndfile(self, path: str, command: int, size: int) -> bytes:
        library = ctypes.CDLL("libsndfile.so.1")
        library.sf_open.restype = ctypes.c_void_p
        sound = ctypes.c_void_p(library.sf_open(bytes(self.output / path), 0x10, ctypes.create_string_buffer(32)))
        answer = ctypes.create_string_buffer(size)
        self.assertEqual(library.sf_command(sound, command, answer, size), 1)
        library.sf_close(sound)
        return answer.raw

    def test_a_wav_files_markers_survive_each_format_and_rate(self) -> None:
        settings = {"opus.wav": {"format": "opus", "rate": 11025}, "slow.wav": {"rate": 22050},
                    "pcm.wav": {"format": "pcm", "rate": 88200}}
        printed = self.build({**dict.fromkeys(["a.wav", *settings], THEME), **rules("audio", settings)})
        self.assertNotIn("warning", printed)
        self.assertEqual(self.comments("a.wav.ogg"), THEME_COMMENTS)
        for path in "a.wav.ogg", "slow.wav.ogg", "opus.wav.opus":
            self.assertEqual(loop_in_sdl_mixer(self.output / path), (0.1, 1.0), path)

        instrument = self.ask_libsndfile("pcm.wav.wav", 0x10D0, 272)
        forward, alternating = 801, 803
        self.assertEqual(struct.unpack_from("<9I", instrument, 12),
                         (2, forward, 8820, 88200, 0, alternating, 200, 400, 3))
        cues = self.ask_libsndfile("pcm.wav.wav", 0x10CE, 4 + 2 * 280)
        self.assertEqual(struct.unpack("<24xI4s272xI256x", cues), (22050, b"Hit\0", 44102))

        # They also come back from each of those products.
        self.build({"vorbis.ogg": self.product("a.wav.ogg"), "back.wav": self.product("pcm.wav.wav"), "same.wav": THEME,
                    "back.opus": self.product("opus.wav.opus"),
                    **rules("audio", {"vorbis.ogg": {"format": "pcm"}, "same.wav": {"format": "pcm"},
                                      "back.*": {"rate": 44100, "format": "vorbis"}})})
        self.assertEqual(self.product("vorbis.ogg.wav")[44 + 88200:], self.product("same.wav.wav")[44 + 88200:])
        self.assertEqual(self.comments("back.wav.ogg"), THEME_COMMENTS)
        self.assertEqual(self.comments("back.opus.ogg")["LOOPLENGTH"], "39690")

    def test_each_kind_of_source_gives_its_markers(self) -> None:
        def tagged(name: str, sound: bytes, version: int) -> bytes:
            (self.root / name).write_bytes(sound)
            file = mutagen.File(self.root / name)
            file.add_tags()
            for frame in [id3.TIT2(encoding=1, text="🎵 ÿ"), id3.TXXX(encoding=0, desc="LoopStart", text="441"),
                          id3.COMM(encoding=3, lang="eng", text="x" * 200), id3.APIC(data=b"\xff" * 999),
                          id3.CHAP(element_id="a", start_time=500, end_time=500, sub_frames=[id3.TIT2(text="B")])]:
                file.tags.add(frame)
            file.save(v2_version=version)
            return (self.root / name).read_bytes()

        markers = struct.pack(">HHI2sHI2sHI4s", 3, 1, 100, b"\1a", 2, 900, b"\1b", 3, 4410, b"\3Hit")
        sustain = bytes(8) + struct.pack(">6H", 2, 1, 2, 0, 0, 0)
        (self.root / "theme.wav").write_bytes(THEME)
        encode("flac", "--keep-foreign-metadata", str(self.root / "theme.wav"))
        encode("lame", "-", str(self.root / "a.mp3"))
        with_id3 = {"a.mp3": tagged("a.mp3", (self.root / "a.mp3").read_bytes(), 3),
                    "id3.wav": tagged("a.wav", tones(440), 4), "id3.aiff": tagged("a.aiff", aiff(440), 4)}
        printed = self.build({
            **with_id3, "kept.flac": (self.root / "theme.flac").read_bytes(),
            "old.mp3": encode("lame", "--id3v1-only", "--tt", "Old", "-", "-"),
            "a.aif": aiff(440, chunks=chunk(b"MARK", markers, ">") + chunk(b"INST", sustain, ">")
                          + chunk(b"NAME", b"N", ">")),
            "a.flac": encode("flac", "-Tloop_start=0:00.5", "-TLOOP-END=33075", "-TMOOD=a", "-TMOOD=b=c", "-c", "-"),
            "chain.ogg": encode("oggenc", "-s1", "-tA", "-") + encode("oggenc", "-s2", "-tB", "-cLOOPSTART=100", "-"),
            "many.ogg": encode("oggenc", "-tT", "-cMOOD=a", "-cMOOD=é", "-cCOMMENT=" + "long " * 20000, "-"),
            "late.wav": with_chunks(tones(440), loops((0, 0, 44100, 0), (0, 50000, 60000, 0))),
            **rules("audio", {"*.mp3": {"format": "vorbis"}, "chain.ogg": {"channels": 1},
                              "many.ogg": {"format": "pcm"}})})
        for name in with_id3:
            self.assertEqual(self.comments(name + ".ogg"), {
                "TITLE": "🎵 ÿ", "COMMENT": "x" * 200, "LOOPSTART": "441", "LOOPLENGTH": "43659",
                "CHAPTER001": "00:00:00.500000", "CHAPTER001NAME": "B"}, name)
        self.assertEqual(self.comments("kept.flac.ogg"), THEME_COMMENTS)
        self.assertEqual(self.comments("old.mp3.ogg"), {"TITLE": "Old"})
        self.assertEqual(self.comments("a.aif.ogg"), {
            "TITLE": "N", "LOOPSTART": "100", "LOOPLENGTH": "800", "LOOPMODE": "ping_pong",
            "CHAPTER001": "00:00:00.100000", "CHAPTER001NAME": "Hit"})
        self.assertEqual(self.comments("a.flac.ogg"), {"LOOPSTART": "22050", "LOOPLENGTH": "11025", "MOOD": "a|b=c"})
        self.assertEqual(self.comments("chain.ogg.ogg"), {"TITLE": "A|B", "LOOPSTART": "44200", "LOOPLENGTH": "44000"})
        self.assertEqual({name: frame.text for name, frame in mutagen.File(self.output / "many.ogg.wav").items()},
                         {"TIT2": ["T"], "TXXX:MOOD": ["a", "é"], "COMM::XXX": ["long " * 20000]})
        self.assertEqual(self.comments("late.wav.ogg"), {"LOOPSTART": "0", "LOOPLENGTH": "44100"})
        self.assertEqual(printed.count("warning"), 1)
        self.assertIn("late.wav: warning: loops or cues that are not within the sound are left out: 1", printed)
