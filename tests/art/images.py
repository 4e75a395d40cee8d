"""Makes images, and decodes KTX2 files with Pillow, Mesa and astcenc."""

from __future__ import annotations

import io
import struct
import subprocess
import tempfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

import mesa
from support import ArtTest, Files, run

Array = Any

# By VkFormat. An sRGB twin has the next number, but for that of rgba8, which is 43.
FORMATS = {37: "rgba8", 70: "r16", 91: "rgba16", 97: "rgba16f", 131: "bc1", 137: "bc3", 139: "bc4", 141: "bc5",
           143: "bc6h", 145: "bc7", 157: "astc4x4", 161: "astc5x5", 165: "astc6x6", 171: "astc8x8",
           179: "astc10x10", 183: "astc12x12"}
PILLOW_MODES = {"bc1": "RGBA", "bc3": "RGBA", "bc4": "L", "bc5": "RGB", "bc7": "RGBA"}


def photo(width: int = 96, height: int = 80, channels: int = 3) -> Array:
    """Smooth, with far more colours than a palette."""
    y, x = np.mgrid[0:height, 0:width]
    planes = [128 + 70 * np.sin(x / 9 + y / 14) + 40 * np.sin(x / 31 + y / (23 + 5 * c) + c) for c in range(channels)]
    return np.dstack(planes).astype(np.uint8).squeeze(axis=2 if channels == 1 else ())


def normal_map(side: int = 96) -> Array:
    slopes = np.random.default_rng(1).uniform(-1, 1, (side // 2, side // 2, 2)).repeat(2, 0).repeat(2, 1)
    vectors = np.dstack([slopes, np.ones((side, side))])
    return np.round(vectors / np.linalg.norm(vectors, axis=2, keepdims=True) * 127.5 + 127.5).astype(np.uint8)


def save(texels: Array, kind: str = "PNG", mode: str | None = None, **options: Any) -> bytes:
    stream = io.BytesIO()
    Image.fromarray(texels).convert(mode).save(stream, kind, **options)
    return stream.getvalue()


def rgba(file: bytes) -> Array:
    return np.array(Image.open(io.BytesIO(file)).convert("RGBA"))


def png(width: int, height: int, depth: int, color_type: int, rows: bytes, *more: bytes) -> bytes:
    """For what Pillow does not write. Each of `more` is the name and the body of a chunk."""
    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)
    chunks = [b"IHDR" + header, *more, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def tga(kind: int, depth: int, descriptor: int, body: bytes, palette: bytes = b"") -> bytes:
    """Two texels in a row. A palette has 16-bit colours."""
    return struct.pack("<3B2HB4H2B", 0, bool(palette), kind, 0, len(palette) // 2, 16 * bool(palette), 0, 0, 2, 1,
                       depth, descriptor) + palette + body


def exr(planes: dict[str, Any], more: dict[bytes, bytes] = {}) -> bytes:
    """Uncompressed floats. A plane is one row, or a list of rows. `more` has further attributes."""
    names = sorted(planes)
    rows = np.stack([np.atleast_2d(planes[name]) for name in names], 1).astype("<f4")
    window = struct.pack("<4i", 0, 0, rows.shape[2] - 1, len(rows) - 1)
    channels = b"".join(name.encode() + b"\0" + struct.pack("<4i", 2, 0, 1, 1) for name in names) + b"\0"
    attributes = {b"channels\0chlist": channels, b"compression\0compression": b"\0", b"dataWindow\0box2i": window,
                  b"displayWindow\0box2i": window, b"lineOrder\0lineOrder": b"\0", **more}
    header = b"v/1\x01\x02\0\0\0" + b"".join(
        key + b"\0" + struct.pack("<i", len(value)) + value for key, value in attributes.items()) + b"\0"
    starts = len(header) + 8 * len(rows) + np.arange(len(rows), dtype="<u8") * (8 + rows[0].nbytes)
    return header + bytes(starts) + b"".join(struct.pack("<ii", y, row.nbytes) + row.tobytes()
                                             for y, row in enumerate(rows))


def hdr(texels: Array) -> bytes:
    """An EXR file of rows of RGB or RGBA."""
    return exr({"RGBA"[c]: texels[..., c] for c in range(texels.shape[2])})


def dds(code: bytes, width: int, height: int, blocks: bytes) -> bytes:
    header = struct.pack("<7I44x2I4s20xI16x", 124, 0x81007, height, width, len(blocks), 0, 1, 32, 4, code, 4096)
    return b"DDS " + header + blocks


def psnr(actual: Array, wanted: Array) -> float:
    return float(10 * np.log10(255 ** 2 / max(np.mean((actual.astype(float) - wanted) ** 2), 1e-9)))


class Ktx2:
    def __init__(self, file: bytes) -> None:
        number, _, self.width, self.height, self.depth, self.layers, self.faces, count, scheme, descriptor = \
            struct.unpack_from("<10I", file, 12)
        self.is_srgb = number not in FORMATS
        self.format = FORMATS[37 if number == 43 else number - self.is_srgb]
        self.kind = self.format + (" srgb" if self.is_srgb else "")
        self.is_premultiplied = bool(file[descriptor + 15] & 1)
        self.has_zstd = scheme == 2
        self.stored = [file[at:at + size] for at, size, _ in struct.iter_unpack("<3Q", file[80:80 + 24 * count])]

    @property
    def levels(self) -> list[bytes]:
        return [self.level(number) for number in range(len(self.stored))]

    def level(self, number: int) -> bytes:
        stored = self.stored[number]
        return subprocess.check_output(["zstd", "-d"], input=stored) if self.has_zstd else stored

    def slices(self, level: int = 0) -> Array:
        """The decoded faces, layers or slices."""
        count = max(self.depth >> level, self.layers, self.faces)
        blocks = self.level(level)
        size = len(blocks) // count
        return np.array([self._decode(max(self.width >> level, 1), max(self.height >> level, 1),
                                      blocks[i * size:(i + 1) * size]) for i in range(count)])

    def decode(self, level: int = 0) -> Array:
        return self.slices(level)[0]

    def _decode(self, width: int, height: int, blocks: bytes) -> Array:
        if self.format in PILLOW_MODES:
            image = Image.frombytes(PILLOW_MODES[self.format], (width, height), blocks, "bcn", int(self.format[2]))
            return np.array(image.convert("RGBA"))
        if self.format == "bc6h":
            return mesa.decode(self.format, width, height, blocks)
        if self.format.startswith("astc"):
            return self._decode_astc(width, height, blocks)
        number_type = {"rgba8": "u1", "rgba16f": "<f2"}.get(self.format, "<u2")
        return np.frombuffer(blocks, number_type).reshape(height, width, -1)

    def _decode_astc(self, width: int, height: int, blocks: bytes) -> Array:
        side = int(self.format.split("x")[1])
        sizes = b"".join(size.to_bytes(3, "little") for size in (width, height, 1))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.astc").write_bytes(b"\x13\xab\xa1\x5c" + bytes([side, side, 1]) + sizes + blocks)
            run("astcenc", "-ds" if self.is_srgb else "-dl", Path(folder, "a.astc"), Path(folder, "a.tga"), "-j", "1")
            return rgba(Path(folder, "a.tga").read_bytes())


class TextureCase(ArtTest):
    def texture(self, source: str) -> Ktx2:
        return Ktx2(self.product(source + ".ktx2"))

    def check_kinds(self, cases: Mapping[str, tuple[Any, str]], others: Files = {}, arguments: str = "") -> str:
        """Each file, or picture to save as PNG, must get its kind of format. Returns what the build printed."""
        files = {name: file if isinstance(file, bytes) else save(file) for name, (file, _) in cases.items()}
        printed = self.build({**files, **others}, arguments)
        self.assertEqual({name: self.texture(name).kind for name in cases},
                         {name: kind for name, (_, kind) in cases.items()})
        return printed
