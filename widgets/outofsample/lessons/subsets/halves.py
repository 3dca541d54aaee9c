"""The view of how often stepwise search misses, over random halves of the cars."""

from typing import Any

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Button, Slider
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import cursor
from outofsample.live.shared import SIZE
from outofsample.live.words import listing, percent, small_percent, strong
from outofsample.studies.subsets.comparison import gaps
from outofsample.studies.subsets.halves import STEPWISE, MissRates, half, miss_rates, next_differing

from ..drawings.margins import margin_whiskers
from . import searches


def _car_sizes() -> range:
    return range(half(0).p + 1)


CAR_SIZE = Slider(SIZE.name, SIZE.label, _car_sizes)


def next_half(seed: int, size: int) -> dict[str, Any]:
    """It becomes the table, so that the other views can look into it."""
    return {"table": "cars-half", "seed": next_differing(seed, size)}


def how_often(size: int, draft: bool) -> Figure:
    rates = miss_rates(draft)
    marks = [cursor(size), *searches.search_bars({s: r.mean for s, r in rates.by_size.items()})]
    for search, rate in rates.by_size.items():
        at = searches.beside(STEPWISE, search, len(rate.mean))
        marks.append(margin_whiskers(at, rate, looks.DATA))
    x, y = Axis.counting("Subset size", 0, len(at) - 1), Axis("Halves", 0, 0.6, "percent")
    return Figure(f"Misses in {rates.halves:,} random halves of the cars", x, y, marks)


def one_half(seed: int, size: int) -> Figure:
    return searches.gap_figure(f"Half {seed}: how far above the best", half(seed), size, STEPWISE)


def _with_margin(search: str, rates: MissRates) -> str:
    rate = rates.anywhere[search]
    return strong(f"{100 * rate.mean:.0f} ± {percent(float(rate.margin))}")


def sentence(seed: int, size: int, draft: bool) -> str:
    rates, shares = miss_rates(draft), gaps(half(seed)).shares
    forward, backward = (percent(rates.by_size[search].mean[size]) for search in STEPWISE)
    here = [
        f"{search} misses by {strong(small_percent(shares[search][size]))}"
        for search in STEPWISE
        if shares[search][size]
    ]
    return (
        f"Forward misses at some size in {_with_margin('forward', rates)} of halves, and backward "
        f"in {_with_margin('backward', rates)}. At size {size} they miss in {strong(forward)} and "
        f"{strong(backward)}; in this half, {listing(here or ['neither does'])}."
    )


def formula(draft: bool) -> Formula:
    rates = miss_rates(draft)
    rate = rates.anywhere["forward"]
    return Formula(
        r"\text{miss: } \text{RSS}_{\text{stepwise}} > \text{RSS}_{\text{best}}",
        rf"q \pm 2\sqrt{{q(1-q)/{rates.halves}}} = {rate.mean:.3f} \pm {rate.margin:.3f}",
    )


def percent_missed(draft: bool) -> Answer:
    rate = miss_rates(draft).anywhere["forward"]
    return Answer(
        round(100 * float(rate.mean)),
        f"Give or take {100 * rate.margin:.0f}. Close rivals swap places from sample to sample, "
        "and a greedy search cannot go back.",
    )


VIEW = View(
    "halves",
    "Halves",
    [
        Tile(
            [how_often, one_half],
            sentence,
            sliders=[CAR_SIZE],
            controls=[Button("Next half that differs", next_half)],
        )
    ],
    formula,
)
