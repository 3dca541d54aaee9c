import socket

import pytest

from outofsample.shell import network
from outofsample.shell.command import main


@pytest.fixture
def busy_port():
    with socket.create_server((network.LOOPBACK, 0)) as taken:
        yield taken.getsockname()[1]


def test_a_busy_default_port_gives_way_to_a_free_one(busy_port):
    assert network.free_port(network.LOOPBACK, None, busy_port) not in (0, busy_port)


def test_a_busy_port_that_was_asked_for_is_an_error(busy_port):
    with pytest.raises(SystemExit, match=f"Cannot listen on port {busy_port}"):
        main(["--port", str(busy_port)])


def test_a_missing_file_or_folder_is_named(tmp_path):
    with pytest.raises(SystemExit, match=r"Cannot read.*none\.csv"):
        main(["--data", str(tmp_path / "none.csv")])
    with pytest.raises(SystemExit, match="nowhere"):
        main(["export", "worksheet", "-o", str(tmp_path / "nowhere" / "page.html")])


def test_an_unknown_lesson_lists_the_known_ones(capsys):
    with pytest.raises(SystemExit):
        main(["bootstap"])
    assert "bootstrap" in capsys.readouterr().err
