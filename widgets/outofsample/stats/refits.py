"""Refitting one learner on many reweightings of the same rows: folds and resamples."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias, TypeGuard, runtime_checkable

import numpy as np

from .arrays import Bools, Floats, Ints, is_frame
from .progress import BATCH_NUMBERS
from .result import Learner, NumericLearner, Predictor, Result

# About how many numbers a batched learner holds for each row of each refit.
WORKING_ROOM = 8
# However many the rows, so many refits make a batch, and share their readings of the table.
FEWEST_TOGETHER = 32


def refit_room(n: int) -> int:
    """What to tell `batches` that one refit on n rows needs."""
    return min(n * WORKING_ROOM, BATCH_NUMBERS // FEWEST_TOGETHER)


@dataclass(frozen=True, eq=False)
class Refits:
    predictions: Floats  # (refits, n): at every row, whether or not the refit saw it
    lacking: Bools  # (refits, p): columns in the fit to all rows that the refit had to leave out
    coef: Callable[[], Floats] | None = None  # gives (refits, p + 1); few callers need it
    separated: Bools | None = None  # (refits,), from a learner that can tell

    @property
    def deficient(self) -> Bools:
        return np.asarray(self.lacking.any(axis=1))


Refitter: TypeAlias = Callable[[Floats], Refits]


class Reweightable(Protocol):
    """A learner that can do many refits at once."""

    def refitter(self, X: Floats, y: Floats, /) -> Refitter:
        """A function of (refits, n) counts: how many times each refit sees each row."""


def is_reweightable(learner: object) -> TypeGuard[Reweightable]:
    # Far quicker than isinstance with a protocol.
    return hasattr(learner, "refitter")


def shares_work(learner: object) -> bool:
    """Whether its refits of a long table are quicker together than one at a time, in cache."""
    return getattr(learner, "refits_together", False)


@runtime_checkable
class LeavesOneOut(Protocol):
    """A learner with a shortcut to its leave-one-out predictions."""

    def leave_one_out(self, X: Floats, y: Floats, /) -> tuple[Floats, Bools]:
        """The predictions, and the rows at which the shortcut fails and a refit is needed."""


def take_rows(table: Any, rows: Ints) -> Any:
    """By position, from an array, a DataFrame or a Series."""
    return table.take(rows, axis=0)


def constant_columns(X: Any) -> Callable[[Ints], Bools]:
    """Which columns vary, but not in some given rows. Whatever the learner, those teach nothing."""
    codes = np.transpose([column.factorize()[0] for _, column in X.items()]) if is_frame(X) else X
    codes = codes.reshape(X.shape)
    varying = (codes != codes[0]).any(axis=0)

    def constant_in(rows: Ints) -> Bools:
        # The two end rows rule out most columns.
        constant = varying & (codes[rows[0]] == codes[rows[-1]])
        if constant.any():
            seen = codes[:, constant][rows]
            constant[constant] = (seen == seen[0]).all(axis=0)
        return constant

    return constant_in


def fit_copy(learner: Learner, X: Any, y: Any) -> Predictor:
    """Fit without touching the caller's learner, which scikit-learn's would otherwise change."""
    # The hook also forgets an earlier fit, from which a warm start would leak held-out rows.
    fresh: Any = getattr(learner, "__sklearn_clone__", lambda: copy.deepcopy(learner))()
    fit = fresh.fit(X if isinstance(learner, NumericLearner) else X.copy(), y.copy())
    return fresh if fit is None else fit


def predictions_of(fit: Predictor, X: Any) -> Floats:
    predictions = np.asarray(fit.predict(X if isinstance(fit, Result) else X.copy()), dtype=float)
    if predictions.size != len(X):
        raise ValueError(f"The learner predicted shape {predictions.shape} for {len(X)} rows.")
    if not np.isfinite(predictions).all():
        raise ValueError("The learner predicted a missing or infinite value.")
    return predictions.ravel()
