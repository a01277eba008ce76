"""Keeps bodies from catching where two solids, or two pieces of one, meet.

A body lies a little inside what it rests on, so it runs into the hidden side or corner of the next
piece. Such a contact is dropped if that side or corner lies behind the surface that the body is on.
"""

from math import sqrt

import pymunk

from ecsarcade.physics.rigid.members import SOLID_TYPE

#: How far a piece may stand proud and still be flush, and the cosine between normals that are
#: alike. A circle rolls over what a corner would catch on, but is thrown up by a slight slant.
_FOR_POLYGONS, _FOR_CIRCLES = (0.5, 0.99), (0.02, 0.9999995)
_OPPOSED = -0.99
_SAME_ANGLE = 1e-3
_OUTSIDE = 1e-3

_Pair = tuple[pymunk.Shape, pymunk.Shape]


class Seams:
    def __init__(self, space: pymunk.Space) -> None:
        self._space = space
        #: A body's piece and a solid's, for the contacts dropped in this step.
        self.dropped: set[_Pair] = set()
        # The angles of the real contacts' normals on their solids, in this step and the last.
        self._real: dict[_Pair, float] = {}
        self._were_real: dict[_Pair, float] = {}

    def begin_step(self) -> None:
        self.dropped, self._real, self._were_real = set(), {}, self._real

    def is_real(self, arbiter: pymunk.Arbiter, own: pymunk.Shape, solid: pymunk.Shape) -> bool:
        if not isinstance(solid, pymunk.Poly) or solid.body is None:
            return True
        pair, outward = (own, solid), -arbiter.normal
        angle = outward.angle - solid.body.angle
        known = self._were_real.get(pair)
        if known is not None and abs(angle - known) < _SAME_ANGLE:
            self._real[pair] = known
        elif self._is_hidden(own, solid, solid.body, outward):
            self.dropped.add(pair)
            return False
        else:
            self._real[pair] = angle
        return True

    def _is_hidden(
        self, own: pymunk.Shape, solid: pymunk.Poly, frame: pymunk.Body, outward: pymunk.Vec2d
    ) -> bool:
        if isinstance(own, pymunk.Circle) and own.body is not None:
            # If its centre is exactly in line with a side, pymunk may name that side, from afar.
            nearest = solid.point_query(own.body.position)
            if nearest.distance > _OUTSIDE and nearest.gradient.dot(outward) < _OUTSIDE:
                return True
        flush, alike = _FOR_CIRCLES if isinstance(own, pymunk.Circle) else _FOR_POLYGONS
        depth, others = 0.0, []
        for other, touch in self._space.shape_query(own):
            if other is not None and other.collision_type == SOLID_TYPE:
                deepest = min(touch.points, key=lambda point: point.distance)
                if other is solid:
                    depth = -deepest.distance
                # One that was dropped hides nothing, or two could hide each other.
                elif (
                    _OPPOSED < -touch.normal.dot(outward) < alike
                    and (own, other) not in self.dropped
                ):
                    others.append((deepest, -touch.normal))
        others = [each for each in others if -each[0].distance > depth - flush]
        if not others:
            return False
        corners = [frame.local_to_world(corner) for corner in solid.get_vertices()]
        foremost, slant = max(corners, key=outward.dot), sqrt(1 - alike * alike)
        met = [c for c in corners if (foremost - c).dot(outward) <= slant * abs(foremost - c)]
        return any(
            all((corner - point.point_b).dot(normal) < flush for corner in met)
            for point, normal in others
        )
