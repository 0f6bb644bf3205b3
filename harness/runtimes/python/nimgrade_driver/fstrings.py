"""Since 3.12 an f-string's fields may hold its own quote, backslashes and line breaks: `f"{"#" * n}"`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable

OPENING = re.compile(r"""(?<!\w)(?P<prefix>[rRbBuUfF]{0,2})(?P<quote>"{3}|'{3}|"|')""")
COMMENT_OR_OPENING = re.compile(rf"#.*|{OPENING.pattern}")


def with_older_f_strings(text: str) -> str:
    """Respell the two common kinds so that an older Python runs them."""

    def respell(prefix: str, quote: str, body: str) -> str:
        body = re.sub(r"""(["'])\\n\1(?=\.join)""", "chr(10)", body)
        return f"{prefix}{quote[0] * 3}{body}{quote[0] * 3}"

    return _replace_new(text, respell)


def without_new_f_strings(text: str) -> str:
    return _replace_new(text, lambda *_: '""')


def _replace_new(text: str, replace: Callable[[str, str, str], str]) -> str:
    if sys.version_info >= (3, 12):
        return text
    pieces, copied, at = [], 0, 0
    try:
        while found := COMMENT_OR_OPENING.search(text, at):
            if found["quote"] is None:
                at = found.end()
                continue
            at, fields = _scan_string(text, found)
            prefix, quote = found["prefix"], found["quote"]
            if quote in fields or "\\" in fields or ("\n" in fields and len(quote) == 1):
                pieces += [
                    text[copied : found.start()],
                    replace(prefix, quote, text[found.end() : at - len(quote)]),
                ]
                copied = at
    except (IndexError, RecursionError):
        # A string that never ends is a mistake in every Python.
        return text
    return "".join(pieces) + text[copied:]


def _scan_string(text: str, opening: re.Match[str]) -> tuple[int, str]:
    """Return where a string ends, and the text of its fields."""
    at, quote, fields = opening.end(), opening["quote"], ""
    while not text.startswith(quote, at):
        if text[at] == "\n" and len(quote) == 1:
            raise IndexError
        if text[at] == "\\" or text.startswith("{{", at):
            at += 2
        elif text[at] == "{" and "f" in opening["prefix"].lower():
            end = _scan_field(text, at + 1)
            at, fields = end, fields + text[at:end]
        else:
            at += 1
    return at + len(quote), fields


def _scan_field(text: str, at: int) -> int:
    while text[at] != "}":
        if inner := OPENING.match(text, at):
            at, _ = _scan_string(text, inner)
        else:
            at = _scan_field(text, at + 1) if text[at] == "{" else at + 1
    return at + 1
