"""Makes glTF models, and reads products."""

from __future__ import annotations

import base64
import json
import struct
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from images import Array, normal_map, photo, save
from support import run

LINKS = "ASSETNINJA_links"
NUMBER_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

OBJ = """mtllib crate.mtl
o Lid
v 0 0 0
v 2 0 0
v 2 1 0
v 0 1 0
vt 0 0
vt 1 0
vt 1 1
vt 0 1
vn 0 0 1
usemtl Wood
f 1/1/1 2/2/1 3/3/1 4/4/1
usemtl Glass
f 1/1/1 2/2/1 3/3/1
"""

MTL = """newmtl Wood
map_Kd maps\\old wood.png
map_Bump -bm 1.0 D:\\art\\wood_normal.png
map_Pr wear.png
newmtl Glass
Kd 0.25 0.5 1
d 0.5
"""

IMAGES = {"maps/old wood.png": save(photo()), "wood_normal.png": save(normal_map()),
          "wear.png": save(photo(channels=1))}


def data_uri(content: bytes, kind: str = "application/octet-stream") -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def add_accessor(model: Any, values: Array, component: int = 5126) -> int:
    rows = np.array(values, NUMBER_TYPES[component]).reshape(len(values), -1)
    view = {"buffer": len(model["buffers"]), "byteLength": rows.nbytes}
    model["buffers"].append({"byteLength": rows.nbytes, "uri": data_uri(rows.tobytes())})
    model["accessors"].append({"bufferView": len(model["bufferViews"]), "componentType": component, "count": len(rows),
                               "type": next(name for name, width in WIDTHS.items() if width == rows.shape[1])})
    model["bufferViews"].append(view)
    return len(model["accessors"]) - 1


def sheet(side: int = 2) -> Any:
    """A square of `side` by `side` vertices that faces +z, with its texture upright."""
    model: Any = {"asset": {"version": "2.0"}, "buffers": [], "bufferViews": [], "accessors": [],
                  "scenes": [{"nodes": [0]}], "nodes": [{"name": "Wall", "mesh": 0}], "materials": [{"name": "Paint"}]}
    y, x = np.mgrid[0:side, 0:side].reshape(2, -1) / (side - 1)
    corners = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    attributes = {"POSITION": add_accessor(model, np.stack([x, y, 0 * x], 1)),
                  "NORMAL": add_accessor(model, [[0, 0, 1]] * len(x)),
                  "TEXCOORD_0": add_accessor(model, np.stack([x, 1 - y], 1))}
    indices = add_accessor(model, (corners[:, None] + [0, 1, side + 1, 0, side + 1, side]).ravel(), 5125)
    model["meshes"] = [{"name": "Sheet", "primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}]
    return model


def textured(**uris: str) -> Any:
    """A sheet with a texture in each of these slots of its material."""
    model = sheet()
    model["images"] = [{"uri": uri} for uri in uris.values()]
    model["textures"] = [{"source": i} for i in range(len(uris))]
    model["materials"][0] |= {slot: {"index": i} for i, slot in enumerate(uris)}
    return model


def character() -> Any:
    """It has a skin, an animation, 20 morph targets, more attributes, and embedded images."""
    model = textured(emissiveTexture=data_uri(save(photo()), "image/png"),
                     normalTexture=data_uri(save(normal_map()), "image/png"))
    model["nodes"] += [{"name": "Hip", "children": [2]}, {"name": "Knee", "translation": [0, 1, 0]}]
    model["nodes"][0]["skin"] = 0
    model["scenes"][0]["nodes"].append(1)
    model["skins"] = [{"name": "Legs", "joints": [1, 2],
                       "inverseBindMatrices": add_accessor(model, [np.eye(4).ravel()] * 2)}]
    primitive = model["meshes"][0]["primitives"][0]
    primitive["attributes"] |= {"JOINTS_0": add_accessor(model, [[0, 1, 0, 0]] * 4, 5121),
                                "WEIGHTS_0": add_accessor(model, [[0.25, 0.75, 0, 0]] * 4),
                                "COLOR_0": add_accessor(model, np.eye(4)[:, :3]),
                                "TEXCOORD_1": add_accessor(model, np.eye(4)[:, :2] * 3)}
    primitive["targets"] = [{"POSITION": add_accessor(model, np.eye(4)[:, :3] * i)} for i in range(20)]
    times = add_accessor(model, [0, 2])
    model["animations"] = [{
        "name": "Kick",
        "samplers": [{"input": times, "output": add_accessor(model, [[0, 1, 0], [0, 1, 5]])},
                     {"input": times, "output": add_accessor(model, np.linspace(0, 1, 40))}],
        "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}},
                     {"sampler": 1, "target": {"node": 0, "path": "weights"}}]}]
    return model


def to_fbx(model: Any, form: str = "fbxa") -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.gltf").write_text(json.dumps(model))
        run("assimp", "export", Path(folder, "a.gltf"), Path(folder, "a.fbx"), f"-f{form}")
        return Path(folder, "a.fbx").read_bytes().replace(b'===="', b'"')  # Assimp pads its base64 wrongly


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

    def read(self, number: int) -> Array:
        accessor = self.json["accessors"][number]
        view = self.json["bufferViews"][accessor["bufferView"]]
        kind, width = np.dtype(NUMBER_TYPES[accessor["componentType"]]), WIDTHS[accessor["type"]]
        values: Array = np.ndarray((accessor["count"], width), kind, self.buffers[view["buffer"]],
                                   view.get("byteOffset", 0) + accessor.get("byteOffset", 0),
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
