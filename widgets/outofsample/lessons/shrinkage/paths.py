"""The view of coefficient paths, beside the jumps of a subset search."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import cursor
from outofsample.live.words import count, percent, short, strong, tex
from outofsample.stats.arrays import Floats
from outofsample.studies.shrinkage.slopes import (
    Steps,
    by_size,
    jumps,
    penalised,
    search_for,
    size_at,
    units,
)

from .common import (
    LABELS,
    METHOD,
    PENALTY,
    SEARCH_LABELS,
    penalty_axis,
    slope_axis,
    slope_lines,
)

_CHARGES = {
    "ridge": r"\tfrac12 \sum_j \beta_j^2",
    "lasso": r"\sum_j |\beta_j|",
    "net": r"\sum_j (\tfrac12 |\beta_j| + \tfrac14 \beta_j^2)",
}


def _shared_axis(table: TableSource, method: str, steps: Steps) -> Axis:
    jumping = jumps(table, steps[0], steps[-1])[1]
    return slope_axis(table, penalised(table, method, steps).slopes, jumping)


def _slopes(table: TableSource, method: str, penalty: float, steps: Steps) -> Floats:
    fits = penalised(table, method, steps)
    return np.asarray(fits.slopes[fits.at(penalty)])


def gliding(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Figure:
    fits = penalised(table, method, penalty_steps)
    now = _slopes(table, method, penalty, penalty_steps)
    marks = [cursor(penalty), *slope_lines(table, fits.steps, fits.slopes, penalty, now, 0.1)]
    y = _shared_axis(table, method, penalty_steps)
    return Figure(f"{LABELS[method]}: slopes glide", penalty_axis(penalty_steps), y, marks)


def jumping(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Figure:
    corners, slopes = jumps(table, penalty_steps[0], penalty_steps[-1])
    now = by_size(table).slopes[size_at(table, penalty)]
    marks = [cursor(penalty), *slope_lines(table, corners, slopes, penalty, now, 0.1)]
    title = f"{SEARCH_LABELS[search_for(table.n, table.p)]}: slopes jump"
    return Figure(
        title, penalty_axis(penalty_steps), _shared_axis(table, method, penalty_steps), marks
    )


def sentence(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> str:
    now, first = (
        _slopes(table, method, each, penalty_steps) for each in (penalty, penalty_steps[0])
    )
    left = percent(np.abs(now).sum() / (np.abs(first).sum() or 1))
    search = SEARCH_LABELS[search_for(table.n, table.p)]
    name, kept = "the " * (method != "ridge") + LABELS[method].lower(), int(np.count_nonzero(now))
    return (
        f"At λ = {short(penalty)}, {name} keeps {strong(kept)} of {count(table.p, 'slope')}, and "
        f"their sizes add up to {strong(left)} of those at the smallest penalty. "
        f"{search} keeps {strong(int(size_at(table, penalty)))}, and never shrinks a slope."
    )


def formula(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Formula:
    fits, size = penalised(table, method, penalty_steps), int(size_at(table, penalty))
    scores = fits.training[fits.at(penalty)], by_size(table).training[size]
    shrunk, subset = (tex(score / 2 / units(table).y ** 2) for score in scores)
    misfit = r"\min\ \frac{\text{RSS}}{2n}"
    return Formula(
        rf"\text{{{LABELS[method]}: }} {misfit} + \lambda {_CHARGES[method]}",
        rf"\lambda = {tex(penalty)},\quad \text{{RSS}}/2n = {shrunk}",
        rf"\text{{Subset: }} {misfit} + \tfrac12 \lambda^2 d",
        rf"d = {size},\quad \text{{RSS}}/2n = {subset}",
    )


def zeros(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Answer:
    now = _slopes(table, method, penalty, penalty_steps)
    why = (
        "Ridge’s pull on a slope fades as the slope nears zero, so it never quite arrives."
        if method == "ridge"
        else "The pull on a slope stays as strong all the way to zero, so weak ones arrive."
    )
    return Answer(int(np.sum(now == 0)), why)


VIEW = View(
    "paths",
    "Paths",
    [Tile([gliding, jumping], sentence, sliders=[PENALTY], controls=[METHOD])],
    formula,
)
