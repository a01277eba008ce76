"""The pictures that stand for a game on its page, drawn from the game itself."""

import io
from contextlib import closing, suppress
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageOps

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.game import Game
from ecsarcade.frontend.launcher.demo import Demo, TooSlowError
from ecsarcade.frontend.pixels import pixels_of
from ecsarcade.schema.errors import ContentError

_SECONDS_PLAYED = 8
_LARGEST = (1280, 1280)
_GLOW = (96, 72)
_ICON = 64


class Pictures(NamedTuple):
    """Each is the content of a WebP file, but for the icon, a PNG."""

    poster: bytes
    glow: bytes  # a blur of the poster, to lie behind the page
    icon: bytes


def pictures_of(game: Game) -> Pictures:
    return game.derive(_pictures, _pictures)


def _pictures(game: Game) -> Pictures:
    poster = _poster(game)
    poster.thumbnail(_LARGEST)
    glow = poster.resize(_GLOW, Image.Resampling.BOX).filter(ImageFilter.GaussianBlur(13))
    glow = ImageEnhance.Color(glow).enhance(1.5)
    return Pictures(_saved(poster, "webp"), _saved(glow, "webp"), _saved(_icon(poster), "png"))


def _poster(game: Game) -> Image.Image:
    """Its bot plays for a while. A game that fails or ends shows the last second before that."""
    poster = Image.new("RGB", game.size)
    with suppress(ContentError, TooSlowError), closing(Demo(game)) as demo:
        demo.renderer.flash_and_shake = False
        for tick in range(_SECONDS_PLAYED * TICKS_PER_SECOND + 1):
            if tick % TICKS_PER_SECOND == 0:
                poster = Image.fromarray(pixels_of(demo.picture()))
            demo.step()
            if demo.sim.world.status != "playing":
                break
    return poster


def _icon(poster: Image.Image) -> Image.Image:
    """The poster, as the screen of a small cabinet."""
    icon, whole = Image.new("RGBA", (_ICON, _ICON)), (0, 0, _ICON - 1, _ICON - 1)
    corners = Image.new("L", icon.size)
    ImageDraw.Draw(corners).rounded_rectangle(whole, 12, fill=255)
    icon.paste(ImageOps.fit(poster, icon.size), mask=corners)
    ImageDraw.Draw(icon).rounded_rectangle(whole, 12, outline="#ffd23f", width=4)
    return icon


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, lossless=True, method=2)
    return file.getvalue()
