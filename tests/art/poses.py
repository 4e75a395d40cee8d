"""Plays a model by glTF's rules, to see where its triangles end up."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from glb import LINKS, Array, Model

Piece = tuple[Model, Any]  # a file, and a mesh, a skin or an animation in it


def matrix_of(node: Any) -> Array:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    x, y, z, w = np.array(node.get("rotation", [0, 0, 0, 1])) / np.linalg.norm(node.get("rotation", [1]))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


def sample(model: Model, sampler: Any, time: float, is_rotation: bool) -> Array:
    times = model.read(sampler["input"]).ravel().astype(float)
    kind = sampler.get("interpolation", "LINEAR")
    keys = model.read(sampler["output"]).reshape(len(times), 3 if kind == "CUBICSPLINE" else 1, -1).astype(float)
    values = keys[:, keys.shape[1] // 2]
    after = int(np.searchsorted(times, time, "right"))
    if after in (0, len(times)) or kind == "STEP":
        return np.array(values[max(after - 1, 0)])
    length = times[after] - times[after - 1]
    t, start, end = (time - times[after - 1]) / length, values[after - 1], values[after]
    if kind == "CUBICSPLINE":
        slopes = (1 - t) * keys[after - 1, 2] - t * keys[after, 0]
        return np.array(start + (end - start) * t * t * (3 - 2 * t) + length * t * (1 - t) * slopes)
    if is_rotation and (angle := np.arccos(min(abs(start @ end) / np.linalg.norm(start) / np.linalg.norm(end),
                                               1))) > 1e-4:
        return np.array(np.sin((1 - t) * angle) * start + np.sin(t * angle) * np.copysign(1, start @ end) * end)
    return np.array(start + t * ((-end if is_rotation and start @ end < 0 else end) - start))


def scene_node(model: Model, number: int) -> int:
    return int(model.json["nodes"][number].get("extensions", {}).get(LINKS, {}).get("scene_node", number))


@dataclass
class Rig:
    """A model that is either one glTF file, or the products of one."""

    scene: Any
    meshes: dict[int, Piece]
    skins: dict[int, Piece]
    animations: list[Piece]

    @staticmethod
    def of_file(path: Path) -> Rig:
        model = Model(path)
        meshes, skins, animations = ([(model, item) for item in model.json.get(kind, [])]
                                     for kind in ("meshes", "skins", "animations"))
        return Rig(model.json, dict(enumerate(meshes)), dict(enumerate(skins)), animations)

    @staticmethod
    def of_products(paths: Mapping[int, Path]) -> Rig:
        """Takes the files by their SubIds."""
        models = {sub_id: Model(path) for sub_id, path in paths.items()}
        meshes, skins, animations = ({sub_id: (model, model.json[kind][0]) for sub_id, model in models.items()
                                      if kind in model.json} for kind in ("meshes", "skins", "animations"))
        return Rig(models[0].json, meshes, skins, list(animations.values()))

    def node(self, name: str) -> Any:
        return next(node for node in self.scene["nodes"] if node.get("name") == name)

    def animation(self, name: str | None = None) -> Piece:
        return next(piece for piece in self.animations if name in (None, piece[1].get("name")))

    def place(self, time: float | None = None, clip: str | None = None) -> dict[int, Any]:
        """Returns the nodes by their numbers. Each has its animated values, its "world" matrix, and "is_shown"."""
        nodes = [node | node.get("extensions", {}).get(LINKS, {}) for node in self.scene["nodes"]]
        if time is not None:
            model, animation = self.animation(clip)
            for channel in animation["channels"]:
                path = channel["target"]["path"]
                nodes[scene_node(model, channel["target"]["node"])][path] = sample(
                    model, animation["samplers"][channel["sampler"]], time, path == "rotation")
        placed = {}
        waiting = [(root, np.eye(4), True) for root in self.scene["scenes"][self.scene.get("scene", 0)]["nodes"]]
        for number, above, is_shown in waiting:
            node = placed[number] = nodes[number]
            node["world"] = above @ matrix_of(node)
            node["is_shown"] = is_shown and node.get("extensions", {}).get("KHR_node_visibility", {}).get("visible",
                                                                                                          True)
            waiting += [(child, node["world"], node["is_shown"]) for child in node.get("children", [])]
        return placed

    def world(self, name: str, time: float | None = None) -> Array:
        return np.array(next(node["world"] for node in self.place(time).values() if node.get("name") == name))

    def pose(self, time: float | None = None, clip: str | None = None) -> dict[str, Array]:
        """Returns the corners of the triangles of each visible mesh in the world, by the name of its node."""
        nodes = self.place(time, clip)
        shown: dict[str, Array] = {}
        for number, node in nodes.items():
            if "mesh" in node and node["is_shown"]:
                name = node.get("name", "")
                shown[f"{name}#{number}" if name in shown else name] = np.vstack(
                    [self.deform(nodes, node, primitive) for primitive in self.meshes[node["mesh"]][1]["primitives"]])
        return shown

    def deform(self, nodes: Mapping[int, Any], node: Any, primitive: Any) -> Array:
        model, mesh = self.meshes[node["mesh"]]
        attributes = primitive["attributes"]
        points = model.read(attributes["POSITION"]).astype(float)
        for weight, target in zip(node.get("weights", mesh.get("weights", [])), primitive.get("targets", [])):
            points = points + weight * (model.read(target["POSITION"]) if "POSITION" in target else 0)
        points = np.c_[points, np.ones(len(points))]
        if model.json is not self.scene:
            points = points @ matrix_of(model.json["nodes"][0]).T  # A product's own node undoes `quantize`.
        if "skin" in node:
            holder, skin = self.skins[node["skin"]]
            binds = holder.read(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
            joints = np.array([nodes[scene_node(holder, joint)]["world"] for joint in skin["joints"]]) @ binds
            points = np.sum([np.einsum("vk,vkij,vj->vi", model.read(attributes[name.replace("JOINTS", "WEIGHTS")]),
                                       joints[model.read(number)], points)
                             for name, number in attributes.items() if name.startswith("JOINTS_")], axis=0)
        else:
            points = points @ node["world"].T
        return np.array(points[model.read(primitive["indices"]).ravel() if "indices" in primitive else ..., :3])


def size_of(points: Array) -> float:
    return float(np.linalg.norm(np.ptp(points, axis=0)))


def nearest_distances(points: Array, others: Array) -> Array:
    """How far each of `points` is from the nearest of `others`."""
    others = np.unique(others, axis=0)
    squares = (others ** 2).sum(axis=1)
    nearest = [(squares - 2 * points[i:i + 256] @ others.T).argmin(axis=1) for i in range(0, len(points), 256)]
    return np.array(np.linalg.norm(points - others[np.concatenate(nearest)], axis=1))


def distance(first: Any, second: Any) -> float:
    """The farthest that a point of either set is from the other set."""
    first, second = (np.unique(np.array(points, float), axis=0) for points in (first, second))
    return float(max(nearest_distances(first, second).max(), nearest_distances(second, first).max()))
