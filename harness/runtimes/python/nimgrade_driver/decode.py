"""The Python values that the host's Values stand for."""

from __future__ import annotations


def decode(value: object, hashable: bool = False) -> object:
    """Return a new value. A key or a set's member must be `hashable`, so a list there becomes a tuple."""
    if isinstance(value, list):
        items = [decode(item, hashable) for item in value]
        return tuple(items) if hashable else items
    if not isinstance(value, dict):
        return value
    tag = value["is"]
    if tag == "tuple":
        return tuple(decode(item, hashable) for item in value["items"])
    if tag == "set":
        return (frozenset if hashable else set)(decode(item, True) for item in value["items"])
    if tag == "keyed":
        return {decode(key, True): decode(item) for key, item in value["entries"]}
    if tag == "bigint":
        return int(value["digits"])
    if tag == "other":
        # JSON has no NaN or Infinity, and cannot tell 2.0 from 2.
        return float(value["text"])
    return None
