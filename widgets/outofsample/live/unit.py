"""A lecturer's unit, as the lesson that plays it. The package `units` reads one from its file."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import ClassVar

from outofsample.data.dataset import DataFile, Dataset
from outofsample.data.sources import OWN

from .controls import Control
from .lesson import Lesson, Scene, View


@dataclass(frozen=True)
class Unit(Lesson):
    """A lecturer's steps, as scenes. Its views belong to other lessons, or have no tiles: slides.

    It opens on its first step, and a clicker stops at its last.
    """

    _: KW_ONLY
    data: Dataset | None = None  # what its steps mean by "own"
    data_file: DataFile | None = None  # as the unit names it
    notes: Sequence[str] = ()  # what is no mistake, but may not be meant

    is_unit: ClassVar[bool] = True

    def __post_init__(self) -> None:
        """Its file has been checked, and so have the lessons that it borrows from."""

    @cached_property
    def controls(self) -> dict[str, Control]:
        homes = (view.home for view in self.views if view.home)
        return {name: control for home in homes for name, control in home.controls.items()}

    def locate(self, view: str, scene: str) -> tuple[View, Scene | None]:
        """It has no place outside its steps, so a view stands for the first step that shows it."""
        showing = (each for each in self.scenes if each.view == view)
        return super().locate("", scene or next(showing, self.scenes[0]).name)

    def data_for(self, scene: Scene | None, in_use: Dataset | None) -> Dataset | None:
        """A step is about the unit's data, even if the visitor has opened other data."""
        wanted = not in_use or (scene and OWN in scene.settings.values())
        return self.data if self.data and wanted else in_use

    def speaks_of(self, data: Dataset) -> bool:
        return data is self.data

    def is_lecturers(self, scene: Scene) -> bool:
        return not scene.borrowed
