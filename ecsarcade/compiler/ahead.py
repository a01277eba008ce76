"""Compiles a game's rules before they first run, so that no tick has to wait for one."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from ecsarcade.core.game import Game
from ecsarcade.core.rule import Rule, RuleBook
from ecsarcade.revisions import under
from ecsarcade.schema.values import Value

#: What is past these is left for when it runs, which it may never do.
_MOST_STEPS, _MOST_COST = 600, 300


def compile_in_steps(game: Game) -> Iterator[None]:
    """Each step compiles one more rule, which takes a few milliseconds."""
    for step in islice(_every_step(game), _MOST_STEPS):
        with under(game.revision):
            step()
        yield


def _every_step(game: Game) -> Iterator[Callable[[], object]]:
    first, *later = game.levels.values()
    yield from _steps_of(first.rules)
    for prefab in game.prefabs.values():
        yield from _steps_of(prefab.rules)
        called = prefab.callees.values()
        yield from (
            partial(_compile, game, each.work) for each in called if each.cost <= _MOST_COST
        )
    for level in later:
        yield from _steps_of(level.rules)


def _compile(game: Game, work: Rule | Value) -> None:
    if isinstance(work, Rule):
        work.compile_ahead()
    elif not work.constant:
        work.get = game.vocabulary.compiler(work.tree)


def _steps_of(book: RuleBook) -> Iterator[Callable[[], object]]:
    yield from (rule.compile_ahead for rule in book.all if rule.cost <= _MOST_COST)
    for loop, rules in (("tick_loop", book.ticking), ("when_loop", book.whens)):
        if rules and rules[0].prefab and sum(rule.cost for rule in rules) <= _MOST_COST:
            yield partial(getattr, book, loop)
