"""The view of coefficient paths, beside the jumps of a subset search."""

import numpy as np

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.marks import Mark, cursor, layer, text
from outofsample.live.shared import seed_of_real_table
from outofsample.live.words import count, short, strong, tex
from outofsample.stats.arrays import Floats
from outofsample.studies.shrinkage.slopes import (
    Steps,
    as_learner,
    by_size,
    jumps,
    penalised,
    size_at,
    subsets,
    units,
)

from ..drawings.families import wording
from . import common
from .common import LABELS, METHOD, PENALTY, SEARCH_LABELS, penalty_axis, slope_lines, slope_table

_PENALTY_TERMS = {
    "ridge": r"\tfrac12 {v} \sum_j \beta_j^2",
    "lasso": r"{s} \sum_j |\beta_j|",
    "net": r"\sum_j (\tfrac12 {s} |\beta_j| + \tfrac14 {v} \beta_j^2)",
}
_SEPARATED = " That subset’s fit is separated: its coefficients grow without limit."


def _shared_axis(table: TableSource, method: str, steps: Steps) -> Axis:
    corners, slopes = jumps(table, steps[0], steps[-1])
    # A separated fit's coefficients have no limit, so they set no scale.
    of_subsets = slopes[~subsets(table).separated[size_at(table, corners)]]
    return common.slope_axis(table, penalised(table, method, steps).slopes, of_subsets)


def _slopes(table: TableSource, method: str, penalty: float, steps: Steps) -> Floats:
    fits = penalised(table, method, steps)
    return np.asarray(fits.slopes[fits.at(penalty)])


def _zero_count(slopes: Floats, steps: Steps, y: Axis, drop: float = 0.04) -> Mark:
    words = f"Exactly zero: {np.sum(slopes == 0)} of {len(slopes)}"
    return text(steps[-1], y.high - drop * (y.high - y.low), [words], looks.DATA, align="right")


def coefficient_paths(
    table: TableSource, method: str, penalty: float, penalty_steps: Steps
) -> Figure:
    fits = penalised(table, method, penalty_steps)
    now = _slopes(table, method, penalty, penalty_steps)
    y = _shared_axis(table, method, penalty_steps)
    marks = [
        *layer("paths", cursor(penalty)),
        *slope_lines(table, fits.steps, fits.slopes, penalty, now, named_at=0),
        *layer("zeros", _zero_count(now, penalty_steps, y)),
    ]
    return Figure(
        f"{LABELS[method]} coefficients{common.drawn_note(table)}",
        penalty_axis(penalty_steps),
        y,
        marks,
        data=lambda: slope_table(table, "Penalty λ", fits.steps, fits.slopes),
    )


def subset_paths(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Figure:
    corners, slopes = jumps(table, penalty_steps[0], penalty_steps[-1])
    finite = not subsets(table).separated[size_at(table, penalty_steps[0])]
    now = by_size(table).slopes[size_at(table, penalty)]
    y = _shared_axis(table, method, penalty_steps)
    marks = [
        cursor(penalty),
        *slope_lines(table, corners, slopes, penalty, now, named_at=0, numbered=finite),
        _zero_count(now, penalty_steps, y, 0.04 if finite else 0.2),  # below any arrows
    ]
    return Figure(
        f"{SEARCH_LABELS[subsets(table).search]} coefficients",
        penalty_axis(penalty_steps),
        y,
        marks,
        data=lambda: slope_table(table, "Penalty λ", corners, slopes),
    )


def sentence(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> str:
    kept = int(np.count_nonzero(_slopes(table, method, penalty, penalty_steps)))
    size = int(size_at(table, penalty))
    return (
        f"{common.at_penalty(table, method, penalty)} {common.IN_SENTENCE[method]} keeps "
        f"{strong(kept)} of {count(table.p, 'feature')}{', with shrinkage' * bool(kept)}. "
        f"{SEARCH_LABELS[subsets(table).search]} keeps "
        f"{strong(size)}{', without shrinkage' * bool(size)}."
        + _SEPARATED
        * bool(subsets(table).separated[size])
    )


def formula(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Formula:
    fits, size = penalised(table, method, penalty_steps), int(size_at(table, penalty))
    scores = fits.training[fits.at(penalty)], by_size(table).training[size]
    shrunk, subset = (tex(score / 2 / units(table).y ** 2) for score in scores)
    loss, scaled = rf"\text{{{wording(table).total_loss}}}", table.family != "gaussian"
    misfit = rf"\min\ \frac{{{loss}}}{{2n}}"
    term = _PENALTY_TERMS[method].format(s="s" * scaled, v="v" * scaled)
    per_feature = r"\tfrac12 \lambda^2 d" + r"\, s^2/v" * scaled
    variance = r"\bar y (1 - \bar y)" if table.family == "binomial" else r"\bar y"
    scales = (
        rf"s = \text{{SD}}(y) = {tex(units(table).spread)},\quad "
        rf"v = {variance} = {tex(units(table).variance)}"
    )
    return Formula(
        rf"\text{{{LABELS[method]}: }} {misfit} + \lambda {term}",
        rf"\lambda = {tex(penalty)},\quad {loss}/2n = {shrunk}",
        rf"\text{{Subset: }} {misfit} + {per_feature}",
        rf"d = {size},\quad {loss}/2n = {subset}",
        *[scales] * scaled,
    )


def numbers(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Results:
    fits = penalised(table, method, penalty_steps)
    return {
        "zero_coefficients": int(np.sum(fits.slopes[fits.at(penalty)] == 0)),
        "training_error": fits.training[fits.at(penalty)],
        "stats_penalty": as_learner(table, method, penalty).penalty,
        "subset_size": int(size_at(table, penalty)),
    }


def code(table: TableSource, method: str, penalty: float) -> Results:
    X, y, family = table.data.X, table.data.y, table.family
    # The page's λ has no units. Lasso takes sλ, and Ridge takes nvλ.
    s, v = y.std(), {"gaussian": 1, "binomial": y.var(), "poisson": y.mean()}[family]
    ridge = stats.Ridge(len(y) * v * penalty, family=family)
    lasso = stats.Lasso(s * penalty, family=family)
    net = stats.Lasso((s + v) / 2 * penalty, s / (s + v), family=family)  # half of each

    fit = (ridge if method == "ridge" else lasso if method == "lasso" else net).fit(X, y)
    slopes = fit.coef[1:]  # the intercept comes first
    loss = getattr(fit, "deviance", fit.rss)  # least squares has only RSS
    return {"zero_coefficients": int(np.sum(slopes == 0)), "training_error": loss / len(y)}


def zeros_prompt(table: TableSource, penalty: float) -> str:
    return f"Raise λ to {short(penalty)}. How many of the {table.p} coefficients are exactly zero?"


def zeros(table: TableSource, method: str, penalty: float, penalty_steps: Steps) -> Answer:
    why = (
        "The square of a tiny coefficient is almost nothing, so ridge’s pull fades before it "
        "reaches zero."
        if method == "ridge"
        else "Absolute values pull just as hard near zero, so a large enough λ takes a "
        "coefficient all the way."
    )
    return Answer(int(np.sum(_slopes(table, method, penalty, penalty_steps) == 0)), why)


VIEW = View(
    "paths",
    "Coefficient paths",
    [Tile([coefficient_paths, subset_paths], sentence, sliders=[PENALTY], controls=[METHOD])],
    formula,
    question="What does a penalty do to the coefficients?",
    numbers=numbers,
    sampled=Sampled("training_error", "Training error"),
    code=code,
    ignores=seed_of_real_table,
    families=EVERY_FAMILY,
)
