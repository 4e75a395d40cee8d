"""FBX scenes in motion: curves, layers, skins and blend shapes."""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.testing import assert_allclose

from fbx import AUTOMATIC, GIVEN_SLOPES, HOLD, HOLD_NEXT, TENSION, TRIANGLE, Fbx, Record, doubles, integers, records
from parts import PartsTest
from poses import distance

TIMES = np.linspace(0.013, 0.987, 23)


def repeats(side: str, kind: str, count: int = -1) -> Record:
    return Record(f"{side}-Extrapolation", [], records(Type=kind, Repetition=count))


class FbxAnimationTest(PartsTest):
    def check_heights(self, scene: Fbx, wanted: dict[str, Callable[[Any], Any]], times: Any = TIMES) -> None:
        """Each node's y must follow its function of the time, within the error that the manual states."""
        self.build({"a.fbx": scene.binary()})
        rig = self.rig("a.fbx")
        for name, function in wanted.items():
            assert_allclose([rig.world(name, time)[1, 3] for time in times], function(times), atol=1.1e-4, rtol=0,
                            err_msg=name)

    def test_each_kind_of_key(self) -> None:
        scene = Fbx()
        weighted = GIVEN_SLOPES | 0x3000000
        weights = struct.unpack("<f", struct.pack("<2H", 9000, 1000))[0]
        kinds: dict[str, Any] = {
            "hold": {"flags": HOLD}, "next": {"flags": HOLD_NEXT}, "linear": {},
            "slopes": {"flags": GIVEN_SLOPES, "data": (3, -2, 0, 0)},
            "weighted": {"flags": weighted, "data": (0, 0, weights, 0)},
            "automatic": {"flags": AUTOMATIC}, "clamped": {"flags": AUTOMATIC | 0x6000},
            "tense": {"flags": TENSION, "data": (0.5, 0, 0, 0)}}
        for name, kind in kinds.items():
            scene.animate(scene.node(name), "Lcl Translation", Y={0: 0, 1: 1, 2: 1}, **kind)

        def hermite(out: float, into: float) -> Callable[[Any], Any]:
            return lambda t: t * t * (3 - 2 * t) + t * (1 - t) * ((1 - t) * out - t * into)

        u = np.linspace(0, 1, 10000)
        self.check_heights(scene, {
            "hold": lambda t: 0 * t, "next": lambda t: 0 * t + 1, "linear": lambda t: t, "slopes": hermite(3, -2),
            "weighted": lambda t: np.interp(t, 2.7 * u * (1 - u) + u ** 3, hermite(0, 0)(u)),
            "automatic": hermite(1, 0.5), "clamped": hermite(0, 0), "tense": hermite(0.5, 0.25)})

    def test_a_clip_starts_at_zero_and_has_no_more_keys_than_it_needs(self) -> None:
        scene = Fbx()
        scene.clip(start=-1, end=1)
        scene.animate(scene.node("Baked"), "Lcl Translation", Y={frame / 30: frame / 30 for frame in range(-60, 61)})
        scene.animate(scene.node("Stepped"), "Lcl Translation", Y={-1: 1, -0.5: 2, 0.5: 3}, flags=HOLD)
        self.check_heights(scene, {"Baked": lambda t: t - 1, "Stepped": lambda t: 1 + (t >= 0.5) + (t >= 1.5)},
                           np.array([0, 0.499, 0.5, 1.2, 1.5, 2]))
        model, animation = self.rig("a.fbx").animation()
        self.assertEqual([(model.read(sampler["input"]).ravel().tolist(), sampler.get("interpolation"))
                          for sampler in animation["samplers"]], [([0, 2], None), ([0, 0.5, 1.5, 2], "STEP")])

    def test_extrapolation(self) -> None:
        scene = Fbx()
        for name, (kind, count) in {"C": ("C", -1), "K": ("K", -1), "R": ("R", -1), "M": ("M", -1), "A": ("A", -1),
                                    "once": ("A", 1)}.items():
            scene.animate(scene.node(name), "Lcl Translation", repeats("Pre", kind, count),
                          repeats("Post", kind, count), Y={0.4: 0, 0.6: 1})
        times = np.linspace(0.013, 0.987, 24)
        self.check_heights(scene, {
            "C": lambda t: np.clip(5 * t - 2, 0, 1), "K": lambda t: 5 * t - 2, "R": lambda t: 5 * t % 1,
            "M": lambda t: 1 - abs(5 * t % 2 - 1), "A": lambda t: 5 * t - 2,
            "once": lambda t: np.clip(5 * t - 2, -1, 2)}, times)

    def test_layers(self) -> None:
        scene = Fbx()
        nodes = {name: scene.node(name) for name in ("added", "replaced", "blended", "muted", "faded")}
        for node in nodes.values():
            scene.animate(node, "Lcl Translation", Y={0: 0, 1: 1})
        for name, values in {"added": {"Weight": 50.0}, "replaced": {"BlendMode": 1}, "muted": {"Mute": True},
                             "blended": {"BlendMode": 2, "Weight": 25.0}, "faded": {}}.items():
            scene.add_layer(**values)
            scene.animate(nodes[name], "Lcl Translation", Y={0: 4})
        scene.animate(scene.layer, "Weight", Weight={0: 0, 1: 100})
        self.check_heights(scene, {"added": lambda t: t + 2, "replaced": lambda t: 0 * t + 4, "muted": lambda t: t,
                                   "blended": lambda t: 0.75 * t + 1, "faded": lambda t: 5 * t})

    def test_a_layer_adds_to_the_resting_value_if_the_base_is_muted(self) -> None:
        scene = Fbx()
        node = scene.node("Lift", Lcl_Translation=(0, 5, 0))
        scene.stack = scene.add("AnimationStack", "", "Take", None)
        for is_muted in (True, False):
            scene.add_layer(Mute=is_muted)
            scene.animate(node, "Lcl Translation", Y={0: 0, 1: 1})
        self.check_heights(scene, {"Lift": lambda t: 5 + t})

    def test_turns_about_a_pivot_and_below_a_parent_that_stretches(self) -> None:
        scene = Fbx()
        scene.animate(scene.node("Wheel", RotationPivot=(-1, 0, 0)), "Lcl Rotation", Z={0: 0, 1: 1440})
        arm = scene.node("Arm")
        hand = scene.node("Hand", arm, InheritType=2, Lcl_Translation=(0, 1, 0))
        scene.node("Finger", hand, Lcl_Translation=(0.25, 0, 0))
        scene.animate(arm, "Lcl Scaling", Y={0: 1, 1: 3})
        scene.animate(hand, "Lcl Rotation", Z={0: 0, 1: 90})
        self.check_heights(scene, {"Wheel": lambda t: np.sin(8 * np.pi * t),
                                   "Finger": lambda t: 1 + 2 * t + 0.25 * np.sin(t * np.pi / 2)})

    def test_weights_sum_to_one_and_a_point_without_any_stays_with_its_mesh(self) -> None:
        scene = Fbx()
        bones = [scene.node(f"Bone{i}", Lcl_Translation=(0, 7, 0)) for i in range(6)]
        mesh = scene.mesh("Skin", Lcl_Translation=(0, 5, 0))
        scene.skin(mesh, {bone: {0: 0.5} | ({1: 0.2} if bone == bones[5] else {}) for bone in bones},
                   bound_at=(0, 2, 0))
        scene.animate(bones[5], "Lcl Translation", Z={0: 0, 1: 6})
        self.build({"a.fbx": scene.binary()})
        self.assertLess(distance(self.rig("a.fbx").pose(1)["Skin"], [[0, 5, 1], [1, 5, 6], [0, 6, 0]]), 1e-5)
        product = self.part("a.fbx", "mesh/Skin")
        assert_allclose((product.attribute("WEIGHTS_0") + product.attribute("WEIGHTS_1")).sum(axis=1), 1, atol=1e-6)

    def test_each_rig_has_its_own_skin_whatever_its_bones_are_called(self) -> None:
        scene = Fbx()
        whole = dict.fromkeys(range(3), 1.0)
        for name, rise in {"A": 2, "B": 5}.items():
            hips = scene.node("Hips", scene.node(f"Rig {name}"))
            scene.skin(scene.mesh(f"Body {name}"), {hips: whole})
            scene.animate(hips, "Lcl Translation", Y={0: 0, 1: rise})
        scene.skin(scene.mesh("Coat B"), {scene.node("Tail", hips): whole, hips: {}})
        scene.skin(scene.mesh("Hat B"), {hips: whole}, bound_at=(0, -1, 0))
        self.build({"a.fbx": scene.binary()})
        self.assertEqual({name: corners[:, 1].min() for name, corners in self.rig("a.fbx").pose(1).items()},
                         {"Body A": 2, "Body B": 5, "Coat B": 5, "Hat B": 6})
        self.assertEqual([label for label in sorted(self.parts("a.fbx")) if label.startswith("skin")],
                         ["skin/@Body A", "skin/@Body B", "skin/@Hat B"])

    def test_blend_shapes(self) -> None:
        scene = Fbx()
        face = scene.mesh("Face")
        scene.shapes(face, "frown", {100: (-1, 0, 0)}, resting=25.0)
        scene.animate(scene.shapes(face, "smile", {50: (0, 0, 1), 100: (0, -1, 1)}), "DeformPercent",
                      DeformPercent={0: -50, 1: 150})
        self.build({"a.fbx": scene.text()})
        [mesh] = self.part("a.fbx", "mesh/Face").json["meshes"]
        self.assertEqual((mesh["extras"]["targetNames"], mesh["weights"]),
                         (["frown", "smile@50", "smile"], [0.25, 0, 0]))
        rig = self.rig("a.fbx")
        for time, (y, z) in {0: (0, -1), 0.375: (0, 0.5), 0.5: (0, 1), 0.625: (-0.5, 1), 1: (-2, 1)}.items():
            self.assertLess(distance(rig.pose(time)["Face"], [(-0.25, y, z), *TRIANGLE[1:]]), 1e-3, time)

    def test_blend_shapes_as_version_7_1_has_them(self) -> None:
        scene = Fbx()
        face = scene.mesh("Face", 0,
                          Record("Shape", ["blink"], records(Indexes=integers([0]), Vertices=doubles([0, 0, 2]))))
        scene.animate(face + 1, "blink", blink={0: 0, 1: 100})
        self.assertNotIn("warning", self.build({"a.fbx": scene.binary(7100)}))
        self.assertEqual(self.part("a.fbx", "mesh/Face").json["meshes"][0]["extras"]["targetNames"], ["blink"])
        self.assertEqual(self.rig("a.fbx").pose(0.5)["Face"][:, 2].max(), 1)
