"""Spawners, which fire volleys again and again with no rule running, and the `volley` action."""

from dataclasses import dataclass
from operator import attrgetter

from ecsarcade.core.clock import DT, cached_ticks
from ecsarcade.core.columns import RATE
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.core.templates import template_of
from ecsarcade.core.world import World
from ecsarcade.gameplay.crowd_firing import fire_on_columns
from ecsarcade.gameplay.firing import Volley, fire
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Name, Number, Record, Seconds, Vector
from ecsarcade.schema.values import FAILURES, Frame, failure

_position_of = attrgetter("position")


@dataclass(slots=True)
class SpawnerCooldown:
    pattern: tuple[str, float]  # a change of these starts the wait afresh
    began: int
    waited: float = 0.0


@keeps()
class SpawnSystem(GroupSystem):
    name, components = "spawn", ("spawner",)

    def process(self) -> None:
        if not self.group.count:
            return
        world, tick, cells = self.world, self.world.tick, self.world.columns.cells
        alike: list[Entity] = []  # neighbours that are due, and can fire as one
        spawners = world.query(SpawnerCooldown)
        for entity, cooldown in spawners:
            row = entity.row
            spawner = entity.parts_column[row].get("spawner")
            if not entity.alive or spawner is None or cooldown.began == tick:
                continue
            cooldown.waited = waited = cooldown.waited + cells[RATE][row]
            every = spawner["every"]
            is_far_off = waited * DT < every - DT  # which is quicker to tell than the exact tick
            if is_far_off or waited < cached_ticks(every) - 1e-9:
                continue
            cooldown.waited = 0.0
            if alike and not _can_join(entity, alike):
                self._fire(alike)
            alike.append(entity)
            if len(alike) == 1 and (len(spawners) == 1 or not _is_unobserved(world, spawner)):
                self._fire(alike)
        if alike:
            self._fire(alike)

    def _fire(self, alike: list[Entity]) -> None:
        """Empties the list."""
        world, spawner = self.world, alike[0].parts["spawner"]
        try:
            fire(world, spawner, alike, list(map(_position_of, alike)))
        except FAILURES as error:
            raise failure(error, alike[0].prefab.place) from None
        if spawner["spin"]:
            turned = {**spawner, "angle": (spawner["angle"] + spawner["spin"]) % 360}
            for entity in alike:
                world.put_quietly(entity, "spawner", turned)
        alike.clear()
        world.rules.drain()


def _is_unobserved(world: World, volley: Volley) -> bool:
    """Whether nothing could tell such volleys fired together from the same fired in turn."""
    template = template_of(world, world.game.prefabs[volley["type"]])
    return volley["aim"] is None and template.is_quiet and template.hooks.keys() <= {"spawner"}


def _can_join(entity: Entity, alike: list[Entity]) -> bool:
    first, spawner = alike[0], entity.parts["spawner"]
    is_alike = entity.prefab is first.prefab and spawner == first.parts["spawner"]
    return is_alike and len(alike) * spawner["count"] <= limits.ENTITIES


def _start_cooldown(world: World, entity: Entity, spawner: Volley | None) -> None:
    if spawner is None:
        world.detach(entity, SpawnerCooldown)
        return
    pattern, cooldown = (spawner["type"], spawner["every"]), world.record(entity, SpawnerCooldown)
    if cooldown is None or cooldown.pattern != pattern:
        world.attach(entity, SpawnerCooldown(pattern, world.tick))


def _fire_once(frame: Frame, volley: Volley) -> None:
    if volley["at"] is None and frame.me is None:
        raise Fault("a volley with no self needs 'at'")
    fire(frame.world, volley, [frame.me], [volley["at"] or frame.me.position])


_PATTERN = {
    "type": Name("type", "What it spawns.", settable=True),
    "count": Number(
        "Shots in a volley.", 1, least=0, most=limits.ENTITIES, whole=True, settable=True
    ),
    "speed": Number("Of each shot. By default, its type's own.", None, settable=True),
    "angle": Number("The middle of the volley.", 0, settable=True),
    "spread": Number(
        "Shot i leaves at `angle + spread * ((i + 0.5) / count - 0.5)`.", 0, settable=True
    ),
    "aim": Name(
        "kind",
        "`angle` counts from the nearest of this kind, or from straight down if there is none.",
        None,
    ),
    "offset": Vector("From its position to the muzzle.", (0, 0), settable=True),
    "radius": Number("Each shot starts this far along its way.", 0, settable=True),
}

SPAWNER = Record(
    {
        **_PATTERN,
        "every": Seconds("The seconds before each volley.", settable=True),
        "spin": Number("Added to `angle` after each volley.", 0, settable=True),
    },
    "Spawns a volley after each `every`, and becomes the owner of its shots.",
)
VOLLEY = Record(
    {**_PATTERN, "at": Vector("Where from. By default, `self.position`.", None)},
    "Spawns one volley now, as a spawner would.",
)

FEATURE = Feature(
    "spawner",
    components=[Component("spawner", SPAWNER, apply=_start_cooldown, hooks_may_wait=True)],
    actions=[Action("volley", VOLLEY, _fire_once, on_columns=fire_on_columns)],
)
