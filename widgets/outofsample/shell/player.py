"""The Panel component that carries a session's messages, on a served page or in a notebook."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import orjson
import param
from bokeh.document import Document
from panel.custom import JSComponent
from panel.io.notebook import push
from panel.io.state import set_curdoc
from panel.models.esm import ESMEvent

from .bundle import bundle, loader
from .session import Session, Task


class LessonPlayer(JSComponent):
    bundle = param.String(doc="The page's fixed files, as JSON.")
    opening = param.String(doc="What to show until the session answers, as JSON.")
    standalone = param.Boolean(doc="Whether the player has the window and its address to itself.")
    bare = param.Boolean(doc="Whether to show only the sliders, figures and sentence.")

    _esm = loader()

    def __init__(self, new_session: Callable[[], Session], **params: Any) -> None:
        super().__init__(bundle=bundle(), margin=0, **params)
        self._new_session = new_session
        self._sessions: dict[str, Session] = {}  # one for each place where this is displayed

    def _get_model(
        self, doc: Document, root: Any = None, parent: Any = None, comm: Any = None
    ) -> Any:
        model = super()._get_model(doc, root, parent, comm)

        # Panel's `_send_msg` can leave a message queued on a busy socket, and it sends to `doc`,
        # which is not the model's document inside the widget that VS Code uses.
        def send(text: str) -> None:
            if model.document:
                _send_at_once(doc.session_context)
                model.document.callbacks.send_event(ESMEvent(model=model, data=text))
                if comm:
                    push(doc, comm)

        self._sessions[model.id] = session = self._new_session()
        session.connect(send, _run_in(doc))
        return model

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        for gone in self._sessions.keys() - {model.id for model, _ in self._models.values()}:
            self._sessions.pop(gone).close()

    def _process_event(self, event: Any) -> None:
        if session := self._sessions.get(event.model.id):
            doc, receive = event.model.document, partial(session.receive, orjson.loads(event.data))
            if doc.session_context:
                _on_next_tick(doc, receive)
            else:
                receive()


def _send_at_once(context: Any) -> None:
    """Bokeh writes a message in three pieces, and TCP would hold the last back for up to 40 ms."""
    with suppress(AttributeError, AssertionError):  # no Tornado socket, or a closed one
        for connection in context.session._subscribed_connections:
            connection._socket.set_nodelay(True)


def _on_next_tick(doc: Document, task: Task) -> None:
    """On the server's event loop, which the room needs. Bokeh 3.10 keeps only coroutines there."""

    async def run() -> None:
        with set_curdoc(doc):
            task()

    with suppress(AttributeError):  # the visitor has left, and the document is destroyed
        doc.add_next_tick_callback(cast(Task, run))


def _run_in(doc: Document) -> Callable[[Task], None]:
    """Runs a task, asked for on any thread, where the document may be changed."""
    if doc.session_context:
        return partial(_on_next_tick, doc)
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return lambda task: task()

    def on_loop(task: Task) -> None:
        loop.call_soon_threadsafe(task)

    return on_loop
