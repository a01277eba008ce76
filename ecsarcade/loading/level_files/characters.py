"""A game's `level_files.map`: what each character of a file spawns."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ecsarcade.loading.boards import MAP_BOARD, Mark, filling_of, overflow
from ecsarcade.loading.document import section
from ecsarcade.loading.level_files.collection import PLAIN, Grid, Note
from ecsarcade.loading.level_files.content import FileContent
from ecsarcade.loading.level_files.forms import FORM, declared_form
from ecsarcade.loading.maps import MAP, Cell, placement_of
from ecsarcade.rules.population import Spawn
from ecsarcade.schema.errors import ContentError, Fault, Problem
from ecsarcade.schema.fields import ListOf, MapOf, Record, Vector, is_removal
from ecsarcade.schema.nodes import Map, Node, listed
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, NAME, NUMBER, Type
from ecsarcade.schema.values import Value, constant

_SPAWN = Spawn()
_LAYOUT = Record({"origin": MAP.fields["origin"], "cell": Vector()})
_LONGEST_NOTE = 1_000

Legend = dict[str, list[Value]]


@dataclass(frozen=True)
class Characters:
    layout: Value
    legends: dict[str, Legend]  # by layer

    def content(self, grid: Grid, number: int, total: int, types: dict[str, Type]) -> FileContent:
        """`types` are those of the level's variables. The grid sets those that it knows."""

        def cells() -> Iterator[Cell]:
            for layer, lines in grid.layers.items():
                legend = self.legends[layer]
                for row, line in enumerate(lines):
                    for column, mark in enumerate(line):
                        yield from ((column, row, order) for order in legend.get(mark, ()))

        meanings = (orders for legend in self.legends.values() for orders in legend.values())
        if any(type(each.fixed) is Mark for orders in meanings for each in orders):
            for cell in cells():
                if mistake := overflow(*cell):
                    raise ContentError.at(grid.place, mistake)
        content = FileContent([placement_of(self.layout, cells, grid.place)])
        for name, note in grid.notes.items():
            _set_from_note(content, name, note, types.get(name))
        rows = next(iter(grid.layers.values()))
        facts = {
            "columns": max(map(len, rows)),
            "rows": len(rows),
            "number": number,
            "total": total,
        }
        for name, fact in facts.items():
            if types.get(name) in (NUMBER, ANY):
                content.vars[name] = constant(float(fact), NUMBER)
        return content


def _set_from_note(content: FileContent, name: str, note: Note, wanted: Type | None) -> None:
    text = note.text[:_LONGEST_NOTE]
    if wanted in (NAME, ANY):
        content.vars[name] = constant(text, NAME)
    elif wanted == NUMBER and re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", text):
        content.vars[name] = constant(float(text), NUMBER)
    elif wanted is not None:
        message = f"this note is ignored: level.{name} holds {wanted}, not '{text[:40]}'"
        content.warnings.append(Problem(note.place, message, "warning"))


class _Characters(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        if "form" in node.values and not is_removal(node.values["form"]):
            FORM.parse(node.values["form"], scope)
        form = declared_form(node)
        written = (
            {name: section(node, "layers").values[name] for name in form.layers} if form else {}
        )
        if not form or "legend" in node.values:
            written[PLAIN] = node.values.get("legend", Map(node.place))
        filling = filling_of(node, scope)
        read = filling.meaning if filling else _SPAWN.parse
        legends = {layer: _legend(each, read, scope) for layer, each in written.items()}
        rest = node.without("legend", "board", "form", "layers")
        if filling is None:
            return constant(Characters(_LAYOUT.parse(rest, scope), legends))
        _LAYOUT.partial().parse(rest, scope)
        return constant(Characters(filling.geometry(node, scope), legends))


def _legend(written: Node, read: Callable[[Node, Scope], Value], scope: Scope) -> Legend:
    if not isinstance(written, Map) or not written.values:
        raise Fault('a map needs a legend, as in legend: {"#": wall}; a # needs its quotes')
    for key in written.keys.values():
        if len(key.text) != 1 or key.text in "\t\n":
            scope.error(key.place, "a legend's key is one character, and no tab")
    return {
        mark: [read(order, scope) for order in listed(orders)]
        for mark, orders in written.values.items()
        if not is_removal(orders)
    }


CHARACTERS = _Characters(
    {
        "board": MAP_BOARD,
        **{name: MAP.fields[name] for name in _LAYOUT.fields},
        "legend": MapOf(
            ListOf(_SPAWN, single=True),
            "What each character spawns or sets: one thing, a list, or [] for nothing. "
            "'.' and ' ' are empty unless they are here. It is needed unless there is a `form`.",
            None,
        ),
        "form": FORM,
        "layers": MapOf(
            MapOf(ListOf(_SPAWN, single=True)), "The legend of each layer of the `form`.", None
        ),
    },
    "How a file of characters is laid out, with a spawn at the centre of each cell.",
    None,
)
