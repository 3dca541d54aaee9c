"""The view of the selected model, as a regression program would print it."""

import numpy as np

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Cell, Figure, Formula, Table
from outofsample.live.controls import Choice
from outofsample.live.lesson import Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import dots, segments, vline
from outofsample.live.words import count, listing, number, short, strong, tex
from outofsample.studies.inference.winner import LEVEL, Winner, false_finds, merged_levels, winner

from .common import FORWARD_NOTE, POOL

JUDGE = Choice("judge", "Select by", {"Cp": "Cp", "BIC": "BIC, as in R"}, "Cp")
_MOST_NAMES = 20
_T_AXIS = Axis("|t|: coefficient in standard errors", 0.7, 100, "log")


def _names(table: TableSource, model: Winner) -> list[str]:
    return [table.data.features[j] for j in np.flatnonzero(model.kept)]


def _p_value(value: float) -> Cell:
    return Cell(value, "< 0.0001" if value < 1e-4 else f"{value:.4f}", value < LEVEL)


def _effect(step: float, share: float) -> Cell:
    per = f" per {short(step)}" * bool(step != 1)
    return Cell(100 * share, f"{'+' * bool(share > 0)}{number(100 * share)}%{per}")


def coefficients(table: TableSource, pool: int, judge: str) -> Table:
    model = winner(table, pool, judge)
    tests = model.tests
    columns: dict[str, list[str | float | Cell]] = {
        "": ["Intercept", *_names(table, model)],
        "Estimate": list(tests.coef),
        "Std. error": list(tests.standard_error),
        "p-value": [_p_value(value) for value in tests.p_value],
    }
    if table.data.logged:
        columns["Effect"] = ["", *map(_effect, model.steps, model.percent_effects)]
    if table.simulated:
        columns["Truth"] = [Cell(b, f"{b:.3g}") for b in (0.0, *table.coef[model.kept])]
    title = f"The winner’s report on {table.data.y_label}"
    return Table(title, list(columns), list(zip(*columns.values(), strict=True)))


def evidence(table: TableSource, pool: int, judge: str) -> Figure:
    model = winner(table, pool, judge)
    rows, t = np.flatnonzero(model.kept), np.abs(model.tests.t[1:])
    false = false_finds(table, model) if table.simulated else np.zeros(len(rows), bool)
    sure, weak = model.significant & ~false, ~model.significant
    dropped = np.flatnonzero(~model.kept[:pool])
    size = 12 if table.p <= _MOST_NAMES else 7
    marks = [
        vline(model.critical_t, looks.GUIDE, "p = 0.05", at=0.03),
        segments(_T_AXIS.low, rows, t, rows, looks.MUTED),
        dots(0.8, dropped, Look("grey", marker="x"), "Dropped", label=False, size=size - 2),
        dots(t[sure], rows[sure], looks.FIT, "Significant", label=False, size=size),
        dots(t[weak], rows[weak], looks.FIT, "Kept", label=False, size=size, hollow=True),
        dots(t[false], rows[false], looks.IN_SAMPLE, "False find", size=size),
    ]
    y = Axis.named(table.data.features, downward=True)
    if table.p > _MOST_NAMES:
        ticks = tuple((j, str(j + 1)) for j in (0, *range(9, table.p, 10)))
        y = Axis("Column", table.p, -1, ticks=ticks)
    return Figure("Kept (●) and dropped (×)", _T_AXIS, y, marks)


def sentence(table: TableSource, pool: int, judge: str) -> str:
    model = winner(table, pool, judge)
    words = f"{judge} keeps {strong(int(model.kept.sum()))} of {count(pool, 'candidate')}"
    words += f", {strong(int(model.significant.sum()))} with p < 0.05." if model.kept.any() else "."
    merged = merged_levels(table, model.kept)
    for name, levels in list(merged.items())[:2]:
        words += f" The reference {name} is now {strong(listing(levels, 3))} together."
    if table.simulated and (idle := table.coef[model.kept] == 0).any():
        names = listing(np.array(_names(table, model))[idle], 4)
        words += f" Kept, but in truth without effect: {strong(names)}."
    if model.kept.any() and not merged:
        words += " The tests assume a model that was fixed in advance."
    return words + FORWARD_NOTE * (model.search == "forward")


def formula(table: TableSource, pool: int, judge: str) -> Formula:
    model = winner(table, pool, judge)
    tests = model.tests
    # The weakest feature is the one in doubt; an empty model has only its intercept.
    j = 1 + int(tests.p_value[1:].argmax()) if model.kept.any() else 0
    lines = [
        rf"\text{{weakest term:}} \quad t = \frac{{\hat\beta}}{{\text{{SE}}}} = "
        rf"\frac{{{tex(tests.coef[j])}}}{{{tex(tests.standard_error[j])}}} = {tex(tests.t[j])}",
        rf"p = P(|T_{{{model.residual_df}}}| > |t|) = {tex(tests.p_value[j])}",
    ]
    if table.data.logged and j:
        effect = tex(100 * model.percent_effects[j - 1])
        step = f"{tex(model.steps[j - 1], 1)} \\cdot "
        lines.append(rf"\text{{effect}} = e^{{{step}\hat\beta}} - 1 = {effect}\%")
    return Formula(*lines)


VIEW = View(
    "report",
    "The winner",
    [Tile([coefficients, evidence], sentence, sliders=[POOL], controls=[JUDGE], layout="aaaabbb")],
    formula,
)
