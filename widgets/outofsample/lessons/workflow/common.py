"""The controls, words and drawings that this lesson's views share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from outofsample.data.dataset import Dataset
from outofsample.data.sources import TableSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Cell, Table
from outofsample.live.controls import Choice, Numbers, Slider
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, dots, segments
from outofsample.live.words import count, number, strong
from outofsample.stats.arrays import Ints, Undefined
from outofsample.stats.comparison.comparing import Comparison, Method, Score
from outofsample.studies.common.own_learner import OwnLearner
from outofsample.studies.workflow.comparison import FEWEST_FOLDS, comparison, most_folds, split

from ..drawings.families import loss_label

WINNER = "winner"
LABELS = {
    "empty": "No features",
    "full": "All features",
    "best": "Best subset",
    "forward": "Forward selection",
    "ridge": "Ridge",
    "lasso": "Lasso",
    "pcr": "Principal components",
    "pls": "Partial least squares",
}
_SLIVER = 0.3  # of an axis


def _fold_steps(table: TableSource) -> range:
    return range(FEWEST_FOLDS, most_folds(table) + 1)


def _methods(learner: OwnLearner | None) -> dict[str, str]:
    return {WINNER: "The lowest CV error", **LABELS} | ({"own": learner.label} if learner else {})


FOLDS = Slider("folds", "Folds k", _fold_steps)
METHOD = Choice("method", "Method", _methods, WINNER)
OPENED = Numbers("opened", "Looks at the test set", grows=True)


@dataclass(frozen=True)
class Contest:
    """The comparison on the current data, for `parts.given`."""

    table: TableSource
    folds: int
    learner: OwnLearner | None

    @cached_property
    def data(self) -> Dataset:
        return split(self.table)

    @property
    def found(self) -> Comparison:
        return comparison(self.table, self.folds, self.learner)

    def label(self, name: str) -> str:
        return _methods(self.learner).get(name, "Your own learner")

    def named(self, method: str) -> str:
        """The method that the control means. It must have been able to run."""
        if method in self.found.left_out:
            raise Undefined(self.why_not(method))
        return self.found.winner if method == WINNER else method

    def why_not(self, name: str) -> str:
        return f"“{self.label(name)}” is left out. {self.found.left_out[name]}"

    def setting(self, name: str) -> str:
        """What tuning picked. A category counts as one feature."""
        method = self.found[name]
        if method.parameter == "penalty":
            return f"λ = {number(method.pick)}"
        nouns = {"size": "feature", "components": "component"}
        return count(method.pick, nouns[method.parameter]) if method.parameter else ""

    def described(self, name: str) -> str:
        setting = self.setting(name)
        return strong(self.label(name)) + f" ({setting})" * bool(setting)

    def error_axis(self, *others: Method | Score, close_up: bool = False) -> Axis:
        """A method that does far worse than the empty model runs off the scale.

        In a `close_up` so does the empty model, if it would squeeze the rest into a sliver.
        """
        label, empty = loss_label(self.table), self.found["empty"]
        shown = [each for each in self.found.methods.values() if each.error <= 1.5 * empty.error]
        rest = [ends(each) for each in (*shown, *others) if each is not empty]
        whole = Axis.around(label, ends(empty), *rest)
        if close_up and rest and 0 < np.ptp(rest) < _SLIVER * (whole.high - whole.low):
            return Axis.around(label, *rest, pad=0.2)
        return whole

    def method_axis(self) -> Axis:
        return Axis.named([self.label(name) for name in self.found.methods], downward=True)

    def ranking(self, title: str, current: str) -> Table:
        methods, notes = self.found.methods, [*map(self.why_not, self.found.left_out)]
        notes += [
            f"{self.label(name)}: the fit is separated in {count(each.separated_folds, 'fold')}."
            for name, each in methods.items()
            if each.separated_folds
        ]
        body = [
            (self.label(name), self.setting(name), Cell(each.error), Cell(each.standard_error))
            for name, each in methods.items()
        ]
        header = "Method", "Pick", "CV error", "SE"
        return Table(title, header, body, list(methods).index(current), " ".join(notes))


def ends(score: Method | Score) -> tuple[float, float]:
    return max(score.error - score.standard_error, 0), score.error + score.standard_error


def with_error(score: Method | Score) -> str:
    return f"{strong(score.error)} ± {number(score.standard_error, 2)}"


def whisker(score: Method | Score, y: float, look: Look) -> Mark:
    low, high = ends(score)
    return segments(low, y, high, y, look.solid, "±1 standard error", width=2.5)


def cv_dot(score: Method | Score, y: float, label: str | bool = False) -> Mark:
    return dots(score.error, y, looks.CROSS_VALIDATION, "CV error", label=label, size=14)


def largest_slopes(data: Dataset, method: Method, most: int) -> Ints:
    """The columns with the largest effect of one standard deviation, in their own order."""
    assert method.coef is not None
    return np.sort(np.argsort(-np.abs(method.coef[1:] * data.X.std(axis=0)), kind="stable")[:most])
