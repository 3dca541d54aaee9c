"""Numbers drawn as lengths from 0, each on a row of its own."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from outofsample.live.looks import Look
from outofsample.live.marks import Mark, boxes, dots, segments


def row_bars(
    rows: ArrayLike, lengths: ArrayLike, look: Look, name: str, height: float, **style: Any
) -> Mark:
    middle = np.asarray(rows, dtype=float)
    return boxes(0, lengths, middle - height / 2, middle + height / 2, look, name, **style)


def lollipop(
    row: int, length: float, look: Look, name: str, *, width: float, size: float
) -> list[Mark]:
    return [
        segments(0, row, length, row, look.solid, width=width),
        dots(length, row, look, name, label=False, size=size, numbered=False),
    ]
