"""Globs over the source folders. They match the same files that the build watches for them."""

from __future__ import annotations

import os
import re

_WILDCARD = r"[*?\[]"
_SPECIAL = r"[*?\[\\]"
_CHARACTER = r"(?:\\.|[^\\])"
_TOKEN = rf"\[(?P<negated>[!^]|(?![!^]))(?P<members>{_CHARACTER}+?)\]|\\?."


def literal(name: str) -> str:
    """`name` as a source dependency that is not read as a glob."""
    return re.sub(_SPECIAL, r"\\\g<0>", name) if re.search(_WILDCARD, name) else name


def match_sources(source_dirs: list[str], pattern: str) -> set[str]:
    if any(os.path.isfile(os.path.join(root, pattern)) for root in source_dirs):
        return {pattern}
    plain = re.split(_SPECIAL, pattern)[0]
    start = plain[:plain.rfind("/") + 1]
    recursive = "/" in pattern[len(start):] or pattern[len(start):] == "**"
    regex = _translate(pattern)
    return {path for root in source_dirs for path in _files_in(os.path.join(root, start), start, recursive, set())
            if regex.fullmatch(path)}


def _files_in(folder: str, prefix: str, recursive: bool, above: set[str]) -> list[str]:
    """`above` has the real paths of the folders that lead here, so that a link to one of them ends the descent."""
    real = os.path.realpath(folder)
    if real in above or not os.path.isdir(folder):
        return []
    paths = []
    for entry in os.scandir(folder):
        if os.path.isfile(entry):
            paths.append(prefix + entry.name)
        elif recursive and _is_searched(entry):
            paths += _files_in(entry.path, f"{prefix}{entry.name}/", recursive, above | {real})
    return paths


def _is_searched(folder: os.DirEntry[str]) -> bool:
    return not folder.name.startswith(".") and not any(
        os.path.exists(os.path.join(folder, marker)) for marker in ("CMakeCache.txt", ".assetninja-lock"))


def _translate(pattern: str) -> re.Pattern[str]:
    """Neither fnmatch nor glob has backslash escapes."""
    names = pattern.split("/")
    if names[-1] == "**":
        names.append("*")
    parts = ("(?:[^/]+/)*" if name == "**" else re.sub(_TOKEN, _translate_token, name) + "/" for name in names)
    return re.compile("".join(parts)[:-1])


def _translate_token(token: re.Match[str]) -> str:
    if token["members"] is None:
        return {"*": "[^/]*", "?": "[^/]"}.get(token[0]) or re.escape(token[0][-1])
    ranges = [(first[-1], (last or first)[-1])
              for first, last in re.findall(rf"({_CHARACTER})(?:-({_CHARACTER}))?", token["members"])]
    members = "".join(f"{re.escape(first)}-{re.escape(last)}" for first, last in ranges if first <= last)
    return f"[^/{members}]" if token["negated"] else f"(?!/)[/{members}]"
