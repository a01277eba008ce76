"""The contacts that the solver had in its last step."""

from typing import NamedTuple

import numpy as np
import pymunk
import pymunk.batch
from pymunk.batch import ArbiterFields

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.physics.rigid.members import Members

_FIELDS = (
    ArbiterFields.BODY_A_ID
    | ArbiterFields.BODY_B_ID
    | ArbiterFields.NORMAL
    | ArbiterFields.CONTACT_COUNT
    | ArbiterFields.DISTANCE_1
    | ArbiterFields.DISTANCE_2
)


class Touches(NamedTuple):
    """`first` and `second` are members' indices, or -1 for a wall. Normals point to the second."""

    first: Rows
    second: Rows
    normals: Floats
    depths: Floats


def read_touches(members: Members, buffer: pymunk.batch.Buffer) -> Touches:
    buffer.clear()
    pymunk.batch.get_space_arbiters(members.space, _FIELDS, buffer)
    ints = np.frombuffer(buffer.int_buf(), np.uintp).reshape(-1, 3)
    lasting = ints[:, 2].nonzero()[0]  # a finished contact lingers with a count of 0
    floats = np.frombuffer(buffer.float_buf()).reshape(-1, 4).take(lasting, axis=0)
    first, second = members.find(ints.take(lasting, axis=0)[:, :2].T)
    return Touches(first, second, floats[:, :2], -np.minimum(floats[:, 2], floats[:, 3]))


def joined(steps: list[Touches]) -> Touches:
    return steps[0] if len(steps) == 1 else Touches(*map(np.concatenate, zip(*steps, strict=True)))
