"""Cube maps, arrays, volumes, and channels that are packed from several images."""

from __future__ import annotations

import numpy as np

from images import Array, TextureCase, hdr, photo, psnr, save
from support import rules

SIDES = ("+x", "-x", "+y", "-y", "+z", "-z")


def slices(count: int, side: int = 8) -> Array:
    return photo(side, side * count, 3).reshape(count, side, side, 3)


class TextureShapesTest(TextureCase):
    def test_a_cube_of_six_files_a_cross_or_a_strip(self) -> None:
        right, left, up, down, front, back = faces = slices(6)
        none = 0 * up
        layouts = {"wide.png": [[none, up, none, none], [left, front, right, back], [none, down, none, none]],
                   "tall.png": [[none, up, none], [left, front, right], [none, down, none],
                                [none, back[::-1, ::-1], none]],
                   "row.png": [faces], "column.png": [[face] for face in faces]}
        self.build({**{name: save(np.vstack([np.hstack(row) for row in rows])) for name, rows in layouts.items()},
                    **{f"sky/{side}.png": save(face) for side, face in zip(SIDES, faces)},
                    "sky/six.texture": {"cube": {side: f"./{side}.png" for side in SIDES}},
                    **rules("texture", {"/*.png": {"shape": "cube"}})})
        for name in (*layouts, "sky/six.texture"):
            cube = self.texture(name)
            self.assertEqual((cube.faces, cube.layers, cube.depth, len(cube.levels)), (6, 0, 0, 4))
            np.testing.assert_array_equal(cube.slices()[..., :3], faces, name)
            np.testing.assert_allclose(cube.slices(3)[:, 0, 0, :3], faces.mean((1, 2)), atol=8)
        self.assertEqual(len(self.catalog()), 5)  # The faces are not shipped by themselves.
        self.build({"sky/+y.png.asset.json": {"builder": "texture"}})
        np.testing.assert_array_equal(self.texture("sky/+y.png").decode()[..., :3], up)

    def test_a_cube_of_a_panorama_shows_each_direction_where_a_sampler_looks_for_it(self) -> None:
        y, x = np.mgrid[0:160, 0:320] + 0.5
        around, down = (x / 320 - 0.5) * 2 * np.pi, y / 160 * np.pi
        directions = np.dstack([np.cos(around) * np.sin(down), np.cos(down), np.sin(around) * np.sin(down)])
        self.build({"sky.exr": hdr(directions + 2), "sky.png": save(np.round(directions * 100 + 128).astype("u1"))},
                   "SETTINGS texture.shape=cube")
        t, s = (np.mgrid[0:80, 0:80] + 0.5) / 40 - 1
        one = np.ones_like(s)
        wanted = np.array([np.dstack(face) / np.sqrt(1 + s * s + t * t)[..., None] for face in (
            (one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one))])
        self.assertEqual((self.texture("sky.exr").kind, self.texture("sky.png").kind), ("bc6h", "bc1 srgb"))
        np.testing.assert_allclose(self.texture("sky.exr").slices()[..., :3], wanted + 2, atol=0.06)
        self.assertGreater(psnr(self.texture("sky.png").slices()[..., :3], wanted * 100 + 128), 38)

    def test_an_infinite_sun_stays_bright_in_a_cube(self) -> None:
        light = np.ones((8, 16, 3))
        light[3, 8], light[4, 8] = np.inf, np.nan
        self.build({"sky.exr": hdr(light * (1, 2, 3))}, "SETTINGS texture.shape=cube")
        faces = self.texture("sky.exr").slices()
        self.assertTrue(1e4 < faces[0].max() < 65504 and faces.min() > 0.5)

    def test_an_array_keeps_its_layers_apart(self) -> None:
        layers = slices(6, 68)
        self.build({**{f"{i}_albedo.png": save(layer) for i, layer in enumerate(layers)},
                    "files.texture": {"array": [f"{i}_albedo.png" for i in range(6)]},
                    "row_albedo.png": save(np.hstack(layers)),
                    "grid_albedo.png": save(np.vstack([np.hstack(layers[:3]), np.hstack(layers[3:])])),
                    **rules("texture", {"row*": {"shape": "array"}, "grid*": {"shape": "array", "grid": [3, 2]}})})
        array = self.texture("files.texture")
        self.assertEqual((array.kind, array.layers, array.faces), ("bc1 srgb", 6, 1))
        self.assertGreater(psnr(array.slices()[..., :3], layers), 38)
        self.assertEqual(array.slices(2).shape, (6, 17, 17, 4))
        self.assertEqual({self.product(f"{name}_albedo.png.ktx2") for name in ("row", "grid")},
                         {self.product("files.texture.ktx2")})

    def test_the_mips_of_a_volume_halve_its_depth_too(self) -> None:
        values = np.array([0, 40, 80, 120, 160, 200, 240, 240], "u1")
        self.build({"fog.png": save(values.repeat(2)[None].repeat(2, 0)),
                    **{f"{i}.png": save(np.full((1, 1), value, "u1")) for i, value in enumerate((30, 60, 150))},
                    "odd.texture": {"volume": ["0.png", "1.png", "2.png"]}},
                   "SETTINGS texture.shape=volume texture.usage=data")
        self.assertEqual([self.texture("fog.png").slices(level)[:, 0, 0, 0].tolist() for level in range(4)],
                         [values.tolist(), [20, 100, 180, 240], [60, 210], [135]])
        self.assertEqual((self.texture("odd.texture").depth, self.texture("odd.texture").decode(1)[0, 0, 0]), (3, 80))

    def test_channels_are_packed_and_follow_their_images(self) -> None:
        color, grey = photo(9, 5, 4), photo(9, 10, 1)[5:]
        self.build({"a_albedo.png": save(color), "grey.png": save(grey), "deep.png": save(grey.astype("u2") * 251),
                    "packed.texture": {"channels": {"r": "grey.png", "b": 0.2,
                                                    "g": {"image": "a_albedo.png", "channel": "a", "invert": True}}},
                    "deep.texture": {"channels": {"r": "deep.png", "g": "grey.png"}},
                    "leaf.texture": {"channels": {**{c: "a_albedo.png" for c in "rgb"}, "a": "grey.png"}}})
        self.assertEqual([self.texture(f"{name}.texture").kind for name in ("packed", "deep", "leaf")],
                         ["rgba8", "rgba16", "rgba8 srgb"])
        np.testing.assert_array_equal(self.texture("packed.texture").decode(),
                                      np.dstack([grey, 255 - color[..., 3], 0 * grey + 51, 0 * grey + 255]))
        np.testing.assert_array_equal(self.texture("deep.texture").decode()[..., :2], grey[..., None] * [251, 257])
        self.build({"grey.png": save(255 - grey)})
        np.testing.assert_array_equal(self.texture("leaf.texture").decode(), np.dstack([color[..., :3], 255 - grey]))

    def test_a_name_from_a_mac_is_found(self) -> None:
        self.build({"e\u0301.png": save(photo(8, 8)), "a.texture": {"array": ["\u00e9.png"]}})
        self.assertEqual([entry["path"] for entry in self.catalog()], ["a.texture.ktx2"])

    def test_mistakes(self) -> None:
        square, oblong = save(photo(8, 8)), save(photo(9, 8))
        self.check_refusals({
            "both.texture": ({"array": ["a.png"], "volume": ["a.png"]}, "just one of"),
            "typo.texture": ({"chanels": {}}, "unknown key 'chanels'"),
            "empty.texture": ({"array": []}, "names no image"),
            "five.texture": ({"cube": {side: "a.png" for side in SIDES[:5]}}, "'-z'"),
            "oblong.texture": ({"cube": {side: "b.png" for side in SIDES}}, "must be square"),
            "sizes.texture": ({"array": ["a.png", "b.png"]}, "'a.png' is 8x8 and 'b.png' is 9x8"),
            "absent.texture": ({"array": ["c.png"]}, "cannot find the image 'c.png'"),
            "alpha.texture": ({"channels": {"a": "a.png"}}, "has no alpha and is not grey"),
            "number.texture": ({"channels": {"r": "a.png", "g": 255}}, "from 0 to 1"),
            "part.png": (square[:-20], "cut short"),
            "cube.png": (oblong, "not the shape of a cube map"),
            "array.png": (oblong, "no row or column of squares"),
            "grid.png": (oblong, "a grid of 2 by 2 does not divide"),
            "volume.png": (save(photo(2049, 1)), "2049 slices"),
        }, {"a.png": square, "b.png": oblong, "whole.texture": {"array": ["part.png"]},
            **rules("texture", {**{f"{shape}.png": {"shape": shape} for shape in ("cube", "array", "volume")},
                                "grid.png": {"shape": "array", "grid": [2, 2]}})})
