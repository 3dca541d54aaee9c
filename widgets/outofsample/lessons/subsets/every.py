"""The view of every subset, with the searches' paths through them."""

from math import comb

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.content import Figure, Formula
from outofsample.live.controls import Choice
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.marks import Mark, cursor, dots, layer, line, note
from outofsample.live.parts import given
from outofsample.live.shared import seed_of_real_table
from outofsample.live.words import listing, number, small_percent, strong, tex
from outofsample.stats.criteria import r_squared
from outofsample.studies.common.paths import available, chosen, excess, path, too_slow, why_not
from outofsample.studies.subsets.cloud import clouds, is_listed
from outofsample.studies.subsets.comparison import reference_search

from ..categories import CATEGORIES, SIZE, searched
from ..drawings.families import capital
from . import searches
from .rss_cloud import MOST_FEATURES_NAMED, cloud_figure, layer_of
from .searches import LOOKS, NAMES, RIVAL, fit_word, rivals, subset_name


@given(searched)
def _highlights(table: TableSource) -> dict[str, str]:
    return {"": "No feature"} | (table.term_labels if is_listed(table) else {})


HIGHLIGHT = Choice("lit", "Highlight", _highlights)
_LONGEST_LABEL = 24


def _path(table: TableSource, search: str, size: int, place: int) -> list[Mark]:
    """Paths often coincide, so each is drawn thinner than the one under it."""
    deviance, look = path(table, search).deviance, LOOKS[search]
    name = "Best subset" if search == "best" else NAMES[search]
    width, at = (4.5, 2.8, 2)[place], (0.65, 0.9, 0.45)[place]
    return [
        line(np.arange(len(deviance)), deviance, look, name, width=width, at=at),
        dots(size, deviance[size], look, size=(17, 14, 10)[place]),
    ]


def _named_dot(table: TableSource, search: str, size: int) -> list[Mark]:
    name = subset_name(chosen(table, search, size))
    if table.term_count <= MOST_FEATURES_NAMED or len(name) > _LONGEST_LABEL:
        return []
    return [dots(size, path(table, search).deviance[size], LOOKS[search], name, size=14)]


@given(searched)
def rss_of_subsets(table: TableSource, size: int, lit: str, rival: str) -> Figure:
    first = reference_search(table)
    marks = [
        *layer("best", cursor(size), *_path(table, first, size, 0)),
        *layer(layer_of(size), *_named_dot(table, first, size)),
    ]
    for place, search in enumerate(rivals(rival), 1):
        differs = chosen(table, search, size) != chosen(table, first, size)
        named = _named_dot(table, search, size) if differs else []
        marks += layer("stepwise", *_path(table, search, size, place), *named)
    if lit:
        holding = clouds(table, lit)[1]
        column = holding.size == min(2, holding.size.max())
        at = holding.size[column][0] + 0.6, holding.deviance[column].max()
        marks += layer("pairs", note(*at, f"With {table.term_labels[lit]}", looks.OPTIMISM))
    return cloud_figure(table, marks, [first, *rivals(rival)], lit)


@given(searched)
def extra_rss(table: TableSource, size: int) -> Figure:
    title = f"{capital(fit_word(table))} above the best"
    return searches.extra_rss_figure(title, table, size, available(table)[1:])


def _without_best_subset(table: TableSource, size: int) -> str:
    found = {search: path(table, search).deviance[size] for search in available(table)}
    if comb(table.term_count, size) == 1:
        verdict = "There is only one subset of this size."
    elif not min(found.values()):
        verdict = "No subset can do better than an exact fit."
    elif size == 1 or (size == table.term_count - 1 and "backward" in found):
        verdict = "A first step tries every subset of this size, so none does better."
    else:
        verdict = "Whether any subset does better is unknown."
    told = listing(f"{search} {strong(deviance, 4)}" for search, deviance in found.items())
    return f"{capital(fit_word(table))} at size {size}: {told}. {verdict}"


def _against_best_subset(table: TableSource, size: int) -> str:
    best = strong(listing(chosen(table, "best", size), 3)) if size else "the mean alone"
    excesses = {search: excess(table, search, size) for search in available(table)[1:]}
    verdicts = [
        f"{NAMES[search]} misses an exact fit."
        if gap is None
        else f"{NAMES[search]} has {strong(small_percent(gap))} more {fit_word(table)}."
        for search, gap in excesses.items()
        if gap != 0
    ]
    if level := [search for search, gap in excesses.items() if gap == 0]:
        verdicts.append(f"{listing(level).capitalize()} match{'es' * (len(level) == 1)} the best.")
    if reason := why_not(table, "backward"):
        return " ".join([f"The best is {best}.", verdicts[0], reason])
    fit = f"{fit_word(table)} {number(path(table, 'best').deviance[size])}"
    return " ".join([f"The best subset of size {size} is {best}, with {fit}.", *verdicts])


@given(searched)
def sentence(table: TableSource, size: int) -> str:
    first = reference_search(table)
    told = _against_best_subset if first == "best" else _without_best_subset
    return told(table, size) + searches.separation(table, first, size)


@given(searched)
def formula(table: TableSource, size: int) -> Formula:
    deviance, subsets = path(table, reference_search(table)).deviance, comb(table.term_count, size)
    share = rf"\frac{{{tex(deviance[size])}}}{{{tex(deviance[0])}}}"
    if table.family == "gaussian":
        meaning = [r"R^2 = 1 - \frac{\text{RSS}}{\text{TSS}}"]
    else:
        meaning = [searches.fit_definition(table), r"\text{share explained}"]
    return Formula(
        rf"\binom{{{table.term_count}}}{{{size}}} = {tex(subsets, min(len(str(subsets)), 3))}"
        rf"\text{{ subset{'s' * (subsets > 1)} of this size}}",
        *meaning[:-1],
        f"{meaning[-1]} = 1 - {share} = {r_squared(deviance[size], deviance[0]):.3f}",
    )


@given(searched)
def numbers(table: TableSource, size: int) -> Results:
    return searches.rss_numbers(table, size) | searches.feature_numbers(table, size)


def code(table: TableSource, categories: str, size: int) -> Results:
    X, y = table.data.X, table.data.y
    # Columns with the same label enter and leave together.
    terms = table.data.terms if categories == "whole" else None
    fits = {}  # deviances: in least squares, the deviance is the RSS
    for search in (stats.best_subset, stats.forward, stats.backward, stats.floating):
        try:
            # One subset of each size, from 0 up.
            found = search(X, y, family=table.family, terms=terms, max_size=table.largest_size)
            fits[f"{found.search}_{found.measure}"] = found.deviance[size]
        except stats.Undefined as reason:  # too many features for this search
            print(reason)
    return {**fits}


VIEW = View(
    "every",
    "Best subset",
    [
        Tile(
            [rss_of_subsets, extra_rss],
            sentence,
            sliders=[SIZE],
            controls=[CATEGORIES, RIVAL, HIGHLIGHT],
            layout="aaabb",
        )
    ],
    formula,
    question="Which subset of each size fits best?",
    numbers=numbers,
    sampled=Sampled("forward_features", "Features kept by forward selection"),
    code=code,
    ignores=seed_of_real_table,
    refuses=too_slow,
    families=EVERY_FAMILY,
)
