from __future__ import annotations

import base64
import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from glb import LINKS, Model
from images import Ktx2, normal_map, photo, psnr, rgba, save
from models import add_accessor, character, data_uri, sheet, textured
from parts import PartsTest
from support import rules


class ModelTest(PartsTest):
    def test_each_part_is_a_product_with_all_that_the_source_had(self) -> None:
        self.build({"a.gltf": character()})
        source, mesh = Model(self.assets / "a.gltf"), self.part("a.gltf", "mesh/Sheet")
        before, after = (model.json["meshes"][0]["primitives"][0] for model in (source, mesh))
        self.assertEqual(mesh.faces(after, before), source.faces(before, before))

        ids = {label: entry["sub_id"] for label, entry in self.parts("a.gltf").items()}
        self.assertEqual(sorted(ids), ["animation/Kick", "material/Paint", "mesh/Sheet", "scene", "skin/Legs"])
        self.assertEqual(self.part("a.gltf", "scene").json["nodes"][0]["extensions"][LINKS],
                         {"mesh": ids["mesh/Sheet"], "skin": ids["skin/Legs"]})
        self.assertEqual(self.needs("a.gltf", "scene"), ["animation/Kick", "mesh/Sheet", "skin/Legs"])
        self.assertEqual(self.needs("a.gltf", "mesh/Sheet"), ["material/Paint"])
        self.assertEqual(self.needs("a.gltf", "material/Paint"), ["color", "normal"])
        self.assertEqual(self.textures("a.gltf", "material/Paint"), ["bc1 srgb", "bc5"])

        skin, kick = self.part("a.gltf", "skin/Legs").json, self.part("a.gltf", "animation/Kick")
        self.assertEqual([skin["nodes"][joint]["name"] for joint in skin["skins"][0]["joints"]], ["Hip", "Knee"])
        [animation] = kick.json["animations"]
        self.assertEqual(kick.json["nodes"][animation["channels"][0]["target"]["node"]]["extensions"][LINKS],
                         {"scene_node": 2})
        self.assertEqual(kick.read(animation["samplers"][0]["output"]).tolist(), [[0, 1, 0], [0, 1, 5]])
        self.check_a_clean_build_is_the_same()

    def test_labels_survive_reordering_even_where_names_are_shared_or_missing(self) -> None:
        def model(order: list[int]) -> Any:
            result = sheet()
            names = [{"name": "Box"}, {"name": "Box"}, {}, {"name": "box"}]
            primitives = result["meshes"][0]["primitives"]
            result["meshes"] = [{"primitives": primitives, "extras": i, **names[i]} for i in order]
            result["nodes"] = [{"name": ["A", "B", "", "D"][i], "mesh": place} for place, i in enumerate(order)]
            return result

        self.build({"a.gltf": model([0, 1, 2, 3]), "b.gltf": model([3, 2, 1, 0])})
        for source in ("a.gltf", "b.gltf"):
            marks = [self.part(source, f"mesh/{name}").json["meshes"][0]["extras"]
                     for name in ("Box@A", "Box@B", "@Paint", "box")]
            self.assertEqual(marks, [0, 1, 2, 3])

    def test_a_use_outranks_the_name_and_each_use_gets_a_product(self) -> None:
        leaves = textured(occlusionTexture="rock.png")
        leaves["materials"][0] |= {"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
        self.build({"a.gltf": textured(normalTexture="a_albedo.png"), "a_albedo.png": save(normal_map()),
                    "b.gltf": leaves, "rock.png": save(photo())})
        self.assertEqual(self.textures("a.gltf", "material/Paint"), ["bc5"])
        self.assertEqual(self.needs("b.gltf", "material/Paint"), ["cutout", "data"])
        self.assertEqual([Ktx2(self.product(name)).kind for name in ("rock.png.ktx2", "rock.png.data.ktx2")],
                         ["bc1 srgb", "bc1"])

    def test_a_normal_mapped_mesh_gets_tangents_that_follow_a_mirror(self) -> None:
        plain, mirrored = textured(normalTexture="n.png"), textured(normalTexture="n.png")
        attributes = mirrored["meshes"][0]["primitives"][0]["attributes"]
        attributes["TEXCOORD_0"] = add_accessor(mirrored, [[1, 1], [0, 1], [1, 0], [0, 0]])
        del attributes["NORMAL"]
        self.build({"plain.gltf": plain, "mirrored.gltf": mirrored, "bare.gltf": sheet(), "n.png": save(normal_map(4))})
        self.assertEqual(self.part("plain.gltf", "mesh/Sheet").attribute("TANGENT").tolist(), [[1, 0, 0, 1]] * 6)
        self.assertEqual(self.part("mirrored.gltf", "mesh/Sheet").attribute("TANGENT").tolist(), [[-1, 0, 0, -1]] * 6)
        self.assertRaises(KeyError, self.part("bare.gltf", "mesh/Sheet").attribute, "TANGENT")

    def test_strips_sparse_accessors_and_meshes_past_16_bit_indices(self) -> None:
        strip = sheet()
        strip["meshes"][0]["primitives"][0] |= {"mode": 5, "indices": add_accessor(strip, [0, 1, 2, 3], 5121)}
        strip["accessors"][0]["sparse"] = {
            "count": 1, "values": {"bufferView": add_accessor(strip, [[7, 8, 9]])},
            "indices": {"bufferView": add_accessor(strip, [3], 5121), "componentType": 5121}}
        self.build({"strip.gltf": strip, "large.gltf": sheet(257)})
        self.assertEqual(sorted(self.part("strip.gltf", "mesh/Sheet").attribute("POSITION").reshape(2, 9).tolist()),
                         [[0, 0, 0, 1, 0, 0, 0, 1, 0], [1, 0, 0, 7, 8, 9, 0, 1, 0]])
        self.assertEqual(len(np.unique(self.part("large.gltf", "mesh/Sheet").attribute("POSITION"), axis=0)), 257 ** 2)

    def test_lods_and_quantisation(self) -> None:
        self.build({"a.gltf": sheet(33), "b.gltf": sheet(33),
                    **rules("model", {"a.gltf": {"lods": [0.5, 0.25]}, "b.gltf": {"quantize": True}})})
        counts = [len(self.part("a.gltf", f"{kind}/Sheet").attribute("POSITION")) // 3
                  for kind in ("mesh", "lod1", "lod2")]
        np.testing.assert_allclose(counts, [2048, 1024, 512], atol=8)
        self.assertEqual(self.needs("a.gltf", "mesh/Sheet"), ["lod1/Sheet", "lod2/Sheet", "material/Paint"])
        exact, small = self.part("a.gltf", "mesh/Sheet"), self.part("b.gltf", "mesh/Sheet")
        [node] = small.json["nodes"]
        np.testing.assert_allclose(small.attribute("POSITION") * node["scale"] + node["translation"],
                                   exact.attribute("POSITION"), atol=1e-5)
        np.testing.assert_allclose(small.attribute("TEXCOORD_0"), exact.attribute("TEXCOORD_0"), atol=1e-5)
        self.assertEqual(small.json["extensionsRequired"], ["KHR_mesh_quantization"])
        self.assertLess(len(small.buffers[0]), 0.7 * len(exact.buffers[0]))

    def test_an_extension_is_kept_or_reported(self) -> None:
        model = sheet()
        model["materials"][0]["extensions"] = {"KHR_materials_ior": {"ior": 2}, "OUR_mine": {}, "THEIR_own": {}}
        printed = self.build({"a.gltf": model, **rules("model", {"*": {"keep_extensions": ["OUR_mine"]}})})
        self.assertEqual(self.part("a.gltf", "material/Paint").json["extensionsUsed"],
                         ["KHR_materials_ior", "OUR_mine"])
        self.assertIn("a.gltf: warning: the products leave out the extension THEIR_own", printed)

    def test_references_as_exporters_write_them(self) -> None:
        uris = ["maps/old%20wood%20%5B1%5D.png", "maps\\old wood [1].png", "C:\\Users\\art\\stone.png",
                "file:///home/art/stone.png", "../../../elsewhere/stone.png"]
        files = {f"props/{i}.GLTF": textured(emissiveTexture=uri) for i, uri in enumerate(uris)}
        buffer = files["props/0.GLTF"]["buffers"][0]
        positions, buffer["uri"] = base64.b64decode(buffer["uri"].split(",")[1]), "the%20data.bin"
        self.build({**files, "props/the data.bin": positions, "props/maps/old wood [1].png": save(photo()),
                    "props/Textures/stone.png": save(photo(channels=4))})
        self.assertEqual([self.textures(name, "material/Paint") for name in files],
                         [["bc1 srgb"]] * 2 + [["bc7 srgb"]] * 3)
        self.assertNotIn("props/the data.bin", self.products())

    def test_a_material_follows_an_image_that_the_manuals_outside_encoder_takes(self) -> None:
        manual = (Path(__file__).parents[2] / "docs" / "builders" / "texture.md").read_text()
        self.build({"a.gltf": textured(emissiveTexture="hero/a_albedo.png"), "hero/a_albedo.png": save(photo())},
                   "BUILDERS nvtt stock SETTINGS nvtt.format=bc3",  # Debian's version has no BC7
                   preamble=manual.split("```cmake")[1].split("```")[0])
        self.assertEqual(self.part("a.gltf", "material/Paint").json["images"][0]["uri"], "../hero/a_albedo.png.dds")
        self.assertGreater(psnr(rgba(self.product("hero/a_albedo.png.dds"))[..., :3], photo()), 30)

    def test_an_embedded_ktx2_image_passes_through(self) -> None:
        self.build({"a_normal.png": save(normal_map())})
        model = textured(normalTexture=data_uri(self.product("a_normal.png.ktx2"), "image/ktx2"))
        model["textures"] = [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]
        self.build({"a.gltf": model})
        self.assertEqual(self.textures("a.gltf", "material/Paint"), ["bc5"])

    def test_webp_images_reach_the_texture_builder(self) -> None:
        webp = save(photo(), "WEBP")
        models = {"file.gltf": textured(emissiveTexture="a.webp"),
                  "embedded.gltf": textured(emissiveTexture=data_uri(webp, "image/webp"))}
        for model in models.values():
            model["textures"] = [{"extensions": {"EXT_texture_webp": {"source": 0}}}]
            model["extensionsRequired"] = ["EXT_texture_webp"]
        self.build({**models, "a.webp": webp})
        for name in models:
            self.assertEqual(len(self.textures(name, "material/Paint")), 1)
            self.assertNotIn("extensionsRequired", self.part(name, "material/Paint").json)

    def test_whole_numbers_may_have_a_fraction(self) -> None:
        self.build({"a.gltf": character()})
        clean = self.products()
        self.build({"a.gltf": re.sub(r"(?<=[ \[])(\d+)(?=[,\]}])", r"\1.0", json.dumps(character()))})
        self.assertIn('"mesh": 0.0', (self.assets / "a.gltf").read_text())
        self.assertEqual(self.products(), clean)

    def test_a_primitive_without_positions_is_left_out(self) -> None:
        model = sheet()
        empty = {"attributes": {"NORMAL": 1}}
        model["meshes"][0]["primitives"].insert(0, empty)
        model["meshes"].insert(0, {"name": "Ghost", "primitives": [empty]})
        model["nodes"] = [{"name": "Wall", "mesh": 1, "children": [1]}, {"name": "Nothing", "mesh": 0}]
        self.assertIn("the primitives of the mesh 'Ghost' that have no positions", self.build({"a.gltf": model}))
        self.assertEqual({name: len(corners) for name, corners in self.rig("a.gltf").pose().items()}, {"Wall": 6})

    def test_a_reference_finds_either_form_of_an_accent(self) -> None:
        composed, decomposed = "caf\u00e9", "cafe\u0301"
        files = {}
        for folder, (written, on_disk) in {"a": (composed, decomposed), "b": (decomposed, composed)}.items():
            model = textured(emissiveTexture=f"{written}.png")
            buffer = model["buffers"][0]
            positions, buffer["uri"] = base64.b64decode(buffer["uri"].split(",")[1]), f"{written}.bin"
            files |= {f"{folder}/m.gltf": model, f"{folder}/{on_disk}.bin": positions,
                      f"{folder}/{on_disk}.png": save(photo(4, 4))}
        self.build(files)
        for folder, on_disk in {"a": decomposed, "b": composed}.items():
            [image] = self.part(f"{folder}/m.gltf", "material/Paint").json["images"]
            self.assertEqual(image["extensions"][LINKS]["source"], f"{folder}/{on_disk}.png")
            self.assertNotIn(f"{folder}/{on_disk}.bin", self.products())

    def test_a_missing_texture_can_be_allowed(self) -> None:
        printed = self.build({"a.gltf": textured(normalTexture="gone.png"),
                              **rules("model", {"*": {"allow_missing": True}})})
        self.assertIn("warning: cannot find the texture 'gone.png'", printed)
        self.assertEqual(self.part("a.gltf", "material/Paint").json["materials"], [{"name": "Paint"}])

    def test_a_texture_without_an_image_is_left_out(self) -> None:
        textures = {"empty.gltf": {}, "avif.gltf": {"extensions": {"EXT_texture_avif": {"source": 0}}}}
        printed = self.build({name: textured(emissiveTexture="a.avif") | {"textures": [texture]}
                              for name, texture in textures.items()})
        for name in textures:
            self.assertIn(f"{name}: warning: the products leave out the emissiveTexture of the material", printed)
            self.assertEqual(self.part(name, "material/Paint").json["materials"], [{"name": "Paint"}])

    def test_a_texture_that_is_only_copied_is_reported(self) -> None:
        printed = self.build({"a.gltf": textured(emissiveTexture="a.gif"), "a.gif": b"GIF89a"})
        self.assertIn("a.gltf: warning: the texture 'a.gif' is only copied", printed)

    def test_only_a_material_that_blends_takes_alpha_for_opacity(self) -> None:
        def showing(mode: str) -> Any:
            model = textured(emissiveTexture="a.png")
            model["materials"] = [{"name": "Paint", "alphaMode": mode,
                                   "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
            return model

        self.build({"wall.gltf": showing("OPAQUE"), "glass.gltf": showing("BLEND"),
                    "lamp.gltf": textured(emissiveTexture="a.png"), "a.png": save(photo(channels=4))})
        self.assertEqual([self.needs(f"{name}.gltf", "material/Paint") for name in ("wall", "glass", "lamp")],
                         [["opaque_color"], ["color"], ["opaque_color"]])

    def test_bad_input_is_told_its_cause(self) -> None:
        def edited(kind: str, **changes: Any) -> Any:
            model = sheet()
            model[kind][0] |= changes
            return model

        self.build({"good.gltf": sheet()})
        past_the_end = sheet()
        past_the_end["meshes"][0]["primitives"][0]["indices"] = add_accessor(past_the_end, [0, 1, 4], 5121)
        self.check_refusals({
            "cut.glb": (self.product("good.gltf.scene.glb")[:-9], "cut short"),
            "cut.gltf": ('{"asset": {"version"', "end of input"),
            "png.glb": (save(photo()), "not a GLB file"),
            "old.gltf": ({"asset": {"version": "1.0"}}, "version 1.0 of glTF"),
            "avif.gltf": (sheet() | {"extensionsRequired": ["EXT_texture_avif"]}, "requires EXT_texture_avif"),
            "half.gltf": (edited("accessors", count=3.5), "'count' cannot be 3.5"),
            "no texture.gltf": (textured(normalTexture="gone.png"), "cannot find the texture 'gone.png'"),
            "no image.gltf": (textured(normalTexture="a.png") | {"textures": [{"source": 7}]}, "has no item 7"),
            "psd.gltf": (textured(normalTexture="a.psd"), "the texture 'a.psd' is there, but is not built"),
            "wrong case.gltf": (textured(normalTexture="Wood.png"), "no source 'Wood.png'"),
            "no buffer.gltf": (edited("buffers", uri="gone.bin"), "cannot find 'gone.bin'"),
            "cut buffer.gltf": (edited("buffers", uri="short.bin"), "'short.bin' is cut short: it has 3 of 48 bytes"),
            "no mesh.gltf": (edited("nodes", mesh=9), "'meshes' has no item 9"),
            "long.gltf": (edited("accessors", count=5), "reaches past buffer view 0"),
            "text.gltf": (edited("accessors", count="4"), "must be number, but is string"),
            "index.gltf": (past_the_end, "past the last vertex"),
            "typo.gltf": (sheet(), "unknown key 'lod'"),
        }, {"short.bin": b"abc", "a.psd": b"8BPS", "wood.png": save(photo(1, 1)),
            **rules("model", {"typo.gltf": {"lod": 1}})})
