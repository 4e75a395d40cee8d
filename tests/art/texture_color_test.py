"""Orientation, colour profiles, gamma, and what alpha does to colour."""

from __future__ import annotations

import io
import struct

import numpy as np
from PIL import Image, ImageCms, ImageOps

from images import Array, TextureCase, exr, hdr, photo, png, rgba, save
from models import textured
from support import rules


def fixed(*numbers: float) -> bytes:
    return struct.pack(f">{len(numbers)}i", *(round(number * 65536) for number in numbers))


def profile(space: bytes, tags: dict[bytes, bytes], kind: bytes = b"mntr", connection: bytes = b"XYZ ") -> bytes:
    table, body, start = struct.pack(">I", len(tags)), b"", 132 + 12 * len(tags)
    for name, content in tags.items():
        table += name + struct.pack(">2I", start + len(body), len(content))
        body += content
    header = struct.pack(">I4x4B4s4s4s12x4s28x", start + len(body), 2, 64, 0, 0, kind, space, connection, b"acsp")
    return (header + fixed(0.9642, 1, 0.8249)).ljust(128, b"\0") + table + body


def gamma_curve(gamma: float) -> bytes:
    return b"para" + bytes(8) + fixed(gamma)


WIDE = profile(b"RGB ", {b"rXYZ": b"XYZ \0\0\0\0" + fixed(0.5151, 0.2412, -0.0011),
                         b"gXYZ": b"XYZ \0\0\0\0" + fixed(0.2920, 0.6922, 0.0419),
                         b"bXYZ": b"XYZ \0\0\0\0" + fixed(0.1571, 0.0666, 0.7841),
                         **{name: gamma_curve(1.8) for name in (b"rTRC", b"gTRC", b"bTRC")}})


def in_srgb(picture: Image.Image, icc: bytes) -> Array:
    return np.array(ImageCms.profileToProfile(picture, io.BytesIO(icc), ImageCms.createProfile("sRGB"),
                                              outputMode="RGB"))


def turned(orientation: int) -> bytes:
    exif = Image.Exif()
    exif[0x112] = orientation
    return bytes(exif.tobytes())


class TextureColorTest(TextureCase):
    def test_every_orientation(self) -> None:
        files = {f"{number}.{kind}": save(photo(37, 20), kind, exif=turned(number), lossless=True)
                 for number in range(1, 9) for kind in ("JPEG", "PNG", "WEBP")}
        self.build({**files, "6.tif": save(photo(37, 20), "TIFF", tiffinfo={0x112: 6})})
        for name, file in files.items():
            upright = ImageOps.exif_transpose(Image.open(io.BytesIO(file))).convert("RGBA")
            np.testing.assert_array_equal(self.texture(name).decode(), np.array(upright), name)
        np.testing.assert_array_equal(self.texture("6.tif").decode(), self.texture("6.PNG").decode())

    def test_a_profile_is_converted_to_srgb(self) -> None:
        files = {f"a.{kind}": save(photo(), kind, icc_profile=WIDE) for kind in ("JPEG", "PNG", "WEBP", "TIFF")}
        srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        grey = np.array([[0, 55, 255]], "u1")
        printed = self.build({**files, "srgb.png": save(photo(channels=4), icc_profile=srgb),
                              "alpha.png": save(photo(channels=4), icc_profile=WIDE),
                              "grey.png": save(grey, icc_profile=profile(b"GRAY", {b"kTRC": gamma_curve(1)})),
                              "damaged.jpg": save(photo(), "JPEG", icc_profile=WIDE[:150])})
        for name, file in files.items():
            np.testing.assert_allclose(self.texture(name).decode()[..., :3],
                                       in_srgb(Image.open(io.BytesIO(file)), WIDE), atol=2, err_msg=name)
        np.testing.assert_array_equal(self.texture("srgb.png").decode(), photo(channels=4))
        np.testing.assert_array_equal(self.texture("alpha.png").decode()[..., 3], photo(channels=4)[..., 3])
        self.assertEqual(self.texture("grey.png").decode()[0, :, 1].tolist(), [0, 128, 255])
        self.assertIn("damaged.jpg: warning: the colour profile is damaged", printed)

    def test_gamma_and_chromaticities(self) -> None:
        def grey(*chunks: bytes) -> bytes:
            return png(2, 1, 8, 0, b"\0\x05\x37", *chunks)

        linear, usual = b"gAMA" + struct.pack(">I", 100000), b"gAMA" + struct.pack(">I", 45455)
        rec2020 = struct.pack("<8f", 0.708, 0.292, 0.17, 0.797, 0.131, 0.046, 0.3127, 0.329)
        self.build({"linear.png": grey(linear), "usual.png": grey(usual), "both.png": grey(b"sRGB\0", linear),
                    "deep_albedo.png": png(1, 1, 16, 2, b"\0" + struct.pack(">3H", 100, 14146, 65535), linear),
                    "wide.exr": exr({"R": [20], "G": [10], "B": [5]}, {b"chromaticities\0chromaticities": rec2020})})
        self.assertEqual([self.texture(f"{name}.png").decode()[0, :, 0].tolist()
                          for name in ("linear", "usual", "both")], [[38, 128], [5, 55], [5, 55]])
        self.assertEqual(self.texture("deep_albedo.png").decode().tolist(), [[[5, 128, 255, 255]]])
        np.testing.assert_allclose(self.texture("wide.exr").decode()[0, 0], [26.97, 8.80, 4.22, 1], atol=0.02)

    def test_metadata_is_left_alone_for_data_and_for_a_model(self) -> None:
        file = save(photo(37, 20), icc_profile=WIDE, exif=turned(6))
        names = ("a_roughness.png", "of_model.png", "by_setting.png")
        self.build({**{name: file for name in names}, "a.gltf": textured(emissiveTexture="of_model.png"),
                    **rules("texture", {"by_setting.png": {"use_metadata": False}})})
        for name in names:
            np.testing.assert_array_equal(self.texture(name).decode(), rgba(file), name)

    def test_cmyk(self) -> None:
        inks = Image.fromarray(photo(channels=4), "CMYK")
        # In this profile, each of the first three inks takes away a part of L*a*b*, and black does nothing.
        corners = [value for c, m, y, _ in np.ndindex(2, 2, 2, 2)
                   for value in (250 - 90 * c, 128 + 40 * m, 128 + 40 * y)]
        table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + fixed(*np.eye(3).flat) + bytes(range(256)) * 4
        press = profile(b"CMYK", {b"A2B0": table + bytes(corners) + bytes(range(256)) * 3}, b"prtr", b"Lab ")
        files = {}
        for kind in ("JPEG", "TIFF"):
            for name, options in (("ideal", {}), ("press", {"icc_profile": press})):
                inks.save(stream := io.BytesIO(), kind, **options)
                files[f"{name}.{kind}"] = stream.getvalue()
        self.build(files)
        for name, file in files.items():
            stored = Image.open(io.BytesIO(file))
            wanted = in_srgb(stored, press) if "press" in name else np.array(stored.convert("RGB"))
            np.testing.assert_allclose(self.texture(name).decode(), np.dstack([wanted, np.full((80, 96), 255)]), atol=1)

    def test_colour_bleeds_under_clear_texels_at_every_level(self) -> None:
        sprite = np.zeros((128, 128, 4), "u1")
        sprite[32:96, 0:64] = (250, 200, 40, 255)
        settings = {"bc7.png": {"format": "bc7"}, "off.png": {"bleed": False}, "data.png": {"usage": "data"},
                    "opaque.png": {"usage": "opaque_color"}, "plain.png": {}}
        self.build({**{name: save(sprite) for name in settings}, **rules("texture", settings)})
        for name in ("plain.png", "bc7.png"):
            for level in range(6):
                texels = self.texture(name).decode(level)
                near = np.any([np.roll(texels[..., 3] > 0, (y - 1, x - 1), (0, 1)) for y, x in np.ndindex(3, 3)], 0)
                self.assertLessEqual(abs(texels[near, :3] - np.array([250, 200, 40])).max(), 1, (name, level))
        np.testing.assert_array_equal(self.texture("plain.png").decode()[..., 3], sprite[..., 3])
        for name in ("off.png", "data.png", "opaque.png"):
            np.testing.assert_array_equal(self.texture(name).decode(), sprite, name)

    def test_a_clear_texel_takes_its_nearest_neighbour(self) -> None:
        row = np.zeros((1, 14, 4), "u1")
        row[0, 0], row[0, 3] = (10, 0, 0, 255), (20, 0, 0, 1)
        self.build({"row.png": save(row), "column.png": save(row.transpose(1, 0, 2))})
        for name in ("row.png", "column.png"):
            self.assertEqual(self.texture(name).decode()[..., 0].ravel().tolist(),
                             [10, 10, 20, 20, 20, 20, 20, 20, 0, 0, 10, 10, 10, 10])

    def test_the_file_says_whether_it_is_premultiplied(self) -> None:
        sprite, smoke = save(np.array([[[255, 255, 0, 55], [9, 9, 9, 0]]], "u1")), hdr(np.array([[[2, 1, 0, 0.5]] * 2]))
        cases = {"a.png": (sprite, False, [255, 255, 0, 55], [255, 255, 0, 28]),
                 "on/a.png": (sprite, True, [128, 128, 0, 55], [93, 93, 0, 28]),
                 "on/a_orm.png": (sprite, False, [255, 255, 0, 55], [132, 132, 5, 28]),
                 "a.exr": (smoke, True, [2, 1, 0, 0.5], [2, 1, 0, 0.5]),
                 "on/a.exr": (smoke, True, [2, 1, 0, 0.5], [2, 1, 0, 0.5]),
                 "off/a.exr": (smoke, False, [4, 2, 0, 0.5], [4, 2, 0, 0.5])}
        self.build({**{name: case[0] for name, case in cases.items()},
                    **rules("texture", {"on/*": {"premultiply": True}, "off/*": {"premultiply": False}})})
        for name, (_, *wanted) in cases.items():
            texture = self.texture(name)
            self.assertEqual([texture.is_premultiplied, *(texture.decode(level)[0, 0].tolist() for level in (0, 1))],
                             wanted, name)
