"""Makes glTF and OBJ models."""

from __future__ import annotations

import base64
from typing import Any

import numpy as np

from glb import NUMBER_TYPES, WIDTHS
from images import Array, normal_map, photo, save

CORNERS = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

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
