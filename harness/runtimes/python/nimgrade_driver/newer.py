"""Code written for a newer Python than this one. Which Python the grader has must not bring about a zero."""

from __future__ import annotations

import re
import sys

from .fstrings import without_new_f_strings

Version = tuple[int, int]

# For each release, patterns that turn its syntax into something older that parses, but need not run.
NEW_SYNTAX: dict[Version, list[tuple[str, str]]] = {
    (3, 10): [
        (r"^([ \t]*)match\b(.+:[ \t]*(?:#.*)?)$", r"\1if \2"),
        (r"^([ \t]*)case\b.+?:(?=\s)", r"\1if 1:"),
    ],
    (3, 11): [(r"\bexcept[ \t]*\*", "except ")],
    (3, 12): [
        (r"^([ \t]*)type[ \t]+(\w+)(?:\[.*?\])?[ \t]*=", r"\1\2 ="),
        (r"\b((?:def|class)[ \t]+\w+)\[.*?\](?=[(:])", r"\1"),
    ],
}

# For each release, how an older one complains of what it added.
NEW_FEATURES: dict[Version, str] = {
    (3, 10): r"for \|: '(type|types.GenericAlias)'|zip\(\) takes no keyword|argument '(slots|kw_only)'"
    r"|(name|attribute) '(pairwise|TypeAlias|TypeGuard|ParamSpec)'",
    (3, 11): r"(name|attribute) '(Self|Never|NotRequired|LiteralString|assert_never|StrEnum)'",
    (3, 12): r"(name|attribute) '(batched|override|sumprod|binomialvariate)'",
}


def without_new_syntax(text: str) -> tuple[str, str | None]:
    """Return the text less the syntax that this Python lacks, and the release that has all of it."""
    needed = None
    blanked = without_new_f_strings(text)
    if blanked != text:
        text, needed = blanked, "3.12"
    for version, patterns in NEW_SYNTAX.items():
        for pattern, replacement in patterns if sys.version_info < version else []:
            text, count = re.subn(pattern, replacement, text, flags=re.M)
            needed = max(_named(version), needed or "") if count else needed
    return text, needed


def version_behind(error: BaseException) -> str | None:
    """Name the release that has what this Python raised an error over, if there is one."""
    if type(error) not in (TypeError, ImportError, AttributeError):
        return None
    words = " ".join(it for it in error.args if isinstance(it, str))
    newer = [
        it for it, pattern in NEW_FEATURES.items() if sys.version_info < it and re.search(pattern, words)
    ]
    return _named(newer[0]) if newer else None


def _named(version: Version) -> str:
    return ".".join(map(str, version))
