"""What a visitor sees: sharp pixels, the loading bar, and a message when the game cannot run."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.web.browser import started, visitor
from tests.web.lamps import lamps_site, settle

LOADING = """
window.seen = [];
new MutationObserver(([{target}]) => {
    const poster = document.getElementById("poster");
    if (target.checkVisibility() && poster.checkVisibility()) seen.push(target.value);
}).observe(document, {subtree: true, attributeFilter: ["value"]});
"""


@pytest.fixture(scope="module")
def url(export_site, serve_folder):
    return serve_folder(lamps_site(export_site))


def told(page):
    page.wait_for_selector("body[data-state=failed]")
    assert not page.get_by_role("progressbar").is_visible()
    return page.get_by_role("alert").inner_text()


@pytest.fixture(scope="module")
def page(browser, url):
    size = {"width": 900, "height": 700}
    with visitor(browser, viewport=size, device_scale_factor=1.25) as context:
        context.add_init_script(LOADING)
        yield started(context.new_page(), url)


def test_the_bar_and_the_poster_show_while_it_loads(page):
    seen = page.evaluate("seen")
    assert seen == sorted(seen) and len(set(seen)) > 5 and seen[0] < 0.3 and seen[-1] > 0.8
    assert not page.get_by_role("progressbar").is_visible() and not page.is_visible("#poster")


def test_pixels_are_sharp_and_even(page):
    bars = 700 - round(page.locator("#room").bounding_box()["height"])
    for height in (490, 570):  # room for a whole scale, and for one between two
        page.set_viewport_size({"width": 900, "height": height + bars})
        settle(page)
        box = page.locator("#screen").bounding_box()
        left, top, width, tall = (round(box[key] * 1.25) for key in ("x", "y", "width", "height"))
        shot = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("L")) / 255
        row, scale = shot[top + round(tall * 295 / 300), left : left + width], width / 400
        stripes = np.split(row, np.round(np.arange(2.5, 400, 4) * scale).astype(int))[1:-1]
        assert scale.is_integer() == (height == 490)
        assert [stripe.sum() for stripe in stripes] == pytest.approx([scale] * 99, abs=0.25)
        assert max(((stripe > 0.02) & (stripe < 0.98)).sum() for stripe in stripes) <= 2


def test_a_failure_in_play_is_told(page):
    page.evaluate("void (CanvasRenderingContext2D.prototype.putImageData = () => null.oops)")
    assert "The game has stopped on an error." in told(page)
    page.get_by_text("Details").click()
    assert "oops" in page.get_by_role("alert").inner_text()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("delete window.WebAssembly", "This game needs WebAssembly"),
        ("delete WebAssembly.Exception", "This browser is too old"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told(new_page, url, script, words):
    page = new_page()
    page.add_init_script(script)
    page.goto(url)
    assert words in told(page)


def test_a_browser_that_cannot_read_the_scripts_is_told(browser, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.route(
            "**/tools.js", lambda route: route.fulfill(body="?", content_type="text/javascript")
        )
        page.goto(url)
        assert "This browser is too old" in told(page)


def test_with_no_javascript(new_page, url):
    page = new_page(java_script_enabled=False)
    page.goto(url)
    assert "This game needs JavaScript" in page.inner_text("main")
    assert not page.get_by_role("progressbar").is_visible()


def test_opened_as_a_file(browser, export_site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((lamps_site(export_site) / "index.html").as_uri())
        assert "This page needs a web server" in told(page)


@pytest.mark.parametrize("missing", ["**/touch.js", "**/*.wasm"])
def test_a_failed_download_can_be_tried_again(new_page, url, missing):
    page = new_page()
    page.route(missing, lambda route: route.abort())
    page.goto(url)
    assert "connection" in told(page)
    with page.expect_navigation():
        page.get_by_role("link", name="Try again").click()
