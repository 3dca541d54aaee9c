"""Slow, plain versions of what the batched code computes."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

from outofsample.data.bundled import load

seeds = st.integers(0, 2**32)


@dataclass(frozen=True)
class Plain:
    """Hides a learner's shortcuts, so that it is refitted on copied rows."""

    learner: object

    def fit(self, X, y):
        return self.learner.fit(X, y)


def awkward_table(seed):
    """Few rows, with rare indicators, ties and sometimes a repeated column."""
    rng = np.random.default_rng(seed)
    n, p = rng.integers(3, 25), rng.integers(1, 7)
    X = np.where(rng.random(p) < 0.5, rng.normal(size=(n, p)), rng.random((n, p)) < 0.15)
    if seed % 3 == 0:
        X[:, -1] = X[:, 0]
    return X, rng.normal(size=n)


def awkward_curve(seed):
    """Few rows, often with tied inputs."""
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 22)
    return rng.uniform(-1, 1, n).round(rng.choice([1, 8])), rng.normal(size=n)


def exact_polynomial(x, y, degree, new):
    """Least-squares predictions in rational arithmetic, so without any rounding."""
    n = len(x)
    t = np.array([Fraction(v) for v in [*x, *new]])
    y = np.array([Fraction(v) for v in y])
    previous, current, total = 0 * t, 0 * t + 1, 0 * t
    previous_norm = 1
    for _ in range(min(degree + 1, len(set(x)))):
        norm = current[:n] @ current[:n]
        total = total + current * (current[:n] @ y / norm)
        shift = (t * current)[:n] @ current[:n] / norm
        previous, current = current, (t - shift) * current - previous * (norm / previous_norm)
        previous_norm = norm
    return total[n:].astype(float)


def cheddar_models(reference):
    data = load("cheddar")
    for model in reference["cheddar"]["models"]:
        yield data.X[:, [data.features.index(name) for name in model["features"]]], data.y, model


def auto_curve():
    data = load("auto")
    return data.X[:, data.features.index("horsepower")], data.y
