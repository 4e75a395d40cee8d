"""Which format an image gets, and how true that is to it."""

from __future__ import annotations

import numpy as np

import mesa
from images import Array, TextureCase, hdr, photo, psnr, save
from support import rules

QUALITIES = ("fastest", "fast", "medium", "thorough")


def noisy(picture: Array, amount: int = 12) -> Array:
    noise = np.random.default_rng(1).integers(-amount, amount + 1, picture.shape)
    return np.clip(picture + noise, 0, 255).astype("u1")


def shards(side: int = 128, channels: int = 3) -> Array:
    """Shaded cells of unrelated colours, whose edges call for every partition."""
    random = np.random.default_rng(1)
    y, x = np.mgrid[0:side, 0:side]
    seeds = random.uniform(0, side, (side * 2, 2, 1, 1))
    cells = np.hypot(x - seeds[:, 0], y - seeds[:, 1]).argmin(0)
    colors = random.integers(30, 226, (len(seeds), channels))
    return (colors[cells] + (20 * np.sin(x / 2 + y / 3))[..., None]).astype("u1")


def stops(actual: Array, wanted: Array) -> float:
    return float(np.sqrt(np.mean(np.log2(actual[..., :3] / wanted) ** 2)))


class TextureFormatsTest(TextureCase):
    def test_colour_is_bc1_only_where_that_reaches_38_decibels(self) -> None:
        pictures = {f"{amount}_albedo.png": noisy(photo(), amount) for amount in range(8)}
        self.build({**{folder + name: save(pictures[name]) for name in pictures for folder in ("", "bc1/")},
                    **rules("texture", {"bc1/*": {"format": "bc1"}})})
        wanted = {name: "bc1" if psnr(self.texture("bc1/" + name).decode()[..., :3], picture) > 38.1 else "bc7"
                  for name, picture in pictures.items()}
        self.assertEqual({name: self.texture(name).format for name in pictures}, wanted)
        self.assertEqual(set(wanted.values()), {"bc1", "bc7"})

    def test_only_sides_of_whole_blocks_get_blocks(self) -> None:
        settings = {"halved_albedo.png": {"max_size": 70}, "forced.png": {"format": "bc7"},
                    "astc*": {"family": "astc"}}
        printed = self.check_kinds({
            "wide_albedo.png": (photo(98, 80), "rgba8 srgb"), "tall_albedo.png": (photo(96, 81), "rgba8 srgb"),
            "halved_albedo.png": (photo(140, 80), "rgba8 srgb"), "forced.png": (photo(98, 80), "bc7 srgb"),
            "sky.exr": (hdr(photo(98, 80) / 9), "rgba16f"), "astc6_albedo.png": (photo(96, 78), "astc6x6 srgb"),
            "astc4_albedo.png": (photo(96, 80), "astc4x4 srgb"), "astc_albedo.png": (photo(97, 80), "rgba8 srgb"),
        }, rules("texture", settings))
        self.assertIn("forced.png: warning: Direct3D and WebGPU refuse bc7 at 98x80", printed)

    def test_a_large_flat_image_is_no_palette(self) -> None:
        lamps = np.zeros((512, 512, 3), "u1")
        lamps[100:200, 40:300] = (255, 180, 60)
        speckled = noisy(np.full((260, 260, 3), 90), 2)
        strips = photo(16, 512).repeat(32, 1)[::2].repeat(2, 0)
        self.check_kinds({"lamps_emissive.png": (lamps, "bc1 srgb"), "lamps.png": (lamps, "rgba8 srgb"),
                          "small_emissive.png": (lamps[::4, ::4], "rgba8 srgb"),
                          "pixel_art_albedo.png": (speckled, "rgba8 srgb"), "speckled_orm.png": (speckled, "bc1"),
                          "strips_albedo.png": (strips, "rgba8 srgb"),
                          "huge_albedo.png": (strips.repeat(2, 0).repeat(3, 1), "bc1 srgb")})

    def test_only_formats_without_blocks_get_zstd(self) -> None:
        self.build({"a.png": save(photo()), "a.exr": hdr(photo(8, 8) / 9), "a_albedo.png": save(photo())})
        self.assertEqual([self.texture(name).has_zstd for name in ("a.png", "a.exr", "a_albedo.png")],
                         [True, True, False])

    def test_hdr_is_bc6h_unless_that_would_lose_a_part_of_it(self) -> None:
        light = photo() / 9
        self.check_kinds({"sky.exr": (hdr(light), "bc6h"),
                          "solid.exr": (hdr(np.dstack([light, light[..., 0] ** 0])), "bc6h"),
                          "smoke.exr": (hdr(photo(channels=4) / 255), "rgba16f"),
                          "signed.exr": (hdr(light - 9), "rgba16f"),
                          "grey.exr": (hdr(light[..., [0, 0, 0]]), "rgba16f"),
                          "a_displacement.exr": (hdr(light), "rgba16f")})

    def test_bc7_at_each_quality(self) -> None:
        least = {"shards": (38.4, 39, 39.2, 41.9), "glass": (35.8, 36.4, 36.5, 36.8),
                 "noisy": (41.8, 42.6, 42.9, 42.95)}
        pictures = {"shards": shards(), "glass": shards(channels=4), "noisy": noisy(photo(128, 128), 4)}
        self.build({**{f"{quality}/{name}.png": save(pictures[name]) for name in pictures for quality in QUALITIES},
                    **rules("texture", {f"{quality}/*": {"quality": quality} for quality in QUALITIES})},
                   "SETTINGS texture.format=bc7")
        modes = set()
        for name, picture in pictures.items():
            for quality, decibels in zip(QUALITIES, least[name]):
                texture = self.texture(f"{quality}/{name}.png")
                self.assertGreater(psnr(texture.decode()[..., :picture.shape[2]], picture), decibels, (name, quality))
                np.testing.assert_array_equal(np.round(255 * mesa.decode("bc7", 128, 128, texture.level(0))),
                                              texture.decode())
                modes |= {first & -first for first in texture.level(0)[::16]}
        self.assertEqual(len(modes), 8)

    def test_what_blocks_can_hold_exactly_is_exact(self) -> None:
        random = np.random.default_rng(1)
        flat = random.choice([0, 1, 2, 77, 128, 254, 255], (16, 32, 4)).astype("u1").repeat(4, 0).repeat(4, 1)
        sprite = noisy(shards(channels=4), 20)
        sprite[..., 3] = np.clip(sprite[..., 3].astype(int) * 4 - 384, 0, 255)
        faint = (flat[..., :3] // 2 + random.integers(0, 8, (64, 128, 3))).astype("u1")
        files = {"flat.bc7.png": flat, "opaque.bc7.png": noisy(shards()), "sprite.bc7.png": sprite,
                 "sprite.bc3.png": sprite, "faint.bc5.png": faint}
        self.build({**{name: save(texels) for name, texels in files.items()},
                    **rules("texture", {name: {"format": name.split(".")[1], "bleed": False} for name in files})})
        np.testing.assert_array_equal(self.texture("flat.bc7.png").decode(), flat)
        np.testing.assert_array_equal(self.texture("faint.bc5.png").decode()[..., :2], faint[..., :2])
        self.assertEqual(self.texture("opaque.bc7.png").decode()[..., 3].min(), 255)
        is_extreme = sprite[..., 3] % 255 == 0
        for name in ("sprite.bc7.png", "sprite.bc3.png"):
            np.testing.assert_array_equal(self.texture(name).decode()[is_extreme, 3], sprite[is_extreme, 3], name)

    def test_bc6h_at_each_contrast(self) -> None:
        pictures = {f"{contrast}.exr": 2 ** ((shards() / 128 - 1) * contrast)
                    for contrast in (0.001, 0.1, 0.3, 1, 4, 12)}
        extremes = np.array([[[0, 65504, 1e-6], [0.5, 1, 3]]]).repeat(4, 0).repeat(4, 1)
        self.build({**{name: hdr(light) for name, light in pictures.items()}, "extremes.exr": hdr(extremes)},
                   "SETTINGS texture.format=bc6h texture.quality=thorough")
        modes = set()
        for name, light in pictures.items():
            self.assertLess(stops(self.texture(name).decode(), light), 0.0005 + 0.055 * float(name[:-4]), name)
            modes |= {first & (31 if first & 2 else 3) for first in self.texture(name).level(0)[::16]}
        self.assertEqual(len(modes), 8)
        np.testing.assert_array_equal(self.texture("extremes.exr").decode()[..., :3], extremes.astype("f2"))

    def test_the_bytes_are_the_same_on_any_number_of_cores(self) -> None:
        large = np.tile(noisy(photo(512, 256, 4)), (9, 4, 1))
        large[..., 3] *= large[..., 3] > 100
        settings = {"exact.png": {"zstd": 1}, "bc.png": {"usage": "color"}, "astc.png": {"format": "astc8x8"}}
        for name, picture in (("exact.png", large), ("bc.png", large[:1024]), ("astc.png", large[:160])):
            self.build({name: save(picture, compress_level=0), **rules("texture", settings)}, ASSETNINJA_JOBS="5")
        self.check_a_clean_build_is_the_same(ASSETNINJA_JOBS="1")
