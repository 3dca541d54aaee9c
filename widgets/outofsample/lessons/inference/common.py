"""The slider, drawing and wording that this lesson's views share."""

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Figure
from outofsample.live.controls import LAST, Slider, log_steps
from outofsample.live.marks import boxes, histogram, hline, note
from outofsample.live.words import percent, percent_with_margin
from outofsample.studies.inference.plan import Plan
from outofsample.studies.inference.pure_noise import P_EDGES, Tests
from outofsample.studies.inference.winner import LEVEL

FORWARD_NOTE = " Too many candidates for best subset: this is forward search."


def _pools(table: TableSource) -> tuple[int, ...]:
    return log_steps(1, table.p)


POOL = Slider("pool", "Candidate features", _pools, default=LAST)


def caveats(plan: Plan) -> str:
    """Sentences to append where a simulation had to economise, else nothing."""
    rows = f" Uses {plan.n:,} random rows." * (plan.n < plan.table.n)
    return FORWARD_NOTE * (plan.search == "forward") + rows


def share(value: float, margin: float) -> str:
    return percent_with_margin(value, max(margin, 0.01))


def crowded(table: TableSource) -> bool:
    """With this many features for the rows, the effects outgrow the usual axes."""
    return table.p > table.n / 4


def p_values(title: str, tests: Tests, table: TableSource) -> Figure:
    marks = [
        boxes(0.002, LEVEL - 0.002, 0, tests.significant, looks.RESIDUAL, "p < 0.05"),
        histogram(P_EDGES[1:], tests.shares[1:], looks.FIT, "Larger p-values", alpha=0.6),
        hline(LEVEL, looks.THEORY, "Honest: 5% each", at=0.7, width=2.5),
        note(
            0.2,
            max(tests.significant, 0.14),
            f"{percent(tests.significant)} below 0.05",
            looks.RESIDUAL,
        ),
    ]
    y = Axis(
        f"Share of {tests.count:,} kept features", 0, 1.05 if crowded(table) else 0.7, "percent"
    )
    return Figure(title, Axis("p-value", -0.01, 1.01), y, marks)
