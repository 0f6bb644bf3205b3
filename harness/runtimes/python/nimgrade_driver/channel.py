"""Lines of JSON to and from the host, on descriptors apart from the student's standard streams."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from os import _exit, read, write
from typing import Any, NoReturn

Fields = dict[str, object]

# All that most calls do. A letter stands for each on the way to the host.
RETURNED_TRUE: Fields = {"returned": True}
RETURNED_FALSE: Fields = {"returned": False}


def _make_encoder() -> Callable[[object], str]:
    """`JSONEncoder` builds CPython's own encoder anew for each value, which costs more than using it."""
    usual = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
    make = vars(json.encoder).get("c_make_encoder")
    if make is None:
        return usual.encode
    parts_of = make(None, usual.default, json.encoder.encode_basestring, None, ":", ",", False, False, True)
    return lambda value: "".join(parts_of(value, 0))


_encode = _make_encoder()
_decode = json.JSONDecoder().decode


class Channel:
    def __init__(self) -> None:
        self._requests = os.dup(0)
        self._unread = b""
        self._replies = os.dup(1)

    def send(self, message: Mapping[str, object]) -> None:
        self._write(_encode(message) + "\n")

    def send_observation(self, seen: Fields) -> None:
        if seen is RETURNED_TRUE:
            write(self._replies, b"T\n")
        elif seen is RETURNED_FALSE:
            write(self._replies, b"F\n")
        else:
            self._write(f'{{"call":{_encode(seen)}}}\n')

    def _write(self, line: str) -> None:
        # Escaping a lone surrogate this way gives valid JSON.
        data = line.encode("utf-8", "backslashreplace")
        while (written := write(self._replies, data)) < len(data):
            data = data[written:]

    def receive(self) -> Any:  # noqa: ANN401 - JSON from the host, whose shape each request fixes
        # No buffered reader: the embedded Python is left in the midst of a read, which would keep its lock.
        parts = [self._unread]
        while b"\n" not in parts[-1]:
            parts.append(read(self._requests, 1 << 16) or leave())
        line, _, self._unread = b"".join(parts).partition(b"\n")
        return _decode(line.decode())

    def ask(self, question: Fields) -> Any:  # noqa: ANN401
        self.send(question)
        return self.receive()


def leave() -> NoReturn:
    """End at once, without the threads and exit handlers that student code may have left."""
    _exit(0)
