#!/usr/bin/env python3
"""AssetNinja beside its peers, through `ninja`. Name the groups to run; the default is all of them."""

from __future__ import annotations

import argparse
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path

from harness import Contender, configure, print_header, race, remove, scratch, write
from shaders import write_shaders

PYTHON_BUILDER = """
import assetninja
assetninja.serve(patterns=["*.txt"],
                 create_jobs=lambda request: request.add_job().add_product(request.source),
                 process_job=lambda request: request.write(0, request.read(request.source).upper()))
"""
PYTHON_TOOL = "import sys\nopen(sys.argv[2], 'wb').write(open(sys.argv[1], 'rb').read().upper())\n"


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


def bare_ninja(root: Path, command: str, names: list[str], more_inputs: str = "") -> Path:
    """A ready-made manifest, which neither scans nor hashes."""
    edges = "".join(f"build out/{name}: tool ../assets/{name} {more_inputs}\n" for name in names)
    write(root / "bare" / "build.ninja", f"rule tool\n  command = {command}\n{edges}")
    return root / "bare"


def from_nothing(build: Path) -> Contender:
    return Contender(build, lambda: remove(build / "out", build / ".assetninja" / "out", build / ".ninja_log"))


def built(build: Path, prepare: Callable[[], object] = lambda: None) -> Contender:
    Contender(build).time()
    return Contender(build, prepare)


def write_files(root: Path, count: int) -> list[str]:
    generator = random.Random(count)
    names = [f"zone{i // 1000}/set{i // 100 % 10}/asset{i}.txt" for i in range(count)]
    for name in names:
        write(root / "assets" / name, generator.randbytes(4096))
    return names


def shaders(root: Path) -> None:
    write_shaders(root / "assets", 300)
    peer = cmake_project(root, "glslc -O ${in} -o ${out}")
    race("First build, 300 shaders", from_nothing(asset_project(root)), "glslc -O", from_nothing(peer), 3, 0.1)


def python(root: Path) -> None:
    names = write_files(root, 2000)
    write(root / "builder.py", PYTHON_BUILDER)
    write(root / "tool.py", PYTHON_TOOL)
    ours = asset_project(root, f"add_asset_builder(upper SCRIPT {root}/builder.py)", "BUILDERS upper")
    peer = bare_ninja(root, f"{sys.executable} ../tool.py $in $out", names)
    race("First build, 2,000 Python jobs", from_nothing(ours), "a process each", from_nothing(peer), 1, 0.15)


def copies(root: Path) -> None:
    names = write_files(root, 10_000)
    ours, bare = asset_project(root), bare_ninja(root, "cp $in $out", names)
    race("First build, 10,000 copies", from_nothing(ours), "bare Ninja", from_nothing(bare), 3, 0.5)

    def touch() -> None:
        for name in names:
            os.utime(root / "assets" / name)

    race("Touch all 10,000", Contender(ours, touch), "bare Ninja", Contender(bare, touch), 3, 0.05)
    cmake = cmake_project(root, "cp ${in} ${out}")
    race("No change, 10,000", Contender(ours), "CMake", built(cmake), 9, 0.33)

    def add() -> None:
        write(root / "assets" / f"new{random.random()}.txt", "new")

    race("Add one to 10,000", Contender(ours, add), "CMake", Contender(cmake, add), 1, 0.02)


def large(root: Path) -> None:
    names = write_files(root, 100_000)
    ours, bare = asset_project(root), bare_ninja(root, "cp $in $out", names)
    race("First build, 100,000 copies", Contender(ours), "bare Ninja", Contender(bare), 1, 0.5)
    race("No change, 100,000", Contender(ours), "bare Ninja", Contender(bare), 9, 0.5)

    def edit() -> None:
        write(root / "assets" / names[0], os.urandom(4096))

    race("Edit one of 100,000", Contender(ours, edit), "bare Ninja", Contender(bare, edit), 9, 0.5)


def materials(root: Path) -> None:
    write(root / "assets/lit.frag", "#version 450\nlayout(binding = 0) uniform Material { float gloss; };\n"
                                    "layout(location = 0) out vec4 color;\nvoid main() { color = vec4(gloss); }\n")
    names = [f"props/{i}.material" for i in range(2000)]
    for i, name in enumerate(names):
        write(root / "assets" / name, f'{{"type": "lit.materialtype", "values": {{"gloss": {i}}}}}')

    def edit() -> None:
        gloss = f'{{"type": "float", "default": {random.random()}}}'
        write(root / "assets/lit.materialtype", f'{{"shaders": ["lit.frag"], "properties": {{"gloss": {gloss}}}}}')

    edit()
    bare = bare_ninja(root, "cp $in $out", names, "| ../assets/lit.materialtype")
    race("Edit a default in a type with 2,000 materials", built(asset_project(root), edit),
         "bare Ninja without SubIds", built(bare, edit), 5, 0.05)


def main() -> None:
    groups = {group.__name__: group for group in (shaders, python, copies, materials, large)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="group", help=", ".join(groups))
    names = parser.parse_args().groups or list(groups)
    if unknown := set(names) - set(groups):
        parser.error(f"there is no group '{unknown.pop()}'")
    print_header()
    for name in names:
        with scratch() as root:
            groups[name](root)


if __name__ == "__main__":
    main()
