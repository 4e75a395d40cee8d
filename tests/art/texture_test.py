from __future__ import annotations

import struct
import zlib

import numpy as np
from PIL import Image

from images import FORMATS, Ktx2, TextureCase, dds, exr, normal_map, photo, png, psnr, rgba, save, tga
from support import LFS_POINTER, rules

RADIANCE = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"


class TextureTest(TextureCase):
    def test_an_image_of_no_known_use_keeps_every_texel(self) -> None:
        picture = photo(channels=4)
        files = {f"{mode}.png": save(picture, "PNG", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")}
        files |= {"a.tga": save(picture, "TGA"), "rle.tga": save(picture, "TGA", compression="tga_rle"),
                  "a.bmp": save(photo(97), "BMP"), "a.jpg": save(photo(), "JPEG"), "LOUD.PNG": save(picture),
                  "progressive.jpeg": save(photo(), "JPEG", progressive=True), "a jpeg.png": save(photo(), "JPEG"),
                  "keyed.png": save(photo(), transparency=tuple(photo()[0, 0])), "dot.png": save(photo(1, 1)),
                  "lossy.webp": save(photo(), "WEBP"), "lossless.webp": save(picture, "WEBP", lossless=True)}
        self.build(files, "SETTINGS texture.bleed=OFF")
        for name, file in files.items():
            with self.subTest(name):
                self.assertEqual(self.texture(name).kind, "rgba8 srgb")
                np.testing.assert_array_equal(self.texture(name).decode(), rgba(file))

    def test_a_tga_is_read_as_its_descriptor_says(self) -> None:
        red, blue, clear_red = [255, 0, 0, 255], [0, 0, 255, 255], [255, 0, 0, 0]
        set_and_unset = b"\x00\xfc\x00\x7c"
        cases = {"xrgb.tga": (tga(2, 32, 0, b"\0\0\xff\0" * 2), [red, red]),
                 "clear.tga": (tga(2, 32, 8, b"\0\0\xff\0" * 2), [clear_red, clear_red]),
                 "undeclared.tga": (tga(2, 32, 0, b"\0\0\xff\0\0\0\xff\xff"), [clear_red, red]),
                 "mirrored.tga": (tga(2, 24, 0x10, b"\0\0\xff\xff\0\0"), [blue, red]),
                 "a1555.tga": (tga(2, 16, 1, set_and_unset), [red, clear_red]),
                 "rle1555.tga": (tga(10, 16, 1, b"\1" + set_and_unset), [red, clear_red]),
                 "palette1555.tga": (tga(1, 8, 1, b"\1\0", set_and_unset), [clear_red, red]),
                 "unset1555.tga": (tga(2, 16, 1, b"\x00\x7c" * 2), [red, red]),
                 "x1555.tga": (tga(2, 16, 0, set_and_unset), [red, red])}
        self.build({name: file for name, (file, _) in cases.items()})
        self.assertEqual({name: self.texture(name).decode()[0].tolist() for name in cases},
                         {name: texels for name, (_, texels) in cases.items()})

    def test_padding_in_a_jpeg_is_passed_over_but_hides_no_damage(self) -> None:
        for progressive in (False, True):
            good = save(photo(), "JPEG", progressive=progressive)
            early = good.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1)
            files = {f"early {progressive}.jpg": early, f"late {progressive}.jpg": good[:-2] + bytes(16) + good[-2:],
                     f"scans {progressive}.jpg": good.replace(b"\xff\xc4", bytes(16) + b"\xff\xc4")}
            self.build(files)
            for name in files:
                np.testing.assert_array_equal(self.texture(name).decode(), rgba(good), name)
        self.check_refusals({"cut.jpg": (files["scans True.jpg"][:-50], "cut short"),
                             "gap.jpg": (early[:-50] + early[-2:], "premature end")})

    def test_sixteen_bits_are_kept_but_for_known_colour(self) -> None:
        heights = (np.arange(100 * 100) * 6).astype(">u2").reshape(100, 100)
        grey = png(100, 100, 16, 0, b"".join(b"\0" + row.tobytes() for row in heights))
        color = png(1, 1, 16, 2, b"\0" + struct.pack(">3H", 1, 0x8080, 0xFFFF))
        self.build({"a_height.png": grey, "a.png": color, "a_orm.png": color, "a_albedo.png": color})
        np.testing.assert_array_equal(self.texture("a_height.png").decode()[..., 0], heights)
        self.assertEqual(self.texture("a.png").decode().tolist(), [[[0, 14146, 0xFFFF, 0xFFFF]]])  # in linear light
        self.assertEqual(self.texture("a_orm.png").decode().tolist(), [[[1, 0x8080, 0xFFFF, 0xFFFF]]])
        self.assertEqual(self.texture("a_albedo.png").decode().tolist(), [[[0, 128, 255, 255]]])

    def test_the_name_and_the_platform_choose_the_format(self) -> None:
        swatches = photo(16, 8).repeat(9, 0).repeat(9, 1)
        cases = {"a_albedo.png": (photo(), "bc1 srgb", "astc6x6 srgb"),
                 "aBaseColor.png": (photo(channels=4), "bc7 srgb", "astc4x4 srgb"),
                 "a_nor_gl_2k.png": (normal_map(), "bc5", "astc4x4"),
                 "a-Roughness.png": (photo(channels=1), "bc4", "astc6x6"),
                 "a_arm_1k.png": (photo(), "bc1", "astc6x6"),
                 "robot_arm.png": (photo(), "rgba8 srgb", "rgba8 srgb"),
                 "tiny_normal.png": (normal_map(64), "rgba8", "rgba8"),
                 "swatches_albedo.png": (swatches, "rgba8 srgb", "rgba8 srgb"),
                 "button_normal.png": (np.full((80, 80, 3), 250, np.uint8), "rgba8 srgb", "rgba8 srgb")}
        self.build({name: save(case[0]) for name, case in cases.items()}, "PLATFORMS desktop mobile")
        for name, (_, *kinds) in cases.items():
            self.assertEqual([self.texture(f"{where}/{name}").kind for where in ("desktop", "mobile")], kinds, name)
        self.assertIn(b"KTXswizzle\0rrr1\0", self.product("desktop/a-Roughness.png.ktx2"))
        self.check_a_clean_build_is_the_same("PLATFORMS desktop mobile", ASSETNINJA_JOBS="1")

    def test_blocks_decode_to_the_source_at_any_size(self) -> None:
        names = [name for name in FORMATS.values() if name.startswith(("bc", "astc")) and name != "bc6h"]
        picture = np.tile(photo(60, 37, 4), (1, 2, 1))[:, :-3]  # so that tiles repeat, and some are cut
        self.build({**{f"{name}.png": save(picture) for name in names},
                    **rules("texture", {f"{name}.png": {"format": name} for name in names})})
        for name in names:
            texture = self.texture(name + ".png")
            channels = {"bc1": 3, "bc4": 1, "bc5": 2}.get(name, 4)
            with self.subTest(name):
                self.assertEqual((texture.format, len(texture.levels)), (name, 7))
                self.assertGreater(psnr(texture.decode()[..., :channels], picture[..., :channels]), 30)
                self.assertAlmostEqual(texture.decode(6)[0, 0, 0], picture[..., 0].mean(), delta=40)

    def test_mips_are_means_in_linear_light_weighted_by_alpha(self) -> None:
        stripes = save(np.array([[0, 255]], np.uint8))
        self.build({"a.png": stripes, "a_roughness.png": stripes,
                    "odd_roughness.png": save(np.array([[0, 0, 250, 0, 100]], np.uint8)),
                    "fringe.png": save(np.array([[[255, 0, 0, 255], [0, 255, 0, 0]]], np.uint8))})
        self.assertEqual(self.texture("a.png").decode(1)[0, 0, 0], 188)
        self.assertEqual(self.texture("a_roughness.png").decode(1)[0, 0, 0], 128)
        self.assertEqual(self.texture("odd_roughness.png").decode(1)[0, :, 0].tolist(), [50, 90])
        self.assertEqual(self.texture("fringe.png").decode(1).tolist(), [[[255, 0, 0, 128]]])

    def test_opaque_colour_is_not_weighted_by_alpha(self) -> None:
        file = save(np.array([[[255, 0, 0, 255], [0, 255, 0, 0]]], np.uint8))
        usages = {"a.png": {"usage": "opaque_color"}, "both.png": {"usage": ["opaque_color", "color"]}}
        self.build({"a.png": file, "both.png": file, **rules("texture", usages)})
        self.assertEqual({entry["path"]: (entry["label"], Ktx2(self.product(entry["path"])).decode(1)[0, 0].tolist())
                          for entry in self.catalog()},
                         {"a.png.ktx2": ("color", [188, 188, 0, 128]), "both.png.ktx2": ("color", [255, 0, 0, 128]),
                          "both.png.opaque_color.ktx2": ("opaque_color", [188, 188, 0, 128])})

    def test_normals_stay_unit_vectors_and_cutouts_keep_their_coverage(self) -> None:
        leaves = photo(128, 128, 4)
        leaves[..., 3] = np.random.default_rng(1).integers(0, 256, (128, 128))
        self.build({"a_normal.png": save(normal_map(64)), "leaves.png": save(leaves),
                    **rules("texture", {"leaves.png": {"usage": "cutout", "alpha_cutoff": 0.75}})})
        for level in range(1, 5):
            lengths = np.linalg.norm(self.texture("a_normal.png").decode(level)[..., :3] / 127.5 - 1, axis=2)
            self.assertLess(abs(lengths - 1).max(), 0.01)
            self.assertAlmostEqual((self.texture("leaves.png").decode(level)[..., 3] >= 192).mean(), 0.25, delta=0.08)

    def test_hdr_becomes_half_floats_and_is_clamped_with_a_warning(self) -> None:
        printed = self.build({"sky.hdr": RADIANCE + b"-Y 1 +X 2\n" + bytes([128, 64, 32, 131, 128, 0, 0, 150]),
                              "sky.exr": exr({"R": [0.25, 1e9], "G": [-2, float("nan")], "B": [3, 4]}),
                              "grey.exr": exr({"Y": [2, 4]})})
        self.assertEqual(self.texture("sky.hdr").decode().tolist(), [[[4, 2, 1, 1], [65504, 0, 0, 1]]])
        self.assertEqual(self.texture("sky.exr").decode().tolist(), [[[0.25, -2, 3, 1], [65504, 0, 4, 1]]])
        self.assertEqual(self.texture("grey.exr").decode(1).tolist(), [[[3, 3, 3, 1]]])
        self.assertIn("sky.exr: warning: clamped 2 values", printed)

    def test_settings(self) -> None:
        settings = {"small.png": {"max_size": 40, "mips": False}, "zstd.png": {}, "plain.png": {"zstd": False},
                    "raw_albedo.png": {"format": "uncompressed"}, "both.png": {"usage": ["data", "color"]},
                    "astc.png": {"format": "compressed", "family": "astc", "quality": "medium"}}
        self.build({**{name: save(photo()) for name in settings}, **rules("texture", settings)})
        self.assertEqual(self.texture("small.png").levels, self.texture("plain.png").levels[2:3])
        self.assertEqual(self.texture("zstd.png").levels, self.texture("plain.png").levels)
        self.assertLess(len(self.product("zstd.png.ktx2")), len(self.product("plain.png.ktx2")))
        kinds = [self.texture(name).kind for name in ("raw_albedo.png", "both.png", "both.png.data", "astc.png")]
        self.assertEqual(kinds, ["rgba8 srgb", "bc1 srgb", "bc1", "astc6x6 srgb"])

    def test_ktx2_and_dds_pass_through(self) -> None:
        self.build({"a.png": save(photo())})
        files = {"b.ktx2": self.product("a.png.ktx2"), "b.DDS": dds(b"DXT1", 8, 8, bytes(range(32)))}
        self.build(files)
        self.assertEqual({name: self.product(name) for name in files}, files)
        self.check_refusals({name: (file[:-1], "cut short") for name, file in files.items()})

    def test_a_ktx2_source_is_shipped_only_as_the_readers_take_it(self) -> None:
        self.build({"a.png": save(photo()), **rules("texture", {"a.png": {"mips": False, "zstd": False}})})
        plain = self.product("a.png.ktx2")
        start, size = struct.unpack_from("<2Q", plain, 80)
        stream = zlib.compress(plain[start:])
        with_zlib = plain[:44] + b"\3" + plain[45:88] + struct.pack("<Q", len(stream)) + plain[96:start] + stream
        self.build({"zlib.ktx2": with_zlib})
        self.assertTrue(self.texture("zlib").has_zstd)
        self.assertEqual(self.texture("zlib").levels, [plain[-size:]])
        self.check_refusals({"format.ktx2": (plain[:12] + b"\xe7\3" + plain[14:], "the VkFormat 999 is unknown"),
                             "width.ktx2": (plain[:20] + b"\1" + plain[21:], "level 0 has the wrong size"),
                             "stream.ktx2": (with_zlib[:-1] + b"?", "zlib stream is damaged")})

    def test_bad_input_is_told_its_cause(self) -> None:
        good = save(photo())
        self.check_refusals({
            "cut.png": (good[:-100], "cut short"),
            "cut.jpg": (save(photo(), "JPEG")[:-200], "cut short"),
            "cut header.jpg": (save(photo(), "JPEG")[:100], "cut short"),
            "cut.tga": (save(photo(), "TGA")[:-100], "cut short"),
            "cut.bmp": (save(photo(), "BMP")[:-100], "cut short"),
            "cut.hdr": (RADIANCE + b"-Y 9 +X 9\n\x02\x02\x00\x09\x85\x01", "cut short"),
            "cut.exr": (exr({"R": [1, 2]})[:-3], "cannot read this EXR file"),
            "flipped bit.png": (good[:-30] + bytes([good[-30] ^ 1]) + good[-29:], "cannot read this PNG file"),
            "cut.webp": (save(photo(), "WEBP")[:-10], "cut short"),
            "cut.tif": (save(photo(), "TIFF")[:-100], "cut short"),
            "moving.webp": (save(photo(), "WEBP", save_all=True, append_images=[Image.new("RGB", (96, 80))]),
                            "an animation"),
            "signed.tif": (save(np.zeros((2, 2), np.int32), "TIFF"), "32-bit signed integers"),
            "vectors.exr": (exr({"speed.X": [1], "speed.Y": [1]}), "neither RGB"),
            "layers.exr": (exr({"a.R": [1], "b.R": [1]}), "several layers"),
            "text.png": ("<html>Not found</html>", "not a PNG, JPEG"),
            "empty.png": (b"", "empty"),
            "pointer.png": (LFS_POINTER, "Git LFS pointer"),
            "png.ktx2": (good, "not a KTX2 file"),
            "huge.png": (png(16385, 16385, 8, 6, b""), "16385x16385, but each side must be from 1 to 16384"),
            "huge.hdr": (RADIANCE + b"-Y 1 +X 20000\n", "20000x1, but"),
            "typo.png": (good, "unknown key 'maxsize'"),
            "type.png": (good, "'mips' must be"),
        }, rules("texture", {"typo.png": {"maxsize": 4}, "type.png": {"mips": "no"}}))
