"""Binary Hunger Games Search (Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611): HGS plus a transfer rule.

An agent at X gets a real candidate Y from the move of hgs.py (Eqs. 1 to 9). Each coordinate then becomes a bit:

    BHGSO-S   it is 1 with probability S2(Y) = 1 / (1 + exp(-Y)), and otherwise 0     Eqs. 10 and 11
    BHGSO-V   X's bit flips with probability V1(Y) = |erf(Y √π / 2)|                  Eqs. 12 to 14

These are rebuilt from the paper's prose. The options give its other readings.
"""

from functools import partial
from typing import Literal

import numpy as np

from swarmselect.optimizers.algorithms.elites import Retreat
from swarmselect.optimizers.algorithms.hgs import Game, Reading
from swarmselect.optimizers.algorithms.transfer import Rule, Transfer, binarise
from swarmselect.optimizers.objective import THRESHOLD
from swarmselect.optimizers.search import Best, Search, Steps


def bhgso(
    search: Search,
    *,
    transfer: Transfer,
    rule: Rule,
    argument: Literal["position", "step", "real"] = "position",
    undo_worse: bool = False,
    jump: float = 0.03,
    LH: float = 100.0,
    reading: Reading = "program",
) -> Steps:
    """transfer.py defines each `transfer` and `rule`, and hgs.py the last three options.

    `argument` says what the transfer function is applied to:

        "position"  Y, where X is the agent's bits
        "step"      Y - X, where X is the agent's bits
        "real"      the new X = clip(Y), a real position that the agent keeps beside its bits

    A real position starts uniform in [0, 1], and its bits start as X > 0.5. With `undo_worse`, an agent that got
    strictly worse returns to its previous bits, position and value before HGS sees any of them.
    """
    X = search.uniform() if argument == "real" else search.bits()
    bits = (X > THRESHOLD).astype(float)
    best, game = Best(bits[0]), Game(search, jump, LH, reading, on_bits=argument != "real")
    bit_memory, real_memory = Retreat(bits), Retreat(X)
    for t in search.iterations():
        F = search.evaluate(bits, bit_memory.beat if undo_worse else np.inf)
        best.update(bits, F)
        if undo_worse:
            bits = bit_memory.apply(bits, F)
            X = real_memory.apply(X, F) if argument == "real" else bits
            F = bit_memory.F
        yield best, bits

        Y = game.candidates(X, F, t)
        if argument == "real":
            X = search.clip(Y)
            bits = binarise(search.rng, bits, X, transfer, rule)
        else:
            if argument == "step":
                Y -= X
            X = bits = binarise(search.rng, bits, Y, transfer, rule)


bhgso_s = partial(bhgso, transfer="S2", rule="set")
bhgso_v = partial(bhgso, transfer="V1", rule="flip")
