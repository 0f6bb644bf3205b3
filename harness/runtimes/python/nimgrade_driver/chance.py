"""Makes every source of randomness follow the seed."""

from __future__ import annotations

import os
import random
from _random import Random as Generator

_entropy = random.Random()
_seed = random.Random.seed


def seed_everything(seed: int) -> None:
    """Seed `random`, and the system entropy behind `secrets`, `SystemRandom`, `uuid` and numpy."""

    def seed_from_entropy(self: random.Random, a: int | None = None, version: int = 2) -> None:
        _seed(self, _entropy.getrandbits(64) if a is None else a, version)

    shared = vars(random)["_inst"]
    # In C, since student code may have replaced a built-in that `seed` uses.
    Generator.seed(_entropy, ~seed - 2**32)
    Generator.seed(shared, seed)
    shared.gauss_next = None
    type.__setattr__(random.Random, "seed", seed_from_entropy)
    vars(random).update(seed=shared.seed, _urandom=_entropy.randbytes)
    vars(os)["urandom"] = _entropy.randbytes
