"""An AnalyserNode hears what reaches the speakers of Chromium."""

import pytest

from tests.web.browser import wait_for
from tests.web.lamps import lamps_page, lamps_site, playing, settle

LISTENER = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
        window.ear = new AnalyserNode(this.context, {fftSize: 8192, smoothingTimeConstant: 0});
        connect.call(this, ear);
    }
    return connect.call(this, target);
};
const decode = BaseAudioContext.prototype.decodeAudioData;
window.decoded = [];
BaseAudioContext.prototype.decodeAudioData = function (bytes) {
    const decoding = decode.call(this, bytes);
    decoding.then((sound) => decoded.push(sound.duration), () => decoded.push(-1));
    return decoding;
};
window.heard = (lowest) => {
    const samples = new Float32Array(8192), levels = new Float32Array(4096);
    ear.getFloatTimeDomainData(samples);
    ear.getFloatFrequencyData(levels);
    const step = ear.context.sampleRate / 8192;
    levels.fill(-Infinity, 0, lowest / step);
    return {peak: Math.max(...samples), hertz: levels.indexOf(Math.max(...levels)) * step};
};
"""
# The volumes that settings start with, the mixer's own, and that of a tune's voice.
TUNE, EFFECT = 0.8 * 0.7 * 0.55 * 0.4, 0.8 * 0.6


@pytest.fixture(scope="module")
def opened(browser, export_site, serve_folder):
    with lamps_page(browser, serve_folder(lamps_site(export_site)), LISTENER) as page:
        settle(page, 30)
        assert not page.evaluate("'ear' in window"), "there was sound before a press"
        page.keyboard.press("x")
        yield page


@pytest.fixture
def page(opened):
    return playing(opened)


def hear(page, peak=None, hertz=None, above=0, seconds=0.4):
    """Waits for that level and strongest pitch to last so long. The default outlasts a blip."""
    page.evaluate("window.since = Infinity")
    page.wait_for_function(
        """([peak, hertz, above, seconds]) => {
            const now = heard(above), time = ear.context.currentTime;
            const isRight = (peak === null || Math.abs(now.peak - peak) <= peak * 0.03 + 0.0001)
                && (hertz === null || Math.abs(now.hertz - hertz) < 6);
            since = isRight ? Math.min(since, time) : Infinity;
            return time - since > seconds;
        }""",
        arg=[peak, hertz, above, seconds],
        timeout=30_000,
    )


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def test_the_tune_starts_at_the_first_press(page):
    hear(page, TUNE, 440)


def test_a_sound_has_its_pitch_and_volume_over_the_tune(page):
    press(page, "e")
    hear(page, TUNE + EFFECT / 2, 2000, above=1000)


@pytest.mark.parametrize(("key", "hertz"), [("o", 660), ("v", 500)])
def test_recordings_play_at_their_own_rate(page, key, hertz):
    page.keyboard.down(key)
    try:
        hear(page, hertz=hertz, above=480, seconds=0.15)
    finally:
        page.keyboard.up(key)


def test_an_mp3_is_decoded_and_a_damaged_file_stops_nothing(page):
    press(page, "b")
    hear(page, TUNE, 440)
    assert sorted(page.evaluate("decoded")) == pytest.approx([-1, 0.25, 0.5, 1.2], abs=0.03)


def test_pause_holds_the_tune(page):
    press(page, "Escape")
    hear(page, 0)
    press(page, "Escape")
    hear(page, TUNE, 440)


def test_a_hidden_tab_is_silent(page):
    changed = "document.dispatchEvent(new Event('visibilitychange'))"
    page.evaluate("void Object.defineProperty(document, 'hidden', {value: 1, configurable: true})")
    page.evaluate(changed)
    page.wait_for_function("ear.context.state === 'suspended'")
    page.evaluate(f"delete document.hidden; {changed}")
    hear(playing(page), TUNE, 440)


def test_the_settings_turn_it_down(page):
    press(page, "Escape", "Tab", *["ArrowLeft"] * 4)
    hear(playing(page), TUNE / 2, 440)
    press(page, "Escape", "Tab", *["ArrowRight"] * 4)


def test_mute_silences_it_and_leaves_the_keys_to_the_game(page):
    page.get_by_role("button", name="Mute").click()
    hear(page, 0)
    press(page, "Space", "Escape")
    wait_for(page, screen="pause")
    page.get_by_role("button", name="Mute", pressed=True).click()
    hear(playing(page), TUNE, 440)
