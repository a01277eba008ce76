"""Where the launcher's parts are, and how they look."""

import math
import os
from functools import cache

import pygame

from ecsarcade.core.controls import seated
from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.launcher.catalogue import Entry
from ecsarcade.frontend.launcher.showroom import THUMBNAIL
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.gameplay.inputs import device_of
from ecsarcade.schema.types import Point
from ecsarcade.storage import Score

PLAY, LAST_RUN, SETTINGS, QUIT = "▶ PLAY", "LAST RUN", "SETTINGS", "QUIT"
BUTTONS = {
    PLAY: pygame.Rect(856, 510, 184, 50),
    LAST_RUN: pygame.Rect(616, 20, 152, 36),
    SETTINGS: pygame.Rect(780, 20, 152, 36),
    QUIT: pygame.Rect(944, 20, 96, 36),
}
LIST = pygame.Rect(24, 76, 296, 484)
MONITOR = pygame.Rect(352, 84, 480, 360)
_DEMO_TAB = pygame.Rect(MONITOR.centerx - 24, MONITOR.top - 15, 48, 14)  # clear of any HUD
_CONTROLS = pygame.Rect(856, 76, 184, 376)
_ABOUT = pygame.Rect(344, 464, 496, 96)
_ROW_HEIGHT, _ROW_STEP = 84, 90
_CONTROL_STEP = 42
_ACCENTS = (ui.GOLD, ui.CYAN, "#6dff7a", "#ff9240", ui.PINK, "#b58cff")


def accent_of(index: int) -> str:
    return _ACCENTS[index % len(_ACCENTS)]


def button_at(point: Point) -> str | None:
    return next((name for name, rect in BUTTONS.items() if rect.collidepoint(point)), None)


def _list_height(count: int) -> int:
    return (count - 1) * _ROW_STEP + _ROW_HEIGHT


def scroll_for(index: int, count: int) -> float:
    """The selected row is in the middle where it can be, so its neighbours can be clicked."""
    middle = index * _ROW_STEP + (_ROW_HEIGHT - LIST.height) / 2
    return max(0, min(middle, _list_height(count) - LIST.height))


def rows_in_view(scroll: float, count: int) -> dict[int, pygame.Rect]:
    tops = (LIST.top + index * _ROW_STEP - round(scroll) for index in range(count))
    rows = (pygame.Rect(LIST.left, top, LIST.width, _ROW_HEIGHT) for top in tops)
    return {index: rect for index, rect in enumerate(rows) if rect.colliderect(LIST)}


def draw_logo(canvas: pygame.Surface, ticks: int) -> None:
    for index, letter in enumerate("ECS ARCADE"):
        wave = math.sin(ticks / 18 - index * 0.6)
        x, y = 24 + 32 * index, 24 + round(2 * wave)
        draw_text(canvas, letter, (x + 2, y + 3), size=32, color="#5a1a70")
        draw_text(
            canvas, letter, (x, y), size=32, color=ui.WHITE if index < 3 else accent_of(index - 4)
        )


def draw_scrollbar(canvas: pygame.Surface, scroll: float, count: int) -> None:
    share = LIST.height / _list_height(count)
    if share < 1:
        track = pygame.Rect(LIST.right + 6, LIST.top, 4, LIST.height)
        pygame.draw.rect(canvas, ui.RAISED, track, border_radius=2)
        thumb = (track.x, track.y + scroll * share, 4, max(4, track.height * share))
        pygame.draw.rect(canvas, ui.FAINT, thumb, border_radius=2)


def draw_row(
    canvas: pygame.Surface,
    rect: pygame.Rect,
    entry: Entry,
    thumbnail: pygame.Surface | None,
    best: Score | None,
    accent: str | None,
) -> None:
    ui.draw_panel(canvas, rect, accent)
    frame = pygame.Rect((rect.x + 6, rect.y + 6), THUMBNAIL)
    canvas.fill("black", frame)
    if thumbnail:
        canvas.blit(thumbnail, thumbnail.get_rect(center=frame.center))
    elif entry.trouble:
        draw_text(canvas, "!", frame.center, size=32, color=ui.RED, anchor="center")
    left, title = frame.right + 12, entry.title.upper()
    font = "arcade" if ui.shortened(title, 11) == title else "small"
    color = accent or ui.WHITE
    draw_text(canvas, ui.shortened(title, 14), (left, rect.y + 22), color=color, font=font)
    note, color = _note(entry, best)
    draw_text(canvas, note, (left, rect.y + 52), size=8, color=color)


def _note(entry: Entry, best: Score | None) -> tuple[str, str]:
    if entry.trouble:
        return "HAS A MISTAKE" if entry.trouble.is_mistake else "TOO SLOW FOR A DEMO", ui.RED
    if best:
        return ui.shortened(f"★ {best.score:,.0f} {best.name}", 21), ui.GOLD
    if entry.is_loading:
        return "LOADING", ui.FAINT
    return "NO SCORE YET" if entry.is_bundled else "YOUR GAME", ui.FAINT


@cache
def _bezel(accent: str) -> pygame.Surface:
    bezel = pygame.Surface(MONITOR.inflate(48, 48).size, pygame.SRCALPHA, 32)
    for ring in range(16):
        glow = pygame.Color(accent)
        glow.a = round(90 * (ring / 16) ** 3)
        pygame.draw.rect(bezel, glow, bezel.get_rect().inflate(-2 * ring, -2 * ring), 0, 28 - ring)
    case = bezel.get_rect().inflate(-32, -32)
    pygame.draw.rect(bezel, "black", case, border_radius=12)
    pygame.draw.rect(bezel, accent, case, 2, border_radius=12)
    return bezel


def draw_monitor(
    canvas: pygame.Surface, entry: Entry, picture: pygame.Surface | None, accent: str, ticks: int
) -> None:
    canvas.blit(_bezel(ui.RED if entry.trouble else accent), MONITOR.inflate(48, 48))
    if entry.trouble:
        _draw_trouble(canvas, entry)
    elif picture:
        canvas.blit(picture, picture.get_rect(center=MONITOR.center))
        if ticks % 80 < 56:
            pygame.draw.rect(canvas, accent, _DEMO_TAB, border_radius=4)
            draw_text(canvas, "DEMO", _DEMO_TAB.center, size=8, color=ui.NIGHT, anchor="center")
    else:
        at = (MONITOR.centerx - 72, MONITOR.centery - 8)
        draw_text(canvas, "LOADING" + "." * (ticks // 15 % 4), at, color=ui.FAINT)


def trouble_text(entry: Entry) -> str:
    """With its files named from the games folder, to fit the screen."""
    return entry.trouble.text.replace(f"{entry.path.parent}{os.sep}", "") if entry.trouble else ""


def _draw_trouble(canvas: pygame.Surface, entry: Entry) -> None:
    area = MONITOR.inflate(-24, -32)
    canvas.set_clip(area.inflate(0, 8))
    draw_text(canvas, _note(entry, None)[0], area.topleft, color=ui.RED)
    text = trouble_text(entry)[:600]
    draw_text(canvas, text, area.move(0, 36).topleft, font="small", wrap=area.width)
    canvas.set_clip(None)


def draw_about(canvas: pygame.Surface, entry: Entry, best: Score | None, accent: str) -> None:
    ui.draw_panel(canvas, _ABOUT)
    area = _ABOUT.inflate(-24, -24)
    draw_text(canvas, ui.shortened(entry.title.upper(), 29), area.topleft, color=accent)
    if entry.trouble and entry.trouble.is_mistake:
        text = f"To see every mistake, run:\necsarcade check {entry.name}"
    else:
        text = ui.shortened(entry.game.about["description"], 280) if entry.game else ""
    size = 16 if len(text) <= 70 else 12 if len(text) <= 140 else 8
    at = area.move(0, 28 if size == 16 else 24).topleft
    draw_text(canvas, text, at, size=size, color=ui.SOFT, font="small", wrap=area.width)
    middle = _CONTROLS.centerx
    holder = ui.shortened(f"BEST · {best.name}" if best else "BEST", 22)
    draw_text(canvas, holder, (middle, 466), size=8, color=ui.SOFT, anchor="midtop")
    score = ui.shortened(f"{best.score:,.0f}", 11) if best else "-"
    draw_text(canvas, score, (middle, 482), color=ui.GOLD, anchor="midtop")


def control_captions(bindings: Bindings, name: str, for_pad: bool) -> list[str]:
    """When one person plays, the keys of seat 2 work too."""
    inputs = [ui.cap_text(i) for i in bindings.inputs[seated(name)] if device_of(i) == "pad"]
    if for_pad:
        return inputs
    first, second = bindings.keys(name, 1), bindings.keys(name, 2)
    mouse = [ui.cap_text(i) for i in bindings.inputs[seated(name)] if device_of(i) == "mouse"]
    return [*first[:1], *second[:1], *first[1:], *mouse]


def draw_controls(
    canvas: pygame.Surface, bindings: Bindings | None, for_pad: bool, accent: str
) -> None:
    ui.draw_panel(canvas, _CONTROLS)
    area = _CONTROLS.inflate(-24, -24)
    draw_text(canvas, "CONTROLS", area.topleft, color=accent)
    if bindings is None:
        return
    listed = [control for control in bindings.controls if control.is_listed]
    for control, y in zip(
        listed, range(area.y + 28, area.bottom - 28, _CONTROL_STEP), strict=False
    ):
        draw_text(canvas, ui.shortened(control.label.upper(), 20), (area.x, y), size=8)
        captions = control_captions(bindings, control.name, for_pad)
        ui.draw_caps(canvas, captions, (area.x, y + 12), area.right + 6)
