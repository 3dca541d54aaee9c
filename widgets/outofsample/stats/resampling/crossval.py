"""Cross-validation of one learner. For a grid of them, see `tuning`."""

from __future__ import annotations

from functools import cache, partial

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Seed, feature_names
from ..learners.glm import GlmLearner
from ..learners.polynomial import Polynomial
from ..progress import report
from ..refits import LeavesOneOut, constant_columns, is_reweightable, refit_room, shares_work
from ..result import Learner
from ..tasks import Task, as_task
from .folds import Folds, FoldsLike, as_folds
from .scoring import Batch, CrossValidation, HeldOut, Kernel, score_folds


def cross_validate(
    learner: Learner,
    X: ArrayLike,
    y: ArrayLike,
    *,
    folds: FoldsLike = 10,
    groups: ArrayLike | None = None,
    loss: str | None = None,
    family: str | None = None,
    rng: Seed = 0,
) -> CrossValidation[float]:
    """Held-out error: "squared", "deviance" or "zero_one" loss, by default the learner's own.

    `folds` is a count (n is leave-one-out), a label for each row, a scikit-learn splitter, or a
    list of (training rows, held-out rows), such as `validation_split` and `forward_folds` give.
    A count is stratified for classes. Rows with the same label in `groups` stay in one fold.
    `family` is for a learner that has none of its own, such as scikit-learn's `PoissonRegressor`.

    A scikit-learn style learner is copied, never changed, and is given a DataFrame's rows as a
    DataFrame, with any text and gaps. A classifier may have any number of classes, and needs
    `predict_proba` for deviance. Under zero-one loss its `.predictions` are places among the sorted
    classes. Otherwise they are the event's probability or, of three or more, the row's own class's.

    The result has `.error`, `.loss`, `.fold_errors` and `.standard_error`. `.predictions`,
    `.errors`, `.rows` and `.folds` have an entry for each time that a row was held out.
    `.deficient_folds` counts the folds that could not determine a column or degree, and `.lacking`
    says which. `.separated_folds`, `.one_class_folds` and `.capped_rows` count fits with no
    maximum, folds that trained on one class, and rows that met the cap on deviance.
    """
    names, task = feature_names(X), as_task(learner, X, y, loss, family)
    splits, shortcut = folds_for(task, folds, rng, groups), None
    if splits.leaves_one_out and isinstance(learner, LeavesOneOut):
        shortcut = learner.leave_one_out(task.X, task.y)
    # A polynomial lacks powers of its columns, and they have no names.
    if isinstance(learner, Polynomial) or (isinstance(learner, GlmLearner) and learner.degree != 1):
        names = None
    return score_folds(
        learner_kernel(learner, task, splits),
        task.y,
        splits,
        family=task.family,
        loss=task.loss,
        features=names,
        shortcut=shortcut,
        numbers_each=refit_room(splits.n) if shares_work(learner) else None,
    )


def folds_for(task: Task, folds: FoldsLike, rng: Seed, groups: ArrayLike | None) -> Folds:
    return as_folds(folds, task.X, task.y, rng, strata=task.family.strata(task.y), groups=groups)


def learner_kernel(learner: Learner, task: Task, folds: Folds) -> Kernel:
    """The learner's own batched refits if it has them, else one plain fit after another."""
    if is_reweightable(learner):
        # Setting up costs a fit, which a shortcut may make needless.
        refitter = cache(partial(learner.refitter, task.X, task.y))

        def batched(batch: Batch) -> HeldOut:
            refits = refitter()(batch.training.astype(float))
            predictions = batch.held_out(refits.predictions)
            return HeldOut(predictions, refits.deficient, refits.lacking, refits.separated)

        return batched

    constant_in = constant_columns(task.X)

    def one_by_one(batch: Batch) -> HeldOut:
        predictions, lacking = np.empty(batch.rows.shape), []
        for i, fold in enumerate(batch.fold):
            report(i / len(batch.fold))
            # A splitter's own order is kept, since some learners depend on the order of rows.
            seen = folds.training[fold] if folds.training else np.flatnonzero(batch.training[i])
            predictions[i] = task.predict(task.fit(learner, seen), batch.rows[i])
            lacking.append(constant_in(seen))
        return HeldOut(predictions, np.any(lacking, axis=1), np.array(lacking))

    return one_by_one
