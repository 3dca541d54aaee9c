"""The view of how often each criterion finds the true model as n grows."""

import math
from dataclasses import replace

import numpy as np

from outofsample.data.sources import CurveSource, TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import bars, layer, line, note, vline
from outofsample.live.words import percent, strong, tex
from outofsample.studies.criteria.consistency import (
    MOST_FEATURES,
    ROWS,
    Record,
    chance_of_keeping,
    record,
)

from .common import FAMILY, LOOKS, PENALTIES, PENALTY, SCORE, penalty_text, unused_settings

_SHARES = Axis("Share of samples", 0, 1.08, "percent")
_ROWS = Axis.around("Rows n (log scale)", ROWS, scale="log", pad=0.03)
_FEW = 3  # of ROWS, which a scene shows first
WHO = ("Both", "Only AIC", "Only BIC", "Neither")


def true_model_rate(
    curve: CurveSource, table: TableSource, family: str, penalty: float, draft: bool
) -> Figure:
    rates = {
        name: record(curve, table, family, name, draft).found.mean
        for name in LOOKS
        if name not in ("R²", "Cp")
    }
    own, marks = record(curve, table, family, penalty, draft), []
    for name, at in (("Adjusted R²", 0.8), ("AICc", 0.1)):
        marks += layer("others", line(ROWS, rates[name], LOOKS[name], name, markers=True, at=at))
    yours = "λ = 2 (Cp)" if penalty == 2 else f"λ = {penalty_text(penalty)}"
    marks += layer("yours", line(ROWS, own.found.mean, SCORE, yours, at=0.45))
    for name in ("AIC", "BIC"):
        rate, look, rest = rates[name], LOOKS[name], slice(_FEW - 1, None)
        marks += layer(name, line(ROWS[:_FEW], rate[:_FEW], look, name, markers=True, width=3))
        end = f"{name}: {percent(rate[-1], 1)}"
        marks += layer(
            "more rows", line(ROWS[rest], rate[rest], look, name, label=end, markers=True, width=3)
        )
    return Figure(
        f"How often the true model is picked, in {own.runs:,} samples",
        _ROWS,
        _SHARES,
        marks,
        data=lambda: {"Rows n": ROWS, **rates, yours: own.found.mean},
    )


def sizes_picked(
    curve: CurveSource, table: TableSource, family: str, penalty: float, draft: bool
) -> Figure:
    own = record(curve, table, family, penalty, draft)
    shares = own.shares[-1]
    size = np.arange(len(shares))
    larger = f"Too large in {percent(shares[own.true_size + 1 :].sum())}"
    marks = [
        bars(size, shares, looks.MUTED, "Share of samples"),
        vline(own.true_size, looks.TRUTH, "Truth"),
        note((own.true_size + size[-1]) / 2, 0.3, larger, looks.RESIDUAL),
    ]
    x = Axis.counting("Degree picked" if family == "degrees" else "Size picked", 0, size[-1])
    title = f"Picks of λ = {penalty_text(penalty)} at n = {ROWS[-1]:,}"
    return Figure(title, x, _SHARES, marks, data=lambda: {x.label: size, _SHARES.label: shares})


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
        f"With {ROWS[-1]:,} rows, BIC finds the true model{among} in {_at_most_rows(bic)} of "
        "samples, "
        f"AIC in {_at_most_rows(aic)}, and a fixed penalty of {penalty_text(penalty)} in "
        f"{_at_most_rows(own)} (simulated, ± {percent(max(margin, 0.01))}). "
        "Only BIC’s penalty rises with n."
    )


def formula(penalty: float) -> Formula:
    own, bic = (tex(chance_of_keeping(each)) for each in (penalty, math.log(ROWS[-1])))
    return Formula(
        r"P(\text{a useless feature is kept}) \to P(\chi^2_1 > \lambda)",
        rf"P(\chi^2_1 > {penalty_text(penalty)}) = {own}",
        rf"P(\chi^2_1 > \log {ROWS[-1]}) = {bic}",
    )


def who_is_consistent(curve: CurveSource, table: TableSource, family: str) -> Answer:
    aic, bic = (record(curve, table, family, name) for name in ("AIC", "BIC"))
    aic_fails, bic_fails = (int(each.found.mean[-1] < 0.95) for each in (aic, bic))
    return Answer(
        WHO[2 * aic_fails + bic_fails],
        f"BIC is right in {_at_most_rows(bic)} of samples and AIC in {_at_most_rows(aic)}. "
        "A useless term beats a penalty of 2 just as often at any large n.",
    )


def _marks() -> dict[float, str]:
    return {2.0: "AIC"}  # BIC's penalty differs at each n


def numbers(curve: CurveSource, table: TableSource, family: str, penalty: float) -> Results:
    rules: dict[str, str | float] = {"aic": "AIC", "bic": "BIC", "penalty": penalty}
    rates = {
        name: record(curve, table, family, rule).found.mean[-1] for name, rule in rules.items()
    }
    return {f"{name}_true_model_percent": 100 * rate for name, rate in rates.items()}


def ignores(curve: CurveSource, table: TableSource, family: str) -> tuple[str, ...]:
    """The view sets the rows itself, and pure noise looks the same at any scale."""
    source, rows, noise = (
        (curve, "n", "sigma") if family == "degrees" else (table, "table_n", "table_sigma")
    )
    scale_free = source.name == "noise" and source.sigma > 0
    return *unused_settings(curve, table, family), rows, *[noise] * scale_free


FIXED_PENALTY = replace(PENALTY, steps=PENALTIES, marks=_marks)
VIEW = View(
    "growth",
    "Consistency",
    [
        Tile(
            [true_model_rate, sizes_picked],
            sentence,
            sliders=[FIXED_PENALTY],
            controls=[FAMILY],
            layout="aaabb",
        )
    ],
    formula,
    question="With enough rows, is the true model found?",
    numbers=numbers,
    sampled=Sampled("aic_true_model_percent", "Simulated % that AIC gets right, at the largest n"),
    ignores=ignores,
)
