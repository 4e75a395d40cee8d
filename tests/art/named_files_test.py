"""The files that copied maps, fonts and sprite sheets name."""

from __future__ import annotations

import json
import struct
import zipfile

from images import photo, save
from support import PREFIX, ArtTest, rules, run

PNG = save(photo(4, 4))
WAV = b"RIFF" + struct.pack("<I8sIHHIIHH4sI", 52, b"WAVEfmt ", 16, 1, 1, 8000, 16000, 2, 16, b"data", 16) + bytes(16)


def tileset(image):
    return f'<?xml version="1.0"?>\n<tileset name="t" tilewidth="4">\n <image source="{image}"/>\n</tileset>\n'


def block(kind, body):
    return struct.pack("<BI", kind, len(body)) + body


# Each file, and the sources that it names.
SAMPLES = {
    "tiled/a.tmx": ("""<map tilewidth='4'><!-- <image source="no.png"/> --><tileset source="../shared/a.tsx"/>
        <tileset source=":/automap-tiles.tsx"/><object template="a.tx"/><![CDATA[<image source="no.png">]]>
        <imagelayer name="a > b"><image\n source = 'R&amp;D &#xE9; [1].png'/></imagelayer>
        <property type="file" value="icon.png"/><property type="file" value="no.lua"/>
        <property value="no.png"/></map>""",
                    ["shared/a.tsx", "tiled/a.tx", "tiled/R&D é [1].png", "tiled/icon.png"]),
    "shared/a.tsx": (tileset("art\\a.png"), ["shared/art/a.png"]),
    "tiled/a.tx": ('<template><tileset source="../shared/a.tsx"/></template>', ["shared/a.tsx"]),
    "tiled/b.json": ({"layers": [{"layers": [{"image": "b.png"}, {"image": ""}]}], "tilewidth": 4,
                      "properties": [{"type": "class", "value": {"image": "no.png"}},
                                     {"value": "icon.png", "type": "file"}],
                      "tilesets": [{"source": "b.TSJ"}, {"tiles": [{"image": "c.gif"}]}]},
                     ["tiled/b.png", "tiled/icon.png", "tiled/b.TSJ", "tiled/c.gif"]),
    "tiled/b.TSJ": ({"image": "b.png", "tilewidth": 4, "tilecount": 1}, ["tiled/b.png"]),
    "tiled/all.world": ({"type": "world", "maps": [{"fileName": "a.tmx"}]}, ["tiled/a.tmx"]),
    "ldtk/a.ldtk": ({"jsonVersion": "1.5.3", "levels": [{"bgRelPath": "sky.png", "externalRelPath": "a/one.ldtkl"}],
                     "defs": {"tilesets": [{"relPath": "t.aseprite"}, {"relPath": None}],
                              "externalEnums": [{"externalRelPath": "no.hx"}]}},
                    ["ldtk/sky.png", "ldtk/a/one.ldtkl", "ldtk/t.aseprite"]),
    "ldtk/a/one.ldtkl": ({"layerInstances": [{"__tilesetRelPath": "t.aseprite"}],
                          "fieldInstances": [{"__type": "Array<FilePath>", "__value": ["sky.png"]}]},
                         ["ldtk/t.aseprite", "ldtk/sky.png"]),
    "ldtk/a/backups/1/a.ldtk": ({"jsonVersion": "1", "defs": {"tilesets": [{"relPath": "no.png"}]}}, []),
    "text.fnt": ('info face="page file=no.png"\npage id=0 file="f 0.png"\npage id=1 file=f1.png\n',
                 ["f 0.png", "f1.png"]),
    "xml.fnt": ('<?xml version="1.0"?>\n<font><pages><page id="0" file="f1.png"/></pages></font>', ["f1.png"]),
    "binary.fnt": (b"BMF\3" + block(2, bytes(15)) + block(3, b"f1.png\0f2.png\0") + block(4, b""),
                   ["f1.png", "f2.png"]),
    "font.json": ({"pages": ["f2.png"], "chars": [], "common": {}}, ["f2.png"]),
    "spine.atlas": ("\ns1.png\nsize: 4,4\nregion.png\n  xy: 0, 0\n\ns2.png\n\tsize: 4,4\nleg\n", ["s1.png", "s2.png"]),
    "aseprite.json": ({"frames": {}, "meta": {"image": "C:\\Users\\me\\s1.png"}}, ["s1.png"]),
    "phaser.json": ({"textures": [{"image": "s2.png", "frames": []}], "meta": {}}, ["s2.png"]),
    "starling.xml": ('<TextureAtlas imagePath="s1.png"><SubTexture name="no.png"/></TextureAtlas>', ["s1.png"]),
    "cocos.plist": ("<plist><dict><key>frames</key><dict/><key>textureFileName</key>\n<string>s2.png</string>",
                    ["s2.png"]),
    "doors/a.tmx": ("""<map tilewidth="4"><property type="file" value="b.tmj"/><property type="file" value="a.tmx"/>
        <property type="file" value="theme [1].wav"/><property type="file" value="C:/no.wav"/>
        <property type="file" value="../../../no.wav"/><property type="file" value="."/></map>""",
                    ["doors/b.tmj", "doors/theme [1].wav"]),
    "doors/b.tmj": ({"tilewidth": 4, "tilesets": [], "properties": [
        {"type": "file", "value": "a.tmx"}, {"type": "string", "value": "theme [1].wav"}]}, ["doors/a.tmx"]),
    "doors/c.ldtk": ({"jsonVersion": "1", "defs": {}, "levels": [{"fieldInstances": [
        {"__value": "theme [1].wav", "__type": "FilePath"}, {"__type": "FilePath", "__value": "run.bin"},
        {"__type": "String", "__value": "a.tmx"}]}]}, ["doors/theme [1].wav", "doors/run.bin"]),
    "kenney/tiles.xml": ('<TextureAtlas imagePath="sheet.png"/>', ["kenney/tiles.png"]),
    "kenney/moved.json": ({"frames": {}, "meta": {"image": "../../../Desktop/hero.png"}}, ["kenney/hero.png"]),
    "kenney/hero.json": ({"frames": {}, "meta": {"image": "../s1.png"}}, ["s1.png"]),
    "tiled/a.lua": ('return {\n version = "1.10",\n luaversion = "5.1",\n name = "\\" image = ",\n'
                    ' properties = {["image"] = "no.png"},\n tilesets = {{image="lua.png"},\n'
                    '{exportfilename = "b.TSJ"}}}', ["tiled/lua.png", "tiled/b.TSJ"]),
    "font.txt": ('info face="A"\npage id=0 file="f3.png"\n', ["f3.png"]),
    "easel.json": ({"images": ["s3.png"], "frames": [], "texturepacker": []}, ["s3.png"]),
    "bones_tex.json": ({"imagePath": "s4.png", "SubTexture": []}, ["s4.png"]),
    "gdx.pack": ("\ns5.png\nformat: RGBA8888\n", ["s5.png"]),
    "comment.json": ('// exported\n{"frames": {}, "meta": {"image": "s1.png"}}', ["s1.png"]),
    "comment.tsj": ('/* a */ {"image": "s1.png", "tilewidth": 4, "tilecount": 1}', ["s1.png"]),
    "commas.json": ('{"frames": [{"a": "\\"",}, /* " */ ], "meta": {"image": "s,].png", // "\n},}', ["s,].png"]),
    "own.lua": ('return {version = "1", image = "no.png"}', []),
    "own.txt": ("page 1 file=no.png", []),
    "animation.json": ({"images": ["no.png", "s1.png"], "frames": 2}, ["s1.png"]),
    "list.json": ('[{"frames": {}, "meta": {"image": "no.png"}}]', []),
    "string.json": ('"meta"', []),
    "own.json": ({"image": "no.png", "meta": {"image": "no.png"}}, []),
    "own.xml": ('<map><image source="no.png"/></map>', []),
    "script.tsx": ('export const a = <image source="no.png"/>;', []),
}


class NamedFilesTest(ArtTest):
    def needs(self):
        """The paths of the products that each product depends on."""
        catalog = self.catalog()
        paths = {(entry["asset_id"], entry["sub_id"]): entry["path"] for entry in catalog}
        return {entry["path"]: sorted(paths[other["asset_id"], other["sub_id"]] for other in entry["dependencies"])
                for entry in catalog}

    def test_each_tool_s_files_ship_with_what_they_name_however_they_were_saved(self):
        files = {name: WAV if name.endswith(".wav") else PNG for _, names in SAMPLES.values() for name in names}
        files |= {name: content for name, (content, _) in SAMPLES.items()}
        wanted = {name: sorted(names) for name, (_, names) in SAMPLES.items()}
        for folder, start, line_end in (("windows/", "\ufeff", "\r\n"), ("mac/", "", "\r")):
            for name, content in [item for item in files.items() if not item[0].startswith("windows/")]:
                text = json.dumps(content, indent=1) if isinstance(content, dict) else content
                files[folder + name] = text if isinstance(text, bytes) else start + text.replace("\n", line_end)
            wanted |= {folder + name: sorted(folder + other for other in names) for name, (_, names) in SAMPLES.items()}
        printed = self.build({**files, "a.pack": {"assets": ["tiled/a.tmx"]}, "4913": "a level",
                              "assetninja.json": {"rules": [{"match": "gdx.pack", "builder": "copy"}]}})
        self.assertNotIn("warning", printed)
        needs = self.needs()
        self.assertEqual({name: needs[name] for name in wanted}, wanted)
        self.assertEqual((self.product("shared/art/a.png"), self.product("4913")), (PNG, b"a level"))
        self.assertIn("shared/art/a.png.ktx2", needs)
        with zipfile.ZipFile(self.output / "a.pack.zip") as archive:
            self.assertEqual(sorted(archive.namelist()[1:]),
                             sorted(["tiled/a.tmx", "shared/art/a.png", *wanted["tiled/a.tmx"]]))

    def test_the_copy_follows_each_edit_and_keeps_the_ids_of_what_shipped_anyway(self):
        def shipped():
            return {entry["path"]: entry["label"] for entry in self.catalog() if ".png" in entry["path"]}

        preamble = "add_asset_command(shrink PATTERNS own.png OUTPUTS <DIR>/<NAME> COMMAND cp <SOURCE> <OUTPUT>)"
        files = {name: PNG for name in ("a.png", "b.png", "copied.png", "own.png", "part.png")}
        self.build({**files, **{f"{name}.tsx": tileset(f"{name}.png") for name in ("a", "copied", "own", "part")},
                    "again.tsx": tileset("a.png"), "part.texture": {"array": ["part.png"]},
                    "copied.png.asset.json": {"builder": "copy"}}, "BUILDERS shrink stock",
                   preamble=preamble)
        others = {"a.png.ktx2": "", "b.png.ktx2": "", "copied.png": "", "own.png": "", "part.png": "original"}
        self.assertEqual(shipped(), {**others, "a.png": "original"})
        self.assertIn("'a.tsx' names it",
                      run(PREFIX / "bin" / "assetninja", "explain", "--target-file",
                          self.output.parent / ".assetninja/assets.target", "a.png").decode())

        repainted = save(photo(8, 8))
        self.build({"a.png": repainted, "a.tsx": tileset("b.png"), "part.tsx": tileset("part.png") + "\n"})
        self.assertEqual(shipped(), {**others, "a.png": "original", "b.png": "original"})
        self.assertEqual(self.product("a.png"), repainted)
        (self.assets / "again.tsx").unlink()
        self.build({})
        self.assertEqual(shipped(), {**others, "b.png": "original"})
        self.assertFalse((self.output / "a.png").exists())
        (self.assets / "b.png").unlink()
        self.assertIn("a.tsx:3: error: the image 'b.png' is missing", self.build({}, succeeds=False))
        self.build({"b.png": repainted})
        self.check_a_clean_build_is_the_same("BUILDERS shrink stock", preamble=preamble)

    def test_a_name_that_cannot_ship_is_an_error(self):
        self.check_refusals({
            "missing.fnt": ('page id=0 file="gone[1].png"', "the image 'gone[1].png' is missing"),
            "case.tsx": (tileset("A.PNG"), "there is no source 'A.PNG'"),
            "off.tsx": (tileset("off.png"), "'off.png' is not shipped"),
            "outside.tsx": (tileset("../a.png"), "'../a.png' is outside the source folders"),
            "absolute.tsx": (tileset("C:/art/a.png"), "is an absolute path"),
            "lost.xml": ('<TextureAtlas imagePath="gone/a.png.png"/>', "the image 'gone/a.png.png' is missing"),
            "far.xml": ('<TextureAtlas imagePath="../gone.png"/>', "is outside the source folders"),
            "a.json": ({"frames": {}, "meta": {"image": "off.png", "normalMap": "n.png"}}, "'n.png' is missing"),
            "a.tpsheet": ({"frames": {}, "meta": {"image": "A.png"}}, "there is no source 'A.png'"),
            "map.tmx": ('<map tilewidth="4"><tileset source="gone.tsx"/></map>', "there is no source 'gone.tsx'"),
            "odd.tx": ('<template><tileset source="gone[1].tsx"/></template>', "there is no source 'gone[1].tsx'"),
            "cut.fnt": (b"BMF\3" + block(3, b"a.png\0")[:-2], "cut short"),
        }, {"a.png": PNG, "off.png": PNG, "off.png.asset.json": {"builder": "none"}})

    def test_one_line_ships_images_and_sounds_as_they_are(self):
        files = {"a.png": PNG, "b.wav": b"RIFF", "a.tsx": tileset("a.png").encode(), "cut.tmj": b'{"tilewidth":',
                 "alone.tsx": tileset("no.png").encode(), "wide.tsx": tileset("a.png").encode("utf-16"),
                 "broken.json": b'{"frames": {oops}, "meta": {}}', "own.json": b'{"meta": oops}',
                 "wide.json": '{"frames": {}, "meta": {"image": "a.png"}}'.encode("utf-16"),
                 "own.txt": "words".encode("utf-16")}
        printed = self.build({**files, **rules("copy", {"alone.tsx": {"named_files": False, "type": "tiles"}})},
                             "BUILDERS shader atlas pack copy")
        self.assertEqual({entry["path"]: self.product(entry["path"]) for entry in self.catalog()}, files)
        self.assertEqual([entry["path"] for entry in self.catalog() if entry["type"] == "tiles"], ["alone.tsx"])
        self.assertEqual(self.needs()["a.tsx"], ["a.png"])
        self.assertIn("wide.tsx: warning: the file is UTF-16", printed)
        self.assertIn("wide.json: warning: the file is UTF-16", printed)
        self.assertIn("broken.json: warning: the file is not valid JSON", printed)
        self.assertNotRegex(printed, r"own\.\w+: warning")
        self.assertIn("cut.tmj: warning: the file is not valid JSON", printed)
