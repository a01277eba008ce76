"""Screens: titles, menus, name entry and score tables, written like levels."""

from ecsarcade.core.feature import Feature, Section
from ecsarcade.schema.fields import Boolean, Number, Record
from ecsarcade.screens import facts, requests
from ecsarcade.screens.menu_fields import MENU, Script
from ecsarcade.screens.name_entry import NAME_ENTRY
from ecsarcade.screens.progress_settings import PROGRESS
from ecsarcade.screens.score_settings import SCORES
from ecsarcade.screens.score_table import SCORE_TABLE
from ecsarcade.screens.texts import TEXT_TYPE, TEXTS

#: The screens that every game has. The window shows a default for each that it leaves out.
ROLES = ("pause", "confirm_restart", "game_over", "won", "name_entry", "scores")

SCREEN = Record(
    {
        "texts": TEXTS,
        "menu": MENU,
        "name_entry": NAME_ENTRY,
        "score_table": SCORE_TABLE,
        "accept": Script("On Enter, Space, A or a click, if there is no menu. `go: next` if none."),
        "back": Script("On Escape, B or the right mouse button. `go: back` if none."),
        "over_game": Boolean(
            "Drawn over the stopped game. True for `pause`, `confirm_restart`, `game_over` and "
            "`won`.",
            None,
        ).fixed(),
        "dim": Number("How much the game beneath is darkened.", 0.6, least=0, most=1),
    },
    "A screen: written like a level, with these further keys. The game opens on `title`.",
)

FEATURE = Feature(
    "screens",
    sections=[
        Section(
            "screens",
            "screen",
            SCREEN,
            built_in=ROLES,
            like_levels=True,
            borrows=(TEXT_TYPE, "menu_move", "menu_select", "menu_back"),
        )
    ],
    actions=requests.ACTIONS,
    functions=facts.FUNCTIONS,
    game_keys={"scores": SCORES, "progress": PROGRESS},
)
