import pytest

import ecsarcade
from ecsarcade.frontend.shell.recorder import RunRecorder
from ecsarcade.storage import UserData, data_folder
from ecsarcade.storage.content_hash import content_hash
from tests.frontend.sharing.mock_server import MockServer
from tests.frontend.sharing.player import GAME, Player


@pytest.fixture
def game(write):
    return ecsarcade.load(write(GAME, "demo.yaml"))


@pytest.fixture
def new_server(game, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    started = []

    def start():
        started.append(MockServer())
        started[-1].content_hash = content_hash(game)
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def server(new_server):
    """It has the game, and the player has set it."""
    server = new_server()
    UserData().settings.change(score_server=server.url)
    return server


@pytest.fixture
def play(game, monkeypatch):
    """Opens a window on a game. Every call shares one data folder."""
    players = []

    def play_(start=None, game=game):
        players.append(Player(data_folder(), monkeypatch))
        return players[-1].play(game, start, [RunRecorder()])

    yield play_
    for player in players:
        player.window.quit()
