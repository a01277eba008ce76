"""What a scenario file may hold."""

from ecsarcade.loading.level_files import LEVEL_FILE
from ecsarcade.rules.blocks import Actions
from ecsarcade.rules.population import Spawn
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import (
    Boolean,
    Choice,
    Expression,
    ListOf,
    MapOf,
    Name,
    Number,
    Record,
    Text,
    Vector,
)
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, CONDITION, ENTITY
from ecsarcade.schema.values import Value, constant

MOST_TICKS = 1_000_000
UNTIL_TICKS = 600
STATUSES = ("playing", "won", "lost")


class _ScreenName(Text):
    """Gives None for `none`."""

    def read(self, node: Node, scope: Scope) -> Value:
        name = super().read(node, scope).fixed
        if name != "none" and not scope.vocabulary.is_declared(name, "screen"):
            raise Fault(scope.vocabulary.unknown(name, "screen"))
        return constant(None if name == "none" else name)

    def summary(self) -> str:
        return "a screen, or none"


def _texts(doc: str) -> ListOf:
    return ListOf(Text(), doc, (), single=True)


SPAWN = Spawn()
PLACE = ListOf(
    Record(
        {**SPAWN.fields, "as": Text("A bare name for the new entity, in later steps.", None)},
        shorthand="type",
    ),
    "Spawns, as in a level's `place`. Each may take a name with `as`.",
    (),
    single=True,
)
_CONDITIONS = Expression(CONDITION)
STEP = Record(
    {
        "place": PLACE,
        "let": MapOf(Expression(ANY), "Bare names for later steps, with their values now.", {}),
        "do": Actions("Actions, as in a rule.", None),
        "self": Expression(ENTITY, "What `self` is in `do`.", None),
        "reopen": Boolean("Leaves the game, and opens it for another sitting.", False).fixed(),
        "pause": Boolean("Pauses, as Escape does.", False).fixed(),
        "choose": _texts("Chooses the menu's entry with each of these texts, in a tick each."),
        "type": Text("Types this into the name entry, in a tick for each letter.", None),
        "menu": ListOf(
            Choice("up down left right accept back erase").fixed(),
            "What the player asks of the screen, in a tick each.",
            (),
            single=True,
        ),
        "hold": ListOf(Name("control"), "Controls held in each of the ticks.", (), single=True),
        "pointer": Vector("Where the mouse is, worked out for each tick.", None),
        "bot": Boolean("The game's bot plays these ticks.", False).fixed(),
        "ticks": Number(
            f"Ticks to run: 1 by default. With `until`, the most: {UNTIL_TICKS} by default.",
            None,
            least=1,
            most=MOST_TICKS,
            whole=True,
        ).fixed(),
        "until": Expression(CONDITION, "Runs until this is true; fails if it never is.", None),
        "always": ListOf(_CONDITIONS, "Must be true after each of the ticks.", (), single=True),
        "expect": ListOf(_CONDITIONS, "Must be true when the step ends.", (), single=True),
        "status": Choice(" ".join(STATUSES), "The status when the step ends.", None).fixed(),
        "screen": _ScreenName("The screen in view when the step ends.", None),
        "selected": Text("The menu's selected entry must have this in its text.", None),
        "shows": _texts("Each must be in some text in view."),
        "hides": _texts("Each must be in no text in view."),
    },
    "Its parts act in this order: `place`, `let`, `do`, those for screens, the ticks, the checks.",
)
SCENARIO = Record(
    {
        "level": Text("A level's name, an abstract one too. By default, the first level.", None),
        "file": LEVEL_FILE,
        "screen": _ScreenName("The screen to start on. With `none`, it starts in play.", None),
        "empty": Boolean("Leaves out all that the level places.", False).fixed(),
        "seed": Number("The same seed gives the same run.", 0, whole=True).fixed(),
        "vars": MapOf(Expression(ANY), "Game variables, instead of their defaults.", {}),
        "level_vars": MapOf(Expression(ANY), "Level variables, instead of their defaults.", {}),
        "saved": MapOf(Expression(ANY), "Saved variables, instead of their defaults.", {}),
        "place": PLACE,
        "steps": ListOf(STEP, "What happens, in order.", ()),
    }
)
SCENARIO_FILE = Record(
    {
        "format": Number("The version of the file's format. Write 1.", 1),
        "defaults": Record(
            SCENARIO.fields,
            "Merged under each scenario of the file. Its `place` and `steps` come first.",
            None,
        ),
        "scenarios": MapOf(SCENARIO, "The scenarios, each named by what it shows."),
    },
    "A game's tests, run by `ecsarcade test`.",
)
