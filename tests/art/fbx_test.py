"""FBX scenes at rest."""

from __future__ import annotations

import codecs
from typing import Any

import numpy as np
from numpy.testing import assert_allclose

from fbx import BLENDER, TRIANGLE, Fbx, Record, doubles, integers, layer, records, showcase
from glb import LINKS, Array
from images import photo, save
from parts import PartsTest
from poses import distance

ORDERS = ["XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"]


def move(offset: Any) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def turn(degrees: Any, order: str = "XYZ") -> Array:
    matrix = np.eye(4)
    for axis in map("XYZ".index, order):
        angle, step = np.radians(degrees[axis]), np.eye(4)
        a, b = (axis + 1) % 3, (axis + 2) % 3
        step[[a, a, b, b], [a, b, a, b]] = np.cos(angle), -np.sin(angle), np.sin(angle), np.cos(angle)
        matrix = step @ matrix
    return matrix


def scale(factors: Any) -> Array:
    return np.diag([*factors, 1])


def moved(matrix: Array) -> Array:
    return np.array((np.c_[TRIANGLE, np.ones(3)] @ matrix.T)[:, :3])


class FbxTest(PartsTest):
    def material(self, source: str, name: str) -> Any:
        return self.part(source, f"material/{name}").json["materials"][0]

    def test_every_form_of_the_file_gives_the_same_products(self) -> None:
        scene = showcase(save(photo()))
        forms = [scene.binary(), scene.binary(7700), scene.binary(order=">"), scene.text(),
                 codecs.BOM_UTF8 + scene.text().replace(b"\n", b"\r\n")]
        self.assertNotIn("warning", self.build({f"{i}.fbx": form for i, form in enumerate(forms)}))
        self.assertEqual(sorted(self.parts("0.fbx")),
                         ["animation/Take", "material/Paint", "mesh/Body", "scene", "skin/@Body"])
        self.assertEqual([node["name"] for node in self.rig("0.fbx").scene["nodes"]],
                         ["RootNode", '"Hip"', "Bone", "Body", "Eye", "Lamp"])
        products = self.products()
        for i in range(1, len(forms)):
            for path in (path for path in products if path.startswith("0.fbx") and "material_" not in path):
                self.assertEqual(products[f"{i}{path[1:]}"], products[path], (i, path))
        self.assertEqual(len(self.textures("3.fbx", "material/Paint")), 1)

    def test_the_whole_chain_of_a_transform(self) -> None:
        random = np.random.default_rng(1)
        scene, wanted = Fbx(), {}
        for number, order in enumerate(ORDERS):
            t, r, pre, post, geometric_r, r_offset, r_pivot, s_offset, s_pivot, geometric_t, s, geometric_s = (
                tuple(random.uniform(-size, size, 3).tolist()) for size in [3] + [180] * 4 + [2] * 7)
            parent = scene.mesh(
                order, Lcl_Translation=t, Lcl_Rotation=r, Lcl_Scaling=s, RotationOrder=number, PreRotation=pre,
                PostRotation=post, RotationOffset=r_offset, RotationPivot=r_pivot, ScalingOffset=s_offset,
                ScalingPivot=s_pivot, GeometricTranslation=geometric_t, GeometricRotation=geometric_r,
                GeometricScaling=geometric_s)
            scene.mesh(f"{order} child", parent, Lcl_Translation=(0.001, 0, 0), PreRotation=(90, 0, 0),
                       RotationActive=False)
            world = (move(t) @ move(r_offset) @ move(r_pivot) @ turn(pre) @ turn(r, order) @ turn(post).T
                     @ move(np.negative(r_pivot)) @ move(s_offset) @ move(s_pivot) @ scale(s)
                     @ move(np.negative(s_pivot)))
            wanted[order] = moved(world @ move(geometric_t) @ turn(geometric_r) @ scale(geometric_s))
            wanted[f"{order} child"] = moved(world @ move((0.001, 0, 0)))
        self.build({"a.fbx": scene.binary()})
        rig = self.rig("a.fbx")
        self.assertEqual(len(rig.scene["nodes"]), len(wanted) + 1)
        for name, corners in rig.pose().items():
            self.assertLess(distance(corners, wanted[name]), 1e-5, name)

    def test_the_three_ways_to_inherit_a_scale(self) -> None:
        above, own = move((1, 2, 3)) @ turn((0, 40, 0)), turn((0, 0, 30))
        files, wanted = {}, {}
        for size, mode in ((size, mode) for size in ((2, 2, 2), (1, 2, 3)) for mode in range(3)):
            scene = Fbx()
            parent = scene.node("Parent", Lcl_Translation=(1, 2, 3), Lcl_Rotation=(0, 40, 0), Lcl_Scaling=size)
            scene.mesh("Child", parent, InheritType=mode, Lcl_Translation=(1, 1, 1), Lcl_Rotation=(0, 0, 30),
                       Lcl_Scaling=(5, 1, 1))
            name = f"{size[0]} {mode}.fbx"
            files[name] = scene.binary()
            wanted[name] = moved(above @ move(size) @ [own @ scale(size), scale(size) @ own,
                                                       own][mode] @ scale((5, 1, 1)))
        printed = self.build(files)
        for name in files:
            self.assertLess(distance(self.rig(name).pose()["Child"], wanted[name]), 1e-5, name)
            needs_shear = name in ("1 0.fbx", "1 2.fbx")
            self.assertEqual("children" not in self.rig(name).node("Parent"), needs_shear)
            self.assertEqual(f"{name}: warning: 'Child' becomes a child of 'RootNode'" in printed, needs_shear)

    def test_units_and_axes(self) -> None:
        files = {}
        for name, front in {"right.fbx": -1, "left.fbx": 1}.items():
            scene = Fbx(UnitScaleFactor=2.54, UpAxis=2, FrontAxis=1, FrontAxisSign=front, CoordAxis=0)
            scene.mesh("Post", Lcl_Translation=(0, 0, 100))
            files[name] = scene.binary()
        self.build(files)
        for name, depth in {"right.fbx": -0.0254, "left.fbx": 0.0254}.items():
            self.assertLess(distance(self.rig(name).pose()["Post"],
                                     [[0, 2.54, 0], [0.0254, 2.54, 0], [0, 2.54, depth]]), 1e-6)

    def test_instances_share_a_mesh_unless_they_differ(self) -> None:
        scene = Fbx()
        geometry = scene.mesh("First", 0, layer("Normal", "AllSame", Normals=doubles([0, 0, 1]))) + 1
        scene.connect(geometry, scene.node("Same", Lcl_Translation=(5, 0, 0)))
        scene.connect(geometry, scene.node("Mirrored", GeometricScaling=(-1, 1, 1)))
        scene.connect(geometry, painted := scene.node("Painted"))
        scene.add("Material", "", "Red", painted)
        self.build({"a.fbx": scene.binary()})
        self.assertEqual(self.needs("a.fbx", "scene"), ["mesh/First", "mesh/Mirrored", "mesh/Painted"])
        self.assertEqual(self.needs("a.fbx", "mesh/Painted"), ["material/Red"])
        self.assertEqual(self.needs("a.fbx", "mesh/First"), ["material/DefaultMaterial"])
        poses = self.rig("a.fbx").pose()
        self.assertEqual(poses["Same"].min(axis=0).tolist(), [5, 0, 0])
        a, b, c = poses["Mirrored"]
        self.assertEqual(np.cross(b - a, c - a).tolist(), [0, 0, 1])
        self.assertEqual(self.part("a.fbx", "mesh/Mirrored").attribute("NORMAL").tolist(), [[0, 0, 1]] * 3)

    def test_the_layers_of_a_mesh(self) -> None:
        scene = Fbx()
        mesh = scene.mesh(
            "Quad", 0, layer("Normal", "ByVertice", Normals=doubles([0, 0, 2] * 4)),
            layer("Tangent", "AllSame", Tangents=doubles([0, 3, 0])),
            layer("Binormal", "AllSame", Binormals=doubles([1, 0, 0])),
            layer("UV", "AllSame", "second", 1, UV=doubles([0.25, 0.25])),
            layer("UV", name="first", UV=doubles([0, 0, 1, 0, 0, 1, 1, 1]), UVIndex=integers([0, 1, 2, 1, 3, 2])),
            layer("Color", "ByPolygon", Colors=doubles([0.8, 0.4, 0.2, 0.5] * 2)),
            layer("Material", "ByPolygon", Materials=integers([1, 0])),
            points=[*TRIANGLE, (1, 1, 0)], corners=[0, 1, -3, 1, 3, -3])
        scene.add("Material", "", "Upper", mesh)
        scene.texture(scene.add("Material", "", "Lower", mesh), "DiffuseColor", "t.png", UVSet="second")
        self.build({"a.fbx": scene.binary(), "t.png": save(photo(4, 4))})
        quad = self.part("a.fbx", "mesh/Quad")
        self.assertEqual([material["name"] for material in quad.json["materials"]],
                         ["material/Lower", "material/Upper"])
        assert_allclose(quad.attribute("TEXCOORD_0"), quad.attribute("POSITION")[:, :2] * [1, -1] + [0, 1])
        for name, value in {"NORMAL": [0, 0, 1], "TANGENT": [0, 1, 0, -1], "TEXCOORD_1": [0.25, 0.75],
                            "COLOR_0": [0.6038, 0.1329, 0.0331, 0.5]}.items():
            assert_allclose(quad.attribute(name), [value] * 6, atol=1e-4)
        self.assertEqual(self.material("a.fbx", "Lower")["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"], 1)

    def test_what_is_hidden_and_the_levels_of_a_lod_group(self) -> None:
        files = {}
        for name, creator in {"maya.fbx": "FBX SDK", "blender.fbx": BLENDER}.items():
            scene = Fbx(creator, UnitScaleFactor=1.0)
            scene.mesh("Below hidden", scene.node("Group", Visibility=0.0))
            scene.mesh("Collider", Visibility=0.0)
            scene.connect(scene.mesh("In hidden layer"),
                          scene.add("CollectionExclusive", "DisplayLayer", "", None, Show=False))
            group = scene.add("Model", "LodGroup", "Tree", 0)
            scene.add("NodeAttribute", "LodGroup", "", group, **{"Thresholds|Level0": 500.0})
            scene.mesh("Fine", group, Visibility=0.0)
            scene.mesh("Coarse", group)
            files[name] = scene.binary()
        self.build(files)
        self.assertEqual(sorted(self.rig("maya.fbx").pose()), ["Fine"])
        self.assertEqual(sorted(self.rig("blender.fbx").pose()), ["Below hidden", "Fine"])
        self.assertEqual(self.rig("maya.fbx").node("Tree")["extensions"][LINKS], {"lod_distances": [5]})

    def test_custom_properties_cameras_and_lights(self) -> None:
        scene = Fbx()
        scene.node("Spawn", user_team="red", user_lives=3, user_is_boss=True, user_tint=(1, 0, 0.5),
                   user_currentUVSet="map1")
        eye = scene.node("Eye", Lcl_Scaling=(1, 2, 3))
        scene.add("NodeAttribute", "Camera", "", eye, ApertureMode=3, FocalLength=25.4, FilmWidth=2.0, GateFit=2,
                  AspectWidth=200.0, AspectHeight=100.0, NearPlane=0.5, FarPlane=50.0)
        scene.mesh("Visor", eye, Lcl_Translation=(1, 1, 1))
        scene.add("NodeAttribute", "Light", "", scene.node("Lamp"), LightType=2, Intensity=250.0, Color=(1, 0.5, 0),
                  InnerAngle=60.0, OuterAngle=90.0)
        scene.add("NodeAttribute", "Light", "", scene.node("White"))
        scene.defaults["NodeAttribute"] = {"Color": (0.8, 0.8, 0.8)}
        self.build({"a.fbx": scene.text()})
        rig = self.rig("a.fbx")
        self.assertEqual(rig.node("Spawn")["extras"], {"team": "red", "lives": 3, "is boss": True, "tint": [1, 0, 0.5]})
        assert_allclose([rig.world(name)[:3, :3] @ [0, 0, -1] for name in ("Eye", "Lamp")], [[1, 0, 0], [0, -1, 0]],
                        atol=1e-6)
        self.assertLess(distance(rig.pose()["Visor"], moved(scale((1, 2, 3)) @ move((1, 1, 1)))), 1e-5)
        lens = rig.scene["cameras"][0]["perspective"]
        assert_allclose([lens[key] for key in ("aspectRatio", "yfov", "znear", "zfar")],
                        [2, 2 * np.arctan(0.5), 0.5, 50])
        self.assertEqual(rig.scene["extensions"]["KHR_lights_punctual"]["lights"], [
            {"name": "Lamp", "type": "spot", "color": [1, 0.5, 0], "intensity": 2.5,
             "spot": {"innerConeAngle": np.radians(30), "outerConeAngle": np.radians(45)}},
            {"name": "White", "type": "point", "color": [1, 1, 1], "intensity": 1}])

    def test_materials(self) -> None:
        materials: dict[str, tuple[Any, list[float]]] = {  # red, alpha, metalness and roughness
            "Factor": ({"DiffuseColor": (0.5, 0, 0), "DiffuseFactor": 0.5, "TransparencyFactor": 0.75},
                       [0.25, 0.25, 0, 1]),
            "Opaque": ({"TransparencyFactor": 1.0, "ReflectionFactor": 0.5, "ShininessExponent": 30.0},
                       [0.8, 1, 0, 0.5]),
            "Tinted": ({"TransparencyFactor": 1.0, "TransparentColor": (0.5, 0.5, 0.5)}, [0.8, 0.5, 0, 1]),
            "Surface": ({"Maya|baseColor": (1, 0, 0), "Maya|base": 0.5, "Maya|metalness": 0.25,
                         "Maya|specularRoughness": 0.75, "Maya|opacity": (0.5, 0.5, 0.5)}, [0.5, 0.5, 0.25, 0.75]),
            "Physical": ({"3dsMax|Parameters|base_color": (0.5, 0, 0, 1), "3dsMax|Parameters|roughness": 0.75,
                          "3dsMax|Parameters|roughness_inv": True}, [0.5, 1, 0, 0.25]),
            "Blender": ({"Opacity": 0.5, "ReflectionFactor": 0.75, "ShininessExponent": 25.0}, [0.8, 0.5, 0.75, 0.5])}
        files = {}
        for name, (values, _) in materials.items():
            scene = Fbx(BLENDER) if name == "Blender" else Fbx()
            scene.add("Material", "", name, scene.mesh("Mesh"), **values)
            files[f"{name}.fbx"] = scene.binary()
        self.build(files)
        for name, (_, wanted) in materials.items():
            material = self.material(f"{name}.fbx", name)
            pbr = material["pbrMetallicRoughness"]
            assert_allclose([*pbr["baseColorFactor"][::3], pbr["metallicFactor"], pbr["roughnessFactor"]], wanted,
                            atol=1e-6, err_msg=name)
            self.assertEqual(material.get("alphaMode"), "BLEND" if wanted[1] < 1 else None)

    def test_embedded_images_of_one_name_are_told_apart(self) -> None:
        scene = Fbx()
        for name, side in {"A": 4, "B": 8, "Copy": 4}.items():
            scene.texture(scene.add("Material", "", name, scene.mesh(name)), "DiffuseColor", "t.png",
                          save(photo(side, side)))
        self.build({"a.fbx": scene.binary()})
        a, b, copy = (self.part("a.fbx", f"material/{name}").json["images"] for name in ("A", "B", "Copy"))
        self.assertEqual((a == b, a == copy), (False, True))

    def test_a_texture_transform_takes_a_uv_to_the_same_texel(self) -> None:
        scene = Fbx()
        scene.texture(scene.add("Material", "", "Tiles", scene.mesh("Floor")), "DiffuseColor", "t.png",
                      Translation=(0.1, 0.2, 0), Rotation=(0, 0, 30), Scaling=(4, 2, 1), WrapModeV=1)
        self.build({"a.fbx": scene.binary(), "t.png": save(photo(4, 4))})
        product = self.part("a.fbx", "material/Tiles").json
        self.assertEqual(product["samplers"], [{"wrapS": 10497, "wrapT": 33071}])
        use = product["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        ours = use["extensions"]["KHR_texture_transform"]
        flip = move((0, 1, 0)) @ scale((1, -1, 1))
        in_gltf = move((*ours["offset"], 0)) @ turn((0, 0, -np.degrees(ours["rotation"]))) @ scale((*ours["scale"], 1))
        assert_allclose(in_gltf @ flip, flip @ move((0.1, 0.2, 0)) @ turn((0, 0, 30)) @ scale((4, 2, 1)), atol=1e-6)

    def test_what_gltf_cannot_hold_is_reported(self) -> None:
        scene = Fbx()
        mesh = scene.mesh("Cloth")
        scene.skin(mesh, {scene.node("Bone"): {0: 1}}, *records(SkinningType="DualQuaternion"))
        scene.add("Deformer", "VertexCacheDeformer", "", mesh + 1)
        scene.add("Geometry", "NurbsSurface", "", scene.node("Hull"))
        scene.add("Constraint", "Aim", "Stare", None)
        scene.animate(mesh, "Visibility", Visibility={0: 1, 1: 0})
        scene.add("Texture", "", "Noise", scene.add("Material", "", "Wool", mesh), plug="DiffuseColor")
        printed = self.build({"a.fbx": scene.binary()})
        for loss in ("dual quaternion skinning of the mesh 'Cloth'", "vertex cache of 'Cloth'",
                     "NURBS or patch of 'Hull'",
                     "constraint 'Stare'", "animation of the property 'Visibility' of 'Cloth'",
                     "texture 'Noise' of 'Wool', which is not an image"):
            self.assertIn(f"a.fbx: warning: the products leave out the {loss}", printed)

    def test_bad_input_is_told_its_cause(self) -> None:
        def one_mesh(**changes: Any) -> bytes:
            scene = Fbx()
            scene.mesh("Bad", **changes)
            return scene.binary()

        nested, deep, endless = Fbx(), Fbx(), Fbx()
        nested.objects.append(Record("Outer"))
        for _ in range(64):
            nested.objects[0] = Record("Outer", [], [nested.objects[0]])
        for number in range(1001):
            deep.node("Link", number)
        endless.clip(end=1e6)
        endless.animate(endless.node("Fan"), "Lcl Rotation", Record("Post-Extrapolation", [], records(Type="R")),
                        X={0: 0, 0.1: 9})
        good = showcase()
        self.check_refusals({
            "old.fbx": (good.binary(6100), "version 6.1 (6100) of FBX"),
            "old text.fbx": (good.text(6100), "version 6.1 (6100) of FBX"),
            "cut.fbx": (good.binary()[:-40], "cut short"),
            "cut text.fbx": (good.text()[:-9], "cut short"),
            "no connections.fbx": (good.text().split(b"Connections")[0], "cut short"),
            "png.fbx": (save(photo()), "cannot read this as FBX"),
            "wide.fbx": (good.text().decode().encode("utf-16"), "not text in UTF-8"),
            "index.fbx": (one_mesh(corners=[0, 1, -9]), "names a vertex past the last"),
            "nan.fbx": (one_mesh(points=[*TRIANGLE[:2], (np.nan, 0, 0)]), "infinite or not a number"),
            "nested.fbx": (nested.binary(), "nested more than 64 deep"),
            "nested text.fbx": (nested.text(), "nested more than 64 deep"),
            "deep.fbx": (deep.binary(), "the limit of 1000 deep"),
            "endless.fbx": (endless.binary(), "keys in one channel"),
        })
