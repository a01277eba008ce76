"""The pages of tables, and the site's files."""

import re
from urllib.parse import urljoin

import pytest

import ecsarcade
from tests.server.playing import TAPPER, run, tapper, taps

SCRIPT = b"console.log('hello');\n" * 9000
SITE = {
    "index.html": b"front",
    "games/tapper/index.html": b"tapper",
    "licences.txt": b"licences",
    "page-0123456789abcdef/main.js": SCRIPT,
    "pyodide-0123456789abcdef/core.wasm": b"\0asm",
}


def links(answer):
    found = re.findall(r'(?:href|src)="([^"]*)"', answer.text)
    assert not any(link.startswith(("/", "http")) for link in found), "they must suit any sub-path"
    return [urljoin(str(answer.url), link.replace("&amp;", "&")) for link in found]


def test_each_entry_can_be_watched_and_every_link_leads_somewhere(serve, write):
    other = ecsarcade.load(write(TAPPER.read_text(), "Zoë #1.yaml"))
    client = serve(tapper(), other, site=SITE)
    client.enter(run(taps(2)), "ANN")
    client.enter(run(taps(3, 3), mode="wild", seed=2), "BO")
    for path in ("/scores/", "/scores/tapper/"):
        page = client.get(path)
        assert re.findall(r"CALM|WILD|ANN|BO", page.text) == ["CALM", "ANN", "WILD", "BO"]
        watched = [link.split("/", 3)[3] for link in links(page) if "watch" in link]
        assert watched == ["games/tapper/?watch=1", "games/tapper/?watch=2"]
        for link in links(page):
            assert "games/Zo" in link or client.get(link).status_code == 200, link
    (link,) = [link for link in links(client.get("/scores/")) if "scores/Zo" in link]
    assert "No scores yet" in client.get(link).text
    assert client.get("/scores/tapper").headers["Location"] == "./tapper/"
    lost = client.get("/scores/pang/")
    assert (lost.status_code, "does not host that game" in lost.text) == (404, True)
    assert all(client.get(link).status_code == 200 for link in links(client.get("/a/b/c")))


def test_with_no_site_every_link_still_leads_somewhere(serve):
    client = serve()
    client.enter(run(taps(2)), "ANN")
    found = links(client.get("/scores/"))
    assert {client.get(link, follow_redirects=True).status_code for link in found} == {200}


@pytest.mark.long
def test_a_long_table_goes_on_over_pages(serve):
    client = serve()
    for number in range(1, 53):
        client.enter(run(taps(number), seed=number), f"N{number}", address=f"192.0.2.{number}")
    first = client.get("/", follow_redirects=True)
    assert len(re.findall(r">N\d+<", first.text)) == 50
    (onward,) = [link for link in links(first) if "page=" in link]
    last = client.get(onward).text
    assert (re.findall(r">(N\d+)<", last), "Lower scores" in last) == (["N51", "N52"], False)
    assert "api/entries/52/replay" in last  # there is no site to watch it on
    assert client.get("/scores/", params={"page": "9" * 30, "version": "'"}).text == first.text


def test_the_site_is_compressed_and_cached(serve):
    client = serve(site=SITE)
    script = client.get("/page-0123456789abcdef/main.js")
    assert (script.content, script.headers["Content-Encoding"]) == (SCRIPT, "gzip")
    assert "javascript" in script.headers["Content-Type"]
    assert "immutable" in script.headers["Cache-Control"]
    plain = client.get(script.url, headers={"Accept-Encoding": "identity"})
    assert plain.num_bytes_downloaded == len(SCRIPT) > 100 * script.num_bytes_downloaded
    wasm = client.get("/pyodide-0123456789abcdef/core.wasm")
    assert wasm.headers["Content-Type"] == "application/wasm"
    front = client.get("/")
    assert (front.text, front.headers["Cache-Control"]) == ("front", "no-cache")
    assert client.get("/", headers={"If-None-Match": front.headers["ETag"]}).status_code == 304
    assert client.get("/games/tapper", follow_redirects=True).text == "tapper"
    assert client.get("/games/%2e%2e/%2e%2e/tapper.yaml").status_code == 404
