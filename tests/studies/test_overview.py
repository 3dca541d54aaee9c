import numpy as np
import pytest

import outofsample as oos
from outofsample import stats
from outofsample.live.words import as_plain
from outofsample.studies.common.running_bootstrap import running
from tests.lessons.walking import visit_to


def screen(**settings):
    return visit_to("overview", **settings).screen()


def test_tables_hold_folds_shares_and_named_estimates():
    shown, curve = screen(n=30, resamples=50), oos.Experiment(n=30).curve_source()
    folds = stats.assign_folds(30, 10, curve.rng("folds"))
    assert shown.content("figure-1-0").rows()[1:] == [[i + 1, k + 1] for i, k in enumerate(folds)]

    rows = stats.draw_resamples(30, 50, curve.rng("resamples"))
    held = np.mean([len(set(each)) for each in rows]) / 30
    assert shown.content("figure-2-0").rows()[-1] == pytest.approx([50, held, 1 - (29 / 30) ** 30])
    found = stats.bootstrap_error(stats.Polynomial(2), curve.x, curve.y, resamples=rows)
    assert dict(shown.content("figure-2-1").rows()[1:]) == pytest.approx(
        {
            "Training": found.train,
            ".632": found.point632,
            ".632+": found.point632_plus,
            "Out-of-bag": found.leave_one_out,
        }
    )


@pytest.mark.parametrize(
    ("settings", "tile", "words"),
    [
        ({"curve": "cars", "degree": 5}, 2, "no better than chance"),
        ({"folds": 2}, 1, "Some fits lack the rows for degree 10."),  # ten rows fit degree 9
        ({"n": 2, "resamples": 1, "degree": 1}, 2, "Degree 1 is too high for 1 sample."),
        ({"size": 0}, 3, "With no features"),
        ({"sigma": 0}, 0, "optimism is 0"),
        ({"sigma": 0}, 1, "pick degree 1, scoring 0. Its test error is 0; no degree does better."),
        ({"sigma": 0}, 2, "The .632+ error is 0."),
    ],
)
def test_words_at_the_extremes(settings, tile, words):
    assert words in as_plain(screen(**settings).content(f"sentence-{tile}"))


@pytest.mark.parametrize("curve", ["line", "noise", "sine"])
def test_without_noise_the_error_axes_hold_the_pick(curve):
    shown = screen(curve=curve, sigma=0, table_sigma=0)
    y = shown.content("figure-1-1").y
    assert y.scale == "linear" and y.low <= shown.numbers()["cv_error"] < y.high
    for axis in (y, shown.content("figure-2-1").x, shown.content("figure-3-0").y):
        assert min(tick for tick, _ in axis.labelled_ticks()) == 0


def test_the_longest_run_serves_shorter_ones_with_the_same_figure():
    short = screen(seed=99, resamples=50).content("figure-2-1")
    curve, steps = oos.Experiment(seed=99).curve_source(), screen().offers["resamples"]
    longest = running(curve, steps[-1], steps)
    assert running(curve, 50, steps, degree=2) is longest
    again = screen(seed=99, resamples=50).content("figure-2-1")
    assert again.x.ends == pytest.approx(short.x.ends)
    assert dict(again.rows()[1:]) == pytest.approx(dict(short.rows()[1:]))
