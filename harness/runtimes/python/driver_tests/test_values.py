import collections
import dataclasses
import decimal
import enum
import fractions
import importlib.util
import math
import unittest

from nimgrade_driver.calls import Caller
from nimgrade_driver.decode import decode
from nimgrade_driver.encode import CUT, WHOLE, encode


def keyed(kind, *entries):
    return {"is": "keyed", "type": kind, "entries": [list(it) for it in entries]}


def instance(kind, *entries):
    return {**keyed(kind, *entries), "isInstance": True}


def a_set(*items):
    return {"is": "set", "items": list(items)}


def a_tuple(*items):
    return {"is": "tuple", "items": list(items)}


class Decoding(unittest.TestCase):
    def test_each_kind_comes_back_as_it_went_in(self):
        value = [None, True, 2**70, "é", (1, [2]), {1, "a"}, {(1, 2): {"k": [0.5]}}, {frozenset([1])}]
        self.assertEqual(repr(encode(decode(encode(value)))), repr(encode(value)))
        self.assertEqual(decode(encode(value)), value)

    def test_numbers_that_json_lacks(self):
        texts = ["2.0", "Infinity", "-Infinity", "NaN"]
        numbers = decode([{"is": "other", "type": "number", "text": text} for text in texts])
        self.assertEqual(repr(numbers), "[2.0, inf, -inf, nan]")

    def test_a_number_keeps_its_kind_and_every_digit(self):
        numbers = [2.0, -(7**9000), decimal.Decimal("1.10"), fractions.Fraction(-1, 7**9000)]
        again = decode(encode(numbers))
        self.assertTrue(again == numbers)
        self.assertEqual(list(map(type, again)), list(map(type, numbers)))

    def test_what_only_javascript_has(self):
        self.assertIsNone(decode({"is": "undefined"}))
        self.assertEqual(decode(keyed("Map", ([1, 2], a_set([3])))), {(1, 2): {(3,)}})


class Encoding(unittest.TestCase):
    def test_records(self):
        @dataclasses.dataclass
        class Point:
            x: int

        class Slotted:
            __slots__ = ("a", "unset")

            def __init__(self):
                self.a = 1

        class Shared:
            moves = {"a": ["b"]}

        self.assertEqual(encode(Point(1)), instance("Point", ("x", 1)))
        self.assertEqual(encode(Slotted()), instance("Slotted", ("a", 1)))
        self.assertEqual(encode(Shared()), instance("Shared", ("moves", keyed("dict", ("a", ["b"])))))
        self.assertEqual(encode(collections.Counter("aa")), keyed("Counter", ("a", 2)))
        self.assertEqual(encode(collections.namedtuple("Pair", "a b")(1, 2)), a_tuple(1, 2))

    def test_sets_have_one_order(self):
        self.assertEqual(
            encode({"b", 10, (2,), "a", 9, (1,)}), a_set(9, 10, "a", "b", a_tuple(1), a_tuple(2))
        )
        items = encode({f"{number:05}" for number in range(2 * WHOLE.parts)})["items"]
        self.assertEqual(items[-2:], [f"{WHOLE.parts - 2:05}", CUT])

    def test_limits(self):
        longest = "x" * WHOLE.text
        self.assertEqual(encode([longest, longest + "x"]), [longest, longest + "…"])
        self.assertEqual(encode([longest] * 1000)[-1], CUT)
        nested = []
        for _ in range(WHOLE.depth):
            nested = [nested]
        self.assertIn("cut", repr(encode(nested)))
        self.assertNotIn("cut", repr(encode(nested[0])))

    def test_no_text_holds_an_address(self):
        values = [object(), len, lambda: 0, iter([]), str(object()), collections.deque([object()]), math]
        self.assertNotIn("0x", repr(encode(values)))
        self.assertEqual({it["is"] for it in encode(values[:4])}, {"other"})

    def test_enums(self):
        members = [enum.IntEnum("Row", "A").A, enum.Enum("State", {"A": "p1-0"}, type=str).A]
        self.assertEqual(repr(encode(members)), "[1, 'p1-0']")

    @unittest.skipUnless(importlib.util.find_spec("numpy"), "needs numpy")
    def test_numpy_scalars_are_plain_but_an_array_is_no_list(self):
        import numpy as np

        scalars = [np.bool_(True), np.int8(3), np.float32(0.5), np.float64(1.5), np.str_("a")]
        self.assertEqual(repr(encode(scalars)), "[True, 3, 0.5, 1.5, 'a']")
        self.assertEqual(encode(np.array([1]))["type"], "ndarray")


class Calling(unittest.TestCase):
    def call(self, function, *args):
        caller = Caller({"f": function})
        return caller.observe(*next(caller.prepare((["f"], [list(args)], []))))

    def test_a_changed_dict_or_set_is_noticed(self):
        self.assertEqual(self.call(lambda it: it.add(2), a_set(1))["changed"], [a_set(1, 2)])
        seen = self.call(lambda it: it.update(a=True), keyed("Object", ("a", 1)))
        self.assertIs(seen["changed"][0]["entries"][0][1], True)

    def test_a_new_order_is_no_change(self):
        seen = self.call(lambda it: it.update(a=it.pop("a")), keyed("Object", ("a", 1), ("b", 2)))
        self.assertEqual(seen, {"returned": None})

    def test_a_change_to_an_earlier_result_is_noticed(self):
        caller = Caller({"new": lambda: [1, 2], "size": len, "drop": list.pop})
        calls = caller.prepare((["new", "size", "drop"], [[], [[1, 2]], [[1, 2]]], [(1, 0), (2, 0)]))
        self.assertEqual([caller.observe(*call).get("changed") for call in calls], [None, None, [[1]]])

    def test_shared_results(self):
        self.assertEqual(self.call(lambda it: it, a_set(1))["sameAs"], "argument")
        kept = {}
        caller = Caller({"kept": lambda: kept, "new": dict})
        calls = caller.prepare((["new", "kept", "new", "kept"], [[], [], [], []], []))
        seen = [caller.observe(*call) for call in calls]
        self.assertEqual([it.get("sameAs") for it in seen], [None, None, None, 1])
