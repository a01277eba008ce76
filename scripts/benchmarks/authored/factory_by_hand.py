"""Ore that rides belts through furnaces and presses to a shop, by hand."""

from dataclasses import dataclass

import pygame

from . import layout
from .crowds_by_hand import Plain, disc

Cell = tuple[int, int]

_PLAN = [
    "M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S",
    "...>>^....>>^...>>^. ..>>^....>>^......",
    ".",
] * 10
_SIDE, _STEP = 20, 6  # pixels; ticks
_WAYS = {">": (1, 0), "v": (0, 1), "^": (0, -1)}
#: What each needs, how many ticks it takes, and what it makes.
_RECIPES = {"F": (1, 15, "plate"), "P": (2, 24, "gear"), "S": (0, 0, "")}
_COLORS = {"M": "brown", "F": "orangered", "P": "steelblue", "S": "lime"}


@dataclass(slots=True)
class Item:
    kind: str
    cell: Cell
    way: Cell = 1, 0
    timer: int = _STEP


@dataclass(slots=True)
class Machine:
    outlet: Cell
    needs: int
    takes: int
    makes: str
    state: str = "idle"
    stock: int = 0
    timer: int = 0


class Factory(Plain):
    def start(self) -> None:
        self.tallies = {"mined": 0, "moves": 0, "made": 0, "sold": 0}
        marks = {(x, y): mark for y, row in enumerate(_PLAN) for x, mark in enumerate(row)}
        self.belts = {cell: _WAYS[mark] for cell, mark in marks.items() if mark in _WAYS}
        self.mine_outlets = [(x + 1, y) for (x, y), mark in marks.items() if mark == "M"]
        self.machines = {
            (x, y): Machine((x + 1, y), *_RECIPES[mark])
            for (x, y), mark in marks.items()
            if mark in _RECIPES
        }
        self.makers = [each for each in self.machines.values() if each.makes]
        self.shops = [each for each in self.machines.values() if not each.makes]
        self.items: dict[Cell, Item] = {}
        self.images = {
            "ore": disc("sienna", 6),
            "plate": disc("silver", 6),
            "gear": disc("gold", 6),
        }
        self.floor = pygame.Surface(self.screen.size).convert()
        for (x, y), mark in marks.items():
            if mark not in ". ":
                self.floor.fill(_COLORS.get(mark, "dimgray"), (x * _SIDE, y * _SIDE, 18, 18))

    def tick(self) -> None:
        self.now += 1
        items, tallies = self.items, self.tallies
        self.move_items()
        if self.now % 12 == 0:
            for outlet in self.mine_outlets:
                if outlet not in items:
                    items[outlet] = Item("ore", outlet)
                    tallies["mined"] += 1
        for maker in self.makers:
            if maker.state == "idle":
                if maker.stock >= maker.needs:
                    maker.stock -= maker.needs
                    maker.state, maker.timer = "working", maker.takes
            elif maker.state == "working":
                maker.timer -= 1
                if not maker.timer:
                    maker.state = "done"
            if maker.state == "done" and maker.outlet not in items:
                items[maker.outlet] = Item(maker.makes, maker.outlet)
                maker.state = "idle"
                tallies["made"] += 1
        if self.now % 30 == 0:
            for shop in self.shops:
                tallies["sold"] += shop.stock
                shop.stock = 0

    def move_items(self) -> None:
        items, moves = self.items, 0
        for item in list(items.values()):
            item.timer -= 1
            if item.timer:
                continue
            item.timer = _STEP
            ahead = item.cell[0] + item.way[0], item.cell[1] + item.way[1]
            if machine := self.machines.get(ahead):
                if machine.stock < 4:
                    machine.stock += 1
                    del items[item.cell]
            elif ahead not in items:
                del items[item.cell]
                items[ahead], item.cell = item, ahead
                item.way = self.belts.get(ahead, item.way)
                moves += 1
        self.tallies["moves"] += moves

    def draw(self) -> None:
        images, items = self.images, self.items.items()
        self.screen.blit(self.floor)
        self.screen.fblits(
            [(images[i.kind], (x * _SIDE + 4, y * _SIDE + 4)) for (x, y), i in items]
        )

    def counts(self) -> layout.Counts:
        places = [((x + 0.5) * _SIDE, (y + 0.5) * _SIDE) for x, y in self.items]
        return layout.summary(places) | self.tallies
