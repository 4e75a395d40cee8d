"""What the benchmarks share: projects on disk, contenders timed in turn, and a table of ratios.

A benchmark uses the installed package in build/prefix, which scripts/test makes, or the one in ASSETNINJA_PREFIX.
"""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
PREFIX = Path(os.environ.get("ASSETNINJA_PREFIX", REPOSITORY / "build" / "prefix"))
JOBS = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0  # the peak of the largest process

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s" + (f", {self.megabytes:.0f} MB" if self.megabytes else "")


def run(command: Sequence[str | Path], environment: Mapping[str, str] | None = None, may_fail: bool = False) -> Cost:
    """Runs a command, and ends the benchmark if that fails. Caching is off unless `environment` says otherwise."""
    variables = {**os.environ, "ASSETNINJA_CACHE": "off", "ASSETNINJA_JOBS": str(JOBS), **(environment or {})}
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output, env=variables)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0 and not may_fail:
            output.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{output.read().decode(errors='replace')[-3000:]}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


@contextmanager
def scratch() -> Iterator[Path]:
    if not (PREFIX / "bin" / "assetninja").exists():
        sys.exit(f"AssetNinja is not installed in {PREFIX}: run scripts/test first, or set ASSETNINJA_PREFIX")
    with tempfile.TemporaryDirectory(prefix="assetninja-benchmark-") as folder:
        yield Path(folder)


def configure(folder: Path, cmake: str) -> Path:
    """Writes and configures a project in `folder`, and returns its build folder."""
    write(folder / "CMakeLists.txt", f"cmake_minimum_required(VERSION 3.25)\nproject(Benchmark NONE)\n{cmake}\n")
    build = folder / "build"
    run(["cmake", "-S", folder, "-B", build, "-G", "Ninja", "--no-warn-unused-cli",
         f"-DCMAKE_PREFIX_PATH={PREFIX}", f"-DPython3_EXECUTABLE={sys.executable}"])
    return build


@dataclass
class Timed:
    """`prepare` runs before each timing, and is not timed."""

    command: Sequence[str | Path]
    prepare: Callable[[], object] = lambda: None
    environment: Mapping[str, str] = field(default_factory=dict)
    may_fail: bool = False

    def run(self) -> Cost:
        return run(self.command, self.environment, self.may_fail)

    def time(self) -> Cost:
        self.prepare()
        os.sync()
        return self.run()


class Contender(Timed):
    """`ninja` in a build folder."""

    def __init__(self, build: Path, prepare: Callable[[], object] = lambda: None,
                 environment: Mapping[str, str] | None = None) -> None:
        super().__init__(["ninja", "-C", build, "-j", str(JOBS)], prepare, environment or {})
        self.build = build


def median_of(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def median_cost(timed: Timed, rounds: int) -> Cost:
    return median_of([timed.time() for _ in range(rounds)])


def compare(work: str, ours: Cost, peer_name: str, peer: Cost, target: float) -> float:
    """Prints a row, and returns the ratio."""
    ratio = ours.seconds / peer.seconds
    print(f"| {work} | {ours} | {peer_name}: {peer} | {ratio:.3g} | {target}{'' if ratio <= target else ' (missed)'} |",
          flush=True)
    return ratio


def race(work: str, ours: Timed, peer_name: str, peer: Timed, rounds: int, target: float) -> float:
    """Times both in turn, and compares the medians."""
    our_costs, peer_costs = zip(*[(ours.time(), peer.time()) for _ in range(rounds)])
    return compare(work, median_of(our_costs), peer_name, median_of(peer_costs), target)


def print_header() -> None:
    print(f"{JOBS} parallel jobs. Times are medians, and memory is the peak of the largest process.\n")
    print("| Work | AssetNinja | Peer | Ratio | Target |\n|---|---|---|---|---|")
