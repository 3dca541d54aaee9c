"""The bootstrap of every degree on the current curve, as the resamples add up."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.stats.arrays import Floats
from outofsample.stats.resampling.bootstrap import RunningBootstrap
from outofsample.stats.resampling.degrees import bootstrap_degrees

from ..cache import known, study
from .fits import MAX_DEGREE, max_degree
from .rounding import deviance_without_rounding, held_out_without_rounding

_USUAL = 500
_LOW_DEGREE, _MIDDLE_DEGREE = 3, 6
_MANY_ROWS = 10_000
_MOST_GLM_DRAWS = 600_000  # B × n


def most_resamples(curve: CurveSource) -> float:
    """Logistic and Poisson refits of every degree are slow."""
    if curve.family == "gaussian":
        return math.inf
    return min(max(_MOST_GLM_DRAWS / curve.n, 10), _USUAL)


def within_reach(resamples: int, steps: Sequence[int], n: int) -> tuple[int, ...]:
    """The steps to compute for this B. The long run to the last step waits until it is needed."""
    to_the_last = resamples > _USUAL and n <= _MANY_ROWS
    reach = max(steps[-1] if to_the_last else _USUAL, resamples)
    return tuple(step for step in steps if step <= reach)


def running(
    curve: CurveSource, resamples: int, steps: Sequence[int], degree: int = MAX_DEGREE
) -> RunningBootstrap:
    """Reaches at least `resamples` and `degree`. The low degrees alone are much quicker."""
    highest = _LOW_DEGREE if degree <= _LOW_DEGREE else max_degree(curve)
    if curve.n > _MANY_ROWS and degree <= _MIDDLE_DEGREE:
        highest = min(highest, _MIDDLE_DEGREE)
    for enough in (highest, max_degree(curve)):
        if longest := known(_running, curve, tuple(steps), enough):
            return longest
    return _running(curve, within_reach(resamples, steps, curve.n), highest)


def settled_errors(curve: CurveSource, steps: Sequence[int]) -> Floats:
    """The lowest degrees' out-of-bag errors after the usual run, however long another has been."""
    last = len(within_reach(1, steps, curve.n)) - 1
    return np.asarray(running(curve, 1, steps, degree=0).at(last).leave_one_out[: _LOW_DEGREE + 1])


@study
def _running(curve: CurveSource, steps: tuple[int, ...], highest: int) -> RunningBootstrap:
    rng = curve.rng("resamples")
    found = bootstrap_degrees(
        curve.x, curve.y, highest, resamples=steps[-1], steps=steps, family=curve.family, rng=rng
    )
    errors = [found.naive, found.left_out_total]
    if curve.family == "gaussian":
        naive, left_out = held_out_without_rounding(errors, found.train[:, None], found.train[0])
    else:
        naive, left_out = deviance_without_rounding(errors)
        found = replace(found, train=deviance_without_rounding(found.train))
    return replace(found, naive=naive, left_out_total=left_out)
