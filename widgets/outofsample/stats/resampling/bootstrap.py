"""Bootstrap estimates of a learner's prediction error, and of its coefficients' spread."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, Names, Seed, Undefined, feature_names
from ..cores import LARGE_TABLE, each_of
from ..families import BINOMIAL
from ..learners.fits import by_term, term_names
from ..progress import BATCH_NUMBERS, stage
from ..refits import fit_copy, shares_work
from ..result import Learner, NumericLearner, Result
from ..tasks import Task, as_task, refitter
from .point632 import NOTES, BootstrapError, estimates
from .resamples import Resamples

# Gives (..., B, rows) predictions at some of the rows.
AtRows: TypeAlias = Callable[[slice], Floats]
# From (B, n) counts: predictions and, as (..., B), the refits that lost a column and any that are
# separated.
Predict: TypeAlias = Callable[[Floats], tuple[AtRows, Bools, Bools | None]]
TALLIES = "deficient_resamples", *NOTES
_FEWEST_ROWS = 128


@dataclass(frozen=True, eq=False, repr=False)
class RunningBootstrap(Result):
    """The estimates after each of several numbers of resamples, one entry per step."""

    steps: Ints  # (steps,): the values of B
    share_held: Floats  # (steps,): the mean share of the rows that a resample holds
    skipped_rows: Ints  # (steps,): rows that no resample so far lacks
    n: int
    train: Floats  # (...), where ... is nothing for one learner and (degrees,) for all
    no_information: Floats  # (...)
    naive: Floats  # (..., steps)
    deficient_resamples: Ints  # (..., steps), as are the next three
    separated_resamples: Ints
    one_class_resamples: Ints
    capped_resamples: Ints
    left_out_total: Floats  # (..., steps): the sum over rows of their mean error when left out

    @property
    def defined(self) -> Bools:
        """(steps,): False until some resample lacks a row. Till then there is no estimate."""
        return self.skipped_rows < self.n

    def at(self, step: int) -> BootstrapError[Any]:
        """Everything at one position in `steps`: numbers for one learner, arrays over degrees."""
        if not self.defined[step]:
            raise Undefined(
                "Every resample so far holds every row, so none is left out to test on. "
                "Draw more resamples."
            )
        return estimates(
            train=self.train,
            naive=self.naive[..., step],
            leave_one_out=self.left_out_total[..., step] / (self.n - self.skipped_rows[step]),
            no_information=self.no_information,
            resamples=self.steps[step],
            skipped_rows=self.skipped_rows[step],
            **{name: getattr(self, name)[..., step] for name in TALLIES},
        )

    @property
    def estimates(self) -> BootstrapError[Floats]:
        """Arrays of shape (..., defined steps). Their `resamples` are the values of B."""
        defined = self.defined
        return estimates(
            train=self.train[..., None],
            naive=self.naive[..., defined],
            leave_one_out=self.left_out_total[..., defined] / (self.n - self.skipped_rows[defined]),
            no_information=self.no_information[..., None],
            resamples=self.steps[defined],
            skipped_rows=self.skipped_rows[defined],
            **{name: getattr(self, name)[..., defined] for name in TALLIES},
        )

    def columns(self) -> dict[str, Any]:
        return self.estimates.columns()


@dataclass(frozen=True, eq=False, repr=False)
class BootstrapCoefficients(Result):
    coef: Floats  # (B, p + 1): intercept first; 0 where a resample had to leave a column out
    deficient: Bools  # (B,): those resamples
    separated: Bools  # (B,): resamples with no maximum, whose coefficients are no estimates
    term_names: Names = None

    @property
    def standard_errors(self) -> Floats:
        """Over the resamples that are not separated."""
        if np.count_nonzero(~self.separated) < 2:
            which = " that are not separated" if self.separated.any() else ""
            raise Undefined(f"A standard error needs at least two resamples{which}.")
        return self.coef[~self.separated].std(axis=0, ddof=1)

    def columns(self) -> dict[str, Any]:
        return by_term(self.coef, self.term_names)

    def _shown(self) -> dict[str, Any]:
        shown = {"coef": self.coef, "deficient": self.deficient}
        if self.separated.any():
            shown["separated"] = self.separated
        if np.count_nonzero(~self.separated) < 2:
            return shown
        return shown | {"standard_errors": by_term(self.standard_errors, self.term_names)}


def bootstrap_error(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    *,
    resamples: int | ArrayLike = 500,
    loss: str | None = None,
    family: str | None = None,
    rng: Seed = 0,
) -> BootstrapError[float]:
    """Naive, leave-one-out, .632 and .632+ errors. `resamples`: a count, or (B, n) row numbers.

    `loss` and `family` are as for `cross_validate`. The result has `.train`, `.naive`,
    `.leave_one_out`, `.point632`, `.point632_plus` and `.relative_overfit`. `.skipped_rows` counts
    the rows that no resample lacks. `.separated_resamples`, `.one_class_resamples` and
    `.capped_resamples` count refits with no maximum, with one class, or at the cap on deviance.
    """
    return running_bootstrap(
        learner, X, y, resamples=resamples, loss=loss, family=family, rng=rng
    ).at(-1)


def running_bootstrap(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    *,
    resamples: int | ArrayLike = 500,
    steps: ArrayLike | None = None,
    loss: str | None = None,
    family: str | None = None,
    rng: Seed = 0,
) -> RunningBootstrap:
    """`bootstrap_error` on the first B resamples, for each B in `steps`: see `.at(i)`."""
    task = as_task(learner, X, y, loss, family)
    source = Resamples(resamples, len(task.y), rng, together=shares_work(learner))
    (fitted, no_information), refit = task.fitted(learner), refitter(learner, task)

    def predict(counts: Floats) -> tuple[AtRows, Bools, Bools | None]:
        refits = refit(counts)
        return at_rows(refits.predictions), refits.deficient, refits.separated

    return accumulate(predict, fitted, no_information, task, source, steps)


def bootstrap_coefficients(
    learner: Learner, X: ArrayLike, y: ArrayLike, *, resamples: int | ArrayLike = 500, rng: Seed = 0
) -> BootstrapCoefficients:
    """A linear learner's `.coef` in each resample, and `.standard_errors` if not `.separated`."""
    task = as_task(learner, X, y)
    source = Resamples(resamples, len(task.y), rng, together=shares_work(learner))
    refit, coef, deficient, separated = refitter(learner, task), [], [], []
    for part, counts in source.counts(source.count):
        with stage(part.start / source.count, part.stop / source.count):
            refits = refit(counts)
        if refits.coef is None:
            raise ValueError(f"{learner!r} has no coefficients.")
        coef.append(refits.coef())
        deficient.append(refits.deficient)
        separated.append(
            np.zeros(len(counts), bool) if refits.separated is None else refits.separated
        )
    names = None
    if feature_names(X):
        # Only the fit knows what its terms are: a polynomial makes its own.
        fit = (
            fit_copy(learner, X, task.y)
            if isinstance(learner, NumericLearner)
            else task.fit(learner)
        )
        seen = getattr(fit, "feature_names_in_", None)
        names = getattr(fit, "term_names", None) if seen is None else term_names(tuple(seen))
    return BootstrapCoefficients(
        np.concatenate(coef), np.concatenate(deficient), np.concatenate(separated), names
    )


def at_rows(predictions: Floats) -> AtRows:
    return lambda rows: predictions[..., rows]


def accumulate(
    predict: Predict,
    fitted: Floats,
    no_information: Floats,
    task: Task,
    source: Resamples,
    steps: ArrayLike | None,
) -> RunningBootstrap:
    """Keep running totals per row, so that memory does not grow with B.

    `fitted` is (..., n), with leading axes over models.
    """
    stops, y, loss = _checked_steps(steps, source.count), task.y, task.loss
    models, n = fitted.shape[:-1], len(y)
    error_when_out, times_out = np.zeros(fitted.shape), np.zeros(n)
    error_sum, tallies = np.zeros(models), np.zeros((len(TALLIES), *models), dtype=np.intp)
    totals: list[tuple[Any, ...]] = []

    for part, counts in source.counts(stops[-1]):
        with stage(part.start / stops[-1], part.stop / stops[-1]):
            predictions, deficient, separated = predict(counts)
        out, flags = (counts == 0).astype(float), np.zeros((*tallies.shape, len(counts)), bool)
        flags[0], flags[1] = deficient, False if separated is None else separated
        if task.family is BINOMIAL:
            flags[2] = n * (counts @ y**2) == (counts @ y) ** 2
        cuts = stops[(stops > part.start) & (stops < part.stop)] - part.start
        spans = list(map(slice, [0, *cuts], [*cuts, len(counts)]))
        with stage(part.stop / stops[-1], part.stop / stops[-1]):
            sums, flags[3], when_out = _scored(predictions, task, out, spans, models)
        for span, total in zip(spans, when_out, strict=True):
            error_when_out += total
            times_out += out[span].sum(axis=0)
            error_sum = error_sum + sums[..., span].sum(axis=-1)
            tallies = tallies + flags[..., span].sum(axis=-1)
            if part.start + span.stop == stops[len(totals)]:
                left_out = error_when_out @ (1 / np.maximum(times_out, 1))
                never_out = n - np.count_nonzero(times_out)
                totals.append((error_sum, tallies, left_out, never_out, times_out.sum()))

    naive, tallied, left_out, skipped, absent = (
        np.stack(column, axis=-1) for column in zip(*totals, strict=True)
    )
    return RunningBootstrap(
        steps=stops,
        share_held=1 - absent / (stops * n),
        skipped_rows=skipped,
        n=n,
        train=np.asarray(loss(y, fitted).mean(axis=-1)),
        no_information=np.asarray(no_information),
        naive=naive / (stops * n),
        left_out_total=left_out,
        **dict(zip(TALLIES, tallied, strict=True)),
    )


def _scored(
    predictions: AtRows, task: Task, out: Floats, spans: list[slice], models: tuple[int, ...]
) -> tuple[Floats, Bools, Floats]:
    """Each refit's total error and whether it was capped, and by span each row's when left out."""
    (count, n), y, loss = out.shape, task.y, task.loss
    capped, when_out = np.zeros((*models, count), bool), np.empty((len(spans), *models, n))

    def score(rows: slice) -> Floats:
        means = predictions(rows)
        errors = loss(y[rows], means)
        if (cut_off := loss.capped(y[rows], means)) is not None:
            capped[cut_off.any(axis=-1)] = True
        for span, total in zip(spans, when_out[..., rows], strict=True):
            np.einsum("...bn,bn->...n", errors[..., span, :], out[span, rows], out=total)
        return np.einsum("...n->...", errors)

    # A few rows at a time, so that their errors are summed before they leave the cache.
    size = max(BATCH_NUMBERS // (2 * capped.size), _FEWEST_ROWS)
    parts = [slice(first, first + size) for first in range(0, n, size)]
    sums = each_of(parts, score, shared=capped.size * n > 4 * LARGE_TABLE)
    return np.sum(sums, axis=0), capped, when_out


def _checked_steps(steps: ArrayLike | None, count: int) -> Ints:
    stops = np.array([count] if steps is None else steps)
    whole = stops.ndim == 1 and stops.size and stops.dtype.kind in "iu"
    if not whole or (np.diff(stops.astype(np.intp), prepend=0) < 1).any() or stops[-1] > count:
        raise ValueError(
            f"steps must be rising whole numbers from 1 to the {count} resamples, not {steps!r}."
        )
    return stops.astype(np.intp)
