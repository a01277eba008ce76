"""Declares the values of boards, and reads the legends that fill a board from characters."""

from typing import NamedTuple

from ecsarcade.loading.document import check_name, section
from ecsarcade.rules.population import Spawn
from ecsarcade.schema import limits
from ecsarcade.schema.boards import BOARD, SECTION, VALUE, Layout, value_type
from ecsarcade.schema.errors import nearest_word
from ecsarcade.schema.fields import Expression, is_removal
from ecsarcade.schema.nodes import Map, Node, Scalar, is_null
from ecsarcade.schema.scope import Scope, Vocabulary
from ecsarcade.schema.values import INVALID, Value, constant

MAP_BOARD = Expression(
    BOARD,
    "A board to fill. The legend may then name its values. It gives `origin` and `cell`.",
    None,
).fixed()
_SPAWN = Spawn()


def declare_boards(document: Map, vocabulary: Vocabulary) -> None:
    """After the kinds."""
    for count, (key, board) in enumerate(section(document, SECTION).entries(), 1):
        if count == limits.BOARDS + 1:
            vocabulary.report.error(key.place, f"past the limit of {limits.BOARDS} boards")
        if key.text in vocabulary.names["kind"]:
            message = f"'{key.text}' is also an entity type or a tag; rename one of the two"
            vocabulary.report.error(key.place, message)
        values = section(board, "values") if isinstance(board, Map) else Map(key.place)
        own = str(value_type(key.text).of)
        if not values.values:
            vocabulary.incomplete.update((own, str(VALUE.of)))
        for name, value in values.entries():
            if not is_removal(value):
                check_name(name, vocabulary.report)
                vocabulary.declare(own, [name.text])
                vocabulary.declare(str(VALUE.of), [name.text])


class Mark(NamedTuple):
    """What a character means, if that is a value of a board."""

    board: str
    code: int
    layout: Layout


class Filling(NamedTuple):
    """The board that a map names."""

    name: str
    layout: Layout | None  # None if a mistake in it is reported

    def meaning(self, node: Node, scope: Scope) -> Value:
        """A bare word is a value if the board has one of that name. The rest are spawns."""
        if self.layout is None:
            return INVALID
        word = node.text.strip() if isinstance(node, Scalar) else ""
        if word in self.layout.codes:
            return constant(Mark(self.name, self.layout.codes[word], self.layout))
        types = scope.vocabulary.names["type"]
        if word.isidentifier() and word not in types and not nearest_word(word, types):
            return Expression(value_type(self.name)).parse(node, scope)
        return _SPAWN.parse(node, scope)

    def geometry(self, node: Map, scope: Scope) -> Value:
        for key in node.only("origin", "cell").keys.values():
            scope.error(key.place, f"'{key.text}' comes from the board {self.name}; take it out")
        layout = self.layout
        return constant({"origin": layout.origin, "cell": layout.cell}) if layout else INVALID


def filling_of(node: Map, scope: Scope) -> Filling | None:
    written = node.values.get("board")
    if written is None or is_null(written):
        return None
    name = MAP_BOARD.parse(written, scope).fixed
    return Filling(name, scope.vocabulary.sections[SECTION].get(name, INVALID).fixed)


def overflow(column: int, row: int, meaning: Value) -> str | None:
    """The mistake, if a character would set a cell that its board lacks."""
    mark = meaning.fixed
    if type(mark) is not Mark or (column < mark.layout.columns and row < mark.layout.rows):
        return None
    return (
        f"the cell [{column}, {row}] is outside the board {mark.board}, whose size is "
        f"[{mark.layout.columns}, {mark.layout.rows}]; shorten the rows, or enlarge the board"
    )
