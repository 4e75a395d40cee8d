"""The less common kinds of image files."""

from __future__ import annotations

import io
import struct
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from images import Array, TextureCase, exr, photo, png, rgba, save
from support import run


def filtered(rows: Array, stride: int, filters: Array) -> bytes:
    """Applies the filters as the PNG specification words them."""
    padded = np.pad(rows.astype(int), ((1, 0), (stride, 0)))
    left, above, corner = padded[1:, :-stride], padded[:-1, stride:], padded[:-1, :-stride]
    neighbours = np.array([left, above, corner])
    paeth = np.take_along_axis(neighbours, abs(left + above - corner - neighbours).argmin(0)[None], 0)[0]
    predictions = np.array([0 * left, left, above, (left + above) // 2, paeth])[filters, np.arange(len(rows))]
    return bytes(np.column_stack([filters, rows - predictions]).astype("u1").tobytes())


def bmp_of_runs(depth: int, width: int, height: int, runs: bytes) -> bytes:
    """The red of each colour is ten times its index."""
    palette = b"".join(bytes([0, 0, 10 * index, 0]) for index in range(16))
    header = struct.pack("<I2i2H6I", 40, width, height, 1, depth, 1 if depth == 8 else 2, len(runs), 0, 0, 16, 0)
    return b"BM" + struct.pack("<3I", 118 + len(runs), 0, 118) + header + palette + runs


def through(tool: list[str], file: bytes) -> bytes:
    """Runs a tool in whose arguments `in` and `out` stand for its files."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").write_bytes(file)
        run(*(Path(folder, word) if word in ("in", "out") else word for word in tool))
        return Path(folder, "out").read_bytes()


def tiff(texels: Array, further_sample: int = 2) -> bytes:
    """RGB or RGBA with any type of number, in one strip."""
    height, width, samples = texels.shape
    tags = {256: width, 257: height, 258: 8 * texels.itemsize, 262: 2, 273: 8, 277: samples, 279: texels.nbytes,
            **({338: further_sample} if samples == 4 else {}), 339: 3 if texels.dtype.kind == "f" else 1}
    entries = b"".join(struct.pack("<2H2I", tag, 4, 1, value) for tag, value in tags.items())
    return (b"II*\0" + struct.pack("<I", 8 + texels.nbytes) + bytes(texels.tobytes()) + struct.pack("<H", len(tags))
            + entries + bytes(4))


class TextureInputsTest(TextureCase):
    def test_png_with_any_mix_of_filters(self) -> None:
        random = np.random.default_rng(1)
        files, wanted = {}, {}
        for color_type, channels in ((0, [0, 0, 0]), (4, [0, 0, 0, 1]), (2, [0, 1, 2]), (6, [0, 1, 2, 3])):
            for depth, width, height in ((8, 1, 70), (8, 257, 131), (8, 128, 1), (16, 3, 9), (16, 150, 67)):
                samples = (random.integers(0, 9, (height, width, channels[-1] + 1)) * 7937).astype(f">u{depth // 8}")
                rows = filtered(samples.view("u1").reshape(height, -1), samples[0, 0].nbytes,
                                random.integers(0, 5, height))
                name = f"{color_type} {depth} {width}.png"
                files[name], wanted[name] = png(width, height, depth, color_type, rows), samples[..., channels]
        self.build(files, "SETTINGS texture.usage=data texture.format=uncompressed texture.zstd=OFF")
        for name, samples in wanted.items():
            texels = self.texture(name).decode()
            np.testing.assert_array_equal(texels[..., :samples.shape[2]], samples[..., :texels.shape[2]], name)
        self.check_refusals({"filter.png": (png(1, 1, 8, 0, b"\5\0"), "cannot read this PNG file"),
                             "rows.png": (png(1, 2, 8, 0, b"\0\0"), "cannot read this PNG file")})

    def test_jpeg_with_any_sampling(self) -> None:
        files = {f"{factors}.jpg": through(["cjpeg", "-sample", factors, "-outfile", "out", "in"], save(photo(), "PPM"))
                 for factors in ("3x1", "1x4", "2x2,2x1,1x2", "1x1,2x2,2x2")}
        self.build(files)
        for name, file in files.items():
            np.testing.assert_array_equal(self.texture(name).decode(), rgba(file), name)

    def test_bmp_with_run_lengths(self) -> None:
        runs = bmp_of_runs(8, 5, 3, bytes([2, 7, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 2, 1, 2, 9, 0, 1]))
        self.build({"8.bmp": runs, "4.bmp": bmp_of_runs(4, 8, 1, bytes([3, 0x12, 0, 5, 0x34, 0x56, 0x70, 0, 0, 1]))})
        self.assertEqual(self.texture("8.bmp").decode()[..., 0].tolist(),
                         [[0, 0, 90, 90, 0], [0, 0, 0, 0, 0], [70, 70, 10, 20, 30]])
        self.assertEqual(self.texture("4.bmp").decode()[..., 0].tolist(), [[10, 20, 10, 30, 40, 50, 60, 70]])
        self.check_refusals({"cut.bmp": (runs[:-5], "cut short")})

    def test_tiff_of_8_bits(self) -> None:
        picture = photo(37, 21, 4)
        files = {f"{mode}.tif": save(picture, "TIFF", mode) for mode in ("1", "L", "LA", "P", "RGB", "RGBA")}
        indexed, stream = Image.fromarray(picture[..., :3]).quantize().convert("PA"), io.BytesIO()
        indexed.putalpha(Image.fromarray(picture[..., 3]))
        indexed.save(stream, "TIFF")
        layouts = {"lzw.tiff": "-c lzw:2 -r 4", "tiles.tif": "-t -w 16 -l 16 -B", "planes.tif": "-p separate -8 -c zip"}
        self.build({**files, "multiplied.tif": tiff(np.array([[[100, 50, 0, 100]]], "u1"), 1),
                    "indexed.tif": stream.getvalue(),
                    **{name: through(["tiffcp", *options.split(), "in", "out"], files["RGBA.tif"])
                       for name, options in layouts.items()}})
        for name in (*files, *layouts):
            np.testing.assert_array_equal(self.texture(name).decode(), rgba(files.get(name, files["RGBA.tif"])), name)
        self.assertEqual(self.texture("multiplied.tif").decode().tolist(), [[[255, 128, 0, 100]]])
        colors = np.reshape(indexed.getpalette(), (-1, 3))[np.array(indexed)[..., 0]]
        np.testing.assert_array_equal(self.texture("indexed.tif").decode(), np.dstack([colors, picture[..., 3]]))

    def test_tiff_keeps_its_depth(self) -> None:
        deep = photo(9, 5, 4).astype("<u2") * 251
        self.build({"a_orm.tif": tiff(deep), "heights.tif": save(deep[..., 0], "TIFF"),
                    "single.tif": tiff((deep[..., :3] / 8).astype("<f4")),
                    "half.tif": tiff((deep[..., :3] / 8).astype("<f2"))})
        np.testing.assert_array_equal(self.texture("a_orm.tif").decode(), deep)
        np.testing.assert_array_equal(self.texture("heights.tif").decode(), deep[..., :1])
        for name in ("single.tif", "half.tif"):
            np.testing.assert_array_equal(self.texture(name).decode()[..., :3], (deep[..., :3] / 8).astype("f2"))

    def test_exr_with_one_layer_of_any_name(self) -> None:
        cases = {"paint.exr": ({"Paint.R": [2], "Paint.G": [3], "Paint.B": [4], "Paint.A": [0.5]}, [2, 3, 4, 0.5]),
                 "blender.exr": ({f"View.{name}": [len(name)] for name in ("Combined.R", "Combined.G", "Normal.Y")},
                                 [10, 10, 0, 1]),
                 "top.exr": ({"R": [1], "G": [2], "B": [3], "Glow.R": [4]}, [1, 2, 3, 1]),
                 "grey.exr": ({"Ink.Y": [2], "Ink.A": [0.25]}, [2, 2, 2, 0.25]),
                 "depth.exr": ({"depth.Z": [7]}, [7, 7, 7, 1])}
        self.build({name: exr(planes) for name, (planes, _) in cases.items()})
        self.assertEqual({name: self.texture(name).decode()[0, 0].tolist() for name in cases},
                         {name: texel for name, (_, texel) in cases.items()})
