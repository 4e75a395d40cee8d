"""Messages for the user."""

from __future__ import annotations


class Error(Exception):
    """Fails the request without a traceback. `source` defaults to the one being built; line 0 is the whole file."""

    def __init__(self, message: str, source: str = "", line: int = 0) -> None:
        super().__init__(message)
        self.source = source
        self.line = line


def diagnostic(severity: str, message: str, source: str = "", line: int = 0) -> dict[str, object]:
    return {"severity": severity, "message": message, **given(source=source, line=line)}


def given(**fields: object) -> dict[str, object]:
    """The fields that are not empty, false or 0, which is what the protocol takes a missing field for."""
    return {name: value for name, value in fields.items() if value}
