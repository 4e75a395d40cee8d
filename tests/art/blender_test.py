"""Has Blender export a scene, and compares the products' poses with Blender's own."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np

from parts import PartsTest
from poses import distance, size_of
from support import run


class BlenderTest(PartsTest):
    def test_a_rigged_and_animated_scene(self) -> None:
        run("blender", "--background", "--factory-startup", "--python-exit-code", "1",
            "--python", Path(__file__).with_name("blender_scene.py"), "--", self.assets)
        self.assertNotIn("warning", self.build({}))
        poses = json.loads((self.assets / "poses.json").read_text())
        exports = sorted(self.assets.glob("*.fbx"))
        self.assertEqual((len(exports), len(poses)), (3, 5))
        for export in exports:
            rig = self.rig(export.name)
            for time, theirs in [(None, poses["0.0"]), *poses.items()]:
                ours = rig.pose(time and float(time))
                self.assertEqual(ours.keys(), theirs.keys())
                if export.stem == "other bone axes":
                    del ours["Hat"]  # Blender turns the bones, but writes a mesh on one as if it had not.
                for name, corners in ours.items():
                    with self.subTest(export=export.name, time=time, mesh=name):
                        self.assertLess(distance(corners, theirs[name]) / size_of(np.array(theirs[name])), 0.001)
