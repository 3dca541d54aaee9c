"""python -m tests.browser.gallery writes docs/lessons.md again, and retakes the pictures."""

from pathlib import Path

from outofsample.lessons import course
from tests.lessons.walking import addresses

from .driving import Visitor, launch, serving

ROOT = Path(__file__).parents[2]
PICTURES = ROOT / "assets" / "pictures"
INTRODUCTION = """# The lessons

If the subject is new to you, run `outofsample`, press **Start here**, and keep pressing Page \
Down. Each press adds one idea, and most scenes ask you for a prediction.

- Move any slider, or type a value beside it. The figures and the sentence under them follow.
- **New sample** draws other data, which shows how much of a result was luck.
- Point at a dotted term for its definition, or press / to search the glossary.
- **Why?** gives the formula, and ⓘ the lesson's goals and its sections in the textbooks.

A lesson's *views* are the tabs along its top, and its *scenes* are the numbered parts of its \
story. Their names, listed here, go in [links](lecturers.md#links), [units](units.md) and \
[notebooks](notebooks.md). A view marked † takes a yes/no or count response.
"""
# The scene whose last step is the lesson's picture, where that is not the first.
PICTURED = {"overfitting": "test-error", "shrinkage": "diamond", "subsets": "hitters"}
PICTURED |= {"workflow": "compare"}
GUESSES = 1, 2, 2, 1, 2, 3, 2  # the place of each scripted phone's choice


def section(lesson):
    scenes = (f"`{scene.name}`" for scene in lesson.scenes)
    views = (f"`{view.name}`" + "†" * (view.families != ("gaussian",)) for view in lesson.views)
    return (
        f"## {lesson.label}\n\n`{lesson.name}`: {lesson.question}\n\n"
        f"![{lesson.label}](../assets/pictures/{lesson.name}.png)\n\n"
        f"- Scenes: {', '.join(scenes)}\n- Views: {', '.join(views)}\n"
    )


def text():
    return "\n".join([INTRODUCTION, *map(section, course())])


def room(browser):
    """A ready-made unit at the projector, once a few phones have voted."""
    with serving("estimating-error", "--classroom", "--address", "127.0.0.1") as server:
        presenter = Visitor(browser).open(f"{server.link}&scene=work-it-out")
        for guess in GUESSES:
            phone = Visitor(browser, 390, 844)
            phone.page.goto(server.url.replace("/app", "/vote"))
            phone.page.locator("#choices button").nth(guess).click()
        presenter.page.get_by_text(f"of {len(GUESSES)} voted").wait_for()
        presenter.press("PageDown").page.locator("#results .summary").wait_for()
        presenter.settle().page.screenshot(path=PICTURES / "voting.png")


def main():
    from playwright.sync_api import sync_playwright

    (ROOT / "docs" / "lessons.md").write_text(text(), encoding="utf-8")
    with serving() as server, sync_playwright() as playwright:
        visitor = Visitor(launch(playwright))
        for lesson in course():
            scene = PICTURED.get(lesson.name, lesson.scenes[0].name)
            steps = [query for query in addresses(lesson) if f"scene={scene}&" in f"{query}&"]
            visitor.open(server.url + steps[-1] * (lesson.name != "overview"))
            visitor.page.screenshot(path=PICTURES / f"{lesson.name}.png")
        room(visitor.context.browser)


if __name__ == "__main__":
    main()
