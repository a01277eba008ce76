"""Draws a draft as the game places it, and finds where each of its records lies."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pygame

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.frontend.drawing import Renderer
from ecsarcade.frontend.editor.draft import place_of
from ecsarcade.loading.level_files.keywords import Written
from ecsarcade.schema.values import Frame
from ecsarcade.simulation import Simulation

_LEAST_SIDE = 16


class Preview:
    def __init__(self, game: Game) -> None:
        self._game, self._renderer = game, Renderer(game)
        with tempfile.TemporaryDirectory() as folder:
            (blank := Path(folder, "blank.txt")).touch()
            self._level = game.read_level(blank)
        self.picture = pygame.Surface(game.size)
        #: For each record, in the level's pixels. None for one that has no place.
        self.boxes: list[pygame.Rect | None] = []
        #: The indexes of the records that made an entity.
        self.makers: set[int] = set()

    def show(self, records: Sequence[Written]) -> None:
        """What the level's own rules add, such as its HUD, is left out. Raises `ContentError`."""
        self.boxes = [_box_of(record, None) for record in records]
        self.makers, last_placed = set(), 0

        def place(frame: Frame) -> None:
            nonlocal last_placed
            world = frame.world
            for index, record in enumerate(records):
                before = world.last_id
                if record.keyword.rule:
                    world.rules.run(record.keyword.rule, None, record.values())
                made = (entity for entity in world.entities if entity.id > before)
                self.boxes[index] = _box_of(record, next(made, None))
                if world.last_id > before:
                    self.makers.add(index)
            last_placed = world.last_id

        level = replace(self._level, placements=[*self._level.placements, place])
        with Simulation(self._game, 0, level) as sim:
            world = sim.world
            with world.ecs:
                world.destroy([entity for entity in world.entities if entity.id > last_placed])
            self.picture = self._renderer.draw(sim).copy()


def _box_of(record: Written, entity: Entity | None) -> pygame.Rect | None:
    if (place := place_of(record)) is None:
        return None
    if entity is None:
        return pygame.Rect(place, (_LEAST_SIDE, _LEAST_SIDE))
    size = [
        max(_LEAST_SIDE, 2 * entity.cells[half][entity.row]) for half in (HALF_WIDTH, HALF_HEIGHT)
    ]
    box = pygame.Rect(0, 0, *size)
    box.center = round(entity.position[0]), round(entity.position[1])
    return box
