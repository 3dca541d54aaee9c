"""Tuning every method on the same folds, and cross-validating that whole procedure."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    Floats,
    Ints,
    Names,
    Seed,
    Undefined,
    as_features,
    feature_names,
    features_like,
    standard_error_of_mean,
)
from ..cores import each_of
from ..criteria import pick
from ..families import GAUSSIAN, Family, Levels, as_family
from ..learners.fits import CoefficientFit
from ..losses import as_loss
from ..progress import stage
from ..resampling.folds import as_folds
from ..resampling.scoring import Batch, CrossValidation, HeldOut, score_folds
from ..result import Learner, Result, aligned
from .condensed import Condensed
from .methods import METHODS, Model, Problem, Tried


class Score(NamedTuple):
    error: float
    standard_error: float


@dataclass(frozen=True, eq=False, repr=False)
class Method(Result):
    """One method at its best setting, refitted on all rows. Without a setting, `grid` is empty."""

    parameter: str  # "size", "penalty" or "components"
    pick: Any
    error: float
    standard_error: float
    coef: Floats | None  # intercept first, in the original units; None for a caller's own learner
    grid: Floats | Ints = field(repr=False)
    curve: Floats = field(repr=False)  # the error at each value in `grid`
    curve_standard_error: Floats = field(repr=False)
    separated_folds: int = field(repr=False)
    model: Model = field(repr=False)
    family: Family = field(repr=False)
    levels: Levels = field(repr=False)
    features: Names = field(repr=False)
    width: int = field(repr=False)

    @property
    def named_coef(self) -> dict[str, float] | None:
        if self.coef is None:
            return None
        return CoefficientFit(self.coef, features=self.features).named_coef

    def predict(self, X: ArrayLike) -> Floats:
        """The mean: for a yes/no response, the probability of the event."""
        return self.model.predict(features_like(X, self.width, self.features))

    def test(self, X: ArrayLike, y: ArrayLike) -> Score:
        """The mean loss on other rows, and its standard error if they are independent."""
        means, given = self.predict(X), np.ravel(y)
        if len(means) < 2:
            raise Undefined("A test error’s standard error needs at least two test rows.")
        if self.levels:  # these rows may hold only one of the classes
            if not np.isin(given, self.levels).all():
                raise ValueError(f"y must hold only the classes {self.levels}.")
            given = given == self.levels[1]
        errors = as_loss(None, self.family)(self.family.response(given, len(means))[0], means)
        return Score(float(errors.mean()), float(standard_error_of_mean(errors)))


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Result):
    methods: dict[str, Method]
    left_out: dict[str, str]  # why each of the others cannot run
    winner: str  # the lowest error
    folds: Ints

    def __getitem__(self, name: str) -> Method:
        if name in self.left_out:
            raise Undefined(f"“{name}” was left out. {self.left_out[name]}")
        return self.methods[name]

    def columns(self) -> dict[str, Any]:
        names = "parameter", "pick", "error", "standard_error"
        found = {name: [getattr(each, name) for each in self.methods.values()] for name in names}
        return {"method": list(self.methods), **found}

    def __repr__(self) -> str:
        rows = [["method", "pick", "error", "standard_error"]]
        for name, each in self.methods.items():
            setting = f"{each.parameter} {each.pick:.4g}" if each.parameter else ""
            rows.append([name, setting, f"{each.error:.6g}", f"{each.standard_error:.3g}"])
        reasons = (f"{name} was left out. {reason}" for name, reason in self.left_out.items())
        return "\n".join([aligned(rows), *reasons])


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class NestedValidation(CrossValidation[float]):
    """By outer fold: the method that won without it, and that winner's own score."""

    winners: tuple[str, ...]
    inner_errors: Floats

    def _shown(self) -> dict[str, Any]:
        return super()._shown() | {"winners": self.winners, "inner_errors": self.inner_errors}


def compare(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: str = "gaussian",
    folds: int | ArrayLike = 10,
    groups: ArrayLike | None = None,
    terms: ArrayLike | None = None,
    learner: Learner | None = None,
    rng: Seed = 0,
) -> Comparison:
    """Tune every method on the same folds, by the family's own loss, and refit each pick.

    The methods are "empty", "full", "best" and "forward" subsets, "ridge", "lasso", "pcr", "pls",
    and "own" for any `learner`. `folds` is a count, or a label for each row.

    Ridge and the lasso try every third penalty of their default grids. Subsets and components stop
    at 100, or sooner in a wide table. The full model and best subset need more rows than features,
    and best subset at most 30 features. `.left_out` says why a method did not run.

    For a yes/no or count response those limits are 25 and 20, and there is no "pls". A search then
    needs rows × features × sizes ≤ 2×10⁷, and ridge and the lasso rows × rank² ≤ 3×10⁸.
    Best subset is also left out where one search of all rows is more than about a second's work.
    """
    problem, levels = _problem(X, y, family, folds, groups, terms, learner, rng)
    with stage(0, 0.9):
        tried, left_out = _try_all(problem)
    about = problem.family, levels, feature_names(X), problem.X.shape[1]
    with stage(0.9, 0.9):
        refitted = each_of(
            list(tried.values()),
            lambda each: _refitted(each, *about),
            shared=problem.suits_threads,
        )
    methods = dict(zip(tried, refitted, strict=True))
    return Comparison(methods, left_out, _winner(tried), problem.folds)


def nested_cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: str = "gaussian",
    folds: int | ArrayLike = 10,
    groups: ArrayLike | None = None,
    terms: ArrayLike | None = None,
    learner: Learner | None = None,
    rng: Seed = 0,
) -> NestedValidation:
    """The error of `compare`'s winner: each fold is predicted by the winner on the other folds."""
    problem, _ = _problem(X, y, family, folds, groups, terms, learner, rng)
    if (k := problem.folds.max() + 1) < 3:
        raise Undefined("Nested cross-validation needs at least 3 folds.")
    winners, inner_errors = [], []

    def kernel(batch: Batch) -> HeldOut:
        predictions = []
        for done, (fold, rows) in enumerate(zip(batch.fold, batch.rows, strict=True)):
            with stage(done / k, (done + 1) / k):
                tried, _ = _try_all(problem.without(fold))
            winners.append(_winner(tried))
            winner = tried[winners[-1]]
            inner_errors.append(np.min(winner.validation.error))
            with stage((done + 1) / k, (done + 1) / k):
                predictions.append(winner.refit(_pick(winner)).predict(problem.X[rows]))
        return HeldOut(np.array(predictions))

    found = score_folds(kernel, problem.y, problem.splits, family=problem.family, numbers_each=1)
    return NestedValidation(
        **vars(found), winners=tuple(winners), inner_errors=np.array(inner_errors)
    )


def _problem(
    X: ArrayLike,
    y: ArrayLike,
    family: str,
    folds: int | ArrayLike,
    groups: ArrayLike | None,
    terms: ArrayLike | None,
    learner: Learner | None,
    rng: Seed,
) -> tuple[Problem, Levels]:
    table, kind = as_features(X), as_family(family)
    response, levels = kind.response(y, len(table))
    splits = as_folds(folds, table, response, rng, strata=kind.strata(response), groups=groups)
    if not splits.is_partition:
        raise ValueError(
            "A comparison needs folds that hold each row out once, and train on the rest."
        )
    only_planes = kind is GAUSSIAN and learner is None
    condensed = Condensed.of(table, response, splits.labels) if only_planes else None
    return Problem(table, response, kind, splits.labels, terms, learner, condensed), levels


def _try_all(problem: Problem) -> tuple[dict[str, Tried], dict[str, str]]:
    def attempt(name: str) -> Tried | str:
        try:
            return METHODS[name](problem)
        except Undefined as reason:
            return str(reason)

    names = [name for name in METHODS if name != "own" or problem.learner is not None]
    found = dict(zip(names, each_of(names, attempt, shared=problem.suits_threads), strict=True))
    tried = {name: each for name, each in found.items() if isinstance(each, Tried)}
    left_out = {name: each for name, each in found.items() if isinstance(each, str)}
    if not tried:
        raise Undefined(left_out["empty"])
    return tried, left_out


def _winner(tried: dict[str, Tried]) -> str:
    return list(tried)[int(pick([np.min(each.validation.error) for each in tried.values()]))]


def _pick(tried: Tried) -> Any:
    candidates = tried.validation.candidates
    return candidates and candidates.values[tried.validation.pick].item()


def _refitted(tried: Tried, family: Family, levels: Levels, names: Names, width: int) -> Method:
    found, model = tried.validation, tried.refit(_pick(tried))
    parameter, at = (found.candidates.parameter, found.pick) if found.candidates else ("", 0)
    grid = found.candidates.values if found.candidates else np.empty(0)
    curve, spread = np.ravel(found.error), np.ravel(found.standard_error)
    return Method(
        parameter=parameter,
        pick=_pick(tried),
        error=float(curve[at]),
        standard_error=float(spread[at]),
        coef=model.coef,
        grid=grid,
        curve=curve[: len(grid)],
        curve_standard_error=spread[: len(grid)],
        separated_folds=int(np.ravel(found.separated_folds)[at]),
        model=model,
        family=family,
        levels=levels,
        features=names,
        width=width,
    )
