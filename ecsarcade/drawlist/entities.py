"""Finds the picture and the place of every entity that has a look."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    POSITION,
    RESTING_HEADING,
    ROTATION,
    START,
    START_X,
    VELOCITY,
    Floats,
    Mask,
    Rows,
    X,
)
from ecsarcade.core.world import World
from ecsarcade.drawlist.crowd import Crowd
from ecsarcade.drawlist.draw_list import Catalogue, Instances, Looks
from ecsarcade.drawlist.headings import headings_of
from ecsarcade.drawlist.plan_column import PlanColumn
from ecsarcade.drawlist.plans import COLUMN, Needs, step_at
from ecsarcade.drawlist.recipes import Label
from ecsarcade.drawlist.view import View
from ecsarcade.gameplay.grid.lines import glide_offsets
from ecsarcade.maths.distinct import distinct
from ecsarcade.presentation.look import (
    ANIMATION,
    ANIMATION_BEGAN,
    ANIMATION_PLAYING,
    has_new_animations,
    varying_fields,
)
from ecsarcade.presentation.look_number import LOOK
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.templates import Template
from ecsarcade.schema.values import Frame
from ecsarcade.screens.key_names import with_key_names

CHANGING_TEXTS = 10_000
_BY_TIME = Needs.TEXT | Needs.PLAYING | Needs.PULSE
_PULSE_STEPS = 16
_NUDGE = 1 / 512  # pixels; so that the noise of arithmetic does not decide how a half is rounded


class EntityLooks:
    """Call `update` once for a frame, and then `seen_in` for each view."""

    crowd: Crowd

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.plan_column = PlanColumn(catalogue)
        self._rows: Rows | None = None
        self._copies: list[bytes] = []  # of the columns that `crowd` was made from
        self._looks = Looks(np.zeros(0, np.intp))
        self._texts: dict[tuple[int, str], int] = {}
        self._zoomed: dict[float, Looks] = {}

    def update(self, world: World, ticks: float, blend: float) -> None:
        is_same_crowd = self._gather(world, world.having("look").rows)
        crowd, needs, seconds = self.crowd, self.crowd.needs, ticks * DT
        pictures = self._pictures(world) if needs & Needs.TEXT else crowd.pictures
        frames = self._frames(world) if needs & Needs.PLAYING else crowd.first_frames
        turns = _turns(world, crowd)
        if not is_same_crowd or needs & _BY_TIME or turns is not self._looks.turns:
            looks = Looks(pictures, frames, turns, crowd.scales, crowd.alphas, crowd.highlights)
            if needs & Needs.PULSE:
                _add_pulse(looks, crowd, seconds)
            if not (is_same_crowd and looks.same_as(self._looks)):
                self._looks, self._zoomed = looks, {}
        self._lit: Mask | None = None
        if needs & Needs.BLINK:
            periods = crowd.number(COLUMN.blink)
            self._lit = seconds % periods < periods / 2
        self._places = _places(world, crowd, blend)

    def seen_in(self, world: World, view: View, chosen: Mask | None) -> Instances:
        """`chosen` has an item for each of the crowd; None is all of them."""
        crowd, places = self.crowd, self._places
        in_level = crowd.number(COLUMN.in_level) if crowd.needs & Needs.PINNING else None
        is_moved = view.zoom != 1 or view.origin != (0, 0) or view.slip != (None, None)
        if is_moved or crowd.parallax is not None:
            places = view.project(places.copy())
            self._steady(world, view, places)
            self._add_parallax(view, places)
            if in_level is not None:
                places = np.where(in_level, places, self._places)
        if self._lit is not None:
            chosen = self._lit if chosen is None else chosen & self._lit
        looks = self._looks if view.zoom == 1 else self._zoomed_looks(view.zoom, in_level)
        seen = view.visible(places, lambda: crowd.reaches * max(view.zoom, 1), chosen, in_level)
        return Instances(looks, *seen)

    def _add_parallax(self, view: View, places: Floats) -> None:
        """Keep the entities of a map's layer with that layer's tiles, to the pixel."""
        parallax, stacking = self.crowd.parallax, self.crowd.stacking
        if parallax is None or stacking is None:
            return
        zooms = np.where(parallax.any(axis=0), view.zoom, 1.0)
        for axis, shares in enumerate(parallax):
            corners = np.floor(view.scrolled(axis, shares, stacking.parallax_origin, zooms) + 0.5)
            np.copyto(places[axis], self._places[axis] * zooms + corners, where=shares != 1)

    def _steady(self, world: World, view: View, places: Floats) -> None:
        """Show what moves from the camera's true place: two roundings would make it shiver."""
        data, arrays, rows = world.columns.data, world.columns.arrays, self.crowd.rows
        for axis, slip in enumerate(view.slip):
            if slip is None:
                continue
            moves = (arrays[X + axis] != arrays[START_X + axis]).take(rows)
            if view.jump[axis]:
                jumped = world.columns.ids.take(rows) == view.followed
                places[axis, jumped] -= view.jump[axis] * (1 - view.blend)
                moves |= jumped
            if world.having("grid_mover").count:
                moves |= glide_offsets(data, rows, 0.0)[axis] != 0
            along = places[axis]
            np.putmask(along, moves, along + (slip + _NUDGE))

    def _gather(self, world: World, rows: Rows) -> bool:
        """Keep the last crowd if nothing has come, gone or changed its look, and tell if so."""
        fields, column, cells = varying_fields(world), self.plan_column, world.columns.cells
        watched = [cells[LOOK], *map(cells.__getitem__, fields.values())]
        earlier = self.crowd if rows is self._rows else None
        same = list(map(bytes.startswith, self._copies, watched)) if earlier else []
        if not (same and same[0]) or column.any_shaped:
            column.refresh(world, rows)
        if earlier and earlier.plans_seen == column.changes and same == [True] * len(watched):
            return True
        # A crowd that has just changed its members is likely to do so again.
        self._copies = [each.tobytes() for each in watched] if earlier else []
        self._rows, self.crowd = rows, Crowd(world, rows, column, fields, earlier)
        return False

    def _zoomed_looks(self, zoom: float, in_level: Floats | None) -> Looks:
        if zoom not in self._zoomed:
            looks = self._looks
            scales = np.ones((2, len(looks.pictures))) if looks.scales is None else looks.scales
            zooms = zoom if in_level is None else np.where(in_level, zoom, 1.0)
            if self.crowd.parallax is not None:
                zooms = np.where(self.crowd.parallax.any(axis=0), zooms, 1.0)
            scales = scales * zooms
            if len(self._zoomed) > 16:
                self._zoomed.clear()
            self._zoomed[zoom] = replace(looks, scales=scales, memo=None)
        return self._zoomed[zoom]

    def _pictures(self, world: World) -> Rows:
        """With each placeholder filled in."""
        crowd, catalogue = self.crowd, self._catalogue
        pictures, known, self._texts = crowd.pictures.copy(), self._texts, {}
        for count, (member, row) in enumerate(crowd.with_placeholders):
            blank = pictures.item(member)
            recipe, _, source = catalogue.pictures[blank]
            assert isinstance(recipe.subject, Label)
            if count == CHANGING_TEXTS:
                message = f"past the limit of {CHANGING_TEXTS:,} texts with placeholders at once"
                raise ContentError.at(source.place, message)
            text = world.columns.parts[row]["look"]["text"]
            if isinstance(text, Template):
                text = text.render(Frame(world, world.by_row[row]))
            text = with_key_names(world, text)
            number = known.get((blank, text))
            if number is None:
                filled = recipe._replace(subject=recipe.subject._replace(text=text))
                number = catalogue.number(filled, source)
            pictures[member] = self._texts[blank, text] = number
        return pictures

    def _frames(self, world: World) -> Rows:
        crowd, first, arrays = self.crowd, self.crowd.first_frames, world.columns.arrays
        played = float(world.tick) - crowd.read(arrays[ANIMATION_BEGAN])
        if has_new_animations(world):
            played *= crowd.read(arrays[ANIMATION] == arrays[ANIMATION_PLAYING])
        counts, lasts = crowd.operand(COLUMN.frame_count), crowd.operand(COLUMN.last_frame)
        frames: Floats = played * crowd.operand(COLUMN.frames_a_tick)
        frames += 1e-6 if first is None else first + 1e-6
        if type(lasts) is not float or lasts < math.inf:
            np.minimum(frames, lasts + 1e-6, out=frames)
        laps = frames / counts
        np.floor(laps, out=laps)
        laps *= counts
        frames -= laps
        if crowd.needs & Needs.UNEVEN_FRAMES:
            for plan in distinct(crowd.plans.take(crowd.needing(Needs.UNEVEN_FRAMES))).tolist():
                animation, members = self.plan_column.plans[plan].animation, crowd.plans == plan
                starts = np.array((0.0, *animation.ends))
                began = 0.0 if first is None else starts.take(first[members])
                frames[members] = step_at(animation, began + played[members] * DT)
        return frames.astype(np.intp)


def _turns(world: World, crowd: Crowd) -> Floats | None:
    data, rows, turns = world.columns.data, crowd.rows, crowd.angles
    if crowd.needs & Needs.ROTATION and not _is_zero(world.columns.cells[ROTATION]):
        rotations = np.fmod(crowd.read(data[ROTATION]), 360) * crowd.operand(COLUMN.by_rotation)
        turns = rotations if turns is None else turns + rotations
    if crowd.needs & Needs.HEADING:
        velocities = crowd.read(data[VELOCITY])
        headings, vx, vy = headings_of(velocities), velocities[0], velocities[1]
        if 1 in (vx == 0).tobytes() and len(still := ((vx == 0) & (vy == 0)).nonzero()[0]):
            headings[still] = np.fmod(data[RESTING_HEADING].take(rows.take(still)), 360)
        if type(shares := crowd.operand(COLUMN.by_heading)) is not float or shares != 1:
            headings *= shares
        turns = headings if turns is None else turns + headings
    return turns


def _is_zero(column: memoryview) -> bool:
    return _zeros(column.nbytes).startswith(column)  # several times quicker than NumPy


@lru_cache(maxsize=2)
def _zeros(count: int) -> bytes:
    return bytes(count)


def _add_pulse(looks: Looks, crowd: Crowd, seconds: float) -> None:
    periods = crowd.number(COLUMN.pulse)
    swells = 0.5 - np.cos(seconds % periods / periods * math.tau) / 2
    swells = np.rint(swells * _PULSE_STEPS) / _PULSE_STEPS
    alphas = 1 - crowd.number(COLUMN.pulse_alpha) * (1 - swells)
    looks.alphas = alphas if looks.alphas is None else looks.alphas * alphas
    if np.count_nonzero(crowd.number(COLUMN.pulse_scale)):
        grown = 1 + crowd.number(COLUMN.pulse_scale) * swells
        looks.scales = np.array([grown, grown]) if looks.scales is None else looks.scales * grown


def _places(world: World, crowd: Crowd, blend: float) -> Floats:
    data = world.columns.data
    places = crowd.read(data[POSITION])
    if blend < 1:
        places += (crowd.read(data[START]) - places) * (1 - blend)
    if crowd.offsets is not None:
        places += crowd.offsets
    if world.having("grid_mover").count:
        places += glide_offsets(data, crowd.rows, blend)
    return places
