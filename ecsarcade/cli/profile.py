"""`ecsarcade profile`."""

import json

from ecsarcade.cli import options


def profile(
    game: options.GameName,
    ticks: int = 600,
    warm_up: int = 0,
    seed: options.Seed = 0,
    level: options.LevelName = None,
    settings: options.Settings = None,
    as_json: options.AsJson = False,
    mods: options.Mods = None,
) -> None:
    """Show where the time of a frame goes: by system, by rule and by entity type."""
    from ecsarcade.tools.profiler import players, runner, tables

    loaded = options.open_game(game, mods)
    start, values = options.open_level(loaded, level), options.variables(loaded, settings)
    player = players.BotPlayer(loaded, seed, start, values)
    report = runner.run(player, runner.Plan(ticks, warm_up)).report
    print(json.dumps(report) if as_json else tables.report_text(report, 10))
