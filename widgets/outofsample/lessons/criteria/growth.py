"""The view of how often each criterion finds the true model as n grows."""

import math
from dataclasses import replace

import numpy as np

from outofsample.data.sources import CurveSource, TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import bars, line, note, vline
from outofsample.live.words import percent, strong, tex
from outofsample.studies.criteria.consistency import (
    MOST_FEATURES,
    ROWS,
    Record,
    chance_of_paying,
    record,
)

from .common import FAMILY, LOOKS, PENALTY, PRICE, PRICES, price_text

_SHARES = Axis("Share of runs", 0, 1.06, "percent")
_ROWS = Axis.around("Rows n", ROWS, scale="log", pad=0.03)
WHO = ("Both", "Only AIC", "Only BIC", "Neither")


def success(
    curve: CurveSource, table: TableSource, family: str, penalty: float, draft: bool
) -> Figure:
    marks = []
    for name, at in (("Adjusted R²", 0.8), ("AICc", 0.1), ("AIC", 0.85), ("BIC", 0.7)):
        found = record(curve, table, family, name, draft).found
        marks.append(line(ROWS, found.mean, LOOKS[name], name, markers=True, at=at))
    own = record(curve, table, family, penalty, draft)
    name = "λ = 2 (Cp)" if penalty == 2 else f"λ = {price_text(penalty)}"
    marks.append(line(ROWS, own.found.mean, PRICE, name, width=3.5, at=0.12))
    return Figure(f"How often the true model wins, in {own.runs:,} runs", _ROWS, _SHARES, marks)


def sizes(
    curve: CurveSource, table: TableSource, family: str, penalty: float, draft: bool
) -> Figure:
    own = record(curve, table, family, penalty, draft)
    shares = own.shares[-1]
    size = np.arange(len(shares))
    larger = shares[own.true_size + 1 :].sum()
    marks = [
        bars(size, shares, looks.MUTED, "Share of runs"),
        vline(own.true_size, looks.TRUTH, "Truth"),
        note(own.true_size + 4, 0.3, f"{percent(larger)} too large", looks.RESIDUAL),
    ]
    x = Axis.counting("Degree picked" if family == "degrees" else "Size picked", 0, size[-1])
    return Figure(f"λ = {price_text(penalty)} at n = {ROWS[-1]:,}", x, _SHARES, marks)


def _at_most_rows(found: Record) -> str:
    return strong(percent(found.found.mean[-1], 1))


def sentence(
    curve: CurveSource, table: TableSource, family: str, penalty: float, draft: bool
) -> str:
    aic, bic, own = (record(curve, table, family, r, draft) for r in ("AIC", "BIC", penalty))
    margin = max(each.found.margin[-1] for each in (aic, bic, own))
    among = f" among the first {MOST_FEATURES} features" * (
        family == "subsets" and table.p > MOST_FEATURES
    )
    return (
        f"With {ROWS[-1]:,} rows, BIC finds the true model{among} in {_at_most_rows(bic)} of runs, "
        f"AIC in {_at_most_rows(aic)}, and a fixed price of {price_text(penalty)} in "
        f"{_at_most_rows(own)} (simulated, ± {percent(max(margin, 0.01))}). "
        "Only BIC’s price rises with n."
    )


def formula(penalty: float) -> Formula:
    own, bic = (tex(chance_of_paying(price)) for price in (penalty, math.log(ROWS[-1])))
    return Formula(
        r"P(\text{a useless feature pays}) \to P(\chi^2_1 > \lambda)",
        rf"P(\chi^2_1 > {price_text(penalty)}) = {own}",
        rf"P(\chi^2_1 > \log {ROWS[-1]}) = {bic}",
    )


def who_is_sure(curve: CurveSource, table: TableSource, family: str) -> Answer:
    aic, bic = (record(curve, table, family, name) for name in ("AIC", "BIC"))
    aic_fails, bic_fails = (int(each.found.mean[-1] < 0.95) for each in (aic, bic))
    return Answer(
        WHO[2 * aic_fails + bic_fails],
        f"BIC is right in {_at_most_rows(bic)} of runs and AIC in {_at_most_rows(aic)}. "
        "A useless feature earns 2 just as often at any large n.",
    )


def _marks() -> dict[float, str]:
    return {2.0: "AIC"}  # BIC's price differs at each n


_PENALTY = replace(PENALTY, steps=PRICES, marks=_marks)
VIEW = View(
    "growth",
    "As n grows",
    [Tile([success, sizes], sentence, sliders=[_PENALTY], controls=[FAMILY], layout="aaabb")],
    formula,
)
