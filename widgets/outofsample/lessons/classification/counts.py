"""The view of subset selection for counts."""

from dataclasses import replace

import numpy as np
from scipy.special import pdtrik

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import Mark, band, dots, layer, text, tiles
from outofsample.live.shared import seed_of_real_table
from outofsample.live.words import count, number, strong, tex
from outofsample.stats.arrays import Floats
from outofsample.studies.classification.counts import MOST_FEATURES, MOST_NOISE, selection

from ..drawings import curves
from ..own_data import too_wide

NOISE = Slider("noise_features", "Noise features", range(MOST_NOISE + 1), default=MOST_NOISE)
QAIC = looks.Look("green", marker="triangle")
_LOOKS = {"AIC": looks.AIC, "BIC": looks.BIC, "QAIC": QAIC}


def poisson_band(x: Floats, means: Floats) -> Mark:
    """From the 2.5% to the 97.5% quantile of a Poisson count with each mean."""
    low, high = (np.ceil(pdtrik(share, means)) for share in (0.025, 0.975))
    return band(x, low, high, looks.FIT, "95% of Poisson counts", alpha=0.25, at=0.8)


def counts_and_fit(table: TableSource, noise_features: int) -> Figure:
    rows, found = curves.shown_rows(table.n), selection(table, noise_features)
    top = 1.05 * table.data.y.max()
    means = np.linspace(0.01, top, 80)
    spread, size = poisson_band(means, means), curves.point_size(table.n) + 1
    marks = [
        *layer("poisson", spread),
        dots(found.fitted[rows], table.data.y[rows], looks.DATA, "Rows", label=False, size=size),
    ]
    return Figure(
        f"A fit on {count(len(found.features), 'feature')}",
        Axis("Predicted count", -0.02 * top, top),
        Axis(table.data.y_label, -0.03 * top, float(spread.y.max())),
        marks,
    )


def kept_features(table: TableSource, noise_features: int) -> Figure:
    found, marks = selection(table, noise_features), []
    rows = np.arange(len(found.features))
    heading = -0.5 - 0.05 * len(rows)
    for x, (name, kept) in enumerate(found.kept.items()):
        # Each heading is a mark, so that it arrives with its column.
        column = [
            text(x, heading, [name], _LOOKS[name], size=1.1),
            tiles(x, rows[~kept], looks.MUTED, f"{name} drops", alpha=0.1),
            tiles(x, rows[kept], _LOOKS[name], f"{name} keeps"),
        ]
        marks += layer("quasi", *column) if name == "QAIC" else column
    return Figure(
        "The features kept, in colour",
        Axis("", -0.5, len(found.kept) - 0.5, ticks=()),
        replace(Axis.named(found.features, downward=True), high=2 * heading + 0.5),
        marks,
        lambda: {"feature": found.features, **found.kept},
    )


def sentence(table: TableSource, noise_features: int) -> str:
    found = selection(table, noise_features)
    said = f"Around the fit, the variance is {strong(found.dispersion)} times the mean"
    among = slice(table.p, None) if noise_features else slice(None)
    aic, qaic = (int(found.kept[name][among].sum()) for name in ("AIC", "QAIC"))
    of = count(noise_features, "noise feature") if noise_features else count(table.p, "feature")
    return f"{said}; Poisson assumes 1. Of {of}, AIC keeps {strong(aic)} and QAIC {strong(qaic)}."


def formula(table: TableSource, noise_features: int) -> Formula:
    spread = tex(selection(table, noise_features).dispersion)
    return Formula(
        r"\log \hat\mu = b_0 + b_1 x_1 + \dots + b_d x_d \qquad "
        rf"\hat\phi = \frac1{{n - p - 1}} \sum_i \frac{{(y_i - \hat\mu_i)^2}}{{\hat\mu_i}}"
        f" = {spread}",
        r"\text{AIC: deviance} + 2(d+1) \qquad \text{QAIC: deviance} / \hat\phi + 2(d+1)",
    )


def numbers(table: TableSource, noise_features: int) -> Results:
    found = selection(table, noise_features)
    results = {"dispersion": found.dispersion}
    for name, kept in found.kept.items():
        results[f"{name.lower()}_pick"] = kept.sum()
        results[f"{name.lower()}_noise_kept"] = kept[table.p :].sum()
    return results


def code(table: TableSource, noise_features: int) -> Results:
    noise = table.rng("noise").standard_normal((noise_features, table.n))
    X, y = np.column_stack([table.data.X, *noise]), table.data.y
    deviance = stats.best_subset(X, y, family="poisson").deviance  # at each size, from 0
    size, dispersion = np.arange(len(deviance)), stats.Poisson().fit(X, y).dispersion
    return {
        "dispersion": dispersion,
        "aic_pick": np.argmin(deviance + 2 * size),
        "qaic_pick": np.argmin(deviance / max(dispersion, 1) + 2 * size),
    }


def ignores(table: TableSource, noise_features: int) -> tuple[str, ...]:
    return () if noise_features else seed_of_real_table(table)


def overdispersed(table: TableSource) -> str:
    return (
        "A Poisson count’s variance equals its mean. Here it is "
        f"{number(selection(table, 0).dispersion, 2)} times the mean, so most islands miss the "
        f"band: {strong('overdispersion')}."
    )


def noise_kept(table: TableSource) -> Answer:
    kept = int(selection(table, MOST_NOISE).kept["AIC"][table.p :].sum())
    return Answer(kept, "AIC takes the extra scatter for signal.")


def own_counts(table: TableSource) -> str:
    return (
        f"Each dot is one of your rows. We predict a {strong('count')}, {table.data.y_label}, from "
        f"{count(table.p, 'feature')}."
    )


def dispersed(table: TableSource) -> str:
    return (
        "A Poisson count’s variance equals its mean. Here it is "
        f"{number(selection(table, 0).dispersion, 2)} times the mean. A ratio far above 1 is "
        f"{strong('overdispersion')}."
    )


def noise_kept_here(table: TableSource) -> Answer:
    why = "The more scatter there is, the more noise AIC takes for signal."
    return Answer(noise_kept(table).value, why)


def too_large(table: TableSource) -> str:
    few = table.n < table.p + MOST_NOISE + 2
    return too_wide(table, MOST_FEATURES, "This scene") or "This scene needs more rows." * few


VIEW = View(
    "counts",
    "Poisson",
    [Tile([counts_and_fit, kept_features], sentence, sliders=[NOISE])],
    formula,
    question="Which features predict a count?",
    numbers=numbers,
    sampled=Sampled("aic_noise_kept", "Noise features kept by AIC", on_real_data=True),
    code=code,
    ignores=ignores,
    families=("poisson",),
    suitable_data={"table": "galapagos"},
)
