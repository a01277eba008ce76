"""Fills a draw list from a world: the background, entities and effects that each camera sees."""

import math
from dataclasses import replace
from functools import partial
from operator import itemgetter

import numpy as np

from ecsarcade.core.boards import Boards
from ecsarcade.core.columns import Mask
from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.drawlist.backdrop import Backdrop
from ecsarcade.drawlist.boards import BoardLooks
from ecsarcade.drawlist.draw_list import (
    Catalogue,
    DrawList,
    Fill,
    Instances,
    Item,
    Pass,
    Run,
    Source,
    check_instances,
)
from ecsarcade.drawlist.entities import EntityLooks
from ecsarcade.drawlist.jolts import flash_fill, shake_offset
from ecsarcade.drawlist.meter import CHOOSING, metering
from ecsarcade.drawlist.particles import ParticleLooks
from ecsarcade.drawlist.plans import COLUMN, Needs
from ecsarcade.drawlist.ribbons import Ribbons
from ecsarcade.drawlist.view import View
from ecsarcade.presentation.camera import CameraRig, cameras_of, view_of
from ecsarcade.presentation.camera_fields import FIXED_CAMERA, Camera
from ecsarcade.presentation.effects import effects_of
from ecsarcade.presentation.render import render
from ecsarcade.presentation.scenery import background_of
from ecsarcade.presentation.stacking import MAP_TURN, stacking_of
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.types import Point

#: Something to draw among the entities: its layer, and the `MAP_TURN` that it covers that layer's
#: up to. Past 0 it covers them all.
Insert = tuple[float, float, Item]

_SPARE = 4096  # pictures and plans that are kept beyond twice what is in use
_BLACK = (Fill((0, 0, 0)),)
_IN_ORDER = itemgetter(0, 1)
_JUST_UNDER = 0.25  # of a turn; a map's own layers lie half-way between two
_AT_REST = 1e-4  # pixels a tick


class Composer:
    """Never changes the simulation."""

    def __init__(self, game: Game) -> None:
        self.flash_and_shake = True
        #: Those of the latest frame, shaking aside.
        self.views = [View((0, 0, *game.size), 0, 1)]
        self._field_corner: Point = (0, 0)
        self._instances, self._has_particles = 0, False  # of the frame in hand
        self._start_afresh(game)

    def _start_afresh(self, game: Game) -> None:
        self.game, self._catalogue = game, Catalogue()
        self._entities = EntityLooks(self._catalogue)
        self._particles = ParticleLooks(self._catalogue)
        self._ribbons = Ribbons(self._catalogue)
        self._backdrops: dict[int, Backdrop] = {}
        self._boards = {
            name: BoardLooks(self._catalogue, game, name) for name in game.sections["boards"]
        }
        self._level: object = None
        self._most_kept = 0

    def compose(self, world: World, blend: float = 1.0, *, is_over: bool = False) -> DrawList:
        """Raises `ContentError` for a faulty text.

        With `is_over`, it is to be drawn over another frame, so a black background is left out.
        """
        if world.game is not self.game or self._kept() > self._most_kept > 0:
            self._start_afresh(world.game)
        work_left, world.work_left = world.work_left, limits.TICK_WORK  # texts spend from it
        try:
            with metering(CHOOSING, world.count):
                blend = 1.0 if blend >= 1 else max(0.0, blend)
                frame = render(world, partial(self._frame, world, blend, is_over))
        except Fault as fault:
            raise ContentError.at(world.level.place, str(fault)) from None
        finally:
            world.work_left = work_left
        self._most_kept = self._most_kept or 2 * self._kept() + _SPARE
        return frame

    def compose_faintly(
        self, world: World, kind: str, views: list[View], blend: float, alpha: float
    ) -> DrawList:
        """Only the entities of a kind, as another world's cameras see them: a ghost."""
        if world.game is not self.game or self._kept() > _SPARE:
            self._start_afresh(world.game)
        frame = DrawList(world.game.size, self._catalogue)
        if not world.having("look").count:
            return frame
        work_left, world.work_left = world.work_left, limits.TICK_WORK
        try:
            with np.errstate(over="ignore", invalid="ignore"):
                self._entities.update(world, max(0.0, world.tick - 1 + blend), blend)
                chosen = self._chosen(world, (kind,), is_split=True)
                for view in views:
                    own = view._replace(slip=(None, None))
                    seen = self._entities.seen_in(world, own, chosen)
                    looks = seen.looks
                    alphas = np.ones(len(looks.pictures)) if looks.alphas is None else looks.alphas
                    seen.looks = replace(looks, alphas=alphas * alpha, memo=None)
                    frame.passes.append(Pass(view.rect, [seen.whole()]))
        except Fault as fault:
            raise ContentError.at(world.level.place, str(fault)) from None
        finally:
            world.work_left = work_left
        return frame

    def view_at(self, point: Point) -> View:
        """The top one at a point of the latest frame; where there is none, the first."""
        return next((view for view in reversed(self.views) if view.contains(point)), self.views[0])

    def to_world(self, point: Point) -> Point:
        """The place in the level that a point of the latest frame shows."""
        view = self.view_at(point)
        x, y = (
            start + (along - start) % period if period else along
            for along, start, period in zip(
                view.to_level(point), self._field_corner, view.ring, strict=True
            )
        )
        return x, y

    def _counted(self, instances: Instances) -> Run:
        run = instances.whole()
        self._instances += run.end
        check_instances(self._instances)
        return run

    def _kept(self) -> int:
        plans, kinds = self._entities.plan_column.plans, self._particles.kinds
        return len(self._catalogue.pictures) + len(plans) + 24 * len(kinds)

    @np.errstate(over="ignore", invalid="ignore")  # what overflows is off the screen
    def _frame(self, world: World, blend: float, is_over: bool) -> DrawList:
        self._instances = 0
        is_running = world.status == "playing"  # afterwards no tick would end a flash
        blend = blend if is_running else 1.0
        screen = View((0, 0, *world.game.size), max(0.0, world.tick - 1 + blend), blend)
        effects, jolts = effects_of(world), self.flash_and_shake and is_running
        cameras, self._field_corner = cameras_of(world) or (FIXED_CAMERA,), world.field[:2]
        self.views = views = []
        for index, camera in enumerate(cameras):
            views.append(_view(world, index, camera, screen))
        if has_looks := world.having("look").count:
            self._entities.update(world, screen.ticks, blend)
        self._has_particles = bool(effects.bursts)
        if effects.bursts:
            self._particles.update(world, effects.bursts, screen.ticks)
        frame = DrawList(world.game.size, self._catalogue)
        is_split = len(cameras) > 1 or cameras[0]["view"] is not None
        if not is_over and self.views[0].rect != screen.rect:
            frame.passes.append(Pass(screen.rect, [], _BLACK))
        right, down = (
            shake_offset(effects.shakes, world.tick) if jolts and effects.shakes else (0, 0)
        )
        for index, camera in enumerate(cameras):
            view = views[index]
            if (right or down) and camera["shows"] is None:
                view = view._replace(origin=(view.origin[0] - right, view.origin[1] - down))
            frame.passes.append(self._pass(world, index, camera, view, is_split, is_over))
        on_top: list[Item] = []
        if is_split and has_looks and self._entities.crowd.needs & Needs.PINNING:
            is_fixed = self._entities.crowd.number(COLUMN.in_level) == 0
            on_top.append(self._entities.seen_in(world, screen, is_fixed).whole())
        if jolts and effects.flashes and (flash := flash_fill(effects.flashes, screen.ticks)):
            on_top.append(flash)
        if on_top:
            frame.passes.append(Pass(screen.rect, on_top))
        return frame

    def _pass(
        self, world: World, index: int, camera: Camera, view: View, is_split: bool, is_over: bool
    ) -> Pass:
        if world.level is not self._level:
            self._level, self._backdrops = world.level, {}
        if index not in self._backdrops:
            source = Source("the background", world.level.place)
            self._backdrops[index] = Backdrop(self._catalogue, source, self._counted)
        backdrop = self._backdrops[index]
        backdrop.show(camera["background"] or background_of(world))
        still: tuple[Item, ...] = ()
        if is_over:
            items = [item for layer in backdrop.behind for item in backdrop.items(layer, view)]
        else:
            still, items = backdrop.cover(view)
        inserts: list[Insert] = []
        for layer in backdrop.among:
            assert layer.layer is not None
            inserts += [(layer.layer, layer.turn, item) for item in backdrop.items(layer, view)]
        shows = camera["shows"]
        for board in world.resource(Boards).in_play if self._boards else ():
            if shows is None or board.name in shows:
                for seen in self._boards[board.name].seen_in(board, view):
                    inserts.append((board.layout.layer, -math.inf, self._counted(seen)))
        if self._has_particles and shows is None:
            runs = self._particles.seen_in(view)
            self._counted(runs[0][1].instances)  # they all share it
            inserts += [(layer, math.inf, run) for layer, run in runs]
        for mover in world.having("ribbon").entities:
            if shows is None or not set(shows).isdisjoint(mover.prefab.kinds):
                run = self._counted(self._ribbons.seen_in(world, mover, view))
                turn = mover.cells[MAP_TURN][mover.row] if stacking_of(world) else 0
                inserts.append((mover.parts["ribbon"]["layer"], turn - _JUST_UNDER, run))
        inserts.sort(key=_IN_ORDER)
        if world.having("look").count:
            chosen = self._chosen(world, shows, is_split)
            entities = self._counted(self._entities.seen_in(world, view, chosen))
            items += self._among(entities.instances, inserts) if inserts else [entities]
        else:
            items += [item for _, _, item in inserts]
        return Pass(view.rect, items, still)

    def _chosen(self, world: World, shows: tuple[str, ...] | None, is_split: bool) -> Mask | None:
        """Which of the crowd a camera shows. Fixed looks lie over a split screen, not in a view."""
        crowd, chosen = self._entities.crowd, None
        if shows is not None:
            types = [not set(shows).isdisjoint(p.kinds) for p in world.game.prefabs.values()]
            chosen = np.array([False, *types]).take(world.columns.types.take(crowd.rows))
        if crowd.needs & Needs.PINNING:
            in_level: Mask = crowd.number(COLUMN.in_level) != 0
            if is_split:
                return in_level if chosen is None else chosen & in_level
            return None if chosen is None else chosen | ~in_level
        return chosen

    def _among(self, seen: Instances, inserts: list[Insert]) -> list[Item]:
        """The entities that are `seen`, with each insert in its place among them."""
        crowd, done = self._entities.crowd, 0
        layers, turns = crowd.layers, crowd.turns
        if seen.members is not None:
            layers, turns = layers.take(seen.members), turns.take(seen.members)
        items: list[Item] = []
        for layer, turn, item in inserts:
            end = int(layers.searchsorted(layer, "right" if turn > 0 else "left"))
            if crowd.stacking and turn < 0:
                end += int(turns[end : layers.searchsorted(layer, "right")].searchsorted(turn))
            items += [Run(seen, done, end), item] if end > done else [item]
            done = end
        return [*items, Run(seen, done, len(seen))]


def _view(world: World, index: int, camera: Camera, screen: View) -> View:
    ring = world.ring
    if camera is FIXED_CAMERA:
        return screen._replace(ring=ring) if any(ring) else screen
    rect, (before, now) = view_of(world, camera), world.resource(CameraRig).pan(index, camera)
    (left, top, width, height), blend = rect, screen.blend
    (x, y), (end_x, end_y), (jump_x, jump_y) = before.centre, now.centre, now.jump
    zoom, way_x, way_y = before.zoom + (now.zoom - before.zoom) * blend, end_x - x, end_y - y
    exact_x = left + width / 2 - (x + way_x * blend) * zoom
    exact_y = top + height / 2 - (y + way_y * blend) * zoom
    origin = math.ceil(exact_x - 0.5), math.ceil(exact_y - 0.5)
    slip = (
        exact_x - origin[0] if abs(way_x) > _AT_REST else None,
        exact_y - origin[1] if abs(way_y) > _AT_REST else None,
    )
    jump = jump_x * zoom, jump_y * zoom
    return View(rect, screen.ticks, blend, origin, zoom, ring, slip, now.followed, jump)
