"""Decodes a game's pictures, fonts and sounds, of which loading reads only the headers."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import pygame

from ecsarcade.formats.font_files import inspect_font
from ecsarcade.formats.pictures import inspect_picture
from ecsarcade.formats.recordings import inspect_recording
from ecsarcade.frontend.drawing.decoding import decode_picture
from ecsarcade.frontend.drawing.typefaces import try_font
from ecsarcade.presentation.fonts import FontFile
from ecsarcade.schema.errors import ContentError, Fault, Place, Problem

_SLACK_SECONDS = 0.25  # a decoder drops the silence that an encoder adds at the ends


def damaged_files(files: dict[tuple[str, str], Place]) -> list[Problem]:
    """`files` has the place that names each, by its kind, such as "picture file", and path."""
    problems = []
    with ExitStack() as cleanup:
        if any(kind == "sound file" for kind, _ in files) and not pygame.mixer.get_init():
            _start_silent_mixer()
            cleanup.callback(pygame.mixer.quit)
        for (kind, path), place in files.items():
            try:
                _DECODERS[kind](Path(path), place)
            except Fault as fault:
                problems.append(Problem(place, str(fault)))
            except ContentError as error:
                problems += error.problems
    return problems


def _start_silent_mixer() -> None:
    """pygame decodes sounds only once it has opened a device, and there may be none."""
    chosen = os.environ.get("SDL_AUDIODRIVER")
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    try:
        pygame.mixer.init()
    finally:
        del os.environ["SDL_AUDIODRIVER"]
        if chosen is not None:
            os.environ["SDL_AUDIODRIVER"] = chosen


def _decode_sound(path: Path, _place: Place) -> None:
    recording = inspect_recording(path)
    if not recording.is_whole:
        raise Fault(f"'{path.name}' is cut short or has gaps; export it again")
    try:
        seconds = pygame.mixer.Sound(path).get_length()
    except (pygame.error, OSError) as error:
        raise Fault(f"'{path.name}' is damaged ({error}); export it again") from None
    if not seconds or seconds < recording.seconds - _SLACK_SECONDS:
        share = f"only {seconds:.1f} s of its {recording.seconds:.1f} s play"
        raise Fault(f"'{path.name}' is damaged ({share}); export it again")


_DECODERS: dict[str, Callable[[Path, Place], object]] = {
    "picture file": lambda path, place: decode_picture(inspect_picture(path, place)),
    "font file": lambda path, place: try_font(FontFile(path, inspect_font(path), place)),
    "sound file": _decode_sound,
}
