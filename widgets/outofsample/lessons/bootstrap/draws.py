"""The view of one resample, drawn row by row."""

import numpy as np

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure, Formula
from outofsample.live.controls import LAST, Slider, log_steps
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import Mark, bars, dots, hline, line, text, tiles
from outofsample.live.words import count, percent, strong, tex
from outofsample.studies.bootstrap.inclusion import one_resample, refit

from ..drawings import curves

_MOST_STACKS, _MOST_NUMBERED, _MOST_DOTS = 50, 30, 400


def _draws(curve: CurveSource) -> tuple[int, ...]:
    return log_steps(1, curve.n)


DRAWS = Slider("draws", "Rows drawn", _draws, default=LAST)
WHICH = Slider("which", "Resample no.", range(1, 21), default=1)


def points(curve: CurveSource, degree: int, which: int, draws: int) -> Figure:
    sample, rows = one_resample(curve, which), curves.shown_rows(curve.n, _MOST_DOTS)
    x, y, counts = sample.x[rows], sample.y[rows], sample.counts(draws)[rows]
    size, last, out = curves.point_size(curve.n), sample.drawn[draws - 1], counts == 0
    marks: list[Mark] = []
    for times in np.unique(counts[~out])[::-1]:
        these, name = counts == times, f"Drawn {count(int(times), 'time')}"
        grown = 1.3 * size * times**0.5
        marks.append(dots(x[these], y[these], looks.INCLUSION, name, label=False, size=grown))
    if draws == curve.n:
        on_grid, reached = refit(curve, which, degree)
        marks += [
            dots(x[out], y[out], looks.OUT_OF_BAG, "Left out", size=1.2 * size),
            line(curve.grid, on_grid, looks.FIT, f"Degree {reached} refit", width=3, at=0.3),
        ]
    else:
        name = f"Draw {draws:,}"
        marks += [
            dots(x[out], y[out], looks.MUTED, "Not drawn", label=False, size=size, hollow=True),
            dots(sample.x[last], sample.y[last], looks.RESIDUAL, name, size=26, hollow=True),
        ]
    title = "Bigger points were drawn more often"
    thinned = f" ({len(rows)} rows shown)" * (len(rows) < curve.n)
    return curves.on_data_axes(title + thinned, curve, marks)


def stacks(curve: CurveSource, which: int, draws: int) -> Figure:
    sample, shown = one_resample(curve, which), min(curve.n, _MOST_STACKS)
    counts, tallest = sample.counts(draws)[:shown], sample.counts(curve.n)[:shown].max()
    out = np.flatnonzero(counts == 0) + 1
    if curve.n > _MOST_NUMBERED:
        marks = [bars(np.arange(shown) + 1, counts, looks.INCLUSION, "Times drawn")]
    else:
        drawn = sample.drawn[:draws]
        x, y = drawn + 1, np.tril(drawn == drawn[:, None]).sum(axis=1) - 0.5
        marks = [
            tiles(x, y, looks.INCLUSION, "Draw", side=0.92, alpha=0.55),
            tiles(x[-1], y[-1], looks.RESIDUAL, side=0.92, hollow=True),
            text(x, y, [str(i + 1) for i in range(draws)], looks.DATA, size=0.85),
        ]
    if draws == curve.n:
        size = curves.point_size(shown)
        marks.append(dots(out, 0.4, looks.OUT_OF_BAG, "Left out", label=False, size=size))
    label = "Row, from the left" + f" (the first {shown})" * (shown < curve.n)
    up = Axis("Times drawn", 0, tallest + 0.3, "whole")
    return Figure("Where each draw landed", Axis.counting(label, 1, shown), up, marks)


def distinct(curve: CurveSource, which: int, draws: int) -> Figure:
    sample, n = one_resample(curve, which), curve.n
    every, so_far = curves.shown_rows(n + 1, 60), curves.shown_rows(draws + 1, 100)
    marks = [
        hline(n, looks.GUIDE, "All rows", at=0.1),
        line(every, sample.expected[every], looks.THEORY, "Average", width=2, at=0.7),
        line(
            so_far,
            sample.distinct[so_far],
            looks.INCLUSION,
            "This resample",
            label=False,
            width=3.5,
        ),
        dots(draws, sample.distinct[draws], looks.INCLUSION, size=13),
    ]
    y = Axis("Different rows", 0, 1.08 * n, "whole")
    return Figure("New rows get rarer", Axis.counting("Draws", 0, n), y, marks)


def sentence(curve: CurveSource, which: int, draws: int) -> str:
    distinct, n = one_resample(curve, which).distinct, curve.n
    held = int(distinct[draws])
    if draws == n:
        return (
            f"After all {n:,} draws, this resample holds {strong(held)} different rows "
            f"({percent(held / n)}) and leaves out {strong(n - held)}. The refit never saw "
            "those, so they can test it."
        )
    kind = "a new row" if held > distinct[draws - 1] else "a repeat"
    return (
        f"Draw {draws:,} of {n:,} is {strong(kind)}, so the resample holds {strong(held)} of the "
        f"rows so far. Drawn rows go back in the bag: the next draw is new with chance "
        f"{percent(1 - held / n)}."
    )


def formula(curve: CurveSource, which: int, draws: int) -> Formula:
    n, mean = curve.n, tex(one_resample(curve, which).expected[draws])
    missed = rf"\left(1 - \frac1{{{n}}}\right)^{{{draws}}}"
    return Formula(rf"E(\text{{different rows}}) = {n} - {n}{missed} = {mean}")


VIEW = View(
    "draws",
    "One resample",
    [Tile([points, stacks, distinct], sentence, sliders=[DRAWS], controls=[WHICH], layout="ab/ac")],
    formula,
)
