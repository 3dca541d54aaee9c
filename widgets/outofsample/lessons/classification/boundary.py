"""The view of a decision boundary in two inputs."""

from dataclasses import dataclass, replace

import numpy as np

from outofsample import stats
from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.controls import Choice, Slider
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, band, cursor, dots, hline, layer, line, text
from outofsample.live.parts import given
from outofsample.live.words import clipped, count, strong
from outofsample.stats.arrays import Floats
from outofsample.studies.classification import boundary as study

from ..drawings import curves
from ..drawings.axes import log_axis
from ..drawings.families import event, separation_note
from ..drawings.held_out import test_band
from . import common


def _neighbour_counts(curve: CurveSource, classifier: str) -> tuple[int, ...]:
    return study.neighbour_counts(curve) if classifier == "neighbours" else (1,)


def _degrees(classifier: str) -> tuple[int, ...]:
    return study.DEGREES if classifier == "logistic" else (1,)


def _second_inputs(curve: CurveSource) -> dict[str, str]:
    return {name: name for name in study.second_inputs(curve)} or {"": "Input x₂"}


CLASSIFIER = Choice(
    "classifier",
    "Classifier",
    {"neighbours": "Nearest neighbours", "logistic": "Logistic regression"},
    default="neighbours",
)
SECOND_INPUT = Choice("second_input", "Second input", _second_inputs)
# The classifier that is not in use has a slider of one step, which the page does not show.
NEIGHBOURS = Slider("neighbours", "Neighbours k", _neighbour_counts, default=9)
DEGREE = Slider("boundary_degree", "Polynomial degree", _degrees, default=3)


@dataclass(frozen=True)
class _Shown:
    curve: CurveSource
    second_input: str
    by_neighbours: bool
    found: study.Classifiers
    value: int

    @property
    def place(self) -> int:
        return self.found.values.index(self.value)

    def name(self, value: int) -> str:
        return f"k = {value}" if self.by_neighbours else f"degree {value}"


def _shown(
    curve: CurveSource,
    second_input: str,
    classifier: str,
    neighbours: int,
    neighbours_steps: tuple[int, ...],
    boundary_degree: int,
) -> _Shown:
    by_neighbours = classifier == "neighbours"
    values = tuple(neighbours_steps) if by_neighbours else study.DEGREES
    found = study.classifiers(curve, second_input, classifier, values)
    return _Shown(
        curve, second_input, by_neighbours, found, neighbours if by_neighbours else boundary_degree
    )


def _region(rings: list[Floats]) -> Mark | None:
    """One polygon. It goes back to its start after each ring, so the joins enclose nothing."""
    if not rings:
        return None
    x, y = np.vstack([part for ring in rings for part in (ring, rings[0][:1])]).T
    return band(x, y, y[0], common.CLASSES[1], alpha=0.16)


def _paths(paths: list[Floats], look: Look, name: str, width: float) -> list[Mark]:
    return [line(path[:, 0], path[:, 1], look, name, label=False, width=width) for path in paths]


@given(_shown)
def decision_boundary(shown: _Shown) -> Figure:
    curve, outline = shown.curve, shown.found.outlines[shown.place]
    plane = study.plane(curve, shown.second_input)
    (left, bottom), (right, top) = plane.centre - plane.radius, plane.centre + plane.radius
    # The boundaries are named above the rows, since a label among them would hide some.
    above = top + 0.06 * (top - bottom)
    name = shown.name(shown.value) if shown.by_neighbours else f"Degree {shown.value}"
    marks = layer("boundary", _region(outline.rings))
    if curve.simulated:
        marks += layer(
            "bayes",
            *_paths(study.bayes(curve)[0].boundary, looks.TRUTH, "Bayes boundary", 2),
            text(right, above, ["Bayes (dashed)"], looks.TRUTH, align="right"),
        )
    marks += layer(
        "boundary",
        *_paths(outline.boundary, looks.FIT, name, 3),
        text(left, above, [name], looks.FIT, align="left"),
    )
    # The classes are named below the rows: among them, a name could land in the other's region.
    below, (no, yes) = bottom - (above - top), (clipped(level, 16) for level in curve.levels)
    marks += [
        *common.classes(curve, plane.X[:, 0], plane.X[:, 1], plane.y, label=False),
        text(left, below, [f"● {no}"], common.CLASSES[0], align="left"),
        text(right, below, [f"▲ {yes}"], common.CLASSES[1], align="right"),
    ]
    labels = ("Input x₁", "Input x₂") if curve.simulated else (curve.x_label, shown.second_input)
    across = Axis.around(labels[0], left, right, pad=0.02)
    up = replace(Axis.around(labels[1], bottom, top), low=2 * below - bottom, high=2 * above - top)
    some = f", in {len(plane.y):,} random rows" * (len(plane.y) < curve.n)
    return Figure(f"Two inputs and two classes{some}", across, up, marks)


@given(_shown)
def error_rates(shown: _Shown) -> Figure:
    found, now, values = shown.found, shown.value, shown.found.values
    held_out = found.cross_validated
    marks = [
        cursor(now),
        *curves.error_curve(values, found.training, now, looks.TRAINING, "Training", at=0.15),
        *layer(
            "cross-validation",
            *curves.error_curve(values, held_out, now, looks.CROSS_VALIDATION, "Cross-validated"),
            dots(found.pick, held_out[values.index(found.pick)], looks.PICK, "Pick", size=20),
        ),
    ]
    if shown.curve.simulated:
        marks += layer(
            "test",
            *curves.error_curve(values, found.test, now, looks.TEST, "Test", at=0.15),
            hline(study.bayes(shown.curve)[1], looks.TRUTH, "Bayes error"),
        )
    test = found.tested.error if found.tested else found.test
    if found.tested:
        drawn = curves.error_curve(values, test, now, looks.TEST, "Test", at=0.15)
        marks += layer("test", test_band(values, found.tested), *drawn)
    if shown.by_neighbours:
        ticks = [k for k in (1, 3, 9, 31, 99) if k <= values[-1]]
        across = log_axis("Neighbours k (log scale)", 0.85, 1.2 * values[-1], ticks)
    else:
        across = Axis.counting("Polynomial degree", values[0], values[-1])
    up = Axis.around("Error rate", 0, found.training, held_out, test, scale="percent")
    title = f"The error rate at each {'k' if shown.by_neighbours else 'degree'}"
    return Figure(title, across, replace(up, low=-0.03 * up.high), marks)


@given(_shown)
def sentence(shown: _Shown) -> str:
    found, at = shown.found, shown.place
    new, rows = (
        (found.test, "new") if shown.curve.simulated else (found.cross_validated, "held-out")
    )
    said = (
        f"With {shown.name(shown.value)}, {strong(common.rate(found.training[at]))} of the "
        f"training rows and {strong(common.rate(new[at]))} of {rows} rows are classified wrongly. "
        f"Cross-validation picks {strong(shown.name(found.pick))}."
    )
    said += separation_note(shown.curve) * bool(found.separated[at])
    said += common.test_rate(found.tested.at(at)) if found.tested else ""
    return said + common.one_class_note(study.plane(shown.curve, shown.second_input).y)


@given(_shown)
def formula(shown: _Shown) -> Formula:
    if shown.by_neighbours:
        model = rf"\hat p = \text{{share of events among the {count(shown.value, 'nearest row')}}}"
    else:
        terms = rf"\sum_{{i + j \le {shown.value}}} b_{{ij}}\, x_1^i x_2^j"
        model = rf"\log\frac{{\hat p}}{{1 - \hat p}} = {terms}"
    return Formula(model, r"\text{decision boundary: } \hat p = \tfrac12")


@given(_shown)
def numbers(shown: _Shown) -> Results:
    found, at = shown.found, shown.place
    results = {
        "training_error_rate": found.training[at],
        "cv_error_rate": found.cross_validated[at],
        "pick": found.pick,
    }
    if shown.curve.simulated:
        results |= {"test_error_rate": found.test[at], "bayes_error": study.bayes(shown.curve)[1]}
    elif found.tested:
        results["test_error_rate"] = found.tested.error[at]
    return results


def code(
    curve: CurveSource, second_input: str, classifier: str, neighbours: int, boundary_degree: int
) -> Results:
    if curve.real:
        X = np.column_stack([curve.x, curve.real.columns()[second_input]])
        X = 2 * (X - X.min(axis=0)) / np.ptp(X, axis=0) - 1  # so that both inputs count alike
        rows = np.sort(curve.rng("fewer rows").permutation(curve.n)[:1000])
        X, y, groups = X[rows], curve.y[rows], curve.real.take(rows).groups
    else:
        X = np.column_stack([curve.x, curve.rng("second input").uniform(-1, 1, curve.n)])
        odds = (curve.truth(curve.x) / (1 - curve.truth(curve.x))) ** 2 * np.exp(5 * X[:, 1])
        y, groups = 1.0 * (curve.rng("classes").random(curve.n) < odds / (1 + odds)), None
    by_neighbours = classifier == "neighbours"
    model = stats.NearestNeighbour(neighbours) if by_neighbours else stats.Logistic(boundary_degree)
    folds = min(10, curve.group_count)
    held_out = stats.cross_validate(
        model, X, y, folds=folds, groups=groups, rng=curve.seed, loss="zero_one"
    )
    return {"cv_error_rate": held_out.error}


def _found(curve: CurveSource, classifier: str) -> study.Classifiers:
    values = study.neighbour_counts(curve) if classifier == "neighbours" else study.DEGREES
    return study.classifiers(curve, "", classifier, values)


def error_of_one_neighbour(curve: CurveSource) -> Answer:
    error = _found(curve, "neighbours").test[0]
    return Answer(
        100 * error,
        "The Bayes classifier gets only "
        f"{common.rate(study.bayes(curve)[1])} wrong. The small islands follow the noise.",
    )


def one_input(curve: CurveSource) -> str:
    return "" if study.second_inputs(curve) else "This scene needs two numeric features."


def two_inputs(curve: CurveSource) -> str:
    return (
        f"Now each row has two inputs. Triangles are {event(curve)}, and circles are not. Where on "
        f"this map should we say {event(curve)}?"
    )


@given(_shown)
def held_out_with_one(shown: _Shown) -> Answer:
    training = common.rate(shown.found.training[0])
    return Answer(100 * shown.found.cross_validated[0], f"Of training rows, {training} are wrong.")


@given(_shown)
def picked(shown: _Shown) -> str:
    return (
        "Cross-validation picks the classifier that gets the fewest held-out rows wrong. Here that "
        f"is {shown.name(shown.found.pick)}: try it."
    )


VIEW = View(
    "boundary",
    "Boundary",
    [
        Tile(
            [decision_boundary, error_rates],
            sentence,
            sliders=[NEIGHBOURS, DEGREE],
            controls=[CLASSIFIER, SECOND_INPUT],
        )
    ],
    formula,
    question="How flexible should a decision boundary be?",
    numbers=numbers,
    sampled=Sampled(
        "test_error_rate", "Test error rate", theory="bayes_error", theory_label="Bayes error"
    ),
    code=code,
    families=common.YES_NO,
    suitable_data=common.SINE,
)
