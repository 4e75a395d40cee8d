"""Compressed glTF sources, and the setting `compress`."""

from __future__ import annotations

import base64
from typing import Any

import numpy as np

from glb import Model
from models import add_accessor, character, data_uri, sheet
from parts import PartsTest
from poses import Rig, distance
from support import rules, run

DRACO = "KHR_draco_mesh_compression"

# Draco's encoder made this of a unit square with UVs, which are attribute 1.
SQUARE = base64.b64decode(
    "RFJBQ08CAgEBAAAABAIBAgAAAR//ARH/AREC/wAAAAAAAQAJAwAAAgEDCQIAAQIBAQEAAwMBMAEQAwAogpgAAAAAAP8HAAAAAAAAAAAAAAAA"
    "AAAAAIA/CwEBAQADAwEwARADACiCLAAAAAAA/wMAAAAAAAAAAAAAAAAAPwo=")


def dancer() -> Any:
    """A bumpy, skinned sheet. One clip has a key on every frame, and the other a spline."""
    model = sheet(17)
    y, x = np.mgrid[0:17, 0:17].reshape(2, -1) / 16
    attributes = model["meshes"][0]["primitives"][0]["attributes"]
    attributes |= {"POSITION": add_accessor(model, np.stack([x, y, np.sin(7 * x * y) / 9], 1)),
                   "JOINTS_0": add_accessor(model, np.tile([0, 1, 0, 0], (len(x), 1)), 5123),
                   "WEIGHTS_0": add_accessor(model, np.stack([1 - y, y, 0 * y, 0 * y], 1))}
    model["nodes"] = [{"name": "Wall", "mesh": 0, "skin": 0}, {"name": "Hip", "children": [2]}, {"name": "Knee"}]
    model["scenes"][0]["nodes"] = [0, 1]
    model["skins"] = [{"joints": [1, 2],
                       "inverseBindMatrices": add_accessor(model, np.tile(np.eye(4).ravel(), (2, 1)))}]
    t = np.linspace(0, 2, 121)
    half_angle = np.sin(3 * t) / 2
    tracks = {(2, "rotation"): np.stack([np.sin(half_angle), 0 * t, 0 * t, np.cos(half_angle)], 1),
              (1, "translation"): np.outer(t, [1, 0, 0]), (1, "scale"): np.ones((len(t), 3)),
              (2, "translation"): np.zeros((len(t), 3))}
    times = add_accessor(model, t)
    spline = np.array([[0, 0, 0], [0, 0, 0], [0, 3, 0], [1, 0, 0], [0, 0, 1], [0, 0, 0]])
    model["animations"] = [
        {"name": "Baked",
         "samplers": [{"input": times, "output": add_accessor(model, keys)} for keys in tracks.values()],
         "channels": [{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path) in enumerate(tracks)]},
        {"name": "Spline", "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}],
         "samplers": [{"input": add_accessor(model, np.array([0, 2])), "output": add_accessor(model, spline),
                       "interpolation": "CUBICSPLINE"}]}]
    return model


def draco_square(data: bytes = SQUARE) -> Any:
    return {"asset": {"version": "2.0"}, "extensionsRequired": [DRACO], "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "buffers": [{"byteLength": len(data), "uri": data_uri(data)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "accessors": [{"componentType": 5126, "count": 4, "type": "VEC3"},
                          {"componentType": 5126, "count": 4, "type": "VEC2"},
                          {"componentType": 5123, "count": 6, "type": "SCALAR"}],
            "meshes": [{"name": "Square", "primitives": [{
                "attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2,
                "extensions": {DRACO: {"bufferView": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}}}]}]}


class CompressionTest(PartsTest):
    def check_plays_like(self, source: str, original: Rig, tolerance: float) -> None:
        rig = self.rig(source)
        for clip in ("Baked", "Spline"):
            for time in (0, 0.31, 1.234, 2):
                ours, theirs = (np.vstack([*each.pose(time, clip).values()]) for each in (rig, original))
                self.assertLess(distance(ours, theirs), tolerance, (source, clip, time))

    def test_draco(self) -> None:
        self.build({"a.gltf": draco_square()})
        mesh = self.part("a.gltf", "mesh/Square")
        positions = mesh.attribute("POSITION")
        self.assertEqual((len(positions), distance(positions, [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]])), (6, 0))
        np.testing.assert_allclose(mesh.attribute("TEXCOORD_0"), positions[:, :2] / 2, atol=1e-3)
        self.assertNotIn("extensionsUsed", mesh.json)
        self.check_refusals({"cut.gltf": (draco_square(SQUARE[:30]), "cannot unpack Draco's data")})

    def test_a_source_from_gltfpack(self) -> None:
        self.write({"a.gltf": dancer()})
        run("gltfpack", "-cc", "-i", self.assets / "a.gltf", "-o", self.assets / "packed.glb")
        self.build({})
        self.check_plays_like("packed.glb", Rig.of_file(self.assets / "packed.glb"), 1e-5)
        file = (self.assets / "packed.glb").read_bytes()
        stored = Model(self.assets / "packed.glb").stored(0)
        self.check_refusals({"bad.glb": (file.replace(stored, b"\xff" * len(stored)), "cannot unpack buffer view 0")})

    def test_compress_keeps_the_look_in_a_fraction_of_the_bytes(self) -> None:
        self.build({**dict.fromkeys(("plain.gltf", "packed.gltf", "both.gltf"), dancer()),
                    **rules("model", {"packed.gltf": {"compress": True},
                                      "both.gltf": {"compress": True, "quantize": True, "lods": [0.5]}})})
        for source in ("packed.gltf", "both.gltf"):
            self.check_plays_like(source, Rig.of_file(self.assets / "plain.gltf"), 0.004)
        for label in ("mesh/Sheet", "animation/Baked"):
            plain, packed = (self.part(source, label) for source in ("plain.gltf", "packed.gltf"))
            self.assertLess(len(packed.buffers[0]), 0.2 * len(plain.buffers[0]))
            self.assertIn("EXT_meshopt_compression", packed.json["extensionsRequired"])
        mesh = self.part("packed.gltf", "mesh/Sheet")
        np.testing.assert_allclose(mesh.attribute("WEIGHTS_0").sum(axis=1), 1)
        np.testing.assert_allclose(mesh.attribute("NORMAL")[0], [0, 0, 1])

        # The scale never moves, so it goes. The knee's translation stays as one key, since the other clip moves it.
        model, baked = self.rig("packed.gltf").animation("Baked")
        self.assertEqual([(channel["target"]["path"], len(model.read(baked["samplers"][channel["sampler"]]["input"])))
                          for channel in baked["channels"][1:]], [("translation", 2), ("translation", 1)])

    def test_compress_keeps_morph_targets_and_their_animation(self) -> None:
        self.build({"a.gltf": character(), **rules("model", {"*": {"compress": True}})})
        ours, theirs = (rig.pose(0.5)["Wall"] for rig in (self.rig("a.gltf"), Rig.of_file(self.assets / "a.gltf")))
        self.assertLess(distance(ours, theirs), 0.002 * np.abs(theirs).max())

    def test_compress_keeps_the_direction_of_a_steady_spin(self) -> None:
        model = sheet()
        half_angles = np.linspace(0, 2 * np.pi, 65)
        turns = np.outer(np.sin(half_angles), [0, 1, 0, 0]) + np.outer(np.cos(half_angles), [0, 0, 0, 1])
        model["animations"] = [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}], "samplers": [
            {"input": add_accessor(model, np.linspace(0, 4, 65)), "output": add_accessor(model, turns)}]}]
        self.build({"a.gltf": model, **rules("model", {"*": {"compress": True}})})
        rig = self.rig("a.gltf")
        for time in np.linspace(0, 4, 21):
            np.testing.assert_allclose(rig.world("Wall", time)[0, ::2], [np.cos(np.pi * time), np.sin(np.pi * time)],
                                       atol=0.002)
