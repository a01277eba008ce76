import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import filelock
import pytest

from ecsarcade.storage import Score, StorageError, UserData, slots, write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")
EARLIER = Score("OLD", 100)


@pytest.fixture
def folder(tmp_path):
    UserData(tmp_path).scores.add("game", "", EARLIER)
    return tmp_path


def table(folder):
    return UserData(folder).scores.table("game", "")


def start_game(folder, code):
    opening = "import os, sys; from ecsarcade.storage import *; data = UserData()\n"
    return subprocess.Popen(
        [sys.executable, "-c", opening + code],
        env=os.environ | {"ECSARCADE_HOME": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def test_a_kill_in_the_middle_of_a_save_loses_nothing_and_frees_the_lock(folder):
    code = (
        "def hang(file): os.ftruncate(file, 20); print('half', flush=True); input()\n"
        "os.fsync = hang; data.scores.add('game', '', Score('NEW', 200))"
    )
    with start_game(folder, code) as game:
        assert game.stdout.readline() == "half\n"
        game.kill()
    [draft] = folder.glob("*.draft")
    os.utime(draft, (0, 0))
    data = UserData(folder)
    data.scores.add("game", "", Score("NEXT", 50))
    assert data.take_messages() == []
    assert table(folder) == [EARLIER, Score("NEXT", 50)]
    assert not draft.exists()


def test_two_games_saving_at_once_lose_nothing(folder):
    code = (
        "print(flush=True); name = input()\n"
        "for n in range(20):\n"
        "    data.scores.add('race', str(n), Score(name, n))\n"
        "    data.settings.bind(name, str(n), ['x'])\n"
    )
    with start_game(folder, code) as one, start_game(folder, code) as two:
        one.stdout.readline(), two.stdout.readline()
        print("A", file=one.stdin, flush=True)
        print("B", file=two.stdin, flush=True)
    data = UserData(folder)
    assert [len(data.scores.table("race", str(n))) for n in range(20)] == [2] * 20
    assert [len(data.settings.current.bindings[name]) for name in "AB"] == [20, 20]


def test_a_full_disk_loses_nothing_and_the_score_is_saved_later(folder, monkeypatch):
    def no_space(descriptor):
        os.ftruncate(descriptor, 10)
        raise OSError(errno.ENOSPC, "No space left on device")

    data = UserData(folder)
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", no_space)
        assert data.scores.add("game", "", Score("NEW", 200)) == 0
    assert data.take_messages() == [f"Could not save {folder / 'scores.json'}: the disk is full."]
    assert table(folder) == [EARLIER]
    assert not list(folder.glob("*.draft"))
    data.scores.add("game", "", Score("NEXT", 50))
    assert [entry.name for entry in table(folder)] == ["NEW", "OLD", "NEXT"]


@posix_only
def test_a_read_only_folder_is_read_and_play_goes_on():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        UserData(folder).scores.add("game", "", EARLIER)
        (folder / "scores.json").chmod(0o444)
        (folder / "settings.json").write_bytes(b"{")
        (folder / "settings.json").chmod(0o444)
        folder.chmod(0o555)
        user = os.geteuid()
        os.seteuid(user or 65534)  # permissions do not bind root
        try:
            data = UserData(folder)
            data.scores.add("game", "", Score("NEW", 200))
            data.settings.change(fullscreen=True)
        finally:
            os.seteuid(user)
            folder.chmod(0o755)
        damaged, *refusals = data.take_messages()
        assert "is damaged" in damaged
        assert ["read-only" in message for message in refusals] == [True, True]
        assert data.scores.table("game", "") == [Score("NEW", 200), EARLIER]
        assert data.settings.current.fullscreen
        assert (folder / "settings.json").read_bytes() == b"{"
        assert table(folder) == [EARLIER]


def test_a_lock_that_is_never_released_gives_a_message(folder, monkeypatch):
    monkeypatch.setattr(slots, "LOCK_WAIT_SECONDS", 0.01)
    data = UserData(folder)
    with filelock.FileLock(folder / "scores.lock"):
        data.scores.add("game", "", Score("NEW", 200))
    assert "another game is using it" in data.take_messages()[0]
    assert table(folder) == [EARLIER]


def test_every_damaged_file_is_set_aside_under_a_name_of_its_own(tmp_path):
    damages = [
        b"",
        b'{"format": 1, "games": {"ga',
        b"\0" * 64,
        b"[1]",
        b"[" * 100_000,
        b'{"format": "one"}',
        b'{"format": 1, "games": []}',
        b'{"format": 1, "games": {"g": {"t": [{"name": "A", "score": "9"}]}}}',
    ]
    for number, content in enumerate(damages, 1):
        (tmp_path / "scores.json").write_bytes(content)
        data = UserData(tmp_path)
        data.scores.add("game", "", EARLIER)
        [message] = data.take_messages()
        assert f"It is kept as scores.damaged-{number}.json" in message
        assert table(tmp_path) == [EARLIER]
    assert [path.read_bytes() for path in sorted(tmp_path.glob("*.damaged-*"))] == damages


@pytest.mark.parametrize("name", ["scores.json", "settings.json"])
def test_a_file_from_a_later_version_is_left_alone(tmp_path, name):
    later = b'{"format": 2, "games": "reshaped", "fullscreen": true}'
    (tmp_path / name).write_bytes(later)
    data = UserData(tmp_path)
    assert not data.settings.current.fullscreen
    data.scores.add("game", "", EARLIER)
    data.settings.change(last_name="Z")
    [message] = data.take_messages()
    assert f"{name} is from a later version" in message
    assert (tmp_path / name).read_bytes() == later
    assert (data.scores.best("game"), data.settings.current.last_name) == (EARLIER, "Z")


def test_an_atomic_write_makes_its_folder_and_says_what_is_in_the_way(tmp_path):
    path = tmp_path / "replays" / "last [1].replay"
    write_atomically(path, b"one")
    write_atomically(path, b"two")
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"two"]
    with pytest.raises(StorageError, match="it is a folder"):
        write_atomically(path.parent, b"")
    with pytest.raises(StorageError, match="a file is in the place of its folder"):
        write_atomically(path / "below", b"")


@posix_only
def test_an_atomic_write_keeps_a_link(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "real").read_bytes() == b"new"
