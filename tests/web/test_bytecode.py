"""An export compiles the page's Python if it has Node.js, and the page does if not."""

import gzip
import json
import shutil

from tests.support import lacks
from tests.web.browser import started, status

HOST = "ecsarcade/frontend/browser/host.py"


def engine_of(site):
    (archive,) = site.glob("engine-*.bin")
    listing = json.loads(gzip.decompress(archive.read_bytes()).partition(b"\n")[0])
    return {path.partition("site-packages/")[2] for path in listing["sizes"]}


def test_what_a_page_imports_is_compiled_once(export_site, capsys):
    if not shutil.which("node"):
        lacks("node")
    files = engine_of(export_site("snake"))
    assert {HOST + "c", "ecsarcade/plugin.py"} <= files
    assert HOST not in files
    capsys.readouterr()
    assert engine_of(export_site("snake")) == files
    assert "Compiling" not in capsys.readouterr().err


def test_with_no_node_or_a_broken_one_the_page_compiles_for_itself(
    runtime_url, new_page, serve_folder, tmp_path, monkeypatch, cli
):
    def export():
        with monkeypatch.context() as patch:
            patch.setenv("PATH", str(tmp_path))
            patch.setenv("ECSARCADE_HOME", str(tmp_path / "home"))
            code, said = cli("export", "snake", "--web", site, "--runtime", runtime_url)
        assert (code, HOST in engine_of(site)) == (0, True)
        return said

    site = tmp_path / "site"
    assert "With Node.js on the PATH" in export()
    (tmp_path / "node").write_text("#!/bin/sh\necho too old >&2; exit 1")
    (tmp_path / "node").chmod(0o755)
    assert "a first visit will be slower. It said: too old" in export()
    assert status(started(new_page(), serve_folder(site)))["screen"] == "title"
