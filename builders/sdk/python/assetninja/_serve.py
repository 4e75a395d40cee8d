"""The builder's side of the protocol."""

from __future__ import annotations

import json
import os
import sys

from . import _channel, _modules
from ._error import Error, diagnostic, given
from ._job import check_sub_ids, encode_job
from ._request import CreateJobs, ProcessJob, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable

_PROTOCOL = 1


def serve(*, patterns: Iterable[str] = (), create_jobs: Callable[[CreateJobs], object],
          process_job: Callable[[ProcessJob], object], version: str = "", files: Iterable[str | os.PathLike[str]] = (),
          platform_independent: bool = False, once: bool = False, uncached: bool = False) -> None:
    """Answers requests until the input ends. An exception fails one request.

    The standard output of the process and of its children goes to the job's log, and their standard input is empty.

    patterns: the sources that the builder takes, as in a .gitignore file, ignoring case.
    version: a change reruns every job. So does any change to the script, or to a module that it imports.
    files: further files that every job depends on, absolute or from the working folder.
    platform_independent: jobs run once for all platforms that have equal settings.
    once: instead of patterns; the builder gets one source per platform, which has no file.
    uncached: jobs cost less than a restore, so they stay out of the cache.
    """
    if isinstance(patterns, str) or isinstance(files, str):
        raise TypeError("'patterns' and 'files' are lists of strings")
    requests, replies = _channel.claim()
    first_modules = sorted(_modules.imported_files())
    told = {*first_modules, *_modules.missed_files()}
    description = given(version=version, platform_independent=platform_independent, once=once, uncached=uncached)
    description.update(patterns=list(patterns), files=[os.fspath(file) for file in files] + first_modules,
                       libraries=sorted(_modules.missed_files()))

    def ask(question: object) -> object:
        replies.write(json.dumps(question).encode() + b"\n")
        replies.flush()
        return json.loads(requests.readline())

    for line in requests:
        request: Request | None = None
        try:
            message = json.loads(line)
            if message["request"] == "describe":
                _check_protocol(message["protocol"])
                fields: dict[str, Any] = description
            elif message["request"] == "create_jobs":
                request = CreateJobs(message)
                create_jobs(request)
                check_sub_ids(request.jobs)
                fields = {"jobs": [encode_job(job) for job in request.jobs], "hints": request.hints}
            elif message["request"] == "process_job":
                request = ProcessJob(message, ask)
                process_job(request)
                fields = {"product_dependencies": request.product_dependencies}
            else:
                raise Error(f"unknown request '{message['request']}'")
            reply = _encode_reply(fields, request, told)
        except (Exception, SystemExit) as error:
            reply = _encode_reply({"diagnostics": [_explain(error)]}, request, told)
        sys.stderr.flush()  # into this job's log, and not the next one's
        replies.write(reply)
        replies.flush()


def _check_protocol(protocol: int) -> None:
    if protocol != _PROTOCOL:
        raise Error(f"this builder speaks protocol {_PROTOCOL}, not {protocol}")


def _encode_reply(fields: dict[str, Any], request: Request | None, told: set[str]) -> bytes:
    """A reply that fails still has its source dependencies, since a change to one of them may fix the error.

    `told` has the modules, found or missed, that the build knows of already.
    """
    if request is not None:
        # Python imports a module once, so any later request may use it without a trace.
        loaded = (_modules.imported_files() | _modules.missed_files()) - told
        told |= loaded
        fields = {**fields, "source_dependencies": sorted(request.source_dependencies),
                  **given(found={name: sorted(files) for name, files in request.look_ups.items()},
                          loaded=sorted(loaded)),
                  "diagnostics": request.diagnostics + fields.get("diagnostics", [])}
    return json.dumps(fields, ensure_ascii=False, allow_nan=False).encode(errors="replace") + b"\n"


def _explain(error: BaseException) -> dict[str, object]:
    if isinstance(error, Error):
        return diagnostic("error", str(error), error.source, error.line)
    import traceback
    traceback.print_exc()
    return diagnostic("error", f"{type(error).__name__}: {error}")
