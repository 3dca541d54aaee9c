"""Decides what each column is: numbers, a category, or something to set aside."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import repeat
from typing import Any

import numpy as np

from outofsample.data.limits import MAX_LEVELS
from outofsample.stats.arrays import Floats
from outofsample.wording import count

from .numerals import FEW_LEVELS, MISSING, MISSING_NUMBER, Numerals, is_number
from .raw_data import Column, place_of, tidy_name, unused_name
from .wording import quoted, rows_named

_LARGEST = 1e60  # variances of squared errors are fourth powers, which must not overflow
_DATE = re.compile(
    r"\d{1,4}([-/.])(\d{1,2}|[A-Za-z]{3})\1\d{1,4}([T\s,].*)?"
    r"|(\d{1,2}\.? [^\W\d]{3,9}\.?|[^\W\d]{3,9}\.? \d{1,2},) \d{4}(\s.*)?"
    r"|\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[AaPp][Mm])?"
)
_IDENTIFIER = re.compile(r"(?i:(.*[ _.-])?id)|.*[a-z]I[Dd]")
_ROW_NUMBER = re.compile(
    r"row([ _.]?(names?|number))?|index|obs|#|n[or]\.|unnamed: 0", re.IGNORECASE
)
_MISSING_CODE = re.compile(r"-?9{2,}(\.9+)?")


def name_columns(header: Sequence[object]) -> tuple[list[str], list[str]]:
    """A different name for each column, and notes on those that had to change."""
    written = [tidy_name(name) for name in header]
    names: list[str] = []
    notes = []
    for place, name in enumerate(written, 1):
        if not name or name in names:
            fresh = unused_name(name or f"column {place}", {*written, *names})
            if name:
                notes.append(f"Column {place} is also named {quoted(name)}: now {quoted(fresh)}.")
            name = fresh
        names.append(name)
    return names, notes


def by_place(roles: Mapping[Any, str], names: Sequence[str]) -> dict[int, str]:
    return {place_of(name, names): role for name, role in roles.items()}


def text_column(
    name: str,
    cells: Sequence[str],
    rows: Sequence[object],
    numerals: Numerals,
    mark: str,
    role: str | None = None,
    may_name_rows: bool = False,
) -> Column:
    """`mark` is the decimal mark, or empty if nothing settles it. `role` is the user's choice."""
    numbers = numerals.read(mark or numerals.evident_mark or ".")
    values = _looked_up(cells, numbers)
    words = set(numerals.cells) - numbers.keys() if len(numbers) < len(numerals.cells) else set()
    strays = [place for place, cell in enumerate(cells) if cell in words] if words else []

    def as_numbers(chosen: bool) -> Column:
        if problem := _number_problem(name, cells, rows, strays, numerals, mark):
            return Column(name, "number", values, problem=problem, unreadable=len(strays))
        column = number_column(name, values, rows, chosen=chosen, may_name_rows=may_name_rows)
        if column.role == "number" and (cell := numerals.remarkable(mark or ".")):
            note = f"In {quoted(name)}, {quoted(cell)} is read as {numbers[cell]:.15g}."
            return replace(column, note=f"{note} {column.note}".strip())
        return column

    # Under the wrong decimal mark numbers are unreadable, but they are no words.
    is_text = len(strays) > np.count_nonzero(~np.isnan(values)) and len(words) >= len(numbers)
    is_text = is_text and not all(map(is_number, words))
    guess = category_column(name, cells) if is_text else as_numbers(False)
    if role in (None, guess.role):
        return guess
    if role == "number":
        column = as_numbers(True)
    elif role == "category":
        order = sorted(numerals.cells, key=lambda cell: (numbers.get(cell, np.inf), cell))
        column = category_column(name, cells, None if is_text else order, chosen=True)
    else:
        column = Column(name, "label", values, note="it is marked as a label")
    return replace(column, guessed_role=guess.role)


def held_column(
    like: Column,
    cells: Sequence[str],
    rows: Sequence[object],
    unit: str = "",
    mark: str = "",
    whole: Numerals | None = None,
) -> Column:
    """Held-out cells, read as the training rows were."""
    if like.role == "category":
        new = [cell for cell in dict.fromkeys(cells) if cell not in MISSING]
        levels = tuple(dict.fromkeys([*like.levels, *new]))
        values = _looked_up(cells, {level: place for place, level in enumerate(levels)})
        return Column(like.name, "category", values, levels)
    return text_column(like.name, cells, rows, Numerals(cells, unit, whole), mark, "number")


def _number_problem(
    name: str,
    cells: Sequence[str],
    rows: Sequence[object],
    strays: list[int],
    numerals: Numerals,
    mark: str,
) -> str:
    if strays:
        cell = cells[strays[0]]
        more = f" (and {count(len(strays) - 1, 'more such cell')})" if strays[1:] else ""
        where = f"Column {quoted(name)} holds numbers, but {quoted(cell)} in row {rows[strays[0]]}"
        if is_number(cell):
            return f"{where} has another decimal mark or unit{more}. Correct one or the other."
        return (
            f"{where} is not a number{more}. Correct it, write NA if it is missing, make the "
            "column a category, or leave it out."
        )
    if not mark and (cell := numerals.doubtful()):
        return (
            f"Column {quoted(name)} is ambiguous: the mark in {quoted(cell)} in row "
            f"{rows[cells.index(cell)]} could set off decimals or thousands. Choose the decimal "
            "mark, or save the numbers without thousands separators."
        )
    return ""


def number_column(
    name: str,
    values: Floats,
    rows: Sequence[object],
    *,
    chosen: bool = False,
    may_name_rows: bool = False,
) -> Column:
    """Unless the user has `chosen` it to be a number, it may turn out to be a label."""
    present = values[~np.isnan(values)]
    if not len(present):
        return Column(name, "empty", values, note="it is empty")
    if (huge := np.flatnonzero(np.abs(values) > _LARGEST)).size:
        problem = (
            f"Column {quoted(name)} holds {values[huge[0]]:g} in row {rows[huge[0]]}, which is "
            "too large to fit. Correct it, or leave the column out."
        )
        return Column(name, "number", values, problem=problem)
    if present.min() == present.max():
        return Column(name, "constant", values, note="it is constant")
    identifies = _IDENTIFIER.fullmatch(name)
    counts = may_name_rows or _ROW_NUMBER.fullmatch(name)
    if not chosen and (identifies or counts) and (present == present.round()).all():
        if len(np.unique(present)) == len(values):
            return Column(name, "label", values, note="it numbers the rows")
        if identifies:
            return Column(name, "label", values, note="it holds identifiers")
    return Column(name, "number", values, note=_missing_code_note(name, values, present, rows))


def _missing_code_note(name: str, values: Floats, present: Floats, rows: Sequence[object]) -> str:
    """For nines, such as −999, that lie further from the other values than those spread."""
    for code in (present.min(), present.max()):
        if _MISSING_CODE.fullmatch(f"{code:.15g}"):
            others = present[present != code]
            if np.abs(others - code).min() > np.ptp(others) or code < 0 <= others.min():
                where = rows_named([rows[at] for at in np.flatnonzero(values == code).tolist()])
                return (
                    f"In {quoted(name)}, {code:.15g} ({where}) looks like a code for a missing "
                    "value, but is used as a number. Write NA if it is missing."
                )
    return ""


def category_column(
    name: str, cells: Sequence[str], order: Sequence[str] | None = None, *, chosen: bool = False
) -> Column:
    """Levels are in alphabetical order, as in R, unless they are given an order.

    Unless the user has `chosen` it to be a category, it may turn out to be a label.
    """
    found = set(cells) - MISSING if order is None else set(cells) & set(order)
    levels = sorted(found, key=lambda level: (level.casefold(), level.swapcase()))
    if order is not None:
        levels = [level for level in order if level in found]
    values = _looked_up(cells, {level: place for place, level in enumerate(levels)})
    present = int(np.count_nonzero(~np.isnan(values)))
    if not levels:
        return Column(name, "empty", values, note="it is empty")
    if len(levels) == 1:
        return Column(name, "constant", values, note="it is constant")
    if not chosen and order is None and all(map(_DATE.fullmatch, found - MISSING_NUMBER)):
        return Column(name, "label", values, note="it holds dates or times")
    if not chosen and len(levels) > min(MAX_LEVELS, present - 1, max(FEW_LEVELS, present // 2)):
        note = f"it is a label, with {len(levels):,} different values in {present:,} rows"
        return Column(name, "label", values, note=note)
    return Column(name, "category", values, tuple(levels), note=_lookalike_note(name, levels))


def _lookalike_note(name: str, levels: Sequence[str]) -> str:
    """Yes and yes are likely one level, but AA and Aa are two genotypes: only the user knows."""
    seen: dict[str, str] = {}
    for level in levels:
        plain = unicodedata.normalize("NFKC", level).casefold().replace(" ", "").rstrip(".")
        if (other := seen.setdefault(plain, level)) != level:
            return f"In {quoted(name)}, {quoted(other)} and {quoted(level)} are different levels."
    return ""


def _looked_up(cells: Sequence[str], values: dict[str, float]) -> Floats:
    return np.fromiter(map(values.get, cells, repeat(np.nan)), float, len(cells))
