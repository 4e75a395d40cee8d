"""Projects of unusual shapes. Most are timed beside themselves at a tenth of the size: 10 is linear growth."""

from __future__ import annotations

import json
import random
from collections.abc import Callable
from pathlib import Path

from harness import JOBS, PREFIX, Cost, compare, median_cost, race, run, write
from projects import after, asset_project, built, defaults, editor, from_nothing, name_of, names, write_files

# A source says what its job depends on, and for how long it sleeps.
BUILDER = """
import time
import zlib
import assetninja

def create_jobs(request):
    job = request.add_job()
    job.add_product(request.source)
    for name in request.read_json(request.source).get("needs", []):
        job.depend_on(name)

def process_job(request):
    orders = request.read_json(request.source)
    if "sleep" in orders:
        time.sleep(orders["sleep"])
    files = [file for name in orders.get("reads", []) for file in (request.glob(name) if "*" in name else [name])]
    sums = [zlib.crc32(request.read(file)) for file in files] + [zlib.crc32(each.read()) for each in request.inputs]
    request.write(0, str(sum(sums)))

assetninja.serve(patterns=["*.job"], create_jobs=create_jobs, process_job=process_job)
"""


def job_project(root: Path) -> Path:
    write(root / "builder.py", BUILDER)
    return asset_project(root, f"add_asset_builder(job SCRIPT {root}/builder.py)", "BUILDERS job copy")


def write_job(root: Path, name: str, **orders: object) -> None:
    write(root / "assets" / f"{name}.job", json.dumps(orders))


def grow(root: Path, shape: str, size: int, make: Callable[[Path, int], Path]) -> None:
    """`make` writes a project of some size, in which asset 0 matters, and returns its build folder."""
    costs: list[list[Cost]] = []
    for count in (size // 10, size):
        project = root / str(count)
        build = make(project, count)
        costs.append([after(build).time(), median_cost(after(build), 3),
                      median_cost(after(build, editor(project, name_of(0))), 3)])
    for work, smaller, larger in zip(("first build", "no change", "edit"), *costs):
        compare(f"{shape}: {work}", larger, "a tenth", smaller, 12)


def one_folder(root: Path) -> None:
    def make(project: Path, count: int) -> Path:
        write_files(project, [name_of(0)])
        write_files(project, (f"flat/{i}.txt" for i in range(count)))
        return asset_project(project)

    grow(root, "100,000 files in one folder", 100_000, make)


def chain(root: Path) -> None:
    def make(project: Path, count: int) -> Path:
        write_files(project, [name_of(0)])
        for i in range(count):
            write_job(project, str(i), needs=[f"{i - 1}.job" if i > 0 else name_of(0)])
        return job_project(project)

    grow(root, "A chain 1,000 deep", 1000, make)


def include(root: Path) -> None:
    def make(project: Path, count: int) -> Path:
        write_files(project, [name_of(0)])
        for name in names(count):
            write_job(project, name, reads=[name_of(0)])
        return job_project(project)

    grow(root, "One include in 10,000 sources", 10_000, make)


def inputs(root: Path) -> None:
    def make(project: Path, count: int) -> Path:
        write_files(project, names(count))
        write_job(project, "all", needs=["**/*.txt"])
        return job_project(project)

    grow(root, "A job with 50,000 inputs", 50_000, make)


def globs(root: Path) -> None:
    def make(project: Path, count: int) -> Path:
        write_files(project, names(count * 20))
        for i in range(0, count, 2):  # with nothing fixed at the start, which is the hard case
            write_job(project, f"needs/{i}", needs=[f"**/asset{i}.txt"])
            write_job(project, f"reads/{i}", reads=[f"zone{i // 50}/set{i % 10}/*{i % 10}.txt"])
        return job_project(project)

    grow(root, "1,000 globs among 20,000 sources", 1000, make)


def rules(root: Path) -> None:
    def make(project: Path, count: int) -> Path:
        write_files(project, names(count * 40))
        patterns = [[f"*{i}_x.txt", f"zone{i}/**", f"**/set{i % 10}/asset{i}*"][i % 3] for i in range(count)]
        write(project / "assets/assetninja.json",
              json.dumps({"rules": [{"match": pattern, "builder": "copy"} for pattern in patterns]}))
        return asset_project(project)

    grow(root, "500 settings rules for 20,000 sources", 500, make)


def platforms(root: Path) -> None:
    for count in "12":
        write_files(root / count, names(10_000))
    one, two = asset_project(root / "1"), asset_project(root / "2", arguments="PLATFORMS desktop mobile")
    race("Two platforms: first build", from_nothing(two), "one", from_nothing(one), 3, 2.2)
    race("Two platforms: no change", after(two), "one", after(one), 9, 2.2)


def worn(root: Path) -> None:
    for age in ("new", "worn"):
        write_files(root / age, names(2000))
    new, old = built(asset_project(root / "new")), built(asset_project(root / "worn"))
    generator = random.Random(0)
    for i in range(1000):
        file = root / "worn/assets" / name_of(generator.randrange(2000))
        if i % 4 == 0 and file.exists():
            file.rename(file.with_suffix(f".{i}.txt"))
        else:
            file.write_bytes(generator.randbytes(4096))
        after(old).run()
    race("After 1,000 builds: no change", after(old), "a new tree", after(new), 21, 1.2)
    race("After 1,000 builds: edit", after(old, editor(root / "worn", name_of(0))),
         "a new tree", after(new, editor(root / "new", name_of(0))), 21, 1.2)


def slow_job(root: Path) -> None:
    write_files(root, [name_of(0)])
    write_job(root, "zzz", sleep=2, reads=[name_of(0)])
    for i in range(100 * (JOBS - 1)):
        write_job(root, str(i), sleep=0.02, reads=[name_of(0)])
    cost = after(built(job_project(root)), editor(root, name_of(0))).time()
    compare("One slow job among quick ones", cost, "that job alone", Cost(2), 1.2)


def many_cores(root: Path) -> None:
    """Jobs that sleep need no core, so this shows whether the driver can keep 64 of them going."""
    for name in names(6400):
        write_job(root, name, sleep=0.1)
    build = job_project(root)
    contender = after(build)
    contender.environment = {**defaults(build), "ASSETNINJA_JOBS": "64"}
    contender.run()
    run([PREFIX / "bin/assetninja", "report", "-C", build])
    events = json.loads((build / "assetninja-trace.json").read_text())["traceEvents"]
    jobs = [event for event in events if event["ph"] == "X"][1:]  # the first is the whole build
    span = max(job["ts"] + job["dur"] for job in jobs) - min(job["ts"] for job in jobs)
    compare("6,400 jobs of 0.1 s, 64 at once: first to last", Cost(span / 1e6), "their sleep", Cost(10), 1.1)


ALL = (one_folder, chain, include, inputs, globs, rules, platforms, worn, slow_job, many_cores)
