#!/usr/bin/env python3
"""The size and the error of geometry and animation with the setting `compress`, against `gltfpack -cc`.

Usage: benchmarks/art/model_size.py <folder>

It takes the glTF models in the folder that gltfpack can read. A size is that of the compressed buffer views. gltfpack
drops the attributes that no material uses and adds no tangents, so ours are also shown without what it lacks. An
error is the largest distance of a vertex from the source's nearest, at rest and in each clip, as a share of the
model's size.
"""

from __future__ import annotations

import importlib
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent), str(HERE.parent.parent / "tests" / "art")]

from harness import PREFIX, Contender, configure, scratch  # noqa: E402

numpy: Any = importlib.import_module("numpy")
poses: Any = importlib.import_module("poses")  # The tests' player of glTF, which needs NumPy.

MOST_POINTS = 2000
TARGET = 1.1


def count_bytes(rig: Any) -> Counter[str]:
    """By the name of the attribute, or "indices", or "animation"."""
    views: dict[tuple[Any, int], str] = {}

    def add(model: Any, accessor: int, kind: str) -> None:
        views[model, model.json["accessors"][accessor]["bufferView"]] = kind

    for model, mesh in rig.meshes.values():
        for primitive in mesh["primitives"]:
            if "indices" in primitive:
                add(model, primitive["indices"], "indices")
            for attributes in (primitive["attributes"], *primitive.get("targets", [])):
                for name, accessor in attributes.items():
                    add(model, accessor, name)
    for model, animation in rig.animations:
        for sampler in animation["samplers"]:
            add(model, sampler["input"], "animation")
            add(model, sampler["output"], "animation")
    sizes: Counter[str] = Counter()
    for (model, view), kind in views.items():
        sizes[kind] += len(model.stored(view))
    return sizes


def measure_error(rig: Any, source: Any) -> float:
    moments: list[tuple[float | None, str | None]] = [(None, None)]
    for model, animation in source.animations:
        length = max(float(model.read(sampler["input"]).max()) for sampler in animation["samplers"])
        if any(own.get("name") == animation.get("name") for _, own in rig.animations):
            moments += [(length * share, animation.get("name")) for share in (0.23, 0.61)]
    worst = 0.0
    for moment in moments:
        points, truth = (numpy.vstack([*each.pose(*moment).values()]) for each in (rig, source))
        some = points[::len(points) // MOST_POINTS + 1]
        worst = max(worst, poses.nearest_distances(some, truth).max() / poses.size_of(truth))
    return worst


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    art = Path(sys.argv[1]).resolve()
    with scratch() as folder:
        build = configure(folder, "find_package(AssetNinja REQUIRED)\n"
                          f"add_asset_target(assets ALL SOURCE_DIRS [[{art}]]\n"
                          "    BUILDERS model copy SETTINGS model.compress=ON model.allow_missing=ON)")
        Contender(build).run()
        catalog = json.loads(subprocess.check_output([PREFIX / "bin" / "assetninja", "catalog", "--json", "-C", build]))
        totals: Counter[str] = Counter()
        print("| Model | Geometry | With all attributes | gltfpack | Animation | gltfpack | Error | gltfpack |")
        print("|---" * 8 + "|")
        for path in sorted(path for path in art.rglob("*") if path.suffix in (".gltf", ".glb")):
            source, packed = poses.Rig.of_file(path), folder / "packed.glb"
            if "scenes" not in source.scene or subprocess.run(["gltfpack", "-cc", "-i", path, "-o", packed],
                                                              capture_output=True).returncode != 0:
                continue
            ours = poses.Rig.of_products({entry["sub_id"]: build / "assets" / entry["path"] for entry in catalog
                                          if art / entry["source"] == path and entry["type"].startswith("model_")})
            peer = poses.Rig.of_file(packed)
            own, theirs = count_bytes(ours), count_bytes(peer)
            own_keys, their_keys = own.pop("animation", 0), theirs.pop("animation", 0)
            row = {"geometry": sum(own[kind] for kind in theirs), "all": own.total(), "their geometry": theirs.total(),
                   "animation": own_keys, "their animation": their_keys}
            totals.update(row)
            print(f"| {path.stem} | {' | '.join(f'{size:,}' for size in row.values())} | "
                  f"{measure_error(ours, source):.3%} | {measure_error(peer, source):.3%} |", flush=True)
        print(f"| All | {' | '.join(f'{size:,}' for size in totals.values())} | | |\n")
        for name, kind, peer_kind in (("Geometry", "geometry", "their geometry"),
                                      ("With all attributes", "all", "their geometry"),
                                      ("Animation", "animation", "their animation")):
            ratio = totals[kind] / max(totals[peer_kind], 1)
            print(f"{name}: {ratio:.3f} times gltfpack's size{'' if ratio <= TARGET else f' (the target is {TARGET})'}")


if __name__ == "__main__":
    main()
