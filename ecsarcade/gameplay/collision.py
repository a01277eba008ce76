"""Runs the rules of contacts."""

from collections.abc import Iterable
from itertools import compress

from ecsarcade.core.columns import VISIT
from ecsarcade.core.feature import Feature, Trigger
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.crowds import surroundings, turns
from ecsarcade.crowds.contacts import CrowdContacts
from ecsarcade.gameplay.crossings import Crossings
from ecsarcade.physics.contact_order import Pair, in_order_met
from ecsarcade.physics.contact_records import Contact
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.interests import BEGINS, ENDS, LASTS, Triggers
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.physics.sifting import Overlaps
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.fields import KindOrBoard
from ecsarcade.schema.types import ENTITY, VECTOR, list_of, name_of


@keeps()
class CollisionSystem(System):
    name = "collision"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        can_be_pushed = not game.components.isdisjoint(("bounce", "body", "walker"))
        return can_be_pushed or any(prefab.watched for prefab in game.prefabs.values())

    def start_level(self) -> None:
        self._crossings: Crossings | None = None
        self._sweeps = sweeps = self.world.resource(Sweeps)
        sweeps.is_on = sweeps_all_motion(self.world.game.revision)
        self.world.before_reshaping = sweeps.note_size
        self._lately_run = 0  # so many contacts ran in the last step

    def process(self) -> None:
        world, crossings = self.world, self._crossings
        if crossings is None:
            crossings = self._crossings = world.resource(Crossings)
            self._contacts, self._shapes = world.resource(Contacts), world.resource(ShapeIndex)
            self._crowd = world.resource(CrowdContacts)
        self._shapes.end_moves()
        contacts, lately, self._lately_run = self._contacts, self._lately_run, 0
        earlier = contacts.update(lately > 0 and self._crowd.takes_hits(lately))
        self._sweeps.is_late = False
        has_run = contacts.hits is not None and self._run_hits(contacts.hits)
        if not has_run and (contacts.made or earlier):
            self._run_all(contacts.made, earlier)
        if crossings.delayed:
            self._run_delayed(crossings)

    def _run_delayed(self, crossings: Crossings) -> None:
        contacts = self._contacts
        for may_split in (True, False):
            if crossings.delayed and (wrapped := crossings.act_on_delayed(may_split)):
                self._run_all(contacts.after_wrapping(wrapped), {})

    def _run_hits(self, hits: Overlaps) -> bool:
        """Run all the step's contacts if their order cannot matter, and tell whether it did."""
        contacts = self._contacts
        others = self._with_rules(contacts.made.values())
        if not self._crowd.run_hits(hits.rows, others):
            contacts.unpack_hits()
            return False
        contacts.keep_hits()
        self._lately_run = hits.rows.shape[1]
        return True

    def _run_all(self, current: dict[Pair, Contact], earlier: dict[Pair, Contact]) -> None:
        interests = self._contacts.interests
        contacts, notes_lasting = current, interests.notes_lasting
        if interests.notes_partings and earlier.keys() - current.keys():
            contacts = dict(sorted((earlier | current).items()))
        if contacts is current and not notes_lasting:
            order = [pair for pair, contact in current.items() if contact.is_new]
        else:
            order = list(contacts)
        if rivals := self._contacts.rivals:
            order = in_order_met(order, rivals)
        may_be_crowd = contacts is current and len(order) >= turns.SMALLEST
        if may_be_crowd and self._run_together(map(current.__getitem__, order), earlier):
            return
        for pair in order:
            contact = contacts[pair]
            if pair not in current:
                self._run(contact, ENDS)
            elif not (contact.first.alive and contact.second.alive):
                self._skip(pair, earlier)
            elif contact.is_new:
                self._lately_run += 1
                self._run(contact, BEGINS)
            elif notes_lasting:
                self._run(contact, LASTS)

    def _run_together(self, contacts: Iterable[Contact], earlier: dict[Pair, Contact]) -> bool:
        due = self._with_rules(contacts)
        if (skipped := self._crowd.run_in_order(due)) is None:
            return False
        for contact in skipped:
            self._skip((contact.first.id, contact.second.id), earlier)
        self._lately_run += len(due)
        return True

    def _with_rules(self, contacts: Iterable[Contact]) -> list[Contact]:
        notes_lasting = self._contacts.interests.notes_lasting
        return [contact for contact in contacts if contact.is_new or notes_lasting]

    def _skip(self, pair: Pair, earlier: dict[Pair, Contact]) -> None:
        if pair not in earlier:  # it never began, so there is no parting to come
            del self._contacts.made[pair]

    def workload(self) -> int:
        concerns = self.world.resource(Contacts).interests.concerns
        return sum(compress(self.world.type_counts, concerns))

    def _run(self, contact: Contact, triggers: Triggers) -> None:
        """Both sides are settled first, so that a bullet and a block can destroy each other."""
        first, second, normal = contact.first, contact.second, contact.normal
        own, others = self._contacts.interests.answers[first.prefab, second.prefab, triggers]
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
        searches = "touching", "nearest", "ray", "ray_end", "on_cell", "can_step", "room", "way_to"
        return game.uses("function", *searches)

    def start_level(self) -> None:
        self._shapes = self.world.resource(ShapeIndex)
        self._shapes.is_warned = True

    def process(self) -> None:
        self._shapes.begin_moves()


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
