"""The columns that say how an entity meets solids and edges."""

from ecsarcade.core.columns import column

# Those that every game has come first, since a row is filled quickest in one unbroken stretch.
SOLID = column("solid")
#: Another system keeps it from solids and edges, as for rigid bodies and walkers.
SELF_GUIDED = column("self_guided", hashed=False)
#: A bit for each side whose `edge` rules have run, and that the entity has not yet left.
ARRIVED = column("arrived")
#: A bit for each side, in the order of `SIDES`, whose edge is `stop` or `bounce`. Then four more
#: bits, for those that are `bounce`.
WALLED = column("walled", hashed=False, only_with="edges")
#: Likewise for the edges that are `wrap` or `destroy`, and for those that are `destroy`.
EXITS = column("exits", hashed=False, only_with="edges")
#: A bouncer that lies still on any floor once it has no speed left.
CAN_REST = column("can_rest", hashed=False, only_with="bounce")
#: For a bouncer with nothing special about it, 1 + its elasticity. Otherwise 0.
REBOUND = column("rebound", hashed=False, only_with="bounce")
