"""The controls that several views share."""

from outofsample.live.controls import Choice, Slider, log_steps
from outofsample.live.shared import CANDIDATES
from outofsample.stats.arrays import Undefined
from outofsample.studies.splitting.families import ALL, FAMILIES

LABELS = {
    "polynomials": "Polynomials",
    "shapes": "Monotone, convex",
    "variations": "Total variation",
    "slopes": "Lipschitz",
    "trees": "Trees",
    ALL: "All together",
}
FAMILY = Choice("family", "Family", LABELS, "polynomials")


def _family_sizes(family: str) -> tuple[int, ...]:
    size = FAMILIES[family].size
    return tuple(sorted({*range(2, min(size, 16) + 1), *log_steps(2, size)}))


MEMBERS = Slider(CANDIDATES.name, CANDIDATES.label, _family_sizes)


def require_noise(sigma: float) -> None:
    if not sigma:
        raise Undefined("With no noise the pick is never wrong. Raise σ to see a cost.")
