"""The slider, drawing and wording that this lesson's views share."""

from dataclasses import replace

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure
from outofsample.live.controls import LAST, Slider, log_steps
from outofsample.live.marks import boxes, histogram, hline, layer, note
from outofsample.live.words import percent, percent_with_margin
from outofsample.studies.inference.plan import Plan
from outofsample.studies.inference.pure_noise import P_EDGES, Tests
from outofsample.studies.inference.selected_model import LEVEL

_MOST_SIMULATED = 100
FORWARD_NOTE = " Too many candidates for best subset: this is forward selection."


def _pools(table: TableSource) -> tuple[int, ...]:
    return log_steps(1, table.p)


def _simulated_pools(table: TableSource) -> tuple[int, ...]:
    """Of a wide real table, as many as leave rows to estimate the noise."""
    return log_steps(1, table.p if table.simulated else min(table.p, table.n - 2, _MOST_SIMULATED))


POOL = Slider("pool", "Candidate features", _pools, default=LAST)
SIMULATED_POOL = replace(POOL, steps=_simulated_pools)


def caveats(plan: Plan) -> str:
    """Sentences to append where a simulation had to economise, else nothing."""
    rows = f" Uses {plan.n:,} random rows." * (plan.n < plan.table.n)
    return FORWARD_NOTE * (plan.search == "forward") + rows


def share_with_margin(value: float, margin: float) -> str:
    return percent_with_margin(value, max(margin, 0.01))


def has_few_rows(table: TableSource) -> bool:
    """With this many features for the rows, the effects outgrow the usual axes."""
    return table.p > table.n / 4


def table_noise() -> tuple[str, ...]:
    """For `View.ignores`: the simulations draw a response of their own."""
    return ("table_sigma",)


def p_value_histogram(title: str, tests: Tests, table: TableSource) -> Figure:
    small = f"{percent(tests.significant)} ± {percent(max(tests.margin, 0.01))} below 0.05"
    marks = [
        *layer(
            "p-values",
            boxes(0.002, LEVEL - 0.002, 0, tests.significant, looks.RESIDUAL, "p < 0.05"),
            histogram(P_EDGES[1:], tests.shares[1:], looks.FIT, "Larger p-values", alpha=0.6),
            note(0.2, max(tests.significant, 0.14), small, looks.RESIDUAL),
        ),
        *layer("valid", hline(LEVEL, looks.THEORY, "Valid test: 5% each", at=0.8, width=2.5)),
    ]
    y = Axis("Share of kept features", 0, 1.05 if has_few_rows(table) else 0.7, "percent")
    columns = {"p-value from": P_EDGES[:-1], "to": P_EDGES[1:], y.label: tests.shares}
    return Figure(title, Axis("p-value", -0.01, 1.01), y, marks, data=lambda: columns)
