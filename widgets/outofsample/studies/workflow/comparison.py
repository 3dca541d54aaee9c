"""The split of a table, and every method compared on its training rows."""

from typing import Any

import numpy as np

from outofsample import stats
from outofsample.data.dataset import Dataset
from outofsample.data.limits import MIN_TEST_ROWS
from outofsample.data.sources import TableSource
from outofsample.stats.arrays import Ints, Undefined
from outofsample.stats.comparison.comparing import Comparison, NestedValidation
from outofsample.stats.families import as_family

from ..cache import study
from ..common.own_learner import OwnLearner

SEALED_SHARE = 0.25
FEWEST_FOLDS, MOST_FOLDS = 3, 10  # nested cross-validation does k times the work
FEWEST_TRAINING_ROWS = 6


def split(table: TableSource) -> Dataset:
    """With the data's own test rows, or else a share that the seed sets aside."""
    data = table.data.hold_out(SEALED_SHARE, rng=table.seed)
    assert data.y_test is not None
    if len(data.y) < FEWEST_TRAINING_ROWS or len(data.y_test) < MIN_TEST_ROWS:
        raise Undefined(
            f"This needs at least {FEWEST_TRAINING_ROWS} rows to choose on and {MIN_TEST_ROWS} "
            f"to test on, and there are {len(data.y):,} and {len(data.y_test):,}."
        )
    return data


def held_out_count(data: Dataset) -> int:
    assert data.y_test is not None
    return len(data.y_test)


@study
def most_folds(table: TableSource) -> int:
    try:
        data = split(table)
    except Undefined:
        return FEWEST_FOLDS
    units = len(data.y if data.groups is None else np.unique(data.groups))
    return int(np.clip(units, FEWEST_FOLDS, MOST_FOLDS))


@study
def fold_labels(table: TableSource, folds: int) -> Ints:
    data = split(table)
    strata = as_family(data.family).strata(data.y)
    return stats.assign_folds(len(data.y), folds, table.seed, strata=strata, groups=data.groups)


def usable(table: TableSource, learner: OwnLearner | None) -> OwnLearner | None:
    return learner if learner and not learner.refusal(table) else None


def _arguments(table: TableSource, folds: int, learner: OwnLearner | None) -> dict[str, Any]:
    data, learner = split(table), usable(table, learner)
    return {
        "X": data.X,
        "y": data.y,
        "family": data.family,
        "folds": fold_labels(table, folds),
        "terms": data.terms,
        "learner": learner.model if learner else None,
    }


@study
def comparison(table: TableSource, folds: int, learner: OwnLearner | None) -> Comparison:
    found = stats.compare(**_arguments(table, folds, learner))
    if learner and (reason := learner.refusal(table)):
        found.left_out["own"] = reason
    return found


@study
def nested(table: TableSource, folds: int, learner: OwnLearner | None) -> NestedValidation:
    return stats.nested_cross_validate(**_arguments(table, folds, learner))


def close_to_winner(found: Comparison) -> list[str]:
    """The other methods within one standard error of the winner."""
    winner = found[found.winner]
    limit = winner.error + winner.standard_error
    return [
        name for name, each in found.methods.items() if each.error <= limit and each is not winner
    ]
