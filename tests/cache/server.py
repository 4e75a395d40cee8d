"""A cache server on loopback that is as strict as bazel-remote, and that can be told to be slow or broken.

It prints its port, then a line for each request: method, path, status, the client's port, requests under way.
"""

from __future__ import annotations

import argparse
import hashlib
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

# ActionResult.execution_metadata, with a worker's name: bazel-remote adds it to what it is sent.
METADATA = b"\x4a\x08\x0a\x06worker"


def read_varint(data: bytes, at: int) -> tuple[int, int]:
    value = shift = 0
    while True:
        value |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 0x80:
            return value, at


def fields(message: bytes) -> Iterator[tuple[int, bytes]]:
    """A number comes as its decimal digits."""
    at = 0
    while at < len(message):
        tag, at = read_varint(message, at)
        value, at = read_varint(message, at)
        if tag & 7 == 0:
            yield tag >> 3, b"%d" % value
        elif tag & 7 == 2 and at + value <= len(message):
            yield tag >> 3, message[at:at + value]
            at += value
        else:
            raise ValueError("not a message")


def listed_blobs(action_result: bytes) -> list[tuple[str, int]]:
    blobs = []
    for output_file in (dict(fields(value)) for number, value in fields(action_result) if number == 2):
        path, digest = output_file[1].decode(), dict(fields(output_file[2]))
        if not path or path.startswith("/") or not re.fullmatch(b"[0-9a-f]{64}", digest[1]):
            raise ValueError("not a valid output file")
        blobs.append((digest[1].decode(), int(digest.get(2, b"0"))))
    return blobs


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, options: argparse.Namespace) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.options = options
        self.folder: Path = options.folder
        self.under_way: set[Handler] = set()

    def has_blob(self, sha256: str, size: int) -> bool:
        file = self.folder / "cas" / sha256
        return file.exists() and file.stat().st_size == size

    def handle_error(self, request: object, client_address: object) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):
            raise


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def serve(self) -> None:
        options = self.server.options
        self.server.under_way.add(self)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        time.sleep(options.delay)
        name = re.fullmatch("(?:/.*)?/(ac|cas)/([0-9a-f]{64})", self.path)
        if options.token and self.headers.get("Authorization") != f"Bearer {options.token}":
            self.answer(401)
        elif options.fault == "refuse" or (options.fault == "refuse-put" and self.command == "PUT"):
            self.answer(403)
        elif options.fault == "die-at-put" and self.command == "PUT":
            os._exit(0)
        elif not name:
            self.answer(400)
        elif self.command == "PUT":
            self.answer(self.put(name[1], name[2], body))
        else:
            self.get(name[1], name[2])

    do_GET = do_HEAD = do_PUT = serve

    def put(self, kind: str, key: str, body: bytes) -> int:
        if "Content-Length" not in self.headers:
            return 400
        if kind == "cas" and hashlib.sha256(body).hexdigest() != key:
            return 500
        if kind == "ac":
            try:
                listed_blobs(body)
            except (ValueError, LookupError):
                return 400
            body += METADATA
        (self.server.folder / kind).mkdir(parents=True, exist_ok=True)
        draft = self.server.folder / f"draft-{threading.get_ident()}"
        draft.write_bytes(body)
        draft.replace(self.server.folder / kind / key)
        return 200

    def get(self, kind: str, key: str) -> None:
        file = self.server.folder / kind / key
        body = file.read_bytes() if file.exists() else None
        if body is None or (kind == "ac" and not all(self.server.has_blob(*blob) for blob in listed_blobs(body))):
            self.answer(404)
        elif kind == "cas" and self.server.options.fault in ("die", "stall"):
            self.answer(200, body, sent=len(body) // 2)
            if self.server.options.fault == "die":
                os._exit(0)
            threading.Event().wait()
        else:
            self.answer(200, body)

    def answer(self, status: int, body: bytes = b"an explanation\n", sent: int | None = None) -> None:
        line = f"{self.command} {self.path} {status} {self.client_address[1]} {len(self.server.under_way)}\n"
        os.write(1, line.encode())
        self.server.under_way.discard(self)
        sent = 0 if self.command == "HEAD" else sent
        self.wfile.write(b"HTTP/1.1 %d Status\r\nContent-Length: %d\r\n\r\n%s" % (status, len(body), body[:sent]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--delay", type=float, default=0, help="seconds to add to each request")
    parser.add_argument("--token", help="the bearer token that it asks for")
    parser.add_argument("--fault", choices=["refuse", "refuse-put", "die-at-put", "die", "stall"],
                        help="the last two in mid-blob")
    server = Server(parser.parse_args())
    print(server.server_address[1], flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
