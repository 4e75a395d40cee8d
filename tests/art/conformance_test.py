"""ktx-parse and Khronos's glTF validator, on every format and every kind of product."""

from __future__ import annotations

from fbx import showcase
from images import FORMATS, photo, save
from models import IMAGES, MTL, OBJ, character, sheet
from support import ArtTest, rules, run_checkers


class ConformanceTest(ArtTest):
    def test_textures(self) -> None:
        settings = {f"{name} {usage} {zstd}.png": {"format": name, "usage": usage, "zstd": zstd}
                    for name in FORMATS.values() for usage, zstd in (("color", 0), ("data", 0), ("color", 3))}
        settings |= {f"{shape}.png": {"shape": shape, "format": "bc7"} for shape in ("cube", "array", "volume")}
        self.build({**{name: save(photo(126, 21)) for name in settings}, **rules("texture", settings)})
        self.assertEqual(run_checkers(self.output), {"textures": len(settings), "models": 0, "faults": []})

    def test_models(self) -> None:
        self.build({"a.gltf": character(), "a.fbx": showcase().binary(), "a.obj": OBJ, "crate.mtl": MTL, **IMAGES,
                    "small/a.gltf": character(), "small/b.gltf": sheet(9), "packed/a.gltf": character(),
                    **rules("model", {"small/*": {"quantize": True, "lods": [0.5]}, "packed/*": {"compress": True}})})
        result = run_checkers(self.output)
        self.assertEqual((result["models"], result["faults"]), (29, []))
