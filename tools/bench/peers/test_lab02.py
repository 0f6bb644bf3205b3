"""The 20 assertions that an instructor might write for unittest."""

import contextlib
import io
import unittest

import nim


class Lab02(unittest.TestCase):
    def test_create_game_state(self) -> None:
        for size in range(4):
            self.assertEqual(nim.create_game_state(size, 2), [1, 2, 2][:size])

    def test_is_valid_move(self) -> None:
        for row, takes in ("11", "21", "22"):
            self.assertIs(nim.is_valid_move([1, 2], row, takes), True)
        for row, takes in ("12", "01", "31", "a1", "10", "24"):
            self.assertIs(nim.is_valid_move([1, 2], row, takes), False)

    def test_update(self) -> None:
        for takes in (1, 2, 3):
            self.assertEqual(nim.update([1, 3], 1, takes), [1, 3 - takes])

    def test_is_over(self) -> None:
        for tokens in (0, 1, 2):
            self.assertIs(nim.is_over([0, tokens]), tokens == 0)

    def test_draw_game_state(self) -> None:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            nim.draw_game_state([2])
        self.assertEqual(printed.getvalue().split("\n"), ["=" * 20, "1 ##", "=" * 20, ""])
