"""Choosing the value of a learner's one parameter by cross-validation."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Seed, feature_names, is_frame, only_feature
from ..families import GAUSSIAN
from ..learners.glm import GlmLearner
from ..learners.grids import Tunable, grid_values
from ..learners.polynomial import Polynomial
from ..learners.shrinkage import ShrinkageLearner
from ..progress import report, stage
from ..refits import fit_copy
from ..result import Learner, NumericLearner
from ..tasks import Task, as_task
from .crossval import folds_for, learner_kernel
from .degrees import cross_validate_on
from .folds import Folds, FoldsLike
from .paths import score_path
from .scoring import Batch, Candidates, CrossValidation, HeldOut, score_folds


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Tuning(CrossValidation[Floats]):
    """The curve over `grid`, and the two usual choices refitted on all rows."""

    grid: Any
    learners: tuple[Learner, ...]
    refit: Callable[[Learner], Any]

    @property
    def best(self) -> Any:
        """The learner with the lowest error, such as `Ridge(penalty=2.4)`."""
        return self.learners[self.pick]

    @property
    def one_se(self) -> Any:
        """The simplest learner within one standard error of it."""
        return self.learners[self.one_se_pick]

    @cached_property
    def fit(self) -> Any:
        return self.refit(self.best)

    @cached_property
    def one_se_fit(self) -> Any:
        return self.refit(self.one_se)

    def predict(self, X: ArrayLike) -> Floats:
        return self.fit.predict(X)

    def _shown(self) -> dict[str, Any]:
        assert self.candidates is not None
        picks = {"best": self.pick} | ({"one_se": self.one_se_pick} if len(self.rows) > 1 else {})
        shown = {
            name: f"{self.candidates.parameter} {self.grid[at]:.6g}, error {self.error[at]:.6g}"
            for name, at in picks.items()
        }
        return shown | {"grid": self.grid, "error": self.error} | self._notes()


def tune(
    learner: Callable[[Any], Learner],
    X: ArrayLike,
    y: ArrayLike,
    *,
    grid: ArrayLike | None = None,
    folds: FoldsLike = 10,
    groups: ArrayLike | None = None,
    loss: str | None = None,
    family: str | None = None,
    rng: Seed = 0,
) -> Tuning:
    """Cross-validate `learner(value)` for each value in `grid`, all on the same folds.

    `learner` is a class such as `Ridge`, or a function such as `lambda a: Lasso(a, 0.5)`. Ours
    have a default grid. For any other, list the grid from the simplest model to the most flexible.
    `groups` and `loss` are as for `cross_validate`. `family` is passed on to `Ridge` or `Lasso`.

    The default grids, as far as the rows allow:

    - `Ridge`: 100 penalties from 1,000n to n/10⁶, or that times the family's variance at ȳ.
    - `Lasso`: 100 penalties, from the least that sets every slope to 0 down to 1/10,000 of it, or
      1/100 if p ≥ n.
    - `PrincipalComponents`, `PartialLeastSquares`: every number of components, from 0.
    - `Polynomial`, `Logistic`, `Poisson`: degrees 0 to 10; above 1, those of at most 100 terms.
    - `Tree`, `NearestNeighbour`: from 1 to 100 leaves, or to 200 neighbours, in widening steps.
    - `TotalVariation`, `Lipschitz`: 0, and 40 bounds scaled to the data's range.
    """
    if not callable(learner):
        raise ValueError(
            "learner must make a learner from a value, as the class Ridge does, "
            f"but {learner!r} is already made."
        )
    if family is not None and "family" in getattr(learner, "__dataclass_fields__", ()):
        learner = partial(learner, **{"family": family})
    example = _example(learner, grid)
    names, task = feature_names(X), as_task(example, X, y, loss, family)
    table, response, splits = task.X, task.y, folds_for(task, folds, rng, groups)
    if grid is None:
        assert isinstance(example, Tunable)
        grid = example.default_grid(table, response, splits.fewest_training_rows)
    values = grid_values(grid, "grid")
    learners = tuple(map(learner, values))

    if (steps := _steps_of_one_path(learners)) is not None:
        assert isinstance(example, Tunable)
        found = _along_path(learners, steps, task, splits)
        simplicity = -steps if example.falling else steps
        parameter = example.parameter if np.array_equal(steps, values) else "value"
    else:
        found = _side_by_side(learners, task, splits)
        simplicity, parameter = np.arange(len(values)), "value"

    # Refits need the names, and a copy that the caller cannot change meanwhile.
    given: Any = X
    named = is_frame(X) or (names and isinstance(example, NumericLearner))
    kept = given.copy() if named else table
    takes_labels = type(task) is not Task or getattr(example, "family", None) == "binomial"
    candidates = Candidates(parameter, np.array(values), np.argsort(simplicity, kind="stable"))
    return Tuning(
        **vars(replace(found, candidates=candidates, features=names)),
        grid=candidates.values,
        learners=learners,
        refit=lambda chosen: fit_copy(chosen, kept, task.labels if takes_labels else response),
    )


def _example(make: Callable[[Any], Learner], grid: ArrayLike | None) -> Learner:
    try:
        example = make(1 if grid is None else grid_values(grid, "grid")[0])
    except TypeError as error:
        raise ValueError(f"learner must take one parameter to tune: {error}") from error
    if grid is None and not (isinstance(example, Tunable) and example.value == 1):
        raise ValueError(
            f"There is no default grid for this {type(example).__name__}. "
            "Give grid=, from the simplest model to the most flexible."
        )
    return example


def _steps_of_one_path(learners: tuple[Any, ...]) -> Any:
    """The parameter's values, if the learners are ours and differ in nothing else."""
    first = learners[0]
    if not isinstance(first, Tunable) or any(type(each) is not type(first) for each in learners):
        return None
    tuned = {first.parameter: None}
    if any(vars(each) | tuned != vars(first) | tuned for each in learners):
        return None
    return np.array([each.value for each in learners])


def _along_path(
    learners: tuple[Any, ...], steps: Any, task: Task, folds: Folds
) -> CrossValidation[Floats]:
    learner, X, y = learners[0], task.X, task.y
    if isinstance(learner, Polynomial) and task.family is GAUSSIAN:
        return cross_validate_on(only_feature(X, "Polynomial"), y, steps, folds)
    if isinstance(learner, Polynomial | GlmLearner):
        return _side_by_side(learners, task, folds)
    if isinstance(learner, ShrinkageLearner):
        refits = partial(learner.refits, grid=steps)
        return score_path(refits, X, y, folds, task.family, task.loss)

    def fold_by_fold(batch: Batch) -> HeldOut:
        predictions = []
        for done, (seen, rows) in enumerate(zip(batch.training, batch.rows, strict=True)):
            report(done / len(batch.rows))
            predictions.append(learner.predict_grid(X[seen], y[seen], steps, X[rows]))
        return HeldOut(np.stack(predictions, axis=1))

    return score_folds(fold_by_fold, y, folds, family=task.family, loss=task.loss)


def _side_by_side(
    learners: tuple[Learner, ...], task: Task, folds: Folds
) -> CrossValidation[Floats]:
    kernels = [learner_kernel(each, task, folds) for each in learners]

    def kernel(batch: Batch) -> HeldOut:
        found = []
        for done, each in enumerate(kernels):
            with stage(done / len(kernels), (done + 1) / len(kernels)):
                found.append(each(batch))
        predictions, deficient, _, flags = zip(*found, strict=True)
        separated = [np.zeros(len(batch.fold), bool) if each is None else each for each in flags]
        return HeldOut(np.array(predictions), np.array(deficient), separated=np.array(separated))

    room = len(kernels) * len(task.y)
    return score_folds(kernel, task.y, folds, family=task.family, loss=task.loss, numbers_each=room)
