"""Takes the standard input and output for the protocol alone."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_streams: tuple[BinaryIO, BinaryIO] | None = None


def claim() -> tuple[BinaryIO, BinaryIO]:
    """The streams of requests and of replies.

    The descriptors themselves move, so that no C code or child process can write into a reply or swallow a request.
    """
    global _streams
    if _streams is None:
        _streams = open(os.dup(0), "rb"), open(os.dup(1), "wb")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout.flush()
        sys.stdout = sys.stderr
    return _streams
