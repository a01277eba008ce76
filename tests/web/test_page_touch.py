"""Fingers on a phone, sent as Chromium's own touches."""

import pytest

from tests.web.browser import PHONE, status, wait_for
from tests.web.lamps import lamps_page, lamps_site, lit, on_picture, pixel, playing, settle

SIZES = [(390, 844), (844, 390), (320, 520), (568, 280), (1024, 768)]


@pytest.fixture(scope="module")
def opened(browser, export_site, serve_folder):
    with lamps_page(browser, serve_folder(lamps_site(export_site)), **PHONE) as page:
        yield page


@pytest.fixture
def page(opened):
    opened.set_viewport_size(PHONE["viewport"])
    return playing(opened)


@pytest.fixture
def fingers(page):
    """Call it with where each finger is now; with none, all are lifted."""
    session, count = page.context.new_cdp_session(page), 0

    def put(*places):
        nonlocal count
        kind = "touchEnd" if not places else "touchMove" if len(places) == count else "touchStart"
        points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        count = len(places)

    return put


def middle(page, label):
    box = page.get_by_role("button", name=label, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, *places):
    for place in places:
        page.touchscreen.tap(*(middle(page, place) if isinstance(place, str) else place))
        settle(page)


def test_two_thumbs_hold_and_slide(page, fingers):
    left, right, up, shoot = (middle(page, name) for name in ("Left", "Right", "Up", "Shoot"))
    fingers(left)
    fingers(left, shoot)
    assert lit(page) == {"left", "fire"}
    fingers((right[0], up[1]), middle(page, "Bomb"))
    assert lit(page) == {"right", "up", "bomb"}
    fingers((up[0], left[1]), shoot)  # the pad's middle
    assert lit(page) == {"fire"}
    fingers()
    assert lit(page) == set()


def test_a_finger_drags_the_pointer_on_the_picture_and_under_it(page, fingers):
    fingers(on_picture(page, 50, 100))
    fingers(on_picture(page, 300, 200))
    assert (pixel(page, 300, 200), lit(page)) == ((255, 0, 0), {"fire"})
    fingers()
    fingers(on_picture(page, 200, 400))
    fingers(on_picture(page, 100, 360))
    assert (pixel(page, 100, 160), lit(page)) == ((255, 0, 0), set())
    fingers()


def test_the_controls_outlast_the_loss_of_their_keys(page, fingers):
    tap(page, "Pause")
    page.evaluate("arcade.frame(0, [['key', 'tab', true], ['key', 'tab', false]])")
    tap(page, "Up", "Up", "OK")
    page.evaluate("arcade.frame(0, [['key', 'delete', true], ['key', 'delete', false]])")
    tap(page, "Back", "Back", "Back")
    assert status(page)["keys"]["p1_left"] == {}
    playing(page)
    fingers(middle(page, "Left"))
    assert lit(page) == {"left"}
    fingers()


def test_taps_and_the_pad_work_menus_and_enter_a_name(page):
    tap(page, "Pause", "Up", "OK")  # QUIT
    wait_for(page, mode="text")
    tap(page, on_picture(page, 88, 154), "Right", "OK", on_picture(page, 344, 238))  # B, C, OK
    wait_for(page, screen="scores")
    assert '"BC"' in page.evaluate("Object.values(localStorage).join()")


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_everything_fits_and_nothing_overlaps(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    settle(page)
    parts = page.locator("#screen, #pad, #pause, .thumb, .top .tool").all()
    boxes = [(b["x"], b["y"], b["x"] + b["width"], b["y"] + b["height"])
             for b in (part.bounding_box() for part in parts)]  # fmt: skip
    for number, (left, top, right, bottom) in enumerate(boxes):
        assert left >= 0 and top >= 0 and right <= width + 0.5 and bottom <= height + 0.5
        assert min(right - left, bottom - top) >= 32
        for other in boxes[:number]:
            assert left >= other[2] or right <= other[0] or top >= other[3] or bottom <= other[1]
