"""Makes images, and decodes KTX2 files with Pillow and astcenc."""

from __future__ import annotations

import io
import struct
import subprocess
import tempfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from support import run

Array = Any

# By VkFormat. An sRGB twin has the next number, but for that of rgba8, which is 43.
FORMATS = {37: "rgba8", 70: "r16", 91: "rgba16", 97: "rgba16f", 131: "bc1", 137: "bc3", 139: "bc4", 141: "bc5",
           157: "astc4x4", 161: "astc5x5", 165: "astc6x6", 171: "astc8x8", 179: "astc10x10", 183: "astc12x12"}
DDS_CODES = {"bc1": b"DXT1", "bc3": b"DXT5", "bc4": b"ATI1", "bc5": b"ATI2"}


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


def png(width: int, height: int, depth: int, color_type: int, rows: bytes) -> bytes:
    """For what Pillow does not write."""
    def chunk(content: bytes) -> bytes:
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header = struct.pack(">IIBBBBB", width, height, depth, color_type, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND")


def tga(kind: int, depth: int, descriptor: int, body: bytes, palette: bytes = b"") -> bytes:
    """Two texels in a row. A palette has 16-bit colours."""
    return struct.pack("<3B2HB4H2B", 0, bool(palette), kind, 0, len(palette) // 2, 16 * bool(palette), 0, 0, 2, 1,
                       depth, descriptor) + palette + body


def exr(planes: dict[str, list[float]]) -> bytes:
    """One row of floats, uncompressed."""
    names = sorted(planes)
    window = struct.pack("<4i", 0, 0, len(planes[names[0]]) - 1, 0)
    channels = b"".join(name.encode() + b"\0" + struct.pack("<4i", 2, 0, 1, 1) for name in names) + b"\0"
    attributes = {b"channels\0chlist": channels, b"compression\0compression": b"\0", b"dataWindow\0box2i": window,
                  b"displayWindow\0box2i": window, b"lineOrder\0lineOrder": b"\0"}
    header = b"v/1\x01\x02\0\0\0" + b"".join(
        key + b"\0" + struct.pack("<i", len(value)) + value for key, value in attributes.items()) + b"\0"
    row = np.array([planes[name] for name in names], "<f4").tobytes()
    return header + struct.pack("<Qii", len(header) + 8, 0, len(row)) + bytes(row)


def dds(code: bytes, width: int, height: int, blocks: bytes) -> bytes:
    header = struct.pack("<7I44x2I4s20xI16x", 124, 0x81007, height, width, len(blocks), 0, 1, 32, 4, code, 4096)
    return b"DDS " + header + blocks


def psnr(actual: Array, wanted: Array) -> float:
    return float(10 * np.log10(255 ** 2 / max(np.mean((actual.astype(float) - wanted) ** 2), 1e-9)))


class Ktx2:
    def __init__(self, file: bytes) -> None:
        number, _, self.width, self.height, _, _, _, count, scheme = struct.unpack_from("<9I", file, 12)
        self.is_srgb = number not in FORMATS
        self.format = FORMATS[37 if number == 43 else number - self.is_srgb]
        self.kind = self.format + (" srgb" if self.is_srgb else "")
        self.levels = [file[at:at + size] for at, size, _ in struct.iter_unpack("<3Q", file[80:80 + 24 * count])]
        if scheme == 2:
            self.levels = [subprocess.check_output(["zstd", "-d"], input=level) for level in self.levels]

    def decode(self, level: int = 0) -> Array:
        width, height = max(self.width >> level, 1), max(self.height >> level, 1)
        if self.format in DDS_CODES:
            return rgba(dds(DDS_CODES[self.format], width, height, self.levels[level]))
        if self.format.startswith("astc"):
            return self._decode_astc(width, height, self.levels[level])
        number_type = {"rgba8": "u1", "rgba16f": "<f2"}.get(self.format, "<u2")
        return np.frombuffer(self.levels[level], number_type).reshape(height, width, -1)

    def _decode_astc(self, width: int, height: int, blocks: bytes) -> Array:
        side = int(self.format.split("x")[1])
        sizes = b"".join(size.to_bytes(3, "little") for size in (width, height, 1))
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.astc").write_bytes(b"\x13\xab\xa1\x5c" + bytes([side, side, 1]) + sizes + blocks)
            run("astcenc", "-ds" if self.is_srgb else "-dl", Path(folder, "a.astc"), Path(folder, "a.tga"), "-j", "1")
            return rgba(Path(folder, "a.tga").read_bytes())
