"""What both compilers know of the built-in properties and functions."""

from ecsarcade.core.columns import ROTATION, START_X, START_Y, TIME_SCALE, VX, VY, X, Y
from ecsarcade.core.parts import FIELD_COLUMNS, FieldColumn
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.fields import TemplateText
from ecsarcade.schema.tree import Call, Tree, is_built_in_call

#: The properties that are just one column, or two.
PROPERTY_COLUMNS = {
    "x": (X,),
    "y": (Y,),
    "position": (X, Y),
    "vx": (VX,),
    "vy": (VY,),
    "velocity": (VX, VY),
    "rotation": (ROTATION,),
    "time_scale": (TIME_SCALE,),
}
#: Those that are set by writing their columns.
PLAINLY_SET = frozenset({"x", "y", "position", "vx", "vy", "velocity"})
#: Further properties that are read from one column. Their features add them.
READ_COLUMNS: dict[str, FieldColumn] = {}
#: Fields that a column has a copy of, for as long as the entity has the component.
COPIED_FIELDS: dict[str, int] = {}
#: Setting a coordinate is a jump, so the tick's way starts there too.
STARTS = {X: START_X, Y: START_Y}


def field_column_of(field: Property) -> FieldColumn | None:
    """The column that a component's field lives in, if it has one."""
    if field.source is None:
        return None
    component, key = field.source
    return FIELD_COLUMNS.get(component.name, {}).get(key)


def is_kept_as_given(field: Property) -> bool:
    """Whether setting a component's field to the value that it has leaves the component equal."""
    component, key = field.source
    is_text = isinstance(field.field, TemplateText)  # equal texts may differ in placeholders
    return not (key is None or component.replaces or is_text)


def ignores_same_value(field: Property) -> bool:
    """Whether that changes nothing at all: it runs no hook, and resets no column."""
    component = field.source[0]
    has_hooks = component.apply or component.changed
    may_reset_columns = component.columns and component.name != "look"  # no system changes a look's
    return is_kept_as_given(field) and not (has_hooks or may_reset_columns)


def aimed_between(vector: Call) -> list[Tree] | None:
    """For `vector(length, direction(a, b))`, the trees of a and b.

    From revision 2 that is the way from a to b, scaled. It needs no angle, and so is quicker.
    """
    angle = vector.args[1]
    if vector.revision > 1 and is_built_in_call(angle, "direction") and type(angle) is Call:
        return angle.args
    return None
