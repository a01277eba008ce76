"""Finds what in a rule keeps it from running on columns, without running it."""

from collections.abc import Iterator

from ecsarcade.core.rule import Rule
from ecsarcade.crowds import chance
from ecsarcade.physics.interests import BEGINS
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Place
from ecsarcade.schema.types import ENTITY, NUMBER

Obstacle = tuple[Place, str]

#: The triggers that can set a rule off for many entities at once.
CROWD_TRIGGERS = frozenset(
    {"tick", "every", "after", "when", "press", "hold", "release", "signal"}
    | {"spawn", "destroy", "enter", "exit", "touch", "touching", "step", "blocked", "edge"}
)
#: Nothing that a rule can read shows whether these have happened, so they can wait for the commit.
LATE_ACTIONS = frozenset(
    {"sound", "music", "particles", "flash", "shake", "background", "level", "end"}
)
#: The built-in functions that read the world, and can do so for a crowd.
_WORLDLY_FUNCTIONS = frozenset(
    {"min", "max", "sum", "any", "range", "text", "time", "level_name", "pointer", "held"}
    | {"count", "first", "all", "nearest"}
    | {"sorted", "reversed", "sorted_by", "least", "most", "concat", "repeated", "index"}
    | {"all_true", "[:]"}
)
_SET_ON_COLUMNS = frozenset(
    {"x", "y", "position", "vx", "vy", "velocity", "speed", "heading", "rotation"}
)
SEARCH = "connected() searches for one entity at a time"


def obstacles_in(rule: Rule) -> Iterator[Obstacle]:
    """In the order written. One in a branch holds up only the entities that take the branch."""
    if rule.prefab is None:
        yield rule.place, "it belongs to no entity"
    elif rule.trigger == "action":
        yield rule.place, "another entity calls it"
    elif rule.trigger not in CROWD_TRIGGERS:
        yield rule.place, f"'{rule.trigger}' rules are set off one at a time"
    elif "cell" in rule.given:
        yield rule.place, "a board's cells are touched one at a time"
    else:
        for value in (rule.measure, rule.condition):
            yield from in_tree(value.tree, rule.place) if value else ()
        yield from in_block(rule.body, rule)


def in_block(block: s.Block, rule: Rule) -> Iterator[Obstacle]:
    for statement in block:
        if reason := in_statement(statement, rule):
            yield statement.place, reason
            continue
        for name in statement.__match_args__:
            part = getattr(statement, name)
            for each in part if type(part) is list else [part]:
                if isinstance(each, t.Tree):
                    yield from in_tree(each, statement.place)
                elif isinstance(each, s.Statement):
                    yield from in_block([each], rule)


def in_tree(tree: t.Tree, place: Place) -> Iterator[Obstacle]:
    place = tree.place if type(tree) is t.Located else place
    if type(tree) is t.Call and (reason := in_function(tree.function)):
        yield place, reason
    elif type(tree) is t.Invoke:
        yield place, tree.reason
    elif type(tree) is t.Search:
        yield place, SEARCH
    else:
        for branch in tree.branches():
            yield from in_tree(branch, place)


def in_function(function: Function) -> str | None:
    if not function.is_built_in:
        return f"{function.name}() comes from a plugin"
    if function.random:
        is_known = function.name in chance.BY_NAME
        return None if is_known else f"{function.name}() draws for one entity at a time"
    if function.needs_frame and not (function.on_columns or function.name in _WORLDLY_FUNCTIONS):
        return f"{function.name}() looks at the surroundings of one entity"
    return None


def in_statement(statement: s.Statement, rule: Rule) -> str | None:
    """Its own obstacle, if it has one, and not those of its values or its branches."""
    if type(statement) is s.Run:
        can = statement.is_built_in and (statement.on_columns or statement.name in LATE_ACTIONS)
        return None if can else f"'{statement.name}' acts for one entity at a time"
    if type(statement) is s.While:
        return "a 'while' takes its own number of turns for each entity"
    if type(statement) is s.Break:
        return "a 'break' ends the loop for one entity"
    if type(statement) is s.Each and any(s.waits_in(statement.body)):
        return "it waits inside a loop"
    if type(statement) is s.Destroy:
        is_own = all(_is_party(each, rule) for each in statement.each_doomed)
        return None if is_own else "it destroys another entity"
    return _in_change(statement, rule) if type(statement) is s.Change else None


def _is_party(tree: t.Tree, rule: Rule) -> bool:
    """Whether it is self, or a contact's `other`."""
    is_other = type(local := t.bare(tree)) is t.Local and local.key == "other"
    return t.is_me(tree) or (is_other and "other" in rule.given and rule.trigger in BEGINS)


def parties_changed_by(rule: Rule) -> tuple[bool, bool]:
    """Whether a contact's rule may change self, and whether it may change `other`."""
    changed: list[t.Tree] = []
    for statement in s.all_in(rule.body):
        if type(statement) is s.Destroy:
            changed += statement.each_doomed
        elif type(statement) is s.Change and type(whole := statement.target.whole) is t.Member:
            changed += [] if is_transfer(statement, rule) else [whole.owner]
        elif type(statement) is s.EnterState:
            changed.append(t.Me(ENTITY))
    return any(map(t.is_me, changed)), not all(map(t.is_me, changed))


def is_transfer(change: s.Change, rule: Rule) -> bool:
    """Whether it adds a number to a variable of an entity that has no lane."""
    whole = change.target.whole
    if type(whole) is not t.Member or whole.property or _is_party(whole.owner, rule):
        return False
    return change.verb == "add" and whole.type == change.value.type == NUMBER


def _in_change(change: s.Change, rule: Rule) -> str | None:
    whole = change.target.whole
    if whole is None or change.verb not in ("write", "add"):
        return "it edits a list or a record"
    if type(whole) is not t.Member:
        return None
    if not _is_party(whole.owner, rule):
        return None if is_transfer(change, rule) else "it changes another entity"
    built_in = whole.property
    if built_in is None or whole.may_be_variable or built_in.source:
        return None
    is_known = built_in.is_built_in and whole.name in _SET_ON_COLUMNS
    return None if is_known else f"'{whole.name}' is set for each entity in turn"
