"""Small pictures of the modes and mazes for the menus, taken while the game's bot plays."""

import pygame
from PIL import Image

import ecsarcade
from ecsarcade.core.game import Game
from ecsarcade.simulation.bots import Bot

#: Level and ticks, in the order that content/snake/screens.yaml counts them.
MODES = (("classic", 4000), ("rush", 2000), ("maze_7", 1000), ("duel", 900))
MAZES = tuple((f"maze_{number}", 400) for number in range(1, 11))
_BOARD = (20, 36, 1004, 540)


def _preview(game: Game, level: str, ticks: int, size: tuple[int, int]) -> Image.Image:
    with ecsarcade.Simulation(game, 1, level, {"computer": True, "length": 9}) as sim:
        bot = Bot(game, 1)
        for _ in range(ticks):
            sim.advance(bot.decide(sim.world))
        frame = ecsarcade.Renderer(game).draw(sim)
    picture = Image.frombytes("RGB", frame.get_size(), pygame.image.tobytes(frame, "RGB"))
    return picture.resize(size, Image.Resampling.LANCZOS, _BOARD)


def sheet(scenes: tuple[tuple[str, int], ...], size: tuple[int, int]) -> Image.Image:
    game, picture = ecsarcade.load("snake"), Image.new("RGB", (size[0], size[1] * len(scenes)))
    for index, (level, ticks) in enumerate(scenes):
        picture.paste(_preview(game, level, ticks, size), (0, index * size[1]))
    return picture
