"""Binary Hunger Games Search (Manjula Devi et al. 2022, doi:10.32604/cmc.2022.019611): HGS plus a transfer rule."""

from functools import partial

from swarmselect.optimizers.algorithms.hgs import Reading, play
from swarmselect.optimizers.algorithms.transfer import Rule, Transfer, binarise
from swarmselect.optimizers.search import Search, Steps


def bhgso(
    search: Search,
    *,
    transfer: Transfer,
    rule: Rule,
    jump: float = 0.03,
    LH: float = 100.0,
    reading: Reading = "program",
) -> Steps:
    return play(search, search.bits(), lambda X, Y: binarise(search.rng, X, Y, transfer, rule), jump, LH, reading)


bhgso_s = partial(bhgso, transfer="S2", rule="set")  # Eqs. 10 and 11
bhgso_v = partial(bhgso, transfer="V1", rule="flip")  # Eqs. 12 to 14
