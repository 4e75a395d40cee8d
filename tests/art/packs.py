"""Reads packs."""

from __future__ import annotations

import struct
import zipfile
from pathlib import Path


def stored_offsets(pack: Path) -> list[int]:
    """Where the bytes of each stored entry start."""
    offsets = []
    with zipfile.ZipFile(pack) as archive, pack.open("rb") as file:
        for entry in archive.infolist():
            file.seek(entry.header_offset + 26)
            if entry.compress_type == zipfile.ZIP_STORED:
                offsets.append(entry.header_offset + 30 + sum(struct.unpack("<2H", file.read(4))))
    return offsets
