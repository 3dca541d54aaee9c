"""The cost of picking among the truth and K − 1 rivals, each in a random direction from it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betainc

from outofsample.data.sources import stream
from outofsample.stats.arrays import Floats

from .cache import study
from .monte_carlo import Simulated

RUNS = 2_000


@dataclass(frozen=True)
class Rivals:
    """One entry for each K."""

    unit: Floats  # σ² log(K)/n
    cost: Simulated
    fooled: Simulated  # the share of runs in which a rival was picked


@study
def rivals(
    n: int, sigma: float, seed: int, candidates: tuple[int, ...], distance: float = 2.0
) -> Rivals:
    """Rivals lie `distance`·σ√(log(K)/n) from the truth, in root mean square.

    A rival wins when the cosine of its angle with the noise passes a threshold. So a run needs
    only the noise's length and the largest of K − 1 cosines, and both are drawn exactly.
    """
    log_k = np.log(candidates)[:, None]
    length = np.sqrt(stream(seed, "rivals' noise").chisquare(n, RUNS))
    threshold = np.minimum(distance * np.sqrt(log_k) / (2 * length), 1)
    one_passes = betainc((n - 1) / 2, (n - 1) / 2, (1 - threshold) / 2)
    none_passes = (1 - one_passes) ** (np.array(candidates)[:, None] - 1)
    fooled = (stream(seed, "rivals").random(RUNS) > none_passes) * float(sigma > 0)
    unit = sigma**2 * log_k / n
    return Rivals(unit[:, 0], Simulated.over(distance**2 * unit * fooled), Simulated.over(fooled))
