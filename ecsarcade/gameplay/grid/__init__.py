"""Movement in whole cells: snakes, maze chasers, light cycles and box pushers."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature, Trigger
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid import on_columns, turns
from ecsarcade.gameplay.grid.cells import GRID, Grid, degrees_of, way_of
from ecsarcade.gameplay.grid.columns import PROGRESS, READY, columns_of, seconds_to_step
from ecsarcade.gameplay.grid.lines import Line, Lines, follow, lead, line_of
from ecsarcade.gameplay.grid.searching import FUNCTIONS, mover_of
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema.declarations import Function, Property
from ecsarcade.schema.fields import Boolean, Color, Expression, ListOf, Name, Number, Record
from ecsarcade.schema.types import ENTITY, NUMBER, VECTOR, list_of
from ecsarcade.schema.values import Frame


def _flag(doc: str, default: bool) -> Boolean:
    return Boolean(doc, default, settable=True)


def _kinds(doc: str) -> ListOf:
    return ListOf(Name("kind"), doc, (), single=True)


MOVER = Record(
    {
        "every": Number("Seconds for a step. It need not be whole ticks.", above=0, settable=True),
        "controls": _flag("Its seat's direction controls turn it.", False),
        "cruise": _flag("It keeps going. If false, it steps only when told to.", True),
        "reverse": _flag("It may turn straight back.", True),
        "queue": Number(
            "How many turns may wait, one for each step.",
            3,
            least=1,
            most=turns.MOST_TURNS,
            whole=True,
        ),
        "patient": _flag("A turn waits until that way is open; a newer one replaces it.", False),
        "blocked_by": _kinds("Kinds whose cells it cannot enter."),
        "pushes": _kinds("Kinds that it shoves one cell ahead, if that cell is open."),
        "active": _flag("If false it stands still, and keeps only the latest turn.", True),
        "glide": _flag("It and its followers are drawn sliding between cells.", True),
    },
    "Steps from cell to cell of the level's `grid`, the way that its `heading` points.",
    shorthand="every",
)
FOLLOWER = Record(
    {"leader": Expression(ENTITY, "A grid mover or its follower. By default, its owner.", None)},
    "Joins the end of a grid mover's line, and takes the cells of the one before it.",
)
RIBBON = Record(
    {
        "color": Color("Of the body.", "white", settable=True),
        "width": Number("As a share of a cell.", 0.75, above=0, most=1, settable=True),
        "outline": Color("A rim on both sides.", None, settable=True),
        "shine": Color("A stripe along its middle.", None, settable=True),
        "shadow": Color("Cast down and to the right.", None, settable=True),
        "taper": Number("The cells over which its end narrows.", 0, least=0, most=16),
        "layer": Number("It lies just under the entities of this layer.", 0, settable=True),
    },
    "Draws a grid mover and its followers as one connected body.",
    shorthand="color",
)


def _settle(world: World, entity: Entity, mover: dict[str, Any] | None) -> None:
    is_new = entity.id > world.last_old_id or world.record(entity, Line) is None
    line = lead(world, entity)
    if mover is None:
        world.resource(Lines).glide(line, 0.0, 0.0)
    else:
        grid = world.resource(Grid)
        entity.jump(*grid.centre(grid.cell_of(entity.position)))
        if is_new and sweeps_all_motion(world.game.revision):
            entity.cells[PROGRESS][entity.row] = 0.0 if mover["cruise"] else READY


def _turn(frame: Frame, heading: float) -> None:
    turns.ask(mover_of(frame), way_of(heading))


def _followers(frame: Frame, mover: Entity | None) -> tuple[Entity, ...]:
    line = line_of(frame.world, mover) if mover else None
    followers = line.followers if line else []
    frame.world.spend(len(followers) // 4)
    return tuple(followers)


FEATURE = Feature(
    "grid",
    settings={"grid": GRID},
    components=[
        Component("grid_mover", MOVER, columns_of, apply=_settle, excludes=("grid_follower",)),
        Component("grid_follower", FOLLOWER, apply=follow, reads_owner=True),
        Component("ribbon", RIBBON, needs=("grid_mover",), is_presentation=True),
    ],
    actions=[
        Action(
            "turn",
            Number("Queues a turn of self's grid mover to this heading, as a control would."),
            _turn,
            needs_self=True,
            on_columns=on_columns.turn,
        )
    ],
    triggers=[
        Trigger(
            "step",
            "Its grid mover has left the position `previous`, having `turned` so many degrees.",
            gives={"previous": VECTOR, "turned": NUMBER},
        ),
        Trigger(
            "blocked",
            "Its grid mover could not step. `other` barred it; for an edge or board it is `none`.",
            Name("kind", default=None),
            {"other": ENTITY},
        ),
        Trigger(
            "meet",
            "A grid mover's step has put it on one cell with `other`, or swapped their cells.",
            Name("kind"),
            {"other": ENTITY},
        ),
    ],
    functions=[
        *FUNCTIONS,
        Function(
            "followers",
            {"mover": ENTITY},
            list_of(ENTITY),
            _followers,
            "Those in a grid mover's line, the nearest first.",
            needs_frame=True,
        ),
    ],
    properties=[
        Property(
            "grid_mover.turns",
            list_of(NUMBER),
            lambda entity: tuple(map(degrees_of, turns.queued(entity))),
            "The headings in its queue.",
            component="grid_mover",
        ),
        Property(
            "grid_mover.next_step",
            NUMBER,
            seconds_to_step,
            "The seconds until its next step is due.",
            component="grid_mover",
        ),
    ],
)
