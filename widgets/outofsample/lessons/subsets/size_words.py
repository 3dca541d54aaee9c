"""The sentence on the sizes that were picked, and on any reason to doubt them."""

from collections.abc import Collection

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live.parts import given
from outofsample.live.words import count, listing, percent, strong
from outofsample.studies.subsets.sizes import (
    Scores,
    held_out_error,
    overdispersion,
    scores,
    validated_search,
    validation,
)

from ..categories import searched, term_word
from ..drawings.families import refits_note
from ..drawings.held_out import tested_words
from .searches import separation


def rule_name(rule: str, folds: int) -> str:
    names = {"cp": "Cp", "aic": "AIC", "bic": "BIC", "adjusted": "Adjusted R²"}
    return names.get(rule, f"{folds}-fold CV")


def _glm_warning(table: TableSource, size: int, folds: int) -> str:
    """The chief reason to doubt the scores, if there is one."""
    runs = validation(table, folds, draft=True)
    search, pick = validated_search(table, folds), scores(table, folds).picks["aic"]
    if separated := separation(table, search, size):
        return separated
    if dispersion := overdispersion(table, folds):
        return (
            f" The largest model’s deviance is {strong(dispersion, 2)} times what chance explains "
            "(overdispersion), so AIC and BIC penalise too little."
        )
    if separation(table, search, pick) and not runs.one_class_folds.any():
        return " AIC’s pick is a separated fit, so its low score cannot be trusted."
    if size >= len(runs.capped_rows):
        return ""
    return refits_note(
        "fold",
        one_class=int(runs.one_class_folds[size]),
        separated=int(runs.separated_folds[size]),
        capped=bool(runs.capped_rows[size]),
    )


def _noise_warning(table: TableSource, found: Scores) -> str:
    if found.variance is None:
        return " The largest model leaves nothing to estimate σ² from, so no Cp or BIC."
    exact = count(int(found.training.argmin()), term_word(table))
    return f" There is no noise: a model with {exact} fits exactly." * (not found.training.min())


def _off_path(found: Scores, folds: int) -> str:
    if not found.off_path:
        return ""
    who = listing(rule_name(rule, folds) for rule in found.off_path)
    return f" For {who}, a subset with fewer coefficients beats the best fit of its size."


def _on_test_rows(table: TableSource, size: int, folds: int) -> str:
    if (test := held_out_error(table, folds)) is None:
        return ""
    return f" At size {size}, test error is {tested_words(test.at(size))}."


def _span(sizes: Collection[int]) -> str:
    low, high = min(sizes), max(sizes)
    return str(low) if low == high else f"{low} to {high}"


def _picks(table: TableSource, found: Scores, folds: int, shuffled: list[int]) -> str:
    """The figure names each rule's pick, so here the criteria share a range."""
    picks = dict(found.picks)
    told = f"{rule_name('kfold', folds)} picks size {strong(picks.pop('kfold'))}"
    if len(shuffled) > 1:
        told += f" ({_span(shuffled)} over shuffles)" if np.ptp(shuffled) else " in every shuffle"
    names = listing(rule_name(rule, folds) for rule in picks)
    if table.family == "gaussian":
        names = names.replace("BIC", "BIC with σ² fixed")
    return f"{told}. {names} pick{'s' * (len(picks) == 1)} {strong(_span(picks.values()))}."


@given(searched)
def sentence(table: TableSource, size: int, folds: int, draft: bool) -> str:
    found, runs = scores(table, folds), validation(table, folds, draft)
    told = _picks(table, found, folds, runs.picks.tolist())
    extra = _off_path(found, folds) + _on_test_rows(table, size, folds)
    warning = (
        _noise_warning(table, found)
        if table.family == "gaussian"
        else _glm_warning(table, size, folds)
    )
    if extra or warning or size >= len(runs.other_features):
        return told + extra + warning
    share = strong(percent(runs.other_features[size]))
    return f"{told} At size {size}, {share} of folds select other features than the full data."
