"""The view of the repair: select on one half, test on the other."""

from outofsample.data.sources import TableSource
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Tile, View
from outofsample.live.words import percent, strong, tex
from outofsample.studies.inference.plan import Plan
from outofsample.studies.inference.pure_noise import on_halves
from outofsample.studies.inference.winner import LEVEL

from .common import POOL, caveats, p_values, share


def same_half(table: TableSource, pool: int, draft: bool) -> Figure:
    tests, _ = on_halves(Plan.of(table, pool, draft))
    return p_values("Tested on the half that chose", tests, table)


def other_half(table: TableSource, pool: int, draft: bool) -> Figure:
    _, tests = on_halves(Plan.of(table, pool, draft))
    return p_values("Tested on the other half", tests, table)


def sentence(table: TableSource, pool: int, draft: bool) -> str:
    plan = Plan.of(table, pool, draft)
    same, other = (share(tests.significant, tests.margin) for tests in on_halves(plan))
    return (
        f"On pure noise, {same} of kept features have p < 0.05 on the rows that chose them, and "
        f"{other} on the other half. The price: each job gets only half of the rows.{caveats(plan)}"
    )


def formula(table: TableSource, pool: int, draft: bool) -> Formula:
    other = on_halves(Plan.of(table, pool, draft))[1]
    return Formula(
        r"P(p_\text{second} < 0.05 \mid \text{kept on the first half}) = 0.05",
        rf"\text{{simulated here: }} {tex(other.significant, 2)}",
        r"\text{SE}_\text{half} \approx \sqrt2 \cdot \text{SE}_\text{all}",
    )


def percent_significant(table: TableSource, pool: int) -> Answer:
    other = on_halves(Plan(table, pool))[1]
    return Answer(
        round(100 * LEVEL),
        "For the other half, the model was fixed in advance, so the test keeps its promise. "
        f"The simulation found {strong(percent(other.significant, 1))}.",
    )


VIEW = View(
    "halves", "The repair", [Tile([same_half, other_half], sentence, sliders=[POOL])], formula
)
