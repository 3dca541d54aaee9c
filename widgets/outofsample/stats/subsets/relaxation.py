"""Lower bounds on what it costs to refuse features, from letting each be in by a fraction.

Holding some coefficients β at zero raises the RSS by βᵀV⁻¹β, where V is their part of the inverse
cross-products. Scale the features so that no eigenvalue of V passes 1. Then, for any vector h,

    the cost of refusing a set  ≥  Σ u² over that set − hᵀ(I − V)h,  where u = β − (I − V)h.

So the t smallest u² bound every way to refuse t features. With h = 0 they are the coefficients'
own squares. The best h gives the bound of integer programming's *perspective relaxation*, in which
each feature is in by a fraction from 0 to 1. Any h is valid, so a few steps towards it suffice.
"""

import numpy as np

from ..arrays import Floats
from ..linalg.crossproducts import TIE, reciprocal, times

# Steps of the Douglas–Rachford method converge faster when they are stretched, by less than 2.
STRETCH = 1.5
# How far each step moves the threshold towards taking the wanted number. More makes it swing.
PULL = 0.25


def shrunken_weights(inverse: Floats) -> Floats:
    """For a stack of V, (B, m, m): the squares of scales after which no eigenvalue passes 1.

    They also serve every node below, since deciding a feature never makes V larger.
    """
    weight = reciprocal(inverse.diagonal(axis1=1, axis2=2))
    scale = np.sqrt(weight)
    correlation = inverse * scale[:, None] * scale[:, :, None]
    return weight / np.linalg.eigvalsh(correlation).max(1, initial=1, keepdims=True)


def relaxed_costs(
    inverse: Floats, coef: Floats, weights: Floats, taking: Floats, steps: int, doubt: float
) -> Floats:
    """(m, nodes): row t is at most the cost of refusing any t + 1 features.

    `inverse` is (nodes or 1, m, m); `coef` and `weights` are (m, nodes or 1). Each node's bound is
    tightest near the number of features that it is `taking`. `doubt` is the rounding in V.
    """
    scale, width, count = np.sqrt(weights), len(coef), len(taking)
    coef = np.multiply(coef, scale, out=np.empty((width, count)))
    x, ones, wanted = 2 * coef, np.ones(width), taking + 1
    # A feature is out where |x| is below the threshold, and wholly in from twice that.
    last_in = width - np.rint(taking).astype(np.intp)
    threshold = TIE + 4 / 3 * np.sort(np.abs(coef), 0)[last_in, np.arange(count)]
    for step in range(1, steps + 1):
        fraction = np.abs(x)
        fraction /= threshold
        fraction.clip(1.0, 2.0, fraction)  # plus 1
        refused = x / fraction
        kept = x - refused
        h = kept - refused
        moved = scale * times((scale * h).T, inverse).T
        if step < steps:
            threshold *= ((ones @ fraction - (width - 1)) / wanted) ** PULL
            x += STRETCH * (coef + moved - kept)
    moved -= h
    squares = (coef + moved) ** 2
    squares.sort(0)
    return (1 - doubt) * (squares.cumsum(0) + ones @ (h * (moved - doubt * h)))
