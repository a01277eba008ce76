"""A game's `scores`: which table a score enters, and which starts a score server ranks."""

from dataclasses import replace

from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.fields import Expression, ListOf, MapOf, Record, TemplateText, Text
from ecsarcade.schema.nodes import Map, Node, Seq
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, CONDITION, LIST, Type, list_of, name_of
from ecsarcade.schema.values import Value, constant, record_of

SCORE_VARIABLES = ("score", "score2", "score3", "score4")
#: The keys that only judge a run. They change nothing in play.
RANKING_KEYS = ("ranked", "free")


def _variables(scope: Scope) -> dict[str, Type]:
    saved = {f"saved.{name}": type_ for name, type_ in scope.vocabulary.saved_vars.items()}
    return scope.vocabulary.game_vars | saved


class _Variable(Text):
    def read(self, node: Node, scope: Scope) -> Value:
        value, known = super().read(node, scope), _variables(scope)
        if (name := value.fixed) not in known:
            meant = f"saved.{name}" if f"saved.{name}" in known else name.removeprefix("game.")
            hint = f"; did you mean '{meant}'?" if meant in known else suggest(name, known)
            raise Fault(f"the game has no variable '{name}'{hint}")
        return value

    def summary(self) -> str:
        return "a variable's name"


def _not_a_score(name: str) -> str:
    if name in SCORE_VARIABLES:
        raise Fault(f"if '{name}' were free, a run could start with any score")
    return name


class _Choices(Expression):
    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Seq) and not node.items:
            raise Fault("with an empty list no start fits; to rank no run, write ranked: []")
        return super().read(node, scope)


class _AllowedValues(MapOf):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        types, allowed = _variables(scope), {}
        for key, values in node.entries():
            self.key.parse(key, scope)
            allowed[key.text] = _Choices(list_of(types.get(key.text, ANY))).parse(values, scope)
        return record_of(allowed)


class _Scores(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        """Gives the fields unworked, to be worked out in a run's world."""
        return constant(self.parts(node, replace(scope, level_vars={}, allows_random=False)))


_START = Record(
    {
        "levels": _Choices(
            list_of(name_of("level")), "Where it may start. By default, the first level.", None
        ),
        "vars": _AllowedValues(
            Expression(LIST),
            "The values that a variable, or `saved.NAME`, may start with. Any other variable must "
            "start at its default.",
            {},
            key=_Variable(),
        ),
    }
)
SCORES = _Scores(
    {
        "table": TemplateText('The table of a run, as it starts: "{game.mode}".', None),
        "final_table": TemplateText("The table that it enters instead, as it ends.", None),
        "detail": TemplateText("Kept beside a score, as the run ends.", None),
        "if": Expression(CONDITION, "Whether a run's scores are kept, as it ends.", True),
        "ranked": ListOf(
            _START,
            "The starts that a score server ranks. By default, only the first level with every "
            "variable at its default.",
            None,
            single=True,
        ),
        "free": ListOf(
            _Variable().then(_not_a_score),
            "Variables, or `saved.NAME`, that give no advantage, so a ranked run may start with "
            "any value in them. `high_score` always may.",
            (),
            single=True,
        ),
    },
    "How `game.score` and `game.score2` are kept.",
    {},
)
