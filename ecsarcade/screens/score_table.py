"""The showing of score tables."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.schema.fields import Number, Record, Vector
from ecsarcade.schema.operations import show
from ecsarcade.screens.facts import Intent, Row, SharedTables, facts_of
from ecsarcade.screens.layout import DIRECTIONS, under
from ecsarcade.screens.score_columns import Column, side_by_side, text_width
from ecsarcade.screens.texts import SELECTED, Look, look_field, middle, play_sound, put_up

_DETAIL_AT = 0.6  # of a table's width

SCORE_TABLE = Record(
    {
        "at": Vector("The middle of its heading. The rows are below it.", None),
        "width": Number("From the ranks to the scores.", 400, above=0),
        "step": Number("From one row to the next.", 24),
        "rows": Number("How many rows are shown.", 10, least=1, most=10, whole=True),
        "look": look_field("Of the rows.", {}),
        "heading": look_field("Laid over `look` for the table's name.", {}),
        "selected": look_field("Laid over `look` for a score that was just entered.", SELECTED),
    },
    "The best scores. Left and right go through the game's tables.",
    None,
)


class ScoreTable:
    def __init__(self, world: World, settings: dict[str, Any]) -> None:
        self.world, self.settings, self._facts = world, settings, facts_of(world)
        self._names = list(dict.fromkeys([*self._facts.tables, self._facts.table]))
        self._entities: list[Entity] = []
        self._shown: tuple[str, SharedTables | None] | None = None
        self.update()

    def handle(self, intent: Intent) -> bool:
        is_click = intent.name == "click" and under(self._entities[:1], intent.at) is not None
        if len(self._names) < 2 or not (is_click or intent.name in ("left", "right")):
            return False
        step = 1 if is_click else DIRECTIONS[intent.name][0]
        index = self._names.index(self._facts.table) + step
        self._facts.table = self._names[index % len(self._names)]
        play_sound(self.world, "menu_move")
        return True

    def update(self) -> None:
        world, settings, name = self.world, self.settings, self._facts.table
        shared = self._facts.shared
        if (name, shared) == self._shown:
            return
        self._shown = name, shared
        self._names = list(dict.fromkeys([*self._names, *(shared.tables if shared else ())]))
        world.destroy(self._entities)
        centre, step = middle(world), settings["step"]
        x, y = settings["at"] or (centre[0], centre[1] - 5 * step)
        heading = name.replace("_", " ").upper()
        heading = f"◀ {heading or 'MAIN'} ▶" if len(self._names) > 1 else heading
        look = settings["look"] | settings["heading"] | {"text": heading}
        self._entities = [put_up(world, (x, y), look)]
        rows = self._facts.tables.get(name, ())
        if shared and name not in shared.local_only:
            columns = (
                Column("LOCAL", rows),
                Column("SHARED", shared.tables.get(name, ()), shared.note),
            )
            cells = side_by_side(settings, (x, y), columns)
            self._entities += [put_up(world, at, look) for at, look in cells]
            return
        for index in range(int(settings["rows"])):
            self._put_up_row(index, rows[index] if index < len(rows) else None, x, y)

    def _detail_size(self, size: float, width: float) -> float:
        """That of the rows if every detail then has room, and else about half."""
        rows = self._facts.tables[self._facts.table]
        text = {"font": "arcade", "size": size} | self.settings["look"]
        names = max(text_width(row.name, text) for row in rows)
        scores = max(text_width(show(float(row.score)), text) for row in rows)
        room = 2 * min(_DETAIL_AT * width - 3 * size - names, (1 - _DETAIL_AT) * width - scores)
        details = max(text_width(f" {row.detail} ", text | {"font": "small"}) for row in rows)
        return size if details <= room else max(8.0, size // 16 * 8)

    def _put_up_row(self, index: int, row: Row | None, x: float, y: float) -> None:
        look = dict(self.settings["look"])
        look |= {"alpha": 0.3} if row is None else self.settings["selected"] if row.is_new else {}
        size, width = look.get("size", 16.0), self.settings["width"]
        left, y = x - width / 2, y + (index + 1) * self.settings["step"]
        cells: list[tuple[float, Look]] = [
            (left + 2 * size, {"text": str(index + 1), "align": "right"}),
            (left + 3 * size, {"text": row.name if row else "···", "align": "left"}),
            (left + width, {"text": show(float(row.score)) if row else "·", "align": "right"}),
        ]
        if row and row.detail:
            small = {"font": "small", "size": self._detail_size(size, width)}
            cells.append((left + width * _DETAIL_AT, {"text": row.detail} | small))
        self._entities += [put_up(self.world, (at, y), look | cell) for at, cell in cells]
