"""What several views of this lesson share."""

from dataclasses import dataclass
from typing import Any

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis, Scale
from outofsample.live.looks import Look
from outofsample.live.marks import Mark, dots, hline, line
from outofsample.live.words import count, percent, strong
from outofsample.stats.arrays import Floats
from outofsample.studies.common.fits import degrees
from outofsample.studies.common.kfold import k_fold
from outofsample.studies.common.own_learner import OwnLearner
from outofsample.studies.crossval.many_samples import Estimates, Tracking, estimates, tracking
from outofsample.studies.crossval.one_sample import MOST_LEARNER_FOLDS, learner_error, shortcut

from ..drawings.axes import error_axis
from ..drawings.families import loss_label, refits_note

Steps = tuple[int, ...]

OWN = Look("purple", (3, 3))


@dataclass(frozen=True)
class Simulation:
    """One degree cross-validated in many samples, and where the slider for k stands."""

    curve: CurveSource
    degree: int
    folds: int
    folds_steps: Steps
    draft: bool

    @property
    def at(self) -> int:
        return self.folds_steps.index(self.folds)

    @property
    def runs(self) -> Estimates:
        return estimates(self.curve, self.degree, self.folds_steps, self.draft)

    @property
    def tracking(self) -> Tracking:
        return tracking(self.curve, self.degree, self.folds_steps, self.draft)


def full_simulation(curve: CurveSource, degree: int, folds: int, folds_steps: Steps) -> Simulation:
    return Simulation(curve, degree, folds, folds_steps, draft=False)


def steady_errors(curve: CurveSource) -> Floats:
    """CV errors that do not depend on k, so that an axis made from them holds still."""
    if curve.family == "gaussian" and curve.groups is None:
        return shortcut(curve).mse
    return k_fold(curve, min(curve.group_count, 10)).error


def around_the_lowest(curve: CurveSource) -> Axis:
    """Errors around the best degree's. Fewer rows give more scatter, so they get more room."""
    errors, label = steady_errors(curve), loss_label(curve)
    lowest = errors.min()
    if lowest <= 1e-3 * errors[0]:  # with next to no noise, the fall to 0 is all there is to see
        return error_axis(label, errors[0], pad=0.3)
    ends = lowest / (1.3 + min(20 / curve.n, 2)), lowest * (1.6 + 100 / curve.n)
    return Axis.around(label, ends, scale="log", pad=0)


def error_by_degree(
    curve: CurveSource, folds: int, learner: OwnLearner | None
) -> list[Mark | None]:
    """The cross-validation curve, and its lowest point."""
    result, name = k_fold(curve, folds), f"{folds:,}-fold CV error"
    lowest = f"Lowest: degree {result.pick}"
    return [
        line(degrees(curve), result.error, looks.CROSS_VALIDATION, name, markers=True, at=0.1),
        learner_line(curve, folds, learner),
        dots(result.pick, result.error[result.pick], looks.PICK, "Lowest", label=lowest, size=17),
    ]


def errors_table(curve: CurveSource, folds: int, learner: OwnLearner | None) -> dict[str, Any]:
    result = k_fold(curve, folds)
    columns = {
        "degree": degrees(curve),
        "CV error": result.error,
        "standard error": result.standard_error,
    }
    return columns | learner_column(curve, folds, learner)


def learner_column(curve: CurveSource, folds: int, learner: OwnLearner | None) -> dict[str, Any]:
    return {learner.label_on(curve): learner_error(curve, folds, learner)} if learner else {}


def learner_line(curve: CurveSource, folds: int, learner: OwnLearner | None) -> Mark | None:
    if learner is None or (error := learner_error(curve, folds, learner)) is None:
        return None
    return hline(error, OWN, learner.label_on(curve), at=0.5, width=2.5)


def learner_note(curve: CurveSource, folds: int, learner: OwnLearner | None) -> str:
    if learner is None:
        return ""
    if refusal := learner.refusal(curve):
        return f" {refusal}"
    if (error := learner_error(curve, folds, learner)) is None:
        return f" {learner.label} is scored on up to {MOST_LEARNER_FOLDS} folds."
    return f" With the same folds, {learner.label_on(curve)} scores {strong(error)}."


def folds_note(curve: CurveSource, folds: int, degree: int) -> str:
    """A sentence on what went wrong in this degree's folds, if anything did."""
    result = k_fold(curve, folds)
    note = refits_note(
        "fold",
        one_class=result.one_class_folds[degree],
        separated=result.separated_folds[degree],
        capped=bool(result.capped[degree]),
    )
    if note or not (fell_back := result.deficient_folds[degree]):
        return note
    return f" In {count(fell_back, 'fold')}, too few inputs forced a lower degree."


def scale_for(runs: Estimates) -> Scale:
    """Logarithmic where even leave-one-out is wild."""
    return "log" if runs.wild[-1] else "linear"


def caveat(runs: Estimates, at: int) -> str:
    """A sentence where the simulated means should not be taken at face value, else nothing."""
    if runs.fell_back[at]:
        return f" In {percent(runs.fell_back[at])} of samples, too few rows forced a lower degree."
    if runs.wild[at]:
        return (
            " A few fits extrapolate wildly and swamp the means: try more rows or a lower degree."
        )
    return ""
