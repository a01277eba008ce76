"""Rigid bodies, in a pymunk space."""

from ecsarcade.physics.rigid.members import WALL_INSET
from ecsarcade.physics.rigid.space import BODY_SPIN, RigidSpace

__all__ = ["BODY_SPIN", "WALL_INSET", "RigidSpace"]
