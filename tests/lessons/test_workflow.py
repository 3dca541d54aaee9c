"""The test set stays sealed, looks are counted, and the report can be repeated."""

import html
import re
from dataclasses import replace
from urllib.parse import parse_qsl

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsRegressor

import outofsample as oos
from outofsample.lessons.workflow import LESSON, opening
from outofsample.runtime.packing import Packer, dumps
from outofsample.shell import address, downloads, show_code
from outofsample.shell.upload import Upload
from outofsample.stats.arrays import Undefined

from .walking import check_screen, visit_to


@pytest.fixture
def data(tmp_path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(72, 3)), columns=["a", "b", "y"])
    frame["kind"], frame["clinic"] = rng.choice([*"uvw"], 72), [f"c{i // 6}" for i in range(72)]
    frame["y"] += frame.a + (frame.kind == "v")
    frame.to_csv(path := tmp_path / "visits.csv", index=False)
    return oos.read_table(path, response="y", groups="clinic")


def press(visit, button):
    screen = visit.screen()
    assert screen.offered(button)
    assert visit.change(screen.call(button.changes)) == []


def report(visit):
    visit = visit.copy()
    visit.go(view="report")
    return downloads.as_report(visit, Upload())


def everything_shown(data):
    """Every figure, word, number and table of every scene, and the report."""
    shown = []
    for scene in LESSON.scenes:
        visit = visit_to("workflow", scene=scene.name, experiment=oos.Experiment(data=data))
        screen = visit.screen()
        assert screen.shows_own_data == (not scene.stays)
        for content in map(screen.content, screen.parts):
            packer, rows = Packer(), getattr(content, "rows", list)()
            shown.append((dumps([packer.pack(content), packer.pool]), rows, screen.numbers()))
    return shown, report(visit)


def test_nothing_depends_on_the_test_rows_until_they_are_opened(data):
    held = data.hold_out(0.25)
    changed = replace(held, X_test=held.X_test + 50, y_test=-9 * held.y_test)
    assert everything_shown(held) == everything_shown(changed)


def test_every_look_is_counted_and_none_is_forgotten():
    visit = visit_to("workflow", "test", table="cheddar", method="ridge", folds=4, seed=3)
    press(visit, opening.COMMIT)
    first = visit.screen().numbers()
    assert (first["looks"], first["commitment"]) == (1, "ridge")
    assert "only one look" in report(visit)
    early = address.of(visit, visit.screen())
    with pytest.raises(Undefined, match="already"):
        press(visit, opening.LOOK_AGAIN)

    for change in {"method": "lasso"}, {"folds": 5}, {"seed": 4}:
        before = visit.screen().numbers()["looks"]
        visit.change(change)
        assert "lasso_test_error" not in visit.screen().numbers()
        press(visit, opening.LOOK_AGAIN)
        now = visit.screen().numbers()
        assert now["looks"] == before + 1 and "lasso_test_error" in now
    assert "was <b>Ridge</b>, with other settings. Then came <b>3 further looks" in report(visit)

    visit.go(scene="commit")
    assert visit.screen().numbers() == {"looks": 0}  # other data
    visit.reset()
    address.follow(visit, dict(parse_qsl(early[1:])))
    visit.change({"seed": 9, "folds": 7})
    reloaded = visit_to("overview")
    assert address.follow(reloaded, dict(parse_qsl(address.of(visit, visit.screen())[1:]))) == []
    press(reloaded, opening.GO_BACK)
    assert reloaded.screen().numbers().items() >= (first | {"looks": 4}).items()
    reloaded.change({"method": "lasso"})
    reloaded.go(view="report")
    assert reloaded.screen().numbers()["method"] == "ridge"


@pytest.mark.parametrize("source", ["own", "learner", "galapagos", "decoy-yes-no"])
def test_the_report_s_script_repeats_it(source, data):
    own = {"own": {"data": data}, "learner": {"data": data, "learner": KNeighborsRegressor()}}
    experiment = oos.Experiment(**own.get(source, {"table": source}))
    method = "own" if source == "learner" else "forward"
    visit = visit_to("workflow", "test", experiment=experiment, folds=4, method=method, seed=2)
    press(visit, opening.COMMIT)
    script = html.unescape(re.search("<pre>(.*)</pre>", report(visit), re.DOTALL)[1])
    exec(script, names := {"experiment": experiment, "print": lambda *_: None})
    assert names["test"].error == visit.screen().numbers()[f"{method}_test_error"]
    visit.go(view="compare")
    errors = {f"{name}_cv_error": each.error for name, each in names["comparison"].methods.items()}
    assert visit.screen().numbers() == errors | {"winner": names["comparison"].winner}
    if source == "own":
        pairs = set(zip(names["data"].groups, names["comparison"].folds, strict=True))
        assert len(pairs) == 9  # of 12 clinics, 3 are tested on and no other is in two folds


def test_what_is_left_out_says_why():
    visit = visit_to("workflow", "tuning", table_n=20, table_p=60, method="full")
    assert set(check_screen(visit)) == {
        "“All features” is left out. A fold’s 13 rows cannot determine 61 coefficients."
    }
    visit.go(view="test")
    with pytest.raises(Undefined, match="left out"):
        press(visit, opening.COMMIT)


def test_the_code_compares_a_notebooks_learner_too():
    experiment = oos.Experiment(learner=KNeighborsRegressor(), table_p=4, folds=3)
    visit, names = visit_to("workflow", "compare", experiment=experiment), {}
    names["experiment"] = experiment
    exec(show_code.script(visit, Upload()), names)
    shown = visit.screen().numbers()["own_cv_error"]
    assert names["results"]["own_cv_error"] == pytest.approx(shown)


@pytest.mark.parametrize(("noise", "in_view"), [(0.5, False), (5.0, True)])
def test_the_empty_model_leaves_the_scale_only_if_it_is_far_behind(noise, in_view):
    screen = visit_to("workflow", "compare", table_sigma=noise).screen()
    axis, errors = screen.content("figure-0-0").x, screen.numbers()
    assert axis.low < errors["full_cv_error"] < axis.high
    assert (errors["empty_cv_error"] < axis.high) == in_view
