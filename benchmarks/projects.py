"""The projects that the pipeline's benchmarks build: ours, and the peers' for the same sources."""

from __future__ import annotations

import os
import random
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from harness import Contender, configure, write


def name_of(number: int) -> str:
    return f"zone{number // 1000}/set{number // 100 % 10}/asset{number}.txt"


def names(count: int) -> Iterator[str]:
    """Not a list, since this process's memory is the least that a child is reported to have."""
    return map(name_of, range(count))


def write_files(root: Path, files: Iterable[str]) -> None:
    generator = random.Random(0)
    for name in files:
        write(root / "assets" / name, generator.randbytes(4096))


def editor(root: Path, name: str) -> Callable[[], None]:
    return lambda: write(root / "assets" / name, os.urandom(4096))


def asset_project(root: Path, before: str = "", arguments: str = "") -> Path:
    return configure(root / "ours", f"find_package(AssetNinja REQUIRED)\n{before}\n"
                                    f"add_asset_target(out ALL SOURCE_DIRS {root}/assets {arguments})")


def cmake_project(root: Path, command: str) -> Path:
    """The usual way: a glob, and a custom command for each file."""
    return configure(root / "cmake", f"""
        file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE {root}/assets {root}/assets/*)
        list(FILTER names EXCLUDE REGEX "[.]glsl$")
        foreach(name IN LISTS names)
            set(in {root}/assets/${{name}})
            set(out out/${{name}})
            add_custom_command(OUTPUT ${{out}} COMMAND {command} DEPENDS ${{in}} VERBATIM)
            list(APPEND outputs ${{out}})
        endforeach()
        add_custom_target(assets ALL DEPENDS ${{outputs}})""")


def bare_ninja(root: Path, command: str, files: Iterable[str], more_inputs: str = "") -> Path:
    """A ready-made manifest, which neither scans nor hashes."""
    write(root / "bare" / "build.ninja", f"rule tool\n  command = {command}\n")
    with (root / "bare" / "build.ninja").open("a") as manifest:
        manifest.writelines(f"build out/{name}: tool ../assets/{name} {more_inputs}\n" for name in files)
    return root / "bare"


def defaults(build: Path) -> dict[str, str]:
    """The cache is on, as a user has it, but starts empty."""
    return {"ASSETNINJA_CACHE": "on", "ASSETNINJA_CACHE_DIR": str(build / "cache"), "ASSETNINJA_REMOTE_CACHE": ""}


def after(build: Path, change: Callable[[], object] = lambda: None) -> Contender:
    return Contender(build, change, defaults(build))


def from_nothing(build: Path) -> Contender:
    """Moves the last build's files aside, since ext4 is slow to make files where it has just deleted many."""
    def clear() -> None:
        aside = Path(tempfile.mkdtemp(dir=build))
        for number, name in enumerate(("out", ".assetninja/out", ".ninja_log", "cache")):
            if (build / name).exists():
                (build / name).rename(aside / str(number))

    return after(build, clear)


def built(build: Path) -> Path:
    after(build).time()
    return build
