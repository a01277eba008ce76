"""All that docs/plugins.md teaches, and that what a plugin keeps is part of the run."""

import pickle
import threading

import pytest

import ecsarcade
from ecsarcade import ContentError, plugin
from ecsarcade.loading import registry
from tests.support import of_type, one, step, var

CHARGE = plugin.column("test.charge", 0.0)


class Ledger:
    def __init__(self, world):
        self.world, self.luck = world, world.random.random()
        self.applied, self.gone, self.words = [], {}, set()


class CellSystem(plugin.System):
    name, phase, components = "cells", plugin.Phase.FORCES + 1, ("cell",)

    def __init__(self, world):
        super().__init__(world)
        self.ticks = 0

    def process(self):
        world, self.ticks = self.world, self.ticks + 1
        data, cells = world.columns.used, world.having("cell")
        data[plugin.VX] += data[CHARGE] * data[plugin.RATE] * plugin.DT
        assert cells.count == len(cells.rows) == len(cells.entities)
        for entity in cells.entities:
            if self.ticks == entity.parts["cell"]["life"]:
                entity.vars["n"] += 1
                entity.jump(entity.position[0], entity.velocity[0])
                world.rules.fire(entity, "spent")
                world.resource(Ledger).gone[entity] = world.of_kind("battery").count
                world.destroy([entity])
        world.rules.drain()


def note(frame, value):
    if value == "bad":
        raise plugin.Fault("that is a bad word")
    ledger = frame.world.resource(Ledger)
    ledger.words.add(threading.Lock() if value == "lock" else (value, frame.me and frame.me.id))


CELL = plugin.Record(
    {
        "charge": plugin.Number("Its push.", 60, settable=True),
        "life": plugin.Number("Ticks.", 3),
        "live": plugin.Boolean("A flag.", True),
        "way": plugin.Vector("A vector.", (1, 2)),
        "tint": plugin.Color("A colour.", "red"),
        "mode": plugin.Choice("low high", "A choice.", "low"),
        "steps": plugin.ListOf(plugin.Number("A step."), "A list.", ()),
    },
    "A cell.",
)
FEATURE = plugin.Feature(
    "cells",
    components=[
        plugin.Component(
            "cell",
            CELL,
            columns=lambda world, cell: {CHARGE: cell["charge"] if cell else 0.0},
            apply=lambda world, e, cell: world.resource(Ledger).applied.append((e.id, cell)),
        )
    ],
    systems=[CellSystem],
    actions=[plugin.Action("note", plugin.Choice("a b bad lock", "Notes it."), note)],
    functions=[
        plugin.Function("twice", {"x": plugin.NUMBER}, plugin.LIST, lambda x: (x, x), "Twice."),
        plugin.Function(
            "luck",
            {},
            plugin.NUMBER,
            lambda frame: frame.world.resource(Ledger).luck,
            "The level's luck.",
            needs_frame=True,
        ),
    ],
    properties=[
        plugin.Property(
            "depth",
            plugin.NUMBER,
            lambda entity: -entity.position[1],
            "Up from the top.",
            set=lambda world, entity, value: entity.jump(entity.position[0], -value),
        )
    ],
    triggers=[plugin.Trigger("spent", "It has run out.")],
)
GAME = """
    vars: {log: []}
    entities:
      battery:
        vars: {n: 0}
        cell: {steps: [1, 2], mode: high}
        rules:
          - {on: spawn, do: {set: {self.depth: self.depth + 5}}}
          - {on: spent, do: {append: {game.log: twice(self.n)}}}
          - {on: destroy, do: {append: {game.log: round(self.depth)}}}
          - {on: press left, do: {note: a}}
          - {on: press right, do: {note: b}}
          - {on: press up, do: {note: bad}}
          - {on: press down, do: {note: lock}}
      switch:
        cell: {life: 99}
        states: {lit: {rules: [{on: after 0, do: {state: dark}}]}, dark: {cell: false}}
    levels: {one: {place: [{type: battery, at: [0, 0]}, switch]}}
"""


@pytest.fixture
def install(monkeypatch):
    def install_(*features):
        monkeypatch.setattr(registry, "plugins", lambda: list(features))
        registry.installed.cache_clear()

    install_(FEATURE)
    yield install_
    registry.installed.cache_clear()


pytestmark = pytest.mark.usefixtures("install")


def test_each_kind_of_declaration_works(start):
    sim = start(GAME)
    assert one(sim, "battery")["position"] == [0, -5]
    assert one(step(sim, 2), "battery")["velocity"] == pytest.approx([2, 0])
    assert var(step(sim), "log") == [[1, 1], -3]
    assert (of_type(sim, "battery"), one(sim, "switch")["velocity"]) == ([], [0, 0])
    given, _, removed = sim.world.resource(Ledger).applied
    assert removed == (2, None)
    assert given[1] == {
        "charge": 60, "life": 3, "live": True, "way": (1, 2), "tint": "red", "mode": "high",
        "steps": (1, 2),
    }  # fmt: skip
    assert {type(given[1][name]) for name in ("charge", "life")} == {float}


def test_its_fault_gets_a_place(start):
    with pytest.raises(ContentError, match=r"\.yaml:12:\d+: error: that is a bad word"):
        start(GAME).step(["up"])


@pytest.mark.parametrize("ticks", [1, 4])
def test_its_resources_systems_and_columns_are_copied(start, ticks):
    sim, other = step(start(GAME), ticks, ["left"]), start(GAME, seed=5)
    saved = sim.snapshot()
    expected = step(sim, 5, ["right"]).state()
    for each in (sim, other):
        each.restore(pickle.loads(pickle.dumps(saved)))
        ledger = each.world.resource(Ledger)
        assert (ledger.world, ledger.words) == (each.world, {("a", 1)})
        assert step(each, 5, ["right"]).state() == expected
        assert [(entity.id, entity.vars["n"], n) for entity, n in ledger.gone.items()] == [
            (1, 1, 1)
        ]


def test_its_resources_systems_and_columns_are_hashed(start):
    sims = [step(step(start(GAME), 1, [key])) for key in ("left", "left", "left", "left", "right")]
    next(system for system in sims[1].world.systems if type(system) is CellSystem).ticks += 1
    sims[2].world.columns.used[CHARGE] += 1
    hashes = [sim.hash() for sim in sims]
    assert len(set(hashes)) == 4
    assert hashes[0] == hashes[3]


def test_drawing_a_text_that_makes_a_resource_changes_no_hash(install, start):
    class Score:
        def __init__(self, world):
            self.points = 5.0

    def points(frame):
        return frame.world.resource(Score).points

    function = plugin.Function("points", {}, plugin.NUMBER, points, "Points.", needs_frame=True)
    install(plugin.Feature("score", functions=[function]))
    text = """
        vars: {n: 0}
        entities: {label: {look: {text: "{points()}"}}}
        levels: {one: {place: [label], rules: [{on: after 0.05, do: {set: {game.n: points()}}}]}}
    """
    drawn, unseen = start(text), start(text)
    for _ in range(5):
        ecsarcade.Renderer(drawn.game).draw(drawn)
        assert drawn.hash() == unseen.hash()
        step(drawn), step(unseen)
    assert var(drawn, "n") == 5


def test_what_cannot_be_copied_is_named_and_the_run_goes_on(start):
    sim = step(start(GAME), 1, ["down"])
    with pytest.raises(ContentError, match=r"plugin keeps something .* cannot copy: .*lock"):
        sim.snapshot()
    assert var(step(sim, 2), "log") == [[1, 1], -3]


def test_there_may_be_any_number_of_components(install, start):
    names = [f"part{n}" for n in range(80)]
    field = plugin.Record({"n": plugin.Number("A number.", 0, settable=True)}, "A part.")
    install(plugin.Feature("parts", components=[plugin.Component(name, field) for name in names]))
    sim = start(f"""
        entities:
          all: {{{", ".join(f"{name}: {{}}" for name in names)}}}
          last:
            part79: {{}}
            states:
              first: {{rules: [{{on: after 0, do: {{state: second}}}}]}}
              second: {{part79: false, part70: {{n: 1}}}}
        levels: {{one: {{place: [all], rules: [{{on: start, do: {{wave: {{type: last, count: 60, at: [0, 0]}}}}}}]}}}}
    """)  # noqa: E501

    def holders():
        groups = {name: sim.world.having(name) for name in names}
        assert all(group.count == len(group.entities) for group in groups.values())
        return {name: len(group.rows) for name, group in groups.items() if len(group.rows) != 1}

    saved = sim.snapshot()
    assert holders() == {"part79": 61}
    step(sim)
    assert holders() == {"part70": 61}
    sim.restore(saved)
    assert holders() == {"part79": 61}
