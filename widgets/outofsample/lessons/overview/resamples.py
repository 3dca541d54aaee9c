"""The tile on the bootstrap."""

from dataclasses import replace
from typing import cast

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure
from outofsample.live.lesson import Tile
from outofsample.live.marks import Mark, dots, hline, line, text
from outofsample.live.shared import RESAMPLES
from outofsample.live.words import count, number, percent, strong
from outofsample.stats.criteria import without_rounding
from outofsample.stats.resampling.resamples import inclusion_probability
from outofsample.studies.common.running_bootstrap import most_resamples, running, settled_errors

from ..cautions import no_better_than_chance
from ..drawings.axes import error_axis, log_axis
from ..drawings.families import refits_note
from ..drawings.lengths import lollipop

_B_AXIS = log_axis("Samples B", 0.7, 7_000, (1, 10, 100, 5_000))
_LOOKS = {
    "Training": looks.TRAINING,
    ".632": looks.POINT632,
    ".632+": looks.POINT632_PLUS,
    "Out-of-bag": looks.OUT_OF_BAG,
}


def _affordable_steps(curve: CurveSource) -> list[int]:
    return [b for b in cast("tuple[int, ...]", RESAMPLES.steps) if b <= most_resamples(curve)]


def share_held(curve: CurveSource, resamples: int, resamples_steps: tuple[int, ...]) -> Figure:
    so_far = resamples_steps.index(resamples) + 1
    steps = resamples_steps[:so_far]
    shares = running(curve, resamples, resamples_steps, degree=0).share_held
    chance = float(inclusion_probability(curve.n))
    marks = [
        hline(chance, looks.THEORY, "Theory", width=2),
        line(steps, shares[:so_far], looks.INCLUSION, "Share held", label=False, width=3),
        dots(resamples, shares[so_far - 1], looks.INCLUSION, size=12),
    ]
    first = running(curve, 1, resamples_steps, degree=0).share_held[:12]
    y = Axis.around("", first, chance, scale="percent", pad=0.4)
    table = {"Samples B": steps, "Mean share of rows held": shares[:so_far], "Theory": chance}
    return Figure("Share of rows in a sample", _B_AXIS, y, marks, data=lambda: table)


def errors(
    curve: CurveSource, degree: int, resamples: int, resamples_steps: tuple[int, ...]
) -> dict[str, float]:
    """By name, with exact fits at exactly 0."""
    found = running(curve, resamples, resamples_steps, degree).at(resamples_steps.index(resamples))
    each = np.array([found.train, found.point632, found.point632_plus, found.leave_one_out])
    return dict(zip(_LOOKS, without_rounding(each[:, degree], found.train[0]), strict=True))


def bootstrap_estimates(
    curve: CurveSource, degree: int, resamples: int, resamples_steps: tuple[int, ...]
) -> Figure:
    found = errors(curve, degree, resamples, resamples_steps)
    # From a long run at the lowest degrees, so that the axis holds still.
    settled = settled_errors(curve, resamples_steps)
    lowest = without_rounding(settled, settled[0]).min()
    label = "Estimated error" if curve.family == "gaussian" else "Mean deviance"
    x = error_axis(label, lowest or settled[0], pad=0.7, dots_at_zero=not lowest)
    x = replace(x, ticks=x.labelled_ticks()[::2])  # the figure is narrow
    marks: list[Mark] = []
    for i, (name, value) in enumerate(found.items()):
        marks += [
            *lollipop(i, value, _LOOKS[name], name, width=4, size=10),
            text(0, i - 0.45, [f"{name}  {number(value)}"], looks.DATA, align="left", size=0.95),
        ]
    table = {"Estimate": list(found), "Error": list(found.values())}
    y = Axis("", 3.3, -0.75, ticks=())
    return Figure(f"Error at degree {degree}", x, y, marks, data=lambda: table)


def sentence(
    curve: CurveSource, degree: int, resamples: int, resamples_steps: tuple[int, ...]
) -> str:
    run, at = running(curve, resamples, resamples_steps, degree), resamples_steps.index(resamples)
    share, chance = percent(run.share_held[at], 1), float(inclusion_probability(curve.n))
    holds = f"{resamples:,} samples hold on average" if resamples > 1 else "One sample holds"
    held = f"{holds} {strong(share)} of the rows; theory says {percent(chance, 1)}."
    if not run.defined[at]:
        return f"{held} No row has been left out yet."
    found = run.at(at)
    one_class, separated = found.one_class_resamples[degree], found.separated_resamples[degree]
    if note := refits_note("sample", one_class=one_class, separated=separated):
        return held + note
    if too_few := found.deficient_resamples[degree]:
        return f"{held} Degree {degree} is too high for {count(too_few, 'sample')}."
    if caution := no_better_than_chance(found.leave_one_out[degree], found.no_information[degree]):
        return held + caution
    estimate = errors(curve, degree, resamples, resamples_steps)[".632+"]
    return f"{held} The .632+ error is {strong(estimate)}."


TILE = Tile(
    [share_held, bootstrap_estimates],
    sentence,
    sliders=[replace(RESAMPLES, steps=_affordable_steps)],
    title="The bootstrap",
    width=10,
    lesson="bootstrap",
)
