"""Sets and reads the fields of `core.leading` for a crowd."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import Mask
from ecsarcade.core.leading import (
    LEADING_FIELDS,
    LED,
    LED_BITS,
    LeadingField,
    led_bits,
    mark_as_led,
)
from ecsarcade.core.parts import FIELD_LAG, LAG
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.values import Array, Lanes, any_of, list_of, subset
from ecsarcade.schema.declarations import Property

#: Entities with so few values between them are better off sharing `Parts`. Tests set it.
FEW_VALUES = 8
_SAMPLE = 32


def leading_field_of(field: Property | None) -> LeadingField | None:
    if field is None or field.source is None:
        return None
    component, key = field.source
    return LEADING_FIELDS[component.name].get(key) if component.name in LEADING_FIELDS else None


def _fitting(batch: Batch, lanes: Lanes, field: LeadingField) -> Mask:
    if batch.toggles or lanes.is_new:  # their flags are yet to be written
        return np.zeros(len(lanes), np.bool_)
    return field.fits(batch.world, lanes.rows)


def _are_many(numbers: Any) -> bool:
    if type(numbers) is not Array:
        return FEW_VALUES < 1
    return len(set(numbers[:: len(numbers) // _SAMPLE or 1].tolist())) > FEW_VALUES


def lead(batch: Batch, lanes: Lanes, field: LeadingField, numbers: list[Any]) -> Mask:
    """Set it to checked numbers wherever that pays. Tells which lanes are left to be set."""
    is_varied = any(map(_are_many, numbers))
    if not (is_varied or any_of(led_bits(batch.columns, lanes.rows) & field.bit != 0)):
        return np.ones(len(lanes), np.bool_)
    fits: Mask = _fitting(batch, lanes, field) & field.takes(numbers)
    if (some := lanes.where(fits)) is not None:
        rows, index = some.rows, None if some is lanes else fits.nonzero()[0]
        batch.may_change_parts(rows)  # they may catch up with what is later undone
        for column, values in field.writes(batch.world, rows, [subset(n, index) for n in numbers]):
            batch.write(column, rows, values)
        batch.arrays[LAG][rows] = FIELD_LAG
        mark_as_led(batch.columns, rows, field)
        batch.has_jumps |= field.reshapes
    return ~fits


def read(batch: Batch, lanes: Lanes, field: LeadingField) -> Any:
    """None unless its columns hold it for every lane."""
    if not (field.columns and _fitting(batch, lanes, field).all()):
        return None
    numbers = [batch.read(index, lanes) * field.scale for index in field.columns]
    return list_of(numbers) if len(numbers) > 1 else numbers[0]


def catch_up(batch: Batch, lanes: Lanes, component: str) -> None:
    """Bring the leading fields of a component up to date."""
    if component not in LED_BITS or not np.count_nonzero(batch.read(LED, lanes)):
        return
    is_lagging = batch.read(LAG, lanes) == FIELD_LAG
    is_lagging &= led_bits(batch.columns, lanes.rows) & LED_BITS[component] != 0
    if any_of(is_lagging):
        for row, parts in zip(*batch.will_change_parts(lanes.rows[is_lagging]), strict=True):
            batch.columns.parts[row] = parts.caught_up(batch.columns.cells, row)
