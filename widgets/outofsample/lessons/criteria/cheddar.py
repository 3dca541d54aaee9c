"""The view in which every method ranks the seven cheddar models."""

from collections import Counter
from dataclasses import replace

from outofsample.data.bundled import load
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Cell, Figure, Formula, Table
from outofsample.live.controls import Choice
from outofsample.live.lesson import Tile, View
from outofsample.live.marks import dots
from outofsample.live.words import listing, number, strong, tex
from outofsample.studies.criteria.rankings import model_names, noise_variance, priced, rankings

from .common import PENALTY, price_marks, price_text, prices

SHOW = Choice("cells", "Show", {"ranks": "Ranks", "scores": "Scores"}, "ranks")
FINALISTS = ("H2S", "H2S + Lactic", "All three", "Another model")


def _prices() -> list[float]:
    return prices(len(load("cheddar").y))


def _marks() -> dict[float, str]:
    return price_marks(len(load("cheddar").y))


def league(seed: int, penalty: float, cells: str) -> Table:
    methods = {"Your λ": priced(penalty)} | rankings(seed)
    columns = []
    for ranking in methods.values():
        digits = 3 if ranking.higher_is_better else 4
        pairs = zip(ranking.scores, ranking.ranks, strict=True)
        columns.append(
            [
                Cell(rank, str(rank), rank == 1)
                if cells == "ranks"
                else Cell(score, number(score, digits), rank == 1)
                for score, rank in pairs
            ]
        )
    return Table(
        "Seven models for the taste of 30 cheeses (LOO: leave-one-out)",
        ["Model", *methods],
        list(zip(model_names(), *columns, strict=True)),
    )


def _taste_against(column: int) -> Figure:
    data = load("cheddar")
    x, name = data.X[:, column], data.features[column]
    marks = [dots(x, data.y, looks.DATA, "Cheeses", label=False, size=6, alpha=0.7)]
    return Figure(
        f"Taste against {name}", Axis.around("", x), Axis.around("", data.y, pad=0.1), marks
    )


def acetic() -> Figure:
    return _taste_against(0)


def h2s() -> Figure:
    return _taste_against(1)


def lactic() -> Figure:
    return _taste_against(2)


CHEMICALS = (acetic, h2s, lactic)


def _favourite(seed: int) -> tuple[str, str]:
    """The model that wins most often, and a sentence on the vote."""
    winners = {method: ranking.winner for method, ranking in rankings(seed).items()}
    model, votes = Counter(winners.values()).most_common(1)[0]
    others = listing((method for method, winner in winners.items() if winner != model), 6)
    name = model_names()[model]
    return name, f"{strong(votes)} of {len(winners)} methods pick {strong(name)}; {others} do not."


def sentence(seed: int, penalty: float) -> str:
    own = model_names()[priced(penalty).winner]
    return f"{_favourite(seed)[1]} Your price of {price_text(penalty)} picks {strong(own)}."


def formula(penalty: float) -> Formula:
    ranking = priced(penalty)
    return Formula(
        rf"\min \frac{{\text{{RSS}} + \lambda d \hat\sigma^2}}{{n}} = \min \frac{{\text{{RSS}} + "
        rf"{price_text(penalty)} \cdot d \cdot {tex(noise_variance(), 4)}}}"
        rf"{{{len(load('cheddar').y)}}} = {tex(ranking.scores[ranking.winner], 4)}"
    )


def favourite(seed: int) -> Answer:
    name, vote = _favourite(seed)
    return Answer(name if name in FINALISTS else FINALISTS[-1], vote)


_PENALTY = replace(PENALTY, steps=_prices, marks=_marks)
VIEW = View(
    "cheddar",
    "All methods",
    [
        Tile(
            [league, *CHEMICALS],
            sentence,
            sliders=[_PENALTY],
            controls=[SHOW],
            layout="aaa/aaa/bcd",
        )
    ],
    formula,
)
