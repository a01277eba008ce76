"""Fonts from files, and text of other scripts and directions."""

import os

import numpy as np
import pygame
import pytest

import ecsarcade
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.drawing.bidi import levels_of, visual_order
from ecsarcade.frontend.drawing.text import TextStyle, text_image
from ecsarcade.presentation.fonts import font_of
from tests.assets import GLYPHS, save_font
from tests.support import problems

RED, WHITE = 0xFF0000, 0xFFFFFF


@pytest.fixture(params=["mine.ttf", "mine.otf"])
def label(request, lone, tmp_path):
    save_font(tmp_path / request.param)

    def make(text, more="", size=8, pixel_size="null"):
        look = f'look: {{font: mine, size: {size}, text: "{text}", {more}}}'
        return lone(look, f"fonts: {{mine: {{file: {request.param}, pixel_size: {pixel_size}}}}}")

    return make


def heights(stage):
    """How many pixels of each column are lit."""
    left, _, width, _ = stage.box()
    return "".join(map(str, (stage.pixels()[:, left : left + width] > 0).sum(axis=0)))


def test_letters_are_the_fonts_own_and_kerned(label):
    assert label("H").letters() == "w..w w..w wwww w..w w..w w..w"
    assert heights(label("TL")) == "1161106111"
    assert heights(label("LT")) == "61121611"


def test_size_align_and_valign(label):
    assert label("H", "align: left, valign: top", 32).box() == (50, 40, 16, 24)
    assert label("H", "align: right, valign: bottom", 16).box() == (40, 28, 8, 12)


def test_tall_and_deep_letters_keep_the_baseline(label):
    corner = "align: left, valign: bottom"
    assert label("Í", corner).box() == (50, 30, 1, 10)
    assert label("p", corner).box() == (50, 36, 1, 8)
    assert label("Íp", corner).box() == (50, 30, 3, 14)


def test_wrapping_goes_by_the_fonts_widths(label):
    assert label("III HH HHHHH", "wrap: 22").letters() == label("III HH\\nHHHH\\nH").letters()


def test_outline_and_shadow(label):
    stage = label("I", "outline: red, shadow: blue, align: left, valign: top", 32)
    assert stage.box(WHITE) == (50, 40, 4, 24)
    assert stage.box(RED) == (48, 38, 8, 28)
    assert stage.box() == (48, 38, 10, 30)


def test_edges_are_smooth_with_straight_alpha(label):
    font = font_of(label("H").game, "mine")
    surface = text_image("HT", TextStyle(21, (200, 100, 0), font)).surface
    alpha = pygame.surfarray.array_alpha(surface)
    assert ((alpha > 0) & (alpha < 255)).any()
    assert (pygame.surfarray.array3d(surface) == (200, 100, 0)).all()


def test_a_pixel_font_is_crisp_at_any_size(label):
    stage = label("HT", size=21, pixel_size=8)
    assert set(np.unique(stage.pixels())) == {0, WHITE}
    assert stage.box()[2:] == (30, 18)


def test_a_missing_character_comes_from_another_font(label):
    assert len({label(char, size=24).letters() for char in "ZQ한\U00013000♥"}) == 5


@pytest.mark.parametrize(
    ("text", "columns"),
    [("בג", "403"), ("ב 12 ג", "4000010200003"), ("I בג I", "6000040300006"), ("بب", "2211")],
)
def test_hebrew_and_arabic_run_right_to_left_and_join(label, text, columns):
    assert heights(label(text)) == columns


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("ab אב 12 גד cd", "ab דג 12 בא cd"),
        ("אב 1.5% ab!", "!ab 1.5% בא"),
        ("אב (ab) cd", "cd )ab( בא"),
        ("ab (אב) גד", "ab (בא) דג"),
        ("بج ١٢", "١٢ جب"),
        ("\u200fab!", "!ab\u200f"),
    ],
)
def test_the_order_of_mixed_directions(written, shown):
    assert "".join(written[index] for index in visual_order(levels_of(written))) == shown


def lowest_row(text, size):
    surface = pygame.Surface((100, 100))
    draw_text(surface, text, (10, 30), size=size)
    return np.flatnonzero((pygame.surfarray.array_red(surface) > 127).any(axis=0))[-1]


@pytest.mark.parametrize("size", [8, 16, 32])
@pytest.mark.parametrize("accented", "ЁЙЇΆΈΪёй")
def test_fallback_letters_with_accents_sit_on_the_baseline(accented, size):
    overshoot = min(1, size // 16)  # some letters are drawn so
    assert abs(lowest_row(accented, size) - lowest_row("E", size)) <= overshoot


def test_a_rule_sets_the_font(lone, tmp_path):
    save_font(tmp_path / "mine.ttf")
    rule = "{on: tick, do: {set: {self.look.font: mine if self.look.font == small else small}}}"
    stage = lone(f"look: {{text: I, size: 8}}, rules: [{rule}]", "fonts: {mine: mine.ttf}")
    assert stage.step().box()[2] > 1
    assert stage.step().box()[2:] == (1, 6)


def test_a_saved_font_is_drawn_anew(lone, tmp_path):
    game = "look: {text: I, size: 8, font: mine}", "fonts: {mine: mine.ttf}"
    save_font(tmp_path / "mine.ttf")
    assert lone(*game).box()[2] == 1
    os.utime(save_font(tmp_path / "mine.ttf", GLYPHS | {"I": ("I", 4, [(0, 0, 3, 6)])}), (1, 1))
    assert lone(*game).box()[2] == 3


@pytest.mark.parametrize("text", ["I" * 10_000, "H\n" * 5000, "T H" * 3000])
@pytest.mark.parametrize("ascent", [7, 30_000])
def test_giant_and_weightless_glyphs_stay_bounded(write, tmp_path, text, ascent):
    odd = {"H": ("H", 30_000, [(0, 0, 30_000, 30_000)]), "I": ("I", 0, [(0, 0, 60, 60)])}
    save_font(tmp_path / "odd.ttf", GLYPHS | odd, unit=1, em=16, ascent=ascent)
    font = font_of(ecsarcade.load(write("fonts: {odd: odd.ttf}")), "odd")
    surface = text_image(text, TextStyle(256, font=font, outline="red")).surface
    assert max(surface.size) < 3500


def test_mistakes(write, tmp_path):
    whole = save_font(tmp_path / "mine.ttf").read_bytes()
    (tmp_path / "cut.ttf").write_bytes(whole[:-50])
    (tmp_path / "web.ttf").write_bytes(b"wOF2" + whole[4:])
    with (tmp_path / "huge.otf").open("wb") as file:
        file.write(whole)
        file.truncate(32_000_001)
    found = problems(
        write("""
            fonts:
              mine: mine.ttf
              b: cut.ttf
              c: web.ttf
              d: huge.otf
              e: mine.woff
            entities: {t: {look: {text: A, font: mien}}}
        """)
    )
    said = ["cut short", "not a TTF or OTF", "file limit", ".ttf or .otf", "did you mean 'mine'"]
    assert [line for line, _, _ in found] == [3, 4, 5, 6, 7]
    assert all(words in message for words, (_, _, message) in zip(said, found, strict=True))
