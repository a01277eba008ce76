"""The solid cells of boards, as walkers, bouncers and grid movers meet them."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np

from ecsarcade.core.boards import Board, Boards
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, Floats, Mask
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.physics.course import Course, Hull, Leg, Turns
from ecsarcade.physics.flight import REACH, Obstacle
from ecsarcade.physics.narrow_phase import box_distance
from ecsarcade.physics.pieces import Piece
from ecsarcade.physics.probes import box_probes
from ecsarcade.physics.ring import laps_of
from ecsarcade.physics.shapes import Box
from ecsarcade.schema.boards import SECTION
from ecsarcade.schema.types import Point

_RUN = re.compile(b"\x01+")
_SKIN = 1 / 16  # pixels; how deep a face reaches into its cells


class Face(Obstacle):
    """A straight stretch of a board's outline. It belongs to no entity."""

    __slots__ = ()

    def __init__(self, box: Box) -> None:
        half = (box[2] - box[0]) / 2, (box[3] - box[1]) / 2
        self.entity, self.probe = None, box_probes(*half)[0]  # type: ignore[assignment]
        self.x, self.y = box[0] + half[0], box[1] + half[1]
        self.dx = self.dy = self.core = 0.0
        self.distance = partial(box_distance, *half)


class FaceCourse(Course):
    """A `Face`, for a ball that goes in steps."""

    __slots__ = ()

    def __init__(self, box: Box) -> None:
        x, y = box[2] - box[0], box[3] - box[1]
        self.entity, self.is_shove = None, False  # type: ignore[assignment]
        self.legs = [Leg(1.0, box[0], box[1], 0.0, 0.0)]
        self.hulls = [Hull(((0.0, 0.0), (x, 0.0), (x, y), (0.0, y)))]
        self.radius = self.swell = self.rotation = self.turn = self.spin = 0.0


@keeps()
class Ground:
    """A resource of the world. It reads the cells afresh for each question."""

    def __init__(self, world: World) -> None:
        self._world = world
        #: For the `touch` rules of this tick: where each ball turned, and the cells that stopped
        #: each grid mover, with their boards and normals.
        self.turns: dict[Entity, Turns] = {}
        self.bumps: dict[Entity, list[tuple[str, Point, Point]]] = {}
        self.learn_content()

    def learn_content(self) -> None:
        boards = self._world.resource(Boards)
        boards.learn_content()
        self.boards = boards.solid
        self._laps = laps_of(self._world.ring)

    def solids_near(self, board: Board, box: Box) -> Iterator[tuple[Mask, Point, Point]]:
        """The solid cells round a box, the first one's column and row, and its top-left corner.

        On a ring, once for each image of the board that has any.
        """
        (x, y), (width, height) = board.layout.origin, board.layout.cell
        for dx, dy in self._laps:
            window = board.window((box[0] - dx, box[1] - dy, box[2] - dx, box[3] - dy))
            if (solids := board.solids_in(window)) is not None:
                yield solids, window[:2], (x + dx + window[0] * width, y + dy + window[1] * height)

    def pieces_near(self, box: Box) -> list[Piece]:
        """For a walker: the runs of solid cells in each row, with equal ones joined downward."""
        pieces = []
        for board in self.boards:
            width, height = board.layout.cell
            for solids, _, (x, y) in self.solids_near(board, box):
                began: dict[tuple[int, int], int] = {}
                self._world.spend(len(solids) + solids.size // 16)
                for row, line in enumerate([*map(np.ndarray.tobytes, solids), b""]):
                    runs = {run.span(): began.pop(run.span(), row) for run in _RUN.finditer(line)}
                    for (first, end), top in began.items():
                        sides = x + first * width, y + top * height
                        pieces.append(Piece(None, (*sides, x + end * width, y + row * height)))
                    began = runs
        return pieces

    def is_near(self, ball: Entity, reach: float) -> bool:
        box = _square_round(ball, reach)
        return any(any(self.solids_near(board, box)) for board in self._heeded_by(ball))

    def faces_near(self, ball: Entity, reach: float) -> list[Box]:
        """The outline of the solid cells, in stretches as long as they go: so it has no seams."""
        faces: list[Box] = []
        for board in self._heeded_by(ball):
            if board.is_solid_at(ball.start):  # it is let out, as from any solid
                continue
            width, height = board.layout.cell
            for solids, _, (x, y) in self.solids_near(board, _square_round(ball, reach)):
                self._world.spend(30 + solids.size // 64)
                faces += _level_faces(solids, x, y, width, height)
                upright = _level_faces(solids.T, y, x, height, width)
                faces += [(left, top, right, bottom) for top, left, bottom, right in upright]
        self._world.spend(4 * len(faces))
        return faces

    def is_solid_at(self, point: Point) -> bool:
        for board in self.boards:  # noqa: SIM110 - `any` would take twice as long
            if board.is_solid_at(point):
                return True
        return False

    def solid_at(self, xs: Floats, ys: Floats) -> Mask:
        """`is_solid_at` for many points. A row of xs and a column of ys stand for a lattice."""
        found = np.zeros(np.broadcast_shapes(xs.shape, ys.shape), np.bool_)
        for board in self.boards:
            layout = board.layout
            self._world.spend(20 + found.size // 128)
            columns, rows = (
                (at - layout.origin[a]) // layout.cell[a] for a, at in enumerate((xs, ys))
            )
            across, down = (
                (columns >= 0) & (columns < layout.columns),
                (rows >= 0) & (rows < layout.rows),
            )
            codes = board.grid[(rows * down).astype(np.intp), (columns * across).astype(np.intp)]
            found |= np.frombuffer(layout.solid_table, np.bool_)[codes] & across & down
        return found

    def note_bump(self, mover: Entity, point: Point, normal: Point) -> None:
        """A grid mover could not step to a point."""
        for board in self.boards:
            if board.is_solid_at(point):
                self.bumps.setdefault(mover, []).append((board.name, board.cell_at(point), normal))

    def _heeded_by(self, ball: Entity) -> list[Board]:
        off = ball.parts["bounce"]["off"]
        return self.boards if off is None else [b for b in self.boards if b.name in off]


def ground_in(world: World) -> Ground | None:
    """None in a game with no solid value, which so pays nothing for them."""
    is_solid = any(board.fixed.solids for board in world.game.sections[SECTION].values())
    return world.resource(Ground) if is_solid else None


def _square_round(ball: Entity, reach: float) -> Box:
    cells, row, (x, y) = ball.cells, ball.row, ball.start
    half = max(cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]) + reach + 2 * REACH
    return x - half, y - half, x + half, y + half


def _level_faces(solids: Mask, x: float, y: float, width: float, height: float) -> list[Box]:
    """Floors and ceilings. Those on the rim of the window are out of the ball's reach."""
    rows, columns = solids.shape
    padded = np.zeros((rows + 2, columns + 1), np.int8)
    padded[1:-1, :-1] = solids
    changes, faces = padded[1:] - padded[:-1], []
    for change, above, below in ((1, 0.0, _SKIN), (-1, _SKIN, 0.0)):
        for run in _RUN.finditer((changes == change).tobytes()):
            row, first = divmod(run.start(), columns + 1)
            level, left = y + row * height, x + first * width
            faces.append((left, level - above, left + len(run[0]) * width, level + below))
    return faces
