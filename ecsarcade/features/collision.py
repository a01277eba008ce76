"""Runs the rules of contacts."""

import numpy as np

from ecsarcade.core.dispatch import stays
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Feature, Phase, Trigger
from ecsarcade.core.game import Prefab, Rule
from ecsarcade.core.world import System
from ecsarcade.features.edges import Crossings
from ecsarcade.physics.contacts import Contact, Contacts
from ecsarcade.schema.fields import Name
from ecsarcade.schema.scope import Function
from ecsarcade.schema.types import ENTITY, VECTOR, list_of, name_of

_BEGINS, _LASTS, _ENDS = ("touch", "touching"), ("touching",), ("untouch",)
Triggers = tuple[str, ...]


class CollisionSystem(System):
    name, phase = "collision", Phase.COLLISION

    def start_level(self) -> None:
        self._matches: dict[tuple[Prefab, Prefab, Triggers], list[Rule]] = {}

    def process(self) -> None:
        world = self.world
        contacts = world.resource(Contacts)
        earlier = contacts.update()
        current = contacts.current
        if current or earlier:
            contacts.note_positions()
            for pair in sorted(current.keys() | earlier.keys()):
                if pair in current:
                    self._run(current[pair], _BEGINS if current[pair].is_new else _LASTS)
                else:
                    self._run(earlier[pair], _ENDS)
        world.resource(Crossings).act_on_delayed()

    def workload(self) -> int:
        is_watched = self.world.resource(Contacts).watched.any(axis=0)
        return int(np.array(self.world.type_counts)[is_watched].sum())

    def _run(self, contact: Contact, triggers: Triggers) -> None:
        """Both sides are settled first, so that a bullet and a block can destroy each other."""
        first, second, (nx, ny), _ = contact
        if triggers is not _ENDS and not (first.alive and second.alive):
            return
        turns = []
        for me, other, normal in ((first, second, (nx, ny)), (second, first, (0.0 - nx, 0.0 - ny))):
            if me.alive and (rules := self._matching(me, other, triggers)):
                visit = me.memory.visit if me.memory else 0
                turns.append((me, rules, me.state, visit, {"other": other, "normal": normal}))
        for me, rules, state, visit, names in turns:
            for rule in rules:
                if rule.state is None or (rule.state == state and stays(me, visit)):
                    self.world.rules.run(rule, me, names)

    def _matching(self, me: Entity, other: Entity, triggers: Triggers) -> list[Rule]:
        key = me.prefab, other.prefab, triggers
        if key not in self._matches:
            rules = me.prefab.rules.on(*triggers)
            self._matches[key] = [rule for rule in rules if rule.subject in other.prefab.kinds]
        return self._matches[key]


def _trigger(name: str, doc: str) -> Trigger:
    return Trigger(name, doc, Name("kind"), {"other": ENTITY, "normal": VECTOR})


FEATURE = Feature(
    "collision",
    systems=[CollisionSystem],
    triggers=[
        _trigger(
            "touch", "The first tick of a contact or bounce. `normal` points from `other` to self."
        ),
        _trigger("touching", "Each tick of a contact."),
        _trigger("untouch", "The two part, or the other is gone."),
    ],
    functions=[
        Function(
            "touching",
            {"kind": name_of("kind")},
            lambda given: given[0] if given[0].item else list_of(ENTITY),
            lambda frame, kind: frame.world.resource(Contacts).touching(frame.me, kind),
            "The entities of a kind that self touches, as a list.",
            needs_frame=True,
            needs_self=True,
            watches=True,
        )
    ],
)
