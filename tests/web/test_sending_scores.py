"""A page sends its scores to the server that it came from, now or later."""

import httpx

from tests.frontend.sharing.player import GAME
from tests.frontend.sharing.real_server import serving
from tests.web.browser import run_frames, started, wait_for

OUTBOX = "Object.entries(localStorage).find(([key]) => key.endsWith('outbox.json'))?.[1] ?? ''"


def press(page, *keys):
    for key in keys:
        for is_down in (True, False):
            run_frames(page, 2, [["key", key, is_down, key if len(key) == 1 else ""]])


def lose(page):
    press(page, "space", "s")
    run_frames(page, 31)
    press(page, "enter")
    wait_for(page, screen="name_entry")


def test_scores_outlast_an_absent_server_and_a_reload(new_page, runtime_url, write):
    with serving(write(GAME, "demo.yaml"), "--runtime", runtime_url) as url:
        page = new_page()
        page.route("**/api/**", lambda route: route.abort())
        lose(started(page, url))
        press(page, *"ann", "enter", "enter")
        lose(page)  # and leaves before entering a name
        page.unroute("**/api/**")
        started(page, url)
        page.wait_for_function(f"() => ({OUTBOX}).includes('\"uploads\": []')")
        tables = httpx.get(f"{url}api/games/demo/scores", trust_env=False).json()["tables"]
        assert [(row["name"], row["score"]) for row in tables[""]] == [("ANN", 10)] * 2
