"""Prepares the scene that Page Down leads to, while nobody needs the processor."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from outofsample.stats import progress
from outofsample.studies.cache import HELD_UP

from .frames import Stopped, all_frames, one_frame
from .scheduler import Scheduler, give_way
from .screen import Screen
from .story import neighbours
from .visit import Visit

_QUIET = 0.25  # seconds for which a page must have had all its frames


class Lookahead:
    """`deliver` gets a ticket, the visit as it will be, its screen and its final first frames."""

    def __init__(
        self, scheduler: Scheduler, deliver: Callable[[int, Visit, Screen, list[bytes]], None]
    ) -> None:
        self._scheduler, self._deliver = scheduler, deliver
        self._case: Any = None
        self.ticket = 0  # changes whenever what was prepared no longer holds

    def follow(self, visit: Visit) -> None:
        now, following = visit.experiment, neighbours(visit.lesson, visit.scene, visit.course)[1]
        # Outside a scene, someone who brought data is exploring it, and that work may be long.
        if not following or (now.own_data and not visit.scene):
            return self.stop()
        # A scene brings its own settings, so a step or a slider changes nothing here.
        lesson, scene = following
        case = following, now.own_data, now.own_learner, visit.keeping_changes(), visit.records()
        if case != self._case:
            self.stop()
            self._case, arguments = case, (self.ticket, visit.copy(), lesson.name, scene.name)
            threading.Thread(target=self._prepare, args=arguments, daemon=True).start()

    def stop(self) -> None:
        self._case = None
        self.ticket += 1

    def _prepare(self, ticket: int, visit: Visit, lesson: str, scene: str) -> None:
        def pause(fraction: float) -> None:
            give_way()
            # A thread that is held up may be waiting for this one.
            while self._scheduler.working and ticket == self.ticket and not HELD_UP:
                time.sleep(_QUIET / 5)
            if ticket != self.ticket:
                raise Stopped

        quiet_since = time.monotonic()
        while ticket == self.ticket and time.monotonic() - quiet_since < _QUIET:
            time.sleep(_QUIET / 5)
            if self._scheduler.working:
                quiet_since = time.monotonic()
        # If the scene cannot be shown, the visitor hears why on getting there.
        with suppress(Stopped, ValueError), progress.listening(pause):
            pause(0)
            visit.go(lesson, scene=scene)
            screen = visit.screen()
            sweeps = screen.sweeps.values()
            frames = [one_frame(sweep, sweep.place(screen.values), False) for sweep in sweeps]
            self._deliver(ticket, visit, screen, frames)
            for sweep in sweeps:
                if sweep.steps:
                    all_frames(sweep)  # these wait in the cache
