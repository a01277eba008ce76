"""Things that walk, fall, climb and jump, and the ground that they do it on."""

from typing import Any

from ecsarcade.core.built_ins import COPIED_FIELDS, READ_COLUMNS
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature, Trigger
from ecsarcade.core.parts import FieldColumn
from ecsarcade.core.world import World
from ecsarcade.gameplay.movement import cell_reader
from ecsarcade.gameplay.walker.columns import (
    CLIMB,
    CLIMBING,
    DIRECTION,
    FACING,
    GRIP,
    GROUNDED,
    SPEED,
    STEADY_VX,
    UNSTEADY,
    walker_columns,
)
from ecsarcade.gameplay.walker.steering import leap
from ecsarcade.physics.pieces import BELT, CLIMBABLE, ONE_WAY
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Choice, Name, Number, Record
from ecsarcade.schema.types import BOOLEAN, ENTITY, NUMBER, VECTOR
from ecsarcade.schema.values import Frame


def _amount(doc: str, default: float, most: float = 1_000_000) -> Number:
    return Number(doc, default, least=0, most=most, settable=True)


def _wish(doc: str) -> Number:
    return Number(doc, 0, least=-1, most=1, settable=True)


WALKER = Record(
    {
        "speed": _amount("Of walking, in pixels a second.", 160),
        "acceleration": _amount("Of starting and stopping, in pixels a second squared.", 3000),
        "air_control": _amount("The share of `acceleration` that it has in the air.", 0.6, 100),
        "fall_speed": _amount("It falls no faster. 0 is no limit.", 900),
        "climb_speed": _amount("On ladders. At 0 it does not climb.", 110),
        "step": _amount("It walks up and down ledges this high.", 6, 1000),
        "slope": _amount("In degrees. It slides down anything steeper.", 50, 80),
        "jump": _amount("The height of a full jump, in pixels. At 0 it does not jump.", 0),
        "jump_control": Name("control", "The control that jumps.", "fire", settable=True),
        "grace": _amount("It may still jump this many seconds after leaving the ground.", 0.1),
        "buffer": _amount("A press this many seconds before landing still jumps.", 0.1),
        "cut": _amount("The share of its rising speed that is left when the press ends.", 0.45, 1),
        "controls": Boolean("Its seat steers it. If false, rules do.", True, settable=True),
        "direction": _wish("Without `controls`: -1 walks left, 1 right."),
        "climb": _wish("Without `controls`: -1 climbs up, 1 down."),
        "turn": Choice(
            "never walls ledges",
            "Without `controls`: `direction` reverses at walls, or at ledges and walls.",
            "never",
            settable=True,
        ),
        "animate": Boolean(
            "Its sprite, drawn facing right, flips and plays idle, walk, jump, fall and climb.",
            False,
            settable=True,
        ),
    },
    "It walks on solids, falls, climbs and jumps, as the upright box around its shape.",
)

SURFACE = Record(
    {
        "grip": _amount("Times a walker's `acceleration` on it. Ice is about 0.1.", 1, 100),
        "one_way": Boolean(
            "Walkers pass from below and the sides, and stand on top. It need not be `solid`.",
            False,
            settable=True,
        ),
        "climbable": Boolean("A ladder. Walkers also stand on its top.", False, settable=True),
        "belt": Number("It carries walkers to the right at this speed.", 0, settable=True),
    },
    "What it is like for walkers.",
)


def _surface_columns(world: World, surface: dict[str, Any] | None) -> dict[int, float]:
    given = surface or SURFACE.defaults
    keys = {ONE_WAY: "one_way", CLIMBABLE: "climbable", BELT: "belt", GRIP: "grip"}
    return {index: float(given[key]) for index, key in keys.items()}


def _jump(frame: Frame, height: float) -> None:
    if "walker" not in frame.me.parts:
        raise Fault(f"only a walker jumps, and {frame.me.type} is not one; set self.vy instead")
    leap(frame.world, frame.me, height)


def _face(world: World, entity: Entity, facing: float) -> None:
    entity.cells[FACING][entity.row], entity.cells[STEADY_VX][entity.row] = facing, UNSTEADY


COPIED_FIELDS.update({"walker.direction": DIRECTION, "walker.speed": SPEED, "walker.climb": CLIMB})
READ_COLUMNS["walker.facing"] = FieldColumn(FACING, is_flag=False)


def _flag(name: str, index: int, doc: str) -> Property:
    READ_COLUMNS[name] = FieldColumn(index, is_flag=True)
    return Property(name, BOOLEAN, lambda e: bool(e.cells[index][e.row]), doc, component="walker")


FEATURE = Feature(
    "walker",
    components=[
        Component(
            "walker",
            WALKER,
            columns=walker_columns,
            needs=("shape", "gravity"),
            excludes=("bounce", "body", "move"),
        ),
        Component("surface", SURFACE, columns=_surface_columns, needs=("shape",)),
    ],
    actions=[
        Action(
            "jump",
            Number("Self, a walker, jumps this many pixels high, even from the air.", least=0),
            _jump,
            needs_self=True,
        )
    ],
    properties=[
        _flag("walker.grounded", GROUNDED, "It stands on something."),
        _flag("walker.climbing", CLIMBING, "It is on a ladder."),
        Property(
            "walker.facing",
            NUMBER,
            cell_reader(FACING),
            "-1 if it was last steered left, and else 1.",
            _face,
            component="walker",
        ),
    ],
    triggers=[
        Trigger("land", "A walker lands, at the speed `impact`.", gives={"impact": NUMBER}),
        Trigger("jump", "A walker jumps."),
        Trigger(
            "bump",
            "A wall or a ceiling stops a walker. `other` is `none` for an edge of the field.",
            gives={"other": ENTITY, "normal": VECTOR},
        ),
        Trigger("ledge", "A walker's front foot passes the end of its ground."),
        Trigger(
            "ladder_end",
            "A walker climbs off the top or the bottom of a ladder.",
            Choice("top bottom", "One end only.", None),
        ),
        Trigger("crush", "A solid pins a walker against another.", gives={"other": ENTITY}),
    ],
)
