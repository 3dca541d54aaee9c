"""The four data sets that come with the package, as they are taught."""

import csv
from functools import cache

import numpy as np

from outofsample.data.dataset import Category, Dataset
from outofsample.folders import ASSETS

_SETS = {
    "cheddar": ("cheddar.csv", "taste", "H2S", ()),
    "auto": ("auto.csv", "mpg", "horsepower", ("name",)),
    "hitters": ("hitters.csv", "Salary", "Years", ()),
    "cars": ("car_prices.csv", "Price", "Mileage", ("Doors", "Saturn", "wagon")),
}
NAMES = tuple(_SETS)


@cache
def load(name: str, *, log: bool | None = None) -> Dataset:
    if name not in _SETS:
        raise ValueError(f"There is no data set {name!r}. Choose from {', '.join(NAMES)}.")
    file, response, curve_input, unused = _SETS[name]
    log = name == "cars" if log is None else log
    with (ASSETS / "data" / file).open(encoding="utf-8") as lines:
        rows = [row for row in csv.DictReader(lines) if row[response]]
    X, categories = {}, []
    for column in rows[0]:
        cells = np.array([row[column] for row in rows])
        if column in ("origin", "League", "Division", "NewLeague"):
            reference, *levels = sorted(set(cells.tolist()))
            places = tuple(range(len(X), len(X) + len(levels)))
            categories.append(Category(column, reference, tuple(levels), places))
            X.update({column + level: (cells == level) * 1.0 for level in levels})
        elif column not in (response, *unused):
            X[column] = cells.astype(float)
    if name == "cars":
        categories = [
            Category("make", "Saturn", tuple(X)[5:10], tuple(range(5, 10))),
            Category("body", "wagon", tuple(X)[10:], tuple(range(10, 14))),
        ]
    y = np.array([row[response] for row in rows], dtype=float)
    matrix = np.column_stack(list(X.values()))
    y = np.log(y) if log else y
    return Dataset(name, response, tuple(X), matrix, y, log, curve_input, tuple(categories))
