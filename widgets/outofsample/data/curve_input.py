"""Which feature the curve lessons use, where nobody has said."""

from collections.abc import Mapping

import numpy as np

from outofsample.stats.arrays import Floats

_ENOUGH_FOR_A_CURVE = 16  # different inputs; they determine the highest degree in the lessons
_FIRST_ROWS = 100


def likeliest_input(numeric: Mapping[str, Floats], y: Floats) -> str:
    """The most correlated with y, among those with enough different values."""

    def promise(name: str) -> tuple[int, float]:
        values = np.ascontiguousarray(numeric[name])
        # The first few rows usually settle it.
        if (spread := len(np.unique(values[:_FIRST_ROWS]))) < _ENOUGH_FOR_A_CURVE:
            spread = len(np.unique(values))
        correlation = abs(float(unit_length(values) @ y)) if spread > 1 else 0
        return min(spread, _ENOUGH_FOR_A_CURVE), correlation

    return max(numeric, key=promise, default="")


def unit_length(values: Floats) -> Floats:
    centred = values - values.mean()
    centred /= np.abs(centred).max()  # first, so that tiny values do not vanish when squared
    return centred / np.linalg.norm(centred)
