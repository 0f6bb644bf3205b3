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
        return int(value["digits"], 0)
    return _number(value["type"], value["text"]) if tag == "other" else None


def _number(kind: str, text: str) -> object:
    inside = text.partition("(")[2][:-1]
    if kind == "Decimal":
        from decimal import Decimal

        return Decimal(inside.strip("'"))
    if kind == "Fraction":
        from fractions import Fraction

        numerator, denominator = inside.split(", ")
        return Fraction(int(numerator, 0), int(denominator, 0))
    return float(text)
