"""Drawing bootstrap samples, and counting what they hold. Nothing here knows of fitting."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, Seed, whole_number
from ..progress import batches, report
from ..refits import WORKING_ROOM, refit_room

INCLUSION_LIMIT = 1 - 1 / np.e  # of `inclusion_probability`, as n grows
_LONG = 2_000  # from so many rows, it is quicker to count one resample at a time


def draw_resamples(n: int, resamples: int, rng: Seed = 0) -> Ints:
    """(B, n) row numbers. For one seed, a larger B extends a smaller one."""
    shape = whole_number(resamples, "resamples", 1), whole_number(n, "n", 1)
    return np.random.default_rng(rng).integers(n, size=shape, dtype=np.intp)


def row_counts(resamples: Ints) -> Floats:
    """(B, n): how many times each resample holds each row."""
    counts, n = np.zeros(resamples.shape), resamples.shape[1]
    if n < _LONG:
        cells = resamples + np.arange(0, counts.size, n)[:, None]
        np.add.at(counts.ravel(), cells.ravel(), 1.0)
    else:
        for times, rows in zip(counts, resamples, strict=True):
            np.add.at(times, rows, 1.0)
    return counts


def inclusion_probability(n: ArrayLike) -> Floats:
    """The chance that a resample of n rows holds a given one. It falls to 1 − 1/e."""
    sizes = np.asarray(n, dtype=float)
    if not (sizes >= 1).all():
        raise ValueError(f"n must be at least 1, not {sizes.min():g}.")
    return 1 - (1 - 1 / sizes) ** sizes


class Resamples:
    """A count to draw, or given row numbers, served in batches that bound memory.

    Even with very many rows, several come `together` for refits that can share work.
    """

    def __init__(
        self, resamples: int | ArrayLike, n: int, rng: Seed, *, together: bool = False
    ) -> None:
        self._room = refit_room(n) if together else n * WORKING_ROOM
        given = np.asarray(resamples)
        self.n, self._rng = n, np.random.default_rng(rng)
        self._given = _row_numbers(given, n) if given.ndim else None
        self.count = len(given) if given.ndim else whole_number(given.item(), "resamples", 1)

    def __iter__(self) -> Iterator[Ints]:
        """Each resample's row numbers, for work that is done one resample at a time."""
        for part in batches(self.count, self.n * WORKING_ROOM):
            for done, rows in enumerate(self._rows(part), part.start):
                report(done / self.count)
                yield rows

    def counts(self, first: int) -> Iterator[tuple[slice, Floats]]:
        """The `first` so many resamples: each batch's place among them, and its `row_counts`."""
        for part in batches(first, self._room):
            yield part, row_counts(self._rows(part))

    def _rows(self, part: slice) -> Ints:
        if self._given is None:
            return draw_resamples(self.n, part.stop - part.start, self._rng)
        return self._given[part].astype(np.intp)


def _row_numbers(given: Ints, n: int) -> Ints:
    if given.ndim != 2 or given.shape[1] != n or not given.size:
        raise ValueError(f"resamples must be a count or have shape (B, {n}), not {given.shape}.")
    if given.dtype.kind not in "iu":
        raise ValueError(f"resamples must hold whole row numbers, not {given.dtype}.")
    for extreme in given.min(), given.max():
        if not 0 <= extreme < n:
            raise ValueError(f"resamples must hold row numbers from 0 to {n - 1}, not {extreme}.")
    return given
