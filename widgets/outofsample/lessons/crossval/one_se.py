"""The view that prefers a simpler degree, where cross-validation cannot tell it from the best."""

from outofsample import stats
from outofsample.data.sources import CurveSource
from outofsample.live import looks
from outofsample.live.content import Figure, Formula
from outofsample.live.lesson import EVERY_FAMILY, Results, Sampled, Tile, View
from outofsample.live.looks import Look
from outofsample.live.marks import band, dots, layer, line
from outofsample.live.shared import FOLDS
from outofsample.live.words import number, strong, tex
from outofsample.studies.common.fits import fits
from outofsample.studies.common.kfold import k_fold
from outofsample.studies.common.own_learner import OwnLearner

from ..drawings import curves
from .common import around_the_lowest, error_by_degree, errors_table, folds_note, learner_note

SIMPLEST = Look("blue", marker="square")
_LOWEST = Look(looks.PICK.color, looks.DASHED)


def cv_curve(curve: CurveSource, folds: int, learner: OwnLearner | None) -> Figure:
    result, x = k_fold(curve, folds), curves.degree_axis(curve)
    lowest, simplest = result.error[result.pick], result.one_se_pick
    reach, name = lowest + result.standard_error[result.pick], f"Simplest: degree {simplest}"
    within = band((x.low, x.high), lowest, reach, SIMPLEST, "Within one SE", alpha=0.15, at=0.5)
    marks = [
        *layer("standard error", within),
        *error_by_degree(curve, folds, learner),
        *layer(
            "simplest", dots(simplest, result.error[simplest], SIMPLEST, name, size=22, hollow=True)
        ),
    ]
    y, title = around_the_lowest(curve), "CV error by degree"
    return Figure(title, x, y, marks, data=lambda: errors_table(curve, folds, learner))


def both_fits(curve: CurveSource, folds: int) -> Figure:
    result, on_grid = k_fold(curve, folds), fits(curve).on_grid
    picks = {result.pick: _LOWEST, result.one_se_pick: SIMPLEST}
    lines = [
        line(curve.grid, on_grid[degree], look, f"Degree {degree}", width=3.2, at=at)
        for (degree, look), at in zip(picks.items(), (0.95, 0.5), strict=False)
    ]
    title = "Both picks, fitted to all rows" if len(picks) > 1 else "The pick, fitted to all rows"
    return curves.on_data_axes(title, curve, [curves.points(curve), *lines])


def sentence(curve: CurveSource, folds: int, learner: OwnLearner | None) -> str:
    result = k_fold(curve, folds)
    best, simplest = result.pick, result.one_se_pick
    rule = "No lower degree is within one SE of that, so the rule keeps it."
    if simplest < best:
        rule = (
            f"{strong(f'Degree {simplest}')} has {number(result.error[simplest])}, within one SE "
            "of that, so the rule takes it."
        )
    return (
        f"{strong(f'Degree {best}')} has the lowest CV error, {number(result.error[best])}, with a "
        f"standard error (SE) of {number(result.standard_error[best], 2)}. {rule}"
        f"{learner_note(curve, folds, learner)}{folds_note(curve, folds, best)}"
    )


def formula(curve: CurveSource, folds: int) -> Formula:
    result = k_fold(curve, folds)
    lowest, error = result.error[result.pick], result.standard_error[result.pick]
    return Formula(
        rf"\text{{SE}} = \operatorname{{sd}}(\text{{fold errors}})/\sqrt{{{folds}}} = {tex(error)}",
        rf"\text{{CV}}(d) \le {tex(lowest)} + {tex(error)}"
        rf"\quad\text{{first at }} d = {result.one_se_pick}",
    )


def numbers(curve: CurveSource, folds: int) -> Results:
    result = k_fold(curve, folds)
    return {
        "pick": result.pick,
        "cv_error": result.error[result.pick],
        "standard_error": result.standard_error[result.pick],
        "one_se_pick": result.one_se_pick,
    }


def code(curve: CurveSource, folds: int) -> Results:
    # Every degree on the same folds, under the family's loss: squared error or deviance.
    highest, rng = 15 if curve.family == "gaussian" else 8, curve.rng("folds")
    cv = stats.cross_validate_degrees(
        curve.x, curve.y, highest, folds=folds, groups=curve.groups, family=curve.family, rng=rng
    )
    return {
        "pick": cv.pick,
        "cv_error": cv.error[cv.pick],
        "standard_error": cv.standard_error[cv.pick],
        # The lowest degree whose error is at most the sum of those two.
        "one_se_pick": cv.one_se_pick,
    }


def lowest(curve: CurveSource, folds: int) -> str:
    best = k_fold(curve, folds).pick
    return f"On your data, degree {best} has the lowest CV error. Would a simpler one do as well?"


def simplest(curve: CurveSource, folds: int) -> str:
    degree = k_fold(curve, folds).one_se_pick
    return f"The rule: take the simplest model within one SE of the lowest. Here: degree {degree}."


def compared(curve: CurveSource, folds: int) -> str:
    result = k_fold(curve, folds)
    if result.pick == result.one_se_pick:
        return "No simpler degree is in the band, so the rule keeps the pick. Here is its fit."
    return f"Compare the two fits. The data hardly supports what degree {result.pick} adds."


VIEW = View(
    "one-se",
    "One-SE rule",
    [Tile([cv_curve, both_fits], sentence, sliders=[FOLDS])],
    formula,
    question="Is the lowest error always the best choice?",
    numbers=numbers,
    sampled=Sampled("one_se_pick", "Degree picked by the one-SE rule", on_real_data=True),
    code=code,
    families=EVERY_FAMILY,
)
