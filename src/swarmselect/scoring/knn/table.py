"""What the kernel needs to know of a data set and its splits, worked out once for all subsets."""

import math

import numpy as np

from swarmselect.datasets.splits import Splits
from swarmselect.scoring.knn.arrays import VARIANCE, Data, Group
from swarmselect.scoring.knn.bundle import Doubles, Integers, Unsigned
from swarmselect.scoring.simd import LANES, TILE

SPLITS_PER_GROUP = 32  # one bit each
SAMPLED_ROWS = 256  # for the statistics that only guide the choice of a path
CACHED_VALUES = 2**16  # in a piece of the table that is transposed within the cache
OUTLIER_SHARE = 0.02  # at each end of a column
LARGEST_EXPONENT = 40  # values up to 2^40 have squares that neither overflow nor vanish in float32
SMALLEST_EXACT_SCALE = 2.0**-50


class Table:
    def __init__(self, X: Doubles, labels: Integers, splits: Splits, feature_of: Unsigned) -> None:
        # A row that a split trains on twice, as in a bootstrap, is held twice. One that no split uses is left out.
        copies, fold = np.zeros(len(X), np.int64), np.full(len(X), len(splits))
        for number, (train, test) in enumerate(splits):
            copies = np.maximum(copies, np.bincount(train, minlength=len(X)))
            fold[test] = number
        copies = np.maximum(copies, fold < len(splits))
        source = np.repeat(np.arange(len(X)), copies)
        copy_number = np.arange(len(source)) - (np.cumsum(copies) - copies)[source]
        # Queries of one fold skip the same rows, and queries of one class are far from the same rows.
        indices = np.lexsort((labels[source], fold[source]))
        self.n = len(source)
        self._source, self._copy_number = source[indices], copy_number[indices]
        self._position = np.zeros(len(X), np.int64)
        self._position[self._source] = np.arange(self.n)
        self._slots = (self.n // LANES + 1) * LANES

        X = np.ascontiguousarray(X[self._source])
        middle, scale, traits = _describe_columns(X)
        widest = np.argsort(-traits[:, VARIANCE], kind="stable")
        by_column = np.zeros((X.shape[1] + 1, self._slots), np.float32)
        chunk_rows = max(LANES, CACHED_VALUES // X.shape[1])
        for first in range(0, self.n, chunk_rows):
            centred = X[first : first + chunk_rows] - middle
            centred *= scale
            by_column[:-1, first : first + len(centred)] = centred.astype(np.float32).T[widest]
        label_bits = max(1, int(labels.max()).bit_length())
        labels = labels[self._source]
        self.data = Data(
            X=X,
            labels=self._padded(labels),
            indices=self._padded(indices),
            by_index=np.argsort(indices).astype(np.uint32),
            tags=self._padded(indices << label_bits | labels),
            label_mask=2**label_bits - 1,
            tile_labels=union_by_tile(self._padded(1 << labels % 32)),
            by_column=by_column,
            scale=scale,
            traits=traits[widest],
            column_features=feature_of[widest],
            feature_of=feature_of,
            salt=np.random.default_rng(0).integers(2**31, 2**32, size=X.shape[1:]).astype(np.uint32),
        )

    def _padded(self, values: Integers) -> Unsigned:
        padded = np.zeros(self._slots, np.uint32)
        padded[: self.n] = values
        return padded

    def group(self, splits: Splits, cells: list[Integers], weights: Doubles) -> Group:
        """`cells[i]` numbers the cells of split i's test rows."""
        member = np.zeros(self.n, np.int64)
        for number, (train, _) in enumerate(splits):
            trained = np.bincount(train, minlength=len(self._position))[self._source] > self._copy_number
            member[trained] |= 1 << number
        tests = [test for _, test in splits]
        rows = self._position[np.concatenate(tests)]
        by_row = np.argsort(rows, kind="stable")
        return Group(
            member=self._padded(member),
            training_rows=int(np.count_nonzero(member)),
            query_rows=rows.astype(np.uint32),
            query_splits=np.repeat(1 << np.arange(len(tests)), [len(test) for test in tests]).astype(np.uint32),
            query_cells=np.concatenate(cells).astype(np.uint32),
            weights=weights,
            by_row=by_row.astype(np.uint32),
            starts=np.searchsorted(rows[by_row], np.arange(self.n + 1)).astype(np.uint32),
        )


def union_by_tile(bits: Unsigned) -> Unsigned:
    return np.bitwise_or.reduceat(bits, np.arange(0, len(bits), TILE))


def _describe_columns(X: Doubles) -> tuple[Doubles, float, Doubles]:
    """A middle value of each column, a scale for all, and the columns' traits."""
    sample = X[:: -(-len(X) // SAMPLED_ROWS)].T.copy()
    sample.sort(axis=1)
    shares = _commonest_share(sample)
    whole = (np.rint(sample) == sample).all(axis=1)
    candidates = X[:, whole]
    whole[whole] = (np.rint(candidates) == candidates).all(axis=0)
    middle, ranges = sample[:, sample.shape[1] // 2].copy(), np.ptp(X, axis=0)
    scale = 2.0 ** min(LARGEST_EXPONENT - math.frexp(ranges.max())[1], 500)  # a power of two scales without rounding
    whole &= SMALLEST_EXACT_SCALE <= scale <= 2.0**LARGEST_EXPONENT  # or float32 cannot hold the square of a scaled 1

    sample -= middle[:, None]
    sample *= scale
    outliers = int(OUTLIER_SHARE * sample.shape[1])
    bulk = sample[:, outliers : sample.shape[1] - outliers]
    traits = (
        _variances(sample),
        _variances(bulk),
        (scale * ranges) ** 2,
        np.where(whole, ranges, np.inf),
        np.log(shares),
    )
    return middle, scale, np.column_stack(traits)


def _variances(rows: Doubles) -> Doubles:
    """Of rows that are roughly centred, without the temporary copies of `numpy.var`."""
    variances: Doubles = np.vecdot(rows, rows) / rows.shape[1] - rows.mean(axis=1) ** 2
    return variances


def _commonest_share(ordered: Doubles) -> Doubles:
    """Per sorted row, the share that its commonest value has, to within a factor of two."""
    length = ordered.shape[1]
    share, gap = np.full(len(ordered), 1 / length), 1
    while gap < length:
        share[(ordered[:, gap:] == ordered[:, :-gap]).any(axis=1)] = min(1.0, 2 * gap / length)
        gap *= 2
    return share
