"""Tells whether a rule ran on columns, and what kept it off them."""

from typing import Any

from ecsarcade.crowds import turns
from ecsarcade.crowds.loops import obstacles_in_loops
from ecsarcade.crowds.obstacles import Obstacle, obstacles_in
from ecsarcade.tools.profiler.probe import RuleCost
from ecsarcade.tools.profiler.recording import Recording


def column_use(cost: RuleCost, recording: Recording) -> dict[str, Any]:
    """`on_columns` is the share of its runs, or None if it was never tried."""
    share = None
    if runs := cost.fired + cost.held_back:
        share = cost.on_columns / runs
    elif cost.rule.place in recording.rules:  # only its test has run
        share = float(cost.was_batched and cost.obstacle is None)
    if share is None:
        found = next(obstacles_in(cost.rule), None)
    else:
        found = None if share == 1 else _obstacle(cost, recording)
    return {"on_columns": share, "obstacle": found and {**found[0]._asdict(), "reason": found[1]}}


def _obstacle(cost: RuleCost, recording: Recording) -> Obstacle:
    rule = cost.rule
    if not cost.on_columns and cost.most_in_a_frame < turns.SMALLEST:  # its loops are what counts
        if found := cost.obstacle or next(obstacles_in_loops(rule), None):
            return found
        if cost.has_batched_loop:
            own = "it belongs to no entity" if rule.prefab is None else "too few at once"
            return rule.place, f"{own}, but a loop in it ran on columns"
    if found := cost.obstacle or next(obstacles_in(rule), None):
        return found
    if recording.game.revision == 1:
        return rule.place, "a replay of format 1 runs every rule one at a time"
    if cost.most_in_a_frame >= turns.SMALLEST:
        # An entity's turn goes on columns as a whole, with the rules that it sets off.
        for other in recording.rules.values():
            if other.obstacle and other.rule.prefab is rule.prefab:
                return other.obstacle[0], f"it runs along with a rule in which {other.obstacle[1]}"
    return rule.place, "too few at once"
