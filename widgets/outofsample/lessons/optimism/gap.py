"""The view that sets simulated optimism beside its formula."""

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.axes import Axis
from outofsample.live.content import Answer, Figure, Formula
from outofsample.live.lesson import Results, Tile, View
from outofsample.live.marks import dots, histogram, line, vline
from outofsample.live.shared import DEGREE, seed_of_real_curve
from outofsample.live.words import number, small_percent, strong
from outofsample.studies.common.fits import DEGREES, fits
from outofsample.studies.common.optimism import REPLICATES, replicates

from ..drawings.axes import error_axis
from ..drawings.curves import DEGREE_AXIS
from ..drawings.margins import margin_whiskers
from ..drawings.optimism import mean_errors, optimism_formula, optimism_sentence
from ..samples import OPTIMISM


def optimism_histogram(curve: CurveSource, degree: int) -> Figure:
    runs = replicates(curve)
    mean, shares = runs.optimism.mean[degree], runs.shares[degree]
    marks = [
        histogram(runs.edges, shares, looks.OPTIMISM, "Share of runs", alpha=0.6),
        vline(0, looks.GUIDE),
        vline(mean, looks.DATA, f"Mean {number(mean)}", width=2.5),
    ]
    x = Axis.around("In-sample − training error", runs.edges, pad=0.01)
    y = Axis.around("Share of runs", 0, runs.shares, scale="percent", pad=0.15)
    table = {"Optimism from": runs.edges[:-1], "to": runs.edges[1:], "Share of runs": shares}
    return Figure(f"Optimism in {REPLICATES:,} runs", x, y, marks, data=lambda: table)


def against_theory(curve: CurveSource, degree: int) -> Figure:
    runs = replicates(curve)
    found = runs.optimism
    marks = [
        line(DEGREES, runs.theory, looks.THEORY, "2(d + 1)σ²/n", at=0.35),
        margin_whiskers(DEGREES, found, looks.OPTIMISM),
        dots(DEGREES, found.mean, looks.OPTIMISM, "Simulated"),
        dots(degree, found.mean[degree], looks.OPTIMISM, size=16),
    ]
    y = error_axis("Mean optimism", found.high, runs.theory, dots_at_zero=not curve.sigma)
    table = {
        "Polynomial degree": DEGREES,
        "Mean optimism": found.mean,
        "Two standard errors": found.margin,
        "Theory": runs.theory,
    }
    return Figure("Simulation and theory", DEGREE_AXIS, y, marks, data=lambda: table)


def sentence(curve: CurveSource, degree: int) -> str:
    found = optimism_sentence(curve, degree)
    if not curve.simulated:
        return f"Measuring optimism needs a known truth. {found}"
    if negative := replicates(curve).negative_share[degree]:
        return f"{found} In {strong(small_percent(negative))} of single runs it is negative."
    return found


def formula(curve: CurveSource, degree: int) -> Formula:
    general = r"\text{mean optimism} = \frac2n \sum_i \operatorname{Cov}(\hat y_i, y_i)"
    return Formula(general, *optimism_formula(curve, degree))


def numbers(curve: CurveSource, degree: int) -> Results:
    if not curve.simulated:
        return {"training_error": fits(curve).training[degree]}
    runs = replicates(curve)
    return {
        "mean_training_error": runs.training[degree],
        "mean_in_sample_error": runs.in_sample[degree],
        "mean_optimism": runs.optimism.mean[degree],
        "optimism_in_theory": runs.theory[degree],
        "negative_share": runs.negative_share[degree],
    }


SMALLER, LARGER = 4, 9  # degrees with 5 and 10 coefficients
FACTORS = {1: "The same", 2: "Twice as large", 4: "Four times"}


def one_gap(curve: CurveSource, degree: int) -> str:
    gap = strong(replicates(curve).optimism.mean[degree])
    return (
        f"Draw fresh noise and refit, {REPLICATES:,} times. At degree {degree}, in-sample error "
        f"(the square) is on average {gap} above training error."
    )


def doubling(curve: CurveSource) -> Answer:
    before, after = replicates(curve).optimism.mean[[SMALLER, LARGER]]
    return Answer(
        FACTORS[min(FACTORS, key=lambda factor: abs(factor * before - after))],
        f"It is {number(before)} at degree {SMALLER}, and {strong(after)} at degree {LARGER}.",
    )


VIEW = View(
    "gap",
    "Expected optimism",
    [Tile([mean_errors, optimism_histogram, against_theory], sentence, sliders=[DEGREE])],
    formula,
    question="By how much is training error too low?",
    numbers=numbers,
    sampled=OPTIMISM,
    ignores=seed_of_real_curve,
)
