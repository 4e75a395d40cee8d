"""Writes FBX 7 files, in the binary form and the text form."""

from __future__ import annotations

import base64
import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

SECOND = 46_186_158_000
HOLD, HOLD_NEXT, LINEAR, GIVEN_SLOPES, AUTOMATIC, TENSION = 0x2, 0x102, 0x4, 0x408, 0x108, 0x208
TRIANGLE = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
BLENDER = "Blender (stable FBX IO) - 3.4.1 - 4.37.1"


@dataclass
class Name:
    name: str
    kind: str


@dataclass
class Record:
    """A field is a number, text, bytes, a Name or a NumPy array."""

    name: str
    fields: Sequence[Any] = ()
    children: list[Record] = field(default_factory=list)


def records(**fields: Any) -> list[Record]:
    return [Record(name, [value]) for name, value in fields.items()]


def doubles(values: Any) -> Any:
    return np.array(values, "f8").ravel()


def integers(values: Any) -> Any:
    return np.array(values, "i4").ravel()


def properties(values: Mapping[str, Any]) -> Record:
    """An underscore in a name stands for a blank. A name that starts with "user " is the artist's own."""
    def row(name: str, value: Any) -> Record:
        kind = {bool: "bool", int: "int", str: "KString", tuple: "Vector3D"}.get(type(value), "double")
        parts = [float(part) for part in value] if isinstance(value, tuple) else [value]
        plain = name.replace("_", " ") if "|" not in name else name
        return Record("P", [plain.removeprefix("user "), kind, "", "AU" if plain.startswith("user ") else "A", *parts])

    return Record("Properties70", [], [row(name, value) for name, value in values.items()])


def layer(kind: str, mapping: str = "ByPolygonVertex", name: str = "", number: int = 0, **arrays: Any) -> Record:
    reference = "IndexToDirect" if any(key.endswith("Index") for key in arrays) else "Direct"
    return Record(f"LayerElement{kind}", [number],
                  records(Name=name, MappingInformationType=mapping, ReferenceInformationType=reference, **arrays))


def as_text(record: Record) -> str:
    def show(value: Any) -> str:
        if isinstance(value, np.ndarray):
            numbers = value.view("i4") if record.name == "KeyAttrDataFloat" else value
            return f"*{len(value)} {{\na: {','.join(map(repr, numbers.tolist()))}\n}}"
        if isinstance(value, bytes):
            return ", ".join(f'"{base64.b64encode(value[i:i + 1000]).decode()}"' for i in range(0, len(value), 1000))
        if isinstance(value, (Name, str)):
            text = f"{value.kind}::{value.name}" if isinstance(value, Name) else value
            return '"' + text.replace('"', "&quot;") + '"'
        return repr(int(value) if isinstance(value, bool) else value)

    below = " {\n" + "".join(map(as_text, record.children)) + "}" if record.children or not record.fields else ""
    return f"{record.name}: {', '.join(map(show, record.fields))}{below}\n"


def as_binary(record: Record, offset: int, head: struct.Struct) -> bytes:
    order = head.format[0]

    def pack(value: Any) -> bytes:
        if isinstance(value, np.ndarray):
            raw = value.astype(value.dtype.newbyteorder(order)).tobytes()
            data = zlib.compress(raw, 1) if len(raw) > 40 else raw
            letter = {"f8": b"d", "f4": b"f", "i4": b"i", "i8": b"l"}[value.dtype.str[1:]]
            return letter + struct.pack(f"{order}3I", len(value), data is not raw, len(data)) + data
        if isinstance(value, (Name, str, bytes)):
            text = f"{value.name}\0\1{value.kind}" if isinstance(value, Name) else value
            data = text.encode() if isinstance(text, str) else text
            return (b"R" if isinstance(value, bytes) else b"S") + struct.pack(f"{order}I", len(data)) + data
        return b"L" + struct.pack(f"{order}q", value) if isinstance(value, int) else b"D" + struct.pack(f"{order}d",
                                                                                                        value)

    fields = b"".join(map(pack, record.fields))
    body = bytearray(record.name.encode() + fields)
    for child in record.children:
        body += as_binary(child, offset + head.size + len(body), head)
    body += bytes(head.size if record.children else 0)
    return head.pack(offset + head.size + len(body), len(record.fields), len(fields), len(record.name)) + body


class Fbx:
    """A scene with y up, and in metres, unless `settings` say otherwise. Objects go by their IDs."""

    def __init__(self, creator: str = "FBX SDK/FBX Plugins version 2020.3", **settings: Any) -> None:
        self.creator = creator
        self.settings = {"UnitScaleFactor": 100.0, **settings}
        self.defaults: dict[str, Mapping[str, Any]] = {}  # The keys are kinds of object.
        self.objects: list[Record] = []
        self.connections: list[Record] = []
        self.stack = self.layer = 0

    def add(self, kind: str, subkind: str, name: str, into: int | None, *children: Record, plug: str = "",
            **values: Any) -> int:
        number = len(self.objects) + 1
        self.objects.append(Record(kind, [number, Name(name, kind), subkind], [properties(values), *children]))
        if into is not None:
            self.connect(number, into, plug)
        return number

    def connect(self, source: int, target: int, plug: str = "") -> None:
        self.connections.append(Record("C", ["OP", source, target, plug] if plug else ["OO", source, target]))

    def node(self, name: str, parent: int = 0, **values: Any) -> int:
        return self.add("Model", "Null", name, parent, **values)

    def mesh(self, name: str, parent: int = 0, *layers: Record, points: Any = TRIANGLE, corners: Any = (0, 1, -3),
             **values: Any) -> int:
        """Returns the node. Its geometry has the next ID."""
        node = self.node(name, parent, **values)
        self.add("Geometry", "Mesh", "", node, *records(Vertices=doubles(points), PolygonVertexIndex=integers(corners)),
                 *layers)
        return node

    def texture(self, material: int, plug: str, file: str, content: bytes = b"", **values: Any) -> int:
        texture = self.add("Texture", "", file, material, *records(RelativeFilename=file), plug=plug, **values)
        if content:
            self.add("Video", "Clip", file, texture, *records(RelativeFilename=file, Content=content))
        return texture

    def skin(self, mesh: int, bones: Mapping[int, Mapping[int, float]], *children: Record,
             bound_at: Any = (0, 0, 0)) -> None:
        """Each bone has its weights by point. All of them stood at `bound_at`, as seen from the mesh."""
        skin = self.add("Deformer", "Skin", "", mesh + 1, *children)
        to_bone = np.eye(4)
        to_bone[3, :3] = np.negative(bound_at)
        for bone, weights in bones.items():
            self.connect(bone, self.add("Deformer", "Cluster", "", skin, *records(
                Indexes=integers([*weights]), Weights=doubles([*weights.values()]), Transform=doubles(to_bone))))

    def shapes(self, mesh: int, name: str, offsets: Mapping[float, Any], resting: float = 0.0) -> int:
        """Adds a slider that moves point 0 by each offset at its percent, and returns the slider."""
        deformer = self.add("Deformer", "BlendShape", "shapes", mesh + 1)
        slider = self.add("Deformer", "BlendShapeChannel", f"shapes.{name}", deformer,
                          *records(DeformPercent=resting, FullWeights=doubles([*offsets])))
        for offset in offsets.values():
            self.add("Geometry", "Shape", name, slider, *records(Indexes=integers([0]), Vertices=doubles(offset)))
        return slider

    def clip(self, name: str = "Take", start: float = 0, end: float = 1) -> None:
        self.stack = self.add("AnimationStack", "", name, None, LocalStart=round(start * SECOND),
                              LocalStop=round(end * SECOND))
        self.add_layer()

    def add_layer(self, **values: Any) -> None:
        self.layer = self.add("AnimationLayer", "", "Layer", self.stack, **values)

    def animate(self, target: int, plug: str, *extras: Record, flags: int = LINEAR, data: Any = (0, 0, 0, 0),
                **curves: Mapping[float, float]) -> None:
        """Adds a curve, of values by their times, for each component. It goes to the newest layer."""
        if not self.stack:
            self.clip()
        node = self.add("AnimationCurveNode", "", plug, target, plug=plug)
        self.connect(node, self.layer)
        for component, keys in curves.items():
            self.add("AnimationCurve", "", "", node, *records(
                KeyTime=np.array([round(time * SECOND) for time in keys], "i8"),
                KeyValueFloat=np.array([*keys.values()], "f4"), KeyAttrFlags=integers([flags]),
                KeyAttrDataFloat=np.array(data, "f4"), KeyAttrRefCount=integers([len(keys)])), *extras,
                plug=f"d|{component}")

    def sections(self, version: int) -> list[Record]:
        return [Record("FBXHeaderExtension", [], records(FBXVersion=version, Creator=self.creator)),
                Record("GlobalSettings", [], [properties(self.settings)]), Record("Definitions", [], [
                    Record("ObjectType", [kind], [Record("PropertyTemplate", [""], [properties(values)])])
                    for kind, values in self.defaults.items()]),
                Record("Objects", [], self.objects),
                Record("Connections", [], self.connections)]

    def text(self, version: int = 7400) -> bytes:
        return ("; A test's file\n" + "".join(map(as_text, self.sections(version)))).encode()

    def binary(self, version: int = 7400, order: str = "<") -> bytes:
        head = struct.Struct(order + ("3QB" if version >= 7500 else "3IB"))
        file = b"Kaydara FBX Binary  \0\x1a" + struct.pack(f"{order}BI", order == ">", version)
        for section in self.sections(version):
            file += as_binary(section, len(file), head)
        return file + bytes(head.size)


def showcase(image: bytes = b"") -> Fbx:
    """It has a mesh with a material, a skin and blend shapes, an animation, a camera and a light."""
    scene = Fbx(UnitScaleFactor=1.0)
    bone = scene.node("Bone", scene.node('"Hip"', Lcl_Scaling=(2, 2, 2)), InheritType=2, PreRotation=(0, 0, 30))
    mesh = scene.mesh("Body", 0, layer("Normal", "AllSame", Normals=doubles([0, 0, 1])),
                      layer("UV", UV=doubles([0, 0, 1, 0, 0, 1]), UVIndex=integers([0, 1, 2])),
                      layer("Color", "ByPolygon", Colors=doubles([1, 0.5, 0, 1])), user_mass=2.5)
    material = scene.add("Material", "", "Paint", mesh, DiffuseColor=(1, 0.5, 0.25))
    if image:
        scene.texture(material, "EmissiveColor", "C:\\art\\glow.png", image)
    scene.skin(mesh, {bone: {0: 0.5, 1: 1}})
    scene.animate(bone, "Lcl Rotation", Z={0: 0, 1: 90}, flags=GIVEN_SLOPES, data=(10, 20, 0, 0))
    scene.animate(scene.shapes(mesh, "smile", {50: (0, 0, 1), 100: (0, 1, 1)}), "DeformPercent",
                  DeformPercent={0: 0, 1: 100})
    scene.add("NodeAttribute", "Camera", "", scene.node("Eye"))
    scene.add("NodeAttribute", "Light", "", scene.node("Lamp", Visibility=0.0), LightType=2)
    return scene
