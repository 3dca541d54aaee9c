"""The view of every method's cross-validation error."""

from outofsample import stats
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.content import Answer, Figure, Formula, Table
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.marks import Mark, boxes, dots, layer
from outofsample.live.parts import given
from outofsample.live.words import count, number, strong, tex
from outofsample.studies.common.own_learner import OwnLearner
from outofsample.studies.workflow.comparison import SEALED_SHARE, close_to_winner

from .common import FOLDS, Contest, cv_dot, ends, whisker, with_error

_LAYERS = {"best": "subsets", "forward": "subsets", "ridge": "penalties", "lasso": "penalties"}
_LAYERS |= dict.fromkeys(("pcr", "pls", "own"), "components")


@given(Contest)
def error_by_method(contest: Contest) -> Figure:
    found, marks = contest.found, list[Mark]()
    winner, last = found[found.winner], len(found.methods) - 1
    zone = boxes(
        winner.error, ends(winner)[1], -0.6, last + 0.6, looks.CROSS_VALIDATION, alpha=0.14
    )
    marks += layer("standard errors", zone)
    for y, (name, method) in enumerate(found.methods.items()):
        marks += layer("standard errors", whisker(method, y, looks.CROSS_VALIDATION))
        marks += layer(_LAYERS[name], cv_dot(method, y)) if name in _LAYERS else [cv_dot(method, y)]
        if method is winner:
            marks += layer(
                "standard errors", dots(method.error, y, looks.PICK, "Lowest", label=False, size=22)
            )
    return Figure(
        f"Cross-validation error, on the same {contest.folds} folds",
        contest.error_axis(close_up=True),
        contest.method_axis(),
        marks,
        found.columns,
    )


@given(Contest)
def picks_and_errors(contest: Contest) -> Table:
    return contest.ranking("Each at its best setting", contest.found.winner)


@given(Contest)
def sentence(contest: Contest) -> str:
    found = contest.found
    close = len(close_to_winner(found))
    return (
        f"{contest.described(found.winner)} has the lowest CV error, "
        f"{with_error(found[found.winner])}. Within one standard error (SE) of it: "
        f"{count(close, 'other method') if close else 'no other method'}."
    )


@given(Contest)
def formula(contest: Contest) -> Formula:
    winner = contest.found[contest.found.winner]
    return Formula(
        r"\min_{\text{method}} \; \min_{\text{setting}} \; \frac1n \sum_i "
        rf"L(y_i, \hat f_{{-k(i)}}(x_i)) = {tex(winner.error)}",
        rf"\text{{SE}} = \text{{sd(fold errors)}} / \sqrt{{{contest.folds}}} = "
        + tex(winner.standard_error),
    )


@given(Contest)
def numbers(contest: Contest) -> Results:
    results: dict[str, float | str] = {"winner": contest.found.winner}
    return results | {
        f"{name}_cv_error": each.error for name, each in contest.found.methods.items()
    }


def code(table: TableSource, folds: int, seed: int, learner: OwnLearner | None) -> Results:
    data = table.data.hold_out(SEALED_SHARE, rng=seed)  # unless it has test rows already
    model = learner.model if learner and not learner.refusal(table) else None
    found = stats.compare(
        data.X,
        data.y,
        family=data.family,
        folds=folds,
        groups=data.groups,
        terms=data.terms,
        learner=model,
        rng=seed,
    )
    return {f"{name}_cv_error": method.error for name, method in found.methods.items()}


def _left_out(contest: Contest, *names: str) -> str:
    return "".join(f" {contest.why_not(name)}" for name in names if name in contest.found.left_out)


@given(Contest)
def baselines(contest: Contest) -> str:
    return (
        f"Start with two {strong('baselines')}: the mean alone, and a fit on all features. Each "
        f"triangle is a cross-validation (CV) error, so left is better.{_left_out(contest, 'full')}"
    )


@given(Contest)
def subsets(contest: Contest) -> str:
    return (
        "Subset selection keeps some features. The search is redone inside each fold, and we "
        f"show the error of its best size.{_left_out(contest, 'best', 'forward')}"
    )


@given(Contest)
def penalties(contest: Contest) -> str:
    return (
        "Ridge and the lasso shrink the coefficients. All methods get the same folds, so none has "
        f"an easier exam.{_left_out(contest, 'ridge', 'lasso')}"
    )


@given(Contest)
def components(contest: Contest) -> str:
    said = "Principal components regression fits on a few blends of the features."
    if "pls" in contest.found.methods:
        said += f" {strong('Partial least squares')} also uses the response to make them."
    return said + _left_out(contest, "pcr", "pls")


@given(Contest)
def how_many_close(contest: Contest) -> Answer:
    found = contest.found
    winner = found[found.winner]
    return Answer(
        len(close_to_winner(found)),
        f"The lowest, the star, is {with_error(winner)}, so the band ends at "
        f"{number(ends(winner)[1])}.",
    )


VIEW = View(
    "compare",
    "Comparing",
    [Tile([error_by_method, picks_and_errors], sentence, controls=[FOLDS])],
    formula,
    question="Which method predicts this data best?",
    numbers=numbers,
    sampled=Sampled("winner", "Method that wins", on_real_data=True),
    code=code,
    families=EVERY_FAMILY,
)
