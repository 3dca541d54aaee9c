"""The view of one split: fit, score, pick."""

from dataclasses import replace

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Choice
from outofsample.live.lesson import Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, dots, line
from outofsample.live.words import count, number, strong, tex
from outofsample.studies.splitting.families import ALL
from outofsample.studies.splitting.one_split import Half, contest, halves

from ..answers import one_of_three
from ..drawings import curves
from .common import FAMILY, MEMBERS

OTHER, SAME = "other", "same"
JUDGE = Choice("judge", "Pick on", {OTHER: "Other half", SAME: "Same half"}, OTHER)
_BEST = replace(looks.BEST, dash=looks.DASH_DOT)


def _pick(curve: CurveSource, family: str, judge: str, candidates: int) -> int:
    return contest(curve, family).pick(candidates, on_fitting_half=judge == SAME)


def _points(half: Half, look: Look, name: str) -> Mark:
    rows = curves.shown_rows(len(half.x))
    thinned = len(rows) < len(half.x)
    name += f", {len(rows):,} of {len(half.x):,} rows" * thinned
    size, alpha = curves.point_size(len(rows)), 0.9 if len(rows) <= 40 else 0.5
    return dots(half.x[rows], half.y[rows], look, name, label=thinned, size=size, alpha=alpha)


def _on_data_axes(title: str, curve: CurveSource, marks: list[Mark | None]) -> Figure:
    y = Axis.around(curve.y_label, *(half.y for half in halves(curve)), pad=0.12)
    return replace(curves.on_data_axes(title, curve, marks), y=y)


def fit(curve: CurveSource, family: str, candidates: int) -> Figure:
    found = contest(curve, family)
    # A mark for each curve, so that all frames share them.
    marks: list[Mark | None] = [
        line(curve.grid, found.on_grid[k], looks.FIT, name, label=False, width=1.3, alpha=0.4)
        for k, name in enumerate(found.names[:candidates])
    ]
    marks.append(_points(halves(curve)[0], looks.DATA, "Fitting half"))
    return _on_data_axes(f"1. One half fits {candidates} curves", curve, marks)


def _candidate_axis(family: str, names: list[str]) -> Axis:
    if family == ALL:
        return Axis.counting("Candidate", 1, len(names))
    named = range(0, len(names), (len(names) - 1) // 3)
    ticks = tuple((k + 1, names[k].partition(" (")[0]) for k in named)
    room = 0.12 * len(names)  # for the outer names
    return Axis("Candidate", 1 - room, len(names) + room, ticks=ticks)


def score(curve: CurveSource, family: str, judge: str, candidates: int) -> Figure:
    found, chosen = contest(curve, family), _pick(curve, family, judge, candidates)
    places, names = np.arange(1, candidates + 1), found.names[:candidates]
    marks = []
    for name, scores, look in (
        ("Fitting half", found.training[:candidates], looks.TRAINING),
        ("Other half", found.picking[:candidates], looks.HELD_OUT),
    ):
        marks += [
            line(places, scores, look, name, width=1.2, alpha=0.5, at=0.6),
            dots(places, scores, look, name, label=False, size=7, tips=names),
        ]
    used = found.training if judge == SAME else found.picking
    marks.append(dots(chosen + 1, used[chosen], looks.PICK, "Pick", size=19))
    low = max(found.training.min(), found.picking.min() / 20)
    high = min(found.picking.max(), 3 * found.picking[0])
    y = Axis.around("Squared error", low, high, found.training[0], scale="log", pad=0.12)
    x = _candidate_axis(family, found.names)
    return Figure(f"2. The {judge} half scores them", x, y, marks)


def winner(curve: CurveSource, family: str, judge: str, candidates: int) -> Figure:
    found, chosen = contest(curve, family), _pick(curve, family, judge, candidates)
    best, (fitting, picking) = found.best(candidates), halves(curve)
    name = f"{'Pick and best' if best == chosen else 'Pick'}: {found.names[chosen]}"
    marks = [
        curves.truth(curve),
        line(curve.grid, found.on_grid[chosen], looks.PICK, name, width=3.4, at=0.8),
        _points(fitting, looks.DATA, "Fitting half")
        if judge == SAME
        else _points(picking, looks.HELD_OUT, "Picking half"),
    ]
    if best not in (None, chosen):
        name = f"Best: {found.names[best]}"
        marks.append(line(curve.grid, found.on_grid[best], _BEST, name, at=0.45))
    return _on_data_axes("3. The lowest score wins", curve, marks)


def sentence(curve: CurveSource, family: str, judge: str, candidates: int) -> str:
    found, chosen = contest(curve, family), _pick(curve, family, judge, candidates)
    best, rows = found.best(candidates), len(halves(curve)[judge == OTHER].x)
    start = (
        f"Of {candidates} candidates, the {judge} {count(rows, 'row')} pick "
        f"{strong(found.names[chosen])}"
    )
    if best is None:
        return (
            f"{start}. It scores {strong(found.training[chosen])} on the fitting half and "
            f"{strong(found.picking[chosen])} on the other. Real data has no truth to compare with."
        )
    if best == chosen:
        return f"{start}, which is also the closest to the truth. This time, choosing cost nothing."
    cost = found.cost(chosen, candidates)
    return (
        f"{start}, but {strong(found.names[best])} is closest to the truth at the other half’s "
        f"inputs. The extra squared distance is the cost: {strong(cost)}."
    )


def formula(curve: CurveSource, family: str, judge: str, candidates: int) -> Formula:
    found, chosen = contest(curve, family), _pick(curve, family, judge, candidates)
    rule = (
        rf"\hat k = \operatorname{{argmin}}_{{k \le {candidates}}} \sum_{{\text{{{judge} half}}}} "
        r"(y_i - \hat f_k(x_i))^2"
    )
    if found.distance is None:
        return Formula(
            rule, rf"\text{{its error on the other half}} = {tex(found.picking[chosen])}"
        )
    picked, least = found.distance[chosen], found.distance[:candidates].min()
    return Formula(
        rule,
        r"\text{cost} = \|\hat f_{\hat k} - f\|^2 - \min_k \|\hat f_k - f\|^2",
        rf"= {tex(picked)} - {tex(least)} = {tex(found.cost(chosen, candidates))}",
    )


WINNERS = ("The simplest", "One in between", "The most flexible")


def own_favourite(curve: CurveSource, family: str, candidates: int) -> Answer:
    found, chosen = contest(curve, family), _pick(curve, family, SAME, candidates)
    return Answer(
        one_of_three(WINNERS, first=chosen == 0, last=chosen == candidates - 1),
        f"{strong(found.names[chosen].capitalize())} scores {number(found.training[chosen])} on "
        f"the rows that it was fitted to, and {strong(found.picking[chosen])} on the other half.",
    )


VIEW = View(
    "procedure",
    "Fit, then pick",
    [
        Tile(
            [fit, score, winner],
            sentence,
            sliders=[MEMBERS],
            controls=[FAMILY, JUDGE],
            layout="ac/bc",
        )
    ],
    formula,
)
