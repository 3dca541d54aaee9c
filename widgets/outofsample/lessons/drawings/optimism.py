"""The gap between training and in-sample error."""

from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.content import Figure
from outofsample.live.marks import band, cursor, layer, segments
from outofsample.live.words import small_percent, strong, tex, with_margin
from outofsample.studies.common.fits import degrees, fits, tested_degrees
from outofsample.studies.common.optimism import mean_optimism

from .axes import error_axis
from .curves import degree_axis, error_curve, fallback_note
from .families import loss_label, separation_note
from .held_out import SET_ASIDE, test_band, tested_words


def mean_errors(curve: CurveSource, degree: int) -> Figure:
    if not curve.simulated:
        return on_real_data(curve, degree)
    runs = mean_optimism(curve)
    ends = runs.training[degree], runs.in_sample[degree]
    # The lowest degrees may miss by far more than the noise, which would flatten the gap.
    top = 1.3 * runs.in_sample[-6:].max() if curve.sigma else runs.in_sample.max()
    if curve.family != "gaussian":  # separated fits would flatten it too
        top = 1.2 * min(runs.in_sample.max(), 2 * runs.in_sample[0])
    in_sample = error_curve(
        degrees(curve), runs.in_sample, degree, looks.IN_SAMPLE, "In-sample", at=0.7
    )
    edges, has_room = (runs.training, runs.in_sample), bool(runs.theory[-1] > 0.3 * top)
    gaps = band(degrees(curve), *edges, looks.OPTIMISM, "Optimism", label=has_room, at=0.85)
    marks = [
        segments(degree, ends[0], degree, ends[1], looks.OPTIMISM, width=5),
        *error_curve(
            degrees(curve),
            runs.training,
            degree,
            looks.TRAINING,
            "Training",
            at=0.7,
            numbered=False,
        ),
        *layer("every degree", gaps, *in_sample[:-1]),
        in_sample[-1],
    ]
    reaches_zero = not (curve.sigma if curve.family == "gaussian" else runs.training.all())
    y = error_axis(loss_label(curve), top, dots_at_zero=reaches_zero)
    fresh = "noise" if curve.family == "gaussian" else "responses"
    return Figure(f"Errors, averaged over fresh {fresh}", degree_axis(curve), y, marks)


def on_real_data(curve: CurveSource, degree: int) -> Figure:
    training = fits(curve).training
    marks = [
        cursor(degree),
        *error_curve(degrees(curve), training, degree, looks.TRAINING, "Training"),
    ]
    if not curve.test_rows:
        y = error_axis(loss_label(curve), training)
        return Figure("Training error (the truth is unknown)", degree_axis(curve), y, marks)
    test = tested_degrees(curve)
    marks += [
        test_band(degrees(curve), test),
        *error_curve(degrees(curve), test.error, degree, looks.TEST, "Test", at=0.3),
    ]
    y = error_axis(loss_label(curve), training, test.error[0], pad=0.4)
    return Figure("Training and test error", degree_axis(curve), y, marks)


def test_sentence(curve: CurveSource, degree: int) -> str:
    """A sentence on real data's test error, or on how to get one."""
    if not curve.test_rows:
        return SET_ASIDE
    found = tested_words(tested_degrees(curve).at(degree))
    return f"On the {curve.test_rows:,} test rows, the error is {found}."


def optimism_sentence(curve: CurveSource, degree: int) -> str:
    note = fallback_note(curve, degree)
    if not curve.simulated:
        if fits(curve).separated[degree]:
            note = separation_note(curve)
        return (
            f"At degree {degree}, training error is {strong(fits(curve).training[degree])}.{note} "
            f"{test_sentence(curve, degree)}"
        )
    if curve.family == "gaussian" and not curve.sigma:
        return f"With no noise to follow, optimism is {strong(0)} at every degree.{note}"
    runs = mean_optimism(curve)
    gap = with_margin(runs.optimism.mean[degree], runs.optimism.margin[degree])
    theory = "Theory says" if curve.family == "gaussian" else "For large n, theory says"
    if share := runs.separated[degree]:
        note = f" {small_percent(share)} of the fits are separated, and their deviance is capped."
    return (
        f"At degree {degree}, optimism (in-sample − training error) averages {gap}. {theory} "
        f"{strong(runs.theory[degree])}.{note}"
    )


def optimism_formula(curve: CurveSource, degree: int) -> list[str]:
    """One line of TeX, or none for real data."""
    if not curve.simulated:
        return []
    runs = mean_optimism(curve)
    if curve.family != "gaussian":
        numbers = rf"\frac{{2\cdot {runs.coefficients[degree]:.0f}}}{{{curve.n}}}"
        general = r"\text{mean optimism} \approx \frac{2(d+1)}{n}"
        return [f"{general} = {numbers} = {tex(runs.theory[degree])}"]
    numbers = (
        rf"\frac{{2\cdot {runs.coefficients[degree]:.0f}\cdot {curve.sigma:g}^2}}{{{curve.n}}}"
    )
    general = r"\text{mean optimism} = \frac{2(d+1)\sigma^2}{n}"
    return [f"{general} = {numbers} = {tex(runs.theory[degree])}"]
