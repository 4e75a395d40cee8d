"""Reads glTF files, and so the products of models."""

from __future__ import annotations

import base64
import ctypes
import ctypes.util
import json
import struct
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]

LINKS = "ASSETNINJA_links"
NUMBER_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


@cache
def meshoptimizer() -> ctypes.CDLL:
    return ctypes.CDLL(ctypes.util.find_library("meshoptimizer"))


def unpack(packed: bytes, layout: Any) -> bytes:
    """Decodes a buffer view of EXT_meshopt_compression."""
    result = ctypes.create_string_buffer(layout["count"] * layout["byteStride"])
    sizes = ctypes.c_size_t(layout["count"]), ctypes.c_size_t(layout["byteStride"])
    codec = {"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence"}[layout["mode"]]
    if meshoptimizer()[f"meshopt_decode{codec}"](result, *sizes, packed, ctypes.c_size_t(len(packed))) != 0:
        raise ValueError("a buffer view is damaged")
    if name := {"OCTAHEDRAL": "Oct", "QUATERNION": "Quat", "EXPONENTIAL": "Exp"}.get(layout.get("filter")):
        meshoptimizer()[f"meshopt_decodeFilter{name}"](result, *sizes)
    return result.raw


class Model:
    """A .gltf or .glb file."""

    def __init__(self, path: Path) -> None:
        file = path.read_bytes()
        end = 20 + struct.unpack_from("<I", file, 12)[0]
        self.json = json.loads(file[20:end] if file.startswith(b"glTF") else file)
        uris = [buffer.get("uri") for buffer in self.json.get("buffers", [])]
        self.buffers = [file[end + 8:] if uri is None
                        else base64.b64decode(uri.split(",")[1]) if uri.startswith("data:")
                        else (path.parent / uri).read_bytes() for uri in uris]
        self.views: dict[int, bytes] = {}

    def stored(self, number: int) -> bytes:
        """The bytes of a buffer view as the file has them."""
        view = self.json["bufferViews"][number]
        view = view.get("extensions", {}).get("EXT_meshopt_compression", view)
        return self.buffers[view["buffer"]][view.get("byteOffset", 0):view.get("byteOffset", 0) + view["byteLength"]]

    def view(self, number: int) -> bytes:
        if number not in self.views:
            layout = self.json["bufferViews"][number].get("extensions", {}).get("EXT_meshopt_compression")
            self.views[number] = unpack(self.stored(number), layout) if layout else self.stored(number)
        return self.views[number]

    def read(self, number: int) -> Array:
        accessor = self.json["accessors"][number]
        view = self.json["bufferViews"][accessor["bufferView"]]
        kind, width = np.dtype(NUMBER_TYPES[accessor["componentType"]]), WIDTHS[accessor["type"]]
        values: Array = np.ndarray((accessor["count"], width), kind, self.view(accessor["bufferView"]),
                                   accessor.get("byteOffset", 0),
                                   (view.get("byteStride", kind.itemsize * width), kind.itemsize))
        return values / np.iinfo(kind).max if accessor.get("normalized") else values

    def corners(self, primitive: Any, *numbers: int) -> Array:
        """These accessors side by side, with a row for each index."""
        rows = np.hstack([self.read(number) for number in numbers])
        return rows[self.read(primitive["indices"]).ravel()] if "indices" in primitive else rows

    def attribute(self, name: str) -> Array:
        """For each corner of each primitive."""
        return np.vstack([self.corners(primitive, primitive["attributes"][name])
                          for mesh in self.json["meshes"] for primitive in mesh["primitives"]])

    def faces(self, primitive: Any, like: Any) -> list[bytes]:
        """The values that `like` has attributes and targets for, by triangle, in an order of their own."""
        pairs = zip([like["attributes"], *like.get("targets", [])],
                    [primitive["attributes"], *primitive.get("targets", [])])
        rows = self.corners(primitive, *(own[name] for wanted, own in pairs for name in sorted(wanted)))
        return sorted(face.tobytes() for face in rows.reshape(len(rows) // (3 if like.get("mode", 4) == 4 else 1), -1))
