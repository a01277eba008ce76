"""Shares out those on routes between convoys and the few that go one by one."""

from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.gameplay.record_table import ID, ids_without
from ecsarcade.gameplay.route.convoy import Convoy
from ecsarcade.gameplay.route.curve import Curve
from ecsarcade.gameplay.route.progress import WORK, Progress, Travellers

_WEIGHT = 1.5  # what a step along a route costs one by one, in short rules
#: Each with its curve, once it has one.
_Loose = dict[Entity, tuple[Progress, Curve | None]]


@keeps()
class Traffic:
    """A resource of the world. It is a cache of the `Progress` records."""

    def __init__(self, world: World) -> None:
        self._world = world
        #: Those that have come to the end of their curves in this tick.
        self.arriving: Travellers = []
        self._convoys: dict[Curve, Convoy] = {}
        #: Those under way that are in no convoy. None while there are too few to keep track of.
        self._loose: _Loose | None = None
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
        loose = self._share_out(self._loose)
        old = [(e, progress) for e, (progress, _) in loose.items() if e.id <= world.last_old_id]
        old.sort(key=lambda pair: pair[0].id)
        if any(self._must_go_first(*pair) for pair in old if not pair[1].points):
            self.disband()
            return world.query(Progress)
        for convoy in self._convoys.values():
            self.arriving += convoy.advance(world.columns)
            world.spend(WORK * len(convoy.table))
        return old

    def _share_out(self, loose: _Loose) -> _Loose:
        changed, self._changed = self._changed, {}
        ids = ids_without(self._world.columns.ids, changed)
        for curve, convoy in list(self._convoys.items()):
            convoy.keep_only(ids)
            if not (convoy.table and is_crowd(self._world, 2 * _WEIGHT * len(convoy.table))):
                self._convoys.pop(curve).catch_up()
                loose.update({e: (progress, curve) for e, progress in convoy.table.records})
        for entity, progress in changed.items():
            if progress is None or progress.is_over:
                loose.pop(entity, None)
            else:
                loose[entity] = progress, progress.curve if progress.points else None
        self._loose = loose = {entity: each for entity, each in loose.items() if entity.alive}
        if changed:
            self._form_convoys(loose)
        return loose

    def _form_convoys(self, loose: _Loose) -> None:
        by_curve: dict[Curve, Travellers] = {}
        for entity, (progress, curve) in loose.items():
            if curve:
                by_curve.setdefault(curve, []).append((entity, progress))
        for curve, alike in by_curve.items():
            if curve not in self._convoys and is_crowd(self._world, _WEIGHT * len(alike)):
                self._convoys[curve] = Convoy(curve)
            if curve in self._convoys:
                self._convoys[curve].take_in(alike)
                for entity, _ in alike:
                    del loose[entity]

    def _must_go_first(self, entity: Entity, progress: Progress) -> bool:
        """Whether working out its points might see how a younger one in a convoy has moved."""
        along, routes = progress.route["along"], self._world.game.sections.get("routes", {})
        if type(along) is not str or along not in routes or routes[along].constant:
            return False
        return any(each.table.entries[ID].max() > entity.id for each in self._convoys.values())

    def _catch_up(self) -> None:
        for convoy in self._convoys.values():
            convoy.catch_up()

    def disband(self) -> None:
        if self._loose is not None:
            self._catch_up()
            self._convoys, self._loose, self._changed = {}, None, {}

    learn_content = disband
