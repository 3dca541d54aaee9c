"""The one loop over folds, and the one result, behind every cross-validation.

A caller brings a *kernel*: a function that refits on a batch of folds and predicts the rows that
they hold out. Everything else, from batches and progress to the loss, happens in `score_folds`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, Names, Undefined
from ..criteria import first_within, pick
from ..families import BINOMIAL, GAUSSIAN, Family
from ..losses import Loss, LossName, as_loss
from ..progress import BATCH_NUMBERS, batches, stage
from ..refits import WORKING_ROOM
from ..result import Result, Value, plain
from .folds import Folds, fold_means, fold_standard_error


@dataclass(frozen=True, eq=False)
class Batch:
    """Folds to refit together."""

    partition: Ints  # (refits,): which one each fold belongs to, with leading axes flattened
    fold: Ints  # (refits,)
    training: Bools  # (refits, n)
    rows: Ints  # (refits, most): held out. A smaller fold repeats its last row

    def held_out(self, at_every_row: Floats) -> Floats:
        """(..., refits, n) values, at `rows`."""
        return at_every_row[..., np.arange(len(self.rows))[:, None], self.rows]

    def linear(self, coef: Floats, X: Floats) -> Floats:
        """Predictions at `rows` from (refits, candidates, p + 1) coefficients, intercept first."""
        predictions = np.empty((*coef.shape[:2], self.rows.shape[1]))
        together = max(BATCH_NUMBERS // (self.rows.shape[1] * X.shape[1] + 1), 1)
        for part in (slice(start, start + together) for start in range(0, len(coef), together)):
            np.matmul(coef[part, :, 1:], X[self.rows[part]].mT, out=predictions[part])
            predictions[part] += coef[part, :, :1]
        return predictions.swapaxes(0, 1)


class HeldOut(NamedTuple):
    """A kernel's answer. Leading axes run over candidates, and are absent for one learner."""

    predictions: Floats  # (..., refits, most): at the batch's rows
    deficient: Bools | None = None  # (..., refits): lost a column or degree that all rows determine
    lacking: Bools | None = None  # (refits, p): which columns
    separated: Bools | None = None  # (..., refits)


Kernel: TypeAlias = Callable[[Batch], HeldOut]

ERROR_NAMES = {"squared": "mse", "deviance": "mean_deviance", "zero_one": "error_rate"}


@dataclass(frozen=True, eq=False)
class Candidates:
    """The values of one parameter, along the first axis of a result."""

    parameter: str
    values: Floats | Ints
    simplest_first: Ints | None = None  # their places in that order, unless they already are in it


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Result, Generic[Value]):
    """Numbers for one learner. For a grid, arrays that have the candidates first.

    The last axis of `predictions`, `errors`, `folds` and `rows` has an entry for each time that a
    row was held out, in the order of the rows. For ordinary folds that is one entry a row.
    """

    error: Value  # the mean of `errors`, which weighs unequal folds by their size
    deficient_folds: Any  # folds whose fit lost a column, or a degree, that all rows determine
    predictions: Floats  # from the fit that did not see the row
    errors: Floats  # each entry's loss
    folds: Ints  # numbered from 0, in the sorted order of labels or the order of splits
    rows: Ints
    lacking: dict[int, tuple[int, ...]]  # by deficient fold, the places in `kept` that it lost
    candidates: Candidates | None = None
    features: Names = None
    loss: LossName = "squared"
    separated_folds: Any = 0  # folds whose fit has no maximum
    one_class_folds: Any = 0  # folds whose training rows are all of one class
    capped_rows: Any = 0  # entries of `errors` that were cut off at the cap on deviance

    @property
    def mse(self) -> Value:
        if self.loss != "squared":
            raise AttributeError(f"The loss is {self.loss}, so there is no mse. Use .error.")
        return self.error

    @property
    def fold_errors(self) -> Floats:
        """(..., k)."""
        counts = np.unique(self.folds.max(axis=-1) + 1)
        if len(counts) > 1:
            raise ValueError(f"fold_errors needs one k for all partitions, not {counts.tolist()}.")
        return fold_means(self.errors, self.folds)

    @property
    def standard_error(self) -> Value:
        """sd(fold errors)/√k. For a single split, sd(its rows' errors)/√rows.

        Holding the same rows out again brings no new data, so k counts one pass over them.
        """
        if len(self.rows) < 2:
            raise Undefined("A standard error needs at least two held-out rows.")
        groups = self.folds if self.folds.any() else np.arange(len(self.rows))
        passes = len(self.rows) / (1 + np.count_nonzero(np.diff(self.rows)))
        return plain(fold_standard_error(self.errors, groups) * np.sqrt(passes))

    @property
    def pick(self) -> Any:
        """The place of the candidate with the lowest error. Ties go to the simplest."""
        order = self._simplest_first()
        return plain(order[pick(np.asarray(self.error)[order])])

    @property
    def one_se_pick(self) -> Any:
        """The place of the simplest candidate within one standard error of the lowest error."""
        order = self._simplest_first()
        curves = (np.asarray(each)[order] for each in (self.error, self.standard_error))
        return plain(order[one_standard_error(*curves)])

    def _simplest_first(self) -> Ints:
        if self.candidates is None:
            raise ValueError("One learner leaves nothing to pick. To compare several, use tune.")
        order = self.candidates.simplest_first
        return np.arange(len(self.candidates.values)) if order is None else order

    def columns(self) -> dict[str, Any]:
        if self.candidates is None:
            ordinary = np.array_equal(self.rows, np.arange(len(self.rows)))
            by_row = {"fold": self.folds, "prediction": self.predictions, "error": self.errors}
            return by_row if ordinary else {"row": self.rows, **by_row}
        values = self.candidates.values[np.indices(np.shape(self.errors)[:-1])[0]]
        curves = {self.candidates.parameter: values, **self._curves()}
        return {name: np.ravel(curve) for name, curve in curves.items()}

    def _curves(self) -> dict[str, Any]:
        spread = {"standard_error": self.standard_error} if len(self.rows) > 1 else {}
        error = {ERROR_NAMES[self.loss]: self.error}
        return error | spread | {"deficient_folds": self.deficient_folds} | self._notes()

    def _notes(self) -> dict[str, Any]:
        """The counts that are worth showing only where they are not 0."""
        names = "separated_folds", "one_class_folds", "capped_rows"
        return {name: getattr(self, name) for name in names if np.any(getattr(self, name))}

    def _shown(self) -> dict[str, Any]:
        if self.candidates is not None:
            shown = {self.candidates.parameter: self.candidates.values, **self._curves()}
            return shown | {"pick": self.pick}
        lacking = {
            fold: tuple(self.features[j] for j in lost) if self.features else lost
            for fold, lost in self.lacking.items()
        }
        return self._curves() | {"fold_errors": self.fold_errors, "lacking": lacking}


def score_folds(
    kernel: Kernel,
    y: Floats,
    folds: Folds,
    *,
    family: Family = GAUSSIAN,
    loss: Loss | str | None = None,
    candidates: Candidates | None = None,
    features: Names = None,
    shortcut: tuple[Floats, Bools] | None = None,
    numbers_each: int | None = None,
) -> CrossValidation[Any]:
    """Predict every held-out row, and score the predictions against (..., n) responses.

    Predictions are means, and the loss is the family's own unless it is given.

    `shortcut` gives predictions that are already known, and, in the shape of `folds.labels`, where
    they cannot be trusted. Only those folds are refitted. `numbers_each` is the memory that the
    kernel needs for one fold, which sets the size of a batch.
    """
    labels = folds.labels.reshape(-1, len(folds.rows))
    predictions, tallies, lacking = None, None, {}
    if shortcut is not None:
        leading = shortcut[0].shape[: -folds.labels.ndim]
        predictions = shortcut[0].reshape(*leading, *labels.shape)
        tallies = np.zeros((2, *leading, len(labels)), dtype=np.intp)
    pending = _Pending(folds, None if shortcut is None else shortcut[1])

    for part in batches(pending.count, numbers_each or folds.n * WORKING_ROOM):
        batch, entries = pending.batch(part)
        with stage(part.start / pending.count, part.stop / pending.count):
            found = kernel(batch)
        if predictions is None or tallies is None:
            leading = found.predictions.shape[:-2]
            predictions = np.empty((*leading, *labels.shape))
            tallies = np.zeros((2, *leading, len(labels)), dtype=np.intp)
        predictions[..., batch.partition[:, None], entries] = found.predictions
        for tally, flags in zip(tallies, (found.deficient, found.separated), strict=True):
            if flags is not None and flags.any():
                flagged = np.broadcast_to(flags, found.predictions.shape[:-1])
                np.add.at(tally.T, batch.partition, flagged.T)
        if found.lacking is not None and found.lacking.any():
            for i in np.flatnonzero(found.lacking.any(axis=1)):
                lacking[int(batch.fold[i])] = tuple(np.flatnonzero(found.lacking[i]).tolist())

    assert predictions is not None and tallies is not None
    if candidates is None and leading:
        candidates = Candidates("step", np.arange(leading[0]))
    predictions = predictions.reshape(*leading, *folds.labels.shape)
    loss, held_out = as_loss(loss, family), y if folds.training is None else y[..., folds.rows]
    errors, capped = loss(held_out, predictions), loss.capped(held_out, predictions)
    deficient, separated = tallies.reshape(2, *errors.shape[:-1])
    none = np.zeros(errors.shape[:-1], dtype=np.intp)
    return CrossValidation(
        error=plain(errors.mean(axis=-1)),
        deficient_folds=plain(deficient),
        predictions=predictions,
        errors=errors,
        folds=folds.labels,
        rows=folds.rows,
        lacking=lacking,
        candidates=candidates,
        features=features,
        loss=loss.name,
        separated_folds=plain(separated),
        one_class_folds=plain(none + folds.seeing_one_class(y) if family is BINOMIAL else none),
        capped_rows=plain(none if capped is None else capped.sum(axis=-1)),
    )


class _Pending:
    """The folds that need a refit: all, or those with an `unsure` entry."""

    def __init__(self, folds: Folds, unsure: Bools | None) -> None:
        self.folds, self.count = folds, 0
        if unsure is not None and not unsure.any():
            return
        labels = folds.labels.reshape(-1, len(folds.rows))
        k = labels.max() + 1
        # One number for each fold of each partition.
        owner = (labels + k * np.arange(len(labels))[:, None]).ravel()
        wanted = np.zeros(k * len(labels), dtype=bool)
        wanted[owner if unsure is None else owner[unsure.ravel()]] = True
        entries = np.flatnonzero(wanted[owner])
        owner = owner[entries]
        self.entries = entries[np.argsort(owner, kind="stable")] % labels.shape[1]
        self.sizes = np.bincount(owner, minlength=len(wanted))[wanted]
        self.starts = self.sizes.cumsum() - self.sizes
        self.partition, self.fold = np.divmod(np.flatnonzero(wanted), k)
        self.count = len(self.fold)

    def batch(self, part: slice) -> tuple[Batch, Ints]:
        """Some of the folds, and the entries that their predictions fill."""
        sizes, fold, splits = self.sizes[part, None], self.fold[part], self.folds.training
        places = self.starts[part, None] + np.minimum(np.arange(sizes.max()), sizes - 1)
        entries = self.entries[places]
        rows, training = self.folds.rows[entries], np.full((len(fold), self.folds.n), not splits)
        if splits:
            for seen, number in zip(training, fold, strict=True):
                seen[splits[number]] = True
        else:
            training[np.arange(len(fold))[:, None], rows] = False
        return Batch(self.partition[part], fold, training, rows), entries


def one_standard_error(mse: ArrayLike, standard_error: ArrayLike, *, axis: int = 0) -> Ints:
    """The first, so smallest, model along `axis` within one standard error of the best one."""
    mse, standard_error = np.asarray(mse, dtype=float), np.asarray(standard_error, dtype=float)
    if mse.shape != standard_error.shape:
        raise ValueError(f"mse has shape {mse.shape} but standard_error {standard_error.shape}.")
    if not (standard_error >= 0).all():
        raise ValueError(f"standard_error must be at least 0, not {standard_error.min()}.")
    best = np.expand_dims(pick(mse, axis=axis), axis)
    return first_within(mse, np.take_along_axis(standard_error, best, axis), axis)
