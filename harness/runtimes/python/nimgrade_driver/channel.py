"""Lines of JSON to and from the host, on descriptors apart from the student's standard streams."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from os import _exit, fstat, read, write
from typing import Any, NoReturn
from zlib import adler32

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
# Not through `decode`, which student code could replace to get at the arguments of its calls.
_scan = json.JSONDecoder().scan_once  # type: ignore[attr-defined]


class Channel:
    def __init__(self) -> None:
        self._requests = os.dup(0)
        self._source = fstat(self._requests)[:2]
        self._unread = b""
        self._replies = os.dup(1)
        # Of all that has been sent since the last request.
        self._checksum = 1

    def send(self, message: Mapping[str, object]) -> None:
        self._write(_encode(message) + "\n")

    def send_observation(self, seen: Fields) -> None:
        if seen is RETURNED_TRUE or seen is RETURNED_FALSE:
            data = b"T\n" if seen is RETURNED_TRUE else b"F\n"
            self._checksum = adler32(data, self._checksum)
            write(self._replies, data)
        else:
            self._write(f'{{"call":{_encode(seen)}}}\n')

    def beat(self) -> None:
        """Give a sign of life. It may come in the midst of sending, and so is no part of the checksum."""
        write(self._replies, b'{"beat":true}\n')

    def conclude(self, message: Fields, key: str) -> None:
        """End a reply. Student code can write lines too, but has not seen the request's `key`."""
        if fstat(self._requests)[:2] != self._source:
            self.report_tampering()
        # The key is random, so summing this line would make the count of steps differ from run to run.
        self._write(_encode({**message, "key": key, "checksum": self._checksum}) + "\n", is_summed=False)

    def report_tampering(self) -> NoReturn:
        self.send({"tampered": True})
        leave()

    def _write(self, line: str, is_summed: bool = True) -> None:
        # Escaping a lone surrogate this way gives valid JSON.
        data = line.encode("utf-8", "backslashreplace")
        if is_summed:
            self._checksum = adler32(data, self._checksum)
        while (written := write(self._replies, data)) < len(data):
            data = data[written:]

    def receive(self) -> Any:  # noqa: ANN401 - JSON from the host, whose shape each request fixes
        # No buffered reader: the embedded Python is left in the midst of a read, which would keep its lock.
        parts = [self._unread]
        while b"\n" not in parts[-1]:
            parts.append(read(self._requests, 1 << 16) or leave())
        self._checksum = 1
        line, _, self._unread = b"".join(parts).partition(b"\n")
        return _scan(line.decode(), 0)[0]

    def ask(self, question: Fields) -> Any:  # noqa: ANN401
        self.send(question)
        return self.receive()


def leave() -> NoReturn:
    """End at once, without the threads and exit handlers that student code may have left."""
    _exit(0)
