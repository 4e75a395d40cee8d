"""A cache server on loopback that is as strict as bazel-remote, and that can be told to be slow or broken.

It prints its port, then a line for each request: method, path, status, the client's port, requests under way.
"""

from __future__ import annotations

import argparse
import hashlib
import hmac
import os
import random
import re
import sys
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

# ActionResult.execution_metadata, with a worker's name: bazel-remote adds it to what it is sent.
METADATA = b"\x4a\x08\x0a\x06worker"

MISHAPS = ["500", "503", "hang-up", "429", "403", "413", "stall", "stall-in-reply", "endless"]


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
        self.random = random.Random(1)
        self.lock = threading.Lock()
        self.uploads = 0
        self.burst_end = 0.0
        self.cursed_path = ""

    def choose_mishap(self, method: str, path: str) -> str | None:
        fault = self.options.fault
        with self.lock:
            if method == "PUT":
                self.uploads += 1
                if self.uploads == 3:
                    self.burst_end, self.cursed_path = time.monotonic() + 0.1, path
            if fault == "burst" and time.monotonic() < self.burst_end:
                return "503"
            if fault == "stall-one" and path == self.cursed_path:
                return "stall"
            if fault == "endless" or (fault == "endless-put" and method == "PUT"):
                return "endless"
            return self.random.choice(MISHAPS) if self.random.random() < self.options.flaky else None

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
        mishap = self.server.choose_mishap(self.command, self.path)
        if "Expect" in self.headers:
            self.answer(417)
        elif options.s3 and (refusal := self.check_as_s3(body)):
            status, code, details = refusal
            self.answer(status, f'<?xml version="1.0"?>\n<Error><Code>{code}</Code>{details}</Error>'.encode())
        elif mishap:
            self.suffer(mishap)
        elif options.token and self.headers.get("Authorization") != f"Bearer {options.token}":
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

    def suffer(self, mishap: str) -> None:
        if mishap.isdigit():
            self.answer(int(mishap))
            return
        self.close_connection = True
        self.server.under_way.discard(self)
        if mishap == "endless":
            self.wfile.write(b"HTTP/1.1 %d Status\r\n\r\n" % (200 if self.server.options.fault else 502))
            while True:
                self.wfile.write(bytes(4096))
                time.sleep(0.01)
        if mishap == "stall-in-reply":
            self.wfile.write(b"HTTP/1.1 200 Status\r\nContent-")
        if mishap != "hang-up":
            self.rfile.read()  # until the client gives up

    def check_as_s3(self, body: bytes) -> tuple[int, str, str] | None:
        """Has the bucket "bucket" in eu-west-1, and the secret "s3cret". Returns a status, a code and more XML."""
        login = re.fullmatch(r"AWS4-HMAC-SHA256 Credential=\w+/(.*), SignedHeaders=(.*), Signature=(.*)",
                             self.headers.get("Authorization", ""))
        if not login:
            return 403, "AccessDenied", ""
        scope, names, signature = login.groups()
        if not self.path.startswith("/bucket/"):
            return 404, "NoSuchBucket", ""
        if scope.split("/")[1] != "eu-west-1":
            return 400, "AuthorizationHeaderMalformed", "<Region>eu-west-1</Region>"
        headers = "".join(f"{name}:{self.headers[name]}\n" for name in names.split(";"))
        digest = hashlib.sha256(body).hexdigest()
        request = "\n".join([self.command, quote(unquote(self.path)), "", headers, names, digest])
        text = ["AWS4-HMAC-SHA256", self.headers["x-amz-date"], scope, hashlib.sha256(request.encode()).hexdigest()]
        key = b"AWS4s3cret"
        for part in [*scope.split("/"), "\n".join(text)]:
            key = hmac.digest(key, part.encode(), "sha256")
        if key.hex() != signature:
            return 403, "SignatureDoesNotMatch", f"<CanonicalRequest>{request}</CanonicalRequest>"
        return None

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
    parser.add_argument("--s3", action="store_true", help="check signatures, and explain refusals as S3 does")
    parser.add_argument("--flaky", type=float, default=0, help="the share of requests that fail, stall or are refused")
    parser.add_argument("--fault", choices=["refuse", "refuse-put", "die-at-put", "burst", "stall-one", "endless",
                                            "endless-put", "die", "stall"], help="the last two in mid-blob")
    server = Server(parser.parse_args())
    print(server.server_address[1], flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
