"""The methods that a comparison tries. Each cross-validates its settings, and can refit one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, Ints, Undefined
from ..cores import LARGE_GLM_TABLE, LARGE_TABLE
from ..families import GAUSSIAN, Family
from ..learners.components import PrincipalComponents
from ..learners.components_glm import glm_components_refits
from ..learners.glm import Logistic, Poisson
from ..learners.lasso import Lasso
from ..learners.least_squares import LeastSquares
from ..learners.partial_least_squares import PartialLeastSquares
from ..learners.penalties import PenalisedLearner
from ..learners.ridge import Ridge
from ..losses import as_loss
from ..progress import report
from ..resampling.crossval import cross_validate
from ..resampling.folds import Folds
from ..resampling.paths import score_path
from ..resampling.scoring import Candidates, CrossValidation
from ..resampling.tuning import tune
from ..result import Learner
from ..subsets.batched import Search
from ..subsets.exhaustive import best_subset
from ..subsets.resampling import cross_validate_search
from ..subsets.scorer import scorer_for
from ..subsets.stepwise import forward
from ..tasks import as_task
from .condensed import Condensed

# For least squares, and for the other families, whose every fit takes several steps.
MOST_FEATURES_FOR_BEST = 30, 20
MOST_STEPS = 100, 25  # features in a subset, or components
# Beyond these, nested cross-validation would take minutes for a yes/no or count response.
MOST_SEARCH_WORK = 2e7  # rows × features × steps
MOST_TREE_WORK = 1e7  # in one best subset search, as `Proof` counts it: about a second
MOST_FIT_WORK = 3e8  # rows × the rank²

PLAIN: dict[str, Learner] = {
    "gaussian": LeastSquares(),
    "binomial": Logistic(),
    "poisson": Poisson(),
}


@dataclass(frozen=True, eq=False)
class Problem:
    X: Floats
    y: Floats
    family: Family
    folds: Ints  # a label for each row
    terms: Any
    learner: Learner | None
    condensed: Condensed | None  # if so, `without` leaves only stand-ins in X and y

    @property
    def suits_threads(self) -> bool:
        """A caller's own learner stays on the caller's thread."""
        large = self.limit((LARGE_TABLE, LARGE_GLM_TABLE))
        return len(self.folds) * self.X.shape[1] > large and self.learner is None

    @cached_property
    def splits(self) -> Folds:
        return Folds.partition(self.folds)

    @cached_property
    def rows(self) -> int:
        """The fewest that a fold trains on."""
        return self.splits.fewest_training_rows

    @property
    def components(self) -> int:
        """How many are tried. In a wide table, more only come near to perfect fits."""
        p = self.X.shape[1]
        return min(self.limit(MOST_STEPS), p if p < self.rows else self.rows // 2)

    @property
    def steps(self) -> int:
        """The largest subset. A search of a wide table soon separates classes, or zero counts."""
        if self.family is GAUSSIAN or self.X.shape[1] < self.rows:
            return self.components
        return min(self.components, max(self.rows // 8, 1))

    def limit(self, limits: tuple[int, int]) -> int:
        return limits[self.family is not GAUSSIAN]

    def require_quick(self, work: float, most: float) -> None:
        if self.family is not GAUSSIAN and work > most:
            n, p = self.X.shape
            raise Undefined(f"For this response, {n:,} rows of {p:,} features take it too long.")

    def without(self, fold: int) -> "Problem":
        seen = self.folds != fold
        folds = self.folds[seen] - (self.folds[seen] > fold)
        if self.condensed:
            rest = self.condensed.without(fold)
            X, y = rest.training.stand_ins()
            return replace(self, X=X, y=y, folds=folds, condensed=rest)
        return replace(self, X=self.X[seen], y=self.y[seen], folds=folds)


class Model(NamedTuple):
    predict: Callable[[Floats], Floats]  # means
    coef: Floats | None = None


class Tried(NamedTuple):
    validation: CrossValidation[Any]
    refit: Callable[[Any], Model]  # on all rows, at one of the candidates' values


def _linear(coef: Floats, family: Family) -> Model:
    return Model(lambda X: family.mean(coef[0] + X @ coef[1:]), coef)


def _from_sums(condensed: Condensed, coef: Floats, candidates: Candidates | None = None) -> Tried:
    """From the (sets, candidates, p + 1) coefficients of its training sets."""

    def refit(value: Any) -> Model:
        at = candidates.values.tolist().index(value) if candidates else 0
        return _linear(coef[-1, at].copy(), GAUSSIAN)

    return Tried(condensed.validate(coef, candidates), refit)


def _on_columns(problem: Problem, included: Bools) -> Model:
    fit: Any = PLAIN[problem.family.name].fit(problem.X[:, included], problem.y)
    coef = np.zeros(len(included) + 1)
    coef[np.append(True, included)] = fit.coef
    return _linear(coef, problem.family)


def _fixed(problem: Problem, included: Bools) -> Tried:
    if folds := problem.condensed:
        return _from_sums(folds, folds.training.problems.fit(included).coef[:, None])
    learner, X = PLAIN[problem.family.name], problem.X[:, included]
    found = cross_validate(learner, X, problem.y, folds=problem.folds)
    return Tried(found, lambda _: _on_columns(problem, included))


def _empty(problem: Problem) -> Tried:
    return _fixed(problem, np.zeros(problem.X.shape[1], bool))


def _full(problem: Problem) -> Tried:
    if (p := problem.X.shape[1]) >= problem.rows:
        raise Undefined(f"A fold’s {problem.rows:,} rows cannot determine {p + 1:,} coefficients.")
    # With no path to follow, it has a tenth of the fits or fewer.
    problem.require_quick(problem.X.size * p, 10 * MOST_FIT_WORK)
    return _fixed(problem, np.ones(p, bool))


def _require_quick_proof(problem: Problem) -> None:
    """How long the search takes depends on the effects, so only trying it once tells."""
    data = scorer_for(problem.X, problem.y, problem.family.name, problem.terms)
    proof = data.proof(min(problem.steps, data.blocks.count))
    for _ in proof.steps([proof.whole_tree()]):
        report(0.0)
        problem.require_quick(proof.work, MOST_TREE_WORK)


def _subsets(search: Search, problem: Problem) -> Tried:
    X, y, most = problem.X, problem.y, problem.limit(MOST_FEATURES_FOR_BEST)
    if search == "best" and X.shape[1] > most:
        raise Undefined(f"A search in every fold takes too long beyond {most} features.")
    if search == "best" and X.shape[1] >= problem.rows:
        raise Undefined("Its search needs more rows than features in every fold.")
    problem.require_quick(X.size * problem.steps, MOST_SEARCH_WORK)
    if search == "best" and problem.family is not GAUSSIAN:
        _require_quick_proof(problem)
    if folds := problem.condensed:
        coef = folds.training.searched(search, problem.terms, problem.steps)[1]
        return _from_sums(folds, coef, Candidates("size", np.arange(coef.shape[1])))
    options: dict[str, Any] = {"family": problem.family.name, "terms": problem.terms}
    found = cross_validate_search(
        X, y, search=search, folds=problem.folds, max_size=problem.steps, **options
    )

    def refit(size: int) -> Model:
        path = (best_subset if search == "best" else forward)(X, y, max_size=size, **options)
        return _on_columns(problem, path.included[-1])

    return Tried(found, refit)


def _tuned(make: Callable[[Any], Any], grid: Any, problem: Problem) -> Tried:
    X, y, learner = problem.X, problem.y, make(grid[0])
    if folds := problem.condensed:
        order = np.argsort(-grid if learner.falling else grid, kind="stable")
        coef = learner.paths(folds.training.standardised, grid)
        return _from_sums(folds, coef, Candidates(learner.parameter, grid, order))
    found = tune(make, X, y, grid=grid, folds=problem.folds)
    return Tried(found, lambda value: _linear(make(value).fit(X, y).coef, problem.family))


def _penalised(kind: type[PenalisedLearner], problem: Problem) -> Tried:
    problem.require_quick(len(problem.y) * min(problem.X.shape) ** 2, MOST_FIT_WORK)
    make = partial(kind, family=problem.family.name)
    X, y = problem.condensed.training.stand_ins() if problem.condensed else (problem.X, problem.y)
    grid = make(1).default_grid(X, y, problem.rows)[::3]  # every third keeps both ends
    # Only ridge's penalty grows with the rows, of which stand-ins have fewer.
    return _tuned(make, grid * (len(problem.folds) / len(y) if kind is Ridge else 1), problem)


def _components(problem: Problem) -> Tried:
    X, y, family, grid = problem.X, problem.y, problem.family, np.arange(problem.components + 1)
    if family is GAUSSIAN:
        return _tuned(PrincipalComponents, grid, problem)
    refits, folds = partial(glm_components_refits, family=family), problem.splits
    found = score_path(partial(refits, components=grid), X, y, folds, family, as_loss(None, family))

    def refit(size: int) -> Model:
        fit = refits(X, y, components=np.array([size]), counts=np.ones((1, len(y))))
        return _linear(fit.coef[0, 0], family)

    return Tried(replace(found, candidates=Candidates("components", grid)), refit)


def _partial_least_squares(problem: Problem) -> Tried:
    if problem.family is not GAUSSIAN:
        raise Undefined("It is a least-squares method, for a measured response.")
    return _tuned(PartialLeastSquares, np.arange(problem.components + 1), problem)


def _own(problem: Problem) -> Tried:
    learner, X, y, family = problem.learner, problem.X, problem.y, problem.family
    assert learner is not None
    scoring: dict[str, Any] = {"loss": as_loss(None, family).name, "family": family.name}

    def refit(_: None) -> Model:
        task = as_task(learner, X, y, **scoring)
        fit = task.fit(learner)
        return Model(lambda new: replace(task, X=new).predict(fit))

    return Tried(cross_validate(learner, X, y, folds=problem.folds, **scoring), refit)


# A tie goes to the earlier.
METHODS: dict[str, Callable[[Problem], Tried]] = {
    "empty": _empty,
    "full": _full,
    "best": partial(_subsets, "best"),
    "forward": partial(_subsets, "forward"),
    "ridge": partial(_penalised, Ridge),
    "lasso": partial(_penalised, Lasso),
    "pcr": _components,
    "pls": _partial_least_squares,
    "own": _own,
}
