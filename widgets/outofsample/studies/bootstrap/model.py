"""A model and the data that it is fitted to: what the bootstrap lesson resamples."""

import itertools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from outofsample.data.sources import CurveSource, TableSource
from outofsample.stats.arrays import Floats, Undefined
from outofsample.stats.criteria import TIE
from outofsample.stats.learners.glm import GlmLearner, Logistic, Poisson
from outofsample.stats.learners.least_squares import LeastSquares
from outofsample.stats.learners.polynomial import Polynomial
from outofsample.stats.progress import report
from outofsample.stats.refits import fit_copy
from outofsample.stats.result import Learner, Predictor
from outofsample.stats.tasks import as_task

from ..cache import study, token
from ..common.own_learner import OwnLearner
from ..common.rounding import deviance_without_rounding, held_out_without_rounding

# The most that B × n × work per row may reach. It takes a few seconds.
_MOST_WORK = 2e8
# Nothing is known of the speed of a notebook's learner.
_MOST_LEARNER_REFITS = 500
_GLMS = {"binomial": Logistic, "poisson": Poisson}


def polynomial(curve: CurveSource, degree: int) -> Learner:
    return _GLMS.get(curve.family, Polynomial)(degree)


def linear(table: TableSource) -> Learner:
    return _GLMS.get(table.family, LeastSquares)()


@dataclass(frozen=True)
class Model:
    method: Learner | OwnLearner
    source: CurveSource | TableSource
    columns: tuple[int, ...] = ()  # of a table

    @property
    def key(self) -> Hashable:
        return token(self.method), self.source.key, self.columns

    @cached_property
    def X(self) -> Floats:
        if isinstance(self.source, CurveSource):
            return self.source.x[:, None]
        X = self.source.data.X
        return X if self.columns == tuple(range(X.shape[1])) else X.take(self.columns, axis=1)

    @property
    def y(self) -> Floats:
        return self.source.y if isinstance(self.source, CurveSource) else self.source.data.y

    @property
    def scoring(self) -> dict[str, Any]:
        """Any learner is scored by the response's deviance: for a measurement, squared error."""
        return {"family": self.source.family, "loss": "deviance"}

    @property
    def most_resamples(self) -> float:
        if isinstance(self.method, OwnLearner):
            return _MOST_LEARNER_REFITS
        work_per_row = 4.0
        if isinstance(self.method, Polynomial):
            work_per_row = 1 + self.method.degree
        elif isinstance(self.method, GlmLearner):
            terms = self.method.degree * self.X.shape[1]
            work_per_row = 60 + 10 * terms + terms**2 / 10
            if self.source.n < 20 * terms:
                work_per_row *= 5  # many resamples are separated, and those are slow
        elif isinstance(self.method, LeastSquares):
            work_per_row = 1 + len(self.columns) / 4 + len(self.columns) ** 2 / 400
            if self.source.n < 2.5 * len(self.columns):
                work_per_row *= 20  # resamples have too few distinct rows for the fast refit
        return _MOST_WORK / (work_per_row * self.source.n)

    def without_rounding(self, errors: ArrayLike) -> Floats:
        """Errors of this model and its refits, with 0 where they are exact."""
        if self.source.family != "gaussian":
            return deviance_without_rounding(errors)
        variance = float(self.y.var())
        if np.min(errors) > TIE * variance:  # as is usual, and then no fit is needed
            return np.asarray(errors, dtype=float)
        return held_out_without_rounding(errors, _training_error(self), variance)

    def learner(self, fits: int = 1) -> Learner:
        """A notebook's learner may be slow, so it reports at each of so many fits."""
        if not isinstance(self.method, OwnLearner):
            return self.method
        if refusal := self.method.refusal(self.source):
            raise Undefined(refusal)
        model, done = self.method.model, itertools.count()

        def fit(X: Floats, y: Floats) -> Predictor:
            report(next(done) / fits)
            return fit_copy(model, X, y)

        if hasattr(model, "predict_proba"):  # which is how a classifier is known
            return SimpleNamespace(fit=fit, predict_proba=model.predict_proba)
        return SimpleNamespace(fit=fit)

    def predictor(self) -> Callable[[Floats], Floats]:
        """The means that the fit to all rows predicts. A classifier's are probabilities."""
        learner = self.learner()
        task = as_task(learner, self.X, self.y, **self.scoring)
        fit = task.fit(learner)
        return lambda X: replace(task, X=X).predict(fit)


@study
def _training_error(model: Model) -> float:
    fitted = model.predictor()(model.X)
    return float(np.mean((model.y - fitted) ** 2))
