"""The reference pages, as Markdown."""

from collections.abc import Iterable, Iterator
from typing import Any

from ecsarcade.core.feature import Component
from ecsarcade.core.registry import Registry
from ecsarcade.loading.levels import SPAWN
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.fields import REQUIRED, Field, ListOf, MapOf, Record
from ecsarcade.schema.operations import show
from ecsarcade.tools.manual import outline

#: Where the maps that several fields take are listed, by their keys.
Told = dict[tuple[str, ...], str]
_NOTICE = "<!-- Written by scripts/write_reference.py from the declarations in the code. -->"


def reference_pages(registry: Registry) -> dict[str, str]:
    pages = {
        "game.md": _game(registry),
        "components.md": _components(registry),
        "rules.md": _rules(registry),
        "expressions.md": _expressions(registry),
    }
    return {
        name: "\n\n".join([_NOTICE, *filter(None, parts)]) + "\n" for name, parts in pages.items()
    }


def _table(head: str, rows: Iterable[Iterable[str]]) -> str:
    titles = head.split(", ")
    lines = [titles, ["---"] * len(titles), *([c.replace("|", "\\|") for c in row] for row in rows)]
    return "\n".join("| " + " | ".join(line) + " |" for line in lines) if len(lines) > 2 else ""


def _default(value: Any) -> str:
    if value is REQUIRED:
        return "needed"
    if type(value) is tuple and all(type(item) in (float, str) for item in value):
        return f"`{show(value)}`" if value else ""
    return f"`{show(value)}`" if type(value) in (float, bool, str) and value != "" else ""


def _inner_record(field: Field) -> tuple[str, Record] | None:
    path = ""
    while isinstance(field, ListOf | MapOf):
        path += "[]" if isinstance(field, ListOf) else ".NAME"
        field = field.item if isinstance(field, ListOf) else field.value
    return (path, field) if isinstance(field, Record) else None


def _rows(fields: dict[str, Field], prefix: str, told: Told | None) -> Iterator[list[str]]:
    for name, field in fields.items():
        inner = _inner_record(field)
        takes = field.summary() if inner is None else "a list" if inner[0][:1] == "[" else "a map"
        row = [f"`{prefix}{name}`", takes, _default(field.default), field.doc]
        row[3] += " Settable." * field.settable
        if inner is None or told is None:
            yield row
        elif (keys := tuple(inner[1].fields)) in told:
            yield [*row[:3], f"{row[3]} Its keys are those of {told[keys]}.".strip()]
        else:
            told[keys] = f"`{prefix}{name}{inner[0]}`"
            yield row
            yield from _rows(inner[1].fields, f"{prefix}{name}{inner[0]}.", told)


def _fields(fields: dict[str, Field], told: Told | None = None) -> str:
    """With `told`, inner maps are listed too, each once."""
    return _table("key, takes, default, meaning", _rows(fields, "", told))


def _entry(
    name: str, field: Field, told: Told, notes: str = "", level: str = "##"
) -> Iterator[str]:
    yield f"{level} `{name}`"
    if isinstance(field, Record):
        shorthand = f" A bare value stands for `{field.shorthand}`." * bool(field.shorthand)
        yield f"{field.doc}{shorthand}{notes}".strip()
        yield _fields(field.fields, told)
    else:
        yield f"{field.doc} Takes {field.summary()}.{' Settable.' * field.settable}{notes}".strip()


def _told_elsewhere(registry: Registry) -> Told:
    homes = {f"[`{n}`](game.md#{n})": s.field for n, s in registry.sections.items()}
    homes |= {f"[`{n}`](components.md#{n})": c.field for n, c in registry.components.items()}
    homes["[`spawn`](rules.md#spawn)"] = registry.actions["spawn"].field
    homes["[`spawn`](rules.md#spawn), but for `as`"] = SPAWN
    return {tuple(f.fields): home for home, f in homes.items() if isinstance(f, Record)}


def _game(registry: Registry) -> Iterator[str]:
    yield "# Reference: games, levels and sections"
    yield "[The language](../language.md) explains how these fit together."
    yield "## A game"
    told = _told_elsewhere(registry)
    yield _fields(outline.GAME | registry.game_keys, told)
    yield "## An entity type"
    yield "Beside its [components](components.md):"
    yield _fields(outline.TYPE)
    yield "## A level"
    yield "A spawn's keys are those of the [`spawn` action](rules.md#spawn), but for `as`."
    yield _fields(outline.LEVEL)
    yield "The keys of `map`:"
    grid = outline.LEVEL["map"]
    yield _fields(grid.fields) if isinstance(grid, Record) else ""
    yield "## Settings"
    yield "A level takes these, and the game may give them for all its levels."
    yield _fields(registry.settings, told)
    for name, section in registry.sections.items():
        notes = " Each is written like a level, with these further keys." * section.like_levels
        yield from _entry(name, section.field, told, f" A section: a map of names.{notes}")


def _components(registry: Registry) -> Iterator[str]:
    yield "# Reference: components"
    yield (
        "Any number, vector, boolean or name may be an expression, worked out once at the spawn. "
        "An expression reads a field as `self.bounce.apex`; `set` changes those marked settable."
    )
    told = _told_elsewhere(registry)
    for name, component in sorted(registry.components.items()):
        yield from _entry(name, component.field, told, _company(component))


def _company(component: Component) -> str:
    notes = [f" Needs `{other}`." for other in component.needs]
    notes += [f" Not with `{other}`." for other in component.excludes]
    return "".join(notes) + " Not in a state." * (not component.in_states)


def _rules(registry: Registry) -> Iterator[str]:
    yield "# Reference: rules"
    yield _fields(outline.RULE)
    yield "## Triggers"
    yield _table(
        "`on:`, followed by, gives, when",
        (
            [
                f"`{t.name}`",
                t.subject.summary() if t.subject else "",
                ", ".join(f"`{n}`" for n in t.gives),
                t.doc,
            ]
            for t in registry.triggers.values()
        ),
    )
    yield "## Actions"
    told = _told_elsewhere(registry)
    for name, action in sorted(registry.actions.items()):
        yield from _entry(name, action.field, told, " Beside it:" * bool(action.beside), "###")
        yield _fields(action.beside)


def _usage(function: Function) -> str:
    needed = len(function.params) - function.optional
    names = [name if i < needed else f"{name}?" for i, name in enumerate(function.params)]
    return f"`{function.name}({', '.join(names)}{', …' * function.repeats})`"


def _expressions(registry: Registry) -> Iterator[str]:
    yield "# Reference: functions and properties"
    yield "## Functions"
    yield "An argument marked `?` may be left out."
    yield _table(
        "function, gives", ([_usage(f), f.doc] for _, f in sorted(registry.functions.items()))
    )
    yield "## Properties of entities"
    yield "Beside these, an entity has its variables and its [components' fields](components.md)."
    declared = {p.name: p for feature in registry.features for p in feature.properties}
    yield _table(
        "property, type, settable, meaning",
        ([f"`{n}`", str(p.type), "yes" * bool(p.set), p.doc] for n, p in sorted(declared.items())),
    )
