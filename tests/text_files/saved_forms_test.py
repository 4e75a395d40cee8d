"""However a text file is saved, it gives the products of a clean one, or a message with its name and the cause."""

import re
import shutil

from support import LFS_POINTER, ArtTest

FILES = {
    "assetninja.json": '// é\n{"rules": [{"match": "*.frag",\n"settings": {"shader": {"defines": {"A": 2}}}}]}\n',
    "a.frag.asset.json": '{"settings":\n{"shader": {"defines": {"B": 3}}}}\n',
    "a.frag": '#version 450\n#include "é.glsl"\nlayout(location = 0) out vec4 o;\nvoid main() { o = C * tint; }\n',
    "é.glsl": "#pragma once\n#define C (A * \\\nB) // é\nlayout(binding = 0) uniform Material { vec4 tint; };\n",
    "é.materialtype": '{"shaders": ["a.frag"], // é\n"properties": {"tint": {"type": "vec4"}}}\n',
    "a.material": '{"type": "é.materialtype",\n"values": {"tint": [1, 0, 0, 1]}}\n',
    "a.pack": '{"assets":\n["a.material"]}\n',
    "a.obj": "mtllib é.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 \\\n0\nusemtl é\nf 1 2 3\n",
    "é.mtl": "newmtl é\nKd 1 0.5 0\nd 0.5\n",
}


class SavedForms(ArtTest):
    def products_of(self, files):
        self.assertNotIn("warning", self.build(files))
        return self.products()

    def test_line_ends_marks_and_letter_case(self):
        clean = self.products_of(FILES)
        self.assertIn("a.pack.zip", clean)
        forms = {"CRLF and a mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
                 "CR": lambda text: text.replace("\n", "\r"),
                 "no last line end": lambda text: text[:-1],
                 "keys in capitals": lambda text: re.sub("(?m)^(Kd|v|usemtl) ", lambda key: key[0].upper(), text)}
        for name, form in forms.items():
            with self.subTest(name):
                self.assertEqual(self.products_of({path: form(text) for path, text in FILES.items()}), clean)

        shutil.move(self.assets / "assetninja.json", self.assets / "AssetNinja.JSON")
        shutil.move(self.assets / "a.frag.asset.json", self.assets / "a.frag.Asset.Json")
        self.assertEqual(self.products_of({}), clean)

    def test_utf_16_and_lfs_pointers(self):
        self.build(FILES)
        for path, text in FILES.items():
            for content, cause in [(text.encode("utf-16"), "save it as UTF-8"), (LFS_POINTER, "git lfs pull")]:
                with self.subTest(path, cause=cause):
                    self.assertRegex(self.build({path: content}, succeeds=False), f"/{path}:.*error: .*\n.*{cause}")
            self.write({path: text})

    def test_lfs_pointers_behind_a_model_and_a_python_builder(self):
        (self.root / "b.py").write_text(
            "import assetninja\n"
            "assetninja.serve(patterns=['*.b'], create_jobs=lambda request: request.read('.data'), process_job=print)")
        model = {"asset": {"version": "2.0"}, "buffers": [{"uri": "m.bin", "byteLength": 36}],
                 "bufferViews": [{"buffer": 0, "byteLength": 36}],
                 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
                 "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}],
                 "images": [{"uri": "m.png"}]}
        pointers = dict.fromkeys(["m.bin", "m.png", "a.wav", "a.fbx", ".data"], LFS_POINTER)
        printed = self.build({"m.gltf": model, "a.b": "", **pointers}, "BUILDERS b stock", succeeds=False,
                             preamble="add_asset_builder(b SCRIPT b.py)")
        for path in pointers:
            self.assertIn(f"/{path}: error: this is a Git LFS pointer", printed)

    def test_misspelt_keys_outside_json(self):
        printed = self.build({"a.obj": FILES["a.obj"] + "usemt1 é\n", "é.mtl": "newmtl é\n\nKdd 1 0 0\n",
                              "a.glsl": "#version 450\n#pragma shader_stag(vertex)\n"}, succeeds=False)
        self.assertRegex(printed, "'usemt1' at a.obj:8\n.*did you mean 'usemtl'")
        self.assertRegex(printed, "'Kdd' at é.mtl:3\n.*did you mean 'Kd'")
        self.assertRegex(printed, "a.glsl:2: error: unknown pragma 'shader_stag'\n.*did you mean 'shader_stage'")

    def test_a_bad_setting_is_traced_to_its_line(self):
        rules = '{"rules": [{"settings": {"shader": {"debug": true,\n"defines": {"1x": 1}}}}]}'
        printed = self.build({"assetninja.json": rules, "a.vert": "", "a.txt": ""}, "SETTINGS copy.speed=1",
                             succeeds=False)
        self.assertRegex(printed, "a.vert: error: .*'1x'.*\n  note: 'defines.1x' is set in .*/assetninja.json:2\n")
        self.assertRegex(printed, "unknown key 'speed'\n.*the choices are.*\n  note: 'speed' is set in SETTINGS\n")

    def test_a_model_whose_nodes_form_a_loop_is_called_damaged(self):
        nodes_in_a_loop = ('; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n'
                           'Model: 1, "Model::a", "Null" {\n}\nModel: 2, "Model::b", "Null" {\n}\n}\n'
                           'Connections: {\nC: "OO",1,0\nC: "OO",2,1\nC: "OO",1,2\n}\n')
        printed = self.build({"loop.fbx": nodes_in_a_loop, "a.txt": "a"}, succeeds=False)
        self.assertRegex(printed, "/loop.fbx: error: .*\n  note: .*damaged")
        self.assertEqual(self.product("a.txt"), b"a")
