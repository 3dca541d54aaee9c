"""`outofsample`, which serves the dashboard."""

import argparse
import gc
import sys
import webbrowser

from . import data_options

DEFAULT_PORT = 5006


def _parser() -> argparse.ArgumentParser:
    from outofsample.folders import shipped_units
    from outofsample.lessons import NAMES

    about = "Open the dashboard, or a unit. The other commands are check, copy and export."
    places = f"{', '.join(NAMES)}; a term; a unit's .toml file; or {', '.join(shipped_units())}"
    parser = argparse.ArgumentParser("outofsample", description=about)
    add = parser.add_argument
    add("lesson", nargs="?", default="", metavar="LESSON", help=places)
    add("--port", type=int, metavar="N", help=f"by default {DEFAULT_PORT}, or a free one")
    add("--no-browser", action="store_true", help="do not open the browser")
    add("--classroom", action="store_true", help="let anyone on your network join and vote")
    add("--address", metavar="IP", help="listen only there; by default all with --classroom")
    return parser


def run(words: list[str]) -> None:
    options = data_options.parse(_parser(), words)

    from outofsample import units
    from outofsample.data.reading.files import file_content
    from outofsample.experiment import Experiment
    from outofsample.lessons import glossary
    from outofsample.shell import network
    from outofsample.shell.lecture import Lecture
    from outofsample.shell.upload import Upload

    unit = units.locate(options.lesson)
    if unit:
        data_options.refuse_beside_unit(options)
    lecture = Lecture(unit) if unit else None
    lesson, scene = glossary.locate(options.lesson) if options.lesson and not unit else ("", "")
    upload, data = Upload(), None
    if options.data is not None:
        content = file_content(options.data)
        try:
            data = data_options.use(upload, content, options)
        except ValueError as error:
            upload.problem = str(error)
            print(error, "The page opens on the Data form, where you can put that right.", sep="\n")
    listen_on, hosts = network.interface(options.address, options.classroom)
    names = [network.LOOPBACK, "localhost", *hosts]
    port = network.free_port(listen_on, options.port, DEFAULT_PORT)
    path = f":{port}/app" + (lesson and f"?lesson={lesson}") + (scene and f"&scene={scene}")
    url = f"http://{network.LOOPBACK if listen_on == network.EVERYWHERE else listen_on}{path}"
    join_urls = [f"http://{host}{path}" for host in hosts]
    vote_urls = [f"http://{host}:{port}/vote" for host in hosts]

    gc.disable()  # loading makes many objects, and almost no garbage
    import panel as pn  # only now, so that a mistake above is reported at once
    from tornado.web import RedirectHandler

    from outofsample.shell.page import visitor_page, warm_up
    from outofsample.shell.room.classroom import Classroom

    classroom = Classroom(vote_urls[0], join_urls[0]) if options.classroom else None

    def page() -> pn.viewable.Viewable:
        return visitor_page(Experiment(data=data), upload, classroom, lecture=lecture)

    warm_up()
    gc.enable()
    server = pn.serve(
        {"app": page},
        port=port,
        address=listen_on,
        websocket_origin=[f"{name}:{port}" for name in names],
        # Panel's own redirect drops the query.
        extra_patterns=[("/", RedirectHandler, {"url": "/app", "permanent": False})],
        title="Out of Sample",
        show=False,
        start=False,
        verbose=False,
    )
    network.answer_only_to(names, server._tornado)
    link = url
    if classroom:
        server._tornado.add_handlers(".*", classroom.routes())
        link = classroom.presenter_link(url)
        _invite(vote_urls, join_urls)
    # A terminal is often projected, so it shows the presenter's secret only if it has to.
    printed = link if options.no_browser else url
    print(f"Out of Sample is at {printed}  (Ctrl+C stops it)", flush=True)
    server.start()
    if lecture:
        lecture.watch()
    if not options.no_browser:
        server.io_loop.run_in_executor(None, _open, link)
    server.io_loop.start()


def _open(link: str) -> None:
    if not webbrowser.open(link):
        print(f"No browser could be started. Open {link}", flush=True)


def _invite(vote_urls: list[str], join_urls: list[str]) -> None:
    import segno

    if "utf" in str(sys.stdout.encoding).lower():  # the code is drawn with block characters
        segno.make(vote_urls[0], micro=False).terminal(compact=True)
    print("Phones vote at", " or ".join(vote_urls))
    print("To explore the lessons, the class joins at", " or ".join(join_urls))
