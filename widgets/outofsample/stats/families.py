"""The kinds of response. A family links a fit's linear predictor η to the mean, as in R's glm()."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Undefined, as_response, missing

FamilyName: TypeAlias = Literal["gaussian", "binomial", "poisson"]
Levels: TypeAlias = tuple[Any, ...] | None  # the classes, sorted. Of two, the later is the event

# exp(η) stops growing here, so that its square can still be computed.
LARGEST_PREDICTOR = 300.0


class Family:
    """Responses that are numbers with constant variance. The other families override it."""

    name: FamilyName = "gaussian"

    def response(self, y: ArrayLike, rows: int) -> tuple[Floats, Levels]:
        """y checked and as numbers, with its classes if it has any."""
        return as_response(y, rows), None

    def strata(self, y: Floats) -> Floats | None:
        """What a count of folds shares out evenly."""
        return None

    def link(self, mean: Floats) -> Floats:
        return mean

    def mean(self, predictor: Floats) -> Floats:
        return predictor

    def variance(self, mean: Floats) -> Floats:
        return np.ones(mean.shape)

    def deviance(self, y: Floats, predictor: Floats) -> Floats:
        """Of each row. It takes η, which keeps its digits where the mean rounds to 0 or 1."""
        return (y - predictor) ** 2

    def saturated(self, y: Floats) -> Floats:
        """−2 × the log-likelihood of a perfect fit. Added to the deviance, it gives any fit's."""
        raise ValueError("A normal likelihood depends on σ²: use criteria.aic and criteria.bic.")

    def __repr__(self) -> str:
        return repr(self.name)


class _Binomial(Family):
    name = "binomial"

    def response(self, y: ArrayLike, rows: int) -> tuple[Floats, Levels]:
        codes, levels = as_classes(y, rows)
        if len(levels) > 2:
            shown = ", ".join(map(repr, levels[:4])) + (", …" if len(levels) > 4 else "")
            raise Undefined(f"A yes/no response has two values, but y has {len(levels)}: {shown}.")
        if len(levels) < 2:
            raise Undefined(
                f"Every response is {levels[0]!r}, so there is no telling whether that is the "
                "event. Give y as 0 and 1."
            )
        return codes, levels

    def strata(self, y: Floats) -> Floats:
        return y

    def link(self, mean: Floats) -> Floats:
        return np.log(mean / (1 - mean))

    def mean(self, predictor: Floats) -> Floats:
        # Several times faster than scipy.special.expit.
        odds = _exp(predictor)
        odds /= odds + 1
        return odds

    def variance(self, mean: Floats) -> Floats:
        variance = 1 - mean
        variance *= mean
        return variance

    def deviance(self, y: Floats, predictor: Floats) -> Floats:
        against = (1 - 2 * y) * predictor
        return 2 * (np.maximum(against, 0) + np.log1p(np.exp(-np.abs(predictor))))

    def saturated(self, y: Floats) -> Floats:
        return np.zeros(y.shape[:-1])


class _Poisson(Family):
    name = "poisson"

    def response(self, y: ArrayLike, rows: int) -> tuple[Floats, Levels]:
        counts = as_response(y, rows)
        if len(wrong := np.flatnonzero((counts < 0) | (counts != counts.round()))):
            raise Undefined(
                f"Counts are whole numbers from 0 up, but y is {counts[wrong[0]]:g} "
                f"in row {wrong[0]} (counting from 0)."
            )
        return counts, None

    def link(self, mean: Floats) -> Floats:
        return np.log(mean)

    def mean(self, predictor: Floats) -> Floats:
        return _exp(predictor)

    def variance(self, mean: Floats) -> Floats:
        return mean

    def deviance(self, y: Floats, predictor: Floats) -> Floats:
        # In this form, large counts that are fitted well lose no digits.
        excess = np.minimum(predictor, LARGEST_PREDICTOR) - np.log(np.where(y > 0, y, 1))
        return 2 * np.where(y > 0, y * (np.expm1(excess) - excess), np.exp(excess))

    def saturated(self, y: Floats) -> Floats:
        from scipy.special import gammaln, xlogy  # slow to import

        return np.asarray(2 * (y + gammaln(y + 1) - xlogy(y, y)).sum(axis=-1))


GAUSSIAN, BINOMIAL, POISSON = Family(), _Binomial(), _Poisson()
FAMILIES: dict[str, Family] = {family.name: family for family in (GAUSSIAN, BINOMIAL, POISSON)}


def as_family(family: str | Family) -> Family:
    if isinstance(family, Family):
        return FAMILIES[family.name]
    if not isinstance(family, str) or family not in FAMILIES:
        raise ValueError(f"family must be one of {list(FAMILIES)}, not {family!r}.")
    return FAMILIES[family]


def holds_classes(y: Any) -> bool:
    """Whether y is text, categories or True and False, and so not amounts."""
    labels = np.asarray(y)
    if labels.dtype == object:
        return any(isinstance(label, str | bool) for label in labels.flat)
    return labels.dtype.kind in "bUS"


def as_classes(y: Any, rows: int) -> tuple[Floats, tuple[Any, ...]]:
    """Each row's place among the sorted classes, and those. 0 and 1 are always both classes."""
    labels = np.asarray(y)
    if labels.dtype.kind in "fiub":
        numbers = as_response(y, rows)
        if ((numbers == 0) | (numbers == 1)).all():
            return numbers, tuple(np.array([0, 1], labels.dtype).tolist())
    else:
        # As objects, since NumPy turns a NaN among text into the text "nan".
        absent = missing(y if hasattr(y, "dtype") else np.array(y, dtype=object))
        as_response(np.where(absent, np.nan, 0), rows)
    try:
        found, codes = np.unique(labels, return_inverse=True)
    except TypeError:
        raise ValueError("The classes in y must be all numbers or all text.") from None
    levels = found.tolist()
    if all(isinstance(level, str) for level in levels):
        order = sorted(range(len(levels)), key=lambda place: levels[place].casefold())
        levels, codes = [levels[place] for place in order], np.argsort(order)[codes]
    return codes.astype(float), tuple(levels)


def _exp(predictor: Floats) -> Floats:
    return np.exp(predictor.clip(-LARGEST_PREDICTOR, LARGEST_PREDICTOR))
