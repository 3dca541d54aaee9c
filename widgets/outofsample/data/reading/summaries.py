"""Tells rows of totals, means and the like from observations, by their arithmetic.

A row is a summary only if an observation would match so well less than about once in 10,000 times.
A value that occurs in its column is no evidence, so a table of 0s and 1s loses nothing.
"""

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal

import numpy as np

from outofsample.stats.arrays import Floats

from .grid import Row
from .raw_data import Column

_MOST_ROWS = 10  # of summaries below the data
_MOST_IN_A_GROUP = 1_000  # above a subtotal
_MOST_COLUMNS = 8  # more would add time, and no certainty
_FEWEST_OBSERVATIONS = 4
_NO_COINCIDENCE = 1e-4
# A label proves nothing, since Total is also a company. It only settles whether a match is chance.
_LABEL = re.compile(r"((grand )?totals?|sum|mean|average|median):?", re.IGNORECASE)


def summary_rows(body: list[Row], columns: Sequence[Column]) -> list[Row]:
    numeric = [column for column in columns if column.role == "number"]
    numeric = sorted(numeric, key=lambda column: column.is_sparse)[:_MOST_COLUMNS]
    if not numeric or len(body) <= _FEWEST_OBSERVATIONS:
        return []
    values = np.array([column.values for column in numeric])
    values[np.abs(values) > 1e100] = np.nan  # their squares would overflow
    subtotals = _subtotals(values)
    rest = np.delete(np.arange(len(body)), subtotals)
    at_the_ends = _at_the_ends(values[:, rest], lambda at: is_labelled(body[rest[at]]))
    return [body[place] for place in sorted([*subtotals, *rest[at_the_ends]])]


def _subtotals(values: Floats) -> list[int]:
    """The rows that each add up the group above them, if such groups make up the table."""
    found: list[int] = []
    start, chance = 0, 1.0
    while end := _next_total(values[:, start : start + _MOST_IN_A_GROUP]):
        if chance >= _NO_COINCIDENCE:
            if len(found) == _MOST_ROWS:
                return []  # as when every row is written twice
            group = [_Statistics(column[start : start + end]) for column in values]
            chance *= _chance(values[:, start + end], group, False) or 1.0
        found.append(start + end)
        start += end + 1
    reach_the_end = start >= values.shape[1] - _MOST_ROWS
    return found if found[1:] and reach_the_end and chance < _NO_COINCIDENCE else []


def _next_total(values: Floats) -> int:
    """The first row that is the sum of those before it in most of its cells; 0 if none is."""
    above = np.nancumsum(values, axis=1)[:, :-1]
    adds_up = np.isclose(values[:, 1:], above, rtol=1e-9, atol=0) & (above != 0)
    rows = np.flatnonzero(2 * adds_up.sum(axis=0) > np.isfinite(values[:, 1:]).sum(axis=0)) + 1
    return int(rows[0]) if len(rows) else 0


def _at_the_ends(values: Floats, labelled: Callable[[int], bool]) -> list[int]:
    """The last rows if they summarise those above them, and the first if it does the rest."""
    count = values.shape[1]

    def chance(place: int, others: list[_Statistics]) -> float | None:
        return _chance(values[:, place], others, labelled(place))

    found: list[int] = []
    most_certain = 0
    # From the bottom up, so that an observation which happens to match is not taken along.
    for end in reversed(range(max(_FEWEST_OBSERVATIONS, count - _MOST_ROWS), count)):
        above = [_Statistics(column[:end]) for column in values]
        if chance(end, above) is None:
            continue
        matches = {at: p for at in range(end, count) if (p := chance(at, above)) is not None}
        if (certain := sum(p < _NO_COINCIDENCE for p in matches.values())) > most_certain:
            found, most_certain = list(matches), certain
    below = [_Statistics(column[1 : min(found, default=count)]) for column in values]
    if (p := chance(0, below)) is not None and p < _NO_COINCIDENCE:
        found.append(0)
    return found


def is_labelled(row: Row) -> bool:
    return bool(_LABEL.fullmatch(next(filter(None, row.cells))))


def _chance(values: Floats, columns: list["_Statistics"], labelled: bool) -> float | None:
    """How likely an observation is to match as well as this row; None if it does not match."""
    cells = [(v, c) for v, c in zip(values.tolist(), columns, strict=True) if not math.isnan(v)]
    matches = [column.matches(value) for value, column in cells]
    if not any(matches):
        return None
    if labelled and 2 * sum(map(bool, matches)) >= len(cells):
        return 0.0
    # A total row may also hold a ratio. But a row with only some means is a centre point.
    if 2 * sum("sum" in match for match in matches) > len(cells):
        cells = [cell for cell, match in zip(cells, matches, strict=True) if "sum" in match]
    elif not set.intersection(*matches) and not all(match & {"sum", "mean"} for match in matches):
        return None
    # Columns are often correlated, so each further match counts for little.
    least, *others = sorted(column.chance(value) for value, column in cells)
    return least * math.prod(max(chance, 0.1) for chance in others)


class _Statistics:
    """What a summary row might say of one column."""

    def __init__(self, column: Floats) -> None:
        self._values = x = column[~np.isnan(column)]
        self._rounded: dict[str, float] = {}
        if len(x) < 2:
            return
        ordered, variance = np.sort(x), x.var(ddof=1)
        self._exact = {"min": ordered[0], "max": ordered[-1], "count": len(x)}
        self._rounded = {
            "sum": x.sum(),
            "mean": x.mean(),
            "median": (ordered[len(x) // 2] + ordered[(len(x) - 1) // 2]) / 2,
            "variance": variance,
            "sd": variance**0.5,
            "population sd": (variance * (1 - 1 / len(x))) ** 0.5,
        }
        self._resolution = min(map(_last_digit, x[:5].tolist()))

    def matches(self, value: float) -> set[str]:
        if not self._rounded:
            return set()
        rounding = _last_digit(value) / 2
        found = {name for name, s in self._rounded.items() if abs(value - s) <= rounding}
        found |= {name for name, s in self._exact.items() if value == s}
        # Rounded figures need not add up exactly. But nor does 1, 2, 4, 8 add up to 16.
        slack = min(len(self._values) ** 0.5 * self._resolution / 2, abs(value) / 200)
        if abs(value - self._rounded["sum"]) <= rounding + slack and value != 2 * self._values[-1]:
            found.add("sum")
        return found

    def chance(self, value: float) -> float:
        """That an observation has this value, were the column spread as Student's t on 4 df."""
        if not self._rounded or value in self._values:
            return 1.0  # or any row of a 0/1 table could pass for its median
        scale = max(self._rounded["sd"], self._resolution)
        z = min(abs(value - self._rounded["mean"]) / scale, 1e6)
        return min(1.0, 0.375 / (1 + z**2 / 4) ** 2.5 / scale * _last_digit(value))


def _last_digit(value: float) -> float:
    """What a unit in the last written place is worth, as far as sums of floats can tell."""
    exponent = int(Decimal(repr(value)).normalize().as_tuple().exponent)
    return max(10.0 ** min(exponent, 0), 1e-10 * abs(value), 1e-100)
