"""OBJ files as a whole."""

from __future__ import annotations

import codecs
from itertools import pairwise
from random import Random

import numpy as np

from glb import LINKS, Array
from models import CORNERS, IMAGES, MTL, OBJ
from parts import PartsTest


def areas(corners: Array) -> Array:
    """Of triangles in the plane z = 0. One that faces down has a negative area."""
    a, b, c = corners.reshape(-1, 3, 3).transpose(1, 0, 2)
    return np.array(np.cross(b - a, c - a)[:, 2] / 2)


def random_polygon(seed: int) -> list[tuple[int, int]]:
    """The rim of a tree of cells on a grid, with a corner at every step."""
    random = Random(seed)
    cells = {(0, 0)}
    rooms = [(0, 0)]
    for _ in range(40):
        (x, y), (dx, dy) = random.choice(rooms), random.choice([(1, 0), (0, 1), (-1, 0), (0, -1)])
        if (x + 2 * dx, y + 2 * dy) not in cells:
            rooms.append((x + 2 * dx, y + 2 * dy))
            cells |= {(x + dx, y + dy), rooms[-1]}
    edges = {edge for x, y in cells for edge in pairwise([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)])}
    onward = {start: end for start, end in edges if (end, start) not in edges}
    rim = [random.choice(sorted(onward))]
    while len(rim) < len(onward):
        rim.append(onward[rim[-1]])
    return rim


class ObjTest(PartsTest):
    def test_obj(self) -> None:
        self.build({"a.OBJ": OBJ, "crate.mtl": MTL, **IMAGES})
        self.assertEqual(sorted(self.parts("a.OBJ")), ["material/Glass", "material/Wood", "mesh/Lid", "scene"])
        self.assertEqual(sorted(self.textures("a.OBJ", "material/Wood")), ["bc1 srgb", "bc4", "bc5"])
        self.assertIn("roughnessTexture", self.part("a.OBJ", "material/Wood").json["materials"][0]["extensions"][LINKS])
        [glass] = self.part("a.OBJ", "material/Glass").json["materials"]
        self.assertEqual((glass["alphaMode"], glass["pbrMetallicRoughness"]["baseColorFactor"]),
                         ("BLEND", [0.25, 0.5, 1, 0.5]))
        mesh = self.part("a.OBJ", "mesh/Lid")
        positions = mesh.attribute("POSITION")
        self.assertEqual(len(positions), 9)
        np.testing.assert_array_equal(mesh.attribute("TEXCOORD_0"), positions[:, :2] * [0.5, -1] + [0, 1])
        self.assertNotIn("crate.mtl", self.products())

    def test_obj_as_windows_saves_it(self) -> None:
        self.build({"a.obj": OBJ, "crate.mtl": MTL, **IMAGES})
        clean = self.products()
        self.build({name: codecs.BOM_UTF8 + text.strip().replace("\n", " \r\n").encode()
                    for name, text in {"a.obj": OBJ, "crate.mtl": MTL}.items()})
        self.assertEqual(self.products(), clean)

    def test_what_cannot_be_kept_is_reported(self) -> None:
        printed = self.build({"a.obj": OBJ, "crate.mtl": "newmtl Wood\nKd 1 0 0\n"})
        self.assertRegex(printed, "a.obj: warning: the products leave out .*material 'Glass'")

    def test_concave_and_keyholed_faces_are_covered_exactly(self) -> None:
        window = [(0, 0), (3, 0), (3, 3), (0, 3), (0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1)]
        two_windows = [(0, 0), (1, 1), (1, 2), (2, 2), (2, 1), (1, 1), (0, 0), (5, 0), (4, 1), (3, 1), (3, 2), (4, 2),
                       (4, 1), (5, 0), (5, 3), (0, 3)]
        dart = [(0, 0), (2, 1), (4, 0), (2, 4)]
        polygons = [shape[i:] + shape[:i] for shape in (window, two_windows, dart) for i in range(len(shape))]
        polygons += [random_polygon(seed) for seed in range(20)]
        polygons += [polygon[::-1] for polygon in polygons]
        self.build({"a.obj": "".join(
            f"o {number}\n" + "".join(f"v {x} {y} 0\n" for x, y in polygon)
            + f"f {' '.join(map(str, range(-len(polygon), 0)))}\n" for number, polygon in enumerate(polygons))})
        meshes = self.rig("a.obj").pose()
        for number, polygon in enumerate(polygons):
            whole = sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise([*polygon, polygon[0]])) / 2
            pieces = areas(meshes[str(number)]) * np.sign(whole)
            self.assertEqual((pieces.sum(), pieces.min() >= 0, len(pieces)), (abs(whole), True, len(polygon) - 2),
                             polygon)

    def test_faces_are_smooth_within_a_smoothing_group(self) -> None:
        roof = "v 0 1 0\nv 0 1 1\nv 1 0 0\nv -1 0 0\n"
        groups = {"same": ("1", "1"), "other": ("1", "2"), "off": ("on", "off")}
        self.build({f"{name}.obj": f"{roof}s {left}\nf 1 2 3\ns {right}\nf 2 1 4\n"
                    for name, (left, right) in groups.items()})
        for name in groups:
            mesh = self.part(f"{name}.obj", "mesh/defaultobject")
            on_ridge = mesh.attribute("NORMAL")[mesh.attribute("POSITION")[:, 1] == 1]
            np.testing.assert_allclose(np.abs(on_ridge), [[0, 1, 0] if name == "same" else [0.5 ** 0.5] * 2 + [0]] * 4,
                                       atol=1e-6)

    def test_lines_points_and_a_point_cloud(self) -> None:
        printed = self.build({"a.obj": f"{CORNERS}v nan nan nan\nl 1 2 3\np 1 3\nf 1 2 3\n", "cloud.obj": CORNERS})
        self.assertIn("cloud.obj: warning: the file has no faces", printed)
        for name, wanted in {"a.obj": {4: 3, 1: 4, 0: 2}, "cloud.obj": {0: 3}}.items():
            mesh = self.part(name, "mesh/defaultobject")
            self.assertEqual({primitive["mode"]: len(mesh.read(primitive["indices"]))
                              for primitive in mesh.json["meshes"][0]["primitives"]}, wanted)

    def test_a_file_that_is_cut_inside_a_statement_says_so(self) -> None:
        start = f"{CORNERS}vt 0 0\nvn 0 0 1\nf 1 2 3\n"
        ends = ["v 1 2", "v 1 2 -", "vt 0.5", "vn 0 0", "f", "f 1 2", "f 1/1 2/1 3", "f 1/1 2/1 3/", "f 1//1 2//1 3//",
                "f 1 2 3 \\", "usem"]
        self.check_refusals({f"{i}.obj": (start + end, "cut short") for i, end in enumerate(ends)})
        printed = self.build({"late.obj": start + "v 1 2 3.1", "a.obj": f"mtllib a.mtl\n{start}",
                              "a.mtl": "newmtl A\nKd 1 0."}, succeeds=False)
        self.assertIn("late.obj: warning: the file may be cut short", printed)
        self.assertIn("a.mtl:2: error: the file is cut short", printed)

    def test_bad_input_is_told_its_cause(self) -> None:
        self.check_refusals({
            "no materials.obj": (OBJ.replace("crate", "gone"), "cannot find the materials 'gone.mtl'"),
            "no texture.obj": (OBJ, "cannot find the texture 'wear.png'"),
            "index.obj": (f"{CORNERS}f 1 2 9\n", "a face names vertex 9, but the file has only 3"),
            "nan.obj": (f"{CORNERS}v -nan(ind) 0 0\nf 1 2 4\n", "a face has vertex 4, which is infinite or not"),
            "zero.obj": (f"{CORNERS}f 0 1 2\n", ":4: error: there is no vertex 0"),
            "comma.obj": ("v 0,5 0 0\n", ":1: error: '0,5' is not a finite number"),
            "words.obj": ("These are not the words of a model.\n", "it has no vertices"),
            "wide.obj": (OBJ.encode("utf-16"), "not text in UTF-8"),
            "latin.obj": (f"{CORNERS}o T\xfcr\nf 1 2 3\n".encode("cp1252"), ":4: error: this is not text in UTF-8"),
            "huge face.obj": (CORNERS + "f" + " 1 2 3" * 33334 + "\n", "100002 corners, and the limit is 100000"),
        }, {"crate.mtl": MTL})
