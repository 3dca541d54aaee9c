"""Judging yes/no predictions at one threshold, or at all of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Undefined, finite_array
from .families import BINOMIAL
from .losses import event_cut
from .result import Result, plain


@dataclass(frozen=True, eq=False, repr=False)
class ConfusionMatrix(Result):
    """Counts of rows: numbers for one threshold, and arrays for several."""

    threshold: Any
    true_positives: Any
    false_positives: Any
    false_negatives: Any
    true_negatives: Any

    @property
    def error_rate(self) -> Any:
        wrong = self.false_positives + self.false_negatives
        return wrong / (wrong + self.true_positives + self.true_negatives)

    @property
    def sensitivity(self) -> Any:
        """The share of events that were predicted: the true positive rate."""
        return _share(self.true_positives, self.false_negatives, "No row is an event")

    @property
    def specificity(self) -> Any:
        """The share of the other rows that were not: 1 − the false positive rate."""
        return _share(self.true_negatives, self.false_positives, "Every row is an event")

    @property
    def precision(self) -> Any:
        """The share of predicted events that happened."""
        return _share(self.true_positives, self.false_positives, "No event is predicted")

    def columns(self) -> dict[str, Any]:
        shown = self._shown() | {"error_rate": self.error_rate}
        return {name: np.ravel(value) for name, value in shown.items()}


@dataclass(frozen=True, eq=False, repr=False)
class Roc(Result):
    """From (0, 0) to (1, 1). At each point, scores above its threshold predict the event."""

    auc: float  # the chance that an event outscores another row, with ties counted as half
    thresholds: Floats  # each distinct score from the highest down, and then −∞
    false_positive_rate: Floats
    true_positive_rate: Floats

    def columns(self) -> dict[str, Any]:
        return {name: value for name, value in self._shown().items() if name != "auc"}


def confusion_matrix(
    y: ArrayLike, probabilities: ArrayLike, *, threshold: ArrayLike = 0.5
) -> ConfusionMatrix:
    """Predict the event where its probability exceeds `threshold`, or each of several.

    The result has `.true_positives`, `.false_positives`, `.false_negatives` and `.true_negatives`,
    and from them `.error_rate`, `.sensitivity`, `.specificity` and `.precision`.
    """
    events, others = _by_class(y, probabilities, "probabilities")
    cuts = finite_array(threshold, "threshold")
    for name, values in {"threshold": cuts, "probabilities": np.append(events, others)}.items():
        if len(outside := values[(values < -1e-9) | (values > 1 + 1e-9)]):
            raise ValueError(f"{name} must lie between 0 and 1, not {outside[0]:g}.")
    missed, cleared = (np.searchsorted(each, event_cut(cuts), "right") for each in (events, others))
    counts = len(events) - missed, len(others) - cleared, missed, cleared
    return ConfusionMatrix(plain(cuts), *map(plain, counts))


def roc(y: ArrayLike, scores: ArrayLike) -> Roc:
    """The ROC curve and the area under it. Higher scores, such as probabilities, mean the event.

    The result has `.false_positive_rate`, `.true_positive_rate`, `.thresholds` and `.auc`.
    """
    events, others = _by_class(y, scores, "scores")
    if not len(events) or not len(others):
        raise Undefined("An ROC curve needs rows of both classes, but these are all of one.")
    thresholds = np.append(np.union1d(events, others)[::-1], -np.inf)
    true, false = (
        1 - np.searchsorted(each, thresholds, "right") / len(each) for each in (events, others)
    )
    return Roc(float(np.trapezoid(true, false)), thresholds, false, true)


def _by_class(y: ArrayLike, scores: ArrayLike, name: str) -> tuple[Floats, Floats]:
    """The sorted scores of the events, and of the other rows."""
    values = finite_array(scores, name)
    if values.ndim != 1 or values.shape != np.shape(y):
        raise ValueError(
            f"y and {name} must each have one value a row, "
            f"not shapes {np.shape(y)} and {values.shape}."
        )
    response, _ = BINOMIAL.response(y, len(values))
    return np.sort(values[response == 1]), np.sort(values[response == 0])


def _share(part: Any, rest: Any, cause: str) -> Any:
    if not np.all(part + rest):
        raise Undefined(f"{cause}, so this share has no value.")
    return part / (part + rest)
