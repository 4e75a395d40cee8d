"""From an edit to the pixels, on Mesa's lavapipe and under the validation layer."""

import os
import subprocess
import time
import unittest

import numpy as np
from PIL import Image, ImageGrab

from rig import PATIENCE, REPOSITORY, Example, Viewer

# A pixel of each material. The front cup has the glaze, and the vase the porcelain.
PLACES = {"porcelain": (336, 140), "glaze": (338, 320), "gold": (400, 431), "wood": (220, 330), "shadow": (415, 365),
          "background": (20, 20)}
MODEL = set(PLACES) - {"background"}


def pixels_of(image):
    return np.array(image.convert("RGB"), int)


def at(picture, place):
    x, y = PLACES[place]
    return picture[y, x]


def changes(before, after):
    return {place for place in PLACES if (at(before, place) != at(after, place)).any()}


def hue(picture, place):
    """The channel that outweighs the others, if one does."""
    color = at(picture, place)
    return "rgb"[color.argmax()] if color.max() > 1.5 * np.median(color) else None


class ViewerTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.example = Example()
        cls.addClassCleanup(cls.example.scratch.cleanup)
        cls.png = cls.example.root / "picture.png"

    def setUp(self):
        self.example.reset()
        self.edit = self.example.edit

    def start(self, *arguments, **variables):
        self.viewer = Viewer(self.example, *arguments, **variables)
        self.addCleanup(self.viewer.process.kill)

    def next_picture(self, uploads):
        self.assertEqual(self.viewer.wait_for("drawn; uploads: "), str(uploads), self.viewer.printed)
        with Image.open(self.png) as image:
            return pixels_of(image)

    def follow(self):
        self.start("--png", self.png, "--follow")
        return self.next_picture(uploads=9)

    def rebuild(self, uploads, succeeds=True):
        self.example.build(succeeds)
        return self.next_picture(uploads)

    def check_a_clean_end(self):
        self.assertEqual(self.viewer.stop(), 0, self.viewer.printed)
        self.assertIn("device: llvmpipe", self.viewer.printed)
        self.assertNotIn("validation:", self.viewer.printed)

    def check_a_new_start_draws(self, picture):
        self.start("--png", self.png)
        self.assertTrue((self.next_picture(uploads=9) == picture).all())
        self.assertEqual(self.viewer.wait(), 0, self.viewer.printed)

    def test_each_edit_changes_its_own_pixels(self):
        first = self.follow()

        self.edit("materials/glaze.material", "[0.62, 0.72, 0.7]", "[0.9, 0.02, 0.02]")
        material = self.rebuild(uploads=0)
        self.assertEqual((changes(first, material), hue(material, "glaze")), ({"glaze"}, "r"))

        Image.new("RGB", (128, 128), (0, 200, 0)).save(self.example.assets / "textures/porcelain.png")
        texture = self.rebuild(uploads=1)
        self.assertEqual((changes(material, texture), hue(texture, "porcelain")), ({"porcelain"}, "g"))

        self.edit("shaders/lit.frag", "tone_map(light)", "tone_map(light).gbr")
        shader = self.rebuild(uploads=0)
        self.assertEqual(changes(texture, shader), MODEL)
        for place in MODEL:
            self.assertLessEqual(abs(at(shader, place) - at(texture, place)[[1, 2, 0]]).max(), 1, place)

        self.edit("materials/lit.materialtype", "[1, 1, 1]", "[0.3, 0.3, 0.3]")
        default = self.rebuild(uploads=0)
        self.assertEqual(changes(shader, default), {"porcelain", "wood", "shadow"})  # the others have their own tint

        self.edit("tea_set.gltf", "[-0.3, 0, 0.88]", "[-0.95, 0, -0.1]")
        moved = self.rebuild(uploads=0)
        self.assertEqual(changes(default, moved), {"glaze"})

        self.edit("tea_set.gltf", '"material": 3', '"material": 2')  # the tray's side
        mesh = self.rebuild(uploads=1)
        self.assertEqual(changes(moved, mesh), set())
        self.assertTrue((mesh[441, 400] != moved[441, 400]).any())

        self.check_a_clean_end()
        self.assertNotIn("error:", self.viewer.printed)
        self.check_a_new_start_draws(mesh)

    def test_a_new_layout_draws_the_same_picture(self):
        first = self.follow()
        self.edit("shaders/lit.frag", "vec3 tint;", "vec4 spare;\n    vec3 tint;")
        self.edit("shaders/lit.frag", "set = 1, binding = 1", "set = 3, binding = 7")
        self.edit("shaders/lit.vert", "mat4 view_projection;\n    vec3 eye;", "vec3 eye;\n    mat4 view_projection;")
        self.edit("shaders/lit.vert", "location = 0) in", "location = 5) in")
        self.assertTrue((self.rebuild(uploads=0) == first).all())
        self.check_a_clean_end()

    def test_a_broken_shader_leaves_the_picture_until_it_is_fixed(self):
        first = self.follow()
        good = (self.example.assets / "shaders/lit.frag").read_text()
        syntax_error = good.replace("tone_map(light)", "tone_map(")
        lost_property = good.replace("occlusion", "shadows").replace("binding = 1", "binding = 9")
        for number, broken in enumerate([syntax_error, lost_property]):
            (self.example.assets / "shaders/lit.frag").write_text(broken)
            self.edit("tea_set.gltf", f"cup {number + 1}", "bowl")  # so that there is a new picture to wait for
            self.assertTrue((self.rebuild(uploads=0, succeeds=False) == first).all())

        (self.example.assets / "shaders/lit.frag").write_text(good.replace("tone_map(light)", "0, 0, 1"))
        fixed = self.rebuild(uploads=0)
        self.assertEqual({tuple(at(fixed, place)) for place in MODEL}, {(0, 0, 255)})
        self.check_a_clean_end()

    def test_a_format_that_the_device_lacks_is_an_error_until_it_is_changed(self):
        first = self.follow()
        self.edit("textures/walnut.png.asset.json", '"compressed"', '"astc4x4"')
        self.example.build()
        self.assertIn("cannot sample VkFormat 158", self.viewer.wait_for("error: textures/walnut.png: "))

        self.edit("textures/walnut.png.asset.json", '"astc4x4"', '"compressed"')
        self.assertTrue((self.rebuild(uploads=1) == first).all())
        self.check_a_clean_end()

    def test_a_texture_of_one_channel_is_grey(self):
        self.edit("shaders/lit.frag", "tone_map(light)", "texture(occlusion, uv).rgb")
        self.example.build()
        picture = self.follow()
        self.assertEqual(len(set(at(picture, "shadow"))), 1)
        self.assertLess(at(picture, "shadow")[0], at(picture, "wood")[0] - 20)
        self.check_a_clean_end()

    def test_blocks_draw_as_their_sources_do(self):
        def formats():
            products = self.example.program.parent / "viewer_assets/textures"
            return [(products / f"{name}.ktx2").read_bytes()[12] for name in ("porcelain.png", "sky.hdr")]

        compressed = self.follow()
        self.assertEqual(formats(), [146, 143])  # These are the VkFormats of BC7 and BC6H.
        self.edit("textures/porcelain.png.asset.json", '"bc7"', '"rgba8"')
        self.edit("textures/sky.hdr.asset.json", '"cube"', '"cube", "format": "rgba16f"')
        exact = self.rebuild(uploads=2)
        self.assertEqual(formats(), [43, 97])
        self.assertLess(abs(compressed - exact).mean(), 0.5)
        self.assertLess(abs(compressed - exact).max(), 16)
        self.assertGreater(np.ptp(exact[:, :100, 0]), 60)  # The sky is more than one colour.

        self.edit("textures/sky.hdr.asset.json", '"cube"', '"2d"')
        self.example.build()
        self.assertIn("'sky' takes a cube map", self.viewer.wait_for("error: "))
        self.check_a_clean_end()

    def test_the_manual_has_its_picture(self):
        with Image.open(REPOSITORY / "docs/images/viewer.png") as image:
            self.assertLess(abs(self.follow() - pixels_of(image)).mean(), 1)
        self.check_a_clean_end()

    def test_the_validation_layer_is_there_and_can_fail(self):
        self.edit("shaders/lit.frag", "location = 2) in", "location = 7) in")  # which no vertex shader writes
        self.example.build()
        self.start("--png", self.png)
        self.assertIn("location 7", self.viewer.wait_for("validation: "))
        self.assertEqual(self.viewer.wait(), 1)

        self.start("--png", self.png, VK_LAYER_PATH=str(self.example.assets))
        self.viewer.wait_for("error: Vulkan cannot start with the validation layer")
        self.assertEqual(self.viewer.wait(), 1)

    def test_a_missing_model_is_an_error(self):
        self.start("nothing.gltf", "--png", self.png)
        self.assertIn("nothing.gltf", self.viewer.wait_for("error: "))
        self.assertEqual(self.viewer.wait(), 1)

    def start_x_server(self):
        reading, writing = os.pipe()
        server = subprocess.Popen(["Xvfb", "-displayfd", str(writing), "-nolisten", "tcp", "-screen", "0",
                                   "800x480x24"], pass_fds=[writing], stderr=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        os.close(writing)
        with open(reading) as pipe:
            return f":{int(pipe.readline())}"

    def test_a_window_shows_the_edits(self):
        def wait_for_pixels_of(channel):
            """The picture reaches the X server a little after the viewer has sent it."""
            self.viewer.wait_for("drawn")
            deadline = time.monotonic() + PATIENCE
            while count_pixels_of(channel) < 3000:
                self.assertLess(time.monotonic(), deadline)

        def count_pixels_of(channel):
            screen = pixels_of(ImageGrab.grab(xdisplay=display))
            return (screen[..., channel] > np.delete(screen, channel, -1).max(-1) + 40).sum()

        green, blue = 1, 2
        display = self.start_x_server()
        self.start(DISPLAY=display)
        wait_for_pixels_of(blue)
        self.assertEqual(count_pixels_of(green), 0)
        self.edit("materials/gold.material", "[1, 0.68, 0.24]", "[0, 1, 0]")
        self.example.build()
        wait_for_pixels_of(green)
        self.check_a_clean_end()
