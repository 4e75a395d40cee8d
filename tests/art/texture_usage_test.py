"""What an image is taken for, and that it loses nothing which that use needs."""

from __future__ import annotations

import numpy as np

from images import Array, TextureCase, normal_map, photo, save
from support import rules


class TextureUsageTest(TextureCase):
    def test_common_names(self) -> None:
        groups = [("bc5", normal_map(), ["a_4K_Normal_LOD0", "a_normal_v2", "a_normal_ogl", "a_normal (1)",
                                         "a_NRM_2K_SPECULAR", "a_NRM_2K_METALNESS"]),
                  ("bc1", photo(), ["a_Roughness_LOD0", "T_Rock_ARM", "a_2K_Metalness", "a_Color_Metalness",
                                    "a_Opacity", "a_Cavity", "a_MaskMap", "a_mask_2k"]),
                  ("bc4", photo(channels=1), ["a_mask"]),
                  ("bc1 srgb", photo(), ["a_COL_2K_METALNESS", "a_COL_VAR1_2K"]),
                  ("rgba8 srgb", photo(), ["gas_mask", "ROBOT_ARM", "T_Robot_Arm", "v2"])]
        self.build({f"{name}.png": save(picture) for _, picture, names in groups for name in names})
        wanted = {name: kind for kind, _, names in groups for name in names}
        self.assertEqual({name: self.texture(f"{name}.png").kind for name in wanted}, wanted)

    def test_an_everyday_word_counts_only_if_the_texels_bear_it_out(self) -> None:
        def button(*color: int) -> Array:
            picture = np.zeros((80, 80, 4), "u1")
            picture[4:-4, 4:-4] = (*color, 255)
            return picture

        flow = photo()
        flow[..., 2] = 0
        sword = np.dstack([photo(channels=1)] * 3 + [255 * np.eye(80, 96, dtype="u1")])
        colors = [(200, 200, 200), (135, 206, 235), (100, 149, 237), (255, 160, 0), (255, 255, 255), (70, 130, 90)]
        printed = self.check_kinds({
            **{f"Play{i}Normal.png": (button(*color), "rgba8 srgb") for i, color in enumerate(colors)},
            **{f"map_{word}.png": (photo(channels=1), "bc4") for word in ("depth", "metal", "height", "bump")},
            **{f"door_{word}.png": (photo(), "rgba8 srgb") for word in ("depth", "metal", "rough", "n")},
            "river_flow.png": (flow, "bc1"), "lava_flow.png": (photo() // np.array([1, 2, 2], "u1"), "rgba8 srgb"),
            "sword_metal.png": (sword, "rgba8 srgb"), "door_metal_2k.png": (photo(), "bc1"),
            "tilted_normal.png": (np.full((80, 80, 3), (128, 191, 238), "u1"), "bc5"),
            "wrong_nrm.png": (button(255, 255, 250), "rgba8 srgb"),
            "icon_opacity.png": (button(255, 160, 0), "rgba8 srgb"),
            "leaf_opacity.png": (button(255, 255, 255), "rgba8"), "rock_orm.png": (button(255, 160, 0), "rgba8")})
        self.assertEqual({line.split("/")[-1].split(":")[0] for line in printed.splitlines() if "warning" in line},
                         {"wrong_nrm.png", "icon_opacity.png"})

    def test_a_moved_image_is_restored_unless_its_name_says_something_else(self) -> None:
        cache = {"ASSETNINJA_CACHE": "on", "ASSETNINJA_CACHE_DIR": str(self.root / "cache")}
        image = save(normal_map())
        self.build({"old/rock_normal.png": image}, **cache)
        self.assertIn("0 built, 2 restored", self.build({"new/rock_normal.png": image, "b_normal.png": image}, **cache))
        others = {f"rock_{word}.png": image for word in ("normal_dx", "albedo", "rough", "lut_normal")}
        self.assertIn("4 built, 0 restored", self.build(others, **cache))
        self.check_a_clean_build_is_the_same()

    def test_a_directx_normal_map_is_turned(self) -> None:
        upward = normal_map(32)
        downward = upward ^ np.array([0, 255, 0], "u1")
        files = {f"{name}.png": downward for name in ("a_NormalDX", "a_nor_dx_1k", "a_Normal_DirectX", "set_normal")}
        files |= {f"{name}.png": upward for name in ("a_NormalGL", "arm_dx_normal", "set_normal_dx")}
        settings = {"set_normal.png": {"normal_convention": "directx"},
                    "set_normal_dx.png": {"normal_convention": "opengl"}}
        self.build({**{name: save(texels) for name, texels in files.items()}, **rules("texture", settings)})
        for name in files:
            np.testing.assert_array_equal(self.texture(name).decode()[..., :3], upward, name)

    def test_a_look_up_table_stays_exact_in_every_layout(self) -> None:
        def cube(side: int) -> Array:
            blue, green, red = np.mgrid[0:side, 0:side, 0:side] / (side - 1)
            graded = np.stack([0.8 * red ** 1.2, 0.9 * green + 0.1 * red, 0.2 + 0.8 * blue ** 0.8], 3)
            return (255 * graded).astype("u1")

        tables = {"cold_color.png": np.hstack(cube(32)), "tall_color.png": np.vstack(cube(16)),
                  "hald_color.png": cube(64).reshape(512, 512, 3), "ramp_color.png": photo(512, 4),
                  "grid_color.png": np.vstack([np.hstack(row) for row in cube(64).reshape(8, 8, 64, 64, 3)]),
                  "lut_warm_color.png": photo()}
        self.check_kinds({**{name: (texels, "rgba8 srgb") for name, texels in tables.items()},
                          "wall_color.png": (photo(512, 512), "bc1 srgb")})
        for name, texels in tables.items():
            np.testing.assert_array_equal(self.texture(name).decode()[..., :3], texels, name)

    def test_a_normal_map_without_a_name_is_told_by_its_texels(self) -> None:
        printed = self.build({"rock.png": save(normal_map()),
                              "sky.png": save(np.full((8, 8, 3), (135, 206, 235), "u1")),
                              "grey.png": save(np.full((8, 8), 200, "u1"))})
        self.assertEqual([self.texture(f"{name}.png").kind for name in ("rock", "sky", "grey")],
                         ["rgba8", "rgba8 srgb", "rgba8 srgb"])
        self.assertIn("rock.png: warning: nothing tells the use of this image", printed)

    def test_a_normal_map_keeps_its_alpha_and_the_sign_of_z(self) -> None:
        object_space = normal_map()
        object_space[48:, :, 2] ^= 255
        maps = {"alpha_normal.png": np.dstack([normal_map(), photo(96, 96, 1)]), "object_normal.png": object_space}
        printed = self.build({**{folder + name: save(maps[name]) for name in maps for folder in ("", "bc5/")},
                              **rules("texture", {"bc5/*": {"format": "bc5"}})})
        for name, texels in maps.items():
            np.testing.assert_array_equal(self.texture(name).decode()[..., :texels.shape[2]], texels)
        self.assertIn("bc5/alpha_normal.png: warning: the image has alpha, which bc5 drops", printed)
        self.assertIn("bc5/object_normal.png: warning: the normals have a negative z", printed)

    def test_a_normal_map_of_two_channels_keeps_its_slope(self) -> None:
        slopes = {f"{red}_{blue}_nrm.png": [red, 128, blue, 255] for red in (140, 204) for blue in (0, 255)}
        self.build({name: save(np.full((4, 4, 4), texel, "u1")) for name, texel in slopes.items()})
        self.assertEqual({name: self.texture(name).decode(2)[0, 0].tolist() for name in slopes}, slopes)

    def test_a_regular_cutout_keeps_its_coverage(self) -> None:
        fence = photo(128, 128, 4)
        y, x = np.mgrid[0:128, 0:128]
        fence[..., 3] = 255 * ((x % 8 == 0) | (y % 8 == 0))
        settings = {f"{name}.png": {"usage": "cutout", "format": name} for name in ("rgba8", "bc3", "bc7", "astc4x4")}
        self.build({**{name: save(fence) for name in settings}, **rules("texture", settings)})
        for name in settings:
            for level in range(8):
                with self.subTest(name, level=level):
                    passes = self.texture(name).decode(level)[..., 3] >= 128
                    slack = 0.5 / passes.size if name == "rgba8.png" else max(0.03, 0.5 / passes.size)
                    self.assertAlmostEqual(passes.mean(), 15 / 64, delta=slack)
        quarters = (self.texture("rgba8.png").decode(3)[..., 3] >= 128).reshape(2, 8, 2, 8).sum((1, 3))
        self.assertEqual(quarters.tolist(), [[15, 15], [15, 15]])
