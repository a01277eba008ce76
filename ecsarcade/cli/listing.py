"""`ecsarcade list`."""

from ecsarcade.cli.options import all_games
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ContentError


def list_games() -> None:
    """Name the bundled games, and those in your own games folder.

    Example: `ecsarcade list`
    """
    games = all_games()
    width = max(map(len, games), default=0)
    for name, path in games.items():
        try:
            game = load(path)
        except ContentError:
            print(f"{name:{width}}  has errors; run: ecsarcade check {name}")
            continue
        levels = list(game.levels)
        shown = levels if len(levels) <= 6 else [*levels[:3], "...", *levels[-2:]]
        print(f"{name:{width}}  {game.title} (levels: {', '.join(shown)})")
