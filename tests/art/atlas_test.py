from __future__ import annotations

import io
import random
import re
import struct
import zipfile
from collections import namedtuple

import numpy as np
from images import Ktx2, photo, save
from support import ArtTest, rules

Sprite = namedtuple("Sprite", "page x y width height offset_x offset_y full_width full_height")


def read_layout(file):
    """The pages' paths and sizes, and the sprites by name."""
    stream = io.BytesIO(file[8:])

    def numbers(count):
        return struct.unpack(f"<{count}I", stream.read(4 * count))

    def named(count):
        return [(stream.read(numbers(1)[0]).decode(), numbers(count)) for _ in range(numbers(1)[0])]

    return named(2), {name: Sprite(*fields) for name, fields in named(9)}


def picture(seed, width, height, margins=(0, 0, 0, 0)):
    """Noise that is nowhere clear, with clear margins at the top, the bottom, the left and the right."""
    texels = np.random.default_rng(seed).integers(1, 256, (height, width, 4), np.uint8)
    return np.pad(texels, (margins[:2], margins[2:], (0, 0)))


class AtlasTest(ArtTest):
    def check_atlas(self, source, pictures, extrude=1, padding=0):
        """Each picture must come back from its page, with its edge repeated and nothing else near it."""
        pages, sprites = read_layout(self.product(source + ".layout"))
        self.assertEqual(list(sprites), sorted(pictures))
        texels = [Ktx2(self.product(path)).decode() for path, _ in pages]
        self.assertEqual([page.shape[1::-1] for page in texels], [size for _, size in pages])
        claims = [np.zeros(page.shape[:2], int) for page in texels]
        for name, at in sprites.items():
            cell = np.s_[at.y - extrude:at.y + at.height + extrude, at.x - extrude:at.x + at.width + extrude]
            kept = np.s_[at.offset_y:at.offset_y + at.height, at.offset_x:at.offset_x + at.width]
            wanted = np.pad(pictures[name][kept], ((extrude, extrude), (extrude, extrude), (0, 0)), "edge")
            got = texels[at.page][cell]
            np.testing.assert_array_equal(got * (got[..., 3:] > 0), wanted, name)
            self.assertEqual((pictures[name][kept][..., 3].sum(), (at.full_height, at.full_width)),
                             (pictures[name][..., 3].sum(), pictures[name].shape[:2]))
            claims[at.page][cell[0].start:cell[0].stop + padding, cell[1].start:cell[1].stop + padding] += 1
        self.assertEqual({claimed.max() for claimed in claims}, {1})
        return pages, sprites

    def test_random_sprites_come_back_from_their_pages(self):
        choose = random.Random(1).randint
        files, cases = {}, []
        for case in range(8):
            options = {"extrude": choose(0, 3), "padding": choose(0, 3), "page_size": choose(50, 130)}
            pictures = {f"{i % 3}/s{i}": picture(i, choose(1, 40), choose(1, 40), [choose(0, 2) for _ in range(4)])
                        for i in range(choose(1, 40))}
            files |= {f"[{case}]/art/{name}.png": save(texels) for name, texels in pictures.items()}
            files[f"[{case}]/a.sprites"] = {"sprites": ["./art/**/*.png"], **options}
            cases.append((f"[{case}]/a.sprites", pictures, options))
        self.assertNotIn("warning", self.build(files))
        counts = []
        for source, pictures, options in cases:
            pages, sprites = self.check_atlas(source, pictures, options["extrude"], options["padding"])
            self.assertLessEqual(max(max(size) for _, size in pages), options["page_size"])
            self.assertEqual({name: at.width * at.height for name, at in sprites.items()},
                             {name: np.count_nonzero(texels[..., 3]) for name, texels in pictures.items()})
            counts.append(len(pages))
        self.assertTrue(min(counts) == 1 and max(counts) > 3, counts)
        self.assertEqual({entry["type"] for entry in self.catalog()}, {"atlas", "texture"})
        self.assertEqual(len(self.catalog()), len(cases) + sum(counts))

    def test_painting_within_the_bounds_changes_one_page_and_prunes_what_needs_the_layout(self):
        pictures = {f"s{i}": picture(i, 20, 20, (2, 2, 2, 2)) for i in range(12)}
        self.build({**{f"art/{name}.png": save(texels) for name, texels in pictures.items()},
                    "a.sprites": {"sprites": "art/*.png", "page_size": 48}, "a.pack": {"assets": ["a.sprites"]}})
        with zipfile.ZipFile(self.output / "a.pack.zip") as archive:
            self.assertEqual(sorted(archive.namelist()[1:]),
                             [*(f"a.sprites.{n}.ktx2" for n in range(3)), "a.sprites.layout"])
        (self.assets / "a.pack").unlink()
        self.build({})

        def times():
            return {path.name: path.stat().st_mtime_ns for path in self.output.glob("a.sprites*")}

        before = times()
        pictures["s5"] = picture(99, 20, 20, (2, 2, 2, 2))
        printed = self.build({"art/s5.png": save(pictures["s5"])})
        page = self.check_atlas("a.sprites", pictures)[1]["s5"].page
        self.assertEqual([name for name, time in times().items() if time != before[name]], [f"a.sprites.{page}.ktx2"])
        self.assertEqual(re.findall(r"\b(page \d|layout)\b", printed), [f"page {page}"], printed)

        pictures["s5"] = picture(99, 30, 9)
        pictures["new"] = picture(100, 3, 3)
        for name in [f"s{i}" for i in range(6, 12)]:
            del pictures[name]
            (self.assets / f"art/{name}.png").unlink()
        self.build({f"art/{name}.png": save(pictures[name]) for name in ("s5", "new")})
        self.assertEqual(len(self.check_atlas("a.sprites", pictures)[0]), 2)
        self.assertEqual(len(times()), 3)
        self.check_a_clean_build_is_the_same()

    def test_names_kinds_of_image_and_settings(self):
        pictures = {"a": picture(1, 5, 3, (1, 0, 0, 4)), "sub/b": picture(2, 2, 9), "logo": picture(3, 6, 6),
                    "empty": np.zeros((4, 4, 4), np.uint8)}
        printed = self.build({
            "ui/a.PNG": save(pictures["a"]), "ui/sub/b.tga": save(pictures["sub/b"], "TGA"), "ui/notes.txt": "kept",
            "ui/empty.png": save(pictures["empty"]), "ui/._a.png": "junk", "other/logo.png": save(pictures["logo"]),
            "ui/whole.sprites": '\ufeff{"sprites": ["./**", "other\\\\logo.png"],\r\n "trim": false} // a comment\r\n',
            "cut.sprites": {"sprites": ["ui/*.png", "gone/*.png"]}, "none.sprites": {"sprites": []},
            "font.fnt": 'page file="other/logo.png"', "photo.png": save(photo(21, 13)),
            "small.sprites": {"sprites": ["photo.png", "other/logo.png"]},
            **rules("atlas", {"small.sprites": {"format": "bc7", "mips": True, "premultiply": True}})})
        self.assertEqual(self.check_atlas("ui/whole.sprites", pictures)[1]["a"][3:], (9, 4, 0, 0, 9, 4))
        _, cut = self.check_atlas("cut.sprites", {name: pictures[name] for name in ("a", "empty")})
        self.assertEqual((cut["a"][3:], cut["empty"][3:]), ((5, 3, 0, 1, 9, 4), (1, 1, 0, 0, 4, 4)))
        self.assertEqual(re.findall("warning: (.*)", printed), ["'gone/*.png' matches no image"])
        self.assertEqual(read_layout(self.product("none.sprites.layout")), ([], {}))
        self.assertEqual([path for path in sorted(self.products()) if ".sprites" not in path],
                         ["assets.catalog", "font.fnt", "other/logo.png", "ui/notes.txt"])
        plain, small = (Ktx2(self.product(f"{name}.sprites.0.ktx2")) for name in ("cut", "small"))
        self.assertEqual([(page.kind, len(page.stored) > 1, page.is_premultiplied) for page in (plain, small)],
                         [("rgba8 srgb", False, False), ("bc7 srgb", True, True)])
        self.assertEqual({(at.x % 4, at.y % 4) for at in read_layout(self.product("small.sprites.layout"))[1].values()},
                         {(1, 1)})

    def test_images_are_left_out_by_exclude_and_by_items_with_an_exclamation_mark(self):
        def check(sprites, textures):
            self.assertEqual(list(read_layout(self.product("s/g.sprites.layout"))[1]), sprites)
            self.assertEqual(sorted(path for path in self.products() if ".png" in path),
                             [f"s/{name}.png.ktx2" for name in textures])

        names = ["a", "b", "big/c", "big/d", "drafts/secret", "drafts/keep", "e_wip", "ok_wip"]
        printed = self.build({**{f"s/{name}.png": save(picture(1, 2, 2)) for name in names},
                              "s/g.sprites": {"sprites": ["s/**", "!s/b.png", "!./big/**", "s/b*/d.png"]}},
                             "EXCLUDE drafts/ *_wip.png !ok_wip.png !keep.png")
        self.assertNotIn("warning", printed)
        check(["a", "big/d", "ok_wip"], ["b", "big/c"])
        printed = self.build({"s/g.sprites": {"sprites": ["!s/b.png", "s/**", "!s/a.png", "s/drafts/*"]}})
        check(["b", "big/c", "big/d", "ok_wip"], ["a"])
        self.assertEqual(sorted(re.findall("warning: (.*)", printed)),
                         ["'!s/b.png' leaves out no image of the items before it",
                          "'s/drafts/*' matches only images that EXCLUDE leaves out"])
        lists = self.root / "CMakeLists.txt"
        lists.write_text(lists.read_text().replace("*_wip.png", "big/"))
        self.build({})
        check(["b", "e_wip", "ok_wip"], ["a"])
        self.check_refusals({
            "named.sprites": ({"sprites": ["s/big/c.png"]}, "EXCLUDE leaves out the image 's/big/c.png'"),
            "outside.sprites": ({"sprites": ["!../a.png"]}, "'../a.png' is outside the source folders")})

    def test_bad_input_is_told_its_cause(self):
        image = save(picture(1, 15, 4))
        self.check_refusals({
            "missing.sprites": ({"sprites": ["gone.png"]}, "cannot find the image 'gone.png'"),
            "folder.sprites": ({"sprites": ["a"]}, "'a' names no image"),
            "twice.sprites": ({"sprites": ["a/*.png", "b/*.png"]}, "'a/x.png' and 'b/x.png' would both be"),
            "large.sprites": ({"sprites": ["a/x.png"], "page_size": 16}, "'a/x.png' is 15x4"),
            "typo.sprites": ({"sprites": [], "paddng": 1}, "unknown key 'paddng'"),
            "cut.png": (image[:60], "cut short"),
            "mine.atlas-pages": ("text", "not one of the atlas builder's own files"),
        }, {"a/x.png": image, "b/x.png": image, "cut.sprites": {"sprites": ["cut.png"]}})
