"""Carries a running simulation over to edited content.

Each definition is worked out twice, as it was and as it is, with the same dice. What differs is
applied. What does not is left as play has made it.
"""

from ecsarcade.simulation.reloading.reload import reload

__all__ = ["reload"]
