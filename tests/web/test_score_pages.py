"""The server's page of tables, in a browser."""

from urllib.parse import urlsplit

from tests.frontend.sharing.real_server import serving
from tests.server.playing import TAPPER, Client, run, taps
from tests.web.browser import PHONE, started, status


def test_an_entry_fits_a_phone_and_can_be_watched(new_page, runtime_url):
    names = ["<img src=x>", "W" * 16]
    with serving(TAPPER, "--runtime", runtime_url) as url, Client(urlsplit(url).port) as client:
        client.enter(run(taps(300, 300)), names[0])
        client.enter(run(taps(9), seed=2), names[1])
        page = new_page(**PHONE)
        page.goto(f"{url}scores/")
        assert page.locator(".name").all_text_contents() == names
        for box in ("html", ".panel"):
            assert page.locator(box).evaluate("box => box.scrollWidth <= box.clientWidth")
        with page.expect_response(f"{url}api/entries/1/replay"):
            page.get_by_role("link", name="Watch").first.tap()
        assert status(started(page))["mode"] == "watching"
