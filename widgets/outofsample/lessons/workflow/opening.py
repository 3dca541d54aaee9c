"""The view in which the learner commits to a method, and then opens the test set."""

from dataclasses import dataclass
from typing import Any

from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.content import Cell, Figure, Formula, Table
from outofsample.live.controls import Button
from outofsample.live.lesson import EVERY_FAMILY, Results, Tile, View
from outofsample.live.marks import Mark, boxes, dots
from outofsample.live.parts import given
from outofsample.live.words import count, if_live, strong, tex
from outofsample.stats.arrays import Undefined
from outofsample.stats.comparison.comparing import Score
from outofsample.studies.workflow.comparison import held_out_count
from outofsample.studies.workflow.seal import Opening, Record, look, looks_at, openings

from .common import FOLDS, METHOD, OPENED, WINNER, Contest, cv_dot, whisker, with_error


@dataclass(frozen=True)
class Trial(Contest):
    """The comparison, and the looks at its test set."""

    opened: Record

    @property
    def looks(self) -> tuple[Opening, ...]:
        return openings(self.table, self.folds, self.learner, self.opened)

    @property
    def scores(self) -> dict[str, Score]:
        """The test errors that were looked at with the current settings, the earliest first."""
        return {each.method: each.score for each in self.looks if each.score}

    def verdict(self) -> str:
        """What is known from the test set, and how far it can be trusted."""
        first, *further = self.looks
        if first.score:
            said = (
                f"The commitment is {self.described(first.method)}, and its test error is "
                f"{with_error(first.score)}."
            )
        else:
            said = f"The commitment was {strong(self.label(first.method))}, with other settings."
        if further:
            return (
                f"{said} Then came {strong(count(len(further), 'further look'))}: a test error "
                "that helps to choose is no longer a fair one."
            )
        if first.score:
            return f"{said} With only one look at the test set, that is a fair estimate."
        return f"{said} To test these settings would be a further look."


def _one_more_look(trial: Trial, method: str) -> dict[str, Any]:
    name = trial.named(method)
    if name in trial.scores:
        raise Undefined(f"You have seen the test error of {trial.label(name)} already.")
    return {"opened": (*trial.opened, look(trial.table, trial.folds, trial.learner, name).number)}


@given(Trial)
def commit(trial: Trial, method: str) -> dict[str, Any]:
    return _one_more_look(trial, method)


@given(Trial)
def look_again(trial: Trial, method: str) -> dict[str, Any]:
    return _one_more_look(trial, method)


def go_back(table: TableSource, opened: Record) -> dict[str, Any]:
    """A scene brings its own folds and seed, which may not be those of the commitment."""
    first = next(iter(looks_at(table, opened)), None)
    return {"folds": first.folds, "seed": first.seed_like(table.seed)} if first else {}


GO_BACK = Button("Back to the commitment’s folds", go_back)
COMMIT = Button("Commit, and open the test set", commit)
LOOK_AGAIN = Button("Look again (it is counted)", look_again)


@given(Trial)
def cv_and_test(trial: Trial, method: str) -> Figure:
    methods, scores = trial.found.methods, trial.scores
    x = trial.error_axis(*scores.values(), close_up=True)
    chosen, marks = trial.found.winner if method == WINNER else method, list[Mark]()
    for y, (name, found) in enumerate(methods.items()):
        if name == chosen:
            marks.append(boxes(x.low, x.high, y - 0.5, y + 0.5, looks.MUTED, alpha=0.14))
        shift = 0.18 * (name in scores)
        marks += [
            whisker(found, y - shift, looks.CROSS_VALIDATION),
            cv_dot(found, y - shift, label=not y),
        ]
        if name in scores:
            score = scores[name]
            marks += [
                whisker(score, y + shift, looks.TEST),
                dots(score.error, y + shift, looks.TEST, "Test error", label=False, size=17),
            ]
    return Figure(
        "CV error (green) and test error (pink)" if scores else "CV error: the test set is sealed",
        x,
        trial.method_axis(),
        marks,
        lambda: (
            trial.found.columns()
            | {"test_error": [scores[name].error if name in scores else None for name in methods]}
        ),
    )


@given(Trial)
def record_of_looks(trial: Trial) -> Table:
    body: list[tuple[str | Cell, ...]] = [
        (
            f"Look {i + 1}" if i else "Commitment",
            trial.label(each.method),
            Cell(each.score.error) if each.score else "other settings",
        )
        for i, each in enumerate(trial.looks)
    ]
    return Table(
        f"Looks at the {count(held_out_count(trial.data), 'test row')}: {len(body)}",
        ("Look", "Method", "Test error"),
        body or [("Commitment", "none yet", "sealed")],
        current=0,
        footnote="Another method, or other settings, needs another look. The report counts them.",
    )


@given(Trial)
def sentence(trial: Trial, method: str) -> str:
    if trial.looks:
        return trial.verdict()
    name = trial.named(method)
    return (
        f"The test set is sealed. {trial.described(name)} has a CV error of "
        f"{with_error(trial.found[name])}."
        + if_live(" Commit to it to see its test error.", COMMIT.name)
    )


@given(Trial)
def formula(trial: Trial) -> Formula:
    rows, score = held_out_count(trial.data), next(iter(trial.scores.values()), None)
    error, spread = map(tex, score) if score else ("?", "?")
    return Formula(
        rf"\text{{test error}} = \frac1{{{rows}}} \sum_i L(y_i, \hat f(x_i)) = {error}",
        rf"\text{{SE}} = \text{{sd(row losses)}} / \sqrt{{{rows}}} = {spread}",
    )


@given(Trial)
def numbers(trial: Trial) -> Results:
    results: dict[str, float | str] = {"looks": len(trial.looks)}
    if trial.looks:
        results["commitment"] = trial.looks[0].method
    for name, score in trial.scores.items():
        results |= {f"{name}_test_error": score.error, f"{name}_test_se": score.standard_error}
    return results


def idle_way_back(table: TableSource, folds: int, opened: Record) -> list[str]:
    here = go_back(table, opened).items() <= {"folds": folds, "seed": table.seed}.items()
    return [GO_BACK.name] * here


def ignores(table: TableSource, folds: int, opened: Record) -> list[str]:
    done = COMMIT if looks_at(table, opened) else LOOK_AGAIN
    return [done.name, *idle_way_back(table, folds, opened)]


VIEW = View(
    "test",
    "Testing",
    [
        Tile(
            [cv_and_test, record_of_looks],
            sentence,
            controls=[METHOD, COMMIT, LOOK_AGAIN, FOLDS, GO_BACK, OPENED],
            layout="aaabb",
        )
    ],
    formula,
    question="How good is the method that you chose?",
    numbers=numbers,
    ignores=ignores,
    families=EVERY_FAMILY,
)
