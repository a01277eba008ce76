"""One tick from one input, and what can be said about the result."""

from ecsarcade.simulation.simulation import Simulation

__all__ = ["Simulation"]
