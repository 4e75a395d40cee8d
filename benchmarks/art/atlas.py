#!/usr/bin/env python3
"""Builds an atlas, races ImageMagick's montage, and repaints one sprite.

Usage: benchmarks/art/atlas.py [<number of sprites> [<longest side>]]
"""

from __future__ import annotations

import itertools
import struct
import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))
import harness  # noqa: E402

ROUNDS = 3


def paint(file: Path, shape_seed: int, color_seed: int, longest_side: int) -> None:
    """Writes a shaded, grainy blob with a soft edge and clear margins. Its bounds depend only on `shape_seed`."""
    shape, color = np.random.default_rng(shape_seed), np.random.default_rng(color_seed)
    width, height = shape.integers(longest_side // 4, longest_side + 1, 2)
    y, x = np.mgrid[-1:1:height * 1j, -1:1:width * 1j] * shape.uniform(1, 1.15)
    power = shape.uniform(2, 6)
    alpha = np.clip((1 - abs(x) ** power - abs(y) ** power) * 8, 0, 1)[..., None]
    light = 0.7 + 0.3 * np.sin(color.uniform(1, 6) * x + color.uniform(1, 6) * y)
    rgb = light[..., None] * color.uniform(40, 240, 3) + color.normal(0, 2, (height, width, 1))
    texels = np.dstack([np.clip(rgb, 0, 255) * (alpha > 0), alpha * 255])
    file.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(texels.astype(np.uint8)).save(file, compress_level=3)


def read_areas(layout: bytes) -> list[list[int]]:
    """Returns the areas of the pages, and those of the sprites without their extruded edges."""
    areas: list[list[int]] = []
    offset = 8
    for field_count, width_field in ((2, 0), (9, 3)):
        areas.append([])
        count, = struct.unpack_from("<I", layout, offset)
        offset += 4
        for _ in range(count):
            offset += 4 + struct.unpack_from("<I", layout, offset)[0]
            width, height = struct.unpack_from("<2I", layout, offset + 4 * width_field)
            areas[-1].append(width * height)
            offset += 4 * field_count
    return areas


def time_montage(folder: Path, files: list[Path]) -> harness.Cost:
    """It makes sheets of 16 by 16 sprites, since Debian's policy for ImageMagick refuses one sheet of them all."""
    return harness.Timed(["montage", *files, "-background", "none", "-tile", "16x16", "-geometry", "+1+1",
                          "-depth", "8", folder / "sheet-%d.png"]).time()


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 5000
    longest_side = int(sys.argv[2]) if len(sys.argv) > 2 else 160
    with harness.scratch() as folder:
        files = [folder / f"assets/sprites/{number // 100}/{number}.png" for number in range(count)]
        for number, file in enumerate(files):
            paint(file, number, number, longest_side)
        harness.write(folder / "assets/all.sprites", '{"sprites": ["sprites/**/*.png"]}')
        cmake = "find_package(AssetNinja REQUIRED)\nadd_asset_target(assets ALL SOURCE_DIRS assets)"
        build = folder / "build"

        def start_afresh() -> None:
            harness.remove(build)
            harness.configure(folder, cmake)

        seeds = itertools.count(count)
        first = harness.median_cost(harness.Contender(build, start_afresh), ROUNDS)
        repaint = harness.Contender(build, lambda: paint(files[count // 2], count // 2, next(seeds), longest_side))
        repainted = harness.median_cost(repaint, 2 * ROUNDS + 1)
        harness.print_header()
        harness.compare("Repaint one sprite", repainted, "the first build", first, 0.2)
        harness.compare(f"Pack {count} sprites", first, "montage", time_montage(folder, files), 0.5)
        pages, sprites = read_areas((build / "assets/all.sprites.layout").read_bytes())
        print(f"\nThe sprites fill {sum(sprites) / sum(pages):.1%} of {len(pages)} pages. The target is 90%.")


if __name__ == "__main__":
    main()
