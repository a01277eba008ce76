"""Finds the picture and the place of every entity that has a look, in order of drawing."""

from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core import columns
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import Floats
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.frontend.drawing.batch import Batch
from ecsarcade.frontend.drawing.picture import NOTHING, Picture
from ecsarcade.frontend.drawing.plans import SIZE_STEPS, Numbers, Plan, plan_for
from ecsarcade.frontend.drawing.recipes import Label, PictureCache, Recipe
from ecsarcade.frontend.drawing.stamping import Ints
from ecsarcade.frontend.drawing.view import View
from ecsarcade.gameplay.grid.lines import glide_offsets
from ecsarcade.presentation.look import ANIMATION, ANIMATION_PLAYING, ANIMATION_TICKS, LOOK
from ecsarcade.schema.templates import Template
from ecsarcade.schema.values import Frame

# Large odd numbers that fold several columns into one key.
_MIXERS = np.array(
    [0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9, 0xD6E8FEB86659FD93], np.uint64
)
_ROW_BITS = 20
_CHEAP_AREA = 100_000  # pictures this small in all are made without asking whether they show

Variant = tuple[int, int, int]  # a plan's index, an angle step and a frame of its animation


class Crowd(NamedTuple):
    """Entities in order of drawing, each with the index of its plan."""

    rows: Ints
    which: Ints
    plans: list[Plan]
    table: Any  # `Numbers`, with an array in each field that has an item for each plan


class EntityPainter:
    def __init__(self, picture_cache: PictureCache) -> None:
        self._pictures = picture_cache
        # These hold only what the latest frame used.
        self._plans: dict[tuple[float, int], Plan] = {}
        self._shown: dict[tuple[int, int, int], tuple[Recipe, Picture]] = {}
        self._last: tuple[Ints | None, object, Crowd | None] = None, None, None

    def batch(self, world: World, view: View) -> tuple[Batch, list[float]]:
        """What to draw, and the layer of each of its pictures."""
        rows = world.having("look").rows
        if not len(rows):
            return Batch([], rows, np.zeros(0), np.zeros(0)), []
        crowd = self._steady_crowd(world, rows)
        xs, ys = _places(world, crowd, view)
        table, turns = crowd.table, _turns(world, crowd)
        is_costly = np.square(table.reach[table.reach < np.inf]).sum() > _CHEAP_AREA
        if turns or is_costly or table.frames_a_tick.any():
            reach = table.reach.take(crowd.which)
            width, height = world.game.size
            near = (xs > -reach) & (xs < width + reach) & (ys > -reach) & (ys < height + reach)
            crowd = crowd._replace(rows=crowd.rows[near], which=crowd.which[near])
            xs, ys = xs[near], ys[near]
            variants, which = _variants(world, crowd, turns)
        else:
            variants = [(i, 0, int(p.numbers.first_frame)) for i, p in enumerate(crowd.plans)]
            which = crowd.which.copy()
        pictures, apart = self._shared_pictures(crowd.plans, variants, view.ticks * DT)
        batch = Batch(pictures, which, xs, ys)
        layers = [crowd.plans[variant[0]].numbers.layer for variant in variants]
        for index, recipe in apart.items():
            for member in np.flatnonzero(which == index).tolist():
                own = _filled_in(recipe, world, world.by_row[crowd.rows[member]])
                which[member] = len(pictures)
                pictures.append(self._pictures.part(own, xs[member], ys[member]) or NOTHING)
                layers.append(layers[index])
        return batch, layers

    def _steady_crowd(self, world: World, rows: Ints) -> Crowd:
        """The last frame's, while nothing comes, goes, or changes its look or shape."""
        data, (last_rows, last_looks, crowd) = world.columns.used, self._last
        looks = None
        if rows is last_rows and not (data[columns.FORM] == columns.POLYGON).any():
            looks = data[columns.HALF_WIDTH : columns.FORM + 1].tobytes(), data[LOOK].tobytes()
        if crowd is None or looks is None or looks != last_looks:
            crowd = self._crowd(world, _by_id(world, rows))
        self._last = rows, looks, crowd
        return crowd

    def _crowd(self, world: World, rows: Ints) -> Crowd:
        samples, which = _alike(world, rows)
        known, self._plans = self._plans, {}
        looks = world.columns.data[LOOK].take(samples).tolist()
        plans = []
        for row, number in zip(samples.tolist(), looks, strict=True):
            parts = world.by_row[row].parts
            key = number, id(parts.get("shape"))  # the plan keeps the shape, and so its id
            plan = known.get(key) or plan_for(world.game, parts["look"], parts.get("shape"))
            self._plans[key] = plan
            plans.append(plan)
        table: Any = Numbers(*np.array([plan.numbers for plan in plans], np.float64).T)
        if table.layer.min() != table.layer.max():
            ranks = np.sort(table.layer).searchsorted(table.layer)
            ranks = ranks.astype(np.min_scalar_type(len(plans)))  # small types sort by radix
            order = ranks.take(which).argsort(kind="stable")
            rows, which = rows.take(order), which.take(order)
        return Crowd(rows, which, plans, table)

    def _shared_pictures(
        self, plans: list[Plan], variants: list[Variant], seconds: float
    ) -> tuple[list[Picture], dict[int, Recipe]]:
        """A picture for each variant. Changing text and huge things are left apart, by index."""
        bases = [plan.recipe_at(seconds) for plan in plans]
        known, self._shown = self._shown, {}
        pictures, apart = [NOTHING] * len(variants), {}
        for index, (which, step, frame) in enumerate(variants):
            base = bases[which]
            if base is None:
                continue
            key = id(base), step, frame  # the entry keeps the recipe, and so its id
            entry = known.get(key)
            if entry is None:
                plan = plans[which]
                pose = base.pose._replace(angle=step * 360 / plan.numbers.angle_steps)
                recipe = base._replace(pose=pose, frame=plan.frames[frame])
                picture = None if _changes(recipe) else self._pictures.whole(recipe)
                if not isinstance(picture, Picture):
                    apart[index] = recipe
                    continue
                entry = base, picture
            self._shown[key] = entry
            pictures[index] = entry[1]
        return pictures, apart


def _by_id(world: World, rows: Ints) -> Ints:
    keys = world.columns.ids.take(rows) << _ROW_BITS | rows  # quicker to sort than to argsort
    keys.sort()
    return (keys & (1 << _ROW_BITS) - 1).astype(np.intp, copy=False)


def _turns(world: World, crowd: Crowd) -> bool:
    table, rotations = crowd.table, world.columns.used[columns.ROTATION]
    by_rotation = table.by_rotation.any() and rotations.any()
    return bool(by_rotation or table.angle.any() or table.by_heading.any())


def _alike(world: World, rows: Ints) -> tuple[Ints, Ints]:
    """One row for each distinct look and shape, and for each row the index of its like."""
    data = world.columns.used
    sizes = np.rint(data[columns.HALF_SIZE] * SIZE_STEPS)
    bits = [each.view(np.uint64) for each in (data[LOOK], data[columns.FORM], *sizes)]
    polygons = np.flatnonzero(data[columns.FORM] == columns.POLYGON)
    keys = np.zeros(data.shape[1], np.uint64)
    for column, mixer in zip(bits, _MIXERS, strict=True):
        keys ^= column
        keys ^= keys >> np.uint64(32)
        keys *= mixer
    if len(polygons):  # their extents say too little, and change as they turn
        shapes = [id(world.by_row[row].parts["shape"]) for row in polygons.tolist()]
        keys[polygons] = np.array(shapes, np.uint64) * _MIXERS[0] + bits[0].take(polygons)
    samples, which = _distinct(keys.take(rows))
    return rows.take(samples), which


def _distinct(keys: Any) -> tuple[Ints, Ints]:
    """An index of each distinct key, and each key's place among those. Runs cost little."""
    is_new = np.ones(len(keys), np.bool_)
    np.not_equal(keys[1:], keys[:-1], out=is_new[1:])
    starts = is_new.nonzero()[0]
    heads = keys.take(starts)
    order = heads.argsort()
    ranked = heads.take(order)
    is_first = np.ones(len(heads), np.bool_)
    np.not_equal(ranked[1:], ranked[:-1], out=is_first[1:])
    places = np.empty(len(heads), np.intp)
    places[order] = is_first.cumsum() - 1
    return starts.take(order[is_first]), places.repeat(np.diff(starts, append=len(keys)))


def _places(world: World, crowd: Crowd, view: View) -> tuple[Floats, Floats]:
    data, table = world.columns.data, crowd.table
    found = []
    for axis, offsets in enumerate((table.offset_x, table.offset_y)):
        places = data[columns.X + axis].take(crowd.rows)
        if view.blend < 1:
            places += (data[columns.START_X + axis].take(crowd.rows) - places) * (1 - view.blend)
        shifts = offsets - table.in_world * view.corner[axis]
        if shifts.any():
            places += shifts.take(crowd.which)
        found.append(places)
    if world.having("grid_mover").count:
        found = list(found + glide_offsets(data, crowd.rows, view.blend))
    return found[0], found[1]


def _variants(world: World, crowd: Crowd, turns: bool) -> tuple[list[Variant], Ints]:
    """Each variant in use, and for each entity the index of its own."""
    data, rows, which, table = world.columns.data, crowd.rows, crowd.which, crowd.table
    steps = _angle_steps(data, crowd) if turns else np.zeros(len(rows), np.intp)
    frames = table.first_frame.take(which)
    if table.frames_a_tick.any():
        played = data[ANIMATION_TICKS].take(rows)
        played *= data[ANIMATION].take(rows) == data[ANIMATION_PLAYING].take(rows)
        frames += played * table.frames_a_tick.take(which) + 1e-6
        frames = np.minimum(frames, table.last_frame.take(which))
    shown = frames.astype(np.intp) % table.frame_count.astype(np.intp).take(which)
    samples, index = _distinct((which.astype(np.int64) << 14 | steps) << 26 | shown)
    picked = (part.take(samples).tolist() for part in (which, steps, shown))
    return list(zip(*picked, strict=True)), index


def _angle_steps(data: Floats, crowd: Crowd) -> Ints:
    rows, which, table = crowd.rows, crowd.which, crowd.table
    angles = table.angle.take(which)
    angles += np.fmod(data[columns.ROTATION].take(rows), 360) * table.by_rotation.take(which)
    if table.by_heading.any():
        vx, vy = data[columns.VX].take(rows), data[columns.VY].take(rows)
        resting = np.fmod(data[columns.RESTING_HEADING].take(rows), 360)
        headings = np.where((vx != 0) | (vy != 0), np.degrees(np.arctan2(vy, vx)), resting)
        angles += headings * table.by_heading.take(which)
    counts = table.angle_steps.take(which)
    steps: Ints = np.rint(angles * counts / 360).astype(np.intp) % counts.astype(np.intp)
    return steps


def _changes(recipe: Recipe) -> bool:
    return isinstance(recipe.subject, Label) and not set("{}").isdisjoint(recipe.subject.text)


def _filled_in(recipe: Recipe, world: World, entity: Entity) -> Recipe:
    subject = recipe.subject
    if not isinstance(subject, Label):
        return recipe
    text = entity.parts["look"]["text"]
    if isinstance(text, Template):
        text = text.render(Frame(world, entity))
    return recipe._replace(subject=subject._replace(text=text))
