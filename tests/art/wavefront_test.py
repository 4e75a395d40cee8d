"""The many ways in which OBJ and MTL files are written."""

from __future__ import annotations

from typing import Any

import numpy as np

from glb import LINKS
from images import photo, save
from models import CORNERS, IMAGES, MTL, OBJ
from parts import PartsTest

PNG = save(photo())


def painted(*materials: str, libraries: str = "a.mtl") -> str:
    """A triangle for each material."""
    return f"mtllib {libraries}\n{CORNERS}vt 0 0\n" + "".join(f"usemtl {name}\nf 1/1 2/1 3/1\n" for name in materials)


class WavefrontTest(PartsTest):
    def material(self, name: str) -> Any:
        return self.part("a.obj", f"material/{name}").json["materials"][0]

    def build_materials(self, head: str = "", **statements: str) -> str:
        library = head + "".join(f"newmtl {name}\n{text}\n" for name, text in statements.items())
        return self.build({"a.obj": painted(*statements), "a.mtl": library, "t.png": PNG})

    def test_indents_comments_and_continued_lines_change_nothing(self) -> None:
        self.build({"a.obj": OBJ, "crate.mtl": MTL, **IMAGES})
        clean = self.products()
        self.build({name: "# from C:\\art\\\n" + text.replace("\n", " # why\n \t").replace(" 2/2/1", " \\\n 2/2/1")
                    for name, text in {"a.obj": OBJ, "crate.mtl": MTL}.items()})
        self.assertEqual(self.products(), clean)

    def test_a_name_may_have_a_hash(self) -> None:
        self.build_materials(**{"Material #25": "Kd 1 0 0"})
        self.assertEqual(self.material("Material #25")["pbrMetallicRoughness"]["baseColorFactor"], [1, 0, 0, 1])

    def test_texture_options_are_kept_or_reported(self) -> None:
        printed = self.build_materials(Tiled="map_Kd -s 4 2 1 -o 0.5 0.25 0 t.png", Short="map_Kd -s 4 4 t.png",
                                       Clamped="map_Kd -clamp on t.png", Odd="map_Kd -mm 0 2 -imfchan r t.png",
                                       Decal="decal t.png")
        for name, transform in {"Tiled": {"scale": [4, 2], "offset": [0.5, -1.25]},
                                "Short": {"scale": [4, 4], "offset": [0, -3]}}.items():
            self.assertEqual(self.material(name)["pbrMetallicRoughness"]["baseColorTexture"]["extensions"],
                             {"KHR_texture_transform": transform})
        self.assertEqual(self.part("a.obj", "material/Clamped").json["samplers"], [{"wrapS": 33071, "wrapT": 33071}])
        self.assertNotIn("samplers", self.part("a.obj", "material/Tiled").json)
        self.assertEqual(self.textures("a.obj", "material/Odd"), ["bc1 srgb"])
        for loss in ("option -mm of the texture 't.png' of 'Odd'", "option -imfchan", "texture 't.png' of 'Decal'"):
            self.assertIn(f"leave out the {loss}", printed)

    def test_transparency_and_roughness(self) -> None:
        self.build_materials(Scan="Tr 1.000000", Both="d 0.75\nTr 1", Glass="Tr 0.75", Gone="d 0")
        for name, alpha in {"Scan": 1, "Both": 0.75, "Glass": 0.25, "Gone": 0}.items():
            self.assertEqual(self.material(name)["pbrMetallicRoughness"]["baseColorFactor"][3], alpha)
        self.build_materials("# Blender 3.4.1 MTL File\n", Paint="Ns 360")
        self.assertAlmostEqual(self.material("Paint")["pbrMetallicRoughness"]["roughnessFactor"], 0.4, 6)

    def test_a_library_serves_a_file_that_names_no_material(self) -> None:
        self.build({"a.obj": f"# f\xfcr Scans\nmtllib a.mtl\n{CORNERS}f 1 2 3\n".encode("cp1252"),
                    "a.mtl": "newmtl Scan\n"})
        self.assertEqual(self.needs("a.obj", "mesh/defaultobject"), ["material/Scan"])

    def test_metal_and_bright_emission(self) -> None:
        self.build_materials(Pm="map_Pm t.png", Refl="refl t.png", MapRefl="map_refl t.png", Lamp="Ke 4 2 0",
                             Mirror="refl -type sphere t.png")
        for name in ("Pm", "Refl", "MapRefl"):
            self.assertEqual(list(self.material(name)["extensions"][LINKS]), ["metallicTexture"])
            self.assertEqual(self.material(name)["pbrMetallicRoughness"]["metallicFactor"], 1)
        self.assertEqual(list(self.material("Mirror")["extensions"][LINKS]), ["reflectionColorTexture"])
        self.assertEqual(self.material("Lamp")["emissiveFactor"], [1, 0.5, 0])
        self.assertEqual(self.material("Lamp")["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 4)

    def test_a_bump_map_is_a_normal_map_from_blender_and_else_a_guess(self) -> None:
        self.assertIn("'t.png' is taken for a height map", self.build_materials(Rock="map_Bump -bm 0.25 t.png"))
        self.assertIn("heightTexture", self.material("Rock")["extensions"][LINKS])
        self.assertNotIn("warning", self.build_materials("# Blender 3.4.1 MTL File\n", Rock="map_Bump -bm 0.25 t.png"))
        self.assertEqual(self.material("Rock")["normalTexture"], {"index": 0, "scale": 0.25})

    def test_each_library_finds_its_own_textures(self) -> None:
        self.build({"a.obj": painted("A", "B", "C", libraries="one/my lib.mtl two/b.MTL"),
                    "one/my lib.mtl": "newmtl A\nmap_Kd t.png\n",
                    "two/b.MTL": "newmtl B\nmap_Kd t.png\nnewmtl C\nmap_Kd u.png\n",
                    **dict.fromkeys(("t.png", "one/t.png", "two/t.png", "u.png"), PNG)})
        images = [self.part("a.obj", f"material/{name}").json["images"][0] for name in "ABC"]
        self.assertEqual([image["extensions"][LINKS]["source"] for image in images],
                         ["one/t.png", "two/t.png", "u.png"])

    def test_vertex_colours(self) -> None:
        def two_objects(color: str) -> str:
            return f"o Plain\n{CORNERS}f 1 2 3\no Red\n" + CORNERS.replace("\n", f" {color}\n") + "f 4 5 6\n"

        printed = self.build({"unit.obj": two_objects("1 0.2 0"), "bytes.obj": two_objects("255 51 0"),
                              "bright.obj": two_objects("1.5 0.2 0"),
                              "zbrush.obj": f"{CORNERS}#MRGB ffff0000ff00ff00ff0000ff\nf 1 2 3\n"})
        for source in ("unit.obj", "bytes.obj", "bright.obj"):
            for name, color in {"Plain": [1, 1, 1], "Red": [1, 0.0331048, 0]}.items():
                np.testing.assert_allclose(self.part(source, f"mesh/{name}").attribute("COLOR_0")[:, :3], [color] * 3,
                                           atol=1e-6)
        self.assertRegex(printed, "bright.obj: warning: .*not from 0 to 1")
        self.assertEqual(self.part("zbrush.obj", "mesh/defaultobject").attribute("COLOR_0").tolist(),
                         np.eye(3).tolist())

    def test_faces_without_normals_among_others_are_flat(self) -> None:
        self.build({"a.obj": f"o Mixed\n{CORNERS}vt 0 0\nvn 1 0 0\nf 1/1/1 2/1/1 3/1/1\nf 1 3 2\n"})
        self.assertEqual(sorted(self.part("a.obj", "mesh/Mixed").attribute("NORMAL").tolist()),
                         [[0, 0, -1]] * 3 + [[1, 0, 0]] * 3)
