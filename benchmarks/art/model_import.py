#!/usr/bin/env python3
"""A first build of FBX and OBJ files, against `assimp export` run once per file under Ninja.

Usage: benchmarks/art/model_import.py <folder>...

It times the models in each folder, and then a mesh of a million triangles that Blender exports in both formats. The
environment variable MODEL_EXPORTS may name a folder in which to keep those two files from one run to the next.
"""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from harness import JOBS, PREFIX, Cost, Timed, configure, print_header, race, remove, scratch, write  # noqa: E402

EXPORT = """
import bpy, sys
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.mesh.primitive_grid_add(x_subdivisions=708, y_subdivisions=708)
bumps = bpy.context.object.modifiers.new("Bumps", "DISPLACE")
bumps.texture = bpy.data.textures.new("Clouds", "CLOUDS")
bpy.ops.object.shade_smooth()
bpy.ops.wm.obj_export(filepath=sys.argv[-1] + "/million.obj", export_materials=False)
bpy.ops.export_scene.fbx(filepath=sys.argv[-1] + "/million.fbx")
"""


class Weighed(Timed):
    """It has GNU time measure the memory, since a child of this script would start with the script's own peak."""

    def __init__(self, command: Sequence[str | Path], peak: Path, prepare: Callable[[], object] = lambda: None) -> None:
        super().__init__(["/usr/bin/time", "--format=%M", f"--output={peak}", *command], prepare)
        self.peak = peak

    def run(self) -> Cost:
        return Cost(super().run().seconds, int(self.peak.read_text()) / 1024)


def builder_alone(sources: Path, folder: Path) -> Weighed:
    """One process of the model builder, which gets the requests of a build from a file and writes all products."""
    builder = PREFIX / "bin" / "assetninja-builder-model"
    lines = [json.dumps({"request": "describe", "protocol": 1})]
    for file in sorted(path for path in sources.rglob("*") if path.suffix != ".mtl" and path.is_file()):
        request = {"request": "create_jobs", "source": file.relative_to(sources).as_posix(), "file": str(file),
                   "source_dirs": [str(sources)], "settings": {"allow_missing": True}}
        lines.append(json.dumps(request))
        reply = subprocess.check_output([builder], input=f"{lines[0]}\n{lines[-1]}\n", text=True).splitlines()[-1]
        for job in json.loads(reply)["jobs"]:
            outputs = [{"sub_id": product["sub_id"], "file": str(folder / "products" / f"{len(lines)}-{number}")}
                       for number, product in enumerate(job["products"])]
            lines.append(json.dumps({**request, "request": "process_job", "job": job, "outputs": outputs}))
    write(folder / "requests", "\n".join(lines) + "\n")

    def empty_products() -> None:
        remove(folder / "products")
        (folder / "products").mkdir()

    script = f"{shlex.quote(str(builder))} <requests >replies && ! grep -q '\"severity\":\"error\"' replies"
    return Weighed(["sh", "-c", f"cd {shlex.quote(str(folder))} && {script}"], folder / "peak", empty_products)


def compare(folder: Path, work: str, models: Sequence[Path], rounds: int) -> None:
    """Both sides get only the models that Assimp can read, and none of their images, which it does not convert."""
    sources, peer = folder / "sources", folder / "peer"
    manifest = "rule tool\n  command = $line\n"
    (peer / "products").mkdir(parents=True)
    for number, model in enumerate(models):
        copy = sources / str(number) / model.name
        copy.parent.mkdir(parents=True)
        for file in filter(Path.exists, (model, model.with_suffix(".mtl"))):
            shutil.copyfile(file, copy.with_name(file.name))
        line = f"assimp export {shlex.quote(str(copy))} products/{number}.glb"
        if len(models) == 1 or subprocess.run(line, shell=True, cwd=peer, capture_output=True).returncode == 0:
            manifest += f"build products/{number}.glb: tool\n  line = {line.replace('$', '$$')}\n"
        else:
            remove(copy.parent)
    write(peer / "build.ninja", manifest)
    build = configure(folder / "ours", "find_package(AssetNinja REQUIRED)\n"
                      f"add_asset_target(assets ALL SOURCE_DIRS [[{sources}]]\n"
                      "    BUILDERS model SETTINGS model.allow_missing=ON)")
    work = work.format(count=len(list(sources.iterdir())))

    def assimp(jobs: int) -> Weighed:
        return Weighed(["ninja", "-C", peer, "-j", str(jobs)], peer / "peak",
                       lambda: remove(peer / "products", peer / ".ninja_log"))

    whole = Weighed(["ninja", "-C", build, "-j", str(JOBS)], build / "peak",
                    lambda: remove(build / "assets", build / ".assetninja" / "assets"))
    race(f"{work}: a first build", whole, "`assimp export`", assimp(JOBS), rounds, target=0.5)
    if len(models) > 1:
        race(f"{work}: the builder alone, on one core", builder_alone(sources, folder / "alone"), "`assimp export`",
             assimp(1), rounds, target=0.5)


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with scratch() as folder:
        exports = Path(os.environ.get("MODEL_EXPORTS", folder))
        if not (exports / "million.fbx").exists():
            subprocess.run(["blender", "--background", "--python-exit-code", "1", "--python-expr", EXPORT, "--",
                            exports],
                           check=True, capture_output=True)
        print_header()
        for number, art in enumerate(sys.argv[1:]):
            models = sorted(path for path in Path(art).rglob("*") if path.suffix.lower() in (".fbx", ".obj"))
            compare(folder / str(number), "{count} models", models, rounds=5)
        for kind in ("obj", "fbx"):
            compare(folder / kind, f"A million triangles, {kind.upper()}", [exports / f"million.{kind}"], rounds=3)


if __name__ == "__main__":
    main()
