"""Every scene and every control of every lesson."""

import pytest
from playwright.sync_api import expect

from outofsample.lessons import course

LESSONS = pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)


def test_a_clicker_runs_the_whole_course(visitor, url):
    page = visitor.open(f"{url}?projector=true").page
    visitor.slider("Polynomial degree").focus()  # a focused slider must not take the keys
    for lesson in course():
        for scene in lesson.scenes:
            visitor.press("PageDown")
            assert page.url == f"{url}?lesson={lesson.name}&scene={scene.name}&projector=true"
            assert scene.narration in page.locator(".narration").text_content()
            if scene.question:
                assert not visitor.slot("answer").is_visible()
                assert page.locator(".sentence").evaluate(
                    "el => !el.checkVisibility({visibilityProperty: true})"
                )
                visitor.press("PageDown")
                assert visitor.slot("answer").is_visible()
            assert visitor.faults() == [], page.url
    visitor.press("PageUp")
    assert f"scene={course()[-1].scenes[-2].name}" in page.url


@LESSONS
def test_every_control_to_both_ends(visitor, url, lesson):
    page = visitor.page
    for view in lesson.views:
        visitor.open(f"{url}?lesson={lesson.name}&view={view.name}")
        # The side bar is the same in every view, and the tests without a browser cover the rest.
        area = page.locator(".page" if view is lesson.views[0] else ".stage")
        inputs = area.locator("input[type=range], select[data-setting]")
        for name in inputs.evaluate_all("els => els.map((el) => el.id)"):
            control = page.locator(f"#{name}")
            if not control.count():
                continue
            start = control.input_value()
            for key in ("End", "Home"):
                control.focus()
                assert visitor.press(key).faults() == [], f"{key} on {name} at {page.url}"
            control.select_option(start) if "choice" in name else control.fill(start)
            visitor.settle()
        for each in page.locator(".stage :is([data-act=press], .ticks input:first-child)").all()[
            :3
        ]:
            each.click()
            assert visitor.settle().faults() == [], page.url


def test_a_guess_is_shown_against_an_answer_that_follows_the_data(visitor, url):
    page = visitor.open(f"{url}?lesson=optimism&scene=degree-5").page
    expect(visitor.slot("figure-0-0").get_by_role("img")).to_be_visible()
    expect(visitor.slot("figure-0-1").get_by_role("img")).to_be_hidden()
    visitor.button("Above σ²").click()
    expect(page.locator(".result")).to_contain_text("Your guess: Above σ² ✗ Answer: Below σ²")
    visitor.slider("Polynomial degree").focus()
    visitor.press("Home")
    expect(page.locator(".result")).to_contain_text("Your guess: Above σ² ✓")

    visitor.click("#scene-trade-off")
    page.get_by_label("Your guess").fill("4")
    visitor.press("Enter")
    expect(page.locator(".result")).to_contain_text("Your guess: 4. Answer: 3")


def test_lessons_share_the_visitor_s_experiment_and_back_returns(visitor, url):
    visitor.open(f"{url}?degree=7").click("#lesson-optimism")
    assert "The degree 7 fit" in visitor.sentence()
    visitor.page.go_back()
    expect(visitor.slot("sentence-0")).to_contain_text("At degree 7")


def test_the_formula_holds_the_current_numbers(visitor, url):
    visitor.open(f"{url}?lesson=optimism&view=gap&degree=3").button("Why?").click()
    expect(visitor.slot("formula")).to_contain_text("=0.0250")
    expect(visitor.page.locator(".prose math").first).to_be_visible()
