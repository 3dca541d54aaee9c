"""The exact minimum of ½‖y − Xβ‖² + l1·‖β‖₁ + ½·l2·‖β‖², for many problems and penalties at once.

Once the sign of each slope is known, the minimum solves a linear system. Feature-sign search
(Lee, Battle, Raina and Ng, 2006) changes one sign a step, and the objective never rises. Each
problem moves down the penalties at its own pace, starting from its answer to the one before.
"""

import numpy as np

from ...arrays import Bools, Floats, Undefined
from ...linalg.qr_stack import marked_columns

# A ridge penalty above this share of all the squares keeps cross-products well enough conditioned.
LEAST_PENALTY_SHARE = 1e-10
STEPS_PER_FEATURE = 200
# Only nearly dependent columns give standardised slopes above this. Cross-products blur those.
LARGEST_SLOPE = 100


def sign_search(
    X: Floats, y: Floats, l1: Floats, l2: Floats, start: Floats | None = None
) -> Floats:
    """(problems, penalties, p) slopes, from X (problems, rows, p) and y of length about 1.

    The penalties are (problems, penalties), and are quickest in falling order.
    """
    start = np.zeros((len(X), X.shape[2])) if start is None else start
    answers, solved = _search(_CrossProducts(X.mT @ X, np.vecmat(y, X)), l1, l2, start)
    again = ~solved | (np.abs(answers).max(axis=(1, 2)) > LARGEST_SLOPE)
    if again.any():
        answers[again], solved = _search(
            _Rows(X[again], y[again]), l1[again], l2[again], start[again]
        )
    if not solved.all():
        raise Undefined(
            "These features are too nearly dependent for the lasso. Try a larger penalty."
        )
    return answers


def ridge_slopes(X: Floats, y: Floats, l2: Floats) -> Floats:
    """(problems, p), where there is no l1 and so no signs to search."""
    if X.shape[1] < X.shape[2]:  # the same, by a system with the size of the rows
        system = X @ X.mT
        np.einsum("bii->bi", system)[:] += (l2 + _CrossProducts.nudge)[:, None]
        return np.asarray(np.vecmat(np.linalg.solve(system, y[..., None])[..., 0], X))
    system = X.mT @ X
    if (l2 > LEAST_PENALTY_SHARE * np.einsum("bii->b", system)).all():
        np.einsum("bii->bi", system)[:] += l2[:, None]
        slopes = np.zeros((len(X), X.shape[2]))
        for _ in range(2):  # the second round wins back the digits that cross-products lose
            pull = np.vecmat(y - np.matvec(X, slopes), X) - l2[:, None] * slopes
            slopes += np.linalg.solve(system, pull[..., None])[..., 0]
        return slopes
    return _Rows(X, y).solve(np.ones((len(X), X.shape[2])), np.zeros((len(X), 1)), l2)


class _CrossProducts:
    """The problems as XᵀX and Xᵀy, which is quick."""

    nudge = 1e-13  # keeps a system solvable for the one step in which its columns are dependent
    tolerance = 1e-11  # for correlations

    def __init__(self, gram: Floats, moments: Floats) -> None:
        self.gram, self.moments = gram, moments

    def keep(self, going: Bools) -> None:
        self.gram, self.moments = self.gram[going], self.moments[going]

    def solve(self, signs: Floats, l1: Floats, l2: Floats) -> Floats:
        """The slopes that have these signs."""
        problem, (used, active) = np.arange(len(signs))[:, None], marked_columns(signs != 0)
        system = self.gram[problem[..., None], used[:, :, None], used[:, None]]
        system *= active[:, :, None] & active[:, None]
        np.einsum("bii->bi", system)[:] += ~active + (l2 + self.nudge)[:, None]
        sides = (self.moments - l1 * signs)[problem, used] * active
        solved = np.zeros(signs.shape)
        solved[problem, used] = np.linalg.solve(system, sides[..., None])[..., 0]
        return solved

    def pulls(self, slopes: Floats) -> Floats:
        """Each column's product with the residuals."""
        return self.moments - np.matvec(self.gram, slopes)


class _Rows:
    """The problems as they are, solved by QR, which keeps twice the digits."""

    nudge, tolerance = 1e-22, 1e-13

    def __init__(self, X: Floats, y: Floats) -> None:
        self.X, self.y = X, y

    def keep(self, going: Bools) -> None:
        self.X, self.y = self.X[going], self.y[going]

    def solve(self, signs: Floats, l1: Floats, l2: Floats) -> Floats:
        active, rows = np.abs(signs), self.X.shape[1]
        diagonal = np.sqrt(1 - active + (l2 + self.nudge)[:, None])
        stacked = self.X * active[:, None], diagonal[:, None] * np.eye(signs.shape[1])
        Q, R = np.linalg.qr(np.concatenate(stacked, axis=1))
        along = np.vecmat(self.y, Q[:, :rows])
        if l1.any():
            along -= l1 * np.linalg.solve(R.mT, signs[..., None])[..., 0]
        self.residuals = self.y - np.matvec(Q[:, :rows], along)
        return np.asarray(np.linalg.solve(R, along[..., None])[..., 0] * active)

    def pulls(self, slopes: Floats) -> Floats:
        """At the last solution, from its residuals, since those of large slopes would cancel."""
        return np.asarray(np.vecmat(self.residuals, self.X))


def _search(
    system: _CrossProducts | _Rows, l1: Floats, l2: Floats, slopes: Floats
) -> tuple[Floats, Bools]:
    """The answers, and which problems reached them."""
    count, p = slopes.shape
    answers = np.zeros((count, l1.shape[1], p))
    problem, stage = np.arange(count), np.zeros(count, dtype=np.intp)
    signs, finished = np.sign(slopes), np.ones(count, dtype=bool)
    for _ in range(STEPS_PER_FEATURE * (p + l1.shape[1])):
        threshold = l1[problem, stage, None]
        wanted = system.solve(signs, threshold, l2[problem, stage])
        crossing = wanted * signs < 0
        blocked = crossing.any(axis=1)
        if blocked.any():
            reach = np.divide(slopes, slopes - wanted, out=np.ones(slopes.shape), where=crossing)
            step = reach.min(axis=1, keepdims=True)
            signs[crossing & (reach == step)] = 0
            wanted = (slopes + step * (wanted - slopes)) * (signs != 0)
        slopes = wanted

        pull = system.pulls(slopes) * (signs == 0)
        strength = np.abs(pull)
        slack = system.tolerance + 4 * system.nudge * np.abs(slopes).max(axis=1, keepdims=True)
        strongest = strength.max(axis=1, keepdims=True)
        pulled = (strongest > threshold + slack)[:, 0]
        growing = np.flatnonzero(pulled & ~blocked)
        # Of columns that tie, the earliest enters.
        entering = (strength >= strongest - slack / 2).argmax(axis=1)[growing]
        signs[growing, entering] = np.sign(pull[growing, entering])

        answers[problem, stage] = slopes
        stage += ~(pulled | blocked)
        going = stage < l1.shape[1]
        if not going.any():
            return answers, finished
        if not going.all():
            problem, stage, slopes, signs = (a[going] for a in (problem, stage, slopes, signs))
            system.keep(going)
    finished[problem] = False
    return answers, finished
