import pytest

from ecsarcade.frontend.extras import simple_offers
from ecsarcade.frontend.extras.offers import OfferBar
from ecsarcade.frontend.launcher import rebinding, settings
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.storage import UserData


def saved():
    """As a later run would read them."""
    return UserData().settings.current


@pytest.fixture
def page(driver, game):
    driver.window.push(settings.SettingsPage(driver.window, [game], game))


@pytest.fixture
def inputs(driver, game):
    """Opens the rebinding page, on `left`. Gives a control's saved inputs."""
    driver.window.push(rebinding.RebindingPage(driver.window, game))
    return lambda control: set(Bindings(game, saved()).inputs[control])


@pytest.mark.parametrize("pad", ["", "pad_"])
def test_every_setting_lasts(driver, page, pad):
    left, right, down = (pad + way for way in ("left", "right", "down"))
    driver.press(right, right, right, down, left, down, left, left, down, right, down, right)
    now = saved()
    assert (now.master_volume, now.effects_volume, now.music_volume) == (1, 0.9, 0.5)
    assert (now.fullscreen, now.flash_and_shake) == (True, False)
    assert driver.window.display.is_fullscreen
    driver.screenshot()


def test_the_mouse_clicks_and_drags(driver, page):
    slider = settings.value_area("music_volume")
    driver.click((slider.x + 70, slider.centery))
    assert saved().music_volume == 0.3
    driver.hold("mouse_left").point((0, 0)).release("mouse_left").point(slider.center)
    assert saved().music_volume == 0
    driver.click(settings.ROWS["flash_and_shake"].center).click(settings.ROWS["back"].center)
    assert not saved().flash_and_shake
    assert not driver.window.scenes


def test_a_key_and_a_pad_button_are_bound_apart_and_reset_together(driver, inputs):
    before = inputs("p1_left")
    driver.press("enter").screenshot()
    driver.press("j", "pad_right", "pad_a", "pad_left_bumper")
    assert inputs("p1_left") == {"j", "pad_left_bumper"}
    assert "left" in inputs("p2_left")
    driver.click(rebinding.RESET.center)
    assert inputs("p1_left") == before


def test_a_key_in_use_is_swapped_even_between_seats(driver, inputs):
    driver.press("up", "right", "down", "enter", "d")
    assert "d" in inputs("p2_left")
    assert inputs("p1_right") == {"left", "pad_right", "pad_stick_right"}
    assert list(driver.window.notices.shown) == ["D is taken from player 1's Right"]


@pytest.mark.parametrize("answer", [["escape"], ["f1"], ["pad_b"], ["mouse_right"], []])
def test_rebinding_can_be_called_off_from_any_device_or_by_waiting(driver, inputs, answer):
    driver.press("enter", *answer).wait(0 if answer else 300).press("j")
    assert driver.window.scenes
    assert not saved().bindings


def test_a_binding_can_be_cleared(driver, inputs):
    driver.press("delete")
    assert inputs("p1_left") == {"pad_left", "pad_stick_left"}


@pytest.mark.parametrize("opener", ["tab", "pad_y", "mouse_left"])
def test_a_change_from_the_pause_screen_holds_in_the_same_run(driver, game, opener):
    button = OfferBar([simple_offers.settings])
    driver.play(game, add_ons=[button]).press("escape").screenshot()
    driver.point(button.rects["SETTINGS"].center).press(opener, "up", "up", "enter", "enter", "j")
    driver.press("escape", "escape")
    assert driver.screen == "pause"
    driver.press("escape").wait_for_play().hold("j").wait(5)
    assert driver.session.run.sim.world.input.held == {"p1_left"}
