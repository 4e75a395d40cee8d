"""Runs a builder's script, as `python launch.py <script> [<argument>...]`, with the SDK ready to import."""

import json
import os
import sys


def describe_python(standard_folders: tuple[str, ...]) -> None:
    """Answers `describe` for the interpreter itself, whose version stands in for all the files in those folders."""
    version = f"{sys.implementation.name} {'.'.join(map(str, sys.version_info[:3]))}"
    folders = sorted({form for path in standard_folders for form in (os.path.normpath(path), os.path.realpath(path))})
    for _ in sys.stdin:
        print(json.dumps({"patterns": [], "version": version, "files": folders}), flush=True)


def main() -> None:
    # The SDK cannot guard its own import against a stale .pyc file, so look for those where there are none.
    usual_prefix, sys.pycache_prefix = sys.pycache_prefix, os.devnull
    sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
    from assetninja import _channel, _modules
    sys.pycache_prefix = usual_prefix
    if sys.argv[1] == "--describe-python":
        describe_python(_modules.STANDARD_FOLDERS)
        return
    _modules.watch_imports()

    del sys.argv[0]
    script = os.path.abspath(sys.argv[0])
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    with open(script, "rb") as file:
        code = compile(file.read(), script, "exec")

    # What a script prints while it starts is stray too, unless it speaks the protocol by itself.
    if "assetninja" in code.co_names and "serve" in code.co_names:
        _channel.claim()

    module = type(sys)("__main__")
    module.__file__ = script
    sys.modules["__main__"] = module
    exec(code, vars(module))


if __name__ == "__main__":
    main()
