"""What a handout holds of each scene, and what it leaves to the answer key.

Paper has no clicks. So the clicks between two moves of a slider make one *panel*: their words,
and the figures as they then stand.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, groupby
from typing import Any

from outofsample.live.content import Entry, Figure, Table
from outofsample.live.controls import Button, Choice, Control, Numbers
from outofsample.live.lesson import Question, Scene
from outofsample.live.words import short
from outofsample.runtime.packing import Packer, dumps
from outofsample.runtime.screen import Screen
from outofsample.runtime.typeset import typeset
from outofsample.runtime.versions import other_examples
from outofsample.runtime.visit import Visit
from outofsample.stats import progress
from outofsample.stats.arrays import Undefined

from .plan import marked


@dataclass(frozen=True)
class Panel:
    """Words and sentences are HTML. `controls` are those whose values in `screen` it states."""

    screen: Screen
    words: Sequence[str]
    controls: Sequence[Control]
    figures: Sequence[Figure | Table]
    sentences: Sequence[str]


@dataclass
class Part:
    """One scene, on the handout or in the key. `blanks` are menus to answer by ticking."""

    number: int
    title: str
    panels: list[Panel] = field(default_factory=list)
    question: Question | None = None
    prompt: str = ""
    answer: str = ""
    blanks: Sequence[Choice] = ()
    withheld: bool = False  # its figure would answer another step's question


def parts(visit: Visit, scenes: Sequence[Scene]) -> tuple[list[Part], list[Part]]:
    """Those of the handout, and those of the key."""
    visits, pairs = [visit.copy() for _ in scenes], []
    for each, scene in zip(visits, scenes, strict=True):
        each.go(scene=scene.name)
    exercises = [each.screen() for each in visits if _solver(each)]
    for i, each in enumerate(visits):
        with progress.stage(i / len(scenes), (i + 1) / len(scenes)):
            _set_apart(each, exercises)
            pairs.append(_pair(each, i + 1))
    identify = Packer()

    def pictures(part: Part) -> set[bytes]:
        return {dumps(identify.pack(each)) for panel in part.panels for each in panel.figures}

    answers = {each for asked, key in pairs for each in pictures(key) - pictures(asked)}
    for asked, key in pairs:
        if not key.panels and pictures(asked) & answers:
            asked.panels, key.panels, asked.withheld = [], asked.panels, True
    return [asked for asked, _ in pairs], [key for _, key in pairs if key.panels or key.answer]


def _solver(visit: Visit) -> Button | None:
    return next((c for c in visit.view.controls if isinstance(c, Button) and c.solves), None)


def _set_apart(visit: Visit, exercises: Sequence[Screen]) -> None:
    """A built-in worked example gets other numbers than an exercise, which it would solve."""
    screen, scene = visit.screen(), visit.scene
    if not scene or scene.question or _solver(visit) or visit.lesson.is_lecturers(scene):
        return
    for seed in count():
        values = visit.screen().values
        others = other_examples(screen, seed)
        if not any(each.values.get(name) == values[name] for each in exercises for name in others):
            return
        visit.change(others)


def _pair(visit: Visit, number: int) -> tuple[Part, Part]:
    story = visit.screen().story
    if not story:
        raise ValueError(f"Step {number} cannot be shown. {visit.screen().complaint}")
    asked, key = Part(number, story.scene.title), Part(number, story.scene.title)
    clicks = len(story.steps)
    reveal = next((i for i, step in enumerate(story.steps) if step.reveals), clicks)
    solver = _solver(visit)
    screens = [_at(visit, click, solver) for click in range(clicks)]
    asked.panels = list(_panels(screens[:reveal], finished=reveal == clicks and not solver))
    if question := story.scene.question:
        asked.question, asked.prompt = question, _words(screens[reveal - 1], "prompt")
        key.prompt, key.answer = asked.prompt, _words(screens[reveal], "answer")
    if solver:
        menus = (c for c in visit.view.controls if isinstance(c, Choice))
        asked.blanks = [menu for menu in menus if menu.name in solver.solves]
        asked.panels = [
            replace(panel, controls=[c for c in panel.controls if c.name not in solver.solves])
            for panel in asked.panels
        ]
        solved = [_at(visit, click, solver, solved=True) for click in range(clicks)]
        key.panels = [replace(panel, words=()) for panel in _panels(solved, finished=True)]
    else:
        key.panels = list(_panels(screens[reveal:], finished=True))
    return asked, key


def _at(visit: Visit, click: int, solver: Button | None, solved: bool = False) -> Screen:
    visit = visit.copy()
    visit.change({"click": click})
    if solver:
        visit.change({name: visit.lesson_defaults()[name] for name in solver.solves})
    if solver and solved:
        visit.change(visit.screen().call(solver.changes))
    return replace(visit.screen(), exported=True)


def _panels(screens: Sequence[Screen], finished: bool) -> Iterator[Panel]:
    """The sentence is about the whole view, so it waits until the scene has `finished`."""
    for _, group in groupby(screens, _standing):
        run = list(group)
        screen = run[0] if marked(run[0]) else run[-1]
        step, view = _step(screen), screen.view
        tiles = [t for t in range(len(view.tiles)) if step["focus"] in (None, t)]
        figures = [
            _on_paper(screen, slot, step["layers"])
            for t in tiles
            for i, figure in enumerate(view.tiles[t].figures)
            if figure.__name__ not in step["figures"] and (slot := f"figure-{t}-{i}")
        ]
        controls = [
            control
            for t in tiles
            for control in (*view.tiles[t].sliders, *view.tiles[t].controls)
            if isinstance(control, Control) and not isinstance(control, Numbers)
            if screen.offered(control) and control.name not in step["controls"]
        ]
        words = dict.fromkeys(_words(each, f"narration-{each.click}") for each in run)
        tells = finished and run[-1] is screens[-1]
        sentences = [_words(screen, f"sentence-{t}") for t in tiles if tells]
        shown = [figure for figure in figures if figure]
        yield Panel(screen, [*filter(None, words)], controls if shown else [], shown, sentences)


def _step(screen: Screen) -> Mapping[str, Any]:
    assert screen.story
    return screen.story.plan(screen.preset)[screen.click]


def _standing(screen: Screen) -> Any:
    """What starts a new panel when it changes. A sheet to fill in is printed once."""
    return None if marked(screen) else (_step(screen)["sliders"], _step(screen)["focus"])


def _words(screen: Screen, slot: str) -> str:
    try:
        content = screen.content(slot)
    except Undefined as reason:
        content = str(reason)
    assert not isinstance(content, Figure)
    return typeset(content)


def _on_paper(screen: Screen, slot: str, hidden: Collection[str]) -> Figure | Table | None:
    """Without the marks that are still to come, not even in the file."""
    with suppress(Undefined):
        content = screen.content(slot)
        if isinstance(content, Table):
            body = [[_written(cell) for cell in row] for row in content.body]
            return replace(content, body=body, current=None if marked(screen) else content.current)
        if isinstance(content, Figure):
            blank = [name for name in marked(screen) if not screen.values[name]]
            layers = ((mark, mark.style.get("layer") or "") for mark in content.drawn())
            marks = [m for m, x in layers if x not in hidden and x.rpartition("-")[0] not in blank]
            return replace(content, marks=marks)
    return None


def _written(cell: Any) -> Any:
    """A cell that is still blank stays a box."""
    return short(cell.value) if isinstance(cell, Entry) and cell.value is not None else cell
