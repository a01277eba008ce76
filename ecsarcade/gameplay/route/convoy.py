"""Advances many entities on one curve together, exactly as `RouteSystem` does each."""

from operator import attrgetter

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import GRAVITY, RATE, VX, VY, Floats
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.gameplay.route.curve import SAME_SPOT, Curve, curve_through
from ecsarcade.gameplay.route.progress import Progress
from ecsarcade.maths.columns import hypot

_row_of, _gone_of = attrgetter("row"), attrgetter("gone")
_COST = 2  # a convoy pays from so many times the smallest crowd
Travellers = list[tuple[Entity, Progress]]


@keeps()
class Convoys:
    """A resource of the world. It is a cache: the records still hold all the state."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._convoys: list[_Convoy] = []
        self._others: Travellers = []
        self.forget()

    def forget(self) -> None:
        """Whoever else changes a `Progress` that may be in a convoy must call it."""
        self._travellers: Travellers | None = None

    learn_content = forget

    def advance(self, travellers: Travellers) -> Travellers:
        """Gives those that are left to go one by one, in order of id."""
        world = self._world
        if not is_crowd(world, len(travellers) / _COST):
            self.forget()
            return travellers
        if self._travellers != travellers:
            self._share_out(travellers)
        for convoy in self._convoys:
            convoy.advance(world.columns.data)
        world.spend(5 * (len(travellers) - len(self._others)))
        return self._others

    def _share_out(self, travellers: Travellers) -> None:
        self._travellers, self._convoys, self._others = travellers, [], []
        by_points: dict[tuple[int, bool], Travellers] = {}  # an id is quicker to hash than points
        for pair in travellers:
            if (progress := pair[1]).points and not progress.is_over:
                by_points.setdefault((id(progress.points), progress.route["loop"]), []).append(pair)
            elif progress.is_over or not self._has_computed_route(progress):
                self._others.append(pair)
            else:  # its points may depend on how those before it have moved
                self._others = travellers
                return
        for (_, is_loop), alike in by_points.items():
            if is_crowd(self._world, len(alike) / _COST):
                self._convoys.append(_Convoy(curve_through(alike[0][1].points, is_loop), alike))
            else:
                self._others += alike
        self._others.sort(key=lambda pair: pair[0].id)

    def _has_computed_route(self, progress: Progress) -> bool:
        """Whether its route is an expression, which its first step works out."""
        along, routes = progress.route["along"], self._world.game.sections.get("routes", {})
        return type(along) is str and along in routes and not routes[along].constant


class _Convoy:
    def __init__(self, curve: Curve, members: Travellers) -> None:
        entities, records = zip(*members, strict=True)
        self._curve, self._records, count = curve, records, len(records)
        self._rows = np.fromiter(map(_row_of, entities), np.intp, count)
        self._gone: Floats = np.fromiter(map(_gone_of, records), float, count)
        self._speeds = np.array([each.route["speed"] for each in records], float)
        self._is_mirrored = np.array([each.route["mirror"] for each in records], bool)
        self._lead_ins = np.zeros((2, count))
        if early := (self._gone < 0).nonzero()[0].tolist():
            self._lead_ins[:, early] = np.array([records[at].lead_in for at in early]).T
        self._offsets = self._offsets_now()

    def advance(self, data: Floats) -> None:
        curve, records, rows = self._curve, self._records, self._rows
        spans = data[RATE].take(rows) * DT
        is_going = spans != 0
        self._gone = gone = self._gone + self._speeds * spans
        for at in ((gone >= curve.length - SAME_SPOT) & is_going).nonzero()[0].tolist():
            gone[at] = records[at].arrive(gone.item(at), curve.length)
        for progress, so_far in zip(records, gone.tolist(), strict=True):
            progress.gone = so_far
        before, self._offsets = self._offsets, self._offsets_now()
        vx, vy = (self._offsets - before) / spans
        vy += data[GRAVITY].take(rows) * spans / 2
        data[VX][rows[is_going]], data[VY][rows[is_going]] = vx[is_going], vy[is_going]

    def _offsets_now(self) -> Floats:
        """From the curve's beginning to where each has come."""
        (x, y), (first_x, first_y) = self._curve.at_each(self._gone), self._curve.first
        offsets = np.array([np.where(self._is_mirrored, first_x - x, x - first_x), y - first_y])
        if len(early := (self._gone < 0).nonzero()[0]):
            lead_ins = self._lead_ins.take(early, 1)
            offsets[:, early] = lead_ins * (-self._gone.take(early) / hypot(*lead_ins))
        return offsets
