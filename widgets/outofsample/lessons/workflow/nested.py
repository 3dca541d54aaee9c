"""The view of nested cross-validation, beside the winner's own score."""

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Cell, Figure, Formula, Table
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.marks import dots, layer, text
from outofsample.live.parts import given
from outofsample.live.words import count, number, percent, strong, tex
from outofsample.stats.comparison.comparing import NestedValidation, Score
from outofsample.studies.common.own_learner import OwnLearner
from outofsample.studies.workflow.comparison import SEALED_SHARE, nested

from ..answers import one_of_three
from ..drawings.families import loss_label
from .common import FOLDS, Contest, ends, whisker, with_error

VERDICTS = ("Lower", "Within 1%", "Higher")
_NESTED = looks.Look("orange", marker="square")


def _nested(contest: Contest) -> NestedValidation:
    return nested(contest.table, contest.folds, contest.learner)


def _scores(contest: Contest) -> tuple[Score, Score]:
    own, outer = contest.found[contest.found.winner], _nested(contest)
    return Score(own.error, own.standard_error), Score(outer.error, outer.standard_error)


@given(Contest)
def own_and_nested(contest: Contest) -> Figure:
    names, scores = ("Winner’s own score", "Nested CV"), _scores(contest)
    own, outer = (
        [
            whisker(score, y, look),
            dots(score.error, y, look, name, label=False, size=18),
            text(score.error, y - 0.2, [number(score.error)], look, size=1.1),
        ]
        for y, (name, score, look) in enumerate(
            zip(names, scores, (looks.CROSS_VALIDATION, _NESTED), strict=True)
        )
    )
    errors, spreads = zip(*scores, strict=True)
    return Figure(
        "Estimates of the winner’s error, ±1 SE",
        Axis.around(loss_label(contest.table), *map(ends, scores), pad=0.3),
        Axis.named(names, downward=True),
        [*own, *layer("nested", *outer)],
        lambda: {"Estimate": names, "Error": errors, "Standard error": spreads},
    )


@given(Contest)
def winner_by_fold(contest: Contest) -> Table:
    found = _nested(contest)
    rows = zip(found.winners, found.inner_errors, found.fold_errors, strict=True)
    body = [
        (str(fold), contest.label(name), Cell(inner), Cell(outer))
        for fold, (name, inner, outer) in enumerate(rows, 1)
    ]
    header = "Fold", "Winner without it", "Own score", "On the fold"
    return Table("The whole comparison, again for each fold", header, body)


def _gap(contest: Contest) -> float:
    own, outer = _scores(contest)
    return outer.error / own.error - 1 if own.error > 1e-20 else 0.0


@given(Contest)
def sentence(contest: Contest) -> str:
    (own, outer), gap = _scores(contest), _gap(contest)
    change = f"{percent(abs(gap))} {'higher' if gap > 0 else 'lower'}"
    winners = len(set(_nested(contest).winners))
    return (
        f"{contest.described(contest.found.winner)} wins with {with_error(own)}. Nested CV, which "
        f"also pays for the choosing, gives {with_error(outer)}: "
        f"{change if abs(gap) >= 0.01 else 'about the same'}. "
        f"Its {contest.folds} comparisons had {count(winners, 'winner', 'different winners')}."
    )


@given(Contest)
def formula(contest: Contest) -> Formula:
    own, outer = _scores(contest)
    return Formula(
        r"\text{own score} = \min_m \frac1n \sum_i L(y_i, \hat f^{\,m}_{-k(i)}(x_i)) = "
        + tex(own.error),
        r"\text{nested} = \frac1n \sum_i L(y_i, \hat f^{\,\hat m(-k(i))}_{-k(i)}(x_i)) = "
        + tex(outer.error),
    )


@given(Contest)
def numbers(contest: Contest) -> Results:
    own, outer = _scores(contest)
    return {"cv_error": own.error, "nested_error": outer.error}


def code(table: TableSource, folds: int, seed: int, learner: OwnLearner | None) -> Results:
    data = table.data.hold_out(SEALED_SHARE, rng=seed)  # unless it has test rows already
    model = learner.model if learner and not learner.refusal(table) else None
    found = stats.nested_cross_validate(
        data.X,
        data.y,
        family=data.family,
        folds=folds,
        groups=data.groups,
        terms=data.terms,
        learner=model,
        rng=seed,
    )
    return {"nested_error": found.error}


@given(Contest)
def lucky_winner(contest: Contest) -> str:
    tried = sum(len(each.grid) or 1 for each in contest.found.methods.values())
    return (
        f"The winner’s score is the lowest of {tried:,} CV errors, over all methods and settings. "
        "Like the lowest test error, it is partly luck."
    )


@given(Contest)
def verdict(contest: Contest) -> Answer:
    (own, outer), gap = _scores(contest), _gap(contest)
    return Answer(
        one_of_three(VERDICTS, first=gap <= -0.01, last=gap >= 0.01),
        f"It is {strong(outer.error)}, against {number(own.error)}.",
    )


VIEW = View(
    "nested",
    "Nested CV",
    [Tile([own_and_nested, winner_by_fold], sentence, controls=[FOLDS])],
    formula,
    question="Can we trust the winner’s own score?",
    numbers=numbers,
    sampled=Sampled("nested_error", "Nested cross-validation error", on_real_data=True),
    code=code,
    families=EVERY_FAMILY,
)
