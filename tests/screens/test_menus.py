import pytest

import ecsarcade
from ecsarcade.screens.facts import Intent
from ecsarcade.simulation.screen import Screen


@pytest.fixture
def menu(write):
    def open_(text, more=""):
        game = f"vars: {{n: 1, seen: 0}}\nscreens: {{title: {{menu: {text}}}}}\n{more}"
        return Screen(ecsarcade.load(write(game)), "title")

    return open_


def after(screen, names):
    for name in names.split():
        screen.operate([Intent(name)])
    return screen.menu.selected_text


def looks(screen, field):
    return [entity.parts["look"][field] for entity in screen.world.entities]


GRID = '{columns: 10, step: [40, 40], items: [{each: "range(1, 51)", text: "{it}"}]}'


@pytest.mark.parametrize(
    ("moves", "text"),
    [("right down", "12"), ("up", "41"), ("left", "50"), ("left down", "10"), ("down left", "10")],
)
def test_a_grid_wraps(menu, moves, text):
    assert after(menu(GRID), moves) == text


def test_a_direction_leads_to_the_nearest_placed_entry(menu):
    places = "{text: A, at: [100, 100]}, {text: B, at: [500, 90]}, {text: C, at: [200, 130]}"
    assert after(menu(f"{{items: [{places}]}}"), "right") == "C"


def test_entries_come_and_go_with_an_option(menu):
    screen = menu(
        '{items: [{text: "N {game.n}", option: game.n, values: [1, 2, 3]},'
        " {text: RIVAL, if: game.n == 1}, {text: LOCKED, enabled: false}, {text: GO}]}"
    )
    assert after(screen, "down") == "RIVAL"
    assert after(screen, "up left") == "N 3"
    assert after(screen, "down") == "GO"
    assert looks(screen, "alpha") == [1, 0.35, 1]
    assert screen.changes() == {"n": 3}


def test_only_the_selected_entry_has_the_selected_look(menu):
    screen = menu(
        "{look: {color: red}, selected: {color: pink, glow: 8},"
        " items: [{text: A}, {text: B, selected: {color: cyan}}]}"
    )
    after(screen, "down")
    assert (looks(screen, "color"), looks(screen, "glow")) == (["red", "cyan"], [0, 8])


def test_entries_of_a_type_enter_its_selected_state(menu):
    screen = menu(
        "{type: tile, at: [100, 100], step: [0, 100], items: [{each: [4, 5], vars: {stage: it},"
        " focus: {set: {game.seen: it}}, do: {play: {vars: {n: self.stage}}}}]}",
        "entities: {tile: {vars: {stage: 0}, shape: {box: [80, 80]}, look: gray,"
        " states: {idle: {}, selected: {look: lime}}}}",
    )
    screen.operate([Intent("point", (135, 235)), Intent("click", (300, 300))])
    assert (looks(screen, "color"), screen.request) == (["gray", "lime"], None)
    assert screen.changes() == {"seen": 5}
    after(screen, "accept")
    assert screen.request.what["vars"] == {"n": 5}


def test_a_choice_may_wait(menu):
    screen = menu("{items: [{text: A, do: [{wait: 0.05}, {go: leave}]}]}")
    after(screen, "accept up up")
    assert screen.request is None
    after(screen, "up")
    assert screen.request == ("go", "leave")


def test_a_simulation_shows_no_screens(start):
    sim = start("screens: {title: {texts: [HI]}}\nrules: [{on: tick, do: {screen: title}}]")
    sim.step()
    assert (sim.state()["level"], sim.state()["entities"]) == ("main", [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("screens: {title: {accept: {screen: scroes}}}", "did you mean 'scores'?"),
        ("screens: {title: {accept: {play: next}}}", "takes a level's name"),
        ("screens: {title: {accept: {play: {vars: {m: 1}}}}}", "no variable 'm'"),
        ("screens: {title: {menu: {items: [{txet: A}]}}}", "did you mean 'text'?"),
        ("screens: {title: {menu: {items: [PLAY]}}}", "expected a map"),
        ("screens: {title: {menu: {items: [{values: [1]}]}}}", "go together"),
        ("screens: {title: {menu: {type: nothing}}}", "unknown entity type"),
        ("screens: {title: {menu: {selected: {colour: red}}}}", "did you mean 'color'?"),
        ("controls: {fire: {keys: spcae}}", "unknown key 'spcae'; did you mean 'space'?"),
        ("controls: {fire: {keys: escape}}", "the window keeps 'escape'"),
        ("controls: {fire: {pad: triangle}}", "unknown gamepad input"),
    ],
)
def test_mistakes_are_named_at_load(write, text, message):
    with pytest.raises(ecsarcade.ContentError) as caught:
        ecsarcade.load(write("format: 1\n" + text))
    (problem,) = caught.value.problems
    assert problem.place.line == 2
    assert message in problem.message


def test_what_the_window_knows_cannot_reach_a_level(start):
    with pytest.raises(ecsarcade.ContentError, match="only on a screen"):
        start("vars: {n: 0}\nrules: [{on: start, do: {set: {game.n: entry_score()}}}]")
