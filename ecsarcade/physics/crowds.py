"""Finds, in a crowd of balls, the few that meet an edge or a solid in this tick."""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    FORM,
    GRAVITY,
    HALF_HEIGHT,
    HALF_WIDTH,
    RATE,
    START,
    VX,
    VY,
    Floats,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import Bounds, World
from ecsarcade.physics import broad_phase
from ecsarcade.physics.broad_phase import swept_boxes
from ecsarcade.physics.columns import CAN_REST, SOLID, WALLED
from ecsarcade.physics.flight import REACH
from ecsarcade.physics.rebounds import rebound_together
from ecsarcade.physics.resting import FLUSH, settle

_FEW_REBOUNDS = 24


def past_edge(field: Bounds, data: Floats) -> Mask:
    left, top, right, bottom = field
    across = np.abs(data[X] - (left + right) / 2) + data[HALF_WIDTH] >= (right - left) / 2 - FLUSH
    down = np.abs(data[Y] - (top + bottom) / 2) + data[HALF_HEIGHT] >= (bottom - top) / 2 - FLUSH
    past: Mask = across | down
    return past


def pick_flyers(
    world: World, rows: Rows, is_any_pinched: bool
) -> list[tuple[Entity, float, list[int]]]:
    """Each ball that needs a flight of its own, with its reach and the solids within that.

    Balls at rest and plain rebounds are dealt with here, all at once.
    """
    data = world.columns.used
    solid_rows = (data[SOLID] * data[FORM]).nonzero()[0]
    columns = world.columns
    solid_geometry = columns.copy_geometry(solid_rows)
    solid_boxes = swept_boxes(solid_geometry)
    if broad_phase.is_worth_thinning(len(solid_rows), len(rows)):
        is_near = past_edge(world.field, data)
        if len(solid_rows):
            is_near[broad_phase.roughly_near(solid_geometry, columns.motion)[1]] = True
        rows = rows[is_near[rows]]
    balls = data[: RATE + 1].take(rows, axis=1)
    speed = np.sqrt(balls[VX] ** 2 + balls[VY] ** 2) + np.abs(balls[GRAVITY]) * DT
    reach = speed * DT * balls[RATE]
    start, margin = balls[START], reach + balls[HALF_WIDTH] + REACH
    near = np.concatenate([start - margin, start + margin])
    in_balls, in_solids = broad_phase.overlapping(near, solid_boxes)
    solids = solid_rows[in_solids]
    # Most balls near a solid only pass by, and need no flight.
    ways = swept_boxes(balls.take(in_balls, axis=1))
    boxes = solid_boxes.take(in_solids, axis=1)
    crosses = ((ways[:2] <= boxes[2:]) & (ways[2:] >= boxes[:2])).all(axis=0)
    flies = past_edge(world.field, balls) & (data[WALLED][rows] > 0)
    lying = (balls[VY] == balls[GRAVITY] * balls[RATE] * DT) & (balls[VY] > 0)
    if lying.any():
        lying &= data[CAN_REST][rows] > 0
        settle(world, rows, lying, flies, in_balls[crosses], solids[crosses])
    else:
        flies[in_balls[crosses]] = True
    lone = (flies[in_balls] & (np.bincount(in_balls)[in_balls] == 1)).nonzero()[0]
    if len(lone) > _FEW_REBOUNDS and not is_any_pinched:
        balls_alone = in_balls[lone]
        flies[balls_alone] = ~rebound_together(world, rows[balls_alone], solids[lone])
    flying, kept = flies.nonzero()[0], flies[in_balls]
    found: dict[int, list[int]] = {index: [] for index in flying.tolist()}
    for index, solid in zip(in_balls[kept].tolist(), solids[kept].tolist(), strict=True):
        found[index].append(solid)
    entities = map(world.by_row.__getitem__, rows[flying].tolist())
    return list(zip(entities, reach[flying].tolist(), found.values(), strict=True))
