"""Tells products from sources in a folder that has both, as the build does."""

from __future__ import annotations

import os

_MARKER = ".assetninja-source-lock"
_LIST = ".assetninja-owned"
_CATALOG = "assets.catalog"


class ProductFilter:
    """Make one after the files have been listed, so that it knows of all that the build has put among them."""

    def __init__(self) -> None:
        self._owners: dict[str, tuple[str, set[str]] | None] = {}

    def is_product(self, file: str) -> bool:
        owner = self._owner_of(os.path.dirname(file))
        return owner is not None and (os.path.basename(file) == _CATALOG
                                      or os.path.relpath(file, owner[0]).replace(os.sep, "/") in owner[1])

    def _owner_of(self, folder: str) -> tuple[str, set[str]] | None:
        """The nearest folder at or above `folder` that has both sources and products, and the paths of those."""
        if folder not in self._owners:
            if os.path.isfile(os.path.join(folder, _MARKER)):
                self._owners[folder] = folder, _read_written_paths(os.path.join(folder, _LIST))
            else:
                above = os.path.dirname(folder)
                self._owners[folder] = None if above == folder else self._owner_of(above)
        return self._owners[folder]


def _read_written_paths(file: str) -> set[str]:
    paths: set[str] = set()
    if os.path.isfile(file):
        with open(file, encoding="utf-8", errors="surrogateescape", newline="\n") as lines:
            for line in lines.read().split("\n")[:-1]:
                if line.startswith("f "):
                    paths.add(line.split(" ", 4)[-1])
                elif line.startswith(("x ", "a ")):
                    paths.discard(line[2:])
    return paths
