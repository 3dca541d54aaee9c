"""Logistic or Poisson regression on the first principal components of standardised features."""

import numpy as np

from ..arrays import RANK_TOLERANCE, Floats, Ints
from ..families import Family
from ..linalg.spectrum import Spectrum
from ..linalg.standardised import checked_counts, standardise
from ..progress import batches, stage
from .curves import nested_fits
from .shrinkage import PathRefits


def glm_components_refits(
    X: Floats, y: Floats, *, family: Family, components: Ints, counts: Floats
) -> PathRefits:
    """A path for each row of `counts` (refits, n): how often that refit sees each row."""
    counts, most = checked_counts(counts, len(y)), int(components.max())
    coef = np.zeros((len(counts), len(components), X.shape[1] + 1))
    separated = np.empty(coef.shape[:2], bool)
    with stage(0, 0):
        data = standardise(X, y, counts)
    spectrum = Spectrum(data, RANK_TOLERANCE)
    to_scores = (spectrum.directions * spectrum.inverse[..., None])[:, :most] / data.scale[:, None]
    centre = data.centre.mean(axis=0)
    centred = X - centre
    for part in batches(len(counts), len(y) * most):
        with stage(part.start / len(counts), part.stop / len(counts)):
            fits = nested_fits((to_scores[part] @ centred.T).mT, y, family, counts[part])
        for step, size in enumerate(np.minimum(components, len(fits) - 1)):
            slopes = np.vecmat(fits[size].coef[:, 1:], to_scores[part, :size])
            coef[part, step] = np.column_stack([fits[size].coef[:, 0] - slopes @ centre, slopes])
            separated[part, step] = fits[size].separated
    return PathRefits(coef, family, separated)
