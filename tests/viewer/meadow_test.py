"""From an edit to the pixels and the samples of examples/meadow, on Mesa's software OpenGL and without a display."""

import os
import struct
import subprocess
import time
import unittest

import numpy as np
from PIL import Image
from rig import PATIENCE, REPOSITORY, Example

SCALE = 3
INTRO, LENGTH = 2 * 2756, 18 * 2756  # in frames


def pixels_of(file):
    with Image.open(file) as image:
        return np.array(image.convert("RGB"), int)


class Meadow(unittest.TestCase):
    def setUp(self):
        self.example = Example("meadow")
        self.addCleanup(self.example.scratch.cleanup)
        self.example.build()
        self.png, self.sound = self.example.root / "picture.png", self.example.root / "sound.raw"
        self.game = subprocess.Popen([self.example.program, "--png", self.png], env={
            **{name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")},
            "SDL_VIDEODRIVER": "offscreen", "LIBGL_ALWAYS_SOFTWARE": "1", "MESA_SHADER_CACHE_DISABLE": "true",
            "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(self.sound), "SDL_DISKAUDIODELAY": "5"})
        self.addCleanup(self.game.wait)
        self.addCleanup(self.game.kill)

    def wait_until(self, holds, what):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            self.assertIsNone(self.game.poll(), "the game has ended")
            self.assertLess(time.monotonic(), deadline, what)
            time.sleep(0.02)

    def rebuild(self):
        """Returns the box around the pixels that change, as its left, top, right and bottom in the game's own units."""
        before = self.picture
        self.example.build()
        self.wait_until(lambda: (pixels_of(self.png) != before).any(), "the picture stays as it was")
        self.picture = pixels_of(self.png)
        rows, columns = np.nonzero((self.picture != before).any(axis=2)[::SCALE, ::SCALE])
        return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1

    def swap_red_and_blue(self, path):
        with Image.open(self.example.assets / path) as image:
            texels = np.array(image)
        Image.fromarray(texels[..., [2, 1, 0, 3]]).save(self.example.assets / path)

    def check_color(self, x, y, wanted):
        """The shader darkens the corners by up to a quarter."""
        light = 1 - 0.12 * (((x + 0.5) / 160 - 1) ** 2 + ((y + 0.5) / 96 - 1) ** 2)
        np.testing.assert_allclose(self.picture[SCALE * y + 1, SCALE * x + 1], np.array(wanted) * light, atol=2)

    def loops_from(self, start):
        """Whether what the game has played so far goes on at `start` after the end of the music."""
        samples = np.fromfile(self.sound, np.int16) if self.sound.exists() else np.zeros(0)
        samples = samples[max(np.argmax(samples != 0) - 64, 0):] if samples.any() else samples[:0]
        played = samples[LENGTH + 64:LENGTH + 4064]
        return len(played) == 4000 and played.any() and np.array_equal(played, samples[start + 64:start + 4064])

    def test_each_edit_reaches_the_running_game(self):
        self.wait_until(self.png.exists, "there is no picture")
        self.picture = pixels_of(self.png)
        self.assertLess(np.abs(self.picture - pixels_of(REPOSITORY / "docs/images/meadow.png")).max(), 3)
        self.check_color(72, 44, (0xC8, 0x50, 0x3C))

        self.swap_red_and_blue("sprites/house.png")
        self.assertEqual(self.rebuild(), (44, 32, 100, 82))
        self.check_color(72, 44, (0x3C, 0x50, 0xC8))

        self.example.edit("maps/meadow.tmx", 'csv">\n1,1,1,1,2,1,', 'csv">\n1,1,1,1,2,3,')
        self.assertEqual(self.rebuild(), (80, 0, 96, 16))
        self.check_color(95, 15, (0xD9, 0xB8, 0x78))

        self.swap_red_and_blue("maps/ground.png")
        self.assertEqual(self.rebuild(), (0, 0, 320, 192))
        self.check_color(95, 15, (0x78, 0xB8, 0xD9))

        self.swap_red_and_blue("fonts/tiny_0.png")
        self.assertEqual(self.rebuild(), (6, 6, 292, 27))

        self.example.edit("shaders/light.glsl", "vec3(1.0, 1.0, 1.0)", "vec3(1.0, 0.5, oops)")
        self.example.build(succeeds=False)
        self.example.edit("shaders/light.glsl", "oops", "0.25")
        self.assertEqual(self.rebuild(), (0, 0, 320, 192))
        self.check_color(72, 44, (0x3C, 0x50 / 2, 0xC8 / 4))

        self.wait_until(lambda: self.loops_from(INTRO), "the music does not loop after its introduction")
        theme = self.example.assets / "music/theme.wav"
        theme.write_bytes(theme.read_bytes()[:-16] + struct.pack("<4I", 3 * INTRO, LENGTH - 1, 0, 0))
        self.example.build()
        self.wait_until(lambda: self.loops_from(3 * INTRO), "the music keeps its old loop")

        self.game.terminate()
        self.assertEqual(self.game.wait(PATIENCE), 0)
