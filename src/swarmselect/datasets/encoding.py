"""Any table as numbers for a KNN: gaps filled, columns scaled to 0-1, and text one-hot."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.preprocessing import MinMaxScaler

MOST_LEVELS = 30  # a text column's rarer values all look alike


class Encoder:
    """Learns its medians, ranges and levels from the rows that it is given, and from no others."""

    def __init__(self, X: Any) -> None:
        kinds = X.infer_objects().dtypes if isinstance(X, pd.DataFrame) else [X.dtype] * X.shape[1]
        is_text = [kind.kind not in "fiub" for kind in kinds]
        self.numeric, self.text = np.flatnonzero(np.logical_not(is_text)), np.flatnonzero(is_text)
        self.levels = [self._strings(X, j).value_counts(sort=False).nlargest(MOST_LEVELS).index for j in self.text]
        self.feature_of = np.concatenate([self.numeric, np.repeat(self.text, [len(levels) for levels in self.levels])])
        numbers = self._numbers(X)
        gaps = np.isnan(numbers)
        partial = gaps.any(axis=0) & ~gaps.all(axis=0)
        self.medians = np.where(gaps.all(axis=0), 0.0, np.median(numbers, axis=0))
        self.medians[partial] = np.nanmedian(numbers[:, partial], axis=0)
        self.scaler = MinMaxScaler().fit(np.where(gaps, self.medians, numbers)) if len(self.numeric) else None

    def _numbers(self, X: Any) -> Any:
        if not isinstance(X, pd.DataFrame):
            return np.asarray(X, dtype=np.float64)
        numbers = X.iloc[:, self.numeric].to_numpy(np.float64, na_value=np.nan)
        if np.isinf(numbers).any():
            raise ValueError("X contains infinity.")
        return numbers

    @staticmethod
    def _strings(X: pd.DataFrame, column: Any) -> pd.Series:
        return X.iloc[:, column].astype("string").fillna("")

    def transform(self, X: Any) -> Any:
        numbers = self._numbers(X)
        parts = [self.scaler.transform(np.where(np.isnan(numbers), self.medians, numbers))] if self.scaler else []
        for column, levels in zip(self.text, self.levels, strict=True):
            # Two different values are then at distance 1, like the ends of a numeric column.
            parts.append((levels.get_indexer(self._strings(X, column))[:, None] == np.arange(len(levels))) * 0.5**0.5)
        return np.hstack(parts)
