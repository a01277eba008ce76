"""Downloading Pyodide: from small fakes and from the stand-in, on loopback."""

import hashlib
import http.server
import io
import json
import shutil
import socket
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from ecsarcade.export import runtime as module
from ecsarcade.export.licences import licence_text
from ecsarcade.export.runtime import CORE_FILES, LOCK, PACKAGES, RuntimeUnavailable, fetch_runtime


@pytest.fixture(autouse=True)
def _only_what_the_test_serves(monkeypatch):
    monkeypatch.delenv("ECSARCADE_RUNTIME_URL", raising=False)
    monkeypatch.setenv("PIP_NO_INDEX", "1")


@pytest.fixture
def fake(tmp_path):
    folder, packages = tmp_path / "a distribution", {}
    folder.mkdir()
    for name in CORE_FILES:
        (folder / name).write_text(name)
    for name in PACKAGES:
        wheel = folder / f"{name}-1.0.whl"
        with zipfile.ZipFile(wheel, "w") as zipped:
            zipped.writestr(f"{name}-1.0.dist-info/licenses/LICENSE", f"The terms of {name}.")
        packages[name] = {"file_name": wheel.name, "sha256": sha256(wheel)}
    (folder / LOCK).write_text(
        json.dumps({"info": {"abi_version": "2026_0"}, "packages": packages})
    )
    return folder


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def edit_lock(folder, edit):
    lock = json.loads((folder / LOCK).read_bytes())
    edit(lock)
    (folder / LOCK).write_text(json.dumps(lock))


def contents(files):
    return {path.name: path.read_bytes() for path in files}


def files_of(runtime):
    return contents([*runtime.core, *runtime.wheels.values()])


def refusal(url):
    with pytest.raises(RuntimeUnavailable) as caught:
        fetch_runtime(url)
    return str(caught.value)


def test_it_is_downloaded_once_and_then_needs_no_server(fake, serve_folder, capsys):
    url, wanted = serve_folder(fake), contents(fake.iterdir())
    assert files_of(fetch_runtime(url)) == wanted
    assert "Downloading pyodide.asm.wasm" in capsys.readouterr().err
    shutil.rmtree(fake)
    assert files_of(fetch_runtime(url.rstrip("/"))) == wanted
    assert capsys.readouterr().err == ""


def test_the_environment_may_name_a_folder(fake, monkeypatch):
    monkeypatch.setenv("ECSARCADE_RUNTIME_URL", str(fake))
    assert files_of(fetch_runtime()) == contents(fake.iterdir())


def test_several_exports_may_download_at_once(fake, serve_folder):
    with ThreadPoolExecutor(4) as pool:
        runtimes = list(pool.map(fetch_runtime, [serve_folder(fake)] * 4))
    assert contents(runtimes[0].folder.iterdir()) == contents(fake.iterdir())


def test_a_wheel_that_is_damaged_in_the_cache_is_downloaded_again(fake):
    fetch_runtime(str(fake)).wheels["numpy"].write_text("rot")
    assert files_of(fetch_runtime(str(fake))) == contents(fake.iterdir())


def test_a_wheel_with_the_wrong_hash_is_refused_and_not_kept(
    fake, serve_folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("ECSARCADE_HOME", str(tmp_path / "home"))
    wheel = fake / "numpy-1.0.whl"
    wanted = sha256(wheel)
    wheel.write_text("altered")
    said = refusal(serve_folder(fake))
    assert "numpy-1.0.whl is damaged or altered" in said
    assert f"is {sha256(wheel)}, and should be {wanted}" in said
    assert [path.name for path in (tmp_path / "home").rglob("*.whl*")] == ["cffi-1.0.whl"]


@pytest.mark.parametrize("name", CORE_FILES)
def test_the_official_core_is_held_to_its_hashes(fake, serve_folder, monkeypatch, name):
    assert set(module.OFFICIAL.core_hashes) == set(CORE_FILES)
    hashes = {each: sha256(fake / each) for each in CORE_FILES}
    hashes[name], url = module.OFFICIAL.core_hashes[name], serve_folder(fake)
    monkeypatch.setattr(module, "OFFICIAL", module.Distribution(url, url, hashes))
    assert f"{name} is damaged or altered" in refusal(None)


def test_with_no_connection_it_says_what_to_do():
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}/"
        said = refusal(url)
    assert said.startswith(f"Could not download {url}{LOCK} (")
    assert "refused" in said and "--runtime" in said


def test_a_missing_file_is_named(fake, serve_folder):
    (fake / "python_stdlib.zip").unlink()
    assert "python_stdlib.zip (the server answers 404" in refusal(serve_folder(fake))
    assert "python_stdlib.zip (No such file" in refusal(str(fake))


def test_a_download_that_breaks_off_is_not_kept(fake, serve_folder):
    breaks = ["/pyodide.asm.wasm"]

    class BreakingOnce(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, target):
            if self.path in breaks:
                breaks.clear()
                source = io.BytesIO(source.read(3))
            super().copyfile(source, target)

    url = serve_folder(fake, BreakingOnce)
    assert "pyodide.asm.wasm (it broke off)" in refusal(url)
    assert files_of(fetch_runtime(url)) == contents(fake.iterdir())


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder: (folder / LOCK).write_text("<html>Please sign in</html>"),
        lambda folder: (folder / LOCK).write_text("[]"),
        lambda folder: edit_lock(folder, lambda lock: lock["packages"].pop("pygame-ce")),
        lambda folder: edit_lock(folder, lambda lock: lock["packages"]["cffi"].update(sha256=None)),
        lambda folder: edit_lock(folder, lambda lock: lock["info"].update(abi_version="2025_0")),
    ],
)
def test_another_lock_file_is_refused_until_it_is_mended(fake, spoil):
    good = (fake / LOCK).read_bytes()
    spoil(fake)
    assert "is not the lock file of a Pyodide 314 distribution" in refusal(str(fake))
    (fake / LOCK).write_bytes(good)
    assert files_of(fetch_runtime(str(fake))) == contents(fake.iterdir())


def test_a_lock_file_cannot_write_outside_the_cache(fake):
    edit_lock(fake, lambda lock: lock["packages"]["cffi"].update(file_name="../../cffi-1.0.whl"))
    runtime = fetch_runtime(str(fake))
    assert runtime.wheels["cffi"] == runtime.folder / "cffi-1.0.whl"


def test_when_pip_cannot_get_pymunk_its_reason_is_given(fake):
    edit_lock(fake, lambda lock: lock["packages"].pop("pymunk"))
    said = refusal(str(fake))
    assert "pip could not download pymunk-7.4.0" in said and "No matching distribution" in said


def test_the_official_way_with_the_stand_in(stand_in, runtime_url, monkeypatch, tmp_path):
    """Its core is the official one, and so is the wheel that pip finds."""
    copy = shutil.copytree(stand_in, tmp_path / "copy")
    edit_lock(copy, lambda lock: lock["packages"].pop("pymunk"))
    hashes = {**module.OFFICIAL.core_hashes, LOCK: sha256(copy / LOCK)}
    official = module.Distribution(f"{copy.as_uri()}/", runtime_url, hashes)
    monkeypatch.setattr(module, "OFFICIAL", official)
    monkeypatch.setenv("PIP_FIND_LINKS", runtime_url)
    assert files_of(fetch_runtime()) == contents(copy.iterdir())


def test_the_licences_name_each_part_and_hold_the_lgpl(fake):
    text = licence_text(fetch_runtime(str(fake)))
    assert all(f"The terms of {name}." in text for name in PACKAGES)
    assert all(f"\n{name}-" in text for name in ("ecsarcade", "esper", "webcolors"))
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text and "Mozilla Public License" in text
