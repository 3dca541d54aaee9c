"""A file as it stands: rows of text cells."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from outofsample.data import limits
from outofsample.stats.arrays import Undefined

from .numerals import is_number
from .wording import quoted

SAMPLE_ROWS = 300  # enough to get past any title and see what the rows are like


class Row(NamedTuple):
    number: int  # as an editor or a spreadsheet counts
    cells: tuple[str, ...]

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    def __str__(self) -> str:
        return quoted(" ".join(self.cells))


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    notes: tuple[str, ...] = ()
    sheet: str = ""  # of a workbook
    encoding: str = ""  # of a text file, as is all that follows
    separator: str = ""
    spaced: frozenset[int] = frozenset()  # the first rows with a space after every comma, as prose


def filled_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """The rows that are not blank, without padding. Stops as soon as a limit is passed."""
    rows: list[Row] = []
    width = 0
    for number, cells in numbered:
        if any(stripped := tuple(map(str.strip, cells))):
            while any(stripped[width:]):
                width += 1
                limits.check_width(0, width)
            limits.check_width(len(rows), width)
            rows.append(Row(number, stripped[: max(width, limits.NARROW_COLUMNS)]))
            if len(rows) > limits.MAX_FILLED_LINES:
                raise Undefined(limits.TOO_MANY_ROWS)
    return rows


def columns_of(rows: Sequence[Row]) -> list[list[str]]:
    """As far as the shortest row goes. Equal cells become one object, which is quick to look up."""
    columns = zip(*(row.cells for row in rows), strict=False)
    return [list(map(dict[str, str]().setdefault, cells, cells)) for cells in columns]


def usual_width(rows: Sequence[Row]) -> int:
    """The commonest number of cells among the rows that hold a number; 0 if none does."""
    widths = Counter(len(row.cells) for row in rows if any(map(is_number, row.cells)))
    return max(widths, key=lambda width: (widths[width], width), default=0)
