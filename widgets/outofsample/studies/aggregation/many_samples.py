"""Ways of combining, against picking and the best single learner, over many samples.

Real data has no other samples and no truth, so there a run holds out a random fifth of the rows.
"""

from dataclasses import dataclass

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.stats.arrays import Floats, Undefined
from outofsample.stats.criteria import EXACT, TIE, without_rounding
from outofsample.stats.linalg.centring import fewer_rows
from outofsample.stats.progress import report
from outofsample.stats.resampling.splits import assign_folds

from ..cache import study
from ..common.monte_carlo import Median
from ..common.quadrature import midpoint_rule
from ..common.subsample import independent_rows
from .combination import FOLDS, RULES, Rule, weigh
from .library import OWN_LEARNER, Library, cross_fit, predict

RUNS, DRAFT_RUNS = 100, 7
LEARNER_RUNS = 20  # a notebook's learner may take a tenth of a second for each fit
MOST_ROWS = 1_000  # of real data, in one run
METHODS = (*RULES, "best")
_ROWS_PER_BATCH = 2_000


@dataclass(frozen=True)
class Comparison:
    """Each method's errors, (learners combined, runs). "best" is each run's best learner."""

    errors: dict[str, Floats]
    medians: dict[str, Median]
    rounding: float  # errors closer than this are tied

    @property
    def runs(self) -> int:
        return int(self.errors["best"].shape[1])

    def median(self, method: str) -> Floats:
        return self.medians[method].middle

    def median_limits(self, method: str, count: int) -> tuple[float, float]:
        return self.medians[method].low[count - 1], self.medians[method].high[count - 1]

    def wins(self, method: str, other: str, count: int) -> int:
        own, others = self.errors[method][count - 1], self.errors[other][count - 1]
        return int(np.sum(own < others * (1 - TIE) - self.rounding))


@study
def comparison(curve: CurveSource, library: Library, draft: bool = False) -> Comparison:
    total = LEARNER_RUNS if library[0].name == OWN_LEARNER else RUNS
    x, y, new, target, shares = _fresh_samples(curve) if curve.simulated else _splits(curve)
    rows = x.shape[1]
    runs, folds = (
        DRAFT_RUNS if draft else total,
        assign_folds(rows, min(FOLDS, rows), curve.rng("folds")),
    )
    size = min(max(_ROWS_PER_BATCH // x.shape[1], 1), total // 10)
    errors: list[Floats] = []
    for start in range(0, runs, size):
        report(start / runs)
        part = slice(start, min(start + size, runs))
        judged = _compact(cross_fit(library, x[part], y[part], folds), y[part])
        fresh = predict(library, x[part], y[part], new[part])
        errors += map(_score, judged, _compact(fresh * shares**0.5, target[part] * shares**0.5))
    by_method = dict(
        zip(METHODS, without_rounding(np.stack(errors, axis=-1), y.var()), strict=True)
    )
    medians = {method: Median.over(each) for method, each in by_method.items()}
    return Comparison(by_method, medians, EXACT * float(np.mean(y**2)))


def _fresh_samples(curve: CurveSource) -> tuple[Floats, ...]:
    nodes, shares = midpoint_rule(max(200, curve.n))
    new = np.broadcast_to(nodes, (RUNS, len(nodes)))
    return *curve.samples(RUNS), new, np.broadcast_to(curve.truth(nodes), new.shape), shares


def _splits(curve: CurveSource) -> tuple[Floats, ...]:
    if curve.group_count < 3:
        raise Undefined(
            "Fitting, weighing and testing need a row or group each, and there are fewer."
        )
    rng, used = curve.rng("contest"), min(curve.group_count, MOST_ROWS)
    rows = np.array([independent_rows(curve, used, rng) for _ in range(RUNS)])
    test, train = np.split(rows, [max(used // 5, 1)], axis=1)
    shares = np.full(test.shape[1], 1 / test.shape[1])
    return curve.x[train], curve.y[train], curve.x[test], curve.y[test], shares


def _compact(predictions: Floats, target: Floats) -> Floats:
    """(runs, learners + 1, a few): short vectors with the same lengths and angles, target last."""
    return fewer_rows(np.stack([*predictions, target], axis=-1)).mT


def _score(judged: Floats, fresh: Floats) -> Floats:
    """(methods, learners combined) for one run."""
    alone = np.sum((fresh[:-1] - fresh[-1]) ** 2, axis=1)

    def errors(rule: Rule) -> list[float]:
        """From all the learners down, since dropping one that has no weight changes nothing."""
        found, weights = [], np.ones(len(judged))
        for count in range(len(judged) - 1, 0, -1):
            weights = weigh(judged[:count], judged[-1], rule) if weights[-1] else weights[:-1]
            found.append(float(np.sum((weights @ fresh[:count] - fresh[-1]) ** 2)))
        return found[::-1]

    by_rule = map(errors, RULES)
    return np.array([*by_rule, np.minimum.accumulate(alone)])
