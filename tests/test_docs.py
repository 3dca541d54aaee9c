"""The manual's code runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from outofsample import stats
from outofsample.experiment import SETTINGS, Experiment
from outofsample.runtime.visit import Visit
from outofsample.shell.command import main

from . import released_lesson
from .browser import gallery
from .lessons.walking import visit_to

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md"))}


def text(page):
    return PAGES[page].read_text(encoding="utf-8")


def run_code(page):
    names = {"__name__": __name__}
    for block in re.findall(r"```python\n(.*?)```", text(page), re.DOTALL):
        exec(block, names)
    return names


def test_the_notebook_page():
    names = run_code("notebooks.md")
    assert "The degree 5 fit" in names["lesson"].sentence
    assert names["mine"].own_data.response == "price"


def test_the_python_page_runs_and_names_everything():
    assert run_code("python.md")["best"].included[2].tolist() == [False, True, True]
    assert [
        name for name in (*stats.__all__, *SETTINGS) if f"`{name}" not in text("python.md")
    ] == []


def test_the_released_manual_s_examples_still_run():
    exec((ROOT / "tests/reference/manual-0.1.0.txt").read_text(encoding="utf-8"), names := {})
    assert "The degree 7 fit" in names["optimism"].sentence


def test_the_released_manual_s_lesson_still_works():
    visit = Visit([released_lesson.LESSON], Experiment())
    visit.go(scene="stump")
    screen = visit.screen()
    curve = screen.sources["curve"]
    stump = stats.Tree(2).fit(curve.x, curve.y)
    assert screen.content("figure-0-0").marks[1].y == pytest.approx(stump.predict(curve.grid))
    assert f"{stump.rss / 20:.3g}" in screen.content("sentence-0")


def test_the_gallery_is_up_to_date():
    assert text("lessons.md") == gallery.text()


def test_no_stable_name_is_lost():
    """Links, units and programs depend on these names. Add to them, but never rename one."""
    for line in (ROOT / "tests/reference/names.txt").read_text(encoding="utf-8").splitlines():
        place, kind, *released = line.split()
        visit = visit_to(*place.split("/"))
        if kind == "scenes:":
            names = [scene.name for scene in visit.lesson.scenes]
        elif kind == "figures:":
            names = [figure.__name__ for figure in visit.view.figures]
        else:
            names = visit.screen().numbers()
        assert set(released) <= set(names), place


def test_every_option_in_the_manual_exists(capsys):
    for command in [], ["export"]:
        with pytest.raises(SystemExit):
            main([*command, "--help"])
    options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out))
    commands = re.findall(r"(?:^|`)((?:outofsample |--)[^`\n]*)", "\n".join(map(text, PAGES)), re.M)
    assert {"--seed", "--data"} <= set(re.findall(r"--[a-z][a-z-]+", " ".join(commands))) <= options


def anchors(file):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8").lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        file = PAGES[page].parent / target if target else PAGES[page]
        assert file.exists()
        assert not anchor or anchor in anchors(file)
