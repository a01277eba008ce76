"""The steps of a reload, in order."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ecsarcade.core.game import Game, Level
from ecsarcade.core.world import World
from ecsarcade.schema import limits
from ecsarcade.schema.collector import collector_paused
from ecsarcade.schema.errors import ContentError, Place
from ecsarcade.schema.values import FAILURES, failure
from ecsarcade.schema.variables import Variables
from ecsarcade.simulation.holders import constant_settings
from ecsarcade.simulation.reloading.boards import carried_boards
from ecsarcade.simulation.reloading.comparing import UNKNOWN, Appraiser, LostNames, Worked, patched
from ecsarcade.simulation.reloading.components import EntityChange
from ecsarcade.simulation.reloading.placement import PlacementChange, Rehearsal
from ecsarcade.simulation.reloading.schedule import ScheduleChange
from ecsarcade.simulation.simulation import Simulation, set_field


@collector_paused()
def reload(sim: Simulation, game: Game, before_change: Callable[[], None] | None = None) -> None:
    """Go on with `game`, an edit of the simulation's own, even after a mistake stopped it.

    Raises `ContentError`. If the edited level cannot be placed, nothing has changed. If the edit
    fails on a live entity, `sim.game` is `game`, and the run stops until the next reload.
    """
    world, level = sim.world, _same_level(game, sim.world.level)
    old = Rehearsal(world.game, world.level, world)
    with suppress(ContentError):  # it may be the very mistake that this edit mends
        old.run()
    for name in sim.first_vars.keys() & old.defaults.keys():
        old.game_vars[name], old.defaults[name] = world.game_vars[name], UNKNOWN
    new = Rehearsal(game, level, world).run(old)
    if before_change:
        before_change()
    sim.error = None
    try:
        with world.ecs:
            _Reload(sim, old, new).run()
    except ContentError as error:
        sim.error = error
        raise


def _same_level(game: Game, level: Level) -> Level:
    """If it is gone, the first."""
    if level.file:
        return game.read_level(level.file).onward_to(level.name)
    return game.levels.get(level.name) or next(iter(game.levels.values()))


def _settings(appraiser: Appraiser) -> Worked:
    world = appraiser.world
    return constant_settings(world) | appraiser.values(world.level.settings)


class _Reload:
    def __init__(self, sim: Simulation, old: Rehearsal, new: Rehearsal) -> None:
        self._sim, self._world, self._old, self._new = sim, sim.world, old, new
        self._appraiser, self._lost = Appraiser(sim.world), LostNames(old.game, new.game)
        self._placement = PlacementChange(sim.world, old.items, new.items)
        self._errors: list[ContentError] = []

    def run(self) -> None:
        world = self._world
        if self._placement.is_possible and world.level.name == self._new.level.name:
            self._carry(world)
        else:
            world.clear()
            self._change_game(world)
            world.next_level = "restart"
            self._sim.move_on()

    def _change_game(self, world: World) -> None:
        old, new = self._old, self._new
        world.board_codes = carried_boards(
            world.board_codes, old.game, old.board_codes, new.game, new.board_codes
        )
        world.change_game(self._new.game)
        world.level = self._new.level
        world.game_vars = Variables(dict(self._new.game_vars))
        world.saved_vars = Variables(dict(self._new.saved_vars))

    def _carry(self, world: World) -> None:
        appraiser, level = self._appraiser, self._new.level
        types = self._new.game.prefabs
        gone = {*self._placement.removed(), *(e for e in world.entities if e.type not in types)}
        staying = [entity for entity in world.entities if entity not in gone]
        changes = [EntityChange(appraiser, entity, self._lost) for entity in staying]
        schedule = ScheduleChange(appraiser, [None, *staying])
        level_vars, settings = appraiser.values(world.level.vars), _settings(appraiser)
        world.destroy([entity for entity in world.entities if entity in gone])
        world.rules.queue.clear()  # an edit is no event of play, so no `destroy` rule runs
        self._change_game(world)
        for change in changes:
            change.put_back()

        carry = appraiser.carry_variables
        self._try(partial(carry, world.level_vars, level_vars, level.vars, self._lost), level.place)
        self._try(partial(self._carry_settings, settings), level.place)
        for change in changes:
            self._try(change.carry_variables, change.entity.prefab.place)
        self._try(partial(schedule.carry, None), level.place)
        for change in changes:
            self._try(partial(schedule.carry, change.entity), change.entity.prefab.place)
            self._try(change.carry_components, change.entity.prefab.place)
        self._try(self._placement.apply, level.place)
        self._try(world.rules.drain, level.place)
        if self._errors:
            raise self._errors[0]

    def _try(self, step: Callable[[], None], place: Place) -> None:
        """Every step must run, since the next reload compares with this content."""
        self._world.work_left = limits.PLACING_WORK
        try:
            step()
        except ContentError as error:
            self._errors.append(error)
        except FAILURES as error:
            self._errors.append(failure(error, place))

    def _carry_settings(self, old: Worked) -> None:
        world = self._world
        for name, new in _settings(self._appraiser).items():
            live = world.settings.get(name)
            world.settings[name] = patched(live, old[name], new, self._lost, by_field=False)
        set_field(world)
        world.refresh_resources()
