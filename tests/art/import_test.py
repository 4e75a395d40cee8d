"""OBJ and FBX."""

from __future__ import annotations

import codecs
import re

import numpy as np

from images import Ktx2, photo, psnr, save
from models import IMAGES, LINKS, MTL, OBJ, character, sheet, to_fbx
from parts import PartsTest


class ImportTest(PartsTest):
    def test_obj(self) -> None:
        self.build({"a.OBJ": OBJ, "crate.mtl": MTL, **IMAGES})
        self.assertEqual(sorted(self.parts("a.OBJ")), ["material/Glass", "material/Wood", "mesh/Lid", "scene"])
        self.assertEqual(sorted(self.textures("a.OBJ", "material/Wood")), ["bc1 srgb", "bc4", "bc5"])
        self.assertIn("roughnessTexture", self.part("a.OBJ", "material/Wood").json["materials"][0]["extensions"][LINKS])
        [glass] = self.part("a.OBJ", "material/Glass").json["materials"]
        self.assertEqual((glass["alphaMode"], glass["pbrMetallicRoughness"]["baseColorFactor"]),
                         ("BLEND", [0.25, 0.5, 1, 0.5]))
        mesh = self.part("a.OBJ", "mesh/Lid")
        positions = mesh.attribute("POSITION")
        self.assertEqual(len(positions), 9)
        np.testing.assert_array_equal(mesh.attribute("TEXCOORD_0"), positions[:, :2] * [0.5, -1] + [0, 1])
        self.assertNotIn("crate.mtl", self.products())

    def test_obj_as_windows_saves_it(self) -> None:
        self.build({"a.obj": OBJ, "crate.mtl": MTL, **IMAGES})
        clean = self.products()
        self.build({name: codecs.BOM_UTF8 + text.strip().replace("\n", " \r\n").encode()
                    for name, text in {"a.obj": OBJ, "crate.mtl": MTL}.items()})
        self.assertEqual(self.products(), clean)

    def test_what_cannot_be_kept_is_reported(self) -> None:
        printed = self.build({"a.obj": OBJ, "crate.mtl": "newmtl Wood\nKd 1 0 0\n"})
        self.assertRegex(printed, "a.obj: warning: the products leave out .*material Glass")

    def test_fbx_with_a_skin_an_animation_and_embedded_images(self) -> None:
        self.build({"a.fbx": to_fbx(character())})
        parts = self.parts("a.fbx")
        self.assertEqual(sorted(label.split("/")[0] for label in parts),
                         ["animation", "material", "mesh", "scene", "skin"])
        mesh = self.part("a.fbx", next(label for label in parts if label.startswith("mesh/")))
        self.assertEqual(np.sort(mesh.attribute("WEIGHTS_0")).tolist(), [[0, 0, 0.25, 0.75]] * 6)
        # The file is in centimetres.
        np.testing.assert_allclose(mesh.attribute("POSITION").max(axis=0), [0.01, 0.01, 0])
        self.assertEqual(self.textures("a.fbx", "material/Paint"), ["bc1 srgb", "bc5"])
        [glow] = (content for path, content in self.products().items() if "emissiveTexture" in path)
        self.assertGreater(psnr(Ktx2(glow).decode()[..., :3], photo()), 30)

    def test_the_reflection_in_an_fbx_file_is_metalness_only_from_blender(self) -> None:
        other = re.sub(rb"(\tMaterial: .*?Properties70: +{)", rb'\1\nP: "ReflectionFactor", "Number", "", "A", 0.75',
                       to_fbx(sheet()), flags=re.DOTALL)
        self.build({"other.fbx": other, "blender.fbx": other.replace(b'Creator: "', b'Creator: "Blender ')})
        for source, metalness in {"other.fbx": 0, "blender.fbx": 0.75}.items():
            [material] = self.part(source, "material/Paint").json["materials"]
            self.assertEqual(material["pbrMetallicRoughness"]["metallicFactor"], metalness)

    def test_meshes_that_were_bound_in_different_places_get_a_skin_each(self) -> None:
        model = character()
        del model["animations"], model["meshes"][0]["primitives"][0]["targets"]
        model["meshes"].append(model["meshes"][0] | {"name": "Hat"})
        model["nodes"].append({"name": "Head", "mesh": 1, "skin": 0, "translation": [0, 500, 0]})
        model["scenes"][0]["nodes"].append(3)
        self.build({"a.fbx": to_fbx(model)})
        heights = []
        for label in ("skin/@Wall", "skin/@Head"):
            skin = self.part("a.fbx", label)
            heights.append(skin.read(skin.json["skins"][0]["inverseBindMatrices"])[:, 13])
        np.testing.assert_allclose(heights[1] - heights[0], 5, rtol=1e-5)

    def test_bad_input_is_told_its_cause(self) -> None:
        self.check_refusals({
            "no materials.obj": (OBJ.replace("crate", "gone"), "cannot find the materials 'gone.mtl'"),
            "no texture.obj": (OBJ, "cannot find the texture 'wear.png'"),
            "index.obj": ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "index out of range"),
            "words.obj": ("These are not the words of a model.\n", "At least one mesh"),
            "wide.obj": (OBJ.encode("utf-16"), "not text in UTF-8"),
            "cut.fbx": (to_fbx(character())[:5000], "cut short"),
            "cut binary.fbx": (to_fbx(character(), "fbx")[:5000], "cut short"),
            "png.fbx": (save(photo()), "cannot read this as FBX"),
        }, {"crate.mtl": MTL})
