"""From a file's bytes to raw data, with what is needed to show how it was read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from outofsample.data import limits
from outofsample.stats.arrays import Ints, Undefined

from . import roles
from .block import ABOVE, SUMMARY, Block, find_block, holds_data
from .grid import Grid, columns_of
from .numerals import Numerals, decimal_marks
from .options import ReadOptions
from .raw_data import Column, RawData
from .splitting import picked, possible_splits, split
from .summaries import is_labelled, summary_rows
from .text_files import text_grid
from .workbooks import is_workbook, sheet_names, workbook_grid

_FIRST_ROWS, _LAST_ROWS, _SKIPPED_ROWS = 3, 2, 5  # in the preview
_HEADER_CHOICES = 100


class PreviewRow(NamedTuple):
    number: int
    cells: tuple[str, ...]
    skipped: str  # the reason; empty for the header and observations
    can_be_data: bool  # it is below the header
    follows_cut: bool  # rows before it are not shown


@dataclass
class Reading:
    """How far a file could be read. Without `raw`, `error` says why, and the rest may mend it."""

    name: str
    options: ReadOptions
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    encoding: str = ""
    notes: tuple[str, ...] = ()  # on the sheet or the text
    first_rows: tuple[int, ...] = ()  # any of which might be the header
    header_rows: tuple[int, ...] = ()
    preview: list[PreviewRow] = field(default_factory=list)
    has_numbers: bool = False  # in enough rows to fit anything
    names: tuple[str, ...] = ()  # of the columns
    splits: dict[tuple[str, str], int] = field(default_factory=dict)  # see `possible_splits`
    raw: RawData | None = None
    error: ValueError | None = None

    def require(self) -> RawData:
        if self.raw is None:
            raise type(self.error or ValueError())(str(self.error))
        return self.raw


def file_content(path: str | os.PathLike[str]) -> bytes:
    """No more than it takes to tell that a file is too large."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"Cannot read “{os.fspath(path)}”: {error.strerror}.") from None


def read_file(content: bytes, name: str, options: ReadOptions) -> Reading:
    """The name is only shown: the content decides the format."""
    reading = Reading(name, options)
    grid, block = Grid([]), None
    try:
        if len(content) > limits.MAX_BYTES:
            raise Undefined(limits.TOO_MANY_BYTES)
        if is_workbook(content):
            reading.sheets = tuple(sheets := sheet_names(content))
            grid = workbook_grid(content, sheets, options.sheet, options.decimal or ".")
        elif options.sheet is not None:
            raise ValueError("The file is not a workbook, so it has no sheets.")
        else:
            grid = text_grid(content, options.encoding)
        block = find_block(grid, options)
        block.check()
        table = _Table(name, grid, block, options)
        summaries = summary_rows(block.body, table.whole.columns)
        if unwanted := [row for row in summaries if row.number not in options.keep_rows]:
            block = block.without(unwanted, SUMMARY)
            table = _Table(name, grid, block, options)
        whole = table.whole
        limits.check_shape(whole.row_count, len(whole.columns))
        reading.names = whole.names
        reading.splits = possible_splits(whole, table.cells.__getitem__)
        reading.raw = split(whole, options, table.cells.__getitem__, table.read_apart)
    except ValueError as error:
        reading.error = type(error)(str(error))  # its traceback would keep the grid alive
    reading.sheet, reading.encoding, reading.notes = grid.sheet, grid.encoding, grid.notes
    reading.first_rows = tuple(row.number for row in grid.rows[:_HEADER_CHOICES])
    reading.has_numbers = holds_data(grid)
    reading.preview = _preview(grid, block, options)
    if block:
        reading.header_rows = block.header_rows
    return reading


class _Table:
    """A block's columns, read from all rows as `whole`, and again if some are held out."""

    def __init__(self, name: str, grid: Grid, block: Block, options: ReadOptions) -> None:
        if not block.body:
            raise ValueError("The table has no rows.")
        self._separator, self._block, self._options = grid.separator, block, options
        header, rows = block.header.cells, tuple(row.number for row in block.body)
        written = columns_of(block.body)
        # Margins and trailing separators leave columns with neither a name nor a value.
        self._places = [at for at, title in enumerate(header) if title or any(written[at])]
        self._names, renamed = roles.name_columns([header[at] for at in self._places])
        self.cells = [written[at] for at in self._places]
        self._numerals = numerals = [Numerals(each) for each in self.cells]
        columns, marks = self._columns(self.cells, numerals, rows)
        notes = [*grid.notes, *block.notes(), *renamed]
        if is_labelled(last := block.body[-1]) and last.number not in options.keep_rows:
            notes.append(f"Row {last.number} ({last}) is used: it is no summary of the rows above.")
        used = {m for m, n in zip(marks, numerals, strict=True) if n.evident_mark or n.doubtful()}
        decimal = used.pop() if len(used) == 1 else ""
        self.whole = RawData(name, tuple(columns), rows, tuple(notes), decimal)

    def read_apart(self, training: Ints, held: Ints) -> tuple[list[Column], list[Column]]:
        rows, held_rows = picked(self.whole.rows, training), picked(self.whole.rows, held)
        cells = [picked(each, training) for each in self.cells]
        numerals = [
            Numerals(some, whole=every) for some, every in zip(cells, self._numerals, strict=True)
        ]
        columns, marks = self._columns(cells, numerals, rows)
        alike = zip(columns, self.cells, numerals, marks, self._numerals, strict=True)
        return columns, [
            roles.held_column(column, picked(each, held), held_rows, seen.unit, mark, every)
            for column, each, seen, mark, every in alike
        ]

    def _columns(
        self, cells: Sequence[Sequence[str]], numerals: list[Numerals], rows: Sequence[object]
    ) -> tuple[list[Column], list[str]]:
        """The columns, and each one's decimal mark."""
        chosen, block = roles.by_place(self._options.roles, self._names), self._block
        marks = [self._options.decimal or mark for mark in decimal_marks(numerals, self._separator)]
        columns = []
        for i, (name, at) in enumerate(zip(self._names, self._places, strict=True)):
            unnamed_first = i == 0 and not block.header.cells[at] and bool(block.header_rows)
            column = roles.text_column(
                name, cells[i], rows, numerals[i], marks[i], chosen.get(i), unnamed_first
            )
            columns.append(replace(column, place=at))
        return columns, marks


def _preview(grid: Grid, block: Block | None, options: ReadOptions) -> list[PreviewRow]:
    """The first and last rows, and those that were skipped, chosen or found uneven."""
    shown = [*grid.rows[: _FIRST_ROWS * (1 if block else 3)], *grid.rows[-_LAST_ROWS:]]
    numbers = {*options.keep_rows, *options.skip_rows}
    reasons = {}
    if block:
        reasons = {row.number: reason for row, reason in block.skipped.items()}
        shown += [*block.body[:_FIRST_ROWS], *block.body[-_LAST_ROWS:], *block.uneven[:1]]
        numbers |= set(block.header_rows)
        for reason in set(reasons.values()):
            alike = [number for number, why in reasons.items() if why == reason]
            numbers |= {*alike[:_SKIPPED_ROWS], *alike[-_SKIPPED_ROWS:]}
    numbers |= {row.number for row in shown}
    preview, previous = [], -1
    for place, row in enumerate(grid.rows):
        if row.number in numbers:
            short = block and block.has_row_names and row.number in block.header_rows
            cells = ("", *row.cells) if short else row.cells
            reason = reasons.get(row.number, "")
            below = bool(block and reason != ABOVE and row.number not in block.header_rows)
            preview.append(PreviewRow(row.number, cells, reason, below, place > previous + 1))
            previous = place
    return preview
