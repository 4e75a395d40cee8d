"""The textures of a .material file, through a whole build."""

from __future__ import annotations

from typing import Any

from images import photo, save
from support import ArtTest, rules

PNG = save(photo(4, 4))
TYPE = {"lit.frag": "#version 450\nlayout(binding = 0) uniform sampler2D detail;\nvoid main() {}\n",
        "lit.materialtype": {"shaders": ["lit.frag"], "properties": {"detail": {"type": "texture"}}}}


def showing(texture: str) -> Any:
    return {"type": "lit.materialtype", "values": {"detail": texture}}


class MaterialTest(ArtTest):
    def test_a_texture_must_be_there_and_be_spelt_right(self) -> None:
        self.check_refusals({
            "gone.material": (showing("gone.png"), "there is no source 'gone.png'"),
            "case.material": (showing("Wood.png"), "there is no source 'Wood.png'"),
            "bare.material": (showing("wood"), "cannot find the texture 'wood'"),
            "brackets.material": (showing("gone [1].png"), "cannot find the texture 'gone [1].png'"),
            "default.materialtype": ({"shaders": ["lit.frag"],
                                      "properties": {"detail": {"type": "texture", "default": "gone.png"}}},
                                     "'gone.png'"),
        }, {**TYPE, "wood.png": PNG})

    def test_a_material_fails_when_its_texture_goes_but_does_not_follow_an_edit(self) -> None:
        self.build({**TYPE, "a.material": showing("wood.png"), "wood.png": PNG})
        self.assertNotIn("a.material", self.build({"wood.png": save(photo(8, 8))}))
        (self.assets / "wood.png").unlink()
        self.assertIn("a.material: error: there is no source 'wood.png'", self.build({}, succeeds=False))
        self.assertRegex(self.build(rules("material", {"*": {"allow_missing": True}})), "warning: .*wood.png")

    def test_a_texture_is_found_in_either_form_of_an_accent(self) -> None:
        self.assertNotIn("warning", self.build({**TYPE, "a.material": showing("caf\u00e9.png"), "cafe\u0301.png": PNG}))
        self.assertIn("cafe\u0301.png".encode(), self.product("a.material.bin"))
