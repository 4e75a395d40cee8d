"""Builds the porting guide's projects, with the rules from before and with those from after."""

import os
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from manual import PREFIX, REPOSITORY, expand


def read_files(folder, *patterns):
    return {file.relative_to(folder).as_posix(): file.read_bytes()
            for pattern in patterns for file in folder.rglob(pattern) if file.is_file()}


def read_zip(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Porting(unittest.TestCase):
    def run_program(self, *command, **variables):
        environment = {name: value for name, value in os.environ.items() if not name.startswith("ASSETNINJA_")}
        result = subprocess.run(command, env=environment | {"ASSETNINJA_CACHE": "off"} | variables,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertNotIn("warning", result.stdout.lower())
        return result.stdout

    def make(self, project, **variables):
        return self.run_program("ninja", "-C", project / "build", **variables)

    def port(self, name, before, after, files_before={}):
        """Returns two built copies of a project in tests/projects, which must have the rules from after."""
        root = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, root)
        lists = (REPOSITORY / "tests/projects" / name / "CMakeLists.txt").read_text()
        self.assertIn(expand(after), lists)
        for folder, rules in (("before", before), ("after", after)):
            shutil.copytree(REPOSITORY / "tests/projects" / name, root / folder)
            (root / folder / "CMakeLists.txt").write_text(lists.replace(expand(after), expand(rules)))
            for path, text in files_before.items() if folder == "before" else ():
                (root / folder / path).write_text(text)
            self.run_program("cmake", "-S", root / folder, "-B", root / folder / "build", "-G", "Ninja",
                             f"-DCMAKE_PREFIX_PATH={PREFIX}")
            self.make(root / folder)
        return root / "before", root / "after"

    def test_permutations_embedded_in_a_program(self):
        self.assertEqual(expand("{{docs/porting.md#hundreds-of-permutations-embedded-in-c json}}"),
                         (REPOSITORY / "tests/projects/permutations/shaders/reduce.comp.asset.json").read_text())
        # The old rules start glslc for each permutation, so the test leaves them 14.
        fewer = expand("{{docs/porting.md#hundreds-of-permutations-embedded-in-c cmake}}")
        fewer = fewer.replace("32 64 128 256", "64").replace("2 4 8 16", "4")
        table = 'struct { const char* name; unsigned code[999]; } all[] = {\n#include "kernels.inc"\n};\nint main() {}'
        before, after = self.port("permutations", fewer,
                                  "{{docs/porting.md#hundreds-of-permutations-embedded-in-c cmake 2}}",
                                  {"main.cpp": table})
        self.assertEqual(len(read_files(after / "build/kernels", "*.spv", "*.json")), 224)
        old = read_files(before / "build", "*.spv.inc")
        self.assertEqual(len(old), 14)
        for name, text in old.items():
            words = b"".join(int(word, 16).to_bytes(4, "little") for word in text.strip(b"{}\n").split(b","))
            embedded = subprocess.check_output([after / "build/engine", name.removesuffix(".inc")])
            self.assertEqual(embedded[12:], words[12:], name)  # The third word names the tool.

        settings = after / "shaders/reduce.comp.asset.json"
        settings.write_text(settings.read_text().replace("[2, 4, 8, 16]", "[2, 4, 8, 16, 32]"))
        self.assertIn("kernels: 56 built", self.make(after))

    def test_products_beside_their_sources(self):
        before, after = self.port("beside_sources", "{{docs/porting.md#products-beside-their-sources cmake}}",
                                  "{{docs/porting.md#products-beside-their-sources cmake 2}}")
        self.assertEqual(set(read_files(after / "shaders", "*.spv")), {"sky/sky.frag.spv", "sky/sky.vert.spv"})
        self.assertEqual(set(read_files(before / "shaders", "*.spv")), {"sky/sky.frag.spv", "sky/sky.vert.spv"})
        self.assertIn("up to date", self.make(after))
        self.run_program("ninja", "-C", after / "build", "shaders-clean")
        self.assertEqual(read_files(after / "shaders", "[!.]*"),
                         read_files(REPOSITORY / "tests/projects/beside_sources/shaders", "*"))

    def test_an_archive_of_everything(self):
        before, after = self.port("archive", "{{docs/porting.md#an-archive-of-everything cmake}}",
                                  "{{docs/porting.md#an-archive-of-everything cmake 2}}")
        archive = after / "build/data/data.zip"
        self.assertEqual(read_zip(archive), read_zip(before / "build/data.zip"))
        self.assertEqual(read_zip(archive)["maps/harbour.bin"], b"crane 1 2\npier 3 4\n")

        (after / "data/text/intro.txt").rename(after / "data/-intro.txt")
        (after / "CMakeLists.txt").write_text(
            (after / "CMakeLists.txt").read_text().replace("<INPUT_PATHS>", "./<INPUT_PATHS>"))
        self.make(after)
        self.assertEqual([Path(name).name for name in read_zip(archive)], ["-intro.txt", "defaults.ini", "harbour.bin"])
        self.run_program("cmake", "--install", after / "build", "--prefix", after / "installed")
        self.assertEqual(set(read_files(after / "installed/share/game", "*")), {"assets.catalog", "data.zip"})

    def test_a_tool_with_a_sidecar(self):
        before, after = self.port("sidecar", "{{docs/porting.md#a-tool-with-a-sidecar-and-its-own-depfile cmake}}",
                                  "{{docs/porting.md#a-tool-with-a-sidecar-and-its-own-depfile cmake 2}}")
        self.assertEqual(read_files(after / "build/fonts", "title*"),
                         read_files(before / "build", "*.page", "*.metrics"))
        for observing, glyphs, pages in (("on", 1, 3), ("off", 2, 2), ("off", 3, 1)):
            (after / "fonts/title.options").write_text(f"{glyphs}\n")
            self.make(after, ASSETNINJA_OBSERVE=observing)
            self.assertEqual(len(read_files(after / "build/fonts", "*.page")), pages)
