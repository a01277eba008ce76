"""Shares out those on routes between convoys and the few that go one by one."""

from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.gameplay.record_table import ids_without
from ecsarcade.gameplay.route.convoy import Convoy
from ecsarcade.gameplay.route.progress import WORK, Progress, Travellers

_WEIGHT = 1.5  # what a step along a route costs one by one, in short rules


@keeps()
class Traffic:
    """A resource of the world. It is a cache of the `Progress` records."""

    def __init__(self, world: World) -> None:
        self._world = world
        #: Those that have come to the end of their curves in this tick.
        self.arriving: Travellers = []
        #: By the id of their points, which is quicker to hash, and by whether they loop.
        self._convoys: dict[tuple[int, bool], Convoy] = {}
        #: Those under way that are in no convoy. None while there are too few to keep track of.
        self._loose: dict[Entity, Progress] | None = None
        self._changed: dict[Entity, Progress | None] = {}
        world.ecs.catch_ups[Progress] = self._catch_up

    def note_change(self, entity: Entity, progress: Progress | None) -> None:
        """Whoever gives, takes away or changes a `Progress` must call it."""
        if self._loose is not None:
            self._changed[entity] = progress

    def advance(self) -> Travellers:
        """Advance the convoys. Gives those that are left to go one by one, in order of id."""
        world = self._world
        if not is_crowd(world, _WEIGHT * world.having("route").count):
            self.disband()
            return world.query(Progress)
        if self._loose is None:
            self._loose, self._changed = {}, dict(world.ecs.holders(Progress))
        if any(map(self._may_look_around, self._changed.values())):
            self.disband()
            return world.query(Progress)
        loose = self._share_out(self._loose)
        for convoy in self._convoys.values():
            self.arriving += convoy.advance(world.columns)
            world.spend(WORK * len(convoy.table))
        old = [pair for pair in loose.items() if pair[0].id <= world.last_old_id]
        return sorted(old, key=lambda pair: pair[0].id)

    def _share_out(self, loose: dict[Entity, Progress]) -> dict[Entity, Progress]:
        changed, self._changed = self._changed, {}
        ids = ids_without(self._world.columns.ids, changed)
        for key, convoy in list(self._convoys.items()):
            convoy.keep_only(ids)
            if not (convoy.table and is_crowd(self._world, 2 * _WEIGHT * len(convoy.table))):
                self._convoys.pop(key).catch_up()
                loose.update(convoy.table.records.tolist())
        everyone = (loose | changed).items()
        self._loose = loose = {e: p for e, p in everyone if e.alive and p and not p.is_over}
        by_curve: dict[tuple[int, bool], Travellers] = {}
        for pair in loose.items() if changed else ():
            if (progress := pair[1]).points:
                by_curve.setdefault((id(progress.points), progress.route["loop"]), []).append(pair)
        for key, alike in by_curve.items():
            if key not in self._convoys and is_crowd(self._world, _WEIGHT * len(alike)):
                self._convoys[key] = Convoy(alike[0][1])
            if key in self._convoys:
                self._convoys[key].take_in(alike)
                for entity, _ in alike:
                    del loose[entity]
        return loose

    def _may_look_around(self, progress: Progress | None) -> bool:
        """Whether its points are yet to be worked out, perhaps from how others have moved."""
        if progress is None or progress.points:
            return False
        along, routes = progress.route["along"], self._world.game.sections.get("routes", {})
        return type(along) is str and along in routes and not routes[along].constant

    def _catch_up(self) -> None:
        for convoy in self._convoys.values():
            convoy.catch_up()

    def disband(self) -> None:
        if self._loose is not None:
            self._catch_up()
            self._convoys, self._loose, self._changed = {}, None, {}

    learn_content = disband
