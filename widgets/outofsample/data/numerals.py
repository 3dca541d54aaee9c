"""Numbers as people write them: with a decimal point or comma, in thousands, with a unit."""

import re
from collections.abc import Sequence
from itertools import filterfalse

MISSING = frozenset({"", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL"})
# Among words these can be levels in their own right, so they mark a gap only among numbers.
MISSING_NUMBER = MISSING | {".", "-", "–", "—", "na", "n.a.", "null", "None"}

_OTHER_MARK = {".": ",", ",": "."}
_SPACERS = " \u00a0\u202f\u2009'’"
_UNITS = "$€£¥%"


def _pattern(mark: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{_OTHER_MARK[mark]}{_SPACERS}]\d{{3}})+"
    digits = rf"(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[-+−]?(?:{digits})(?:[eE][-+−]?\d+)?", re.ASCII)


_NUMBER = {mark: _pattern(mark) for mark in _OTHER_MARK}


def is_number(cell: str) -> bool:
    bare = _without_unit(cell, _UNITS)
    return any(pattern.fullmatch(bare) for pattern in _NUMBER.values())


def _without_unit(cell: str, units: str) -> str:
    sign = cell[:1] if cell.startswith(("-", "−")) else ""
    return sign + cell.removeprefix(sign).strip(units).strip()


class Numerals:
    """The different cells of one column, and how each decimal mark would read them."""

    def __init__(self, cells: Sequence[str]) -> None:
        self.cells = list(filterfalse(MISSING_NUMBER.__contains__, dict.fromkeys(cells)))
        self.unit = _shared_unit(self.cells)
        self._bare = [_without_unit(c, self.unit) for c in self.cells] if self.unit else self.cells
        self._unread = {
            mark: set(filterfalse(number.fullmatch, self._bare)) for mark, number in _NUMBER.items()
        }

    @property
    def evident_mark(self) -> str:
        """The decimal mark that reads more of the cells; empty if neither does."""
        point, comma = len(self._unread["."]), len(self._unread[","])
        return "" if point == comma else "." if point < comma else ","

    @property
    def are_numbers(self) -> bool:
        return not all(self._unread.values())

    def first_with(self, marks: str) -> str:
        """The first number that holds one of the marks; empty if none does."""
        marked = filter(re.compile(f"[{marks}]").search, self.cells)
        return next(filter(is_number, marked), "")

    def read(self, mark: str) -> dict[str, float]:
        """The value of each cell that is a number under this decimal mark."""
        unread = self._unread[mark]
        cells = [c for c, bare in zip(self.cells, self._bare, strict=True) if bare not in unread]
        text = "\n".join(filterfalse(unread.__contains__, self._bare))
        for separator in _OTHER_MARK[mark] + _SPACERS:
            text = text.replace(separator, "")
        plain = text.replace(mark, ".").replace("−", "-").split()
        return dict(zip(cells, map(float, plain), strict=True))


def _shared_unit(cells: Sequence[str]) -> str:
    """A sign that every number carries. 12% beside 0.12 has no one reading, so it gets none."""
    for unit in _UNITS:
        if any(unit in cell for cell in cells[:3]):
            bare = (cell for cell in cells if unit not in cell)
            return "" if any(map(is_number, bare)) else unit
    return ""
