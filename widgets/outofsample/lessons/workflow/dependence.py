"""The views of rows that come in groups, and of rows in order of time."""

from dataclasses import dataclass

import numpy as np

from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Slider
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.marks import Mark, cursor, dots, layer, line, segments
from outofsample.live.words import number, short, strong, tex, with_margin
from outofsample.studies.common.monte_carlo import Simulated
from outofsample.studies.workflow.dependence import RUNS, dependent

from ..answers import one_of_three
from ..drawings.margins import margin_band
from .repeats import SHUFFLED

_STEPS = (0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95)
CORRELATION = Slider("correlation", "Correlation ρ", _STEPS, 0.9, whole=False)
VERDICTS = ("Too little", "About right", "Too much")


@dataclass(frozen=True)
class Kind:
    """Its methods are the parts of a view."""

    name: str
    x: Axis
    alike: str  # what the correlation is between
    repair: str  # the folds that respect it
    new: str  # what we want to predict

    def _fold(self, seed: int, correlation: float, repaired: bool) -> Figure:
        found = dependent(self.name, seed, correlation)
        x, y, fold = found.x, found.y, found.folds[repaired]
        seen, held = fold.training, fold.held_out
        later = np.setdiff1d(np.arange(len(x)), [*seen, *held])
        misses = segments(
            x[held], y[held], x[held], y[fold.nearest], looks.RESIDUAL, "Miss", width=2
        )
        marks = [
            dots(x[later], y[later], looks.MUTED, "Not used", label=False, size=6, hollow=True),
            dots(x[seen], y[seen], looks.TRAINING, "Training", label=False, size=8, alpha=0.7),
            dots(x[held], y[held], looks.HELD_OUT, "Held out", label=False, size=11),
            *layer("misses", misses),
        ]
        every_y = y, *(dependent(self.name, seed, each).y for each in _STEPS)
        title = f"A {self.repair if repaired else 'shuffled'} fold: green is held out"
        return Figure(title, self.x, Axis.around("Response y", *every_y), marks)

    def shuffled_fold(self, seed: int, correlation: float) -> Figure:
        return self._fold(seed, correlation, repaired=False)

    def repaired_fold(self, seed: int, correlation: float) -> Figure:
        return self._fold(seed, correlation, repaired=True)

    def error_by_correlation(self, seed: int, correlation: float) -> Figure:
        ways = (
            ("Shuffled folds", SHUFFLED, 0.6),
            (f"{self.repair.capitalize()} folds", looks.CROSS_VALIDATION, 0.3),
            (f"True, on {self.new}", looks.TEST, 0.7),
        )
        marks: list[Mark] = [cursor(correlation)]
        for way, (name, look, at) in enumerate(ways):
            errors = Simulated.joined(
                [dependent(self.name, seed, r).errors.at(way) for r in _STEPS]
            )
            drawn = margin_band(_STEPS, errors, look), line(_STEPS, errors.mean, look, name, at=at)
            marks += layer("repaired", *drawn) if way == 1 else drawn
        x = Axis(f"Correlation {self.alike}", -0.03, 1)
        return Figure(f"The mean over {RUNS} samples", x, Axis("Mean squared error", 0, 2.6), marks)

    def sentence(self, seed: int, correlation: float) -> str:
        errors = dependent(self.name, seed, correlation).errors
        shuffled, repaired, true = map(with_margin, errors.mean, errors.margin)
        return (
            f"With a correlation of {short(correlation)} {self.alike}, shuffled folds report "
            f"{shuffled} and {self.repair} folds {repaired}. "
            f"The true test error on {self.new} is {true}."
        )

    def formula(self, seed: int, correlation: float) -> Formula:
        shuffled = dependent(self.name, seed, correlation).errors.mean[0]
        return Formula(
            r"E(y_i - y_j)^2 = 2\,(1 - \text{Corr}(y_i, y_j))",
            rf"\text{{next neighbours: }} 2\,(1 - {short(correlation)}) = "
            rf"{tex(2 * (1 - correlation))} \qquad \text{{shuffled folds: }} {tex(shuffled)}",
        )

    def numbers(self, seed: int, correlation: float) -> Results:
        names = "shuffled_error", f"{self.repair}_error", "true_error"
        return dict(zip(names, dependent(self.name, seed, correlation).errors.mean, strict=True))

    def verdict(self, seed: int, correlation: float) -> Answer:
        shuffled, _, true = dependent(self.name, seed, correlation).errors.mean
        return Answer(
            one_of_three(VERDICTS, first=shuffled < 0.9 * true, last=shuffled > 1.1 * true),
            f"They report {strong(shuffled, 2)}, and the true test error is {number(true, 2)}.",
        )

    def view(self, label: str, question: str) -> View:
        figures = [self.shuffled_fold, self.repaired_fold, self.error_by_correlation]
        return View(
            self.name,
            label,
            [Tile(figures, self.sentence, sliders=[CORRELATION], layout="ac/bc")],
            self.formula,
            question=question,
            numbers=self.numbers,
            sampled=Sampled("shuffled_error", "Simulated mean error with shuffled folds"),
            families=EVERY_FAMILY,
        )


GROUPS = Kind("groups", Axis("Age", 19, 80), "within a patient", "grouped", "new patients")
TIME = Kind("time", Axis("Day", 0, 74), "from day to day", "forward", "later days")
GROUPS_VIEW = GROUPS.view("Groups", "What if several rows come from one patient?")
TIME_VIEW = TIME.view("Time", "What if the rows come in order of time?")
