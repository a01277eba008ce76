"""The inspector in the window, on F1."""

from collections import deque

from ecsarcade.core.entity import Entity
from ecsarcade.core.spawning import spawn
from ecsarcade.core.world import World
from ecsarcade.frontend.debug_draw import DebugDraw, Mark, marks_of
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.overlay import Chooser, Event, Line, Panel, draw_bar, wheel_turn
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run
from ecsarcade.physics.contact_order import Pair
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import FAILURES, failure
from ecsarcade.tools.live.picking import entities_at
from ecsarcade.tools.live.readout import entity_lines, world_lines

SPEEDS = (1.0, 0.5, 0.25, 0.1)
_MARK_TICKS = 15  # an impact lasts one tick, which is too short to see
_REACH = 8  # window pixels


class Inspector(AddOn):
    """While it is closed, it does no work and takes no key but F1."""

    def __init__(self) -> None:
        self.is_open = False
        self.selected: Entity | None = None
        self._type: str | None = None
        self._speed = 1.0  # when it is not paused
        self._mouse: Point = (0, 0)
        self._marks: deque[dict[Pair, Mark]] = deque(maxlen=_MARK_TICKS)
        self._panel, self.chooser = Panel(), Chooser()
        self._seen: World | None = None

    @property
    def spawn_type(self) -> str | None:
        types = self.session.game.prefabs
        return self._type if self._type in types else min(types, default=None)

    @property
    def lines(self) -> list[Line]:
        """What the panel says now."""
        if (world := self._world()) is None:
            return []
        chosen = (
            [*entity_lines(world, self.selected), Line("")] if self.selected is not None else []
        )
        return [*chosen, *world_lines(world)]

    @property
    def help(self) -> list[tuple[str, str]]:
        return [
            ("F1", "close"),
            ("F2", "pause" if self.session.speed else "go on"),
            ("F4", "step"),
            ("F6", f"speed {self._speed:g}x"),
            ("F7", "types"),
            ("F8", "panel"),
            ("Click", "select"),
            ("Right click", f"spawn {self.spawn_type}"),
        ]

    def after_step(self, run: Run) -> None:
        if self.is_open and self._world():
            self._marks.append(marks_of(run.sim.world))
            if self.session.speed < 1:
                self.session.set_score_apart()

    def handle(self, event: Event) -> None:
        self._mouse = getattr(event, "pos", self._mouse)
        if self.is_open and (turn := wheel_turn(event)) and self._world():
            self._scroll(turn)

    def press(self, button: Button) -> bool:
        if button.name == "f1":
            self._toggle()
            return True
        actions = {
            "f2": self._pause,
            "f4": self._step,
            "f6": self._slow_down,
            "f7": self.chooser.toggle,
            "f8": self._panel.move,
            "mouse_left": self._click,
            "mouse_right": self._spawn,
        }
        if self.chooser.is_open:
            actions["escape"] = self.chooser.toggle
        if not (self.is_open and button.name in actions and self._world()):
            return False
        actions[button.name]()
        return True

    def draw(self, canvas: Canvas) -> None:
        if not self.is_open:
            return
        surface = canvas.overlay()
        if (world := self._world()) is None:
            draw_bar(surface, [("F1", "close the inspector, which waits for play")])
            return
        session = self.session
        DebugDraw(surface, session.stage, world, self._mouse).draw(self.selected, self._marks)
        bottom = draw_bar(surface, self.help)
        session.window.notices.raised_by = surface.height - bottom
        if self.chooser.is_open:
            self.chooser.draw(surface, sorted(session.game.prefabs), self.spawn_type, bottom)
        else:
            self._panel.draw(surface, self.lines, bottom)

    def _world(self) -> World | None:
        """That of the run, unless a screen is in view."""
        run = self.session.run
        world = run.sim.world if run and not self.session.screen else None
        if world and world is not self._seen:
            self._seen, self.selected = world, None
            self._marks.clear()
        return world

    def _toggle(self) -> None:
        self.is_open = not self.is_open
        if not self.is_open:
            self.session.speed = self._speed = 1.0
        self.chooser.is_open = False
        self._marks.clear()
        if self.is_open and (world := self._world()):
            self._marks.append(marks_of(world))

    def _pause(self) -> None:
        self.session.speed = 0.0 if self.session.speed else self._speed

    def _step(self) -> None:
        self.session.speed = 0.0
        self.session.step()

    def _slow_down(self) -> None:
        self._speed = SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)]
        self.session.speed = self._speed

    def _scroll(self, turn: int) -> None:
        if self.chooser.is_open:
            self.chooser.scroll(turn)
        elif self._panel.rect.collidepoint(self._mouse):
            self._panel.scroll(turn)
        elif self.spawn_type:
            names = sorted(self.session.game.prefabs)
            self._type = names[(names.index(self.spawn_type) + turn) % len(names)]

    def _click(self) -> None:
        """Clicking again goes through the entities that lie there."""
        if self.chooser.is_open:
            self._type = self.chooser.name_at(self._mouse) or self._type
            self.chooser.toggle()
            return
        assert self._seen is not None
        stage = self.session.stage
        zoom = stage.composer.view_at(stage.viewport.to_picture(self._mouse)).zoom
        reach = _REACH / (stage.viewport.scale * zoom)
        found = entities_at(self._seen, stage.to_level(self._mouse), reach)
        index = found.index(self.selected) + 1 if self.selected in found else 0
        self.selected = found[index % len(found)] if found else None
        self._panel.rewind()

    def _spawn(self) -> None:
        world, session = self._seen, self.session
        if world is None or self.spawn_type is None or not session.is_playing:
            return
        session.alter_run()
        prefab, (x, y) = world.game.prefabs[self.spawn_type], session.stage.to_level(self._mouse)
        world.work_left, first_new = limits.TICK_WORK, world.last_id + 1
        try:
            try:
                self.selected = spawn(world, prefab, (float(x), float(y)))
                world.rules.drain()
            except FAILURES as error:
                raise failure(error, prefab.place) from None
        except ContentError as error:  # it may need an owner, which is no mistake of the game's
            world.destroy([entity for entity in world.entities if entity.id >= first_new])
            world.rules.queue.clear()
            self.selected = None
            session.window.notices.add(f"Cannot spawn {prefab.name}: {error}", is_trouble=True)
