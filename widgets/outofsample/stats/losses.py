"""What a prediction costs. Every estimate of error is the mean of a loss over rows.

Predictions are means: for a yes/no response, the probability of the event.
"""

from typing import Literal, TypeAlias

import numpy as np

from .arrays import Bools, Floats, Undefined
from .families import BINOMIAL, GAUSSIAN, POISSON, Family

LossName: TypeAlias = Literal["squared", "deviance", "zero_one"]

# Deviance takes no probability, or mean count, as less than this. A yes/no row costs at most 69.08.
LEAST_MEAN = 1e-15
# A probability this near to a threshold equals it, but for rounding.
TIED_PROBABILITY = 1e-9


def representable(values: Floats) -> Floats:
    if not np.isfinite(values).all():
        raise Undefined("This fit gives numbers too large to compute. Try a simpler model.")
    return values


def event_cut(threshold: float | Floats = 0.5) -> Floats:
    """A probability above this predicts the event: it passes the threshold, beyond rounding."""
    return threshold + TIED_PROBABILITY * np.minimum(threshold, 1 - threshold)


class Loss:
    name: LossName

    def __call__(self, y: Floats, predictions: Floats) -> Floats:
        """Each row's loss. The arguments broadcast."""
        raise NotImplementedError

    def no_information(self, y: Floats, predictions: Floats) -> Floats:
        """γ: the mean loss over all pairs of (n,) responses and (..., n) predictions."""
        values, counts = np.unique(y, return_counts=True)
        means = [self(value, predictions).mean(axis=-1) for value in values]
        return np.stack(means, axis=-1) @ (counts / len(y))

    def capped(self, y: Floats, predictions: Floats) -> Bools | None:
        """Where the loss was cut off. None for a loss that has no cap."""
        return None

    def __repr__(self) -> str:
        return repr(self.name)


class _Squared(Loss):
    name = "squared"

    def __call__(self, y: Floats, predictions: Floats) -> Floats:
        with np.errstate(over="ignore"):
            errors = predictions - y
            np.square(errors, out=errors)
        representable(errors.max(initial=0))
        return errors

    def no_information(self, y: Floats, predictions: Floats) -> Floats:
        # Measured from y[0], a constant response has exactly no variance, and so no overfit.
        y, predictions = y - y[0], predictions - y[0]
        return y.var() + np.mean((predictions - y.mean()) ** 2, axis=-1)


class _ZeroOne(Loss):
    name = "zero_one"

    def __call__(self, y: Floats, predictions: Floats) -> Floats:
        return ((predictions > event_cut()) != y).astype(float)


class _WrongClass(Loss):
    """For predictions that are themselves classes, numbered as y is."""

    name = "zero_one"

    def __call__(self, y: Floats, predictions: Floats) -> Floats:
        return np.not_equal(predictions, y).astype(float)


class _BinomialDeviance(Loss):
    name = "deviance"

    def __call__(self, y: Floats, predictions: Floats) -> Floats:
        return 0 - 2 * np.log(np.clip(self.given_to(y, predictions), LEAST_MEAN, 1))

    def capped(self, y: Floats, predictions: Floats) -> Bools:
        return self.given_to(y, predictions) < LEAST_MEAN

    def given_to(self, y: Floats, predictions: Floats) -> Floats:
        """The probability of what happened."""
        return (1 - y) + (2 * y - 1) * predictions


class _ObservedClassDeviance(_BinomialDeviance):
    """For any number of classes, where a prediction is the probability of the row's own."""

    def given_to(self, y: Floats, predictions: Floats) -> Floats:
        return predictions


class _PoissonDeviance(Loss):
    name = "deviance"

    def __call__(self, y: Floats, predictions: Floats) -> Floats:
        return POISSON.deviance(y, np.log(np.maximum(predictions, LEAST_MEAN)))

    def no_information(self, y: Floats, predictions: Floats) -> Floats:
        # Deviance splits about the mean response, as squared error does.
        mean = np.asarray(y.mean())
        return self(y, mean).mean() + self(mean, predictions).mean(axis=-1)

    def capped(self, y: Floats, predictions: Floats) -> Bools:
        return (predictions < LEAST_MEAN) & (y > 0)


SQUARED, ZERO_ONE = _Squared(), _ZeroOne()
WRONG_CLASS, OBSERVED_CLASS_DEVIANCE = _WrongClass(), _ObservedClassDeviance()
# Each family's own loss comes first.
_LOSSES: dict[Family, dict[str, Loss]] = {
    GAUSSIAN: {"squared": SQUARED, "deviance": SQUARED},
    BINOMIAL: {"deviance": _BinomialDeviance(), "zero_one": ZERO_ONE, "squared": SQUARED},
    POISSON: {"deviance": _PoissonDeviance(), "squared": SQUARED},
}


def as_loss(loss: str | Loss | None, family: Family = GAUSSIAN) -> Loss:
    """The loss of that name for this family. None gives the family's own."""
    if isinstance(loss, Loss):
        return loss
    losses = _LOSSES[family]
    if loss is None:
        return next(iter(losses.values()))
    if not isinstance(loss, str) or loss not in losses:
        raise ValueError(
            f"For a {family.name} response, loss must be one of {list(losses)}, not {loss!r}."
        )
    return losses[loss]
