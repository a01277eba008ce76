"""Which inputs work a game's controls, with the player's rebinding laid over the content's."""

from collections import defaultdict
from collections.abc import Iterable

from ecsarcade.core.controls import seated
from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.frontend.keyboard import caption
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.gameplay.controls import SEATS, controls_of
from ecsarcade.gameplay.inputs import INPUTS, device_of, plain_caption
from ecsarcade.schema.errors import suggest
from ecsarcade.screens.key_names import KeyNames
from ecsarcade.storage import Settings

_DIRECTIONS = ("left", "right", "up", "down")


class Bindings:
    def __init__(self, game: Game, settings: Settings) -> None:
        self.controls = controls_of(game)
        #: By a control's full name, such as `p1_fire`.
        self.inputs = {name: inputs for c in self.controls for name, inputs in c.inputs.items()}
        #: What is wrong in the player's bindings.
        self.mistakes: list[str] = []
        for name, inputs in settings.bindings.get(game.name, {}).items():
            self._rebind(seated(name), inputs)
        self._uses: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for control in self.controls:
            for seat in SEATS:
                touched = seated(control.name, seat)
                for input_ in (touched, *self.inputs[touched]):
                    self._uses[input_].append((seat, control.name))

    def _rebind(self, name: str, inputs: tuple[str, ...]) -> None:
        if name not in self.inputs:
            self.mistakes.append(
                f"Settings bind '{name}', not a control{suggest(name, self.inputs)}"
            )
            return
        for unknown in (input_ for input_ in inputs if input_ not in INPUTS):
            self.mistakes.append(
                f"Settings bind '{unknown}', not an input{suggest(unknown, INPUTS)}"
            )
        known = tuple(input_ for input_ in inputs if input_ in INPUTS)
        if known or not inputs:
            self.inputs[name] = known

    def is_bound(self, input_: str) -> bool:
        return input_ in self._uses

    def does_more_than_move(self, input_: str) -> bool:
        return any(name not in _DIRECTIONS for _, name in self._uses.get(input_, ()))

    def held(self, buttons: Iterable[Button], seats: int) -> frozenset[str]:
        """The controls that these buttons work, when so many people play."""
        held: set[str] = set()
        for button in buttons:
            uses = self._uses.get(button.name, [])
            if seats == 1:
                # Seat 1's own bindings come first, lest one input work two of its controls.
                own = [name for seat, name in uses if seat == 1]
                held.update(map(seated, own if own or button.pad else (name for _, name in uses)))
            else:
                held.update(seated(name, seat) for seat, name in uses if button.pad in (0, seat))
        return frozenset(held)

    def keys(self, control: str, seat: int) -> list[str]:
        """Captions of the keys of one seat's control."""
        return [caption(i) for i in self.inputs[seated(control, seat)] if device_of(i) == "keys"]

    def first_keys(self, *, for_pad: bool = False) -> dict[str, str]:
        return {name: _first_caption(inputs, for_pad) for name, inputs in self.inputs.items()}

    def name_keys_in(self, world: World, *, for_pad: bool) -> None:
        """For a level's hints."""
        names = world.resource(KeyNames)
        names.name_of = lambda control: _first_caption(self.inputs.get(control, ()), for_pad)


def _first_caption(inputs: tuple[str, ...], for_pad: bool) -> str:
    on_pad = [i.removeprefix("pad_") for i in inputs if for_pad and device_of(i) == "pad"]
    return plain_caption(on_pad[0]) if on_pad else next(map(caption, inputs), "")
