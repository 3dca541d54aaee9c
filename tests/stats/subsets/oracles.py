"""Slow, plain searches on NumPy's own least squares, and awkward data to try them on."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st

from outofsample.stats import assign_folds

TIE = 1e-11


def random_halves(n, count, rng=0):
    """(count, n) marks of n // 2 rows each."""
    return assign_folds(n, 2, rng, repeats=count) == 1


def lstsq_rss(X, y, subset):
    centred = X[:, sorted(subset)] - X[:, sorted(subset)].mean(0)
    length = np.linalg.norm(centred, axis=0)
    design = centred[:, length > 1e-12] / length[length > 1e-12]
    target = y - y.mean()
    return np.sum((target - design @ np.linalg.lstsq(design, target, rcond=1e-10)[0]) ** 2)


def first_lowest(X, y, subsets):
    subsets = [set(subset) for subset in subsets]
    rss = np.array([lstsq_rss(X, y, subset) for subset in subsets])
    return subsets[np.argmax(rss <= rss.min() + TIE * lstsq_rss(X, y, []))]


def plain_best(X, y):
    n, p = X.shape
    floor = lstsq_rss(X, y, range(p)) + TIE * lstsq_rss(X, y, [])
    path = [set()]
    for size in range(1, min(p, n - 1) + 1):
        if lstsq_rss(X, y, path[-1]) <= floor:
            path.append(path[-1] | {min(set(range(p)) - path[-1])})
        else:
            path.append(first_lowest(X, y, combinations(range(p), size)))
    return path


def plain_forward(X, y):
    n, p = X.shape
    path = [set()]
    while len(path) <= min(p, n - 1):
        path.append(first_lowest(X, y, [path[-1] | {j} for j in range(p) if j not in path[-1]]))
    return path


def plain_backward(X, y):
    path = [set(range(X.shape[1]))]
    while path[-1]:
        path.append(first_lowest(X, y, [path[-1] - {j} for j in sorted(path[-1], reverse=True)]))
    return path[::-1]


def as_sets(included):
    return [set(np.flatnonzero(subset).tolist()) for subset in included]


def awkward_data(seed, n, p):
    """Correlated columns in mixed units, some constant, repeated or sums of others."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) + rng.choice([0, 2]) * rng.normal(size=(n, 1))
    for j in rng.permutation(p)[: rng.integers(0, 4)]:
        others = rng.permutation(p)[: rng.integers(0, 4)]
        X[:, j] = 1 + X[:, others] @ rng.choice([-2.0, 1.0, 3.0], len(others))
    signal = X @ (rng.normal(size=p) * (rng.random(p) < 0.5))
    y = signal + rng.choice([0, 0.1, 1, 10]) * rng.normal(size=n)
    return X * 10.0 ** rng.integers(-3, 3, p), y if np.ptp(y) > 1e-9 else np.ones(n)


def awkward(most_features, spare_rows):
    @st.composite
    def data(draw):
        p = draw(st.integers(0, most_features))
        n = max(1, p + draw(st.sampled_from(spare_rows)))
        return awkward_data(draw(st.integers(0, 2**32)), n, p)

    return data()
