#!/usr/bin/env python3
"""What each question costs on a large project, beside a build that has nothing to do."""

from __future__ import annotations

import argparse
import shutil
from pathlib import Path

from harness import JOBS, PREFIX, REPOSITORY, configure, run, scratch, write

MATERIAL = '{"type": "types/pbr.materialtype", "values": {"albedo": "props/planks.png"}}'


def make_project(root: Path, count: int) -> Path:
    """A tenth of the assets are materials of one type, and the rest are copied."""
    shutil.copytree(REPOSITORY / "examples" / "game" / "assets", root / "assets")
    for number in range(count):
        name, text = (f"{number}.material", MATERIAL) if number % 10 == 0 else (f"{number}.txt", str(number))
        write(root / "assets" / f"area{number // 1000}" / name, text)
    return configure(root, "find_package(AssetNinja REQUIRED)\nadd_asset_target(out ALL SOURCE_DIRS assets)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=int, nargs="?", default=100_000)
    count = parser.parse_args().assets
    print(f"{count:,} assets, {JOBS} parallel jobs.\n\n| Command | Time | Memory |\n|---|---|---|")
    with scratch() as root:
        build = make_project(root, count)

        def measure(command: str, remark: str = "") -> None:
            cost = run([PREFIX / "bin" / "assetninja", *command.split(), "-C", build])
            print(f"| `{command}`{remark} | {cost.seconds:.2f} s | {cost.megabytes:.0f} MB |", flush=True)

        measure("build", ", the first")
        measure("build", ", with nothing to do")
        for command in ("build --dry-run", "explain area0/0.material", "graph shaders/lit.frag", "graph --json",
                        "graph --dot", "graph --unpacked", "report", "verify"):
            measure(command)


if __name__ == "__main__":
    main()
