"""Knows the files of the modules that a builder has imported, so that an edit to one reruns its jobs."""

from __future__ import annotations

import os
import sys
from importlib.machinery import FileFinder, SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

STANDARD_FOLDERS = (os.path.dirname(os.__file__) + os.sep, os.path.join(sys.base_exec_prefix, "DLLs", ""),
                    *(folder + os.sep for folder in sys.path if folder.endswith("lib-dynload")))

_files: set[str] = set()
_missed: set[str] = set()
_seen_modules: set[str] = set()


def _is_standard(file: str) -> bool:
    return file.startswith(STANDARD_FOLDERS) and not {"site-packages", "dist-packages"} & set(file.split(os.sep))


class _LazyListing:
    """Stands in for a folder's listing, so that only the names which an import asks for are dependencies."""

    def __init__(self, folder: str) -> None:
        self._folder = folder

    def __contains__(self, name: str) -> bool:
        path = os.path.abspath(os.path.join(self._folder, name))
        if not os.path.lexists(path):
            _missed.add(path)
            return False
        return sys.platform == "linux" or name in os.listdir(self._folder)  # the letter case must be right


def _look_up_by_name() -> None:
    list_folder = getattr(FileFinder, "_fill_cache")

    def fill_cache(self: FileFinder) -> None:
        if _is_standard(os.path.join(self.path, "")):
            list_folder(self)
        else:
            setattr(self, "_path_cache", _LazyListing(self.path))

    setattr(FileFinder, "_fill_cache", fill_cache)
    sys.path_importer_cache.clear()


def missed_files() -> set[str]:
    """The paths at which an import has looked for a module in vain."""
    return _missed


def watch_imports() -> None:
    """From now on only the standard library comes from .pyc files.

    Python takes one for fresh if its source has the same size and the same second, and so can run old code.
    """
    get_cached_code = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        file = self.get_filename(fullname)
        if _is_standard(file):
            return get_cached_code(self, fullname)
        _files.add(os.path.abspath(file))  # a module that is loaded by its path need never be in sys.modules
        return self.source_to_code(self.get_data(file), file)

    setattr(SourceFileLoader, "get_code", get_code)
    _look_up_by_name()
    # What the interpreter loaded for its own start differs from machine to machine, and is no part of the builder.
    _seen_modules.update(name for name in sys.modules if name.partition(".")[0] != __package__)


def imported_files() -> set[str]:
    """The absolute paths of all modules so far, but for the standard library's."""
    for name in sys.modules.keys() - _seen_modules:
        _seen_modules.add(name)
        module = sys.modules[name]
        archive = getattr(getattr(module, "__loader__", None), "archive", None)
        file = archive or getattr(module, "__file__", None)
        if isinstance(file, str) and not _is_standard(file) and os.path.isfile(file):
            _files.add(os.path.abspath(file))
    return _files
