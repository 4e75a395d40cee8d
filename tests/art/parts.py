"""Finds the products of a model by their labels."""

from __future__ import annotations

from typing import Any
from urllib.parse import unquote

from glb import Model
from images import Ktx2
from poses import Rig
from support import ArtTest


class PartsTest(ArtTest):
    def parts(self, source: str) -> dict[str, Any]:
        return {entry["label"]: entry for entry in self.catalog() if entry["source"] == source}

    def part(self, source: str, label: str) -> Model:
        return Model(self.output / self.parts(source)[label]["path"])

    def rig(self, source: str) -> Rig:
        return Rig.of_products({entry["sub_id"]: self.output / entry["path"] for entry in self.parts(source).values()
                                if entry["type"].startswith("model_")})

    def needs(self, source: str, label: str) -> list[str]:
        """The labels of its product dependencies."""
        labels = {(entry["asset_id"], entry["sub_id"]): entry["label"] for entry in self.catalog()}
        return sorted(labels[name["asset_id"], name["sub_id"]] for name in self.parts(source)[label]["dependencies"])

    def textures(self, source: str, label: str) -> list[str]:
        """The formats of the files that a material's URIs lead to."""
        folder = (self.output / self.parts(source)[label]["path"]).parent
        images = self.part(source, label).json["images"]
        return [Ktx2((folder / unquote(image["uri"])).read_bytes()).kind for image in images]
