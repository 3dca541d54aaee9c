"""The bootstrap of any statistic: its standard error, bias and confidence intervals."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints, Names, Seed, Undefined, confidence_level
from ..progress import BATCH_NUMBERS
from ..refits import take_rows
from ..result import Result, plain
from .resamples import Resamples

# The BCa interval computes the statistic once without each row.
MOST_ROWS_FOR_BCA = 10_000


class Interval(NamedTuple):
    low: Any
    high: Any


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(Result):
    """Numbers, or arrays where the statistic gives several."""

    estimate: Any  # the statistic of the data itself
    distribution: Floats  # (B, ...): the statistic of each resample
    names: Names  # of a statistic that gives a dict or a Series
    n: int
    of_rows: Callable[[Ints], Floats] = field(repr=False)

    @property
    def standard_error(self) -> Any:
        if len(self.distribution) < 2:
            raise Undefined("A standard error needs at least two resamples.")
        return plain(self.distribution.std(axis=0, ddof=1))

    @property
    def bias(self) -> Any:
        return plain(self.distribution.mean(axis=0) - self.estimate)

    def interval(
        self, level: float = 0.95, *, method: Literal["percentile", "basic", "bca"] = "percentile"
    ) -> Interval:
        """SciPy's confidence interval from these resamples. BCa corrects for bias and skew."""
        from scipy import stats  # slow to import, and needed only here

        if str(method).lower() not in ("percentile", "basic", "bca"):
            raise ValueError(f"method must be 'percentile', 'basic' or 'bca', not {method!r}.")
        if len(self.distribution) < 2:
            raise Undefined("An interval needs at least two resamples.")
        if method.lower() == "bca" and self.n > MOST_ROWS_FOR_BCA:
            raise Undefined(
                f"The BCa interval takes at most {MOST_ROWS_FOR_BCA:,} rows, not {self.n:,}. "
                "The percentile interval still works."
            )

        def statistic(rows: Ints, axis: int) -> Floats:
            values = np.apply_along_axis(lambda each: self.of_rows(each).ravel(), axis, rows)
            return np.moveaxis(values, axis, 0)

        drawn = self.distribution.reshape(len(self.distribution), -1).T
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            ends = stats.bootstrap(
                (np.arange(self.n),),
                statistic,
                n_resamples=0,
                batch=max(1, BATCH_NUMBERS // self.n),
                confidence_level=confidence_level(level),
                method=method,
                bootstrap_result=SimpleNamespace(bootstrap_distribution=drawn),
            ).confidence_interval
        if not np.isfinite(ends).all():
            raise Undefined(
                "This statistic varies too little, or too much to one side, for a BCa interval. "
                "The percentile interval still works."
            )
        return Interval(*(plain(end.reshape(np.shape(self.estimate))) for end in ends))

    def columns(self) -> dict[str, Any]:
        """A row for each resample."""
        drawn = self.distribution.reshape(len(self.distribution), -1).T
        if self.distribution.ndim == 1:
            return {"statistic": drawn[0]}
        names = self.names or [f"statistic_{j}" for j in range(len(drawn))]
        return dict(zip(names, drawn, strict=True))

    def _shown(self) -> dict[str, Any]:
        shown = ({"names": self.names} if self.names else {}) | {"estimate": self.estimate}
        if len(self.distribution) > 1:
            shown |= {"standard_error": self.standard_error, "bias": self.bias}
        return shown | {"resamples": len(self.distribution)}


def bootstrap(
    statistic: Callable[..., Any],
    X: ArrayLike,
    *others: ArrayLike,
    resamples: int | ArrayLike = 1000,
    rng: Seed = 0,
) -> Bootstrap:
    """`statistic(X)` on resamples of X's rows. A DataFrame reaches it as a DataFrame.

    With more arrays, such as y, it is `statistic(X, y)` on the same rows of each. `resamples` is
    a count, or (B, n) row numbers.
    """
    if not callable(statistic):
        raise ValueError(
            f"statistic comes first and must be a function, not a {type(statistic).__name__}."
        )
    tables = _tables(X, *others)
    n = len(tables[0])
    source = Resamples(resamples, n, rng)
    first = statistic(*(table.copy() for table in tables))
    labels = list(first.keys()) if _labelled(first) else None
    estimate = _numbers(first, labels)
    if not np.isfinite(estimate).all():
        raise ValueError("The statistic of the data is missing or infinite. Are values missing?")

    def of_rows(rows: Ints) -> Floats:
        values = _numbers(statistic(*(take_rows(table, rows) for table in tables)), labels)
        if values.shape != estimate.shape:
            raise ValueError(
                f"The statistic has shape {estimate.shape} on the data, "
                f"but {values.shape} on a resample."
            )
        return values

    distribution = np.array([of_rows(rows) for rows in source])
    if failed := np.count_nonzero(~np.isfinite(distribution.reshape(source.count, -1)).all(axis=1)):
        raise Undefined(
            f"The statistic is missing or infinite in {failed:,} of {source.count:,} resamples."
        )
    names = None if labels is None else tuple(map(str, labels))
    return Bootstrap(plain(estimate), distribution, names, n, of_rows)


def _tables(*given: Any) -> list[Any]:
    """Copies, so that an interval does not change when the caller's data does."""
    tables = [(each if hasattr(each, "iloc") else np.asanyarray(each)).copy() for each in given]
    if not all(table.ndim for table in tables):
        raise ValueError("The data must have rows. Give a number of resamples as resamples=.")
    lengths = [len(table) for table in tables]
    if len(set(lengths)) > 1:
        raise ValueError(f"The arrays must have the same number of rows, not {lengths}.")
    if lengths[0] < 2:
        raise Undefined(f"The bootstrap needs at least 2 rows, but the data has {lengths[0]}.")
    return tables


def _labelled(value: Any) -> bool:
    """Whether it is a dict or a Series."""
    return hasattr(value, "keys") and getattr(value, "ndim", 1) == 1


def _numbers(value: Any, labels: list[Any] | None) -> Floats:
    # Labelled values, such as value_counts() gives, may come in another order each time.
    if labels is not None and _labelled(value):
        found = dict(value.items())
        same = list(value.keys()) == labels
        value = [each for _, each in value.items()] if same else [found.get(key) for key in labels]
    try:
        if value is not None and (numbers := np.array(value, dtype=float)).size:
            return numbers
    except (TypeError, ValueError):
        pass
    raise ValueError(f"The statistic must return a number or an array of them, not {value!r:.80}.")
