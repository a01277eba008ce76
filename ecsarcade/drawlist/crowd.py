"""The entities that show, in order of drawing, with all of their looks that time leaves alone."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.cached import cached
from ecsarcade.core.columns import Floats, Rows
from ecsarcade.core.world import World
from ecsarcade.drawlist.plan_column import PlanColumn
from ecsarcade.drawlist.plans import COLUMN, Needs
from ecsarcade.presentation.look import LOOK_FIELD
from ecsarcade.presentation.stacking import MAP_TURN, stacking_of

# NumPy takes an array sooner than a number.
_ROW_BITS, _ROW_MASK = (np.array(each, np.int64) for each in (20, (1 << 20) - 1))
_SMALLEST_SCALE = 1e-4
_MANY = 256
_LONG_RUN = 32
#: The fields that are read whenever they may vary.
_ALWAYS = frozenset({"frame", "offset", "offset_y"})
_STRETCHES = "stretch", "stretch_y"
_SIZES = frozenset({"scale", *_STRETCHES})
_DEFAULTS = LOOK_FIELD.defaults | dict.fromkeys(_STRETCHES, 1.0)


class Crowd:
    """Each array has an item for each entity, or is None if all have the default."""

    angles: Floats | None
    alphas: Floats | None
    highlights: Floats | None
    scales: Floats | None
    offsets: Floats | None

    def __init__(
        self,
        world: World,
        rows: Rows,
        column: PlanColumn,
        fields: dict[str, int],
        earlier: "Crowd | None",
    ) -> None:
        """Only these `fields` may vary. `earlier` is a crowd of the same rows, if there is one."""
        self._column, self.plans_seen = column, column.changes
        self._fields = _unusual(world, fields)
        self.needs = column.needs_of(rows)
        self.stacking = stacking_of(world)
        self._turns = world.columns.used[MAP_TURN] if self.stacking else None
        #: All the rows: a map's in its order, and then the rest by id.
        self.order: Rows = earlier.order if earlier else _in_turn(world, rows, self._turns)
        self.rows = self.order
        if self._fields or self.stacking or self.needs & Needs.HIDING:
            self.rows = self._by_layer(self._showing(self.order))
        self._numbers: dict[int, Floats] = {}
        self._operands: Mapping[int, Floats | float] = column.agreed
        is_same = earlier is not None and _are_same(earlier.rows, self.rows)
        self._block: slice | None = earlier._block if earlier and is_same else _as_block(self.rows)
        if earlier and is_same and earlier.plans_seen == column.changes:
            self.pictures: Rows = earlier.pictures
            self._numbers = earlier._numbers
        else:
            self.pictures = self.read(column.pictures)
        self.angles = self.alphas = self.highlights = self.scales = None
        if self._fields:
            self._read_fields()
        self.offsets = None
        if (offset := fields.get("offset")) is not None:
            self.offsets = self.read(world.columns.data[offset : offset + 2])
        self.first_frames: Rows | None = None
        if "frame" in fields and self.needs & Needs.FRAMES:
            self.first_frames = self._first_frames(world.columns.arrays[fields["frame"]])

    def _read_fields(self) -> None:
        self.angles, self.alphas = self._field("angle"), self._share("alpha")
        self.highlights, self.scales = self._share("highlight"), self._scales()
        if not self._fields.keys().isdisjoint(_STRETCHES):
            self._turn_ovals()
        if self.angles is not None:
            self.angles = np.fmod(self.angles, 360) * self.operand(COLUMN.turns)

    def _turn_ovals(self) -> None:
        """A circle is drawn unturned, unless it is stretched more one way than the other."""
        if type(turns := self.operand(COLUMN.turns)) is float and turns:
            return
        across, down = np.abs(self._stretches(self.rows))
        is_oval = across != down
        needs = (self.number(COLUMN.oval_needs) * is_oval).astype(np.intp)
        self.needs |= int(np.bitwise_or.reduce(needs))
        more = {
            COLUMN.turns: is_oval,
            COLUMN.by_rotation: needs == Needs.ROTATION,
            COLUMN.by_heading: needs == Needs.HEADING,
        }
        own = {column: np.maximum(self.number(column), more[column]) for column in more}
        self._operands = {**self._operands, **own}

    def _first_frames(self, column: Floats) -> Rows:
        frames = self.read(column)
        whole = frames.astype(np.intp)
        unsigned = whole.view(np.uintp)  # in which one that is negative is vast
        if len(whole) and unsigned.item(unsigned.argmax()) >= self._column.fewest_frames:
            np.maximum(frames, 0, out=frames)
            counts = self.operand(COLUMN.frame_count)
            if 1 in (frames >= counts).tobytes():
                frames %= counts
            whole = frames.astype(np.intp)
        return whole

    def read(self, columns: NDArray[Any]) -> NDArray[Any]:
        """A copy of the crowd's items in a column, or in several."""
        return columns[..., self._block].copy() if self._block else columns.take(self.rows, -1)

    def number(self, column: int) -> Floats:
        """One of the `Numbers` of each entity's plan."""
        if column not in self._numbers:
            self._numbers[column] = self._column.table.data[column].take(self.plans)
        return self._numbers[column]

    def operand(self, column: int) -> Floats | float:
        """`number`, or just one number if that is the same in every plan."""
        return self._operands[column] if column in self._operands else self.number(column)

    def needing(self, need: int) -> Rows:
        return (self._column.needs.take(self.rows) & need).nonzero()[0]

    @cached
    def plans(self) -> Rows:
        return self.read(self._column.of_row)

    @cached
    def layers(self) -> Floats:
        layers = self._layers_of(self.rows)
        return np.zeros(len(self.rows)) if layers is None else layers

    @cached
    def turns(self) -> Rows:
        """Each one's `MAP_TURN`."""
        if self._turns is None:
            return np.zeros(len(self.rows), np.intp)
        turns: Rows = self._turns.take(self.rows).astype(np.intp)
        return turns

    @cached
    def parallax(self) -> Floats | None:
        if self.stacking is None or self.stacking.parallax is None:
            return None
        return self.stacking.parallax.take(self.turns, axis=1)

    @cached
    def reaches(self) -> Floats | float:
        reaches = self.operand(COLUMN.reach)
        if self.scales is not None:
            sizes = np.abs(self.scales)
            reaches = reaches * np.maximum(sizes[0], sizes[1])
        return reaches + self.operand(COLUMN.margin)

    @cached
    def with_placeholders(self) -> list[tuple[int, int]]:
        """The index and the row of each whose text has placeholders."""
        members = self.needing(Needs.TEXT)
        return list(zip(members.tolist(), self.rows.take(members).tolist(), strict=True))

    def _stretches(self, rows: Rows) -> Floats:
        stretches = np.ones((2, len(rows)))
        for along, name in zip(stretches, _STRETCHES, strict=True):
            if name in self._fields:
                along[:] = self._fields[name].take(rows)
        return stretches

    def _field(self, name: str) -> Floats | None:
        return self.read(self._fields[name]) if name in self._fields else None

    def _share(self, name: str) -> Floats | None:
        shares = self._field(name)
        return None if shares is None else np.minimum(np.maximum(shares, 0.0), 1.0)

    def _showing(self, rows: Rows) -> Rows:
        fields, column = self._fields, self._column
        tests = [fields[name].take(rows) > 0 for name in ("visible", "alpha") if name in fields]
        if self.needs & Needs.HIDING:
            tests.append(column.needs.take(rows) & Needs.HIDING == 0)
        if not _SIZES.isdisjoint(fields):
            sizes = self._stretches(rows)
            sizes = np.abs(sizes * fields["scale"].take(rows) if "scale" in fields else sizes)
            tests.append(np.minimum(sizes[0], sizes[1]) > _SMALLEST_SCALE)
        return rows[np.logical_and.reduce(tests)] if tests else rows

    def _layers_of(self, rows: Rows) -> Floats | None:
        layers = self._fields["layer"].take(rows) if "layer" in self._fields else None
        if self.stacking is None or self._turns is None:
            return layers
        turns = self._turns.take(rows).astype(np.intp)
        own = 0.0 if layers is None else layers
        is_as_spawned = self.stacking.spawned_layers.take(turns) == own
        return np.where(is_as_spawned, self.stacking.drawn_layers.take(turns), own)

    def _by_layer(self, rows: Rows) -> Rows:
        layers: Any = self._layers_of(rows)
        if layers is None:
            return rows
        if len(rows) >= _MANY and ((whole := layers.astype(np.int16)) == layers).all():
            layers = whole  # small types sort by radix
        order: Rows = layers.argsort(kind="stable")
        return rows.take(order)

    def _scales(self) -> Floats | None:
        flips, scale = [self._field("flip_x"), self._field("flip_y")], self._field("scale")
        if flips[0] is None and flips[1] is None and _SIZES.isdisjoint(self._fields):
            return None
        scales = self._stretches(self.rows)
        if scale is not None:
            scales *= scale
        for along, flip in zip(scales, flips, strict=True):
            if flip is not None:
                along *= 1 - 2 * flip
        return scales


def _unusual(world: World, fields: dict[str, int]) -> dict[str, Floats]:
    """The column of each of some fields in which not all have the default, but for `_ALWAYS`."""
    if fields.keys() <= _ALWAYS:
        return {}
    columns = {name: index for name, index in fields.items() if name not in _ALWAYS}
    first = min(columns.values())
    values = world.columns.used[first : max(columns.values()) + 1]
    lows, highs = np.fmin.reduce(values, axis=1).tolist(), np.fmax.reduce(values, axis=1).tolist()
    return {
        name: values[index - first]
        for name, index in columns.items()
        if not lows[index - first] == highs[index - first] == _DEFAULTS[name]
    }


def _as_block(rows: Rows) -> slice | None:
    """Many rows that follow one another, as a slice, which NumPy copies sooner."""
    if len(rows) < _MANY or (end := rows.item(-1) + 1) - (start := rows.item(0)) != len(rows):
        return None
    return slice(start, end) if _are_same(rows, np.arange(start, end)) else None


def _are_same(rows: Rows, others: Rows) -> bool:
    return rows is others or rows.tobytes() == others.tobytes()


def _in_turn(world: World, rows: Rows, map_turns: Floats | None) -> Rows:
    keys = world.columns.ids.take(rows)
    if map_turns is not None:
        turns = map_turns.take(rows).astype(keys.dtype)
        keys = np.where(turns, turns, keys)
    keys <<= _ROW_BITS
    keys |= rows  # quicker to sort than to argsort
    is_in_runs = (keys[1:] < keys[:-1]).tobytes().count(1) * _LONG_RUN < len(keys)
    keys.sort(kind="stable" if is_in_runs else None)  # which merges the runs that it finds
    keys &= _ROW_MASK
    return keys.astype(np.intp, copy=False)
