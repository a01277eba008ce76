"""Which pairs of types care about touching each other."""

import numpy as np

from ecsarcade.core.columns import Mask
from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.revisions import sweeps_all_motion

IGNORED, WATCHED, AIMED = range(3)
#: The triggers of a contact in its first tick, in its later ones, and once it is over.
BEGINS, LASTS, ENDS = ("touch", "touching"), ("touching",), ("untouch",)
Triggers = tuple[str, ...]
#: The rules that a contact runs for its first party, and for its second.
Answers = tuple[list[Rule], list[Rule]]
_KEPT_PLANS = 256


class _AnswersByTypes(dict[tuple[Prefab, Prefab, Triggers], Answers]):
    def __missing__(self, key: tuple[Prefab, Prefab, Triggers]) -> Answers:
        first, second, triggers = key
        self[key] = _matching(first, second, triggers), _matching(second, first, triggers)
        return self[key]


def _matching(me: Prefab, other: Prefab, triggers: Triggers) -> list[Rule]:
    return [rule for rule in me.rules.on(*triggers) if rule.subject in other.kinds]


class Interests:
    """Get it with `game.derive`. Its tables go by `Prefab.index`."""

    def __init__(self, game: Game) -> None:
        prefabs = list(game.prefabs.values())
        of_kind: dict[str, list[int]] = {}
        for prefab in prefabs:
            for kind in prefab.kinds:
                of_kind.setdefault(kind, []).append(prefab.index)
        #: For two types: `WATCHED` if either cares about the other; `AIMED` if it reads `normal`.
        self.levels = levels = np.zeros((len(prefabs) + 1,) * 2, np.uint8)
        self.watched: Mask = np.zeros(levels.shape, bool)
        #: In how many watched pairs a type has a part.
        self.concerns = [0] * (len(prefabs) + 1)
        for prefab in prefabs:
            aimed = {rule.subject or "" for rule in prefab.rules.all if rule.reads_normal}
            for kind in prefab.watched & of_kind.keys():
                own, others = prefab.index, of_kind[kind]
                self.watched[own, others] = self.watched[others, own] = True
                level = np.maximum(levels[own, others], AIMED if kind in aimed else WATCHED)
                levels[own, others] = levels[others, own] = level
                for index in (own, *others):
                    self.concerns[index] += 1
        self.answers = _AnswersByTypes()
        self.has_concerns = any(self.concerns)
        has_riders = "attach" in game.components and sweeps_all_motion(game.revision)
        #: Whether the bends in a type's way matter: to its own contacts, or to a rider's.
        self.is_traced = [bool(n or (has_riders and self.has_concerns)) for n in self.concerns]
        self.traced: Mask = np.array(self.is_traced)
        #: `levels`, quicker for one pair at a time.
        self.level = memoryview(levels.data)
        self.notes_partings = any(prefab.rules.on("untouch") for prefab in prefabs)
        self.notes_lasting = any(prefab.rules.on("touching") for prefab in prefabs)
        self.is_asked = ("function", "touching") in game.vocabulary.uses
        concerned = np.flatnonzero(self.concerns).tolist()
        self._concerned = sorted(concerned, key=self.concerns.__getitem__)[::-1]
        self._plans: dict[tuple[int, ...], tuple[list[int], Mask, Mask]] = {}
        self._partners: dict[frozenset[int], tuple[Mask, list[bool]]] = {}

    def partners_of(self, types: frozenset[int]) -> tuple[Mask, list[bool]]:
        """Whether each type makes a watched pair with one of these, as an array and as a list."""
        if types not in self._partners:
            if len(self._partners) >= _KEPT_PLANS:
                self._partners.clear()
            table = np.logical_or.reduce(self.watched[list(types)])
            self._partners[types] = table, table.tolist()
        return self._partners[types]

    def plan(self, counts: list[int]) -> tuple[list[int], Mask, Mask]:
        """Of two types that watch each other, the rarer seeks and the other is sought.

        Gives the types that seek, as a list and as a table, and a table of those sought.
        """
        ranking = tuple(sorted(filter(counts.__getitem__, self._concerned), key=counts.__getitem__))
        if ranking not in self._plans:
            if len(self._plans) >= _KEPT_PLANS:
                self._plans.clear()
            live = np.array(ranking, np.intp)
            rarer, other = self.watched.take(live, 0).take(live, 1).nonzero()
            seeking, sought = np.zeros(len(counts), bool), np.zeros(len(counts), bool)
            seeking[live[np.minimum(rarer, other)]] = sought[live[np.maximum(rarer, other)]] = True
            self._plans[ranking] = seeking.nonzero()[0].tolist(), seeking, sought
        return self._plans[ranking]
