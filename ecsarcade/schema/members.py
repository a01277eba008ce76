"""What `owner.name` means: a variable of the game, the level or an entity, or a property."""

from typing import NamedTuple

from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import nearest_word, suggest
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake
from ecsarcade.schema.types import ANY, Type, common


class Member(NamedTuple):
    type: Type
    property: Property | None
    may_be_variable: bool


def shared_variable(scope: Scope, owner: str, name: str, offset: int) -> Type:
    """The type of `game.name`, `level.name` or `saved.name`."""
    vocabulary = scope.vocabulary
    variables = vocabulary.saved_vars if owner == "saved" else vocabulary.game_vars
    if owner == "level":
        variables = vocabulary.level_vars if scope.level_vars is None else scope.level_vars
    if name in variables:
        return variables[name]
    home = "the game's 'saved'" if owner == "saved" else f"the {owner}'s vars"
    hint = owner_hint(scope, name) or _hint(name, list(variables), home)
    raise Mistake(offset, f"unknown variable '{owner}.{name}'{hint}")


def entity_member(scope: Scope, owner: Type, is_self: bool, name: str, offset: int) -> Member:
    vocabulary = scope.vocabulary
    outlines = vocabulary.by_kind[owner.of] or vocabulary.by_kind[None]
    if is_self and scope.me:
        # An abstract type may rely on what its heirs declare.
        outlines = vocabulary.by_kind[None] if scope.me.abstract else [scope.me]
    types = [outline.vars[name] for outline in outlines if name in outline.vars]
    built_in = vocabulary.properties.get(name)
    who = owner.of or "any entity"
    if built_in is None and not types:
        if owner.of and any(outline.is_incomplete and not outline.vars for outline in outlines):
            return Member(ANY, None, True)
        if fields := [p for p in vocabulary.properties if p.startswith(name + ".")]:
            raise Mistake(offset, f"name one field of {name}, such as {fields[0]}")
        known = [variable for outline in outlines for variable in outline.vars]
        hint = _hint(name, [*known, *vocabulary.properties], "the type's vars")
        raise Mistake(
            offset, f"unknown variable '{name}' on {who}{owner_hint(scope, name) or hint}"
        )
    if built_in is None or len(types) == len(outlines) > 0:
        return Member(common(types), None, True)
    needed = built_in.component
    if needed and not types and not any(needed in outline.components for outline in outlines):
        heirs = vocabulary.by_kind[owner.of] if is_self and owner.of else []
        if any(needed in heir.components for heir in heirs):
            who += ", or write 'abstract: true' there if it is only to be extended"
        raise Mistake(offset, f"'{name}' needs the {needed} component; add it to {who}")
    return Member(ANY if types else built_in.type, built_in, bool(types))


def owner_hint(scope: Scope, name: str) -> str:
    """A hint for a variable that was written with the wrong owner, or with none."""
    vocabulary = scope.vocabulary
    if scope.me and (name in scope.me.vars or name in vocabulary.properties):
        return f"; did you mean 'self.{name}'?"
    for owner, variables in (("game", vocabulary.game_vars), ("level", vocabulary.level_vars)):
        if name in variables and (owner == "game" or scope.level_vars is None):
            return f"; did you mean '{owner}.{name}'?"
    return f"; did you mean 'saved.{name}'?" if name in vocabulary.saved_vars else ""


def _hint(name: str, known: list[str], home: str) -> str:
    return suggest(name, known) if nearest_word(name, known) else f"; declare it in {home}"
