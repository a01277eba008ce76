"""Keys, the mouse, gamepads and the page's buttons, in a desktop's Chromium."""

import pytest

from ecsarcade.gameplay.inputs import KEYS
from tests.web.browser import status, wait_for
from tests.web.lamps import lamps_page, lamps_site, lit, on_picture, pixel, playing, settle

# Chromium cannot be sent a gamepad, so this stands in for what it would report.
GAMEPADS = """
window.pads = [];
navigator.getGamepads = () => pads;
window.plug = () => pads[1] = {index: 1, id: "Pad", connected: true, axes: [0, 0, 0, 0],
    buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
window.push = (number, value) => pads[1].buttons[number] = {pressed: value > 0, value};
"""


@pytest.fixture(scope="module")
def opened(browser, export_site, serve_folder):
    with lamps_page(browser, serve_folder(lamps_site(export_site)), GAMEPADS) as page:
        yield page


@pytest.fixture
def page(opened):
    return playing(opened)


def is_kept_from_browser(page, code, **modifiers):
    """Taps a key, and tells whether the page took it for the game."""
    return page.evaluate(
        """([code, modifiers]) => {
            const options = {code, key: "x", bubbles: true, cancelable: true, ...modifiers};
            const isKept = !document.body.dispatchEvent(new KeyboardEvent("keydown", options));
            document.body.dispatchEvent(new KeyboardEvent("keyup", options));
            return isKept;
        }""",
        [code, modifiers],
    )


def test_keys_work_their_controls_until_they_are_let_go(page):
    for key in ("a", "ArrowUp", "Space"):
        page.keyboard.down(key)
    assert lit(page) == {"left", "up", "fire"}
    for key in ("a", "ArrowUp", "Space"):
        page.keyboard.up(key)
    assert lit(page) == set()


def test_every_key_of_the_engine_but_the_function_keys_has_a_code(page):
    codes = [f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    codes += [f"{kind}{digit}" for kind in ("Digit", "Numpad") for digit in range(10)]
    codes += [kind + side for kind in ("Arrow", "Control", "Shift", "Alt", "Bracket")
              for side in ("Left", "Right")]  # fmt: skip
    codes += """ArrowUp ArrowDown Enter Escape Backspace Tab Space Minus Equal Backslash Semicolon
        Quote Backquote Comma Period Slash CapsLock Insert Home PageUp Delete End PageDown F5
        NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter NumpadDecimal""".split()  # noqa: SIM905
    module = page.get_attribute("link[href$='/keys.js']", "href")
    names = page.evaluate("async ([at, codes]) => codes.map((await import(at)).nameOf)",
                          [page.url + module, codes])  # fmt: skip
    assert set(names) == {None, *KEYS} - {f"f{number}" for number in range(1, 13)}


def test_the_browser_keeps_its_shortcuts(page):
    assert is_kept_from_browser(page, "Space")
    assert not is_kept_from_browser(page, "F5")
    assert not is_kept_from_browser(page, "Tab")
    assert not is_kept_from_browser(page, "KeyR", ctrlKey=True)
    assert not is_kept_from_browser(page, "KeyL", metaKey=True)
    assert not is_kept_from_browser(page, "ArrowLeft", altKey=True)


def test_a_ctrl_that_fires_starts_no_shortcut(page):
    page.keyboard.down("ControlRight")
    page.keyboard.down("d")
    assert lit(page) == {"fire", "right"}
    page.keyboard.up("d")
    page.keyboard.up("ControlRight")


@pytest.mark.parametrize(
    "leaving",
    [
        "dispatchEvent(new Event('blur'))",
        """Object.defineProperty(document, "hidden", {value: true, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
        delete document.hidden;
        document.dispatchEvent(new Event("visibilitychange"))""",
    ],
    ids=["blur", "hidden"],
)
def test_leaving_the_page_pauses_and_no_key_sticks(page, leaving):
    page.keyboard.down("a")
    assert lit(page) == {"left"}
    page.evaluate(leaving)
    assert status(page)["screen"] == "pause"
    assert lit(playing(page)) == set()
    page.keyboard.up("a")


def test_the_mouse_points_and_has_its_buttons(page):
    page.mouse.move(*on_picture(page, 300, 200))
    assert pixel(page, 300, 200) == (255, 0, 0)
    page.mouse.down()
    page.mouse.down(button="right")
    assert lit(page) == {"fire", "bomb"}
    page.mouse.move(2, 2)  # off the picture
    page.mouse.up(button="right")
    page.mouse.up()
    assert lit(page) == set()


def test_a_gamepad_plays_and_unplugging_it_pauses(page):
    page.evaluate("plug(); push(1, 1); push(7, 0.9); push(12, 1); pads[1].axes[0] = -0.8")
    assert lit(page) == {"bomb", "fire", "up", "left"}
    page.evaluate("push(1, 0); push(7, 0); pads[1].axes[0] = 0.1")
    assert lit(page) == {"up"}
    page.evaluate("pads[1] = null")
    wait_for(page, screen="pause")
    assert lit(playing(page)) == set()


def test_the_listed_keys_follow_a_rebinding(page):
    def listed():
        return page.locator(".legend li", has_text="Left").locator("kbd").all_inner_texts()

    def rebind_left(key):
        for pressed in ("Escape", "Tab", "ArrowUp", "ArrowUp", "Enter", "Enter", key):
            page.keyboard.press(pressed)
            settle(page)
        playing(page)
        settle(page)

    assert listed() == ["A", "←"]
    rebind_left("j")
    assert listed() == ["J", "←"]
    rebind_left("a")


def test_a_name_is_typed_in_the_players_own_layout(page):
    for key in ("Escape", "ArrowUp", "Enter"):  # QUIT
        page.keyboard.press(key)
        settle(page)
    wait_for(page, mode="text")
    is_kept_from_browser(page, "KeyQ", key="a")  # a French keyboard
    for key in ("Shift+L", "x", "Backspace", "Enter"):
        page.keyboard.press(key)
    wait_for(page, screen="scores")
    assert '"AL"' in page.evaluate("Object.values(localStorage).join()")
    is_kept_from_browser(page, "KeyQ", key="q")


def test_tab_reaches_the_buttons_and_playing_on_leaves_them(page):
    page.focus("#screen")
    page.keyboard.press("Shift+Tab")
    assert page.evaluate("document.activeElement.ariaLabel") == "Controls and help"
    page.keyboard.press("d")
    page.keyboard.down("Space")
    assert lit(page) == {"fire"}
    page.keyboard.up("Space")


def test_help_pauses_and_then_gives_the_keys_back(page):
    page.get_by_role("button", name="Controls and help").click()
    assert status(page)["screen"] == "pause"
    assert "RIGHT SHIFT" in page.get_by_role("row", name="Shoot").inner_text()
    page.get_by_role("button", name="Close").click()
    page.keyboard.press("Enter")
    wait_for(page, mode="playing")


def test_full_screen_fills_the_screen_and_leaving_it_pauses(page):
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_selector("#fullscreen[aria-pressed=true]", state="attached")
    settle(page)
    assert page.locator("#screen").bounding_box()["height"] == page.evaluate("innerHeight")
    page.evaluate("document.exitFullscreen()")
    wait_for(page, screen="pause")


def test_the_button_downloads_a_replay_that_verifies(page, cli, tmp_path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download replay").click()
    assert download.value.suggested_filename == "lamps.replay"
    download.value.save_as(tmp_path / "lamps.replay")
    code, printed = cli("replay", "--verify", tmp_path / "lamps.replay")
    assert code == 0, printed
