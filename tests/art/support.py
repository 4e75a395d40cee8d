"""A project that is built with the stock builders, through CMake and Ninja, against the installed package."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import unittest
from collections.abc import Mapping
from pathlib import Path
from typing import Any

PREFIX = Path(os.environ["ASSETNINJA_PREFIX"])

LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'4d' * 32}\nsize 12345\n"

Files = Mapping[str, Any]  # bytes, text, or what becomes JSON


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, capture_output=True).stdout


def rules(builder: str, settings_by_pattern: Mapping[str, Any]) -> Files:
    listed = [{"match": pattern, "settings": {builder: settings}} for pattern, settings in settings_by_pattern.items()]
    return {"assetninja.json": {"rules": listed}}


def run_checkers(folder: Path) -> Any:
    return json.loads(run("node", Path(os.environ["ART_CHECKERS"]) / "check.mjs", folder))


class ArtTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="art test ")
        self.addCleanup(scratch.cleanup)
        self.root = Path(scratch.name)
        self.assets = self.root / "assets"
        self.assets.mkdir()
        self.output = self.root / "build" / "assets"

    def write(self, files: Files) -> None:
        for name, content in files.items():
            text = content if isinstance(content, (bytes, str)) else json.dumps(content, indent=1)
            (self.assets / name).parent.mkdir(parents=True, exist_ok=True)
            (self.assets / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def build(self, files: Files, arguments: str = "", *, preamble: str = "", succeeds: bool = True,
              **variables: str) -> str:
        """Adds the files, builds, and returns what was printed. `arguments` are for add_asset_target."""
        self.write(files)
        if not self.output.exists():
            (self.root / "CMakeLists.txt").write_text(
                "cmake_minimum_required(VERSION 3.25)\nproject(Art NONE)\nfind_package(AssetNinja REQUIRED)\n"
                f"{preamble}\nadd_asset_target(assets ALL SOURCE_DIRS assets {arguments})\n")
            run("cmake", "-S", self.root, "-B", self.output.parent, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}")
        result = subprocess.run(["ninja", "-C", self.output.parent], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                env={**os.environ, "ASSETNINJA_CACHE": "off", **variables}, text=True, errors="replace")
        self.assertEqual(result.returncode == 0, succeeds, result.stdout)
        return result.stdout

    def check_refusals(self, cases: Mapping[str, tuple[Any, str]], others: Files = {}) -> None:
        """Each source must get an error that names it and has its cause."""
        printed = self.build({**others, **{name: content for name, (content, _) in cases.items()}}, succeeds=False)
        for name, (_, cause) in cases.items():
            errors = [line for line in printed.splitlines() if f"/{name}:" in line and "error: " in line]
            with self.subTest(name):
                self.assertIn(cause, "\n".join(errors), printed if not errors else "")

    def product(self, path: str) -> bytes:
        return (self.output / path).read_bytes()

    def products(self) -> dict[str, bytes]:
        return {path.relative_to(self.output).as_posix(): path.read_bytes() for path in self.output.rglob("*")
                if path.is_file() and not path.name.startswith(".")}

    def catalog(self, file: Path | None = None) -> list[dict[str, Any]]:
        listing = run(PREFIX / "bin" / "assetninja", "catalog", "--json", file or self.output / "assets.catalog")
        return [{key: value for key, value in entry.items() if key != "catalog"} for entry in json.loads(listing)]

    def check_a_clean_build_is_the_same(self, arguments: str = "", **variables: str) -> None:
        first = self.products()
        self.output = self.root / "another build" / "assets"
        self.build({}, arguments, **variables)
        second = self.products()
        self.assertEqual([path for path in {*first, *second} if first.get(path) != second.get(path)], [])
