from __future__ import annotations

import zipfile
from pathlib import Path

from models import character
from packs import stored_offsets
from support import ArtTest, run


class PackTest(ArtTest):
    def members(self, pack: str) -> list[str]:
        with zipfile.ZipFile(self.output / f"{pack}.zip") as archive:
            return archive.namelist()[1:]

    def test_a_pack_is_an_aligned_zip_of_the_closure_with_its_own_catalog(self) -> None:
        self.build({"a.pack": {"assets": ["hero.gltf", "text/**"], "compress": ["*.txt"]}, "hero.gltf": character(),
                    "text/a.txt": "words " * 999, "text/größe.bin": "x", "text/empty.bin": "", "unused.bin": "y"})
        pack = self.output / "a.pack.zip"
        run("unzip", "-t", pack)
        wanted = [entry for entry in self.catalog() if entry["source"] != "unused.bin" and entry["type"] != "pack"]
        self.assertEqual(sum(entry["type"] == "texture" for entry in wanted), 2)
        with zipfile.ZipFile(pack) as archive:
            self.assertEqual(self.catalog(Path(archive.extract("assets.catalog", self.root))), wanted)
            self.assertEqual({name: archive.read(name) for name in self.members("a.pack")},
                             {entry["path"]: self.product(entry["path"]) for entry in wanted})
            self.assertLess(archive.getinfo("text/a.txt").compress_size, 100)
        self.assertEqual([offset % 4096 for offset in stored_offsets(pack)], [0] * len(wanted))
        self.check_a_clean_build_is_the_same(TZ="NZST-12")

    def test_it_leaves_out_what_other_packs_hold(self) -> None:
        printed = self.build({"base.pack": {"assets": ["a.txt", "gone/*"]}, "a.txt": "A", "more/b.txt": "B",
                              "more/all.PACK": {"assets": ["**"], "without": ["../base.pack"], "alignment": 16}})
        self.assertEqual((self.members("base.pack"), self.members("more/all.PACK")), (["a.txt"], ["more/b.txt"]))
        self.assertLess(len(self.product("more/all.PACK.zip")), 1024)
        self.assertIn("base.pack: warning: 'gone/*' matches no asset", printed)

    def test_without_goes_by_the_members_of_just_the_packs_that_it_names(self) -> None:
        self.build({"a.txt": "A", "b.txt": "B", "c.txt": "C", "c.pack": {"assets": ["c.txt"]},
                    "b.pack": {"assets": ["b.txt", "c.txt"], "without": ["c.pack"]},
                    "one.pack": {"assets": ["*.txt"], "without": ["b.pack"]},
                    "both.pack": {"assets": ["*.txt"], "without": ["b.pack", "c.pack"]}})
        self.assertEqual((self.members("one.pack"), self.members("both.pack")), (["a.txt", "c.txt"], ["a.txt"]))

    def test_it_chooses_its_file_name(self) -> None:
        self.build({"a.txt": "A", "packs/a.pack": {"assets": ["a.txt"], "name": "base.pk3"},
                    "packs/b.pack": {"assets": ["a.txt"], "name": "../top.pak"},
                    "packs/c.pack": {"assets": ["a.txt"], "name": "dlc/c.pak"}})
        self.assertEqual([entry["path"] for entry in self.catalog() if entry["type"] == "pack"],
                         ["packs/base.pk3", "top.pak", "dlc/c.pak"])
        run("unzip", "-t", self.output / "packs/base.pk3")

    def test_bad_input_is_told_its_cause(self) -> None:
        self.check_refusals({
            "missing.pack": ({"assets": ["gone.txt"]}, "there is no source 'gone.txt'"),
            "typo.pack": ({"asets": []}, "unknown key 'asets'"),
            "absolute.pack": ({"assets": ["C:\\game\\a.txt"]}, "absolute path"),
            "away.pack": ({"assets": [], "name": "../a.pak"}, "is outside"),
            "odd.pack": ({"assets": [], "alignment": 24}, "power of two"),
            "self.pack": ({"assets": [], "without": ["self.pack"]}, "not another .pack file"),
        })
