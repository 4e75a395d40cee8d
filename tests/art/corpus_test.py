"""Builds the folder of real art that ASSETNINJA_TEST_CORPUS names, with no settings."""

from __future__ import annotations

import os
import unittest
from pathlib import Path
from typing import Any

import numpy as np

from glb import Model
from images import Ktx2, psnr, rgba
from parts import PartsTest
from poses import Rig, distance, size_of
from support import rules, run, run_checkers

CORPUS = os.environ.get("ASSETNINJA_TEST_CORPUS")
LEAST_PSNR = 32  # in dB


def as_seen(texels: Any) -> Any:
    return texels * (texels[..., 3:] > 0)


@unittest.skipUnless(CORPUS, "ASSETNINJA_TEST_CORPUS is not set")
class CorpusTest(PartsTest):
    def test_corpus(self) -> None:
        arguments = f'"{CORPUS}" PLATFORMS desktop mobile'
        self.build({"all.pack": {"assets": ["**"]}}, arguments)
        result = run_checkers(self.output)
        self.assertEqual(result["faults"], [])
        self.assertGreater(result["textures"] + result["models"], 0)
        for platform in (self.output / "desktop", self.output / "mobile"):
            run("unzip", "-t", platform / "all.pack.zip")
            by_source: dict[Path, list[Any]] = {}
            for entry in self.catalog(platform / "assets.catalog"):
                by_source.setdefault(Path(str(CORPUS), entry["source"]), []).append(entry)
            for source, entries in by_source.items():
                meshes = [Model(platform / entry["path"]) for entry in entries if entry["type"] == "model_mesh"]
                with self.subTest(source=source.name, platform=platform.name):
                    if source.suffix in (".png", ".jpg", ".jpeg") and source.exists():
                        self.check_texture(source, Ktx2((platform / entries[0]["path"]).read_bytes()))
                    elif source.suffix in (".gltf", ".glb"):
                        self.check_gltf(Model(source), meshes)
                    elif source.suffix == ".obj":
                        self.check_obj(source, meshes)
        self.check_a_clean_build_is_the_same(arguments)

    def test_a_model_in_both_fbx_and_gltf_looks_the_same(self) -> None:
        gltfs = {path.stem: path for path in Path(str(CORPUS)).rglob("*.gl*")}
        twins = [(path, gltfs[path.stem]) for path in Path(str(CORPUS)).rglob("*.fbx") if path.stem in gltfs]
        if not twins:
            self.skipTest("the corpus has no model in both formats")
        self.build({**{fbx.name: fbx.read_bytes() for fbx, _ in twins},
                    **rules("model", {"*": {"allow_missing": True}})})
        for fbx, gltf in twins:
            ours, theirs = (np.vstack([*rig.pose().values()]) for rig in (self.rig(fbx.name), Rig.of_file(gltf)))
            share = distance(ours, theirs) / size_of(theirs)
            print(f"{share:.5%} of its size apart: {fbx.name}")
            self.assertLess(share, 0.001, fbx.name)

    def check_texture(self, source: Path, texture: Ktx2) -> None:
        file = source.read_bytes()
        if source.suffix == ".png" and (file[24] == 16 or (file[25] == 0 and b"tRNS" in file)):
            return  # Pillow does not read these in full
        if source.suffix == ".png" and b"gAMA" in file and b"gAMA\0\0\xb1\x8f" not in file:
            return  # Pillow does not apply a gamma
        if texture.format == "rgba8":
            np.testing.assert_array_equal(as_seen(texture.decode()), as_seen(rgba(file)))
        else:
            channels = {"bc4": 1, "bc5": 2, "bc7": 4, "astc4x4": 4}.get(texture.format, 3)
            decibels = psnr(as_seen(texture.decode())[..., :channels], as_seen(rgba(file))[..., :channels])
            print(f"{decibels:.1f} dB, {texture.kind}: {source.name}")
            self.assertGreater(decibels, LEAST_PSNR)

    def check_gltf(self, source: Model, products: list[Model]) -> None:
        """Each triangle must be there, with its positions unchanged."""
        def geometry(models: list[Model]) -> list[list[bytes]]:
            return sorted(model.faces(primitive, {"attributes": ["POSITION"], "mode": primitive.get("mode", 4)})
                          for model in models for mesh in model.json["meshes"] for primitive in mesh["primitives"])

        self.assertTrue(geometry(products) == geometry([source]))

    def check_obj(self, source: Path, products: list[Model]) -> None:
        lines = [line.split() for line in source.read_text().splitlines() if line.strip()]
        vertices = np.array([line[1:4] for line in lines if line[0] == "v"], float)
        corners = np.vstack([product.attribute("POSITION") for product in products])
        self.assertEqual(len(corners) // 3, sum(len(line) - 3 for line in lines if line[0] == "f"))
        np.testing.assert_allclose([corners.min(0), corners.max(0)], [vertices.min(0), vertices.max(0)], atol=1e-5)
