"""Opens a unit for a page, and keeps the open pages in step with its file."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from outofsample import units
from outofsample.live.unit import Unit
from outofsample.runtime.visit import Visit

_PAUSE = 0.15  # seconds between looks at the file


def read_if_unit(name: Any) -> Any:
    """The unit, if this is the name or the file of one; otherwise whatever it is."""
    return units.read(name) if isinstance(name, str | Path) and units.locate(name) else name


class Lecture:
    """`unit` is the last version that worked, and `problem` is what is wrong with a later one.

    `listeners` are called, on another thread, when either has changed.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._read = path, _stamp(path)
        self.unit, self.problem = self._good_version(), ""
        self.listeners: list[Callable[[], None]] = []

    def watch(self) -> None:
        threading.Thread(target=self._watch, daemon=True).start()

    def update(self, visit: Visit) -> None:
        """Gives the visit the latest version, at the step of the same name, or else number."""
        old, new = visit.course[0], self.unit
        if old is new or not isinstance(old, Unit):
            return
        visit.course = [new, *visit.course[1:]]
        if visit.lesson is not old or not visit.scene:
            return
        if visit.experiment.own_data is old.data:
            visit.experiment.data = new.data
        names, click = [scene.name for scene in new.scenes], visit.click
        by_number = names[min(old.scenes.index(visit.scene), len(names) - 1)]
        visit.go(new.name, scene=visit.scene.name if visit.scene.name in names else by_number)
        visit.change({"click": click})  # refused if the step no longer has so many

    def _watch(self) -> None:
        seen, data = self._read, self._data_stamp()
        while True:
            time.sleep(_PAUSE)
            before, seen = seen, _stamp(self._path)
            # An editor may empty the file or move it away first, so wait until it is at rest.
            if seen == before and (seen, self._data_stamp()) != (self._read, data):
                self._read = seen
                self._reload()
                data = self._data_stamp()

    def _data_stamp(self) -> tuple[int, ...]:
        file = self.unit.data_file
        return _stamp(self._path.parent / file.name) if file else ()

    def _good_version(self) -> Unit:
        unit = units.read(self._path)
        for note in unit.notes:
            print(note)
        return unit

    def _reload(self) -> None:
        try:
            self.unit, self.problem = self._good_version(), ""
        except units.Mistakes as mistakes:
            self.problem = str(units.Mistakes(self._path.name, mistakes.found))
        print(self.problem or f"{self._path.name} has been read again.", flush=True)
        for listener in list(self.listeners):
            listener()


def _stamp(file: Path) -> tuple[int, ...]:
    with suppress(OSError):
        about = file.stat()
        return about.st_mtime_ns, about.st_size, about.st_ino
    return ()
