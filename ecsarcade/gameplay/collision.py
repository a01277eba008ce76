"""Runs the rules of contacts."""

from itertools import compress

from ecsarcade.core.columns import VISIT
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Feature, Trigger
from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.roles import keeps
from ecsarcade.core.rule import Rule
from ecsarcade.core.system import System
from ecsarcade.crowds import surroundings
from ecsarcade.gameplay.crossings import Crossings
from ecsarcade.physics.contact_order import Pair, in_order_met
from ecsarcade.physics.contacts import Contact, Contacts
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.fields import KindOrBoard
from ecsarcade.schema.types import ENTITY, VECTOR, list_of, name_of

_BEGINS, _LASTS, _ENDS = ("touch", "touching"), ("touching",), ("untouch",)
Triggers = tuple[str, ...]


@keeps()
class CollisionSystem(System):
    name = "collision"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        can_be_pushed = not game.components.isdisjoint(("bounce", "body", "walker"))
        return can_be_pushed or any(prefab.watched for prefab in game.prefabs.values())

    def start_level(self) -> None:
        self._matches: dict[tuple[Prefab, Prefab, Triggers], tuple[list[Rule], list[Rule]]] = {}
        self._crossings: Crossings | None = None
        self._sweeps = sweeps = self.world.resource(Sweeps)
        sweeps.is_on = sweeps_all_motion(self.world.game.revision)
        self.world.before_reshaping = sweeps.note_size

    def process(self) -> None:
        world, crossings = self.world, self._crossings
        if crossings is None:
            crossings = self._crossings = world.resource(Crossings)
            self._contacts, self._shapes = world.resource(Contacts), world.resource(ShapeIndex)
        self._shapes.end_moves()
        earlier, self._sweeps.is_late = self._contacts.update(), False
        if self._contacts.current or earlier:
            self._run_all(self._contacts.current, earlier)
        for may_split in (True, False) if crossings.delayed else ():
            if crossings.delayed and (wrapped := crossings.act_on_delayed(may_split)):
                self._run_all(self._contacts.after_wrapping(wrapped), {})

    def _run_all(self, current: dict[Pair, Contact], earlier: dict[Pair, Contact]) -> None:
        interests = self._contacts.interests
        contacts, notes_lasting = current, interests.notes_lasting
        if interests.notes_partings and earlier.keys() - current.keys():
            contacts = dict(sorted((earlier | current).items()))
        rivals = self._contacts.rivals
        for pair in in_order_met(list(contacts), rivals) if rivals else list(contacts):
            contact = contacts[pair]
            if pair not in current:
                self._run(contact, _ENDS)
            elif not (contact.first.alive and contact.second.alive):
                if pair not in earlier:  # it never began, so there is no parting to come
                    del self._contacts.current[pair]
            elif contact.is_new:
                self._run(contact, _BEGINS)
            elif notes_lasting:
                self._run(contact, _LASTS)

    def workload(self) -> int:
        concerns = self.world.resource(Contacts).interests.concerns
        return sum(compress(self.world.type_counts, concerns))

    def _run(self, contact: Contact, triggers: Triggers) -> None:
        """Both sides are settled first, so that a bullet and a block can destroy each other."""
        first, second, normal = contact.first, contact.second, contact.normal
        try:
            own, others = self._matches[first.prefab, second.prefab, triggers]
        except KeyError:
            own, others = _matching(first, second, triggers), _matching(second, first, triggers)
            self._matches[first.prefab, second.prefab, triggers] = own, others
        run = self.world.rules.run
        answers = others and second.alive
        second_visit = second.cells[VISIT][second.row] if answers else 0.0
        if own and first.alive:
            visit = first.cells[VISIT][first.row]
            for rule in own:
                if rule.state is None or first.stays_in(rule.state, visit):
                    run(rule, first, {"other": second, "normal": normal})
        if answers:
            normal = 0.0 - normal[0], 0.0 - normal[1]
            for rule in others:
                if rule.state is None or second.stays_in(rule.state, second_visit):
                    run(rule, second, {"other": first, "normal": normal})


@keeps()
class BeforeMoves(System):
    """Tells searches that the systems from here to the contacts move things without notice."""

    name = "searches"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return game.uses("function", "touching", "nearest", "on_cell", "ray", "ray_end")

    def start_level(self) -> None:
        self._shapes = self.world.resource(ShapeIndex)
        self._shapes.is_warned = True

    def process(self) -> None:
        self._shapes.begin_moves()


def _matching(me: Entity, other: Entity, triggers: Triggers) -> list[Rule]:
    return [rule for rule in me.prefab.rules.on(*triggers) if rule.subject in other.prefab.kinds]


def _trigger(name: str, doc: str) -> Trigger:
    return Trigger(name, doc, KindOrBoard(), {"other": ENTITY, "normal": VECTOR})


FEATURE = Feature(
    "collision",
    triggers=[
        _trigger(
            "touch",
            "The first tick of a contact or bounce. `normal` points from `other` to self. "
            "With a board's name, it gives each solid `cell` in place of `other`.",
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
            on_columns=surroundings.touching,
        )
    ],
)
