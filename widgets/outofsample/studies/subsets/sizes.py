"""Choosing among the sizes of a search's path: by criteria, and by cross-validating the search."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from outofsample import stats
from outofsample.data.sources import WIDE, TableSource
from outofsample.stats import criteria
from outofsample.stats.arrays import Bools, Floats, Ints
from outofsample.stats.comparison.condensed import Condensed
from outofsample.stats.cores import LARGE_GLM_TABLE, LARGE_TABLE, each_of
from outofsample.stats.families import as_family
from outofsample.stats.resampling.scoring import Candidates
from outofsample.stats.subsets.batched import Problems, Search
from outofsample.stats.subsets.path import SubsetPath
from outofsample.stats.subsets.resampling import SearchValidation

from ..cache import study
from ..common.held_out import TestError, linear_on_test_rows
from ..common.models_by_size import fit_on_all
from ..common.paths import exact_if_quick, labelled, path, path_by_columns
from .comparison import reference_search

FEW_PARTITIONS, MANY_PARTITIONS = 4, 40
# Past this, a GLM's best subsets in every fold take seconds, and minutes where folds separate.
MOST_FOR_BEST_IN_GLM_FOLDS = 14
MOST_TERMS_FOR_BEST_IN_FOLDS = 20


def validated_search(table: TableSource, folds: int) -> Search:
    """Best subset, if it can also run on what each fold leaves."""
    held_out, most = -(-table.n // folds), table.term_count
    if (groups := table.groups) is not None:
        held_out += max(Counter(groups).values()) - 1
    if table.family != "gaussian":
        most = MOST_FOR_BEST_IN_GLM_FOLDS
    elif table.whole:
        most = MOST_TERMS_FOR_BEST_IN_FOLDS
    if reference_search(table, most) != "best":
        return "forward"
    return exact_if_quick(table, most, max(table.n - held_out, 1))


@dataclass(frozen=True)
class Validation:
    """Over several partitions of the rows into folds."""

    errors: Floats  # (partitions, sizes)
    picks: Ints  # (partitions,)
    other_features: Floats  # (sizes,): the share of all folds whose subset is not the full data's
    # By size, in the first partition:
    one_class_folds: Ints
    separated_folds: Ints
    capped_rows: Ints
    worst_row: Floats  # the largest share of the error that one row has


def _quick(table: TableSource) -> bool:
    if table.family != "gaussian":
        return (
            table.p <= min(MOST_FOR_BEST_IN_GLM_FOLDS, table.n // 4) and table.n * table.p <= 50_000
        )
    few = not table.whole or table.term_count <= 12
    return few and table.p <= min(20, table.n // 2) and table.n <= 5_000


def validation(table: TableSource, folds: int, draft: bool) -> Validation:
    """A few partitions for a draft, and wherever each takes long."""
    many = _quick(table) and not draft
    partitions = MANY_PARTITIONS if many else FEW_PARTITIONS
    if table.family != "gaussian" and (many or draft):  # each of its fits takes several passes
        partitions //= 2
    if table.p > WIDE and (draft or table.family != "gaussian"):
        partitions = 1
    return _validation(table, folds, partitions)


@study
def _validation(table: TableSource, folds: int, partitions: int) -> Validation:
    search, data = validated_search(table, folds), table.data
    strata = as_family(table.family).strata(data.y)
    labels = stats.assign_folds(
        table.n, folds, table.rng("folds"), repeats=partitions, strata=strata, groups=data.groups
    )
    # Slow partitions go one at a time, which bounds the memory and the wait for a cancel.
    batches = np.split(labels, 1 if _quick(table) else partitions)

    def validated(batch: Ints) -> SearchValidation:
        return stats.cross_validate_search(
            data.X,
            data.y,
            search=search,
            family=table.family,
            terms=table.terms,
            folds=batch,
            max_size=table.largest_size,
        )

    rowwise: list[SearchValidation] = []

    def run(at: int) -> tuple[Floats, Bools]:
        """Errors and subsets. Only the first partition's single rows are looked at."""
        may_condense = at and table.family == "gaussian"
        if may_condense and (folded := Condensed.of(data.X, data.y, batches[at][0])):
            subsets, coef = folded.training.searched(search, table.terms, table.largest_size)
            sizes = Candidates("size", np.arange(coef.shape[1]))
            return folded.validate(coef, sizes).error[None], subsets[None, :-1]
        found = validated(batches[at])
        if not at:
            rowwise.append(found)
        return found.error.T, found.included

    large = LARGE_TABLE if table.family == "gaussian" else LARGE_GLM_TABLE
    runs = each_of(range(len(batches)), run, shared=data.X.size > large)
    errors, included = (np.concatenate(each) for each in zip(*runs, strict=True))
    errors = criteria.without_rounding(errors, data.y.var())
    other = (included != path(table, search).included[: errors.shape[1]]).any(-1).mean((0, 1))
    (first,) = rowwise
    counts = first.one_class_folds, first.separated_folds, first.capped_rows
    by_size = (np.broadcast_to(each, first.error.shape)[:, 0] for each in counts)
    one_class, separated, capped = by_size
    by_row = first.errors[:, 0]
    worst = by_row.max(1) / np.maximum(by_row.sum(1), np.finfo(float).tiny)
    picks = criteria.pick(errors, axis=1)
    return Validation(errors, picks, other, one_class, separated, capped, worst)


@dataclass(frozen=True)
class Scores:
    """On the scale of a mean squared error or deviance, from size 0 as far as each exists."""

    training: Floats
    # The largest model's deviance per spare row, if it has any: σ̂², or the dispersion of counts.
    variance: float | None
    # Least squares has cp and bic, which need σ̂², and adjusted. A GLM has aic and bic.
    rules: dict[str, Floats]  # and last kfold, of the first partition
    picks: dict[str, int]
    lowest: dict[str, float]  # each pick's score
    # A criterion may prefer narrower terms to the best fit of their size. Then, those terms:
    off_path: dict[str, list[str]]


@study
def scores(table: TableSource, folds: int) -> Scores:
    search = validated_search(table, folds)
    found = path(table, search)
    variance, every = _noise_variance(table, found), path_by_columns(table, search)
    rules = _criteria(table, found, variance)
    rules["kfold"] = validation(table, folds, draft=True).errors[0]
    picks = {rule: int(criteria.pick(score)) for rule, score in rules.items()}
    lowest, off_path = {rule: float(rules[rule][pick]) for rule, pick in picks.items()}, {}
    for rule, score in _criteria(table, every, variance).items():
        if criteria.pick([lowest[rule], score.min()]):
            terms = labelled(table, every.blocks.held(every.included[criteria.pick(score)]))
            picks[rule], lowest[rule], off_path[rule] = len(terms), float(score.min()), terms
    return Scores(found.deviance / table.n, variance, rules, picks, lowest, off_path)


def _criteria(table: TableSource, found: SubsetPath, variance: float | None) -> dict[str, Floats]:
    deviance, d, n, rules = found.deviance, found.d, table.n, {}
    if table.family != "gaussian":
        # Less the saturated model's share, which is the same at every size, and over n.
        penalties = {"aic": 2, "bic": np.log(n)}
        return {k: criteria.penalised_error(deviance, d + 1, n, 1, v) for k, v in penalties.items()}
    if variance is not None:
        rules["cp"] = criteria.cp(deviance, d, n, variance)
        rules["bic"] = criteria.bic_error(deviance, d, n, variance)
    # Adjusted R² is 1 − this/var(y), so it is highest where this is lowest.
    spare = np.logical_and.accumulate(d < n - 1)
    return rules | {"adjusted": criteria.noise_variance(deviance[spare], d[spare], n)}


@study
def held_out_error(table: TableSource, folds: int) -> TestError | None:
    """By size, of the subsets that were found in the training rows. None without test rows."""
    if not table.test_rows:
        return None
    search = validated_search(table, folds)
    problem = Problems.of_responses(table.data.X, table.data.y, family=table.family)
    return linear_on_test_rows(table, problem.coef_by_size(path(table, search).included)[0])


def overdispersion(table: TableSource, folds: int) -> float | None:
    """The largest model's deviance per spare row, if counts leave far more than the usual 1."""
    found = scores(table, folds)
    if table.family != "poisson" or found.variance is None:
        return None
    # It is about χ² over its degrees of freedom, so with few of them chance takes it far.
    chance = 4 * np.sqrt(2 / max(table.n - table.p - 1, 1))
    return found.variance if found.variance > 1 + max(chance, 1) else None


def _noise_variance(table: TableSource, found: SubsetPath) -> float | None:
    """From the fit on all features. One that depends on the others costs no degree of freedom."""
    deviance, d = fit_on_all(table)
    if found.included[-1].all():
        deviance = found.deviance[-1]
    elif table.family != "gaussian":
        return None
    return float(criteria.noise_variance(deviance, d, table.n)) if d < table.n - 1 else None
