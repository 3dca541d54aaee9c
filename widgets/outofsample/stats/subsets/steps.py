"""Stepwise search one step at a time, with the table of candidates that R's step() prints."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Bools, Floats, Ints, Names
from ..criteria import aic, pick, stepwise_aic
from ..families import FamilyName
from ..result import aligned
from .blocks import Blocks, Labels
from .path import Features, SubsetPath, SubsetResult, as_subsets, named, stepwise_fits
from .scorer import Scorer, scorer_for

Direction: TypeAlias = Literal["forward", "backward", "both"]


@dataclass(frozen=True, eq=False, repr=False)
class Step(SubsetResult):
    """A subset and its neighbours: entry j drops column j, or term j, if it is in, else adds it."""

    included: Bools
    deviance: float
    deviance_after: Floats
    n: int = field(repr=False)
    y: Floats | None = field(repr=False)  # for a GLM's likelihood
    names: Names = field(default=None, repr=False)
    blocks: Blocks = field(repr=False, kw_only=True)

    @property
    def rss(self) -> float:
        return self._as_rss(self.deviance)

    @property
    def rss_after(self) -> Floats:
        return self._as_rss(self.deviance_after)

    @property
    def features(self) -> Features:
        return named(self.included, self.names)

    @property
    def terms(self) -> Features:
        return self.blocks.named(self.included)

    @property
    def held(self) -> Bools:
        """By term."""
        return self.blocks.held(self.included)

    @property
    def size_after(self) -> Ints:
        """In columns, which is what AIC counts."""
        return self.included.sum() + np.where(self.held, -1, 1) * self.blocks.widths

    @property
    def aic(self) -> float:
        return float(self.aic_of(self.deviance, self.included.sum()))

    @property
    def aic_after(self) -> Floats:
        return self.aic_of(self.deviance_after, self.size_after)

    def aic_of(self, deviance: Floats | float, size: ArrayLike) -> Floats:
        """R's extractAIC(), which for a yes/no or count response is its AIC()."""
        if self.family == "gaussian":
            return stepwise_aic(deviance, size, self.n)
        return aic(deviance, size, self.n, family=self.family, y=self.y)

    def move(self, *, direction: Direction = "both") -> int | None:
        """The column or term whose change lowers AIC most, or None where the search stops."""
        if direction not in get_args(Direction):
            raise ValueError(f"direction must be one of {get_args(Direction)}, not {direction!r}.")
        drops = np.flatnonzero(self.held & (direction != "forward"))[::-1]
        additions = np.flatnonzero(~self.held & (direction != "backward"))
        # In the order that wins a tie: the smaller model, then the one with earlier columns.
        moves = [*drops.tolist(), None, *additions.tolist()]
        after = self.deviance_after
        deviance = np.concatenate([after[drops], [self.deviance], after[additions]])
        sizes = self.size_after
        d = np.concatenate([sizes[drops], [self.included.sum()], sizes[additions]])
        return moves[int(pick(self.aic_of(deviance, d)))]

    def columns(self) -> dict[str, Any]:
        return {
            "feature": list(self.blocks.labels),
            "move": np.where(self.held, "drop", "add"),
            self.measure: self.deviance_after,
        }

    def _shown(self) -> dict[str, Any]:
        moves = zip(*self.columns().values(), strict=True)
        rows = [[f"{move} {feature}", f"{score:.6g}"] for feature, move, score in moves]
        after = aligned(rows) if rows else "none"
        return {
            "features": self.features,
            self.measure: self.deviance,
            f"{self.measure}_after": after,
        }


def subset_deviance(
    X: ArrayLike, y: ArrayLike, included: ArrayLike, *, family: FamilyName = "gaussian"
) -> float:
    """Of the features marked True. An RSS equals a path's for that subset to the last digit."""
    data = scorer_for(X, y, family)
    return float(data.path("", as_subsets(included, (data.p,))[None], 1).deviance[0])


def steps_along(
    X: ArrayLike,
    y: ArrayLike,
    included: ArrayLike,
    *,
    family: FamilyName = "gaussian",
    terms: Labels = None,
) -> tuple[Step, ...]:
    """The candidates for one step from each subset of a path, (sizes, p)."""
    data, rows = scorer_for(X, y, family, terms), np.atleast_2d(included)
    return tuple(
        _step(data, as_subsets(row, (data.p,)), i / len(rows)) for i, row in enumerate(rows)
    )


def steps_by_aic(
    X: ArrayLike,
    y: ArrayLike,
    *,
    family: FamilyName = "gaussian",
    terms: Labels = None,
    direction: Direction = "forward",
) -> tuple[Step, ...]:
    """R's step(): every table, up to the one in which no move lowers AIC.

    "backward" starts from all features, and the other directions from none. A step's `.features`
    are those that it starts from.
    """
    data = scorer_for(X, y, family, terms)
    steps = [_step(data, np.full(data.p, direction == "backward"), 0)]
    while (term := steps[-1].move(direction=direction)) is not None:
        included = steps[-1].included ^ (data.blocks.term == term)
        steps.append(_step(data, included, min(len(steps) / data.blocks.count, 1)))
    return tuple(steps)


def path_by_aic(
    X: ArrayLike,
    y: ArrayLike,
    *,
    direction: Direction,
    largest: int,
    family: FamilyName = "gaussian",
    terms: Labels = None,
) -> SubsetPath:
    """The forward or backward moves of `steps_by_aic`, carried on past its stop.

    AIC charges a term for each of its columns, so these can differ from the moves by deviance.
    """
    data, back = scorer_for(X, y, family, terms), direction == "backward"
    subsets, count = [np.full(data.p, back)], data.blocks.count if back else largest
    for done in range(count):
        step = _step(data, subsets[-1], done / count)
        moves = np.flatnonzero(step.held == back)[:: -1 if back else 1]
        scores = step.deviance_after[moves]
        if family != "gaussian" or scores.all():  # an exact fit has no AIC, and comes first
            scores = step.aic_of(scores, step.size_after[moves])
        subsets.append(subsets[-1] ^ (data.blocks.term == moves[pick(scores)]))
    included = np.array(subsets[:: -1 if back else 1][: largest + 1])
    return data.path(direction, included, stepwise_fits(data.blocks.count, count))


def _step(data: Scorer, included: Bools, done: float) -> Step:
    score, after = data.toggled(included, done)
    deviances = data.unit * score, data.unit * after
    return Step(
        included, *deviances, data.n, data.y, data.names, blocks=data.blocks, family=data.family
    )
