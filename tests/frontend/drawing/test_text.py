import string
import unicodedata

import pygame
import pytest

from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.drawing.hangul import hangul_mask


def drawn(text, **style):
    surface = pygame.Surface((200, 100))
    place = draw_text(surface, text, (20, 20), **style)
    return pygame.image.tobytes(surface, "RGB"), place


@pytest.mark.parametrize("font", ["arcade", "small"])
def test_each_character_looks_different(font):
    characters = string.printable[:95] + "éèêëÉñüçåßø←→↑↓♥★©\u00d7·…□Жλ"
    assert len({drawn(char, font=font, size=8)[0] for char in characters}) == len(characters)


@pytest.mark.parametrize("scale", [1, 2])
def test_all_hangul_syllables_differ(scale):
    masks = {hangul_mask(chr(code), scale).tobytes() for code in range(0xAC00, 0xD7A4)}
    assert len(masks) == 11_172


def test_decomposed_text_looks_like_composed():
    assert drawn(unicodedata.normalize("NFD", "한글 é")) == drawn("한글 é")


def test_size_is_the_width_of_a_character():
    assert drawn("ABCD", size=16)[1] == (20, 20, 62, 14)
    assert drawn("ABCD", size=12)[1].width == pytest.approx(47, abs=1)
    assert drawn("ABCD", size=8, font="small")[1].width == 23
    assert drawn("ABCD", anchor="center")[1].center == (20, 20)


def test_wrapping_breaks_at_spaces_then_inside_words():
    assert drawn("AB CD EFGHIJK", size=8, wrap=40) == drawn("AB CD\nEFGHI\nJK", size=8)


@pytest.mark.parametrize(
    "text", ["", "\n\n", "\0\u200b\ud800", "😀\u0301", "W" * 10**5, "\n" * 9999]
)
def test_odd_text_stays_bounded(text):
    assert max(drawn(text, size=10**6, outline="red", shadow="blue")[1].size) < 3000


def test_fallback_fonts_survive_a_restart_of_pygame():
    drawn("Ю")
    pygame.font.quit()
    pygame.font.init()
    assert any(drawn("Я")[0])
