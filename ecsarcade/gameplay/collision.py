"""Runs the rules of contacts."""

from itertools import compress

from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Feature, Trigger
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.system import System
from ecsarcade.gameplay.edges import Crossings
from ecsarcade.physics.contacts import Contact, Contacts
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.fields import Name
from ecsarcade.schema.types import ENTITY, VECTOR, list_of, name_of

_BEGINS, _LASTS, _ENDS = ("touch", "touching"), ("touching",), ("untouch",)
Triggers = tuple[str, ...]


class CollisionSystem(System):
    name = "collision"

    def start_level(self) -> None:
        self._matches: dict[tuple[Prefab, Prefab, Triggers], tuple[list[Rule], list[Rule]]] = {}

    def process(self) -> None:
        world = self.world
        contacts = world.resource(Contacts)
        earlier = contacts.update()
        current = contacts.current
        if current or earlier:
            notes_partings = contacts.interests.notes_partings
            for pair in sorted(current.keys() | earlier.keys() if notes_partings else current):
                contact = current.get(pair)
                if contact is None:
                    self._run(earlier[pair], _ENDS)
                elif contact.first.alive and contact.second.alive:
                    self._run(contact, _BEGINS if contact.is_new else _LASTS)
                elif pair not in earlier:
                    del current[pair]  # it never began, so there is no parting to come
        world.resource(Crossings).act_on_delayed()

    def workload(self) -> int:
        concerns = self.world.resource(Contacts).interests.concerns
        return sum(compress(self.world.type_counts, concerns))

    def _run(self, contact: Contact, triggers: Triggers) -> None:
        """Both sides are settled first, so that a bullet and a block can destroy each other."""
        first, second, normal = contact.first, contact.second, contact.normal
        key = first.prefab, second.prefab, triggers
        matches = self._matches.get(key)
        if matches is None:
            matches = _matching(first, second, triggers), _matching(second, first, triggers)
            self._matches[key] = matches
        own, others = matches
        run = self.world.rules.run
        answers, second_visit = others and second.alive, second.visit
        if own and first.alive:
            visit = first.visit
            for rule in own:
                if rule.state is None or first.stays_in(rule.state, visit):
                    run(rule, first, {"other": second, "normal": normal})
        if answers:
            normal = 0.0 - normal[0], 0.0 - normal[1]
            for rule in others:
                if rule.state is None or second.stays_in(rule.state, second_visit):
                    run(rule, second, {"other": first, "normal": normal})


def _matching(me: Entity, other: Entity, triggers: Triggers) -> list[Rule]:
    return [rule for rule in me.prefab.rules.on(*triggers) if rule.subject in other.prefab.kinds]


def _trigger(name: str, doc: str) -> Trigger:
    return Trigger(name, doc, Name("kind"), {"other": ENTITY, "normal": VECTOR})


FEATURE = Feature(
    "collision",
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
