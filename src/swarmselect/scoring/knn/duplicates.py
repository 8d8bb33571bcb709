"""Among equal rows the lowest indices win every tie, so a split needs only the first k, and one to show the tie."""

import numpy as np

from swarmselect.jit import kernel
from swarmselect.scoring.knn.arrays import Space
from swarmselect.scoring.knn.bundle import Integers, Unsigned
from swarmselect.scoring.simd import bits_of

BUCKETS_PER_ROW = 4
MIXER = 0x9E3779B97F4A7C15  # 2^64 over the golden ratio


def drop_duplicates(space: Space) -> None:
    """Clear a row's `member` bit for each split that has k + 1 earlier copies of it."""
    n, kept = len(space.data.X), len(space.nearest_labels) + 1
    _drop(space, np.zeros(n, np.uint64), np.full(BUCKETS_PER_ROW * n, -1, np.int32), np.zeros((n, kept), np.uint32))


@kernel
def _drop(space: Space, digests: Integers, buckets: Integers, seen: Unsigned) -> None:
    """`buckets` is a hash table of first copies. `seen[first, c]` has the splits with more than c copies so far."""
    data = space.data
    (n, kept), m = seen.shape, space.plan[0]["size"]
    for j in range(m):
        column, salt = space.columns[j], np.uint64(data.salt[j])
        for row in range(n):
            digests[row] += np.uint64(bits_of(data.by_column[column, row])) * salt
    for index in range(n):
        row = data.by_index[index]
        mixed = ((digests[row] ^ (digests[row] >> np.uint64(29))) * np.uint64(MIXER)) >> np.uint64(32)
        bucket = np.int64(mixed).item() * len(buckets) >> 32
        while buckets[bucket] >= 0 and digests[buckets[bucket]] != digests[row]:
            bucket = bucket + 1 if bucket + 1 < len(buckets) else 0
        first = buckets[bucket]
        if first < 0:
            buckets[bucket] = row
            seen[row, 0] = space.member[row]
            continue
        same = True  # in float64, too
        for j in range(m):
            same &= data.X[row, space.X_columns[j]] == data.X[first, space.X_columns[j]]
        if same:
            splits = space.member[row] & ~seen[first, kept - 1]
            space.member[row] = splits
            for copies in range(kept - 1 if splits else 0, 0, -1):
                seen[first, copies] |= seen[first, copies - 1] & splits
            seen[first, 0] |= splits
