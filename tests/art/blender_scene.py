"""Runs inside Blender: blender --background --factory-startup --python blender_scene.py -- <folder>

It makes a rigged, animated scene, exports it as FBX in several ways, and writes where Blender has each vertex.
"""

from __future__ import annotations

import importlib
import json
import sys
from pathlib import Path
from typing import Any

bpy: Any = importlib.import_module("bpy")  # It has no type information.

FRAMES = (1, 7, 13, 22, 30)
EXPORTS: dict[str, dict[str, Any]] = {
    "default": {},
    "z up": {"axis_forward": "Y", "axis_up": "Z", "apply_scale_options": "FBX_SCALE_ALL", "use_tspace": True},
    "other bone axes": {"primary_bone_axis": "X", "secondary_bone_axis": "-Y", "add_leaf_bones": False}}


def animate(owner: Any, path: str, values: dict[int, Any]) -> None:
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def add_rig(name: str, location: tuple[float, float, float], bend: float) -> Any:
    bpy.ops.object.armature_add(location=location, rotation=(0.2, 0, 0.5), enter_editmode=True)
    rig = bpy.context.object
    rig.name = name
    bones = [rig.data.edit_bones[0]]
    for level in (1, 2):
        bone = rig.data.edit_bones.new(f"Bone{level}")
        bone.head, bone.tail, bone.parent, bone.roll = bones[-1].tail, (0.1 * level, 0, level + 1), bones[-1], 0.4
        bones.append(bone)
    bpy.ops.object.mode_set(mode="OBJECT")
    animate(rig.pose.bones[1], "rotation_quaternion",
            {1: (1, 0, 0, 0), 15: (0.8, bend, 0.2, 0), 30: (0.7, 0, 0, -bend)})
    animate(rig.pose.bones[2], "scale", {1: (1, 1, 1), 30: (1.5, 0.7, 1)})
    animate(rig.pose.bones[0], "location", {1: (0, 0, 0), 30: (0.3, bend, 0)})

    bpy.ops.mesh.primitive_uv_sphere_add(segments=8, ring_count=8, location=(0, 0, 1.5))
    body = bpy.context.object
    body.name, body.parent, body.scale = f"{name} body", rig, (0.4, 0.4, 1.5)
    body.modifiers.new("Skin", "ARMATURE").object = rig
    for level, bone in enumerate(rig.data.bones):
        group = body.vertex_groups.new(name=bone.name)
        for vertex in body.data.vertices:
            if vertex.co.z > -0.9:  # The lowest vertices have no weights, and those of the others do not sum to 1.
                group.add([vertex.index], max(0.05, 0.8 - abs(vertex.co.z * 1.5 + 1 - level)), "REPLACE")
    body.shape_key_add(name="Basis")
    belly = body.shape_key_add(name="Belly")
    for point in belly.data:
        point.co.x *= 2 - abs(point.co.z)
    animate(belly, "value", {1: 0, 20: 1, 30: 0.25})
    return rig


def make_scene() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.frame_end = FRAMES[-1]
    rig = add_rig("Left", (-2, 0, 0), 0.5)
    add_rig("Right", (2, 1, 0), -0.6)
    bpy.ops.mesh.primitive_cube_add(size=0.3, location=(0.1, 0.2, 0))
    hat = bpy.context.object
    hat.name, hat.parent, hat.parent_type, hat.parent_bone = "Hat", rig, "BONE", "Bone1"
    bpy.ops.mesh.primitive_cone_add(vertices=5)
    cart = bpy.context.object
    cart.name, cart.rotation_mode, cart.scale = "Cart", "ZXY", (1, -1, 1)
    animate(cart, "rotation_euler", {1: (0, 0, 0), 30: (1, 2, 7)})
    animate(cart, "location", {1: (0, -3, 0), 10: (1, -3, 1), 30: (0, -4, 0)})
    bpy.ops.mesh.primitive_cube_add(size=0.2, location=(0.5, 0.3, -0.8))
    bpy.context.object.name, bpy.context.object.parent = "Wheel", cart


def vertices_at(frame: int) -> dict[str, list[list[float]]]:
    """They have glTF's axes."""
    bpy.context.scene.frame_set(frame)
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [item.evaluated_get(graph) for item in bpy.data.objects if item.type == "MESH"]
    return {mesh.name: [[x, z, -y] for x, y, z in (mesh.matrix_world @ vertex.co for vertex in mesh.data.vertices)]
            for mesh in meshes}


def main() -> None:
    folder = Path(sys.argv[-1])
    make_scene()
    poses = {(frame - 1) / bpy.context.scene.render.fps: vertices_at(frame) for frame in FRAMES}
    (folder / "poses.json").write_text(json.dumps(poses))
    bpy.context.scene.frame_set(1)
    for name, options in EXPORTS.items():
        bpy.ops.export_scene.fbx(filepath=str(folder / f"{name}.fbx"), bake_anim_use_all_actions=False,
                                 bake_anim_use_nla_strips=False, bake_anim_simplify_factor=0, **options)


if __name__ == "__main__":
    main()
