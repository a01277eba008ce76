"""What a visitor sees: sharp pixels, the loading bar, and a message when the game cannot run."""

import io

import numpy as np
import pytest
from PIL import Image

from tests.web.browser import started
from tests.web.lamps import lamps_site, settle


@pytest.fixture(scope="module")
def url(export_site, serve_folder):
    return serve_folder(lamps_site(export_site))


def told(page):
    page.wait_for_selector("body[data-state=failed]")
    assert not page.get_by_role("progressbar").is_visible()
    return page.get_by_role("alert").inner_text()


def test_loading_and_then_pixels_that_are_sharp_and_even(new_page, url):
    page = new_page(viewport={"width": 900, "height": 700}, device_scale_factor=1.25)
    page.goto(url)
    page.wait_for_function("document.querySelector('progress').value > 0")
    assert page.get_by_role("progressbar").is_visible() and page.is_visible("#poster")
    started(page)
    for height in (600, 700):  # for a whole scale, and for one between two
        page.set_viewport_size({"width": 900, "height": height})
        settle(page)
        box = page.locator("#screen").bounding_box()
        left, top, width, tall = (round(box[key] * 1.25) for key in ("x", "y", "width", "height"))
        shot = np.asarray(Image.open(io.BytesIO(page.screenshot())).convert("L")) / 255
        row, scale = shot[top + round(tall * 295 / 300), left : left + width], width / 400
        stripes = np.split(row, np.round(np.arange(2.5, 400, 4) * scale).astype(int))[1:-1]
        assert scale.is_integer() == (height == 600)
        assert [stripe.sum() for stripe in stripes] == pytest.approx([scale] * 99, abs=0.25)
        assert max(((stripe > 0.02) & (stripe < 0.98)).sum() for stripe in stripes) <= 2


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
