#!/usr/bin/env python3
"""The block encoders against stb_dxt, and the whole job for a large PNG against release 0.1.0.

Usage: benchmarks/art/textures.py <folder of art> [<prefix of 0.1.0>]

Without the prefix, it times only the encoders. With ONLY=job in the environment, it times only the whole job.
"""

from __future__ import annotations

import os
import re
import resource
import statistics
import struct
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

sys.path[:0] = [str(Path(__file__).resolve().parents[1]), str(Path(__file__).resolve().parents[2] / "tests" / "art")]

import mesa  # noqa: E402
from harness import JOBS, PREFIX, Contender, Cost, compare, configure, median_of, remove, run, scratch  # noqa: E402

Array = Any
BUILD = PREFIX.parent
TIMER = BUILD / "benchmarks" / "art" / "time_encoder"
ROUNDS = 5
QUALITIES = ("fastest", "fast", "medium", "thorough")

# The outside encoders were measured on these images, so the targets are for them.
REFERENCE = {"dutch_ship_medium_hull_diff_1k", "dutch_ship_medium_hull_arm_1k", "AnisotropyBarnLamp_basecolor",
             "dutch_ship_medium_hull_nor_gl_1k", "02_suzanne_Normal", "spiaggia_di_mondello_1k"}

# A row has the format, the quality, the kind of image, the channels that count, and the targets for error and speed.
ROWS = [("bc7", "fastest", "color", 3, None), ("bc7", "fast", "color", 3, (45.2, 1.7)),
        ("bc7", "medium", "color", 3, None), ("bc7", "thorough", "color", 3, (46.4, 0.32)),
        ("bc1", "fast", "color", 3, (38.6, 10)), ("bc3", "fast", "color", 3, (38.6, 10)),
        ("bc4", "fast", "normal", 1, (51.2, 8.5)), ("bc5", "fast", "normal", 2, (51.2, 8.5)),
        ("bc6h", "fast", "hdr", 3, (0.034, 4))]


def project(folder: Path, sources: Path, arguments: str, prefix: Path = PREFIX) -> Contender:
    build = configure(folder, f"find_package(AssetNinja REQUIRED PATHS [[{prefix}]] NO_DEFAULT_PATH)\n"
                              f"add_asset_target(assets ALL SOURCE_DIRS [[{sources}]] {arguments})")
    return Contender(build, lambda: remove(build / "assets", build / ".assetninja" / "assets"))


def read_hdr(file: Path, folder: Path) -> Array:
    """Pillow reads no HDR, so the builder turns it into half floats."""
    (folder / "sources").mkdir(parents=True)
    (folder / "sources" / file.name).write_bytes(file.read_bytes())
    contender = project(folder, folder / "sources", "SETTINGS texture.format=rgba16f texture.mips=OFF texture.zstd=OFF")
    contender.run()
    product = (contender.build / "assets" / f"{file.name}.ktx2").read_bytes()
    width, height = struct.unpack_from("<2I", product, 20)
    return np.frombuffer(product[-8 * width * height:], "<f2").reshape(height, width, 4).astype("<f4")


def read_images(art: Path, folder: Path) -> dict[str, dict[str, Array]]:
    """Returns the images of at least 512x512 by kind and name, without palettes and cut to sides that suit batches."""
    images: dict[str, dict[str, Array]] = {"color": {}, "normal": {}, "hdr": {}}
    for number, file in enumerate(sorted(art.rglob("*"))):
        if file.suffix in (".hdr", ".exr"):
            kind, texels = "hdr", read_hdr(file, folder / str(number))
        elif file.suffix in (".png", ".jpg", ".jpeg"):
            kind = "normal" if re.search("(?i)normal|_nor_", file.stem) else "color"
            texels = Image.open(file).convert("RGBA")
            if kind == "color" and texels.getcolors(4096) is not None:
                continue
        else:
            continue
        height, width, _ = np.shape(texels)
        if min(height, width) >= 512:
            images[kind][file.stem] = np.array(texels)[:height // 4 * 4, :width // 64 * 64]
    return images


def measure(encoder: str, quality: str, channels: int, images: Sequence[Array], folder: Path) -> tuple[float, float]:
    """Returns the mean PSNR, or for HDR the error in stops, and the harmonic mean of the Mtexel/s."""
    errors, speeds = [], []
    for texels in images:
        height, width, _ = texels.shape
        texels.tofile(folder / "texels")
        seconds = subprocess.check_output([TIMER, encoder, str(QUALITIES.index(quality)),
                                           str(width), folder / "texels", folder / "blocks"])
        speeds.append(width * height / 1e6 / float(seconds))
        decoded = mesa.decode(encoder.replace("stb", "bc1"), width, height, (folder / "blocks").read_bytes())
        actual, wanted = decoded[..., :channels].astype(float), texels[..., :channels].astype(float)
        if encoder == "bc6h":
            darkest = 2 ** -14  # This is the least half float that has all its precision.
            errors.append(np.sqrt(np.mean(np.log2(np.maximum(actual, darkest) / np.maximum(wanted, darkest)) ** 2)))
        else:
            errors.append(10 * np.log10(255 ** 2 / np.mean((255 * actual - wanted) ** 2)))
    return float(np.mean(errors)), statistics.harmonic_mean(speeds)


def time_encoders(images: dict[str, dict[str, Array]], is_reference: bool, folder: Path) -> None:
    chosen = {kind: [texels for name, texels in named.items() if (name in REFERENCE) == is_reference]
              for kind, named in images.items()}
    if not chosen["color"]:
        return
    counts = ", ".join(f"{len(found)} of {kind}" for kind, found in chosen.items())
    print(f"\n{'The reference images' if is_reference else 'All other images'} ({counts}), on one thread:\n")
    print("| Encoder | Error | Mtexel/s | Times stb_dxt | Target |\n|---|---|---|---|---|")
    decibels, yardstick = measure("stb", "fast", 3, chosen["color"], folder)
    print(f"| stb_dxt, high quality | {decibels:.2f} dB | {yardstick:.0f} | 1 | |")
    for name, quality, kind, channels, target in ROWS:
        if chosen[kind]:
            error, speed = measure(name, quality, channels, chosen[kind], folder)
            verdict = ""
            if target and is_reference:
                is_true = error <= target[0] if kind == "hdr" else error >= target[0]
                is_met = is_true and speed >= target[1] * yardstick
                verdict = f"{target[0]}, {target[1]}{'' if is_met else ' (missed)'}"
            shown = f"{error:.4f} stops" if kind == "hdr" else f"{error:.2f} dB"
            print(f"| {name}, {quality} | {shown} | {speed:.0f} | {speed / yardstick:.3g} | {verdict} |", flush=True)


def write_mosaic(images: Sequence[Array], side: int, folder: Path) -> Path:
    """The tiles are turned, so that they do not repeat each other."""
    tiles = [Image.fromarray(texels[:1024, :1024, :3]) for texels in images if min(texels.shape[:2]) >= 1024]
    mosaic = Image.new("RGB", (side, side))
    for number, (row, column) in enumerate(np.ndindex(side // 1024, side // 1024)):
        mosaic.paste(tiles[number % len(tiles)].rotate(90 * (number // len(tiles))), (1024 * column, 1024 * row))
    folder.mkdir()
    mosaic.save(folder / "wall_albedo.png", compress_level=6 if side <= 4096 else 1)
    return folder


def wall_and_processor_time(contender: Contender) -> tuple[Cost, Cost]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    wall = contender.time()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def peak_megabytes(contender: Contender) -> float:
    """A child starts with the peak of its parent, so a small parent must stand between this script and the build."""
    contender.prepare()
    script = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
              "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
    return int(subprocess.check_output([sys.executable, "-c", script, *contender.command],
                                       env={**os.environ, "ASSETNINJA_CACHE": "off"})) * 1024 / 1e6


def time_whole_job(images: Sequence[Array], release: Path, folder: Path) -> None:
    print(f"\nOne PNG with mips, with {JOBS} parallel jobs. Times are medians.\n")
    print("| Work | AssetNinja, BC7 | Peer, BC1 | Ratio | Target |\n|---|---|---|---|---|")
    for side in (4096, 8192):
        sources = write_mosaic(images, side, folder / str(side))
        ours = project(folder / f"ours{side}", sources, "SETTINGS texture.format=bc7")
        peer = project(folder / f"peer{side}", sources, "SETTINGS texture.format=bc1", release)
        if side == 8192:
            megabytes, peers = peak_megabytes(ours), peak_megabytes(peer)
            print(f"| 8192x8192, peak memory | {megabytes:.0f} MB | 0.1.0: {peers:.0f} MB | {megabytes / peers:.3g} | "
                  f"400 MB{'' if megabytes < 400 else ' (missed)'} |")
            continue
        rounds = [(wall_and_processor_time(ours), wall_and_processor_time(peer)) for _ in range(ROUNDS)]
        for which, (work, target) in enumerate((("wall time", 0.3), ("processor time", 0.4))):
            our_cost, peer_cost = (Cost(median_of([each[who][which] for each in rounds]).seconds) for who in (0, 1))
            compare(f"4096x4096, {work}", our_cost, "0.1.0", peer_cost, target)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with scratch() as folder:
        images = read_images(Path(sys.argv[1]).resolve(), folder / "hdr")
        if os.environ.get("ONLY") != "job":
            run(["cmake", "--build", BUILD, "--target", "time_encoder"])
            for is_reference in (True, False):
                time_encoders(images, is_reference, folder)
        if len(sys.argv) == 3:
            time_whole_job(list(images["color"].values()), Path(sys.argv[2]).resolve(), folder)


if __name__ == "__main__":
    main()
