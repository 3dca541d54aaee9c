"""One page's conversation with Python: requests in, pages and frames out. See docs/code.md."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import orjson

from outofsample.data.dataset import Dataset
from outofsample.live.controls import Button
from outofsample.runtime.frames import all_frames
from outofsample.runtime.lookahead import Lookahead
from outofsample.runtime.packing import dumps
from outofsample.runtime.scheduler import Scheduler
from outofsample.runtime.screen import Screen
from outofsample.runtime.visit import Visit

from . import address, markup
from .background import Then, in_background
from .data_form import DataForm
from .lecture import Lecture
from .notes import Note, about_data
from .room.classroom import Classroom
from .room.presenter import Presenter
from .takeaways import Takeaways
from .upload import Upload

Task = Callable[[], None]


class Session:
    """`on_loop` runs a task on the thread that owns the page; all state changes happen there."""

    def __init__(
        self,
        visit: Visit,
        upload: Upload,
        classroom: Classroom | None = None,
        lecture: Lecture | None = None,
    ) -> None:
        self.visit, self.upload, self.classroom = visit, upload, classroom
        self.lecture = lecture  # a unit's file, which the page follows
        self._presenter: Presenter | None = None
        self._notes: list[Note] = []
        self._send: Callable[[str], None] = lambda message: None
        self._on_loop: Callable[[Task], None] = lambda task: None
        self._scheduler = Scheduler(self._post)
        self._lookahead = Lookahead(self._scheduler, self._send_ahead)
        self._regions: dict[str, str] = {}  # as the browser has them
        self._request = ""
        self._unfollowed: Mapping[str, str] | None = None  # an address that waits for its data
        self._answering = self._greeted = self._restoring = self._stale = False
        self._watcher: Any = None
        self._form = DataForm(upload, self._in_background, self._use, self._restore)
        takeaways = Takeaways(visit, upload, self._post, lambda: self._watcher is not None)
        self._actions = self._form.actions | takeaways.actions

    def connect(self, send: Callable[[str], None], on_loop: Callable[[Task], None]) -> None:
        self._send, self._on_loop = send, on_loop
        if self._watcher is None:
            settings = self.visit.experiment.param
            self._watcher = settings.watch(self._changed_elsewhere, list(settings), precedence=1)
            self.visit.watchers.append(self._changed_elsewhere)
            if self.lecture:
                self.lecture.listeners.append(self._saved)

    def close(self) -> None:
        self._scheduler.forget()
        self._lookahead.stop()
        self._on_loop = lambda task: None
        if self._presenter:
            self._presenter.close()
            self._presenter = None
        if self._watcher is not None:
            self.visit.experiment.param.unwatch(self._watcher)
            self.visit.watchers.remove(self._changed_elsewhere)
            if self.lecture:
                self.lecture.listeners.remove(self._saved)
            self._watcher = None

    def follow(self, query: Mapping[str, str]) -> None:
        self._notes = address.follow(self.visit, query)
        lacks_data = any(note.code == "missing-data" for note in self._notes)
        self._unfollowed = query if lacks_data or self.visit.scene else None

    def opening(self) -> str:
        """The first screen with all its frames, which a saved notebook then holds."""
        screen = self.visit.screen()
        frames = [orjson.Fragment(all_frames(sweep)) for sweep in screen.sweeps.values()]
        return dumps({"page": self._page(screen), "frames": frames}).decode()

    def receive(self, message: Mapping[str, Any]) -> None:
        """A request may change settings, and then ask for one of `_actions` or a `_do_…` below."""
        self._request, self._answering = message.get("id", ""), True
        action = message.get("do", "")
        try:
            if action != "hello" and not self._restoring:
                self._change(message.get("set", {}))
            if action:
                do = self._actions.get(action) or getattr(self, f"_do_{action}")
                do(**message.get("with", {}))
        except ValueError as error:
            self._notes.append(Note("refused", str(error)))
        finally:
            self._answering = False
        self.refresh()
        if action == "cancel":
            self._scheduler.cancel()
            self._lookahead.stop()

    def refresh(self) -> None:
        if self.lecture:
            self.lecture.update(self.visit)
        self._stale = False
        if self._restoring:
            return
        try:
            screen = self.visit.screen()
        except ValueError as error:  # a notebook chose its own data without giving any
            self._post(dumps({"problem": Note("failed", str(error))}))
            return
        if self._greeted:
            self._lookahead.follow(self.visit)
        page = self._page(screen) | {"request": self._request, "ticket": self._lookahead.ticket}
        self._scheduler.show(screen, partial(self._without_unchanged_regions, page))
        if self._presenter:
            self._presenter.follow(screen)

    def _change(self, settings: Mapping[str, Any]) -> None:
        self._notes = [Note("refused", text) for text in self.visit.change(settings)]

    def _page(self, screen: Screen) -> dict[str, Any]:
        page = markup.page(screen, self.visit.course)
        page["regions"] |= {
            "mistakes": str(markup.macros("unit").mistakes(self.lecture and self.lecture.problem)),
            "join": markup.invitation(self.classroom.explore_url if self.classroom else ""),
            "upload": self._form.html(),
        }
        return page | {"address": address.of(self.visit, screen), "notes": list(self._notes)}

    def _send_ahead(self, ticket: int, visit: Visit, screen: Screen, frames: list[bytes]) -> None:
        page = markup.page(screen, visit.course) | {"address": address.of(visit, screen)}
        ahead = {"ticket": ticket, "page": page, "frames": list(map(orjson.Fragment, frames))}
        self._post(dumps({"ahead": ahead}))

    def _without_unchanged_regions(self, page: dict[str, Any]) -> dict[str, Any]:
        regions, before = page["regions"], self._regions
        self._regions = regions
        return page | {
            "regions": {k: None if before.get(k) == v else v for k, v in regions.items()}
        }

    def _post(self, message: bytes) -> None:
        if self._greeted:  # until then no page is listening, and the frames only warm the cache
            self._on_loop(partial(self._send, message.decode()))

    def _changed_elsewhere(self, *events: Any) -> None:
        if not (self._answering or self._stale):
            self._stale = True
            self._on_loop(lambda: self.refresh() if self._stale else None)

    def _saved(self) -> None:
        self._on_loop(self.refresh)

    def _in_background(self, work: Callable[[], Any], then: Then) -> None:
        in_background(work, lambda *outcome: self._on_loop(partial(then, *outcome)))

    def _use(self, data: Dataset | None, outcome: str) -> None:
        if data is not None:
            self.visit.use(data)
            self._notes = about_data(data.notes)
        self._post(dumps({"data": outcome}))
        self.refresh()

    def _restore(self, data: Dataset | None, outcome: str) -> None:
        """The data from before a reload comes back to the settings that the address holds."""
        self._restoring = False
        if data is not None:
            settings = self.visit.experiment.settings()
            self.visit.experiment.data = data
            self.visit.experiment.param.update(settings)
            if self._unfollowed is not None:
                self.follow(self._unfollowed)
        self._post(dumps({"data": outcome}))
        self.refresh()

    def _do_hello(self, has_data: bool = False) -> None:
        """With `has_data`, the browser is about to restore what it kept from before a reload."""
        self._scheduler.forget()
        self._lookahead.stop()
        self._regions, self._greeted = {}, True
        self._restoring = has_data and self._unfollowed is not None
        if self.upload.problem and not has_data:
            self._notes.append(Note("unread-file", ""))

    def _do_go(
        self,
        lesson: str = "",
        view: str = "",
        scene: str = "",
        then: Mapping[str, Any] | None = None,
    ) -> None:
        self.visit.go(lesson, view, scene)
        self._change(then or {})

    def _do_follow(self, query: dict[str, str]) -> None:
        """Back or Forward. The data in use stays, whichever it was then."""
        if self.visit.experiment.own_data:
            query.pop("data", None)
        self.follow(query)

    def _do_new_sample(self) -> None:
        self.visit.experiment.new_sample()

    def _do_suitable_data(self) -> None:
        self._change(self.visit.screen().suitable_data())

    def _do_keep_data(self) -> None:
        self._change({"keep_data": not self.visit.keeping.keep_data})

    def _do_set_rows_aside(self) -> None:
        self._notes = [Note("refused", text) for text in self.visit.set_rows_aside()]

    def _do_reset(self) -> None:
        self.visit.reset()

    def _do_cancel(self) -> None:
        """The work is stopped once the request has its answer."""

    def _do_press(self, name: str) -> None:
        def apply(changes: Mapping[str, Any] | None, problem: str) -> None:
            self._change(changes or {})
            if problem:
                self._notes.append(Note("refused", problem))
            self.refresh()

        for control in self.visit.view.controls:
            if isinstance(control, Button) and control.name == name:
                self._in_background(partial(self.visit.screen().call, control.changes), apply)

    def _do_room(self, secret: str, place: str, phase: str, wish: str) -> None:
        if not (self.classroom and self.classroom.is_secret(secret)):
            self._post(dumps({"room": False}))
            raise ValueError("This page cannot present: its link is not from the running command.")
        if not self._presenter:
            self._presenter = Presenter(self.classroom.room, self.visit, self._post)
            self._post(dumps({"room": {"panels": self.classroom.panels()}}))
        self._presenter.hear(place, phase, wish)
