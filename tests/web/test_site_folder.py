"""An export replaces an earlier one, and nothing else."""

import json
import re

import pytest

import ecsarcade
from ecsarcade.export.site import page_of, write_site
from ecsarcade.export.site_folder import MANIFEST, digest, replace_site
from ecsarcade.schema.errors import ArgumentError

FIRST = {"page-1/main.js": b"one", "index.html": b"first"}
SECOND = {"page-2/main.js": b"two", "index.html": b"second"}


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def site(tmp_path):
    replace_site(tmp_path / "site", FIRST, "1")
    return tmp_path / "site"


def test_the_earlier_export_goes_and_the_users_files_stay(site):
    (site / "CNAME").write_bytes(b"mine")
    replace_site(site, SECOND, "2")
    assert files_in(site) == SECOND | {"CNAME": b"mine"}
    assert not (site / "page-1").exists()


@pytest.mark.parametrize("was_exported", [True, False])
def test_a_page_that_the_user_wrote_or_changed_is_not_replaced(site, was_exported):
    (site / "index.html").write_bytes(b"mine")
    if not was_exported:
        (site / MANIFEST).unlink()
    with pytest.raises(ArgumentError, match=r"index\.html' is not from an export, or was changed"):
        replace_site(site, SECOND, "2")
    assert files_in(site) == FIRST | {"index.html": b"mine"}


def test_nothing_outside_the_folder_is_removed_or_written(site, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/notes").write_bytes(b"mine")
    manifest = json.loads((site / MANIFEST).read_bytes())
    manifest["files"]["../outside/notes"] = digest(b"mine")
    (site / MANIFEST).write_text(json.dumps(manifest))
    replace_site(site, FIRST, "1")
    (site / "page-2").symlink_to(tmp_path / "outside")
    with pytest.raises(ArgumentError, match="leads out of the site's folder"):
        replace_site(site, SECOND, "2")
    assert files_in(tmp_path / "outside") == {"notes": b"mine"}


@pytest.mark.parametrize(
    ("text", "message"),
    [("[", "is damaged"), ('{"format": 1, "files": []}', "is damaged"), ('{"format": 2}', "later")],
)
def test_a_manifest_that_cannot_be_read_is_refused(site, text, message):
    (site / MANIFEST).write_text(text)
    with pytest.raises(ArgumentError, match=message):
        replace_site(site, SECOND, "2")
    assert files_in(site) == FIRST


def test_each_game_has_a_page_of_its_own_with_a_plain_address(write):
    names = ["a-b", "a b", "A B", "a#b?", "팡", "뿌요", "..."]
    games = [
        ecsarcade.load(write("title: T", f"{n}/{name}/game.yaml").parent)
        for n, name in enumerate(names)
    ]
    paths = [page_of(game, games) for game in games]
    assert paths[0] == "games/a-b/index.html"
    assert len(set(paths)) == len(names)
    assert all(re.fullmatch(r"games/[a-z0-9-]+/index\.html", path) for path in paths)


def test_what_cannot_be_exported_is_refused_before_any_download(write, tmp_path):
    games = [ecsarcade.load(write("title: T", f"{folder}/demo.yaml")) for folder in "ab"]
    nowhere = str(tmp_path / "no runtime")
    with pytest.raises(ArgumentError, match="2 of the games are named 'demo'"):
        write_site(games, tmp_path / "site", runtime_url=nowhere)
    with pytest.raises(ArgumentError, match="is a file"):
        write_site(games[:1], games[0].path, runtime_url=nowhere)
