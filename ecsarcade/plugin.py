"""All that a plugin needs. docs/plugins.md shows how to write one.

A package lists a `Feature` under the entry point group `ecsarcade.features`.
"""

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE, VX, VY, X, Y, column
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature, Trigger
from ecsarcade.core.system import Phase, System
from ecsarcade.core.world import World
from ecsarcade.schema.declarations import Function, Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Choice, Color, ListOf, Name, Number, Record, Vector
from ecsarcade.schema.types import BOOLEAN, ENTITY, LIST, NAME, NUMBER, VECTOR
from ecsarcade.schema.values import Frame

__all__ = [
    "BOOLEAN", "DT", "ENTITY", "LIST", "NAME", "NUMBER", "RATE", "VECTOR", "VX", "VY",
    "Action", "Boolean", "Choice", "Color", "Component", "Entity", "Fault", "Feature", "Frame",
    "Function", "ListOf", "Name", "Number", "Phase", "Property", "Record", "System", "Trigger",
    "Vector", "World", "X", "Y", "column",
]  # fmt: skip
