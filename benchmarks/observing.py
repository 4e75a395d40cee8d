"""What it costs to observe commands."""

from __future__ import annotations

import sys
from pathlib import Path

from harness import Contender, race, write
from projects import after, asset_project, built, from_nothing, names, write_files
from shaders import write_shaders

PYTHON_TOOL = "import sys\nopen(sys.argv[2], 'wb').write(open(sys.argv[1], 'rb').read().upper())\n"


def unobserved(contender: Contender) -> Contender:
    return Contender(contender.build, contender.prepare, {**contender.environment, "ASSETNINJA_OBSERVE": "off"})


def observing(root: Path) -> None:
    write_shaders(root / "glslc/assets", 500)
    write_files(root / "Python", names(500))
    write_files(root / "copies", names(500))
    write(root / "Python/ours/tool.py", PYTHON_TOOL)
    copies = built(asset_project(root / "copies"))
    for tool, patterns, command in (("glslc", "*.vert *.frag *.comp", "glslc -O <SOURCE> -o <OUTPUT>"),
                                    ("Python", "*.txt", f"{sys.executable} tool.py <SOURCE> <OUTPUT>")):
        # With DECLARES_ALL, both sides fill the cache.
        build = asset_project(root / tool, f"add_asset_command(tool PATTERNS {patterns} OUTPUTS <SOURCE_PATH> "
                                           f"DECLARES_ALL COMMAND {command})", "BUILDERS tool")
        race(f"First build, 500 observed {tool} commands", from_nothing(build), "unobserved",
             unobserved(from_nothing(build)), 1 if tool == "glslc" else 3, 1.15)
        race("No change after those", after(built(build)), "after 500 copies", after(copies), 41, 1.2)
