"""The library of base learners, and their predictions on many training sets at once."""

from dataclasses import dataclass

import numpy as np

from outofsample import stats
from outofsample.stats.arrays import Floats, Ints, Undefined
from outofsample.stats.learners.tree import tree_path
from outofsample.stats.linalg.polybasis import polynomial_basis
from outofsample.stats.refits import fit_copy, predictions_of
from outofsample.stats.result import Learner

from ..common.own_learner import OwnLearner

OWN_LEARNER = "own"


@dataclass(frozen=True)
class BaseLearner:
    name: str
    label: str
    learner: Learner | OwnLearner

    @property
    def model(self) -> Learner:
        return self.learner.model if isinstance(self.learner, OwnLearner) else self.learner


Library = tuple[BaseLearner, ...]

# Roughly from simple to flexible.
BUILT_IN: Library = (
    BaseLearner("degree0", "Mean", stats.Polynomial(0)),
    BaseLearner("degree1", "Line", stats.Polynomial(1)),
    BaseLearner("tree2", "2-leaf tree", stats.Tree(2)),
    *(BaseLearner(f"degree{d}", f"Degree {d}", stats.Polynomial(d)) for d in range(2, 8)),
    BaseLearner("tree8", "8-leaf tree", stats.Tree(8)),
    BaseLearner("neighbour", "Neighbour", stats.NearestNeighbour()),
)


def on_offer(learner: OwnLearner | None) -> Library:
    return (BaseLearner(OWN_LEARNER, learner.label, learner), *BUILT_IN) if learner else BUILT_IN


def library_of(names: tuple[str, ...], learner: OwnLearner | None = None) -> Library:
    library = tuple(base for base in on_offer(learner) if base.name in names)
    if not library:
        raise Undefined("There is nothing to combine yet. Tick at least one learner.")
    return library


def predict(library: Library, x: Floats, y: Floats, new: Floats) -> Floats:
    """(learners, sets, m): fits to (sets, n) rows, at (sets, m) new inputs."""
    by_degree = polynomial_basis(x, _highest_degree(library)).predict(y, new)
    by_leaves = _trees(library, x, y, new)

    def one(model: Learner) -> Floats | list[Floats]:
        if isinstance(model, stats.Polynomial):
            return by_degree[model.degree]
        if isinstance(model, stats.Tree):
            return by_leaves[model.leaves]
        sets = zip(x[..., None], y, new[..., None], strict=True)
        return [predictions_of(fit_copy(model, X, response), at) for X, response, at in sets]

    return np.array([one(base.model) for base in library])


def cross_fit(library: Library, x: Floats, y: Floats, folds: Ints) -> Floats:
    """(learners, sets, n): each row's prediction from the fit that lacked the row's fold."""
    by_degree = stats.cross_validate_degrees(
        x, y, _highest_degree(library), folds=folds
    ).predictions
    by_leaves = {leaves: np.empty(x.shape) for leaves in _tree_sizes(library)}
    for held in folds == np.unique(folds)[:, None]:
        for leaves, found in _trees(library, x[:, ~held], y[:, ~held], x[:, held]).items():
            by_leaves[leaves][:, held] = found

    def one(model: Learner) -> Floats | list[Floats]:
        if isinstance(model, stats.Polynomial):
            return by_degree[model.degree]
        if isinstance(model, stats.Tree):
            return by_leaves[model.leaves]
        sets = zip(x, y, strict=True)
        return [stats.cross_validate(model, *rows, folds=folds).predictions for rows in sets]

    return np.array([one(base.model) for base in library])


def _trees(library: Library, x: Floats, y: Floats, new: Floats) -> dict[int, Floats]:
    """(sets, m) predictions by number of leaves. The largest tree holds the others."""
    if not (sizes := _tree_sizes(library)):
        return {}
    sets = zip(x, y, new, strict=True)
    found = [tree_path(each, response, leaves=sizes).predict(at) for each, response, at in sets]
    return dict(zip(sizes, np.stack(found, axis=1), strict=True))


def _tree_sizes(library: Library) -> list[int]:
    return sorted({base.model.leaves for base in library if isinstance(base.model, stats.Tree)})


def _highest_degree(library: Library) -> int:
    models = (base.model for base in library)
    return max((model.degree for model in models if isinstance(model, stats.Polynomial)), default=0)
