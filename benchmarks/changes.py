"""Each kind of small change to a large project, beside a plain edit."""

from __future__ import annotations

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import PREFIX, Cost, Timed, compare, median_cost, median_of, race, remove, write
from projects import after, defaults, editor, name_of


@dataclass(frozen=True)
class Change:
    name: str
    before: Callable[[], object]  # it is built, and not timed
    make: Callable[[], object]
    product: str  # it comes, goes or changes
    fails: bool = False


def list_changes(root: Path, number: int) -> list[Change]:
    """They leave the project as it was, but for the bytes of a few sources."""
    assets = root / "assets"
    added, renamed = name_of(number) + ".new", name_of(number) + ".renamed"
    edited = name_of(number + 1)
    settings = assets / (edited + ".asset.json")

    def nothing() -> None:
        pass

    def mend() -> None:
        editor(root, edited)()
        remove(settings)

    return [
        Change("Add a source", nothing, editor(root, added), added),
        Change("Rename a source", nothing, lambda: os.rename(assets / added, assets / renamed), renamed),
        Change("Remove a source", nothing, lambda: remove(assets / renamed), renamed),
        Change("Edit a .asset.json", lambda: write(settings, "{}"), lambda: write(settings, f'{{"id": "{number}"}}'),
               "assets.catalog"),
        Change("A source starts to fail", nothing, lambda: write(settings, '{"settings": {"copy": {"no": 1}}}'),
               "assets.catalog", fails=True),
        Change("A source ceases to fail", nothing, mend, edited)]


def building(build: Path, change: Callable[[], object], fails: bool = False) -> Timed:
    timed = after(build, change)
    timed.may_fail = fails
    return timed


def time_changes(root: Path, build: Path) -> None:
    edit = after(build, editor(root, name_of(0)))
    rounds = [list_changes(root, number) for number in range(7, 5000, 1001)]
    costs: dict[str, list[Cost]] = {}
    edits = []
    for changes in rounds:
        edits += [edit.time(), edit.time()]
        for change in changes:
            building(build, change.before, fails=True).time()
            costs.setdefault(change.name, []).append(building(build, change.make, change.fails).time())
    for name, measured in costs.items():
        compare(f"{name} among 100,000", median_of(measured), "an edit", median_of(edits), 1.3)

    for command in ("explain", "build"):
        asking = Timed([PREFIX / "bin/assetninja", command, name_of(5), "-C", build], editor(root, name_of(5)),
                       defaults(build))
        race(f"`{command}` of one among 100,000", asking, "an edit", edit, 5, 1.3)

    write(root / "assets/lost.pack", '{"assets": ["nothing.txt"]}')
    waiting = building(build, lambda: None, fails=True)
    waiting.time()
    missing = median_cost(waiting, 5)
    remove(root / "assets/lost.pack")
    edit.time()
    compare("No change while a dependency is missing", missing, "an edit", median_cost(edit, 5), 1.3)
