"""What a lesson declares.

A *part* is a pure function that returns content. Its parameters say what it depends on:

- the name of any setting, shared or the lesson's own;
- `curve` and `table`, the current sources, and `learner`, a notebook's `OwnLearner` or None;
- `<slider>_steps`, all of that slider's steps;
- `draft`, True for a first quick picture that the full one then replaces;
- `exported`, True on a page with no Python behind it.

Parts with many settings in common can share them through `parts.given`.

A part that cannot be shown for these settings raises `Undefined`, and the page gives the reason.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, SupportsFloat, TypeVar, get_args

from outofsample.data.dataset import Dataset
from outofsample.stats.families import FamilyName

from .content import Answer, Content, Formula, Prose, Report
from .controls import Button, Control, Numbers, Slider

Part = Callable[..., Content]
Words = str | Callable[..., str | Prose]  # fixed, or a part that words the current numbers
Settings = Mapping[str, Any] | Callable[..., Mapping[str, Any]]  # fixed, or to suit the data
Results = Mapping[str, SupportsFloat | str]

EVERY_FAMILY: tuple[FamilyName, ...] = get_args(FamilyName)
NEEDS_TRUTH = "This scene needs a known truth, which only simulated data has."  # for `Scene.stays`


@dataclass(frozen=True)
class Tile:
    """Controls, over figures, over one live sentence. A figure is named after its function.

    Every step of `sliders` is sent ahead, so they move without Python; `controls` ask the server.
    `layout` is rows of letters, a letter for each figure in order: "aab/aac".
    """

    figures: Sequence[Part]
    sentence: Callable[..., str]
    _: KW_ONLY
    sliders: Sequence[Slider] = ()
    controls: Sequence[Control | Button] = ()
    layout: str = ""
    # Where a view has several tiles:
    title: str = ""
    width: int = 24  # in twenty-fourths of a row
    lesson: str = ""  # the lesson that goes deeper


@dataclass(frozen=True)
class Sampled:
    """The number that each phone gets, from its own seed, when everyone draws a sample.

    `name` is one of the view's numbers, or of `numbers` if those are given. `theory` names another,
    which no seed moves: by default its mean. `on_real_data`: seeds differ even on real data.
    """

    name: str
    label: str
    _: KW_ONLY
    theory: str = ""
    theory_label: str = "Mean in theory"
    on_real_data: bool = False
    numbers: Callable[..., Results] | None = None


@dataclass(frozen=True)
class View:
    """One screen. `label` is its topic's standard name, and `question` is what it answers.

    The functions take their arguments as parts do:

    - `numbers` returns the view's results by name, without those that this data does not have.
    - `code` works some of them out again with `stats`, and its body is what "Show code" shows.
    - `report` returns a page to print, which the view then offers as a download.
    - `ignores` names the settings that change nothing here, so that the page does not offer them.
    - `refuses` says why it cannot serve this data, such as a table that is too wide; else "".

    `families` are the kinds of response that it serves. For any other it says so, and offers the
    settings in `suitable_data`: by default, the starting data.
    """

    name: str
    label: str
    tiles: Sequence[Tile]
    formula: Callable[..., Formula]
    _: KW_ONLY
    question: str = ""
    numbers: Callable[..., Results] | None = None
    sampled: Sampled | None = None
    code: Callable[..., Results] | None = None
    report: Callable[..., Report] | None = None
    ignores: Callable[..., Collection[str]] | None = None
    refuses: Callable[..., str] | None = None
    families: tuple[FamilyName, ...] = ("gaussian",)
    suitable_data: Mapping[str, Any] = field(default_factory=dict)
    home: "Lesson | None" = field(default=None, compare=False, repr=False)  # in a unit: whose it is

    @property
    def sliders(self) -> list[Slider]:
        return [slider for tile in self.tiles for slider in tile.sliders]

    @property
    def controls(self) -> list[Control | Button]:
        return [control for tile in self.tiles for control in (*tile.sliders, *tile.controls)]

    @property
    def figures(self) -> list[Part]:
        return [figure for tile in self.tiles for figure in tile.figures]

    @property
    def parts(self) -> list[Part]:
        return [*self.figures, *(tile.sentence for tile in self.tiles), self.formula]

    @property
    def settings(self) -> dict[str, Control]:
        """Its controls by name, without the buttons."""
        return {control.name: control for control in self.controls if isinstance(control, Control)}


@dataclass(frozen=True)
class Question:
    """Asks for one of `choices`, or a number of `unit`, such as "%" or "features".

    The step that `reveals` gives the answer. If none does, the question is asked after the last
    step, and its answer brings the figures that are neither in `shows` nor added by a step.
    """

    prompt: Words
    answer: Callable[..., Answer]
    choices: Sequence[str] = ()
    shows: Sequence[Part] = ()
    _: KW_ONLY
    unit: str = ""
    neutral: "bool | Question" = False  # see `Scene`


@dataclass(frozen=True)
class Step:
    """One click of a scene. Whatever a step adds is hidden until then.

    `adds` holds figures, controls, and the names of layers (see `marks.layer`).
    `sets` moves the view's `sliders`. In a view of several tiles, `focus` fills the screen.
    """

    narration: Words
    adds: Sequence[Part | Control | Button | str] = ()
    _: KW_ONLY
    sets: Mapping[str, float] = field(default_factory=dict)
    focus: Tile | None = None
    reveals: bool = False
    neutral: "bool | Words | Step" = False  # see `Scene`
    neutral_sets: Settings | None = None


@dataclass(frozen=True)
class Scene:
    """A preset: the defaults, changed by `settings`. It opens on `narration`; `steps` follow.

    Fixed words state no computed number. They must hold for any value of the settings in `free`;
    changing any other setting leaves the scene, and its words and question go.

    A `neutral` scene runs on the visitor's own data. There, and on each step and question,
    `neutral` is True if the words hold for any data, or else what takes their place. The rest goes
    unsaid. `stays` says why a scene keeps to its own data; a function of the visitor's may say "".

    Neutral words may speak of real rows. With `any_seed` they hold for any simulated sample too,
    so another version of an export may draw one.
    """

    name: str
    title: str
    view: str
    settings: Mapping[str, Any]
    narration: Words
    question: Question | None = None
    _: KW_ONLY
    steps: Sequence[Step] = ()
    free: Sequence[str] = ()
    neutral: bool | Words = False
    any_seed: bool = False
    neutral_title: str = ""
    neutral_settings: Settings | None = None
    stays: Words = ""
    focus: Tile | None = None
    # In a unit:
    borrowed: str = ""  # the "lesson/scene" that it is
    minutes: float | None = None


@dataclass(frozen=True)
class Lesson:
    """`label` is the topic's standard name. `goals` say what one will learn.

    `explanation` is Markdown, or its file; by default it is assets/text/<name>.md.
    `reading` gives the matching sections of each book.
    """

    name: str
    label: str
    question: str
    views: Sequence[View]
    scenes: Sequence[Scene]
    _: KW_ONLY
    explanation: str | Path | None = None
    chapter: str = ""  # its heading in the side bar
    start_with: tuple[str, str] | None = None  # the lesson and scene to offer a beginner instead
    goals: Sequence[str] = ()
    reading: Mapping[str, str] = field(default_factory=dict)

    is_unit: ClassVar[bool] = False

    def __post_init__(self) -> None:
        from .checks import check_lesson  # which needs the classes above

        check_lesson(self)

    @cached_property
    def controls(self) -> dict[str, Control]:
        return {name: control for view in self.views for name, control in view.settings.items()}

    @cached_property
    def records(self) -> set[str]:
        """The settings that only grow."""
        return {name for name, c in self.controls.items() if isinstance(c, Numbers) and c.grows}

    def locate(self, view: str, scene: str) -> tuple[View, Scene | None]:
        """The place with these names, of which either may be empty."""
        found = find(scene, "scene", self.scenes) if scene else None
        view = view or (found.view if found else self.views[0].name)
        return find(view, "view", self.views), found

    def data_for(self, scene: Scene | None, in_use: Dataset | None) -> Dataset | None:
        """What "own" means there, to a visitor who has this data in use."""
        return in_use

    def speaks_of(self, data: Dataset) -> bool:
        """Whether its scenes' words may be about this data."""
        return True

    def is_lecturers(self, scene: Scene) -> bool:
        """Whether a lecturer wrote the scene, in a unit."""
        return False


ISL = "An Introduction to Statistical Learning, 2nd edition"
ESL = "The Elements of Statistical Learning, 2nd edition"

Named = TypeVar("Named", Lesson, View, Scene)


def find(name: str, kind: str, among: Sequence[Named]) -> Named:
    for item in among:
        if item.name == name:
            return item
    choices = ", ".join(item.name for item in among) or "none"
    raise ValueError(f"There is no {kind} “{name:.40}”; the choices are {choices}.")
