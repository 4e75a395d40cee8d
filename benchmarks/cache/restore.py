#!/usr/bin/env python3
"""What the caches save and what they cost. Name the groups to run; the default is all of them."""

from __future__ import annotations

import argparse
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from harness import REPOSITORY, Contender, print_header, race, remove, scratch, write  # noqa: E402
from pipeline import PYTHON_BUILDER  # noqa: E402
from projects import asset_project, bare_ninja, from_nothing, names, write_files  # noqa: E402


def checkout(root: Path, count: int) -> Path:
    """Small independent jobs, each with a product of 4 KiB that does not compress."""
    write_files(root, names(count))
    write(root / "ours" / "builder.py", PYTHON_BUILDER)
    return asset_project(root, "add_asset_builder(upper SCRIPT builder.py)", "BUILDERS upper")


def fresh(build: Path, environment: Mapping[str, str], *also_remove: Path) -> Contender:
    def prepare() -> None:
        from_nothing(build).prepare()
        remove(*also_remove)

    return Contender(build, prepare, {"ASSETNINJA_CACHE": "on", "ASSETNINJA_REMOTE_CACHE": "", **environment})


def count_jobs_run(contender: Contender, log: Path) -> int:
    remove(log)
    Contender(contender.build, contender.prepare, {**contender.environment, "ASSETNINJA_PROTOCOL_LOG": str(log)}).time()
    return log.read_bytes().count(b'"process_job"')


def require_restored(contender: Contender, log: Path) -> None:
    """A cache that misses would still give a time."""
    if count_jobs_run(contender, log) > 0:
        sys.exit("a job has run that should have been restored")


@contextmanager
def server(folder: Path, delay: float, flaky: float = 0) -> Iterator[dict[str, str]]:
    log = folder.with_suffix(".log")
    command = [sys.executable, str(REPOSITORY / "tests/cache/server.py"), str(folder), f"--delay={delay}",
               f"--flaky={flaky}"]
    with log.open("wb") as output, subprocess.Popen(command, stdout=output) as process:
        try:
            while not log.read_bytes() and process.poll() is None:
                pass
            yield {"ASSETNINJA_REMOTE_CACHE": f"http://127.0.0.1:{int(log.read_bytes())}", "no_proxy": "*"}
        finally:
            process.kill()


def local(root: Path) -> None:
    cache = {"ASSETNINJA_CACHE_DIR": str(root / "cache")}
    first = checkout(root / "first", 10_000)
    race("First build, 10,000 jobs, filling the cache", fresh(first, cache, root / "cache"),
         "cache off", fresh(first, {"ASSETNINJA_CACHE": "off"}), 3, 1.5)
    second = checkout(root / "second", 10_000)
    require_restored(fresh(second, cache), root / "log")
    race("Restore 10,000 jobs into a fresh tree", fresh(second, cache),
         "bare Ninja, cp", from_nothing(bare_ninja(root / "second", "cp $in $out", names(10_000))), 3, 0.3)


def remote(root: Path) -> None:
    cache = {"ASSETNINJA_CACHE_DIR": str(root / "cache")}
    first = checkout(root / "first", 2000)
    with server(root / "server", 0) as address:
        fresh(first, {**cache, **address, "ASSETNINJA_REMOTE_MODE": "read-write"}).time()
    second = checkout(root / "second", 2000)
    with server(root / "server", 0.05) as address:
        restoring = fresh(second, {**cache, **address}, root / "cache")
        require_restored(restoring, root / "log")
        seconds = sorted(restoring.time().seconds for _ in range(3))[1]
    print(f"| Restore 2,000 jobs from a server that adds 50 ms | {seconds:.3f} s | | "
          f"| 10 s{'' if seconds < 10 else ' (missed)'} |")
    with server(root / "server", 3600) as address:
        seconds = fresh(second, {**cache, **address}, root / "cache").time().seconds
    seconds -= fresh(second, cache, root / "cache").time().seconds
    print(f"| Time lost to a server that never answers, 2,000 jobs | {seconds:.3f} s | | | |")


def flaky(root: Path) -> None:
    """One checkout fills a server and another restores from it, while 5% of the requests go wrong."""
    count = 2000
    cache = {"ASSETNINJA_CACHE_DIR": str(root / "cache")}
    first, second = checkout(root / "first", count), checkout(root / "second", count)

    def writer(address: Mapping[str, str], folder: Path) -> Contender:
        return fresh(first, {**cache, **address, "ASSETNINJA_REMOTE_MODE": "read-write"}, root / "cache", folder)

    def reader(address: Mapping[str, str]) -> Contender:
        return fresh(second, {**cache, **address}, root / "cache")

    with server(root / "bad", 0, 0.05) as bad, server(root / "good", 0) as good:
        race("Build and upload 2,000 jobs, 5% of requests going wrong", writer(bad, root / "bad"),
             "a healthy server", writer(good, root / "good"), 3, 2)
        race("Restore 2,000 jobs, 5% of requests going wrong", reader(bad), "a healthy server", reader(good), 3, 2)
        arrived = count - count_jobs_run(reader(bad), root / "log")
    print(f"| Results that arrive, of 2,000 | {arrived:,} | | | 1,980{'' if arrived >= 1980 else ' (missed)'} |")


def idle(root: Path) -> None:
    build = checkout(root, 10)
    with server(root / "server", 0) as address:
        cached = fresh(build, {"ASSETNINJA_CACHE_DIR": str(root / "cache"), **address})
        cached.time()
        race("No change, 10 jobs, with a remote cache", Contender(build, environment=cached.environment),
             "cache off", Contender(build), 51, 1.05)


def main() -> None:
    groups = {group.__name__: group for group in (local, remote, flaky, idle)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="|".join(groups))
    print_header()
    for name in parser.parse_args().groups or groups:
        with scratch() as root:
            groups[name](root)


if __name__ == "__main__":
    main()
