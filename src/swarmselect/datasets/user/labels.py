"""Text as categories and classes."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np
import pandas as pd

from swarmselect.datasets.user.grid import Cells, as_typed, plain


def as_text(cells: Cells, missing: Collection[str] = ()) -> Cells:
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    texts = ["" if text in missing else text for text in map(as_typed, distinct)]
    return np.array(texts, dtype=object)[codes]


def similar_spellings(texts: Cells) -> list[list[str]]:
    """Sets of values that differ only in letter case, Unicode form or a final stop, the commonest first."""
    spellings = defaultdict(list)
    for text in pd.Series(texts, dtype=object).value_counts().index:
        spellings[plain(text)].append(text)
    return [variants for variants in spellings.values() if len(variants) > 1]


def holds_words(texts: Cells, spellings: list[list[str]]) -> bool:
    """Whether letter case is a matter of typing, as in Yes and YES, and not of meaning, as in AA and Aa."""
    has_a_word = any(len(set(filter(str.isalpha, text.casefold()))) >= 3 for text in set(texts))
    variants = [text for variants in spellings for text in variants]
    return has_a_word and all(
        text in (text.lower(), text.upper(), text.title(), text.capitalize()) for text in variants
    )


def spelt_alike(texts: Cells, spellings: list[list[str]]) -> Cells:
    commonest = {text: variants[0] for variants in spellings for text in variants}
    return np.array([commonest.get(text, text) for text in texts], dtype=object)
