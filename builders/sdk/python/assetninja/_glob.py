"""Globs over the source folders. They match the same files that the build watches for them."""

from __future__ import annotations

import os
import re

from ._beside_sources import ProductFilter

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
    found = [(root, path) for root in source_dirs for path in _files_in(root, start, recursive)
             if regex.fullmatch(path)]
    products = ProductFilter()
    return {path for root, path in found if not products.is_product(os.path.join(root, path))}


def _files_in(root: str, folder: str, recursive: bool) -> list[str]:
    if not os.path.isdir(os.path.join(root, folder)):
        return []
    paths = []
    for entry in os.scandir(os.path.join(root, folder)):
        path = folder + entry.name
        if os.path.isfile(entry) if entry.is_symlink() else entry.is_file():
            paths.append(path)
        elif (recursive and not entry.name.startswith(".") and not _is_generated(entry.path)
              and not (entry.is_symlink() and _makes_loop(root, path))):
            paths += _files_in(root, path + "/", recursive)
    return paths


def _is_generated(folder: str) -> bool:
    return any(os.path.exists(os.path.join(folder, marker)) for marker in ("CMakeCache.txt", ".assetninja-lock"))


def _makes_loop(root: str, path: str) -> bool:
    """Whether following the link `path` would lead to one of the folders on the way there again."""
    names = path.split("/")
    *above, target = (os.path.join(os.path.realpath(os.path.join(root, *names[:count])), "")
                      for count in range(len(names) + 1))
    return any(folder.startswith(target) for folder in above)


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
