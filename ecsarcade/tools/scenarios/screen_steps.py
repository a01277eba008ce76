"""The parts of a step that work a screen, or check what is in view."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ecsarcade.core.controls import Input
from ecsarcade.schema.errors import Place
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope
from ecsarcade.screens.facts import Intent
from ecsarcade.screens.texts import texts_in
from ecsarcade.tools.scenarios.fields import STEP
from ecsarcade.tools.scenarios.run import Act, Run
from ecsarcade.tools.scenarios.sitting import Sitting

_TEXTS_SHOWN = 20
Part = Callable[[Any, Place, Any], None]


def read_parts(step: Map, parts: dict[str, Part], scope: Scope) -> list[Act]:
    return [
        partial(part, STEP.fields[key].parse(written, scope).fixed, written.place)
        for key, part in parts.items()
        if (written := step.values.get(key))
    ]


def _reopen(is_wanted: bool, place: Place, run: Sitting) -> None:
    if is_wanted:
        run.reopen()


def _pause(is_wanted: bool, place: Place, run: Sitting) -> None:
    if is_wanted:
        if run.screen or not run.can_go_on:
            raise run.failure(place, "there is no play to pause")
        run.pause()


def _type(text: str, place: Place, run: Sitting) -> None:
    if not (run.screen and run.screen.takes_text):
        raise run.failure(place, "there is no name entry to type in")
    for letter in text:
        _intend(Intent("type", text=letter), place, run)


def _menu(names: tuple[str, ...], place: Place, run: Sitting) -> None:
    for name in names:
        _intend(Intent(name), place, run)


def _choose(texts: tuple[str, ...], place: Place, run: Sitting) -> None:
    for wanted in texts:
        offered = run.screen.menu.offered() if run.screen and run.screen.menu else []
        exact = [entry for entry in offered if entry[0] == wanted]
        found = exact or [entry for entry in offered if wanted in entry[0]]
        if len(found) != 1:
            message = f"expected one entry '{wanted}' to choose, not {len(found)}"
            raise run.failure(place, message, _listed("the menu offers", [t for t, _ in offered]))
        _intend(Intent("click", found[0][1]), place, run)


def _intend(intent: Intent, place: Place, run: Sitting) -> None:
    if not run.screen:
        raise run.failure(place, "there is no screen to work")
    run.advance(Input(), intent)


def _screen(wanted: str | None, place: Place, run: Sitting) -> None:
    if wanted != (run.screen.name if run.screen else None):
        raise run.failure(
            place, f"expected the screen '{wanted}'" if wanted else "expected no screen"
        )


def _selected(wanted: str, place: Place, run: Sitting) -> None:
    text = run.screen.menu.selected_text if run.screen and run.screen.menu else None
    if wanted not in (text or ""):
        details = _listed("selected is", [text] if text else [])
        raise run.failure(place, f"expected '{wanted}' to be selected", details)


def _in_view(is_wanted: bool, texts: tuple[str, ...], place: Place, run: Run) -> None:
    shown = [text for text, _ in texts_in(run.screen.world if run.screen else run.frame.world)]
    for text in texts:
        if any(text in each for each in shown) != is_wanted:
            message = f"expected {'a' if is_wanted else 'no'} text with '{text}'"
            raise run.failure(place, message, _listed("the texts are", shown))


def _listed(heading: str, texts: list[str]) -> str:
    rest = [f"… {len(texts)} in all"] * (len(texts) > _TEXTS_SHOWN)
    quoted = [f"'{' '.join(text[:60].split())}'" for text in texts[:_TEXTS_SHOWN]]
    return f"\n    {heading} {', '.join([*quoted, *rest]) or 'none'}"


#: Each in the order in which they act.
WORKS: dict[str, Part] = {
    "reopen": _reopen,
    "pause": _pause,
    "choose": _choose,
    "type": _type,
    "menu": _menu,
}
LOOKS: dict[str, Part] = {
    "screen": _screen,
    "selected": _selected,
    "shows": partial(_in_view, True),
    "hides": partial(_in_view, False),
}
#: A scenario with one of these in a step is played as a `Sitting`.
SCREEN_KEYS = (*WORKS, "screen", "selected")
