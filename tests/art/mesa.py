"""Decodes BC blocks with Mesa, which unlike Pillow gives BC6H's floats."""

from __future__ import annotations

import ctypes
import functools
from typing import Any

import numpy as np

TEXTURE_2D, RGBA, FLOAT = 0x0DE1, 0x1908, 0x1406
GL_FORMATS = {"bc1": 0x83F0, "bc3": 0x83F3, "bc4": 0x8DBB, "bc5": 0x8DBD, "bc6h": 0x8E8F, "bc7": 0x8E8C}
UNUSED_SCREEN = ctypes.create_string_buffer(16)


@functools.cache
def open_gl() -> ctypes.CDLL:
    gl = ctypes.CDLL("libOSMesa.so.8")
    gl.OSMesaCreateContext.restype = ctypes.c_void_p
    if not gl.OSMesaMakeCurrent(ctypes.c_void_p(gl.OSMesaCreateContext(RGBA, None)), UNUSED_SCREEN, 0x1401, 1, 1):
        raise RuntimeError("OSMesa has no context")
    return gl


def decode(name: str, width: int, height: int, blocks: bytes) -> Any:
    """Returns rows of RGBA floats, which run from 0 to 1 unless the format is bc6h."""
    gl = open_gl()
    texels = np.zeros((height, width, 4), np.float32)
    gl.glCompressedTexImage2D(TEXTURE_2D, 0, GL_FORMATS[name], width, height, 0, len(blocks), blocks)
    gl.glGetTexImage(TEXTURE_2D, 0, RGBA, FLOAT, ctypes.c_void_p(texels.ctypes.data))
    if gl.glGetError() != 0:
        raise RuntimeError(f"Mesa refuses these blocks of {name}")
    return texels
