#!/usr/bin/env python3
"""The first build of a folder of art, against astcenc and gltfpack run once per file under Ninja.

Usage: benchmarks/art/corpus.py <folder>
"""

from __future__ import annotations

import shlex
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from harness import Contender, configure, print_header, race, remove, scratch, write  # noqa: E402

ROUNDS = 5

# One thread each, since Ninja fills the cores. gltfpack neither quantises nor resamples, and keeps nodes and materials.
IMAGES = ("astcenc -cs {} {} 6x6 -fast -j 1 -silent", ".astc")
MODELS = ("gltfpack -i {} -o {} -noq -kn -km -af 0", ".gltf")
TOOLS = {".png": IMAGES, ".jpg": IMAGES, ".jpeg": IMAGES, ".gltf": MODELS, ".glb": MODELS, ".obj": MODELS}

MATCHED = "SETTINGS texture.format=astc6x6 texture.usage=color texture.quality=fast texture.mips=OFF"
NOT_FOR_THE_PEERS = "EXCLUDE *.hdr *.exr *.fbx *.wav *.flac *.ogg"


def peer(folder: Path, art: Path) -> Contender:
    """It leaves out the files that the tools refuse. AssetNinja builds those too."""
    manifest = "rule tool\n  command = $line\n"
    (folder / "products").mkdir(parents=True)
    for number, source in enumerate(sorted(art.rglob("*"))):
        if source.suffix.lower() in TOOLS:
            command, extension = TOOLS[source.suffix.lower()]
            product = f"products/{number}{extension}"
            line = command.format(shlex.quote(str(source)), product)
            if subprocess.run(shlex.split(line), cwd=folder, capture_output=True).returncode == 0:
                manifest += f"build {product}: tool\n  line = {line.replace('$', '$$')}\n"
            else:
                print(f"The peer refuses {source.name}.")
    write(folder / "build.ninja", manifest)
    return Contender(folder, lambda: remove(folder / "products", folder / ".ninja_log"))


def ours(folder: Path, art: Path, arguments: str) -> Contender:
    build = configure(folder, "find_package(AssetNinja REQUIRED)\n"
                              f"add_asset_target(assets ALL SOURCE_DIRS [[{art}]] {arguments})")
    return Contender(build, lambda: remove(build / "assets", build / ".assetninja" / "assets"))


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    art = Path(sys.argv[1]).resolve()
    with scratch() as folder:
        tools = peer(folder / "peer", art)
        print_header()
        matched = ours(folder / "matched", art, f"{MATCHED} {NOT_FOR_THE_PEERS}")
        race("The same files and settings", matched, "astcenc and gltfpack", tools, ROUNDS, target=1)
        for platform in ("desktop", "mobile"):
            whole = ours(folder / platform, art, f"PLATFORMS {platform}")
            cost = sorted((whole.time() for _ in range(ROUNDS)), key=lambda cost: cost.seconds)[ROUNDS // 2]
            print(f"| All files, no settings, {platform} | {cost.seconds:.3f} s, {cost.megabytes:.0f} MB | | | |")


if __name__ == "__main__":
    main()
