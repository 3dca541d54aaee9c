"""The learner's points: their settings, and the ways to edit them."""

from typing import Any

from outofsample.live.content import Entry, Table
from outofsample.live.controls import Button, Numbers, Slider
from outofsample.stats.arrays import Undefined
from outofsample.studies.worksheet import SIDE, Cells, place, solve, with_another_point

Points = tuple[float, ...]

LETTERS = tuple("ABCDEF")
FEWEST = 3


def _check(values: Cells) -> None:
    if len(values) % 2 or not FEWEST <= len(values) // 2 <= len(LETTERS):
        raise ValueError(f"it must give x and y for {FEWEST} to {len(LETTERS)} points")
    if not all(value is not None and 0 <= value <= SIDE for value in values):
        raise ValueError(f"every x and y must be a number from 0 to {SIDE}")


def _turns(points: Points) -> range:
    return range(1, len(points) // 2 + 1)


def _letters(points: Points) -> dict[float, str]:
    return dict(zip(_turns(points), LETTERS, strict=False))


POINTS = Numbers("points", "Points", (2.0, 2.0, 6.0, 6.0, 8.0, 5.0), _check)
SHEET = Numbers("sheet", "Your sheet")
LEFT_OUT = Slider("left_out", "Point left out", _turns, default=1, marks=_letters)


def add_point(points: Points) -> dict[str, Any]:
    if len(points) // 2 == len(LETTERS):
        raise Undefined(f"The sheet has room for {len(LETTERS)} points.")
    return {POINTS.name: with_another_point(points)}


def remove_point(points: Points, sheet: Cells) -> dict[str, Any]:
    if len(points) // 2 == FEWEST:
        raise Undefined(f"Keep {FEWEST} points: with one left out, a line needs the other two.")
    return {POINTS.name: points[:-2], SHEET.name: sheet[: place(len(points) // 2 - 1, 0)]}


EDITING = (POINTS, Button("Add a point", add_point), Button("Remove a point", remove_point))


def coordinates(points: Points, left_out: int) -> Table:
    def entry(point: int, axis: int) -> Entry:
        at = 2 * point + axis
        return Entry(POINTS.name, at, f"{'xy'[axis]} of {LETTERS[point]}", points[at])

    body = [(LETTERS[i], entry(i, 0), entry(i, 1)) for i in range(len(points) // 2)]
    return Table("Or type them", ("", "x", "y"), body, current=left_out - 1)


def level_note(points: Points) -> str:
    """A sentence to append where the rank rule turns a line into a constant, else nothing."""
    level = [LETTERS[i] for i in solve(points).level]
    if not level:
        return ""
    return f" Without {' or '.join(level)} only one x is left, so the line is flat."
