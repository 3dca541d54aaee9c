"""The view of a learner that memorises, for which .632 fails."""

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.content import Answer, Figure
from outofsample.live.controls import Choice
from outofsample.live.lesson import Results, Sampled, Tile, View
from outofsample.live.marks import line
from outofsample.live.parts import given
from outofsample.live.shared import RESAMPLES
from outofsample.live.words import number, strong
from outofsample.stats.learners.neighbour import NearestNeighbour
from outofsample.studies.bootstrap.model import Model
from outofsample.studies.bootstrap.true_error import staircase, truth

from ..answers import one_of_three
from ..drawings import curves
from . import scale
from .choices import Run, Steps

SIGNAL = Choice("signal", "Data", {"noise": "Pure noise", "sine": "A clear signal"}, "noise")

_ROWS, _SIGMA = 100, {"noise": 1.0, "sine": 0.25}


def _curve(signal: str, seed: int) -> CurveSource:
    return CurveSource(signal, _ROWS, _SIGMA[signal], seed)


def _run(signal: str, seed: int, resamples: int, resamples_steps: Steps) -> Run:
    return Run(Model(NearestNeighbour(), _curve(signal, seed)), resamples, resamples_steps)


def _true_error(run: Run) -> float:
    known = truth(run.model)
    assert known  # this view's data is always simulated
    return known.error


def neighbour_fit(signal: str, seed: int) -> Figure:
    curve = _curve(signal, seed)
    fit = line(*staircase(curve), looks.FIT, "Nearest neighbour", label=False, width=1.8)
    marks = [fit, curves.truth(curve), curves.points(curve)]
    return curves.on_data_axes(f"1-nearest-neighbour on {_ROWS} points", curve, marks)


@given(_run)
def sentence(run: Run, signal: str) -> str:
    now = scale.found(run)
    kept_low = signal != "noise" and now.relative_overfit < 0.4
    capped = now.leave_one_out > now.no_information
    return (
        f"Training error is {number(now.train)}, yet .632 gives it 37% of the weight, and says "
        f"{strong(now.point632)} where test error is {strong(_true_error(run))}. "
        f"The .632+ rule finds overfit R = {now.relative_overfit:.2f}, and says "
        f"{strong(now.point632_plus)}.{' A signal keeps R low, so it corrects little.' * kept_low}"
        f"{' Its correction has a cap, so it stops short of E₁.' * capped}"
    )


VERDICTS = ("Far too low", "Within 20%", "Far too high")


@given(_run)
def verdict(run: Run) -> Answer:
    estimate, true = scale.found(run).point632, _true_error(run)
    return Answer(
        one_of_three(VERDICTS, first=estimate < 0.8 * true, last=estimate > 1.2 * true),
        f"It says {strong(estimate)}, and the true test error is {strong(true)}.",
    )


@given(_run)
def numbers(run: Run) -> Results:
    return {**scale.numbers(run), "point632_ratio": scale.found(run).point632 / _true_error(run)}


ESTIMATES = given(_run)(scale.error_estimates)

VIEW = View(
    "memoriser",
    "The .632+ rule",
    [Tile([neighbour_fit, ESTIMATES], sentence, sliders=[RESAMPLES], controls=[SIGNAL])],
    given(_run)(scale.formula),
    question="What if the model memorises its training data?",
    numbers=numbers,
    sampled=Sampled("point632_ratio", "The .632 estimate ÷ the true test error"),
)
