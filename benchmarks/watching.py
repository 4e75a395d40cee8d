"""From a save to the new product, and to the event in a running game, while `assetninja watch` runs."""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from changes import list_changes
from harness import PREFIX, REPOSITORY, Cost, compare, run
from projects import defaults, editor, name_of


@contextmanager
def output_of(command: Sequence[str | Path], environment: Mapping[str, str]) -> Iterator[IO[str]]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          env={**os.environ, **environment}) as process:
        assert process.stdout is not None
        try:
            yield process.stdout
        finally:
            process.terminate()


def read_until(stream: IO[str], text: str) -> str:
    """Returns what came before the line that starts with `text`."""
    before = ""
    for line in stream:
        if line.startswith(text):
            return before
        before += line
    sys.exit(f"'{text}' did not come after:\n{before}")


def build_game(folder: Path) -> Path:
    run(["cmake", "-S", REPOSITORY, "-B", folder, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
         "-DASSETNINJA_TOOLS=OFF", "-DASSETNINJA_TESTS=OFF", "-DASSETNINJA_BENCHMARKS=ON"])
    run(["ninja", "-C", folder, "reload"])
    return folder / "benchmarks/runtime/reload"


def time_saves(root: Path, build: Path) -> None:
    name = name_of(54321)
    product = build / "out" / name
    to_product, to_event = [], []
    with output_of([build_game(root / "game"), build / "out", name], {}) as game, \
            output_of([PREFIX / "bin/assetninja", "watch", "-C", build], defaults(build)) as watch:
        opening = float(read_until(game, "ready").split()[-2])
        read_until(watch, "Watching")
        for _ in range(21):
            time.sleep(0.3)
            data = os.urandom(4096)
            start = time.time()
            (root / "assets" / name).write_bytes(data)
            while product.read_bytes() != data:
                time.sleep(0.0005)
            to_product.append(time.time() - start)
            to_event.append(int(game.readline()) / 1e9 - start)
    compare("Watch 100,000: save to new product", Cost(statistics.median(to_product)), "the goal", Cost(0.05), 1)
    compare("Watch 100,000: save to the game's event", Cost(statistics.median(to_event)), "the goal", Cost(0.1), 1)
    compare("Open the catalog of 100,000", Cost(opening / 1000), "the goal", Cost(0.005), 1)


def time_until_changed(file: Path, change: Callable[[], object]) -> float:
    def identity() -> int | None:
        try:
            return file.stat().st_mtime_ns
        except FileNotFoundError:
            return None

    time.sleep(0.3)
    before = identity()
    start = time.perf_counter()
    change()
    while identity() == before and time.perf_counter() < start + 10:
        time.sleep(0.0005)
    return time.perf_counter() - start


def time_watched_changes(root: Path, build: Path) -> None:
    times: dict[str, list[float]] = {}
    edits = []
    with output_of([PREFIX / "bin/assetninja", "watch", "-C", build], defaults(build)) as watch:
        read_until(watch, "Watching")
        for number in range(9, 5000, 1001):
            edits.append(time_until_changed(build / "out" / name_of(0), editor(root, name_of(0))))
            for change in list_changes(root, number):
                time.sleep(0.2)
                change.before()
                seconds = time_until_changed(build / "out" / change.product, change.make)
                times.setdefault(change.name, []).append(seconds)
    for name, measured in times.items():
        compare(f"Watch 100,000: {name}", Cost(statistics.median(measured)), "an edit",
                Cost(statistics.median(edits)), 2)
