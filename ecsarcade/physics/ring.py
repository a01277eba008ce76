"""A field that is a ring: what goes past one edge is at the other, and near what lies there."""

from ecsarcade.core.world import World

#: The period along x and along y, or 0 along an axis that does not wrap.
Ring = tuple[float, float]
NO_RING: Ring = (0.0, 0.0)


def ring_of(world: World) -> Ring:
    wraps = world.settings.get("field_wraps", "none")
    if wraps == "none":
        return NO_RING
    left, top, right, bottom = world.field
    return (0.0 if wraps == "y" else right - left), (0.0 if wraps == "x" else bottom - top)
