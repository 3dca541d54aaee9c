"""The view on choosing among the sizes."""

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.controls import Choice, Slider
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.marks import Mark, bars, cursor, dots, hline, layer, line, text
from outofsample.live.parts import given
from outofsample.live.shared import FOLDS
from outofsample.live.words import count, percent, tex
from outofsample.studies.common.held_out import TestError
from outofsample.studies.common.paths import too_slow
from outofsample.studies.subsets.sizes import (
    Scores,
    held_out_error,
    scores,
    validated_search,
    validation,
)

from ..categories import CATEGORIES, SIZE, searched
from ..drawings.families import loss_label
from ..drawings.held_out import test_band, test_numbers
from .searches import fit_tex, predicting, size_axis, size_label
from .size_words import rule_name, sentence


def _fold_counts(table: TableSource) -> list[int]:
    return sorted({min(k, table.group_count) for k in (2, 3, 4, 5, 6, 8, 10, 15, 20)})


TABLE_FOLDS = Slider(FOLDS.name, FOLDS.label, _fold_counts)
ZOOM = Choice("zoom", "Show", {"flat": "Close-up", "all": "All sizes"}, "flat")
_LOOKS = {
    "cp": looks.CP,
    "aic": looks.AIC,
    "bic": looks.BIC,
    "adjusted": looks.ADJUSTED_R2,
    "kfold": looks.CROSS_VALIDATION,
}


def _test_marks(test: TestError) -> list[Mark]:
    sizes = np.arange(len(test.error))
    curve = line(sizes, test.error, looks.TEST, "Test error", at=0.8, width=1.5, markers=True)
    return [test_band(sizes, test), curve]


def _error_axis(table: TableSource, found: Scores, test: TestError | None, zoom: str) -> Axis:
    """A close-up holds the errors from the smallest pick on, unless they explode or are all 0."""
    start = min(*found.picks.values(), len(found.training) - 2)
    total = found.rules.get("adjusted", [max(s[0] for s in found.rules.values())])[0]
    tops = [min(s[start:].max(), 2 * np.median(s[start:])) for s in found.rules.values()]
    low, high = found.training[-1], max(found.training[start], *tops)
    if test:
        low, high = min(low, test.error.min()), max(high, np.median(test.error[start:]))
    if table.family != "gaussian":  # a held-out deviance can explode at most sizes
        high = min(high, total)
    if zoom == "all" or not _has_close_up(found):
        low, high = 0, 1.1 * total
    margin = 0.12 * (high - low)
    return Axis(loss_label(table), max(low - margin, 0), high + margin)


def _has_close_up(found: Scores) -> bool:
    return bool(found.training[min(found.picks.values())])


def _wild_row(table: TableSource, size: int, folds: int, x: Axis, y: Axis) -> Mark | None:
    """A predicted count grows exponentially, so one unusual row can take CV off the scale."""
    runs = validation(table, folds, draft=True)
    if table.family != "poisson" or size >= len(runs.worst_row):
        return None
    if runs.errors[0, size] <= y.high or runs.worst_row[size] <= 0.5:
        return None
    words = [
        f"CV at size {size} is off the scale:",
        f"{percent(runs.worst_row[size])} of it is from one row",
    ]
    heights = y.low + np.array([0.74, 0.68]) * (y.high - y.low)
    return text(np.full(2, x.low + 0.68 * (x.high - x.low)), heights, words, looks.CROSS_VALIDATION)


@given(searched)
def error_by_size(table: TableSource, size: int, folds: int, zoom: str) -> Figure:
    found, test = scores(table, folds), held_out_error(table, folds)
    training, y = found.training, _error_axis(table, found, test, zoom)
    first = max(int(np.argmax(training <= y.high)) - 1, 0)
    variance = found.variance if table.family == "gaussian" else None
    marks = [
        *layer("slider", cursor(size)),
        *layer("cp", hline(variance, looks.GUIDE, "σ̂²", at=0.02, width=1) if variance else None),
        line(np.arange(len(training)), training, looks.TRAINING, "Training error", at=0.9, width=2),
    ]
    for rule, score in found.rules.items():
        look, name, pick = _LOOKS[rule], rule_name(rule, folds), found.picks[rule]
        width = 4 if rule == "kfold" else 2  # one curve leads, among five
        marks += layer(
            rule,
            line(np.arange(len(score)), score, look, name, label=False, width=width),
            dots(
                pick,
                found.lowest[rule],
                look,
                f"{name} picks",
                label=f"{name} picks {pick}",
                size=15,
            ),
        )
    marks += layer("kfold", *_test_marks(test)) if test else []
    title = f"Error of the {validated_search(table, folds)} subset of each size"
    x = Axis.counting(size_label(table), first, len(training) - 1)
    return Figure(title + predicting(table), x, y, [*marks, _wild_row(table, size, folds, x, y)])


@given(searched)
def picks_by_partition(table: TableSource, size: int, folds: int, draft: bool) -> Figure:
    picks = validation(table, folds, draft).picks
    sizes, times = np.unique(picks, return_counts=True)
    ticks = tuple((t, str(t)) for t in sorted({0, len(picks) // 2, len(picks)}))
    return Figure(
        f"CV’s pick in {count(len(picks), 'shuffle')} of the folds",
        size_axis(table, "Subset size"),
        Axis("Shuffles", 0, 1.04 * len(picks), ticks=ticks),
        [cursor(size), bars(sizes, times, looks.CROSS_VALIDATION, "Shuffles")],
        data=lambda: {"Subset size": sizes, "Shuffles that pick it": times},
    )


@given(searched)
def fold_disagreement(table: TableSource, size: int, folds: int, draft: bool) -> Figure:
    shares = validation(table, folds, draft).other_features
    sizes = np.arange(len(shares))
    return Figure(
        "Folds that select other features",
        size_axis(table, "Subset size"),
        Axis("Folds", 0, 1.04, "percent", ((0, "0%"), (0.5, "50%"), (1, "100%"))),
        [cursor(size), bars(sizes, shares, looks.MUTED, "Share of folds", alpha=0.7)],
        data=lambda: {"Subset size": sizes, "Share of folds that select other features": shares},
    )


@given(searched)
def formula(table: TableSource, size: int, folds: int) -> Formula:
    found = scores(table, folds)
    meanings = {
        "cp": r"C_p = (\text{RSS} + 2d\hat\sigma^2)/n",
        "bic": r"\text{BIC} = (\text{RSS} + \log(n)\,d\hat\sigma^2)/n",
        "adjusted": r"(1 - R^2_{\text{adj}})\operatorname{var}(y) = \text{RSS}/(n-d-1)",
        "kfold": rf"\text{{CV}}_{{{folds}}}",
    }
    if table.family != "gaussian":
        meanings["aic"] = r"\text{AIC, per row: } (\text{deviance} + 2(d+1))/n"
        meanings["bic"] = r"\text{BIC, per row: } (\text{deviance} + \log(n)(d+1))/n"
    return Formula(
        rf"\text{{training}} = {fit_tex(table)}/n = {tex(found.training[size], 4)}",
        *(f"{meanings[r]} = {tex(s[size], 4)}" for r, s in found.rules.items() if size < len(s)),
    )


@given(searched)
def numbers(table: TableSource, size: int, folds: int) -> Results:
    found = scores(table, folds)
    names = {"adjusted": "adjusted_r2", "kfold": "cv"}
    picks = {f"{names.get(rule, rule)}_pick": pick for rule, pick in found.picks.items()}
    results = {"training_error": found.training[size], **picks}
    if test := held_out_error(table, folds):
        results |= test_numbers(test.at(size))
    return results


def code(table: TableSource, categories: str, size: int, folds: int) -> Results:
    X, y, n, family = table.data.X, table.data.y, table.n, table.family
    strata = y if family == "binomial" else None  # each fold gets its share of each class
    rng, groups = table.rng("folds"), table.data.groups
    labels = stats.assign_folds(n, folds, rng, repeats=1, strata=strata, groups=groups)[0]
    # Columns with the same label enter and leave together.
    terms = table.data.terms if categories == "whole" else None
    most = table.largest_size
    # The search is repeated inside each fold, so that held-out rows never help to select.
    try:
        if len(set(terms or range(table.p))) > (
            14 if family != "gaussian" else 20 if terms else 40
        ):
            raise stats.Undefined("Best subset would be slow.")
        cv = stats.cross_validate_search(
            X, y, search="best", family=family, terms=terms, folds=labels, max_size=most
        )
        found = stats.best_subset(X, y, family=family, terms=terms, max_size=most)
    except stats.Undefined:  # too many subsets
        cv = stats.cross_validate_search(
            X, y, search="forward", family=family, terms=terms, folds=labels, max_size=most
        )
        found = stats.forward(X, y, family=family, terms=terms, max_size=most)
    # In least squares, the deviance is the RSS.
    return {"training_error": found.deviance[size] / n, "cv_pick": cv.pick}


def ignores(table: TableSource) -> tuple[str, ...]:
    """Without noise every close-up is a flat line at 0."""
    return ("zoom",) * (table.simulated and table.family == "gaussian" and not table.sigma)


VIEW = View(
    "sizes",
    "Model size",
    [
        Tile(
            [error_by_size, picks_by_partition, fold_disagreement],
            sentence,
            sliders=[SIZE],
            controls=[CATEGORIES, TABLE_FOLDS, ZOOM],
            layout="aab/aac",
        )
    ],
    formula,
    question="How many features should we keep?",
    numbers=numbers,
    sampled=Sampled("cv_pick", "Size picked by cross-validation", on_real_data=True),
    code=code,
    ignores=ignores,
    refuses=too_slow,
    families=EVERY_FAMILY,
)
